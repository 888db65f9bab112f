//! Grundy values of the vertices of a graph, with or without cycles.

use crate::collections::NONE;
use crate::collections::lists::Lists;
use crate::outcome::Outcome;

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

/// Grundy values by backward induction, or `None` if the graph has a cycle.
pub(crate) fn acyclic(successors: &Lists, predecessors: &Lists) -> Option<Vec<u32>> {
    let vertices = 0..successors.len() as u32;
    let mut open: Vec<u32> = vertices
        .clone()
        .map(|vertex| successors[vertex].len() as u32)
        .collect();
    let mut order: Vec<u32> = vertices
        .filter(|&vertex| open[vertex as usize] == 0)
        .collect();
    let (mut values, mut seen, mut next) = (vec![0; open.len()], Vec::new(), 0);
    while let Some(&vertex) = order.get(next) {
        next += 1;
        values[vertex as usize] = mex(
            successors[vertex].iter().map(|&to| values[to as usize]),
            &mut seen,
        );
        for &before in &predecessors[vertex] {
            open[before as usize] -= 1;
            if open[before as usize] == 0 {
                order.push(before);
            }
        }
    }
    (order.len() == open.len()).then_some(values)
}

/// Smith's generalised Grundy values (1966), by the labelling of Fraenkel and Yesha.
///
/// A vertex has the value n if it has moves to all lower values and none to n, and each of its
/// other moves can be answered by a move back to an n that was labelled earlier. A vertex that
/// gets no value so is infinite. Each value takes one pass over the edges still in question.
#[derive(Debug)]
pub(crate) struct Generalised {
    /// `NONE` for infinity.
    values: Vec<u32>,
    /// When each vertex was labelled. A winner who keeps the sum of these least ends the game.
    pub counters: Vec<u32>,
}

impl Generalised {
    pub fn new(successors: &Lists, predecessors: &Lists) -> Self {
        let len = successors.len();
        let (mut values, mut counters) = (vec![NONE; len], vec![NONE; len]);
        // The last value that each vertex was found to have a move to.
        let mut reaches = vec![NONE; len];
        // For a candidate of this level, its moves that are neither lower nor answerable yet.
        let (mut open, mut level_of) = (vec![0; len], vec![NONE; len]);
        let (mut candidates, mut labelled): (Vec<u32>, _) = ((0..len as u32).collect(), 0);
        for level in 0.. {
            for &vertex in &candidates {
                open[vertex as usize] = successors[vertex]
                    .iter()
                    .filter(|&&to| values[to as usize] == NONE)
                    .count();
                level_of[vertex as usize] = level;
            }
            let mut ready: Vec<u32> = candidates
                .iter()
                .copied()
                .filter(|&vertex| open[vertex as usize] == 0)
                .collect();
            while let Some(vertex) = ready.pop() {
                (values[vertex as usize], counters[vertex as usize]) = (level, labelled);
                labelled += 1;
                for &answerable in predecessors[vertex]
                    .iter()
                    .filter(|&&before| values[before as usize] == NONE)
                {
                    if std::mem::replace(&mut reaches[answerable as usize], level) == level {
                        continue;
                    }
                    for &before in predecessors[answerable]
                        .iter()
                        .filter(|&&before| level_of[before as usize] == level)
                    {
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

    /// The outcome of a sum of tokens under normal play.
    pub fn outcome(&self, tokens: &[u32], successors: &Lists) -> Outcome {
        let value = |token: &u32| self.values[*token as usize];
        let sum = tokens
            .iter()
            .map(value)
            .filter(|&value| value != NONE)
            .fold(0, |sum, value| sum ^ value);
        let mut infinite = tokens.iter().filter(|token| value(token) == NONE);
        match (infinite.next(), infinite.next()) {
            (None, _) => Outcome::win_if(sum != 0),
            (Some(&token), None) if successors[token].iter().any(|to| value(to) == sum) => {
                Outcome::Win
            }
            _ => Outcome::Draw,
        }
    }
}
