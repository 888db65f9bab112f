//! Word lists in JSON.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::headers::READING_NAMES;
use super::list::{Entry, WordList};
use crate::answer::{Message, Result, quote, with_options};
use crate::collections::labels::tidy;
use crate::input::text::Text;
use crate::message;

pub(super) fn read(text: &Text, column: Option<&str>, list: &mut WordList) -> Result<()> {
    let root: Value = text.parse_json(&text.body)?;
    let items = match &root {
        Value::Array(items) => items,
        Value::Object(members) => {
            let Some(items) = array_of_words(members, column) else {
                read_keys(members, list);
                return Ok(());
            };
            items
        }
        _ => return Err(text.error("the JSON must be an array of words")),
    };
    for (index, item) in items.iter().enumerate() {
        read_item(item, index, column, list).map_err(|cause| text.error(cause))?;
    }
    Ok(())
}

/// The array that `column` names, or that is called "words"; else the only one.
fn array_of_words<'a>(
    members: &'a Map<String, Value>,
    column: Option<&str>,
) -> Option<&'a Vec<Value>> {
    if let Some(Value::Array(named)) = members.get(column.unwrap_or("words")) {
        return Some(named);
    }
    let mut arrays = members.values().filter_map(Value::as_array);
    let first = arrays.next()?;
    arrays.next().is_none().then_some(first)
}

fn read_keys(members: &Map<String, Value>, list: &mut WordList) {
    list.notice("read the keys of the JSON object as the words");
    for key in members.keys() {
        list.push(&tidy(key));
    }
}

fn read_item(
    item: &Value,
    index: usize,
    column: Option<&str>,
    list: &mut WordList,
) -> Result<(), Message> {
    let number = index + 1;
    let field = column.unwrap_or_else(|| usual_field(item));
    let Some(word) = item.as_str().or_else(|| item.get(field)?.as_str()) else {
        let field = quote(field);
        return Err(message!(
            "item {number} of the array is neither a string nor an object with a string {field}; ",
            with_options("[column] names another field")
        ));
    };
    let head = detail(item, &["head"]).unwrap_or_default();
    let tail = detail(item, &["tail"]);
    let reading = detail(item, &READING_NAMES).unwrap_or_default();
    let has_keys = !head.is_empty() && tail.is_some();
    if index == 0 {
        list.has_keys = has_keys;
    } else if has_keys != list.has_keys {
        return Err(message!(
            "item {number} of the array: either all items have a head and a tail, or none"
        ));
    }
    list.push_detailed(Entry {
        word: &tidy(word),
        head: &head,
        tail: &tail.unwrap_or_default(),
        reading: &reading,
    });
    Ok(())
}

/// The field that holds an item's word, where the user names none.
fn usual_field(item: &Value) -> &'static str {
    if item.get("word").is_none() && item.get("name").is_some() {
        "name"
    } else {
        "word"
    }
}

/// The first of these fields that is a string.
fn detail<'a>(item: &'a Value, names: &[&str]) -> Option<Cow<'a, str>> {
    let found = names.iter().find_map(|name| item.get(name)?.as_str());
    found.map(tidy)
}
