//! Names, fields and exit codes that scripts depend on.

use std::io::{Read, Write};

use serde_json::{Value, json};

use crate::{OUT_OF_BUDGET, REFUSED, assert_contains, command, hard_graph, path_graph, run};

/// From 3, the move to 2 wins and the move to 1 loses.
const TREE: &str = "3 2\n3 1\n1 4\n";

/// Labels that a terminal or a spreadsheet could take for commands.
const AWKWARD: &str = "=1+1,\u{1b}[31m\n=1+1,\"a \"\"b\"\"\"\n=1+1,\u{9b}x\n=1+1,-5\n";

/// The characters that begin a terminal's commands.
const ESCAPES: [char; 2] = ['\u{1b}', '\u{9b}'];

fn json_of(arguments: &str, input: &str) -> Value {
    run(&format!("{arguments} --format json"), input).json()
}

#[test]
fn json_has_the_promised_fields() {
    assert_eq!(
        json_of("solve geography - --start 3", TREE),
        json!({"outcome": "win", "best": "2", "method": "tree", "nodes": 0})
    );

    let counts = json!({"win": 1, "loss": 1, "draw": 0, "unknown": 0});
    let moves = json_of("moves geography - --start 3", TREE);
    assert_eq!(
        moves["moves"],
        json!([{"move": "1", "outcome": "loss"}, {"move": "2", "outcome": "win"}])
    );
    assert_eq!(moves["outcome"], "win");
    assert_eq!(moves["counts"], counts);

    let summary = json_of("moves --summary geography - --start 3", TREE);
    assert_eq!(summary["counts"], counts);
    assert_eq!(summary.get("moves"), None);

    let table = json_of("table geography -", "a b\nb c\n");
    assert_eq!(table["rows"][1], json!({"position": "b", "outcome": "win"}));

    let over = json_of("solve geography - --start 3 --after 2", TREE);
    assert_eq!(over["outcome"], "loss");
    assert_eq!(over["best"], Value::Null);
}

#[test]
fn text_says_who_wins_and_whether_to_throw_the_round() {
    let ran = run("moves geography - --start 3 --rounds 10^18", TREE);
    let expected = "The token is on \"3\", and it is the first player's turn.\n\
        The first player wins the match of 1,000,000,000,000,000,000 rounds by putting the token on \"1\".\n\
        Throw this round: its loser starts the next, and whoever starts that wins the match.\n\
        Of 2 moves, 1 wins and 1 loses.\n\nMove  Who makes it\n1     wins\n2     loses\n";
    assert_eq!(ran.code, 0);
    assert_eq!(ran.out, expected);
    assert_eq!(ran.err, "");
}

#[test]
fn csv_has_a_header_and_a_row_each() {
    assert_eq!(
        run("moves geography - --start 3 --format csv", TREE).out,
        "move,outcome\n1,loss\n2,win\n"
    );
    assert_eq!(
        run("table geography - --summary --format csv", TREE).out,
        "win,loss,draw,unknown\n4,0,0,0\n"
    );
}

#[test]
fn bad_usage_and_bad_input_exit_with_2_and_say_why() {
    for (arguments, input, cause) in [
        (
            "solve geography - --start 3 --after 4",
            TREE,
            "Nearest legal moves: \"1\", \"2\"",
        ),
        (
            "solve geography - --start Olso",
            "Oslo Bergen\n",
            "Nearest: \"Oslo\"",
        ),
        ("solve geography - --rounds 0", TREE, "1 to 10^18"),
        ("solve geography - --memory lots", TREE, "such as 512M"),
        (
            "solve geography no-such-file",
            "",
            "no-such-file: cannot open it",
        ),
        ("solve geography crates", "", "crates: cannot"),
        (
            "solve chain example:shiritori --after ずかん",
            "",
            "one of the words that end in ん",
        ),
        (
            "solve chain example:capitals --start Oslo",
            "",
            "--after plays a word",
        ),
        (
            "solve ghost -",
            "",
            "standard input: there is no word in it",
        ),
        ("prove heaps kayles --start 5 --output -", "", "name a file"),
        (
            "judge timus1045",
            "3 1\n1 2\n2 1\n",
            "standard input, line 3: the flight 2 1 closes a cycle",
        ),
    ] {
        let ran = run(arguments, input);
        assert_eq!(ran.code, REFUSED, "{arguments}: {ran:?}");
        assert_eq!(ran.out, "", "{arguments}");
        assert_contains(&ran.err, cause);
    }
}

