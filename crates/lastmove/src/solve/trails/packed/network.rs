//! What all positions of a layout have in common.

use super::layout::BitLayout;
use crate::collections::bits::Bits;
use crate::solve::trails::keys;

#[derive(Debug)]
pub(super) struct PackedNetwork<const W: usize> {
    pub size: usize,
    /// For each place, the heads that it allows; and the reverse.
    pub heads_of: Vec<Bits<W>>,
    pub places_of: Vec<Bits<W>>,
    /// A place and a head are *paired* if each is the other's only partner, and then they have one
    /// number. These are all other numbers.
    pub unpaired: Bits<W>,
    /// Random keys: of each link, by `link_index`, and of the token on each place. They go by the
    /// network's own numbers, so that they hold from one layout to the next.
    link_keys: Vec<u128>,
    pub place_keys: Vec<u128>,
    /// For each place, what being a misère place adds to a key.
    pub misere_keys: Vec<u128>,
}

impl<const W: usize> PackedNetwork<W> {
    pub fn new(layout: &BitLayout) -> Self {
        let size = layout.size;
        debug_assert!(size <= 64 * W);
        let mut network = Self {
            size,
            heads_of: vec![Bits::EMPTY; size],
            places_of: vec![Bits::EMPTY; size],
            unpaired: Bits::EMPTY,
            link_keys: vec![0; size * size],
            place_keys: Vec::with_capacity(size),
            misere_keys: Vec::with_capacity(size),
        };
        for (number, place) in layout.places.iter().enumerate() {
            network.place_keys.push(keys::packed_token(place.node));
            network.misere_keys.push(keys::packed_misere(place.node));
            for &head in &place.heads {
                network.heads_of[number].set(head, true);
                network.places_of[head].set(number, true);
            }
        }
        for number in 0..size {
            let itself = Bits::only(number);
            let is_simple =
                network.heads_of[number] == itself && network.places_of[number] == itself;
            network.unpaired.set(number, !is_simple);
        }
        for link in &layout.links {
            let index = network.link_index(link.head, link.to);
            network.link_keys[index] = keys::packed_link(link.arc);
        }
        network
    }

    /// Where a link stands in a table with a row for each head.
    #[inline(always)]
    pub fn link_index(&self, head: usize, to: usize) -> usize {
        head * self.size + to
    }

    /// The share of a position's key that so many of a link have.
    #[inline(always)]
    pub fn link_weight(&self, head: usize, to: usize, count: u32) -> u128 {
        self.link_keys[self.link_index(head, to)].wrapping_mul(count.into())
    }

    /// The heads that any of these places allows.
    #[inline(always)]
    pub fn heads_of(&self, places: Bits<W>) -> Bits<W> {
        (places - self.unpaired) | (places & self.unpaired).union_of(|place| self.heads_of[place])
    }

    /// The places that allow any of these heads.
    #[inline(always)]
    pub fn places_of(&self, heads: Bits<W>) -> Bits<W> {
        (heads - self.unpaired) | (heads & self.unpaired).union_of(|head| self.places_of[head])
    }
}
