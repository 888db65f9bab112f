//! Holds each reduction alone against brute force, with several heads a place and under misère.

use std::collections::{BTreeMap, HashMap};

use fastrand::Rng;

use super::layout::{BitLayout, NodeLink};
use super::position::PackedPosition;
use super::reductions::Reduced;

fn random_position(rng: &mut Rng) -> PackedPosition<1> {
    let heads = rng.u32(1..=6);
    let several = rng.bool();
    let own = |place: u32| {
        let mut own: Vec<u32> = (0..heads)
            .filter(|&head| head == place || (several && rng.u8(..4) == 0))
            .collect();
        if own.is_empty() {
            own.push(rng.u32(..heads));
        }
        (place, own.into_iter())
    };
    let places: Vec<_> = (0..heads + if several { 2 } else { 0 }).map(own).collect();
    let mut counts = BTreeMap::new();
    for _ in 0..rng.usize(1..=12) {
        let head = rng.u32(..heads);
        let to = rng.u32(..places.len() as u32);
        *counts.entry((head, to)).or_insert(0) += 1;
    }
    let numbered = counts.into_iter().zip(0..);
    let links = numbered.map(|(((head, to), count), arc)| NodeLink {
        arc,
        head,
        to,
        count,
    });
    let misere_places = if rng.bool() { rng.u8(..) } else { 0 };
    let is_misere_place = |place| misere_places >> place & 1 == 1;
    let layout = BitLayout::new(
        places.into_iter(),
        (0..heads).collect(),
        links,
        is_misere_place,
    );
    let mut packed = PackedPosition::new(&layout);
    packed.live.token = rng.usize(..layout.size);
    packed
}

fn mover_wins(packed: &PackedPosition<1>) -> bool {
    fn wins(
        packed: &PackedPosition<1>,
        token: usize,
        counts: &mut Vec<u32>,
        memo: &mut HashMap<(usize, Vec<u32>), bool>,
    ) -> bool {
        if let Some(&known) = memo.get(&(token, counts.clone())) {
            return known;
        }
        let size = packed.network.size;
        let moves: Vec<usize> = (0..counts.len())
            .filter(|&link| counts[link] > 0 && packed.network.heads_of[token].has(link / size))
            .collect();
        let mut found = moves.is_empty() && packed.live.misere_places.has(token);
        for link in moves {
            counts[link] -= 1;
            found = found || !wins(packed, link % size, counts, memo);
            counts[link] += 1;
        }
        memo.insert((token, counts.clone()), found);
        found
    }
    let size = packed.network.size;
    let mut counts = (0..size * size)
        .map(|link| packed.live_count(link / size, link % size))
        .collect();
    wins(packed, packed.live.token, &mut counts, &mut HashMap::new())
}

/// `reduce` returns a verdict or changes the position. It must do one of them often.
fn check(reduce: impl Fn(&mut PackedPosition<1>) -> Reduced) {
    let mut rng = Rng::with_seed(1);
    let mut applied = 0;
    for _ in 0..40_000 {
        let before = random_position(&mut rng);
        let mut after = before.clone();
        let verdict = match reduce(&mut after) {
            Reduced::Open => None,
            Reduced::Decided { mover_wins } => Some(mover_wins),
        };
        assert_eq!(
            verdict.unwrap_or_else(|| mover_wins(&after)),
            mover_wins(&before),
            "{before:?}"
        );
        applied += usize::from(
            verdict.is_some()
                || after.counts != before.counts
                || after.live.places != before.live.places
                || after.live.misere_places != before.live.misere_places,
        );
    }
    assert!(applied > 4000, "{applied}");
}

#[test]
fn backward_induction_with_the_parity_of_loops() {
    check(|packed| packed.decide(packed.live.heads));
}

#[test]
fn dropping_what_is_out_of_reach() {
    check(|packed| {
        packed.drop_unreachable(packed.live.places);
        Reduced::Open
    });
}

#[test]
fn cancelling_links() {
    check(|packed| {
        packed.cancel(packed.live.heads);
        Reduced::Open
    });
}

#[test]
fn normalising_the_places_that_cannot_run_out() {
    check(|packed| {
        packed.normalise_by_counting();
        Reduced::Open
    });
    check(|packed| {
        packed.normalise_by_flow();
        Reduced::Open
    });
}

#[test]
fn traps() {
    check(|packed| {
        if packed.is_trapped() {
            Reduced::Decided { mover_wins: false }
        } else {
            Reduced::Open
        }
    });
}

#[test]
fn all_reductions_together() {
    check(|packed| packed.reduce(packed.live.heads, packed.live.heads, None));
}
