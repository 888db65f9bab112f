//! Games against the solver, through a pipe.

use crate::{OUT_OF_BUDGET, REFUSED, assert_contains, folder_with, hard_graph, run, run_in};

/// Plays a game, which must print these sentences in this order and end well.
#[track_caller]
fn assert_says(arguments: &str, typed: &str, sentences: &[&str]) {
    let ran = run(&format!("play {arguments}"), typed);
    let mut rest = ran.out.as_str();
    for sentence in sentences {
        let Some((_, after)) = rest.split_once(sentence) else {
            panic!("no {sentence:?} in:\n{}{}", ran.out, ran.err);
        };
        rest = after;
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
}

#[test]
fn a_match_whose_rounds_may_never_end_is_refused() {
    let ran = run("play token example:streets --start North --rounds 2", "");
    assert_eq!(ran.code, REFUSED);
}

#[test]
fn a_move_outranks_a_command() {
    let folder = folder_with("words", "hint\ntaxi\n");
    let ran = run_in(folder.path(), "play chain words", "hint\n");
    assert_contains(&ran.out, "I play \"taxi\"");
}

#[test]
fn ghost_takes_single_letters() {
    assert_says(
        "ghost example:animals",
        "z\nb\na\n",
        &["I play \"ze\"", "I play \"zebr\"", "\"zebra\"", "I win."],
    );
}

/// In how many of so many games of Nim the solver begins with the only winning move.
fn right_first_moves(level: &str, games: usize) -> usize {
    let game = format!("play heaps nim --start 3,4,5 --first solver --level {level}");
    (0..games)
        .map(|seed| run(&format!("{game} --seed {seed}"), ""))
        .filter(|ran| ran.out.contains("I play \"1,4,5\""))
        .count()
}

#[test]
fn only_the_lower_levels_go_wrong() {
    const GAMES: usize = 12;
    assert_eq!(right_first_moves("perfect", GAMES), GAMES);
    assert!((1..GAMES).contains(&right_first_moves("easy", GAMES)));
}

#[test]
fn an_unsolved_position_gets_a_guess_that_says_so() {
    let folder = folder_with("graph", &hard_graph());
    let ran = run_in(
        folder.path(),
        "play geography graph --directed --burn edge --start 0 --first solver --timeout 0.1",
        "hint\n",
    );
    assert_contains(&ran.out, "That is a guess");
    assert_contains(&ran.out, "My guess is");
}

#[test]
fn typed_text_and_labels_stay_text() {
    let folder = folder_with("graph", "a \u{1b}[31m\n\u{1b}[31m \u{1b}[32m\n");
    let typed = "\u{1b}[0m\n/moves\n\\u{1b}[31m\n";
    let ran = run_in(folder.path(), "play geography graph --start a", typed);
    assert_contains(&ran.out, "I play \"\\u{1b}[32m\"");
    assert!(!ran.out.contains('\u{1b}'), "{ran:?}");
}

#[test]
fn an_endless_script_ends_at_the_timeout() {
    let ran = run(
        "play script - --start 1 --timeout 0.1",
        "function moves(n) while true do end end",
    );
    assert_eq!(ran.code, OUT_OF_BUDGET, "{ran:?}");
    assert_contains(&ran.err, "used up standard input");
}
