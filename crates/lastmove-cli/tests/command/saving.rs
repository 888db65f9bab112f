//! No way in which a run ends loses what it has proved, or leaves anything behind for good.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;

use crate::{REFUSED, assert_contains, command, folder_with, run_in};

const HARD: &str = "heaps kayles --misere --start 90,91";

fn signal(child: &Child, name: &str) {
    let sent = Command::new("sh")
        .args(["-c", &format!("kill -{name} {}", child.id())])
        .status();
    assert!(sent.unwrap().success());
}

fn hidden_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let hidden = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with('.'));
    hidden.map(|entry| entry.path()).collect()
}

/// Starts a proof that is out of reach, and returns once its draft is being written.
fn begin_proof(folder: &Path) -> (Child, PathBuf) {
    let child = command(&format!("prove {HARD} -o proof"))
        .current_dir(folder)
        .spawn()
        .unwrap();
    let draft = loop {
        // The first draft only tries the folder out.
        let seen = hidden_files(folder).pop();
        std::thread::sleep(Duration::from_millis(200));
        if let Some(draft) = seen.filter(|draft| draft.exists()) {
            break draft;
        }
    };
    (child, draft)
}

#[test]
fn a_draft_is_private_and_a_later_run_clears_what_a_kill_has_left() {
    let folder = folder_with("proof", "earlier");
    let folder = folder.path();
    fs::set_permissions(folder.join("proof"), fs::Permissions::from_mode(0o640)).unwrap();
    let (mut child, draft) = begin_proof(folder);
    assert_eq!(
        draft.metadata().unwrap().permissions().mode() & 0o777,
        0o600
    );
    let easy = || run_in(folder, "prove heaps nim --start 1 -o proof", "").code;
    assert_eq!((easy(), hidden_files(folder)), (0, vec![draft]));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!((easy(), hidden_files(folder)), (0, Vec::new()));
    let mode = folder
        .join("proof")
        .metadata()
        .unwrap()
        .permissions()
        .mode();
    assert_eq!(mode & 0o777, 0o640);
}

#[test]
fn play_saves_however_it_is_left() {
    let game = "heaps officers --start 30000 --save saved";
    for (name, code) in [("INT", 130), ("TERM", 143), ("HUP", 143)] {
        let folder = tempfile::tempdir().unwrap();
        let mut play = command(&format!("play {game} --first solver"));
        let mut child = play.current_dir(folder.path()).spawn().unwrap();
        let _typing = child.stdin.take();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains("Your move")));
        signal(&child, name);
        assert_eq!(child.wait().unwrap().code(), Some(code));
        let again = run_in(folder.path(), &format!("solve {game} --format json"), "");
        assert_eq!(again.json()["nodes"], 0, "{name}");
    }
}

#[test]
fn sigterm_stops_a_search_and_saves_it() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("saved");
    // A signal that comes before the search has begun just ends the run.
    for wait in (0..6).map(|doubled| Duration::from_millis(200 << doubled)) {
        let mut solve = command(&format!("solve {HARD} --save saved"));
        let mut child = solve.current_dir(folder.path()).spawn().unwrap();
        std::thread::sleep(wait);
        signal(&child, "TERM");
        if child.wait().unwrap().code() == Some(143) && saved.metadata().unwrap().len() > 1000 {
            return;
        }
    }
    panic!("nothing was saved");
}

#[test]
fn what_was_proved_before_a_scripts_error_is_saved() {
    let late = "function moves(n) assert(n ~= 50001, 'a slip') return n > 0 and {n - 1} or {} end";
    let folder = folder_with("late.lua", late);
    let run = |arguments: &str| run_in(folder.path(), &format!("{arguments} --save saved"), "");
    assert_contains(&run("table script late.lua --up-to 50001").err, "a slip");
    // What is left is to list a few thousand positions, and so find that the game is not small.
    let solved = run("solve script late.lua --start 50000 --format json").json();
    assert!(solved["nodes"].as_u64().unwrap() < 10_000, "{solved}");
}

#[test]
fn neither_an_unlisted_word_nor_little_memory_shrinks_a_saved_search() {
    let folder = tempfile::tempdir().unwrap();
    let game = "chain example:shiritori --accept-unlisted --save saved";
    let run = |verb: &str, more: &str, typed| {
        let ran = run_in(folder.path(), &format!("{verb} {game}{more}"), typed);
        assert_ne!(ran.code, REFUSED, "{ran:?}");
        fs::read(folder.path().join("saved")).unwrap().len()
    };
    let whole = run("moves", "", "");
    assert!(run("play", "", "ぬし\n") >= whole);
    assert!(run("solve", " --after ぬし", "") >= whole);
    assert!(run("moves", " --memory 1M", "") >= whole);
}

#[test]
fn a_users_own_lock_holds_no_run_up() {
    let folder = folder_with("saved", "");
    let held = [folder.path(), &folder.path().join("saved")].map(|path| File::open(path).unwrap());
    held.iter().for_each(|file| file.lock().unwrap());
    let ran = run_in(
        folder.path(),
        "solve heaps kayles --start 99 --save saved",
        "",
    );
    assert_eq!((ran.code, hidden_files(folder.path())), (0, Vec::new()));
}

#[test]
fn a_file_that_is_handed_over_open_is_added_to() {
    let folder = folder_with("log", "");
    for redirected in ["/dev/stdout >> log", "/dev/fd/3 3>> log", "log >> log"] {
        fs::write(folder.path().join("log"), "earlier\n").unwrap();
        let line = format!("\"$0\" prove heaps nim --start 1,2 --output {redirected}");
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &line, crate::PROGRAM])
            .current_dir(folder.path());
        assert!(shell.output().unwrap().status.success());
        let log = fs::read_to_string(folder.path().join("log")).unwrap();
        assert!(
            log.starts_with("earlier\n{\"version\""),
            "{redirected}: {log}"
        );
    }
}

#[test]
fn a_request_that_is_refused_writes_no_saved_search() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("same.svg");
    for (verb, output) in [
        ("render", "same.svg"),
        ("prove", "same.svg"),
        ("render", "other.png"),
    ] {
        let output = folder.path().join(output);
        let (output, name) = (output.display(), saved.display());
        let line = format!("{verb} heaps nim --start 1,2 --output {output} --save {name}");
        assert_eq!(crate::run(&line, "").code, REFUSED);
        assert!(!saved.exists(), "{line}");
    }
}
