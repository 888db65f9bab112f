//! A line game without gravity, as the search by zones asks about it.
//!
//! Only the defender's successes have small zones. A gift could let the defender complete a set first.

use super::live::LiveSets;
use super::pairing;
use super::threats::{Attack, Sequence, ThreatSearch};
use crate::collections::cells::Cells;
use crate::solve::duel::{ATTACKER, DEFENDER};
use crate::solve::lines::board::LineBoard;
use crate::solve::lines::tuning::DISCOUNT_PER_CELL;
use crate::solve::zones::{Glance, ZoneGame, ZoneNode, ZoneVerdict};

#[derive(Debug, Clone)]
pub(crate) struct FreeGame<C> {
    all: C,
    /// Each side's sets: all of them, and then those of the last node of each depth.
    levels: Vec<[LiveSets<C>; 2]>,
    threats: ThreatSearch<C>,
    pairs: Vec<C>,
    /// What a live set counts in the order of moves, by the cells that it lacks.
    weights: Vec<f32>,
    /// The most sets that share two cells.
    sets_per_pair: usize,
    pub(super) tally: Tally,
}

/// What has decided nodes, which shows which search is of use.
#[derive(Debug, Clone, Default)]
pub(super) struct Tally {
    pub pairings: u64,
    /// For each side, the leaves of the proof-number search at which it gets its way.
    pub leaves: [u64; 2],
}

impl<C: Cells> FreeGame<C> {
    pub fn new(board: &LineBoard) -> Self {
        let sets = Vec::from_iter(board.sets.iter().copied().map(C::narrow));
        Self {
            all: C::narrow(board.all()),
            threats: ThreatSearch::new(&sets, board.cells),
            levels: vec![[LiveSets::new(sets.clone()), LiveSets::new(sets)]],
            pairs: Vec::new(),
            weights: (0..=128)
                .map(|cells| DISCOUNT_PER_CELL.powi(-cells))
                .collect(),
            sets_per_pair: pairing::most_sets_per_pair(board),
            tally: Tally::default(),
        }
    }

    #[inline(always)]
    pub fn empty(&self, node: &ZoneNode<C>) -> C {
        self.all & !(node.stones[0] | node.stones[1])
    }

    /// Of a node that has had its glance.
    #[inline(always)]
    pub(super) fn sets(&self, node: &ZoneNode<C>) -> &[LiveSets<C>; 2] {
        &self.levels[node.depth + 1]
    }

    /// What a pairing or the mover's threats decide, where neither side has a threat yet.
    #[inline(always)]
    pub fn decide(&mut self, node: &ZoneNode<C>) -> Option<ZoneVerdict<C>> {
        let (sets, empty) = (&self.levels[node.depth + 1], self.empty(node));
        let mut paired = C::NONE;
        let (parts, pairs) = (sets[ATTACKER].parts(), sets[ATTACKER].cells.count() / 2);
        let may_pair = node.mover == ATTACKER && parts.len() <= self.sets_per_pair * pairs as usize;
        if may_pair && pairing::find(parts, |pair| paired |= pair) {
            self.tally.pairings += 1;
            return Some(ZoneVerdict::lost(paired));
        }
        if !sets[node.mover & 1].list_pairs(&mut self.pairs) {
            return None;
        }
        let attack = Attack {
            opposed: node.stones[!node.mover & 1],
            empty,
            block: C::NONE,
        };
        let sequence = self.threats.find(&self.pairs, attack)?;
        let zone = match node.mover {
            ATTACKER => empty,
            _ => sets[ATTACKER].cells | sets[DEFENDER].cells,
        };
        Some(ZoneVerdict::won(sequence.first, zone))
    }

