//! The table of a user's game: every position that play can reach.

use super::rules::Named;
use crate::answer::{Row, Rows, Table};
use crate::budget::Stopped;
use crate::collections::lists::{Lists, Side};
use crate::collections::strings::Strings;
use crate::meter::Meter;
use crate::outcome::{Convention, Outcome};
use crate::solve::nimbers;
use crate::solve::written::WrittenGame;

/// A table that is cut short anyway names only so many positions of which nothing is known.
/// Naming and sorting millions would take long after the search has been told to stop.
const MOST_UNKNOWN_ROWS: usize = 100_000;

pub(super) fn make<N: Named>(
    written: &mut WrittenGame<N::Position>,
    rules: &N,
    wants_values: bool,
    convention: Convention,
    meter: &Meter,
) -> Table {
    let values = if wants_values {
        grundy_values(written)
    } else {
        None
    };
    let lacks_values = wants_values && values.is_none();
    let mut is_complete = written.is_complete();
    let mut names = Strings::default();
    let mut outcomes = Vec::new();
    let mut unknown_rows = 0;
    for number in 0..written.explored.numbering.len() {
        let outcome = written.analysis(convention).outcome(number as u32);
        unknown_rows += usize::from(outcome == Outcome::Unknown);
        if outcome == Outcome::Unknown && unknown_rows > MOST_UNKNOWN_ROWS {
            continue;
        }
        if !names.push_if_room(&rules.name(&written.explored.numbering.items[number])) {
            meter.give_up(Stopped::Limit);
            is_complete = false;
            break;
        }
        outcomes.push(outcome);
    }
    // There are values only where all is written out, and then no row is left out.
    let coordinates: fn(&str) -> _ = N::coordinates;
    let rows = Rows::new(outcomes, move |index| Row {
        grundy: values.as_ref().map(|values| values[index].into()),
        coordinates: coordinates(names.get(index)),
        ..Row::named(names.get(index))
    });
    let mut table = Table::new(rows.sorted(), "retrograde analysis");
    table.is_complete = is_complete;
    if lacks_values {
        table.stopped = Some(Stopped::Limit);
    }
    table
}

/// `None` unless all is written out and has no cycle.
fn grundy_values<P: Eq + std::hash::Hash>(written: &WrittenGame<P>) -> Option<Vec<u32>> {
    if !written.is_complete() {
        return None;
    }
    let explored = &written.explored;
    let lists = |side| Lists::of_edges(explored.numbering.len(), &explored.moves, side);
    nimbers::acyclic(&lists(Side::Successors), &lists(Side::Predecessors))
}
