//! Heap games, and impartial rules of one's own in Rust and in Lua.

use super::row::Row;
use crate::answers;
use crate::runner::{Entry, Peer, Program, Runner};
use crate::site::HERE;

const OGSOLVE: Program = Program::Installed("ogsolve");
const IGSOLVE: Program = Program::Installed("igsolve");

/// An octal game with a published period.
#[derive(Clone, Copy)]
struct Periodic {
    code: &'static str,
    /// The preperiod and the period.
    published: &'static str,
    /// How many values the proof takes. ogsolve is asked for as many.
    values: &'static str,
}

const PERIODIC: [Periodic; 4] = [
    Periodic {
        code: "0.16",
        published: "105351, 149459",
        values: "509630",
    },
    Periodic {
        code: "0.56",
        published: "326640, 144",
        values: "653580",
    },
    Periodic {
        code: "0.376",
        published: "2268248, 4",
        values: "4536507",
    },
    Periodic {
        code: "0.354",
        published: "10061916, 1180",
        values: "20126195",
    },
];

pub fn rows() -> Vec<Row> {
    let mut rows = Vec::new();
    for game in PERIODIC {
        let name = format!("{} to its period's proof ({})", game.code, game.published);
        rows.push(Row::new("heaps", name, move |_| Ok(period(game))));
    }
    for power in [18, 20] {
        let name = format!("Officers, 2^{power} values");
        rows.push(Row::new("heaps", name, move |_| Ok(officers(1 << power))));
    }
    for (game, [height, width]) in [("cram", ["5", "8"]), ("chomp", ["10", "10"])] {
        let name = format!("Grundy value of {game} {height}×{width}, in Rust");
        rows.push(Row::new("own-rules", name, move |_| {
            Ok(in_rust(game, height, width))
        }));
    }
    let name = "Grundy value of chomp 9×9, in Lua";
    rows.push(Row::new("own-rules", name, |_| Ok(chomp_in_lua())));
    rows
}

fn period(Periodic { code, values, .. }: Periodic) -> Entry {
    let arguments = ["table", "heaps", code, "--period", "--up-to", "0"];
    let ours = Runner::lastmove(&arguments, answers::period);
    let theirs = Runner::new(OGSOLVE, &[code, "-m", "rc", "-n", values], answers::none);
    Entry::new(ours, Peer::new(theirs).asked_another_question())
}

fn officers(heap: u32) -> Entry {
    let heap = heap.to_string();
    let arguments = ["solve", "heaps", "officers", "--start", &heap];
    let ours = Runner::lastmove(&arguments, answers::grundy);
    let arguments = ["0.6", "-m", "rc", "-n", &heap];
    let theirs = Runner::new(OGSOLVE, &arguments, answers::ogsolve_grundy);
    Entry::new(ours, Peer::new(theirs))
}

fn in_rust(game: &'static str, height: &str, width: &str) -> Entry {
    let ours = Runner::new(Program::Example(game), &[height, width], answers::whole);
    let arguments = [game, "-r", height, "-c", width];
    let theirs = Runner::new(IGSOLVE, &arguments, answers::igsolve_grundy);
    Entry::new(ours, Peer::new(theirs))
}

fn chomp_in_lua() -> Entry {
    let lua = format!("{HERE}/../lastmove-app/samples/chomp.lua");
    let bar = "9,9,9,9,9,9,9,9,9";
    let arguments = ["solve", "script", &lua, "--grundy", "--start", bar];
    let ours = Runner::lastmove(&arguments, answers::grundy);
    let python = format!("{HERE}/peers/chomp.py");
    let theirs = Runner::new(
        Program::Installed("python3"),
        &[&python, "9"],
        answers::whole,
    );
    Entry::new(ours, Peer::new(theirs))
}
