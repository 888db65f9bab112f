//! Tables of a graph: two labels a row, or a vertex and its neighbours, or a matrix.

mod columns;
mod comments;
mod counts;
mod list;
mod ranking;

use columns::Layout;
use comments::Comments;
use counts::Counts;

use super::builder::Builder;
use super::format::{Asked, GraphFormat};
use super::numbers::whole_number;
use super::{adjacency, matrix};
use crate::answer::Result;
use crate::input::table::fields::is_number;
use crate::input::table::{Content, Rows, Table, separator};
use crate::input::text::Text;

pub(super) fn read(text: &Text, asked: Asked, graph: &mut Builder) -> Result<()> {
    let is_table =
        text.is_table() || asked.columns.is_some() || asked.format == Some(GraphFormat::Csv);
    let guess = |lines: &[&str]| separator::of_edges(lines, is_table);
    let table = Table::of_text(text, Content::Edges, guess)?;
    read_table(table, asked, graph)
}

pub(super) fn read_table(mut table: Table, asked: Asked, graph: &mut Builder) -> Result<()> {
    let comments = Comments::read(table.text);
    let is_list = comments.is_edge_list || asked.columns.is_some();
    let is_matrix = match asked.format {
        None if !is_list => matrix::decide(&mut table)?,
        format => format == Some(GraphFormat::Matrix),
    };
    if is_matrix {
        matrix::read(&mut table, graph)?;
    } else {
        read_rows(&mut table, asked, &comments, graph)?;
        comments.apply(graph);
    }
    // pandas writes a column with an empty cell as floats. Beside "1.1", though, "1.0" is a name.
    let is_fraction = |label: &str| is_number(label) && whole_number(label).is_none();
    let has_floats = match &table.rows {
        Rows::Json(rows) => rows.has_floats,
        Rows::Text(_) => !graph.texts().any(is_fraction),
    };
    if has_floats {
        graph.merge_whole_floats();
    }
    graph.notices.extend(table.finish());
    Ok(())
}

fn read_rows(
    table: &mut Table,
    asked: Asked,
    comments: &Comments,
    graph: &mut Builder,
) -> Result<()> {
    let is_counted = asked.format == Some(GraphFormat::Counted);
    let stated = is_counted.then(|| Counts::take_stated(table)).transpose()?;
    if !comments.is_from_networkx && !is_counted {
        table.trim_margins(asked.columns.as_ref().map_or(&[], |names| names))?;
    }
    let may_have_counts =
        asked.format.is_none() && !comments.is_edge_list && !comments.is_from_networkx;
    let counts = match stated {
        None if may_have_counts => Counts::take_if_evident(table)?,
        stated => stated,
    };
    let is_list = comments.is_edge_list || counts.is_some();
    let layout = match asked.format {
        Some(GraphFormat::Adjacency) => Layout::Neighbours,
        None if comments.is_from_networkx => Layout::Neighbours,
        _ => columns::decide(table, asked, is_list)?,
    };
    match layout {
        Layout::Neighbours => adjacency::read_rows(table, graph),
        Layout::Ends { ends, widest } => {
            list::read(table, ends, widest, graph)?;
            counts.map_or(Ok(()), |counts| counts.apply(table.text, graph))
        }
    }
}
