//! The rules of geography: where the token is, what is destroyed, and which moves are legal.

use std::borrow::Cow;
use std::cell::OnceCell;

use hashbrown::HashMap;

use super::Burn;
use crate::collections::lists::{Lists, Side};
use crate::error::{Error, Result, quote};
use crate::input::graph::Graph;
use crate::map::{Map, Terrain};

pub(super) struct Board {
    pub graph: Graph,
    pub directed: bool,
    pub burn: Burn,
    /// Every vertex that the token has stood on, in order.
    pub path: Vec<u32>,
    /// How often each thing is used: an edge, or a vertex as a pair of itself.
    used: HashMap<[u32; 2], usize>,
    /// Made on the first move, since one question is answered faster without.
    successors: OnceCell<Lists>,
}

impl Board {
    pub fn new(graph: Graph, directed: bool, burn: Burn, start: Option<u32>) -> Self {
        let mut board = Self {
            graph,
            directed,
            burn,
            path: Vec::new(),
            used: HashMap::new(),
            successors: OnceCell::new(),
        };
        start.into_iter().for_each(|start| board.push(start));
        board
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

    /// What moving the token to a vertex uses up.
    fn cost(&self, to: u32) -> Option<[u32; 2]> {
        if self.burn == Burn::Vertex {
            Some([to, to])
        } else {
            self.token().map(|from| self.edge([from, to]))
        }
    }

    fn uses(&self, thing: [u32; 2]) -> usize {
        self.used.get(&thing).copied().unwrap_or(0)
    }

    pub fn push(&mut self, to: u32) {
        self.cost(to)
            .into_iter()
            .for_each(|thing| *self.used.entry(thing).or_default() += 1);
        self.path.push(to);
    }

    pub fn pop(&mut self) {
        let cost = self.path.pop().and_then(|to| self.cost(to));
        cost.into_iter()
            .for_each(|thing| *self.used.entry(thing).or_default() -= 1);
    }

    /// The far end of each edge at a vertex, in order, destroyed or not.
    fn ends(&self, from: u32) -> Vec<u32> {
        let mut ends = match self.successors.get() {
            Some(successors) => successors[from].to_vec(),
            None => {
                let touching = self.graph.edges.iter().filter(|edge| edge.contains(&from));
                touching
                    .flat_map(|&[a, b]| {
                        [
                            (a == from).then_some(b),
                            (b == from && !self.directed).then_some(a),
                        ]
                    })
                    .flatten()
                    .collect()
            }
        };
        ends.sort_unstable();
        ends
    }

    /// The legal moves, in order.
    pub fn targets(&self) -> Vec<u32> {
        let Some(token) = self.token() else {
            return (0..self.vertices() as u32).collect();
        };
        let supply = |bundle: &[u32]| match self.burn {
            Burn::Vertex => 1,
            // Both ends of an undirected loop are listed.
            Burn::Edge if bundle[0] == token && !self.directed => bundle.len() / 2,
            Burn::Edge => bundle.len(),
        };
        let is_left = |bundle: &&[u32]| {
            self.cost(bundle[0])
                .is_none_or(|thing| self.uses(thing) < supply(bundle))
        };
        self.ends(token)
            .chunk_by(|a, b| a == b)
            .filter(is_left)
            .map(|bundle| bundle[0])
            .collect()
    }

    /// The vertex that a move names, if the move is legal.
    pub fn check(&self, text: &str) -> Result<u32> {
        let to = self
            .graph
            .names
            .find(text)
            .ok_or_else(|| Error::illegal(text, "the graph has no such vertex"))?;
        let Some(token) = self.token() else {
            return Ok(to);
        };
        let side = if self.directed {
            Side::Successors
        } else {
            Side::Neighbours
        };
        let successors = self
            .successors
            .get_or_init(|| Lists::of_edges(self.vertices(), &self.graph.edges, side));
        let here = quote(&self.graph.names.get(token));
        let cause = match self.burn {
            _ if self.targets().contains(&to) => return Ok(to),
            _ if !successors[token].contains(&to) => format!("no edge leads there from {here}"),
            Burn::Vertex => "the token has been there already".to_owned(),
            Burn::Edge => format!("every edge that leads there from {here} is used up"),
        };
        Err(Error::illegal(text, cause))
    }

    /// The map with its places not yet judged, and the vertex of each.
    pub fn map(&self, marked: Option<&str>, most: usize) -> Result<(Map, Vec<u32>)> {
        let (token, marked) = (
            self.token(),
            marked.map(|text| self.check(text)).transpose()?,
        );
        let terrain = Terrain {
            vertices: self.vertices(),
            edges: &self.graph.edges,
            is_directed: self.directed,
            here: token.as_slice(),
            marked: marked.map(|to| (token, to)),
            keeps_lone: true,
        };
        let (mut map, shown) = terrain.cut(most);
        for (place, &vertex) in map.places.iter_mut().zip(&shown) {
            place.name = self.graph.names.get(vertex);
            place.is_used =
                self.burn == Burn::Vertex && !place.is_here && self.uses([vertex; 2]) > 0;
        }
        for link in &mut map.links {
            link.count = match self.burn {
                Burn::Vertex => {
                    usize::from(!map.places[link.from].is_used && !map.places[link.to].is_used)
                }
                Burn::Edge => link.count - self.uses(self.edge([shown[link.from], shown[link.to]])),
            };
        }
        Ok((map, shown))
    }

    /// The edges that later moves can use. If vertices burn, the token's own is gone too.
    pub fn edges_left(&self) -> Cow<'_, [[u32; 2]]> {
        let edges = self.graph.edges.iter().copied();
        match self.burn {
            _ if self.used.values().all(|&uses| uses == 0) => Cow::Borrowed(&self.graph.edges),
            Burn::Vertex => {
                let mut visited = vec![false; self.vertices()];
                self.path
                    .iter()
                    .for_each(|&vertex| visited[vertex as usize] = true);
                edges
                    .filter(|&[a, b]| !visited[a as usize] && !visited[b as usize])
                    .collect()
            }
            Burn::Edge => {
                let mut owed = self.used.clone();
                let mut pays = |edge| {
                    owed.get_mut(&self.edge(edge))
                        .filter(|owed| **owed > 0)
                        .map(|owed| *owed -= 1)
                        .is_some()
                };
                edges.filter(|&edge| !pays(edge)).collect()
            }
        }
    }
}
