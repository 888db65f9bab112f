//! A geography board as a network for the search.

use super::Burn;
use super::board::Board;
use crate::meter::Meter;
use crate::outcome::{Convention, Outcome};
use crate::solve::search::Goal;
use crate::solve::trails::{Link, Network, Trails};

pub(super) struct BoardTrails {
    trails: Trails,
    /// The stock before any move.
    full: Vec<u32>,
    burn: Burn,
}

impl BoardTrails {
    pub fn new(board: &Board) -> Self {
        let mut edges: Vec<[u32; 2]> = board
            .graph
            .edges
            .iter()
            .map(|&edge| board.edge(edge))
            .collect();
        edges.sort_unstable();
        let (mut links, mut full) = (Vec::new(), Vec::new());
        for (bundle, stock) in edges.chunk_by(|a, b| a == b).zip(0..) {
            let [head, to] = bundle[0];
            full.push(bundle.len() as u32);
            links.push(Link { head, to, stock });
            if !board.directed && head != to {
                links.push(Link {
                    head: to,
                    to: head,
                    stock,
                });
            }
        }
        let (size, vertices) = ([board.vertices(); 2], 0..board.vertices() as u32);
        let network = if board.burn == Burn::Edge {
            Network::new(
                size,
                vertices.map(|vertex| [vertex, vertex]),
                links.iter().copied(),
                !board.directed,
            )
        } else {
            full = vec![1; board.vertices()];
            let allowed = links
                .iter()
                .filter(|link| link.head != link.to)
                .map(|link| [link.head, link.to]);
            Network::new(
                size,
                allowed,
                vertices.map(|vertex| Link {
                    head: vertex,
                    to: vertex,
                    stock: vertex,
                }),
                false,
            )
        };
        Self {
            trails: Trails::new(network, full.clone()),
            full,
            burn: board.burn,
        }
    }

    fn step(&self, from: Option<u32>, to: u32) -> u32 {
        let network = &self.trails.network;
        match if self.burn == Burn::Vertex {
            Some(to)
        } else {
            from
        } {
            Some(head) => network
                .link_step(head, to)
                .expect("a legal move follows an edge"),
            None => network.jump_step(to),
        }
    }

    /// Sets the stock to what is left after `path`.
    fn follow(&mut self, path: &[u32]) {
        self.trails.stock.copy_from_slice(&self.full);
        let mut from = None;
        for &to in path {
            let used = self
                .trails
                .network
                .arc_of(self.step(from.replace(to), to))
                .stock;
            self.trails
                .stock
                .get_mut(used as usize)
                .into_iter()
                .for_each(|left| *left -= 1);
        }
    }

    pub fn key(&mut self, path: &[u32]) -> String {
        self.follow(path);
        path.last()
            .map(|&token| self.trails.key(token))
            .unwrap_or_default()
    }

    /// For each target, the outcome for the player to move once the token has gone along `path`
    /// and then there; and the method.
    pub fn decide(
        &mut self,
        path: &[u32],
        targets: &[u32],
        convention: Convention,
        goal: Goal,
        meter: &Meter,
    ) -> (Vec<Outcome>, &'static str) {
        self.follow(path);
        let steps: Vec<u32> = targets
            .iter()
            .map(|&to| self.step(path.last().copied(), to))
            .collect();
        self.trails.decide(&steps, convention, goal, meter)
    }
}
