//! A good move in a position that is too large to prove: Monte Carlo tree search.
//!
//! Each trial follows a tree of the most promising moves, and then plays the game out by a cheap
//! policy. Every move is reduced as in the exact search, so a trial ends as soon as backward
//! induction decides it.

mod policy;
mod tree;

use policy::Policy;
use tree::Tree;

use super::layout::{Hop, Layout};
use super::position::Packed;
use super::reductions::Reduced;
use crate::question::meter::Meter;
use crate::solve::trails::bits::{Bits, WIDEST};

/// Without a timeout, so many trials are enough.
const MOST_TRIALS: u32 = 1 << 18;

/// These steps from the root, the likeliest to win first, and without those that gain nothing. The
/// token is on `place`, unless the steps may come from anywhere.
pub(in crate::solve::trails) fn rank_steps(
    layout: &Layout,
    place: Option<u32>,
    steps: &[u32],
    meter: &Meter,
) -> Vec<u32> {
    let hops = rank(layout, place, steps, meter).unwrap_or_default();
    hops.into_iter().map(Hop::step).collect()
}

fn rank(layout: &Layout, place: Option<u32>, steps: &[u32], meter: &Meter) -> Option<Vec<Hop>> {
    match layout.size.div_ceil(64) {
        ..=1 => Trials::<1>::new(layout, place)?.run(steps, meter),
        2 => Trials::<2>::new(layout, place)?.run(steps, meter),
        3..=8 => Trials::<8>::new(layout, place)?.run(steps, meter),
        _ => Trials::<WIDEST>::new(layout, place)?.run(steps, meter),
    }
}

struct Trials<const W: usize> {
    packed: Packed<W>,
    policy: Policy,
    /// The heads that no reduction has looked at before the first hop.
    unreduced: Bits<W>,
    /// The hops of the trial that is being made.
    line: Vec<Hop>,
}

impl<const W: usize> Trials<W> {
    /// `None` if the reductions decide the position.
    fn new(layout: &Layout, place: Option<u32>) -> Option<Self> {
        let mut packed = Packed::<W>::new(layout);
        let mut unreduced = packed.view.heads;
        if let Some(place) = place {
            packed.save();
            let jump = Hop {
                head: layout.size,
                to: layout.number_of(place),
            };
            if packed.make_hop(jump, unreduced) != Reduced::Open {
                return None;
            }
            unreduced = Bits::EMPTY;
        }
        Some(Self {
            policy: Policy::new(&packed),
            packed,
            unreduced,
            line: Vec::new(),
        })
    }

    fn run(mut self, steps: &[u32], meter: &Meter) -> Option<Vec<Hop>> {
        // A link that cancels is answered by its partner, so it gains nothing.
        let is_in_play =
            |hop: &Hop| !self.unreduced.is_empty() || self.packed.live_count(hop.head, hop.to) > 0;
        let hops = steps.iter().copied().map(Hop::from_step).filter(is_in_play);
        let weighed = hops.map(|hop| (hop, self.policy.first_weight(&self.packed, hop.to)));
        let mut tree = Tree::new(weighed.collect());

        let mut pacer = meter.pacer();
        let mut trials = 0;
        while trials < MOST_TRIALS
            && !tree.is_settled()
            && tree.bytes() < meter.memory()
            && !pacer.is_spent_after(self.line.len() * self.packed.shape.size)
        {
            self.make_trial(&mut tree);
            pacer.count_node();
            trials += 1;
        }
        Some(tree.ranking())
    }

    fn make_trial(&mut self, tree: &mut Tree) {
        self.line.clear();
        self.policy.begin();
        self.packed.save();
        let mut reduced = Reduced::Open;
        tree.begin();
        while reduced == Reduced::Open
            && let Some(hop) =
                tree.descend(|| self.policy.weigh(&self.packed, self.line.len()).to_vec())
        {
            reduced = self.play(hop);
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
                    let hop = self.policy.choose(&self.packed, self.line.len());
                    reduced = self.play(hop);
                }
            }
        };
        let first_mover_wins = last_mover_wins == (self.line.len() % 2 == 1);
        tree.record(first_mover_wins);
        self.policy.learn(&self.line, first_mover_wins);
        self.packed.restore();
    }

    fn play(&mut self, hop: Hop) -> Reduced {
        let unreduced = if self.line.is_empty() {
            self.unreduced
        } else {
            Bits::EMPTY
        };
        self.line.push(hop);
        self.policy.use_up(hop);
        self.packed.make_hop(hop, unreduced)
    }
}
