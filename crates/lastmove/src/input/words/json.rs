//! Word lists in JSON.

use serde_json::Value;

use super::columns::READING_NAMES;
use super::{Entry, WordList};
use crate::error::{Result, quote};
use crate::input::text::Text;
use crate::labels::tidy;

pub(super) fn read(text: &Text, column: Option<&str>, list: &mut WordList) -> Result<()> {
    let root: Value = text.parse_json(&text.body)?;
    let items = match &root {
        Value::Array(items) => items,
        Value::Object(members) => {
            let mut arrays = members.values().filter_map(Value::as_array);
            let only_array = arrays.next().filter(|_| arrays.next().is_none());
            match members
                .get(column.unwrap_or("words"))
                .and_then(Value::as_array)
                .or(only_array)
            {
                Some(items) => items,
                None => {
                    list.notice("read the keys of the JSON object as the words");
                    members.keys().for_each(|key| list.push(&tidy(key)));
                    return Ok(());
                }
            }
        }
        _ => return Err(text.error("the JSON must be an array of words")),
    };
    for (index, item) in items.iter().enumerate() {
        let field = column
            .or_else(|| {
                ["word", "name"]
                    .into_iter()
                    .find(|name| item.get(name).is_some())
            })
            .unwrap_or("word");
        let Some(word) = item.as_str().or_else(|| item.get(field)?.as_str()) else {
            return Err(text.error(format!(
                "item {} of the array is neither a string nor an object with a string {}; --column names another field",
                index + 1,
                quote(field)
            )));
        };
        let detail = |names: &[&str]| {
            names
                .iter()
                .find_map(|name| item.get(name)?.as_str())
                .map(tidy)
        };
        let [head, tail, reading] = [&["head"][..], &["tail"], &READING_NAMES].map(detail);
        let has_keys = head.as_ref().is_some_and(|head| !head.is_empty()) && tail.is_some();
        if std::mem::replace(&mut list.has_keys, has_keys) != has_keys && index > 0 {
            return Err(text.error(format!(
                "item {} of the array: either all items have a head and a tail, or none",
                index + 1
            )));
        }
        let [head, tail, reading] =
            [&head, &tail, &reading].map(|detail| detail.as_deref().unwrap_or_default());
        list.push_detailed(Entry {
            word: &tidy(word),
            head,
            tail,
            reading,
        });
    }
    Ok(())
}
