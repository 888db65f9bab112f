//! The formats of graphs.

/// A way to write a graph down.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum GraphFormat {
    /// Two labels a line; one label alone is a vertex.
    Edges,
    /// The same under a first line `n m`.
    Counted,
    /// A table with a column for each end of an edge, between commas, semicolons or tabs.
    #[serde(alias = "tsv")]
    Csv,
    /// A vertex and its neighbours on each line.
    Adjacency,
    /// Graphviz's language.
    Dot,
    /// GraphML.
    #[serde(rename = "graphml")]
    GraphMl,
    /// Node-link JSON.
    Json,
    /// DIMACS edges or arcs.
    Dimacs,
    /// nauty's graph6, sparse6 or digraph6.
    #[serde(alias = "sparse6", alias = "digraph6")]
    Graph6,
    /// A square matrix in the Matrix Market format.
    #[serde(rename = "mtx")]
    MatrixMarket,
    /// Rows of `.` for a cell and `#` for a wall. Cells are named `ROW,COLUMN`, from 1.
    Grid,
}
