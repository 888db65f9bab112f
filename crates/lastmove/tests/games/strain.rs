//! Every kind of game in a row of short runs that share a saved search, with several threads and
//! with tables so small that they forget. Whatever a run calls proved must be right.

use fastrand::Rng;
use lastmove::{Budget, Heaps, Outcome, Player, Solution, Solver, merge_facts};

use crate::compare::{in_natural_order, listed};
use crate::oracle::{Oracle, Rules};
use crate::rules::chain::{FREE_START, KeyedWords};
use crate::rules::geography::Roads;
use crate::rules::ghost::{Spelling, VARIANTS};
use crate::rules::heaps::{Stones, named};
use crate::rules::token::Tokens;
use crate::terms::Terms;

const RUNS: usize = 6;

/// What brute force says of a position.
pub struct Truth {
    pub outcome: Outcome,
    pub rows: Vec<(String, Outcome)>,
}

impl Truth {
    fn of<R: Rules>(rules: &R, start: R::State, terms: Terms) -> Self {
        let mut oracle = Oracle::new(rules, start.clone(), terms);
        let moves = rules.moves(&start).into_iter();
        let rows =
            moves.map(|(name, next)| (name, oracle.outcome(&next, Player::Second).for_opponent()));
        Self {
            rows: in_natural_order(rows.collect()),
            outcome: oracle.outcome(&start, Player::First),
        }
    }

    fn allows(&self, name: &str, outcome: Outcome) -> bool {
        let mut rows = self.rows.iter();
        rows.any(|row| row.0 == name && (outcome == row.1 || outcome == Outcome::Unknown))
    }

    fn allows_solution(&self, solution: &Solution) -> bool {
        let has_move_or_excuse = match &solution.best {
            Some(best) => self.allows(best, solution.outcome),
            None => {
                solution.stopped.is_some()
                    || self.rows.is_empty()
                    || solution.outcome == Outcome::Loss
            }
        };
        has_move_or_excuse && [self.outcome, Outcome::Unknown].contains(&solution.outcome)
    }
}

/// How many of the runs have decided their position, and how many were stopped first.
#[derive(Debug, Default)]
pub struct Tally {
    decided: usize,
    stopped: usize,
}

impl Tally {
    pub fn assert_both_are_common(&self) {
        let runs = self.decided + self.stopped;
        assert!(20 * self.decided.min(self.stopped) > runs, "{self:?}");
    }
}

/// A run has from the least memory to sixteen times that.
pub fn check_under_strain(
    game: impl Fn() -> Solver,
    truth: &Truth,
    least_memory: usize,
    seed: u64,
    tally: &mut Tally,
) {
    let mut rng = Rng::with_seed(seed);
    let ample = Budget::default().memory(least_memory << 14);
    let mut saved = game().export_facts().unwrap();
    for run in 0..RUNS {
        let context = format!("seed {seed}, run {run}");
        let budget = Budget::default()
            .memory(least_memory << rng.u8(..5))
            .threads(rng.usize(1..4))
            .max_nodes(1 << rng.usize(run..=4 * run));
        let mut solver = game();
        solver.import_facts(&saved, &budget).unwrap();
        for _ in 0..2 {
            ask_anything(&mut solver, truth, &budget, &ample, &mut rng, &context);
        }
        let solution = solver.solve(&budget).unwrap();
        assert!(truth.allows_solution(&solution), "{context}: {solution:?}");
        *match solution.outcome {
            Outcome::Unknown => &mut tally.stopped,
            _ => &mut tally.decided,
        } += 1;

        let exported = solver.export_facts().unwrap();
        let merged = merge_facts(&saved, &exported)
            .unwrap()
            .unwrap_or(saved.clone());
        for known in [&saved, &exported] {
            assert_eq!(merge_facts(&merged, known), Ok(None), "{context}");
        }
        saved = merged;
    }
    let mut solver = game();
    solver.import_facts(&saved, &ample).unwrap();
    assert_eq!(
        listed(&solver.moves(&ample).unwrap().rows),
        truth.rows,
        "seed {seed}"
    );
}

