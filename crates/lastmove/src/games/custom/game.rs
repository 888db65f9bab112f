//! A user's game in progress, whose boards the judge decides.

use std::slice::from_ref;

use super::inquiry::Inquiry;
use super::judge::{Judge, Question, Wants};
use super::line::{Board, Line};
use crate::answer::{Convention, Error, Moves, Outcome, Player, Result, Row, Rows, Solution};
use crate::arena::Play;
use crate::collections::strings::Strings;
use crate::question::Meter;
use crate::rules::{Feature, Rules, Seat};

pub(super) struct CustomArena<R: Rules> {
    pub line: Line<R::Position>,
    pub judge: Judge<R>,
    /// Of the player who begins.
    pub seat: Seat,
    pub up_to: Option<u64>,
    /// Of the last question. Playing a move has no budget of its own.
    pub last_meter: Option<Meter>,
}

impl<R: Rules> CustomArena<R> {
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
}

impl<R: Rules> Play for CustomArena<R> {
    fn position(&self) -> String {
        self.line
            .here()
            .map(|board| board.name(&self.judge.team.rules))
            .unwrap_or_default()
    }

    fn key(&mut self) -> String {
        format!("{} {:?} {:?}", self.position(), self.mover(), self.lead())
    }

    fn list_moves(&mut self, meter: &Meter) -> Result<Rows> {
        self.watch(meter);
        self.list()?;
        let names = self.names();
        Ok(Rows::unjudged(names.len(), move |index| {
            Row::named(names.get(index))
        }))
    }

    fn has_moves(&mut self, meter: &Meter) -> Result<bool> {
        self.watch(meter);
        self.list()?;
        Ok(!self.line.listing().moves.is_empty())
    }

    fn play(&mut self, text: &str) -> Result<String> {
        if let Some(meter) = &self.last_meter {
            self.judge.team.watch(meter);
        }
        self.list()?;
        self.line.play(text, &self.judge.team.rules)
    }

    fn undo(&mut self) {
        self.line.undo();
    }

    fn outcome_at_end(&mut self, convention: Convention) -> Outcome {
        let verdict = |here| {
            self.judge
                .at_end(here, self.line.listing().finish, convention)
        };
        self.line
            .here()
            .map_or(Outcome::Unknown, |here| verdict(here).outcome)
    }

    fn mover(&self) -> Option<Player> {
        self.line.here().ok().map(|board| board.mover)
    }

    fn side(&self, player: Player) -> Option<&str> {
        let seat = if player == Player::First {
            self.seat
        } else {
            self.seat.other()
        };
        Some(&self.judge.terms.players.as_ref()?[seat.index()])
    }

    fn lead(&self) -> Option<i64> {
        let board = self.line.here().ok()?;
        self.judge.terms.is_scored.then_some(board.lead)
    }

    fn has_named_moves(&self) -> bool {
        self.line.has_names
    }

    fn board(&mut self, meter: &Meter) -> Result<Option<String>> {
        self.watch(meter);
        let mut shown = Vec::new();
        for part in self.line.here().iter().flat_map(|board| &board.parts) {
            shown.extend(
                self.judge
                    .team
                    .rules
                    .show(part)?
                    .map(|text| text.trim_end().to_owned()),
            );
        }
        Ok((!shown.is_empty()).then(|| shown.join("\n+\n")))
    }
}
