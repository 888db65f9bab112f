//! Directed geography on graphs of long forced paths and simple cycles, against the bare rules.

use fastrand::Rng;
use lastmove::{Budget, Outcome};

use crate::rules::geography::Roads;

/// Plain search, for graphs with few choices and more vertices than the oracle's bits.
struct Walk<'a> {
    roads: &'a Roads,
    edges_from: &'a [Vec<usize>],
    is_burned: Vec<bool>,
    misere: bool,
}

impl Walk<'_> {
    fn mover_wins(&mut self, token: usize) -> bool {
        let mut has_move = false;
        for &edge in &self.edges_from[token] {
            let (_, to) = self.roads.edges[edge];
            let (fuel, is_blocked) = if self.roads.burns_edges {
                (edge, self.is_burned[edge])
            } else {
                (token, to == token || self.is_burned[to])
            };
            if is_blocked {
                continue;
            }
            has_move = true;
            self.is_burned[fuel] = true;
            let wins = !self.mover_wins(to);
            self.is_burned[fuel] = false;
            if wins {
                return true;
            }
        }
        self.misere && !has_move
    }
}

/// A small random graph whose edges are drawn out into paths of up to so many.
fn drawn_out(longest: usize, rng: &mut Rng) -> Roads {
    let junctions = rng.usize(1..=7);
    let mut roads = Roads::random(junctions, rng.usize(junctions..=junctions + 4), rng).one_way();
    for (mut from, to) in std::mem::take(&mut roads.edges) {
        let most = if rng.bool() { longest } else { 6 };
        for _ in 0..rng.usize(..most) {
            roads.edges.push((from, roads.vertices));
            from = roads.vertices;
            roads.vertices += 1;
        }
        roads.edges.push((from, to));
    }
    // Ways in from upstream, and out to dead ends.
    for _ in 0..rng.usize(..4) {
        let ends = (rng.usize(..roads.vertices), roads.vertices);
        roads
            .edges
            .push(if rng.bool() { ends } else { (ends.1, ends.0) });
        roads.vertices += 1;
    }
    roads
}

#[test]
fn every_start_has_the_outcome_of_the_rules() {
    let mut rng = Rng::with_seed(1);
    for round in 0..800 {
        let roads = drawn_out(if round % 20 == 0 { 200 } else { 3 }, &mut rng);
        let mut edges_from = vec![Vec::new(); roads.vertices];
        for (edge, &(from, _)) in roads.edges.iter().enumerate() {
            edges_from[from].push(edge);
        }
        let mut walk = Walk {
            roads: &roads,
            edges_from: &edges_from,
            is_burned: vec![false; roads.vertices + roads.edges.len()],
            misere: false,
        };
        let mut solver = roads.solver(None);
        for misere in [false, true] {
            walk.misere = misere;
            solver = solver.misere(misere);
            let table = solver.table(&Budget::default()).unwrap();
            for (start, row) in table.rows.iter().enumerate() {
                let wanted = if walk.mover_wins(start) {
                    Outcome::Win
                } else {
                    Outcome::Loss
                };
                assert_eq!(
                    row.outcome, wanted,
                    "from {start} of {roads:?}, misère {misere}"
                );
            }
        }
    }
}

#[test]
fn long_paths_add_nothing_to_the_search() {
    let length = 20_001;
    let ring = Roads::plain(length, Vec::new()).with_ring().one_way();
    let mut with_chords = ring.clone();
    with_chords
        .edges
        .extend([(0, 7_001), (12_000, 300), (15_000, 9_000)]);
    for roads in [ring.clone(), ring.burning_edges(), with_chords] {
        let table = roads
            .solver(None)
            .table(&Budget::default().max_nodes(1000))
            .unwrap();
        assert_eq!((table.rows.len(), table.stopped), (length, None));
    }
}
