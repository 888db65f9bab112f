//! The tables of a user's game: every position that play can reach, or starts that are named.

use super::analyser::{Analyser, Precision, Query, Verdict};
use super::array_table;
use super::game::CustomArena;
use super::situation::{Situation, seat_at};
use super::tuning::{BYTES_PER_ROW, MOST_COUNTED_ROWS, MOST_SMALL_ROOTS, MOST_UNKNOWN_ROWS};
use crate::answer::{Coordinates, Error, Outcome, Result, Row, Rows, Stopped, Table, with_options};
use crate::arena::Question;
use crate::collections::lists::{Lists, Side};
use crate::collections::strings::Strings;
use crate::input::starts::Starts;
use crate::message;
use crate::question::Meter;
use crate::rules::{Feature, Integers, Rules, Seat};
use crate::solve::explicit_graph::ExplicitGraph;
use crate::solve::explore::NodeKind;
use crate::solve::grundy;

/// The rows of a table while it is made.
#[derive(Default)]
struct TableBuilder {
    names: Strings,
    verdicts: Vec<Verdict>,
    /// For each row, the seat of the player to move.
    seats: Vec<Seat>,
    /// For the first rows, if plies are wanted: the best move and the plies.
    best_moves: Vec<(Option<String>, Option<u64>)>,
    unknown_rows: usize,
    is_cut: bool,
}

impl TableBuilder {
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

    fn into_table<R: Rules>(
        self,
        analyser: &Analyser<R>,
        method: &'static str,
        meter: &Meter,
    ) -> Table {
        let (names, verdicts, seats) = (self.names, self.verdicts, self.seats);
        let best_moves = self.best_moves;
        let lacks_figures = verdicts.iter().any(|verdict| verdict.lacks_figures);
        let outcomes = verdicts.iter().map(|verdict| verdict.outcome).collect();
        let coordinates: fn(&str) -> _ = R::coordinates;
        let players = analyser.terms.players.clone();
        let rows = Rows::new(outcomes, move |index| Row {
            coordinates: coordinates(names.get(index)),
            turn: players
                .as_ref()
                .map(|players| players[seats[index].index()].clone()),
            best: best_moves.get(index).and_then(|(best, _)| best.clone()),
            plies: best_moves.get(index).and_then(|&(_, plies)| plies),
            ..verdicts[index].row(names.get(index))
        });
        if self.is_cut {
            meter.give_up(Stopped::Limit);
        }
        Table {
            is_complete: !self.is_cut,
            stopped: lacks_figures.then(|| analyser.why_no_figure(meter)),
            ..Table::new(rows, method)
        }
    }
}

/// A row for each position, and in a game with sides for each player who can be to move in it.
/// Of a sum it lists the parts.
pub(super) fn of_reachable<R: Rules>(
    game: &mut CustomArena<R>,
    question: Question,
) -> Result<Table> {
    let (analyser, here) = (&mut game.analyser, game.history.here()?);
    if !question.counts_plies
        && let Some(table) = array_table::of_reachable(analyser, here, question)?
    {
        return Ok(table);
    }
    // The rows' names, their order and their verdicts need about as much again.
    let half = question.meter.with_memory(question.meter.memory() / 2);
    let mut written = analyser.write_out_all(here, &half)?;
    analyser.audit_written(&mut written, question)?;
    let is_complete = written.is_complete();
    let needs_forms = analyser.terms.has_sides() && analyser.wants_figures(question.convention);
    let needs_search =
        analyser.terms.is_scored || needs_forms || written.explored.features.has(Feature::Sum);
    let mut table = if needs_search || question.counts_plies {
        by_search(analyser, written, question)?
    } else {
        let table = by_retrograde(analyser, &mut written, question);
        analyser.keep(written);
        table
    };
    table.rows = table.rows.sorted();
    table.is_complete &= is_complete;
    Ok(table)
}

fn by_retrograde<R: Rules>(
    analyser: &Analyser<R>,
    written: &mut ExplicitGraph<R::Position>,
    question: Question,
) -> Table {
    let wants_figures = analyser.wants_figures(question.convention);
    let values = wants_figures.then(|| grundy_values(written)).flatten();
    let mut builder = TableBuilder::default();
    for number in 0..written.explored.numbering.len() {
        let outcome = written.analysis(question.convention).outcome(number as u32);
        let mut verdict = match &values {
            Some(values) => Verdict::of_grundy(values[number], analyser.wants),
            None => Verdict::of(outcome),
        };
        if outcome == Outcome::Draw {
            verdict.ending = written.ending(number as u32);
        }
        let node = &written.explored.numbering.items[number];
        if let NodeKind::Turn(seat) = node.kind
            && builder.admits(outcome)
        {
            builder.push(&analyser.pool.rules.name(&node.position), seat, verdict);
        }
    }
    let mut table = builder.into_table(analyser, "retrograde analysis", question.meter);
    if wants_figures && values.is_none() {
        table.stopped = Some(Stopped::Limit);
    }
    table
}

/// `None` unless all is written out and has no cycle.
fn grundy_values<P: Clone + Eq + std::hash::Hash>(written: &ExplicitGraph<P>) -> Option<Vec<u32>> {
    if !written.is_complete() {
        return None;
    }
    let explored = &written.explored;
    let lists = |side| Lists::of_edges(explored.numbering.len(), &explored.moves, side);
    grundy::acyclic(&lists(Side::Successors), &lists(Side::Predecessors))
}

