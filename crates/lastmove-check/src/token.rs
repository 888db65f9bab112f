//! Tokens on a graph in which nothing is destroyed.

use std::borrow::Cow;
use std::collections::HashSet;

use crate::examiner::{
    CheckBudget, Examiner, Finding, ProofScope, Result, out_of_place, require, require_below,
};
use crate::format::{ProofOutcome, ProofStep};
use crate::lists::FlatLists;
use crate::positions::PositionsExaminer;
use crate::positions::rules::{BareOptions, BareRules};

/// The examiner of play with these tokens. With none, the first move places one.
pub fn examiner<'a>(
    vertices: usize,
    edges: &'a [[u32; 2]],
    tokens: &[u32],
    misere: bool,
) -> Box<dyn Examiner + 'a> {
    let targets = match *tokens {
        [] => (0..vertices as u32).collect(),
        [token] => targets_of(token, edges),
        _ => {
            let rules = BareTokens {
                successors: FlatLists::new(vertices, edges.iter().copied()),
                misere,
            };
            let mut tokens = tokens.to_vec();
            tokens.sort_unstable();
            if misere {
                return Box::new(PositionsExaminer::new(rules, tokens, 0));
            }
            return Box::new(TokenSumExaminer {
                predecessors: FlatLists::new(vertices, edges.iter().map(|&[from, to]| [to, from])),
                rules,
                tokens,
                values: None,
            });
        }
    };
    let examiner = OneTokenExaminer::new(vertices, edges.into(), targets, misere);
    Box::new(examiner)
}

pub struct OneTokenExaminer<'a> {
    vertices: usize,
    edges: Cow<'a, [[u32; 2]]>,
    /// Where each legal move leads.
    targets: Vec<u32>,
    misere: bool,
    /// Once they are checked.
    ranks: Option<Vec<u32>>,
}

fn outcome_of(rank: u32) -> ProofOutcome {
    match rank {
        0 => ProofOutcome::Draw,
        _ => ProofOutcome::win_if(rank.is_multiple_of(2)),
    }
}

impl<'a> OneTokenExaminer<'a> {
    pub fn new(
        vertices: usize,
        edges: Cow<'a, [[u32; 2]]>,
        targets: Vec<u32>,
        misere: bool,
    ) -> Self {
        Self {
            vertices,
            edges,
            targets,
            misere,
            ranks: None,
        }
    }

    pub fn edges(&self) -> &[[u32; 2]] {
        &self.edges
    }

    fn check_ranks(&self, ranks: &[u32]) -> Result<()> {
        require!(
            ranks.len() == self.vertices,
            "there are {} vertices to rank",
            self.vertices
        );
        // For each vertex: `None` without a move, and else whether one bears its label out.
        let mut is_borne_out = vec![None; self.vertices];
        for &[from, to] in self.edges.iter() {
            let own = ranks[from as usize];
            let next = ranks[to as usize];
            let is_right = outcome_of(next).for_opponent() == outcome_of(own) && next <= own;
            let is_allowed = match outcome_of(own) {
                ProofOutcome::Win => true,
                ProofOutcome::Draw => outcome_of(next) != ProofOutcome::Loss,
                ProofOutcome::Loss => is_right,
            };
            require!(
                is_allowed,
                "the move from vertex {from} to {to} belies their ranks"
            );
            *is_borne_out[from as usize].get_or_insert(false) |= is_right;
        }
        for (vertex, (&rank, is_borne_out)) in ranks.iter().zip(is_borne_out).enumerate() {
            let if_stuck = outcome_of(rank) == ProofOutcome::win_if(self.misere);
            require!(
                is_borne_out.unwrap_or(if_stuck),
                "no move bears out the rank of vertex {vertex}"
            );
        }
        Ok(())
    }
}

impl Examiner for OneTokenExaminer<'_> {
    fn size(&self) -> usize {
        self.vertices
    }

    fn step(&mut self, step: ProofStep, _: usize, _: &CheckBudget) -> Result<()> {
        let (ProofStep::Ranks(ranks), None) = (step, &self.ranks) else {
            return out_of_place();
        };
        self.check_ranks(&ranks)?;
        self.ranks = Some(ranks);
        Ok(())
    }

    fn conclude(&mut self, _: ProofScope, _: &CheckBudget) -> Result<Finding> {
        let outcome =
            |&to: &u32| Some(outcome_of(self.ranks.as_ref()?[to as usize]).for_opponent());
        let moves = self.targets.iter().map(outcome).collect();
        Ok(Finding::of_moves(moves, ProofOutcome::win_if(self.misere)))
    }
}

/// The game on all placings of several tokens, each in ascending order.
struct BareTokens {
    successors: FlatLists,
    misere: bool,
}

impl BareTokens {
    fn moves(&self, tokens: &[u32]) -> Vec<Vec<u32>> {
        let mut hops = Vec::new();
        for &from in tokens {
            hops.extend(self.successors.of(from).iter().map(|&to| [from, to]));
        }
        hops.sort_unstable();
        hops.dedup();
        let after = |[from, to]: [u32; 2]| {
            let mut after = tokens.to_vec();
            after[tokens.partition_point(|&token| token < from)] = to;
            after.sort_unstable();
            after
        };
        hops.into_iter().map(after).collect()
    }
}

impl BareRules for BareTokens {
    type Position = Vec<u32>;

    fn size(&self) -> usize {
        self.successors.owners()
    }

    fn name(&mut self, tokens: &Vec<u32>) -> Result<String> {
        Ok(Vec::from_iter(tokens.iter().map(u32::to_string)).join(","))
    }

