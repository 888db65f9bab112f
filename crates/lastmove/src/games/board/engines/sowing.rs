//! The specialist of Kalah.

use crate::answer::{Convention, Outcome, Result};
use crate::arena::Question;
use crate::games::board::bitboard::{Stones, own_first};
use crate::games::custom::specialist::{Figure, Specialist, Standing};
use crate::question::Meter;
use crate::saved::{Facts, Selection};
use crate::solve::expansion::Stop;
use crate::solve::sowing::{MOST_PITS_SEARCHED, MOST_SEEDS_SEARCHED};
use crate::solve::sowing::{SowingBoard, SowingEngine, seeds_in};
use crate::solve::team::{KeptTable, Team};

pub(crate) fn specialist(board: SowingBoard) -> Box<dyn Specialist<Stones>> {
    let team = Team::new();
    Box::new(SowingEngine { board, team })
}

fn seeds(rows: &Stones) -> i32 {
    seeds_in(rows[0] + rows[1])
}

impl Specialist<Stones> for SowingEngine {
    fn serves(&self, convention: Convention) -> bool {
        !convention.is_misere() && self.board.pits <= MOST_PITS_SEARCHED
    }

    fn takes(&self, rows: &Stones) -> bool {
        (1..=MOST_SEEDS_SEARCHED).contains(&seeds(rows))
    }

    fn outcome(&mut self, turn: Standing<Stones>, question: Question) -> Result<Outcome, Stop> {
        // The mover ties by storing half of this.
        let level = seeds(turn.position) - turn.lead as i32;
        let rows = own_first(turn.position, turn.seat);
        let mut reaches =
            |goal| Ok::<_, Stop>(self.good_pit(rows, goal, question.meter)?.is_some());
        Ok(if reaches(level.div_euclid(2) + 1)? {
            Outcome::Win
        } else if level % 2 == 0 && reaches(level / 2)? {
            Outcome::Draw
        } else {
            Outcome::Loss
        })
    }

    fn good_move(
        &mut self,
        turn: Standing<Stones>,
        question: Question,
    ) -> Result<Option<Stones>, Stop> {
        let rows = own_first(turn.position, turn.seat);
        let most = self.most_stored(rows, question.meter)?;
        let pit = self.good_pit(rows, most, question.meter)?;
        let after = pit.map(|pit| self.board.sow(rows, pit.into()).rows);
        Ok(after.map(|rows| own_first(&rows, turn.seat)))
    }

    fn figure(&mut self, turn: Standing<Stones>, meter: &Meter) -> Result<Option<Figure>, Stop> {
        let stored = self.most_stored(own_first(turn.position, turn.seat), meter)?;
        Ok(Some(Figure::Margin(
            (2 * stored - seeds(turn.position)).into(),
        )))
    }

    fn bytes(&self) -> usize {
        self.team.bytes()
    }

    fn export(&mut self, selection: Selection) -> Vec<Facts> {
        vec![self.team.export(selection, Convention::Normal)]
    }

    fn import(&mut self, facts: Vec<Facts>, meter: &Meter) -> Result<()> {
        self.team.import(&facts, Convention::Normal, meter);
        Ok(())
    }
}
