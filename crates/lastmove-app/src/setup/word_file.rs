//! The options that say how to read a word list.

use lastmove::{Input, WordFormat, WordList};
use serde::{Deserialize, Serialize};

use super::text_file::TextFile;
use crate::door::{Door, Source};
use crate::error::Result;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(
    feature = "clap",
    derive(clap::Args),
    command(next_help_heading = "Input")
)]
pub struct WordFile {
    /// The file's format [default: recognised from its name and content]
    #[cfg_attr(feature = "clap", arg(long, value_name = "FORMAT"))]
    input_format: Option<WordFormat>,
    /// The column that holds the words: its name, or its number from 1
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    column: Option<String>,
    /// Add the words of this list; repeat it for several
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", value_hint = clap::ValueHint::AnyPath))]
    add: Vec<Source>,
    /// Strike out the words of this list; repeat it for several
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", value_hint = clap::ValueHint::AnyPath))]
    exclude: Vec<Source>,
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    text: TextFile,
}

impl WordFile {
    pub fn read(&self, source: &Source, door: &mut dyn Door) -> Result<WordList> {
        let input = self.text.open(source, door)?;
        let input = with_affixes(input, source, door)?;
        let mut words =
            WordList::read_with(input, self.input_format.clone(), self.column.as_deref())?;
        for added in &self.add {
            let input = with_affixes(added.open(door)?, added, door)?;
            words = words.including(&WordList::read(input)?)?;
        }
        for banned in &self.exclude {
            let input = with_affixes(banned.open(door)?, banned, door)?;
            words = words.exclude(&WordList::read(input)?);
        }
        Ok(words)
    }
}

/// Gives a Hunspell dictionary the `.aff` file that stands beside it.
pub(super) fn with_affixes(input: Input, source: &Source, door: &mut dyn Door) -> Result<Input> {
    let Source::Named(name) = source else {
        return Ok(input);
    };
    let lower_case = name.to_string_lossy().to_lowercase();
    if lower_case.trim_end_matches(".gz").ends_with(".dic")
        && let Some(affixes) = door.open_beside(name, "aff")?
    {
        return Ok(input.affixes(affixes));
    }
    Ok(input)
}
