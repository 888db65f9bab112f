//! A token game in progress.

use std::sync::Arc;

use super::analysis::Analysis;
use super::rules::{TokenRules, moved};
use crate::answer::{Result, Rows};
use crate::arena::{Play, SavedSearches};
use crate::question::Meter;
use crate::saved::Identity;
use crate::solve::explicit_graph::ExplicitGraph;

pub(super) struct TokenArena {
    pub analysis: Arc<Analysis>,
    /// Otherwise the graph has each edge both ways, side by side.
    pub is_directed: bool,
    /// In order.
    pub tokens: Vec<u32>,
    pub earlier: Vec<Vec<u32>>,
    /// What is written out of the game on all placings of several tokens. It serves later positions too.
    pub placings: Option<ExplicitGraph<Vec<u32>>>,
}

impl TokenArena {
    pub fn new(rules: TokenRules, is_directed: bool, tokens: Vec<u32>) -> Self {
        Self {
            analysis: Arc::new(Analysis::new(rules)),
            is_directed,
            tokens,
            earlier: Vec::new(),
            placings: None,
        }
    }

    pub fn rules(&self) -> &TokenRules {
        &self.analysis.rules
    }

    pub fn has_several(&self) -> bool {
        self.tokens.len() > 1
    }
}

impl Play for TokenArena {
    fn position(&self) -> String {
        self.rules().name_of_placing(&self.tokens)
    }

    /// The checker's name for the position.
    fn key(&mut self) -> String {
        Vec::from_iter(self.tokens.iter().map(u32::to_string)).join(",")
    }

    fn list_moves(&mut self, _: &Meter) -> Result<Rows> {
        let analysis = Arc::clone(&self.analysis);
        if self.has_several() {
            let moves = self.rules().moves_in_order(&self.tokens);
            return Ok(Rows::unjudged(moves.len(), move |index| {
                analysis.rules.name_of_move(moves[index])
            }));
        }
        let targets = self.rules().targets(self.tokens.first().copied());
        Ok(Rows::unjudged(targets.len(), move |index| {
            analysis.rules.name(targets[index])
        }))
    }

    fn play(&mut self, text: &str) -> Result<String> {
        let next = self.rules().check(&self.tokens, text)?;
        let name = if self.has_several() {
            self.rules().name_of_move(next)
        } else {
            self.rules().name(next.to)
        };
        let after = moved(&self.tokens, next);
        self.earlier
            .push(std::mem::replace(&mut self.tokens, after));
        Ok(name)
    }

    fn undo(&mut self) {
        self.tokens = self.earlier.pop().unwrap_or_default();
    }
}

impl SavedSearches for TokenArena {
    fn identity(&self) -> Result<Identity> {
        Ok(Identity {
            game: "token".into(),
            rules: String::new(),
            input: self.rules().graph.fingerprint(true),
        })
    }
}
