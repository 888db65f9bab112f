//! A game of one token whose edges have costs. The first player wins if play ends.

use std::sync::Arc;

use lastmove_check::examiner::Examiner;
use lastmove_check::format::ProofStep;
use lastmove_check::token::ToTheEnd;

use super::game::TokenArena;
use crate::answer::{Convention, Cost, Map, Moves, Outcome, Player, Result, Row, Rows, Table};
use crate::arena::{
    Arena, Guidance, Guide, Maps, Play, Proofs, Question, SavedSearches, Strategies,
};
use crate::collections::lists::Lists;
use crate::input::starts::Starts;
use crate::prove::claim::{Claim, Sink};
use crate::question::Meter;
use crate::solve::cheapest_end::{CheapestEnd, Remaining};
use crate::solve::retrograde::Retrograde;

const METHOD: &str = "cheapest end";

pub(super) struct CostArena {
    /// The same game without its costs.
    token: TokenArena,
    /// For each vertex, where its edges lead and what they cost, in ascending order.
    leaving: Lists<(u32, Cost)>,
    end: CheapestEnd,
    /// The total after each move so far.
    totals: Vec<Cost>,
}

fn outcome_of(remaining: Option<Remaining>, player: Player) -> Outcome {
    match remaining {
        Some(_) => Outcome::win_if(player == Player::First),
        None => Outcome::Draw,
    }
}

/// The first of the moves that this player likes best.
fn best_of(moves: &[(u32, Option<Remaining>)], player: Player) -> Option<(u32, Option<Remaining>)> {
    let by_length = |&(_, remaining): &(u32, Option<Remaining>)| (remaining.is_none(), remaining);
    match player {
        Player::First => moves.iter().copied().min_by_key(by_length),
        Player::Second => moves.iter().copied().rev().max_by_key(by_length),
    }
}

impl CostArena {
    pub fn new(token: TokenArena, costs: &[Cost]) -> Self {
        let (vertices, edges) = (token.rules().vertices(), &token.rules().graph.edges);
        let leaving = edges
            .iter()
            .zip(costs)
            .map(|(&[from, to], &cost)| (from, (to, cost)));
        Self {
            leaving: Lists::group(vertices, leaving).sorted(),
            end: CheapestEnd::new(vertices, edges, costs),
            token,
            totals: Vec::new(),
        }
    }

    fn to_move(&self) -> Player {
        Player::First.after_turns(self.totals.len())
    }

    fn paid(&self) -> Cost {
        self.totals.last().copied().unwrap_or_default()
    }

    /// Each vertex that the token may go to, with its cost. Of parallel edges, a player takes the
    /// one that suits them. Placing the token is free.
    fn offers(&self, token: Option<u32>, mover: Player) -> Vec<(u32, Cost)> {
        let Some(from) = token else {
            let vertices = 0..self.token.rules().vertices() as u32;
            return vertices.map(|vertex| (vertex, Cost::default())).collect();
        };
        let chosen = |parallel: &[(u32, Cost)]| match mover {
            Player::First => parallel[0],
            Player::Second => parallel[parallel.len() - 1],
        };
        self.leaving[from]
            .chunk_by(|a, b| a.0 == b.0)
            .map(chosen)
            .collect()
    }

    /// Each move with what is left of the game, the move included.
    fn moves_of(&self, token: Option<u32>, mover: Player) -> Vec<(u32, Option<Remaining>)> {
        let judged = |(to, cost)| {
            let after = self.end.remaining(to, mover.opponent());
            (to, after.map(|after| after.before(cost)))
        };
        self.offers(token, mover).into_iter().map(judged).collect()
    }

    fn best_move(&self) -> Option<(u32, Option<Remaining>)> {
        let moves = self.moves_of(self.token.tokens.first().copied(), self.to_move());
        best_of(&moves, self.to_move())
    }

    /// Rows for this player, each with a vertex, what is left, and perhaps the best move.
    fn rows(
        &self,
        rows: Vec<(u32, Option<Remaining>)>,
        best: Vec<Option<u32>>,
        player: Player,
        paid: Cost,
    ) -> Rows {
        let outcomes = rows.iter().map(|row| outcome_of(row.1, player)).collect();
        let analysis = Arc::clone(&self.token.analysis);
        Rows::new(outcomes, move |index| {
            let (vertex, remaining) = rows[index];
            let best = best.get(index).copied().flatten();
            Row {
                cost: remaining.map(|remaining| paid + remaining.cost),
                plies: remaining.map(|remaining| remaining.plies),
                best: best.map(|to| analysis.rules.name(to)),
                ..Row::named(analysis.rules.name(vertex))
            }
        })
    }

    fn table_of(&self, starts: Vec<u32>, question: Question) -> Table {
        let first = Player::First;
        let best_from = |&start: &u32| Some(best_of(&self.moves_of(Some(start), first), first)?.0);
        let wanted = starts.iter().filter(|_| question.counts_plies);
        let best = wanted.map(best_from).collect();
        let rows = starts
            .iter()
            .map(|&start| (start, self.end.remaining(start, first)));
        Table::new(
            self.rows(rows.collect(), best, first, Cost::default()),
            METHOD,
        )
    }

