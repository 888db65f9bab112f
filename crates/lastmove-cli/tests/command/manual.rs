//! Runs the commands that the manual and `--help` show.
//!
//! In a `console` block, a line that starts with `$ ` is run by the shell, and the lines below must
//! be what it prints. A last line `…` stands for the rest.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::run;

/// What a command prints on both streams, and whether it succeeded.
fn shell(line: &str, folder: &Path) -> (String, bool) {
    let programs = Path::new(env!("CARGO_BIN_EXE_lastmove"))
        .parent()
        .unwrap()
        .display();
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &format!("exec 2>&1; {line}")])
        .current_dir(folder)
        .stdin(Stdio::null());
    let output = shell
        .env(
            "PATH",
            format!("{programs}:{}", std::env::var("PATH").unwrap()),
        )
        .output()
        .unwrap();
    (
        String::from_utf8(output.stdout).unwrap(),
        output.status.success(),
    )
}

#[test]
fn the_manual_shows_what_its_commands_print() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = std::fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")]);
    let (mut commands, mut faults) = (0, String::new());
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        let (text, folder) = (
            std::fs::read_to_string(&page).unwrap(),
            tempfile::tempdir().unwrap(),
        );
        for block in text
            .split("```console")
            .skip(1)
            .map(|rest| rest.split_once("```").unwrap().0)
        {
            for example in block.split("\n$ ").skip(1) {
                let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
                let (printed, succeeded) = shell(line, folder.path());
                let expected = expected.trim_end();
                let shows_failure = expected.contains("error:") || expected.contains("stopped at");
                assert_eq!(succeeded, !shows_failure, "{line}: {printed}");
                if !expected
                    .strip_suffix('…')
                    .map_or(printed.trim_end() == expected, |start| {
                        printed.starts_with(start)
                    })
                {
                    faults += &format!("{}:\n$ {line}\n{printed}\n", page.display());
                }
                commands += 1;
            }
        }
    }
    assert!(commands > 20 && faults.is_empty(), "{faults}");
}

/// Whether this is what the verb is for, in any format, with nothing left unknown.
fn answers(verb: &str, printed: &str) -> bool {
    let marks: &[&str] = match verb {
        "solve" => &["player wins", "Nobody can force a win"],
        "moves" => &["Who makes it", "\"moves\": [\n  {"],
        "table" => &[
            "for the player about to move",
            "\"counts\"",
            "position,outcome",
        ],
        "strategy" => &[
            "If they play",
            "one of a pair",
            "Steer for",
            "strategy has",
            "player wins",
        ],
        "play" => &["Your move", "I win"],
        _ => &["note: wrote game."],
    };
    let is_open = ["not known", "are unknown", "error:"]
        .iter()
        .any(|mark| printed.contains(mark));
    marks.iter().any(|mark| printed.contains(mark)) && !is_open
}

#[test]
fn every_verb_has_examples_for_every_game_and_they_run() {
    let folder = tempfile::tempdir().unwrap();
    for verb in ["solve", "moves", "table", "strategy", "play", "render"] {
        for game in ["geography", "token", "ghost", "chain", "heaps", "script"] {
            let (help, start) = (
                run(&format!("{verb} {game} --help"), "").out,
                format!("lastmove {verb} {game} "),
            );
            let examples: Vec<_> = help
                .split_once("Examples:")
                .unwrap()
                .1
                .split("\n  ")
                .filter(|line| line.starts_with(&start))
                .collect();
            assert_eq!(examples.len(), 2, "{help}");
            for example in examples {
                let (printed, succeeded) = shell(&example.replace('\n', " "), folder.path());
                assert!(succeeded && answers(verb, &printed), "{example}: {printed}");
            }
        }
    }
}

#[test]
fn completions_and_the_man_page_know_the_flags() {
    for arguments in [
        "completions bash",
        "completions zsh",
        "completions fish",
        "manual",
    ] {
        let text = run(arguments, "").out.replace("\\-", "-");
        assert!(
            ["sound-law", "misere", "level", "up-to"]
                .iter()
                .all(|flag| text.contains(flag)),
            "{arguments}"
        );
    }
    assert_eq!(
        run(
            "solve script - --format json",
            &run("examples squares", "").out
        )
        .json()["outcome"],
        "win"
    );
}
