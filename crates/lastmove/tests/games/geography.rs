use std::time::Duration;

use fastrand::Rng;
use lastmove::{Budget, Geography, Graph, Next, Outcome};

use crate::compare::{check_play, check_table, listed};
use crate::rules::geography::{Roads, random_tree};
use crate::terms::Terms;

type Edges = Vec<(usize, usize)>;

/// The table, and one game. One time in four, the first player picks the start.
fn check(roads: &Roads, terms: Terms, rng: &mut Rng) {
    check_table(roads, roads.starts(), roads.solver(None), terms);
    let start = (rng.u8(..4) > 0).then(|| rng.usize(..roads.vertices));
    check_play(roads, (start, 0), roads.solver(start), terms, rng);
}

/// Every forest has a numbering in which each vertex hangs from an earlier one, or from none.
fn all_forests(vertices: usize) -> Vec<Edges> {
    let mut forests = vec![Edges::new()];
    for vertex in 1..vertices {
        let mut larger = Vec::new();
        for forest in forests {
            for parent in 0..vertex {
                let mut edges = forest.clone();
                edges.push((parent, vertex));
                larger.push(edges);
            }
            larger.push(forest);
        }
        forests = larger;
    }
    forests
}

#[test]
fn all_small_forests_under_all_terms() {
    let mut rng = Rng::with_seed(1);
    for vertices in 1..=6 {
        for edges in all_forests(vertices) {
            let forest = Roads::plain(vertices, edges);
            for terms in Terms::all() {
                check(&forest, terms, &mut rng);
            }
        }
    }
}

#[test]
fn random_trees() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..300 {
        let vertices = rng.usize(7..=60);
        let tree = Roads::plain(vertices, random_tree(vertices, &mut rng));
        check(&tree, Terms::random(&mut rng), &mut rng);
    }
}

#[test]
fn the_longest_match_goes_as_a_short_one_of_its_parity() {
    let most_rounds = 10u64.pow(18);
    for edges in all_forests(5) {
        let forest = Roads::plain(5, edges);
        let solve = |terms: Terms| {
            terms
                .apply(forest.solver(Some(0)))
                .solve(&Budget::default())
        };
        for short in Terms::all().into_iter().filter(|terms| terms.rounds > 2) {
            let long = Terms {
                rounds: most_rounds - short.rounds % 2,
                ..short
            };
            assert_eq!(solve(long), solve(short));
        }
    }
    for rounds in [0, most_rounds + 1] {
        let game = Geography::new(Graph::from_edges([(1, 2)]));
        assert!(game.solver().unwrap().rounds(rounds, Next::Loser).is_err());
    }
}

#[test]
fn labels_of_every_kind_come_in_natural_order() {
    let label_sets = [
        &["5", "6", "7", "8"][..],
        &["0", "9", "10", "700"],
        &["3", "20", "100000", "999999999"],
        &["-2", "07", "7", "4000000000", "Z", "a b", "서울"],
    ];
    for labels in label_sets {
        let (centre, leaves) = labels.split_first().unwrap();
        let star = Graph::from_edges(leaves.iter().rev().map(|leaf| (*centre, *leaf)));
        let mut solver = Geography::new(star.clone()).solver().unwrap();
        let table = solver.table(&Budget::default()).unwrap();
        let losing: Vec<_> = table.rows.names(Outcome::Loss).collect();
        assert_eq!(losing, leaves);
        for &label in labels {
            let solver = Geography::new(star.clone()).start(label).solver().unwrap();
            assert_eq!(solver.position(), label);
        }
    }
}

/// All graphs of one size and kind.
struct Family {
    vertices: usize,
    directed: bool,
    /// The most edges that may join one pair.
    most: usize,
    loops: bool,
}

impl Family {
    fn pairs(&self) -> Edges {
        let mut pairs = Vec::new();
        for a in 0..self.vertices {
            for b in 0..self.vertices {
                if (self.directed || a <= b) && (self.loops || a != b) {
                    pairs.push((a, b));
                }
            }
        }
        pairs
    }

    /// A graph is a number, with a digit for how often each pair is joined.
    fn graphs(&self) -> Vec<Edges> {
        let pairs = self.pairs();
        let base = self.most + 1;
        let mut graphs = Vec::new();
        for mut digits in 0..base.pow(pairs.len() as u32) {
            let mut edges = Vec::new();
            for &pair in &pairs {
                edges.extend(std::iter::repeat_n(pair, digits % base));
                digits /= base;
            }
            graphs.push(edges);
        }
        graphs
    }
}

