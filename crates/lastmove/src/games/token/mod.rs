//! Tokens on a graph in which nothing is destroyed.

mod analysis;
mod several;

use std::sync::Arc;

use analysis::Analysis;

use crate::answer::{Moves, Row, Rows, Table};
use crate::arena::{Arena, Scope};
use crate::error::{Error, Result, quote};
use crate::input::graph::Graph;
use crate::labels::tidy;
use crate::map::{Map, Terrain};
use crate::meter::Meter;
use crate::outcome::{Convention, Outcome};
use crate::solve::components::reaches_cycle;
use crate::solver::Solver;

const METHOD: &str = "retrograde analysis";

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
        let Self {
            mut graph,
            starts,
            directed,
        } = self;
        let mut tokens: Vec<u32> = starts
            .iter()
            .map(|label| graph.start_vertex(label))
            .collect::<Result<_>>()?;
        tokens.sort_unstable();
        let is_directed = graph.direction(directed, true)?;
        if !is_directed {
            graph.edges = Arc::new(
                graph
                    .edges
                    .iter()
                    .flat_map(|&[a, b]| [[a, b], [b, a]])
                    .collect(),
            );
        }
        let notices = graph.notices.clone();
        Ok(Solver::new(
            Tokens {
                analysis: Arc::new(Analysis::new(graph)),
                is_directed,
                tokens,
                earlier: Vec::new(),
            },
            notices,
        ))
    }
}

struct Tokens {
    analysis: Arc<Analysis>,
    /// Otherwise the analysis has each edge both ways, side by side.
    is_directed: bool,
    /// In order.
    tokens: Vec<u32>,
    earlier: Vec<Vec<u32>>,
}

impl Tokens {
    /// Where a single token may go, or be placed.
    fn targets(&self) -> Vec<u32> {
        match self.tokens[..] {
            [token] => self.analysis.targets(token),
            _ => (0..self.analysis.graph.vertex_count() as u32).collect(),
        }
    }

    /// The vertex that a move leaves, unless it places the token, and the one that it leads to.
    fn check(&self, text: &str) -> Result<(Option<u32>, u32)> {
        let names = &self.analysis.graph.names;
        let no_edge = |from| {
            Error::illegal(
                text,
                format!("no edge leads there from {}", quote(&names.get(from))),
            )
        };
        if self.tokens.len() < 2 {
            let to = names
                .find(text)
                .ok_or_else(|| Error::illegal(text, "the graph has no such vertex"))?;
            return match self.tokens[..] {
                [from] if !self.analysis.successors()[from].contains(&to) => Err(no_edge(from)),
                _ => Ok((self.tokens.first().copied(), to)),
            };
        }
        let mut error =
            Error::illegal(text, "with several tokens, a move is two vertices: FROM>TO");
        // A label may hold a ">" itself.
        for (at, _) in text.match_indices('>') {
            let (Some(from), Some(to)) = (
                names.find(&tidy(&text[..at])),
                names.find(&tidy(&text[at + 1..])),
            ) else {
                continue;
            };
            error = match (
                self.tokens.contains(&from),
                self.analysis.successors()[from].contains(&to),
            ) {
                (true, true) => return Ok((Some(from), to)),
                (true, false) => no_edge(from),
                (false, _) => Error::illegal(
                    text,
                    format!("no token stands on {}", quote(&names.get(from))),
                ),
            };
        }
        Err(error)
    }
}

