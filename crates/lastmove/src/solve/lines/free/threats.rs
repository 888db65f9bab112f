//! Looks for a win by threats alone, where each reply is forced.

use std::ops::Range;

use crate::collections::cells::Cells;
use crate::machine::cpu::Cpu;
use crate::solve::lines::tuning::{IDLE_THREATS, MOST_THREATS_TRIED};

/// A winning sequence of threats.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sequence<C> {
    pub first: C,
    /// All the cells that it needs.
    pub cells: C,
    /// Those of them that the opponent is made to take.
    pub replies: C,
}

/// A position of the sequence, with its maker to move.
#[derive(Debug, Clone, Copy)]
pub(super) struct Attack<C> {
    pub opposed: C,
    pub empty: C,
    /// The opponent's one threat, if there is one.
    pub block: C,
}

#[derive(Debug, Clone, Copy)]
struct Threat<C> {
    cell: C,
    reply: C,
}

/// Some of the listed pairs, with the cells that are in one of them and those that are in two.
struct Pairs<C> {
    range: Range<usize>,
    once: C,
    twice: C,
}

#[derive(Debug, Clone)]
pub(super) struct ThreatSearch<C> {
    /// For each cell, the sets that have it.
    through: Vec<Vec<C>>,
    /// For each position on the line, the pairs of empty cells that would complete a set.
    pairs: Vec<C>,
    sets: usize,
    tries_left: i32,
    cpu: Cpu,
}

impl<C: Cells> ThreatSearch<C> {
    pub fn new(sets: &[C], cells: usize) -> Self {
        let through = |cell| Vec::from_iter(sets.iter().copied().filter(|set| set.meets(cell)));
        Self {
            through: (0..cells).map(C::only).map(through).collect(),
            pairs: vec![C::NONE; 2 * sets.len() + 1],
            sets: sets.len(),
            tries_left: 0,
            cpu: Cpu::best(),
        }
    }

    /// `pairs` would complete the attacker's sets, though the opponent may have moved since. The
    /// attacker has no threat yet.
    #[inline(always)]
    pub fn find(&mut self, pairs: &[C], attack: Attack<C>) -> Option<Sequence<C>> {
        self.pairs[..pairs.len()].copy_from_slice(pairs);
        let intact = self.keep_pairs(0..pairs.len(), attack.opposed);
        self.tries_left = MOST_THREATS_TRIED;
        let fork = self.fork(&intact, attack.block);
        fork.or_else(|| self.extend(intact.range, attack, C::NONE, IDLE_THREATS))
    }

    /// Lists those of some pairs that have none of these cells, just after them.
    #[inline(always)]
    fn keep_pairs(&mut self, pairs: Range<usize>, taken: C) -> Pairs<C> {
        let mut kept = Pairs {
            range: pairs.end..pairs.end,
            once: C::NONE,
            twice: C::NONE,
        };
        for index in pairs {
            let pair = self.pairs[index];
            self.add_pair(&mut kept, pair.only_if(!pair.meets(taken)));
        }
        kept
    }

    /// Adds nothing for no cells. A branch could not be predicted.
    #[inline(always)]
    fn add_pair(&mut self, pairs: &mut Pairs<C>, pair: C) {
        self.pairs[pairs.range.end] = pair;
        pairs.range.end += usize::from(pair.any());
        pairs.twice |= pairs.once & pair;
        pairs.once |= pair;
    }

    /// A move that makes two threats at once.
    #[inline(always)]
    fn fork(&self, pairs: &Pairs<C>, block: C) -> Option<Sequence<C>> {
        let first = if block.any() {
            pairs.twice & block
        } else {
            pairs.twice.lowest()
        };
        first.any().then(|| {
            let listed = self.pairs[pairs.range.clone()].iter();
            let needed = listed.map(|pair| pair.only_if(pair.meets(first)));
            Sequence {
                first,
                cells: needed.fold(C::NONE, C::bitor),
                replies: C::NONE,
            }
        })
    }

    /// Tries each threat, where there is no fork. The moves in `tried` have failed when they were
    /// played earlier.
    fn extend(
        &mut self,
        pairs: Range<usize>,
        attack: Attack<C>,
        mut tried: C,
        idle: i32,
    ) -> Option<Sequence<C>> {
        self.tries_left -= 1;
        if self.tries_left < 0 {
            return None;
        }
        self.make_room(pairs.end + self.sets + 1);
        self.cpu.run(
            #[inline(always)]
            |_| {
                for index in pairs.clone().rev() {
                    let pair = self.pairs[index];
                    let candidates = if attack.block.any() {
                        attack.block
                    } else {
                        !tried
                    };
                    for cell in (pair & candidates).singles() {
                        let threat = Threat {
                            cell,
                            reply: pair ^ cell,
                        };
                        let found =
                            self.try_threat(threat, pairs.clone(), attack, &mut tried, idle);
                        if let Some(rest) = found {
                            return Some(Sequence {
                                first: cell,
                                cells: rest.cells | pair,
                                replies: rest.replies | threat.reply,
                            });
                        }
                    }
                }
                None
            },
        )
    }

    #[inline(always)]
    fn make_room(&mut self, pairs: usize) {
        if self.pairs.len() < pairs {
            self.pairs.resize(2 * pairs, C::NONE);
        }
    }

    /// The rest of a winning sequence after this threat.
    #[inline(always)]
    fn try_threat(
        &mut self,
        Threat { cell, reply }: Threat<C>,
        pairs: Range<usize>,
        attack: Attack<C>,
        tried: &mut C,
        idle: i32,
    ) -> Option<Sequence<C>> {
        let mut next = Attack {
            opposed: attack.opposed | reply,
            empty: attack.empty ^ cell ^ reply,
            block: C::NONE,
        };
        let lacking = |set: C| {
            let pair = set & next.empty;
            pair.only_if(!set.meets(next.opposed) & (pair.count() == 2))
        };
        let new_pairs = self.through[cell.first()].iter().map(|&set| lacking(set));
        let is_idle = !new_pairs.fold(attack.block, C::bitor).any();
        if is_idle && idle == 0 {
            return None;
        }
        let mut next_pairs = self.keep_pairs(pairs, cell | reply);
        for index in 0..self.through[cell.first()].len() * usize::from(!is_idle) {
            let pair = lacking(self.through[cell.first()][index]);
            let may_repeat = pair.any() & !pair.meets(!next_pairs.once);
            if !may_repeat || !self.pairs[next_pairs.range.clone()].contains(&pair) {
                self.add_pair(&mut next_pairs, pair);
            }
        }
        next.block = self.threats_through(reply, next);
        if next.block.are_several() {
            return None;
        }
        let mut found = self.fork(&next_pairs, next.block);
        let candidates = if next.block.any() {
            next.block
        } else {
            !*tried
        };
        if found.is_none() && next_pairs.once.meets(candidates) {
            found = self.extend(next_pairs.range, next, *tried, idle - i32::from(is_idle));
        }
        *tried |= cell.only_if(!next.block.any());
        found
    }

    /// The threats that the opponent's stone in this cell makes.
    #[inline(always)]
    fn threats_through(&self, cell: C, attack: Attack<C>) -> C {
        let mut threats = C::NONE;
        for &set in &self.through[cell.first()] {
            let lacking = set & !attack.opposed;
            threats |= lacking.only_if(!lacking.are_several());
        }
        threats & attack.empty
    }
}
