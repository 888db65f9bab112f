//! One model for the games in which a token uses up what it travels over.
//!
//! The token stands on a *place*, which allows some *heads*. A head has *links*, each of which
//! leads to a place and has a number of copies. A move uses one copy of a link of an allowed head.

use crate::lists::FlatLists;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct BareLink {
    pub head: u32,
    pub to: u32,
}

#[derive(Debug)]
pub struct BareNetwork {
    /// In order. A link's number is its index here.
    pub links: Vec<BareLink>,
    /// For each place, the heads that it allows, in order; and the reverse.
    pub heads_of: FlatLists,
    pub places_of: FlatLists,
    /// For each head its links, and for each place those that lead to it.
    pub exits: FlatLists,
    pub entries: FlatLists,
    /// Place n allows head n alone, and a move also uses a copy of the link that leads back.
    pub is_two_way: bool,
}

impl BareNetwork {
    /// The network and the copies of its links, from the pairs of a place and a head that it
    /// allows, and from a link for each copy.
    pub fn new(
        [places, heads]: [usize; 2],
        mut allowed: Vec<[u32; 2]>,
        mut copies: Vec<BareLink>,
        is_two_way: bool,
    ) -> (Self, Vec<u32>) {
        allowed.sort_unstable();
        allowed.dedup();
        copies.sort_unstable();
        let bundles = copies.chunk_by(|a, b| a == b);
        let links: Vec<BareLink> = bundles.clone().map(|bundle| bundle[0]).collect();
        let counts = bundles.map(|bundle| bundle.len() as u32).collect();
        let numbered = links.iter().zip(0..);
        let network = Self {
            heads_of: FlatLists::new(places, allowed.iter().copied()),
            places_of: FlatLists::new(heads, allowed.iter().map(|&[place, head]| [head, place])),
            exits: FlatLists::new(
                heads,
                numbered.clone().map(|(link, number)| [link.head, number]),
            ),
            entries: FlatLists::new(places, numbered.map(|(link, number)| [link.to, number])),
            links,
            is_two_way,
        };
        (network, counts)
    }

    pub fn places(&self) -> usize {
        self.heads_of.owners()
    }

    pub fn heads(&self) -> usize {
        self.places_of.owners()
    }

    pub fn link(&self, number: u32) -> BareLink {
        self.links[number as usize]
    }

    pub fn find(&self, link: BareLink) -> Option<u32> {
        let number = self.links.binary_search(&link).ok()?;
        Some(number as u32)
    }

    pub fn allows(&self, place: u32, head: u32) -> bool {
        self.heads_of.of(place).binary_search(&head).is_ok()
    }

    /// The links of all the heads that a place allows.
    pub fn links_from(&self, place: u32) -> impl Iterator<Item = u32> {
        let heads = self.heads_of.of(place).iter();
        heads.flat_map(|&head| self.exits.of(head)).copied()
    }

    /// The other link that loses a copy when this one is used.
    pub fn partner(&self, number: u32) -> Option<u32> {
        let BareLink { head, to } = self.link(number);
        if !self.is_two_way || head == to {
            return None;
        }
        self.find(BareLink { head: to, to: head })
    }
}
