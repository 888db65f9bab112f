//! The rulesets. But for the two families, each is a plain example of [`Rules`](crate::rules::Rules).

mod chomp;
mod clobber;
mod dots;
mod hex;
mod kalah;
mod lines;
mod nogo;
mod othello;
mod placing;
mod toads;

use super::hackenbush;
use super::request::Request;
use crate::answer::Result;
use crate::solver::Solver;

pub(super) type SetUp = fn(Request) -> Result<Solver>;

pub(super) const RULESETS: &[(&str, SetUp)] = &[
    ("tictactoe", lines::tictactoe),
    ("connect4", lines::connect4),
    ("qubic", lines::qubic),
    ("sets", lines::sets),
    ("domineering", placing::domineering),
    ("cram", placing::cram),
    ("col", placing::col),
    ("snort", placing::snort),
    ("nodekayles", placing::node_kayles),
    ("arckayles", placing::arc_kayles),
    ("queens", placing::queens),
    ("hex", hex::solver),
    ("clobber", clobber::solver),
    ("nogo", nogo::solver),
    ("toads", toads::solver),
    ("chomp", chomp::solver),
    ("dots", dots::solver),
    ("othello", othello::solver),
    ("kalah", kalah::solver),
    ("hackenbush", hackenbush::solver),
];
