//! One thread's search of a placing game with sides. With cuts, it carries a few for each side down the
//! tree, and orders its moves by them. Without, it orders them by the pieces that they kill.

use super::conflicts::Conflicts;
use super::cuts::{Cut, CutQuestion, Cutter};
use super::mirror::Mirror;
use super::tuning::{WORK_OF_CUT, WORK_OF_NODE, WORTH_OF_MOBILITY};
use super::values::PartValues;
use crate::collections::bits::Bits;
use crate::collections::exact_table::Key;
use crate::machine::cpu::Cpu;
use crate::solve::expansion::Stop;
use crate::solve::team::Member;

/// The table's notes.
const LOST: u16 = 1;
const WON: u16 = 2;

/// For each side, its cuts.
pub(super) type Cuts<const W: usize> = [Vec<Cut<W>>; 2];

pub(super) struct PlacingSearch<'a, 'm, const W: usize> {
    pub conflicts: &'a Conflicts<W>,
    /// None under misère.
    pub mirrors: &'a [Mirror<W>],
    pub is_misere: bool,
    pub member: &'a mut Member<'m, Bits<W>, ()>,
    pub values: &'a mut PartValues<W>,
    pub cpu: Cpu,
    pub stacks: Stacks<W>,
}

/// What the positions on the line hold.
#[derive(Default)]
pub(super) struct Stacks<const W: usize> {
    /// Each position under each symmetry.
    images: Vec<Bits<W>>,
    /// Each move with its rank.
    moves: Vec<(f32, usize)>,
    spare_cuts: Vec<Cuts<W>>,
    trial: Cut<W>,
}

#[derive(Debug, Clone, Copy)]
struct Node<const W: usize> {
    live: Bits<W>,
    mover: usize,
    /// Where its images begin.
    images: usize,
}

