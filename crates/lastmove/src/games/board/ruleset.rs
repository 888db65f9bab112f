//! What the rules of a built-in board add to [`Rules`], and one type for them all.
//!
//! The general search is compiled once for each type of rules, and takes much room. So all rulesets
//! with the same kind of position share a copy.

use super::spelling::{self, Manner};
use super::text;
use crate::answer::{BoardView, Error, Result};
use crate::rules::{Bounds, Finish, MoveList, Rules, Seat, Terms};

pub(super) trait Ruleset: Rules {
    fn manner(&self) -> Manner;

    /// The board, for the player in this seat to move on.
    fn picture(&self, position: &Self::Position, seat: Seat) -> BoardView;

    /// What a text stands for, where this ruleset has a further way to name a spot.
    fn respell(&self, text: &str) -> String {
        text.into()
    }
}

/// Copies rules whose type is not known.
pub(super) trait Copied<P>: Ruleset<Position = P> {
    fn copy(&self) -> Box<dyn Copied<P>>;
}

impl<R: Ruleset + Clone + 'static> Copied<R::Position> for R {
    fn copy(&self) -> Box<dyn Copied<R::Position>> {
        Box::new(self.clone())
    }
}

pub(super) struct AnyRuleset<P> {
    pub rules: Box<dyn Copied<P>>,
    /// The ruleset's name, and all that sets this board apart from its others.
    pub identity: String,
}

impl<P: Clone + Eq + std::hash::Hash + std::fmt::Debug + Send + 'static> Rules for AnyRuleset<P> {
    type Position = P;

    fn terms(&self) -> Terms {
        Terms {
            is_built_in: true,
            ..self.rules.terms().always_ends().identity(&self.identity)
        }
    }

    #[inline]
    fn moves(&mut self, position: &P, seat: Seat, moves: &mut MoveList<P>) -> Result<()> {
        self.rules.moves(position, seat, moves)
    }

    #[inline]
    fn result(&mut self, position: &P, seat: Seat) -> Result<Option<Finish>> {
        self.rules.result(position, seat)
    }

    fn parts(&mut self, position: P, parts: &mut Vec<P>) -> Result<()> {
        self.rules.parts(position, parts)
    }

    #[inline]
    fn canonical(&mut self, position: &P) -> Result<Option<P>> {
        self.rules.canonical(position)
    }

    #[inline]
    fn effort(&mut self, position: &P, seat: Seat) -> Result<Option<f64>> {
        self.rules.effort(position, seat)
    }

    #[inline]
    fn evaluate(&mut self, position: &P, seat: Seat) -> Result<Option<f64>> {
        self.rules.evaluate(position, seat)
    }

    #[inline]
    fn bounds(&mut self, position: &P, seat: Seat) -> Result<Option<Bounds>> {
        self.rules.bounds(position, seat)
    }

    fn fork(&self) -> Option<Self> {
        Some(Self {
            rules: self.rules.copy(),
            identity: self.identity.clone(),
        })
    }

    fn name(&self, position: &P) -> String {
        self.rules.name(position)
    }

    fn parse(&self, text: &str) -> Result<P> {
        self.rules.parse(text)
    }

    fn meant_move(
        &self,
        position: &P,
        seat: Seat,
        text: &str,
        legal: &[&str],
    ) -> Result<Option<String>> {
        let (view, text) = (self.rules.picture(position, seat), self.rules.respell(text));
        let meant = spelling::meant(&view, &text, legal, self.rules.manner());
        meant.map(Some).map_err(|cause| Error::Rules(cause.into()))
    }

    fn lead_at_start(&self, position: &P, seat: Seat) -> i64 {
        self.rules.lead_at_start(position, seat)
    }

    fn seat_at_start(&self, position: &P) -> Option<Seat> {
        self.rules.seat_at_start(position)
    }

    fn show(&mut self, position: &P) -> Result<Option<String>> {
        Ok(Some(text::show(&self.rules.picture(position, Seat::One))))
    }

    fn view(&self, position: &P, seat: Seat) -> Option<BoardView> {
        Some(BoardView {
            mover: seat.index(),
            is_directed: self.rules.manner().is_directed,
            ..self.rules.picture(position, seat)
        })
    }
}
