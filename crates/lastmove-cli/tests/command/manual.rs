//! Runs the commands that the manual and `--help` show.
//!
//! In a `console` block, a line that starts with `$ ` is run by the shell, and the lines below must
//! be what it prints. A last line `…` stands for the rest.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use lastmove_app::catalog::GAMES;
use lastmove_app::verbs::VERBS;

use crate::{PROGRAM, REPOSITORY, run};

struct ShellRun {
    /// Both streams, as a terminal would show them.
    printed: String,
    succeeded: bool,
}

fn shell(line: &str, folder: &Path) -> ShellRun {
    let programs = Path::new(PROGRAM).parent().unwrap();
    let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
    let output = Command::new("sh")
        .args(["-c", &format!("exec 2>&1; {line}")])
        .current_dir(folder)
        .env("PATH", path)
        .stdin(Stdio::null())
        .output()
        .unwrap();
    ShellRun {
        printed: String::from_utf8(output.stdout).unwrap(),
        succeeded: output.status.success(),
    }
}

/// A command in the manual, and what the manual shows below it.
struct Example<'a> {
    line: &'a str,
    shown: &'a str,
}

impl Example<'_> {
    fn shows_failure(&self) -> bool {
        self.shown.contains("error:") || self.shown.contains("stopped at")
    }

    fn shows(&self, printed: &str) -> bool {
        match self.shown.strip_suffix('…') {
            Some(start) => printed.starts_with(start),
            None => printed.trim_end() == self.shown,
        }
    }
}

fn pages() -> Vec<PathBuf> {
    let root = Path::new(REPOSITORY);
    let mut pages = vec![root.join("README.md")];
    for entry in fs::read_dir(root.join("docs")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "md") {
            pages.push(path);
        }
    }
    pages
}

fn examples_on_page(text: &str) -> Vec<Example<'_>> {
    let mut examples = Vec::new();
    for rest in text.split("```console").skip(1) {
        let (block, _) = rest.split_once("```").unwrap();
        for example in block.split("\n$ ").skip(1) {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            let shown = shown.trim_end();
            examples.push(Example { line, shown });
        }
    }
    examples
}

#[test]
fn the_manual_shows_what_its_commands_print() {
    let mut commands = 0;
    let mut faults = String::new();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        // A page's commands share a folder, so one may read what an earlier one wrote.
        let folder = tempfile::tempdir().unwrap();
        for example in examples_on_page(&text) {
            let line = example.line;
            let ShellRun { printed, succeeded } = shell(line, folder.path());
            assert_eq!(succeeded, !example.shows_failure(), "{line}: {printed}");
            if !example.shows(&printed) {
                faults += &format!("{}:\n$ {line}\n{printed}\n", page.display());
            }
            commands += 1;
        }
    }
    assert!(commands > 20, "only {commands} commands were found");
    assert!(faults.is_empty(), "{faults}");
}

/// Whether this is what the verb is for, in any format, with nothing left unknown.
fn answers(verb: &str, printed: &str) -> bool {
    let marks: &[&str] = match verb {
        "solve" => &[
            "player wins",
            "wins, whatever",
            "Nobody can force a win",
            "is a tie",
        ],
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
        "suggest" => &["proved to", "\"move\": \""],
        "review" => &["Who makes it", "\"mistake\": "],
        "play" => &["Your move", "I win"],
        "prove" => &["note: wrote proof.", "note: wrote all."],
        "check" => &["The proof holds"],
        "render" => &["note: wrote game."],
        _ => panic!("{verb} is no verb"),
    };
    let is_open = ["not known", "are unknown", "error:"]
        .iter()
        .any(|mark| printed.contains(mark));
    marks.iter().any(|mark| printed.contains(mark)) && !is_open
}

/// The commands under "Examples:", each on one line.
fn examples_in_help(verb: &str, game: &str) -> Vec<String> {
    let help = run(&format!("{verb} {game} --help"), "").out;
    let (_, examples) = help.split_once("Examples:").expect(&help);
    let start = format!("lastmove {verb} {game} ");
    examples
        .split("\n  lastmove ")
        .map(|example| format!("lastmove {}", example.replace('\n', " ")))
        .filter(|example| example.starts_with(&start))
        .collect()
}

#[test]
fn every_verb_has_examples_for_every_game_and_they_run() {
    let folder = tempfile::tempdir().unwrap();
    // A game's checks read the proofs that were written just before.
    for game in GAMES.iter().filter(|game| game.command.is_some()) {
        for verb in VERBS {
            let (game, verb) = (game.name, verb.name);
            let examples = examples_in_help(verb, game);
            assert_eq!(examples.len(), 2, "{verb} {game}: {examples:?}");
            for example in examples {
                let ShellRun { printed, succeeded } = shell(&example, folder.path());
                assert!(succeeded, "{example}: {printed}");
                assert!(answers(verb, &printed), "{example}: {printed}");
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
        // A man page escapes its hyphens.
        let text = run(arguments, "").out.replace("\\-", "-");
        for flag in ["sound-law", "misere", "level", "up-to"] {
            assert!(text.contains(flag), "{arguments} lacks {flag}");
        }
    }
}

#[test]
fn a_printed_example_can_be_solved() {
    let script = run("examples squares", "").out;
    let solved = run("solve script - --format json", &script).json();
    assert_eq!(solved["outcome"], "win");
}
