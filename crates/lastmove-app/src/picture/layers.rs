//! A diagram without cycles, from left to right.
//!
//! Each box stands one column after the last that leads to it, and hangs from that as in a tree.
//! Any other line has a lane of its own through the columns between its ends, so none crosses a box.

use super::figure::{Diagram, Point, Size};

const COLUMN_GAP: f64 = 52.0;
const ROW_GAP: f64 = 10.0;

/// A box, or a line's lane in one column. The first slots are the diagram's nodes.
struct Slot {
    column: usize,
    size: Size,
    children: Vec<usize>,
    middle: f64,
}

pub struct Layers {
    slots: Vec<Slot>,
    /// For each edge, its slots from end to end.
    ways: Vec<Vec<usize>>,
    /// Where each column begins, and where one more would.
    lefts: Vec<f64>,
}

/// Each node's column, unless there is a cycle.
fn columns(diagram: &Diagram) -> Option<Vec<usize>> {
    let mut columns = vec![0; diagram.nodes.len()];
    for _ in 0..diagram.nodes.len() {
        let mut is_settled = true;
        for edge in &diagram.edges {
            if columns[edge.to] <= columns[edge.from] {
                columns[edge.to] = columns[edge.from] + 1;
                is_settled = false;
            }
        }
        if is_settled {
            return Some(columns);
        }
    }
    None
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(|other| (0..other).map(move |one| (one, other)))
}

impl Layers {
    pub fn of(diagram: &Diagram) -> Option<Self> {
        let columns = columns(diagram)?;
        let mut layers = Self {
            slots: Vec::new(),
            ways: Vec::new(),
            lefts: vec![0.0],
        };
        for (node, &column) in diagram.nodes.iter().zip(&columns) {
            layers.add_slot(column, node.size());
        }
        let mut has_parent = vec![false; columns.len()];
        for edge in &diagram.edges {
            let mut way = vec![edge.from];
            let mut last = edge.from;
            for column in columns[edge.from] + 1..columns[edge.to] {
                let lane = layers.add_slot(column, [0.0; 2]);
                layers.slots[last].children.push(lane);
                way.push(lane);
                last = lane;
            }
            if last == edge.from && !has_parent[edge.to] {
                has_parent[edge.to] = true;
                layers.slots[last].children.push(edge.to);
            }
            way.push(edge.to);
            layers.ways.push(way);
        }

        let count = columns.iter().max()? + 1;
        for column in 0..count {
            let inside = layers.slots.iter().filter(|slot| slot.column == column);
            let width = inside.map(|slot| slot.size[0]).fold(0.0, f64::max);
            layers.lefts.push(layers.lefts[column] + width + COLUMN_GAP);
        }
        // A strategy's answers keep their order, in which they are looked up.
        if diagram.nodes.iter().all(|node| node.cues.is_empty()) {
            layers.untangle();
        }
        layers.place_all();
        Some(layers)
    }

    /// Swaps two children wherever that leaves fewer crossings, until no swap does.
    fn untangle(&mut self) {
        let mut fewest = self.crossings();
        loop {
            let before = fewest;
            for slot in 0..self.slots.len() {
                let children = self.slots[slot].children.len();
                for (one, other) in pairs(children) {
                    self.slots[slot].children.swap(one, other);
                    let crossings = self.crossings();
                    if crossings < fewest {
                        fewest = crossings;
                    } else {
                        self.slots[slot].children.swap(one, other);
                    }
                }
            }
            if fewest == before || fewest == 0 {
                return;
            }
        }
    }

    fn crossings(&mut self) -> usize {
        self.place_all();
        let hops = self.ways.iter().flat_map(|way| way.windows(2));
        let ends = Vec::from_iter(hops.map(|hop| [&self.slots[hop[0]], &self.slots[hop[1]]]));
        let cross = |&(one, other): &(usize, usize)| {
            let above = |end: usize| ends[one][end].middle - ends[other][end].middle;
            ends[one][0].column == ends[other][0].column && above(0) * above(1) < 0.0
        };
        pairs(ends.len()).filter(cross).count()
    }

    fn place_all(&mut self) {
        let mut free = vec![0.0; self.lefts.len()];
        for slot in 0..self.slots.len() {
            if self.slots[slot].column == 0 {
                self.place(slot, 0.0, &mut free);
            }
        }
    }

