//! Which method fits which position of geography.

use std::cell::OnceCell;
use std::sync::Arc;

use lastmove_check::examiner::Examiner;
use lastmove_check::geography::Geography;

use super::cycles::Condensed;
use super::guide::Guide;
use super::map::draw;
use super::proof;
use super::rules::{Burn, GeographyRules};
use super::shortcuts::{Arrivals, Question, forest_starts, forest_steps};
use super::shortened::Shortened;
use super::trails::GeographyTrails;
use crate::answer::{Convention, Map, Moves, Outcome, Result, Row, Rows, Solution, Table};
use crate::arena::{Arena, Form};
use crate::collections::lists::{Lists, Side};
use crate::input::starts::Starts;
use crate::prove::claim::{Claim, Sink};
use crate::question::Meter;
use crate::saved::{Facts, Identity, Selection};
use crate::solve::dfpn::Goal;
use crate::solve::forest::Forest;
use crate::solve::matching::Matching;
use crate::solve::trails::BY_SEARCH;

pub(super) struct GeographyArena {
    rules: GeographyRules,
    forest: OnceCell<Option<Forest>>,
    /// The one that judged the moves from this position, which their proof needs again.
    matching: Option<Matching>,
    /// Made when it is first needed.
    trails: Option<GeographyTrails>,
    /// The same for the starts of a directed graph with long forced paths, and under which convention.
    shortened: Option<(Convention, Shortened)>,
    /// For the strategy that is being made.
    guide: Guide,
    /// Whether the guide knew the last reply.
    was_guided: bool,
}

impl GeographyArena {
    pub fn new(rules: GeographyRules) -> Self {
        Self {
            rules,
            forest: OnceCell::new(),
            matching: None,
            trails: None,
            shortened: None,
            guide: Guide::Nothing,
            was_guided: false,
        }
    }

    /// The whole graph, if it is an undirected forest.
    fn forest(&self) -> Option<&Forest> {
        if self.rules.directed {
            return None;
        }
        let peel = || Forest::peel(self.rules.vertices(), &self.rules.graph.edges);
        self.forest.get_or_init(peel).as_ref()
    }

    fn rows(
        &self,
        outcomes: Vec<Outcome>,
        vertex: impl Fn(usize) -> u32 + Send + Sync + 'static,
    ) -> Rows {
        let names = Arc::clone(&self.rules.graph.names);
        Rows::new(outcomes, move |index| Row::named(names.get(vertex(index))))
    }

    fn trails(&mut self) -> &mut GeographyTrails {
        self.trails
            .get_or_insert_with(|| GeographyTrails::new(&self.rules))
    }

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
    fn judge_placings(&mut self, convention: Convention, goal: Goal, meter: &Meter) -> Arrivals {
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
        let mut known = Question {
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
        let known = Question {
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

    /// The pairs of a maximum matching that play can reach, in order.
    ///
    /// The opponent can only move to a vertex that every maximum matching of the rest covers, and
    /// the reply is its mate. A line that got stuck would be an augmenting path.
    fn reachable_pairs(&self) -> Vec<[u32; 2]> {
        let rules = &self.rules;
        let mut edges = rules.edges_left().into_owned();
        if let Some(token) = rules.token() {
            edges.retain(|edge| !edge.contains(&token));
        }
        let neighbours = Lists::of_edges(rules.vertices(), &edges, Side::Neighbours);
        let matching = Matching::maximum(&neighbours);
        let mut waiting = rules.targets();
        let mut is_reached = vec![false; rules.vertices()];
        let mut pairs = Vec::new();
        while let Some(vertex) = waiting.pop() {
            if is_reached[vertex as usize] {
                continue;
            }
            is_reached[vertex as usize] = true;
            let Some(mate) = matching.mate(vertex) else {
                continue;
            };
            pairs.push([vertex.min(mate), vertex.max(mate)]);
            let onward = neighbours[mate].iter();
            waiting.extend(onward.filter(|&&other| other != vertex && other != mate));
        }
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }
}

impl Arena for GeographyArena {
    fn position(&self) -> String {
        self.rules
            .token()
            .map(|token| self.rules.graph.names.get(token))
            .unwrap_or_default()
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
        Ok(arrivals
            .outcomes
            .into_iter()
            .map(Outcome::for_opponent)
            .collect())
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

    fn map(
        &mut self,
        marked: Option<&str>,
        most: usize,
        convention: Convention,
        meter: &Meter,
    ) -> Result<Option<Map>> {
        let (mut map, shown) = draw(&self.rules, marked, most)?;
        let starts = self.judge_placings(convention, Goal::All, meter);
        for (place, vertex) in map.places.iter_mut().zip(shown) {
            place.outcome = starts.outcomes[vertex as usize];
        }
        Ok(Some(map))
    }

    fn reply(&mut self, convention: Convention, meter: &Meter) -> Result<Option<String>> {
        let known = self.guide.reply(&self.rules);
        self.was_guided = known.is_some() || self.rules.targets().is_empty();
        if self.was_guided {
            return Ok(known.map(|to| self.rules.graph.names.get(to)));
        }
        self.advise(convention, meter)
    }

    fn prove(&mut self, claim: &Claim, sink: &mut Sink, meter: &Meter) -> Result<()> {
        let matching = self.matching.take();
        proof::prove(&self.rules, self.forest(), matching, claim, sink, meter)
    }

    fn examiner(&mut self, convention: Convention, _: &Meter) -> Result<Box<dyn Examiner + '_>> {
        Ok(Box::new(Geography::new(proof::board(
            &self.rules,
            convention,
        )?)))
    }

    fn identity(&self) -> Result<Identity> {
        Ok(self.rules.identity())
    }

    fn keep_facts(&mut self) {
        // A forest is never searched.
        if self.forest().is_none() {
            self.trails().keep_facts();
        }
    }

    fn export_facts(&mut self, selection: Selection) -> Vec<Facts> {
        Vec::from_iter(
            self.trails
                .as_ref()
                .and_then(|trails| trails.export_facts(selection, &self.rules)),
        )
    }

    fn import_facts(&mut self, facts: Facts, meter: &Meter) -> Result<()> {
        if let Some(trails) = &self.trails {
            trails.import_facts(facts, &self.rules, meter);
        }
        Ok(())
    }

    fn end_strategy(&mut self) {
        self.guide = Guide::Nothing;
    }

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

    fn reply_cost(&self) -> usize {
        if self.was_guided {
            0
        } else {
            self.rules.vertices() + self.rules.graph.edges.len()
        }
    }

    fn key(&mut self) -> String {
        if let Some(key) = self.guide.key(&self.rules) {
            return key;
        }
        let path = self.rules.path.clone();
        self.trails().key(&path)
    }

    fn begin_strategy(&mut self, convention: Convention, meter: &Meter) -> Result<Form> {
        // In a forest the token can never come back, so burning edges is burning vertices.
        let burns_vertices = self.rules.burn == Burn::Vertex || self.forest().is_some();
        if self.rules.directed || convention.is_misere() || !burns_vertices {
            self.guide = Guide::new(&self.rules, self.forest(), convention, meter);
            return Ok(Form::Tree);
        }
        let names = &self.rules.graph.names;
        let pairs = self.reachable_pairs().into_iter();
        let named = pairs.map(|pair| pair.map(|vertex| names.get(vertex)));
        Ok(Form::Pairs(named.collect()))
    }
}
