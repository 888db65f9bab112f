//! A figure in Graphviz's language.

use super::board;
use super::charts::plot_as_grid;
use super::figure::{Body, Diagram, Edge, Figure, Grid, Node, NodeKind, Stroke, legend, shortened};
use crate::view::escape::{dot, xml};

/// Graphviz wraps no text, so a sentence is cut after so many characters.
const LONGEST_SENTENCE: usize = 300;

const FONT: &str = r#"fontname="sans-serif""#;

pub fn write(figure: &Figure) -> String {
    let mut notes = figure.notes.clone();
    let statements = match &figure.body {
        Body::Diagram(diagram) => diagram_statements(diagram),
        Body::Grid(grid) => grid_statements(grid),
        Body::Board(board) => grid_statements(&board::as_grid(board)),
        Body::Plot(plot) => {
            let grid = plot_as_grid(plot);
            notes.push("A heap is its row plus its column.".into());
            if grid.cells.len() < plot.values.len() {
                notes.push(format!("Cut to the first {} heaps.", grid.cells.len()));
            }
            grid_statements(&grid)
        }
    };
    let keyword = match &figure.body {
        Body::Diagram(diagram) if !diagram.is_directed => "graph",
        _ => "digraph",
    };
    let sentences = figure.headline.iter().chain(&notes);
    let caption: String = sentences.map(|sentence| caption_line(sentence)).collect();
    let statements = statements.join("\n  ");
    format!(
        r#"{keyword} lastmove {{
  graph [label="{caption}", labelloc=t, labeljust=l, rankdir=LR, {FONT}]
  node [{FONT}]
  edge [{FONT}]
  {statements}
}}
"#
    )
}

/// `\l` ends a line and aligns it to the left.
fn caption_line(sentence: &str) -> String {
    let kept: String = sentence.chars().take(LONGEST_SENTENCE).collect();
    dot(&kept) + r"\l"
}

fn diagram_statements(diagram: &Diagram) -> Vec<String> {
    let mut statements = Vec::new();
    for (index, node) in diagram.nodes.iter().enumerate() {
        statements.push(format!("n{index} [{}]", node_attributes(node)));
    }
    let arrow = if diagram.is_directed { "->" } else { "--" };
    for edge @ Edge { from, to, .. } in &diagram.edges {
        let attributes = edge_attributes(edge);
        statements.push(format!("n{from} {arrow} n{to} [{attributes}]"));
    }
    if !diagram.is_layered {
        // Layers would take minutes on a dense map.
        statements.push("graph [layout=neato, overlap=false]".into());
    }
    statements.push(legend_statement(&legend(&diagram.nodes)));
    statements
}

/// The style of a box's border, unless that is plain.
fn border_style(kind: NodeKind) -> Option<&'static str> {
    match kind {
        NodeKind::Win | NodeKind::Word => Some("rounded"),
        NodeKind::Unknown | NodeKind::Cut => Some("dashed"),
        NodeKind::Used => Some("dotted"),
        NodeKind::Loss | NodeKind::Draw | NodeKind::Tie | NodeKind::Step | NodeKind::Unjudged => {
            None
        }
    }
}

fn node_attributes(node: &Node) -> String {
    let lines: Vec<_> = node.lines().iter().map(|line| dot(line)).collect();
    let label = lines.join(r"\n");
    let is_hexagon = node.kind.is_hexagon();
    let shape = if is_hexagon { "hexagon" } else { "box" };
    let style = match border_style(node.kind) {
        Some(border) => format!("filled,{border}"),
        None => "filled".into(),
    };
    let (fill, ink) = (node.kind.fill(), node.kind.ink());
    let mut attributes = format!(r#"label="{label}", shape={shape}, style="{style}""#);
    attributes += &format!(r#", fillcolor="{fill}", fontcolor="{ink}""#);
    if !node.board.is_empty() {
        attributes += r#", fontname="monospace""#;
    }
    if node.is_here {
        attributes += ", peripheries=2, penwidth=2";
    }
    attributes
}

fn edge_attributes(edge: &Edge) -> String {
    let label = dot(&shortened(&edge.label));
    let look = match edge.stroke {
        Stroke::Plain => r##"color="#777777""##,
        Stroke::Best => "penwidth=3",
        Stroke::Alternative => r##"color="#1a5a96", style=dashed"##,
        Stroke::Used => r##"color="#aaaaaa", style=dotted"##,
    };
    format!(r#"label="{label}", {look}"#)
}

/// A grid is one node, whose label is a table in Graphviz's HTML.
fn grid_statements(grid: &Grid) -> Vec<String> {
    const EMPTY: &str = "<td></td>";
    let mut cells = vec![vec![EMPTY.to_owned(); grid.columns.len()]; grid.rows.len()];
    for ([row, column], node) in &grid.cells {
        let border = if node.is_here { 4 } else { 1 };
        let attributes = format!(r#"border="{border}""#);
        cells[*row][*column] = cell(node.kind, &attributes, &xml(&node.label));
    }
    let headings: String = grid.columns.iter().map(heading).collect();
    let mut lines = vec![format!(
        r#"grid [shape=plain, label=<<table border="0"><tr>{EMPTY}{headings}</tr>"#
    )];
    for (row, cells) in grid.rows.iter().zip(cells) {
        lines.push(format!("<tr>{}{}</tr>", heading(row), cells.concat()));
    }
    lines.push("</table>>]".into());
    lines.push(legend_statement(&legend(grid.nodes())));
    lines
}

fn heading(node: &Node) -> String {
    format!(r#"<td border="0"><b>{}</b></td>"#, xml(&node.label))
}

fn cell(kind: NodeKind, attributes: &str, html: &str) -> String {
    let (fill, ink) = (kind.fill(), kind.ink());
    format!(r#"<td bgcolor="{fill}" {attributes}><font color="{ink}">{html}</font></td>"#)
}

/// One node, so that every layout keeps it together.
fn legend_statement(entries: &[(Node, &str)]) -> String {
    let title = "<tr><td>Legend</td></tr>";
    let rows: String = entries.iter().map(legend_row).collect();
    format!(r#"legend [shape=plain, label=<<table border="0">{title}{rows}</table>>]"#)
}

fn legend_row((sample, meaning): &(Node, &str)) -> String {
    let border = if sample.is_here { 3 } else { 1 };
    let mut attributes = format!(r#"border="{border}""#);
    if let Some(style) = border_style(sample.kind) {
        attributes += &format!(r#" style="{style}""#);
    }
    // A table's cell cannot be a hexagon, so it says so.
    let text = if sample.kind.is_hexagon() {
        format!("hexagon: {meaning}")
    } else {
        sample.first_line() + meaning
    };
    format!("<tr>{}</tr>", cell(sample.kind, &attributes, &text))
}
