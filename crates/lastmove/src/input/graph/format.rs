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
    /// JSON: node-link data, a table, or each vertex with its neighbours.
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
    /// A table that is an adjacency matrix, with or without labels.
    Matrix,
    /// The Graph Modelling Language.
    Gml,
    /// Gephi's GEXF.
    Gexf,
    /// Pajek's `.net` files.
    Pajek,
}

impl GraphFormat {
    pub(super) fn has_edge_rows(self) -> bool {
        matches!(self, Self::Edges | Self::Counted | Self::Csv | Self::Json)
    }

    pub(super) fn is_table(self) -> bool {
        self.has_edge_rows() || matches!(self, Self::Adjacency | Self::Matrix)
    }
}

/// What the user has said of a file's layout.
#[derive(Debug, Clone, Copy)]
pub(super) struct Asked<'a> {
    pub format: Option<GraphFormat>,
    pub columns: Option<[&'a str; 2]>,
}
