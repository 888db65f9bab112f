//! What a move of a take-and-break game may leave of one heap.

use std::ops::Range;

use crate::solve::octal::{Take, Takes};

/// Up to three heaps, in ascending order after the empty ones.
pub(super) type Leftover = [u64; 3];

/// The sizes that the smaller of two heaps left by a take can have. 0 stands for no split.
fn smaller_sizes(takes: &Takes, take: Take, rest: u64) -> Range<u64> {
    let [may_empty, may_leave_one, may_split, _] = take.leaves;
    let may_stay_whole = if rest == 0 { may_empty } else { may_leave_one };
    let largest = if may_split {
        rest.saturating_sub(takes.unequal.into()) / 2
    } else {
        0
    };
    u64::from(!may_stay_whole)..largest + 1
}

/// Those in which all heaps but the largest have at most `most_smaller` stones.
pub(super) fn leftovers(
    takes: &Takes,
    heap: u64,
    most_smaller: u64,
) -> impl Iterator<Item = Leftover> {
    takes.of_heap(heap).flat_map(move |take| {
        let rest = heap - take.stones;
        let sizes = smaller_sizes(takes, take, rest);
        let pairs = sizes
            .take_while(move |&smaller| smaller <= most_smaller)
            .map(move |smaller| [0, smaller, rest - smaller]);
        let most_least = if take.leaves[3] { rest / 3 } else { 0 };
        let triples = (1..=most_least.min(most_smaller)).flat_map(move |least| {
            let middles = least..=most_smaller.min((rest - least) / 2);
            middles.map(move |middle| [least, middle, rest - least - middle])
        });
        pairs.chain(triples)
    })
}

/// How many there are, or some number above `most`.
pub(super) fn count_leftovers(takes: &Takes, heap: u64, most: u64) -> u64 {
    let mut count = 0u64;
    for take in takes.of_heap(heap) {
        let rest = heap - take.stones;
        let sizes = smaller_sizes(takes, take, rest);
        count = count.saturating_add(sizes.end - sizes.start);
        if take.leaves[3] {
            // The partitions into three parts are the nearest integer to a twelfth of the square.
            count = count.saturating_add(rest.saturating_mul(rest).saturating_add(6) / 12);
        }
        if count > most {
            break;
        }
    }
    count
}
