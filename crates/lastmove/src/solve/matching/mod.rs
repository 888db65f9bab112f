//! Which vertices some maximum matching leaves uncovered.
//!
//! In undirected vertex geography the mover wins exactly when every maximum matching covers the
//! start (Fraenkel, Scheinerman and Ullman, 1993). By the Gallai-Edmonds theorem, the others are
//! the even vertices of the alternating forest that Edmonds's algorithm ends with.
//!
//! The Karp-Sipser heuristic finds nearly all of the matching. Then alternating trees grow from
//! all uncovered vertices at once. When two meet, the matching grows and just those two are torn
//! down; the rest are kept, and take over the freed vertices. Blossoms are sets in a union-find
//! structure, and paths through them are recovered from bridges, as in Gabow's implementation.

mod ears;
mod karp_sipser;

use std::hint::select_unpredictable;

use crate::collections::NONE;
use crate::collections::lists::Lists;
use crate::collections::prefetch::prefetch;
use karp_sipser::karp_sipser;

/// Vertices whose memory is asked for together.
const BATCH: usize = 32;

/// A maximum matching.
#[derive(Debug)]
pub(crate) struct Matching {
    vertices: Vec<Vertex>,
}

/// Half a cache line.
#[derive(Debug, Clone, Copy)]
struct Vertex {
    mate: u32,
    /// Twice the number of its tree, plus one if it is odd; `NONE` outside the forest.
    tag: u32,
    /// Leads to the base of its blossom.
    base: u32,
    /// The even vertex from which it and its mate were reached.
    parent: u32,
    /// For an odd vertex that a blossom made even, the edge that closed the blossom.
    bridge: [u32; 2],
    /// The vertex that joined the same tree just before.
    previous: u32,
    mark: u32,
}

impl Vertex {
    const OUTSIDE: Self = Self {
        mate: NONE,
        tag: NONE,
        base: NONE,
        parent: NONE,
        bridge: [NONE; 2],
        previous: NONE,
        mark: 0,
    };

    fn is_even(&self) -> bool {
        self.tag & 1 == 0
    }
}

impl Matching {
    pub fn maximum(neighbours: &Lists) -> Self {
        let outside = |mate| Vertex {
            mate,
            ..Vertex::OUTSIDE
        };
        let vertices = karp_sipser(neighbours).into_iter().map(outside).collect();
        Self {
            vertices: Grower::new(neighbours, vertices).finish(),
        }
    }

    pub fn mate(&self, vertex: u32) -> Option<u32> {
        Some(self.vertices[vertex as usize].mate).filter(|&mate| mate != NONE)
    }

    /// Whether every maximum matching covers the vertex.
    pub fn is_essential(&self, vertex: u32) -> bool {
        !self.vertices[vertex as usize].is_even()
    }
}

#[derive(Debug)]
struct Tree {
    /// The last vertex to join. `Vertex::previous` leads to all others.
    last: u32,
    /// How many of its odd vertices blossoms have made even.
    shrunk: u32,
    standing: bool,
}

struct Grower<'a> {
    neighbours: &'a Lists,
    vertices: Vec<Vertex>,
    trees: Vec<Tree>,
    /// Even vertices whose edges are still to be followed.
    queue: Vec<u32>,
    fallen: Vec<u32>,
    rematches: Vec<[u32; 2]>,
    stamp: u32,
    /// Once a tree has shrunk more than `large` vertices, `ripe` names a blossom to add ears to.
    large: u32,
    ripe: u32,
}

impl<'a> Grower<'a> {
    fn new(neighbours: &'a Lists, vertices: Vec<Vertex>) -> Self {
        let (trees, queue, fallen, rematches) = Default::default();
        let is_well_connected = neighbours.items.len() >= ears::LEAST_DEGREE * vertices.len();
        let large = if is_well_connected {
            vertices.len() as u32 / ears::LARGE_SHARE
        } else {
            u32::MAX
        };
        let mut grower = Self {
            large,
            ripe: NONE,
            neighbours,
            vertices,
            trees,
            queue,
            fallen,
            rematches,
            stamp: 0,
        };
        for root in 0..neighbours.len() as u32 {
            if grower.at(root).mate == NONE {
                grower.trees.push(Tree {
                    last: NONE,
                    shrunk: 0,
                    standing: true,
                });
                grower.join(root, 2 * (grower.trees.len() as u32 - 1), NONE);
                grower.queue.push(root);
            }
        }
        grower
    }

