//! The places, heads and links that the positions of one search are made of.

use crate::collections::hash::mix;
use crate::solve::trails::bits::Bits;
use crate::solve::trails::packed::{Layout, Opening};

/// A link's number on the board.
pub(super) type Link = u16;

/// The statement "at least k copies of this link are left", numbered so that a link's next
/// threshold is the next number. Each link has one more than it can have copies. None is 0.
pub(super) type Threshold = u16;

/// Leaves room to count a few past the last threshold.
const MOST_THRESHOLDS: usize = 65_000;

/// A link is rare if at most one opening in so many has it.
const RARE_ODDS: usize = 4;

/// How many copies of each link the openings have, by the links and places of their layout.
pub(super) struct Census {
    openings: usize,
    links: Vec<Tally>,
    /// For each place, a link that stands for its moves that are known to lose.
    escapes: Vec<Tally>,
    is_used: Vec<bool>,
    is_ever_wild: Vec<bool>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    most: u32,
    /// How many openings have a copy.
    openings: usize,
}

impl Census {
    pub fn new(layout: &Layout) -> Self {
        Self {
            openings: 0,
            links: vec![Tally::default(); layout.links.len()],
            escapes: vec![Tally::default(); layout.size],
            is_used: vec![false; layout.size],
            is_ever_wild: vec![false; layout.size],
        }
    }

    pub fn add(&mut self, layout: &Layout, opening: &Opening) {
        self.openings += 1;
        self.is_used[opening.token] = true;
        for ((tally, link), &count) in self
            .links
            .iter_mut()
            .zip(&layout.links)
            .zip(&opening.counts)
        {
            if count > 0 {
                tally.most = tally.most.max(count);
                tally.openings += 1;
                self.is_used[link.head] = true;
                self.is_used[link.to] = true;
            }
        }
        for (place, escape) in self.escapes.iter_mut().enumerate() {
            if opening.wild.has(place) {
                self.is_ever_wild[place] = true;
            } else {
                escape.most = 1;
            }
        }
    }

    /// How many places or heads a board needs, or `None` if it cannot hold the copies.
    pub fn size(&self) -> Option<usize> {
        let tallies = self.links.iter().filter(|tally| tally.most > 0);
        let thresholds: usize = tallies.map(|tally| tally.most as usize + 1).sum();
        let size = self.is_used.iter().filter(|&&is_used| is_used).count();
        (thresholds + 2 * size <= MOST_THRESHOLDS).then_some(size)
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct LinkInfo {
    pub head: u16,
    pub to: u16,
    /// The threshold of its first copy.
    pub first: Threshold,
    /// The most copies that any position has.
    pub most: u16,
    /// A box that does not name it assumes that the loser has none.
    pub is_rare: bool,
    pub key: u64,
}

/// Where an opening has a link's count.
#[derive(Debug, Clone, Copy)]
enum Origin {
    Link(usize),
    Escape { place: usize },
}

#[derive(Debug)]
pub(super) struct Board<const W: usize> {
    pub size: usize,
    pub heads_of: Vec<Bits<W>>,
    pub places_of: Vec<Bits<W>>,
    /// The moves come first, and then the escapes.
    pub links: Vec<LinkInfo>,
    pub moves: usize,
    /// For each place that is wild in some opening, a link that nobody plays. It has one copy if
    /// the place has a move that is known to lose, and else none.
    pub escapes: Vec<Option<Link>>,
    pub place_keys: Vec<u64>,
    /// For each threshold.
    pub link_of: Vec<Link>,
    /// By head and place.
    between: Vec<Link>,
    origins: Vec<Origin>,
    /// For each number of the layout that is used, its number here.
    numbers: Vec<usize>,
    /// The reverse.
    used: Vec<usize>,
}

impl<const W: usize> Board<W> {
    pub fn new(layout: &Layout, census: &Census) -> Self {
        let used: Vec<usize> = (0..layout.size).filter(|&n| census.is_used[n]).collect();
        let size = used.len();
        debug_assert!(size <= 64 * W);
        let mut board = Self {
            size,
            heads_of: vec![Bits::EMPTY; size],
            places_of: vec![Bits::EMPTY; size],
            links: Vec::new(),
            moves: 0,
            escapes: vec![None; size],
            place_keys: (0..size as u64).map(|place| mix(!place)).collect(),
            link_of: vec![0],
            between: vec![0; size * size],
            origins: Vec::new(),
            numbers: vec![0; layout.size],
            used: used.clone(),
        };
        for (number, &laid) in used.iter().enumerate() {
            board.numbers[laid] = number;
        }
        for (place, &laid) in used.iter().enumerate() {
            for &head in &layout.places[laid].heads {
                if census.is_used[head] {
                    board.heads_of[place].set(board.numbers[head], true);
                    board.places_of[board.numbers[head]].set(place, true);
                }
            }
        }
        for (index, (link, tally)) in layout.links.iter().zip(&census.links).enumerate() {
            if tally.most > 0 {
                let ends = [board.numbers[link.head], board.numbers[link.to]];
                let is_rare = tally.openings * RARE_ODDS <= census.openings;
                board.between[ends[0] * size + ends[1]] =
                    board.add_link(ends, tally.most, is_rare, Origin::Link(index));
            }
        }
        board.moves = board.links.len();
        for (number, &place) in used.iter().enumerate() {
            if census.is_ever_wild[place] {
                let most = census.escapes[place].most;
                let escape = board.add_link([number; 2], most, false, Origin::Escape { place });
                board.escapes[number] = Some(escape);
            }
        }
        board
    }

    fn add_link(
        &mut self,
        [head, to]: [usize; 2],
        most: u32,
        is_rare: bool,
        origin: Origin,
    ) -> Link {
        let link = self.links.len() as Link;
        self.links.push(LinkInfo {
            head: head as u16,
            to: to as u16,
            first: self.link_of.len() as Threshold,
            most: most as u16,
            is_rare,
            key: mix(u64::from(link) + 1),
        });
        self.origins.push(origin);
        self.link_of.extend((0..=most).map(|_| link));
        link
    }

    #[inline(always)]
    pub fn link(&self, link: Link) -> &LinkInfo {
        &self.links[usize::from(link)]
    }

    /// The link from a head to a place, which must exist.
    #[inline(always)]
    pub fn between(&self, head: usize, to: usize) -> Link {
        self.between[head * self.size + to]
    }

    pub fn laid_number(&self, number: usize) -> usize {
        self.used[number]
    }

    /// A link's index in the layout, unless it is an escape.
    pub fn laid_link(&self, link: Link) -> Option<usize> {
        match self.origins[usize::from(link)] {
            Origin::Link(index) => Some(index),
            Origin::Escape { .. } => None,
        }
    }

    /// The place that an opening's token stands on.
    pub fn token(&self, opening: &Opening) -> usize {
        self.numbers[opening.token]
    }

    /// How many copies of each link an opening has.
    pub fn counts(&self, opening: &Opening) -> impl Iterator<Item = u16> {
        self.origins.iter().map(|&origin| match origin {
            Origin::Link(index) => opening.counts[index] as u16,
            Origin::Escape { place } => u16::from(!opening.wild.has(place)),
        })
    }
}
