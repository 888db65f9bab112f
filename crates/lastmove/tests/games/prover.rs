//! Has a solver prove what it says, and the checker confirm it.

use lastmove::{Budget, Outcome, Solver};

pub fn sorted(mut outcomes: Vec<Outcome>) -> Vec<Outcome> {
    outcomes.sort_by_key(|outcome| outcome.as_str());
    outcomes
}

/// The proof of the position establishes this outcome, and that of all its moves these.
pub fn check_proofs(
    solver: &mut Solver,
    outcome: Outcome,
    of_moves: Vec<Outcome>,
    budget: &Budget,
    context: impl Fn() -> String,
) {
    let history = solver.history().to_vec();
    let position = solver.position();
    let mut proofs = [Vec::new(), Vec::new()];
    let proved = solver.prove(&mut proofs[0], budget);
    assert_eq!(
        proved.map(|proved| proved.stopped),
        Ok(None),
        "{}",
        context()
    );
    let proved = solver.prove_moves(&mut proofs[1], budget);
    assert_eq!(
        proved.map(|proved| proved.stopped),
        Ok(None),
        "{}",
        context()
    );
    for (proof, moves) in proofs.iter().zip([None, Some(sorted(of_moves))]) {
        let checked = solver.check(&proof[..], budget);
        let checked = checked.map(|checked| (checked.outcome, checked.moves.map(sorted)));
        let text = String::from_utf8_lossy(&proof[..proof.len().min(3000)]);
        assert_eq!(checked, Ok((outcome, moves)), "{}\n{text}", context());
    }
    assert_eq!(
        (solver.history(), solver.position()),
        (&history[..], position)
    );
}