    fn finish(mut self) -> Vec<Vertex> {
        let mut wave = Vec::new();
        while !self.queue.is_empty() || !self.fallen.is_empty() {
            while !self.queue.is_empty() {
                std::mem::swap(&mut wave, &mut self.queue);
                self.follow_wave(&wave);
                wave.clear();
            }
            self.hand_over_fallen();
        }
        self.vertices
    }

    fn follow_wave(&mut self, wave: &[u32]) {
        for (index, batch) in wave.chunks(BATCH).enumerate() {
            self.follow_batch(batch);
            let ripe = std::mem::replace(&mut self.ripe, NONE);
            if ripe != NONE && self.trees[self.vertices[ripe as usize].tag as usize / 2].standing {
                self.queue
                    .extend_from_slice(&wave[index * BATCH + batch.len()..]);
                // Doubling bounds the number of sweeps.
                self.large = 2 * self.large + 1;
                return self.add_ears(ripe);
            }
        }
    }

    /// Asks for memory in stages, each of which needs the one before, and then does the work.
    fn follow_batch(&mut self, evens: &[u32]) {
        evens
            .iter()
            .for_each(|&even| prefetch(&self.vertices, even as usize));
        self.neighbours.visit_all(evens, |_, others| {
            others
                .iter()
                .for_each(|&other| prefetch(&self.vertices, other as usize))
        });
        for &even in evens {
            for &other in self.neighbours[even].iter().chain([&even]) {
                // A vertex deep in a blossom needs no more. Asking for it again costs nothing.
                let found = &self.vertices[other as usize];
                let is_inside = (found.tag != NONE) & (found.base != other);
                prefetch(
                    &self.vertices,
                    select_unpredictable(is_inside, other, found.mate) as usize,
                );
                prefetch(
                    &self.vertices,
                    select_unpredictable(is_inside | (found.tag == NONE), other, found.parent)
                        as usize,
                );
            }
        }
        evens.iter().for_each(|&even| self.follow_edges(even));
    }

    #[inline(always)]
    fn at(&mut self, vertex: u32) -> &mut Vertex {
        &mut self.vertices[vertex as usize]
    }

    #[inline(always)]
    fn join(&mut self, vertex: u32, tag: u32, parent: u32) {
        let previous = std::mem::replace(&mut self.trees[tag as usize / 2].last, vertex);
        *self.at(vertex) = Vertex {
            mate: self.at(vertex).mate,
            tag,
            base: vertex,
            parent,
            previous,
            ..Vertex::OUTSIDE
        };
    }

    #[inline(always)]
    fn grow(&mut self, even: u32, outside: u32) {
        let (tag, mate) = (self.at(even).tag, self.at(outside).mate);
        self.join(outside, tag + 1, even);
        self.join(mate, tag, even);
        self.queue.push(mate);
    }

    fn follow_edges(&mut self, even: u32) {
        let (tag, neighbours) = (self.at(even).tag, self.neighbours);
        if !self.trees[tag as usize / 2].standing {
            return;
        }
        // Points straight at the base, so that most edges within a blossom are seen to be so.
        self.at(even).base = self.base(even);
        for &other in &neighbours[even] {
            let found = *self.at(other);
            if found.tag == NONE {
                self.grow(even, other);
            } else if found.tag == tag {
                if found.base != self.at(even).base {
                    self.shrink(even, other);
                }
            } else if found.is_even() && self.trees[found.tag as usize / 2].standing {
                self.augment(even, other);
                for tree in [tag / 2, found.tag / 2] {
                    self.trees[tree as usize].standing = false;
                    self.fallen.push(tree);
                }
                return;
            }
        }
    }

