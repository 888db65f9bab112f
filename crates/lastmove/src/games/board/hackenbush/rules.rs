//! The edges of a drawing as users name them, and which of them a player may cut.

use std::sync::Arc;

use super::colours;
use crate::answer::{Colour, Error, Message, Result, count, quote};
use crate::collections::labels::tidy;
use crate::collections::strings::Strings;
use crate::input::graph::Graph;
use crate::rules::Seat;
use crate::solve::hackenbush::{Drawing, GROUND, Walk};

const FALLEN: char = '.';

/// The edges that reach the ground, in the natural order of their names.
pub(super) struct HackenbushRules {
    pub graph: Graph,
    /// By the graph's vertices.
    pub is_ground: Vec<bool>,
    /// Each edge's ends in the graph, ascending.
    pub ends: Vec<[u32; 2]>,
    /// Parallel edges of one colour have the same.
    pub names: Strings,
    pub drawing: Arc<Drawing>,
    pub has_sides: bool,
}

fn letter(colour: Colour) -> char {
    colour.name().as_bytes()[0].to_ascii_uppercase().into()
}

fn drawing_of(edges: &[([u32; 2], Colour)], is_ground: &[bool]) -> Drawing {
    let mut numbers = vec![None; is_ground.len()];
    let mut vertices = GROUND as u32 + 1;
    let mut number = |vertex: u32| match is_ground[vertex as usize] {
        true => GROUND as u32,
        false => *numbers[vertex as usize].get_or_insert_with(|| {
            vertices += 1;
            vertices - 1
        }),
    };
    let (ends, colours) = edges
        .iter()
        .map(|&(ends, colour)| (ends.map(&mut number), colour))
        .unzip();
    Drawing::new(vertices as usize, ends, colours)
}

/// Of edges in ascending order. A name has a colour only where that tells parallel edges apart.
fn names_of(edges: &[([u32; 2], Colour)], graph: &Graph) -> Strings {
    let labels: Strings = (0..graph.vertex_count() as u32)
        .map(|vertex| graph.names.get(vertex))
        .collect();
    // Where a vertex has a hyphen in its name, two edges could get one name.
    let joint = if labels.iter().any(|label| label.contains('-')) {
        " - "
    } else {
        "-"
    };
    let bundles = edges.chunk_by(|a, b| a.0 == b.0).flat_map(|bundle| {
        let is_mixed = bundle[0].1 != bundle[bundle.len() - 1].1;
        bundle.iter().map(move |&edge| (edge, is_mixed))
    });
    let name = |((ends, colour), is_mixed): (([u32; 2], Colour), bool)| {
        let name = ends.map(|end| labels.get(end as usize)).join(joint);
        if is_mixed {
            format!("{name}:{}", colour.name())
        } else {
            name
        }
    };
    bundles.map(name).collect()
}

impl HackenbushRules {
    pub fn new(graph: Graph, ground: &[String], notices: &mut Vec<Message>) -> Result<Self> {
        let mut is_ground = vec![false; graph.vertex_count()];
        for label in ground {
            let no_vertex = |_| {
                Error::Rules(
                    format!("the ground {} is no vertex of the graph", quote(label)).into(),
                )
            };
            is_ground[graph.start_vertex(label).map_err(no_vertex)? as usize] = true;
        }
        let colours = colours::of_edges(&graph)?;
        let ascending = graph
            .edges
            .iter()
            .map(|&[one, other]| [one.min(other), one.max(other)]);
        let mut edges = Vec::from_iter(ascending.zip(colours));
        let all = drawing_of(&edges, &is_ground);
        let mut is_grounded = Walk::new(&all, &vec![true; all.len()])
            .is_grounded
            .into_iter();
        edges.retain(|_| is_grounded.next() == Some(true));
        if edges.len() < all.len() {
            let loose = count(all.len() - edges.len(), "edge", "edges");
            notices.push(format!("left out what does not reach the ground: {loose}").into());
        }
        edges.sort_unstable();
        let names = names_of(&edges, &graph);
        let order = names.natural_order();
        let edges = Vec::from_iter(order.iter().map(|&edge| edges[edge as usize]));
        Ok(Self {
            names: order.iter().map(|&edge| names.get(edge as usize)).collect(),
            ends: edges.iter().map(|edge| edge.0).collect(),
            has_sides: edges.iter().any(|edge| edge.1 != Colour::Green),
            drawing: Arc::new(drawing_of(&edges, &is_ground)),
            is_ground,
            graph,
        })
    }

