//! Games against the solver, through a pipe.

use crate::{hard_graph, run, run_in};

fn assert_says(arguments: &str, typed: &str, sentences: &[&str]) {
    let ran = run(&format!("play {arguments}"), typed);
    let mut rest = ran.out.as_str();
    for sentence in sentences {
        rest = rest
            .split_once(sentence)
            .unwrap_or_else(|| panic!("no {sentence:?} in:\n{}{}", ran.out, ran.err))
            .1;
    }
    assert_eq!(ran.code, 0);
}

#[test]
fn hints_refusals_and_undo() {
    let sentences = [
        "\"1,4,5\" wins.",
        "no move leaves these from 3,4,5",
        "no move in this round",
        "I play",
        "You take back \"3,4\"",
        "The heaps are \"3,4,5\"",
        "unfinished",
    ];
    assert_says(
        "heaps nim --start 3,4,5",
        "/hint\n9\nundo\n3,4\n/undo\n",
        &sentences,
    );
}

#[test]
fn it_points_out_the_move_that_gave_the_game_away() {
    let blunder = "You gave it away with \"Tromsø\", move 1: \"Bergen\" would have won.";
    assert_says(
        "geography example:airports --start Oslo",
        "Tromsø\n",
        &["I play \"Alta\"", "I win.", blunder],
    );
    assert_says(
        "heaps nim --start 1,1",
        "1\n",
        &["I win.", "You were lost from the start"],
    );
    assert_says(
        "heaps nim --start 1,1 --misere",
        "1\n",
        &["You win.", "I was lost from the start"],
    );
    assert_says(
        "heaps nim --start 2",
        "/resign\n",
        &["I win.", "gave up too soon: \"0\" would have won"],
    );
    assert_says(
        "token example:streets --start South",
        "Harbour\n",
        &["\"West\" would have kept the game going"],
    );
}

#[test]
fn the_solver_throws_a_round_to_win_the_match() {
    let sentences = [
        "Round 1 of 2: I start.",
        "I play \"1\"",
        "You win this round.",
        "Round 2 of 2: I start.",
        "I play \"0\"",
        "I win the match of 2 rounds.",
    ];
    assert_says(
        "heaps nim --start 2 --rounds 2 --first solver",
        "0\n",
        &sentences,
    );
    assert_says(
        "heaps nim --start 2 --rounds 2",
        "0\n",
        &[
            "You win this round.",
            "I win the match",
            "with \"0\", move 1 of round 1: \"1\"",
        ],
    );
    assert_says(
        "heaps nim --start 1 --rounds 2 --next winner",
        "0\n0\n",
        &["2 of 2: you start", "You win the match"],
    );
    assert_says(
        "heaps nim --start 1 --rounds 2 --next alternate",
        "0\n",
        &["2 of 2: I start", "I win the match"],
    );
    assert_eq!(
        run("play token example:streets --start North --rounds 2", "").code,
        2
    );
}

#[test]
fn a_move_outranks_a_command_and_ghost_takes_single_letters() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("words"), "hint\ntaxi\n").unwrap();
    assert!(
        run_in(folder.path(), "play chain words", "hint\n")
            .out
            .contains("I play \"taxi\"")
    );
    assert_says(
        "ghost example:animals",
        "z\nb\na\n",
        &["I play \"ze\"", "I play \"zebr\"", "\"zebra\"", "I win."],
    );
}

#[test]
fn only_the_lower_levels_go_wrong() {
    let first_moves = |level: &str| {
        let game = |seed| {
            run(
                &format!(
                    "play heaps nim --start 3,4,5 --first solver --level {level} --seed {seed}"
                ),
                "",
            )
        };
        (0..12)
            .filter(|&seed| game(seed).out.contains("I play \"1,4,5\""))
            .count()
    };
    assert!(first_moves("perfect") == 12 && (1..12).contains(&first_moves("easy")));
}

#[test]
fn an_unsolved_position_gets_a_guess_that_says_so() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("graph"), hard_graph()).unwrap();
    let ran = run_in(
        folder.path(),
        "play geography graph --directed --burn edge --start 0 --first solver --timeout 0.1",
        "hint\n",
    );
    assert!(
        ran.out.contains("That is a guess") && ran.out.contains("My guess is"),
        "{}",
        ran.out
    );
}

#[test]
fn typed_text_and_labels_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("graph"),
        "a \u{1b}[31m\n\u{1b}[31m \u{1b}[32m\n",
    )
    .unwrap();
    let ran = run_in(
        folder.path(),
        "play geography graph --start a",
        "\u{1b}[0m\n/moves\n\\u{1b}[31m\n",
    );
    assert!(
        ran.out.contains("I play \"\\u{1b}[32m\"") && !ran.out.contains('\u{1b}'),
        "{}",
        ran.out
    );
}

#[test]
fn an_endless_script_ends_at_the_timeout() {
    let ran = run(
        "play script - --start 1 --timeout 0.1",
        "function moves(n) while true do end end",
    );
    assert!(
        ran.code == 3 && ran.err.contains("used up standard input"),
        "{}",
        ran.err
    );
}
