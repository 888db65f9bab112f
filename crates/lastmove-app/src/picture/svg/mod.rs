//! A figure as SVG: the verdict, the picture, its legend and its notes.

mod board;
mod canvas;
mod diagram;
mod drawing;
mod grid;
mod legend;
mod lists;
mod plot;
mod thermograph;

use canvas::{Anchor, BOLD, Canvas, MARKERS};
use lastmove::{Evaluation, Tiling};
use legend::Drawing;
use serde::Serialize;

use super::diagrams::MOST_PLACES;
use super::figure::{Body, Diagram, Figure, shortened, text_width};
use crate::view::escape::xml;
use crate::view::evaluation;

/// A map with more lines than this for each box is a tangle, and reads better as a grid.
const MOST_EDGES_EACH: usize = 3;

/// So few lines are no tangle, however few the boxes.
const FEW_EDGES: usize = 40;

const AS_GRID: &str =
    "The lines are too many to draw, so each is a cell: it leads from its row to its column.";

const MARGIN: f64 = 20.0;

/// Room for the outlines.
const PART_MARGIN: f64 = 3.0;

/// For the forms that can have any width.
const WIDTH: f64 = 840.0;
const PART_WIDTH: f64 = 440.0;

const LONGEST_LINE: f64 = 900.0;
const LINE_SPACING: f64 = 19.0;

const FONT: &str = r#"font-family="Helvetica, Arial, 'Noto Sans', sans-serif" font-size="13""#;

/// A picture in parts, for a page that lays them out and colours them itself.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Picture"))]
pub struct Parts {
    pub drawing: String,
    /// Each sample with its meaning.
    pub legend: Vec<(String, &'static str)>,
    pub notes: Vec<String>,
}

/// The body, and the notes with what its form adds to them.
fn draw(figure: &Figure, width: f64) -> (Drawing, Vec<String>) {
    let mut notes = figure.notes.clone();
    let drawing = match &figure.body {
        Body::Diagram(diagram) if is_tangle_of_words(diagram) => {
            notes.push(lists::NOTE.into());
            lists::draw(diagram, width)
        }
        Body::Diagram(diagram) if is_tangle(diagram) => {
            notes.push(AS_GRID.into());
            grid::draw_diagram(diagram)
        }
        Body::Diagram(diagram) => diagram::draw(diagram),
        Body::Grid(grid) => grid::draw(grid),
        Body::Board(marked) if marked.view.tiling == Tiling::Drawing => drawing::draw(marked),
        Body::Board(marked) => board::draw(marked),
        Body::Plot(plot) => plot::draw(plot, width),
    };
    (drawing, notes)
}

pub fn parts(figure: &Figure) -> Parts {
    let (drawing, notes) = draw(figure, PART_WIDTH);
    in_parts(drawing, notes)
}

fn in_parts(drawing: Drawing, notes: Vec<String>) -> Parts {
    let entries = drawing.legend.entries.into_iter();
    Parts {
        drawing: part(&drawing.body),
        legend: Vec::from_iter(entries.map(|(sample, meaning)| (part(&sample), meaning))),
        notes,
    }
}

/// A canvas alone, without a ground.
fn part(canvas: &Canvas) -> String {
    let mut placed = Canvas::default();
    placed.append(canvas, 0.0);
    placed.cover([0.0; 2], [0.0; 2]);
    let frame = frame(&placed, PART_MARGIN);
    format!("<svg {frame}>{MARKERS}{}</svg>", placed.elements)
}

pub fn write(figure: &Figure) -> String {
    let (drawing, notes) = draw(figure, WIDTH);
    write_page(&figure.headline, &drawing, &notes)
}

/// The thermograph of a value, as SVG.
pub fn thermograph(found: &Evaluation) -> String {
    write_page(
        &evaluation::sentences(found),
        &thermograph::draw(found),
        &[thermograph::NOTE.into()],
    )
}

pub fn thermograph_parts(found: &Evaluation) -> Parts {
    in_parts(thermograph::draw(found), vec![thermograph::NOTE.into()])
}

fn write_page(headline: &[String], drawing: &Drawing, notes: &[String]) -> String {
    let mut page = Canvas::default();
    page.append(&paragraphs(headline, BOLD), 0.0);
    page.append(&drawing.body, 20.0);
    page.append(&paragraphs(&["Legend".into()], BOLD), 24.0);
    page.append(&drawing.legend.in_columns(), 8.0);
    page.append(&paragraphs(notes, ""), 12.0);
    let mut title = headline.to_vec();
    title.extend(notes.first().cloned());
    document(&page, &title.join(" "))
}

fn is_tangle_of_words(diagram: &Diagram) -> bool {
    let has_words = diagram.edges.iter().any(|edge| !edge.word.is_empty());
    has_words && (is_tangle(diagram) || diagram.nodes.len() > MOST_PLACES)
}

fn is_tangle(diagram: &Diagram) -> bool {
    let most_edges = (MOST_EDGES_EACH * diagram.nodes.len()).max(FEW_EDGES);
    !diagram.is_layered && diagram.edges.len() > most_edges
}

/// The attributes that fit a picture around a canvas, whose top left corner must be at the origin.
fn frame(canvas: &Canvas, margin: f64) -> String {
    let [width, height] = canvas.bottom_right.map(|end| (end + 2.0 * margin).ceil());
    format!(r#"width="{width}" height="{height}" viewBox="-{margin} -{margin} {width} {height}""#)
}

/// The page on white, with margins.
fn document(page: &Canvas, title: &str) -> String {
    let frame = frame(page, MARGIN);
    let title = xml(title);
    let elements = &page.elements;
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" {frame} {FONT} fill="#111" role="img">
<title>{title}</title>
{MARKERS}
<rect x="-{MARGIN}" y="-{MARGIN}" width="100%" height="100%" fill="#fff"/>
{elements}</svg>
"##
    )
}

/// Each sentence begins a line.
fn paragraphs(sentences: &[String], attributes: &str) -> Canvas {
    let mut canvas = Canvas::default();
    let lines = sentences.iter().flat_map(|sentence| wrapped(sentence));
    for (row, line) in lines.enumerate() {
        let y = LINE_SPACING * row as f64;
        canvas.text([0.0, y], Anchor::Start, line.trim(), attributes);
    }
    canvas
}

/// The sentence's lines, which may begin with a space. A word that no line can hold is cut short.
fn wrapped(sentence: &str) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    for word in sentence.split(' ') {
        let word = if text_width(word) > LONGEST_LINE {
            shortened(word)
        } else {
            word.to_owned()
        };
        if text_width(&line) + text_width(&word) <= LONGEST_LINE {
            line.push(' ');
            line.push_str(&word);
        } else {
            lines.push(line);
            line = word;
        }
    }
    lines.push(line);
    lines
}