fn ask_anything(
    solver: &mut Solver,
    truth: &Truth,
    budget: &Budget,
    ample: &Budget,
    rng: &mut Rng,
    context: &str,
) {
    match rng.u8(..3) {
        0 => {
            let moves = solver.moves(budget).unwrap();
            assert!(
                truth.allows_solution(&moves.solution),
                "{context}: {moves:?}"
            );
            for row in moves.rows.iter() {
                assert!(truth.allows(&row.name, row.outcome), "{context}: {row:?}");
            }
        }
        1 => {
            if let Some(suggestion) = solver.suggest(budget).unwrap() {
                let is_right = truth.allows(&suggestion.text, suggestion.outcome);
                assert!(is_right, "{context}: {suggestion:?}");
            }
        }
        _ => {
            let mut proof = Vec::new();
            match solver.prove(&mut proof, budget) {
                Ok(proved) if proved.stopped.is_none() => {
                    let checked = solver
                        .check(&proof[..], ample)
                        .map(|checked| checked.outcome);
                    let text = String::from_utf8_lossy(&proof[..proof.len().min(1000)]);
                    assert_eq!(checked, Ok(truth.outcome), "{context}: {proved:?}\n{text}");
                }
                Ok(_) => {}
                Err(error) => assert!(
                    error.to_string().contains("sums of games with sides"),
                    "{error}"
                ),
            }
        }
    }
}

fn check_built_in<R: Rules>(
    seeds: u64,
    make: impl Fn(&mut Rng) -> (R, R::State),
    solver: impl Fn(&R, &R::State) -> Solver,
) -> Tally {
    let mut tally = Tally::default();
    for seed in 0..seeds {
        let mut rng = Rng::with_seed(seed);
        let (rules, start) = make(&mut rng);
        let terms = Terms::random_one_round(&mut rng);
        let truth = Truth::of(&rules, start.clone(), terms);
        let game = || terms.apply(solver(&rules, &start));
        check_under_strain(game, &truth, 4 << 10, seed, &mut tally);
    }
    tally
}

#[test]
fn chains() {
    let make = |rng: &mut Rng| {
        (
            KeyedWords::random(rng.u32(5..9), rng.usize(16..24), rng),
            FREE_START,
        )
    };
    check_built_in(60, make, |rules, _| rules.solver(None)).assert_both_are_common();
}

#[test]
fn geography() {
    let make = |rng: &mut Rng| {
        let roads = match rng.u8(..3) {
            0 => Roads::random(18, 60, rng).one_way(),
            1 => Roads::random(8, 22, rng).one_way().burning_edges(),
            _ => Roads::random(8, 15, rng).burning_edges(),
        };
        (roads, (Some(0), 0))
    };
    check_built_in(90, make, |roads, _| roads.solver(Some(0))).assert_both_are_common();
}

#[test]
fn ghost() {
    let make = |rng: &mut Rng| {
        let variant = VARIANTS[rng.usize(1..VARIANTS.len())];
        let word = |_| String::from_iter((0..rng.usize(5..9)).map(|_| rng.char('a'..='e')));
        let words = (0..25).map(word).collect();
        (
            Spelling {
                words,
                variant,
                min_length: 3,
            },
            String::new(),
        )
    };
    check_built_in(30, make, |rules, _| rules.game().solver().unwrap()).assert_both_are_common();
}

#[test]
fn heaps() {
    let make = |rng: &mut Rng| {
        (
            Stones::random(rng),
            named([rng.u64(8..14), rng.u64(8..14)]).1,
        )
    };
    let solver = |rules: &Stones, heaps: &Vec<u64>| {
        let game = Heaps::new(&rules.rule).unwrap();
        game.start(heaps.iter().copied()).solver().unwrap()
    };
    check_built_in(100, make, solver).assert_both_are_common();
}

#[test]
fn tokens() {
    let make = |rng: &mut Rng| {
        let mut roads = Roads::random(14, 40, rng).one_way();
        roads.edges.retain(|(from, to)| from < to);
        (Tokens { roads }, vec![0, 1, 2])
    };
    check_built_in(60, make, |rules, tokens| rules.solver(tokens)).assert_both_are_common();
}
