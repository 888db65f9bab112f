//! The options that name a graph.

use lastmove::{Graph, GraphFormat, message, option};
use serde::{Deserialize, Serialize};

use super::text_file::TextFile;
use crate::door::{Door, Source};
use crate::error::{Error, Result};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct GraphFile {
    /// The graph's file, or `-` for standard input
    #[cfg_attr(feature = "clap", arg(value_hint = clap::ValueHint::AnyPath))]
    graph: Source,
    /// Edges lead one way only; formats that state their direction need no flag
    #[serde(default)]
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Rules"))]
    directed: bool,
    /// Edges lead both ways, whatever the file says
    #[serde(default)]
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Rules"))]
    undirected: bool,
    /// The file's format [default: recognised from its name and content]
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "FORMAT", help_heading = "Input")
    )]
    input_format: Option<GraphFormat>,
    /// The columns that edges lead from and to: their names, or their numbers from 1
    #[cfg_attr(feature = "clap", arg(long, value_name = "FROM,TO", value_parser = parse_columns, help_heading = "Input"))]
    columns: Option<[String; 2]>,
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    text: TextFile,
}

impl GraphFile {
    /// Whether edges lead one way only, if the options say.
    pub fn directed(&self) -> Result<Option<bool>> {
        direction(self.directed, self.undirected)
    }

    pub fn read(&self, door: &mut dyn Door) -> Result<Graph> {
        let input = self.text.open(&self.graph, door)?;
        let columns = self.columns.as_ref().map(|[from, to]| [from.as_str(), to]);
        Ok(Graph::read_with(input, self.input_format, columns)?)
    }
}

/// What the flags --directed and --undirected say.
pub(super) fn direction(directed: bool, undirected: bool) -> Result<Option<bool>> {
    match (directed, undirected) {
        (true, true) => Err(Error::usage(message!(
            option("directed"),
            " and ",
            option("undirected"),
            " contradict each other"
        ))),
        (false, false) => Ok(None),
        (directed, _) => Ok(Some(directed)),
    }
}

#[cfg(feature = "clap")]
fn parse_columns(text: &str) -> std::result::Result<[String; 2], &'static str> {
    let (from, to) = text
        .split_once(',')
        .ok_or("expected two columns, such as origin,dest or 2,3")?;
    Ok([from.into(), to.into()])
}