fn by_search<R: Rules>(
    analyser: &mut Analyser<R>,
    written: ExplicitGraph<R::Position>,
    question: Question,
) -> Result<Table> {
    let most_rows = if written.is_complete() {
        usize::MAX
    } else {
        MOST_UNKNOWN_ROWS
    };
    let mut situations = Vec::new();
    for node in written.into_nodes().into_iter().take(most_rows) {
        if let NodeKind::Turn(seat) = node.kind {
            situations.push(Situation::start(
                vec![node.position],
                seat,
                &analyser.pool.rules,
            ));
        }
    }
    // The deepest first, so that each finds those after it judged.
    situations.reverse();
    of_situations(analyser, &situations, question)
}

/// A row for each integer from 0, or for each list of as many of them as the start has.
pub(super) fn up_to<R: Rules>(
    game: &mut CustomArena<R>,
    last: u64,
    question: Question,
) -> Result<Table> {
    let (rules, meter) = (&game.analyser.pool.rules, question.meter);
    let start = game.history.start();
    let name = start.map_or("0".into(), |start| rules.name(&start.parts[0]));
    // The length of a tuple, or 0 for a bare integer.
    let len = match (R::coordinates(&name), Coordinates::integers_of_name(&name)) {
        (Some(Coordinates::Single(_)), _) => usize::from(name.starts_with('[')),
        (Some(_), _) => 2,
        (None, Some(integers)) if integers.len() > 2 && name.starts_with('[') => integers.len(),
        _ => {
            let cause = with_options(
                "[up_to] needs positions that are one integer or a list of them, and the start is \
                 neither; [starts] takes any",
            );
            return Err(Error::Rules(cause));
        }
    };
    let side = last.saturating_add(1);
    let rows = side.saturating_pow(len.max(1) as u32);
    let spell = |row: u64| {
        let item = |place| (row / side.pow(place as u32) % side).to_string();
        match len {
            0 => row.to_string(),
            _ => format!("[{}]", Vec::from_iter((0..len).rev().map(item)).join(",")),
        }
    };
    if rows > MOST_COUNTED_ROWS {
        return Err(Error::Limit(message!(
            "a table of these rules has at most {MOST_COUNTED_ROWS} rows"
        )));
    }
    if rows > MOST_SMALL_ROOTS as u64 && !question.counts_plies && len <= Integers::MOST {
        let number = last as i64;
        let last = Integers::tuple(len, || Some(number)).unwrap_or(Integers::single(number));
        if let Some(table) = array_table::up_to(&mut game.analyser, last, game.seat, question)? {
            return Ok(table);
        }
    }
    let rules = &game.analyser.pool.rules;
    let fitting = (meter.memory() / 2 / (BYTES_PER_ROW + size_of::<R::Position>())) as u64;
    let mut pacer = meter.pacer();
    let mut situations = Vec::new();
    for row in 0..rows.min(fitting) {
        if situations.len() >= MOST_UNKNOWN_ROWS && pacer.is_spent_after(8) {
            break;
        }
        situations.push(Situation::start(
            vec![rules.parse(&spell(row))?],
            game.seat,
            rules,
        ));
    }
    let mut table = of_situations(&mut game.analyser, &situations, question)?;
    if (situations.len() as u64) < rows {
        meter.give_up(Stopped::Memory);
        table.is_complete = false;
    }
    if rows > side {
        table.rows = table.rows.sorted();
    }
    Ok(table)
}

pub(super) fn of_given<R: Rules>(
    game: &mut CustomArena<R>,
    starts: &Starts,
    question: Question,
) -> Result<Table> {
    let are_diagrams = game.analyser.terms.is_built_in;
    let sums = starts.read_sums(are_diagrams, |text| game.analyser.pool.rules.parse(text))?;
    let rules = &game.analyser.pool.rules;
    let start = |parts: Vec<_>| {
        let seat = seat_at(&parts, game.given_seat, rules);
        Situation::start(parts, seat, rules)
    };
    let situations = Vec::from_iter(sums.into_iter().map(start));
    of_situations(&mut game.analyser, &situations, question)
}

/// A row for each situation, in order.
fn of_situations<R: Rules>(
    analyser: &mut Analyser<R>,
    situations: &[Situation<R::Position>],
    question: Question,
) -> Result<Table> {
    let bytes = situations.len() * (BYTES_PER_ROW + size_of::<R::Position>());
    let meter = &question.meter.without(bytes);
    let query = Query::new(situations, question.with_meter(meter));
    analyser.prepare(&query)?;
    let report = |decided| meter.report(decided, situations.len());
    report(0);
    let rows = Vec::from_iter(situations);
    let verdicts = analyser.verdicts(&rows, Precision::Figures, &query, report)?;
    let mut builder = TableBuilder::default();
    if question.counts_plies {
        builder.best_moves = analyser.best_moves(&verdicts, &query)?;
    }
    let lacks_moves = question.counts_plies && builder.best_moves.len() < situations.len();
    for (situation, verdict) in situations.iter().zip(verdicts) {
        let name = situation.name(&analyser.pool.rules);
        builder.push(&name, situation.seat, verdict);
    }
    let method = analyser.method_name(question.convention);
    let mut table = builder.into_table(analyser, method, meter);
    if lacks_moves {
        table.stopped = Some(meter.stopped());
    }
    Ok(table)
}
