//! Whether a script can read a setting that it is given, as far as its source shows.

use std::collections::BTreeSet;

use super::tokens::{self, Code};
use crate::answer::quote;
use crate::rules::adapter::{is_misspelling, is_rule};

/// Refuses a setting that would be ignored. Gives a notice where only running the script could tell.
pub(super) fn check(code: &Code, name: &str) -> Result<Option<String>, String> {
    let given = format!("it is given {}", quote(name));
    let ignored = format!("{given}, which would be ignored");
    if let Some(read) = settings_read(code) {
        if read.contains(name) {
            return Ok(None);
        }
        let read = Vec::from_iter(read.into_iter().map(quote)).join(", ");
        let read = if read.is_empty() { "none" } else { &read };
        return Err(format!("{ignored}; the settings that it reads are {read}"));
    }
    let keys = keys(code);
    if keys.contains(name) || !name.chars().all(tokens::is_in_word) {
        return Ok(None);
    }
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let may_be_built = keys.contains(stem)
        || keys
            .iter()
            .any(|key| key.ends_with('_') && name.starts_with(key));
    let meant = keys.iter().find(|key| is_misspelling(name, key));
    let may_go_through_all = code
        .places_of("pairs")
        .chain(code.places_of("next"))
        .any(|index| matches!(code.near(index, 1), "(" | ","));
    match meant {
        Some(meant) if !may_be_built => Err(format!("{ignored}; did you mean {}?", quote(meant))),
        _ if may_be_built || may_go_through_all => {
            Ok(Some(format!("{given}, but never mentions that")))
        }
        _ => Err(format!("{ignored}; the script never mentions it")),
    }
}

/// All that could name a field: the words of strings, and the names after a dot or before `=` in a table.
fn keys<'a>(code: &Code<'a>) -> BTreeSet<&'a str> {
    let mut keys = BTreeSet::new();
    for index in code.places() {
        let token = code.near(index, 0);
        let is_string = token.len() > 1 && token.starts_with(['"', '\'', '[']);
        let is_in_table =
            matches!(code.near(index, -1), "{" | "," | ";") && code.is_assigned(index);
        if is_string {
            keys.extend(token.split(|letter| !tokens::is_in_word(letter)));
        } else if code.is_field(index) || (is_in_table && !is_rule(token)) {
            keys.insert(token);
        }
    }
    keys
}

/// The settings that the script reads, if it only ever names them after a dot.
fn settings_read<'a>(code: &Code<'a>) -> Option<BTreeSet<&'a str>> {
    let mut names = BTreeSet::new();
    for ellipsis in own_ellipses(code) {
        if let [".", ".", ".", ")", ".", name, ..] = code.from(ellipsis) {
            // `(...).rows`
            names.insert(*name);
        } else {
            // `local settings = ...`, and later `settings.rows`
            let variable = assigned_variable(code.before(ellipsis))?;
            names.extend(fields_named_of(code, variable)?);
        }
    }
    Some(names)
}

/// The place of the variable, if the tokens end in `name =` or `name <const> =`.
fn assigned_variable(tokens: &[&str]) -> Option<usize> {
    let ([up_to_name @ .., "<", _, ">", "="] | [up_to_name @ .., "="]) = tokens else {
        return None;
    };
    match up_to_name {
        // The name is one of several, or that of a field.
        [.., "," | "." | "{", _] => None,
        _ => up_to_name.len().checked_sub(1),
    }
}

/// Each `field` of `variable.field`, unless the variable at this place has any other use.
fn fields_named_of<'a>(code: &Code<'a>, variable: usize) -> Option<Vec<&'a str>> {
    let uses = code.places_of(code.near(variable, 0));
    uses.filter(|&index| index != variable)
        .map(|index| match code.from(index) {
            [_, "." | ":", field, ..] => Some(*field),
            _ => None,
        })
        .collect()
}

/// Where the `...` of the script itself begins, as opposed to that of a function.
fn own_ellipses(code: &Code) -> Vec<usize> {
    let mut open_blocks = Vec::new();
    let mut found = Vec::new();
    for index in code.places() {
        match code.near(index, 0) {
            opening @ ("function" | "do" | "if" | "repeat") => open_blocks.push(opening),
            "end" | "until" => _ = open_blocks.pop(),
            "." if [1, 2].map(|next| code.near(index, next)) == ["."; 2] => {
                found.extend((!open_blocks.contains(&"function")).then_some(index));
            }
            _ => {}
        }
    }
    found
}