    fn to_the_end(&self) -> ToTheEnd {
        let rules = self.token.rules();
        let is_first = self.to_move() == Player::First;
        ToTheEnd::new(rules.vertices(), &rules.graph.edges, is_first)
    }
}

impl Play for CostArena {
    fn position(&self) -> String {
        self.token.position()
    }

    fn key(&mut self) -> String {
        format!("{} {}", self.token.key(), self.to_move())
    }

    fn list_moves(&mut self, meter: &Meter) -> Result<Rows> {
        self.token.list_moves(meter)
    }

    fn play(&mut self, text: &str) -> Result<String> {
        let offers = self.offers(self.token.tokens.first().copied(), self.to_move());
        let name = self.token.play(text)?;
        let taken = offers.partition_point(|&(to, _)| to < self.token.tokens[0]);
        self.totals.push(self.paid() + offers[taken].1);
        Ok(name)
    }

    fn undo(&mut self) {
        self.token.undo();
        self.totals.pop();
    }

    fn outcome_at_end(&mut self, _: Convention) -> Outcome {
        outcome_of(Some(Remaining::default()), self.to_move())
    }
}

impl Arena for CostArena {
    fn judge_moves(&mut self, question: Question) -> Result<Moves> {
        let mover = self.to_move();
        let judged = self.moves_of(self.token.tokens.first().copied(), mover);
        let best = best_of(&judged, mover);
        let rows = self.rows(judged, Vec::new(), mover, self.paid());
        let mut moves = Moves::new(rows, self.outcome_at_end(question.convention), METHOD);
        let remaining = best.map_or(Some(Remaining::default()), |(_, remaining)| remaining);
        moves.solution.best = best.map(|(to, _)| self.token.rules().name(to));
        moves.solution.cost = remaining.map(|remaining| self.paid() + remaining.cost);
        moves.solution.plies = remaining.map(|remaining| remaining.plies);
        Ok(moves)
    }

    fn judge_starts(&mut self, question: Question) -> Result<Table> {
        let vertices = 0..self.token.rules().vertices() as u32;
        Ok(self.table_of(vertices.collect(), question))
    }

    fn judge_given(&mut self, starts: &Starts, question: Question) -> Result<Table> {
        let starts = starts.read_singles(|label| self.token.rules().graph.start_vertex(label))?;
        Ok(self.table_of(starts, question))
    }

    /// The cheapest win, which need not be the quickest.
    fn quick_win(&mut self, _: Convention) -> Option<String> {
        let (to, remaining) = self.best_move()?;
        let wins = outcome_of(remaining, self.to_move()) == Outcome::Win;
        wins.then(|| self.token.rules().name(to))
    }

    fn only_normal_play(&self) -> Option<&'static str> {
        Some("a game with costs")
    }

    fn strategies(&mut self) -> Option<&mut dyn Strategies> {
        Some(self)
    }

    fn proofs(&mut self) -> Option<&mut dyn Proofs> {
        Some(self)
    }

    fn saved_searches(&mut self) -> Option<&mut dyn SavedSearches> {
        self.token.saved_searches()
    }

    fn maps(&mut self) -> Option<&mut dyn Maps> {
        Some(self)
    }
}

impl Strategies for CostArena {
    fn guide(&mut self, _: Question) -> Result<Guidance<'_>> {
        Ok(Guidance::Replies(Box::new(CheapestGuide(self))))
    }
}

struct CheapestGuide<'a>(&'a mut CostArena);

impl Guide for CheapestGuide<'_> {
    fn game(&mut self) -> &mut dyn Play {
        self.0
    }

    fn reply(&mut self, _: Question) -> Result<Option<String>> {
        Ok(self
            .0
            .best_move()
            .map(|(to, _)| self.0.token.rules().name(to)))
    }

    fn chooses_among_wins(&self) -> bool {
        true
    }
}

impl Proofs for CostArena {
    fn version(&self) -> u64 {
        2
    }

    fn prove(&mut self, _: &Claim, sink: &mut Sink, _: &Meter) -> Result<()> {
        let game = self.to_the_end();
        let convention = Convention::misere_if(game.misere);
        let solved = Retrograde::new(game.vertices, game.vertices, &game.edges, convention);
        sink.step(&ProofStep::Ranks(solved.ranks()))
    }

    fn examiner(&mut self, _: Question) -> Result<Box<dyn Examiner + '_>> {
        Ok(Box::new(
            self.to_the_end()
                .examiner(self.token.tokens.first().copied()),
        ))
    }
}

impl Maps for CostArena {
    fn map(&mut self, marked: Option<&str>, most: usize, _: Question) -> Result<Map> {
        let first = Player::First;
        self.token.map_by(marked, most, |vertex| {
            outcome_of(self.end.remaining(vertex, first), first)
        })
    }
}
