//! Depth-first proof-number search (Nagai, 2002), which finds wins that the search by zones would get
//! lost in. The two share their table. An open node's entry has its moves and its numbers.

use super::game::FreeGame;
use crate::collections::cells::Cells;
use crate::solve::duel::{ATTACKER, DEFENDER};
use crate::solve::expansion::Stop;
use crate::solve::lines::tuning::{BUSY_FACTORS, LEAD_OVER_SECOND};
use crate::solve::zones::{Glance, ZoneGame, ZoneKey, ZoneNode, ZoneSearch, ZoneVerdict};

const WORK_OF_NODE: usize = 128;

/// For each side, an estimate of the work that would show it to get its way. 0 is a proof.
type Numbers = [f32; 2];

/// Sums of numbers stay below this, so only a proof makes one infinite.
const MOST_NUMBER: f32 = 1e30;

/// A node without a forced move.
#[derive(Debug, Clone, Copy)]
struct Branch<C> {
    node: ZoneNode<C>,
    at: ZoneKey<C>,
    moves: C,
    numbers: Numbers,
}

/// Each with the move that leads to it.
type Children<C> = Vec<(C, Branch<C>)>;

fn proved_for(side: usize) -> Numbers {
    let mut numbers = [f32::INFINITY; 2];
    numbers[side] = 0.0;
    numbers
}

fn winner<C>(node: &ZoneNode<C>, verdict: ZoneVerdict<C>) -> usize {
    node.mover ^ usize::from(!verdict.mover_wins)
}

impl<C: Cells> ZoneSearch<'_, '_, C, FreeGame<C>> {
    /// Works until the table decides this node, or the budget runs out.
    pub fn prove(&mut self, node: ZoneNode<C>) -> Result<(), Stop> {
        if let Ok(root) = self.branch(node)? {
            self.work_under(root, [f32::INFINITY; 2])?;
        }
        Ok(())
    }

    /// Plays the forced moves, and looks at the node after them. The error is the side that gets its
    /// way, if that is plain.
    fn branch(&mut self, mut node: ZoneNode<C>) -> Result<Result<Branch<C>, usize>, Stop> {
        self.cpu.run(
            #[inline(always)]
            |_| {
                loop {
                    match self.game.glance(&mut node) {
                        Glance::Decided(verdict) => return Ok(Err(winner(&node, verdict))),
                        Glance::Forced(cell) => {
                            node = node.after(cell);
                            node.depth -= 1;
                        }
                        Glance::Open => break,
                    }
                }
                let mut branch = Branch {
                    node,
                    at: self.key(&node),
                    moves: C::NONE,
                    numbers: [1.0; 2],
                };
                if !self.refresh(&mut branch) {
                    self.member.count(WORK_OF_NODE)?;
                    self.open(&mut branch);
                }
                Ok(match branch.numbers {
                    [0.0, _] => Err(ATTACKER),
                    [_, 0.0] => Err(DEFENDER),
                    _ => Ok(branch),
                })
            },
        )
    }

    /// Takes what the table has, and returns whether it has anything.
    #[inline(always)]
    fn refresh(&self, branch: &mut Branch<C>) -> bool {
        let Some(entry) = self.member.table.get(&branch.at.key) else {
            return false;
        };
        if let Some(verdict) = self.verdict_of(entry, &branch.at) {
            branch.numbers = proved_for(winner(&branch.node, verdict));
            return true;
        }
        if !branch.moves.any() {
            branch.moves = self.symmetries.undo(branch.at.symmetry, entry.value[0]);
        }
        let packed = entry.value[1].wide();
        branch.numbers = [packed as u32, (packed >> 32) as u32].map(f32::from_bits);
        true
    }

    /// Decides a new node, or else finds its moves and its first numbers.
    #[inline(always)]
    fn open(&mut self, branch: &mut Branch<C>) {
        let node = branch.node;
        let mut verdict = self.game.decide(&node);
        if verdict.is_none() {
            branch.moves = self.game.defences(&node);
            verdict = (!branch.moves.any()).then(|| ZoneVerdict::lost(self.game.empty(&node)));
        }
        let (note, value) = if let Some(verdict) = verdict {
            let side = winner(&node, verdict);
            self.game.tally.leaves[side] += 1;
            branch.numbers = proved_for(side);
            self.entry_of(verdict, &branch.at)
        } else {
            branch.numbers = self.first_numbers(branch);
            (0, self.value_of(branch))
        };
        self.member.store(&branch.at.key, note, value, 1);
    }

