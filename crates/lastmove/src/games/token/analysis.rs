//! What is known of a token's graph. Each part is worked out when it is first needed.

use std::sync::OnceLock;

use super::rules::TokenRules;
use crate::answer::{Convention, Outcome, Row};
use crate::collections::lists::{Lists, Side};
use crate::solve::grundy::{self, Generalised};
use crate::solve::retrograde::Retrograde;

pub(super) struct Analysis {
    pub rules: TokenRules,
    /// By convention.
    single: [OnceLock<Retrograde>; 2],
    grundy_values: OnceLock<Option<Vec<u32>>>,
    generalised: OnceLock<Generalised>,
}

impl Analysis {
    pub fn new(rules: TokenRules) -> Self {
        Self {
            rules,
            single: Default::default(),
            grundy_values: OnceLock::new(),
            generalised: OnceLock::new(),
        }
    }

    fn predecessors(&self) -> Lists {
        let rules = &self.rules;
        Lists::of_edges(rules.vertices(), &rules.graph.edges, Side::Predecessors)
    }

    /// The game with one token.
    pub fn single(&self, convention: Convention) -> &Retrograde {
        let vertices = self.rules.vertices();
        let edges = &self.rules.graph.edges;
        self.single[convention as usize]
            .get_or_init(|| Retrograde::new(vertices, vertices, edges, convention))
    }

    /// Under normal play on a graph without cycles, each vertex's Grundy value.
    pub fn grundy_values(&self, convention: Convention) -> Option<&[u32]> {
        if convention.is_misere() {
            return None;
        }
        self.grundy_values
            .get_or_init(|| self.find_grundy_values())
            .as_deref()
    }

    fn find_grundy_values(&self) -> Option<Vec<u32>> {
        let single = self.single(Convention::Normal);
        let mut vertices = 0..self.rules.vertices() as u32;
        // A draw shows a cycle, and saves making the lists.
        if vertices.any(|vertex| single.outcome(vertex) == Outcome::Draw) {
            return None;
        }
        grundy::acyclic(self.rules.successors(), &self.predecessors())
    }

    /// The Grundy value of these tokens; with none, of the game that places one.
    pub fn grundy(&self, tokens: &[u32], convention: Convention) -> Option<u64> {
        let values = self.grundy_values(convention)?;
        if tokens.is_empty() {
            // Values below the greatest all occur, so placing the token is worth one more than that.
            return Some(values.iter().max().map_or(0, |&most| u64::from(most) + 1));
        }
        let values = tokens.iter().map(|&token| values[token as usize]);
        Some(values.fold(0, |sum, value| sum ^ u64::from(value)))
    }

    pub fn generalised(&self) -> &Generalised {
        self.generalised
            .get_or_init(|| Generalised::new(self.rules.successors(), &self.predecessors()))
    }

    /// The vertices whose Grundy values are finite, in an order in which they can be found.
    pub fn order_of_values(&self) -> Vec<u32> {
        grundy::ends_first(self.rules.successors(), &self.predecessors())
            .unwrap_or_else(|| self.generalised().order())
    }

    /// A single token on this vertex.
    pub fn row(&self, vertex: u32, convention: Convention) -> Row {
        Row {
            grundy: self.grundy(&[vertex], convention),
            plies: self.single(convention).plies(vertex),
            ..Row::named(self.rules.name(vertex))
        }
    }

    /// The same as a row of a table, which may be asked to name the best move.
    pub fn start_row(&self, vertex: u32, convention: Convention, has_best: bool) -> Row {
        let single = self.single(convention);
        let targets = self.rules.successors()[vertex].iter().copied();
        let best = has_best.then(|| targets.min_by_key(|&to| single.rank(to)));
        Row {
            best: best.flatten().map(|to| self.rules.name(to)),
            ..self.row(vertex, convention)
        }
    }
}
