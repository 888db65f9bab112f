//! A table whose positions are one or two integers, laid out so that a pattern shows.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use lastmove::{Coordinates, Ending, Outcome, Row, Rows};

use super::escape::terminal;

/// A larger table shows no pattern to the eye. It stays a list, which is written as it is made.
const MOST_ROWS: usize = 100_000;

/// With more empty cells for each filled one, a list reads better.
const MOST_CELLS_EACH: u128 = 8;

/// Single integers are broken into rows as long as their period, if that fits a line.
const USUAL_LENGTH: i64 = 20;
const PERIODS_THAT_FIT: std::ops::RangeInclusive<u64> = 4..=36;

#[derive(Debug, Default)]
pub(super) struct TextGrid {
    /// Each cell's text, by row and column.
    cells: BTreeMap<[i64; 2], String>,
    has_pairs: bool,
    has_values: bool,
    has_scores: bool,
    has_ties: bool,
    /// In a game with sides, who is to move in all cells.
    turn: Option<String>,
}

impl TextGrid {
    /// `None` unless all positions are integers, or all are pairs, and they lie close together.
    pub fn of(rows: &Rows, period: Option<u64>) -> Option<Self> {
        if rows.len() > MOST_ROWS {
            return None;
        }
        let length = match period {
            Some(period) if PERIODS_THAT_FIT.contains(&period) => period as i64,
            _ => USUAL_LENGTH,
        };
        let mut grid = Self::default();
        let mut singles = Vec::new();
        for row in rows.iter() {
            if row.value.is_some() || (!grid.cells.is_empty() && grid.turn != row.turn) {
                return None;
            }
            grid.turn.clone_from(&row.turn);
            grid.has_values |= row.grundy.is_some();
            grid.has_scores |= row.score.is_some();
            grid.has_ties |= row.ending == Some(Ending::Tie);
            let places = match row.coordinates? {
                Coordinates::Single(number) => {
                    singles.push([0, number]);
                    let column = number.rem_euclid(length);
                    vec![[number.saturating_sub(column), column]]
                }
                Coordinates::Pair(place) => vec![place],
                Coordinates::Unordered([small, large]) => vec![[small, large], [large, small]],
                _ => return None,
            };
            for place in places {
                grid.cells.insert(place, mark(&row));
            }
        }
        grid.has_pairs = singles.is_empty();
        let places = if grid.has_pairs {
            grid.cells.keys().copied().collect()
        } else {
            singles
        };
        (places.len() >= rows.len() && is_dense(&places)).then_some(grid)
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}\n", self.legend())?;
        let rows: BTreeSet<i64> = self.cells.keys().map(|&[row, _]| row).collect();
        let columns: BTreeSet<i64> = self.cells.keys().map(|&[_, column]| column).collect();
        let margin = widest(&rows);
        let width = 1 + widest(&columns).max(widest(self.cells.values()));
        write!(out, "{:margin$} |", "")?;
        for column in &columns {
            write!(out, "{column:>width$}")?;
        }
        let [left, right] = [margin, width * columns.len()].map(|length| "-".repeat(length));
        writeln!(out, "\n{left}-+{right}")?;
        for &row in &rows {
            let mut line = String::new();
            for &column in &columns {
                let cell = self.cells.get(&[row, column]).map_or("", String::as_str);
                line += &format!("{cell:>width$}");
            }
            writeln!(out, "{row:>margin$} |{}", line.trim_end())?;
        }
        Ok(())
    }

    fn legend(&self) -> String {
        let marks = if self.has_values {
            "Grundy values; 0 loses for the player to move."
        } else if self.has_scores {
            "The final margin of the player to move."
        } else if self.has_ties {
            "For the player to move: W wins, L loses, T ties, D draws otherwise, ? is unknown."
        } else {
            "For the player to move: W wins, L loses, D draws, ? is unknown."
        };
        let places = if self.has_pairs {
            "A position is its row, then its column."
        } else {
            "A position is its row plus its column."
        };
        let side = self.turn.as_deref().map(terminal);
        let turn = side.map(|side| format!("It is {side}'s turn. "));
        format!("{}{marks} {places}", turn.unwrap_or_default())
    }
}

/// A cell's text: the Grundy value or the score, or else a letter for the outcome.
pub(crate) fn mark(row: &Row) -> String {
    if let Some(value) = row.grundy {
        return value.to_string();
    }
    if let Some(score) = row.score {
        return score.to_string();
    }
    let letter = match row.outcome {
        Outcome::Win => "W",
        Outcome::Loss => "L",
        Outcome::Draw if row.ending == Some(Ending::Tie) => "T",
        Outcome::Draw => "D",
        Outcome::Unknown => "?",
    };
    letter.into()
}

fn widest<T: ToString>(items: impl IntoIterator<Item = T>) -> usize {
    let lengths = items.into_iter().map(|item| item.to_string().len());
    lengths.max().unwrap_or(0)
}

fn is_dense(places: &[[i64; 2]]) -> bool {
    let span = |axis: usize| {
        let least = places.iter().map(|place| place[axis]).min().unwrap_or(0);
        let most = places.iter().map(|place| place[axis]).max().unwrap_or(0);
        u128::from(most.abs_diff(least)) + 1
    };
    span(0).saturating_mul(span(1)) <= MOST_CELLS_EACH * places.len() as u128
}
