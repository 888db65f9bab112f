//! Proofs and saved searches of boards: those that a release has written, and damaged ones.

use fastrand::Rng;
use lastmove::{Board, Budget, Outcome};

use super::{board, from, outcome, proof_of};

fn fixture(name: &str) -> Vec<u8> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files");
    std::fs::read(folder.join(name)).unwrap()
}

fn stored_boards() -> Vec<(&'static str, Board)> {
    vec![
        ("connect4", board("connect4", 5, 4)),
        ("tictactoe", board("tictactoe", 4, 4).line(4)),
        ("hex", board("hex", 4, 4)),
        ("domineering", board("domineering", 6, 6)),
        ("cram", board("cram", 5, 3)),
        ("clobber", board("clobber", 4, 2)),
        ("nogo", board("nogo", 3, 2)),
        ("dots", board("dots", 2, 1)),
    ]
}

/// A failure here shows that a key, a name or a canonical image has changed its meaning.
#[test]
fn what_a_release_has_stored_still_holds() {
    let budget = Budget::default();
    for (name, board) in stored_boards() {
        let mut solver = board.solver().unwrap();
        let checked = solver.check(&fixture(&format!("boards/{name}.jsonl"))[..], &budget);
        solver
            .import_facts(&fixture(&format!("boards/{name}.search")), &budget)
            .unwrap();
        assert_eq!(
            checked.unwrap().outcome,
            solver.solve(&budget).unwrap().outcome,
            "{name}"
        );
        let proof = proof_of(&mut solver, true);
        assert!(solver.check(&proof[..], &budget).is_ok(), "{name}");
    }
}

#[test]
fn a_saved_search_spares_the_work_and_fits_no_other_board() {
    let budget = Budget::default();
    for (ruleset, width, height) in [
        ("connect4", 6, 4),
        ("hex", 5, 5),
        ("cram", 5, 5),
        ("col", 5, 3),
    ] {
        let [mut first, mut second] =
            [(); 2].map(|()| board(ruleset, width, height).solver().unwrap());
        first.moves(&budget).unwrap();
        let facts = first.export_facts().unwrap();
        second.import_facts(&facts, &budget).unwrap();
        second.moves(&budget).unwrap();
        assert!(
            second.nodes() < first.nodes() / 2,
            "{ruleset}: {} of {}",
            second.nodes(),
            first.nodes()
        );
        let mut other = board(ruleset, width, height + 1).solver().unwrap();
        assert!(other.import_facts(&facts, &budget).is_err());
    }
}

/// Each proof is offered for the other positions of its board, whole and with one number changed.
#[test]
fn no_proof_establishes_a_wrong_outcome() {
    let rng = &mut Rng::with_seed(1);
    let mut refuted = 0;
    for (ruleset, diagram) in [
        ("connect4", "....|....|....|...."),
        ("tictactoe", "...|...|..."),
        ("hex", "...|...|..."),
        ("domineering", ".....|.....|.....|....."),
        ("snort", "....|....|...."),
        ("cram", "....|....|...."),
    ] {
        let mut positions = Vec::new();
        for _ in 0..8 {
            let mut solver = from(ruleset, diagram).solver().unwrap();
            for _ in 0..2 {
                let legal = Vec::from_iter(
                    solver
                        .legal_moves(&Budget::default())
                        .unwrap()
                        .names(Outcome::Unknown),
                );
                solver.play(rng.choice(&legal).unwrap()).unwrap();
            }
            let proof = String::from_utf8(proof_of(&mut solver, false)).unwrap();
            positions.push((outcome(from(ruleset, &solver.position())), solver, proof));
        }
        for _ in 0..300 {
            let mut proof = positions[rng.usize(..8)].2.clone().into_bytes();
            let digits = Vec::from_iter((12..proof.len()).filter(|&at| proof[at].is_ascii_digit()));
            if let Some(at) = rng.choice(digits).filter(|_| rng.bool()) {
                proof[at] = rng.u8(b'0'..=b'9');
            }
            let (right, solver, _) = &mut positions[rng.usize(..8)];
            match solver.check(&proof[..], &Budget::default()) {
                Ok(checked) => assert_eq!(checked.outcome, *right),
                Err(_) => refuted += 1,
            }
        }
    }
    assert!(refuted > 500);
}
