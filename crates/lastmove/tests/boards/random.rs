//! Random boards with holes, graphs and sets, after some random moves.

use fastrand::Rng;
use lastmove::{Board, Budget, Graph, Input, Outcome, Solver};

use super::bare::{Bare, Minimax, Rows, WIN};
use super::proof_of;

#[derive(Debug)]
struct Case {
    bare: Bare,
    rows: Rows,
    side: usize,
}

impl Case {
    /// Play begins with about `cells` cells, and goes on at random until `empties` are left.
    fn random(ruleset: &'static str, cells: usize, empties: usize, rng: &mut Rng) -> Self {
        let mut bare = Bare {
            ruleset,
            line: rng.isize(3..=4) - isize::from(rng.u8(..8) == 0),
            has_empty_captures: rng.bool(),
            is_misere: rng.u8(..4) == 0,
            ..Bare::default()
        };
        let width = rng
            .usize(1..=cells.isqrt() + 2)
            .max(rng.usize(1..=cells.isqrt()));
        let mut rows = vec![vec![b'.'; width]; (cells / width).min(8)];
        let marks: &[u8] = match ruleset {
            "clobber" => b"XXOO.",
            "othello" => b"XO..XO.#",
            "toads" => b"XXOO...#",
            _ if ruleset == "hex" || rng.bool() => b".",
            _ => b"......#",
        };
        rows.iter_mut()
            .flatten()
            .for_each(|mark| *mark = *rng.choice(marks).unwrap());
        let few = rng.usize(2..=empties);
        match ruleset {
            "kalah" => rows = vec![Vec::from_iter((0..width.min(3)).map(|_| rng.u8(1..=3))); 2],
            "dots" => {
                let mark = |x: usize, y: usize| {
                    if (x | y).is_multiple_of(2) {
                        b'#'
                    } else {
                        b'.'
                    }
                };
                rows = Vec::from_iter(
                    (0..5).map(|y| (0..3 + width % 2 * 2).map(|x| mark(x, y)).collect()),
                );
            }
            "sets" => {
                let set =
                    |rng: &mut Rng| Vec::from_iter((0..rng.usize(2..=5)).map(|_| rng.usize(..few)));
                bare.sets = (0..rng.usize(1..10)).map(|_| set(rng)).collect();
                bare.sets.push((0..few).collect());
                rows = vec![vec![b'.'; few]];
            }
            "col" | "snort" | "nodekayles" | "arckayles" if rng.bool() => {
                let pairs = (0..few).flat_map(|one| (0..one).map(move |other| (other, one)));
                bare.edges = Some(pairs.filter(|_| rng.u8(..3) == 0).collect());
                rows = vec![vec![b'.'; few]];
            }
            _ => {}
        }
        let (mut side, mut further) = (rng.usize(..2), rng.usize(..3));
        loop {
            let is_large = rows.iter().flatten().filter(|&&mark| mark == b'.').count() > empties;
            let mut moves = bare.moves(&rows, side);
            moves.retain(|next| !is_large || !bare.has_won(&next.after, side));
            if moves.is_empty() && is_large && (bare.has_ties() || ruleset == "hex") {
                return Self::random(ruleset, cells, empties, rng);
            }
            let Some(next) = rng.choice(moves).filter(|_| is_large || further > 0) else {
                return Self { bare, rows, side };
            };
            further -= usize::from(!is_large);
            (rows, side) = (next.after, side ^ usize::from(!next.again));
        }
    }

    fn solver(&self) -> Solver {
        let Self { bare, rows, side } = self;
        let mut board = Board::new(bare.ruleset).unwrap().start(bare.text(rows));
        if let Some(edges) = &bare.edges {
            board = board.graph(Graph::new(
                1..=rows[0].len(),
                edges.iter().map(|&(a, b)| (a + 1, b + 1)),
            ));
        }
        let line = |set: &Vec<usize>| {
            String::from_iter(set.iter().map(|cell| format!("{} ", cell + 1))) + "\n"
        };
        board = match bare.ruleset {
            "tictactoe" | "connect4" => board.line(bare.line as usize),
            "kalah" => board.empty_captures(bare.has_empty_captures),
            "sets" => board.sets(Input::new(
                "sets.txt",
                String::from_iter(bare.sets.iter().map(line)),
            )),
            _ => board,
        };
        board
            .turn((side + 1).to_string())
            .solver()
            .unwrap()
            .misere(bare.is_misere)
    }

