//! The values that a user has given to options, whichever door they came through.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::str::FromStr;

use lastmove::{message, option};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::numbers::{Count, HeapRange, Seconds, Size};
use super::spec::{Kind, OptionSpec};
use crate::error::{Error, Result};

const YES: &str = "yes";
const NO: &str = "no";

/// Each value is text, as on a command line, and has been checked against its option's kind. So a
/// getter panics only if it is asked for a type that does not fit the kind.
#[derive(Debug, Clone, Default)]
pub struct Options(BTreeMap<&'static str, Vec<OsString>>);

impl Options {
    /// Reads the fields of a JSON object, and refuses one that is no option of `owner`.
    pub fn from_json<'a>(
        mut fields: Map<String, Value>,
        specs: impl IntoIterator<Item = &'a OptionSpec>,
        owner: &str,
    ) -> Result<Self> {
        let mut options = Self::default();
        for spec in specs {
            let values = match fields.remove(spec.name) {
                None | Some(Value::Null) => Vec::new(),
                Some(Value::Array(values)) if spec.is_repeated => values,
                Some(Value::Array(pair)) if matches!(spec.kind, Kind::Columns) => {
                    let [from, to] =
                        <[Value; 2]>::try_from(pair).map_err(|_| refusal(spec, TWO_COLUMNS))?;
                    let columns = vec![text_of(spec, from)?.into(), text_of(spec, to)?.into()];
                    options.0.insert(spec.name, columns);
                    continue;
                }
                Some(value) => vec![value],
            };
            for value in values {
                options.add(spec, text_of(spec, value)?)?;
            }
            options.require(spec)?;
        }
        match fields.keys().next() {
            Some(name) => Err(Error::usage(format!("{owner} has no option \"{name}\""))),
            None => Ok(options),
        }
    }

    /// Gives an option a value, or a repeated one a further value. A flag's is `yes` or `no`.
    pub fn add(&mut self, spec: &OptionSpec, value: impl Into<OsString>) -> Result<()> {
        let value = value.into();
        let read = spec.kind.read(&value);
        let values = read.map_err(|cause| refusal(spec, cause))?;
        let (name, values) = match spec.kind {
            Kind::OneOf { flags } => {
                let chosen = flags.iter().find(|flag| flag.name == value);
                let unknown = || refusal(spec, format!("there is no choice {value:?}"));
                (chosen.ok_or_else(unknown)?.name, vec![YES.into()])
            }
            Kind::PartOf { option, prefix } => {
                (option, vec![format!("{prefix}{}", value.display()).into()])
            }
            _ => (spec.name, values),
        };
        let given = self.0.entry(name).or_default();
        if !spec.is_repeated {
            given.clear();
        }
        given.extend(values);
        Ok(())
    }

    /// Refuses the lack of an option that is required.
    pub fn require(&self, spec: &OptionSpec) -> Result<()> {
        if spec.is_required && !self.has(spec) {
            return Err(Error::usage(message!(option(spec.name), " is missing")));
        }
        Ok(())
    }

    /// Whether a flag is set, or another option is given.
    pub fn has(&self, spec: &OptionSpec) -> bool {
        self.has_named(spec.name)
    }

    pub fn has_named(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(|values| !values.is_empty())
    }

    /// The names of files, which need not be Unicode.
    pub fn files(&self, spec: &OptionSpec) -> impl Iterator<Item = &OsStr> + use<'_> {
        let given = self.0.get(spec.name).into_iter().flatten();
        let default = spec.default.filter(|_| !self.has(spec));
        given.map(OsStr::new).chain(default.map(OsStr::new))
    }

    pub fn file(&self, spec: &OptionSpec) -> Option<&OsStr> {
        self.files(spec).next()
    }

    pub fn texts(&self, spec: &OptionSpec) -> impl Iterator<Item = &str> + use<'_> {
        let reason = "only a file's name can be other than Unicode";
        self.files(spec).map(|value| value.to_str().expect(reason))
    }

    pub fn text(&self, spec: &OptionSpec) -> Option<&str> {
        self.texts(spec).next()
    }

    pub fn numbers<T: FromStr>(&self, spec: &OptionSpec) -> impl Iterator<Item = T> + use<'_, T> {
        self.texts(spec)
            .map(|text| text.parse().ok().expect("the type fits the option's kind"))
    }

    pub fn number<T: FromStr>(&self, spec: &OptionSpec) -> Option<T> {
        self.numbers(spec).next()
    }

    /// The variant of an enum that serde names as the choice is named.
    pub fn choice<T: DeserializeOwned>(&self, spec: &OptionSpec) -> Option<T> {
        let chosen = serde_json::from_value(self.text(spec)?.into());
        Some(chosen.expect("the enum has a variant for each choice"))
    }
}

