//! Refuses rows between spaces that could be labels with spaces, or an adjacency list.
//!
//! A third field is taken for a further column if it can only be a weight, or if all rows are
//! alike in having one.

use crate::answer::{Error, Result, with_options};
use crate::input::graph::arrows::{is_arrow, stray_arrow};
use crate::input::graph::numbers::plain_number;
use crate::input::table::fields::{Fields, is_number};
use crate::input::text::Text;
use crate::message;

/// The rows whose third field could be a label.
struct WideRows {
    first_at: usize,
    width: usize,
    rows: usize,
}

pub(super) struct Widths<'a> {
    text: &'a Text,
    wide: Option<WideRows>,
    /// How many rows have a third field that can only be a weight.
    weighted: usize,
}

impl<'a> Widths<'a> {
    pub fn new(text: &'a Text) -> Self {
        Self {
            text,
            wide: None,
            weighted: 0,
        }
    }

    /// Takes note of the row at the offset `at`, and refuses it if it is unlike earlier ones.
    pub fn check_row(&mut self, at: usize, fields: &Fields) -> Result<()> {
        let [_, second, third, ..] = fields.as_slice() else {
            return Ok(());
        };
        if is_arrow(second) {
            return Err(self.text.error_at(at, stray_arrow(second)));
        }
        if is_weight(third, second) {
            self.weighted += 1;
            return Ok(());
        }
        let wide = self.wide.get_or_insert(WideRows {
            first_at: at,
            width: fields.len(),
            rows: 0,
        });
        wide.rows += 1;
        if wide.width != fields.len() {
            return Err(self.uneven(at, fields.len()));
        }
        Ok(())
    }

    /// Refuses wide rows if some of the list's `edges` have only two fields.
    pub fn check_total(&self, edges: usize) -> Result<()> {
        if let Some(wide) = &self.wide
            && wide.rows + self.weighted < edges
        {
            return Err(self.uneven(wide.first_at, wide.width));
        }
        Ok(())
    }

    fn uneven(&self, at: usize, width: usize) -> Error {
        let cause = message!(
            "this line has {width} fields, unlike others, and an edge has two ends; put labels \
             with spaces in quotes, or use ",
            with_options(
                "[input_format=adjacency], or [input_format=csv] to ignore further columns"
            )
        );
        self.text.error_at(at, cause)
    }
}

/// Whether the field that follows `vertex` can only be a weight, or networkx's `{data}`.
fn is_weight(field: &str, vertex: &str) -> bool {
    if field.starts_with('{') {
        return true;
    }
    // Whole numbers are weights too, unless the vertices are numbers as well.
    is_number(field) && (plain_number(field).is_none() || !is_number(vertex))
}