#[test]
fn all_small_graphs_with_loops_and_parallel_edges() {
    let mut rng = Rng::with_seed(7);
    #[rustfmt::skip]
    let families = [
        Family { vertices: 5, directed: false, most: 1, loops: false },
        Family { vertices: 3, directed: false, most: 2, loops: true },
        Family { vertices: 3, directed: true, most: 1, loops: true },
        Family { vertices: 4, directed: true, most: 1, loops: false },
        Family { vertices: 2, directed: true, most: 3, loops: true },
    ];
    for family in families {
        for edges in family.graphs() {
            for burns_edges in [false, true] {
                let roads = Roads {
                    vertices: family.vertices,
                    edges: edges.clone(),
                    directed: family.directed,
                    burns_edges,
                };
                check(&roads, Terms::NORMAL, &mut rng);
                check(&roads, Terms::MISERE, &mut rng);
            }
        }
    }
}

#[test]
fn random_graphs_under_random_terms() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..2000 {
        let roads = Roads::random(rng.usize(2..=11), rng.usize(1..=14), &mut rng);
        check(&roads, Terms::random(&mut rng), &mut rng);
    }
}

#[test]
fn chains_of_small_components() {
    let mut rng = Rng::with_seed(9);
    for _ in 0..1000 {
        let mut roads = Roads::random(16, 0, &mut rng).one_way();
        for block in (0..16).step_by(4) {
            for _ in 0..rng.usize(3..=6) {
                let inside = (block + rng.usize(..4), block + rng.usize(..4));
                roads.edges.push(inside);
            }
            for _ in 0..2 {
                let onward = (rng.usize(..block + 4), rng.usize(block..16));
                roads.edges.push(onward);
            }
        }
        check(&roads, Terms::random_one_round(&mut rng), &mut rng);
    }
}

#[test]
fn bipartite_graphs_that_burn_edges() {
    let mut rng = Rng::with_seed(10);
    for _ in 0..1500 {
        let even_to_odd = (0..rng.usize(6..=17))
            .map(|_| (2 * rng.usize(..6), 2 * rng.usize(..6) + 1))
            .collect();
        let roads = Roads::plain(12, even_to_odd).burning_edges();
        check(&roads, Terms::NORMAL, &mut rng);
        let table = roads.solver(None).table(&Budget::default()).unwrap();
        assert_ne!(table.method, "search");
    }
}

fn grid(rows: usize, columns: usize) -> Roads {
    let mut edges = Vec::new();
    for cell in 0..rows * columns {
        if cell % columns > 0 {
            edges.push((cell - 1, cell));
        }
        if cell >= columns {
            edges.push((cell - columns, cell));
        }
    }
    Roads::plain(rows * columns, edges)
}

/// On an m by n grid, the first player loses from a corner exactly when m + 1 and n + 1 share a
/// factor (Fraenkel, Scheinerman and Ullman). Wide grids have rows of several words.
#[test]
fn grids_that_burn_edges_follow_the_published_rule() {
    for (rows, columns, outcome) in [
        (2, 2, Outcome::Loss),
        (2, 3, Outcome::Win),
        (5, 8, Outcome::Loss),
        (149, 200, Outcome::Loss),
        (150, 200, Outcome::Win),
    ] {
        let mut solver = grid(rows, columns).burning_edges().solver(Some(0));
        let solution = solver.solve(&Budget::default()).unwrap();
        assert_eq!(solution.outcome, outcome, "{rows} by {columns}");
        assert_eq!(solution.method, "even kernels", "{rows} by {columns}");
    }
}

/// An undirected edge is a pair of arcs when vertices burn, and those are searched.
#[test]
fn matching_and_search_agree_beyond_brute_force() {
    let mut rng = Rng::with_seed(11);
    for round in 0..300 {
        let vertices = rng.usize(12..=26);
        let edge_count = rng.usize(vertices..vertices * 3 / 2);
        let edges = Roads::random(vertices, edge_count, &mut rng).edges;
        let arcs = edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect();
        let plain = Roads::plain(vertices, edges);
        let doubled = Roads::plain(vertices, arcs).one_way();

        let memory = if round % 2 == 0 { 1 << 30 } else { 1 << 14 };
        let budget = Budget::default().threads(1 + round % 3).memory(memory);
        let by_matching = plain.solver(None).table(&budget).unwrap();
        let by_search = doubled.solver(None).table(&budget).unwrap();
        assert_eq!(by_matching.method, "matching");
        assert_eq!(by_search.method, "search");
        assert_eq!(listed(&by_matching.rows), listed(&by_search.rows));
    }
}

#[test]
fn a_spent_budget_gives_unknown_and_keeps_what_needs_no_search() {
    // A lone edge, and a clique of the other 11 vertices.
    let mut edges = vec![(11, 12)];
    for a in 0..11 {
        edges.extend((0..a).map(|b| (a, b)));
    }
    let mut solver = Roads::plain(13, edges).burning_edges().solver(None);
    let spent = Budget::default().timeout(Duration::ZERO);
    let table = solver.table(&spent).unwrap();
    assert_eq!(table.rows.count(Outcome::Unknown), 11);
    assert_eq!(table.rows.count(Outcome::Win), 2);
}
