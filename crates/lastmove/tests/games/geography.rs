use fastrand::Rng;
use lastmove::{Budget, Burn, Geography, Graph, Next, Outcome};

use crate::oracle::{Rules, Terms, check_play, check_table, listed};

#[derive(Debug, Clone)]
pub struct Map {
    pub vertices: usize,
    pub edges: Vec<(usize, usize)>,
    pub directed: bool,
    pub burns_edges: bool,
}

/// The token, and a bit for each vertex or edge that is destroyed.
pub type State = (Option<usize>, u64);

impl Rules for Map {
    type State = State;

    fn moves(&self, &(token, burned): &State) -> Vec<(String, State)> {
        let Some(token) = token else {
            return self.starts();
        };
        let mut moves = Vec::new();
        for (index, &(a, b)) in self.edges.iter().enumerate() {
            for (from, to) in [(a, b), (b, a)]
                .into_iter()
                .take(if self.directed { 1 } else { 2 })
            {
                let after = burned | 1 << if self.burns_edges { index } else { from };
                let blocked = if self.burns_edges {
                    after == burned
                } else {
                    after >> to & 1 == 1
                };
                if from == token && !blocked {
                    moves.push((to.to_string(), (Some(to), after)));
                }
            }
        }
        moves
    }
}

impl Map {
    pub fn plain(vertices: usize, edges: Vec<(usize, usize)>) -> Self {
        Self {
            vertices,
            edges,
            directed: false,
            burns_edges: false,
        }
    }

    pub fn random(vertices: usize, edges: usize, rng: &mut Rng) -> Self {
        let edges = (0..edges)
            .map(|_| (rng.usize(..vertices), rng.usize(..vertices)))
            .collect();
        Self {
            vertices,
            edges,
            directed: rng.bool(),
            burns_edges: rng.bool(),
        }
    }

    fn starts(&self) -> Vec<(String, State)> {
        (0..self.vertices)
            .map(|vertex| (vertex.to_string(), (Some(vertex), 0)))
            .collect()
    }

    pub fn graph(&self) -> Graph {
        Graph::new(0..self.vertices, self.edges.iter().copied())
    }

    pub fn game(&self) -> Geography {
        Geography::new(self.graph())
            .directed(self.directed)
            .burn(if self.burns_edges {
                Burn::Edge
            } else {
                Burn::Vertex
            })
    }

    fn check(&self, terms: Terms, rng: &mut Rng) {
        check_table(self, self.starts(), self.game().solver().unwrap(), terms);
        let start = (rng.u8(..4) > 0).then(|| rng.usize(..self.vertices));
        let game = start
            .iter()
            .fold(self.game(), |game, start| game.start(start.to_string()));
        check_play(self, (start, 0), game.solver().unwrap(), terms, rng);
    }
}

/// Every forest has a numbering in which each vertex hangs from an earlier one, or from none.
fn all_forests(vertices: usize) -> Vec<Vec<(usize, usize)>> {
    (1..vertices).fold(vec![vec![]], |forests, vertex| {
        let hang = |edges: Vec<_>| {
            (0..=vertex).map(move |parent| {
                [
                    &edges[..],
                    &[(parent, vertex)][..usize::from(parent < vertex)],
                ]
                .concat()
            })
        };
        forests.into_iter().flat_map(hang).collect()
    })
}

#[test]
fn all_small_forests_under_all_terms() {
    let mut rng = Rng::with_seed(1);
    for vertices in 1..=6 {
        for edges in all_forests(vertices) {
            Terms::all()
                .for_each(|terms| Map::plain(vertices, edges.clone()).check(terms, &mut rng));
        }
    }
}

pub fn random_tree(vertices: usize, rng: &mut Rng) -> Vec<(usize, usize)> {
    let mut labels: Vec<usize> = (0..vertices).collect();
    rng.shuffle(&mut labels);
    let reach = rng.usize(1..=vertices);
    let mut edges: Vec<_> = (1..vertices)
        .map(|index| {
            (
                labels[index],
                labels[rng.usize(index.saturating_sub(reach)..index)],
            )
        })
        .collect();
    rng.shuffle(&mut edges);
    edges
}

