//! Lines of cells, in columns.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::escape::terminal;

/// One long label does not push every other row apart.
const WIDEST_COLUMN: usize = 40;
const GAP: usize = 2;

/// The widths of the columns. Lines are measured first and written after, so none need be kept.
#[derive(Debug, Default)]
pub struct Widths(Vec<usize>);

impl Widths {
    pub fn measure(&mut self, cells: &[String]) {
        if self.0.len() < cells.len() {
            self.0.resize(cells.len(), 0);
        }
        for (width, cell) in self.0.iter_mut().zip(cells) {
            *width = terminal(cell).width().clamp(*width, WIDEST_COLUMN);
        }
    }

    pub fn write(&self, out: &mut impl Write, cells: &[String]) -> io::Result<()> {
        let mut line = String::new();
        for (width, cell) in self.0.iter().zip(cells) {
            let cell = terminal(cell);
            line.push_str(&cell);
            let padding = width.saturating_sub(cell.width()) + GAP;
            line.extend(std::iter::repeat_n(' ', padding));
        }
        writeln!(out, "{}", line.trim_end())
    }
}

/// Writes a header, unless it is empty, and lines. `lines` is gone through twice.
pub fn write(
    out: &mut impl Write,
    header: &[&str],
    lines: impl Iterator<Item = Vec<String>> + Clone,
) -> io::Result<()> {
    let header: Vec<String> = header.iter().map(|&title| title.into()).collect();
    let mut widths = Widths::default();
    widths.measure(&header);
    for cells in lines.clone() {
        widths.measure(&cells);
    }
    if !header.is_empty() {
        widths.write(out, &header)?;
    }
    for cells in lines {
        widths.write(out, &cells)?;
    }
    Ok(())
}
