//! The fields of a row, and what they look like.

use std::borrow::Cow;

use crate::answer::quote;

/// One row. A field is borrowed from the text unless it had doubled quotes.
pub(crate) type Fields<'a> = Vec<Cow<'a, str>>;

/// What the items of a list may begin with.
pub(crate) const BULLETS: [char; 6] = ['-', '*', '•', '·', '–', '+'];

/// The field in a column. It is empty if the row is shorter.
#[inline]
pub(crate) fn field_at<'a>(row: &'a [Cow<str>], column: usize) -> &'a str {
    row.get(column).map_or("", |field| field)
}

/// Whether a field is a number, as any locale writes it.
pub(crate) fn is_number(field: &str) -> bool {
    let can_begin = |c: char| matches!(c, '0'..='9' | '-' | '+' | '.');
    let can_follow = |c: char| can_begin(c) || matches!(c, ',' | 'e' | 'E' | '%' | ' ' | '\u{a0}');
    field.bytes().any(|byte| byte.is_ascii_digit())
        && field.starts_with(can_begin)
        && field.chars().all(can_follow)
}

/// How many fields hold anything.
pub(crate) fn width(row: &Fields) -> usize {
    row.iter().filter(|field| !field.is_empty()).count()
}

/// A row as a message shows it.
pub(crate) fn quote_row(row: &Fields) -> String {
    let filled = row.iter().filter(|field| !field.is_empty());
    quote(&Vec::from_iter(filled.map(|field| &**field)).join(" "))
}

/// A column's name without case, spaces and punctuation.
pub(crate) fn column_key(name: &str) -> String {
    name.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// Whether a field of the row has this [`column_key`].
pub(crate) fn has_key(row: &Fields, key: &str) -> bool {
    row.iter().any(|field| column_key(field) == key)
}
