//! Several tokens, of which a player moves one.

use std::sync::Arc;

use super::analysis::Analysis;
use super::game::TokenArena;
use super::rules::{TokenRules, moved};
use crate::answer::{Convention, Moves, Outcome, Result, Row, Rows};
use crate::arena::Question;
use crate::rules::{MoveList, Rules, Seat};
use crate::solve::explicit_graph::{ExplicitGraph, write_out};
use crate::solve::explore::GraphNode;

/// Under normal play the outcome needs no list of positions. One this small is still made, since
/// only it can tell the quickest win.
const SMALL_GAME_BYTES: usize = 8 << 20;

/// The game whose positions are whole sets of tokens.
struct AllTokens<'a>(&'a TokenRules);

impl Rules for AllTokens<'_> {
    type Position = Vec<u32>;

    fn moves(&mut self, tokens: &Vec<u32>, _: Seat, moves: &mut MoveList<Vec<u32>>) -> Result<()> {
        moves
            .positions
            .extend(self.0.moves_of(tokens).map(|next| moved(tokens, next)));
        Ok(())
    }

    fn heap_bytes(&self, tokens: &Vec<u32>) -> usize {
        // The allocator adds a header and rounds up.
        size_of_val(&tokens[..]) + 24
    }
}

fn node(tokens: &[u32]) -> GraphNode<Vec<u32>> {
    GraphNode::turn(tokens.to_vec(), Seat::One)
}

impl TokenArena {
    /// Judges the moves of several tokens.
    pub fn judge_several(&mut self, question: Question) -> Result<Moves> {
        let is_written = self.write_out(question)?;
        let mut written = self.placings.as_mut().filter(|_| is_written);
        let (analysis, tokens, convention) = (&self.analysis, &self.tokens, question.convention);
        let moves = analysis.rules.moves_in_order(tokens);
        let mut outcomes = Vec::new();
        let mut ranks = Vec::new();
        let mut values = Vec::new();
        for &next in &moves {
            let after = moved(tokens, next);
            let (outcome, rank) = match &mut written {
                Some(written) => (
                    written.outcome(&node(&after), convention),
                    written.rank(&node(&after), convention),
                ),
                None => by_values(analysis, &after),
            };
            outcomes.push(outcome.for_opponent());
            ranks.push(rank);
            values.push(analysis.grundy(&after, convention));
        }
        let method = match (convention, analysis.grundy_values(convention)) {
            (Convention::Misere, _) => "retrograde analysis",
            (Convention::Normal, Some(_)) => "Grundy values",
            (Convention::Normal, None) => "generalised Grundy values",
        };
        let shared = Arc::clone(analysis);
        let rows = Rows::new(outcomes, move |index| Row {
            grundy: values[index],
            ..Row::named(shared.rules.name_of_move(moves[index]))
        });
        let mut moves = Moves::new(rows, convention.if_stuck(), method);
        if moves.solution.best.is_some() {
            let fitting = (0..ranks.len())
                .filter(|&index| moves.rows.outcomes[index] == moves.solution.outcome);
            let best = fitting
                .min_by_key(|&index| ranks[index])
                .and_then(|index| moves.rows.get(index));
            moves.solution.best = best.map(|row| row.name);
        }
        moves.solution.grundy = analysis.grundy(tokens, convention);
        Ok(moves)
    }

    /// A row for each placing. Under misère, all are written out together.
    pub fn judge_placings(&self, placings: &[Vec<u32>], question: Question) -> Result<Vec<Row>> {
        let (analysis, rules, convention) = (&self.analysis, self.rules(), question.convention);
        let several = placings.iter().filter(|tokens| tokens.len() > 1);
        let mut written = ExplicitGraph::new(&Vec::from_iter(several.map(|tokens| node(tokens))));
        if convention.is_misere() {
            written.extend(&mut AllTokens(rules), question.meter)?;
        }
        let mut rows = Vec::new();
        for tokens in placings {
            let outcome = match tokens[..] {
                [token] => analysis.single(convention).outcome(token),
                _ if convention.is_misere() => written.outcome(&node(tokens), convention),
                _ => by_values(analysis, tokens).0,
            };
            let row = match tokens[..] {
                [token] => analysis.start_row(token, convention, question.counts_plies),
                _ => Row {
                    grundy: analysis.grundy(tokens, convention),
                    ..Row::named(rules.name_of_placing(tokens))
                },
            };
            rows.push(Row { outcome, ..row });
        }
        Ok(rows)
    }

    /// Under misère, as much as the budget allows. Under normal play, all or nothing; and a game
    /// that was too large once is not tried again, so that a winner keeps to one measure of progress.
    /// Returns whether what is written is to judge the position.
    fn write_out(&mut self, question: Question) -> Result<bool> {
        if question.convention.is_misere() {
            self.write_more(question)?;
            return Ok(true);
        }
        if let Some(written) = &self.placings
            && !written.is_complete()
        {
            return Ok(false);
        }
        let small = question.meter.with_memory(SMALL_GAME_BYTES);
        self.write_more(question.with_meter(&small))
    }

    /// Returns whether all is written out. What decides the position already is kept, with its
    /// ranks, so that a winner's moves come ever nearer to the end.
    fn write_more(&mut self, question: Question) -> Result<bool> {
        let here = [node(&self.tokens)];
        if let Some(written) = &mut self.placings
            && !written.begins_at(&here)
            && written.outcome(&here[0], question.convention) != Outcome::Unknown
        {
            return Ok(written.is_complete());
        }
        let product = &mut AllTokens(&self.analysis.rules);
        Ok(write_out(&mut self.placings, &here, product, question.meter)?.is_complete())
    }
}

/// The outcome of normal play for the player to move, and a rank. With cycles, not every winning
/// move brings the end nearer, but the one of least rank does.
fn by_values(analysis: &Analysis, tokens: &[u32]) -> (Outcome, i64) {
    if let Some(value) = analysis.grundy(tokens, Convention::Normal) {
        return (Outcome::win_if(value != 0), 0);
    }
    let generalised = analysis.generalised();
    let counter = |&token: &u32| i64::from(generalised.counters[token as usize]);
    let outcome = generalised.outcome(tokens, analysis.rules.successors());
    (outcome, tokens.iter().map(counter).sum())
}