#[test]
fn judge_prints_a_line_for_each_case() {
    assert_eq!(
        run("judge poj2599", "2 2\n1 2\n1 1\n").out,
        "First player wins flying to airport 1\nFirst player loses\n"
    );
    assert_eq!(
        run("judge cf455b -", "1 1\nx\n1 2\nx\n").out,
        "First\nSecond\n"
    );
}

#[test]
fn labels_stay_text() {
    for format in ["text", "json", "csv"] {
        let ran = run(&format!("table geography - --format {format}"), AWKWARD);
        assert_eq!(ran.code, 0, "{ran:?}");
        assert!(!ran.out.contains(ESCAPES), "{ran:?}");
    }

    let table = json_of("table geography -", AWKWARD);
    assert_eq!(table["rows"][1]["position"], "\u{1b}[31m");

    let csv = run("table geography - --format csv", AWKWARD).out;
    assert_contains(&csv, "\n'=1+1,win\n");
    assert_contains(&csv, "\n-5,loss\n");
    assert_contains(&csv, "\n\"a \"\"b\"\"\",loss\n");

    let refusal = run("solve geography - --start x", AWKWARD).err;
    assert!(!refusal.contains(ESCAPES), "{refusal:?}");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = command("table geography -").spawn().unwrap();
    // Its table is far longer than a pipe holds.
    let graph = path_graph(100_000);
    let mut input = child.stdin.take().unwrap();
    input.write_all(graph.as_bytes()).unwrap();
    drop(input);
    let mut table = child.stdout.take().unwrap();
    table.read_exact(&mut [0; 10]).unwrap();
    drop(table);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert_eq!(output.stderr, b"");
}

#[test]
fn heaps_and_scripts_have_the_promised_fields() {
    let nim = json_of("solve heaps nim --start 3,4,5", "");
    assert_eq!(nim["best"], "1,4,5");
    assert_eq!(nim["grundy"], json!(2));

    let misere = json_of("solve heaps nim --start 1,1 --misere", "");
    assert_eq!(misere.get("grundy"), None);

    let kayles = json_of("table heaps kayles --period", "");
    assert_eq!(kayles["period"], json!({"preperiod": 71, "period": 12}));

    let queen = json_of("moves script example:queen --start [1,1] --grundy", "");
    assert_eq!(
        queen["moves"][0],
        json!({"move": "[0,0]", "outcome": "win", "grundy": 0})
    );

    let clock = json_of("solve script example:clock", "");
    assert_eq!(clock["outcome"], "draw");
}

#[test]
fn a_spent_budget_exits_with_3_and_prints_what_is_proved() {
    let ran = run(
        "moves geography - --directed --burn edge --timeout 0.2 --format json",
        &hard_graph(),
    );
    assert_eq!(ran.code, OUT_OF_BUDGET);
    assert!(ran.json()["counts"]["unknown"].as_u64().unwrap() > 0);
    assert_contains(&ran.err, "--timeout");

    let ran = run(
        "solve script - --start 1 --memory 8M --format json",
        "function moves(n) return {n + 1} end",
    );
    assert_eq!(ran.code, OUT_OF_BUDGET);
    assert_eq!(ran.json()["outcome"], "unknown");
    assert_contains(&ran.err, "never stop growing");
}

#[test]
fn what_could_mislead_gets_a_notice() {
    let ran = run("solve ghost - --start hazardo", "hazard\nhazardous\n");
    assert_contains(&ran.err, "\"hazard\" would have ended");

    let ran = run("moves heaps kayles --start 1e6 --format csv", "");
    assert_contains(&ran.err, "perhaps not all");

    let ran = run("table geography - --start 3", TREE);
    assert_contains(&ran.err, "every fresh start");
}

#[test]
fn a_position_beside_starts_is_refused() {
    for game in ["heaps nim --start 3", "script example:squares --after 39"] {
        let ran = run(&format!("table {game} --starts -"), "1\n");
        assert_eq!(ran.code, REFUSED);
        assert_contains(&ran.err, "would be ignored");
    }
}
