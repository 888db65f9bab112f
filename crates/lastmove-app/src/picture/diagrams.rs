//! Figures of boxes and lines: a map, a strategy, or the positions that follow.

use lastmove::{Link, Map, Outcome, Place, Plan, Strategy};

use super::explore::Visit;
use super::figure::{Body, Diagram, Edge, Figure, Kind, Line, Node, SINGLE_ROUND};
use crate::view::sentences::{count, number};
use crate::wording::Forms;

pub const MOST_PLACES: usize = 60;

/// With more links, only those from the position have room for a word.
const FEW_LINKS: usize = 15;
const MOST_STEPS: usize = 100;

pub fn of_map(map: Map, caption: &str, noun: Forms, rounds: u64) -> Figure {
    let node = |place: &Place| {
        let kind = if place.is_used {
            Kind::Used
        } else {
            place.outcome.into()
        };
        Node {
            is_here: place.is_here,
            is_best: place.is_marked,
            ..Node::new(&place.name, kind)
        }
    };
    let edge = |link: &Link| Edge {
        from: link.from,
        to: link.to,
        count: link.count,
        label: match link.example.as_ref().filter(|_| {
            link.is_marked || map.places[link.from].is_here || map.links.len() <= FEW_LINKS
        }) {
            Some(word) if link.count > 1 => format!("{word} +{}", link.count - 1),
            Some(word) => word.clone(),
            None if link.count > 1 => link.count.to_string(),
            None => String::new(),
        },
        line: if link.is_marked {
            Line::Best
        } else if link.count == 0 {
            Line::Used
        } else {
            Line::Plain
        },
    };
    let has_counts = map.links.iter().any(|link| link.count > 1);
    let notes = [
        Some(caption.to_owned()),
        has_counts.then(|| "A number says how many lead the same way.".into()),
        map.is_core.then(|| {
            "This is the core: the words that are left once all that needs no search is settled.".into()
        }),
        (rounds > 1).then(|| SINGLE_ROUND.into()),
        (map.places.len() < map.size)
            .then(|| format!("Cut to the {} nearest of {}.", map.places.len(), count(map.size, noun))),
    ];
    let (nodes, edges) = (
        map.places.iter().map(node).collect(),
        map.links.iter().map(edge).collect(),
    );
    Figure::new(
        Body::Diagram(Diagram {
            nodes,
            edges,
            is_directed: map.is_directed,
            is_layered: false,
        }),
        notes.into_iter().flatten(),
    )
}

/// `None` where there is no strategy to draw.
pub fn of_strategy(strategy: &Strategy, position: &str) -> Option<Figure> {
    let (Plan::Words { steps, .. } | Plan::Tree { steps, .. }) = &strategy.plan else {
        return None;
    };
    let start = Node {
        is_here: true,
        ..Node::new(or_start(position), Kind::Step)
    };
    let (mut nodes, mut edges, mut step_nodes) = (vec![start], Vec::new(), vec![None; steps.len()]);
    *step_nodes.first_mut()? = Some(usize::from(strategy.first.is_some()));
    if let Some(first) = &strategy.first {
        nodes.push(Node {
            is_best: true,
            ..Node::new(first, Kind::Step)
        });
        edges.push(Edge {
            count: 1,
            from: 0,
            to: 1,
            label: String::new(),
            line: Line::Best,
        });
    }
    let mut is_cut = !strategy.is_complete;
    for (index, step) in steps.iter().enumerate() {
        let Some(from) = step_nodes[index] else {
            continue;
        };
        if let Some(word) = &step.word {
            (nodes[from].kind, nodes[from].detail) = (Kind::Word, format!("→ {word}"));
        } else if index > 0 && edges.len() + step.replies.len() > MOST_STEPS {
            (nodes[from].kind, is_cut) = (Kind::Cut, true);
            continue;
        }
        is_cut |= step.replies.len() > MOST_STEPS;
        for reply in step.replies.iter().take(MOST_STEPS) {
            let to = reply.next.map_or(nodes.len(), |next| {
                *step_nodes[next].get_or_insert(nodes.len())
            });
            if to == nodes.len() {
                is_cut |= reply.is_cut;
                nodes.push(Node::new(
                    reply.answer.as_deref().unwrap_or("(game over)"),
                    if reply.is_cut { Kind::Cut } else { Kind::Step },
                ));
            }
            if !nodes[to].cues.contains(&reply.opponent) {
                nodes[to].cues.push(reply.opponent.clone());
            }
            if !edges.iter().any(|edge| (edge.from, edge.to) == (from, to)) {
                edges.push(Edge {
                    count: 1,
                    from,
                    to,
                    label: String::new(),
                    line: Line::Plain,
                });
            }
        }
    }
    let sheet = if let Plan::Words { words, .. } = &strategy.plan {
        format!(" It needs {}.", count(words.len(), ["word", "words"]))
    } else {
        String::new()
    };
    let notes = [
        Some(format!(
            "The {} player's strategy.{sheet} Each box has the opponent's move, then the answer.",
            strategy.player
        )),
        is_cut
            .then(|| "Cut to the moves nearest to the position; --after goes further down.".into()),
    ];
    Some(Figure::new(
        Body::Diagram(Diagram {
            nodes,
            edges,
            is_directed: true,
            is_layered: true,
        }),
        notes.into_iter().flatten(),
    ))
}

