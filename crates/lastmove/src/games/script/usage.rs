//! Which names a script's source reads, so that one that would be ignored can be refused.

use std::collections::BTreeSet;

use super::tokens;
use crate::error::quote;
use crate::rules::adapter::is_misspelling;

pub(super) struct Usage<'a> {
    /// Without spaces and comments.
    tokens: Vec<&'a str>,
}

impl<'a> Usage<'a> {
    pub fn of(script: &'a str) -> Self {
        let is_code = |token: &&str| !token.trim().is_empty() && !token.starts_with("--");
        Self {
            tokens: tokens::all(script).filter(is_code).collect(),
        }
    }

    /// The token so many places after this one. Past either end, it is empty.
    fn near(&self, index: usize, distance: isize) -> &'a str {
        let token = self.tokens.get(index.wrapping_add_signed(distance));
        token.copied().unwrap_or_default()
    }

    fn places_of<'b>(&'b self, name: &'b str) -> impl Iterator<Item = usize> + 'b {
        (0..self.tokens.len()).filter(move |&index| self.tokens[index] == name)
    }

    /// Whether the name at this place follows `.` or `:`. Two dots join strings.
    fn is_field(&self, index: usize) -> bool {
        matches!(self.near(index, -1), "." | ":") && self.near(index, -2) != "."
    }

    fn is_defined_at(&self, index: usize) -> bool {
        let first = if self.is_field(index) { -3 } else { -1 };
        let is_assigned = self.near(index, 1) == "=" && self.near(index, 2) != "=";
        is_assigned || matches!(self.near(index, first), "function" | "local")
    }

    pub fn reads_field(&self, name: &str) -> bool {
        self.places_of(name)
            .any(|index| self.is_field(index) && !self.is_defined_at(index))
    }

    /// A local variable often has a rule's name, as in `return result`. So a function counts as
    /// read only where it is called, or given to a field.
    pub fn reads_global(&self, name: &str, is_function: bool) -> bool {
        let takes_function = |index| self.near(index, 1) == "(" || self.near(index, -1) == "=";
        self.places_of(name)
            .filter(|&index| !self.is_field(index) && !self.is_defined_at(index))
            .any(|index| !is_function || takes_function(index))
    }

    /// The fields that the script reads of its `...`, if it only ever names them after a dot.
    fn settings(&self) -> Option<BTreeSet<&'a str>> {
        let is_ellipsis = |&index: &usize| [1, 2].map(|next| self.near(index, next)) == ["."; 2];
        let mut names = BTreeSet::new();
        for ellipsis in self.places_of(".").filter(is_ellipsis) {
            let [keyword, variable, sign] = [-3, -2, -1].map(|back| self.near(ellipsis, back));
            if (keyword, sign) != ("local", "=") {
                return None;
            }
            for index in self.places_of(variable) {
                if self.is_field(index + 2) {
                    names.insert(self.near(index, 2));
                } else if index != ellipsis - 2 {
                    return None;
                }
            }
        }
        Some(names)
    }

    /// Refuses a setting that the script cannot read, or that is a slip for one that it names. Gives a
    /// notice where only running the script could tell.
    pub fn check_setting(&self, name: &str) -> Result<Option<String>, String> {
        let given = format!("it is given {}", quote(name));
        if let Some(settings) = self.settings() {
            if settings.contains(name) {
                return Ok(None);
            }
            let read = Vec::from_iter(settings.into_iter().map(quote)).join(", ");
            let read = if read.is_empty() { "none" } else { &read };
            return Err(format!(
                "{given}, which would be ignored; the settings that it reads are {read}"
            ));
        }
        let tokens = self.tokens.iter();
        let mut words = tokens.flat_map(|token| token.split(|letter| !tokens::is_in_word(letter)));
        if words.clone().any(|word| word == name) || !name.chars().all(tokens::is_in_word) {
            return Ok(None);
        }
        // A script may well build a name such as `heap2`.
        let is_numbered = name.ends_with(|letter: char| letter.is_ascii_digit());
        match words.find(|word| !is_numbered && is_misspelling(name, word)) {
            Some(meant) => Err(format!(
                "{given}, which would be ignored; did you mean {}?",
                quote(meant)
            )),
            None => Ok(Some(format!("{given}, but never mentions that"))),
        }
    }
}
