//! What is known of a token's graph. Each part is worked out when it is first needed.

use std::sync::OnceLock;

use crate::answer::Row;
use crate::collections::lists::{Lists, Side};
use crate::input::graph::Graph;
use crate::outcome::{Convention, Outcome};
use crate::solve::nimbers::{self, Generalised};
use crate::solve::retrograde::Retrograde;

pub(super) struct Analysis {
    /// Its edges are directed.
    pub graph: Graph,
    successors: OnceLock<Lists>,
    single: [OnceLock<Retrograde>; 2],
    grundy_values: OnceLock<Option<Vec<u32>>>,
    generalised: OnceLock<Generalised>,
}

impl Analysis {
    pub fn new(graph: Graph) -> Self {
        let (successors, single, grundy_values, generalised) = Default::default();
        Self {
            graph,
            successors,
            single,
            grundy_values,
            generalised,
        }
    }

    fn lists(&self, side: Side) -> Lists {
        Lists::of_edges(self.graph.vertex_count(), &self.graph.edges, side)
    }

    pub fn successors(&self) -> &Lists {
        self.successors.get_or_init(|| self.lists(Side::Successors))
    }

    /// A vertex's successors in order, each once.
    pub fn targets(&self, from: u32) -> Vec<u32> {
        // For one question, a pass over the edges is cheaper than making the lists.
        let mut targets = match self.successors.get() {
            Some(successors) => successors[from].to_vec(),
            None => self
                .graph
                .edges
                .iter()
                .filter(|edge| edge[0] == from)
                .map(|edge| edge[1])
                .collect(),
        };
        targets.sort_unstable();
        targets.dedup();
        targets
    }

    /// The game with one token.
    pub fn single(&self, convention: Convention) -> &Retrograde {
        let vertices = self.graph.vertex_count();
        self.single[convention as usize]
            .get_or_init(|| Retrograde::new(vertices, vertices, &self.graph.edges, convention))
    }

    /// Under normal play on a graph without cycles, each vertex's Grundy value.
    pub fn grundy_values(&self, convention: Convention) -> Option<&[u32]> {
        let compute = || {
            let has_draw = (0..self.graph.vertex_count() as u32)
                .any(|vertex| self.single(convention).outcome(vertex) == Outcome::Draw);
            if has_draw {
                None
            } else {
                nimbers::acyclic(self.successors(), &self.lists(Side::Predecessors))
            }
        };
        if convention.is_misere() {
            None
        } else {
            self.grundy_values.get_or_init(compute).as_deref()
        }
    }

    pub fn generalised(&self) -> &Generalised {
        self.generalised
            .get_or_init(|| Generalised::new(self.successors(), &self.lists(Side::Predecessors)))
    }

    /// A single token on this vertex.
    pub fn row(&self, vertex: u32, convention: Convention) -> Row {
        let grundy = self
            .grundy_values(convention)
            .map(|values| values[vertex as usize].into());
        Row {
            grundy,
            plies: self.single(convention).plies(vertex),
            ..Row::named(self.graph.names.get(vertex))
        }
    }
}
