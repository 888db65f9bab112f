//! A network's positions one by one, for proofs that no boxes serve.

use std::collections::{BTreeMap, HashSet};

use super::stock::Stock;
use crate::examiner::Result;
use crate::positions::rules::{BareOptions, BareRules};

/// The default has used nothing, and serves to make a first move from.
#[derive(Debug, Clone, Default)]
pub struct TrailPosition {
    pub token: u32,
    /// The copies that have been used, of the links that the token can still come to.
    pub used: BTreeMap<u32, u32>,
}

impl TrailPosition {
    pub fn name(&self) -> String {
        let mut name = self.token.to_string();
        for (link, copies) in &self.used {
            name += &format!(" {link}x{copies}");
        }
        name
    }
}

/// The game with the copies of this stock, less those that a position has used.
pub struct TrailRules(pub Stock);

impl TrailRules {
    fn is_left(&self, position: &TrailPosition, link: u32) -> bool {
        self.0.count(link) > position.used.get(&link).copied().unwrap_or(0)
    }

    pub fn moves(&self, position: &TrailPosition) -> Vec<u32> {
        let links = self.0.network.links_from(position.token);
        links.filter(|&link| self.is_left(position, link)).collect()
    }

    pub fn after(&self, position: &TrailPosition, link: u32) -> TrailPosition {
        let network = &self.0.network;
        let mut after = position.clone();
        after.token = network.link(link).to;
        for used in network.partner(link).into_iter().chain([link]) {
            *after.used.entry(used).or_default() += 1;
        }
        let mut heads = HashSet::new();
        let mut places = HashSet::from([after.token]);
        let mut waiting = vec![after.token];
        while let Some(place) = waiting.pop() {
            for &head in network.heads_of.of(place) {
                if heads.insert(head) {
                    let exits = network.exits.of(head).iter();
                    let left = exits.filter(|&&link| self.is_left(&after, link));
                    let ends = left.map(|&link| network.link(link).to);
                    waiting.extend(ends.filter(|&to| places.insert(to)));
                }
            }
        }
        let is_in_reach = |link| heads.contains(&network.link(link).head);
        after.used.retain(|&link, _| is_in_reach(link));
        after
    }
}

impl BareRules for TrailRules {
    type Position = TrailPosition;

    fn size(&self) -> usize {
        self.0.counts.len() + self.0.network.places()
    }

    fn name(&mut self, position: &TrailPosition) -> Result<String> {
        Ok(position.name())
    }

    fn options(&mut self, position: &TrailPosition) -> Result<BareOptions<TrailPosition>> {
        let links = self.moves(position).into_iter();
        let positions = links.map(|link| self.after(position, link));
        let stuck_wins = !self.0.is_normal[position.token as usize];
        Ok(BareOptions::plain(positions, stuck_wins))
    }
}
