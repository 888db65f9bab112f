//! Several tokens, of which a player moves one.

use std::sync::Arc;

use super::analysis::Analysis;
use super::rules::{TokenRules, moved};
use crate::answer::{Convention, Moves, Outcome, Result, Row, Rows};
use crate::question::Meter;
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

/// What is written out of the game on all placings. It serves later positions too.
#[derive(Default)]
pub(super) struct Placings(Option<ExplicitGraph<Vec<u32>>>);

impl Placings {
    pub fn judge_moves(
        &mut self,
        analysis: &Arc<Analysis>,
        tokens: &[u32],
        convention: Convention,
        meter: &Meter,
    ) -> Result<Moves> {
        let moves = analysis.rules.moves_in_order(tokens);
        let mut written = self.write_out(&analysis.rules, tokens, convention, meter)?;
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
        let mut moves = Moves::new(rows, Outcome::win_if(convention.is_misere()), method);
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
    pub fn judge_given(
        analysis: &Analysis,
        placings: &[Vec<u32>],
        convention: Convention,
        meter: &Meter,
    ) -> Result<Vec<Row>> {
        let rules = &analysis.rules;
        let several = placings.iter().filter(|tokens| tokens.len() > 1);
        let mut written = ExplicitGraph::new(&Vec::from_iter(several.map(|tokens| node(tokens))));
        if convention.is_misere() {
            written.extend(&mut AllTokens(rules), meter)?;
        }
        let mut rows = Vec::new();
        for tokens in placings {
            let outcome = match tokens[..] {
                [token] => analysis.single(convention).outcome(token),
                _ if convention.is_misere() => written.outcome(&node(tokens), convention),
                _ => by_values(analysis, tokens).0,
            };
            let row = match tokens[..] {
                [token] => analysis.row(token, convention),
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
    fn write_out(
        &mut self,
        rules: &TokenRules,
        tokens: &[u32],
        convention: Convention,
        meter: &Meter,
    ) -> Result<Option<&mut ExplicitGraph<Vec<u32>>>> {
        let here = [node(tokens)];
        let product = &mut AllTokens(rules);
        if convention.is_misere() {
            return write_out(&mut self.0, &here, convention, product, meter).map(Some);
        }
        if self
            .0
            .as_ref()
            .is_some_and(|written| !written.is_complete())
        {
            return Ok(None);
        }
        let written = write_out(
            &mut self.0,
            &here,
            convention,
            product,
            &meter.with_memory(SMALL_GAME_BYTES),
        )?;
        Ok(written.is_complete().then_some(written))
    }
}

/// The outcome of normal play for the player to move, and a rank. With cycles, not every winning
/// move brings the end nearer, but the one of least rank does.
fn by_values(analysis: &Analysis, tokens: &[u32]) -> (Outcome, i64) {
    if let Some(value) = analysis.grundy(tokens, Convention::Normal) {
        return (Outcome::win_if(value != 0), 0);
    }
    let generalised = analysis.generalised();
    let counters = tokens
        .iter()
        .map(|&token| i64::from(generalised.counters[token as usize]));
    (
        generalised.outcome(tokens, analysis.rules.successors()),
        counters.sum(),
    )
}
