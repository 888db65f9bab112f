//! Grids: `.` is a cell, `#` a wall. Cells that share a side are joined.

use super::builder::{Builder, Label};
use crate::answer::{Result, quote};
use crate::input::table::separator::SAMPLE_ROWS;
use crate::input::text::Text;

/// A cell's label, or `None` for a wall.
type Square = Option<Label>;

fn is_row(line: &str) -> bool {
    line.bytes()
        .all(|byte| matches!(byte, b'.' | b'#' | b' ' | b'\t'))
}

/// The rows. A line that starts with a wall and goes on with words is a comment.
fn rows(text: &Text) -> impl Iterator<Item = &str> {
    text.lines()
        .filter(|line| is_row(line) || !(line.starts_with("# ") || line.starts_with("```")))
}

/// The height and the width, in either order, that contest inputs begin with.
fn parse_size(line: &str) -> Option<[usize; 2]> {
    let (first, second) = line.split_once(char::is_whitespace)?;
    Some([first.parse().ok()?, second.trim().parse().ok()?])
}

pub(super) fn looks_like(text: &Text) -> bool {
    let mut rows = rows(text).peekable();
    rows.next_if(|line| parse_size(line).is_some());
    let mut cells = 0usize;
    let mut walls = 0;
    let mut strays = 0;
    for row in rows.take(SAMPLE_ROWS) {
        for byte in row.bytes() {
            match byte {
                b'.' => cells += 1,
                b'#' => walls += 1,
                b' ' => {}
                _ => strays += 1,
            }
        }
    }
    // A stray letter in a grid should be reported as that, and not be read as a label.
    cells > 0 && cells + walls > 2 * strays
}

pub(super) fn read(text: &Text, graph: &mut Builder) -> Result<()> {
    graph.directed = Some(false);
    let mut rows = rows(text).peekable();
    let size_line = rows.next_if(|line| parse_size(line).is_some());
    let mut above = Vec::new();
    let mut height = 0;
    for line in rows {
        height += 1;
        above =
            read_row(line, height, &above, graph).map_err(|cause| text.error_in(line, cause))?;
    }
    let width = above.len();
    if let Some(line) = size_line
        && let Some(size) = parse_size(line)
        && size != [height, width]
        && size != [width, height]
    {
        let cause = format!("this size is not the grid's, which has {height} rows of {width}");
        return Err(text.error_in(line, cause));
    }
    Ok(())
}

/// Adds the cells of a row, counted from 1, and joins each to those on its left and above it.
fn read_row(
    line: &str,
    row: usize,
    above: &[Square],
    graph: &mut Builder,
) -> Result<Vec<Square>, String> {
    let mut squares = Vec::with_capacity(above.len());
    for mark in line.chars().filter(|mark| !mark.is_whitespace()) {
        if mark == '#' {
            squares.push(None);
            continue;
        }
        if mark != '.' {
            let mark = quote(&mark.to_string());
            return Err(format!("a grid has only . and #, not {mark}"));
        }
        let column = squares.len();
        let cell = graph.label(&format!("{row},{}", column + 1));
        graph.lone.push(cell);
        for neighbour in [squares.last(), above.get(column)] {
            if let Some(&Some(other)) = neighbour {
                graph.edges.push([other, cell]);
            }
        }
        squares.push(Some(cell));
    }
    if row > 1 && squares.len() != above.len() {
        return Err(format!(
            "this row has {} squares, but the one above has {}",
            squares.len(),
            above.len()
        ));
    }
    Ok(squares)
}
