//! A heap game in progress, and which method judges it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::rule::{
    MAX_HEAP, Position, Rule, distinct, leftovers, name, numbers, position, replaced,
};
use super::{Heaps, MAX_TABLE, wythoff};
use crate::answer::{Moves, Period, Row, Rows, Table};
use crate::arena::Arena;
use crate::error::{Error, Result};
use crate::labels::natural;
use crate::meter::Meter;
use crate::outcome::{Convention, Outcome};
use crate::solve::impartial::NimberSearch;
use crate::solve::octal::{Sequence, Takes};

/// Where moves are too many to list, at most this many winning ones are given for each heap.
const MOST_WINNING: usize = 1000;

/// A row is quicker to make than the clock is to read.
const ROWS_BETWEEN_CHECKS: u64 = 1 << 20;

pub(super) struct Board {
    game: Heaps,
    line: Vec<Position>,
    /// Under each convention, the values of single heaps, where the rule has a sequence of them.
    sequences: [Option<Arc<Sequence>>; 2],
    wythoff_values: Vec<Vec<u16>>,
    misere_search: NimberSearch<Position>,
}

impl Board {
    pub fn new(game: Heaps) -> Self {
        let sequences = [false, true].map(|misere| match &game.rule {
            Rule::Takes(takes) if !(misere && takes.splits()) => {
                Some(Arc::new(Sequence::new(Takes {
                    misere,
                    ..takes.clone()
                })))
            }
            _ => None,
        });
        Self {
            line: Vec::from_iter(game.start.clone()),
            game,
            sequences,
            wythoff_values: Vec::new(),
            misere_search: NimberSearch::new(Convention::Misere),
        }
    }

    fn here(&self) -> Result<Position> {
        self.line
            .last()
            .cloned()
            .ok_or_else(|| Error::Rules("name the heaps to start from, as in --start 3,4,5".into()))
    }

