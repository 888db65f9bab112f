//! Which method judges which position of geography.

use std::sync::Arc;

use super::cycles::Condensed;
use super::game::GeographyArena;
use super::rules::{Burn, GeographyRules};
use super::shortcuts::{Arrivals, ResidualGraph, forest_starts, forest_steps};
use super::shortened::Shortened;
use crate::answer::{Convention, Moves, Outcome, Result, Table};
use crate::arena::{Arena, Maps, Proofs, Question, Remainder, SavedSearches, Strategies};
use crate::input::starts::Starts;
use crate::solve::dfpn::Goal;
use crate::solve::trails::BY_SEARCH;

impl GeographyArena {
    /// Every vertex as the token's first.
    pub(super) fn judge_placings(&mut self, question: Question) -> Arrivals {
        if let Some(forest) = self.forest() {
            return forest_starts(forest, question.convention);
        }
        let known = self.placings_without_search(question);
        let vertices: Vec<u32> = (0..self.rules.vertices() as u32).collect();
        self.search_rest(known, &[], &vertices, question)
    }

    fn judge_some_placings(&mut self, vertices: &[u32], question: Question) -> Arrivals {
        let mut known = self.placings_without_search(question);
        let outcome_at = |&vertex: &u32| known.outcomes[vertex as usize];
        known.outcomes = vertices.iter().map(outcome_at).collect();
        self.search_rest(known, &[], vertices, question)
    }

    fn placings_without_search(&mut self, question: Question) -> Arrivals {
        if let Some(forest) = self.forest() {
            return forest_starts(forest, question.convention);
        }
        let vertices: Vec<u32> = (0..self.rules.vertices() as u32).collect();
        let mut known = ResidualGraph {
            rules: &self.rules,
            edges: &self.rules.graph.edges,
            from: None,
            targets: &vertices,
            convention: question.convention,
        }
        .without_search(question.meter);
        if self.rules.directed && known.outcomes.contains(&Outcome::Unknown) {
            self.settle_cycles(&mut known, question.convention);
        }
        known
    }

    /// Judges the starts of simple cycles, and prepares the search of what that leaves.
    fn settle_cycles(&mut self, known: &mut Arrivals, convention: Convention) {
        let rules = &self.rules;
        let graph = Condensed::new(rules.vertices(), &rules.graph.edges, rules.burn);
        graph.settle(&mut known.outcomes, convention);
        known.method = "components";
        let is_made = matches!(self.shortened, Some((made_for, _)) if made_for == convention);
        if !is_made && known.outcomes.contains(&Outcome::Unknown) {
            let shortened = Shortened::new(&graph, &known.outcomes, rules.burn, convention);
            self.shortened = shortened.map(|shortened| (convention, shortened));
        }
    }

    /// The targets as the token's next vertex.
    fn judge_steps(&mut self, token: u32, targets: &[u32], question: Question) -> Arrivals {
        if let Some(forest) = self.forest() {
            return forest_steps(forest, token, targets, question.convention);
        }
        let known = ResidualGraph {
            rules: &self.rules,
            edges: &self.rules.edges_left(),
            // With its vertex gone, a move is just a start in what is left.
            from: (self.rules.burn == Burn::Edge).then_some(token),
            targets,
            convention: question.convention,
        }
        .without_search(question.meter);
        let path = self.rules.path.clone();
        self.search_rest(known, &path, targets, question)
    }

    /// Searches the targets that are not `known`, as the token's next vertex after `path`.
    fn search_rest(
        &mut self,
        known: Arrivals,
        path: &[u32],
        targets: &[u32],
        question: Question,
    ) -> Arrivals {
        let open: Vec<usize> = (0..targets.len())
            .filter(|&index| known.outcomes[index] == Outcome::Unknown)
            .collect();
        if open.is_empty() {
            return known;
        }
        let mut outcomes = known.outcomes;
        if question.goal == Goal::All || !outcomes.contains(&Outcome::Loss) {
            let open_targets: Vec<u32> = open.iter().map(|&index| targets[index]).collect();
            let convention = question.convention;
            let found = match &mut self.shortened {
                Some((made_for, shortened)) if path.is_empty() && *made_for == convention => {
                    shortened.decide(&open_targets, question)
                }
                _ => self.trails().decide(path, &open_targets, question),
            };
            for (index, outcome) in open.into_iter().zip(found) {
                outcomes[index] = outcome;
            }
        }
        Arrivals::new(outcomes, BY_SEARCH)
    }
}

impl Arena for GeographyArena {
    fn judge_moves(&mut self, question: Question) -> Result<Moves> {
        self.matching = None;
        let targets = self.rules.targets();
        let mut arrivals = match self.rules.token() {
            Some(token) => self.judge_steps(token, &targets, question),
            None => self.judge_placings(question),
        };
        self.matching = arrivals.matching;
        for outcome in &mut arrivals.outcomes {
            *outcome = outcome.for_opponent();
        }
        let rows = self.rows(arrivals.outcomes, move |index| targets[index]);
        let convention = question.convention;
        let moves = Moves::new(rows, convention.if_stuck(), arrivals.method);
        if arrivals.method == BY_SEARCH
            && let Some(trails) = &mut self.trails
        {
            trails.keep_verdict(&self.rules.path, moves.solution.outcome, convention);
        }
        Ok(moves)
    }

    fn judge_chosen(&mut self, moves: &[String], question: Question) -> Result<Vec<Outcome>> {
        let targets = moves.iter().map(|text| self.rules.check(text));
        let targets = targets.collect::<Result<Vec<u32>>>()?;
        let arrivals = match self.rules.token() {
            Some(token) => self.judge_steps(token, &targets, question),
            None => self.judge_some_placings(&targets, question),
        };
        let outcomes = arrivals.outcomes.into_iter();
        Ok(outcomes.map(Outcome::for_opponent).collect())
    }

    fn judge_starts(&mut self, question: Question) -> Result<Table> {
        let starts = self.judge_placings(question);
        let rows = self.rows(starts.outcomes, |index| index as u32);
        Ok(Table::new(rows, starts.method))
    }

    fn judge_given(&mut self, starts: &Starts, question: Question) -> Result<Table> {
        let given = starts.read_singles(|label| self.rules.graph.start_vertex(label))?;
        let judged = self.judge_some_placings(&given, question);
        let rows = self.rows(judged.outcomes, move |index| given[index]);
        Ok(Table::new(rows, judged.method))
    }

    fn strategies(&mut self) -> Option<&mut dyn Strategies> {
        Some(self)
    }

    fn proofs(&mut self) -> Option<&mut dyn Proofs> {
        Some(self)
    }

    fn saved_searches(&mut self) -> Option<&mut dyn SavedSearches> {
        Some(self)
    }

    fn remainder(&mut self) -> Option<&mut dyn Remainder> {
        Some(self)
    }

    fn maps(&mut self) -> Option<&mut dyn Maps> {
        Some(self)
    }
}

impl Remainder for GeographyArena {
    fn judge_remaining(&mut self, question: Question) -> Result<Table> {
        let rules = &self.rules;
        let mut graph = rules.graph.clone();
        graph.edges = Arc::new(rules.edges_left().into_owned());
        let mut rest = Self::new(GeographyRules::new(graph, rules.directed, rules.burn, None));
        let mut table = rest.judge_starts(question)?;
        if rules.burn == Burn::Vertex {
            let is_left = |&vertex: &u32| rules.uses([vertex; 2]) == 0;
            let left = (0..rules.vertices() as u32).filter(is_left);
            table.rows = table.rows.picked(left.collect());
        }
        Ok(table)
    }
}
