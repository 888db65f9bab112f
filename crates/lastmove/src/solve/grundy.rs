//! Grundy values of the vertices of a graph, with or without cycles.

use crate::answer::Outcome;
use crate::collections::NONE;
use crate::collections::lists::Lists;

/// The least value that is not among `values`. `seen` is scratch space.
pub(crate) fn mex(values: impl ExactSizeIterator<Item = u32>, seen: &mut Vec<bool>) -> u32 {
    seen.clear();
    seen.resize(values.len() + 1, false);
    for value in values {
        if let Some(slot) = seen.get_mut(value as usize) {
            *slot = true;
        }
    }
    seen.iter().take_while(|&&seen| seen).count() as u32
}

/// The vertices, each after all that it has moves to; or `None` if the graph has a cycle.
pub(crate) fn ends_first(successors: &Lists, predecessors: &Lists) -> Option<Vec<u32>> {
    let vertices = 0..successors.len() as u32;
    let degree = |vertex| successors[vertex].len() as u32;
    let mut open: Vec<u32> = vertices.clone().map(degree).collect();
    let mut order = Vec::from_iter(vertices.filter(|&vertex| open[vertex as usize] == 0));
    let mut next = 0;
    while let Some(&vertex) = order.get(next) {
        next += 1;
        for &before in &predecessors[vertex] {
            open[before as usize] -= 1;
            if open[before as usize] == 0 {
                order.push(before);
            }
        }
    }
    (order.len() == open.len()).then_some(order)
}

/// Grundy values by backward induction, or `None` if the graph has a cycle.
pub(crate) fn acyclic(successors: &Lists, predecessors: &Lists) -> Option<Vec<u32>> {
    let mut values = vec![0; successors.len()];
    let mut seen = Vec::new();
    for vertex in ends_first(successors, predecessors)? {
        let options = successors[vertex].iter().map(|&to| values[to as usize]);
        values[vertex as usize] = mex(options, &mut seen);
    }
    Some(values)
}

/// The value of a vertex that is not labelled: so far, and in the end for good.
const INFINITE: u32 = u32::MAX;

/// Smith's generalised Grundy values (1966), by the labelling of Fraenkel and Yesha.
///
/// A vertex has the value n if it has moves to all lower values and none to n, and each of its
/// other moves can be answered by a move back to an n that was labelled earlier. A vertex that
/// gets no value so is infinite. Each value takes one pass over the edges still in question.
#[derive(Debug)]
pub(crate) struct Generalised {
    values: Vec<u32>,
    /// When each vertex was labelled. A winner who keeps the sum of these least ends the game.
    pub counters: Vec<u32>,
}

impl Generalised {
    pub fn new(successors: &Lists, predecessors: &Lists) -> Self {
        let len = successors.len();
        let mut values = vec![INFINITE; len];
        let mut counters = vec![NONE; len];
        // The last value that each vertex was found to have a move to.
        let mut reaches = vec![NONE; len];
        // For a candidate of this level, its moves that are neither lower nor answerable yet.
        let mut open = vec![0; len];
        // The last level for which each vertex was a candidate.
        let mut level_of = vec![NONE; len];
        // The vertices that have moves to all lower levels.
        let mut candidates: Vec<u32> = (0..len as u32).collect();
        let mut labelled = 0;
        for level in 0.. {
            for &vertex in &candidates {
                let is_open = |&&to: &&u32| values[to as usize] == INFINITE;
                open[vertex as usize] = successors[vertex].iter().filter(is_open).count();
                level_of[vertex as usize] = level;
            }
            let is_ready = |&vertex: &u32| open[vertex as usize] == 0;
            let mut ready: Vec<u32> = candidates.iter().copied().filter(is_ready).collect();
            while let Some(vertex) = ready.pop() {
                values[vertex as usize] = level;
                counters[vertex as usize] = labelled;
                labelled += 1;
                for &answerable in &predecessors[vertex] {
                    let is_labelled = values[answerable as usize] != INFINITE;
                    if is_labelled || reaches[answerable as usize] == level {
                        continue;
                    }
                    reaches[answerable as usize] = level;
                    for &before in &predecessors[answerable] {
                        if level_of[before as usize] != level {
                            continue;
                        }
                        open[before as usize] -= 1;
                        if open[before as usize] == 0 {
                            ready.push(before);
                        }
                    }
                }
            }
            candidates.retain(|&vertex| reaches[vertex as usize] == level);
            if candidates.is_empty() {
                break;
            }
        }
        Self { values, counters }
    }

    /// The vertices whose values are finite, in the order in which they got them.
    pub fn order(&self) -> Vec<u32> {
        let vertices = 0..self.values.len() as u32;
        let mut order: Vec<u32> = vertices
            .filter(|&vertex| self.values[vertex as usize] != INFINITE)
            .collect();
        order.sort_unstable_by_key(|&vertex| self.counters[vertex as usize]);
        order
    }

    /// The outcome of a sum of tokens under normal play.
    pub fn outcome(&self, tokens: &[u32], successors: &Lists) -> Outcome {
        let value = |vertex: u32| self.values[vertex as usize];
        let values = tokens.iter().map(|&token| value(token));
        let finite = values.filter(|&value| value != INFINITE);
        let sum = finite.fold(0, |sum, value| sum ^ value);
        let can_cancel = |token| successors[token].iter().any(|&to| value(to) == sum);
        let mut infinite = tokens.iter().filter(|&&token| value(token) == INFINITE);
        match (infinite.next(), infinite.next()) {
            (None, _) => Outcome::win_if(sum != 0),
            (Some(&token), None) if can_cancel(token) => Outcome::Win,
            _ => Outcome::Draw,
        }
    }
}
