//! The fields, columns and flags that the manual describes without an example.

use serde_json::{Value, json};

use crate::{REFUSED, run};

const CITIES: &str = "Oslo\nOttawa\nAthens\nSeoul\n";

/// The reductions decide every key of this chain but "b".
const TANGLE: &str = "ab\nbc\nca\nac\ncd\nda\nbd\n";

/// The JSON answer has these fields, among others.
#[track_caller]
fn assert_fields(arguments: &str, input: &str, fields: Value) {
    let answer = run(&format!("{arguments} --format json"), input).json();
    for (name, value) in fields.as_object().unwrap() {
        assert_eq!(answer.get(name), Some(value), "{name} in {answer}");
    }
}

#[test]
fn a_strategy_has_the_fields_of_its_form() {
    let replies = json!([
        {"move": "2", "reply": "0", "next": null, "cut": false},
        {"move": "1,2", "reply": "1,1", "next": null, "cut": true},
    ]);
    assert_fields(
        "strategy heaps nim --start 2,3 --depth 1",
        "",
        json!({
            "player": "first", "player_outcome": "win", "first": "2,2", "complete": true,
            "tree": [{"position": "2,2", "replies": replies}], "size": 2, "size_exact": true,
        }),
    );
    assert_fields(
        "strategy heaps nim --start 2,2 --player first",
        "",
        json!({"player_outcome": "loss", "first": null, "chances": [
            {"after": "2", "mistakes": ["1"], "choices": 2},
            {"after": "1,2", "mistakes": ["1", "2"], "choices": 3},
        ]}),
    );
    assert_fields(
        "strategy geography -",
        "a b\nc d\n",
        json!({"player": "second", "pairs": [["a", "b"], ["c", "d"]]}),
    );
    assert_fields(
        "strategy ghost -",
        "zebra\ncamel\n",
        json!({"words": ["camel", "zebra"], "groups": [
            {"move": "c", "reply": "ca", "words": ["camel"]},
            {"move": "z", "reply": "ze", "words": ["zebra"]},
        ]}),
    );
}

#[test]
fn word_games_have_fields_of_their_own() {
    assert_fields(
        "moves ghost - --min-length 5",
        "zebra\nbear\n",
        json!({"moves": [{"move": "z", "outcome": "loss", "example": "zebra"}]}),
    );
    assert_fields(
        "moves chain - --start s",
        CITIES,
        json!({"moves": [{"move": "Seoul", "outcome": "win", "killer": true, "depth": 1}]}),
    );
    assert_fields(
        "table chain -",
        TANGLE,
        json!({
            "core": {"winning_keys": 1, "losing_keys": 2, "open_keys": 1, "keys": 4, "words": 5},
            "rows": [
                {"position": "a", "outcome": "loss"},
                {"position": "b", "outcome": "win", "needs_search": true},
                {"position": "c", "outcome": "loss"},
                {"position": "d", "outcome": "win"},
            ],
        }),
    );
}

#[test]
fn a_match_says_what_to_do_with_the_round() {
    for (next, round) in [
        ("loser", "throw"),
        ("winner", "win"),
        ("alternate", "either"),
    ] {
        let arguments = format!("solve heaps nim --start 2,3 --rounds 2 --next {next}");
        assert_fields(&arguments, "", json!({"round": round}));
    }
}

#[test]
fn flags_reach_the_rules() {
    assert_fields(
        "solve chain - --start a --reuse",
        "ab\nba\n",
        json!({"outcome": "draw", "ending": "endless"}),
    );
    assert_fields(
        "solve chain - --start a --head-at -1 --tail-at 1",
        CITIES,
        json!({"best": "Ottawa"}),
    );
    assert_fields(
        "solve ghost - --fold-accents --keep ñ --start niñ",
        "niñó\n",
        json!({"best": "niño"}),
    );
}

#[test]
fn csv_has_the_columns_of_its_answer() {
    for (arguments, input, expected) in [
        (
            "solve heaps nim --start 2,3",
            "",
            "outcome,best,method,grundy\nwin,\"2,2\",closed form,1\n",
        ),
        (
            "moves token - --start a",
            "a b\nb c\n",
            "move,outcome,grundy,plies\nb,loss,1,2\n",
        ),
        (
            "moves ghost -",
            "zebra\n",
            "move,outcome,example\nz,loss,zebra\n",
        ),
        (
            "moves chain - --start s",
            CITIES,
            "move,outcome,killer,depth\nSeoul,win,yes,1\n",
        ),
        (
            "table chain -",
            TANGLE,
            "position,outcome,needs_search\na,loss,\nb,win,yes\nc,loss,\nd,win,\n",
        ),
        (
            "strategy heaps nim --start 2,3 --depth 1",
            "",
            "step,move,reply,next,word\n,,\"2,2\",,\n0,2,0,,\n0,\"1,2\",\"1,1\",cut,\n",
        ),
        (
            "strategy geography -",
            "a b\n",
            "step,move,reply,next,word\n,a,b,,\n,b,a,,\n",
        ),
        (
            "strategy ghost -",
            "zebra\ncamel\n",
            "step,move,reply,next,word\n,c,ca,,camel\n,z,ze,,zebra\n",
        ),
        (
            "strategy heaps nim --start 2,2 --player first",
            "",
            "after,mistake\n2,1\n\"1,2\",1\n\"1,2\",2\n",
        ),
    ] {
        let ran = run(&format!("{arguments} --format csv"), input);
        assert_eq!(ran.out, expected, "{arguments}");
    }
}

#[test]
fn what_has_no_meaning_is_refused() {
    for arguments in [
        "solve heaps nim",
        "table heaps nim --period",
        "solve token example:streets --start North --rounds 2",
        "solve token example:streets --directed --undirected",
        "solve ghost example:animals --keep ñ",
        "strategy heaps nim --start 3 --depth 0",
        "solve heaps nim --start 3 --threads 0",
        "solve heaps nim --start 3 --memory 1K",
        "render heaps nim --start 3",
    ] {
        assert_eq!(run(arguments, "").code, REFUSED, "{arguments}");
    }
}
