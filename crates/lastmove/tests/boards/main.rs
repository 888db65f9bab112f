//! The built-in boards, held against brute force on their diagrams.

mod bare;
mod known;
mod random;
mod stored;
mod usage;

use lastmove::{Board, Budget, Outcome, Solver};

type MakeBoard = fn() -> Board;

fn board(ruleset: &str, width: usize, height: usize) -> Board {
    Board::new(ruleset).unwrap().width(width).height(height)
}

fn from(ruleset: &str, diagram: &str) -> Board {
    Board::new(ruleset).unwrap().start(diagram)
}

fn outcome(board: Board) -> Outcome {
    let mut solver = board.solver().unwrap();
    solver.solve(&Budget::default()).unwrap().outcome
}

fn proof_of(solver: &mut Solver, all_moves: bool) -> Vec<u8> {
    let (mut proof, budget) = (Vec::new(), Budget::default());
    let stopped = match all_moves {
        true => solver.prove_moves(&mut proof, &budget).unwrap().stopped,
        false => solver.prove(&mut proof, &budget).unwrap().stopped,
    };
    assert_eq!(stopped, None, "{solver:?}");
    proof
}