    fn method(&self, heaps: usize, convention: Convention) -> &'static str {
        match (&self.game.rule, convention) {
            (Rule::Takes(takes), Convention::Misere) if heaps < 2 && !takes.splits() => {
                "backward induction"
            }
            (Rule::Takes(_), Convention::Misere) => "search",
            (Rule::Takes(_), _) => "Grundy values",
            _ => "closed form",
        }
    }

    /// Finds the values that this position and all after it need.
    fn prepare(&mut self, heaps: &[u64], convention: Convention, meter: &Meter) {
        let largest = heaps.last().copied().unwrap_or(0);
        let needs_none = if convention.is_misere() {
            heaps.len() > 1
        } else {
            self.value(heaps).is_some()
        };
        match (&mut self.sequences[convention as usize], &self.game.rule) {
            _ if needs_none => {}
            (Some(sequence), _) if sequence.get(largest).is_none() => {
                Arc::make_mut(sequence).reach(largest, meter)
            }
            (_, Rule::Wythoff) if largest <= wythoff::MOST_VALUED && !convention.is_misere() => {
                self.wythoff_values = wythoff::values(wythoff::pair(heaps))
            }
            _ => {}
        }
    }

    fn value(&self, heaps: &[u64]) -> Option<u64> {
        if let Rule::Wythoff = self.game.rule {
            let [a, b] = wythoff::pair(heaps);
            return Some(
                (*self
                    .wythoff_values
                    .get(usize::try_from(a).ok()?)?
                    .get(usize::try_from(b).ok()?)?)
                .into(),
            );
        }
        heaps.iter().try_fold(0, |sum, &heap| {
            Some(
                sum ^ self.sequences[0]
                    .as_ref()
                    .map_or(Some(heap), |sequence| sequence.get(heap))?,
            )
        })
    }

    fn judge(
        &mut self,
        heaps: &[u64],
        convention: Convention,
        meter: &Meter,
    ) -> (Outcome, Option<u64>) {
        let misere = convention.is_misere();
        let value = self.value(heaps);
        let alone = self.sequences[1]
            .as_ref()
            .filter(|_| misere && heaps.len() < 2);
        let alone = alone.and_then(|sequence| sequence.get(heaps.first().copied().unwrap_or(0)));
        let wins = match &mut self.game.rule {
            _ if alone.is_some() => alone.map(|wins| wins == 1),
            Rule::Wythoff => Some(wythoff::mover_wins(wythoff::pair(heaps), misere)),
            // Bouton: misère Nim is normal Nim until only single stones are left.
            Rule::Nim => {
                value.map(|value| (value != 0) != (misere && heaps.iter().all(|&heap| heap == 1)))
            }
            rule if misere => self
                .misere_search
                .mover_wins(rule, heaps.to_vec(), meter)
                .ok(),
            Rule::Takes(_) => value.map(|value| value != 0),
        };
        (
            wins.map_or(Outcome::Unknown, Outcome::win_if),
            value.filter(|_| !misere),
        )
    }

    /// Where moves are too many to list: some moves, among them a winning one if there is any.
    /// If `is_thorough`, all winning moves of normal play are among them.
    fn likely_moves(&self, heaps: &[u64], is_thorough: bool) -> Vec<Position> {
        let (sum, mut moves) = (self.value(heaps), Vec::new());
        let most = if is_thorough {
            usize::MAX / 2
        } else {
            (100 * MOST_WINNING / heaps.len().max(1)).max(4)
        };
        for index in distinct(heaps) {
            let heap = heaps[index];
            match (&self.game.rule, &self.sequences[0]) {
                (Rule::Takes(takes), Some(sequence)) => {
                    // Past one period, splits only repeat the values of earlier ones.
                    let most_smaller = match sequence.period {
                        _ if is_thorough => heap,
                        Some(period) => period.preperiod + period.period,
                        None => sequence.len() as u64,
                    };
                    let wanted = sum
                        .zip(sequence.get(heap))
                        .map(|(sum, value)| sum ^ value)
                        .filter(|_| sum != Some(0));
                    let winning = leftovers(takes, heap, most_smaller)
                        .take_while(|_| wanted.is_some())
                        .filter(|left| self.value(left) == wanted);
                    let any = leftovers(takes, heap, 1).take(usize::from(moves.is_empty()));
                    moves.extend(
                        winning
                            .take(if is_thorough {
                                most
                            } else {
                                MOST_WINNING.min(most)
                            })
                            .chain(any)
                            .map(|left| replaced(heaps, index, left)),
                    );
                }
                _ => {
                    // Under misère, the last large heap is cut to one stone or none.
                    let to_end = [0, 1]
                        .into_iter()
                        .filter(|_| index + 1 == heaps.len() || moves.is_empty());
                    let lefts: Vec<u64> = to_end
                        .chain(sum.map(|sum| sum ^ heap))
                        .filter(|&left| left < heap)
                        .collect();
                    moves.extend(
                        lefts
                            .into_iter()
                            .map(|left| replaced(heaps, index, [0, left])),
                    );
                }
            }
            // Only the first heap and the last add moves that may not win.
            if moves.len() > most + 2 {
                break;
            }
        }
        if let Rule::Wythoff = self.game.rule {
            moves.extend(
                wythoff::likely_targets(wythoff::pair(heaps))
                    .map(position)
                    .filter(|next| self.game.rule.allows(heaps, next)),
            );
        }
        moves
    }

    /// The moves in natural order, and whether they are few enough to list. With `only_likely`, most
    /// that lose under normal play are left out even so.
    fn options(&self, heaps: &[u64], only_likely: bool) -> (Vec<(String, Position)>, bool) {
        let lists_all = self.game.rule.has_few_moves(heaps);
        let all = (!only_likely)
            .then(|| self.game.rule.all_moves(heaps))
            .flatten();
        let moves = all.unwrap_or_else(|| self.likely_moves(heaps, lists_all));
        let mut options: Vec<_> = moves.into_iter().map(|next| (name(&next), next)).collect();
        options.sort_unstable_by(|a, b| natural(&a.0, &b.0));
        options.dedup();
        (options, lists_all)
    }

    /// Judges the moves in order; unless `all`, only as far as the first that wins.
    fn judge_options(&mut self, convention: Convention, all: bool, meter: &Meter) -> Result<Moves> {
        let heaps = self.here()?;
        self.prepare(&heaps, convention, meter);
        let (own, value) = self.judge(&heaps, convention, meter);
        let (options, lists_all) = self.options(
            &heaps,
            !all && own == Outcome::Win && !convention.is_misere(),
        );
        let mut rows: Vec<Row> = Vec::new();
        for (name, next) in options {
            let (outcome, grundy) = self.judge(&next, convention, meter);
            rows.push(Row {
                outcome: outcome.for_opponent(),
                grundy,
                ..Row::named(name)
            });
            if !all && own != Outcome::Unknown && outcome.for_opponent() == own {
                break;
            }
        }
        let outcome =
            if own == Outcome::Unknown && rows.iter().any(|row| row.outcome == Outcome::Win) {
                Outcome::Win
            } else {
                own
            };
        let best = rows
            .iter()
            .find(|row| row.outcome == outcome && outcome != Outcome::Unknown)
            .map(|row| row.name.clone());
        rows.retain(|row| lists_all || row.outcome == Outcome::Win);
        let rows = Rows::new(rows.iter().map(|row| row.outcome).collect(), move |index| {
            rows[index].clone()
        });
        let mut moves = Moves {
            lists_all,
            ..Moves::new(rows, outcome, self.method(heaps.len(), convention))
        };
        (
            moves.solution.outcome,
            moves.solution.best,
            moves.solution.grundy,
        ) = (outcome, best, value);
        Ok(moves)
    }

    /// The heaps of the table: for the smaller heap of Wythoff's game, and for the larger or only one.
    fn table_ranges(&self, period: Option<Period>) -> Result<[RangeInclusive<u64>; 2]> {
        let ranges = if let Some(distance) = self.game.within {
            let heaps = self.here()?;
            wythoff::pair(&heaps[heaps.len().saturating_sub(2)..])
                .map(|heap| heap.saturating_sub(distance)..=MAX_HEAP.min(heap + distance))
        } else {
            let by_period = period.map(|period| period.preperiod + period.period - 1);
            let by_start = self
                .game
                .start
                .as_ref()
                .and_then(|heaps| heaps.last().copied());
            let last = self.game.up_to.or(by_period).or(by_start).unwrap_or(30);
            [0..=last, 0..=last]
        };
        let limit = if let Rule::Wythoff = self.game.rule {
            wythoff::MOST_VALUED
        } else {
            MAX_TABLE
        };
        match ranges[1].end() - ranges[1].start() {
            span if span > limit => Err(Error::Limit(format!(
                "a table of this game goes up to {limit} at most, not {span}; --up-to sets its end"
            ))),
            _ => Ok(ranges),
        }
    }

    fn heap_table(
        &mut self,
        heaps: RangeInclusive<u64>,
        convention: Convention,
        meter: &Meter,
    ) -> Rows {
        let (first, last) = heaps.into_inner();
        self.prepare(&[last], convention, meter);
        let mut outcomes =
            vec![Outcome::Unknown; (last - first + 1).min(meter.memory() as u64) as usize];
        for (heap, outcome) in (first..).zip(&mut outcomes) {
            *outcome = self
                .judge(&[heap][..usize::from(heap > 0)], convention, meter)
                .0;
            let is_late =
                (heap - first + 1).is_multiple_of(ROWS_BETWEEN_CHECKS) && meter.is_spent();
            if *outcome == Outcome::Unknown || is_late {
                break;
            }
        }
        let sequence = self.sequences[0].clone();
        Rows::new(outcomes, move |index| {
            let heap = first + index as u64;
            let grundy = sequence
                .as_ref()
                .map_or(Some(heap), |sequence| sequence.get(heap));
            Row {
                grundy: grundy.filter(|_| !convention.is_misere()),
                ..Row::named(heap.to_string())
            }
        })
    }

    fn wythoff_table(
        &mut self,
        [smaller, larger]: [RangeInclusive<u64>; 2],
        convention: Convention,
        meter: &Meter,
    ) -> Rows {
        self.prepare(&[*smaller.end(), *larger.end()], convention, meter);
        let pairs: Vec<[u64; 2]> = smaller
            .flat_map(|a| larger.clone().filter(move |&b| a <= b).map(move |b| [a, b]))
            .collect();
        let (outcomes, values): (_, Vec<_>) = pairs
            .iter()
            .map(|&pair| self.judge(&position(pair), convention, meter))
            .unzip();
        Rows::new(outcomes, move |index| Row {
            grundy: values[index],
            ..Row::named(name(&position(pairs[index])))
        })
        .sorted()
    }
}

