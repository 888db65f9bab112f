//! Which method fits which position of geography.

use std::borrow::Cow;
use std::sync::Arc;

use super::Burn;
use super::board::Board;
use super::trails::BoardTrails;
use crate::answer::{Moves, Row, Rows, Solution, Table};
use crate::arena::{Arena, Form};
use crate::collections::lists::{Lists, Side};
use crate::collections::union_find::UnionFind;
use crate::error::Result;
use crate::map::Map;
use crate::meter::Meter;
use crate::outcome::{Convention, Outcome};
use crate::solve::forest::Forest;
use crate::solve::kernels;
use crate::solve::matching::Matching;
use crate::solve::retrograde::Retrograde;
use crate::solve::search::Goal;
use crate::solve::trails::BY_INDUCTION;

pub(super) struct Walk {
    pub board: Board,
    /// The whole graph, if it is an undirected forest.
    forest: Option<Forest>,
    trails: Option<BoardTrails>,
}

/// For some vertices, the outcome for the player to move once the token is there; and the method.
type Arrivals = (Vec<Outcome>, &'static str);

impl Walk {
    pub fn new(board: Board) -> Self {
        let forest = if board.directed {
            None
        } else {
            Forest::peel(board.vertices(), &board.graph.edges)
        };
        Self {
            board,
            forest,
            trails: None,
        }
    }

    fn rows(
        &self,
        outcomes: Vec<Outcome>,
        vertex: impl Fn(usize) -> u32 + Send + Sync + 'static,
    ) -> Rows {
        let names = Arc::clone(&self.board.graph.names);
        Rows::new(outcomes, move |index| Row::named(names.get(vertex(index))))
    }

    fn judge(&mut self, convention: Convention, goal: Goal, meter: &Meter) -> Moves {
        let targets = self.board.targets();
        let (mut outcomes, method) = match self.board.token() {
            Some(token) => self.judge_steps(token, &targets, convention, goal, meter),
            None => self.judge_placings(convention, goal, meter),
        };
        outcomes
            .iter_mut()
            .for_each(|outcome| *outcome = outcome.for_opponent());
        Moves::new(
            self.rows(outcomes, move |index| targets[index]),
            Outcome::win_if(convention.is_misere()),
            method,
        )
    }

    /// Every vertex as the token's first.
    fn judge_placings(&mut self, convention: Convention, goal: Goal, meter: &Meter) -> Arrivals {
        if let Some(forest) = &self.forest {
            return (
                forest
                    .verdicts(convention)
                    .starts()
                    .map(Outcome::win_if)
                    .collect(),
                "tree",
            );
        }
        let edges = Arc::clone(&self.board.graph.edges);
        let vertices: Vec<u32> = (0..self.board.vertices() as u32).collect();
        let known = self.without_search(&edges, None, &vertices, convention, meter);
        self.search_rest(known, &[], &vertices, convention, goal, meter)
    }

    fn judge_steps(
        &mut self,
        token: u32,
        targets: &[u32],
        convention: Convention,
        goal: Goal,
        meter: &Meter,
    ) -> Arrivals {
        if let Some(forest) = &self.forest {
            return (forest_steps(forest, token, targets, convention), "tree");
        }
        // With its vertex gone, a move is just a start in what is left.
        let from = (self.board.burn == Burn::Edge).then_some(token);
        let known = self.without_search(&self.board.edges_left(), from, targets, convention, meter);
        self.search_rest(
            known,
            &self.board.path.clone(),
            targets,
            convention,
            goal,
            meter,
        )
    }

    /// Judges the targets that a polynomial method covers: as starts, or as moves along an edge `from` a vertex.
    fn without_search(
        &self,
        edges: &[[u32; 2]],
        from: Option<u32>,
        targets: &[u32],
        convention: Convention,
        meter: &Meter,
    ) -> Arrivals {
        let vertices = self.board.vertices();
        if self.board.directed {
            // A verdict of the game in which nothing burns holds here too: the winner forces
            // the token to positions with ever fewer plies left, so never to one twice.
            let edges = if self.board.burn == Burn::Vertex {
                without_loops(edges)
            } else {
                edges.into()
            };
            let analysis = Retrograde::new(vertices, vertices, &edges, convention);
            let settled = |outcome| {
                if outcome == Outcome::Draw {
                    Outcome::Unknown
                } else {
                    outcome
                }
            };
            return (
                targets
                    .iter()
                    .map(|&to| settled(analysis.outcome(to)))
                    .collect(),
                BY_INDUCTION,
            );
        }
        if self.board.burn == Burn::Vertex && !convention.is_misere() {
            let matching = Matching::maximum(&Lists::of_edges(vertices, edges, Side::Neighbours));
            return (
                targets
                    .iter()
                    .map(|&to| Outcome::win_if(matching.is_essential(to)))
                    .collect(),
                "matching",
            );
        }
        let edges = if self.board.burn == Burn::Vertex {
            simplified(edges)
        } else {
            edges.to_vec()
        };
        let is_easy = easy_components(vertices, &edges, targets, convention);
        let edges: Vec<_> = edges
            .into_iter()
            .filter(|&[end, _]| is_easy[end as usize])
            .collect();
        let (outcomes, method) = if convention.is_misere() {
            let forest = Forest::peel(vertices, &edges).expect("the easy components are trees");
            let starts = || {
                forest
                    .verdicts(convention)
                    .starts()
                    .map(Outcome::win_if)
                    .collect::<Vec<_>>()
            };
            let by_target =
                |starts: Vec<Outcome>| targets.iter().map(|&to| starts[to as usize]).collect();
            (
                from.map_or_else(
                    || by_target(starts()),
                    |token| forest_steps(&forest, token, targets, convention),
                ),
                "tree",
            )
        } else {
            let loses = match from {
                Some(token) => kernels::winning_targets(vertices, &edges, token, meter),
                None => kernels::losing_starts(vertices, &edges, meter),
            };
            let outcome = |&to: &u32| {
                loses.as_ref().map_or(Outcome::Unknown, |loses| {
                    Outcome::win_if(!loses[to as usize])
                })
            };
            (targets.iter().map(outcome).collect(), "even kernels")
        };
        let if_easy = |(outcome, &to): (Outcome, &u32)| {
            if is_easy[to as usize] {
                outcome
            } else {
                Outcome::Unknown
            }
        };
        (
            outcomes.into_iter().zip(targets).map(if_easy).collect(),
            method,
        )
    }

    fn search_rest(
        &mut self,
        known: Arrivals,
        path: &[u32],
        targets: &[u32],
        convention: Convention,
        goal: Goal,
        meter: &Meter,
    ) -> Arrivals {
        let (mut outcomes, method) = known;
        let open: Vec<usize> = (0..targets.len())
            .filter(|&index| outcomes[index] == Outcome::Unknown)
            .collect();
        if open.is_empty() {
            return (outcomes, method);
        }
        if goal == Goal::All || !outcomes.contains(&Outcome::Loss) {
            let trails = self
                .trails
                .get_or_insert_with(|| BoardTrails::new(&self.board));
            let open_targets: Vec<u32> = open.iter().map(|&index| targets[index]).collect();
            let (found, _) = trails.decide(path, &open_targets, convention, goal, meter);
            open.into_iter()
                .zip(found)
                .for_each(|(index, outcome)| outcomes[index] = outcome);
        }
        (outcomes, crate::solve::trails::BY_SEARCH)
    }
}

fn forest_steps(
    forest: &Forest,
    token: u32,
    targets: &[u32],
    convention: Convention,
) -> Vec<Outcome> {
    let mut outcomes = vec![Outcome::Unknown; targets.len()];
    for (to, move_wins) in forest.verdicts(convention).moves(token) {
        targets
            .binary_search(&to)
            .into_iter()
            .for_each(|index| outcomes[index] = Outcome::win_if(!move_wins));
    }
    outcomes
}

fn without_loops(edges: &[[u32; 2]]) -> Cow<'_, [[u32; 2]]> {
    if edges.iter().all(|[a, b]| a != b) {
        edges.into()
    } else {
        edges.iter().copied().filter(|[a, b]| a != b).collect()
    }
}

