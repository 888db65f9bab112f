//! When a game is written out: while it is small, and once a cycle has stopped a search.

use super::product::{Product, in_order};
use super::searches::Searches;
use super::{Judge, Question, case};
use crate::answer::{Convention, Result};
use crate::games::custom::line::Board;
use crate::question::Meter;
use crate::rules::{Feature, Rules};
use crate::solve::explicit_graph::{WrittenGame, write_out};
use crate::solve::explore::Spot;

/// A game of this size is written out before it is searched. That shows all its features, how its
/// draws end, and its quickest wins, and it takes a few milliseconds.
const SMALL_GAME_BYTES: usize = 1 << 20;

/// With more roots than this, a game is not small.
const MOST_SMALL_ROOTS: usize = 4096;

impl<R: Rules> Judge<R> {
    /// Whether all that can follow this board is written out, in a form that can judge it.
    pub(super) fn is_written_out(&self, board: &Board<R::Position>) -> bool {
        let can_judge = !self.terms.is_scored && !self.team.known.has(Feature::Sum);
        let written = self.single.written.as_ref();
        can_judge && written.is_some_and(|written| written.covers(&case(board).spot()))
    }

    /// A game that was too large once is not written out again at every move.
    pub fn write_out_if_small(&mut self, question: &Question<R::Position>) -> Result<()> {
        if self.is_large || self.has_met_cycle {
            return Ok(());
        }
        let roots = self.spots(question.roots, MOST_SMALL_ROOTS);
        let written = self.single.written.as_ref();
        if written.is_some_and(|written| roots.iter().all(|root| written.covers(root))) {
            return Ok(());
        }

        let meter = self
            .meter_for_writing(question.meter)
            .with_memory(self.team.rules.own_bytes() + SMALL_GAME_BYTES);
        let mut written = WrittenGame::new(&roots);
        written.extend(&mut self.team.rules, &meter)?;
        self.is_large = !written.is_complete() && !meter.is_spent();
        self.note_written(&written)?;
        self.audit_written(&mut written, question.convention, question.meter)?;
        self.single.written = Some(written).filter(WrittenGame::is_complete);
        Ok(())
    }

    /// Writes out exactly what can follow the board, for a table.
    pub fn write_out_all(
        &mut self,
        board: &Board<R::Position>,
        meter: &Meter,
    ) -> Result<WrittenGame<R::Position>> {
        let roots = self.spots(std::slice::from_ref(board), usize::MAX);
        let kept = self
            .single
            .written
            .take()
            .filter(|written| written.begins_at(&roots));
        let mut written = kept.unwrap_or_else(|| WrittenGame::new(&roots));
        let meter = self.meter_for_writing(meter);
        written.extend(&mut self.team.rules, &meter)?;
        if self.terms.is_scored {
            self.note_written(&written)?;
        }
        self.note(written.explored.features)?;
        Ok(written)
    }

    /// Takes back what `write_out_all` has lent.
    pub fn keep(&mut self, written: WrittenGame<R::Position>) {
        self.single.written = Some(written);
    }

    fn note_written(&mut self, written: &WrittenGame<R::Position>) -> Result<()> {
        let mut features = written.explored.features;
        if written.has_cycle() {
            features.add(Feature::Cycle);
        }
        self.note(features)
    }

    /// A spot for each part of the boards, and in a sum for each player.
    fn spots(&self, boards: &[Board<R::Position>], most: usize) -> Vec<Spot<R::Position>> {
        let mut spots = Vec::new();
        for board in boards {
            for part in board.parts.iter().take(most.saturating_sub(spots.len())) {
                spots.push(Spot::turn(part.clone(), board.seat));
                if board.parts.len() > 1 && self.terms.has_sides() {
                    spots.push(Spot::turn(part.clone(), board.seat.other()));
                }
            }
        }
        spots
    }

    /// From now on, only the written game is judged.
    pub fn meet_cycle(&mut self) -> Result<()> {
        self.note(Feature::Cycle.into())?;
        self.has_met_cycle = true;
        self.drop_tables(Convention::Normal);
        self.drop_tables(Convention::Misere);
        Ok(())
    }

    /// Writes out what follows the question's boards, as a product once they turn out to be sums.
    pub(super) fn write_out(&mut self, question: &Question<R::Position>) -> Result<()> {
        let meter = self.meter_for_writing(question.meter);
        let rules = &mut self.team.rules;
        if !self.team.known.has(Feature::Sum) {
            let roots: Vec<_> = question
                .roots
                .iter()
                .map(|board| case(board).spot())
                .collect();
            let written = write_out(
                &mut self.single.written,
                &roots,
                question.convention,
                rules,
                &meter,
            )?;
            let features = written.explored.features;
            self.note(features)?;
        }
        if self.team.known.has(Feature::Sum) {
            self.single = Searches::new(&self.terms);
            let whole =
                |board: &Board<R::Position>| Spot::turn(in_order(board.parts.clone()), board.seat);
            let roots: Vec<_> = question.roots.iter().map(whole).collect();
            let rules = &mut Product::new(&mut self.team.rules);
            let written = write_out(
                &mut self.product.written,
                &roots,
                question.convention,
                rules,
                &meter,
            )?;
            let features = written.explored.features;
            self.note(features)?;
        }
        Ok(())
    }

    fn meter_for_writing(&mut self, meter: &Meter) -> Meter {
        meter.without(self.single.table_bytes() + self.product.table_bytes() + self.forms.bytes())
    }
}
