//! `suggest`, `review`, and the help that a mistyped command gets.

use serde_json::json;

use crate::{REFUSED, assert_contains, folder_with, hard_graph, run, run_in};

#[test]
fn a_guess_is_an_answer() {
    let guess = run(
        "suggest geography - --burn edge --max-nodes 10 --format json",
        &hard_graph(),
    );
    assert_eq!(
        (guess.code, &guess.json()["outcome"]),
        (0, &json!("unknown")),
        "{}",
        guess.err
    );
    assert!(guess.json()["move"].is_string());
    let over = run("suggest heaps nim --start 1 --after 0 --format json", "").json();
    assert_eq!(
        (&over["move"], &over["outcome"]),
        (&json!(null), &json!("loss"))
    );
}

#[test]
fn a_review_reads_a_file_of_moves_and_names_the_mistake() {
    let folder = folder_with("game.txt", "3,4\r\n3,3\r\n");
    let arguments = "review heaps nim --start 3,4,5 --played game.txt --after 3 --format csv";
    let expected = "move,outcome,mistake,better,player\n\
        \"3,4\",loss,yes,\"1,4,5\",first\n\"3,3\",win,no,,second\n3,loss,no,,first\n";
    assert_eq!(run_in(folder.path(), arguments, "").out, expected);
}

#[test]
fn play_tells_of_ties_extra_turns_and_its_history() {
    let tie = run(
        "play script example:tictactoe --start XOXXOO...",
        "/history\nb3\n/history\nc3\n",
    );
    assert_contains(&tie.out, "> /history\nb3\na3\n");
    assert_contains(&tie.out, "It is a tie.");
    let boxes = run(
        "play script example:dots --set rows=1 --set columns=2 --start 127",
        "",
    );
    assert_contains(&boxes.out, "It is a tie.");
    let again = run(
        "play script example:dots --set rows=1 --set columns=2 --start 31",
        "b1b2\n/undo\nb1b2\nc1c2\n",
    );
    assert_contains(&again.out, "You take back \"b1b2\"");
    assert_contains(&again.out, "You win by 2 points.");
}

#[test]
fn a_command_without_its_game_is_told_the_one_that_was_meant() {
    for (typed, meant) in [
        ("play shiritori", "lastmove play chain example:shiritori"),
        ("solve connect4", "lastmove solve board connect4"),
        ("solve nim 3 4 5", "lastmove solve heaps nim --start 3,4,5"),
        (
            "moves mine.lua --grundy",
            "lastmove moves script mine.lua --grundy",
        ),
    ] {
        let ran = run(typed, "");
        assert_eq!(ran.code, REFUSED);
        assert_contains(&ran.err, meant);
    }
}

#[test]
fn files_of_moves_and_of_starts_take_comments() {
    let moves = "suggest chain example:capitals --accept-unlisted --played -";
    let clean = run(moves, "Minsk\n");
    assert_contains(&clean.out, "Kyiv");
    assert_eq!(run(moves, "# Friday\nMinsk # hmm\n").out, clean.out);

    let folder = folder_with("rooms.csv", "\"Room # 5\",Room\nRoom,Hall\n");
    let starts = "table geography rooms.csv --undirected --starts - --format csv";
    let table = run_in(
        folder.path(),
        starts,
        "# rooms\nRoom # 5\nRoom # the big one\n",
    );
    assert_contains(&table.out, "\nRoom # 5,loss");
    assert_contains(&table.out, "\nRoom,win");
    assert_contains(&run_in(folder.path(), starts, "# rooms\n").err, "no starts");
    let moves = "solve geography rooms.csv --undirected --played -";
    assert_contains(
        &run_in(folder.path(), moves, "Room # 5\n").out,
        "\"Room # 5\"",
    );
}

#[test]
fn standard_input_is_not_read_twice() {
    let ran = run("suggest chain - --played -", "ab\nbc\n");
    assert_eq!(ran.out, "");
    assert_contains(&ran.err, "can be read only once");
}

#[test]
fn an_unlisted_word_is_refused_for_its_real_cause() {
    let game = "suggest chain example:capitals --accept-unlisted --after Madrid";
    for (more, cause) in [
        ("--after Otter", "begin with"),
        ("--after Dog --manner", "no word can answer (see --manner)"),
        ("--after Dublin --exclude -", "it is excluded"),
    ] {
        assert_contains(&run(&format!("{game} {more}"), "dublin\n").err, cause);
    }
}

#[test]
fn play_waits_for_an_unlisted_word_where_the_list_has_none() {
    let folder = folder_with("words.txt", "ab\nbc\n");
    let game = "play chain words.txt --accept-unlisted";
    let saved = run_in(folder.path(), game, "ab\ncz\n");
    assert_contains(&saved.err, "\"cz\" is not in the list, and is added");
    assert_contains(&saved.out, "You win");
    assert_contains(&run_in(folder.path(), game, "ab\n/resign\n").out, "I win");
    let hinted = run_in(folder.path(), game, "ab\n/hint\n/resign\n");
    assert_contains(&hinted.out, "/hint\nThe list has no move for you.");
}

#[test]
fn a_comment_that_a_script_takes_for_a_board_gets_a_notice() {
    let starts = "table script example:tictactoe --starts -";
    let ran = run(starts, "X........ # a corner\n");
    assert_contains(&ran.err, "read all of \"X........ # a corner\" as a start");
    assert_eq!(run(starts, "X........\n").err, "");
}
