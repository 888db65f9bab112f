//! How a search exchanges boxes with earlier and later searches, and with other solvers.

use super::encoding;
use crate::question::Relay;
use crate::saved::{BoxSet, Fingerprint};

pub(in crate::solve::trails) struct BoxExchange<'a> {
    pub misere: bool,
    pub earlier: &'a [BoxSet],
    /// Where the search leaves its boxes when it ends.
    pub new_boxes: &'a mut Option<NewBoxes>,
    /// The limit on the size of each set of new boxes.
    pub most_words: usize,
    /// The way to other solvers, with the fingerprint of the network that the messages are about.
    pub relay: Option<(&'a Relay, Fingerprint)>,
}

/// The boxes that a search leaves.
pub(in crate::solve::trails) struct NewBoxes {
    pub learned: BoxSet,
    /// What other solvers have sent during the search.
    pub received: BoxSet,
}

impl BoxExchange<'_> {
    /// Sends these boxes to the other solvers, and returns what they have sent.
    pub(super) fn swap(&self, unsent: &BoxSet) -> Vec<BoxSet> {
        let Some((relay, network)) = self.relay else {
            return Vec::new();
        };
        let message = postcard::to_extend(unsent, network.to_vec()).unwrap_or_default();
        let read = |message: Vec<u8>| postcard::from_bytes(message.strip_prefix(&network)?).ok();
        let sets = (relay.swap)(message).into_iter().filter_map(read);
        sets.filter(encoding::is_well_formed).collect()
    }
}
