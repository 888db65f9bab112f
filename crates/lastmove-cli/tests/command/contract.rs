//! Names, fields and exit codes that scripts depend on.

use std::io::{Read, Write};

use serde_json::json;

use crate::{command, run};

const TREE: &str = "3 2\n3 1\n1 4\n";

#[test]
fn json_has_the_promised_fields() {
    let counts = json!({"win": 1, "loss": 1, "draw": 0, "unknown": 0});
    assert_eq!(
        run("solve geography - --start 3 --format json", TREE).json(),
        json!({"outcome": "win", "best": "2", "method": "tree", "nodes": 0})
    );
    let moves = run("moves geography - --start 3 --format json", TREE).json();
    assert_eq!(
        moves["moves"],
        json!([{"move": "1", "outcome": "loss"}, {"move": "2", "outcome": "win"}])
    );
    assert_eq!(
        (&moves["outcome"], &moves["counts"]),
        (&json!("win"), &counts)
    );
    let table = run("table geography - --format json", "a b\nb c\n").json();
    assert_eq!(table["rows"][1], json!({"position": "b", "outcome": "win"}));
    let summary = run("moves --summary geography - --start 3 --format json", TREE).json();
    assert_eq!((&summary["counts"], summary.get("moves")), (&counts, None));
    let over = run("solve geography - --start 3 --after 2 --format json", TREE).json();
    assert_eq!(
        (&over["outcome"], &over["best"]),
        (&json!("loss"), &json!(null))
    );
}

#[test]
fn text_says_who_wins_and_whether_to_throw_the_round() {
    let ran = run("moves geography - --start 3 --rounds 10^18", TREE);
    let expected = "The token is on \"3\", and it is the first player's turn.\n\
        The first player wins the match of 1,000,000,000,000,000,000 rounds by putting the token on \"1\".\n\
        Throw this round: its loser starts the next, and whoever starts that wins the match.\n\
        Of 2 moves, 1 wins and 1 loses.\n\nMove  Who makes it\n1     wins\n2     loses\n";
    assert_eq!(
        (ran.code, ran.out.as_str(), ran.err.as_str()),
        (0, expected, "")
    );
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
        (
            "judge timus1045",
            "3 1\n1 2\n2 1\n",
            "standard input, line 3: the flight 2 1 closes a cycle",
        ),
    ] {
        let ran = run(arguments, input);
        assert!(
            ran.code == 2 && ran.out.is_empty() && ran.err.contains(cause),
            "{arguments}: {}",
            ran.err
        );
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
    let graph = "=1+1,\u{1b}[31m\n=1+1,\"a \"\"b\"\"\"\n=1+1,\u{9b}x\n=1+1,-5\n";
    for format in ["text", "json", "csv"] {
        let ran = run(&format!("table geography - --format {format}"), graph);
        assert!(
            ran.code == 0 && !ran.out.contains(['\u{1b}', '\u{9b}']),
            "{}{}",
            ran.out,
            ran.err
        );
    }
    assert_eq!(
        run("table geography - --format json", graph).json()["rows"][1]["position"],
        "\u{1b}[31m"
    );
    let csv = run("table geography - --format csv", graph).out;
    assert!(
        csv.contains("\n'=1+1,win\n")
            && csv.contains("\n-5,loss\n")
            && csv.contains("\n\"a \"\"b\"\"\",loss\n"),
        "{csv}"
    );
    assert!(
        !run("solve geography - --start x", graph)
            .err
            .contains(['\u{1b}', '\u{9b}'])
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = command("table geography -").spawn().unwrap();
    let path: String = (0..100_000)
        .map(|vertex| format!("{vertex} {}\n", vertex + 1))
        .collect();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(path.as_bytes())
        .unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 10])
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn heaps_and_scripts_have_the_promised_fields() {
    let nim = run("solve heaps nim --start 3,4,5 --format json", "").json();
    assert_eq!((&nim["best"], &nim["grundy"]), (&json!("1,4,5"), &json!(2)));
    assert_eq!(
        run("solve heaps nim --start 1,1 --misere --format json", "")
            .json()
            .get("grundy"),
        None
    );
    let kayles = run("table heaps kayles --period --format json", "").json();
    assert_eq!(kayles["period"], json!({"preperiod": 71, "period": 12}));
    let queen = run(
        "moves script example:queen --start [1,1] --grundy --format json",
        "",
    )
    .json();
    assert_eq!(
        queen["moves"][0],
        json!({"move": "[0,0]", "outcome": "win", "grundy": 0})
    );
    assert_eq!(
        run("solve script example:clock --format json", "").json()["outcome"],
        "draw"
    );
}

#[test]
fn a_spent_budget_exits_with_3_and_prints_what_is_proved() {
    let ran = run(
        "moves geography - --directed --burn edge --timeout 0.2 --format json",
        &crate::hard_graph(),
    );
    assert!(
        ran.code == 3
            && ran.json()["counts"]["unknown"].as_u64() > Some(0)
            && ran.err.contains("--timeout")
    );
    let ran = run(
        "solve script - --start 1 --memory 8M --format json",
        "function moves(n) return {n + 1} end",
    );
    assert!(
        ran.code == 3
            && ran.json()["outcome"] == "unknown"
            && ran.err.contains("never stop growing")
    );
}

#[test]
fn what_could_mislead_gets_a_notice() {
    assert!(
        run("solve ghost - --start hazardo", "hazard\nhazardous\n")
            .err
            .contains("\"hazard\" would have ended")
    );
    assert!(
        run("moves heaps kayles --start 1e6 --format csv", "")
            .err
            .contains("perhaps not all")
    );
    assert!(
        run("table geography - --start 3", TREE)
            .err
            .contains("every fresh start")
    );
}
