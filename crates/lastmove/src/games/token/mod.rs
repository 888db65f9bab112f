//! Tokens on a graph in which nothing is destroyed.

mod analysis;
mod costs;
mod game;
mod map;
mod proof;
mod rules;
mod several;
mod verdicts;

use std::sync::Arc;

use costs::CostArena;
use game::TokenArena;
use rules::TokenRules;

use crate::answer::{Cost, Error, Result, with_options};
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
    has_costs: bool,
}

impl Token {
    /// The game on this graph, in which the first move places one token on any vertex.
    pub fn new(graph: Graph) -> Self {
        Self {
            graph,
            starts: Vec::new(),
            directed: None,
            has_costs: false,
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

    /// Gives each edge the cost in its third column or its `weight`; read the graph with
    /// [`Input::with_edge_values`](crate::Input::with_edge_values). The first player then wants play to
    /// end at the least total, and wins if it ends. The second wants the most, or no end.
    #[must_use]
    pub fn costs(mut self, has_costs: bool) -> Self {
        self.has_costs = has_costs;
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
        if self.has_costs && tokens.len() > 1 {
            return Err(Error::Rules(with_options(
                "a game with [costs] has one token",
            )));
        }
        let mut costs = self.has_costs.then(|| costs_of(&graph)).transpose()?;
        if !is_directed {
            costs = costs.map(|costs| costs.iter().flat_map(|&cost| [cost; 2]).collect());
            let both_ways = graph.edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
            graph.edges = Arc::new(both_ways.collect());
        }
        let notices = graph.notices.clone();
        let game = TokenArena::new(TokenRules::new(graph), is_directed, tokens);
        Ok(match costs {
            Some(costs) => Solver::new(CostArena::new(game, &costs), notices),
            None => Solver::new(game, notices),
        })
    }
}

fn costs_of(graph: &Graph) -> Result<Vec<Cost>> {
    let wanted = "a cost from 0 to 10^12, in its third column or as its weight";
    graph.edge_values(&["weight", "cost"], wanted, |text| Cost::of_edge(text?))
}
