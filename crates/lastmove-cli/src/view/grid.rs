//! A table whose positions are one or two integers, as a row or a grid.

use std::collections::{BTreeMap, BTreeSet};

use lastmove::{Outcome, Rows};

/// Larger tables stay lists, which are written as they are made.
const MOST_CELLS: usize = 1 << 21;

#[derive(Debug, Clone, Copy)]
pub struct Cell {
    pub outcome: Outcome,
    pub grundy: Option<u64>,
}

impl Cell {
    pub fn mark(&self) -> String {
        let letter = match self.outcome {
            Outcome::Win => "W",
            Outcome::Loss => "L",
            Outcome::Draw => "D",
            Outcome::Unknown => "?",
        };
        self.grundy.map_or(letter.into(), |value| value.to_string())
    }
}

#[derive(Debug, Clone)]
pub struct Grid {
    /// By row and column.
    pub cells: BTreeMap<[i64; 2], Cell>,
    /// Positions are single integers.
    pub is_row: bool,
    pub has_values: bool,
    lines: [BTreeSet<i64>; 2],
}

impl Grid {
    /// `None` unless the positions are integers or pairs of them, and dense enough to read so.
    pub fn of(rows: &Rows) -> Option<Self> {
        let (mut cells, mut lengths, mut is_unordered) = (BTreeMap::new(), BTreeSet::new(), false);
        for row in rows.iter().take(MOST_CELLS) {
            let numbers: Vec<i64> = row
                .name
                .trim_matches(['[', ']'])
                .split(',')
                .map(|number| number.parse().ok())
                .collect::<Option<_>>()?;
            let place = match numbers[..] {
                [only] => [0, only],
                [first, second] => [first, second],
                _ => return None,
            };
            // Heaps are written without brackets, in ascending order, and without the empty ones.
            is_unordered |= numbers.len() == 2 && !row.name.starts_with('[');
            lengths.insert(numbers.len());
            cells.insert(
                place,
                Cell {
                    outcome: row.outcome,
                    grundy: row.grundy,
                },
            );
        }
        let is_whole = cells.len() == rows.len() && (is_unordered || lengths.len() == 1);
        if is_unordered {
            cells.extend(
                cells
                    .clone()
                    .into_iter()
                    .map(|([a, b], cell)| ([b, a], cell)),
            );
        }
        let grid = Self::new(cells, !lengths.contains(&2));
        let [rows, columns] = grid.lines.each_ref().map(|line| {
            line.last()
                .zip(line.first())
                .map_or(0, |(last, first)| u128::from(last.abs_diff(*first)) + 1)
        });
        (is_whole && rows.saturating_mul(columns) <= 8 * grid.cells.len() as u128).then_some(grid)
    }

    fn new(cells: BTreeMap<[i64; 2], Cell>, is_row: bool) -> Self {
        let lines = [0, 1].map(|axis| cells.keys().map(|place| place[axis]).collect());
        Self {
            has_values: cells.values().any(|cell| cell.grundy.is_some()),
            cells,
            is_row,
            lines,
        }
    }

    /// A single row, broken into rows of this length.
    pub fn wrapped(&self, length: i64) -> Self {
        let wrap = |(&[_, at], &cell): (&[i64; 2], &Cell)| {
            (
                [
                    at.saturating_sub(at.rem_euclid(length)),
                    at.rem_euclid(length),
                ],
                cell,
            )
        };
        Self::new(self.cells.iter().map(wrap).collect(), true)
    }

    pub fn rows(&self) -> impl Iterator<Item = i64> {
        self.lines[0].iter().copied()
    }

    pub fn columns(&self) -> impl Iterator<Item = i64> {
        self.lines[1].iter().copied()
    }
}
