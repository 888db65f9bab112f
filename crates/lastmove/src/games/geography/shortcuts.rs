//! The polynomial methods of geography, and which vertices each can judge.

use std::borrow::Cow;

use super::rules::{Burn, GeographyRules};
use crate::answer::{Convention, Outcome};
use crate::collections::lists::{Lists, Side};
use crate::collections::union_find::UnionFind;
use crate::question::Meter;
use crate::solve::forest::Forest;
use crate::solve::kernels;
use crate::solve::matching::Matching;
use crate::solve::retrograde::Retrograde;
use crate::solve::trails::BY_INDUCTION;

const BY_TREE: &str = "tree";

/// For some vertices, the outcome for the player to move once the token is there.
pub(super) struct Arrivals {
    pub outcomes: Vec<Outcome>,
    pub method: &'static str,
    /// What the verdicts were read from, if that is a matching.
    pub matching: Option<Matching>,
}

impl Arrivals {
    pub fn new(outcomes: Vec<Outcome>, method: &'static str) -> Self {
        Self {
            outcomes,
            method,
            matching: None,
        }
    }
}

/// What play has left of a graph, with the vertices to judge in it.
pub(super) struct ResidualGraph<'a> {
    pub rules: &'a GeographyRules,
    pub edges: &'a [[u32; 2]],
    /// The targets are reached along an edge from this vertex, or else they are starts.
    pub from: Option<u32>,
    /// In order.
    pub targets: &'a [u32],
    pub convention: Convention,
}

impl ResidualGraph<'_> {
    /// Judges the targets that a polynomial method covers. The others are unknown.
    pub fn without_search(&self, meter: &Meter) -> Arrivals {
        if self.rules.directed {
            return self.by_induction();
        }
        if self.rules.burn == Burn::Vertex && !self.convention.is_misere() {
            return self.by_matching();
        }
        self.by_easy_components(meter)
    }

    /// A verdict of the game in which nothing burns holds here too: the winner forces the token to
    /// positions with ever fewer plies left, so never to one twice.
    pub fn induction(&self) -> Retrograde {
        let vertices = self.rules.vertices();
        let edges = match self.rules.burn {
            Burn::Vertex => without_loops(self.edges),
            Burn::Edge => self.edges.into(),
        };
        Retrograde::new(vertices, vertices, &edges, self.convention)
    }

    fn by_induction(&self) -> Arrivals {
        let analysis = self.induction();
        self.arrivals(BY_INDUCTION, |to| match analysis.outcome(to) {
            Outcome::Draw => Outcome::Unknown,
            settled => settled,
        })
    }

    fn by_matching(&self) -> Arrivals {
        let vertices = self.rules.vertices();
        let matching = Matching::maximum(&Lists::of_edges(vertices, self.edges, Side::Neighbours));
        let mut arrivals =
            self.arrivals("matching", |to| Outcome::win_if(matching.is_essential(to)));
        arrivals.matching = Some(matching);
        arrivals
    }

    fn by_easy_components(&self, meter: &Meter) -> Arrivals {
        let vertices = self.rules.vertices();
        let mut edges = match self.rules.burn {
            Burn::Vertex => simplified(self.edges),
            Burn::Edge => self.edges.to_vec(),
        };
        let is_easy = easy_components(vertices, &edges, self.targets, self.convention);
        edges.retain(|&[end, _]| is_easy[end as usize]);
        let mut arrivals = if self.convention.is_misere() {
            self.by_trees(&edges)
        } else {
            self.by_kernels(&edges, meter)
        };
        for (outcome, &to) in arrivals.outcomes.iter_mut().zip(self.targets) {
            if !is_easy[to as usize] {
                *outcome = Outcome::Unknown;
            }
        }
        arrivals
    }

    /// An even kernel that holds a target, if its component is bipartite and it loses.
    pub fn kernel_through(&self, target: u32, meter: &Meter) -> Option<Vec<bool>> {
        let vertices = self.rules.vertices();
        let is_easy = easy_components(vertices, self.edges, &[target], self.convention);
        if !is_easy[target as usize] {
            return None;
        }
        let mut edges = self.edges.to_vec();
        edges.retain(|&[end, _]| is_easy[end as usize]);
        kernels::kernel_through(vertices, &edges, target, meter)
    }

    /// `edges` must make a forest.
    fn by_trees(&self, edges: &[[u32; 2]]) -> Arrivals {
        let forest =
            Forest::peel(self.rules.vertices(), edges).expect("the easy components are trees");
        if let Some(token) = self.from {
            return forest_steps(&forest, token, self.targets, self.convention);
        }
        let starts = forest_starts(&forest, self.convention).outcomes;
        self.arrivals(BY_TREE, |to| starts[to as usize])
    }

    /// `edges` must make a bipartite graph.
    fn by_kernels(&self, edges: &[[u32; 2]], meter: &Meter) -> Arrivals {
        let vertices = self.rules.vertices();
        let mover_loses = match self.from {
            Some(token) => kernels::winning_targets(vertices, edges, token, meter),
            None => kernels::losing_starts(vertices, edges, meter),
        };
        self.arrivals("even kernels", |to| match &mover_loses {
            Some(loses) => Outcome::win_if(!loses[to as usize]),
            None => Outcome::Unknown,
        })
    }

    fn arrivals(&self, method: &'static str, outcome_at: impl Fn(u32) -> Outcome) -> Arrivals {
        let outcomes = self.targets.iter().map(|&to| outcome_at(to));
        Arrivals::new(outcomes.collect(), method)
    }
}

