//! Which columns of an edge list are the two ends, and whether its first row names them.

use crate::answer::{Message, Result, quote, with_options};
use crate::input::graph::builder::Builder;
use crate::input::table::Sheet;
use crate::input::table::fields::{Fields, column_key, field_at, has_key, has_number, is_number};
use crate::input::table::header::Evidence;
use crate::input::table::rows::Separator;
use crate::message;

/// What people call the two columns, where that cannot be mistaken for data.
const SURE_END_NAMES: [[&str; 2]; 8] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["source", "destination"],
    ["origin", "destination"],
    ["src", "dest"],
    ["src", "tgt"],
    ["origin", "dest"],
];

/// What else people call them.
const OTHER_END_NAMES: [[&str; 2]; 10] = [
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

/// Words that may stand beside those, as in "FromNodeId".
const VERTEX_WORDS: [&str; 9] = [
    "vertex", "node", "name", "label", "country", "city", "airport", "team", "id",
];

/// How two columns of one name are told apart: "vertex 1" and "vertex 2", "Person A" and "Person B".
const NUMBERINGS: [[char; 2]; 2] = [['1', '2'], ['a', 'b']];

/// With a shorter name, as in "v1" and "v2", numbered fields are more likely vertices.
const LEAST_NUMBERED_LEN: usize = 4;

/// How many columns are searched for the ends. The search is quadratic.
const SEARCHED_COLUMNS: usize = 64;

/// Between spaces, a row of so many words that is not the first may be a sentence of the title.
const SENTENCE_WORDS: usize = 4;

/// The columns whose names say that they are the two ends.
fn end_columns(header: &Fields) -> Option<[usize; 2]> {
    let names = header.iter().take(SEARCHED_COLUMNS);
    let keys: Vec<String> = names.map(|name| column_key(name)).collect();
    let stems: Vec<String> = keys.iter().map(|key| without_vertex_words(key)).collect();
    let column = |wanted: &str| {
        let exact = keys.iter().position(|key| key == wanted);
        exact.or_else(|| stems.iter().position(|stem| stem == wanted))
    };
    for [from, to] in SURE_END_NAMES.into_iter().chain(OTHER_END_NAMES) {
        if let Some(from) = column(from)
            && let Some(to) = column(to)
        {
            return Some([from, to]);
        }
    }
    NUMBERINGS
        .into_iter()
        .find_map(|numbering| numbered_columns(&keys, numbering))
}

fn without_vertex_words(key: &str) -> String {
    let mut stem = key.to_owned();
    for word in VERTEX_WORDS {
        stem = stem.replace(word, "");
    }
    stem
}

/// Two columns whose keys differ only in that they end with `one` and `two`.
fn numbered_columns(keys: &[String], [one, two]: [char; 2]) -> Option<[usize; 2]> {
    for (from, key) in keys.iter().enumerate() {
        if let Some(stem) = key.strip_suffix(one)
            && stem.len() >= LEAST_NUMBERED_LEN
            && let Some(to) = keys.iter().position(|k| k.strip_suffix(two) == Some(stem))
        {
            return Some([from, to]);
        }
    }
    None
}

/// The columns that the user names, else those that the header does, else the first two.
pub(super) fn choose_columns(sheet: &Sheet, named: Option<[&str; 2]>) -> Result<[usize; 2]> {
    if let Some([from, to]) = named {
        return Ok([sheet.find_column(from)?, sheet.find_column(to)?]);
    }
    if let Some(ends) = sheet.header.as_ref().and_then(end_columns) {
        return Ok(ends);
    }
    // An unnamed first column is the row number that pandas and R write, or that `#` heads.
    let mut columns = sheet
        .filled_columns()
        .filter(|&column| !matches!(sheet.column_name(column), Some("" | "#")));
    let from = columns.next().unwrap_or(0);
    let to = columns.next().unwrap_or(from + 1);
    Ok([from, to])
}

/// Points out a first row whose labels stand nowhere else, as those of a title or a header do.
pub(super) fn doubt_first_row(
    sheet: &Sheet,
    columns: [usize; 2],
    graph: &Builder,
) -> Option<Message> {
    let first = sheet.doubtful_first_row()?;
    // Among so few edges, one that stands apart is no surprise.
    if graph.edges.len() <= 2 {
        return None;
    }
    let mut ends = Vec::new();
    for column in columns {
        let end = field_at(first, column);
        if !end.is_empty() {
            ends.push(graph.find_text(end)?);
        }
    }
    let mut mentions = graph.labels().filter(|label| ends.contains(label));
    let stand_elsewhere = mentions.nth(ends.len()).is_some();
    if stand_elsewhere {
        return None;
    }
    let read_as = if ends.len() == 2 {
        with_options("an edge that joins no other; [header=yes] skips a header, and # a title")
    } else {
        message!("a vertex without edges; if it is a title, put # before it")
    };
    let row = quote(&first.join(", "));
    Some(message!("read the first row, {row}, as ", read_as))
}

/// How much a row says that it is the header. `named` are the columns that the user names.
pub(super) fn evidence(
    row: &Fields,
    sample: &[Fields],
    separator: Separator,
    named: Option<[&str; 2]>,
) -> Evidence {
    let has_name = |name: &str| !is_number(name) && has_key(row, &column_key(name));
    if named.is_some_and(|[from, to]| has_name(from) && has_name(to)) {
        return Evidence::Certain;
    }
    let Some(ends) = end_columns(row) else {
        return Evidence::None;
    };
    let [from, to] = ends.map(|column| field_at(row, column));
    // A network's own "source" and "target" stand in other rows too.
    let recurs = |end: &str| is_in_several_rows(sample, |field| field == end);
    if has_number(row) || recurs(from) || recurs(to) || numbering_goes_on(from, to, sample) {
        return Evidence::None;
    }

    let is_spaced = separator == Separator::Spaces;
    let from_key = column_key(from);
    let is_sure = SURE_END_NAMES
        .iter()
        .any(|[name, _]| from_key.starts_with(name));
    let may_be_sentence = is_spaced && row.len() >= SENTENCE_WORDS && row != &sample[0];
    let has_numbers_below = sample.last().is_some_and(|last| is_number(&last[0]));
    if is_sure && !may_be_sentence {
        Evidence::Certain
    } else if sample.len() > 1 && (!is_spaced || has_numbers_below) {
        Evidence::Likely
    } else {
        Evidence::None
    }
}

/// "Team 1, Team 2" is data if "Team 3" follows.
fn numbering_goes_on(from: &str, to: &str, sample: &[Fields]) -> bool {
    let from_key = column_key(from);
    let Some(stem) = from_key.strip_suffix(NUMBERINGS.map(|[one, _]| one)) else {
        return false;
    };
    let has_stem = |field: &str| column_key(field).starts_with(stem);
    has_stem(to) && is_in_several_rows(sample, has_stem)
}

/// Whether more than one row has a field that passes.
fn is_in_several_rows(sample: &[Fields], test: impl Fn(&str) -> bool) -> bool {
    let rows = sample
        .iter()
        .filter(|row| row.iter().any(|field| test(field)));
    rows.count() > 1
}
