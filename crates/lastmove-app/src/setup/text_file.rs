//! What can be said about any text file, where a guess went wrong.

use lastmove::Input;
use serde::{Deserialize, Serialize};

use crate::door::{Door, Source};
use crate::error::Result;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(
    feature = "clap",
    derive(clap::Args),
    command(next_help_heading = "Input")
)]
pub struct TextFile {
    /// The text's encoding, such as windows-1251 [default: recognised]
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    encoding: Option<String>,
    /// Whether a table's first row names its columns [default: recognised]
    #[cfg_attr(feature = "clap", arg(long, value_name = "ANSWER", value_parser = yes_or_no()))]
    header: Option<bool>,
}

#[cfg(feature = "clap")]
fn yes_or_no() -> impl clap::builder::TypedValueParser<Value = bool> {
    use clap::builder::{PossibleValuesParser, TypedValueParser};
    PossibleValuesParser::new(["yes", "no"]).map(|answer| answer == "yes")
}

impl TextFile {
    pub fn open(&self, source: &Source, door: &mut dyn Door) -> Result<Input> {
        let mut input = source.open(door)?;
        if let Some(encoding) = &self.encoding {
            input = input.encoding(encoding);
        }
        if let Some(has_header) = self.header {
            input = input.header(has_header);
        }
        Ok(input)
    }
}
