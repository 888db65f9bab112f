//! Hackenbush: by the classic theory where that applies, and elsewhere by whole positions.

use std::cmp::Ordering;
use std::rc::Rc;

use num_bigint::BigInt;

use crate::examiner::{CheckBudget, Examiner, Finding, ProofScope, Result, out_of_place, require};
use crate::format::{ProofOutcome, ProofStep, Worth};
use crate::positions::PositionsExaminer;
use crate::positions::rules::{BareOptions, BareRules};

/// A proof by positions lists each move with all its edges.
const MOST_LISTED_EDGES: usize = 4096;

const GREEN: [bool; 2] = [true, true];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BareEdge {
    pub ends: [usize; 2],
    /// By the player.
    pub may_cut: [bool; 2],
}

/// Whether each edge stands, and the player to move: 0 or 1.
type Position = (Vec<bool>, usize);

pub struct BareDrawing {
    edges: Vec<BareEdge>,
    /// For each vertex, its edges with their other ends. The last vertex is all of the ground.
    incident: Vec<Vec<(usize, usize)>>,
    misere: bool,
}

/// What stands on a vertex, and on all that a depth-first search meets from there.
#[derive(Clone, Default)]
struct Growth {
    nimber: usize,
    /// A numerator over so many binary places.
    number: (BigInt, usize),
    /// Whether it has a green edge, another edge, and a cycle.
    has: [bool; 3],
    /// The least depth that an edge leads back to.
    lowest: usize,
}

impl Growth {
    /// Adds another that stands on an edge from this one's vertex, which is at this depth.
    fn add(&mut self, upper: Self, edge: BareEdge, depth: usize) {
        let is_in_cycle = upper.lowest <= depth;
        self.lowest = self.lowest.min(upper.lowest);
        let own = [edge.may_cut == GREEN, edge.may_cut != GREEN, is_in_cycle];
        self.has = [0, 1, 2].map(|kind| self.has[kind] || upper.has[kind] || own[kind]);
        if edge.may_cut == GREEN {
            // The fusion principle, and the colon principle.
            self.nimber ^= if is_in_cycle {
                upper.nimber ^ 1
            } else {
                upper.nimber + 1
            };
            return;
        }
        // For x on a blue edge: (x + n) / 2^(n - 1), with the least n from 1 on for which x + n > 1.
        let sign = if edge.may_cut[0] { 1 } else { -1 };
        let (numerator, places): (BigInt, _) = (upper.number.0 * sign, upper.number.1);
        let steps = usize::try_from(((-&numerator) >> places) + 2)
            .unwrap_or(0)
            .max(1);
        let branch = (numerator + (BigInt::from(steps) << places)) * sign;
        let (own, own_places) = std::mem::take(&mut self.number);
        let places = places + steps - 1;
        let most = places.max(own_places);
        let sum: BigInt = (own << (most - own_places)) + (branch << (most - places));
        let spare = sum
            .trailing_zeros()
            .map_or(most, |zeros| most.min(zeros as usize));
        self.number = (sum >> spare, most - spare);
    }
}

impl BareDrawing {
    pub fn new(edges: Vec<BareEdge>, is_ground: &[bool], misere: bool) -> Self {
        let mut incident = vec![Vec::new(); is_ground.len() + 1];
        for (index, edge) in edges.iter().enumerate() {
            let [one, other] = edge
                .ends
                .map(|end| if is_ground[end] { is_ground.len() } else { end });
            incident[one].push((index, other));
            incident[other].push((index, one));
        }
        Self {
            edges,
            incident,
            misere,
        }
    }

    /// Which of the standing edges reach the ground. If each part on the ground is green, or else a
    /// tree without green, it also gives all that stands on the ground.
    fn survey(&self, is_standing: &[bool]) -> (Vec<bool>, Option<Growth>) {
        let ground = self.incident.len() - 1;
        let mut is_grounded = vec![false; self.edges.len()];
        let mut depths = vec![None; self.incident.len()];
        depths[ground] = Some(0);
        let bare = |lowest| Growth {
            lowest,
            ..Growth::default()
        };
        // Each vertex from the ground up: its edges that are left, the edge to it, and its growth.
        let mut path = vec![(self.incident[ground].iter(), 0, bare(0))];
        let mut is_classic = true;
        loop {
            let depth = path.len() - 1;
            let (edge, upper) = match path[depth].0.next() {
                Some(&(edge, _)) if !is_standing[edge] || is_grounded[edge] => continue,
                Some(&(edge, other)) => {
                    is_grounded[edge] = true;
                    match depths[other] {
                        None => {
                            depths[other] = Some(depth + 1);
                            path.push((self.incident[other].iter(), edge, bare(depth + 1)));
                            continue;
                        }
                        // A loop is played as an edge to a leaf is.
                        Some(same) if same == depth => (edge, bare(depth + 1)),
                        Some(lower) => (edge, bare(lower)),
                    }
                }
                None => match path.remove(depth) {
                    (_, _, whole) if depth == 0 => {
                        return (is_grounded, is_classic.then_some(whole));
                    }
                    (_, edge, growth) => (edge, growth),
                },
            };
            let depth = path.len() - 1;
            let lower = &mut path[depth].2;
            if depth == 0 {
                lower.has = [false; 3];
            }
            lower.add(upper, self.edges[edge], depth);
            let [has_green, has_other, has_cycle] = lower.has;
            is_classic &= !(has_other && (has_green || has_cycle));
        }
    }