    /// By the difference of the two sides' Erdős–Selfridge potentials.
    #[inline(always)]
    fn first_numbers(&self, branch: &Branch<C>) -> Numbers {
        let mut potentials = [0; 2];
        for (potential, sets) in potentials.iter_mut().zip(self.game.sets(&branch.node)) {
            for part in sets.parts() {
                *potential += 1i64 << 24 >> part.count().min(32);
            }
        }
        let lead = (potentials[ATTACKER] - potentials[DEFENDER]) as f32 / (1 << 24) as f32;
        let disproof = lead.clamp(-9.0, 9.0).exp();
        let width = match branch.node.mover {
            ATTACKER => 1.0,
            _ => branch.moves.count() as f32,
        };
        [width * width.sqrt() / disproof.powi(3), disproof]
    }

    fn value_of(&self, branch: &Branch<C>) -> [C; 2] {
        let [proof, disproof] = branch.numbers.map(|number| u128::from(number.to_bits()));
        let moves = self.symmetries.apply(branch.at.symmetry, branch.moves);
        [moves, C::narrow(disproof << 32 | proof)]
    }

    /// Works under a node until one of its numbers reaches its limit, and returns them.
    fn work_under(&mut self, mut branch: Branch<C>, limits: Numbers) -> Result<Numbers, Stop> {
        let (mut node, key) = (branch.node, branch.at.key);
        let entered = self.member.enter(&key, 0, WORK_OF_NODE)?;
        // Its siblings have had their glances since.
        self.game.glance(&mut node);
        let verdict = match self.children(&branch)? {
            Ok(children) => self.work_on_children(&mut branch, children, limits)?,
            Err(best) => Some(best),
        };
        let (note, value) = match verdict {
            Some(best) => {
                let empty = self.game.empty(&node);
                let verdict = match best.any() {
                    true => ZoneVerdict::won(best, empty),
                    false => ZoneVerdict::lost(empty),
                };
                branch.numbers = proved_for(winner(&node, verdict));
                self.entry_of(verdict, &branch.at)
            }
            None => (0, self.value_of(&branch)),
        };
        self.member.leave(entered, &key, note, value);
        Ok(branch.numbers)
    }

    /// The open children, each once. The error is a move that plainly wins.
    fn children(&mut self, branch: &Branch<C>) -> Result<Result<Children<C>, C>, Stop> {
        let mut children = Children::<C>::with_capacity(branch.moves.count() as usize);
        for cell in branch.moves.singles() {
            match self.branch(branch.node.after(cell))? {
                Err(side) if side == branch.node.mover => return Ok(Err(cell)),
                Ok(child) if children.iter().all(|(_, twin)| twin.at.key != child.at.key) => {
                    children.push((cell, child));
                }
                _ => {}
            }
        }
        Ok(Ok(children))
    }

    /// If the node is decided: its winning move, or no cell if it is lost.
    fn work_on_children(
        &mut self,
        branch: &mut Branch<C>,
        mut children: Children<C>,
        limits: Numbers,
    ) -> Result<Option<C>, Stop> {
        let (own, other) = (branch.node.mover, 1 - branch.node.mover);
        loop {
            children.retain(|(_, child)| child.numbers[other] != 0.0);
            let by_own = children
                .iter()
                .map(|(cell, child)| (child.numbers[own], *cell));
            let Some((least, cell)) = by_own.min_by(|a, b| a.0.total_cmp(&b.0)) else {
                return Ok(Some(C::NONE));
            };
            if least == 0.0 {
                return Ok(Some(cell));
            }
            let sum: f32 = children.iter().map(|(_, child)| child.numbers[other]).sum();
            branch.numbers[own] = least;
            branch.numbers[other] = sum.min(MOST_NUMBER);
            if least >= limits[own] || branch.numbers[other] >= limits[other] {
                return Ok(None);
            }
            let (index, second) = self.most_proving(&children, own);
            let child = children[index].1;
            let mut child_limits = [0.0; 2];
            child_limits[own] = limits[own].min(LEAD_OVER_SECOND * second);
            child_limits[other] = limits[other] - branch.numbers[other] + child.numbers[other];
            for (limit, number) in child_limits.iter_mut().zip(child.numbers) {
                *limit = limit.max(1.01 * number);
            }
            children[index].1.numbers = self.work_under(child, child_limits)?;
            for (_, child) in &mut children {
                if !child.numbers.contains(&0.0) {
                    self.refresh(child);
                }
            }
        }
    }

    /// The child with the least number for this side, and the next number. One that another thread is
    /// working on counts as harder.
    fn most_proving(&self, children: &[(C, Branch<C>)], side: usize) -> (usize, f32) {
        let (mut best, mut second) = ((0, f32::INFINITY), f32::INFINITY);
        for (index, (_, child)) in children.iter().enumerate() {
            let is_busy = self.member.is_busy(&child.at.key);
            let number = child.numbers[side] * if is_busy { BUSY_FACTORS[side] } else { 1.0 };
            second = second.min(number.max(best.1));
            if number < best.1 {
                best = (index, number);
            }
        }
        (best.0, second)
    }
}
