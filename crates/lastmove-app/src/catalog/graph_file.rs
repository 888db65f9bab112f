//! The options that name a graph, and say how to read it.

use std::ffi::OsStr;

use lastmove::{Graph, Input, with_options};

use super::game::{COMPARE, EXPLORE, PLAY, REVIEW, View};
use super::text_file::{self, ENCODING, FOOTER, HEADER, SHEET};
use crate::door::Door;
use crate::error::{Error, Result};
use crate::options::{Choice, Content, Kind, OptionSpec, Options, Section};

pub const GRAPH: OptionSpec = OptionSpec::input("graph", Content::Graph)
    .help("The graph's file, or `-` for standard input")
    .required()
    .label("Graph");

const DIRECTED: OptionSpec = OptionSpec::flag("directed")
    .help("Edges lead one way only; formats that state their direction need no flag")
    .label("One way");

const UNDIRECTED: OptionSpec = OptionSpec::flag("undirected")
    .help("Edges lead both ways, whatever the file says")
    .label("Both ways");

pub const DIRECTION: OptionSpec = OptionSpec::text("direction")
    .one_of(&[DIRECTED, UNDIRECTED])
    .label("Edges lead")
    .placeholder("As the graph says")
    .about_input();

pub const MIRRORED: OptionSpec = OptionSpec::text("mirrored")
    .help("Where edges burn: what an edge is that is listed from both its ends")
    .choices(&[
        Choice::new("once", "One edge").help("One edge"),
        Choice::new("twice", "Two edges").help("Two parallel edges"),
    ])
    .value_name("HOW")
    .label("An edge listed from both ends is")
    .placeholder("As the graph says");

pub const FORMAT: OptionSpec = text_file::format(&[
    Choice::new("edges", "Two names a line (edges)")
        .help("Two labels a line; one label alone is a vertex"),
    Choice::new("counted", "The same under “n m” (counted)")
        .help("The same under a first line `n m`"),
    Choice::new("csv", "A table (csv)")
        .aliases(&["tsv"])
        .help("A table with a column for each end of an edge, between commas, semicolons or tabs"),
    Choice::new("adjacency", "Adjacency lists").help("A vertex and its neighbours on each line"),
    Choice::new("matrix", "Adjacency matrix").help("A square table, with or without labels"),
    Choice::new("dot", "Graphviz (dot)").help("Graphviz's language"),
    Choice::new("graphml", "GraphML").help("GraphML"),
    Choice::new("gexf", "GEXF").help("Gephi's GEXF"),
    Choice::new("gml", "GML").help("The Graph Modelling Language"),
    Choice::new("pajek", "Pajek").help("Pajek's networks"),
    Choice::new("json", "JSON").help("Node-link JSON, a table, or each vertex with its neighbours"),
    Choice::new("dimacs", "DIMACS").help("DIMACS edges or arcs"),
    Choice::new("graph6", "graph6")
        .aliases(&["sparse6", "digraph6"])
        .help("nauty's graph6, sparse6 or digraph6"),
    Choice::new("mtx", "Matrix Market (mtx)").help("A square matrix in the Matrix Market format"),
    Choice::new("grid", "A grid of . and #")
        .help("Rows of `.` for a cell and `#` for a wall. Cells are named `ROW,COLUMN`, from 1"),
]);

pub const COLUMNS: OptionSpec = OptionSpec::new("columns", Kind::Columns)
    .help("The columns that edges lead from and to: their names, or their numbers from 1")
    .label("Columns of the edges")
    .placeholder("from,to");

pub const READING: Section = Section::input(&[FORMAT, COLUMNS, HEADER, FOOTER, SHEET, ENCODING]);

const STARTS: (View, &str) = (View::Starts, "Every start");

/// The page's views of a game on a graph.
pub const VIEWS: &[(View, &str)] = &[EXPLORE, PLAY, STARTS, COMPARE, REVIEW];

pub fn read(options: &Options, door: &mut dyn Door) -> Result<Graph> {
    parse(
        text_file::open(options.file(&GRAPH).unwrap_or_default(), options, door)?,
        options,
    )
}

/// The graph of a file whose edges have costs or colours.
pub fn read_with_values(name: &OsStr, options: &Options, door: &mut dyn Door) -> Result<Graph> {
    parse(
        text_file::open(name, options, door)?.with_edge_values(),
        options,
    )
}

pub fn parse(input: Input, options: &Options) -> Result<Graph> {
    let columns = Vec::from_iter(options.texts(&COLUMNS)).try_into().ok();
    Ok(Graph::read_with(input, options.choice(&FORMAT), columns)?)
}

/// Whether edges lead one way only, if the options say.
pub fn is_directed(options: &Options) -> Result<Option<bool>> {
    match (options.has(&DIRECTED), options.has(&UNDIRECTED)) {
        (true, true) => Err(Error::usage(with_options(
            "[directed] and [undirected] contradict each other",
        ))),
        (false, false) => Ok(None),
        (is_directed, _) => Ok(Some(is_directed)),
    }
}
