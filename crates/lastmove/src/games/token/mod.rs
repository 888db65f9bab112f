//! Tokens on a graph in which nothing is destroyed.

mod analysis;
mod game;
mod map;
mod proof;
mod rules;
mod several;
mod verdicts;

use std::sync::Arc;

use game::TokenArena;
use rules::TokenRules;

use crate::answer::Result;
use crate::input::graph::Graph;
use crate::solver::Solver;

/// Players take turns moving a token along an edge. Who cannot move loses; endless play is a draw.
///
/// With one token, a move is the vertex moved to, and the best one is the quickest win or the
/// slowest loss. With several, a player moves one of them, and a move is `FROM>TO`.
/// [`Solver::table`] has a row for a single token on each vertex.
///
/// ```
/// use lastmove::{Budget, Graph, Outcome, Token};
///
/// let graph = Graph::from_edges([("a", "b"), ("b", "a"), ("b", "c"), ("c", "d")]);
/// let solution = Token::new(graph).start("b").solver()?.solve(&Budget::default())?;
/// assert_eq!(solution.outcome, Outcome::Draw);
/// assert_eq!(solution.best.as_deref(), Some("a"));
/// # Ok::<(), lastmove::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Token {
    graph: Graph,
    starts: Vec<String>,
    directed: Option<bool>,
}

impl Token {
    /// The game on this graph, in which the first move places one token on any vertex.
    pub fn new(graph: Graph) -> Self {
        Self {
            graph,
            starts: Vec::new(),
            directed: None,
        }
    }

    /// Puts down a token before play begins. Each call adds one.
    #[must_use]
    pub fn start(mut self, vertex: impl Into<String>) -> Self {
        self.starts.push(vertex.into());
        self
    }

    /// Says whether edges lead one way only. By default they do, unless the graph's file says not.
    #[must_use]
    pub fn directed(mut self, directed: bool) -> Self {
        self.directed = Some(directed);
        self
    }

    /// Sets the game up. Fails if a start is not a vertex.
    pub fn solver(self) -> Result<Solver> {
        let mut graph = self.graph;
        let mut tokens = Vec::new();
        for label in &self.starts {
            tokens.push(graph.start_vertex(label)?);
        }
        tokens.sort_unstable();
        let is_directed = graph.direction(self.directed, true)?;
        if !is_directed {
            let both_ways = graph.edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
            graph.edges = Arc::new(both_ways.collect());
        }
        let notices = graph.notices.clone();
        let game = TokenArena::new(TokenRules::new(graph), is_directed, tokens);
        Ok(Solver::new(game, notices))
    }
}
