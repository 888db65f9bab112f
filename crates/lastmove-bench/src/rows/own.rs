//! Games with sides, ties, points and sums, in Lua and in Rust.

use super::row::Row;
use crate::answers::{self, Reader};
use crate::runner::{Entry, Peer, Program, Runner};
use crate::site::HERE;

const GROUP: &str = "own-rules";

pub fn rows() -> Vec<Row> {
    let connect4 = format!("{HERE}/scripts/connect4.lua");
    vec![
        Row::new(GROUP, "Connect Four 5×5, in Lua", move |_| {
            let ours = in_lua(&connect4, ["columns=5", "rows=5"], answers::outcome);
            Ok(Entry::new(ours, in_python("connect4", &["5", "5"])))
        }),
        Row::new(GROUP, "Domineering 5×6, in Lua", |_| {
            let ours = in_lua(
                "example:domineering",
                ["rows=5", "columns=6"],
                answers::outcome,
            );
            Ok(Entry::new(ours, in_python("domineering", &["5", "6"])))
        }),
        Row::new(GROUP, "Dots and Boxes 2×3, in Lua", |_| {
            let ours = in_lua("example:dots", ["rows=2", "columns=3"], answers::score);
            Ok(Entry::new(ours, in_python("dots", &["2", "3"])))
        }),
        Row::new(GROUP, "sheets up to 200×200, in Lua", |_| {
            let arguments = [
                "table",
                "script",
                "example:sheets",
                "--up-to",
                "200",
                "--summary",
            ];
            let ours = Runner::lastmove(&arguments, answers::wins);
            Ok(Entry::new(ours, in_python("sheets", &["200"])))
        }),
        Row::new(GROUP, "Connect Four 7×5, in Rust", |_| {
            let theirs = Runner::new(Program::Cpp("connect4"), &["7", "5"], answers::first_word);
            Ok(Entry::new(connect4_in_rust("1"), Peer::new(theirs)))
        }),
        Row::new(
            "threads",
            "Connect Four 7×5, in Rust on two threads",
            |_| {
                let alone = Peer::new(connect4_in_rust("1")).named("one thread");
                Ok(Entry::new(connect4_in_rust("2"), alone))
            },
        ),
        Row::new(GROUP, "value of Domineering 5×5, in Rust", |_| {
            let ours = Runner::new(
                Program::Example("domineering"),
                &["5", "5"],
                answers::first_word,
            );
            let script = format!("{HERE}/peers/cgt.py");
            let theirs = Runner::new(
                Program::PythonWith("cgt_py"),
                &[&script, "5", "5"],
                answers::whole,
            );
            Ok(Entry::new(ours, Peer::new(theirs).named("cgt-py")))
        }),
    ]
}

fn in_lua(script: &str, [one, other]: [&str; 2], answer: Reader) -> Runner {
    Runner::lastmove(
        &["solve", "script", script, "--set", one, "--set", other],
        answer,
    )
}

pub(super) fn in_python(name: &str, arguments: &[&str]) -> Peer {
    let program = format!("{HERE}/peers/{name}.py");
    let arguments = [&[program.as_str()], arguments].concat();
    Peer::new(Runner::new(
        Program::Installed("python3"),
        &arguments,
        answers::whole,
    ))
}

fn connect4_in_rust(threads: &str) -> Runner {
    Runner::new(
        Program::Example("connect4"),
        &["7", "5", threads],
        answers::first_word,
    )
}
