//! Finds virtual connections of one side, by Anshelevich's H-search (2000).
//!
//! A *full* connection joins two points even if the opponent moves first, and a *semi* one if its owner
//! does. Its *carrier* is the empty cells that it needs. A point is an empty cell or an *anchor*: an
//! edge, or a group of the side's stones. To save time, each connection has an anchor at one end.

use super::board::HexBoard;
use crate::collections::cells::Cells;

/// Two points keep at most so many connections of each kind, and the two edges so many.
const MOST_FULL: usize = 6;
const MOST_SEMI: usize = 10;
const MOST_BETWEEN_EDGES: usize = 64;

/// The edges are the first two points.
const EDGES: usize = 2;

#[derive(Debug, Clone)]
struct Links<C> {
    /// Those that have been combined with all earlier ones.
    full: Vec<C>,
    /// All that have been found.
    found: Vec<C>,
    semi: Vec<C>,
}

#[derive(Debug, Clone)]
pub(super) struct Connections<C> {
    anchors: usize,
    /// For each point, its cell if it is an empty one.
    cells: Vec<C>,
    /// The point of each empty cell.
    points: [u8; 128],
    empty: C,
    /// By the lower point, which is an anchor, and then by the other.
    links: Vec<Links<C>>,
    waiting: Vec<(usize, usize, C)>,
}

impl<C: Cells> Connections<C> {
    pub fn new() -> Self {
        Self {
            anchors: 0,
            cells: Vec::new(),
            points: [0; 128],
            empty: C::NONE,
            links: Vec::new(),
            waiting: Vec::new(),
        }
    }

    /// The carrier of a full connection between the edges, which the stones must not join yet.
    #[inline(always)]
    pub fn search(&mut self, board: &HexBoard<C>, side: usize, own: C, empty: C) -> Option<C> {
        self.begin(board, side, own, empty);
        let mut next = 0;
        while let Some(&(anchor, point, carrier)) = self.waiting.get(next) {
            next += 1;
            if let Some(&carrier) = self.links[1].found.first() {
                return Some(carrier);
            }
            let index = self.index(anchor, point);
            if self.links[index].found.contains(&carrier) {
                self.extend(board, point, anchor, carrier);
                self.extend(board, anchor, point, carrier);
                self.links[index].full.push(carrier);
            }
        }
        None
    }

    /// The carriers of the semi connections between the edges that `search` has found.
    pub fn semis(&self) -> &[C] {
        &self.links[1].semi
    }

    #[inline(always)]
    fn index(&self, one: usize, other: usize) -> usize {
        one.min(other) * self.cells.len() + one.max(other)
    }

    /// Numbers the points, and joins each anchor to the empty cells next to it.
    #[inline(always)]
    fn begin(&mut self, board: &HexBoard<C>, side: usize, own: C, empty: C) {
        let mut liberties = [C::NONE; EDGES + 64];
        let mut rest = own;
        for (liberties, edge) in liberties.iter_mut().zip(board.edges[side]) {
            let group = board.group(edge, own);
            *liberties = (edge | board.around(group)) & empty;
            rest &= !group;
        }
        self.anchors = EDGES;
        while rest.any() {
            let group = board.group(rest.lowest(), rest);
            liberties[self.anchors] = board.around(group) & empty;
            self.anchors += usize::from(liberties[self.anchors].are_several());
            rest ^= group;
        }
        self.empty = empty;
        self.cells.clear();
        self.cells.resize(self.anchors, C::NONE);
        for cell in empty.singles() {
            self.points[cell.first()] = self.cells.len() as u8;
            self.cells.push(cell);
        }
        let pairs = self.anchors * self.cells.len();
        let unlinked = || Links {
            full: Vec::new(),
            found: Vec::new(),
            semi: Vec::new(),
        };
        self.links
            .resize_with(pairs.max(self.links.len()), unlinked);
        for links in &mut self.links[..pairs] {
            links.full.clear();
            links.found.clear();
            links.semi.clear();
        }
        self.waiting.clear();
        for (anchor, liberties) in liberties[..self.anchors].iter().enumerate() {
            for cell in liberties.numbers() {
                self.add_full(anchor, self.points[cell].into(), C::NONE);
            }
        }
    }

