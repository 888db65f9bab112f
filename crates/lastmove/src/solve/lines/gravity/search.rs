//! One thread's search of a board with gravity, for whether the attacker wins early enough.
//!
//! A win's *earliness* is the number of moves that the attacker would still have had, the winning
//! one included. So every win has an earliness of 1 or more.

use super::columns::{Columns, Position};
use super::lanes::Lanes;
use crate::collections::cells::Cells;
use crate::collections::exact_table::Key;
use crate::machine::cpu::Cpu;
use crate::solve::duel::{ATTACKER, DEFENDER};
use crate::solve::expansion::Stop;
use crate::solve::lines::tuning::{SYMMETRIC_EMPTY_PERCENT, WORK_OF_GRAVITY_NODE};
use crate::solve::symmetries::Symmetries;
use crate::solve::team::Member;

/// A note in the table has the least earliness that is proved, and above it the least that is refuted.
const EARLINESS_BITS: u32 = 7;
const EARLINESS_MASK: u16 = (1 << EARLINESS_BITS) - 1;

/// A position with a choice of moves, which no static rule decides.
#[derive(Debug, Clone, Copy)]
pub(super) struct OpenNode<C> {
    position: Position<C>,
    /// Those that do not lose at once.
    moves: C,
    key: Key<[C; 2]>,
    /// The move that led here, before any forced ones.
    cell: C,
}

pub(super) struct GravitySearch<'a, 'm, L: Lanes, const SIZE: usize> {
    pub columns: &'a Columns<L, SIZE>,
    pub symmetries: &'a Symmetries<L::Cells>,
    pub member: &'a mut Member<'m, [L::Cells; 2], ()>,
    /// The earliness that the attacker must reach.
    pub earliness: u32,
    pub cpu: Cpu,
    /// The children of the positions on the line, and their order.
    pub children: Vec<OpenNode<L::Cells>>,
    pub order: Vec<i32>,
}

/// The earliness of a win that is made when so many cells are empty.
#[inline(always)]
pub(super) fn earliness_at(empties: u32) -> u32 {
    empties.div_ceil(2)
}

impl<C: Cells, L: Lanes<Cells = C>, const SIZE: usize> GravitySearch<'_, '_, L, SIZE> {
    /// A move by which the mover gets their way, in a game that goes on.
    pub fn good_move(&mut self, position: &Position<C>) -> Result<Option<C>, Stop> {
        let playable = self.columns.playable(position.empty);
        let goal = position.mover == ATTACKER;
        let winning = playable & position.threats[position.mover];
        if winning.any() {
            let is_in_time = !goal || self.is_in_time(position.empty.count());
            return Ok(is_in_time.then_some(winning.lowest()));
        }
        let mut settled = *position;
        if self.settle(&mut settled).err() == Some(!goal) {
            return Ok(None);
        }
        self.cpu.run(
            #[inline(always)]
            |_| self.try_moves(position, playable),
        )
    }

    #[inline(always)]
    fn is_in_time(&self, empties: u32) -> bool {
        earliness_at(empties) >= self.earliness
    }

    /// Plays the forced moves, and tries the static rules. If they decide whether the attacker wins,
    /// that is the error. Otherwise it gives the moves that do not lose at once.
    #[inline(always)]
    fn settle(&self, position: &mut Position<C>) -> Result<C, bool> {
        let columns = self.columns;
        loop {
            let (mover, empties) = (position.mover & 1, position.empty.count());
            let playable = columns.playable(position.empty);
            if playable.meets(position.threats[mover]) {
                return Err(mover == ATTACKER && self.is_in_time(empties));
            }
            if empties == 0 {
                return Err(false);
            }
            let threats = position.threats[1 - mover];
            let forced = playable & threats;
            let candidates = if forced.any() { forced } else { playable };
            let moves = candidates & !columns.just_under(threats);
            if !moves.any() || forced.are_several() {
                return Err(mover == DEFENDER && self.is_in_time(empties - 1));
            }
            let plies_to_win = if mover == ATTACKER { 2 } else { 3 };
            if !self.is_in_time(empties.saturating_sub(plies_to_win)) {
                return Err(false);
            }
            if !moves.are_several() {
                columns.play(position, moves);
                continue;
            }
            if let Some(follow_up) = columns.follow_up(position)
                && (mover == ATTACKER || self.is_in_time(follow_up.empties_at_win))
            {
                return Err(mover == DEFENDER);
            }
            return Ok(moves);
        }
    }

    /// `None` if the attacker has no set left.
    ///
    /// For each side, the key has its threats, and its stones in live sets that have none of them.
    /// Playable cells are marked for both. Nothing over a threat of both sides is ever played.
    #[inline(always)]
    fn key(&self, position: &Position<C>) -> Option<Key<[C; 2]>> {
        let (
            columns,
            Position {
                stones, threats, ..
            },
        ) = (self.columns, position);
        let beyond = columns.over(threats[0] & threats[1]);
        let mut marks = [columns.playable(position.empty); 2];
        for side in [ATTACKER, DEFENDER] {
            let mut live = C::NONE;
            for shapes in columns.shapes() {
                live |= shapes.cells(shapes.avoiding(stones[1 - side] | threats[side] | beyond));
            }
            if side == ATTACKER && !(live | threats[side]).any() {
                return None;
            }
            marks[side] |= stones[side] & live | threats[side] & !beyond;
        }
        if 100 * position.empty.count() >= SYMMETRIC_EMPTY_PERCENT * columns.all.count() {
            marks = self.symmetries.least(marks).0;
        }
        Some(Key::new(marks, position.mover))
    }