/// Undirected edges without loops and repeats, which mean nothing when vertices burn.
fn simplified(edges: &[[u32; 2]]) -> Vec<[u32; 2]> {
    let mut simple: Vec<_> = without_loops(edges)
        .iter()
        .map(|&[a, b]| [a.min(b), a.max(b)])
        .collect();
    simple.sort_unstable();
    simple.dedup();
    simple
}

/// Marks the components that hold a target and need no search: trees under misère, and bipartite
/// ones under normal play.
fn easy_components(
    vertices: usize,
    edges: &[[u32; 2]],
    targets: &[u32],
    convention: Convention,
) -> Vec<bool> {
    let (mut components, mut sides) = (UnionFind::new(vertices), UnionFind::new(2 * vertices));
    let mut faults = Vec::new();
    for &[a, b] in edges {
        let closes_cycle = !components.join(a, b);
        // Each vertex has a copy on either side, and only an odd cycle joins the two.
        sides.join(2 * a, 2 * b + 1);
        sides.join(2 * a + 1, 2 * b);
        if closes_cycle && (convention.is_misere() || sides.find(2 * a) == sides.find(2 * a + 1)) {
            faults.push(a);
        }
    }
    let mut is_easy = vec![false; vertices];
    targets
        .iter()
        .for_each(|&target| is_easy[components.find(target) as usize] = true);
    faults
        .into_iter()
        .for_each(|fault| is_easy[components.find(fault) as usize] = false);
    (0..vertices as u32)
        .map(|vertex| is_easy[components.find(vertex) as usize])
        .collect()
}