    /// The moves that matter, and that do not lose to a sequence of threats. A sequence is disturbed only
    /// by a stone in its cells, or by one that makes a threat together with the forced replies.
    #[inline(always)]
    pub fn defences(&mut self, node: &ZoneNode<C>) -> C {
        let (sets, empty) = (&self.levels[node.depth + 1], self.empty(node));
        let (own, opposed) = (&sets[node.mover & 1], &sets[!node.mover & 1]);
        let mut moves = own.cells | opposed.cells;
        if !opposed.list_pairs(&mut self.pairs) {
            return moves;
        }
        let disturbing = |sequence: Sequence<C>| {
            let is_short = |part: C| (part & !sequence.replies).count() <= 2;
            let parts = own.parts().iter().map(|&part| part.only_if(is_short(part)));
            parts.fold(sequence.cells, C::bitor)
        };
        let attack_after = |cell: C| {
            let is_pair = |part: C| part.meets(cell) & (part.count() == 2);
            let pairs = own.parts().iter().map(|&part| part.only_if(is_pair(part)));
            Attack {
                opposed: node.stones[node.mover & 1] | cell,
                empty: empty & !cell,
                block: pairs.fold(C::NONE, C::bitor) & !cell,
            }
        };
        let Some(sequence) = self.threats.find(&self.pairs, attack_after(C::NONE)) else {
            return moves;
        };
        moves &= disturbing(sequence);
        for cell in moves.singles() {
            if !moves.meets(cell) {
                continue;
            }
            let attack = attack_after(cell);
            if !attack.block.are_several()
                && let Some(sequence) = self.threats.find(&self.pairs, attack)
            {
                moves &= disturbing(sequence) & !cell;
            }
        }
        moves
    }

    /// Adds these cells, those in the most and the shortest sets first.
    #[inline(always)]
    fn add_in_order(&self, node: &ZoneNode<C>, cells: C, moves: &mut Vec<C>) {
        let mut values = [0.0; 128];
        for (sets, factor) in self.sets(node).iter().zip([2.0, 1.0]) {
            for &part in sets.parts() {
                let weight = factor * self.weights[part.count() as usize];
                (part & cells)
                    .numbers()
                    .for_each(|cell| values[cell % 128] += weight);
            }
        }
        // Floats that are not negative have the order of their bits.
        let mut ranks = [0; 128];
        let ranks = &mut ranks[..cells.count() as usize];
        for (rank, cell) in ranks.iter_mut().zip(cells.numbers()) {
            *rank = !f32::to_bits(values[cell % 128]) & !127 | cell as u32;
        }
        ranks.sort_unstable();
        moves.extend(ranks.iter().map(|rank| C::only(*rank as usize % 128)));
    }
}

impl<C: Cells> ZoneGame<C> for FreeGame<C> {
    #[inline(always)]
    fn glance(&mut self, node: &mut ZoneNode<C>) -> Glance<C> {
        if self.levels.len() <= node.depth + 1 {
            self.levels.push(self.levels[0].clone());
        }
        let empty = self.empty(node);
        let (earlier, later) = self.levels.split_at_mut(node.depth + 1);
        let ([attack, defence], earlier) = (&mut later[0], &earlier[node.depth]);
        attack.follow(&earlier[ATTACKER], node.stones[DEFENDER], empty);
        defence.follow(&earlier[DEFENDER], node.stones[ATTACKER], empty);
        let is_attackers = node.mover == ATTACKER;
        Glance::Decided(match (attack.threats, defence.threats) {
            _ if attack.parts().is_empty() && is_attackers => ZoneVerdict::lost(C::NONE),
            _ if attack.parts().is_empty() => ZoneVerdict::won(C::NONE, C::NONE),
            (own, _) if is_attackers && own.any() => ZoneVerdict::won(own.lowest(), empty),
            (_, own) if !is_attackers && own.any() => {
                ZoneVerdict::won(own.lowest(), attack.guard(own.lowest(), 1))
            }
            (opposed, _) if opposed.are_several() => ZoneVerdict::lost(empty),
            (_, opposed) if opposed.are_several() => ZoneVerdict::lost(attack.guard(opposed, 2)),
            (one, other) if (one | other).any() => return Glance::Forced(one | other),
            _ => return Glance::Open,
        })
    }

    #[inline(always)]
    fn study(&mut self, node: &ZoneNode<C>, moves: &mut Vec<C>) -> Result<ZoneVerdict<C>, C> {
        if let Some(verdict) = self.decide(node) {
            return Ok(verdict);
        }
        if node.mover == DEFENDER {
            let cells = self.defences(node);
            self.add_in_order(node, cells, moves);
            return Err(self.empty(node));
        }
        let [attack, defence] = self.sets(node);
        self.add_in_order(node, attack.cells | defence.cells, moves);
        Err(C::NONE)
    }

    /// An attacker who has had to block must not get a threat from the gift.
    #[inline(always)]
    fn widen(&self, node: &ZoneNode<C>, verdict: ZoneVerdict<C>) -> C {
        let [attack, defence] = self.sets(node);
        if verdict.mover_wins == (node.mover == ATTACKER) {
            self.empty(node)
        } else if node.mover == ATTACKER && defence.threats.any() {
            attack.guard(verdict.zone, 2)
        } else {
            verdict.zone
        }
    }
}