    /// Frees the vertices of fallen trees, and lets standing trees grow into them.
    fn hand_over_fallen(&mut self) {
        let mut freed = Vec::new();
        for tree in std::mem::take(&mut self.fallen) {
            let mut member = self.trees[tree as usize].last;
            while member != NONE {
                freed.push(member);
                self.at(member).tag = NONE;
                member = self.at(member).previous;
            }
        }
        // All contacts are found before any tree grows. Otherwise one tree would flood the
        // whole region, only to fall again.
        let mut contacts = Vec::new();
        for (index, &vertex) in freed.iter().enumerate() {
            self.neighbours.prefetch_along(&freed, index, |&other| {
                prefetch(&self.vertices, other as usize)
            });
            let even = self.neighbours[vertex]
                .iter()
                .find(|&&other| self.vertices[other as usize].is_even());
            contacts.extend(even.map(|&even| [even, vertex]));
        }
        for [even, vertex] in contacts {
            // If it has just joined as even, its own turn in the queue finds this edge.
            if self.at(vertex).tag == NONE {
                self.grow(even, vertex);
            }
        }
    }

    #[inline(always)]
    fn base(&mut self, mut vertex: u32) -> u32 {
        while self.at(vertex).base != vertex {
            let above = self.at(vertex).base;
            self.at(vertex).base = self.at(above).base;
            vertex = self.at(vertex).base;
        }
        vertex
    }

    /// The base of the next blossom towards the root.
    fn above(&mut self, base: u32) -> u32 {
        match self.at(base).parent {
            NONE => NONE,
            parent => self.base(parent),
        }
    }

    /// Shrinks the odd cycle that an edge between two even vertices of one tree closes.
    fn shrink(&mut self, a: u32, b: u32) {
        let bases = [self.base(a), self.base(b)];
        if bases[0] == bases[1] {
            return;
        }
        let (top, tree) = (self.common_ancestor(bases), self.at(a).tag as usize / 2);
        for mut base in bases {
            while base != top {
                let (odd, next) = (self.at(base).mate, self.above(base));
                self.at(base).base = top;
                self.at(odd).base = top;
                self.at(odd).tag -= 1;
                self.at(odd).bridge = [a, b];
                self.queue.push(odd);
                self.trees[tree].shrunk += 1;
                base = next;
            }
        }
        if self.trees[tree].shrunk > self.large {
            self.ripe = top;
        }
    }

    /// Climbs from both sides in turn, so that the cost is in proportion to the blossom.
    fn common_ancestor(&mut self, mut sides: [u32; 2]) -> u32 {
        if self.stamp == u32::MAX {
            self.vertices.iter_mut().for_each(|vertex| vertex.mark = 0);
            self.stamp = 0;
        }
        self.stamp += 1;
        loop {
            if sides[0] != NONE {
                if std::mem::replace(&mut self.vertices[sides[0] as usize].mark, self.stamp)
                    == self.stamp
                {
                    return sides[0];
                }
                sides[0] = self.above(sides[0]);
            }
            sides.swap(0, 1);
        }
    }