const TWO_COLUMNS: &str = "expected two columns, such as origin,dest or 2,3";

fn refusal(spec: &OptionSpec, cause: impl Display) -> Error {
    Error::usage(message!(option(spec.name), ": {cause}"))
}

/// A value of JSON as a command line would have it.
fn text_of(spec: &OptionSpec, value: Value) -> Result<String> {
    let takes_truth = matches!(spec.kind, Kind::Flag | Kind::Choice { .. });
    let takes_numbers = matches!(
        spec.kind,
        Kind::Integer { .. }
            | Kind::Count
            | Kind::Heaps
            | Kind::Seconds
            | Kind::Size
            | Kind::Side
            | Kind::Column
            | Kind::Columns
    );
    match value {
        Value::String(text) => Ok(text),
        Value::Bool(truth) if takes_truth => Ok(if truth { YES } else { NO }.into()),
        // A whole number may come as 1e18, which Rust writes out and JSON does not.
        Value::Number(number) if takes_numbers => Ok(match number.as_f64() {
            Some(real) if number.is_f64() => real.to_string(),
            _ => number.to_string(),
        }),
        other => Err(refusal(spec, format!("it cannot be {other}"))),
    }
}

/// As after the comma of 1,000 or of 2,050.
fn is_group_of_thousands(text: &str) -> bool {
    matches!(text.trim().as_bytes(), [b'0', b'0'..=b'9', b'0'..=b'9'])
}

impl Kind {
    /// The values that a text stands for, or why it is no value of this kind.
    pub fn read(self, value: &OsStr) -> Result<Vec<OsString>, String> {
        if matches!(self, Self::Input { .. } | Self::Output) {
            if value.is_empty() {
                return Err("expected the name of a file".into());
            }
            return Ok(vec![value.to_owned()]);
        }
        let text = value.to_str().ok_or("it is not Unicode")?;
        let values = match self {
            Self::Flag if text == NO => Vec::new(),
            Self::Flag if text != YES => return Err("expected true or false".into()),
            Self::Choice { choices } => {
                let chosen = choices
                    .iter()
                    .find(|choice| choice.name == text || choice.aliases.contains(&text));
                let unknown = || {
                    let names = Vec::from_iter(choices.iter().map(|choice| choice.name));
                    format!("expected one of {}, not \"{text}\"", names.join(", "))
                };
                vec![chosen.ok_or_else(unknown)?.name]
            }
            Self::Columns => {
                let (from, to) = text.split_once(',').ok_or(TWO_COLUMNS)?;
                vec![from, to]
            }
            Self::Heaps => text.split(',').collect(),
            _ => vec![text],
        };
        for text in &values {
            self.check(text)?;
        }
        Ok(values.into_iter().map(OsString::from).collect())
    }

    fn check(self, text: &str) -> Result<(), String> {
        match self {
            Self::Count => _ = text.parse::<Count>()?,
            Self::Heaps if is_group_of_thousands(text) => {
                return Err(format!(
                    "\"{text}\" may be the end of a number, but a comma is between two heaps; \
                     write a thousand as 1000"
                ));
            }
            Self::Heaps => _ = text.parse::<HeapRange>()?,
            Self::Seconds => _ = text.parse::<Seconds>()?,
            Self::Size => _ = text.parse::<Size>()?,
            Self::Integer { least } => check_integer(least, text)?,
            Self::Assignment => {
                let (name, _) = text.split_once('=').unwrap_or_default();
                if name.trim().is_empty() {
                    return Err(format!("expected NAME=VALUE, not \"{text}\""));
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// It must fit `usize`, or `isize` if it may be negative. On the page, those have 32 bits.
fn check_integer(least: i32, text: &str) -> Result<(), String> {
    let (number, most) = match least {
        0.. => (text.parse::<u32>().map(i64::from), i64::from(u32::MAX)),
        _ => (text.parse::<i32>().map(i64::from), i64::from(i32::MAX)),
    };
    match number {
        Ok(number) if number >= least.into() => Ok(()),
        _ => Err(format!(
            "expected a whole number from {least} to {most}, not \"{text}\""
        )),
    }
}
