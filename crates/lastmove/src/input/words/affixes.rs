//! What a Hunspell `.aff` file says of the dictionary beside it.

use encoding_rs::{Encoding, UTF_8};

use crate::answer::{Error, Result, quote};
use crate::input::encoding;
use crate::input::source::{Input, unpack};

/// What a stem is, by its flags.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Word,
    /// It stands only with an affix, or in a compound.
    Part,
    /// It is no word, even if another line lists it.
    Forbidden,
}

/// How a stem's flags are written, by the option `FLAG`.
#[derive(Debug, Clone, Copy, Default)]
enum FlagNotation {
    #[default]
    Characters,
    Pairs,
    /// Numbers between commas.
    Numbers,
}

#[derive(Debug, Default)]
pub(super) struct Affixes {
    pub encoding: Option<&'static Encoding>,
    notation: FlagNotation,
    /// The `AF` lines. The first counts the others, to which stems refer by their number.
    aliases: Vec<String>,
    forbidding: Vec<String>,
    of_parts: Vec<String>,
}

impl Affixes {
    pub fn read(input: Input) -> Result<Self> {
        let error = |line, cause: String| Error::input(&input.name, line, cause);
        let bytes = unpack(input.bytes).map_err(|cause| error(None, cause))?;
        let mut affixes = Self::default();
        // Comments are often in another encoding than the rest, so damage is no error here.
        for (line, option, value) in options(&UTF_8.decode(&bytes).0) {
            if option == "SET" {
                let unknown = || format!("the encoding {} is not supported", quote(value));
                let named = encoding::named(value);
                affixes.encoding = Some(named.ok_or_else(|| error(Some(line), unknown()))?);
            }
        }
        for (_, option, value) in options(&affixes.encoding.unwrap_or(UTF_8).decode(&bytes).0) {
            match (option, value) {
                ("FLAG", "long") => affixes.notation = FlagNotation::Pairs,
                ("FLAG", "num") => affixes.notation = FlagNotation::Numbers,
                ("AF", flags) => affixes.aliases.push(flags.into()),
                ("FORBIDDENWORD", flag) => affixes.forbidding.push(flag.into()),
                ("NEEDAFFIX" | "PSEUDOROOT" | "ONLYINCOMPOUND", flag) => {
                    affixes.of_parts.push(flag.into());
                }
                _ => {}
            }
        }
        Ok(affixes)
    }

    /// What a stem is whose slash is followed by `written`.
    pub fn role(&self, written: &str) -> Role {
        let alias = written.parse().ok();
        let alias = alias.and_then(|number: usize| self.aliases.get(number));
        let flags = alias.map_or(written, String::as_str);
        let has_any = |wanted: &[String]| wanted.iter().any(|flag| self.has_flag(flags, flag));
        if has_any(&self.forbidding) {
            Role::Forbidden
        } else if has_any(&self.of_parts) {
            Role::Part
        } else {
            Role::Word
        }
    }

    fn has_flag(&self, flags: &str, wanted: &str) -> bool {
        match self.notation {
            FlagNotation::Characters => flags.contains(wanted),
            FlagNotation::Pairs => {
                let mut starts = flags.char_indices().step_by(2);
                starts.any(|(at, _)| flags[at..].starts_with(wanted))
            }
            FlagNotation::Numbers => flags.split(',').any(|flag| flag == wanted),
        }
    }
}

/// Each line's number and its first two words.
fn options(text: &str) -> impl Iterator<Item = (usize, &str, &str)> {
    text.lines().enumerate().filter_map(|(index, line)| {
        let mut words = line.split_whitespace();
        Some((index + 1, words.next()?, words.next()?))
    })
}
