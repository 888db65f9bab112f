//! The rules of geography: where the token is, what is destroyed, and which moves are legal.

use std::borrow::Cow;
use std::cell::OnceCell;

use hashbrown::HashMap;

use crate::answer::{Error, Result, quote};
use crate::collections::hash::mix_wide;
use crate::collections::lists::{Lists, Side};
use crate::input::graph::Graph;
use crate::saved::Identity;

/// What a move destroys.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Burn {
    /// The vertex that the token has just left.
    #[default]
    Vertex,
    /// The edge that the token has just used. Parallel edges and loops then count.
    Edge,
}

pub(super) struct GeographyRules {
    pub graph: Graph,
    pub directed: bool,
    pub burn: Burn,
    /// Every vertex that the token has stood on, in order.
    pub path: Vec<u32>,
    /// How often each thing is used: an edge, or a vertex as a pair of itself.
    used: HashMap<[u32; 2], usize>,
    /// Made on the first move, since one question is answered faster without.
    successors: OnceCell<Lists>,
    /// The sum of a hash of each use.
    hash_of_used: u128,
}

fn hash([from, to]: [u32; 2]) -> u128 {
    mix_wide(u64::from(from) << 32 | u64::from(to))
}

impl GeographyRules {
    pub fn new(graph: Graph, directed: bool, burn: Burn, start: Option<u32>) -> Self {
        let mut rules = Self {
            graph,
            directed,
            burn,
            path: Vec::new(),
            used: HashMap::new(),
            successors: OnceCell::new(),
            hash_of_used: 0,
        };
        if let Some(start) = start {
            rules.advance(start);
        }
        rules
    }

    pub fn identity(&self) -> Identity {
        let direction = if self.directed {
            "directed"
        } else {
            "undirected"
        };
        let burnt = match self.burn {
            Burn::Edge => "edges",
            Burn::Vertex => "vertices",
        };
        Identity {
            game: "geography".into(),
            rules: format!("{direction}, {burnt} burn"),
            input: self.graph.fingerprint(self.directed),
        }
    }

    pub fn token(&self) -> Option<u32> {
        self.path.last().copied()
    }

    pub fn vertices(&self) -> usize {
        self.graph.vertex_count()
    }

    /// An edge, spelled the same whichever way it is taken.
    pub fn edge(&self, [from, to]: [u32; 2]) -> [u32; 2] {
        if self.directed {
            [from, to]
        } else {
            [from.min(to), from.max(to)]
        }
    }

    /// What moving the token to a vertex uses up. Placing it uses no edge.
    fn cost(&self, to: u32) -> Option<[u32; 2]> {
        match self.burn {
            Burn::Vertex => Some([to, to]),
            Burn::Edge => self.token().map(|from| self.edge([from, to])),
        }
    }

    /// How often play has used an edge, or a vertex given as a pair of itself.
    pub fn uses(&self, thing: [u32; 2]) -> usize {
        self.used.get(&thing).copied().unwrap_or(0)
    }

    /// The same for all paths that have used the same things.
    pub fn hash_of_used(&self) -> u128 {
        self.hash_of_used
    }

    /// Makes a move that is legal.
    pub fn advance(&mut self, to: u32) {
        if let Some(thing) = self.cost(to) {
            *self.used.entry(thing).or_default() += 1;
            self.hash_of_used = self.hash_of_used.wrapping_add(hash(thing));
        }
        self.path.push(to);
    }

    pub fn undo(&mut self) {
        if let Some(to) = self.path.pop()
            && let Some(thing) = self.cost(to)
        {
            *self.used.entry(thing).or_default() -= 1;
            self.hash_of_used = self.hash_of_used.wrapping_sub(hash(thing));
        }
    }

    /// The far end of each edge at a vertex, in order, destroyed or not.
    fn ends(&self, from: u32) -> Vec<u32> {
        if let Some(successors) = self.successors.get() {
            return successors[from].to_vec();
        }
        let mut ends = Vec::new();
        for &[a, b] in self.graph.edges.iter() {
            if a == from {
                ends.push(b);
            }
            if b == from && !self.directed {
                ends.push(a);
            }
        }
        ends.sort_unstable();
        ends
    }

    /// The legal moves, in order.
    pub fn targets(&self) -> Vec<u32> {
        let Some(token) = self.token() else {
            return (0..self.vertices() as u32).collect();
        };
        let mut targets = Vec::new();
        for bundle in self.ends(token).chunk_by(|a, b| a == b) {
            if self.is_left(token, bundle[0], bundle.len()) {
                targets.push(bundle[0]);
            }
        }
        targets
    }

    /// Whether the token can still go to a vertex that this many of its edges end on.
    fn is_left(&self, token: u32, to: u32, ends: usize) -> bool {
        let supply = match self.burn {
            Burn::Vertex => 1,
            // Both ends of an undirected loop are listed.
            Burn::Edge if to == token && !self.directed => ends / 2,
            Burn::Edge => ends,
        };
        self.cost(to).is_none_or(|thing| self.uses(thing) < supply)
    }

    /// The vertex that a move names, if the move is legal.
    pub fn check(&self, text: &str) -> Result<u32> {
        let Some(to) = self.graph.names.find(text) else {
            return Err(Error::illegal(text, "the graph has no such vertex"));
        };
        let Some(token) = self.token() else {
            return Ok(to);
        };
        let all_ends = &self.successors()[token];
        let ends =
            all_ends.partition_point(|&end| end <= to) - all_ends.partition_point(|&end| end < to);
        if ends > 0 && self.is_left(token, to, ends) {
            return Ok(to);
        }
        let here = quote(&self.graph.names.get(token));
        let cause = if ends == 0 {
            format!("no edge leads there from {here}")
        } else if self.burn == Burn::Vertex {
            "the token has been there already".to_owned()
        } else {
            format!("every edge that leads there from {here} is used up")
        };
        Err(Error::illegal(text, cause))
    }

    fn successors(&self) -> &Lists {
        let side = if self.directed {
            Side::Successors
        } else {
            Side::Neighbours
        };
        self.successors
            .get_or_init(|| Lists::of_edges(self.vertices(), &self.graph.edges, side).sorted())
    }

    /// The edges that later moves can use. If vertices burn, the token's own is gone too.
    pub fn edges_left(&self) -> Cow<'_, [[u32; 2]]> {
        if self.used.values().all(|&uses| uses == 0) {
            return Cow::Borrowed(&self.graph.edges);
        }
        Cow::Owned(match self.burn {
            Burn::Vertex => self.edges_between_unvisited(),
            Burn::Edge => self.unused_edges(),
        })
    }

    fn edges_between_unvisited(&self) -> Vec<[u32; 2]> {
        let mut visited = vec![false; self.vertices()];
        for &vertex in &self.path {
            visited[vertex as usize] = true;
        }
        let edges = self.graph.edges.iter().copied();
        edges
            .filter(|&[a, b]| !visited[a as usize] && !visited[b as usize])
            .collect()
    }

    /// Of parallel edges, the first ones count as used.
    fn unused_edges(&self) -> Vec<[u32; 2]> {
        let mut to_skip = self.used.clone();
        let mut unused = Vec::new();
        for &edge in self.graph.edges.iter() {
            match to_skip.get_mut(&self.edge(edge)) {
                Some(count) if *count > 0 => *count -= 1,
                _ => unused.push(edge),
            }
        }
        unused
    }
}
