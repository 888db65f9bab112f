//! A user's game in progress: its history, and the analyser that judges it.

use std::slice::from_ref;

use super::analyser::Analyser;
use super::history::History;
use crate::answer::{BoardView, Convention, Error, Outcome, Player, Result, Rows};
use crate::arena::Play;
use crate::collections::strings::Strings;
use crate::question::Meter;
use crate::rules::{Feature, Rules, Seat};

pub(super) struct CustomArena<R: Rules> {
    pub history: History<R::Position>,
    pub analyser: Analyser<R>,
    /// Of the player who begins.
    pub seat: Seat,
    /// The same, if the user has named that player.
    pub given_seat: Option<Seat>,
    pub up_to: Option<u64>,
    /// Of the last question. Playing a move has no budget of its own.
    pub last_meter: Option<Meter>,
}

impl<R: Rules> CustomArena<R> {
    /// Refuses at once what the terms and the start leave without a meaning.
    pub fn check(&mut self) -> Result<()> {
        if self.analyser.terms.has_ties {
            self.analyser.note(Feature::Tie.into())?;
        }
        let start = self.history.start().map_or(&[][..], from_ref);
        self.analyser.note_sums(start)
    }

    /// Gives the rules the budget of a new question.
    pub fn watch(&mut self, meter: &Meter) {
        // The rules search no positions, so only the time and the memory may cut a call short.
        let meter = meter.without_node_limit();
        self.analyser.pool.watch(&meter);
        self.last_meter = Some(meter);
    }

    /// Asks a question that may search. If threads have shared it and the rules turn out to keep
    /// state, it is asked again on one thread.
    pub fn retry_if_stateful<T>(&mut self, ask: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        let mut answer = ask(self);
        if !self.analyser.pool.end_sharing() {
            self.analyser.forget();
            if !self.analyser.pool.must_be_stateless {
                answer = ask(self);
            }
        }
        if self.analyser.pool.must_be_stateless
            && let Err(refusal) = self.analyser.pool.refuse_state()
        {
            // Facts from elsewhere may be about another numbering. Later questions do without.
            self.analyser.forget();
            self.analyser.pool.must_be_stateless = false;
            return Err(refusal);
        }
        answer
    }

    /// Lists the legal moves, and takes note of the features that they show.
    pub fn list(&mut self) -> Result<()> {
        self.history
            .list(&mut self.analyser.pool.rules, &self.analyser.terms)?;
        self.analyser.note(self.history.legal_moves().features)
    }

    /// Begins a question about the current situation. Returns what the budget leaves to the searches,
    /// unless it ran out before the moves were listed.
    pub fn begin(&mut self, meter: &Meter) -> Result<Option<Meter>> {
        self.watch(meter);
        match self.list() {
            Err(Error::Budget(_)) => Ok(None),
            listed => listed.map(|()| Some(meter.without(self.history.bytes()))),
        }
    }

    pub fn names(&self) -> Strings {
        let moves = &self.history.legal_moves().moves;
        moves.iter().map(|next| &next.name).collect()
    }
}

impl<R: Rules> Play for CustomArena<R> {
    fn position(&self) -> String {
        let here = self.history.here();
        here.map_or(String::new(), |here| here.name(&self.analyser.pool.rules))
    }

    fn key(&mut self) -> String {
        format!("{} {:?} {:?}", self.position(), self.mover(), self.lead())
    }

    fn list_moves(&mut self, meter: &Meter) -> Result<Rows> {
        self.watch(meter);
        self.list()?;
        let names = self.names();
        Ok(Rows::unjudged(names.len(), move |index| {
            names.get(index).to_owned()
        }))
    }

    fn has_moves(&mut self, meter: &Meter) -> Result<bool> {
        self.watch(meter);
        self.list()?;
        Ok(!self.history.legal_moves().moves.is_empty())
    }

    fn play(&mut self, text: &str) -> Result<String> {
        if let Some(meter) = &self.last_meter {
            self.analyser.pool.watch(meter);
        }
        self.list()?;
        self.history.play(text, &self.analyser.pool.rules)
    }

    fn undo(&mut self) {
        self.history.undo();
    }

    fn outcome_at_end(&mut self, convention: Convention) -> Outcome {
        let Ok(here) = self.history.here() else {
            return Outcome::Unknown;
        };
        let finish = self.history.legal_moves().finish;
        self.analyser.at_end(here, finish, convention).outcome
    }

    fn mover(&self) -> Option<Player> {
        self.history.here().ok().map(|situation| situation.mover)
    }

    fn side(&self, player: Player) -> Option<&str> {
        let seat = match player {
            Player::First => self.seat,
            Player::Second => self.seat.other(),
        };
        Some(&self.analyser.terms.players.as_ref()?[seat.index()])
    }

    fn lead(&self) -> Option<i64> {
        let situation = self.history.here().ok()?;
        self.analyser.terms.is_scored.then_some(situation.lead)
    }

    fn has_named_moves(&self) -> bool {
        self.history.has_names
    }

    fn board_view(&self) -> Option<BoardView> {
        let here = self.history.here().ok()?;
        self.analyser
            .pool
            .rules
            .view(here.parts.first()?, here.seat)
    }

    fn board(&mut self, meter: &Meter) -> Result<Option<String>> {
        self.watch(meter);
        let parts = self.history.here().map_or(&[][..], |here| &here.parts);
        let mut boards = Vec::new();
        for part in parts {
            if let Some(board) = self.analyser.pool.rules.show(part)? {
                boards.push(board.trim_end().to_owned());
            }
        }
        Ok((!boards.is_empty()).then(|| boards.join("\n+\n")))
    }
}
