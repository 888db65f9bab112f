//! A report as one JSON object, with a line for each item of its lists.

use std::io::{Result, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use super::escape::is_command;
use crate::report::Report;

pub(super) fn write(out: &mut impl Write, report: &Report) -> Result<()> {
    let mut serializer = Serializer::with_formatter(&mut *out, RowALine::default());
    report.serialize(&mut serializer)?;
    writeln!(out)
}

#[derive(Default)]
struct RowALine {
    open_arrays: usize,
    /// The outermost array has an item, so its end needs a line of its own.
    has_rows: bool,
}

impl Formatter for RowALine {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.open_arrays += 1;
        out.write_all(b"[")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, is_first: bool) -> Result<()> {
        self.has_rows = true;
        let is_row = self.open_arrays == 1;
        out.write_all(match (is_row, is_first) {
            (true, true) => b"\n  ",
            (true, false) => b",\n  ",
            (false, true) => b"",
            (false, false) => b", ",
        })
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.open_arrays -= 1;
        if self.open_arrays == 0 && self.has_rows {
            self.has_rows = false;
            out.write_all(b"\n")?;
        }
        out.write_all(b"]")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, is_first: bool) -> Result<()> {
        out.write_all(if is_first { b"" } else { b", " })
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        out.write_all(b": ")
    }

    /// JSON allows some characters that a terminal would obey.
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, text: &str) -> Result<()> {
        let mut written = 0;
        for (at, c) in text.char_indices() {
            if is_command(c) {
                write!(out, "{}\\u{:04x}", &text[written..at], u32::from(c))?;
                written = at + c.len_utf8();
            }
        }
        out.write_all(&text.as_bytes()[written..])
    }
}