impl Arena for Board {
    fn position(&self) -> String {
        self.line
            .last()
            .map(|heaps| name(heaps))
            .unwrap_or_default()
    }

    /// Where moves are too many to list, this gives some of them.
    fn list_moves(&mut self, _: &Meter) -> Result<Rows> {
        let (options, _) = self.options(&self.here()?, false);
        Ok(Rows::unjudged(options.len(), move |index| {
            Row::named(&options[index].0)
        }))
    }

    fn lists_all_moves(&self) -> bool {
        self.line
            .last()
            .is_none_or(|heaps| self.game.rule.has_few_moves(heaps))
    }

    fn has_moves(&mut self, _: &Meter) -> Result<bool> {
        Ok(self
            .here()?
            .iter()
            .any(|&heap| self.game.rule.can_move(heap)))
    }

    fn play(&mut self, text: &str) -> Result<String> {
        let heaps = self.here()?;
        let next = position(numbers(text).ok_or_else(|| {
            Error::illegal(text, "a move is the heaps left after it, such as 1,4,5")
        })?);
        if !self.game.rule.allows(&heaps, &next) {
            return Err(Error::illegal(
                text,
                format!(
                    "a move is all the heaps left after it, and no move leaves these from {}",
                    name(&heaps)
                ),
            ));
        }
        self.line.push(next);
        Ok(self.position())
    }

