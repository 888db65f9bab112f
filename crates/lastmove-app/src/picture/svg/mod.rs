//! A figure as SVG: the verdict, the picture, its legend and its notes.

mod canvas;
mod plot;

use canvas::{Canvas, MARKERS};

use super::figure::{Body, Diagram, Figure, Grid, Kind, Line, Node, legend, shortened, text_width};
use super::layout::{self, Route};
use crate::view::escape::xml;

/// A map with more lines than this for each box is a tangle, and reads better as a grid.
const MOST_EDGES_EACH: usize = 3;

const MARGIN: f64 = 20.0;
const LONGEST_LINE: f64 = 900.0;

pub fn write(figure: &Figure) -> String {
    let mut notes = figure.notes.clone();
    let [body, key] = match &figure.body {
        Body::Diagram(diagram)
            if !diagram.is_layered
                && diagram.edges.len() > (MOST_EDGES_EACH * diagram.nodes.len()).max(40) =>
        {
            notes.push(
                "The lines are too many to draw, so each is a cell: it leads from its row to its column."
                    .into(),
            );
            [
                draw_grid(&as_grid(diagram)),
                draw_legend(&figure.nodes(), None),
            ]
        }
        Body::Diagram(diagram) => [
            draw_diagram(diagram),
            draw_legend(&figure.nodes(), Some(diagram)),
        ],
        Body::Grid(grid) => [draw_grid(grid), draw_legend(&figure.nodes(), None)],
        Body::Plot(plot) => plot::draw(plot),
    };
    let mut page = Canvas::default();
    page.append(&paragraphs(&figure.headline, r#"font-weight="bold""#), 0.0);
    page.append(&body, 20.0);
    page.append(
        &paragraphs(&["Legend".into()], r#"font-weight="bold""#),
        24.0,
    );
    page.append(&key, 8.0);
    page.append(&paragraphs(&notes, ""), 12.0);
    let [width, height] = page.most.map(|most| (most + 2.0 * MARGIN).ceil());
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="-{MARGIN} -{MARGIN} {width} {height}" font-family="Helvetica, Arial, 'Noto Sans', sans-serif" font-size="13" fill="#111" role="img">
<title>{}</title>
{MARKERS}
<rect x="-{MARGIN}" y="-{MARGIN}" width="{width}" height="{height}" fill="#fff"/>
{}</svg>
"##,
        xml(&figure
            .headline
            .iter()
            .chain(notes.first())
            .cloned()
            .collect::<Vec<_>>()
            .join(" ")),
        page.elements
    )
}

fn paragraphs(sentences: &[String], attributes: &str) -> Canvas {
    let mut lines = Vec::new();
    for sentence in sentences {
        lines.push(String::new());
        for word in sentence.split(' ').map(|word| {
            if text_width(word) > LONGEST_LINE {
                shortened(word)
            } else {
                word.into()
            }
        }) {
            match lines
                .last_mut()
                .filter(|line| text_width(line) + text_width(&word) <= LONGEST_LINE)
            {
                Some(line) => line.extend([" ", &word]),
                None => lines.push(word),
            }
        }
    }
    let mut canvas = Canvas::default();
    lines.iter().zip(0..).for_each(|(line, row)| {
        canvas.text([0.0, 19.0 * f64::from(row)], 1, line.trim(), attributes)
    });
    canvas
}

fn draw_diagram(diagram: &Diagram) -> Canvas {
    let (layout, mut canvas) = (layout::of(diagram), Canvas::default());
    let mut edges: Vec<_> = diagram.edges.iter().zip(&layout.routes).collect();
    edges.sort_by_key(|(edge, _)| edge.line);
    edges
        .iter()
        .for_each(|(edge, route)| canvas.route(route, edge.line, diagram.is_directed));
    for (edge, route) in edges.iter().filter(|(edge, _)| !edge.label.is_empty()) {
        let label = shortened(&edge.label);
        canvas.rectangle(
            route.label_at,
            [text_width(&label) + 2.0, 15.0],
            r##"fill="#fff" opacity="0.9""##,
        );
        canvas.text(route.label_at, 0, &label, r#"font-style="italic""#);
    }
    diagram
        .nodes
        .iter()
        .zip(&layout.centres)
        .for_each(|(node, &centre)| canvas.node(node, centre, node.size()));
    canvas
}

fn as_grid(diagram: &Diagram) -> Grid {
    let mut order: Vec<usize> = (0..diagram.nodes.len()).collect();
    order.sort_by_key(|&node| {
        (
            diagram.nodes[node].label.parse::<i64>().ok(),
            &diagram.nodes[node].label,
        )
    });
    let place = |node: usize| order.iter().position(|&other| other == node).unwrap_or(0);
    let mut cells = Vec::new();
    for edge in diagram.edges.iter().filter(|edge| edge.line != Line::Used) {
        let cell = Node {
            is_best: edge.line == Line::Best,
            ..Node::new(edge.count.to_string(), Kind::Step)
        };
        cells.extend(
            (!diagram.is_directed).then(|| ([place(edge.to), place(edge.from)], cell.clone())),
        );
        cells.push(([place(edge.from), place(edge.to)], cell));
    }
    let rows: Vec<Node> = order
        .iter()
        .map(|&node| diagram.nodes[node].clone())
        .collect();
    Grid {
        columns: rows
            .iter()
            .map(|node| Node::new(&node.label, Kind::Step))
            .collect(),
        rows,
        cells,
    }
}

fn draw_grid(grid: &Grid) -> Canvas {
    let mut canvas = Canvas::default();
    let widest = |nodes: &mut dyn Iterator<Item = &Node>| {
        nodes
            .map(|node| text_width(&node.lines()[0]))
            .fold(16.0, f64::max)
    };
    let (width, height) = (
        widest(
            &mut grid
                .cells
                .iter()
                .map(|(_, cell)| cell)
                .filter(|cell| !cell.is_best),
        ) + 12.0,
        28.0,
    );
    let (row_width, column_width) = (
        widest(&mut grid.rows.iter()) + 18.0,
        widest(&mut grid.columns.iter()),
    );
    for (index, row) in grid.rows.iter().enumerate() {
        let y = height * index as f64;
        if index % 2 == 0 {
            let length = width * grid.columns.len() as f64;
            canvas.rectangle(
                [(length - width) / 2.0, y],
                [length, height],
                r##"fill="#f1f1f1""##,
            );
        }
        match row.kind {
            Kind::Step => canvas.text(
                [-width / 2.0 - 8.0, y],
                -1,
                &row.lines()[0],
                r#"font-weight="bold""#,
            ),
            _ => canvas.node(
                row,
                [-(width + row_width) / 2.0 - 8.0, y],
                [row_width, height - 4.0],
            ),
        }
    }
    for (index, column) in grid.columns.iter().enumerate() {
        let ([x, y], label) = ([width * index as f64, -height], &column.lines()[0]);
        if column_width < width {
            canvas.text([x, y], 0, label, r#"font-weight="bold""#);
        } else {
            canvas.text(
                [x, y + 8.0],
                1,
                label,
                &format!(
                    r#"font-weight="bold" transform="rotate(-90 {x:.1} {:.1})""#,
                    y + 8.0
                ),
            );
            canvas.cover([x, y - column_width / 2.0], [width, column_width]);
        }
    }
    let mut cells: Vec<_> = grid.cells.iter().collect();
    cells.sort_by_key(|(_, cell)| cell.is_here || cell.is_best);
    canvas.add(r#"<g class="grid">"#);
    for ([row, column], cell) in cells {
        let cell_width = if cell.is_best {
            width + 12.0
        } else {
            width - 3.0
        };
        canvas.node(
            cell,
            [width * *column as f64, height * *row as f64],
            [cell_width, height - 3.0],
        );
    }
    canvas.add("</g>");
    canvas
}

fn draw_legend(nodes: &[&Node], diagram: Option<&Diagram>) -> Canvas {
    let (mut canvas, mut index) = (Canvas::default(), 0);
    let mut entry = |canvas: &mut Canvas, meaning: &str| {
        let [x, y] = [300.0 * f64::from(index % 2), 30.0 * f64::from(index / 2)];
        canvas.text([x + 30.0, y], 1, meaning, "");
        index += 1;
        [x, y]
    };
    for (sample, meaning) in legend(nodes) {
        let centre = entry(&mut canvas, meaning);
        canvas.node(&sample, centre, [36.0, 20.0]);
    }
    for (line, meaning) in [(Line::Best, "a best move"), (Line::Used, "used up")] {
        if let Some(diagram) =
            diagram.filter(|diagram| diagram.edges.iter().any(|edge| edge.line == line))
        {
            let [x, y] = entry(&mut canvas, meaning);
            canvas.route(
                &Route {
                    points: vec![[x - 18.0, y], [x + 18.0, y]],
                    is_curve: false,
                    label_at: [x, y],
                },
                line,
                diagram.is_directed,
            );
        }
    }
    canvas
}
