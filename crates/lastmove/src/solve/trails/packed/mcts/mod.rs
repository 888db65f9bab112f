//! A good move in a position that is too large to prove: Monte Carlo tree search.
//!
//! Each playout follows a tree of the most promising moves, and then plays the game out by a cheap
//! policy. Every move is reduced as in the exact search, so a playout ends as soon as backward
//! induction decides it.

mod policy;
mod tree;

use policy::PlayoutPolicy;
use tree::MctsTree;

use super::layout::{BitLayout, PackedStep};
use super::position::PackedPosition;
use super::reductions::Reduced;
use crate::collections::bits::{Bits, WIDEST};
use crate::question::Meter;
use crate::solve::trails::tuning;

/// These steps from the root, the likeliest to win first, and without those that gain nothing. The
/// token is on `place`, unless the steps may come from anywhere.
pub(in crate::solve::trails) fn rank_steps(
    layout: &BitLayout,
    place: Option<u32>,
    steps: &[u32],
    meter: &Meter,
) -> Vec<u32> {
    let ranked = match layout.size.div_ceil(64) {
        ..=1 => Mcts::<1>::new(layout, place).map(|search| search.run(steps, meter)),
        2 => Mcts::<2>::new(layout, place).map(|search| search.run(steps, meter)),
        3..=8 => Mcts::<8>::new(layout, place).map(|search| search.run(steps, meter)),
        _ => Mcts::<WIDEST>::new(layout, place).map(|search| search.run(steps, meter)),
    };
    ranked.into_iter().flatten().map(PackedStep::pack).collect()
}

struct Mcts<const W: usize> {
    packed: PackedPosition<W>,
    policy: PlayoutPolicy,
    /// The heads that no reduction has looked at before the first step.
    unreduced: Bits<W>,
    /// The steps of the playout that is being made.
    line: Vec<PackedStep>,
}

impl<const W: usize> Mcts<W> {
    /// `None` if the reductions decide the position.
    fn new(layout: &BitLayout, place: Option<u32>) -> Option<Self> {
        let mut packed = PackedPosition::<W>::new(layout);
        let mut unreduced = packed.live.heads;
        if let Some(place) = place {
            packed.save();
            let jump = PackedStep {
                head: layout.size,
                to: layout.number_of(place),
            };
            if packed.make_step(jump, unreduced) != Reduced::Open {
                return None;
            }
            unreduced = Bits::EMPTY;
        }
        Some(Self {
            policy: PlayoutPolicy::new(&packed),
            packed,
            unreduced,
            line: Vec::new(),
        })
    }

    fn run(mut self, steps: &[u32], meter: &Meter) -> Vec<PackedStep> {
        // A link that cancels is answered by its partner, so it gains nothing.
        let is_in_play = |step: &PackedStep| {
            !self.unreduced.is_empty() || self.packed.live_count(step.head, step.to) > 0
        };
        let moves = steps.iter().copied().map(PackedStep::unpack);
        let moves = moves.filter(is_in_play);
        let weighed = moves.map(|step| (step, self.policy.first_weight(&self.packed, step.to)));
        let mut tree = MctsTree::new(weighed.collect());

        let mut pacer = meter.pacer();
        let mut playouts = 0;
        while playouts < tuning::MOST_PLAYOUTS
            && !tree.is_settled()
            && tree.bytes() < meter.memory()
            && !pacer.is_spent_after(self.line.len() * self.packed.network.size)
        {
            self.run_playout(&mut tree);
            pacer.count_node();
            playouts += 1;
        }
        tree.ranking()
    }

    fn run_playout(&mut self, tree: &mut MctsTree) {
        self.line.clear();
        self.policy.begin();
        self.packed.save();
        let mut reduced = Reduced::Open;
        tree.begin();
        while reduced == Reduced::Open
            && let Some(step) =
                tree.descend(|| self.policy.weigh(&self.packed, self.line.len()).to_vec())
        {
            reduced = self.play(step);
        }
        if reduced == Reduced::Open && self.packed.is_trapped() {
            reduced = Reduced::Decided { mover_wins: false };
        }
        if let Reduced::Decided { mover_wins } = reduced {
            tree.prove(mover_wins);
        }
        let last_mover_wins = loop {
            match reduced {
                Reduced::Decided { mover_wins } => break !mover_wins,
                Reduced::Open => {
                    let step = self.policy.choose(&self.packed, self.line.len());
                    reduced = self.play(step);
                }
            }
        };
        let first_mover_wins = last_mover_wins == (self.line.len() % 2 == 1);
        tree.record(first_mover_wins);
        self.policy.learn(&self.line, first_mover_wins);
        self.packed.restore();
    }

    fn play(&mut self, step: PackedStep) -> Reduced {
        let unreduced = if self.line.is_empty() {
            self.unreduced
        } else {
            Bits::EMPTY
        };
        self.line.push(step);
        self.policy.use_up(step);
        self.packed.make_step(step, unreduced)
    }
}
