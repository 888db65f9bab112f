//! Geography: a token that may never come back.

use crate::arena::Arena;
use crate::outcome::Convention;
use crate::solve::forest::Forest;
use crate::{Budget, Error, Graph, Moves, Outcome, Result, Row, Rows, Solver, Table};

/// A token moves along edges and may never come back. Who cannot move loses.
///
/// A move is the vertex moved to. [`Solver::table`] has a row for each start vertex.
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
}

impl Geography {
    /// The game on this graph, in which the first move places the token on any vertex.
    pub fn new(graph: Graph) -> Self {
        Self { graph, start: None }
    }

    /// Begins play with the token on this vertex.
    #[must_use]
    pub fn start(mut self, vertex: impl Into<String>) -> Self {
        self.start = Some(vertex.into());
        self
    }

    /// Sets the game up. Fails if the start is not a vertex.
    pub fn solver(self) -> Result<Solver> {
        let Self { graph, start } = self;
        let path = start.iter().map(|label| graph.start_vertex(label)).collect::<Result<_>>()?;
        let forest = Forest::peel(graph.vertex_count(), &graph.edges)
            .ok_or_else(|| Error::Rules("the graph has a cycle".into()))?;
        let notices = graph.notices.clone();
        Ok(Solver::new(Walk { graph, forest, path }, notices))
    }
}

struct Walk {
    graph: Graph,
    forest: Forest,
    path: Vec<u32>,
}

impl Walk {
    fn targets(&self) -> Vec<u32> {
        let Some(&token) = self.path.last() else { return (0..self.graph.vertex_count() as u32).collect() };
        let ends = self.graph.edges.iter().filter(|edge| edge.contains(&token)).map(|&[a, b]| a ^ b ^ token);
        let mut targets: Vec<u32> = ends.filter(|end| !self.path.contains(end)).collect();
        targets.sort_unstable();
        targets
    }

    fn rows(&self, outcomes: Vec<Outcome>, vertex: impl Fn(usize) -> u32 + Send + Sync + 'static) -> Rows {
        let names = self.graph.names.clone();
        Rows::new(outcomes, move |index| Row::named(names.get(vertex(index))))
    }
}

impl Arena for Walk {
    fn position(&self) -> String {
        self.path.last().map(|&token| self.graph.names.get(token)).unwrap_or_default()
    }

    fn list_moves(&mut self, _: &Budget) -> Result<Rows> {
        let targets = self.targets();
        Ok(self.rows(vec![Outcome::Unknown; targets.len()], move |index| targets[index]))
    }

    fn play(&mut self, text: &str) -> Result<String> {
        let vertex = self.graph.names.find(text).filter(|vertex| self.targets().contains(vertex));
        self.path.push(vertex.ok_or_else(|| Error::illegal(text, "the token cannot move there"))?);
        Ok(self.position())
    }

    fn undo(&mut self) {
        self.path.pop();
    }

    fn judge_moves(&mut self, convention: Convention, _: &Budget) -> Result<Moves> {
        let (verdicts, targets) = (self.forest.judge(convention), self.targets());
        let outcomes = match self.path.last() {
            Some(&token) => {
                let mut moves: Vec<_> =
                    verdicts.moves(token).filter(|(to, _)| !self.path.contains(to)).collect();
                moves.sort_unstable();
                moves.into_iter().map(|(_, wins)| Outcome::win_if(wins)).collect()
            }
            None => verdicts.starts().map(|wins| Outcome::win_if(!wins)).collect(),
        };
        Ok(Moves::new(
            self.rows(outcomes, move |index| targets[index]),
            Outcome::win_if(convention.is_misere()),
            "tree",
        ))
    }

    fn judge_starts(&mut self, convention: Convention, _: &Budget) -> Result<Table> {
        let outcomes = self.forest.judge(convention).starts().map(Outcome::win_if).collect();
        Ok(Table::new(self.rows(outcomes, |index| index as u32), "tree"))
    }
}
