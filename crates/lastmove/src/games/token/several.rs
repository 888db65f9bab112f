//! Several tokens, of which a player moves one.

use std::sync::Arc;

use super::analysis::Analysis;
use crate::answer::{Moves, Row, Rows};
use crate::error::Result;
use crate::input::graph::Names;
use crate::meter::Meter;
use crate::outcome::{Convention, Outcome};
use crate::solve::explore::Explored;
use crate::solve::source::{Source, Stop};

/// Under normal play the outcome needs no list of positions. One this small is still made, since
/// only it can tell the quickest win.
const SMALL_GAME_BYTES: usize = 8 << 20;

pub(super) fn name(names: &Names, [from, to]: [u32; 2]) -> String {
    format!("{}>{}", names.get(from), names.get(to))
}

/// The tokens after a step, in order.
pub(super) fn moved(tokens: &[u32], [from, to]: [u32; 2]) -> Vec<u32> {
    let mut tokens = tokens.to_vec();
    let index = tokens.partition_point(|&token| token < from);
    tokens[index] = to;
    tokens.sort_unstable();
    tokens
}

fn unordered_steps<'a>(
    analysis: &'a Analysis,
    tokens: &'a [u32],
) -> impl Iterator<Item = [u32; 2]> + 'a {
    let occupied = tokens.chunk_by(|a, b| a == b).map(|stack| stack[0]);
    occupied.flat_map(|from| {
        analysis.successors()[from]
            .iter()
            .map(move |&to| [from, to])
    })
}

/// The legal moves, in the order of their names.
pub(super) fn steps(analysis: &Analysis, tokens: &[u32]) -> Vec<[u32; 2]> {
    let mut steps: Vec<_> = unordered_steps(analysis, tokens).collect();
    steps.sort_by_cached_key(|&step| (name(&analysis.graph.names, step), step));
    steps.dedup();
    steps
}

/// The game whose positions are whole sets of tokens.
struct Product<'a>(&'a Analysis);

impl Source for Product<'_> {
    type Position = Vec<u32>;

    fn moves(&mut self, tokens: &Vec<u32>, next: &mut Vec<Vec<u32>>) -> Result<(), Stop> {
        next.extend(unordered_steps(self.0, tokens).map(|step| moved(tokens, step)));
        Ok(())
    }

    fn heap_bytes(&self, tokens: &Vec<u32>) -> usize {
        4 * tokens.len() + 24
    }
}

pub(super) fn judge(
    analysis: &Analysis,
    tokens: &[u32],
    convention: Convention,
    meter: &Meter,
) -> Result<Moves> {
    let steps = steps(analysis, tokens);
    let after: Vec<Vec<u32>> = steps.iter().map(|&step| moved(tokens, step)).collect();
    let memory = if convention.is_misere() {
        meter.memory()
    } else {
        meter.memory().min(SMALL_GAME_BYTES)
    };
    let mut game = Explored::new(tokens.to_vec());
    game.extend(&mut Product(analysis), &meter.with_memory(memory))?;
    let product = game.analyse(convention);
    let numbers: Vec<Option<u32>> = after
        .iter()
        .map(|tokens| game.numbering.find(tokens))
        .collect();

    let values = analysis.grundy_values(convention);
    let grundy = |tokens: &[u32]| {
        values.map(|values| {
            tokens
                .iter()
                .fold(0, |sum, &token| sum ^ u64::from(values[token as usize]))
        })
    };
    let outcome = |index: usize| match grundy(&after[index]) {
        _ if convention.is_misere() => {
            numbers[index].map_or(Outcome::Unknown, |number| product.outcome(number))
        }
        Some(sum) => Outcome::win_if(sum != 0),
        None => analysis
            .generalised()
            .outcome(&after[index], analysis.successors()),
    };
    let outcomes: Vec<Outcome> = (0..steps.len())
        .map(|index| outcome(index).for_opponent())
        .collect();
    // With cycles, not every winning move brings the end nearer. The least by either measure does.
    let rank = |&index: &usize| match numbers[index] {
        Some(number) if game.is_complete() || convention.is_misere() => product.rank(number),
        _ if values.is_some() || convention.is_misere() => 0,
        _ => after[index]
            .iter()
            .map(|&token| i64::from(analysis.generalised().counters[token as usize]))
            .sum(),
    };

    let (names, sums): (_, Vec<_>) = (
        Arc::clone(&analysis.graph.names),
        after.iter().map(|tokens| grundy(tokens)).collect(),
    );
    let rows = Rows::new(outcomes, move |index| Row {
        grundy: sums[index],
        ..Row::named(name(&names, steps[index]))
    });
    let method = match (convention, values) {
        (Convention::Misere, _) => super::METHOD,
        (_, Some(_)) => "Grundy values",
        (_, None) => "generalised Grundy values",
    };
    let mut moves = Moves::new(rows, Outcome::win_if(convention.is_misere()), method);
    let outcome = moves.solution.outcome;
    let fitting = (0..after.len())
        .filter(|&index| moves.rows.outcomes[index] == outcome && outcome != Outcome::Unknown);
    moves.solution.best = fitting
        .min_by_key(rank)
        .and_then(|index| moves.rows.get(index))
        .map(|row| row.name);
    moves.solution.grundy = grundy(tokens);
    Ok(moves)
}
