//! A user's game in progress, whose boards the judge decides.

use std::slice::from_ref;

use super::inquiry::Inquiry;
use super::judge::{Judge, Question, Wants};
use super::line::{Board, Line, Move};
use super::table;
use crate::answer::{Moves, Row, Rows, Solution, Table};
use crate::arena::{Arena, Form, Scope};
use crate::collections::strings::Strings;
use crate::error::{Error, Result};
use crate::meter::Meter;
use crate::outcome::{Convention, Outcome, Player};
use crate::rules::{Feature, Rules, Seat};
use crate::starts::Starts;

/// Naming and sorting a move takes about so many units of work.
const WORK_PER_MOVE: usize = 10;

pub(super) struct OwnGame<R: Rules> {
    line: Line<R::Position>,
    judge: Judge<R>,
    /// Of the player who begins.
    seat: Seat,
    up_to: Option<u64>,
    /// Of the last question. Playing a move has no budget of its own.
    last_meter: Option<Meter>,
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

    fn watch(&mut self, meter: &Meter) {
        // The rules search no positions, so only the time and the memory may cut a call short.
        let meter = meter.without_node_limit();
        self.judge.team.watch(&meter);
        self.last_meter = Some(meter);
    }

    fn list(&mut self) -> Result<()> {
        self.line
            .list(&mut self.judge.team.rules, &self.judge.terms)?;
        self.judge.note(self.line.listing().features)
    }

    /// Begins a question about the current board. Returns what the budget leaves to the searches,
    /// unless it ran out before the moves were listed.
    fn begin(&mut self, meter: &Meter) -> Result<Option<Meter>> {
        self.watch(meter);
        match self.list() {
            Err(Error::Budget(_)) => Ok(None),
            listed => listed.map(|()| Some(meter.without(self.line.bytes()))),
        }
    }

    /// Makes the question about the current board, whose moves are listed.
    fn inquiry<'a>(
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

    fn names(&self) -> Strings {
        self.line
            .listing()
            .moves
            .iter()
            .map(|next| &next.name)
            .collect()
    }

    fn unknown(&self, convention: Convention) -> Solution {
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

    fn write_out_if_small(&mut self, convention: Convention, meter: &Meter) -> Result<()> {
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
}

impl<R: Rules> Arena for OwnGame<R> {
    fn position(&self) -> String {
        self.line
            .here()
            .map(|board| board.name(&self.judge.team.rules))
            .unwrap_or_default()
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

    fn has_named_moves(&self) -> bool {
        self.line.has_names
    }

    fn lead(&self) -> Option<i64> {
        let board = self.line.here().ok()?;
        self.judge.terms.is_scored.then_some(board.lead)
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

    fn solve(&mut self, convention: Convention, meter: &Meter) -> Result<Solution> {
        match self.begin(meter)? {
            Some(meter) => self.inquiry(convention, &meter)?.solve(),
            None => Ok(self.unknown(convention)),
        }
    }

    fn judge_moves(&mut self, convention: Convention, meter: &Meter) -> Result<Moves> {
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

    fn judge_starts(&mut self, convention: Convention, meter: &Meter) -> Result<Table> {
        self.watch(meter);
        match self.up_to {
            Some(last) => table::up_to(
                &mut self.judge,
                last,
                self.line.start(),
                self.seat,
                convention,
                meter,
            ),
            None => table::of_reachable(&mut self.judge, self.line.here()?, convention, meter),
        }
    }

    fn judge_given(
        &mut self,
        starts: &Starts,
        convention: Convention,
        meter: &Meter,
    ) -> Result<Table> {
        self.watch(meter);
        table::of_given(&mut self.judge, starts, self.seat, convention, meter)
    }

    fn advise(&mut self, convention: Convention, meter: &Meter) -> Result<Option<String>> {
        let solution = self.solve(convention, meter)?;
        if self.judge.terms.always_ends || solution.outcome == Outcome::Unknown {
            return Ok(solution.best);
        }
        self.write_out_if_small(convention, meter)?;
        let found = self.proved_move(convention)?.or(solution.best);
        self.unless_astray(found, convention, meter)
    }

    fn begin_strategy(&mut self, convention: Convention, meter: &Meter) -> Result<Form> {
        self.watch(meter);
        self.write_out_if_small(convention, meter)?;
        Ok(Form::Tree)
    }

    fn reply(&mut self, convention: Convention, meter: &Meter) -> Result<Option<String>> {
        if !self.has_moves(meter)? {
            return Ok(None);
        }
        if !(self.judge.terms.always_ends && self.judge.terms.is_classic)
            && let Some(reply) = self.proved_move(convention)?
        {
            return self.unless_astray(Some(reply), convention, meter);
        }
        self.advise(convention, meter)
    }

    fn reply_cost(&self) -> usize {
        WORK_PER_MOVE * self.line.moves_held()
    }

    fn key(&mut self) -> String {
        format!("{} {:?} {:?}", self.position(), self.mover(), self.lead())
    }

    /// A large game is not listed to find out: it counts as ending until a search shows otherwise.
    fn can_be_endless(&mut self, _: Scope, meter: &Meter) -> Result<Option<bool>> {
        self.watch(meter);
        if self.line.start().is_some() {
            self.write_out_if_small(Convention::Normal, meter)?;
        }
        self.judge.check_for_match()?;
        Ok(Some(self.judge.team.known.has(Feature::Cycle)))
    }
}
