//! Figures of heap games: Grundy values as a plot or a grid.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use lastmove::{Budget, Coordinates, Row, Rows};

use super::figure::{Body, Figure, Grid, Node, NodeKind, Plot};
use crate::catalog::profile::Chart;
use crate::error::Result;
use crate::view::grid::mark;
use crate::view::sentences::{self, number};

const ROW_LENGTH: u64 = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// Grundy values over single heaps.
    Plot,
    /// Outcomes of single heaps under misère.
    Singles,
    /// Wythoff's two heaps.
    Pairs,
}

impl Shape {
    /// How far it reaches from the position. A grid's cells cost more room, or a search.
    fn reach(self) -> u32 {
        if self == Self::Plot { 60 } else { 12 }
    }

    fn largest_heap(self) -> u64 {
        match self {
            Self::Plot => 1_000_000,
            Self::Singles => 999,
            Self::Pairs => 60,
        }
    }

    fn caption(self) -> &'static str {
        match self {
            Self::Plot => {
                "The Grundy value of each single heap. A position loses when the XOR of its heaps' \
                 values is 0."
            }
            Self::Singles => "Single heaps under misère play. A heap is its row plus its column.",
            Self::Pairs => "A row and a column are the two heaps. A number is their Grundy value.",
        }
    }
}

pub fn of_heaps(
    chart: &Chart,
    misere: bool,
    position: Option<&[u64]>,
    budget: &Budget,
) -> Result<Figure> {
    let here = position.unwrap_or_default();
    let mut game = chart.game()?;
    let shape = if game.has_pairs() {
        Shape::Pairs
    } else if misere {
        Shape::Singles
    } else {
        Shape::Plot
    };
    let reach = u64::from(shape.reach());
    let most = shape.largest_heap();
    let last = chart.up_to.unwrap_or(2 * reach).min(most);
    let is_near = chart.up_to.is_none() && !chart.finds_period && here.last() > Some(&reach);
    if is_near {
        game = game.start(here.iter().copied()).within(shape.reach());
    } else if chart.up_to.is_some() || !chart.finds_period {
        game = game.up_to(last);
    }
    let table = game.solver()?.misere(misere).table(budget)?;
    let rows = table.rows.iter().take(most as usize + 1);
    let body = match shape {
        Shape::Plot => Body::Plot(Plot {
            first: table.rows.get(0).as_ref().and_then(heap_of).unwrap_or(0),
            values: rows.map(|row| row.grundy).collect(),
            here: here.to_vec(),
        }),
        Shape::Singles => {
            let cells = rows.filter_map(|row| Some((heap_of(&row)?, cell(&row))));
            Body::Grid(wrapped(cells, here))
        }
        Shape::Pairs => {
            let pair = match *here {
                [small, large] => [small, large],
                _ => [0, here.last().copied().unwrap_or(0)],
            };
            let around = |heap: u64| {
                if is_near {
                    heap.saturating_sub(reach)..=heap + reach
                } else {
                    0..=last
                }
            };
            let here = position.and(Some(pair));
            Body::Grid(pairs(&table.rows, pair.map(around), here))
        }
    };
    let mut notes = vec![shape.caption().to_owned()];
    notes.extend(table.period.map(sentences::period));
    if is_near {
        notes.push(
            "Cut to the heaps near the position; a chart up to a given heap starts from 0.".into(),
        );
    }
    let is_too_long = shape != Shape::Pairs && table.rows.len() as u64 > most + 1;
    if chart.up_to > Some(most) || is_too_long {
        notes.push(format!("Cut at a heap of {}.", number(most)));
    }
    Ok(Figure::new(body, notes))
}

/// A plot's first heaps as a grid, for media that cannot plot.
pub fn plot_as_grid(plot: &Plot) -> Grid {
    let cells = plot.values.iter().map(|value| match value {
        Some(0) => Node::new("0", NodeKind::Loss),
        Some(value) => Node::new(value.to_string(), NodeKind::Win),
        None => Node::new("?", NodeKind::Unknown),
    });
    let heaps = plot.first..=plot.first + Shape::Singles.largest_heap();
    wrapped(heaps.zip(cells), &plot.here)
}

fn heap_of(row: &Row) -> Option<u64> {
    match row.coordinates? {
        Coordinates::Single(heap) => heap.try_into().ok(),
        _ => None,
    }
}

fn cell(row: &Row) -> Node {
    Node::new(mark(row), row.outcome)
}

fn headings(numbers: impl IntoIterator<Item = u64>) -> Vec<Node> {
    let heading = |number: u64| Node::new(number.to_string(), NodeKind::Step);
    numbers.into_iter().map(heading).collect()
}

fn pairs(table: &Rows, [rows, columns]: [RangeInclusive<u64>; 2], here: Option<[u64; 2]>) -> Grid {
    let mut by_pair = HashMap::new();
    for row in table.iter() {
        if let Some(Coordinates::Unordered(pair)) = row.coordinates {
            by_pair.insert(pair.map(i64::unsigned_abs), cell(&row));
        }
    }
    let mut cells = Vec::new();
    for (row, a) in rows.clone().enumerate() {
        for (column, b) in columns.clone().enumerate() {
            if let Some(cell) = by_pair.get(&[a.min(b), a.max(b)]) {
                cells.push(([row, column], cell.clone().here(here == Some([a, b]))));
            }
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
    let mut rows = Vec::new();
    let mut cells = Vec::new();
    for (heap, cell) in heaps {
        let column = heap % ROW_LENGTH;
        if rows.last() != Some(&(heap - column)) {
            rows.push(heap - column);
        }
        let cell = cell.here(here.contains(&heap));
        cells.push(([rows.len() - 1, column as usize], cell));
    }
    Grid {
        rows: headings(rows),
        columns: headings(0..ROW_LENGTH),
        cells,
    }
}