#[test]
fn random_trees() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..300 {
        let vertices = rng.usize(7..=60);
        Map::plain(vertices, random_tree(vertices, &mut rng))
            .check(Terms::random(&mut rng), &mut rng);
    }
}

#[test]
fn the_longest_match_goes_as_a_short_one_of_its_parity() {
    for edges in all_forests(5) {
        for terms in Terms::all().filter(|terms| terms.rounds > 2) {
            let solver = || {
                Map::plain(5, edges.clone())
                    .game()
                    .start("0")
                    .solver()
                    .unwrap()
            };
            let long = Terms {
                rounds: 10u64.pow(18) - terms.rounds % 2,
                ..terms
            };
            assert_eq!(
                long.apply(solver()).solve(&Budget::default()),
                terms.apply(solver()).solve(&Budget::default())
            );
        }
    }
    let solver = || {
        Geography::new(Graph::from_edges([(1, 2)]))
            .solver()
            .unwrap()
    };
    assert!(
        solver().rounds(0, Next::Loser).is_err()
            && solver().rounds(10u64.pow(18) + 1, Next::Loser).is_err()
    );
}

#[test]
fn labels_of_every_kind_come_in_natural_order() {
    let labels = [
        &["5", "6", "7", "8"][..],
        &["0", "9", "10", "700"],
        &["3", "20", "100000", "999999999"],
        &["-2", "07", "7", "4000000000", "Z", "a b", "서울"],
    ];
    for labels in labels {
        let star = Graph::from_edges(labels[1..].iter().rev().map(|leaf| (labels[0], *leaf)));
        let table = Geography::new(star.clone())
            .solver()
            .unwrap()
            .table(&Budget::default())
            .unwrap();
        assert!(
            table
                .rows
                .names(Outcome::Loss)
                .eq(labels[1..].iter().copied())
        );
        assert!(labels.iter().all(|label| {
            Geography::new(star.clone())
                .start(*label)
                .solver()
                .unwrap()
                .position()
                == *label
        }));
    }
}

#[test]
fn all_small_graphs_with_loops_and_parallel_edges() {
    let mut rng = Rng::with_seed(7);
    // The vertices, whether edges are directed, and the most that may join one pair.
    for (vertices, directed, most, loops) in [
        (5, false, 1, false),
        (3, false, 2, true),
        (3, true, 1, true),
        (4, true, 1, false),
        (2, true, 3, true),
    ] {
        let pairs = (0..vertices).flat_map(|a| (0..vertices).map(move |b| (a, b)));
        let pairs: Vec<_> = pairs
            .filter(|(a, b)| (directed || a <= b) && (loops || a != b))
            .collect();
        for code in 0..usize::pow(most + 1, pairs.len() as u32) {
            let copies = |index: u32| code / (most + 1).pow(index) % (most + 1);
            let edges: Vec<_> = pairs
                .iter()
                .zip(0..)
                .flat_map(|(&pair, index)| vec![pair; copies(index)])
                .collect();
            for burns_edges in [false, true] {
                let map = Map {
                    vertices,
                    edges: edges.clone(),
                    directed,
                    burns_edges,
                };
                [Terms::NORMAL, Terms::MISERE]
                    .into_iter()
                    .for_each(|terms| map.check(terms, &mut rng));
            }
        }
    }
}

#[test]
fn random_graphs_under_random_terms() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..2000 {
        Map::random(rng.usize(2..=11), rng.usize(1..=14), &mut rng)
            .check(Terms::random(&mut rng), &mut rng);
    }
}