    /// A number decides by its sign, and else the nimber does.
    fn mover_wins(&self, (is_standing, mover): &Position) -> Option<bool> {
        let whole = self.survey(is_standing).1.filter(|_| !self.misere)?;
        Some(match whole.number.0.cmp(&BigInt::ZERO) {
            Ordering::Equal => whole.nimber != 0,
            sign => sign.is_gt() == (*mover == 0),
        })
    }

    /// Parallel edges of one colour lie side by side, and are one move.
    fn moves(&self, (is_standing, mover): &Position) -> impl Iterator<Item = Position> {
        let is_legal = |&edge: &usize| is_standing[edge] && self.edges[edge].may_cut[*mover];
        let mut cuts = Vec::from_iter((0..self.edges.len()).filter(is_legal));
        cuts.dedup_by_key(|edge| self.edges[*edge]);
        cuts.into_iter().map(move |edge| {
            let mut after = is_standing.clone();
            after[edge] = false;
            (self.survey(&after).0, 1 - mover)
        })
    }
}

impl BareRules for Rc<BareDrawing> {
    type Position = Position;

    fn size(&self) -> usize {
        self.edges.len()
    }

    fn name(&mut self, (is_standing, mover): &Position) -> Result<String> {
        let marks = self
            .edges
            .iter()
            .zip(is_standing)
            .map(|(edge, stands)| match edge.may_cut {
                _ if !stands => '.',
                GREEN => 'G',
                [true, _] => 'B',
                _ => 'R',
            });
        Ok(format!("{} {}", mover + 1, String::from_iter(marks)))
    }

    fn options(&mut self, position: &Position) -> Result<BareOptions<Position>> {
        require!(
            self.edges.len() <= MOST_LISTED_EDGES,
            "the moves are too many to list"
        );
        Ok(BareOptions::plain(self.moves(position), self.misere))
    }

    fn plain_worth(&mut self, position: &Position) -> Result<Option<Worth>> {
        let is_stuck = self.moves(position).next().is_none();
        let wins = if is_stuck {
            Some(self.misere)
        } else {
            self.mover_wins(position)
        };
        Ok(wins.map(Worth::win_if))
    }
}

pub struct HackenbushExaminer {
    drawing: Rc<BareDrawing>,
    root: Position,
    positions: PositionsExaminer<Rc<BareDrawing>>,
    /// Once there is a step: whether it is the closed form.
    is_by_theory: Option<bool>,
}

impl HackenbushExaminer {
    pub fn new(drawing: BareDrawing, root: Position) -> Self {
        let drawing = Rc::new(drawing);
        Self {
            positions: PositionsExaminer::new(Rc::clone(&drawing), root.clone(), 0),
            drawing,
            root,
            is_by_theory: None,
        }
    }
}

impl Examiner for HackenbushExaminer {
    fn size(&self) -> usize {
        self.positions.size()
    }

    fn step(&mut self, step: ProofStep, line: usize, budget: &CheckBudget) -> Result<()> {
        let is_closed_form = step == ProofStep::ClosedForm {};
        match self.is_by_theory.replace(is_closed_form) {
            None if is_closed_form => Ok(()),
            None | Some(false) => self.positions.step(step, line, budget),
            Some(true) => out_of_place(),
        }
    }

    fn conclude(&mut self, scope: ProofScope, budget: &CheckBudget) -> Result<Finding> {
        if self.is_by_theory != Some(true) {
            return self.positions.conclude(scope, budget);
        }
        let outcome = |position| self.drawing.mover_wins(position).map(ProofOutcome::win_if);
        require!(
            outcome(&self.root).is_some(),
            "the classic theory does not apply here"
        );
        if scope == ProofScope::Position {
            return Ok(Finding::of_outcome(outcome(&self.root)));
        }
        let mut moves = Vec::new();
        for after in self.drawing.moves(&self.root) {
            budget.poll()?;
            moves.push(
                self.drawing
                    .mover_wins(&after)
                    .map(|wins| ProofOutcome::win_if(!wins)),
            );
        }
        Ok(Finding::of_moves(moves, ProofOutcome::Loss))
    }
}
