//! How a search exchanges boxes with earlier and later searches, and with other solvers.

use super::encoding;
use crate::question::Relay;
use crate::saved::{BoxSet, Fingerprint};
use crate::solve::trails::fact_store::FactStore;

pub(in crate::solve::trails) struct BoxExchange<'a> {
    pub misere: bool,
    /// It has the boxes of earlier searches, and gets the new ones when this search ends.
    pub store: &'a mut FactStore,
    /// The question's memory, of which stored boxes may have a share.
    pub memory: usize,
    /// The way to other solvers, with the fingerprint of the network that the messages are about.
    pub relay: Option<(&'a Relay, Fingerprint)>,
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
