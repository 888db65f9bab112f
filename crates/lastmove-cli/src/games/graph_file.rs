//! The arguments that name a graph.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use lastmove::{Graph, GraphFormat};

use crate::failure::Result;
use crate::files::TextOptions;

#[derive(Debug, Args)]
pub struct GraphFile {
    /// The graph's file, or `-` for standard input
    graph: PathBuf,
    /// The file's format [default: recognised from its name and content]
    #[arg(long, value_name = "FORMAT", help_heading = "Input")]
    input_format: Option<Format>,
    #[command(flatten)]
    text: TextOptions,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Format {
    Edges,
    Counted,
    #[value(alias = "tsv")]
    Csv,
}

impl GraphFile {
    pub fn read(&self) -> Result<Graph> {
        let input = self.text.read(&self.graph)?;
        let format = match self.input_format {
            None => return Ok(Graph::read(input)?),
            Some(Format::Edges) => GraphFormat::Edges,
            Some(Format::Counted) => GraphFormat::Counted,
            Some(Format::Csv) => GraphFormat::Csv,
        };
        Ok(Graph::read_as(input, format)?)
    }
}
