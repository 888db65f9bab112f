//! The bare rules of token games: where the tokens stand, and which moves are legal.

use std::sync::OnceLock;

use crate::answer::{Error, Result, quote};
use crate::collections::labels::tidy;
use crate::collections::lists::{Lists, Side};
use crate::input::graph::Graph;

/// The graph, in which every edge leads one way.
pub(super) struct TokenRules {
    pub graph: Graph,
    /// Made on the first move, since one question is answered faster without.
    successors: OnceLock<Lists>,
}

/// A token's move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TokenMove {
    /// `None` for the move that places the token.
    pub from: Option<u32>,
    pub to: u32,
}

impl TokenRules {
    pub fn new(graph: Graph) -> Self {
        Self {
            graph,
            successors: OnceLock::new(),
        }
    }

    pub fn vertices(&self) -> usize {
        self.graph.vertex_count()
    }

    pub fn name(&self, vertex: u32) -> String {
        self.graph.names.get(vertex)
    }

    pub fn name_of_placing(&self, tokens: &[u32]) -> String {
        let names: Vec<_> = tokens.iter().map(|&token| self.name(token)).collect();
        names.join(", ")
    }

    /// Each list is in ascending order.
    pub fn successors(&self) -> &Lists {
        self.successors.get_or_init(|| {
            Lists::of_edges(self.vertices(), &self.graph.edges, Side::Successors).sorted()
        })
    }

    /// Where a single token may go, or be placed, in order.
    pub fn targets(&self, token: Option<u32>) -> Vec<u32> {
        let Some(from) = token else {
            return (0..self.vertices() as u32).collect();
        };
        let mut targets = match self.successors.get() {
            Some(successors) => successors[from].to_vec(),
            None => {
                let leaving = self.graph.edges.iter().filter(|edge| edge[0] == from);
                leaving.map(|edge| edge[1]).collect()
            }
        };
        targets.sort_unstable();
        targets.dedup();
        targets
    }

    /// The moves of several tokens, in no order and perhaps with repeats.
    pub fn moves_of<'a>(&'a self, tokens: &'a [u32]) -> impl Iterator<Item = TokenMove> + 'a {
        let occupied = tokens.chunk_by(|a, b| a == b).map(|stack| stack[0]);
        occupied.flat_map(|from| {
            self.successors()[from].iter().map(move |&to| TokenMove {
                from: Some(from),
                to,
            })
        })
    }

    /// The moves of several tokens, in the order of their names.
    pub fn moves_in_order(&self, tokens: &[u32]) -> Vec<TokenMove> {
        let mut moves: Vec<_> = self.moves_of(tokens).collect();
        moves.sort_by_cached_key(|&next| (self.name_of_move(next), next));
        moves.dedup();
        moves
    }

    /// `FROM>TO`, as a move of one of several tokens is written.
    pub fn name_of_move(&self, next: TokenMove) -> String {
        let from = next.from.map(|from| self.name(from)).unwrap_or_default();
        format!("{from}>{}", self.name(next.to))
    }

    /// The move that a text names, if it is legal.
    pub fn check(&self, tokens: &[u32], text: &str) -> Result<TokenMove> {
        let names = &self.graph.names;
        if tokens.len() < 2 {
            let no_vertex = || Error::illegal(text, "the graph has no such vertex");
            let to = names.find(text).ok_or_else(no_vertex)?;
            return match tokens.first() {
                Some(&from) => self.check_move(tokens, [from, to], text),
                None => Ok(TokenMove { from: None, to }),
            };
        }
        let cause = "with several tokens, a move is two vertices: FROM>TO";
        let mut checked = Err(Error::illegal(text, cause));
        // A label may hold a ">" itself.
        for (at, _) in text.match_indices('>') {
            if checked.is_err()
                && let Some(from) = names.find(&tidy(&text[..at]))
                && let Some(to) = names.find(&tidy(&text[at + 1..]))
            {
                checked = self.check_move(tokens, [from, to], text);
            }
        }
        checked
    }

    fn check_move(&self, tokens: &[u32], [from, to]: [u32; 2], text: &str) -> Result<TokenMove> {
        let cause = if !tokens.contains(&from) {
            format!("no token stands on {}", quote(&self.name(from)))
        } else if self.successors()[from].binary_search(&to).is_err() {
            format!("no edge leads there from {}", quote(&self.name(from)))
        } else {
            return Ok(TokenMove {
                from: Some(from),
                to,
            });
        };
        Err(Error::illegal(text, cause))
    }
}

/// The tokens after a legal move, in order.
pub(super) fn moved(tokens: &[u32], next: TokenMove) -> Vec<u32> {
    debug_assert!(tokens.is_sorted());
    let mut tokens = tokens.to_vec();
    if let Some(from) = next.from {
        tokens.remove(tokens.partition_point(|&token| token < from));
    }
    tokens.insert(tokens.partition_point(|&token| token < next.to), next.to);
    tokens
}
