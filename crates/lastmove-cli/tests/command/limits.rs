//! What the command does at its limits, and with files that it must not harm.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::{hard_graph, run, run_in};

#[test]
fn an_output_never_replaces_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let graph = "graph { a -- b }";
    fs::write(path("g.dot"), graph).unwrap();
    fs::hard_link(path("g.dot"), path("hard.dot")).unwrap();
    symlink("g.dot", path("soft.dot")).unwrap();
    for arguments in [
        "render geography g.dot --output g.dot",
        "render geography g.dot --output ./hard.dot",
        "render geography g.dot --output soft.dot",
        "render token soft.dot --output g.dot",
        "render chain example:capitals --exclude g.dot --output g.dot",
    ] {
        let ran = run_in(folder.path(), arguments, "");
        assert_eq!(ran.code, 2, "{arguments}");
        assert!(ran.err.contains("would replace an input"), "{}", ran.err);
        assert_eq!(fs::read_to_string(path("g.dot")).unwrap(), graph);
    }
}

#[test]
fn an_output_keeps_its_mode_and_its_links() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("old.svg"), "").unwrap();
    fs::set_permissions(path("old.svg"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("old.svg", path("link.svg")).unwrap();
    symlink("new.svg", path("dangling.svg")).unwrap();
    for (link, file) in [("link.svg", "old.svg"), ("dangling.svg", "new.svg")] {
        let ran = run_in(
            folder.path(),
            &format!("render heaps nim --output {link}"),
            "",
        );
        assert_eq!(ran.code, 0, "{}", ran.err);
        assert!(path(link).is_symlink());
        assert!(fs::read_to_string(path(file)).unwrap().contains("<svg"));
    }
    let mode = path("old.svg").metadata().unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o640);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);
}

#[test]
fn a_path_that_cannot_be_written_is_refused_first() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("folder.svg")).unwrap();
    for output in ["missing/x.svg", "folder.svg"] {
        // The input is at fault too, which shows that it was not even read.
        let ran = run_in(
            folder.path(),
            &format!("render token absent --output {output}"),
            "",
        );
        assert_eq!(ran.code, 2);
        assert!(
            ran.err.contains(&format!("{output}: cannot write it")),
            "{}",
            ran.err
        );
    }
}

#[test]
fn a_chart_without_a_position_answers_with_its_table() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "render heaps kayles --up-to 5 --output x.svg --format json";
    let ran = run_in(folder.path(), arguments, "");
    assert_eq!(ran.json()["rows"][5]["grundy"], 4);
}

#[test]
fn a_long_listing_stops_at_the_timeout_and_says_so() {
    let ran = run(
        "table heaps nim --up-to 20000000 --format json --timeout 0.3",
        "",
    );
    assert_eq!(ran.code, 3);
    let answer = ran.json();
    assert_eq!(answer["complete"], false);
    assert_eq!(answer["stopped"], "timeout");
    assert!(ran.err.contains("stopped"), "{}", ran.err);
}

#[test]
fn rows_for_each_vertex_are_all_listed_after_a_stop() {
    let ran = run(
        "table geography - --directed --burn edge --max-nodes 10 --format json",
        &hard_graph(),
    );
    assert_eq!(ran.code, 3);
    assert_eq!(ran.json()["rows"].as_array().unwrap().len(), 100);
}

#[cfg(feature = "lua")]
#[test]
fn a_missing_grundy_value_gets_a_notice() {
    let nim =
        "start = 3000 function moves(h) local n = {} for k = 1, h do n[k] = h - k end return n end";
    let cycle = "start = 1 function moves(n) return {1 - n} end";
    for (script, options, notice) in [
        (nim, "--max-nodes 50", "--max-nodes"),
        (nim, "--start 3 --misere", "no Grundy values"),
        (nim, "--start 3 --rounds 2", "no Grundy values"),
        (cycle, "--threads 1", "no Grundy values"),
    ] {
        for verb in ["solve", "moves", "table"] {
            let ran = run(&format!("{verb} script - --grundy {options}"), script);
            assert_eq!(ran.code, 3, "{verb} {options}: {}", ran.err);
            assert!(ran.err.contains(notice), "{verb} {options}: {}", ran.err);
        }
    }
}

#[cfg(all(feature = "lua", target_os = "linux"))]
#[test]
fn a_process_with_little_memory_ends_in_good_order() {
    let limited = |arguments: &str, input: &str| {
        let mut shell = std::process::Command::new("sh");
        let program = env!("CARGO_BIN_EXE_lastmove");
        shell.args([
            "-c",
            &format!("ulimit -v 200000; exec '{program}' {arguments}"),
        ]);
        crate::finish(crate::piped(&mut shell), input)
    };
    let growing = "start = 1 function moves(n) return {n + 1, n + 2} end";
    let search = limited("solve script - --format json", growing);
    assert_eq!(search.code, 3, "{}", search.err);
    assert_eq!(search.json()["stopped"], "memory");
    assert!(search.err.contains("leave only"), "{}", search.err);

    let input = limited(
        "solve geography - --input-format dimacs",
        "p edge 100000000 0\n",
    );
    assert_eq!(input.code, 3, "{}", input.err);
    assert!(input.err.contains("no more memory"), "{}", input.err);
}
