//! The command in a real pseudo-terminal.

use std::process::Command;

use rexpect::session::{PtySession, spawn_command};

use crate::{PROGRAM, hard_graph};

/// How long to wait for each expected text. It is long, for the sake of busy machines.
const PATIENCE_MS: u64 = 30_000;

const CTRL_C: &str = "\u{3}";
const CTRL_D: &str = "\u{4}";
const LEFT: &str = "\u{1b}[D";
const BACKSPACE: &str = "\u{7f}";

/// A shell that runs the command with colours, and then prints `exit CODE`.
fn shell(arguments: &str) -> Command {
    // The shell outlives Ctrl-C to report the exit code.
    let script = format!("trap : INT; \"$0\" {arguments}; echo \"exit $?\"");
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &script, PROGRAM])
        .env("TERM", "xterm")
        // An empty value counts as none.
        .env("NO_COLOR", "")
        .env_remove("CLICOLOR")
        .env_remove("CLICOLOR_FORCE");
    shell
}

fn start(shell: Command) -> PtySession {
    spawn_command(shell, Some(PATIENCE_MS)).unwrap()
}

fn prints_colour(shell: Command) -> bool {
    start(shell).exp_eof().unwrap().contains('\u{1b}')
}

/// Waits for the prompt, and types.
fn press(terminal: &mut PtySession, keys: &str) {
    terminal.exp_string("> ").unwrap();
    terminal.send(keys).unwrap();
    terminal.flush().unwrap();
}

#[test]
fn tab_completes_a_move_and_lines_can_be_edited() {
    let mut terminal = start(shell("play geography example:airports --start Oslo"));
    terminal.exp_string("Your move").unwrap();
    press(&mut terminal, "tron\t\r");
    terminal.exp_string("I play").unwrap();
    press(&mut terminal, &format!("/ndo{LEFT}{LEFT}{LEFT}u\r"));
    terminal.exp_string("You take back \"Trondheim\"").unwrap();
    press(&mut terminal, &format!("Bx{BACKSPACE}\t\r"));
    terminal.exp_string("You win.").unwrap();
    terminal.exp_string("exit 0").unwrap();
}

#[test]
fn ctrl_d_ends_a_game_calmly_and_ctrl_c_with_130() {
    for (key, exit) in [(CTRL_D, "exit 0"), (CTRL_C, "exit 130")] {
        let mut terminal = start(shell("play heaps nim --start 3,4,5"));
        terminal.exp_string("Your move").unwrap();
        press(&mut terminal, key);
        terminal.exp_string("unfinished").unwrap();
        terminal.exp_string(exit).unwrap();
    }
}

#[test]
fn a_search_shows_progress_and_ctrl_c_prints_what_is_proved() {
    let graph = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&graph, hard_graph()).unwrap();
    let arguments = format!(
        "moves geography {} --directed --burn edge --summary --timeout 25",
        graph.path().display()
    );
    let mut terminal = start(shell(&arguments));
    terminal
        .exp_regex(r"[\d,]+ positions, \d+ MB, \d+ of \d+ decided")
        .unwrap();
    terminal.send_control('c').unwrap();
    terminal.exp_string("are unknown").unwrap();
    terminal.exp_string("exit 130").unwrap();
}

#[test]
fn no_color_is_respected() {
    for arguments in ["--help", "solve heaps no-such-rule"] {
        assert!(prints_colour(shell(arguments)), "{arguments}");
        let mut plain = shell(arguments);
        plain.env("NO_COLOR", "1");
        assert!(!prints_colour(plain), "{arguments}");
    }
}
