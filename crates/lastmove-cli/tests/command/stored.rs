//! Proofs and saved searches, as files.

use std::fs;
use std::path::Path;

use crate::{OUT_OF_BUDGET, REFUSED, assert_contains, command, folder_with, hard_graph, run_in};

const REFUTED: i32 = 1;

/// Each file of `tests/stored` that these name was written once, and is never written again.
const STORED: [(&str, &str); 13] = [
    ("forest", "geography inputs/tree.txt --misere"),
    ("matching", "geography inputs/town.txt"),
    ("kernel", "geography inputs/grid.txt --burn edge --start 0"),
    (
        "trails",
        "geography inputs/town.txt --burn edge --start 1 --rounds 2",
    ),
    ("ranks", "token inputs/town.txt"),
    ("tokens", "token inputs/town.txt --start 1 --start 4"),
    ("chain", "chain inputs/links.csv"),
    ("ghost", "ghost inputs/words.txt --variant superghost"),
    ("nim", "heaps nim --start 3,4,5"),
    ("period", "heaps kayles --start 500"),
    ("misere", "heaps kayles --start 5,6 --misere"),
    ("values", "script inputs/strips.lua"),
    ("sides", "script inputs/unfair.lua"),
];

fn stored() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored"))
}

#[test]
fn proofs_of_version_1_hold() {
    for (name, game) in STORED {
        let checked = run_in(
            stored(),
            &format!("check {game} --proof v1/{name}.jsonl.gz --format json"),
            "",
        );
        assert_eq!(checked.code, 0, "{name}: {}", checked.err);
        let solved = run_in(stored(), &format!("moves {game} --format json"), "").json();
        assert_eq!(checked.json()["outcome"], solved["outcome"], "{name}");
        assert_eq!(checked.json()["counts"], solved["counts"], "{name}");
    }
}

/// A run that goes on from a copy of this file gives the same moves, for a tenth of the work.
fn assert_is_resumed(file: &str, game: &str) {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("copy");
    fs::copy(stored().join(file), &copy).unwrap();
    let arguments = format!("moves {game} --threads 1 --format json");
    let fresh = run_in(stored(), &arguments, "").json();
    let again = run_in(
        stored(),
        &format!("{arguments} --save {}", copy.display()),
        "",
    )
    .json();
    assert_eq!(again["moves"], fresh["moves"], "{file}");
    // This file does not say that its game is too large to list, so a run first finds that out.
    let gain = if file == "v1/values.search" { 1 } else { 10 };
    assert!(
        gain * again["nodes"].as_u64().unwrap() < fresh["nodes"].as_u64().unwrap(),
        "{file}: {again}"
    );
}

const WITH_UNLISTED: &str = "chain example:shiritori --accept-unlisted --after ぬし";

#[test]
fn saved_searches_of_version_1_are_resumed() {
    let without_proofs = [
        ("forms", "script inputs/unfair.lua --value"),
        ("unlisted", WITH_UNLISTED),
    ];
    let mut resumed = 0;
    for (name, game) in STORED.into_iter().chain(without_proofs) {
        let file = format!("v1/{name}.search");
        if stored().join(&file).exists() {
            assert_is_resumed(&file, game);
            resumed += 1;
        }
    }
    assert_eq!(resumed, 9);
}

#[test]
fn saved_searches_of_version_2_are_resumed() {
    assert_is_resumed(
        "v2/witnesses.search",
        "script inputs/unfair.lua --start 70,60",
    );
    assert_is_resumed("v2/unlisted.search", WITH_UNLISTED);
}

