//! Which method judges which position of geography.

use std::sync::Arc;

use super::cycles::Condensed;
use super::game::GeographyArena;
use super::rules::{Burn, GeographyRules};
use super::shortcuts::{Arrivals, ResidualGraph, forest_starts, forest_steps};
use super::shortened::Shortened;
use crate::answer::{Convention, Moves, Outcome, Result, Solution, Table};
use crate::arena::{Arena, Maps, Proofs, Remainder, SavedSearches, Strategies};
use crate::input::starts::Starts;
use crate::question::Meter;
use crate::solve::dfpn::Goal;
use crate::solve::trails::BY_SEARCH;

impl GeographyArena {
    /// Judges the legal moves, until the goal is met.
    fn judge_targets(&mut self, convention: Convention, goal: Goal, meter: &Meter) -> Moves {
        self.matching = None;
        let targets = self.rules.targets();
        let mut arrivals = match self.rules.token() {
            Some(token) => self.judge_steps(token, &targets, convention, goal, meter),
            None => self.judge_placings(convention, goal, meter),
        };
        self.matching = arrivals.matching;
        for outcome in &mut arrivals.outcomes {
            *outcome = outcome.for_opponent();
        }
        let rows = self.rows(arrivals.outcomes, move |index| targets[index]);
        let if_stuck = Outcome::win_if(convention.is_misere());
        let moves = Moves::new(rows, if_stuck, arrivals.method);
        if arrivals.method == BY_SEARCH
            && let Some(trails) = &mut self.trails
        {
            trails.keep_verdict(&self.rules.path, moves.solution.outcome, convention);
        }
        moves
    }

    /// Every vertex as the token's first.
    pub(super) fn judge_placings(
        &mut self,
        convention: Convention,
        goal: Goal,
        meter: &Meter,
    ) -> Arrivals {
        if let Some(forest) = self.forest() {
            return forest_starts(forest, convention);
        }
        let known = self.placings_without_search(convention, meter);
        let vertices: Vec<u32> = (0..self.rules.vertices() as u32).collect();
        self.search_rest(known, &[], &vertices, convention, goal, meter)
    }

    fn judge_some_placings(
        &mut self,
        vertices: &[u32],
        convention: Convention,
        goal: Goal,
        meter: &Meter,
    ) -> Arrivals {
        let mut known = self.placings_without_search(convention, meter);
        known.outcomes = vertices
            .iter()
            .map(|&vertex| known.outcomes[vertex as usize])
            .collect();
        self.search_rest(known, &[], vertices, convention, goal, meter)
    }

    fn placings_without_search(&mut self, convention: Convention, meter: &Meter) -> Arrivals {
        if let Some(forest) = self.forest() {
            return forest_starts(forest, convention);
        }
        let vertices: Vec<u32> = (0..self.rules.vertices() as u32).collect();
        let mut known = ResidualGraph {
            rules: &self.rules,
            edges: &self.rules.graph.edges,
            from: None,
            targets: &vertices,
            convention,
        }
        .without_search(meter);
        if self.rules.directed && known.outcomes.contains(&Outcome::Unknown) {
            self.settle_cycles(&mut known, convention);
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
    fn judge_steps(
        &mut self,
        token: u32,
        targets: &[u32],
        convention: Convention,
        goal: Goal,
        meter: &Meter,
    ) -> Arrivals {
        if let Some(forest) = self.forest() {
            return forest_steps(forest, token, targets, convention);
        }
        let known = ResidualGraph {
            rules: &self.rules,
            edges: &self.rules.edges_left(),
            // With its vertex gone, a move is just a start in what is left.
            from: (self.rules.burn == Burn::Edge).then_some(token),
            targets,
            convention,
        }
        .without_search(meter);
        let path = self.rules.path.clone();
        self.search_rest(known, &path, targets, convention, goal, meter)
    }

    /// Searches the targets that are not `known`, as the token's next vertex after `path`.
    fn search_rest(
        &mut self,
        known: Arrivals,
        path: &[u32],
        targets: &[u32],
        convention: Convention,
        goal: Goal,
        meter: &Meter,
    ) -> Arrivals {
        let open: Vec<usize> = (0..targets.len())
            .filter(|&index| known.outcomes[index] == Outcome::Unknown)
            .collect();
        if open.is_empty() {
            return known;
        }
        let mut outcomes = known.outcomes;
        if goal == Goal::All || !outcomes.contains(&Outcome::Loss) {
            let open_targets: Vec<u32> = open.iter().map(|&index| targets[index]).collect();
            let found = match &mut self.shortened {
                Some((made_for, shortened)) if path.is_empty() && *made_for == convention => {
                    shortened.decide(&open_targets, convention, goal, meter)
                }
                _ => self
                    .trails()
                    .decide(path, &open_targets, convention, goal, meter),
            };
            for (index, outcome) in open.into_iter().zip(found) {
                outcomes[index] = outcome;
            }
        }
        Arrivals::new(outcomes, BY_SEARCH)
    }
}

impl Arena for GeographyArena {
    fn solve(&mut self, convention: Convention, meter: &Meter) -> Result<Solution> {
        let moves = self.judge_targets(convention, Goal::OneLoss, meter);
        Ok(moves.solution)
    }

    fn judge_moves(&mut self, convention: Convention, meter: &Meter) -> Result<Moves> {
        Ok(self.judge_targets(convention, Goal::All, meter))
    }

    fn judge_chosen(
        &mut self,
        moves: &[String],
        convention: Convention,
        goal: Goal,
        meter: &Meter,
    ) -> Result<Vec<Outcome>> {
        let targets = moves.iter().map(|text| self.rules.check(text));
        let targets = targets.collect::<Result<Vec<u32>>>()?;
        let arrivals = match self.rules.token() {
            Some(token) => self.judge_steps(token, &targets, convention, goal, meter),
            None => self.judge_some_placings(&targets, convention, goal, meter),
        };
        let outcomes = arrivals.outcomes.into_iter();
        Ok(outcomes.map(Outcome::for_opponent).collect())
    }

    fn judge_starts(&mut self, convention: Convention, meter: &Meter) -> Result<Table> {
        let starts = self.judge_placings(convention, Goal::All, meter);
        let rows = self.rows(starts.outcomes, |index| index as u32);
        Ok(Table::new(rows, starts.method))
    }

    fn judge_given(
        &mut self,
        starts: &Starts,
        convention: Convention,
        meter: &Meter,
    ) -> Result<Table> {
        let given = starts.read_singles(|label| self.rules.graph.start_vertex(label))?;
        let judged = self.judge_some_placings(&given, convention, Goal::All, meter);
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
    fn judge_remaining(&mut self, convention: Convention, meter: &Meter) -> Result<Table> {
        let rules = &self.rules;
        let mut graph = rules.graph.clone();
        graph.edges = Arc::new(rules.edges_left().into_owned());
        let mut rest = Self::new(GeographyRules::new(graph, rules.directed, rules.burn, None));
        let mut table = rest.judge_starts(convention, meter)?;
        if rules.burn == Burn::Vertex {
            let is_left = |&vertex: &u32| rules.uses([vertex; 2]) == 0;
            table.rows = table
                .rows
                .picked((0..rules.vertices() as u32).filter(is_left).collect());
        }
        Ok(table)
    }
}
