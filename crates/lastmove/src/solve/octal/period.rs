//! Proves that a sequence of Grundy values repeats for ever.
//!
//! Let t be the most stones that a move takes, and let G(n + p) = G(n) be seen from n = e on, with
//! e at least 1. Where heaps split, it holds for ever if it is seen for all n below 2e + p + t (Guy
//! and Smith, 1956), and likewise below 3e + 2p + t with three heaps. Where none splits, each value depends only on the t before it, so one repeated
//! window of t values is enough.

use super::takes::Takes;
use super::tuning;
use super::value::StoredValue;
use crate::answer::Period;

pub(super) fn prove<T: StoredValue>(values: &[T], takes: &Takes) -> Option<Period> {
    if !takes.can_have_period() {
        return None;
    }
    let most_taken = usize::try_from(takes.most_taken()).ok()?;
    let len = values.len();
    let copies = takes.most_heaps();
    let longest = len.checked_sub(most_taken)? / copies;
    if !may_repeat(values, longest) {
        return None;
    }
    // The Z algorithm, from the end: how far back the values agree with themselves, shifted by
    // each p. Of the agreements so far, `left..right` reaches furthest.
    let mut agreed = vec![0u32; longest];
    let mut left = 0;
    let mut right = 0;
    for period in 1..longest {
        let mut run = if period < right {
            (right - period).min(agreed[period - left] as usize)
        } else {
            0
        };
        while period + run < len && values[len - 1 - run] == values[len - 1 - period - run] {
            run += 1;
        }
        let preperiod = len - period - run;
        if copies * (preperiod.max(1) + period) + most_taken <= len {
            return Some(Period {
                preperiod: preperiod as u64,
                period: period as u64,
            });
        }
        agreed[period] = run as u32;
        if period + run > right {
            left = period;
            right = period + run;
        }
    }
    None
}

/// Whether the values from `first` begin as they have before. In a proved period they all do, and
/// this is far quicker to refute.
fn may_repeat<T: StoredValue>(values: &[T], first: usize) -> bool {
    let end = values.len().min(first + tuning::PERIOD_PROBE);
    let low_byte = |&value: &T| value.into() as u8;
    let bytes: Vec<u8> = values[..end].iter().map(low_byte).collect();
    memchr::memmem::find(&bytes, &bytes[first..]).is_some_and(|at| at < first)
}
