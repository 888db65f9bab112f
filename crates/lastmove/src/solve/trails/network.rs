//! One model for every game in which a token uses up what it travels over.
//!
//! The token stands on a *place*. A place allows some *heads*; a head has *links*, each of which
//! leads to a place and uses one item of a *stock*. A move picks a head and one of its links.
//!
//! | Game | Place | Head | Stock |
//! |---|---|---|---|
//! | edge geography | a vertex | its edges | parallel edges |
//! | vertex geography | a vertex | each successor | the successor itself |
//! | word chain | a word's tail | a first letter | words with one head and tail |

use crate::collections::NONE;
use crate::collections::lists::Lists;

/// An arc as its source lists it: from a place to a head, with `NONE` for its stock; or a link
/// from a head to a place.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct OutArc {
    pub to: u32,
    pub stock: u32,
}

/// Nodes are numbered places first, then heads.
#[derive(Debug)]
pub(crate) struct Network {
    pub places: u32,
    pub arcs: Lists<OutArc>,
    /// Stocks are shared by a link and its reverse. Otherwise each link has its own.
    pub two_way: bool,
}

/// A link from a head to a place.
#[derive(Debug, Clone, Copy)]
pub(crate) struct HeadLink {
    pub head: u32,
    pub to: u32,
    pub stock: u32,
}

impl Network {
    /// `allowed` pairs places with heads. A head's links keep their order.
    pub fn new(
        [places, heads]: [usize; 2],
        allowed: impl Iterator<Item = [u32; 2]> + Clone,
        links: impl Iterator<Item = HeadLink> + Clone,
        two_way: bool,
    ) -> Self {
        let first_head = places as u32;
        let allowed = allowed.map(move |[place, head]| {
            let to = first_head + head;
            (place, OutArc { to, stock: NONE })
        });
        let links = links
            .map(move |HeadLink { head, to, stock }| (first_head + head, OutArc { to, stock }));
        Self {
            places: first_head,
            arcs: Lists::group(places + heads, allowed.chain(links)),
            two_way,
        }
    }

    pub fn is_place(&self, node: u32) -> bool {
        node < self.places
    }

    /// The step along a head's link to a place, if the head's links are in order of their places.
    pub fn link_step(&self, head: u32, to: u32) -> Option<u32> {
        let node = self.places + head;
        let index = self.arcs[node]
            .binary_search_by_key(&to, |arc| arc.to)
            .ok()?;
        Some((self.arcs.range(node).start + index) as u32)
    }

    /// The step that puts the token on a place and uses nothing. Other steps are indices of links.
    pub fn jump_step(&self, place: u32) -> u32 {
        self.arcs.items.len() as u32 + place
    }

    /// Where a step leads, and the stock that it uses or `NONE`.
    pub fn arc_of(&self, step: u32) -> OutArc {
        match self.arcs.items.get(step as usize) {
            Some(&link) => link,
            None => OutArc {
                to: step - self.arcs.items.len() as u32,
                stock: NONE,
            },
        }
    }

    /// The node that the arc at an index leads to.
    #[inline]
    pub fn target(&self, arc: usize) -> u32 {
        self.arcs.items[arc].to
    }
}