    /// Joins a full connection from `end` to `middle` with each that goes on from there.
    #[inline(always)]
    fn extend(&mut self, board: &HexBoard<C>, end: usize, middle: usize, carrier: C) {
        if middle < EDGES {
            return;
        }
        let (key, taken) = (self.cells[middle], carrier | self.cells[end]);
        let are_anchors = end.max(middle) < self.anchors;
        let others = if are_anchors {
            self.cells.len()
        } else {
            self.anchors
        };
        for other in (0..others).filter(|&other| other != end && other != middle) {
            if carrier.meets(self.cells[other]) {
                continue;
            }
            let index = self.index(middle, other);
            for at in 0..self.links[index].full.len() {
                let further = self.links[index].full[at];
                if further.meets(taken) {
                } else if key.any() {
                    self.add_semi(end, other, carrier | further | key);
                } else {
                    self.add_full(end, other, carrier | further);
                }
            }
        }
        if key.any() {
            self.extend_to_cells(board, end, key, carrier);
        }
    }

    /// The same from an empty cell to its neighbours, and to the cells that a bridge joins it to.
    #[inline(always)]
    fn extend_to_cells(&mut self, board: &HexBoard<C>, anchor: usize, key: C, carrier: C) {
        let free = self.empty & !carrier;
        let ring = board.facing(key).map(|cell| cell & free);
        for way in 0..6 {
            let (one, other) = (ring[way], ring[(way + 1) % 6]);
            if !one.any() {
                continue;
            }
            self.add_semi(anchor, self.points[one.first()].into(), carrier | key);
            let far = board.facing(other)[way] & free;
            if far.any() {
                let point = self.points[far.first()].into();
                self.add_semi(anchor, point, carrier | key | one | other);
            }
        }
    }

    #[inline(always)]
    fn add_full(&mut self, one: usize, other: usize, carrier: C) {
        let index = self.index(one, other);
        if keep_if_least(&mut self.links[index].found, carrier, MOST_FULL) {
            self.waiting.push((one.min(other), one.max(other), carrier));
        }
    }

    /// Semi connections whose carriers have no cell in common make a full one.
    #[inline(always)]
    fn add_semi(&mut self, one: usize, other: usize, carrier: C) {
        let index = self.index(one, other);
        let links = &mut self.links[index];
        let most = if index == 1 {
            MOST_BETWEEN_EDGES
        } else {
            MOST_SEMI
        };
        if has_subset(&links.found, carrier) || !keep_if_least(&mut links.semi, carrier, most) {
            return;
        }
        if links.semi.iter().copied().fold(carrier, C::bitand).any() {
            return;
        }
        let (mut common, mut union) = (carrier, carrier);
        while common.any() {
            let cost = |&semi: &C| 4 * (common & semi).count() + (semi & !union).count();
            let shrinking = links
                .semi
                .iter()
                .copied()
                .filter(|&semi| common.meets(!semi));
            let best = shrinking
                .min_by_key(cost)
                .expect("they have no cell in common");
            common &= best;
            union |= best;
        }
        self.add_full(one, other, union);
    }
}

#[inline(always)]
fn has_subset<C: Cells>(carriers: &[C], carrier: C) -> bool {
    carriers.iter().any(|other| !other.meets(!carrier))
}

/// Adds a carrier in place of those that hold it, unless it holds another or there is no room.
#[inline(always)]
fn keep_if_least<C: Cells>(carriers: &mut Vec<C>, carrier: C, most: usize) -> bool {
    if has_subset(carriers, carrier) {
        return false;
    }
    carriers.retain(|&other| carrier.meets(!other));
    let has_room = carriers.len() < most;
    carriers.extend(has_room.then_some(carrier));
    has_room
}
