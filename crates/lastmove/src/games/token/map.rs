//! A position of a token game as a map.

use super::game::TokenArena;
use crate::answer::{Map, Outcome, Result, WholeMap};
use crate::arena::{Maps, Question};

impl Maps for TokenArena {
    fn map(&mut self, marked: Option<&str>, most: usize, question: Question) -> Result<Map> {
        let single = self.analysis.single(question.convention);
        self.map_by(marked, most, |vertex| single.outcome(vertex))
    }
}

impl TokenArena {
    pub fn map_by(
        &self,
        marked: Option<&str>,
        most: usize,
        outcome_of: impl Fn(u32) -> Outcome,
    ) -> Result<Map> {
        let rules = self.rules();
        let marked = marked
            .map(|text| rules.check(&self.tokens, text))
            .transpose()?;
        let copies = if self.is_directed { 1 } else { 2 };
        let edges: Vec<_> = rules.graph.edges.iter().copied().step_by(copies).collect();
        let whole = WholeMap {
            vertices: rules.vertices(),
            edges: &edges,
            is_directed: self.is_directed,
            here: &self.tokens,
            marked: marked.map(|next| (next.from, next.to)),
            keeps_lone: true,
        };
        let (mut map, shown) = whole.cut(most);
        for (place, vertex) in map.places.iter_mut().zip(shown) {
            place.name = rules.name(vertex);
            place.outcome = outcome_of(vertex);
        }
        Ok(map)
    }
}
