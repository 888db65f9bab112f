//! A token game in progress, and which method judges it.

use std::sync::Arc;

use lastmove_check::examiner::Examiner;
use lastmove_check::format::Step;
use lastmove_check::token;

use super::analysis::Analysis;
use super::rules::{Streets, moved};
use super::several::Placings;
use crate::answer::{Convention, Map, Moves, Outcome, Result, Row, Rows, Table, WholeMap};
use crate::arena::{Arena, Scope};
use crate::input::starts::Starts;
use crate::prove::claim::{Claim, Sink};
use crate::prove::positions::{Plain, prove_plain};
use crate::question::Meter;
use crate::saved::Identity;
use crate::solve::components::reaches_cycle;

const METHOD: &str = "retrograde analysis";

/// Listing and judging a move of one of several tokens takes about so many units of work.
const WORK_PER_HOP: usize = 20;

pub(super) struct TokenGame {
    analysis: Arc<Analysis>,
    /// Otherwise the streets have each edge both ways, side by side.
    is_directed: bool,
    /// In order.
    tokens: Vec<u32>,
    earlier: Vec<Vec<u32>>,
    placings: Placings,
}

impl TokenGame {
    pub fn new(streets: Streets, is_directed: bool, tokens: Vec<u32>) -> Self {
        Self {
            analysis: Arc::new(Analysis::new(streets)),
            is_directed,
            tokens,
            earlier: Vec::new(),
            placings: Placings::default(),
        }
    }

    fn streets(&self) -> &Streets {
        &self.analysis.streets
    }

    fn has_several(&self) -> bool {
        self.tokens.len() > 1
    }

    fn judge_single_moves(&self, convention: Convention) -> Moves {
        let targets = self.streets().targets(self.tokens.first().copied());
        let single = self.analysis.single(convention);
        let outcomes = targets
            .iter()
            .map(|&to| single.outcome(to).for_opponent())
            .collect();
        let best = targets.iter().copied().min_by_key(|&to| single.rank(to));
        let analysis = Arc::clone(&self.analysis);
        let rows = Rows::new(outcomes, move |index| {
            let mut row = analysis.row(targets[index], convention);
            row.plies = row.plies.map(|plies| plies + 1);
            row
        });
        let mut moves = Moves::new(rows, Outcome::win_if(convention.is_misere()), METHOD);
        moves.solution.best = best.map(|to| self.streets().name(to));
        moves.solution.plies = match best {
            Some(to) => single.plies(to).map(|plies| plies + 1),
            None => Some(0),
        };
        moves.solution.grundy = self.analysis.grundy(&self.tokens, convention);
        moves
    }
}

impl Arena for TokenGame {
    fn position(&self) -> String {
        self.streets().name_of_placing(&self.tokens)
    }

    fn list_moves(&mut self, _: &Meter) -> Result<Rows> {
        let analysis = Arc::clone(&self.analysis);
        if self.has_several() {
            let hops = self.streets().hops_in_order(&self.tokens);
            return Ok(Rows::unjudged(hops.len(), move |index| {
                Row::named(analysis.streets.name_of_hop(hops[index]))
            }));
        }
        let targets = self.streets().targets(self.tokens.first().copied());
        Ok(Rows::unjudged(targets.len(), move |index| {
            Row::named(analysis.streets.name(targets[index]))
        }))
    }

    fn play(&mut self, text: &str) -> Result<String> {
        let hop = self.streets().check(&self.tokens, text)?;
        let name = if self.has_several() {
            self.streets().name_of_hop(hop)
        } else {
            self.streets().name(hop.to)
        };
        let after = moved(&self.tokens, hop);
        self.earlier
            .push(std::mem::replace(&mut self.tokens, after));
        Ok(name)
    }

    fn undo(&mut self) {
        self.tokens = self.earlier.pop().unwrap_or_default();
    }

    fn judge_moves(&mut self, convention: Convention, meter: &Meter) -> Result<Moves> {
        if self.has_several() {
            return self
                .placings
                .judge_moves(&self.analysis, &self.tokens, convention, meter);
        }
        Ok(self.judge_single_moves(convention))
    }

