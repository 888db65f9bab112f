//! The situations of a user's game from its start to the current one.

use super::situation::{LegalMoves, Situation};
use super::tuning::{BYTES_PER_MOVE, LISTS_KEPT};
use crate::answer::{Error, Result, with_options};
use crate::rules::{Rules, Terms};

pub(super) struct History<P> {
    /// Empty where only a table of given starts is wanted.
    situations: Vec<Situation<P>>,
    /// The moves of the last few situations, each with its place in the history. A strategy asks
    /// for them again at each of the opponent's moves.
    listed: Vec<(usize, LegalMoves<P>)>,
    /// The error of a question that needs a situation.
    no_start: Error,
    /// Some move so far has had a name of its own.
    pub has_names: bool,
}

impl<P: Clone + Eq> History<P> {
    pub fn new(start: Option<Situation<P>>, terms: &Terms) -> Self {
        Self {
            situations: Vec::from_iter(start),
            listed: Vec::new(),
            no_start: terms.refuse(with_options(
                "the rules define no start, so name one with [start]",
            )),
            has_names: false,
        }
    }

    pub fn start(&self) -> Option<&Situation<P>> {
        self.situations.first()
    }

    pub fn here(&self) -> Result<&Situation<P>> {
        self.situations.last().ok_or_else(|| self.no_start.clone())
    }

    /// Whether play has been at this position with this player to move.
    pub fn has_met(&self, situation: &Situation<P>) -> bool {
        self.situations
            .iter()
            .any(|met| is_same_turn(met, situation))
    }

    /// Whether play has left the current position and come back. A proof begins by entering it twice.
    pub fn has_come_back(&self) -> bool {
        let [earlier @ .., _, here] = &self.situations[..] else {
            return false;
        };
        earlier.iter().any(|met| is_same_turn(met, here))
    }

    /// Lists the moves of the current situation, unless that is done.
    pub fn list(&mut self, rules: &mut impl Rules<Position = P>, terms: &Terms) -> Result<()> {
        let place = self.situations.len();
        if matches!(self.listed.last(), Some(&(listed_at, _)) if listed_at == place) {
            return Ok(());
        }
        let legal = LegalMoves::new(self.here()?, rules, terms)?;
        if self.listed.len() == LISTS_KEPT {
            self.listed.remove(0);
        }
        self.has_names |= legal.has_names;
        self.listed.push((place, legal));
        Ok(())
    }

    /// What `list` has just made.
    pub fn legal_moves(&self) -> &LegalMoves<P> {
        &self.listed[self.listed.len() - 1].1
    }

    /// Plays one of the moves that `list` has just made.
    pub fn play(&mut self, text: &str, rules: &impl Rules<Position = P>) -> Result<String> {
        let legal = self.legal_moves();
        let mut found = legal.find(text, rules);
        if found.is_none()
            && let Some(meant) = self.meant_move(text, rules)?
        {
            found = legal.find(&meant, rules);
        }
        let Some(next) = found else {
            let cause = if legal.finish.is_some() {
                "the game is over".to_owned()
            } else {
                format!("no move leads there from {}", self.here()?.name(rules))
            };
            return Err(Error::illegal(text, cause));
        };
        let name = next.name.clone();
        self.situations.push(next.after.clone());
        Ok(name)
    }

    /// What the rules make of a text that names no legal move.
    fn meant_move(&self, text: &str, rules: &impl Rules<Position = P>) -> Result<Option<String>> {
        let (here, moves) = (self.here()?, &self.legal_moves().moves);
        let ([position], None) = (&here.parts[..], self.legal_moves().finish) else {
            return Ok(None);
        };
        let names = Vec::from_iter(moves.iter().map(|next| next.name.as_str()));
        match rules.meant_move(position, here.seat, text, &names) {
            Err(Error::Rules(cause)) => Err(Error::illegal(text, cause)),
            meant => meant,
        }
    }

    /// Goes on to a situation without a move.
    pub fn push(&mut self, situation: Situation<P>) {
        self.situations.push(situation);
    }

    pub fn undo(&mut self) {
        self.situations.pop();
        self.listed
            .retain(|(place, _)| *place <= self.situations.len());
    }

    /// How many moves are listed.
    pub fn moves_held(&self) -> usize {
        self.listed.iter().map(|(_, legal)| legal.moves.len()).sum()
    }

    pub fn bytes(&self) -> usize {
        let parts = self.situations.last().map_or(0, |here| here.parts.len());
        self.moves_held() * (BYTES_PER_MOVE + parts * size_of::<P>())
    }
}

fn is_same_turn<P: Eq>(one: &Situation<P>, other: &Situation<P>) -> bool {
    one.mover == other.mover && one.parts == other.parts
}