    fn undo(&mut self) {
        self.line.pop();
    }

    fn solve(&mut self, convention: Convention, meter: &Meter) -> Result<crate::Solution> {
        Ok(self.judge_options(convention, false, meter)?.solution)
    }

    fn judge_moves(&mut self, convention: Convention, meter: &Meter) -> Result<Moves> {
        self.judge_options(convention, true, meter)
    }

    fn judge_starts(&mut self, convention: Convention, meter: &Meter) -> Result<Table> {
        let finds_period = self.game.finds_period;
        let period = match &mut self.sequences[convention as usize] {
            _ if !finds_period => None,
            Some(sequence) => {
                Arc::make_mut(sequence).reach(u64::MAX, meter);
                sequence.period
            }
            None => {
                return Err(Error::Rules(
                    "under misère, a period can be proved only where no heap splits".into(),
                ));
            }
        };
        let ranges = self.table_ranges(period)?;
        // A row takes a byte.
        let fits = ranges[1].end() - ranges[1].start() < meter.memory() as u64;
        let rows = match (ranges, &self.game.rule) {
            (ranges, Rule::Wythoff) => self.wythoff_table(ranges, convention, meter),
            ([_, heaps], _) => self.heap_table(heaps, convention, meter),
        };
        Ok(Table {
            period,
            is_complete: fits && (period.is_some() || !finds_period),
            ..Table::new(rows, self.method(1, convention))
        })
    }
}
