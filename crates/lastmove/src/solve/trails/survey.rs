//! What the reductions decide of a one-way network, and what they leave.

use std::collections::BTreeSet;

use super::induction::BackwardInduction;
use super::packed::{BitLayout, PackedPosition};
use super::walker::Walker;
use crate::answer::Outcome;
use crate::collections::bits::WIDEST;
use crate::solve::dfpn::space::{Probed, SearchSpace};

#[derive(Debug)]
pub(crate) struct NetworkSurvey {
    /// For each place, the outcome for the player to move, if it needs no search.
    pub outcomes: Vec<Outcome>,
    /// The links that are left: a head, a place and a count.
    pub core: Vec<(u32, u32, u32)>,
}

impl NetworkSurvey {
    pub(super) fn new(mut walker: Walker) -> Self {
        let network = walker.network;
        let induction = BackwardInduction::new(&mut walker);
        let places = 0..network.places;
        let mut outcomes = Vec::from_iter(places.clone().map(|place| induction.outcome(place)));
        let is_open = |&place: &u32| outcomes[place as usize] == Outcome::Unknown;
        let open: Vec<u32> = places.filter(is_open).collect();
        // Under misère, the core that is reported is what backward induction leaves.
        let layout = BitLayout::of_reach(&walker, open.iter().copied(), usize::MAX);
        let Some(layout) = layout.filter(|_| !walker.misere) else {
            let core = links_from(&walker, &open);
            return Self { outcomes, core };
        };

        let mut packed = PackedPosition::<WIDEST>::new(&layout);
        for &place in &open {
            let jump = layout.step(network.jump_step(place), place);
            if let Probed::Known(wins) = packed.probe(jump) {
                outcomes[place as usize] = Outcome::win_if(wins);
            }
        }
        packed.reduce_without_token();
        let mut core = Vec::new();
        for link in &layout.links {
            let count = packed.live_count(link.head, link.to);
            if count > 0 {
                let head = layout.heads[link.head] - network.places;
                core.push((head, network.arc_of(link.arc).to, count));
            }
        }
        Self { outcomes, core }
    }

    pub fn core_words(&self) -> usize {
        self.core.iter().map(|&(_, _, count)| count as usize).sum()
    }

    /// How many places the links that are left lead to.
    pub fn core_places(&self) -> usize {
        let places: BTreeSet<u32> = self.core.iter().map(|&(_, place, _)| place).collect();
        places.len()
    }
}

/// The live links of the heads that these places allow, in the form of [`NetworkSurvey::core`].
fn links_from(walker: &Walker, places: &[u32]) -> Vec<(u32, u32, u32)> {
    let network = walker.network;
    let heads = BTreeSet::from_iter(places.iter().flat_map(|&place| walker.targets(place)));
    let mut links = Vec::new();
    for head in heads {
        for arc in walker.live_arcs(head) {
            let to = network.target(arc);
            links.push((head - network.places, to, walker.count(arc)));
        }
    }
    links
}
