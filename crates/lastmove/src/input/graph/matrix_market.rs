//! Matrix Market: a square matrix is an adjacency matrix, undirected if it is stored as symmetric.

use super::builder::Builder;
use super::{check_vertex_count, parse_count, parse_index};
use crate::error::{Result, quote};
use crate::input::text::Text;

pub(super) fn read(text: &Text, graph: &mut Builder) -> Result<()> {
    let banner = text.lines().next().unwrap_or(&text.body);
    let lowered = banner.to_lowercase();
    let words: Vec<&str> = lowered
        .trim_start_matches('%')
        .split_whitespace()
        .take(6)
        .collect();
    let [
        "matrixmarket",
        "matrix",
        layout @ ("coordinate" | "array"),
        _,
        symmetry @ ("general" | "symmetric" | "skew-symmetric" | "hermitian"),
    ] = words[..]
    else {
        return Err(text.error_in(banner, "expected a banner such as `%%MatrixMarket matrix coordinate pattern symmetric`; vectors are not supported"));
    };
    graph.directed = Some(symmetry == "general");
    let mut lines = text.lines().filter(|line| !line.starts_with(['%', '#']));
    let header = lines
        .next()
        .ok_or_else(|| text.error_in(banner, "the line with the matrix's size is missing"))?;
    let sizes: Option<Vec<u64>> = header.split_whitespace().take(4).map(parse_count).collect();
    let (rows, columns, entries) = match (layout, sizes.as_deref()) {
        ("coordinate", Some(&[rows, columns, entries])) => (rows, columns, Some(entries)),
        ("array", Some(&[rows, columns])) => (rows, columns, None),
        _ => {
            return Err(text.error_in(
                header,
                "expected the numbers of rows, columns and, unless it is an array, entries",
            ));
        }
    };
    let size = check_vertex_count(rows).map_err(|cause| text.error_in(header, cause))?;
    if rows != columns {
        return Err(text.error_in(
            header,
            format!("rectangular matrices are not supported, and this one is {rows} by {columns}"),
        ));
    }
    // An array goes column by column, and holds only the lower triangle of a symmetric matrix.
    let (first_row, cells_in_all): (fn(u32) -> u32, u64) = match symmetry {
        "general" => (|_| 1, rows * rows),
        "skew-symmetric" => (|column| column + 1, rows * rows.saturating_sub(1) / 2),
        _ => (|column| column, rows * (rows + 1) / 2),
    };
    let mut cells =
        (1..=size).flat_map(|column| (first_row(column)..=size).map(move |row| [row, column]));
    let (mut found, mut zeros) = (0, 0);
    for line in lines {
        let mut fields = line.split_whitespace();
        let mut index =
            || parse_index(fields.next(), size).map_err(|cause| text.error_in(line, cause));
        let cell = if entries.is_some() {
            Some([index()?, index()?])
        } else {
            cells.next()
        };
        let mut is_edge = None;
        for field in fields {
            let value: f64 = field
                .parse()
                .map_err(|_| text.error_in(line, format!("{} is not a number", quote(field))))?;
            is_edge = Some(is_edge == Some(true) || value != 0.0);
        }
        graph.edges.extend(cell.filter(|_| is_edge != Some(false)));
        zeros += usize::from(is_edge == Some(false));
        found += 1;
    }
    let promised = entries.unwrap_or(cells_in_all);
    if found != promised {
        return Err(text.error_in(
            header,
            format!("this line promises {promised} entries, but the file has {found}"),
        ));
    }
    if zeros > 0 && entries.is_some() {
        graph.notices.push(format!(
            "entries with the value 0 are not edges, and there are {zeros}"
        ));
    }
    graph.lone.extend(1..=size);
    Ok(())
}
