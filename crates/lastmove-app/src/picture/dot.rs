//! A figure in Graphviz's language.

use super::charts::plot_as_grid;
use super::figure::{Body, Diagram, Figure, Grid, Kind, Line, Node, legend, shortened};
use crate::view::escape::{dot, xml};

pub fn write(figure: &Figure) -> String {
    let mut notes = figure.notes.clone();
    let of_grid = |grid: &Grid| {
        (
            table(grid),
            legend(&grid.cells.iter().map(|(_, cell)| cell).collect::<Vec<_>>()),
        )
    };
    let (mut lines, key) = match &figure.body {
        Body::Diagram(diagram) => (graph(diagram), legend(&figure.nodes())),
        Body::Grid(grid) => of_grid(grid),
        Body::Plot(plot) => {
            let grid = plot_as_grid(plot);
            notes.push("A heap is its row plus its column.".into());
            notes.extend(
                (grid.cells.len() < plot.values.len())
                    .then(|| format!("Cut to the first {} heaps.", grid.cells.len())),
            );
            of_grid(&grid)
        }
    };
    if matches!(&figure.body, Body::Diagram(diagram) if !diagram.is_layered) {
        // Layers would take minutes on a dense map.
        lines.push("graph [layout=neato, overlap=false]".into());
    }
    lines.push(legend_table(&key));
    let caption: String = figure
        .headline
        .iter()
        .chain(&notes)
        .map(|sentence| dot(&sentence.chars().take(300).collect::<String>()) + "\\l")
        .collect();
    let keyword = if matches!(&figure.body, Body::Diagram(diagram) if !diagram.is_directed) {
        "graph"
    } else {
        "digraph"
    };
    format!(
        "{keyword} lastmove {{\n  graph [label=\"{caption}\", labelloc=t, labeljust=l, rankdir=LR, fontname=\"sans-serif\"]\n  node [fontname=\"sans-serif\"]\n  edge [fontname=\"sans-serif\"]\n  {}\n}}\n",
        lines.join("\n  ")
    )
}

fn look(node: &Node) -> String {
    let [fill, ink] = node.kind.colours();
    let (shape, style) = match node.kind {
        Kind::Win | Kind::Word => ("box", "filled,rounded"),
        Kind::Draw => ("hexagon", "filled"),
        Kind::Unknown | Kind::Cut => ("box", "filled,dashed"),
        Kind::Used => ("box", "filled,dotted"),
        Kind::Loss | Kind::Step => ("box", "filled"),
    };
    let ring = if node.is_here {
        ", peripheries=2, penwidth=2"
    } else {
        ""
    };
    format!(", shape={shape}, style=\"{style}\", fillcolor=\"{fill}\", fontcolor=\"{ink}\"{ring}")
}

fn graph(diagram: &Diagram) -> Vec<String> {
    let node = |(index, node): (usize, &Node)| {
        let lines: Vec<_> = node.lines().iter().map(|line| dot(line)).collect();
        format!("n{index} [label=\"{}\"{}]", lines.join("\\n"), look(node))
    };
    let edges = diagram.edges.iter().map(|edge| {
        let stroke = match edge.line {
            Line::Plain => "color=\"#777777\"",
            Line::Best => "penwidth=3",
            Line::Used => "color=\"#aaaaaa\", style=dotted",
        };
        format!(
            "n{} {} n{} [label=\"{}\", {stroke}]",
            edge.from,
            if diagram.is_directed { "->" } else { "--" },
            edge.to,
            dot(&shortened(&edge.label))
        )
    });
    diagram
        .nodes
        .iter()
        .enumerate()
        .map(node)
        .chain(edges)
        .collect()
}

fn table(grid: &Grid) -> Vec<String> {
    let heading = |node: &Node| format!("<td border=\"0\"><b>{}</b></td>", xml(&node.label));
    let mut rows = vec![vec!["<td></td>".to_owned(); grid.columns.len()]; grid.rows.len()];
    for ([row, column], cell) in &grid.cells {
        let ([fill, ink], border) = (cell.kind.colours(), if cell.is_here { 4 } else { 1 });
        rows[*row][*column] = format!(
            "<td bgcolor=\"{fill}\" border=\"{border}\"><font color=\"{ink}\">{}</font></td>",
            xml(&cell.label)
        );
    }
    let top = format!(
        "grid [shape=plain, label=<<table border=\"0\"><tr><td></td>{}</tr>",
        grid.columns.iter().map(heading).collect::<String>()
    );
    let rows = grid
        .rows
        .iter()
        .zip(rows)
        .map(|(row, cells)| format!("<tr>{}{}</tr>", heading(row), cells.concat()));
    [top]
        .into_iter()
        .chain(rows)
        .chain(["</table>>]".into()])
        .collect()
}

/// One node, so that every layout keeps it together.
fn legend_table(key: &[(Node, &str)]) -> String {
    let row = |(sample, meaning): &(Node, &str)| {
        let ([fill, ink], border) = (sample.kind.colours(), if sample.is_here { 3 } else { 1 });
        let style = match sample.kind {
            Kind::Win | Kind::Word => " style=\"rounded\"",
            Kind::Unknown | Kind::Cut => " style=\"dashed\"",
            Kind::Used => " style=\"dotted\"",
            _ => "",
        };
        let mark = if sample.kind == Kind::Draw {
            "hexagon: "
        } else {
            &sample.lines()[0]
        };
        format!(
            "<tr><td bgcolor=\"{fill}\" border=\"{border}\"{style}><font color=\"{ink}\">{mark}{meaning}</font></td></tr>"
        )
    };
    format!(
        "legend [shape=plain, label=<<table border=\"0\"><tr><td>Legend</td></tr>{}</table>>]",
        key.iter().map(row).collect::<String>()
    )
}
