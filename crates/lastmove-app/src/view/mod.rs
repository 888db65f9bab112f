//! Reports as text, JSON or CSV.

pub mod aligned;
mod columns;
mod csv;
pub mod escape;
pub mod evaluation;
mod folded;
pub(crate) mod grid;
mod json;
mod review_text;
pub mod sentences;
pub mod standing;
mod strategy_text;
pub mod summary;
mod text;

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use crate::report::Report;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    #[default]
    Text,
    Json,
    Csv,
}

pub fn write(out: &mut impl Write, format: Format, report: &Report) -> io::Result<()> {
    match format {
        Format::Text => text::write(out, report),
        Format::Json => json::write(out, report),
        Format::Csv => csv::write(out, report),
    }
}
