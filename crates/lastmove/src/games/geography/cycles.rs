//! Every start of a directed graph whose components are single vertices and simple cycles.
//!
//! Play never returns to a strongly connected component, so to enter one is to start there. The
//! components are judged downstream first. On a simple cycle, a player who can leave for a loss does
//! so, and nobody else gains by leaving.

use super::rules::Burn;
use super::shortcuts::without_loops;
use crate::answer::{Convention, Outcome};
use crate::collections::NONE;
use crate::collections::lists::{Lists, Side};
use crate::solve::components;

/// The best that a vertex offers by the edges that leave its component, worst first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    None,
    Losing,
    Unknown,
    Winning,
}

/// A directed graph by its components.
pub(super) struct Condensed {
    /// Where vertices burn, without loops and repeats.
    pub successors: Lists,
    /// Edges never lead to a higher number.
    pub component: Vec<u32>,
    burn: Burn,
}

impl Condensed {
    pub fn new(vertices: usize, edges: &[[u32; 2]], burn: Burn) -> Self {
        let successors = match burn {
            Burn::Edge => Lists::of_edges(vertices, edges, Side::Successors),
            Burn::Vertex => {
                let mut simple = without_loops(edges).into_owned();
                simple.sort_unstable();
                simple.dedup();
                Lists::of_edges(vertices, &simple, Side::Successors)
            }
        };
        let target = |arc| Some(successors.items[arc]);
        let component = components::strong(&successors, 0..vertices as u32, target);
        Self {
            successors,
            component,
            burn,
        }
    }

    pub fn is_inside(&self, from: u32, to: u32) -> bool {
        self.component[from as usize] == self.component[to as usize]
    }

    fn inner_successors(&self, from: u32) -> impl Iterator<Item = u32> {
        let all = self.successors[from].iter().copied();
        all.filter(move |&to| self.is_inside(from, to))
    }

    /// Adds what it can to the outcomes of the starts.
    pub fn settle(&self, outcomes: &mut [Outcome], convention: Convention) {
        let numbers = self.component.iter().copied();
        debug_assert!(numbers.clone().all(|number| number != NONE));
        let count = numbers.clone().max().map_or(0, |last| last + 1);
        let members: Lists = Lists::group(count as usize, numbers.zip(0..));
        for component in 0..count {
            let members = &members[component];
            let is_open = |&vertex: &u32| outcomes[vertex as usize] == Outcome::Unknown;
            let has_choice = |&vertex: &u32| self.inner_successors(vertex).nth(1).is_some();
            if !members.iter().any(is_open) || members.iter().any(has_choice) {
                continue;
            }
            if self.inner_successors(members[0]).next().is_some() {
                self.settle_cycle(members[0], outcomes, convention);
            } else {
                let exit = self.exit(members[0], outcomes);
                outcomes[members[0] as usize] = when_stuck(exit, convention);
            }
        }
    }

    fn exit(&self, from: u32, outcomes: &[Outcome]) -> Exit {
        let mut best = Exit::None;
        for &to in &self.successors[from] {
            if !self.is_inside(from, to) {
                best = best.max(match outcomes[to as usize] {
                    Outcome::Loss => Exit::Winning,
                    Outcome::Win => Exit::Losing,
                    Outcome::Draw | Outcome::Unknown => Exit::Unknown,
                });
            }
        }
        best
    }

    fn settle_cycle(&self, first: u32, outcomes: &mut [Outcome], convention: Convention) {
        let onward = |&at: &u32| self.inner_successors(at).next().filter(|&to| to != first);
        let cycle = Vec::from_iter(std::iter::successors(Some(first), onward));
        let exits = Vec::from_iter(cycle.iter().map(|&vertex| self.exit(vertex, outcomes)));
        let length = cycle.len();
        if exits.contains(&Exit::Unknown) {
            return;
        }
        if let Some(winning) = exits.iter().position(|&exit| exit == Exit::Winning) {
            // From any start, play comes to a winning exit before it has gone round.
            let mut outcome = Outcome::Win;
            for back in 0..length {
                let place = (winning + length - back) % length;
                outcome = match exits[place] {
                    Exit::Winning => Outcome::Win,
                    _ => outcome.for_opponent(),
                };
                outcomes[cycle[place] as usize] = outcome;
            }
            return;
        }
        let moves = match self.burn {
            Burn::Vertex => length - 1,
            Burn::Edge => length,
        };
        for (place, &start) in cycle.iter().enumerate() {
            let at_end = when_stuck(exits[(place + moves) % length], convention);
            outcomes[start as usize] = at_end.for_opponent_if(moves % 2 == 1);
        }
    }
}

/// The outcome for a player who has no move inside the component.
fn when_stuck(exit: Exit, convention: Convention) -> Outcome {
    match exit {
        Exit::None => convention.if_stuck(),
        Exit::Losing => Outcome::Loss,
        Exit::Unknown => Outcome::Unknown,
        Exit::Winning => Outcome::Win,
    }
}
