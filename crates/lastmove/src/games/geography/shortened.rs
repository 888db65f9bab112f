//! A smaller directed graph whose starts have the outcomes of those that are still open.
//!
//! A *run* is a path of vertices that each have one way in from their component, and one way on.
//! Play goes through it whole, or begins in it and may later be stuck in its first part. So only the
//! parity of its length matters, and of a start's place in it; except that a start on its first
//! vertex leaves no way in. Three or four vertices can therefore stand for any run.

use super::cycles::Condensed;
use super::rules::{Burn, GeographyRules};
use super::trails::GeographyTrails;
use crate::answer::{Convention, Outcome};
use crate::arena::Question;
use crate::collections::NONE;
use crate::input::graph::Graph;

/// A saved search knows only the whole graph, so a small gain is not worth having.
const LEAST_GAIN: usize = 256;

/// The first two vertices stand for all that are decided: one has no move, and one leads to it.
const STUCK: u32 = 0;
const BEFORE_STUCK: u32 = 1;

pub(super) struct Shortened {
    trails: GeographyTrails,
    /// For each vertex of the whole graph, the one that stands for it.
    stand_ins: Vec<u32>,
}

/// The whole graph, with what is known of its starts.
struct Whole<'a> {
    graph: &'a Condensed,
    outcomes: &'a [Outcome],
    convention: Convention,
}

impl Whole<'_> {
    fn is_open(&self, vertex: u32) -> bool {
        self.outcomes[vertex as usize] == Outcome::Unknown
    }

    /// Under normal play, a move that leaves for a win is as good as none.
    fn moves(&self, from: u32) -> impl Iterator<Item = u32> {
        let is_useless = move |to: u32| {
            let is_win = self.outcomes[to as usize] == Outcome::Win;
            is_win && !self.convention.is_misere()
        };
        let all = self.graph.successors[from].iter().copied();
        all.filter(move |&to| !is_useless(to))
    }

    /// For each vertex that is in a run, the one after it.
    fn runs(&self) -> Vec<Option<u32>> {
        let mut ways_in = vec![0; self.outcomes.len()];
        for (from, &to) in self.graph.successors.pairs() {
            ways_in[to as usize] += u32::from(self.graph.is_inside(from, to));
        }
        let onward = |from: u32| {
            let mut moves = self.moves(from);
            let to = moves.next().filter(|_| moves.next().is_none())?;
            let stays = self.is_open(from) && self.is_open(to) && self.graph.is_inside(from, to);
            (stays && ways_in[from as usize] == 1).then_some(to)
        };
        (0..self.outcomes.len() as u32).map(onward).collect()
    }

    /// Each vertex's stand-in, and the edges among those.
    fn shorten(&self) -> (Vec<u32>, Vec<[u32; 2]>) {
        let onward = self.runs();
        let vertices = 0..self.outcomes.len() as u32;
        let stuck_outcome = self.convention.if_stuck();
        let mut follows_run = vec![false; onward.len()];
        for &to in onward.iter().flatten() {
            follows_run[to as usize] = true;
        }

        let mut stand_ins = vec![NONE; onward.len()];
        let mut edges = vec![[BEFORE_STUCK, STUCK]];
        // Edges whose far end is still a vertex of the whole graph.
        let mut leaving = Vec::new();
        let mut next = BEFORE_STUCK + 1;
        for first in vertices.clone() {
            if onward[first as usize].is_none() || follows_run[first as usize] {
                continue;
            }
            let mut length = 0;
            let mut at = first;
            while let Some(to) = onward[at as usize] {
                stand_ins[at as usize] = next + place_in_run(length);
                length += 1;
                at = to;
            }
            let kept = if length <= 4 { length } else { 4 - length % 2 };
            let last = next + kept - 1;
            edges.extend((next..last).map(|from| [from, from + 1]));
            leaving.push([last, at]);
            next = last + 1;
        }
        for vertex in vertices {
            if stand_ins[vertex as usize] != NONE {
                continue;
            }
            stand_ins[vertex as usize] = match self.outcomes[vertex as usize] {
                Outcome::Unknown => {
                    leaving.extend(self.moves(vertex).map(|to| [next, to]));
                    next += 1;
                    next - 1
                }
                outcome if outcome == stuck_outcome => STUCK,
                _ => BEFORE_STUCK,
            };
        }
        for [from, to] in leaving {
            edges.push([from, stand_ins[to as usize]]);
        }
        (stand_ins, edges)
    }
}

/// Where the vertex at this place of a run has its stand-in, both counted from 0.
fn place_in_run(place: u32) -> u32 {
    if place == 0 { 0 } else { 2 - place % 2 }
}

impl Shortened {
    /// `None` unless it is much smaller. The outcomes must hold however play comes to a vertex.
    pub fn new(
        graph: &Condensed,
        outcomes: &[Outcome],
        burn: Burn,
        convention: Convention,
    ) -> Option<Self> {
        let whole = Whole {
            graph,
            outcomes,
            convention,
        };
        let (stand_ins, edges) = whole.shorten();
        let size = *edges.as_flattened().iter().chain(&stand_ins).max()? + 1;
        let gain = outcomes.len().saturating_sub(size as usize);
        if gain < LEAST_GAIN.max(size as usize) {
            return None;
        }
        let smaller = Graph::new(0..size, edges.iter().map(|&[from, to]| (from, to)));
        let trails = GeographyTrails::new(&GeographyRules::new(smaller, true, burn, None));
        Some(Self { trails, stand_ins })
    }

    /// For each of these starts, the outcome for the player to move.
    pub fn decide(&mut self, starts: &[u32], question: Question) -> Vec<Outcome> {
        let stand_ins = Vec::from_iter(starts.iter().map(|&start| self.stand_ins[start as usize]));
        self.trails.decide(&[], &stand_ins, question)
    }
}