impl Arena for Tokens {
    fn position(&self) -> String {
        self.tokens
            .iter()
            .map(|&token| self.analysis.graph.names.get(token))
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn list_moves(&mut self, _: &Meter) -> Result<Rows> {
        let names = Arc::clone(&self.analysis.graph.names);
        if self.tokens.len() > 1 {
            let steps = several::steps(&self.analysis, &self.tokens);
            return Ok(Rows::unjudged(steps.len(), move |index| {
                Row::named(several::name(&names, steps[index]))
            }));
        }
        let targets = self.targets();
        Ok(Rows::unjudged(targets.len(), move |index| {
            Row::named(names.get(targets[index]))
        }))
    }

    fn play(&mut self, text: &str) -> Result<String> {
        let names = &self.analysis.graph.names;
        let (tokens, name) = match self.check(text)? {
            (Some(from), to) if self.tokens.len() > 1 => (
                several::moved(&self.tokens, [from, to]),
                several::name(names, [from, to]),
            ),
            (_, to) => (vec![to], names.get(to)),
        };
        self.earlier
            .push(std::mem::replace(&mut self.tokens, tokens));
        Ok(name)
    }

    fn undo(&mut self) {
        self.tokens = self.earlier.pop().unwrap_or_default();
    }

    fn judge_moves(&mut self, convention: Convention, meter: &Meter) -> Result<Moves> {
        if self.tokens.len() > 1 {
            return several::judge(&self.analysis, &self.tokens, convention, meter);
        }
        let (targets, analysis) = (self.targets(), Arc::clone(&self.analysis));
        let single = self.analysis.single(convention);
        let outcomes = targets
            .iter()
            .map(|&to| single.outcome(to).for_opponent())
            .collect();
        let best = targets.iter().copied().min_by_key(|&to| single.rank(to));
        let describe = move |index: usize| {
            let row = analysis.row(targets[index], convention);
            Row {
                plies: row.plies.map(|plies| plies + 1),
                ..row
            }
        };
        let mut moves = Moves::new(
            Rows::new(outcomes, describe),
            Outcome::win_if(convention.is_misere()),
            METHOD,
        );
        moves.solution.best = best.map(|to| self.analysis.graph.names.get(to));
        moves.solution.plies = best.map_or(Some(0), |to| single.plies(to).map(|plies| plies + 1));
        // Values below the greatest all occur, so placing the token is worth one more than that.
        let of_tokens = |values: &[u32]| {
            self.tokens
                .first()
                .map_or(values.iter().max().map_or(0, |most| most + 1), |&token| {
                    values[token as usize]
                })
        };
        moves.solution.grundy = self
            .analysis
            .grundy_values(convention)
            .map(|values| of_tokens(values).into());
        Ok(moves)
    }

    fn judge_starts(&mut self, convention: Convention, _: &Meter) -> Result<Table> {
        let (single, analysis) = (self.analysis.single(convention), Arc::clone(&self.analysis));
        let outcomes = (0..analysis.graph.vertex_count() as u32)
            .map(|vertex| single.outcome(vertex))
            .collect();
        Ok(Table::new(
            Rows::new(outcomes, move |vertex| {
                analysis.row(vertex as u32, convention)
            }),
            METHOD,
        ))
    }

    fn key(&mut self) -> String {
        format!("{:?}", self.tokens)
    }

    fn map(
        &mut self,
        marked: Option<&str>,
        most: usize,
        convention: Convention,
        _: &Meter,
    ) -> Result<Option<Map>> {
        let (graph, marked) = (
            &self.analysis.graph,
            marked.map(|text| self.check(text)).transpose()?,
        );
        let edges: Vec<_> = graph
            .edges
            .iter()
            .copied()
            .step_by(if self.is_directed { 1 } else { 2 })
            .collect();
        let (vertices, is_directed) = (graph.vertex_count(), self.is_directed);
        let (mut map, shown) = Terrain {
            vertices,
            edges: &edges,
            is_directed,
            here: &self.tokens,
            marked,
            keeps_lone: true,
        }
        .cut(most);
        for (place, vertex) in map.places.iter_mut().zip(shown) {
            (place.name, place.outcome) = (
                graph.names.get(vertex),
                self.analysis.single(convention).outcome(vertex),
            );
        }
        Ok(Some(map))
    }

    fn can_be_endless(&mut self, scope: Scope, _: &Meter) -> Result<Option<bool>> {
        let successors = self.analysis.successors();
        Ok(Some(match scope {
            Scope::Position if !self.tokens.is_empty() => {
                reaches_cycle(successors, self.tokens.iter().copied())
            }
            _ => reaches_cycle(successors, 0..successors.len() as u32),
        }))
    }
}
