//! A drawing, and a walk over the edges of it that still stand.

use crate::answer::Colour;
use crate::collections::lists::Lists;

/// All of the ground is one vertex.
pub(crate) const GROUND: usize = 0;

/// It has no loop, since an edge to a new vertex is the same game.
#[derive(Debug)]
pub(crate) struct Drawing {
    pub ends: Vec<[u32; 2]>,
    pub colours: Vec<Colour>,
    /// For each vertex, its edges.
    pub incident: Lists,
}

impl Drawing {
    pub fn new(mut vertices: usize, mut ends: Vec<[u32; 2]>, colours: Vec<Colour>) -> Self {
        for [_, other] in ends.iter_mut().filter(|[one, other]| one == other) {
            *other = vertices as u32;
            vertices += 1;
        }
        let incident = ends
            .iter()
            .zip(0..)
            .flat_map(|(ends, edge)| ends.map(|end| (end, edge)));
        Self {
            incident: Lists::group(vertices, incident),
            ends,
            colours,
        }
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn other_end(&self, edge: usize, vertex: usize) -> usize {
        let [one, other] = self.ends[edge];
        (one ^ other) as usize ^ vertex
    }
}

/// An edge, by its end that the walk meets later and its end that it meets earlier.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Step {
    pub edge: usize,
    pub upper: usize,
    pub lower: usize,
}

/// A depth-first search from the ground.
pub(crate) struct Walk<'a> {
    pub drawing: &'a Drawing,
    /// The edges that lead to a new vertex, in the order in which they are met.
    pub tree: Vec<Step>,
    /// The edges that close a cycle.
    pub back: Vec<Step>,
    /// For each edge, whether it stands and reaches the ground.
    pub is_grounded: Vec<bool>,
}

impl<'a> Walk<'a> {
    pub fn new(drawing: &'a Drawing, is_standing: &[bool]) -> Self {
        Self::from_vertex(drawing, is_standing, GROUND)
    }

    /// Takes this vertex for the ground.
    pub(super) fn from_vertex(drawing: &'a Drawing, is_standing: &[bool], base: usize) -> Self {
        let mut walk = Self {
            drawing,
            tree: Vec::new(),
            back: Vec::new(),
            is_grounded: vec![false; drawing.len()],
        };
        let mut is_met = vec![false; drawing.incident.len()];
        is_met[base] = true;
        let mut path = vec![(base, drawing.incident[base as u32].iter())];
        while let Some((vertex, edges)) = path.last_mut() {
            let (vertex, Some(&edge)) = (*vertex, edges.next()) else {
                path.pop();
                continue;
            };
            let edge = edge as usize;
            if !is_standing[edge] || std::mem::replace(&mut walk.is_grounded[edge], true) {
                continue;
            }
            let other = drawing.other_end(edge, vertex);
            if std::mem::replace(&mut is_met[other], true) {
                walk.back.push(Step {
                    edge,
                    upper: vertex,
                    lower: other,
                });
            } else {
                walk.tree.push(Step {
                    edge,
                    upper: other,
                    lower: vertex,
                });
                path.push((other, drawing.incident[other as u32].iter()));
            }
        }
        walk
    }

    pub fn is_green(&self, step: &Step) -> bool {
        self.drawing.colours[step.edge] == Colour::Green
    }

    /// Whether each limb is green, or else a tree without green.
    pub fn is_classic(&self) -> bool {
        let mut is_on_green = vec![false; self.drawing.incident.len()];
        for step in &self.tree {
            is_on_green[step.upper] = self.is_green(step);
        }
        let fits =
            |step: &Step| step.lower == GROUND || is_on_green[step.lower] == self.is_green(step);
        let is_in_green = |step: &Step| self.is_green(step) && is_on_green[step.upper];
        self.tree.iter().all(fits) && self.back.iter().all(is_in_green)
    }
}
