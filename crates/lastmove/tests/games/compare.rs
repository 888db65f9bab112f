//! Compares a solver's answers with brute force.

use fastrand::Rng;
use lastmove::{Budget, Outcome, Player, Rows, Solver};

use crate::coach::{Lengths, check_review};
use crate::oracle::{Oracle, Rules};
use crate::prover::check_proofs;
use crate::terms::Terms;

pub fn listed(rows: &Rows) -> Vec<(String, Outcome)> {
    rows.iter().map(|row| (row.name, row.outcome)).collect()
}

/// As a solver lists them: numbers by value, then other names, each once.
pub fn in_natural_order(mut rows: Vec<(String, Outcome)>) -> Vec<(String, Outcome)> {
    rows.sort_by_key(|(name, _)| (name.parse::<i128>().unwrap_or(i128::MAX), name.clone()));
    rows.dedup();
    rows
}

/// Compares `solve` and `moves` with brute force at each step of one random game, in which one
/// move in four is taken back.
pub fn check_play<R: Rules>(
    rules: &R,
    start: R::State,
    solver: Solver,
    terms: Terms,
    rng: &mut Rng,
) {
    let mut solver = terms.apply(solver);
    let mut oracle = Oracle::new(rules, start.clone(), terms);
    let mut state = start.clone();
    let is_coached = rng.u8(..4) == 0;
    let mut lengths = Lengths::new(rules, terms);
    let mut judged = Vec::new();
    loop {
        let history = solver.history().to_vec();
        let context = || format!("{rules:?} from {start:?} under {terms:?} after {history:?}");
        let moves = rules.moves(&state);
        let mover = solver.mover();
        let outcome = oracle.outcome(&state, mover);
        let mut rows = Vec::new();
        for (name, next) in &moves {
            let opponents = oracle.outcome(next, mover.opponent());
            rows.push((name.clone(), opponents.for_opponent()));
        }
        let rows = in_natural_order(rows);
        check_position::<R>(&mut solver, outcome, &rows, context);
        if is_coached || history.is_empty() {
            let outcomes = rows.iter().map(|&(_, outcome)| outcome).collect();
            check_proofs(&mut solver, outcome, outcomes, &Budget::default(), context);
        }
        if is_coached && terms.rounds == 1 {
            solver = lengths.check(solver, &state, context);
        }
        if is_coached && (moves.is_empty() || history.len() == 3) {
            check_review(&mut solver, &judged, context);
        }

        let Some((name, next)) = rng.choice(moves) else {
            return;
        };
        if let Err(error) = solver.play(&name) {
            panic!("{error}: {}", context());
        }
        if rng.u8(..4) == 0 {
            assert_eq!(solver.undo(), Some(name));
        } else {
            judged.push((outcome, rows));
            state = next;
        }
    }
}

/// The solver's position has this outcome, and its moves have these.
fn check_position<R: Rules>(
    solver: &mut Solver,
    outcome: Outcome,
    rows: &[(String, Outcome)],
    context: impl Fn() -> String,
) {
    let solution = solver.solve(&Budget::default()).unwrap();
    let moves = solver.moves(&Budget::default()).unwrap();
    let first_best = rows
        .iter()
        .find(|(_, other)| *other == outcome)
        .map(|(name, _)| name.clone());
    assert_eq!(listed(&moves.rows), rows, "{}", context());
    assert_eq!(moves.solution.outcome, outcome, "{}", context());
    assert_eq!(solution.outcome, outcome, "{}", context());
    // A search stops at whichever best move it proves first.
    let may_stop_early = solution.method.contains("search");
    for (best, is_first) in [
        (moves.solution.best, R::NAMES_FIRST_BEST),
        (solution.best, R::NAMES_FIRST_BEST && !may_stop_early),
    ] {
        match best {
            Some(best) if !is_first => assert!(rows.contains(&(best, outcome)), "{}", context()),
            best => assert_eq!(best, first_best, "{}", context()),
        }
    }
}

/// Compares `table` with brute force from each of the starts.
pub fn check_table<R: Rules>(
    rules: &R,
    starts: Vec<(String, R::State)>,
    solver: Solver,
    terms: Terms,
) {
    let mut rows = Vec::new();
    for (name, start) in starts {
        let mut oracle = Oracle::new(rules, start.clone(), terms);
        rows.push((name, oracle.outcome(&start, Player::First)));
    }
    let table = terms.apply(solver).table(&Budget::default()).unwrap();
    assert_eq!(
        listed(&table.rows),
        in_natural_order(rows),
        "{rules:?} under {terms:?}"
    );
}
