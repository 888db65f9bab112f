//! Cells in rows and columns. The first cell's centre is the origin.

use super::canvas::{Anchor, BOLD, Canvas};
use super::legend::{Drawing, Legend};
use crate::picture::figure::{Diagram, Grid, Node, NodeKind, Stroke, text_width};

const ROW_HEIGHT: f64 = 28.0;
const NARROWEST_TEXT: f64 = 16.0;

/// How much wider than its text a column is, and the box that heads a row.
const COLUMN_PADDING: f64 = 12.0;
const HEADING_PADDING: f64 = 18.0;

/// The room between two cells, and between a heading and the cells.
const CELL_GAP: f64 = 3.0;
const HEADING_GAP: f64 = 8.0;

/// A cell with a star juts out of its column by so much, so that the others can stay narrow.
const STAR_WIDTH: f64 = 12.0;

pub fn draw(grid: &Grid) -> Drawing {
    let body = draw_body(grid);
    let legend = Legend::of_nodes(grid.nodes());
    Drawing { body, legend }
}

/// Each node heads a row and a column, and each edge is a cell.
pub fn draw_diagram(diagram: &Diagram) -> Drawing {
    let body = draw_body(&as_grid(diagram));
    let legend = Legend::of_nodes(&diagram.nodes);
    Drawing { body, legend }
}

fn as_grid(diagram: &Diagram) -> Grid {
    let mut sorted: Vec<_> = diagram.nodes.iter().enumerate().collect();
    // Numbers go by their value, so that 9 stands before 10.
    sorted.sort_by_key(|&(_, node)| (node.label.parse::<i64>().ok(), &node.label));
    let mut grid = Grid::default();
    let mut row_of_node = vec![0; sorted.len()];
    for (index, node) in sorted {
        row_of_node[index] = grid.rows.len();
        grid.rows.push(node.clone());
        grid.columns.push(Node::new(&node.label, NodeKind::Step));
    }
    for edge in &diagram.edges {
        if edge.stroke == Stroke::Used {
            continue;
        }
        let from = row_of_node[edge.from];
        let to = row_of_node[edge.to];
        let cell =
            Node::new(edge.count.to_string(), NodeKind::Step).best(edge.stroke == Stroke::Best);
        if !diagram.is_directed {
            grid.cells.push(([to, from], cell.clone()));
        }
        grid.cells.push(([from, to], cell));
    }
    grid
}

fn draw_body(grid: &Grid) -> Canvas {
    let unstarred = grid.nodes().filter(|cell| !cell.is_best);
    let column_width = widest_text(unstarred) + COLUMN_PADDING;
    let mut canvas = Canvas::default();
    draw_rows(&mut canvas, grid, column_width);
    draw_column_headings(&mut canvas, grid, column_width);
    draw_cells(&mut canvas, grid, column_width);
    canvas
}

fn widest_text<'a>(nodes: impl IntoIterator<Item = &'a Node>) -> f64 {
    let widths = nodes.into_iter().map(|node| text_width(&node.first_line()));
    widths.fold(NARROWEST_TEXT, f64::max)
}

/// Each row's heading, and a grey stripe behind every other row.
fn draw_rows(canvas: &mut Canvas, grid: &Grid, column_width: f64) {
    let heading_width = widest_text(&grid.rows) + HEADING_PADDING;
    let length = column_width * grid.columns.len() as f64;
    for (index, heading) in grid.rows.iter().enumerate() {
        let y = ROW_HEIGHT * index as f64;
        if index % 2 == 0 {
            let middle = (length - column_width) / 2.0;
            let stripe = r##"class="stripe" fill="#f1f1f1""##;
            canvas.rectangle([middle, y], [length, ROW_HEIGHT], stripe);
        }
        if heading.kind == NodeKind::Step {
            let end = -column_width / 2.0 - HEADING_GAP;
            canvas.text([end, y], Anchor::End, &heading.first_line(), BOLD);
        } else {
            let middle = -(column_width + heading_width) / 2.0 - HEADING_GAP;
            canvas.node(heading, [middle, y], [heading_width, ROW_HEIGHT - 4.0]);
        }
    }
}

/// If any is too wide for its column, all are turned to read upwards.
fn draw_column_headings(canvas: &mut Canvas, grid: &Grid, column_width: f64) {
    let widest = widest_text(&grid.columns);
    let y = -ROW_HEIGHT;
    for (index, heading) in grid.columns.iter().enumerate() {
        let x = column_width * index as f64;
        let label = heading.first_line();
        if widest < column_width {
            canvas.text([x, y], Anchor::Middle, &label, BOLD);
        } else {
            let foot = y + HEADING_GAP;
            let turned = format!(r#"{BOLD} transform="rotate(-90 {x:.1} {foot:.1})""#);
            canvas.text([x, foot], Anchor::Start, &label, &turned);
            canvas.cover([x, y - widest / 2.0], [column_width, widest]);
        }
    }
}

fn draw_cells(canvas: &mut Canvas, grid: &Grid, column_width: f64) {
    let mut cells: Vec<_> = grid.cells.iter().collect();
    // Those that jut out come last, to lie over their neighbours.
    cells.sort_by_key(|(_, cell)| cell.is_here || cell.is_best);
    canvas.add(r#"<g class="grid">"#);
    for ([row, column], cell) in cells {
        let centre = [column_width * *column as f64, ROW_HEIGHT * *row as f64];
        let width = if cell.is_best {
            column_width + STAR_WIDTH
        } else {
            column_width - CELL_GAP
        };
        canvas.node(cell, centre, [width, ROW_HEIGHT - CELL_GAP]);
    }
    canvas.add("</g>");
}