    fn options(&mut self, tokens: &Vec<u32>) -> Result<BareOptions<Vec<u32>>> {
        Ok(BareOptions::plain(self.moves(tokens), self.misere))
    }
}

/// Several tokens under normal play, by Smith's generalised Grundy values.
struct TokenSumExaminer {
    rules: BareTokens,
    predecessors: FlatLists,
    tokens: Vec<u32>,
    values: Option<SmithValues>,
}

struct SmithValues {
    /// For each vertex, unless it is infinite or has none so far.
    finite: Vec<Option<u32>>,
    /// Each vertex with each finite value that it has a move to.
    reached: HashSet<(u32, u32)>,
}

impl TokenSumExaminer {
    /// The value that a vertex can be given next: the least that it has no move to, if each of its
    /// moves to a vertex without a value can be answered by a move to that value.
    fn next_value(&self, values: &SmithValues, vertex: u32) -> Option<u32> {
        let least = (0..).find(|&value| !values.reached.contains(&(vertex, value)))?;
        let is_answered = |&to: &u32| {
            values.finite[to as usize].is_some() || values.reached.contains(&(to, least))
        };
        let successors = self.rules.successors.of(vertex);
        successors.iter().all(is_answered).then_some(least)
    }

    fn find_values(&self, order: &[u32]) -> Result<SmithValues> {
        let vertices = self.size();
        require_below(order, vertices, "vertex")?;
        let mut values = SmithValues {
            finite: vec![None; vertices],
            reached: HashSet::new(),
        };
        for &vertex in order {
            require!(
                values.finite[vertex as usize].is_none(),
                "vertex {vertex} stands twice"
            );
            let value = self.next_value(&values, vertex);
            require!(value.is_some(), "vertex {vertex} cannot have a value yet");
            values.finite[vertex as usize] = value;
            for &before in self.predecessors.of(vertex) {
                values.reached.extend(value.map(|value| (before, value)));
            }
        }
        for vertex in 0..vertices as u32 {
            let is_missed = values.finite[vertex as usize].is_none()
                && self.next_value(&values, vertex).is_some();
            require!(!is_missed, "vertex {vertex} has a value too");
        }
        Ok(values)
    }

    fn outcome(&self, tokens: &[u32]) -> Option<ProofOutcome> {
        let values = self.values.as_ref()?;
        let mut sum = 0;
        let mut infinite = Vec::new();
        for &token in tokens {
            match values.finite[token as usize] {
                Some(value) => sum ^= value,
                None => infinite.push(token),
            }
        }
        Some(match infinite[..] {
            [] => ProofOutcome::win_if(sum != 0),
            [token] if values.reached.contains(&(token, sum)) => ProofOutcome::Win,
            _ => ProofOutcome::Draw,
        })
    }
}

impl Examiner for TokenSumExaminer {
    fn size(&self) -> usize {
        self.rules.size()
    }

    fn step(&mut self, step: ProofStep, _: usize, _: &CheckBudget) -> Result<()> {
        let (ProofStep::Nimbers(order), None) = (step, &self.values) else {
            return out_of_place();
        };
        self.values = Some(self.find_values(&order)?);
        Ok(())
    }

    fn conclude(&mut self, scope: ProofScope, _: &CheckBudget) -> Result<Finding> {
        if scope == ProofScope::Position {
            return Ok(Finding::of_outcome(self.outcome(&self.tokens)));
        }
        let outcome = |after: Vec<u32>| self.outcome(&after).map(ProofOutcome::for_opponent);
        let moves = self.rules.moves(&self.tokens).into_iter().map(outcome);
        Ok(Finding::of_moves(moves.collect(), ProofOutcome::Loss))
    }
}

/// Whether one token's play ends, as a game of its own, in which the first player wins by any end.
///
/// Each vertex stands for the player to move there, and again for the opponent. Who cannot move wins
/// if that player is the first, and else loses. Where the opponent cannot move, a move leads to one last
/// vertex, so that it is always the same player who is stuck.
pub struct ToTheEnd {
    pub vertices: usize,
    pub edges: Vec<[u32; 2]>,
    pub misere: bool,
}

impl ToTheEnd {
    pub fn new(vertices: usize, moves: &[[u32; 2]], is_first_to_move: bool) -> Self {
        let count = vertices as u32;
        let mut is_stuck = vec![true; vertices];
        let mut edges = Vec::new();
        for &[from, to] in moves {
            is_stuck[from as usize] = false;
            edges.extend([[from, count + to], [count + from, to]]);
        }
        let stuck = (0..count).filter(|&vertex| is_stuck[vertex as usize]);
        edges.extend(stuck.map(|vertex| [count + vertex, 2 * count]));
        Self {
            vertices: 2 * vertices + 1,
            edges,
            misere: is_first_to_move,
        }
    }

    /// Without a token, the first move places it.
    pub fn examiner(self, token: Option<u32>) -> OneTokenExaminer<'static> {
        let count = self.vertices as u32 / 2;
        let targets = match token {
            Some(token) => targets_of(token, &self.edges),
            None => (count..2 * count).collect(),
        };
        OneTokenExaminer::new(self.vertices, self.edges.into(), targets, self.misere)
    }
}

/// Ascending, and each once.
fn targets_of(token: u32, edges: &[[u32; 2]]) -> Vec<u32> {
    let leaving = edges.iter().filter(|edge| edge[0] == token);
    let mut targets: Vec<u32> = leaving.map(|edge| edge[1]).collect();
    targets.sort_unstable();
    targets.dedup();
    targets
}
