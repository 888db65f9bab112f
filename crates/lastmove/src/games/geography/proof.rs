//! Proofs of geography: the step that each polynomial method gives, and else those of a network.

use lastmove_check::examiner::Examiner;
use lastmove_check::format::ProofStep;
use lastmove_check::geography::GeographyExaminer;
use lastmove_check::geography::board::{BareGeography, GeographyKind};

use super::game::GeographyArena;
use super::rules::{Burn, GeographyRules};
use super::shortcuts::{ResidualGraph, easy_components, simplified};
use crate::answer::{Convention, Outcome, Result};
use crate::arena::{Proofs, Question};
use crate::collections::lists::{Lists, Side};
use crate::prove::claim::{Claim, Sink, from_fault, out_of_budget};
use crate::prove::trails;
use crate::question::Meter;
use crate::solve::forest::Forest;
use crate::solve::matching::Matching;

/// The position as the checker sees it.
fn board(rules: &GeographyRules, convention: Convention) -> Result<BareGeography<'_>> {
    let whole = BareGeography {
        rules: GeographyKind {
            is_directed: rules.directed,
            burns_edges: rules.burn == Burn::Edge,
            misere: convention.is_misere(),
        },
        vertices: rules.vertices(),
        edges: rules.graph.edges[..].into(),
        token: None,
    };
    whole.after(&rules.path).map_err(from_fault)
}

impl Proofs for GeographyArena {
    fn prove(&mut self, claim: &Claim, sink: &mut Sink, meter: &Meter) -> Result<()> {
        let matching = self.matching.take();
        let rules = &self.rules;
        let targets = rules.targets();
        if targets.is_empty() {
            return Ok(());
        }
        if let Some(forest) = self.forest() {
            return sink.step(&ProofStep::Forest(forest.order()));
        }
        let index_of = |name: &str| targets.binary_search(&rules.graph.names.find(name)?).ok();
        let mut prover = MoveProver {
            rules,
            board: board(rules, claim.convention)?,
            needed: claim.needed(targets.len(), index_of),
            targets: &targets,
            sink,
            meter,
        };
        match (rules.burn, claim.convention) {
            _ if rules.directed => {}
            (Burn::Vertex, Convention::Normal) => return prover.by_matching(matching),
            (Burn::Edge, Convention::Normal) => prover.by_kernels(claim.outcome)?,
            (_, Convention::Misere) => prover.by_trees()?,
        }
        if prover.needed.is_empty() {
            return Ok(());
        }
        trails::prove(prover.board.trails(), &prover.needed, prover.sink, meter)
    }

    fn examiner(&mut self, question: Question) -> Result<Box<dyn Examiner + '_>> {
        let board = board(&self.rules, question.convention)?;
        Ok(Box::new(GeographyExaminer::new(board)))
    }
}

struct MoveProver<'a, 'b> {
    rules: &'a GeographyRules,
    board: BareGeography<'a>,
    targets: &'a [u32],
    /// The moves that are still to be proved: indices of targets, with their outcomes.
    needed: Vec<(usize, Outcome)>,
    sink: &'a mut Sink<'b>,
    meter: &'a Meter,
}

impl MoveProver<'_, '_> {
    fn needed_targets(&self) -> impl Iterator<Item = u32> {
        self.needed.iter().map(|&(index, _)| self.targets[index])
    }

    fn by_matching(&mut self, known: Option<Matching>) -> Result<()> {
        let vertices = self.board.vertices;
        let neighbours = Lists::of_edges(vertices, &self.rules.edges_left(), Side::Neighbours);
        let matching = known.unwrap_or_else(|| Matching::maximum(&neighbours));
        let step = matching.certificate(&neighbours, self.needed_targets());
        self.sink.step(&ProofStep::Matching(step))
    }

    fn by_trees(&mut self) -> Result<()> {
        let mut edges = match self.rules.burn {
            Burn::Vertex => simplified(&self.rules.edges_left()),
            Burn::Edge => self.board.edges.to_vec(),
        };
        let wanted: Vec<u32> = self.needed_targets().collect();
        let is_easy = easy_components(self.board.vertices, &edges, &wanted, Convention::Misere);
        self.needed
            .retain(|&(index, _)| !is_easy[self.targets[index] as usize]);
        if self.needed.len() == wanted.len() {
            return Ok(());
        }
        edges.retain(|&[end, _]| is_easy[end as usize]);
        let forest =
            Forest::peel(self.board.vertices, &edges).expect("the easy components are trees");
        self.sink.step(&ProofStep::Forest(forest.order()))
    }

    fn by_kernels(&mut self, outcome: Outcome) -> Result<()> {
        if self.board.token.is_some() && outcome == Outcome::Loss {
            if self.write_kernel(Vec::new())? {
                self.needed.clear();
            }
            return Ok(());
        }
        let mut left = Vec::new();
        for (index, outcome) in std::mem::take(&mut self.needed) {
            let mut after = vec![self.targets[index]];
            if outcome == Outcome::Loss {
                after.extend(self.winning_reply(after[0])?);
            }
            let has_line = outcome == Outcome::Win || after.len() == 2;
            if !(has_line && self.write_kernel(after)?) {
                left.push((index, outcome));
            }
        }
        self.needed = left;
        Ok(())
    }

    fn residual<'a>(&'a self, board: &'a BareGeography, targets: &'a [u32]) -> ResidualGraph<'a> {
        ResidualGraph {
            rules: self.rules,
            edges: &board.edges,
            from: board.token,
            targets,
            convention: Convention::Normal,
        }
    }

    /// `None` unless the move leads into a bipartite component.
    fn winning_reply(&self, first: u32) -> Result<Option<u32>> {
        let board = self.board.clone().after(&[first]).map_err(from_fault)?;
        let replies = board.targets();
        let arrivals = self.residual(&board, &replies).without_search(self.meter);
        let mut judged = replies.iter().zip(arrivals.outcomes);
        Ok(judged.find_map(|(&reply, outcome)| (outcome == Outcome::Loss).then_some(reply)))
    }

    /// Returns false if the component that these moves lead into is not bipartite.
    fn write_kernel(&mut self, after: Vec<u32>) -> Result<bool> {
        let board = self.board.clone().after(&after).map_err(from_fault)?;
        let token = board.token.expect("the token is placed");
        let null_vector = self.residual(&board, &[]).kernel_through(token, self.meter);
        if self.meter.is_spent() {
            return Err(out_of_budget());
        }
        let Some(null_vector) = null_vector else {
            return Ok(false);
        };
        let mut vertices = own_side(&board, token);
        vertices.retain(|&vertex| null_vector[vertex as usize]);
        self.sink.step(&ProofStep::Kernel { after, vertices })?;
        Ok(true)
    }
}

/// The vertices at an even distance from this one.
fn own_side(board: &BareGeography, first: u32) -> Vec<u32> {
    let neighbours = Lists::of_edges(board.vertices, &board.edges, Side::Neighbours);
    let mut is_met = vec![false; board.vertices];
    let mut waiting = vec![(first, true)];
    let mut side = Vec::new();
    while let Some((vertex, is_even)) = waiting.pop() {
        if !std::mem::replace(&mut is_met[vertex as usize], true) {
            side.extend(is_even.then_some(vertex));
            waiting.extend(neighbours[vertex].iter().map(|&other| (other, !is_even)));
        }
    }
    side
}