/// Every vertex of a forest as the token's first.
pub(super) fn forest_starts(forest: &Forest, convention: Convention) -> Arrivals {
    let verdicts = forest.verdicts(convention);
    Arrivals::new(verdicts.starts().map(Outcome::win_if).collect(), BY_TREE)
}

/// Some neighbours of the token in a forest, which must be in order.
pub(super) fn forest_steps(
    forest: &Forest,
    token: u32,
    targets: &[u32],
    convention: Convention,
) -> Arrivals {
    debug_assert!(targets.is_sorted());
    let mut outcomes = vec![Outcome::Unknown; targets.len()];
    for (to, move_wins) in forest.verdicts(convention).moves(token) {
        if let Ok(index) = targets.binary_search(&to) {
            outcomes[index] = Outcome::win_if(!move_wins);
        }
    }
    Arrivals::new(outcomes, BY_TREE)
}

pub(super) fn without_loops(edges: &[[u32; 2]]) -> Cow<'_, [[u32; 2]]> {
    if edges.iter().all(|[a, b]| a != b) {
        edges.into()
    } else {
        edges.iter().copied().filter(|[a, b]| a != b).collect()
    }
}

/// Undirected edges without loops and repeats, which mean nothing when vertices burn.
pub(super) fn simplified(edges: &[[u32; 2]]) -> Vec<[u32; 2]> {
    let mut simple: Vec<_> = without_loops(edges)
        .iter()
        .map(|&[a, b]| [a.min(b), a.max(b)])
        .collect();
    simple.sort_unstable();
    simple.dedup();
    simple
}

/// Marks the components that hold a target and need no search: trees under misère, and bipartite
/// ones under normal play.
pub(super) fn easy_components(
    vertices: usize,
    edges: &[[u32; 2]],
    targets: &[u32],
    convention: Convention,
) -> Vec<bool> {
    let mut components = UnionFind::new(vertices);
    let mut sides = UnionFind::new(2 * vertices);
    let mut faults = Vec::new();
    for &[a, b] in edges {
        let closes_cycle = !components.join(a, b);
        // Each vertex has a copy on either side, and only an odd cycle joins the two.
        sides.join(2 * a, 2 * b + 1);
        sides.join(2 * a + 1, 2 * b);
        if closes_cycle && (convention.is_misere() || sides.find(2 * a) == sides.find(2 * a + 1)) {
            faults.push(a);
        }
    }
    let mut is_easy = vec![false; vertices];
    for &target in targets {
        is_easy[components.find(target) as usize] = true;
    }
    for fault in faults {
        is_easy[components.find(fault) as usize] = false;
    }
    (0..vertices as u32)
        .map(|vertex| is_easy[components.find(vertex) as usize])
        .collect()
}
