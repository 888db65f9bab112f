//! Where boxes come from before a search, and where they go during it and after it.

use std::cell::RefCell;

use super::shelving;
use crate::question::budget::Relay;
use crate::saved::facts::{BoxSet, Fingerprint};

#[derive(Clone, Copy)]
pub(in crate::solve::trails) struct Keeper<'a> {
    pub misere: bool,
    pub earlier: &'a [BoxSet],
    pub takings: &'a RefCell<Option<Takings>>,
    /// Of each set of the takings.
    pub most_words: usize,
    /// With the fingerprint of the network, whose own numbers the messages use.
    pub relay: Option<(&'a Relay, Fingerprint)>,
}

/// The boxes that a search leaves.
pub(in crate::solve::trails) struct Takings {
    pub learned: BoxSet,
    /// From other solvers, meanwhile.
    pub heard: BoxSet,
}

impl Keeper<'_> {
    /// Sends these boxes to the other solvers, and returns what they have sent.
    pub(super) fn swap(&self, fresh: &BoxSet) -> Vec<BoxSet> {
        let Some((relay, network)) = self.relay else {
            return Vec::new();
        };
        let message = postcard::to_extend(fresh, network.to_vec()).unwrap_or_default();
        let read = |message: Vec<u8>| postcard::from_bytes(message.strip_prefix(&network)?).ok();
        let sets = (relay.swap)(message).into_iter().filter_map(read);
        sets.filter(shelving::is_well_formed).collect()
    }
}
