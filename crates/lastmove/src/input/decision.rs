//! Choosing between the ways to read a file. Every reader that has a doubt brings it here.
//!
//! A reader lists the readings, each with its [`Clue`]. One that stands above all others is taken.
//! If two are level, the file is refused, with the option that chooses each.

use super::text::Text;
use crate::answer::{Mention, Message, Reading, Result};
use crate::message;

/// How much speaks for a reading, from least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Clue {
    /// It does not fit the file.
    None,
    /// It fits, and people write files so.
    Likely,
    /// It is far likelier than a reading that merely fits. The text says why, after "since".
    Evident(&'static str),
    /// The file says so, as by the names of its columns.
    Stated,
}

impl Clue {
    pub fn likely_if(fits: bool) -> Self {
        if fits { Self::Likely } else { Self::None }
    }

    pub fn is_evident(self) -> bool {
        self.rank() > Self::Likely.rank()
    }

    fn rank(self) -> u8 {
        match self {
            Self::None => 0,
            Self::Likely => 1,
            Self::Evident(_) => 2,
            Self::Stated => 3,
        }
    }
}

#[derive(Debug)]
struct Candidate<T> {
    value: T,
    clue: Clue,
    reading: Reading,
}

/// The readings of one part of a file.
#[derive(Debug)]
pub(crate) struct Decision<T> {
    /// What is being read, such as a row in quotes.
    subject: String,
    candidates: Vec<Candidate<T>>,
}

impl<T> Decision<T> {
    pub fn about(subject: impl Into<String>) -> Self {
        Self {
            subject: subject.into(),
            candidates: Vec::new(),
        }
    }

    /// Adds a reading, which `description` names after "as". `choice` is `option` or `option=value`.
    pub fn or(mut self, value: T, clue: Clue, description: &str, choice: &str) -> Self {
        if clue != Clue::None {
            let reading = Reading {
                description: description.to_owned(),
                option: Mention::parse(choice),
            };
            self.candidates.push(Candidate {
                value,
                clue,
                reading,
            });
        }
        self
    }

    /// The best reading, and a notice if that is merely evident. Without a best one, the refusal.
    pub fn choose(mut self, has_options: bool) -> Result<(T, Option<Message>), Message> {
        self.candidates.sort_by_key(|one| u8::MAX - one.clue.rank());
        let best = self.candidates[0].clue.rank();
        let level = self
            .candidates
            .partition_point(|one| one.clue.rank() == best);
        if level > 1 {
            self.candidates.truncate(level);
            return Err(self.refusal(has_options));
        }
        let chosen = self.candidates.remove(0);
        let Clue::Evident(why) = chosen.clue else {
            return Ok((chosen.value, None));
        };
        let (subject, description) = (self.subject, chosen.reading.description);
        let mut notice = message!("read {subject} as {description}, since {why}");
        if has_options && let Some(other) = self.candidates.pop() {
            notice = message!(notice, "; it could also be ", other.reading);
        }
        Ok((chosen.value, Some(notice)))
    }

    /// As [`choose`](Self::choose), for the part of a text that stands at an offset.
    pub fn settle(self, text: &Text, at: Option<usize>, notices: &mut Vec<Message>) -> Result<T> {
        let chosen = self.choose(text.hints.has_options);
        let (value, notice) = chosen.map_err(|refusal| match at {
            Some(at) => text.error_at(at, refusal),
            None => text.error(refusal),
        })?;
        notices.extend(notice);
        Ok(value)
    }

    fn refusal(self, has_options: bool) -> Message {
        let subject = self.subject;
        let mut refusal = message!("{subject} can be read");
        for (index, Candidate { reading, .. }) in self.candidates.into_iter().enumerate() {
            refusal = refusal.then(if index == 0 { " as " } else { ", or as " });
            refusal = match has_options {
                true => refusal.then(reading),
                false => refusal.then(reading.description),
            };
        }
        refusal.then(match has_options {
            true => "; say which",
            false => "; no option applies to this list, so save it as CSV with the header \"word\"",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_row(as_header: Clue) -> Decision<bool> {
        Decision::about("the row")
            .or(false, Clue::Likely, "data", "header=no")
            .or(true, as_header, "a header", "header=yes")
    }

    #[test]
    fn the_best_reading_is_taken_and_only_a_guess_is_explained() {
        assert_eq!(first_row(Clue::None).choose(true), Ok((false, None)));
        assert_eq!(first_row(Clue::Stated).choose(true), Ok((true, None)));
        let (is_header, notice) = first_row(Clue::Evident("it is")).choose(true).unwrap();
        assert!(is_header);
        assert_eq!(
            notice.unwrap(),
            "read the row as a header, since it is; it could also be data (`header` no)"
        );
    }

    #[test]
    fn level_readings_are_refused_with_their_options() {
        let refusal = first_row(Clue::Likely).choose(true).unwrap_err();
        assert_eq!(
            refusal,
            "the row can be read as data (`header` no), or as a header (`header` yes); say which"
        );
        assert_eq!(refusal.readings().count(), 2);
        let without_options = first_row(Clue::Likely).choose(false).unwrap_err();
        assert_eq!(without_options.options().count(), 0);
    }
}
