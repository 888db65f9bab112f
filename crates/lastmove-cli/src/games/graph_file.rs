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
    /// The columns that edges lead from and to: their names, or their numbers from 1
    #[arg(long, value_name = "FROM,TO", value_parser = parse_columns, help_heading = "Input")]
    columns: Option<[String; 2]>,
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
        let format = self.input_format.map(|format| match format {
            Format::Edges => GraphFormat::Edges,
            Format::Counted => GraphFormat::Counted,
            Format::Csv => GraphFormat::Csv,
            Format::Adjacency => GraphFormat::Adjacency,
            Format::Dot => GraphFormat::Dot,
            Format::Graphml => GraphFormat::GraphMl,
            Format::Json => GraphFormat::Json,
            Format::Dimacs => GraphFormat::Dimacs,
            Format::Graph6 => GraphFormat::Graph6,
            Format::Mtx => GraphFormat::MatrixMarket,
            Format::Grid => GraphFormat::Grid,
        });
        Ok(Graph::read_with(
            input,
            format,
            self.columns.as_ref().map(|[from, to]| [from.as_str(), to]),
        )?)
    }
}

fn parse_columns(text: &str) -> std::result::Result<[String; 2], &'static str> {
    text.split_once(',')
        .map(|(from, to)| [from.into(), to.into()])
        .ok_or("expected two columns, such as origin,dest or 2,3")
}
