//! What Graphviz would draw. An edge leads as its arrow points, and one that is hidden is none.

use std::borrow::Cow;

use hashbrown::{HashMap, HashSet};

use crate::answer::Result;
use crate::input::graph::attributes::{self, Attributes};
use crate::input::graph::builder::{Builder, Label, Listing};
use crate::input::text::Text;

/// An attribute's name and value.
pub(super) type Setting<'a> = (Cow<'a, str>, Cow<'a, str>);

#[derive(Clone, Default)]
pub(super) struct Look {
    /// Whether `dir` puts an arrow at the tail, and at the head.
    arrows: Option<[bool; 2]>,
    /// Whether the arrow at each of these has the shape `none`.
    is_shapeless: [bool; 2],
    has_hidden_style: bool,
    is_transparent: bool,
    /// Boxed, as most graphs are read without them.
    attributes: Option<Box<Attributes>>,
}

impl Look {
    pub fn apply(&mut self, settings: &[Setting], keeps_attributes: bool) {
        for (name, value) in settings {
            match (&**name, &**value) {
                ("dir", "forward") => self.arrows = Some([false, true]),
                ("dir", "back") => self.arrows = Some([true, false]),
                ("dir", "none") => self.arrows = Some([false, false]),
                ("dir", "both") => self.arrows = Some([true, true]),
                ("arrowtail", shape) => self.is_shapeless[0] = shape == "none",
                ("arrowhead", shape) => self.is_shapeless[1] = shape == "none",
                ("style", styles) => {
                    let is_hidden = |style: &str| matches!(style.trim(), "invis" | "invisible");
                    self.has_hidden_style = styles.split(',').any(is_hidden);
                }
                ("color", colour) => {
                    self.is_transparent = matches!(colour, "transparent" | "invis" | "none")
                }
                _ => {}
            }
            if keeps_attributes {
                attributes::set(self.attributes.get_or_insert_default(), name, value);
            }
        }
    }
}

struct Edge {
    ends: [Label; 2],
    look: Look,
    /// An offset on its line.
    at: u32,
}

#[derive(Default)]
pub(super) struct Drawing {
    pub is_digraph: bool,
    /// Parallel edges are one.
    is_strict: bool,
    edges: Vec<Edge>,
    /// The edges that a later statement can mean again, by their ends and their `key`.
    named: HashMap<([Label; 2], String), usize>,
    /// Whether each vertex is hidden. The defaults count where it is first named.
    is_hidden: HashMap<Label, bool>,
}

impl Drawing {
    pub fn new(is_digraph: bool, is_strict: bool) -> Self {
        Self {
            is_digraph,
            is_strict,
            ..Self::default()
        }
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    pub fn mention_vertex(&mut self, vertex: Label, defaults: &Look) {
        self.is_hidden
            .entry(vertex)
            .or_insert(defaults.has_hidden_style);
    }

    pub fn restyle_vertices(&mut self, vertices: &[Label], settings: &[Setting]) {
        if settings.iter().any(|(name, _)| name == "style") {
            let mut look = Look::default();
            look.apply(settings, false);
            self.is_hidden.extend(
                vertices
                    .iter()
                    .map(|&vertex| (vertex, look.has_hidden_style)),
            );
        }
    }

    /// The look of the edge that a statement means, which may be a new one.
    pub fn edge(
        &mut self,
        ends: [Label; 2],
        settings: &[Setting],
        defaults: &Look,
        at: usize,
    ) -> &mut Look {
        let key = settings
            .iter()
            .rfind(|(name, _)| name == "key")
            .map(|(_, key)| &**key);
        let mut index = self.edges.len();
        if let Some(key) = if self.is_strict { Some("") } else { key } {
            let mut pair = ends;
            if !self.is_digraph {
                pair.sort_unstable();
            }
            index = *self.named.entry((pair, key.to_owned())).or_insert(index);
        }
        if index == self.edges.len() {
            let (look, at) = (defaults.clone(), at as u32);
            self.edges.push(Edge { ends, look, at });
        }
        &mut self.edges[index].look
    }

    pub fn finish(self, text: &Text, graph: &mut Builder) -> Result<()> {
        for Edge { mut ends, look, at } in self.edges {
            if look.has_hidden_style || look.is_transparent {
                continue;
            }
            let arrows = look.arrows.unwrap_or([false, self.is_digraph]);
            let [points_back, points_on] = [0, 1].map(|end| arrows[end] && !look.is_shapeless[end]);
            let stated = graph.state_direction(points_back != points_on);
            stated.map_err(|cause| text.error_at(at as usize, cause))?;
            if points_back && !points_on {
                ends.reverse();
            }
            graph.edges.push(ends);
            graph.describe_edge(|| *look.attributes.unwrap_or_default());
        }
        let is_directed = *graph.directed.get_or_insert(self.is_digraph);
        graph.has_ordered_ends = self.is_digraph;
        graph.listing = Listing::Rows;
        if self.is_strict {
            graph.merge_parallel_edges(!self.is_digraph && !is_directed);
        }
        let hidden = self
            .is_hidden
            .into_iter()
            .filter(|&(_, is_hidden)| is_hidden);
        let hidden = HashSet::<_>::from_iter(hidden.map(|(vertex, _)| vertex));
        if !hidden.is_empty() {
            // One that a drawn edge reaches stays, as its end.
            graph.lone.retain(|vertex| !hidden.contains(vertex));
            graph.drop_unused_labels();
        }
        Ok(())
    }
}
