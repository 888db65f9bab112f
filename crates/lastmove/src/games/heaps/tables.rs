//! The table of a heap game: a row for each heap, or for each pair in Wythoff's game.

use std::convert::Infallible;
use std::ops::RangeInclusive;

use super::game::HeapArena;
use super::position::{name, pair, position};
use super::rules::{MAX_HEAP, Rule, Start};
use super::theory::Theory;
use super::wythoff::MOST_VALUED;
use crate::answer::{Coordinates, Error, Outcome, Result, Row, Rows, Table, with_options};
use crate::arena::Question;
use crate::collections::labels::natural;
use crate::message;
use crate::question::Meter;

/// The largest heap that a table may have, and the one that it ends at if nothing says otherwise.
const MAX_TABLE: u64 = 500_000_000;
const USUAL_END: u64 = 30;

/// Their rows are written out.
const MOST_STAIRCASES: u64 = 1 << 20;

/// A row is quicker to make than the clock is to read, and this many take a few milliseconds.
const ROWS_BETWEEN_POLLS: usize = 1 << 20;

/// A table `within` some distance needs a position.
pub(super) fn of_starts(game: &mut HeapArena, question: Question) -> Result<Table> {
    let extent = game.extent;
    if extent.within.is_some() {
        game.here()?;
    }
    if let (Rule::Staircase, Some(start @ [_, _, ..])) =
        (&game.rule, game.history.first().map(Vec::as_slice))
    {
        let last = extent.up_to.or(start.iter().copied().max()).unwrap_or(0);
        let starts = staircases(start.len(), last)?;
        let table = of_given(game, &starts, question);
        return Ok(Table {
            rows: table.rows.sorted(),
            ..table
        });
    }
    let meter = &game.meter_for(question);
    let theory = &mut *game.theories[question.convention as usize];
    let period = if extent.finds_period {
        // The rows need room too.
        theory.find_period(&meter.without(meter.memory() / 16))?
    } else {
        None
    };
    let [smaller, larger] = match extent.within {
        Some(distance) => {
            let here = game.history.last().map_or([0; 2], |heaps| pair(heaps));
            here.map(|heap| heap.saturating_sub(distance)..=MAX_HEAP.min(heap + distance))
        }
        None => {
            let by_period = period.map(|period| period.preperiod + period.period - 1);
            let by_period = by_period.map(|last| if last > MAX_TABLE { USUAL_END } else { last });
            // A search for a period that was stopped shows all that it has computed.
            let by_search = theory.computed_heaps().min(MAX_TABLE + 1).checked_sub(1);
            let by_search = by_search.filter(|_| extent.finds_period);
            let by_start = game
                .history
                .first()
                .and_then(|start| start.iter().copied().max());
            let last = extent.up_to.or(by_period).or(by_search).or(by_start);
            let last = last.unwrap_or(USUAL_END);
            [0..=last, 0..=last]
        }
    };
    let mut table = if let Rule::Wythoff = game.rule {
        check_span(&larger, MOST_VALUED)?;
        of_pairs(theory, smaller, larger, meter)
    } else {
        check_span(&larger, MAX_TABLE)?;
        of_heaps(theory, larger, meter)
    };
    table.period = period;
    table.is_complete &= period.is_some() || !extent.finds_period;
    Ok(table)
}

/// All with so many stairs, of which none has more stones than `last`.
fn staircases(stairs: usize, last: u64) -> Result<Vec<Start>> {
    let side = last.saturating_add(1);
    let count = side.saturating_pow(stairs as u32);
    if count > MOST_STAIRCASES {
        return Err(Error::Limit(message!(
            "a table has at most {MOST_STAIRCASES} staircases; ",
            with_options("[up_to] sets the most stones on a stair")
        )));
    }
    let stones = |index: u64| (0..stairs as u32).map(move |stair| index / side.pow(stair) % side);
    Ok((0..count)
        .map(|index| Start::Heaps(stones(index).collect()))
        .collect())
}

/// A row for each start, in order.
pub(super) fn of_given(game: &mut HeapArena, starts: &[Start], question: Question) -> Table {
    let meter = &game.meter_for(question);
    let theory = &mut game.theories[question.convention as usize];
    let mut rows = Vec::from_iter(starts.iter().map(|start| given_row(&game.rule, start)));
    let mut has_values = vec![false; rows.len()];
    let mut most_heaps = 0;
    let Ok(()) = meter.in_laps::<Infallible>(rows.len(), |index, lap| {
        let verdict = match &starts[index] {
            Start::Heaps(heaps) => {
                most_heaps = most_heaps.max(heaps.len());
                has_values[index] = theory.prepare(heaps, lap);
                theory.verdict(heaps, lap)
            }
            Start::Runs(runs) => {
                has_values[index] = true;
                runs.sum().verdict(question.convention)
            }
        };
        rows[index].outcome = verdict.outcome;
        rows[index].grundy = verdict.grundy;
        Ok(())
    });
    Table {
        stopped: has_values.contains(&false).then(|| meter.stopped()),
        ..Table::new(Rows::of(rows), theory.method(most_heaps))
    }
}

fn given_row(rule: &Rule, start: &Start) -> Row {
    let heaps = match start {
        Start::Heaps(heaps) => heaps,
        Start::Runs(runs) => return Row::named(runs.name()),
    };
    let is_single = heaps.len() < 2 && !matches!(rule, Rule::Wythoff);
    Row {
        coordinates: is_single.then(|| Coordinates::Single(pair(heaps)[1] as i64)),
        ..Row::named(name(heaps))
    }
}

