//! A word list, once it is read.

use std::collections::HashSet;

use super::tally::Tally;
use crate::answer::{Error, Message, option};
use crate::collections::labels::tidy;
use crate::collections::strings::Strings;
use crate::input::table::Table;
use crate::input::table::fields::field_at;
use crate::message;

/// A head, a tail and a reading.
const DETAILS_PER_ENTRY: usize = 3;

/// Entries as their list spells them. Each game decides which of them it can use.
#[derive(Debug, Clone, Default)]
pub struct WordList {
    name: String,
    /// One entry a line. Empty lines do not count.
    pub(crate) text: String,
    /// The text is known to hold nothing but `a` to `z` and line ends.
    pub(crate) is_plain: bool,
    /// Each entry's head, tail and reading in turn; or nothing, if the format has no place for them.
    details: Strings,
    /// The list has the columns `head` and `tail`.
    pub(crate) has_keys: bool,
    /// What was excluded, for a game that spells words in its own way to compare again.
    pub(crate) banned: Vec<String>,
    /// Entries that could as well be a header or a total, each with the refusal that says so.
    doubtful: Vec<(String, Error)>,
    /// One that is due whatever the game plays.
    refusal: Option<Error>,
    pub(crate) notices: Vec<Message>,
}

/// An entry, and what its row says of it. What the row does not say is empty.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub word: &'a str,
    pub head: &'a str,
    pub tail: &'a str,
    pub reading: &'a str,
}

impl WordList {
    /// Makes a list from its entries.
    pub fn new<W: AsRef<str>>(words: impl IntoIterator<Item = W>) -> Self {
        let mut list = Self::empty("word list");
        for word in words {
            list.push(&tidy(word.as_ref()));
        }
        list
    }

    /// A list that messages call `name`.
    pub(super) fn empty(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ..Self::default()
        }
    }

    /// Strikes out the entries that `other` has, in any letter case.
    #[must_use]
    pub fn exclude(mut self, other: &Self) -> Self {
        let banned: HashSet<String> = other.iter().map(str::to_lowercase).collect();
        let all = self.clone();
        self.text = String::new();
        self.details = Strings::default();
        let mut struck = Tally::default();
        for entry in all.keyed() {
            if banned.contains(&entry.word.to_lowercase()) {
                struck.add(entry.word);
            } else {
                self.push_detailed(entry);
            }
        }
        self.doubtful
            .retain(|(word, _)| !banned.contains(&word.to_lowercase()));
        // What may be the header of the other list matters only if it strikes a word out.
        let mut doubts = other.doubtful.iter();
        let strikes = |(word, _): &&(String, Error)| {
            all.iter()
                .any(|own| own.to_lowercase() == word.to_lowercase())
        };
        self.refusal = self
            .refusal
            .or(doubts.find(strikes).map(|(_, refusal)| refusal.clone()));
        self.banned.extend(banned);
        self.notices.extend_from_slice(&other.notices);
        let struck = struck.describe("entry", "entries");
        let what = struck.as_deref().unwrap_or("no entry");
        let name = &other.name;
        self.notice(message!(option("exclude"), " {name} left out {what}"));
        self
    }

    pub(crate) fn excludes(&self, word: &str) -> bool {
        self.banned.contains(&word.to_lowercase())
    }

    /// Adds the entries of another list. Fails if only one of the two states its keys.
    pub fn including(mut self, other: &Self) -> Result<Self, Error> {
        if self.has_keys != other.has_keys {
            let (own, others) = (&self.name, &other.name);
            return Err(Error::Rules(message!(
                "{others} cannot be added to {own}: both or neither must have the columns head and \
                 tail"
            )));
        }
        let all = self.clone();
        self.text = String::new();
        self.details = Strings::default();
        self.is_plain &= other.is_plain;
        for entry in all.keyed().chain(other.keyed()) {
            self.push_detailed(entry);
        }
        self.doubtful.extend_from_slice(&other.doubtful);
        self.notices.extend_from_slice(&other.notices);
        Ok(self)
    }

    /// Takes a table's notices, and its doubtful rows as the words in this column.
    pub(super) fn take_doubts(&mut self, table: &mut Table, column: usize) {
        for (row, refusal) in std::mem::take(&mut table.doubtful) {
            self.doubtful
                .push((field_at(&row, column).to_owned(), refusal));
        }
        table
            .finish()
            .into_iter()
            .for_each(|notice| self.notice(notice));
    }

    /// Refuses the list if the game plays an entry that may be a header or a total.
    pub(crate) fn check_doubts(
        &self,
        mut is_played: impl FnMut(&str) -> bool,
    ) -> Result<(), Error> {
        let played = self.doubtful.iter().find(|(word, _)| is_played(word));
        match self.refusal.as_ref().or(played.map(|(_, refusal)| refusal)) {
            Some(refusal) => Err(refusal.clone()),
            None => Ok(()),
        }
    }

    /// The entries, in the order of the list.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.text
            .split(['\n', '\r'])
            .filter(|entry| !entry.is_empty())
    }

    /// The entries with their details.
    pub(crate) fn keyed(&self) -> impl Iterator<Item = Entry<'_>> {
        self.iter().enumerate().map(|(index, word)| Entry {
            word,
            head: self.detail(index, 0),
            tail: self.detail(index, 1),
            reading: self.detail(index, 2),
        })
    }

    fn detail(&self, entry: usize, place: usize) -> &str {
        if self.details.len() == 0 {
            return "";
        }
        self.details.get(DETAILS_PER_ENTRY * entry + place)
    }

    /// Adds an entry with its details. Either all entries of a list are added so, or none.
    pub(super) fn push_detailed(&mut self, entry: Entry) {
        if entry.word.is_empty() {
            return;
        }
        self.push(entry.word);
        self.details.push(entry.head);
        self.details.push(entry.tail);
        self.details.push(entry.reading);
    }

    /// Adds an entry, with a space for each line end in it.
    pub(super) fn push(&mut self, entry: &str) {
        if entry.contains(['\n', '\r']) {
            let one_line = entry.replace("\r\n", " ").replace(['\n', '\r'], " ");
            self.text.push_str(&one_line);
        } else {
            self.text.push_str(entry);
        }
        self.text.push('\n');
    }

    pub(crate) fn notice(&mut self, sentence: impl Into<Message>) {
        self.notices.push(sentence.into().at(&self.name));
    }

    /// The error for a list of which the rules left nothing. The notices say why.
    pub(crate) fn emptied(&self) -> Error {
        let mut cause = message!("no word is left to play with");
        let reasons = self.notices.iter().map(|notice| notice.about(&self.name));
        for reason in reasons.flatten() {
            cause = message!(cause, "\n  ", reason);
        }
        Error::input(&self.name, None, cause)
    }
}