impl<'m, const W: usize> PlacingSearch<'_, 'm, W> {
    /// Of a position in which the mover has a move.
    pub fn winning_move(
        &mut self,
        live: Bits<W>,
        mover: usize,
        plans: &Cuts<W>,
    ) -> Result<Option<usize>, Stop> {
        let symmetries = self.conflicts.symmetries.iter();
        let images =
            symmetries.map(|each| live.map(|piece| each.images[piece]).collect::<Bits<W>>());
        self.stacks.images = images.collect();
        let root = Node {
            live,
            mover,
            images: 0,
        };
        if self.look_up(root).0 == Some(false) {
            return Ok(None);
        }
        // The move that was found before is the one that a proof can follow.
        for piece in live & self.conflicts.owners[mover] {
            let child = self.after(root, piece);
            if self.look_up(child).0 == Some(false) {
                return Ok(Some(piece));
            }
        }
        let mut cuts = Cuts::default();
        if self.fit_cuts(root, 1 - mover, plans, &mut cuts)? {
            return Ok(None);
        }
        self.fit_cuts(root, mover, plans, &mut cuts)?;
        self.cpu.run(
            #[inline(always)]
            |_| self.try_moves(root, &cuts),
        )
    }

    /// The position after a move, which lasts until the next such call for the same parent.
    #[inline(always)]
    fn after(&mut self, node: Node<W>, piece: usize) -> Node<W> {
        let (conflicts, images) = (self.conflicts, &mut self.stacks.images);
        let count = conflicts.symmetries.len();
        if images.len() < node.images + 2 * count {
            images.resize(node.images + 2 * count, Bits::EMPTY);
        }
        let (own, next) = images[node.images..].split_at_mut(count);
        for ((next, &own), symmetry) in next.iter_mut().zip(&*own).zip(&conflicts.symmetries) {
            *next = own - conflicts.kills[symmetry.images[piece]];
        }
        Node {
            live: next[0],
            mover: node.mover ^ 1,
            images: node.images + count,
        }
    }

    /// Whether the mover wins, if that is plain or in the table; and the position's key.
    #[inline(always)]
    fn look_up(&self, node: Node<W>) -> (Option<bool>, Key<Bits<W>>) {
        let (conflicts, images) = (self.conflicts, &self.stacks.images[node.images..]);
        let mut least = (node.live, false);
        for (&image, symmetry) in images.iter().zip(&conflicts.symmetries).skip(1) {
            if image.is_below(least.0) {
                least = (image, symmetry.swaps);
            }
        }
        let key = Key::new(least.0, node.mover ^ usize::from(least.1));
        let own = conflicts.owners[node.mover & 1];
        if !node.live.meets(own) {
            return (Some(self.is_misere), key);
        }
        for mirror in self.mirrors {
            if mirror.beats(node.live, images[mirror.symmetry], own) {
                return (Some(false), key);
            }
        }
        let entry = self.member.table.get(&key);
        (entry.map(|entry| entry.note == WON), key)
    }

    #[inline(always)]
    fn cutter(&mut self) -> Cutter<'_, 'm, W> {
        Cutter {
            conflicts: self.conflicts,
            values: self.values,
            pacer: &mut self.member.pacer,
            cpu: self.cpu,
        }
    }

    /// Fits a side's cuts, and puts the best first. Returns whether the side wins by one of them.
    fn fit_cuts(
        &mut self,
        Node { live, mover, .. }: Node<W>,
        side: usize,
        earlier: &Cuts<W>,
        cuts: &mut Cuts<W>,
    ) -> Result<bool, Stop> {
        let (earlier, cuts) = (&earlier[side], &mut cuts[side]);
        cuts.resize_with(earlier.len(), Cut::default);
        let mut wins = false;
        for (earlier, cut) in earlier.iter().zip(cuts.iter_mut()) {
            if self
                .cutter()
                .fit(earlier, CutQuestion { live, mover, side }, cut)?
            {
                (wins, cut.score) = (true, f32::INFINITY);
            }
        }
        cuts.sort_by(|a, b| b.score.total_cmp(&a.score));
        Ok(wins)
    }

    /// Whether the mover wins a position that the table lacks.
    fn search(
        &mut self,
        node: Node<W>,
        key: &Key<Bits<W>>,
        earlier: &Cuts<W>,
    ) -> Result<bool, Stop> {
        self.cpu.run(
            #[inline(always)]
            |_| {
                let entered = self.member.enter(key, 0, WORK_OF_NODE)?;
                let mut cuts = self.stacks.spare_cuts.pop().unwrap_or_default();
                let has_cuts = !earlier[0].is_empty();
                let wins = if has_cuts && self.fit_cuts(node, node.mover, earlier, &mut cuts)? {
                    true
                } else if has_cuts && self.fit_cuts(node, 1 - node.mover, earlier, &mut cuts)? {
                    false
                } else {
                    self.try_moves(node, &cuts)?.is_some()
                };
                self.stacks.spare_cuts.extend(has_cuts.then_some(cuts));
                self.member
                    .leave(entered, key, if wins { WON } else { LOST }, ());
                Ok(wins)
            },
        )
    }

    #[inline(always)]
    fn try_moves(&mut self, node: Node<W>, cuts: &Cuts<W>) -> Result<Option<usize>, Stop> {
        let first = self.stacks.moves.len();
        let (conflicts, moves) = (self.conflicts, &mut self.stacks.moves);
        (node.live & conflicts.owners[node.mover & 1]).visit(
            #[inline(always)]
            |piece| {
                if self.is_misere || !conflicts.is_dominated(node.live, node.mover, piece) {
                    let mobility = conflicts.mobility(node.live, node.mover, piece) as f32;
                    let gain = if self.is_misere { -mobility } else { mobility };
                    moves.push((-WORTH_OF_MOBILITY * gain, piece));
                }
            },
        );
        moves[first..].sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut found = None;
        if !cuts[0].is_empty() {
            found = self.weigh_moves(node, first, cuts)?;
        }
        if found.is_none() {
            found = self.search_moves(node, first, cuts)?;
        }
        self.stacks.moves.truncate(first);
        Ok(found)
    }

    /// Drops the moves that a cut or the table refutes, and orders the rest, unless one plainly wins.
    #[inline(always)]
    fn weigh_moves(
        &mut self,
        node: Node<W>,
        first: usize,
        cuts: &Cuts<W>,
    ) -> Result<Option<usize>, Stop> {
        let mut end = first;
        for index in first..self.stacks.moves.len() {
            let (rank, piece) = self.stacks.moves[index];
            self.member.count(WORK_OF_CUT)?;
            let score = self.weigh(node.live - self.conflicts.kills[piece], node.mover, cuts)?;
            let opponent_wins = if score.is_infinite() {
                Some(score < 0.0)
            } else {
                let child = self.after(node, piece);
                self.look_up(child).0
            };
            match opponent_wins {
                Some(false) => return Ok(Some(piece)),
                Some(true) => {}
                None => {
                    self.stacks.moves[end] = (rank - score, piece);
                    end += 1;
                }
            }
        }
        self.stacks.moves.truncate(end);
        self.stacks.moves[first..].sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(None)
    }

    /// How good a move that leaves these pieces looks for its maker. It is infinite if a cut decides.
    #[inline(always)]
    fn weigh(&mut self, live: Bits<W>, maker: usize, cuts: &Cuts<W>) -> Result<f32, Stop> {
        let mover = 1 - maker;
        let mut cutter = Cutter {
            conflicts: self.conflicts,
            values: self.values,
            pacer: &mut self.member.pacer,
            cpu: self.cpu,
        };
        let trial = &mut self.stacks.trial;
        let mut score_of = |side: usize, cut: &Cut<W>| -> Result<f32, Stop> {
            let wins = cutter.fit(cut, CutQuestion { live, mover, side }, trial)?;
            Ok(if wins { f32::INFINITY } else { trial.score })
        };
        let (own, opposed) = (&cuts[maker][0], &cuts[mover][0]);
        if own.score >= opposed.score {
            let score = score_of(maker, own)?;
            if score.is_infinite() {
                return Ok(score);
            }
            return Ok(score - score_of(mover, opposed)? / 2.0);
        }
        // The move probably loses, so each of the opponent's cuts may try to show it.
        let mut best = f32::MIN;
        for cut in &cuts[mover] {
            best = best.max(score_of(mover, cut)?);
            if best.is_infinite() {
                break;
            }
        }
        Ok(-best)
    }

    #[inline(always)]
    fn search_moves(
        &mut self,
        node: Node<W>,
        first: usize,
        cuts: &Cuts<W>,
    ) -> Result<Option<usize>, Stop> {
        let can_wait = first + 1..self.stacks.moves.len();
        let mut at = first;
        while let Some(&(rank, piece)) = self.stacks.moves.get(at) {
            let child = self.after(node, piece);
            let opponent_wins = match self.look_up(child) {
                (Some(wins), _) => wins,
                (None, key) if can_wait.contains(&at) && self.member.is_busy(&key) => {
                    self.stacks.moves.push((rank, piece));
                    true
                }
                (None, key) => self.search(child, &key, cuts)?,
            };
            if !opponent_wins {
                return Ok(Some(piece));
            }
            at += 1;
        }
        Ok(None)
    }
}
