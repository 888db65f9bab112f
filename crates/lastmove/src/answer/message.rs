//! The text of an error or a notice, in parts.

use std::fmt;
use std::ops::Deref;

/// The text of an error or a notice.
///
/// As a `str` it names an option as this library does, such as `` `min_length` ``. A program that
/// calls its options otherwise uses [`spell`](Self::spell). The user's text is quoted as it is,
/// so escape a message before showing it.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Message {
    text: String,
    parts: Vec<MessagePart>,
}

#[derive(Clone, PartialEq, Eq)]
enum MessagePart {
    Text(String),
    /// The input that the rest is about, with the line if there is one.
    Place(String),
    Option(Mention),
    Reading(Reading),
}

/// An option that a [`Message`] names.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mention {
    /// Such as `min_length`.
    pub name: String,
    /// The value that the message suggests for it.
    pub value: Option<String>,
}

/// One of the ways in which a file can be read.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// What a part of the file is read as, such as "a header".
    pub description: String,
    /// The option that chooses it.
    pub option: Mention,
}

impl Mention {
    /// Reads `name` or `name=value`.
    pub(crate) fn parse(text: &str) -> Self {
        let (name, value) = match text.split_once('=') {
            Some((name, value)) => (name, Some(value.to_owned())),
            None => (text, None),
        };
        let name = name.to_owned();
        Self { name, value }
    }
}

impl fmt::Display for Mention {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "`{}`", self.name)?;
        match &self.value {
            Some(value) => write!(formatter, " {value}"),
            None => Ok(()),
        }
    }
}

impl MessagePart {
    fn spell(&self, option: &impl Fn(&Mention) -> String) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Place(place) => format!("{place}: "),
            Self::Option(mention) => option(mention),
            Self::Reading(reading) => {
                format!("{} ({})", reading.description, option(&reading.option))
            }
        }
    }
}

/// Joins its arguments into a [`Message`]. A literal is formatted as by `format!`. An option is
/// named by [`with_options`] or [`option`], so that a user's text is never taken for one.
#[macro_export]
#[doc(hidden)]
macro_rules! message {
    () => { $crate::Message::default() };
    ($text:literal $(, $($rest:tt)*)?) => {
        $crate::Message::from(format!($text)).then($crate::message!($($($rest)*)?))
    };
    ($part:expr $(, $($rest:tt)*)?) => {
        $crate::Message::from($part).then($crate::message!($($($rest)*)?))
    };
}

/// The name of an option, as a part of a message.
#[doc(hidden)]
pub fn option(name: &str) -> Message {
    Message::of(MessagePart::Option(Mention::parse(name)))
}

/// A sentence of our own, in which `[name]` or `[name=value]` stands for an option.
#[doc(hidden)]
pub fn with_options(sentence: &'static str) -> Message {
    let mut message = Message::default();
    for (index, piece) in sentence.split(['[', ']']).enumerate() {
        let is_option = index % 2 == 1;
        message = message.then(if is_option {
            option(piece)
        } else {
            piece.into()
        });
    }
    message
}

impl Message {
    fn of(part: MessagePart) -> Self {
        Self {
            text: part.spell(&Mention::to_string),
            parts: vec![part],
        }
    }

    /// The text, with each option as `option` writes it.
    pub fn spell(&self, option: impl Fn(&Mention) -> String) -> String {
        self.parts.iter().map(|part| part.spell(&option)).collect()
    }

    /// The options that it names, in order.
    pub fn options(&self) -> impl Iterator<Item = &Mention> {
        self.parts.iter().filter_map(|part| match part {
            MessagePart::Option(mention) => Some(mention),
            MessagePart::Reading(reading) => Some(&reading.option),
            _ => None,
        })
    }

    /// The readings between which the user must choose, if a file is refused for that.
    pub fn readings(&self) -> impl Iterator<Item = &Reading> {
        self.parts.iter().filter_map(|part| match part {
            MessagePart::Reading(reading) => Some(reading),
            _ => None,
        })
    }

    #[doc(hidden)]
    #[must_use]
    pub fn then(mut self, rest: impl Into<Self>) -> Self {
        let rest = rest.into();
        self.text += &rest.text;
        self.parts.extend(rest.parts);
        self
    }

    /// The same message, about this input.
    #[doc(hidden)]
    #[must_use]
    pub fn at(self, place: impl Into<String>) -> Self {
        Self::of(MessagePart::Place(place.into())).then(self)
    }

    /// What the message says of this input, if it is about that.
    pub(crate) fn about(&self, input: &str) -> Option<Self> {
        let [MessagePart::Place(place), rest @ ..] = &self.parts[..] else {
            return None;
        };
        let rest = rest.iter().cloned().map(Self::of);
        (place == input).then(|| rest.fold(Self::default(), Self::then))
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self::of(MessagePart::Text(text))
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Reading> for Message {
    fn from(reading: Reading) -> Self {
        Self::of(MessagePart::Reading(reading))
    }
}

impl From<&Message> for Message {
    fn from(message: &Message) -> Self {
        message.clone()
    }
}

impl Deref for Message {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl PartialEq<&str> for Message {
    fn eq(&self, text: &&str) -> bool {
        self.text == *text
    }
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.text, formatter)
    }
}

impl fmt::Debug for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.text, formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_are_spelled_and_the_users_text_is_not() {
        let word = "\"--keep";
        let said = message!("left out {word}; ", with_options("[header=no] keeps it"));
        let notice = said.clone().at("a--b.txt");
        assert_eq!(notice, "a--b.txt: left out \"--keep; `header` no keeps it");
        assert_eq!(
            notice.spell(|option| option.name.to_uppercase()),
            "a--b.txt: left out \"--keep; HEADER keeps it"
        );
        assert_eq!(notice.about("a--b.txt"), Some(said));
        assert_eq!(notice.about("a"), None);
    }
}
