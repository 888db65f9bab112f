//! What the comments above an edge list say of it, as SNAP, KONECT and networkx write them.

use crate::input::graph::builder::{Builder, Listing};
use crate::input::graph::numbers::plain_number;
use crate::input::limits::check_vertex_count;
use crate::input::table::comments::is_comment;
use crate::input::text::Text;

/// How many lines of comments are read.
const TOP_LINES: usize = 50;

#[derive(Debug, Default)]
pub(super) struct Comments {
    /// Each row is one edge, and no row counts the others.
    pub is_edge_list: bool,
    /// It is an adjacency list, above which networkx writes the time.
    pub is_from_networkx: bool,
    directed: Option<bool>,
    /// Each column numbers its own vertices.
    is_bipartite: bool,
    /// How many vertices each column has.
    vertices: Option<[u32; 2]>,
}

impl Comments {
    pub fn read(text: &Text) -> Self {
        let mut comments = Self::default();
        let is_remark = |line: &&str| is_comment(line) || line.starts_with('%');
        for line in text.lines().take_while(is_remark).take(TOP_LINES) {
            let lower_case = line.to_lowercase();
            let words = lower_case.split(|c: char| !c.is_alphanumeric());
            let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
            comments.is_from_networkx |= line.starts_with("# GMT ");
            if line.starts_with('%') {
                comments.read_konect(&words);
            }
            comments.read_snap(&words);
        }
        comments
    }

    fn read_snap(&mut self, words: &[&str]) {
        match words {
            [kind @ ("directed" | "undirected")]
            | [
                kind @ ("directed" | "undirected"),
                "graph" | "network" | "edges" | "edge",
                ..,
            ] => {
                self.directed = Some(*kind == "directed");
            }
            ["nodes", _, "edges", _] => self.is_edge_list = true,
            _ => {}
        }
    }

    fn read_konect(&mut self, words: &[&str]) {
        match *words {
            [kind @ ("sym" | "asym" | "bip"), ..] => {
                self.is_edge_list = true;
                self.directed = Some(kind == "asym");
                self.is_bipartite = kind == "bip";
            }
            [_edges, left, right] if self.is_edge_list => {
                let count = |word| check_vertex_count(plain_number(word)?.into()).ok();
                self.vertices = count(left).zip(count(right)).map(Into::into);
            }
            _ => {}
        }
    }

    pub fn apply(&self, graph: &mut Builder) {
        if self.directed.is_some() {
            graph.directed = self.directed;
            graph.has_ordered_ends = true;
        }
        if self.directed == Some(false) && graph.listing == Listing::Rows {
            graph.listing = Listing::OnceOrTwice;
        }
        let [left, right] = self.vertices.unwrap_or_default();
        if self.is_bipartite {
            for edge in 0..graph.edges.len() {
                let [from, to] = graph.edges[edge].map(|label| graph.text_of(label).into_owned());
                graph.edges[edge] = [
                    graph.label(&format!("L{from}")),
                    graph.label(&format!("R{to}")),
                ];
            }
            (1..=left).for_each(|number| graph.add_vertex(&format!("L{number}")));
            (1..=right).for_each(|number| graph.add_vertex(&format!("R{number}")));
            graph.drop_unused_labels();
        } else if left > 0 && graph.labels().all(|label| (1..=left).contains(&label)) {
            graph.lone.extend(1..=left);
        }
    }
}
