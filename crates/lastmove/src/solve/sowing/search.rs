//! One thread's search of Kalah, for whether the mover stores at least so many of the seeds in the rows.

use super::board::{SowingBoard, Sown, pit_of, seeds_in};
use crate::collections::exact_table::Key;
use crate::solve::expansion::Stop;
use crate::solve::team::Member;

/// The table has a row in one word, and a number of seeds in 7 bits.
pub(crate) const MOST_PITS_SEARCHED: usize = 8;
pub(crate) const MOST_SEEDS_SEARCHED: i32 = 127;

/// A note has the least that the mover stores, and above it one more than the most.
const SEED_BITS: u32 = 7;

const WORK_OF_NODE: usize = 4;

#[derive(Debug, Clone, Copy)]
struct Child {
    /// Its mover's row, and the other.
    rows: [u64; 2],
    key: Key<[u64; 2]>,
    /// What its mover must store: for the maker to reach the goal, or else to keep the maker from it.
    goal: i32,
    again: bool,
    pit: u8,
    rank: i32,
}

pub(super) struct SowingSearch<'a, 'm> {
    pub board: &'a SowingBoard,
    pub member: &'a mut Member<'m, [u64; 2], ()>,
}

/// Extra turns come first, then captures, then the pits that are nearest to the store.
#[inline(always)]
fn promise(pit: usize, sown: &Sown) -> i32 {
    10 * i32::from(sown.again) + 2 * sown.stored + pit as i32
}

impl SowingSearch<'_, '_> {
    /// Whether the mover reaches the goal if the table says so, and else the table's note.
    #[inline(always)]
    fn look_up(&self, child: &Child) -> Result<bool, u16> {
        let note = self
            .member
            .table
            .get(&child.key)
            .map_or(0, |entry| entry.note);
        let (least, above_most) = (note % (1 << SEED_BITS), note >> SEED_BITS);
        if child.goal <= least.into() {
            Ok(true)
        } else if above_most != 0 && child.goal >= above_most.into() {
            Ok(false)
        } else {
            Err(note)
        }
    }

    fn search(&mut self, child: &Child, note: u16) -> Result<bool, Stop> {
        let entered = self.member.enter(&child.key, note, WORK_OF_NODE)?;
        let reaches = self.good_pit(child.rows, child.goal)?.is_some();
        let (goal, least) = (child.goal as u16, note % (1 << SEED_BITS));
        let note = if reaches {
            note - least + goal
        } else {
            goal << SEED_BITS | least
        };
        self.member.leave(entered, &child.key, note, ());
        Ok(reaches)
    }

    /// Lists the moves that may reach the goal, the most promising first. The error is one that plainly does.
    #[inline(always)]
    fn list(&self, rows: [u64; 2], goal: i32, children: &mut [Option<Child>]) -> Result<usize, u8> {
        let mut len = 0;
        for pit in (0..self.board.pits).rev() {
            if pit_of(rows[0].into(), pit) == 0 {
                continue;
            }
            let sown = self.board.sow(rows.map(u128::from), pit);
            let [own, other] = sown.rows.map(|row| row as u64);
            let (lacking, seeds) = (goal - sown.stored, seeds_in((own + other).into()));
            if lacking <= 0 {
                return Err(pit as u8);
            }
            if lacking > seeds {
                continue;
            }
            let rows = if sown.again {
                [own, other]
            } else {
                [other, own]
            };
            let child = Child {
                rows,
                key: Key::new(rows, 0),
                goal: if sown.again {
                    lacking
                } else {
                    seeds - lacking + 1
                },
                again: sown.again,
                pit: pit as u8,
                rank: promise(pit, &sown),
            };
            self.member.table.prefetch(&child.key);
            let mut at = len;
            while at > 0 && children[at - 1].is_some_and(|other| other.rank < child.rank) {
                children[at] = children[at - 1];
                at -= 1;
            }
            children[at] = Some(child);
            len += 1;
        }
        Ok(len)
    }

    /// A pit whose move stores at least so many seeds in the end.
    #[inline(always)]
    pub fn good_pit(&mut self, rows: [u64; 2], goal: i32) -> Result<Option<u8>, Stop> {
        let mut children = [None; MOST_PITS_SEARCHED];
        let len = match self.list(rows, goal, &mut children) {
            Ok(len) => len,
            Err(pit) => return Ok(Some(pit)),
        };
        for child in children[..len].iter().flatten() {
            if self.look_up(child) == Ok(child.again) {
                return Ok(Some(child.pit));
            }
        }
        // A child that another thread is searching waits for a second turn.
        let mut waiting = 0u32;
        for turn in 0..2 * len {
            let at = if turn < len { turn } else { turn - len };
            let Some(child) = children[at]
                .as_ref()
                .filter(|_| turn < len || waiting >> at & 1 == 1)
            else {
                continue;
            };
            let reaches = match self.look_up(child) {
                Ok(reaches) => reaches,
                Err(_) if (1..len).contains(&turn) && self.member.is_busy(&child.key) => {
                    waiting |= 1 << at;
                    continue;
                }
                Err(note) => self.search(child, note)?,
            };
            if reaches == child.again {
                return Ok(Some(child.pit));
            }
        }
        Ok(None)
    }
}
