//! Tokens on a graph: a move slides one of them along an edge, and nothing burns.

use fastrand::Rng;
use lastmove::{Solver, Token};

use super::geography::Roads;
use crate::oracle::Rules;

#[derive(Debug, Clone)]
pub struct Tokens {
    pub roads: Roads,
}

impl Rules for Tokens {
    /// Where the tokens stand, in ascending order.
    type State = Vec<usize>;

    fn moves(&self, tokens: &Vec<usize>) -> Vec<(String, Vec<usize>)> {
        let mut arcs = self.roads.edges.clone();
        if !self.roads.directed {
            arcs.extend(self.roads.edges.iter().map(|&(a, b)| (b, a)));
        }
        let mut moves = Vec::new();
        for (from, to) in arcs {
            let Some(index) = tokens.iter().position(|&token| token == from) else {
                continue;
            };
            let mut next = tokens.clone();
            next[index] = to;
            next.sort_unstable();
            let name = match tokens.len() {
                1 => to.to_string(),
                _ => format!("{from}>{to}"),
            };
            moves.push((name, next));
        }
        moves
    }
}

impl Tokens {
    /// A graph, mostly directed, and one to three tokens on it.
    pub fn random(rng: &mut Rng) -> (Self, Vec<usize>) {
        let directed = rng.u8(..8) > 0;
        let mut roads = Roads::random(rng.usize(2..=8), rng.usize(1..=12), rng);
        roads.directed = directed;
        let mut tokens: Vec<usize> = (0..rng.usize(1..=3))
            .map(|_| rng.usize(..roads.vertices))
            .collect();
        tokens.sort_unstable();
        (Self { roads }, tokens)
    }

    pub fn solver(&self, tokens: &[usize]) -> Solver {
        let mut game = Token::new(self.roads.graph()).directed(self.roads.directed);
        for token in tokens {
            game = game.start(token.to_string());
        }
        game.solver().unwrap()
    }
}
