//! Word lists in JSON: a table, an array inside an object, or an object's keys.

use std::borrow::Cow;

use super::columns::{self, is_code, is_phrase};
use super::list::WordList;
use super::rows::read_column;
use crate::answer::{Result, quote};
use crate::input::decision::{Clue, Decision};
use crate::input::json::rows::JsonRows;
use crate::input::json::value::Json;
use crate::input::table::column::Column;
use crate::input::table::fields::{column_key, is_number};
use crate::input::table::names::WORD_NAMES;
use crate::input::table::separator::SAMPLE_ROWS;
use crate::input::table::{Content, Table};
use crate::input::text::Text;

/// What else the one array of a document is called.
const LIST_NAMES: [&str; 7] = [
    "data", "items", "list", "wordlist", "entries", "results", "values",
];

/// Where an object has its words.
#[derive(Clone, Copy)]
enum Part<'a> {
    Keys,
    Member(Json<'a>),
    /// In all its arrays.
    Values,
}

pub(super) fn read(text: &Text, column: Option<&str>, list: &mut WordList) -> Result<()> {
    let values = text.json_values()?;
    let rows = match values.only() {
        None => JsonRows::of_records(text, values),
        Some(root) if root.is_scalar() => {
            return Err(text.error("the JSON must be an array of words"));
        }
        Some(root) => match JsonRows::of_table(text, root) {
            Some(rows) => rows,
            None => return read_object(text, root, column, list),
        },
    };
    read_rows(rows, column, list)
}

fn read_rows(rows: JsonRows, column: Option<&str>, list: &mut WordList) -> Result<()> {
    let mut table = Table::of_json(rows, Content::Words)?;
    table.trim_margins(column.as_slice())?;
    columns::read(table, column, list)
}

fn read_object(text: &Text, object: Json, column: Option<&str>, list: &mut WordList) -> Result<()> {
    let named = column
        .and_then(|name| object.member(&[name]))
        .filter(|member| !member.is_scalar());
    let (part, column) = match (named, column) {
        (Some(member), _) => (Part::Member(member), None),
        (None, Some("keys")) => (Part::Keys, column),
        (None, Some("values")) if object.members().any(|(_, value)| value.is_array()) => {
            (Part::Values, None)
        }
        _ => (decide(text, object, list)?, column),
    };
    match part {
        Part::Member(member) if member.is_object() => read_object(text, member, column, list),
        Part::Member(array) => read_rows(JsonRows::of_records(text, array.items()), column, list),
        Part::Values => {
            let items = object.members().flat_map(|(_, value)| value.items());
            items.for_each(|item| list.push(&item.text()));
            Ok(())
        }
        Part::Keys => {
            let table = Table::of_json(JsonRows::of_members(text, object), Content::Words)?;
            // Keys that only number or name the words are passed over, as any column of numbers is.
            let are_codes = table.column(0).all(is_code) && !table.column(1).most(is_phrase);
            match column.is_some() || are_codes || table.column(0).most(is_number) {
                true => columns::read(table, column, list),
                false => read_column(table, 0, list),
            }
        }
    }
}

fn decide<'a>(text: &Text, object: Json<'a>, list: &mut WordList) -> Result<Part<'a>> {
    let members = Vec::from_iter(object.members().take(SAMPLE_ROWS));
    if let [(key, only)] = &members[..]
        && (only.is_array() || (only.is_object() && names_list(key)))
    {
        return Ok(Part::Member(*only));
    }
    let arrays = Vec::from_iter(members.iter().filter(|(_, value)| value.is_array()));
    let len = |array: &Json| array.items().count();
    let rank = |(key, array): &&&(Cow<str>, Json)| (names_list(key), len(array));
    let Some((key, best)) = arrays.iter().max_by_key(rank) else {
        return Ok(Part::Keys);
    };
    let are_glosses = hold_glosses(arrays.iter().map(|(_, array)| *array));
    let may_be_words = !are_glosses && members.len() < SAMPLE_ROWS;
    let is_named = names_list(key);
    let is_list = if arrays.len() == 1 {
        is_named || !are_glosses || len(best) > members.len()
    } else {
        let total: usize = arrays.iter().map(|(_, array)| len(array)).sum();
        is_named && may_be_words && 2 * len(best) > total
    };
    if is_list {
        return Ok(Part::Member(*best));
    }
    let (rival, description, choice) = match is_named {
        true => (Part::Member(*best), quote(key), &**key),
        false => (Part::Values, "all its arrays".to_owned(), "values"),
    };
    let description = format!("the words in {description}");
    let choice = format!("column={choice}");
    Decision::about("the object")
        .or(Part::Keys, Clue::Likely, "its keys", "column=keys")
        .or(rival, Clue::likely_if(may_be_words), &description, &choice)
        .settle(text, None, &mut list.notices)
}

fn names_list(key: &str) -> bool {
    let key = column_key(key);
    WORD_NAMES.contains(&key.as_str()) || LIST_NAMES.contains(&key.as_str())
}

/// Whether most items are phrases or numbers, and so say something of their keys.
fn hold_glosses<'a>(arrays: impl Iterator<Item = Json<'a>>) -> bool {
    let items = arrays.flat_map(|array| array.items().take(SAMPLE_ROWS));
    let texts = Vec::from_iter(items.filter(|item| item.is_scalar()).map(Json::text));
    let cells = Column(texts.iter().map(|text| &**text).collect());
    texts.is_empty() || cells.most(|cell| is_phrase(cell) || is_number(cell))
}
