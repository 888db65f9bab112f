//! Tables whose rows come straight from an array of values, and are named only when they are read.

use super::analyser::{Analyser, ArrayReading, Query};
use super::situation::Situation;
use crate::answer::{Coordinates, Outcome, Result, Row, Rows, Table};
use crate::arena::Question;
use crate::rules::{Integers, Rules, Seat};

/// What a row costs besides its cell of the array.
const BYTES_PER_ROW: usize = 1 + size_of::<i64>();

/// A row for each position up to `last` in all its integers. `None` if the array cannot give them.
pub(super) fn up_to<R: Rules>(
    analyser: &mut Analyser<R>,
    last: Integers,
    seat: Seat,
    question: Question,
) -> Result<Option<Table>> {
    let Some(position) = R::of_integers(last).filter(|_| !analyser.pool.must_be_stateless) else {
        return Ok(None);
    };
    let side = last.items[0] as usize + 1;
    let rows = side.pow(last.as_slice().len() as u32);
    let at = move |mut row: usize| {
        let mut integers = last;
        for item in integers.items[..last.len.max(1)].iter_mut().rev() {
            *item = (row % side) as i64;
            row /= side;
        }
        integers
    };
    let meter = &question.meter.without(rows * BYTES_PER_ROW);
    let roots = [Situation::start(vec![position], seat, &analyser.pool.rules)];
    let query = Query::new(&roots, question.with_meter(meter));
    analyser.prefer_array(last);
    analyser.prepare(&query)?;
    let positions = (0..rows).filter_map(|row| R::of_integers(at(row)));
    let Some((reading, values)) = analyser.array_values(positions, seat, &query)? else {
        return Ok(None);
    };
    let known = values.iter().map(|&value| reading.outcome(value));
    let mut outcomes = Vec::from_iter(known);
    outcomes.resize(rows, Outcome::Unknown);
    let players = analyser.terms.players.clone();
    let describe =
        move |row| describe(reading, values.get(row).copied(), (at(row), seat), &players);
    let method = analyser.method_name(question.convention);
    let mut rows = Rows::new(outcomes, describe);
    if last.len > 1 {
        let mut places = vec![0];
        for index in 0..last.len {
            let items = Integers::in_order_of_names(0..side as i64, index, last.len);
            let longer = |place: u32| {
                items
                    .iter()
                    .map(move |&item| place * side as u32 + item as u32)
            };
            places = places.into_iter().flat_map(longer).collect();
        }
        rows = rows.picked(places);
    }
    Ok(Some(Table::new(rows, method)))
}

/// A row for each position that play can reach. `None` if the array cannot give them.
pub(super) fn of_reachable<R: Rules>(
    analyser: &mut Analyser<R>,
    here: &Situation<R::Position>,
    question: Question,
) -> Result<Option<Table>> {
    if here.parts.iter().any(|part| R::integers(part).is_none()) {
        return Ok(None);
    }
    // The rows need twice as much again as their cells.
    let third = question.meter.with_memory(question.meter.memory() / 3);
    let query = Query::new(std::slice::from_ref(here), question.with_meter(&third));
    analyser.prepare(&query)?;
    let Some((reading, layout, values, is_complete)) = analyser.reachable_values(&query)? else {
        return Ok(None);
    };
    let outcomes = values
        .iter()
        .map(|&(_, value)| reading.outcome(value))
        .collect();
    let players = analyser.terms.players.clone();
    let rows = Rows::new(outcomes, move |row| {
        let (cell, value) = values[row];
        describe(reading, Some(value), layout.position(cell), &players)
    });
    let method = analyser.method_name(question.convention);
    Ok(Some(Table {
        is_complete,
        ..Table::new(rows, method)
    }))
}

fn describe(
    reading: ArrayReading,
    value: Option<i64>,
    (position, seat): (Integers, Seat),
    players: &Option<[String; 2]>,
) -> Row {
    let name = position.to_string();
    Row {
        coordinates: Coordinates::of_name(&name),
        turn: players
            .as_ref()
            .map(|players| players[seat.index()].clone()),
        ..value.map_or_else(
            || Row::named(&name),
            |value| reading.verdict(value, 0).row(&name),
        )
    }
}
