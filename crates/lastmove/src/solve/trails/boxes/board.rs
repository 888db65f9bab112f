//! The places, heads and links that the positions of one search are made of.

use super::tuning;
use crate::collections::NONE;
use crate::collections::bits::Bits;
use crate::collections::hash::mix;
use crate::saved::{BoardLink, BoxSet, LinkKind};
use crate::solve::trails::packed::{BitLayout, Opening};

/// A link's number on the board.
pub(super) type LinkId = u16;

/// The statement "at least k copies of this link are left". A link's thresholds have consecutive
/// numbers, for k from 1 to one more than its most copies. No threshold has the number 0.
pub(super) type Threshold = u16;

/// Leaves room to count a few past the last threshold.
const MOST_THRESHOLDS: usize = 65_000;

/// How many copies of each link the openings have, by the links and places of their layout.
pub(super) struct LinkStatistics<'a> {
    pub layout: &'a BitLayout,
    openings: usize,
    links: Vec<LinkUsage>,
    is_used: Vec<bool>,
    is_ever_misere: Vec<bool>,
    is_ever_normal: Vec<bool>,
}

#[derive(Clone, Copy, Default)]
struct LinkUsage {
    most: u32,
    /// How many openings have a copy.
    openings: usize,
}

impl<'a> LinkStatistics<'a> {
    pub fn new(layout: &'a BitLayout) -> Self {
        Self {
            layout,
            openings: 0,
            links: vec![LinkUsage::default(); layout.links.len()],
            is_used: vec![false; layout.size],
            is_ever_misere: vec![false; layout.size],
            is_ever_normal: vec![false; layout.size],
        }
    }

    pub fn add(&mut self, opening: &Opening) {
        self.openings += 1;
        self.is_used[opening.token] = true;
        let links = self.links.iter_mut().zip(&self.layout.links);
        for ((usage, link), &count) in links.zip(&opening.counts) {
            if count > 0 {
                usage.most = usage.most.max(count);
                usage.openings += 1;
                self.is_used[link.head] = true;
                self.is_used[link.to] = true;
            }
        }
        for place in 0..self.layout.size {
            self.is_ever_misere[place] |= opening.misere_places.has(place);
            self.is_ever_normal[place] |= !opening.misere_places.has(place);
        }
    }

    /// How many places or heads a board needs, or `None` if it cannot hold the copies.
    pub fn size(&self) -> Option<usize> {
        let usages = self.links.iter().filter(|usage| usage.most > 0);
        let thresholds: usize = usages.map(|usage| usage.most as usize + 1).sum();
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
enum LinkSource {
    Link(usize),
    Escape { place: usize },
}

#[derive(Debug)]
pub(super) struct BoxBoard<const W: usize> {
    pub size: usize,
    pub heads_of: Vec<Bits<W>>,
    pub places_of: Vec<Bits<W>>,
    /// The moves come first, and then the escapes.
    pub links: Vec<LinkInfo>,
    pub moves: usize,
    /// For each place that is a misère place in some opening, a link that nobody plays. It has one
    /// copy if the place has a move that is known to lose, and else none.
    pub escapes: Vec<Option<LinkId>>,
    pub place_keys: Vec<u64>,
    /// The link of each threshold.
    pub link_of: Vec<LinkId>,
    /// The link from each head to each place.
    between: Vec<LinkId>,
    sources: Vec<LinkSource>,
    /// For each number of the layout that is used, its number here.
    numbers: Vec<usize>,
    /// The reverse.
    used: Vec<usize>,
}

impl<const W: usize> BoxBoard<W> {
    pub fn new(statistics: &LinkStatistics) -> Self {
        let layout = statistics.layout;
        let used = Vec::from_iter((0..layout.size).filter(|&number| statistics.is_used[number]));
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
            sources: Vec::new(),
            numbers: vec![0; layout.size],
            used: used.clone(),
        };
        for (number, &numbered) in used.iter().enumerate() {
            board.numbers[numbered] = number;
        }
        for (place, &numbered) in used.iter().enumerate() {
            for &head in &layout.places[numbered].heads {
                if statistics.is_used[head] {
                    board.heads_of[place].set(board.numbers[head], true);
                    board.places_of[board.numbers[head]].set(place, true);
                }
            }
        }
        for (index, (link, usage)) in layout.links.iter().zip(&statistics.links).enumerate() {
            if usage.most > 0 {
                let ends = [board.numbers[link.head], board.numbers[link.to]];
                let is_rare = usage.openings * tuning::RARE_ODDS <= statistics.openings;
                board.between[ends[0] * size + ends[1]] =
                    board.add_link(ends, usage.most, is_rare, LinkSource::Link(index));
            }
        }
        board.moves = board.links.len();
        for (number, &place) in used.iter().enumerate() {
            if statistics.is_ever_misere[place] {
                let most = statistics.is_ever_normal[place].into();
                let escape = board.add_link([number; 2], most, false, LinkSource::Escape { place });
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
        source: LinkSource,
    ) -> LinkId {
        let link = self.links.len() as LinkId;
        self.links.push(LinkInfo {
            head: head as u16,
            to: to as u16,
            first: self.link_of.len() as Threshold,
            most: most as u16,
            is_rare,
            key: mix(u64::from(link) + 1),
        });
        self.sources.push(source);
        self.link_of.extend((0..=most).map(|_| link));
        link
    }

    #[inline(always)]
    pub fn link(&self, link: LinkId) -> &LinkInfo {
        &self.links[usize::from(link)]
    }

    /// The link from a head to a place, which must exist.
    #[inline(always)]
    pub fn between(&self, head: usize, to: usize) -> LinkId {
        self.between[head * self.size + to]
    }

    /// A set without boxes that describes this board in the network's numbers, under normal play.
    pub fn describe(&self, layout: &BitLayout) -> BoxSet {
        let place = |(&place, heads): (&usize, &Bits<W>)| {
            let node = layout.places[place].node;
            (node != NONE).then(|| (node, heads.map(|head| head as u16).collect()))
        };
        let head = |&head: &usize| layout.heads.get(head).copied();
        let link = |(info, &source): (&LinkInfo, &LinkSource)| BoardLink {
            kind: match source {
                LinkSource::Link(index) => LinkKind::Move(layout.links[index].arc),
                LinkSource::Escape { place } => LinkKind::StuckLoses(layout.places[place].node),
            },
            most: info.most,
            is_rare: info.is_rare,
        };
        BoxSet {
            id: 0,
            misere: false,
            places: self.used.iter().zip(&self.heads_of).map(place).collect(),
            heads: self.used.iter().map(head).collect(),
            links: self.links.iter().zip(&self.sources).map(link).collect(),
            words: Vec::new(),
        }
    }

    /// The place that an opening's token stands on.
    pub fn token(&self, opening: &Opening) -> usize {
        self.numbers[opening.token]
    }

    /// How many copies of each link an opening has.
    pub fn counts(&self, opening: &Opening) -> impl Iterator<Item = u16> {
        self.sources.iter().map(|&source| match source {
            LinkSource::Link(index) => opening.counts[index] as u16,
            LinkSource::Escape { place } => u16::from(!opening.misere_places.has(place)),
        })
    }
}
