//! Matrix Market: a square matrix is an adjacency matrix, undirected if it is stored as symmetric.

use super::builder::{Builder, Listing};
use super::numbers::{parse_count, parse_ends};
use crate::answer::{Result, quote};
use crate::input::limits::check_vertex_count;
use crate::input::text::Text;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Storage {
    /// Each line has a row, a column and perhaps a value.
    Coordinate,
    /// Each line has only a value. They go column by column.
    Array,
}

/// Which cells are stored.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Symmetry {
    /// All.
    General,
    /// The lower triangle.
    Symmetric,
    /// The lower triangle without the diagonal.
    Skew,
}

impl Symmetry {
    /// The stored cells as `[row, column]`, from 1 and in the order of an array.
    fn cells(self, size: u32) -> impl Iterator<Item = [u32; 2]> {
        (1..=size).flat_map(move |column| {
            let first_row = match self {
                Self::General => 1,
                Self::Symmetric => column,
                Self::Skew => column + 1,
            };
            (first_row..=size).map(move |row| [row, column])
        })
    }

    fn cell_count(self, size: u64) -> u64 {
        match self {
            Self::General => size * size,
            Self::Symmetric => size * (size + 1) / 2,
            Self::Skew => size * size.saturating_sub(1) / 2,
        }
    }
}

/// The first line.
#[derive(Clone, Copy)]
struct Banner {
    storage: Storage,
    symmetry: Symmetry,
}

impl Banner {
    fn parse(line: &str) -> Option<Self> {
        let line = line.trim_start_matches('%').to_lowercase();
        // One word more than is wanted shows a line that is too long.
        let words: Vec<_> = line.split_whitespace().take(6).collect();
        let ["matrixmarket", "matrix", storage, _number_type, symmetry] = words[..] else {
            return None;
        };
        let storage = match storage {
            "coordinate" => Storage::Coordinate,
            "array" => Storage::Array,
            _ => return None,
        };
        let symmetry = match symmetry {
            "general" => Symmetry::General,
            "symmetric" | "hermitian" => Symmetry::Symmetric,
            "skew-symmetric" => Symmetry::Skew,
            _ => return None,
        };
        Some(Self { storage, symmetry })
    }
}

/// What the line under the banner promises.
struct Size {
    vertices: u32,
    entries: u64,
}

impl Size {
    fn parse(line: &str, banner: Banner) -> Result<Self, String> {
        let numbers: Option<Vec<u64>> = line.split_whitespace().take(4).map(parse_count).collect();
        let numbers = numbers.unwrap_or_default();
        let ((Storage::Coordinate, &[rows, columns, _]) | (Storage::Array, &[rows, columns])) =
            (banner.storage, numbers.as_slice())
        else {
            let cause = "expected the numbers of rows, columns and, unless it is an array, entries";
            return Err(cause.into());
        };
        let vertices = check_vertex_count(rows)?;
        if rows != columns {
            return Err(format!(
                "rectangular matrices are not supported, and this one is {rows} by {columns}"
            ));
        }
        let entries = match banner.storage {
            Storage::Coordinate => numbers[2],
            Storage::Array => banner.symmetry.cell_count(rows),
        };
        Ok(Self { vertices, entries })
    }
}

pub(super) fn read(text: &Text, graph: &mut Builder) -> Result<()> {
    let first_line = text.lines().next().unwrap_or(&text.body);
    let Some(banner) = Banner::parse(first_line) else {
        let cause = "expected a banner such as \
                     `%%MatrixMarket matrix coordinate pattern symmetric`; \
                     vectors are not supported";
        return Err(text.error_in(first_line, cause));
    };
    let mut lines = text.lines().filter(|line| !line.starts_with(['%', '#']));
    let Some(size_line) = lines.next() else {
        return Err(text.error_in(first_line, "the line with the matrix's size is missing"));
    };
    let size = Size::parse(size_line, banner).map_err(|cause| text.error_in(size_line, cause))?;

    let mut array_cells = banner.symmetry.cells(size.vertices);
    let mut found = 0;
    let mut zeros = 0usize;
    for line in lines {
        let in_line = |cause: String| text.error_in(line, cause);
        let mut fields = line.split_whitespace();
        let cell = match banner.storage {
            Storage::Coordinate => Some(parse_ends(&mut fields, size.vertices).map_err(in_line)?),
            Storage::Array => array_cells.next(),
        };
        if is_zero(fields.clone()).map_err(in_line)? {
            zeros += 1;
        } else if let Some(edge) = cell {
            graph.edges.push(edge);
            graph.describe_edge(|| {
                Vec::from_iter(fields.next().map(|value| ("weight".into(), value.into())))
            });
        }
        found += 1;
    }

    let promised = size.entries;
    if found != promised {
        let cause = format!("this line promises {promised} entries, but the file has {found}");
        return Err(text.error_in(size_line, cause));
    }
    if zeros > 0 && banner.storage == Storage::Coordinate {
        let notice = format!("entries with the value 0 are not edges, and there are {zeros}");
        graph.notice(notice);
    }
    graph.directed = Some(banner.symmetry == Symmetry::General);
    if banner.symmetry == Symmetry::General {
        graph.listing = Listing::Matrix;
    }
    graph.lone.extend(1..=size.vertices);
    Ok(())
}

/// Whether an entry's value is 0. A complex one has two parts; a pattern has none, and is not 0.
fn is_zero<'a>(parts: impl Iterator<Item = &'a str>) -> Result<bool, String> {
    let mut has_value = false;
    let mut all_are_zero = true;
    for part in parts {
        let Ok(value) = part.parse::<f64>() else {
            return Err(format!("{} is not a number", quote(part)));
        };
        has_value = true;
        all_are_zero &= value == 0.0;
    }
    Ok(has_value && all_are_zero)
}
