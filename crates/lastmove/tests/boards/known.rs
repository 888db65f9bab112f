//! Published results, and the answers of other solvers where their folder is named.

use std::path::Path;

use lastmove::Outcome::{self, Draw, Loss, Win};
use lastmove::{Board, Budget};

use super::{MakeBoard, board, from, outcome, proof_of};

#[test]
fn published_outcomes() {
    let cases = [
        (board("connect4", 6, 4), Loss),
        (board("connect4", 5, 5), Draw),
        (board("tictactoe", 5, 5).line(4), Draw),
        (board("tictactoe", 6, 5).line(4), Win),
        (board("tictactoe", 6, 6).line(5), Draw),
        (board("tictactoe", 9, 9).line(4), Win),
        (board("domineering", 5, 5), Loss),
        (board("domineering", 7, 7), Win),
        (board("queens", 10, 10), Loss),
        (board("nogo", 3, 3), Win),
    ];
    for (board, expected) in cases {
        let name = format!("{board:?}");
        let mut solver = board.solver().unwrap();
        assert_eq!(
            solver.solve(&Budget::default().threads(2)).unwrap().outcome,
            expected,
            "{name}"
        );
    }
}

#[test]
fn published_figures() {
    let solve = |board: Board| board.solver().unwrap().solve(&Budget::default()).unwrap();
    assert_eq!(
        solve(board("domineering", 4, 2).value(true))
            .value
            .unwrap()
            .form,
        "{{2|0}|0}"
    );
    assert_eq!(
        solve(board("domineering", 5, 5).value(true))
            .value
            .unwrap()
            .form,
        "0"
    );
    assert_eq!(solve(board("cram", 7, 4).grundy(true)).grundy, Some(3));
    assert_eq!(solve(board("cram", 5, 5).grundy(true)).grundy, Some(0));
    assert_eq!(solve(board("chomp", 9, 9).grundy(true)).grundy, Some(20));
    assert_eq!(solve(board("dots", 2, 2)).score, Some(2));
    assert_eq!(solve(board("othello", 4, 4)).score, Some(-8));
    // A path is Dawson's chess, whose period is 34.
    assert_eq!(
        solve(board("nodekayles", 34 * 8 + 66, 1).grundy(true)).grundy,
        solve(board("nodekayles", 66, 1).grundy(true)).grundy
    );
}

#[test]
fn the_openings_of_hex() {
    let mut solver = board("hex", 5, 5).solver().unwrap();
    let moves = solver.moves(&Budget::default()).unwrap();
    let winning = Vec::from_iter(moves.rows.names(Win)).join(" ");
    assert_eq!(winning, "a4 a5 b2 b3 b4 c2 c3 c4 d2 d3 d4 e1 e2");
}

#[test]
fn larger_boards_have_proofs_with_every_kind_of_step() {
    let cases: [(MakeBoard, &str); 5] = [
        (|| board("connect4", 6, 4), "follow_up"),
        (|| board("tictactoe", 5, 5).line(4), "pairing"),
        (|| board("hex", 4, 4), "answers"),
        (|| board("domineering", 6, 6), "cut"),
        (|| board("snort", 5, 4), "mirror"),
    ];
    for (board, kind) in cases {
        let proof = proof_of(&mut board().solver().unwrap(), false);
        assert!(String::from_utf8_lossy(&proof).contains(kind), "{kind}");
        let checked = board()
            .solver()
            .unwrap()
            .check(&proof[..], &Budget::default());
        assert_eq!(checked.unwrap().outcome, outcome(board()));
    }
}

fn rows_of(file: &str) -> Vec<Vec<String>> {
    let Some(folder) = std::env::var_os("LASTMOVE_DATA") else {
        eprintln!("skipped: LASTMOVE_DATA names no folder with boards/{file}");
        return Vec::new();
    };
    let text = std::fs::read_to_string(Path::new(&folder).join("boards").join(file)).unwrap();
    let fields = |line: &str| line.split('\t').map(String::from).collect();
    text.lines().skip(1).map(fields).collect()
}

#[test]
fn the_diagrams_of_other_solvers() {
    for ruleset in ["domineering", "clobber", "nogo"] {
        for row in rows_of(&format!("{ruleset}.tsv")) {
            let outcomes = ["1", "2"].map(|turn| outcome(from(ruleset, &row[0]).turn(turn)));
            assert_eq!(
                outcomes.map(Outcome::as_str),
                row[1..],
                "{ruleset} {}",
                row[0]
            );
        }
    }
}

#[test]
fn connect_four_from_the_middle_game_on() {
    for row in rows_of("connect4.tsv")
        .iter()
        .filter(|row| row[1].len() >= 20)
    {
        let mut solver = Board::new("connect4")
            .unwrap()
            .solver()
            .unwrap()
            .plies(true);
        row[1]
            .chars()
            .for_each(|column| solver.play(&column.to_string()).unwrap());
        let solution = solver.solve(&Budget::default()).unwrap();
        let plies = solution
            .plies
            .map_or(String::new(), |plies| plies.to_string());
        assert_eq!([solution.outcome.as_str(), &plies], row[2..], "{}", row[1]);
    }
}
