//! Solves random positions inside every box by brute force. Comparing the openings alone would miss
//! a box that claims too much.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use fastrand::Rng;

use super::board::{Board, Census, Link};
use super::draft::Bounds;
use super::library::Kept;
use super::openings::Openings;
use super::position::Position;
use super::take_census;
use super::workers::Workers;
use crate::answer::outcome::{Convention, Outcome};
use crate::question::budget::Budget;
use crate::question::meter::Meter;
use crate::solve::dfpn::{Goal, Job, Questions, Rival, Searcher};
use crate::solve::trails::packed::{Layout, Packed};
use crate::solve::trails::settle::Settler;
use crate::solve::trails::walker::Walker;
use crate::solve::trails::{HeadLink, Network};

/// A network in which some places may allow several heads, and its stock.
fn random_network(heads: u32, words: usize, rng: &mut Rng) -> (Network, Vec<u32>) {
    let places = heads + rng.u32(..3);
    let odds = rng.choice([0.0, 0.15, 0.3]).unwrap();
    let mut allowed = Vec::new();
    for place in 0..places {
        for head in 0..heads {
            if head == place % heads || rng.f32() < odds {
                allowed.push([place, head]);
            }
        }
    }
    let mut counts = BTreeMap::new();
    for _ in 0..words {
        *counts
            .entry((rng.u32(..heads), rng.u32(..places)))
            .or_insert(0) += 1;
    }
    let links = counts.keys().zip(0..);
    let links = links.map(|(&(head, to), stock)| HeadLink { head, to, stock });
    let size = [places as usize, heads as usize];
    let network = Network::new(size, allowed.into_iter(), links, false);
    (network, counts.into_values().collect())
}

/// Searches every opening that backward induction leaves, with boxes alone. `check` gets the search
/// when it is done, and its verdicts must be those of proof numbers.
fn search_all(
    heads: u32,
    words: usize,
    budget: &Budget,
    rng: &mut Rng,
    check: impl FnOnce(&Workers<1>, &mut Rng),
) {
    let (network, stock) = random_network(heads, words, rng);
    let convention = rng
        .choice([Convention::Normal, Convention::Misere])
        .unwrap();
    let mut walker = Walker::new(&network, &stock, convention);
    let settler = Settler::new(&mut walker);
    let place = |step: u32| network.arc_of(step).to;
    let first_link = network.arcs.range(network.places).start as u32;
    let steps: Vec<u32> = (first_link..network.jump_step(network.places))
        .filter(|&step| settler.outcome(place(step)) == Outcome::Unknown)
        .collect();
    let layout =
        Layout::of_reach(&walker, steps.iter().map(|&step| place(step)), usize::MAX).unwrap();
    let jobs: Vec<Job> = steps
        .iter()
        .map(|&step| Job::new(layout.step(step, place(step))))
        .collect();
    let questions = Questions::new(&jobs, Goal::All);
    let meter = Meter::new(budget);
    let mut reducer = Openings::of_layout(&layout);
    let census: Option<Census> = take_census(
        &layout,
        &Default::default(),
        &mut reducer,
        &questions,
        &meter,
    );
    if let Some(census) = census {
        let board = Board::new(&layout, &census);
        let mut workers = Workers::new(&layout, reducer, board, &questions, &meter);
        workers.advance(1 << 30, &questions, &meter);
        check(&workers, rng);
    }

    let plain_meter = Meter::new(&Budget::default().max_nodes(100_000));
    let searcher = Searcher::default();
    let expected = if words < 30 {
        searcher.decide(
            &mut Walker::new(&network, &stock, convention),
            &steps,
            Goal::All,
            &plain_meter,
        )
    } else {
        let laid: Vec<u32> = jobs.iter().map(|job| job.step).collect();
        searcher.decide(
            &mut Packed::<1>::new(&layout),
            &laid,
            Goal::All,
            &plain_meter,
        )
    };
    for (job, expected) in jobs.iter().zip(expected) {
        if expected != Outcome::Unknown && !(job.is_open() && meter.is_spent()) {
            assert_eq!(
                job.outcome(),
                expected,
                "{network:?} {stock:?} {convention:?}"
            );
        }
    }
}

/// By the bare rules.
fn mover_wins(
    board: &Board<1>,
    token: usize,
    counts: &mut Vec<u16>,
    memo: &mut HashMap<(usize, Vec<u16>), bool>,
) -> bool {
    if let Some(&known) = memo.get(&(token, counts.clone())) {
        return known;
    }
    let moves: Vec<usize> = (0..board.moves)
        .filter(|&link| {
            counts[link] > 0 && board.heads_of[token].has(board.links[link].head.into())
        })
        .collect();
    let is_wild = board.escapes[token].is_some_and(|escape| counts[usize::from(escape)] == 0);
    let mut wins = moves.is_empty() && is_wild;
    for link in moves {
        counts[link] -= 1;
        wins = wins || !mover_wins(board, board.links[link].to.into(), counts, memo);
        counts[link] += 1;
    }
    memo.insert((token, counts.clone()), wins);
    wins
}

/// Counts within a box's bounds, often at their edge.
fn counts_within(board: &Board<1>, bounds: Bounds<1>, rng: &mut Rng) -> Vec<u16> {
    let mut counts = Vec::new();
    for (link, info) in board.links.iter().enumerate() {
        let is_own = |&&threshold: &&u16| board.link_of[usize::from(threshold)] == link as Link;
        let least = bounds
            .lows
            .iter()
            .find(is_own)
            .map_or(0, |low| low - info.first + 1);
        let most = match bounds.highs.iter().find(is_own) {
            Some(high) => high - info.first,
            None if info.is_rare && rng.u8(..4) > 0 => least,
            None => info.most,
        };
        let any = rng.u16(least..=most);
        counts.push(rng.choice([least, most, most, any]).unwrap());
    }
    counts
}

#[test]
fn every_position_in_a_box_has_its_verdict() {
    let mut rng = Rng::with_seed(1);
    let mut checked = 0;
    for _ in 0..1000 {
        let heads = rng.u32(2..=7);
        let words = rng.usize(6..=15);
        search_all(
            heads,
            words,
            &Budget::default(),
            &mut rng,
            |workers, rng| {
                let board: &Arc<Board<1>> = workers.board();
                let mut memo = HashMap::new();
                workers.library().for_each(
                    |Kept {
                         token,
                         mover_wins: wins,
                         bounds,
                         ..
                     }| {
                        for _ in 0..4 {
                            let mut counts = counts_within(board, bounds, rng);
                            if bounds.holds(&Position::new(board, counts.iter().copied())) {
                                checked += 1;
                                let truth = mover_wins(board, token, &mut counts, &mut memo);
                                assert_eq!(
                                    truth, wins,
                                    "{board:?} {bounds:?} {counts:?} at {token}"
                                );
                            }
                        }
                    },
                );
            },
        );
    }
    assert!(checked > 20_000, "{checked}");
}

#[test]
fn verdicts_hold_when_boxes_are_forgotten_and_when_threads_share_them() {
    let mut rng = Rng::with_seed(2);
    let mut editions = 0;
    for round in 0..16 {
        let budget = match round % 2 {
            0 => Budget::default().memory(2_700_000).max_nodes(20_000),
            _ => Budget::default().threads(3).max_nodes(50_000),
        };
        search_all(9, 32, &budget, &mut rng, |workers, _| {
            editions += workers.library().edition;
            assert!(workers.library().bytes() < budget.memory);
        });
    }
    assert!(editions > 20, "{editions}");
}
