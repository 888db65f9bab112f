//! The tables of a user's game: every position that play can reach, or starts that are named.

use super::judge::{Detail, Judge, Question, Verdict};
use super::line::Board;
use crate::answer::{
    Convention, Coordinates, Error, Outcome, Result, Row, Rows, Stopped, Table, option,
};
use crate::collections::lists::{Lists, Side};
use crate::collections::strings::Strings;
use crate::input::starts::Starts;
use crate::message;
use crate::question::Meter;
use crate::rules::{Feature, Rules, Seat};
use crate::solve::explicit_graph::WrittenGame;
use crate::solve::explore::Stage;
use crate::solve::grundy;

/// A table that is cut short anyway names only so many positions of which nothing is known.
/// Naming and sorting millions would take long after the search has been told to stop.
const MOST_UNKNOWN_ROWS: usize = 100_000;

/// The most rows that `up_to` may ask for.
const MOST_COUNTED_ROWS: u64 = 100_000_000;

/// What a row costs while its board is judged, besides its position.
const BYTES_PER_ROW: usize = 192;

/// The rows of a table while it is made.
#[derive(Default)]
struct Sheet {
    names: Strings,
    verdicts: Vec<Verdict>,
    /// For each row, the seat of the player to move.
    seats: Vec<Seat>,
    unknown_rows: usize,
    is_cut: bool,
}

impl Sheet {
    fn push(&mut self, name: &str, seat: Seat, verdict: Verdict) {
        if !self.is_cut && self.names.push_if_room(name) {
            self.verdicts.push(verdict);
            self.seats.push(seat);
        } else {
            self.is_cut = true;
        }
    }

    /// Whether a row of a position that play can reach is worth naming.
    fn admits(&mut self, outcome: Outcome) -> bool {
        self.unknown_rows += usize::from(outcome == Outcome::Unknown);
        outcome != Outcome::Unknown || self.unknown_rows <= MOST_UNKNOWN_ROWS
    }

    fn into_table<R: Rules>(self, judge: &Judge<R>, method: &'static str, meter: &Meter) -> Table {
        let Self {
            names,
            verdicts,
            seats,
            is_cut,
            ..
        } = self;
        let lacks_figures = verdicts.iter().any(|verdict| verdict.lacks_figures);
        let outcomes = verdicts.iter().map(|verdict| verdict.outcome).collect();
        let coordinates: fn(&str) -> _ = R::coordinates;
        let players = judge.terms.players.clone();
        let rows = Rows::new(outcomes, move |index| Row {
            coordinates: coordinates(names.get(index)),
            turn: players
                .as_ref()
                .map(|players| players[seats[index].index()].clone()),
            ..verdicts[index].row(names.get(index))
        });
        if is_cut {
            meter.give_up(Stopped::Limit);
        }
        Table {
            is_complete: !is_cut,
            stopped: lacks_figures.then(|| judge.why_no_figure(meter)),
            ..Table::new(rows, method)
        }
    }
}

/// A row for each position, and in a game with sides for each player who can be to move in it.
/// Of a sum it lists the parts.
pub(super) fn of_reachable<R: Rules>(
    judge: &mut Judge<R>,
    here: &Board<R::Position>,
    convention: Convention,
    meter: &Meter,
) -> Result<Table> {
    // The rows' names, their order and their verdicts need about as much again.
    let mut written = judge.write_out_all(here, &meter.with_memory(meter.memory() / 2))?;
    judge.audit_written(&mut written, convention, meter)?;
    let is_complete = written.is_complete();
    let needs_forms = judge.terms.has_sides() && judge.wants_figures(convention);
    let needs_search =
        judge.terms.is_scored || needs_forms || written.explored.features.has(Feature::Sum);
    let mut table = if needs_search {
        by_search(judge, written, convention, meter)?
    } else {
        let table = by_retrograde(judge, &mut written, convention, meter);
        judge.keep(written);
        table
    };
    table.rows = table.rows.sorted();
    table.is_complete &= is_complete;
    Ok(table)
}

fn by_retrograde<R: Rules>(
    judge: &Judge<R>,
    written: &mut WrittenGame<R::Position>,
    convention: Convention,
    meter: &Meter,
) -> Table {
    let wants_figures = judge.wants_figures(convention);
    let values = if wants_figures {
        grundy_values(written)
    } else {
        None
    };
    let mut sheet = Sheet::default();
    for number in 0..written.explored.numbering.len() {
        let outcome = written.analysis(convention).outcome(number as u32);
        let mut verdict = match &values {
            Some(values) => judge.of_grundy(values[number]),
            None => Verdict::of(outcome),
        };
        if outcome == Outcome::Draw {
            verdict.ending = written.ending(number as u32);
        }
        let spot = &written.explored.numbering.items[number];
        if let Stage::Turn(seat) = spot.stage
            && sheet.admits(outcome)
        {
            sheet.push(&judge.team.rules.name(&spot.position), seat, verdict);
        }
    }
    let mut table = sheet.into_table(judge, "retrograde analysis", meter);
    if wants_figures && values.is_none() {
        table.stopped = Some(Stopped::Limit);
    }
    table
}

