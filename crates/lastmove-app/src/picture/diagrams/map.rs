//! A graph game's vertices or a word chain's keys, around the position.

use lastmove::{Link, Map, Place};

use crate::catalog::profile::Forms;
use crate::picture::figure::{Body, Diagram, Edge, Figure, Node, NodeKind, SINGLE_ROUND, Stroke};
use crate::view::sentences::count;

/// A larger map is cut to the places nearest to the position.
pub const MOST_PLACES: usize = 60;

/// Keys can be shown as a list, which has room for more.
pub const MOST_KEYS: usize = 200;

/// With more links, only those from the position have room for a word.
const FEW_LINKS: usize = 15;

const CORE: &str =
    "This is the core: the words that are left once all that needs no search is settled.";

/// The `noun` is what the game calls a place.
pub fn of_map(map: Map, caption: &str, noun: Forms, rounds: u64) -> Figure {
    let mut notes = vec![caption.to_owned()];
    if map.links.iter().any(|link| link.count > 1) {
        notes.push("A number says how many lead the same way.".into());
    }
    if map.is_core {
        notes.push(CORE.into());
    }
    if rounds > 1 {
        notes.push(SINGLE_ROUND.into());
    }
    let shown = map.places.len();
    if shown < map.size {
        let all = count(map.size, noun);
        notes.push(format!("Cut to the {shown} nearest of {all}."));
    }
    let mut edges: Vec<Edge> = map.links.iter().map(|link| edge(link, &map)).collect();
    edges.extend(map.alternatives.iter().map(|&[from, to]| Edge {
        count: 0,
        ..Edge::new(from, to, Stroke::Alternative)
    }));
    let diagram = Diagram {
        nodes: map.places.iter().map(node).collect(),
        edges,
        is_directed: map.is_directed,
        is_layered: false,
    };
    Figure::new(Body::Diagram(diagram), notes)
}

fn node(place: &Place) -> Node {
    let mut node = Node::new(&place.name, place.outcome);
    if place.is_used {
        node.kind = NodeKind::Used;
    }
    node.here(place.is_here).best(place.is_marked)
}

fn edge(link: &Link, map: &Map) -> Edge {
    let stroke = if link.is_marked {
        Stroke::Best
    } else if link.count == 0 {
        Stroke::Used
    } else {
        Stroke::Plain
    };
    let has_room = link.is_marked || map.places[link.from].is_here || map.links.len() <= FEW_LINKS;
    let example = link.example.as_ref();
    Edge {
        from: link.from,
        to: link.to,
        label: label(link, example.filter(|_| has_room)),
        word: example.map_or_else(String::new, |word| label(link, Some(word))),
        stroke,
        count: link.count,
    }
}

/// One of the link's words and how many more it has, or only their number.
fn label(link: &Link, word: Option<&String>) -> String {
    match (word, link.count) {
        (Some(word), 0 | 1) => word.clone(),
        (Some(word), count) => format!("{word} +{}", count - 1),
        (None, 0 | 1) => String::new(),
        (None, count) => count.to_string(),
    }
}
