//! The bare rules of geography: what is left of a graph after the token's path.

use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;

use crate::examiner::{Result, require};
use crate::trails::BareTrails;
use crate::trails::network::{BareLink, BareNetwork};
use crate::trails::stock::Stock;

#[derive(Debug, Clone, Copy)]
pub struct GeographyKind {
    pub is_directed: bool,
    /// Otherwise a move destroys the vertex that it leaves.
    pub burns_edges: bool,
    pub misere: bool,
}

#[derive(Debug, Clone)]
pub struct BareGeography<'a> {
    pub rules: GeographyKind,
    pub vertices: usize,
    /// Those that are left, with those at the token.
    pub edges: Cow<'a, [[u32; 2]]>,
    /// Without one, the next move places it.
    pub token: Option<u32>,
}

impl BareGeography<'_> {
    /// The board after the token has gone on along these vertices.
    pub fn after(mut self, path: &[u32]) -> Result<Self> {
        let (is_directed, burns_edges) = (self.rules.is_directed, self.rules.burns_edges);
        let path = [self.token.as_slice(), path].concat();
        self.token = path.last().copied();
        if path.len() < 2 {
            return Ok(self);
        }
        let spelled = |[a, b]: [u32; 2]| {
            if is_directed {
                [a, b]
            } else {
                [a.min(b), a.max(b)]
            }
        };
        let mut wanted: HashMap<[u32; 2], usize> = HashMap::new();
        let mut is_left_behind = vec![false; self.vertices];
        for step in path.windows(2) {
            *wanted.entry(spelled([step[0], step[1]])).or_default() += 1;
            is_left_behind[step[0] as usize] = true;
            require!(
                burns_edges || !is_left_behind[step[1] as usize],
                "the token comes back to a vertex"
            );
        }
        self.edges.to_mut().retain(|&[a, b]| {
            if !is_left_behind[a as usize] && !is_left_behind[b as usize] {
                return true;
            }
            match wanted.get_mut(&spelled([a, b])) {
                Some(count @ 1..) => {
                    *count -= 1;
                    false
                }
                _ => burns_edges,
            }
        });
        require!(
            wanted.values().all(|&count| count == 0),
            "a move follows no edge"
        );
        Ok(self)
    }

    /// Each edge as the moves along it.
    fn arcs(&self) -> impl Iterator<Item = [u32; 2]> {
        self.edges.iter().flat_map(|&[a, b]| {
            let there = (a != b || self.rules.burns_edges).then_some([a, b]);
            let back = (a != b && !self.rules.is_directed).then_some([b, a]);
            there.into_iter().chain(back)
        })
    }

    /// The vertices that the legal moves lead to, in order.
    pub fn targets(&self) -> Vec<u32> {
        let Some(token) = self.token else {
            return (0..self.vertices as u32).collect();
        };
        let leaving = self.arcs().filter(|&[from, _]| from == token);
        let mut targets: Vec<u32> = leaving.map(|[_, to]| to).collect();
        targets.sort_unstable();
        targets.dedup();
        targets
    }

    /// A place and a head are each a vertex. Where edges burn, a vertex allows itself, and its
    /// links are its edges; one more head has a link to each vertex, to place the token. Where
    /// vertices burn, a vertex allows its successors, and each has one link, to itself.
    pub fn trails(&self) -> BareTrails {
        let GeographyKind {
            is_directed,
            burns_edges,
            misere,
        } = self.rules;
        let all = 0..self.vertices as u32;
        let placing = self.vertices as u32;
        let sizes = [self.vertices, self.vertices + 1];
        let (network, counts) = if burns_edges {
            let mut links = Vec::from_iter(self.arcs().map(|[head, to]| BareLink { head, to }));
            if self.token.is_none() {
                links.extend(all.clone().map(|to| BareLink { head: placing, to }));
            }
            let allowed = all.map(|vertex| [vertex; 2]).collect();
            BareNetwork::new(sizes, allowed, links, !is_directed)
        } else {
            let unvisited = all.filter(|&vertex| Some(vertex) != self.token);
            let links = unvisited.map(|to| BareLink { head: to, to }).collect();
            BareNetwork::new(sizes, self.arcs().collect(), links, false)
        };
        let link_to = |to: u32| {
            let head = if burns_edges {
                self.token.unwrap_or(placing)
            } else {
                to
            };
            network
                .find(BareLink { head, to })
                .expect("a legal move has its link")
        };
        BareTrails {
            moves: self.targets().into_iter().map(link_to).collect(),
            stock: Stock::new(Rc::new(network), counts, misere),
            misere,
        }
    }
}