pub fn of_positions(visits: &[Visit]) -> Figure {
    let is_dense = visits
        .iter()
        .flat_map(|visit| &visit.moves)
        .filter(|(_, next)| next.is_some())
        .count()
        > 2 * visits.len();
    let (mut nodes, mut edges, mut left_out, mut is_reached) =
        (Vec::new(), Vec::new(), 0, vec![false; visits.len()]);
    is_reached[0] = true;
    for (from, visit) in visits.iter().enumerate() {
        let before = edges.len();
        for (row, to) in visit
            .moves
            .iter()
            .filter_map(|(row, next)| Some((row, (*next)?)))
        {
            let matters =
                row.outcome == Outcome::Win || (row.outcome == Outcome::Draw && from == 0);
            let is_best = matters && visit.solution.best.as_ref() == Some(&row.name);
            // Where all lines would be a tangle, each position keeps the first that reaches it.
            if !std::mem::replace(&mut is_reached[to], true) || is_best || !is_dense {
                edges.push(Edge {
                    count: 1,
                    from,
                    to,
                    label: String::new(),
                    line: if is_best { Line::Best } else { Line::Plain },
                });
            }
        }
        let hidden = visit.total - (edges.len() - before);
        let details = [
            visit.solution.grundy.map(|value| format!("value {value}")),
            (hidden > 0).then(|| format!("+{}", number(hidden))),
        ];
        let detail = details.into_iter().flatten().collect::<Vec<_>>().join(", ");
        nodes.push(Node {
            detail,
            is_here: from == 0,
            ..Node::new(or_start(&visit.position), visit.solution.outcome)
        });
        left_out += hidden;
    }
    if let Some(best) = edges
        .iter()
        .find(|edge| edge.from == 0 && edge.line == Line::Best)
    {
        nodes[best.to].is_best = true;
    }
    let notes = [
        Some("Each box is a position, and each arrow a move.".to_owned()),
        (left_out > 0).then(|| {
            format!(
                "Cut to {} and some of their moves, best play first; +n counts the moves left out.",
                count(nodes.len(), ["position", "positions"])
            )
        }),
    ];
    let is_layered = nodes.iter().all(|node| node.kind != Kind::Draw);
    Figure::new(
        Body::Diagram(Diagram {
            nodes,
            edges,
            is_directed: true,
            is_layered,
        }),
        notes.into_iter().flatten(),
    )
}

fn or_start(position: &str) -> &str {
    if position.is_empty() {
        "(start)"
    } else {
        position
    }
}
