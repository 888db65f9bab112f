//! Which columns of an edge list are the two ends, and whether its first row names them.

use super::builder::Builder;
use crate::error::{Result, quote};
use crate::input::table::{Evidence, Fields, Separator, Table, column_key, is_number};

/// What people call the two columns. The first eight cannot be mistaken for data.
const END_NAMES: [[&str; 2]; 18] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["source", "destination"],
    ["origin", "destination"],
    ["src", "dest"],
    ["src", "tgt"],
    ["origin", "dest"],
    ["home", "away"],
    ["winner", "loser"],
    ["user", "friend"],
    ["start", "end"],
    ["parent", "child"],
    ["tail", "head"],
    ["u", "v"],
    ["i", "j"],
    ["node", "neighbor"],
    ["node", "neighbour"],
];

/// Words that may stand beside those, or be numbered: "FromNodeId", "vertex 1".
const VERTEX_WORDS: [&str; 9] = [
    "vertex", "node", "name", "label", "country", "city", "airport", "team", "id",
];

/// The columns whose names say that they are the two ends.
fn end_columns(header: &Fields) -> Option<[usize; 2]> {
    let stem = |name: &str| {
        VERTEX_WORDS
            .iter()
            .fold(column_key(name), |key, word| key.replace(word, ""))
    };
    let names: Vec<_> = header
        .iter()
        .take(64)
        .map(|name| (column_key(name), stem(name)))
        .collect();
    let column = |wanted: &str| {
        names.iter().position(|(key, _)| key == wanted).or_else(|| {
            names
                .iter()
                .position(|(key, stem)| stem == wanted && key != stem)
        })
    };
    let numbered = |[one, two]: [char; 2]| {
        names.iter().enumerate().find_map(|(first, (key, _))| {
            let stem = key.strip_suffix(one).filter(|stem| stem.len() > 3)?;
            Some([
                first,
                names
                    .iter()
                    .position(|(other, _)| other.strip_suffix(two) == Some(stem))?,
            ])
        })
    };
    let named = END_NAMES
        .iter()
        .find_map(|[from, to]| Some([column(from)?, column(to)?]));
    named.or_else(|| [['1', '2'], ['a', 'b']].into_iter().find_map(numbered))
}

/// The columns that the user names, else those that the header does, else the first two.
pub(super) fn choose_columns(table: &Table, named: Option<[&str; 2]>) -> Result<[usize; 2]> {
    if let Some([from, to]) = named {
        return Ok([table.find_column(from)?, table.find_column(to)?]);
    }
    // An unnamed first column is the row number that pandas and R write.
    let has_name = |column: &usize| {
        table
            .header
            .as_ref()
            .is_none_or(|header| header.get(*column).is_none_or(|name| !name.is_empty()))
    };
    let mut filled = table.filled_columns().filter(has_name);
    let first = filled.next().unwrap_or(0);
    Ok(table
        .header
        .as_ref()
        .and_then(end_columns)
        .unwrap_or([first, filled.next().unwrap_or(first + 1)]))
}

/// Points out a first row whose labels stand nowhere else, as those of a title or a header do.
pub(super) fn doubt_first_row(
    table: &Table,
    columns: [usize; 2],
    graph: &Builder,
) -> Option<String> {
    let first = table.sample.first().filter(|_| {
        table.header.is_none() && table.rows.text.header.is_none() && graph.edges.len() > 2
    })?;
    let ends: Vec<_> = columns
        .iter()
        .filter_map(|&column| first.get(column))
        .filter(|end| !end.is_empty())
        .collect();
    let labels: Vec<_> = ends
        .iter()
        .map(|end| graph.find_text(end))
        .collect::<Option<_>>()?;
    let is_apart = graph
        .labels()
        .filter(|label| labels.contains(label))
        .take(3)
        .count()
        == labels.len();
    let [read_as, remedy] = if ends.len() == 2 {
        [
            "an edge that joins no other",
            "--header yes skips a header, and # a title",
        ]
    } else {
        [
            "a vertex without edges",
            "if it is a title, put # before it",
        ]
    };
    is_apart.then(|| {
        format!(
            "read the first row, {}, as {read_as}; {remedy}",
            quote(&first.join(", "))
        )
    })
}

pub(super) fn evidence(row: &Fields, sample: &[Fields], separator: Separator) -> Evidence {
    let Some(ends) = end_columns(row) else {
        return Evidence::None;
    };
    // "Team 1, Team 2" is data if "Team 3" follows.
    let stem = column_key(&row[ends[0]]);
    let stem = stem
        .strip_suffix(['1', 'a'])
        .filter(|stem| column_key(&row[ends[1]]).starts_with(stem));
    let has_stem = |other: &&Fields| {
        other
            .iter()
            .any(|field| stem.is_some_and(|stem| column_key(field).starts_with(stem)))
    };
    if sample.iter().filter(has_stem).count() > 1 {
        return Evidence::None;
    }
    // A network's own "source" and "target" stand in other rows too.
    if ends.iter().any(|&end| {
        sample
            .iter()
            .filter(|other| other.contains(&row[end]))
            .count()
            > 1
    }) || row.iter().any(|field| is_number(field))
    {
        return Evidence::None;
    }
    let key = column_key(&row[ends[0]]);
    if END_NAMES[..8].iter().any(|[from, _]| key.starts_with(from))
        && (row.len() < 4 || separator != Separator::Spaces || row == &sample[0])
    {
        Evidence::Certain
    } else if sample.len() > 1
        && (separator != Separator::Spaces || sample.last().is_some_and(|last| is_number(&last[0])))
    {
        Evidence::Likely
    } else {
        Evidence::None
    }
}
