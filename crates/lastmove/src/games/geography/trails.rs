//! A game of geography as a network for the search.

use super::rules::{Burn, GeographyRules};
use crate::answer::{Convention, Outcome};
use crate::arena::Question;
use crate::solve::trails::{HeadLink, Network, Trails};

pub(super) struct GeographyTrails {
    pub search: Trails,
    /// The stock before any move.
    full: Vec<u32>,
    burn: Burn,
}

impl GeographyTrails {
    pub fn new(rules: &GeographyRules) -> Self {
        let (network, full) = match rules.burn {
            Burn::Vertex => vertex_network(rules),
            Burn::Edge => edge_network(rules),
        };
        Self {
            search: Trails::new(network, full.clone()),
            full,
            burn: rules.burn,
        }
    }

    pub fn keep_facts(&mut self) {
        self.search.keep_facts(self.full.clone());
    }

    /// The network's step for a legal move. `from` is `None` if the move places the token.
    fn step(&self, from: Option<u32>, to: u32) -> u32 {
        let network = &self.search.network;
        let head = match (self.burn, from) {
            (Burn::Vertex, _) => to,
            (Burn::Edge, Some(from)) => from,
            (Burn::Edge, None) => return network.jump_step(to),
        };
        network
            .link_step(head, to)
            .expect("a legal move follows an edge")
    }

    /// Sets the stock to what is left after `path`.
    fn follow(&mut self, path: &[u32]) {
        self.search.stock.copy_from_slice(&self.full);
        let mut from = None;
        for &to in path {
            let used = self.search.network.arc_of(self.step(from, to)).stock;
            // A jump names no stock.
            if let Some(left) = self.search.stock.get_mut(used as usize) {
                *left -= 1;
            }
            from = Some(to);
        }
    }

    pub fn key(&mut self, path: &[u32]) -> String {
        self.follow(path);
        path.last()
            .map(|&token| self.search.key(token))
            .unwrap_or_default()
    }

    /// Keeps the verdict on the position after `path`, if facts are kept.
    pub fn keep_verdict(&mut self, path: &[u32], outcome: Outcome, convention: Convention) {
        if let Some(&token) = path.last() {
            self.follow(path);
            self.search.keep_verdict(token, outcome, convention);
        }
    }

    /// For each target, the outcome for the player to move once the token has gone along `path`
    /// and then there.
    pub fn decide(&mut self, path: &[u32], targets: &[u32], question: Question) -> Vec<Outcome> {
        self.follow(path);
        let token = path.last().copied();
        let steps: Vec<u32> = targets.iter().map(|&to| self.step(token, to)).collect();
        let (convention, goal) = (question.convention, question.goal);
        let (outcomes, _) = self.search.decide(&steps, convention, goal, question.meter);
        outcomes
    }
}

/// The network in which edges burn, and its stock. Each vertex is a place that allows one head:
/// itself, with its edges as links.
fn edge_network(rules: &GeographyRules) -> (Network, Vec<u32>) {
    let (links, stock) = bundle_edges(rules);
    let allowed = (0..rules.vertices() as u32).map(|vertex| [vertex, vertex]);
    let size = [rules.vertices(); 2];
    let network = Network::new(size, allowed, links.iter().copied(), !rules.directed);
    (network, stock)
}

/// The network in which vertices burn, and its stock. Each vertex is a place that allows its
/// successors as heads, and each head has one link, to itself.
fn vertex_network(rules: &GeographyRules) -> (Network, Vec<u32>) {
    let (edges, _) = bundle_edges(rules);
    let allowed = edges
        .iter()
        .filter(|edge| edge.head != edge.to)
        .map(|edge| [edge.head, edge.to]);
    let links = (0..rules.vertices() as u32).map(|vertex| HeadLink {
        head: vertex,
        to: vertex,
        stock: vertex,
    });
    let network = Network::new([rules.vertices(); 2], allowed, links, false);
    (network, vec![1; rules.vertices()])
}

/// A link for each way along each bundle of parallel edges, and the size of each bundle.
fn bundle_edges(rules: &GeographyRules) -> (Vec<HeadLink>, Vec<u32>) {
    let edges = rules.graph.edges.iter();
    let mut edges: Vec<[u32; 2]> = edges.map(|&edge| rules.edge(edge)).collect();
    edges.sort_unstable();
    let mut links = Vec::new();
    let mut sizes = Vec::new();
    for (bundle, stock) in edges.chunk_by(|a, b| a == b).zip(0..) {
        let [head, to] = bundle[0];
        sizes.push(bundle.len() as u32);
        links.push(HeadLink { head, to, stock });
        if !rules.directed && head != to {
            links.push(HeadLink {
                head: to,
                to: head,
                stock,
            });
        }
    }
    (links, sizes)
}