    fn check(&self, rng: &mut Rng) {
        let Self { bare, rows, side } = self;
        let mut minimax = Minimax {
            bare,
            known: Default::default(),
        };
        let lead = minimax.counted(bare.lead(rows, *side));
        let outcome = |worth: i64| {
            [Outcome::Loss, Outcome::Draw, Outcome::Win][(1 + worth.signum()) as usize]
        };
        let worth = minimax.worth(rows, *side) + lead;
        let legal = bare.moves(rows, *side);
        let mut of_move = |name: &str| {
            let next = legal.iter().find(|next| next.name == name);
            minimax.of_move(next.unwrap_or_else(|| panic!("{name} in {self:?}")), *side) + lead
        };
        let budget = Budget::default()
            .threads(rng.usize(1..=2))
            .memory(4 << rng.usize(20..=26));
        let has_plies = bare.ruleset == "connect4" && !bare.is_misere;

        let solution = self.solver().plies(has_plies).solve(&budget).unwrap();
        assert_eq!(solution.outcome, outcome(worth), "{self:?}");
        assert_eq!(
            solution.score,
            bare.is_scored().then_some(worth),
            "{self:?}"
        );
        assert_eq!(solution.best.is_none(), legal.is_empty(), "{self:?}");
        if let Some(best) = solution.best.map(|best| of_move(&best)) {
            let is_exact = has_plies || bare.is_scored();
            assert!(
                best == worth || !is_exact && best.signum() == worth.signum(),
                "{self:?}"
            );
        }
        if has_plies && worth != 0 {
            assert_eq!(solution.plies, Some((WIN - worth.abs()) as u64), "{self:?}");
        }

        let mut solver = self.solver();
        let moves = solver.moves(&budget).unwrap();
        assert_eq!(moves.rows.len(), legal.len(), "{self:?}");
        for row in moves.rows.iter() {
            assert_eq!(
                row.outcome,
                outcome(of_move(&row.name)),
                "{} in {self:?}",
                row.name
            );
        }
        let proof = proof_of(&mut solver, rng.bool());
        let checked = self.solver().check(&proof[..], &Budget::default());
        assert_eq!(
            checked.map(|checked| checked.outcome),
            Ok(outcome(worth)),
            "{self:?}"
        );

        let mut resumed = self.solver();
        resumed
            .import_facts(&solver.export_facts().unwrap(), &budget)
            .unwrap();
        assert_eq!(
            resumed.solve(&budget).unwrap().outcome,
            outcome(worth),
            "{self:?}"
        );
        if let Some(next) = rng.choice(&legal) {
            resumed.play(&next.name).unwrap();
            assert_eq!(resumed.position(), bare.text(&next.after), "{self:?}");
        }
    }
}

fn hold(ruleset: &'static str, cells: usize, empties: usize, cases: u64) {
    let factor = std::env::var("LASTMOVE_CASES").map_or(1, |factor| factor.parse().unwrap());
    for seed in 0..cases * factor {
        let rng = &mut Rng::with_seed(seed);
        let cells = rng.usize(cells / 3..=cells).max(2);
        Case::random(ruleset, cells, empties, rng).check(rng);
    }
}

#[test]
fn line_games() {
    hold("tictactoe", 24, 8, 60);
    hold("connect4", 36, 12, 80);
    hold("connect4", 80, 9, 10);
    hold("sets", 9, 8, 100);
}

#[test]
fn placing_games_with_sides() {
    hold("domineering", 24, 16, 60);
    hold("col", 16, 9, 60);
    hold("snort", 16, 9, 60);
}

#[test]
fn placing_games_without_sides() {
    hold("cram", 20, 13, 40);
    hold("nodekayles", 20, 14, 40);
    hold("arckayles", 16, 10, 40);
    hold("queens", 36, 36, 20);
}

#[test]
fn hex() {
    hold("hex", 25, 8, 80);
}

#[test]
fn other_games_of_stones() {
    hold("clobber", 10, 99, 40);
    hold("nogo", 16, 8, 30);
    hold("toads", 14, 99, 30);
    hold("chomp", 16, 16, 20);
}

#[test]
fn scored_games() {
    hold("dots", 4, 11, 15);
    hold("othello", 25, 6, 30);
    hold("kalah", 9, 99, 20);
}