    /// A letter for the colour of each edge that stands, and a dot for each other.
    pub fn name_of_position(&self, is_standing: &[bool]) -> String {
        let edges = self.drawing.colours.iter().zip(is_standing);
        edges
            .map(|(&colour, &stands)| if stands { letter(colour) } else { FALLEN })
            .collect()
    }

    pub fn read_position(&self, text: &str) -> Result<Vec<bool>> {
        let is_standing = Vec::from_iter(text.chars().map(|mark| mark != FALLEN));
        let fits = is_standing.len() == self.drawing.len()
            && self
                .name_of_position(&is_standing)
                .eq_ignore_ascii_case(text);
        if !fits {
            let whole = quote(&self.name_of_position(&vec![true; self.drawing.len()]));
            let cause = format!("a position is {whole}, with a dot for each edge that is gone");
            return Err(Error::start(text, cause, Vec::new()));
        }
        Ok(Walk::new(&self.drawing, &is_standing).is_grounded)
    }

    /// The edges that the player in this seat may cut, and of parallel ones of one colour the first.
    pub fn cuts(&self, is_standing: &[bool], seat: Seat) -> Vec<usize> {
        let barred = [Colour::Red, Colour::Blue][seat.index()];
        let colours = &self.drawing.colours;
        let mut cuts = Vec::from_iter(
            (0..colours.len()).filter(|&edge| is_standing[edge] && colours[edge] != barred),
        );
        cuts.dedup_by_key(|edge| (self.ends[*edge], colours[*edge]));
        cuts
    }

    pub fn after(&self, is_standing: &[bool], edge: usize) -> Vec<bool> {
        let mut is_standing = is_standing.to_vec();
        is_standing[edge] = false;
        Walk::new(&self.drawing, &is_standing).is_grounded
    }

    /// The ends that a text names, with anything usual between them.
    fn ends_named(&self, text: &str) -> Option<[u32; 2]> {
        let find = |label: &str| self.graph.names.find(&tidy(label));
        let joints = [" - ", "--", "->", "-", ",", " "].into_iter();
        let mut places = joints.flat_map(|joint| text.match_indices(joint));
        let [one, other] = places
            .find_map(|(at, joint)| Some([find(&text[..at])?, find(&text[at + joint.len()..])?]))?;
        Some([one.min(other), one.max(other)])
    }

    /// The edge that a typed move cuts, if it is legal.
    pub fn check(&self, is_standing: &[bool], seat: Seat, text: &str) -> Result<usize> {
        let mut cuts = self.cuts(is_standing, seat);
        if let Some(&edge) = cuts.iter().find(|&&edge| self.names.get(edge) == text) {
            return Ok(edge);
        }
        let with_colour = || {
            let (ends, colour) = text.rsplit_once([':', ' '])?;
            Some((self.ends_named(ends)?, Some(colours::named(colour)?)))
        };
        let named = self
            .ends_named(text)
            .map(|ends| (ends, None))
            .or_else(with_colour);
        let (ends, colour) = named.ok_or_else(|| {
            Error::illegal(text, "a move is the two ends of an edge, such as a-b")
        })?;
        let is_named = |&edge: &usize| {
            self.ends[edge] == ends
                && colour.is_none_or(|colour| colour == self.drawing.colours[edge])
        };
        cuts.retain(is_named);
        let mut edges = (0..self.ends.len()).filter(is_named);
        let cause = match cuts[..] {
            [edge] => return Ok(edge),
            [one, other, ..] => format!(
                "it can be {} or {}",
                quote(self.names.get(one)),
                quote(self.names.get(other))
            ),
            [] if edges.clone().any(|edge| is_standing[edge]) => {
                "that edge has the opponent's colour".into()
            }
            [] if edges.next().is_some() => "that edge is gone".into(),
            [] => "the drawing has no such edge".into(),
        };
        Err(Error::illegal(text, cause))
    }
}
