//! A game's board as a small graph, for pictures.

use std::collections::BTreeMap;

use super::outcome::Outcome;
use crate::collections::lists::{Lists, Side};
use crate::collections::numbering::Numbering;

/// The vertices of a graph game or the keys of a word chain, around the current position.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Map {
    /// The places shown, nearest first.
    pub places: Vec<Place>,
    /// The edges or words between them.
    pub links: Vec<Link>,
    /// Whether links lead one way only.
    pub is_directed: bool,
    /// How many places there are, shown or not.
    pub size: usize,
    /// In a word chain, only the words that the reductions leave are shown.
    pub is_core: bool,
    /// In a word chain, the indices of a key and of another whose words may follow it too.
    pub alternatives: Vec<[usize; 2]>,
}

/// A vertex or a key.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// Its label.
    pub name: String,
    /// For the player to move, in one round: from a vertex as a fresh start, or from a key with the words left.
    pub outcome: Outcome,
    /// Play stands here.
    pub is_here: bool,
    /// Play has destroyed it.
    pub is_used: bool,
    /// The marked move leads here.
    pub is_marked: bool,
}

/// All the edges or words from one place to another.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The index of the place that it leaves.
    pub from: usize,
    /// The index of the place that it leads to.
    pub to: usize,
    /// How many of them are left; 0 if play has destroyed all.
    pub count: usize,
    /// In a word chain, one of the words; the marked one, if that is among them.
    pub example: Option<String>,
    /// The marked move goes this way.
    pub is_marked: bool,
}

/// A game's whole graph, from which a [`Map`] is cut.
pub(crate) struct WholeMap<'a> {
    pub vertices: usize,
    pub edges: &'a [[u32; 2]],
    pub is_directed: bool,
    pub here: &'a [u32],
    /// Where the marked move comes from, unless it places the token, and where it leads.
    pub marked: Option<(Option<u32>, u32)>,
    /// Whether a vertex without edges is a place.
    pub keeps_lone: bool,
}

impl WholeMap<'_> {
    /// The map with its places not yet named or judged, and the vertex of each.
    pub fn cut(&self, most: usize) -> (Map, Vec<u32>) {
        let neighbours = Lists::of_edges(self.vertices, self.edges, Side::Neighbours);
        let roots = self.roots();
        let is_place = |vertex: &u32| {
            self.keeps_lone || !neighbours[*vertex].is_empty() || roots.contains(vertex)
        };
        let all_places = (0..self.vertices as u32).filter(is_place);
        let size = all_places.clone().count();

        let most = most.min(size);
        let mut shown = ShownVertices::default();
        spread(&mut shown, &roots, &neighbours, most);
        // What is out of reach follows, a component at a time.
        for vertex in all_places {
            if shown.len() == most {
                break;
            }
            spread(&mut shown, &[vertex], &neighbours, most);
        }
        let places = shown.items.iter().map(|&vertex| self.place(vertex));
        let map = Map {
            places: places.collect(),
            links: self.links(&shown),
            is_directed: self.is_directed,
            size,
            is_core: false,
            alternatives: Vec::new(),
        };
        (map, shown.items)
    }

    /// The vertices to show first: where play stands, and the ends of the marked move.
    fn roots(&self) -> Vec<u32> {
        let mut roots = self.here.to_vec();
        if let Some((from, to)) = self.marked {
            roots.extend(from);
            roots.push(to);
        }
        roots
    }

    fn place(&self, vertex: u32) -> Place {
        Place {
            name: String::new(),
            outcome: Outcome::Unknown,
            is_here: self.here.contains(&vertex),
            is_used: false,
            is_marked: self.marked.is_some_and(|(_, to)| to == vertex),
        }
    }

    fn links(&self, shown: &ShownVertices) -> Vec<Link> {
        let mut counts = BTreeMap::new();
        for &edge in self.edges {
            if let Some(ends) = self.link_ends(edge, shown) {
                *counts.entry(ends).or_default() += 1;
            }
        }
        let marked = self
            .marked
            .and_then(|(from, to)| self.link_ends([from?, to], shown));
        counts
            .into_iter()
            .map(|([from, to], count)| Link {
                from,
                to,
                count,
                example: None,
                is_marked: marked == Some([from, to]),
            })
            .collect()
    }

    /// The indices of the places that an edge joins, if both are shown.
    #[inline]
    fn link_ends(&self, [from, to]: [u32; 2], shown: &ShownVertices) -> Option<[usize; 2]> {
        let from = shown.find(&from)? as usize;
        let to = shown.find(&to)? as usize;
        if self.is_directed {
            Some([from, to])
        } else {
            Some([from.min(to), from.max(to)])
        }
    }
}

/// The vertices that a map shows, in the order of a breadth-first search.
type ShownVertices = Numbering<Vec<u32>>;

/// Adds the roots and all that they reach, nearest first, until `most` are shown.
fn spread(shown: &mut ShownVertices, roots: &[u32], neighbours: &Lists, most: usize) {
    let add = |shown: &mut ShownVertices, vertices: &[u32]| {
        for &vertex in vertices {
            if shown.len() < most {
                shown.insert(vertex);
            }
        }
    };
    let mut next = shown.len();
    add(shown, roots);
    while next < shown.len() && shown.len() < most {
        add(shown, &neighbours[shown.items[next]]);
        next += 1;
    }
}
