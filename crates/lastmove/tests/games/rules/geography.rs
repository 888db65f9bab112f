//! Geography: a token moves along edges, and burns the vertex that it leaves or the edge it takes.

use fastrand::Rng;
use lastmove::{Burn, Geography, Graph, Solver};

use crate::oracle::Rules;

#[derive(Debug, Clone)]
pub struct Roads {
    pub vertices: usize,
    pub edges: Vec<(usize, usize)>,
    pub directed: bool,
    pub burns_edges: bool,
}

/// The token, once it is placed, and a bit for each vertex or edge that is destroyed.
pub type State = (Option<usize>, u64);

impl Rules for Roads {
    type State = State;

    fn moves(&self, &(token, burned): &State) -> Vec<(String, State)> {
        let Some(token) = token else {
            return self.starts();
        };
        let directions = if self.directed { 1 } else { 2 };
        let mut moves = Vec::new();
        for (index, &(a, b)) in self.edges.iter().enumerate() {
            for &(from, to) in &[(a, b), (b, a)][..directions] {
                if from != token {
                    continue;
                }
                let fuel = if self.burns_edges { index } else { from };
                let after = burned | 1 << fuel;
                let is_blocked = if self.burns_edges {
                    burned >> index & 1 == 1
                } else {
                    after >> to & 1 == 1
                };
                if !is_blocked {
                    moves.push((to.to_string(), (Some(to), after)));
                }
            }
        }
        moves
    }
}

impl Roads {
    /// Undirected, and vertices burn.
    pub fn plain(vertices: usize, edges: Vec<(usize, usize)>) -> Self {
        Self {
            vertices,
            edges,
            directed: false,
            burns_edges: false,
        }
    }

    pub fn random(vertices: usize, edges: usize, rng: &mut Rng) -> Self {
        let edges = (0..edges)
            .map(|_| (rng.usize(..vertices), rng.usize(..vertices)))
            .collect();
        Self {
            vertices,
            edges,
            directed: rng.bool(),
            burns_edges: rng.bool(),
        }
    }

    pub fn one_way(mut self) -> Self {
        self.directed = true;
        self
    }

    pub fn burning_edges(mut self) -> Self {
        self.burns_edges = true;
        self
    }

    /// With a cycle through all its vertices added.
    pub fn with_ring(mut self) -> Self {
        for vertex in 0..self.vertices {
            self.edges.push((vertex, (vertex + 1) % self.vertices));
        }
        self
    }

    /// Without cycles: loops go, and every other edge leads to its lower end.
    pub fn downhill(mut self) -> Self {
        self.edges.retain(|(a, b)| a != b);
        for edge in &mut self.edges {
            let (a, b) = *edge;
            *edge = (a.max(b), a.min(b));
        }
        self.one_way()
    }

    pub fn starts(&self) -> Vec<(String, State)> {
        (0..self.vertices)
            .map(|vertex| (vertex.to_string(), (Some(vertex), 0)))
            .collect()
    }

    pub fn graph(&self) -> Graph {
        Graph::new(0..self.vertices, self.edges.iter().copied())
    }

    /// With no start, the first player places the token.
    pub fn solver(&self, start: Option<usize>) -> Solver {
        let burn = if self.burns_edges {
            Burn::Edge
        } else {
            Burn::Vertex
        };
        let mut game = Geography::new(self.graph())
            .directed(self.directed)
            .burn(burn);
        if let Some(start) = start {
            game = game.start(start.to_string());
        }
        game.solver().unwrap()
    }
}

/// Anything from a path to a bush, with its vertices and edges in no order.
pub fn random_tree(vertices: usize, rng: &mut Rng) -> Vec<(usize, usize)> {
    let mut labels: Vec<usize> = (0..vertices).collect();
    rng.shuffle(&mut labels);
    let reach = rng.usize(1..=vertices);
    let mut edges = Vec::new();
    for child in 1..vertices {
        let parent = rng.usize(child.saturating_sub(reach)..child);
        edges.push((labels[child], labels[parent]));
    }
    rng.shuffle(&mut edges);
    edges
}