#[test]
fn chains_of_small_components() {
    let mut rng = Rng::with_seed(9);
    for _ in 0..1000 {
        let mut map = Map {
            directed: true,
            ..Map::random(16, 0, &mut rng)
        };
        for block in (0..16).step_by(4) {
            map.edges.extend(
                (0..rng.usize(3..=6)).map(|_| (block + rng.usize(..4), block + rng.usize(..4))),
            );
            map.edges
                .extend((0..2).map(|_| (rng.usize(..block + 4), rng.usize(block..16))));
        }
        map.check(
            Terms {
                rounds: 1,
                ..Terms::random(&mut rng)
            },
            &mut rng,
        );
    }
}

#[test]
fn bipartite_graphs_that_burn_edges() {
    let mut rng = Rng::with_seed(10);
    for _ in 0..1500 {
        let edges = (0..rng.usize(6..=17))
            .map(|_| (2 * rng.usize(..6), 2 * rng.usize(..6) + 1))
            .collect();
        let map = Map {
            burns_edges: true,
            ..Map::plain(12, edges)
        };
        map.check(Terms::NORMAL, &mut rng);
        assert_ne!(
            map.game()
                .solver()
                .unwrap()
                .table(&Budget::default())
                .unwrap()
                .method,
            "search"
        );
    }
}

/// On an m by n grid, the first player loses from a corner exactly when m + 1 and n + 1 share a
/// factor (Fraenkel, Scheinerman and Ullman). Wide grids have rows of several words.
#[test]
fn grids_that_burn_edges_follow_the_published_rule() {
    for (rows, columns, wins) in [
        (2, 2, false),
        (2, 3, true),
        (5, 8, false),
        (149, 200, false),
        (150, 200, true),
    ] {
        let cells = (0..rows * columns).flat_map(|cell| {
            [
                (cell % columns > 0).then(|| (cell - 1, cell)),
                (cell >= columns).then(|| (cell - columns, cell)),
            ]
        });
        let map = Map {
            burns_edges: true,
            ..Map::plain(rows * columns, cells.flatten().collect())
        };
        let solution = map
            .game()
            .start("0")
            .solver()
            .unwrap()
            .solve(&Budget::default())
            .unwrap();
        assert_eq!(
            (solution.outcome == Outcome::Win, solution.method),
            (wins, "even kernels"),
            "{rows} by {columns}"
        );
    }
}

/// An undirected edge is a pair of arcs when vertices burn, and those are searched.
#[test]
fn matching_and_search_agree_beyond_brute_force() {
    let mut rng = Rng::with_seed(11);
    for round in 0..300 {
        let vertices = rng.usize(12..=26);
        let plain = Map::plain(
            vertices,
            Map::random(vertices, rng.usize(vertices..vertices * 3 / 2), &mut rng).edges,
        );
        let doubled = Map {
            directed: true,
            edges: plain
                .edges
                .iter()
                .flat_map(|&(a, b)| [(a, b), (b, a)])
                .collect(),
            ..plain
        };
        let budget = Budget::default()
            .threads(1 + round % 3)
            .memory(if round % 2 == 0 { 1 << 30 } else { 1 << 14 });
        let [by_matching, by_search] =
            [plain, doubled].map(|map| map.game().solver().unwrap().table(&budget).unwrap());
        assert_eq!(
            (by_matching.method, by_search.method),
            ("matching", "search")
        );
        assert_eq!(listed(&by_matching.rows), listed(&by_search.rows));
    }
}

#[test]
fn a_spent_budget_gives_unknown_and_keeps_what_needs_no_search() {
    let mut map = Map {
        burns_edges: true,
        ..Map::plain(13, vec![(11, 12)])
    };
    map.edges
        .extend((0..11).flat_map(|a| (0..a).map(move |b| (a, b))));
    let table = map
        .game()
        .solver()
        .unwrap()
        .table(&Budget::default().timeout(std::time::Duration::ZERO))
        .unwrap();
    assert_eq!(
        (
            table.rows.count(Outcome::Unknown),
            table.rows.count(Outcome::Win)
        ),
        (11, 2)
    );
}