/// `None` unless all is written out and has no cycle.
fn grundy_values<P: Clone + Eq + std::hash::Hash>(written: &WrittenGame<P>) -> Option<Vec<u32>> {
    if !written.is_complete() {
        return None;
    }
    let explored = &written.explored;
    let lists = |side| Lists::of_edges(explored.numbering.len(), &explored.moves, side);
    grundy::acyclic(&lists(Side::Successors), &lists(Side::Predecessors))
}

fn by_search<R: Rules>(
    judge: &mut Judge<R>,
    written: WrittenGame<R::Position>,
    convention: Convention,
    meter: &Meter,
) -> Result<Table> {
    let most_rows = if written.is_complete() {
        usize::MAX
    } else {
        MOST_UNKNOWN_ROWS
    };
    let mut boards = Vec::new();
    for spot in written.into_spots().into_iter().take(most_rows) {
        if let Stage::Turn(seat) = spot.stage {
            boards.push(Board::start(vec![spot.position], seat));
        }
    }
    // The deepest first, so that each finds those after it judged.
    boards.reverse();
    of_boards(judge, &boards, convention, meter)
}

/// A row for each integer from 0, or for each pair of them if the start is a pair.
pub(super) fn up_to<R: Rules>(
    judge: &mut Judge<R>,
    last: u64,
    start: Option<&Board<R::Position>>,
    seat: Seat,
    convention: Convention,
    meter: &Meter,
) -> Result<Table> {
    let rules = &judge.team.rules;
    let name = start.map_or("0".into(), |start| rules.name(&start.parts[0]));
    let side = last.saturating_add(1);
    let (rows, spell): (u64, &dyn Fn(u64) -> String) = match R::coordinates(&name) {
        Some(Coordinates::Single(_)) if name.starts_with('[') => (side, &|row| format!("[{row}]")),
        Some(Coordinates::Single(_)) => (side, &|row| row.to_string()),
        Some(_) => (side.saturating_mul(side), &|row| {
            format!("[{},{}]", row / side, row % side)
        }),
        None => {
            let cause = message!(
                option("up_to"),
                " needs positions that are one integer or a pair, and the start is neither; ",
                option("starts"),
                " takes any"
            );
            return Err(Error::Rules(cause));
        }
    };
    if rows > MOST_COUNTED_ROWS {
        return Err(Error::Limit(
            format!("a table of these rules has at most {MOST_COUNTED_ROWS} rows").into(),
        ));
    }
    let fitting = (meter.memory() / 2 / (BYTES_PER_ROW + size_of::<R::Position>())) as u64;
    let mut pacer = meter.pacer();
    let mut boards = Vec::new();
    for row in 0..rows.min(fitting) {
        if boards.len() >= MOST_UNKNOWN_ROWS && pacer.is_spent_after(8) {
            break;
        }
        boards.push(Board::start(vec![rules.parse(&spell(row))?], seat));
    }
    let mut table = of_boards(judge, &boards, convention, meter)?;
    if (boards.len() as u64) < rows {
        meter.give_up(Stopped::Memory);
        table.is_complete = false;
    }
    if rows > side {
        table.rows = table.rows.sorted();
    }
    Ok(table)
}

pub(super) fn of_given<R: Rules>(
    judge: &mut Judge<R>,
    starts: &Starts,
    seat: Seat,
    convention: Convention,
    meter: &Meter,
) -> Result<Table> {
    let rules = &judge.team.rules;
    let boards = starts.read_sums(|text| rules.parse(text))?;
    let boards: Vec<_> = boards
        .into_iter()
        .map(|parts| Board::start(parts, seat))
        .collect();
    of_boards(judge, &boards, convention, meter)
}

/// A row for each board, in order.
fn of_boards<R: Rules>(
    judge: &mut Judge<R>,
    boards: &[Board<R::Position>],
    convention: Convention,
    meter: &Meter,
) -> Result<Table> {
    let meter = &meter.without(boards.len() * (BYTES_PER_ROW + size_of::<R::Position>()));
    let question = Question {
        roots: boards,
        convention,
        meter,
    };
    judge.prepare(&question)?;
    let mut verdicts = vec![Verdict::of(Outcome::Unknown); boards.len()];
    let mut unknown_rows = 0;
    meter.in_laps::<Error>(boards.len(), |index, lap| {
        if unknown_rows > MOST_UNKNOWN_ROWS && meter.is_spent() {
            return Ok(());
        }
        let had_met_cycle = judge.has_met_cycle;
        let in_lap = Question {
            meter: lap,
            ..question
        };
        verdicts[index] = judge.verdict(&boards[index], Detail::Figures, &in_lap)?;
        // What is written out serves all rows, so it gets all of the budget.
        if judge.has_met_cycle && !had_met_cycle {
            judge.prepare(&question)?;
        }
        unknown_rows += usize::from(verdicts[index].outcome == Outcome::Unknown);
        Ok(())
    })?;
    let mut sheet = Sheet::default();
    for (board, verdict) in boards.iter().zip(verdicts) {
        sheet.push(&board.name(&judge.team.rules), board.seat, verdict);
    }
    Ok(sheet.into_table(judge, judge.method_name(convention), meter))
}
