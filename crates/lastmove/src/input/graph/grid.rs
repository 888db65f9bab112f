//! Grids: `.` is a cell, `#` a wall. Cells that share a side are joined.

use super::builder::Builder;
use crate::error::{Result, quote};
use crate::input::text::Text;

fn is_row(line: &str) -> bool {
    line.bytes()
        .all(|byte| matches!(byte, b'.' | b'#' | b' ' | b'\t'))
}

/// The rows. A line that starts with a wall and goes on with words is a comment.
fn rows(text: &Text) -> impl Iterator<Item = &str> {
    text.lines()
        .filter(|line| is_row(line) || !(line.starts_with("# ") || line.starts_with("```")))
}

/// The `ROWS COLUMNS` that contest inputs begin with.
fn size(line: &str) -> Option<[usize; 2]> {
    let (rows, columns) = line.split_once(char::is_whitespace)?;
    Some([rows.parse().ok()?, columns.trim().parse().ok()?])
}

pub(super) fn looks_like(text: &Text) -> bool {
    let mut rows = rows(text).peekable();
    rows.next_if(|line| size(line).is_some());
    let sample: Vec<_> = rows.take(200).collect();
    // A stray letter in a grid should be reported as that, and not be read as a label.
    let marks = |test: fn(&u8) -> bool| {
        sample
            .iter()
            .map(|line| line.bytes().filter(test).count())
            .sum::<usize>()
    };
    sample.iter().any(|line| line.contains('.'))
        && marks(|byte| b".#".contains(byte)) > 2 * marks(|byte| !b".# ".contains(byte))
}

pub(super) fn read(text: &Text, graph: &mut Builder) -> Result<()> {
    graph.directed = Some(false);
    let mut rows = rows(text).peekable();
    let header = rows.next_if(|line| size(line).is_some());
    let (mut above, mut height) = (Vec::new(), 0);
    for line in rows {
        height += 1;
        let mut cells = Vec::with_capacity(above.len());
        for (column, mark) in line
            .chars()
            .filter(|mark| !mark.is_whitespace())
            .enumerate()
        {
            let cell = match mark {
                '.' => Some(graph.label(&format!("{height},{}", column + 1))),
                '#' => None,
                _ => {
                    return Err(text.error_in(
                        line,
                        format!("a grid has only . and #, not {}", quote(&mark.to_string())),
                    ));
                }
            };
            if let Some(cell) = cell {
                graph.lone.push(cell);
                graph.edges.extend(
                    [cells.last(), above.get(column)]
                        .into_iter()
                        .flatten()
                        .flatten()
                        .map(|&other| [other, cell]),
                );
            }
            cells.push(cell);
        }
        if height > 1 && cells.len() != above.len() {
            return Err(text.error_in(
                line,
                format!(
                    "this row has {} squares, but the one above has {}",
                    cells.len(),
                    above.len()
                ),
            ));
        }
        above = cells;
    }
    match header {
        Some(line)
            if size(line).is_some_and(|size| {
                size != [height, above.len()] && size != [above.len(), height]
            }) =>
        {
            Err(text.error_in(
                line,
                format!(
                    "this size is not the grid's, which has {height} rows of {}",
                    above.len()
                ),
            ))
        }
        _ => Ok(()),
    }
}