impl Arena for Walk {
    fn position(&self) -> String {
        self.board
            .token()
            .map(|token| self.board.graph.names.get(token))
            .unwrap_or_default()
    }

    fn list_moves(&mut self, _: &Meter) -> Result<Rows> {
        let targets = self.board.targets();
        Ok(
            self.rows(vec![Outcome::Unknown; targets.len()], move |index| {
                targets[index]
            }),
        )
    }

    fn play(&mut self, text: &str) -> Result<String> {
        self.board.push(self.board.check(text)?);
        Ok(self.position())
    }

    fn undo(&mut self) {
        self.board.pop();
    }

    fn solve(&mut self, convention: Convention, meter: &Meter) -> Result<Solution> {
        Ok(self.judge(convention, Goal::OneLoss, meter).solution)
    }

    fn judge_moves(&mut self, convention: Convention, meter: &Meter) -> Result<Moves> {
        Ok(self.judge(convention, Goal::All, meter))
    }

    fn judge_starts(&mut self, convention: Convention, meter: &Meter) -> Result<Table> {
        let (outcomes, method) = self.judge_placings(convention, Goal::All, meter);
        Ok(Table::new(
            self.rows(outcomes, |index| index as u32),
            method,
        ))
    }

    fn map(
        &mut self,
        marked: Option<&str>,
        most: usize,
        convention: Convention,
        meter: &Meter,
    ) -> Result<Option<Map>> {
        let (mut map, shown) = self.board.map(marked, most)?;
        let (outcomes, _) = self.judge_placings(convention, Goal::All, meter);
        map.places
            .iter_mut()
            .zip(shown)
            .for_each(|(place, vertex)| place.outcome = outcomes[vertex as usize]);
        Ok(Some(map))
    }

    fn key(&mut self) -> String {
        let trails = self
            .trails
            .get_or_insert_with(|| BoardTrails::new(&self.board));
        trails.key(&self.board.path)
    }

    /// The opponent can only move to a vertex that every maximum matching of the rest covers, and
    /// the reply is its mate. A line that got stuck would be an augmenting path.
    fn begin_strategy(&mut self, convention: Convention) -> Form {
        let board = &self.board;
        if board.directed
            || convention.is_misere()
            || (board.burn == Burn::Edge && self.forest.is_none())
        {
            return Form::Tree;
        }
        let mut edges = board.edges_left().into_owned();
        edges.retain(|edge| board.token().is_none_or(|token| !edge.contains(&token)));
        let neighbours = Lists::of_edges(board.vertices(), &edges, Side::Neighbours);
        let (matching, mut waiting) = (Matching::maximum(&neighbours), board.targets());
        let (mut is_reached, mut pairs) = (vec![false; board.vertices()], Vec::new());
        while let Some(vertex) = waiting.pop() {
            if let Some(mate) = matching
                .mate(vertex)
                .filter(|_| !std::mem::replace(&mut is_reached[vertex as usize], true))
            {
                pairs.push([vertex.min(mate), vertex.max(mate)]);
                waiting.extend(
                    neighbours[mate]
                        .iter()
                        .filter(|&&other| other != vertex && other != mate),
                );
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        Form::Pairs(
            pairs
                .into_iter()
                .map(|pair| pair.map(|vertex| board.graph.names.get(vertex)))
                .collect(),
        )
    }
}
