//! Geography: a token that may never come back.

mod cycles;
mod game;
mod map;
mod proof;
mod rules;
mod saving;
mod shortcuts;
mod shortened;
mod strategy;
mod trails;
mod verdicts;

use game::GeographyArena;
pub use rules::Burn;
use rules::GeographyRules;

use crate::answer::Result;
use crate::input::graph::Graph;
use crate::solver::Solver;

/// A token moves along edges and may never come back. Who cannot move loses.
///
/// A move is the vertex moved to. [`Solver::table`] has a row for each start vertex.
///
/// Forests, undirected graphs that burn vertices, bipartite ones that burn edges and directed ones
/// without cycles take polynomial time. Everything else is searched within the budget.
///
/// ```
/// use lastmove::{Budget, Geography, Graph, Outcome};
///
/// let graph = Graph::from_edges([(3, 2), (3, 1), (1, 4)]);
/// let solution = Geography::new(graph).start("3").solver()?.solve(&Budget::default())?;
/// assert_eq!(solution.outcome, Outcome::Win);
/// assert_eq!(solution.best.as_deref(), Some("2"));
/// # Ok::<(), lastmove::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Geography {
    graph: Graph,
    start: Option<String>,
    burn: Burn,
    directed: Option<bool>,
    mirrored_once: Option<bool>,
}

impl Geography {
    /// The game on this graph, in which the first move places the token on any vertex.
    pub fn new(graph: Graph) -> Self {
        Self {
            graph,
            start: None,
            burn: Burn::default(),
            directed: None,
            mirrored_once: None,
        }
    }

    /// Begins play with the token on this vertex.
    #[must_use]
    pub fn start(mut self, vertex: impl Into<String>) -> Self {
        self.start = Some(vertex.into());
        self
    }

    /// Picks what a move destroys.
    #[must_use]
    pub fn burn(mut self, burn: Burn) -> Self {
        self.burn = burn;
        self
    }

    /// Says whether edges lead one way only. By default they do only if the graph's file says so.
    #[must_use]
    pub fn directed(mut self, directed: bool) -> Self {
        self.directed = Some(directed);
        self
    }

    /// Says whether an undirected edge that is listed from both its ends is one edge, or two. That
    /// matters only where edges burn.
    #[must_use]
    pub fn mirrored_once(mut self, is_one_edge: bool) -> Self {
        self.mirrored_once = Some(is_one_edge);
        self
    }

    /// Sets the game up. Fails if the start is not a vertex.
    pub fn solver(self) -> Result<Solver> {
        let mut graph = self.graph;
        let start = self.start.map(|label| graph.start_vertex(&label));
        let start = start.transpose()?;
        let directed = match self.burn {
            Burn::Edge => graph.direction_for_burning(self.directed, self.mirrored_once)?,
            _ => graph.direction(self.directed, false)?,
        };
        let notices = graph.notices.clone();
        let rules = GeographyRules::new(graph, directed, self.burn, start);
        Ok(Solver::new(GeographyArena::new(rules), notices))
    }
}
