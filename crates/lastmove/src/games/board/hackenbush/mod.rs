//! Hackenbush. Its drawings may be far larger than a board, so it is a game of its own.

mod colours;
mod game;
mod proof;
mod rules;
mod verdicts;
mod view;

use std::sync::Arc;

use game::HackenbushArena;
use rules::HackenbushRules;

use super::request::Request;
use crate::answer::{Error, Result, with_options};
use crate::rules::{Seat, Terms};
use crate::solver::Solver;

pub(super) fn solver(mut request: Request) -> Result<Solver> {
    request.allow(&["graph", "ground", "mirrored"])?;
    let (Some(mut graph), false) = (request.graph.take(), request.ground.is_empty()) else {
        let cause = "hackenbush needs its drawing as [graph], and a vertex of it as [ground]";
        return Err(Error::Rules(with_options(cause)));
    };
    // Opposite edges that differ in colour cannot be one edge that is listed twice.
    let counts_once = request
        .mirrored_once
        .or(colours::differ_by_direction(&graph)?.then_some(false));
    graph.direction_for_burning(Some(false), counts_once)?;
    let mut notices = std::mem::take(&mut graph.notices);
    let rules = HackenbushRules::new(graph, &request.ground, &mut notices)?;
    if request.wants_grundy && rules.has_sides {
        let cause = "a drawing with blue or red edges has no Grundy value; ask for [value]";
        return Err(Error::Rules(with_options(cause)));
    }
    let start = match &request.start {
        Some(text) => rules.read_position(text)?,
        None => vec![true; rules.drawing.len()],
    };
    let terms = Terms::default().players("Blue", "Red");
    let seat = request
        .turn
        .as_deref()
        .map(|name| Request::seat(name, &terms));
    let seat = seat.transpose()?.unwrap_or(Seat::One);
    let game = HackenbushArena::new(Arc::new(rules), start, seat, request.wants_value);
    Ok(Solver::new(game, notices))
}