#[test]
fn large_grundy_values_are_resumed_only_from_version_3() {
    let game = "script inputs/heaps.lua";
    assert_is_resumed("v3/large.search", game);

    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("copy");
    fs::copy(stored().join("v1/large.search"), &copy).unwrap();
    let arguments = format!("moves {game} --threads 1 --format json");
    let resumed = format!("{arguments} --save {}", copy.display());
    let fresh = run_in(stored(), &arguments, "").json();
    let again = run_in(stored(), &resumed, "").json();
    assert_eq!(again["moves"], fresh["moves"]);
    // Two searches from nothing differ by a few positions.
    let [again, fresh] = [again, fresh].map(|answer| answer["nodes"].as_u64().unwrap());
    assert!(
        again > fresh * 9 / 10,
        "{again} positions, and {fresh} afresh"
    );
}

#[test]
fn a_search_of_version_1_that_rests_on_another_order_of_keys_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("towns");
    fs::copy(stored().join("v1/towns.search"), &copy).unwrap();
    let ran = run_in(
        stored(),
        &format!("moves script inputs/towns.lua --save {}", copy.display()),
        "",
    );
    assert_contains(&ran.err, "saved under other rules");
}

#[test]
fn a_proof_holds_for_its_own_game_alone() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    let proved = run("prove geography example:europe --start France -o p.jsonl --format json");
    assert_eq!(
        proved.json(),
        run("solve geography example:europe --start France --format json").json()
    );
    let checked = run("check geography example:europe --start France --proof p.jsonl");
    assert_contains(&checked.out, "The proof holds");
    for other in [
        "--start Spain --misere",
        "--start France --after Andorra",
        "--start France --burn edge",
    ] {
        let refused = run(&format!(
            "check geography example:europe {other} --proof p.jsonl"
        ));
        assert_eq!((refused.code, &*refused.out), (REFUTED, ""), "{other}");
        assert_contains(&refused.err, "p.jsonl: the proof does not hold");
    }
    assert_eq!(
        run("check heaps nim --start 1 --proof missing").code,
        REFUSED
    );
    let sum = run("prove script example:hackenbush --start BRR --start RB -o q.jsonl");
    assert_contains(&sum.err, "sums of games with sides");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_proof_that_is_not_whole_leaves_the_file_as_it_was() {
    let folder = folder_with("p.jsonl", "earlier");
    let arguments = "prove geography - --directed --burn edge --start 0 -o p.jsonl --max-nodes 100";
    assert_eq!(
        run_in(folder.path(), arguments, &hard_graph()).code,
        OUT_OF_BUDGET
    );
    assert_eq!(
        fs::read_to_string(folder.path().join("p.jsonl")).unwrap(),
        "earlier"
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_file_that_is_not_this_search_is_refused_and_left() {
    let folder = folder_with("notes", "my notes");
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    assert_eq!(
        run("solve script example:chomp --start 3,3 --save s").code,
        0
    );
    let saved = fs::read(folder.path().join("s")).unwrap();
    for (arguments, cause) in [
        (
            "solve script example:squares --start 9 --save s",
            "s: it was saved for another script",
        ),
        (
            "solve heaps nim --start 9 --save s",
            "s: it is a saved search of another game",
        ),
        (
            "solve heaps nim --start 9 --save notes",
            "notes: it is not a saved search",
        ),
        ("prove heaps nim --start 9 --save t -o t", "the same file"),
    ] {
        let refused = run(arguments);
        assert_eq!(refused.code, REFUSED);
        assert_contains(&refused.err, cause);
    }
    assert_eq!(fs::read(folder.path().join("s")).unwrap(), saved);
    assert_eq!(
        fs::read_to_string(folder.path().join("notes")).unwrap(),
        "my notes"
    );
}

#[test]
fn two_runs_on_one_file_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let arguments =
        |start| format!("solve heaps kayles --misere --start {start} --save s --format json");
    let starts = ["3,24", "9,9,9"];
    let children = starts.map(|start| {
        command(&arguments(start))
            .current_dir(folder.path())
            .spawn()
            .unwrap()
    });
    for child in children {
        assert!(child.wait_with_output().unwrap().status.success());
    }
    for start in starts {
        assert_eq!(
            run_in(folder.path(), &arguments(start), "").json()["nodes"],
            0
        );
    }
}