    fn add_slot(&mut self, column: usize, size: Size) -> usize {
        self.slots.push(Slot {
            column,
            size,
            children: Vec::new(),
            middle: 0.0,
        });
        self.slots.len() - 1
    }

    /// Puts a slot no higher than `least`, and level with its children if it can be. `free` is where
    /// each column has room from. A picture has few columns, so the recursion is shallow.
    fn place(&mut self, index: usize, least: f64, free: &mut [f64]) {
        let Slot { column, size, .. } = self.slots[index];
        let children = self.slots[index].children.clone();
        let mut middle = least.max(free[column]) + size[1] / 2.0;
        let heights = children.iter().map(|&child| self.slots[child].size[1]);
        let span = heights.map(|height| height + ROW_GAP).sum::<f64>() - ROW_GAP;
        for &child in &children {
            self.place(child, middle - span / 2.0, free);
        }
        if let (Some(&first), Some(&last)) = (children.first(), children.last()) {
            middle = middle.max(self.slots[first].middle.midpoint(self.slots[last].middle));
        }
        self.slots[index].middle = middle;
        free[column] = middle + size[1] / 2.0 + ROW_GAP;
    }

    pub fn centre(&self, node: usize) -> Point {
        let slot = &self.slots[node];
        [self.lefts[slot.column] + slot.size[0] / 2.0, slot.middle]
    }

    /// Cubic curves, one after another: straight to the end of each column, and bent between two.
    pub fn curves(&self, edge: usize) -> Vec<Point> {
        let way = &self.ways[edge];
        let first = &self.slots[way[0]];
        let mut at = [self.lefts[first.column] + first.size[0], first.middle];
        let mut points = vec![at];
        for &next in &way[1..] {
            let next = &self.slots[next];
            let end = [self.lefts[next.column], next.middle];
            let edge_of_column = [end[0] - COLUMN_GAP, at[1]];
            let bend = end[0] - COLUMN_GAP * 0.6;
            points.extend([at, edge_of_column, edge_of_column]);
            points.extend([[bend, at[1]], [bend, end[1]], end]);
            at = end;
        }
        points
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::figure::{Edge, Kind, Node, Stroke};

    fn diagram(nodes: usize, ends: &[[usize; 2]]) -> Diagram {
        let node = |index: usize| Node::new("x".repeat(1 + index % 7), Kind::Step);
        let edge = |&[from, to]: &[usize; 2]| Edge::new(from, to, Stroke::Plain);
        Diagram {
            nodes: (0..nodes).map(node).collect(),
            edges: ends.iter().map(edge).collect(),
            is_directed: true,
            is_layered: true,
        }
    }

    #[test]
    fn no_box_meets_another_or_a_line() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let nodes = rng.usize(2..14);
            let mut ends = Vec::new();
            for to in 1..nodes {
                for _ in 0..rng.usize(1..3) {
                    ends.push([rng.usize(..to), to]);
                }
            }
            let diagram = diagram(nodes, &ends);
            let layers = Layers::of(&diagram).unwrap();
            for (index, node) in diagram.nodes.iter().enumerate() {
                let meets = |centre: Point, size: Size| {
                    let distance = |axis: usize| (layers.centre(index)[axis] - centre[axis]).abs();
                    (0..2)
                        .all(|axis| distance(axis) + 0.01 < (node.size()[axis] + size[axis]) / 2.0)
                };
                for (other, earlier) in diagram.nodes[..index].iter().enumerate() {
                    assert!(!meets(layers.centre(other), earlier.size()), "{ends:?}");
                }
                // A curve stays between its points.
                for edge in 0..ends.len() {
                    for pair in layers.curves(edge).windows(2) {
                        let centre = [0, 1].map(|axis| pair[0][axis].midpoint(pair[1][axis]));
                        let size = [0, 1].map(|axis| (pair[0][axis] - pair[1][axis]).abs());
                        assert!(!meets(centre, size), "{ends:?}");
                    }
                }
            }
        }
    }

    #[test]
    fn a_cycle_has_no_layers() {
        assert!(Layers::of(&diagram(3, &[[0, 1], [1, 2], [2, 1]])).is_none());
        assert!(Layers::of(&diagram(1, &[[0, 0]])).is_none());
    }
}
