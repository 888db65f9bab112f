use fastrand::Rng;
use lastmove::{Budget, Geography, Graph, Next, Outcome};

use crate::oracle::{Rules, Terms, check_play, check_table};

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
        let Some(token) = token else { return self.starts() };
        let mut moves = Vec::new();
        for (index, &(a, b)) in self.edges.iter().enumerate() {
            for (from, to) in [(a, b), (b, a)].into_iter().take(if self.directed { 1 } else { 2 }) {
                let after = burned | 1 << if self.burns_edges { index } else { from };
                let blocked = if self.burns_edges { after == burned } else { after >> to & 1 == 1 };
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
        Self { vertices, edges, directed: false, burns_edges: false }
    }

    fn starts(&self) -> Vec<(String, State)> {
        (0..self.vertices).map(|vertex| (vertex.to_string(), (Some(vertex), 0))).collect()
    }

    pub fn graph(&self) -> Graph {
        Graph::new(0..self.vertices, self.edges.iter().copied())
    }

    pub fn game(&self) -> Geography {
        Geography::new(self.graph())
    }

    fn check(&self, terms: Terms, rng: &mut Rng) {
        check_table(self, self.starts(), self.game().solver().unwrap(), terms);
        let start = (rng.u8(..4) > 0).then(|| rng.usize(..self.vertices));
        let game = start.iter().fold(self.game(), |game, start| game.start(start.to_string()));
        check_play(self, (start, 0), game.solver().unwrap(), terms, rng);
    }
}

/// Every forest has a numbering in which each vertex hangs from an earlier one, or from none.
fn all_forests(vertices: usize) -> Vec<Vec<(usize, usize)>> {
    (1..vertices).fold(vec![vec![]], |forests, vertex| {
        let hang = |edges: Vec<_>| {
            (0..=vertex)
                .map(move |parent| [&edges[..], &[(parent, vertex)][..usize::from(parent < vertex)]].concat())
        };
        forests.into_iter().flat_map(hang).collect()
    })
}

#[test]
fn all_small_forests_under_all_terms() {
    let mut rng = Rng::with_seed(1);
    for vertices in 1..=6 {
        for edges in all_forests(vertices) {
            Terms::all().for_each(|terms| Map::plain(vertices, edges.clone()).check(terms, &mut rng));
        }
    }
}

pub fn random_tree(vertices: usize, rng: &mut Rng) -> Vec<(usize, usize)> {
    let mut labels: Vec<usize> = (0..vertices).collect();
    rng.shuffle(&mut labels);
    let reach = rng.usize(1..=vertices);
    let mut edges: Vec<_> = (1..vertices)
        .map(|index| (labels[index], labels[rng.usize(index.saturating_sub(reach)..index)]))
        .collect();
    rng.shuffle(&mut edges);
    edges
}

#[test]
fn random_trees() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..300 {
        let vertices = rng.usize(7..=60);
        Map::plain(vertices, random_tree(vertices, &mut rng)).check(Terms::random(&mut rng), &mut rng);
    }
}

#[test]
fn the_longest_match_goes_as_a_short_one_of_its_parity() {
    for edges in all_forests(5) {
        for terms in Terms::all().filter(|terms| terms.rounds > 2) {
            let solver = || Map::plain(5, edges.clone()).game().start("0").solver().unwrap();
            let long = Terms { rounds: 10u64.pow(18) - terms.rounds % 2, ..terms };
            assert_eq!(
                long.apply(solver()).solve(&Budget::default()),
                terms.apply(solver()).solve(&Budget::default())
            );
        }
    }
    let solver = || Geography::new(Graph::from_edges([(1, 2)])).solver().unwrap();
    assert!(
        solver().rounds(0, Next::Loser).is_err() && solver().rounds(10u64.pow(18) + 1, Next::Loser).is_err()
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
        let table = Geography::new(star.clone()).solver().unwrap().table(&Budget::default()).unwrap();
        assert!(table.rows.names(Outcome::Loss).eq(labels[1..].iter().copied()));
        assert!(
            labels.iter().all(|label| Geography::new(star.clone())
                .start(*label)
                .solver()
                .unwrap()
                .position()
                == *label)
        );
    }
}
