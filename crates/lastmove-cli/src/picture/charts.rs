//! Figures of heap games: Grundy values as a plot or a grid.

use std::collections::HashMap;

use lastmove::{Budget, Heaps, Outcome, Row, Table};

use super::figure::{Body, Figure, Grid, Kind, Node, Plot};
use crate::failure::Result;
use crate::games::heaps;
use crate::view::sentences::number;

/// How far a chart reaches from the position: a plot, and a grid, whose cells cost more room or a search.
const REACH: [u32; 2] = [60, 12];

/// The last heap of the longest plot, of the longest grid of single heaps, and of the largest of pairs.
const LONGEST_PLOT: u64 = 1_000_000;
const LONGEST_GRID: u64 = 999;
const LARGEST_PAIR: u64 = 60;

const ROW_LENGTH: usize = 20;

pub fn of_heaps(
    options: &heaps::Options,
    misere: bool,
    position: &str,
    budget: &Budget,
) -> Result<Figure> {
    let here: Vec<u64> = position
        .split(',')
        .filter_map(|heap| heap.parse().ok())
        .collect();
    let has_pairs = options.rule.trim().eq_ignore_ascii_case("wythoff");
    let (reach, game) = (
        REACH[usize::from(has_pairs || misere)],
        Heaps::new(&options.rule)?.period(options.period),
    );
    let most = if has_pairs {
        LARGEST_PAIR
    } else if misere {
        LONGEST_GRID
    } else {
        LONGEST_PLOT
    };
    let is_near = options.up_to.is_none()
        && !options.period
        && here.last().is_some_and(|&heap| heap > reach.into());
    let last = options
        .up_to
        .map_or(2 * u64::from(reach), |last| last.min(most));
    let game = match (is_near, options.period && options.up_to.is_none()) {
        (true, _) => game.start(here.iter().copied()).within(reach),
        (_, true) => game,
        _ => game.up_to(last),
    };
    let table = game.solver()?.misere(misere).table(budget)?;
    let mut notes = Vec::new();
    let body = if has_pairs {
        notes.push("A row and a column are the two heaps. A number is their Grundy value.".into());
        let pair = [here.iter().rev().nth(1), here.last()].map(|heap| heap.copied().unwrap_or(0));
        let range = |heap: u64| {
            if is_near {
                heap.saturating_sub(reach.into())..=heap + u64::from(reach)
            } else {
                0..=last
            }
        };
        Body::Grid(pairs(
            &table,
            pair.map(|heap| range(heap).collect()),
            (!here.is_empty()).then_some(pair),
        ))
    } else if misere {
        notes.push("Single heaps under misère play. A heap is its row plus its column.".into());
        let cell = |row: Row| Some((row.name.parse().ok()?, cell(&row)));
        Body::Grid(wrapped(table.rows.iter().filter_map(cell), &here))
    } else {
        notes.push(
            "The Grundy value of each single heap. A position loses when the XOR of its heaps' values is 0."
                .into(),
        );
        let first = table
            .rows
            .get(0)
            .and_then(|row| row.name.parse().ok())
            .unwrap_or(0);
        Body::Plot(Plot {
            first,
            values: table
                .rows
                .iter()
                .take(most as usize + 1)
                .map(|row| row.grundy)
                .collect(),
            here,
        })
    };
    notes.extend(table.period.map(|period| {
        format!(
            "From a heap of {} on, the values repeat every {} for ever.",
            number(period.preperiod),
            number(period.period)
        )
    }));
    notes.extend(
        is_near.then(|| "Cut to the heaps near the position; --up-to starts from 0.".into()),
    );
    let is_cut = options.up_to > Some(most) || (!has_pairs && table.rows.len() as u64 > most + 1);
    notes.extend(is_cut.then(|| format!("Cut at a heap of {}.", number(most))));
    Ok(Figure::new(body, notes))
}

fn cell(row: &Row) -> Node {
    let letter = if row.outcome == Outcome::Unknown {
        "?".into()
    } else {
        row.outcome.as_str()[..1].to_uppercase()
    };
    Node::new(
        row.grundy.map_or(letter, |value| value.to_string()),
        row.outcome,
    )
}

fn headings(numbers: impl IntoIterator<Item = u64>) -> Vec<Node> {
    numbers
        .into_iter()
        .map(|number| Node::new(number.to_string(), Kind::Step))
        .collect()
}

fn pairs(table: &Table, [rows, columns]: [Vec<u64>; 2], here: Option<[u64; 2]>) -> Grid {
    let by_name: HashMap<String, Node> = table
        .rows
        .iter()
        .map(|row| (row.name.clone(), cell(&row)))
        .collect();
    let mut cells = Vec::new();
    for (row, &a) in rows.iter().enumerate() {
        for (column, &b) in columns.iter().enumerate() {
            let name = if a.min(b) == 0 {
                a.max(b).to_string()
            } else {
                format!("{},{}", a.min(b), a.max(b))
            };
            cells.extend(by_name.get(&name).map(|cell| {
                (
                    [row, column],
                    Node {
                        is_here: here == Some([a, b]),
                        ..cell.clone()
                    },
                )
            }));
        }
    }
    Grid {
        rows: headings(rows),
        columns: headings(columns),
        cells,
    }
}

/// Heaps that follow each other, in rows.
fn wrapped(heaps: impl Iterator<Item = (u64, Node)>, here: &[u64]) -> Grid {
    let (mut rows, mut cells) = (Vec::new(), Vec::new());
    for (heap, cell) in heaps {
        let column = heap % ROW_LENGTH as u64;
        if rows.last() != Some(&(heap - column)) {
            rows.push(heap - column);
        }
        cells.push((
            [rows.len() - 1, column as usize],
            Node {
                is_here: here.contains(&heap),
                ..cell
            },
        ));
    }
    Grid {
        rows: headings(rows),
        columns: headings(0..ROW_LENGTH as u64),
        cells,
    }
}

impl Plot {
    /// Its first heaps as a grid, for media that cannot plot.
    pub fn as_grid(&self) -> Grid {
        let cell = |value: &Option<u64>| match value {
            Some(value) => Node::new(
                value.to_string(),
                if *value == 0 { Kind::Loss } else { Kind::Win },
            ),
            None => Node::new("?", Kind::Unknown),
        };
        wrapped(
            (self.first..)
                .zip(self.values.iter().map(cell))
                .take(LONGEST_GRID as usize + 1),
            &self.here,
        )
    }
}
