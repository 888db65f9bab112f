//! A game that is written out from some position, and judged by retrograde analysis.

use std::hash::Hash;

use super::explore::Explored;
use super::retrograde::Retrograde;
use super::source::Source;
use crate::error::Result;
use crate::meter::Meter;
use crate::outcome::{Convention, Outcome};

#[derive(Debug)]
pub(crate) struct WrittenGame<P> {
    pub explored: Explored<P>,
    /// By convention, once it is asked for. Writing out more discards them.
    analyses: [Option<Retrograde>; 2],
}

impl<P: Eq + Hash> WrittenGame<P> {
    pub fn new(root: P) -> Self {
        Self {
            explored: Explored::new(root),
            analyses: [None, None],
        }
    }

    pub fn is_complete(&self) -> bool {
        self.explored.is_complete()
    }

    pub fn begins_at(&self, position: &P) -> bool {
        self.explored.numbering.find(position) == Some(0)
    }

    /// Whether all that can follow this position is written out.
    pub fn covers(&self, position: &P) -> bool {
        self.is_complete() && self.explored.numbering.find(position).is_some()
    }

    /// Goes on until all is written out or the budget ends.
    pub fn extend(&mut self, source: &mut impl Source<Position = P>, meter: &Meter) -> Result<()> {
        let moves_before = self.explored.moves.len();
        let result = self.explored.extend(source, meter);
        if self.explored.moves.len() > moves_before || self.is_complete() {
            self.analyses = [None, None];
        }
        result
    }

    pub fn analysis(&mut self, convention: Convention) -> &Retrograde {
        self.analyses[convention as usize].get_or_insert_with(|| self.explored.analyse(convention))
    }

    /// The outcome for the player to move.
    pub fn outcome(&mut self, position: &P, convention: Convention) -> Outcome {
        match self.explored.numbering.find(position) {
            Some(number) => self.analysis(convention).outcome(number),
            None => Outcome::Unknown,
        }
    }

    /// As [`Retrograde::rank`]. A winner who always takes the least ends the game.
    pub fn rank(&mut self, position: &P, convention: Convention) -> i64 {
        match self.explored.numbering.find(position) {
            Some(number) => self.analysis(convention).rank(number),
            None => 0,
        }
    }
}

/// Writes out what follows `here`, unless what is written decides it already. Keeping that keeps
/// its ranks, so that a winner's moves come ever nearer to the end.
pub(crate) fn write_out<'a, P: Clone + Eq + Hash>(
    written: &'a mut Option<WrittenGame<P>>,
    here: &P,
    convention: Convention,
    source: &mut impl Source<Position = P>,
    meter: &Meter,
) -> Result<&'a mut WrittenGame<P>> {
    let is_useful = |game: &mut WrittenGame<P>| {
        game.begins_at(here) || game.outcome(here, convention) != Outcome::Unknown
    };
    let kept = written.take_if(is_useful);
    let game = written.insert(kept.unwrap_or_else(|| WrittenGame::new(here.clone())));
    if game.begins_at(here) && !game.is_complete() {
        game.extend(source, meter)?;
    }
    Ok(game)
}