    /// Whether the attacker wins if the table says so, and else the table's note.
    #[inline(always)]
    fn look_up(&self, key: &Key<[C; 2]>) -> Result<bool, u16> {
        let note = self.member.table.get(key).map_or(0, |entry| entry.note);
        let (proved, refuted) = (note & EARLINESS_MASK, note >> EARLINESS_BITS);
        if u32::from(proved) >= self.earliness {
            Ok(true)
        } else if refuted != 0 && u32::from(refuted) <= self.earliness {
            Ok(false)
        } else {
            Err(note)
        }
    }

    /// Whether the attacker wins the child at this index, whose note does not say.
    fn search(&mut self, index: usize, note: u16) -> Result<bool, Stop> {
        self.cpu.run(
            #[inline(always)]
            |_| {
                let node = self.children[index];
                let entered = self.member.enter(&node.key, note, WORK_OF_GRAVITY_NODE)?;
                let found = self.try_moves(&node.position, node.moves)?;
                let wins = found.is_some() == (node.position.mover == ATTACKER);
                let earliness = self.earliness as u16;
                let note = match wins {
                    true => note & !EARLINESS_MASK | earliness,
                    false => note & EARLINESS_MASK | earliness << EARLINESS_BITS,
                };
                self.member.leave(entered, &node.key, note, ());
                Ok(wins)
            },
        )
    }

    #[inline(always)]
    fn try_moves(&mut self, position: &Position<C>, moves: C) -> Result<Option<C>, Stop> {
        let (first_child, first_rank) = (self.children.len(), self.order.len());
        let goal = position.mover == ATTACKER;
        let mut found = self.add_children(position, moves, goal);
        if found.is_none() {
            found = self.rank_children(first_child, goal);
        }
        if found.is_none() {
            found = self.search_children(first_child, first_rank, goal)?;
        }
        self.children.truncate(first_child);
        self.order.truncate(first_rank);
        Ok(found)
    }

    /// Adds the children that the static rules leave open, unless one of them reaches the goal.
    #[inline(always)]
    fn add_children(&mut self, parent: &Position<C>, moves: C, goal: bool) -> Option<C> {
        for cell in moves.singles() {
            let mut position = *parent;
            self.columns.play(&mut position, cell);
            let wins = match self.settle(&mut position) {
                Err(wins) => wins,
                Ok(moves) => match self.key(&position) {
                    None => false,
                    Some(key) => {
                        self.member.table.prefetch(&key);
                        self.children.push(OpenNode {
                            position,
                            moves,
                            key,
                            cell,
                        });
                        continue;
                    }
                },
            };
            if wins == goal {
                return Some(cell);
            }
        }
        None
    }

    /// Orders the children that the table leaves open, unless it says that one reaches the goal. A
    /// rank is a guess, with the child's place in its lowest byte.
    #[inline(always)]
    fn rank_children(&mut self, first_child: usize, goal: bool) -> Option<C> {
        let first_rank = self.order.len();
        for (place, child) in self.children[first_child..].iter().enumerate() {
            match self.look_up(&child.key) {
                Ok(wins) if wins == goal => return Some(child.cell),
                Ok(_) => {}
                Err(_) => self.order.push(place as i32),
            }
        }
        let ranks = &mut self.order[first_rank..];
        if ranks.len() > 1 {
            for end in 0..ranks.len() {
                let child = &self.children[first_child + ranks[end] as usize];
                let guess = self.columns.guess(&child.position, child.moves);
                let rank = ranks[end] + 256 * if goal { -guess } else { guess };
                let mut at = end;
                while at > 0 && ranks[at - 1] > rank {
                    ranks[at] = ranks[at - 1];
                    at -= 1;
                }
                ranks[at] = rank;
            }
        }
        None
    }

    #[inline(always)]
    fn search_children(
        &mut self,
        first_child: usize,
        first_rank: usize,
        goal: bool,
    ) -> Result<Option<C>, Stop> {
        let can_wait = first_rank + 1..self.order.len();
        let mut at = first_rank;
        while let Some(&rank) = self.order.get(at) {
            let index = first_child + (rank & 255) as usize;
            let OpenNode { key, cell, .. } = self.children[index];
            let wins = match self.look_up(&key) {
                Ok(wins) => wins,
                Err(_) if can_wait.contains(&at) && self.member.is_busy(&key) => {
                    self.order.push(rank);
                    !goal
                }
                Err(note) => self.search(index, note)?,
            };
            if wins == goal {
                return Ok(Some(cell));
            }
            at += 1;
        }
        Ok(None)
    }
}
