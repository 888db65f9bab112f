//! A JSON value as the text that spells it. Its parts are found as they are asked for.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::collections::labels::{tidy, trim};

/// A slice of a text that is known to be valid JSON.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Json<'a>(pub &'a str);

/// The values that follow each other in a text, between commas, colons or line ends.
#[derive(Debug, Clone, Default)]
pub(crate) struct Items<'a>(pub &'a str);

impl<'a> Iterator for Items<'a> {
    type Item = Json<'a>;

    fn next(&mut self) -> Option<Json<'a>> {
        let rest = self.0.trim_start_matches([',', ':', ' ', '\t', '\n', '\r']);
        if rest.is_empty() {
            return None;
        }
        let mut parser = serde_json::Deserializer::from_str(rest);
        let len = <&RawValue>::deserialize(&mut parser).ok()?.get().len();
        let (item, after) = rest.split_at(len);
        self.0 = after;
        Some(Json(item))
    }
}

impl<'a> Json<'a> {
    pub fn is_array(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn is_scalar(self) -> bool {
        !self.is_array() && !self.is_object()
    }

    pub fn is_number(self) -> bool {
        self.0.starts_with(|c: char| c == '-' || c.is_ascii_digit())
    }

    /// Whether it is a number with a point or an exponent.
    pub fn is_float(self) -> bool {
        self.is_number() && self.0.contains(['.', 'e', 'E'])
    }

    pub fn as_bool(self) -> Option<bool> {
        self.0.parse().ok()
    }

    /// An array's items, or an object's keys and values in turn. A scalar has none.
    pub fn items(self) -> Items<'a> {
        match self.is_scalar() {
            true => Items::default(),
            false => Items(&self.0[1..self.0.len() - 1]),
        }
    }

    /// An object's keys, each with its value. Anything else has none.
    pub fn members(self) -> impl Iterator<Item = (Cow<'a, str>, Self)> + Clone {
        let mut items = if self.is_object() {
            self.items()
        } else {
            Default::default()
        };
        std::iter::from_fn(move || Some((items.next()?.text(), items.next()?)))
    }

    /// The value of the first of these keys that it has.
    pub fn member(self, keys: &[&str]) -> Option<Self> {
        let ranked = self.members().filter_map(|(key, value)| {
            let rank = keys.iter().position(|wanted| *wanted == key)?;
            Some((rank, value))
        });
        ranked.min_by_key(|&(rank, _)| rank).map(|(_, value)| value)
    }

    /// As a cell of a table. Null is empty, and an array is compact JSON.
    pub fn text(self) -> Cow<'a, str> {
        match self.0.as_bytes()[0] {
            b'"' if !self.0.contains('\\') => trim(&self.0[1..self.0.len() - 1]).into(),
            b'n' => "".into(),
            b'{' if self.0 == "{}" => "".into(),
            b'"' | b'[' => self.respelled(),
            _ if self.is_float() => self.respelled(),
            _ => self.0.into(),
        }
    }

    fn respelled(self) -> Cow<'a, str> {
        match serde_json::from_str(self.0) {
            Ok(serde_json::Value::String(text)) => tidy(&text).into_owned().into(),
            Ok(value) => value.to_string().into(),
            // Half of a surrogate pair, or a number past all floats.
            Err(_) => self.0.into(),
        }
    }
}
