//! Samples of boxes and lines beside their meanings, in columns.

use super::canvas::{Anchor, Canvas};
use crate::picture::figure::{self, Diagram, Node, Point, Size, Stroke};
use crate::picture::layout::Route;

const COLUMNS: u32 = 2;
const COLUMN_WIDTH: f64 = 300.0;
const ROW_HEIGHT: f64 = 30.0;
const SAMPLE_SIZE: Size = [36.0, 20.0];

/// From a sample's centre to the start of its meaning.
const TEXT_OFFSET: f64 = 30.0;

#[derive(Default)]
pub struct Legend {
    pub canvas: Canvas,
    entries: u32,
}

impl Legend {
    pub fn of_nodes<'a>(nodes: impl IntoIterator<Item = &'a Node>) -> Self {
        let mut legend = Self::default();
        for entry in figure::legend(nodes) {
            let centre = legend.add_meaning(entry.meaning);
            legend.canvas.node(&entry.sample, centre, SAMPLE_SIZE);
        }
        legend
    }

    /// Explains a kind of line, if the diagram has it and it is not plain.
    pub fn add_stroke(&mut self, diagram: &Diagram, stroke: Stroke) {
        let meaning = match stroke {
            Stroke::Best => "a best move",
            Stroke::Used => "used up",
            Stroke::Alternative => "this key's words may follow too",
            Stroke::Plain => return,
        };
        if !diagram.edges.iter().any(|edge| edge.stroke == stroke) {
            return;
        }
        let [x, y] = self.add_meaning(meaning);
        let half = SAMPLE_SIZE[0] / 2.0;
        let sample = Route {
            points: vec![[x - half, y], [x + half, y]],
            is_curve: false,
            label_at: [x, y],
        };
        self.canvas.route(&sample, stroke, diagram.is_directed);
    }

    /// Begins the next entry, and returns the centre of its sample.
    fn add_meaning(&mut self, meaning: &str) -> Point {
        let x = COLUMN_WIDTH * f64::from(self.entries % COLUMNS);
        let y = ROW_HEIGHT * f64::from(self.entries / COLUMNS);
        self.canvas
            .text([x + TEXT_OFFSET, y], Anchor::Start, meaning, "");
        self.entries += 1;
        [x, y]
    }
}
