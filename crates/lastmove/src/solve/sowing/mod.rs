//! Kalah, whose positions are so cheap that the general search's own work would be most of the time.

mod board;
mod search;

pub(crate) use board::{MOST_PITS, MOST_SEEDS, SowingBoard, pit_of, seeds_in};
use search::SowingSearch;
pub(crate) use search::{MOST_PITS_SEARCHED, MOST_SEEDS_SEARCHED};

use super::expansion::Stop;
use super::team::{Team, threads_for};
use crate::question::Meter;

/// The goal moves by one seed so many times, which suits the table best, and then by halves.
const SINGLE_STEPS: usize = 8;

pub(crate) struct SowingEngine {
    pub board: SowingBoard,
    pub team: Team<[u64; 2], ()>,
}

impl SowingEngine {
    /// A pit whose move stores at least so many seeds in the end. The mover's row is the first.
    pub fn good_pit(
        &mut self,
        rows: [u128; 2],
        goal: i32,
        meter: &Meter,
    ) -> Result<Option<u8>, Stop> {
        let (board, rows) = (&self.board, rows.map(|row| row as u64));
        let mut threads = vec![(); threads_for(meter)];
        self.team.run(&mut threads, meter, |(), member| {
            SowingSearch { board, member }.good_pit(rows, goal)
        })
    }

    /// The seeds that the mover stores under best play.
    pub fn most_stored(&mut self, rows: [u128; 2], meter: &Meter) -> Result<i32, Stop> {
        let (mut least, mut most) = (0, seeds_in(rows[0] + rows[1]));
        let mut goal = most / 2 + 1;
        let mut steps = 0;
        while least < most {
            steps += 1;
            if self.good_pit(rows, goal, meter)?.is_some() {
                least = goal;
            } else {
                most = goal - 1;
            }
            goal = match steps {
                ..SINGLE_STEPS => goal.clamp(least + 1, most.max(least + 1)),
                _ => (least + most + 1) / 2,
            };
        }
        Ok(least)
    }
}
