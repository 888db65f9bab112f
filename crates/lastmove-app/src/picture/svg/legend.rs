//! Samples of boxes, lines and dots, with their meanings.

use super::canvas::{Anchor, Canvas};
use crate::picture::figure::{self, Diagram, Dimensions, Node, Stroke};
use crate::picture::layout::Route;

const COLUMNS: usize = 2;
const COLUMN_WIDTH: f64 = 300.0;
const ROW_HEIGHT: f64 = 30.0;
const SAMPLE_SIZE: Dimensions = [36.0, 20.0];

/// From a sample's centre to the start of its meaning.
const TEXT_OFFSET: f64 = 30.0;

/// A figure's body, drawn.
pub struct Drawing {
    pub body: Canvas,
    pub legend: Legend,
}

#[derive(Default)]
pub struct Legend {
    /// Each sample's centre is its origin.
    pub entries: Vec<(Canvas, &'static str)>,
}

impl Legend {
    pub fn of_nodes<'a>(nodes: impl IntoIterator<Item = &'a Node>) -> Self {
        let mut legend = Self::default();
        for (sample, meaning) in figure::legend(nodes) {
            legend.add(meaning).node(&sample, [0.0; 2], SAMPLE_SIZE);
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
        let half = SAMPLE_SIZE[0] / 2.0;
        let line = Route::line(vec![[-half, 0.0], [half, 0.0]]);
        self.add(meaning).route(&line, stroke, diagram.is_directed);
    }

    /// Begins the next entry, and returns the canvas for its sample.
    pub fn add(&mut self, meaning: &'static str) -> &mut Canvas {
        let mut sample = Canvas::default();
        sample.cover([0.0; 2], SAMPLE_SIZE);
        &mut self.entries.push_mut((sample, meaning)).0
    }

    pub fn in_columns(&self) -> Canvas {
        let mut canvas = Canvas::default();
        for (index, (sample, meaning)) in self.entries.iter().enumerate() {
            let x = COLUMN_WIDTH * (index % COLUMNS) as f64;
            let y = ROW_HEIGHT * (index / COLUMNS) as f64;
            canvas.text([x + TEXT_OFFSET, y], Anchor::Start, meaning, "");
            canvas.insert(sample, [x, y]);
        }
        canvas
    }
}
