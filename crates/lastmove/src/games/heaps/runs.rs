//! A position of Nim whose heaps are too many to list, as runs of consecutive sizes.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::nim::NimSum;
use crate::answer::Convention;

/// By size: how many more heaps have it than have the size before.
type Steps = BTreeMap<u64, i64>;

/// Ascending. No run begins just after another has ended, so a position has only one spelling.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Runs(pub Vec<[u64; 2]>);

fn add_run(steps: &mut Steps, [first, last]: [u64; 2], copies: i64) {
    *steps.entry(first.max(1)).or_default() += copies;
    *steps.entry(last + 1).or_default() -= copies;
}

/// The XOR of all numbers below this one.
fn xor_below(end: u64) -> u64 {
    (end / 4 * 4..end).fold(0, |xor, number| xor ^ number)
}

impl Runs {
    pub fn new(ranges: &[RangeInclusive<u64>]) -> Self {
        let mut steps = Steps::new();
        for range in ranges {
            add_run(&mut steps, [*range.start(), *range.end()], 1);
        }
        Self::of_steps(&steps)
    }

    fn of_steps(steps: &Steps) -> Self {
        let with_sign = |sign: i64| {
            let copies = move |step: i64| (sign * step).max(0) as usize;
            (steps.iter()).flat_map(move |(&size, &step)| std::iter::repeat_n(size, copies(step)))
        };
        let runs = with_sign(1).zip(with_sign(-1));
        Self(runs.map(|(first, end)| [first, end - 1]).collect())
    }

    fn steps(&self) -> Steps {
        let mut steps = Steps::new();
        for &run in &self.0 {
            add_run(&mut steps, run, 1);
        }
        steps
    }

    pub fn name(&self) -> String {
        let spell = |&[first, last]: &[u64; 2]| match first == last {
            true => first.to_string(),
            false => format!("{first}..{last}"),
        };
        match self.0.is_empty() {
            true => "0".into(),
            false => Vec::from_iter(self.0.iter().map(spell)).join(","),
        }
    }

    pub fn sum(&self) -> NimSum {
        let mut sum = NimSum { xor: 0, large: 0 };
        for &[first, last] in &self.0 {
            sum.xor ^= xor_below(first) ^ xor_below(last + 1);
            sum.large = sum.large.saturating_add(last + 1 - first.max(2));
        }
        sum
    }

    /// The position after one of the heaps is cut to a smaller size.
    fn after(&self, heap: u64, rest: u64) -> Self {
        let mut steps = self.steps();
        add_run(&mut steps, [heap; 2], -1);
        add_run(&mut steps, [rest; 2], 1);
        Self::of_steps(&steps)
    }

    /// A winning move if there is one, and else any move.
    pub fn best_move(&self, convention: Convention) -> Option<Self> {
        let sum = self.sum();
        let highest_bit = 1 << sum.xor.max(1).ilog2();
        let first_with_bit = |first: u64| first.max(first & !(highest_bit - 1) | highest_bit);
        // Under misère, the heap to cut may also be the only large one, or any single stone.
        let heaps = self.0.iter().flat_map(|&[first, last]| {
            let heaps = [first_with_bit(first), last];
            heaps.into_iter().filter(move |&heap| heap <= last)
        });
        let mut cuts = heaps.map(|heap| (heap, sum.winning_value(heap, convention)));
        let winning = cuts.find(|(heap, rest)| rest < heap);
        let (heap, rest) = winning.unwrap_or((self.0.first()?[0], 0));
        Some(self.after(heap, rest))
    }

    pub fn allows(&self, next: &Self) -> bool {
        let mut changes = self.steps();
        for &run in &next.0 {
            add_run(&mut changes, run, -1);
        }
        changes.retain(|_, step| *step != 0);
        // A heap that is gone is the last change, and what is left of it the first.
        let (Some((&first, &step)), Some((&end, &-1))) =
            (changes.first_key_value(), changes.last_key_value())
        else {
            return false;
        };
        let (heap, rest) = (end - 1, if step < 0 { first } else { 0 });
        let is_there = |&[first, last]: &[u64; 2]| (first..=last).contains(&heap);
        self.0.iter().any(is_there) && self.after(heap, rest) == *next
    }
}

#[test]
fn runs_agree_with_their_heaps() {
    use super::position::{distinct, position, replaced};
    use crate::answer::Outcome;

    let mut rng = fastrand::Rng::with_seed(1);
    let heaps_of = |runs: &Runs| position(runs.0.iter().flat_map(|&[first, last]| first..=last));
    let runs_of = |heaps: &[u64]| Runs::new(&Vec::from_iter(heaps.iter().map(|&n| n..=n)));
    for _ in 0..3000 {
        let most = rng.u64(1..12);
        let mut random = || {
            let firsts = Vec::from_iter((0..rng.usize(..4)).map(|_| rng.u64(..=most)));
            Vec::from_iter(
                firsts
                    .into_iter()
                    .map(|first| first..=rng.u64(first..=most)),
            )
        };
        let (ranges, other) = (random(), Runs::new(&random()));
        let (runs, heaps) = (Runs::new(&ranges), position(ranges.into_iter().flatten()));
        assert_eq!(
            (heaps_of(&runs), runs_of(&heaps)),
            (heaps.clone(), runs.clone())
        );
        let mut moves = Vec::new();
        for index in distinct(&heaps) {
            moves.extend((0..heaps[index]).map(|rest| replaced(&heaps, index, [rest])));
        }
        assert!(moves.iter().all(|next| runs.allows(&runs_of(next))));
        assert_eq!(runs.allows(&other), moves.contains(&heaps_of(&other)));
        for convention in [Convention::Normal, Convention::Misere] {
            let outcome = NimSum::of(heaps.clone()).verdict(convention).outcome;
            assert_eq!(runs.sum().verdict(convention).outcome, outcome);
            if let Some(next) = runs.best_move(convention) {
                assert!(moves.contains(&heaps_of(&next)));
                let is_lost = next.sum().verdict(convention).outcome == Outcome::Loss;
                assert_eq!(is_lost, outcome == Outcome::Win, "{runs:?}");
            }
        }
    }
}
