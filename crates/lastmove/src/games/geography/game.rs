//! A game of geography in progress, with what has been worked out about its graph.

use std::cell::OnceCell;
use std::sync::Arc;

use super::rules::GeographyRules;
use super::shortened::Shortened;
use super::trails::GeographyTrails;
use crate::answer::{Convention, Outcome, Result, Row, Rows};
use crate::arena::Play;
use crate::question::Meter;
use crate::solve::forest::Forest;
use crate::solve::matching::Matching;

pub(super) struct GeographyArena {
    pub rules: GeographyRules,
    pub forest: OnceCell<Option<Forest>>,
    /// The one that judged the moves from this position, which their proof needs again.
    pub matching: Option<Matching>,
    /// Made when it is first needed.
    pub trails: Option<GeographyTrails>,
    /// The same for the starts of a directed graph with long forced paths, and under which convention.
    pub shortened: Option<(Convention, Shortened)>,
}

impl GeographyArena {
    pub fn new(rules: GeographyRules) -> Self {
        Self {
            rules,
            forest: OnceCell::new(),
            matching: None,
            trails: None,
            shortened: None,
        }
    }

    /// The whole graph, if it is an undirected forest.
    pub fn forest(&self) -> Option<&Forest> {
        if self.rules.directed {
            return None;
        }
        let peel = || Forest::peel(self.rules.vertices(), &self.rules.graph.edges);
        self.forest.get_or_init(peel).as_ref()
    }

    pub fn rows(
        &self,
        outcomes: Vec<Outcome>,
        vertex: impl Fn(usize) -> u32 + Send + Sync + 'static,
    ) -> Rows {
        let names = Arc::clone(&self.rules.graph.names);
        Rows::new(outcomes, move |index| Row::named(names.get(vertex(index))))
    }

    pub fn trails(&mut self) -> &mut GeographyTrails {
        self.trails
            .get_or_insert_with(|| GeographyTrails::new(&self.rules))
    }
}

impl Play for GeographyArena {
    fn position(&self) -> String {
        let name = |token| self.rules.graph.names.get(token);
        self.rules.token().map(name).unwrap_or_default()
    }

    fn key(&mut self) -> String {
        let path = self.rules.path.clone();
        self.trails().key(&path)
    }

    fn list_moves(&mut self, _: &Meter) -> Result<Rows> {
        let targets = self.rules.targets();
        let outcomes = vec![Outcome::Unknown; targets.len()];
        Ok(self.rows(outcomes, move |index| targets[index]))
    }

    fn play(&mut self, text: &str) -> Result<String> {
        let to = self.rules.check(text)?;
        self.rules.advance(to);
        self.matching = None;
        Ok(self.position())
    }

    fn undo(&mut self) {
        self.rules.undo();
        self.matching = None;
    }
}
