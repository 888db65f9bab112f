//! A dense map of words as a list: each key, and beside it the words that lead on from it.

use super::canvas::{Anchor, BOLD, Canvas};
use super::legend::{Drawing, Legend};
use crate::picture::figure::{Diagram, Edge, Stroke, shortened, text_width};
use crate::picture::layout::Route;

const ROW_HEIGHT: f64 = 22.0;
const BLOCK_GAP: f64 = 12.0;
const WORD_GAP: f64 = 16.0;
const ARROW_LENGTH: f64 = 26.0;

/// The most words that stand beside one key.
const MOST_WORDS: usize = 30;

pub const NOTE: &str = "Beside each key stand its words, each with the key that it leads to; \
    those that leave the fewest replies come first.";

const ASIDE: &str = r##"class="aside" fill="#666""##;

pub fn draw(diagram: &Diagram, width: f64) -> Drawing {
    let mut edges_from = vec![Vec::new(); diagram.nodes.len()];
    for edge in &diagram.edges {
        edges_from[edge.from].push(edge);
    }
    let own_words = |node: usize| -> usize { edges_from[node].iter().map(|edge| edge.count).sum() };
    let replies = |node: usize| {
        let others = edges_from[node].iter();
        let others = others.filter(|edge| edge.stroke == Stroke::Alternative);
        own_words(node) + others.map(|edge| own_words(edge.to)).sum::<usize>()
    };
    let mut order: Vec<usize> = (0..diagram.nodes.len()).collect();
    order.sort_by_key(|&index| (!diagram.nodes[index].is_here, &diagram.nodes[index].label));
    let widths = diagram.nodes.iter().map(|node| node.size()[0]);
    let key_width = widths.fold(0.0, f64::max);

    let mut pen = Pen {
        row_length: width - key_width,
        ..Pen::default()
    };
    for index in order {
        let centre = [-key_width / 2.0 - WORD_GAP, pen.y];
        let node = &diagram.nodes[index];
        pen.canvas.node(node, centre, [key_width, ROW_HEIGHT + 2.0]);
        let mut edges = edges_from[index].clone();
        edges.sort_by_cached_key(|edge| (edge.stroke == Stroke::Plain, replies(edge.to)));
        for edge in edges.iter().take(MOST_WORDS) {
            pen.write_edge(edge, &shortened(&diagram.nodes[edge.to].label));
        }
        let unnamed: usize = edges.iter().skip(MOST_WORDS).map(|edge| edge.count).sum();
        if unnamed > 0 {
            pen.write(&format!("and {unnamed} more"), ASIDE);
        }
        pen.x = 0.0;
        pen.y += ROW_HEIGHT + BLOCK_GAP;
    }
    let mut legend = Legend::of_nodes(&diagram.nodes);
    legend.add_stroke(diagram, Stroke::Alternative);
    let body = pen.canvas;
    Drawing { body, legend }
}

/// Writes from left to right, and wraps.
#[derive(Default)]
struct Pen {
    canvas: Canvas,
    row_length: f64,
    x: f64,
    y: f64,
}

impl Pen {
    fn write_edge(&mut self, edge: &Edge, key: &str) {
        let word = shortened(&edge.word);
        match edge.stroke {
            Stroke::Alternative => {
                let arrow = Route::line(vec![[self.x, self.y], [self.x + ARROW_LENGTH, self.y]]);
                self.canvas.route(&arrow, edge.stroke, true);
                self.x += ARROW_LENGTH + 4.0;
                self.write(key, BOLD);
            }
            Stroke::Best => self.write(&format!("★ {word} → {key}"), BOLD),
            Stroke::Plain | Stroke::Used => self.write(&format!("{word} → {key}"), ""),
        }
    }

    fn write(&mut self, text: &str, attributes: &str) {
        let width = text_width(text);
        if self.x > 0.0 && self.x + width > self.row_length {
            self.x = 0.0;
            self.y += ROW_HEIGHT;
        }
        self.canvas
            .text([self.x, self.y], Anchor::Start, text, attributes);
        self.x += width + WORD_GAP;
    }
}
