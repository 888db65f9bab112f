//! Take-and-break games under misère, where Grundy values do not apply.

use super::notation;
use super::octal::any_move;
use super::position::{Position, name};
use super::rules::{Rule, Start};
use super::theory::{HeapVerdict, Theory, Wanted};
use crate::answer::{Convention, Error, Outcome, Period, Result, Stopped};
use crate::question::Meter;
use crate::rules::{MoveList, Rules, Seat, Terms};
use crate::saved::{Facts, Selection};
use crate::solve::depth_first::{Naming, RulesPool, WhenFull};
use crate::solve::nimbers::NimberSearch;
use crate::solve::octal::{Sequence, Takes};

pub(super) struct Misere {
    takes: Takes,
    rule: Rule,
    /// Where no heap splits, a single heap stays single: 1 where it wins, and 0 where it loses.
    single_heaps: Option<Sequence>,
    search: NimberSearch<Position>,
}

impl Misere {
    pub fn new(takes: Takes) -> Self {
        let mut of_singles = takes.clone();
        of_singles.misere = true;
        let terms = Terms::default().always_ends();
        Self {
            single_heaps: (!takes.splits()).then(|| Sequence::new(of_singles)),
            rule: Rule::Takes(takes.clone()),
            takes,
            // Nearly every position is needed, so forgetting some would make the search all but endless.
            search: NimberSearch::new(&terms, Convention::Misere, WhenFull::Stop),
        }
    }
}

/// The only heap, unless there are several.
fn single(heaps: &[u64]) -> Option<u64> {
    match *heaps {
        [] => Some(0),
        [heap] => Some(heap),
        _ => None,
    }
}

impl Theory for Misere {
    fn method(&self, heaps: usize) -> &'static str {
        if heaps < 2 && self.single_heaps.is_some() {
            "backward induction"
        } else {
            "search"
        }
    }

    fn prepare(&mut self, heaps: &[u64], meter: &Meter) -> bool {
        if let Some(sequence) = &mut self.single_heaps
            && let Some(heap) = single(heaps)
        {
            sequence.reach(heap, meter);
        }
        true
    }

    fn verdict(&mut self, heaps: &[u64], meter: &Meter) -> HeapVerdict {
        if let Some(sequence) = &self.single_heaps
            && let Some(wins) = single(heaps).and_then(|heap| sequence.get(heap))
        {
            return HeapVerdict::without_value(Outcome::win_if(wins == 1));
        }
        let meter = meter.without(self.single_heaps.as_ref().map_or(0, Sequence::bytes));
        let mut pool = RulesPool::new(WholePositions {
            rule: &self.rule,
            meter: &meter,
        });
        let wins = self.search.mover_wins(&mut pool, &[heaps.to_vec()], &meter);
        HeapVerdict::without_value(wins.map_or(Outcome::Unknown, Outcome::win_if))
    }

    fn promising_moves(&self, heaps: &[u64], _: Wanted) -> Option<Vec<Position>> {
        // Moves that are too many to list are too many to search, so no other could be judged either.
        (!self.rule.has_few_moves(heaps)).then(|| Vec::from_iter(any_move(&self.takes, heaps)))
    }

    fn table_for(&self, heaps: &[u64]) -> Option<&Sequence> {
        let sequence = self.single_heaps.as_ref()?;
        sequence.get(single(heaps)?).map(|_| sequence)
    }

    fn export_facts(&mut self) -> Vec<Facts> {
        let positions = self.search.export(Selection::All, &self.rule);
        let mut facts = vec![Facts::Nimbers {
            misere: true,
            of_sums: false,
            positions,
        }];
        if let Some(sequence) = &self.single_heaps {
            facts.push(Facts::HeapValues {
                misere: true,
                values: sequence.values(),
            });
        }
        facts
    }

    fn import_facts(&mut self, facts: Facts, meter: &Meter) -> Result<()> {
        match (facts, &mut self.single_heaps) {
            (Facts::HeapValues { values, .. }, Some(sequence)) => sequence.resume(values, meter),
            (Facts::Nimbers { positions, .. }, _) => {
                self.search.import(positions, &self.rule, meter)?
            }
            _ => {}
        }
        Ok(())
    }

    fn find_period(&mut self, meter: &Meter) -> Result<Option<Period>> {
        let Some(sequence) = &mut self.single_heaps else {
            return Err(Error::Rules(
                "under misère, a period can be proved only where no heap splits".into(),
            ));
        };
        sequence.reach(u64::MAX, meter);
        Ok(sequence.period)
    }

    fn bytes(&self) -> usize {
        self.search.bytes() + self.single_heaps.as_ref().map_or(0, Sequence::bytes)
    }
}

impl Naming<Position> for Rule {
    fn names(&self, heaps: &Position) -> Vec<String> {
        vec![name(heaps)]
    }

    fn parse(&self, names: &[String]) -> Result<Position> {
        match notation::start(self, &names.concat())? {
            Start::Heaps(heaps) => Ok(heaps),
            Start::Runs(_) => unreachable!("only Nim has runs, and it needs no search"),
        }
    }

    fn heap_bytes(&self, heaps: &Position) -> usize {
        bytes_of(heaps)
    }
}

fn bytes_of(heaps: &Position) -> usize {
    // The allocator adds a header and rounds up.
    heaps.capacity() * size_of::<u64>() + 16
}

/// The game as the search sees it. Under misère a sum cannot be split.
#[derive(Clone)]
struct WholePositions<'a> {
    rule: &'a Rule,
    meter: &'a Meter,
}

impl Rules for WholePositions<'_> {
    type Position = Position;

    fn moves(&mut self, heaps: &Position, _: Seat, next: &mut MoveList<Position>) -> Result<()> {
        let Some(moves) = self.rule.all_moves(heaps) else {
            self.meter.give_up(Stopped::Limit);
            return Err(Error::Budget("the moves are too many to list".into()));
        };
        for mut heaps in moves {
            // Heaps in which nobody can move only tell equal games apart.
            heaps.retain(|&heap| self.rule.can_move(heap));
            next.push(heaps);
        }
        Ok(())
    }

    fn effort(&mut self, heaps: &Position, _: Seat) -> Result<Option<f64>> {
        let squares = heaps.iter().map(|&heap| heap as f64 * heap as f64);
        Ok(Some(squares.sum()))
    }

    fn fork(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn heap_bytes(&self, heaps: &Position) -> usize {
        bytes_of(heaps)
    }
}
