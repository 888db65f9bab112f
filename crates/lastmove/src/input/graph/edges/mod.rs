//! Edge lists: two labels a row, between spaces or in a spreadsheet's columns.

mod counted;
mod headers;
mod list;
mod separator;
mod widths;

use counted::{StatedCounts, could_be_counts};
use headers::{choose_columns, doubt_first_row, evidence};
use list::EdgeList;
use separator::choose_separator;
use widths::Widths;

use super::builder::Builder;
use super::format::GraphFormat;
use crate::answer::{Message, Result, quote, with_options};
use crate::input::table::Sheet;
use crate::input::table::rows::Separator;
use crate::input::text::Text;
use crate::message;

/// Reads the formats `edges`, `counted` and `csv`. `named` are the columns that the user names.
pub(super) fn read(
    text: &Text,
    format: GraphFormat,
    named: Option<[&str; 2]>,
    graph: &mut Builder,
) -> Result<()> {
    let separator = choose_separator(text, format);
    let mut sheet = Sheet::open(text, separator, |row, sample| {
        evidence(row, sample, separator, named)
    })?;
    graph.notices.extend(sheet.notice.take());
    let columns = choose_columns(&sheet, named)?;
    let counts = match format {
        GraphFormat::Counted => Some(StatedCounts::read(&mut sheet.rows)?),
        _ => None,
    };

    let mut list = EdgeList::new(&sheet, columns);
    // Between spaces and without a header, only their number tells columns from words of a label.
    if separator == Separator::Spaces
        && sheet.header.is_none()
        && named.is_none()
        && format != GraphFormat::Csv
    {
        list.widths = Some(Widths::new(text));
    }
    list.read_rows(sheet.rows.clone(), graph)?;

    let may_have_counts = counts.is_none() && sheet.header.is_none();
    let possible_counts = may_have_counts
        .then(|| could_be_counts(&sheet.sample, graph))
        .flatten();
    if let Some(widths) = &list.widths {
        // A line of counts has two fields, however many the edges have.
        let edges = graph.edges.len() - usize::from(possible_counts.is_some());
        widths.check_total(edges)?;
    }
    list.check_lone(graph)?;

    if named.is_none()
        && let Some(at) = list.first_with_extra
    {
        graph.notices.push(ignored_columns(&sheet, columns, at));
    }
    let doubt = doubt_first_row(&sheet, columns, graph);
    graph.notices.extend(doubt);
    graph
        .notices
        .extend(possible_counts.map(|row| row.notice()));
    if let Some(counts) = counts {
        counts.apply(text, graph)?;
    }
    Ok(())
}

/// The notice for a row, at the offset `at`, that has more than the two ends.
fn ignored_columns(sheet: &Sheet, columns: [usize; 2], at: usize) -> Message {
    let [from, to] = columns.map(|column| match sheet.column_name(column) {
        Some(name) => quote(name),
        None => (column + 1).to_string(),
    });
    let line = sheet.rows.text.line_at(at);
    message!(
        "edges lead from column {from} to {to}, and further columns, as on line {line}, are \
         ignored; ",
        with_options("[columns] picks others")
    )
}
