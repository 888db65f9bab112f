//! The built-in boards, beside the prototypes of their engines.

use std::fs;

use super::row::Row;
use crate::answers::{self, Reader};
use crate::runner::{Entry, Peer, Program, Runner};
use crate::site::{Result, Site};

const GROUP: &str = "boards";

/// Each with our arguments, and with the peer's name and its own.
const RACES: [(&str, &str, &str); 10] = [
    (
        "Connect Four 7×5",
        "connect4 --height 5",
        "lines connect 7 5 4",
    ),
    ("Connect Four 7×6", "connect4", "lines connect 7 6 4"),
    (
        "Connect Four 8×5",
        "connect4 --width 8 --height 5",
        "lines connect 8 5 4",
    ),
    (
        "the 5,5,4 game",
        "tictactoe --width 5 --line 4",
        "lines mnk 5 5 4",
    ),
    (
        "the 7,7,5 game",
        "tictactoe --width 7 --line 5",
        "lines mnk 7 7 5",
    ),
    (
        "the 8,7,5 game",
        "tictactoe --width 8 --height 7 --line 5",
        "lines mnk 8 7 5",
    ),
    ("Qubic", "qubic", "lines qubic"),
    ("Domineering 8×8", "domineering", "placing domineering 8 8"),
    (
        "Domineering 9×7",
        "domineering --width 9 --height 7",
        "placing domineering 7 9",
    ),
    ("Col 5×5", "col", "placing col 5 5"),
];

const ALONE: [(&str, &str, Reader); 5] = [
    (
        "Hex 6×6, every opening",
        "moves board hex --width 6",
        answers::wins,
    ),
    (
        "Kalah(6,4) with empty captures",
        "solve board kalah --empty-captures",
        answers::score,
    ),
    (
        "Clobber 12×2",
        "solve board clobber --width 12 --height 2",
        answers::outcome,
    ),
    ("NoGo 4×4", "solve board nogo", answers::outcome),
    (
        "queens 12×12",
        "solve board queens --width 12",
        answers::outcome,
    ),
];

const ON_TWO_THREADS: [usize; 4] = [1, 5, 6, 8];

fn ours(line: &str, answer: Reader) -> Runner {
    Runner::lastmove(&Vec::from_iter(line.split(' ')), answer)
}

pub fn rows() -> Vec<Row> {
    let mut rows = Vec::new();
    for (name, board, peer) in RACES {
        rows.push(Row::new(GROUP, format!("{name}, built in"), move |_| {
            let words = Vec::from_iter(peer.split(' '));
            let theirs = Runner::new(Program::Cpp(words[0]), &words[1..], answers::first_word);
            Ok(Entry::new(
                ours(&format!("solve board {board}"), answers::outcome),
                Peer::new(theirs),
            ))
        }));
    }
    for (name, line, answer) in ALONE {
        rows.push(Row::new(GROUP, name, move |_| {
            Ok(Entry::alone(ours(line, answer)))
        }));
    }
    rows.push(Row::new(
        GROUP,
        "Connect Four, test positions with their plies",
        |site| {
            let starts = connect4_starts(site)?;
            let arguments = [
                "table",
                "board",
                "connect4",
                "--starts",
                &starts,
                "--plies",
                "--summary",
            ];
            Ok(Entry::alone(Runner::lastmove(&arguments, answers::wins)))
        },
    ));
    for (name, board, _) in ON_TWO_THREADS.map(|index| RACES[index]) {
        rows.push(Row::new(
            "threads",
            format!("{name}, built in, on two threads"),
            move |_| {
                let on = |threads| {
                    ours(
                        &format!("solve board {board} --threads {threads}"),
                        answers::outcome,
                    )
                };
                Ok(Entry::new(on(2), Peer::new(on(1)).named("one thread")))
            },
        ));
    }
    rows
}

/// Every tenth position of `boards/connect4.tsv` as a diagram.
fn connect4_starts(site: &Site) -> Result<String> {
    let mut starts = String::new();
    let table = fs::read_to_string(site.data_file("boards/connect4.tsv")?)?;
    for line in table.lines().skip(1).step_by(10) {
        let moves = line.split('\t').nth(1).unwrap_or_default();
        let mut rows = [['.'; 7]; 6];
        for (played, digit) in moves.bytes().enumerate() {
            let column = usize::from(digit - b'1');
            let row = rows.iter_mut().rfind(|row| row[column] == '.');
            row.ok_or("a column overflows")?[column] = ['X', 'O'][played % 2];
        }
        starts += &rows.map(String::from_iter).join("|");
        starts.push('\n');
    }
    let path = site.scratch.join("connect4-starts.txt");
    fs::write(&path, starts)?;
    Ok(path.display().to_string())
}