    fn judge_starts(&mut self, convention: Convention, _: &Meter) -> Result<Table> {
        let single = self.analysis.single(convention);
        let vertices = 0..self.streets().vertices() as u32;
        let outcomes = vertices.map(|vertex| single.outcome(vertex)).collect();
        let analysis = Arc::clone(&self.analysis);
        let rows = Rows::new(outcomes, move |vertex| {
            analysis.row(vertex as u32, convention)
        });
        Ok(Table::new(rows, METHOD))
    }

    fn judge_given(
        &mut self,
        starts: &Starts,
        convention: Convention,
        meter: &Meter,
    ) -> Result<Table> {
        let mut placings = starts.read_sums(|label| self.streets().graph.start_vertex(label))?;
        for tokens in &mut placings {
            tokens.sort_unstable();
        }
        let rows = Placings::judge_given(&self.analysis, &placings, convention, meter)?;
        Ok(Table::new(Rows::of(rows), METHOD))
    }

    fn reply_cost(&self) -> usize {
        let successors = self.streets().successors();
        let hops: usize = self
            .tokens
            .iter()
            .map(|&token| successors[token].len())
            .sum();
        if self.has_several() {
            hops * (WORK_PER_HOP + self.tokens.len())
        } else {
            hops
        }
    }

    fn key(&mut self) -> String {
        format!("{:?}", self.tokens)
    }

    fn map(
        &mut self,
        marked: Option<&str>,
        most: usize,
        convention: Convention,
        _: &Meter,
    ) -> Result<Option<Map>> {
        let streets = self.streets();
        let marked = marked
            .map(|text| streets.check(&self.tokens, text))
            .transpose()?;
        let copies = if self.is_directed { 1 } else { 2 };
        let edges: Vec<_> = streets
            .graph
            .edges
            .iter()
            .copied()
            .step_by(copies)
            .collect();
        let whole = WholeMap {
            vertices: streets.vertices(),
            edges: &edges,
            is_directed: self.is_directed,
            here: &self.tokens,
            marked: marked.map(|hop| (hop.from, hop.to)),
            keeps_lone: true,
        };
        let (mut map, shown) = whole.cut(most);
        for (place, vertex) in map.places.iter_mut().zip(shown) {
            place.name = streets.name(vertex);
            place.outcome = self.analysis.single(convention).outcome(vertex);
        }
        Ok(Some(map))
    }

    fn prove(&mut self, claim: &Claim, sink: &mut Sink, meter: &Meter) -> Result<()> {
        if !self.has_several() {
            return sink.step(&Step::Ranks(self.analysis.single(claim.convention).ranks()));
        }
        if claim.convention.is_misere() {
            return prove_plain(self, claim, sink, meter);
        }
        sink.step(&Step::Nimbers(self.analysis.order_of_values()))
    }

    fn examiner(&mut self, convention: Convention, _: &Meter) -> Result<Box<dyn Examiner + '_>> {
        let streets = self.streets();
        Ok(token::examiner(
            streets.vertices(),
            &streets.graph.edges,
            &self.tokens,
            convention.is_misere(),
        ))
    }

    fn identity(&self) -> Result<Identity> {
        Ok(Identity {
            game: "token".into(),
            rules: String::new(),
            input: self.streets().graph.fingerprint(true),
        })
    }

    fn can_be_endless(&mut self, scope: Scope, _: &Meter) -> Result<Option<bool>> {
        let successors = self.streets().successors();
        if scope == Scope::Position && !self.tokens.is_empty() {
            return Ok(Some(reaches_cycle(successors, self.tokens.iter().copied())));
        }
        Ok(Some(reaches_cycle(successors, 0..successors.len() as u32)))
    }
}

impl Plain for TokenGame {
    fn name_in_proof(&self) -> String {
        Vec::from_iter(self.tokens.iter().map(u32::to_string)).join(",")
    }
}