fn check_span(heaps: &RangeInclusive<u64>, limit: u64) -> Result<()> {
    let span = heaps.end() - heaps.start();
    if span > limit {
        let cause = message!(
            "a table of this game goes up to {limit} at most, not {span}; ",
            with_options("[up_to] sets its end")
        );
        return Err(Error::Limit(cause));
    }
    Ok(())
}

fn of_heaps(theory: &mut dyn Theory, heaps: RangeInclusive<u64>, meter: &Meter) -> Table {
    let (first, last) = heaps.into_inner();
    let wanted = (last - first + 1) as usize;
    // A row takes a byte. Where not all fit, the rows and the values share the memory.
    theory.prepare(&[last], &meter.without(wanted.min(meter.memory() / 2)));
    let is_complete = meter.allows_memory(wanted + theory.bytes());
    let len = wanted.min(meter.memory().saturating_sub(theory.bytes()));
    let meter = meter.without(len);
    let mut outcomes = vec![Outcome::Unknown; len];
    for (index, outcome) in outcomes.iter_mut().enumerate() {
        let heap = first + index as u64;
        let heaps = (heap > 0).then_some(heap);
        *outcome = theory.verdict(heaps.as_slice(), &meter).outcome;
        if *outcome == Outcome::Unknown {
            break;
        }
        if (index + 1).is_multiple_of(ROWS_BETWEEN_POLLS) {
            meter.report(index + 1, wanted);
            // Rows that were computed take far less time to fill in than they took to find.
            if meter.is_spent() && heap >= theory.computed_heaps() {
                break;
            }
        }
    }
    let value_of = theory.values();
    let rows = Rows::new(outcomes, move |index| {
        let heap = first + index as u64;
        Row {
            grundy: value_of(&[heap]),
            coordinates: Some(Coordinates::Single(heap as i64)),
            ..Row::named(heap.to_string())
        }
    });
    Table {
        is_complete,
        ..Table::new(rows, theory.method(1))
    }
}

fn of_pairs(
    theory: &mut dyn Theory,
    smaller: RangeInclusive<u64>,
    larger: RangeInclusive<u64>,
    meter: &Meter,
) -> Table {
    let has_values = theory.prepare(&[*smaller.end(), *larger.end()], meter);
    let pairs = HeapPairs::new(smaller, larger);
    let mut outcomes = vec![Outcome::Unknown; pairs.len];
    let mut pacer = meter.pacer();
    for (index, outcome) in outcomes.iter_mut().enumerate() {
        if index >= ROWS_BETWEEN_POLLS / 8 && pacer.is_spent_after(1) {
            break;
        }
        *outcome = theory.verdict(&position(pairs.get(index)), meter).outcome;
    }
    let value_of = theory.values();
    let rows = Rows::new(outcomes, move |index| {
        let pair = pairs.get(index);
        let heaps = position(pair);
        Row {
            grundy: value_of(&heaps),
            coordinates: Some(Coordinates::Unordered(pair.map(|heap| heap as i64))),
            ..Row::named(name(&heaps))
        }
    });
    let mut table = Table::new(rows, theory.method(2));
    if !has_values {
        table.stopped = Some(meter.stopped());
    }
    table
}

/// Pairs of heaps in the natural order of their names, without a list of them all.
///
/// A pair with an empty heap is named by one number, and those come first, by value. The others are
/// text, and a comma sorts before any digit, so they go by the text of one heap and then the other.
struct HeapPairs {
    runs: Vec<PairRun>,
    len: usize,
    /// The larger heaps in the order of their texts.
    larger: Vec<u64>,
}

/// The pairs that have one smaller heap.
struct PairRun {
    first_index: usize,
    small: u64,
    /// The places of their larger heaps in `HeapPairs::larger`.
    places: Vec<u16>,
}

impl HeapPairs {
    fn new(smaller: RangeInclusive<u64>, larger: RangeInclusive<u64>) -> Self {
        let by_text = |heaps: RangeInclusive<u64>| {
            let mut heaps: Vec<u64> = heaps.collect();
            heaps.sort_by_cached_key(u64::to_string);
            heaps
        };
        let mut pairs = Self {
            runs: Vec::new(),
            len: 0,
            larger: by_text(larger),
        };
        for small in by_text(smaller) {
            let fitting = (0..pairs.larger.len() as u16)
                .filter(|&place| pairs.larger[usize::from(place)] >= small);
            let mut places: Vec<u16> = fitting.collect();
            if small == 0 {
                places.sort_by_key(|&place| pairs.larger[usize::from(place)]);
            }
            let first_index = pairs.len;
            pairs.len += places.len();
            pairs.runs.push(PairRun {
                first_index,
                small,
                places,
            });
        }
        debug_assert!((1..pairs.len.min(1000)).all(|index| {
            let name_at = |index| name(&position(pairs.get(index)));
            natural(&name_at(index - 1), &name_at(index)).is_lt()
        }));
        pairs
    }

    fn get(&self, index: usize) -> [u64; 2] {
        let run = &self.runs[self.runs.partition_point(|run| run.first_index <= index) - 1];
        let place = run.places[index - run.first_index];
        [run.small, self.larger[usize::from(place)]]
    }
}
