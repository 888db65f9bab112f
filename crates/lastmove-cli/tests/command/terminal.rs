//! The command in a real pseudo-terminal.

use std::process::Command;

use rexpect::session::{PtySession, spawn_command};

use crate::hard_graph;

fn start(arguments: &str, no_color: &str) -> PtySession {
    let mut shell = Command::new("sh");
    // The shell outlives Ctrl-C to report the exit code.
    shell.args([
        "-c",
        &format!("trap : INT; \"$0\" {arguments}; echo \"exit $?\""),
        env!("CARGO_BIN_EXE_lastmove"),
    ]);
    shell
        .env("TERM", "xterm")
        .env("NO_COLOR", no_color)
        .env_remove("CLICOLOR")
        .env_remove("CLICOLOR_FORCE");
    spawn_command(shell, Some(30_000)).unwrap()
}

fn press(terminal: &mut PtySession, keys: &str) {
    terminal.exp_string("> ").unwrap();
    terminal.send(keys).unwrap();
    terminal.flush().unwrap();
}

#[test]
fn tab_completes_a_move_and_lines_can_be_edited() {
    let mut terminal = start("play geography example:airports --start Oslo", "");
    terminal.exp_string("Your move").unwrap();
    press(&mut terminal, "tron\t\r");
    terminal.exp_string("I play").unwrap();
    // "/ndo", three steps to the left, and the missing letter.
    press(&mut terminal, "/ndo\u{1b}[D\u{1b}[D\u{1b}[Du\r");
    terminal.exp_string("You take back \"Trondheim\"").unwrap();
    press(&mut terminal, "Bx\u{7f}\t\r");
    terminal.exp_string("You win.").unwrap();
    terminal.exp_string("exit 0").unwrap();
}

#[test]
fn ctrl_d_ends_a_game_calmly_and_ctrl_c_with_130() {
    for (key, exit) in [("\u{4}", "exit 0"), ("\u{3}", "exit 130")] {
        let mut terminal = start("play heaps nim --start 3,4,5", "");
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
    let mut terminal = start(&arguments, "");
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
        let has_colour = |no_color| {
            start(arguments, no_color)
                .exp_eof()
                .unwrap()
                .contains('\u{1b}')
        };
        assert!(has_colour("") && !has_colour("1"), "{arguments}");
    }
}
