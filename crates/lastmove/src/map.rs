//! A game's board as a small graph, for pictures.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use crate::collections::lists::{Lists, Side};
use crate::outcome::Outcome;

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

/// A whole board, before it is cut.
pub(crate) struct Terrain<'a> {
    pub vertices: usize,
    pub edges: &'a [[u32; 2]],
    pub is_directed: bool,
    pub here: &'a [u32],
    /// Where the marked move comes from, unless it places the token, and where it leads.
    pub marked: Option<(Option<u32>, u32)>,
    /// Whether a vertex without edges is a place.
    pub keeps_lone: bool,
}

impl Terrain<'_> {
    /// The map with its places not yet named or judged, and the vertex of each.
    pub fn cut(&self, most: usize) -> (Map, Vec<u32>) {
        let neighbours = Lists::of_edges(self.vertices, self.edges, Side::Neighbours);
        let marked = self
            .marked
            .into_iter()
            .flat_map(|(from, to)| from.into_iter().chain([to]));
        let roots: Vec<u32> = self.here.iter().copied().chain(marked).collect();
        let is_place = |vertex: &u32| {
            self.keeps_lone || !neighbours[*vertex].is_empty() || roots.contains(vertex)
        };
        let mut elsewhere = (0..self.vertices as u32).filter(is_place);
        let size = elsewhere.clone().count();
        let mut shown = Shown {
            vertices: Vec::new(),
            indices: HashMap::new(),
            most: most.min(size),
        };
        shown.extend(&roots);
        let mut visited = 0;
        while shown.vertices.len() < shown.most {
            match shown.vertices.get(visited) {
                Some(&vertex) => shown.extend(&neighbours[vertex]),
                None => {
                    shown.extend(elsewhere.next().as_slice());
                    continue;
                }
            }
            visited += 1;
        }
        let place = |vertex: &u32| Place {
            name: String::new(),
            outcome: Outcome::Unknown,
            is_here: self.here.contains(vertex),
            is_used: false,
            is_marked: self.marked.is_some_and(|(_, to)| to == *vertex),
        };
        let places = shown.vertices.iter().map(place).collect();
        (
            Map {
                places,
                links: self.links(&shown.indices),
                is_directed: self.is_directed,
                size,
                is_core: false,
            },
            shown.vertices,
        )
    }

    fn links(&self, indices: &HashMap<u32, usize>) -> Vec<Link> {
        let ends = |[from, to]: [u32; 2]| {
            let [from, to] = [*indices.get(&from)?, *indices.get(&to)?];
            Some(if self.is_directed {
                [from, to]
            } else {
                [from.min(to), from.max(to)]
            })
        };
        let mut counts = BTreeMap::new();
        self.edges
            .iter()
            .filter_map(|&edge| ends(edge))
            .for_each(|ends| *counts.entry(ends).or_default() += 1);
        let marked = self.marked.and_then(|(from, to)| ends([from?, to]));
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
}

struct Shown {
    vertices: Vec<u32>,
    indices: HashMap<u32, usize>,
    most: usize,
}

impl Shown {
    fn extend(&mut self, vertices: &[u32]) {
        for &vertex in vertices {
            if self.vertices.len() < self.most
                && self.indices.try_insert(vertex, self.vertices.len()).is_ok()
            {
                self.vertices.push(vertex);
            }
        }
    }
}
