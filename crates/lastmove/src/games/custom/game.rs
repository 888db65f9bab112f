//! A user's game in progress, whose boards the judge decides.

use std::slice::from_ref;

use super::inquiry::Inquiry;
use super::judge::{Judge, Question, Wants};
use super::line::{Board, Line, Move};
use crate::answer::{Convention, Error, Moves, Outcome, Result, Rows, Solution};
use crate::collections::strings::Strings;
use crate::question::Meter;
use crate::rules::{Feature, Rules, Seat};

pub(super) struct OwnGame<R: Rules> {
    pub line: Line<R::Position>,
    pub judge: Judge<R>,
    /// Of the player who begins.
    pub seat: Seat,
    pub up_to: Option<u64>,
    /// Of the last question. Playing a move has no budget of its own.
    pub last_meter: Option<Meter>,
}

impl<R: Rules> OwnGame<R> {
    /// With no position in `start`, it answers only for tables that name their own.
    pub fn new(
        rules: R,
        start: Vec<R::Position>,
        seat: Seat,
        wants: Wants,
        up_to: Option<u64>,
    ) -> Self {
        Self {
            line: Line::new(
                (!start.is_empty()).then(|| Board::start(start, seat)),
                &rules.terms(),
            ),
            judge: Judge::new(rules, wants),
            seat,
            up_to,
            last_meter: None,
        }
    }

    /// Refuses at once what the terms and the start leave without a meaning.
    pub fn check(&mut self) -> Result<()> {
        let is_sum = self.line.start().is_some_and(|start| start.parts.len() > 1);
        self.judge.note(if is_sum {
            Feature::Sum.into()
        } else {
            Default::default()
        })
    }

    pub fn watch(&mut self, meter: &Meter) {
        // The rules search no positions, so only the time and the memory may cut a call short.
        let meter = meter.without_node_limit();
        self.judge.team.watch(&meter);
        self.last_meter = Some(meter);
    }

    /// Asks a question that may search. If threads have shared it and the rules turn out to keep
    /// state, it is asked again on one thread.
    pub fn searching<T>(&mut self, ask: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        let mut answer = ask(self);
        if !self.judge.team.end_sharing() {
            self.judge.forget();
            if !self.judge.team.must_be_stateless {
                answer = ask(self);
            }
        }
        if self.judge.team.must_be_stateless
            && let Err(refusal) = self.judge.team.refuse_state()
        {
            // Facts from elsewhere may be about another numbering. Later questions do without.
            self.judge.forget();
            self.judge.team.must_be_stateless = false;
            return Err(refusal);
        }
        answer
    }

    pub fn list(&mut self) -> Result<()> {
        self.line
            .list(&mut self.judge.team.rules, &self.judge.terms)?;
        self.judge.note(self.line.listing().features)
    }

    /// Begins a question about the current board. Returns what the budget leaves to the searches,
    /// unless it ran out before the moves were listed.
    pub fn begin(&mut self, meter: &Meter) -> Result<Option<Meter>> {
        self.watch(meter);
        match self.list() {
            Err(Error::Budget(_)) => Ok(None),
            listed => listed.map(|()| Some(meter.without(self.line.bytes()))),
        }
    }

    /// Makes the question about the current board, whose moves are listed.
    pub fn inquiry<'a>(
        &'a mut self,
        convention: Convention,
        meter: &'a Meter,
    ) -> Result<Inquiry<'a, R>> {
        let question = Question {
            roots: from_ref(self.line.here()?),
            convention,
            meter,
        };
        self.judge.prepare(&question)?;
        Ok(Inquiry {
            judge: &mut self.judge,
            line: &self.line,
            question,
        })
    }

    pub fn names(&self) -> Strings {
        self.line
            .listing()
            .moves
            .iter()
            .map(|next| &next.name)
            .collect()
    }

    pub fn unknown(&self, convention: Convention) -> Solution {
        Solution::new(Outcome::Unknown, None, self.judge.method_name(convention))
    }

    fn proved_move(&mut self, convention: Convention) -> Result<Option<String>> {
        let moves = &self.line.listing().moves;
        let proved = self
            .judge
            .proved_move(self.line.here()?, moves, convention)?;
        Ok(proved.map(|index| moves[index].name.clone()))
    }

    /// A move that is found to be good, unless it repeats a position. That can happen only once a
    /// search has forgotten a part of its proof, and it shows a cycle.
    fn unless_astray(
        &mut self,
        found: Option<String>,
        convention: Convention,
        meter: &Meter,
    ) -> Result<Option<String>> {
        let repeats =
            |next: &Move<_>| Some(&next.name) == found.as_ref() && self.line.has_met(&next.after);
        if !self.judge.may_have_lost_its_way() || !self.line.listing().moves.iter().any(repeats) {
            return Ok(found);
        }
        self.judge.meet_cycle()?;
        self.inquiry(convention, meter)?;
        self.proved_move(convention)
    }

    pub fn write_out_if_small(&mut self, convention: Convention, meter: &Meter) -> Result<()> {
        if self.judge.terms.always_ends && self.judge.terms.is_classic {
            return Ok(());
        }
        let roots = from_ref(self.line.here()?);
        self.judge.write_out_if_small(&Question {
            roots,
            convention,
            meter,
        })
    }

    pub fn solution(&mut self, convention: Convention, meter: &Meter) -> Result<Solution> {
        match self.begin(meter)? {
            Some(meter) => self.inquiry(convention, &meter)?.solve(),
            None => Ok(self.unknown(convention)),
        }
    }

    pub fn judged_moves(&mut self, convention: Convention, meter: &Meter) -> Result<Moves> {
        let Some(meter) = self.begin(meter)? else {
            return Ok(Moves {
                solution: self.unknown(convention),
                rows: Rows::of(Vec::new()),
                lists_all: false,
                stopped: None,
            });
        };
        let names = self.names();
        self.inquiry(convention, &meter)?.judge_moves(names)
    }

    /// A move that keeps the outcome and the score, and in a won game comes nearer to the end.
    pub fn good_move(&mut self, convention: Convention, meter: &Meter) -> Result<Option<String>> {
        self.watch(meter);
        self.list()?;
        if self.line.listing().moves.is_empty() {
            return Ok(None);
        }
        if !(self.judge.terms.always_ends && self.judge.terms.is_classic)
            && let Some(reply) = self.proved_move(convention)?
        {
            return self.unless_astray(Some(reply), convention, meter);
        }
        self.searched_move(convention, meter)
    }

    /// The same, after a search of the current board.
    pub fn searched_move(
        &mut self,
        convention: Convention,
        meter: &Meter,
    ) -> Result<Option<String>> {
        let solution = self.solution(convention, meter)?;
        // Without its score, the best move keeps only the outcome.
        if self.judge.terms.is_scored && solution.stopped.is_some() {
            return Ok(None);
        }
        if self.judge.terms.always_ends || solution.outcome == Outcome::Unknown {
            return Ok(solution.best);
        }
        self.write_out_if_small(convention, meter)?;
        let found = self.proved_move(convention)?.or(solution.best);
        self.unless_astray(found, convention, meter)
    }
}
