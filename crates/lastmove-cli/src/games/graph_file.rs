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
    /// Edges lead one way only; formats that state their direction need no flag
    #[arg(long, help_heading = "Rules")]
    directed: bool,
    /// Edges lead both ways, whatever the file says
    #[arg(long, conflicts_with = "directed", help_heading = "Rules")]
    undirected: bool,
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
    Adjacency,
    Dot,
    Graphml,
    Json,
    Dimacs,
    #[value(aliases = ["sparse6", "digraph6"])]
    Graph6,
    Mtx,
    Grid,
}

impl GraphFile {
    pub fn directed(&self) -> Option<bool> {
        (self.directed || self.undirected).then_some(self.directed)
    }

    pub fn read(&self) -> Result<Graph> {
        let input = self.text.read(&self.graph)?;
        let format = match self.input_format {
            None => return Ok(Graph::read(input)?),
            Some(Format::Edges) => GraphFormat::Edges,
            Some(Format::Counted) => GraphFormat::Counted,
            Some(Format::Csv) => GraphFormat::Csv,
            Some(Format::Adjacency) => GraphFormat::Adjacency,
            Some(Format::Dot) => GraphFormat::Dot,
            Some(Format::Graphml) => GraphFormat::GraphMl,
            Some(Format::Json) => GraphFormat::Json,
            Some(Format::Dimacs) => GraphFormat::Dimacs,
            Some(Format::Graph6) => GraphFormat::Graph6,
            Some(Format::Mtx) => GraphFormat::MatrixMarket,
            Some(Format::Grid) => GraphFormat::Grid,
        };
        Ok(Graph::read_as(input, format)?)
    }
}