    /// Matches the ends of an edge between two trees, and flips the paths to both roots.
    fn augment(&mut self, a: u32, b: u32) {
        self.rematches.extend([[a, b], [b, a]]);
        while let Some([even, mate]) = self.rematches.pop() {
            let old = std::mem::replace(&mut self.at(even).mate, mate);
            if old == NONE || self.at(old).mate != even {
                continue;
            }
            match self.at(even).bridge {
                [NONE, _] => {
                    let parent = self.at(old).parent;
                    self.at(old).mate = parent;
                    self.rematches.push([parent, old]);
                }
                [a, b] => self.rematches.extend([[a, b], [b, a]]),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;
    use crate::collections::lists::Side;

    /// Checks that the result is a matching, and proves it maximum by the Tutte-Berge formula.
    fn checked_size(vertices: usize, edges: &[[u32; 2]]) -> usize {
        let neighbours = Lists::of_edges(vertices, edges, Side::Neighbours);
        let matching = Matching::maximum(&neighbours);
        let all = 0..vertices as u32;
        let pairs: Vec<_> = all
            .clone()
            .filter_map(|vertex| Some((vertex, matching.mate(vertex)?)))
            .collect();
        assert!(
            pairs
                .iter()
                .all(|&(a, b)| a != b && matching.mate(b) == Some(a) && neighbours[a].contains(&b))
        );
        let is_barrier = |vertex: u32| {
            matching.is_essential(vertex)
                && neighbours[vertex]
                    .iter()
                    .any(|&other| !matching.is_essential(other))
        };
        let mut components = crate::collections::union_find::UnionFind::new(vertices);
        edges
            .iter()
            .filter(|&&[a, b]| !is_barrier(a) && !is_barrier(b))
            .for_each(|&[a, b]| _ = components.join(a, b));
        let mut sizes = vec![0; vertices];
        all.clone()
            .filter(|&vertex| !is_barrier(vertex))
            .for_each(|vertex| sizes[components.find(vertex) as usize] += 1);
        let odd = sizes.iter().filter(|&&size| size % 2 == 1).count();
        assert_eq!(
            vertices - pairs.len() + all.filter(|&vertex| is_barrier(vertex)).count(),
            odd
        );
        pairs.len() / 2
    }

    #[test]
    fn a_vertex_is_essential_when_the_matching_shrinks_without_it() {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..9000 {
            let vertices = rng.u32(2..300);
            // Short edges make many nested blossoms; even degrees leave the heuristic guessing.
            let reach = rng.u32(2..=vertices);
            let edges: Vec<_> = (0..rng.u32(vertices..[2, 3, 4][round % 3] * vertices))
                .map(|index| {
                    let from = if round % 2 == 0 {
                        index
                    } else {
                        rng.u32(..vertices)
                    };
                    [from % vertices, (from + rng.u32(..reach)) % vertices]
                })
                .collect();
            let (size, gone) = (checked_size(vertices as usize, &edges), rng.u32(..vertices));
            let rest: Vec<_> = edges
                .iter()
                .copied()
                .filter(|edge| !edge.contains(&gone))
                .collect();
            let matching = Matching::maximum(&Lists::of_edges(
                vertices as usize,
                &edges,
                Side::Neighbours,
            ));
            assert_eq!(
                matching.is_essential(gone),
                checked_size(vertices as usize, &rest) < size
            );
        }
    }

    /// Ears that a later augmenting path runs through must lead it right.
    #[test]
    fn dense_clusters_with_few_edges_between_them_get_a_maximum_matching() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..6000 {
            let (size, clusters) = (rng.u32(3..40), rng.u32(2..7));
            let mut edges = Vec::new();
            for first in (0..clusters).map(|cluster| cluster * size) {
                edges.extend(
                    (0..rng.u32(2 * size..4 * size))
                        .map(|_| [(); 2].map(|()| first + rng.u32(..size))),
                );
            }
            edges.extend(
                (0..rng.u32(1..2 * clusters)).map(|_| [(); 2].map(|()| rng.u32(..size * clusters))),
            );
            checked_size((size * clusters) as usize, &edges);
        }
    }

    #[test]
    fn sizes_are_those_of_library_checker() {
        let Some(data) = std::env::var_os("LASTMOVE_DATA") else {
            return writeln!(
                std::io::stderr(),
                "skipped the matching sizes: LASTMOVE_DATA is not set"
            )
            .unwrap();
        };
        let paths = std::fs::read_dir(std::path::Path::new(&data).join("judge/matching"))
            .unwrap()
            .map(|entry| entry.unwrap().path());
        let cases: Vec<_> = paths
            .filter(|path| path.extension().is_some_and(|extension| extension == "in"))
            .collect();
        assert!(!cases.is_empty());
        for path in cases {
            let input = crate::Input::new("case", std::fs::read(&path).unwrap());
            let graph =
                crate::Graph::read_with(input, Some(crate::GraphFormat::Counted), None).unwrap();
            let answer = std::fs::read_to_string(path.with_extension("out")).unwrap();
            assert_eq!(
                checked_size(graph.vertex_count(), &graph.edges).to_string(),
                answer.lines().next().unwrap(),
                "{path:?}"
            );
        }
    }
}
