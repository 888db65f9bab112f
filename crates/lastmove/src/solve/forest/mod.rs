//! Geography on a forest, from every start.
//!
//! Leaves are peeled off until only roots are left. That order has children before parents, which
//! gives the value of every downward move; the reverse order gives the upward ones.

mod counts;
mod peeling;

use counts::TwoBitCounts;
pub(crate) use peeling::Forest;

use crate::answer::Convention;
use crate::collections::prefetch::AHEAD;
use crate::machine::cpu::Cpu;

/// Whether the moves along an edge win.
#[derive(Debug, Clone, Copy, Default)]
struct Crossing {
    down_wins: bool,
    up_wins: bool,
}

impl Forest {
    /// Every vertex but the roots, children before parents.
    pub fn order(&self) -> Vec<u32> {
        self.edges.iter().map(|&[child, _]| child).collect()
    }

    /// Roots the graph, or returns `None` if it has a cycle, a loop or a parallel edge.
    pub fn peel(vertices: usize, edges: &[[u32; 2]]) -> Option<Self> {
        if edges.len() >= vertices.max(1) {
            return None;
        }
        Cpu::best().run(
            #[inline(always)]
            |_| peeling::peel(vertices, edges),
        )
    }

    pub fn verdicts(&self, convention: Convention) -> ForestVerdicts<'_> {
        let mut verdicts = ForestVerdicts {
            forest: self,
            stuck_wins: convention.is_misere(),
            wins: TwoBitCounts::new(self.vertices),
            crossings: vec![Crossing::default(); self.edges.len()],
        };
        Cpu::best().run(
            #[inline(always)]
            |_| verdicts.judge_moves(),
        );
        verdicts
    }
}

/// The value of every start and every move in a forest.
#[derive(Debug)]
pub(crate) struct ForestVerdicts<'a> {
    forest: &'a Forest,
    stuck_wins: bool,
    /// The winning moves of each vertex.
    wins: TwoBitCounts,
    crossings: Vec<Crossing>,
}

impl ForestVerdicts<'_> {
    #[inline(always)]
    fn judge_moves(&mut self) {
        let Forest { degrees, edges, .. } = self.forest;
        let (wins, stuck_wins) = (&mut self.wins, self.stuck_wins);
        let wins_by_being_stuck = |vertex| stuck_wins && !degrees.exceeds(vertex, 1);
        for (index, crossing) in self.crossings.iter_mut().enumerate() {
            wins.prefetch_ends(edges, index + AHEAD);
            let [child, parent] = edges[index];
            crossing.down_wins = !wins.exceeds(child, 0) & !wins_by_being_stuck(child);
            wins.add_if(crossing.down_wins, parent);
        }
        for (index, crossing) in self.crossings.iter_mut().enumerate().rev() {
            wins.prefetch_ends(edges, index.wrapping_sub(AHEAD));
            let [child, parent] = edges[index];
            // The move back down is barred, so if that wins, the parent needs a second win.
            let has_other_win = wins.exceeds(parent, crossing.down_wins.into());
            crossing.up_wins = !has_other_win & !wins_by_being_stuck(parent);
            wins.add_if(crossing.up_wins, child);
        }
    }

    /// For each vertex, whether the player to move wins if play starts there.
    pub fn starts(&self) -> impl Iterator<Item = bool> {
        (0..self.forest.vertices as u32).map(|start| {
            let wins_by_being_stuck = self.stuck_wins && !self.forest.degrees.exceeds(start, 0);
            self.wins.exceeds(start, 0) | wins_by_being_stuck
        })
    }

    /// The same verdicts, to be looked up a move at a time.
    pub fn by_move(self) -> MoveVerdicts {
        let mut above = vec![None; self.forest.vertices];
        for (&[child, parent], crossing) in self.forest.edges.iter().zip(self.crossings) {
            above[child as usize] = Some((parent, crossing));
        }
        MoveVerdicts { above }
    }

    /// Each neighbour of a vertex, in no order, and whether moving there wins.
    pub fn moves(&self, from: u32) -> impl Iterator<Item = (u32, bool)> {
        let edges = self.forest.edges.iter().zip(&self.crossings);
        edges.filter_map(move |(&[child, parent], crossing)| {
            if parent == from {
                Some((child, crossing.down_wins))
            } else if child == from {
                Some((parent, crossing.up_wins))
            } else {
                None
            }
        })
    }
}

#[derive(Debug)]
pub(crate) struct MoveVerdicts {
    /// Each vertex's parent, and the edge to it.
    above: Vec<Option<(u32, Crossing)>>,
}

impl MoveVerdicts {
    /// Whether the move along an edge wins.
    pub fn wins(&self, from: u32, to: u32) -> bool {
        match (self.above[from as usize], self.above[to as usize]) {
            (_, Some((parent, crossing))) if parent == from => crossing.down_wins,
            (Some((parent, crossing)), _) if parent == to => crossing.up_wins,
            _ => unreachable!("a move follows an edge"),
        }
    }
}
