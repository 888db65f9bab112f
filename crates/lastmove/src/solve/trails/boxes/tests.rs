//! Solves random positions inside every box by brute force. Comparing the openings alone would miss
//! a box that claims too much.

use std::collections::{BTreeMap, HashMap};

use fastrand::Rng;

use super::board::{BoxBoard, LinkStatistics};
use super::bounds::BoxBounds;
use super::count_links;
use super::index::LookupQueues;
use super::openings::Openings;
use super::position::BoxPosition;
use super::search::BoxSearch;
use crate::answer::{Convention, Outcome};
use crate::collections::bits::Bits;
use crate::question::{Budget, Meter};
use crate::solve::dfpn::{DfpnSearch, Goal, JobSet, SearchJob, SecondSearch};
use crate::solve::trails::induction::BackwardInduction;
use crate::solve::trails::packed::{BitLayout, NodeLink, Opening, PackedPosition};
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
        let ends = (rng.u32(..heads), rng.u32(..places));
        *counts.entry(ends).or_insert(0) += 1;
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
    check: impl FnOnce(&BoxSearch<1>, &mut Rng),
) {
    let (network, stock) = random_network(heads, words, rng);
    let convention = [Convention::Normal, Convention::Misere][rng.usize(..2)];
    let mut walker = Walker::new(&network, &stock, convention);
    let induction = BackwardInduction::new(&mut walker);
    let place = |step: u32| network.arc_of(step).to;
    let first_link = network.arcs.range(network.places).start as u32;
    let steps: Vec<u32> = (first_link..network.jump_step(network.places))
        .filter(|&step| induction.outcome(place(step)) == Outcome::Unknown)
        .collect();
    let layout =
        BitLayout::of_reach(&walker, steps.iter().map(|&step| place(step)), usize::MAX).unwrap();
    let numbered = Vec::from_iter(steps.iter().map(|&step| layout.step(step, place(step))));
    let jobs: Vec<SearchJob> = numbered.iter().copied().map(SearchJob::new).collect();
    let job_set = JobSet::new(&jobs, Goal::All);
    let meter = Meter::new(budget);
    let mut openings = Openings::of_layout(&layout);
    if let Some(statistics) = count_links(&layout, &[].into(), &mut openings, &job_set, &meter) {
        let mut search = BoxSearch::new(openings, &statistics, &job_set, &meter);
        search.advance(1 << 30, &job_set, &meter);
        check(&search, rng);
    }

    let plain_meter = &Meter::new(&Budget::default().max_nodes(100_000));
    let dfpn = DfpnSearch::default();
    let expected = if words < 30 {
        let space = &mut Walker::new(&network, &stock, convention);
        dfpn.decide(space, &steps, Goal::All, plain_meter)
    } else {
        let space = &mut PackedPosition::<1>::new(&layout);
        dfpn.decide(space, &numbered, Goal::All, plain_meter)
    };
    for (job, expected) in jobs.iter().zip(expected) {
        if expected != Outcome::Unknown && !(job.is_open() && meter.is_spent()) {
            let found = job.outcome();
            assert_eq!(found, expected, "{network:?} {stock:?} {convention:?}");
        }
    }
}

/// By the bare rules.
fn mover_wins(
    board: &BoxBoard<1>,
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
    let is_misere_place =
        board.escapes[token].is_some_and(|escape| counts[usize::from(escape)] == 0);
    let mut wins = moves.is_empty() && is_misere_place;
    for link in moves {
        counts[link] -= 1;
        wins = wins || !mover_wins(board, board.links[link].to.into(), counts, memo);
        counts[link] += 1;
    }
    memo.insert((token, counts.clone()), wins);
    wins
}

/// The fewest and the most copies of a link that a box names, if it names them.
fn bounds_of(board: &BoxBoard<1>, bounds: BoxBounds<1>, link: usize) -> (u16, Option<u16>) {
    let first = board.links[link].first;
    let is_own = |&&threshold: &&u16| usize::from(board.link_of[usize::from(threshold)]) == link;
    let [low, high] = [bounds.lows, bounds.highs].map(|all| all.iter().find(is_own));
    let least = low.map_or(0, |low| low - first + 1);
    (least, high.map(|high| high - first))
}

/// Counts within a box's bounds, often at their edge.
fn counts_within(board: &BoxBoard<1>, bounds: BoxBounds<1>, rng: &mut Rng) -> Vec<u16> {
    let mut counts = Vec::new();
    for (link, info) in board.links.iter().enumerate() {
        let (least, most) = match bounds_of(board, bounds, link) {
            (least, None) if info.is_rare && rng.u8(..4) > 0 => (least, least),
            (least, most) => (least, most.unwrap_or(info.most)),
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
    let mut check = |search: &BoxSearch<1>, rng: &mut Rng| {
        let board = &search.board;
        let mut memo = HashMap::new();
        search.shared.table.for_each(|found| {
            let (token, bounds) = (found.token, found.bounds);
            for _ in 0..4 {
                let mut counts = counts_within(board, bounds, rng);
                if bounds.holds(&BoxPosition::new(board, counts.iter().copied())) {
                    checked += 1;
                    let is_right =
                        found.mover_wins == mover_wins(board, token, &mut counts, &mut memo);
                    assert!(is_right, "{board:?} {bounds:?} {counts:?} at {token}");
                }
            }
        });
    };
    for _ in 0..1000 {
        let (heads, words) = (rng.u32(2..=7), rng.usize(6..=15));
        search_all(heads, words, &Budget::default(), &mut rng, &mut check);
    }
    assert!(checked > 20_000, "{checked}");
}

/// Each row of the page's two tables is written from what the search does.
#[test]
fn the_worked_example_is_what_the_search_does() {
    let page = include_str!("../../../../../../docs/boxes.md");
    let has_row = |cells: Vec<String>| {
        let row = format!("| {} |\n", cells.join(" | "));
        assert!(page.contains(&row), "docs/boxes.md lacks {row}");
    };
    let place_name = |place: usize| ["a", "b", "c", "d"][place].to_owned();
    let outcome = |mover_wins| Outcome::win_if(mover_wins).to_string();
    let ends = [(0, 1), (1, 2), (2, 0), (2, 3), (3, 1)];
    let links = (0..).zip(ends).map(|(arc, (head, to))| NodeLink {
        arc,
        head,
        to,
        count: 3,
    });
    let places = (0..4).map(|place| (place, [place].into_iter()));
    let layout = BitLayout::new(places, vec![0, 1, 2, 3], links, |_| false);
    let openings = [
        (2, [1, 2, 2, 0, 1]),
        (0, [1, 3, 1, 2, 1]),
        (0, [2, 2, 2, 0, 1]),
    ];
    let openings = openings.map(|(token, counts)| Opening {
        token,
        is_flipped: false,
        counts: counts.into(),
        misere_places: Bits::EMPTY,
    });
    let mut statistics = LinkStatistics::new(&layout);
    for opening in &openings {
        statistics.add(opening);
    }

    // Only the first opening is searched.
    let jobs = [SearchJob::new(0)];
    let job_set = JobSet::new(&jobs, Goal::All);
    let meter = Meter::new(&Budget::default());
    let listed = Openings::Listed(openings.clone().into());
    let mut search = BoxSearch::<1>::new(listed, &statistics, &job_set, &meter);
    search.advance(1, &job_set, &meter);
    assert_eq!((meter.nodes(), search.shared.table.learned()), (2, 2));

    let board = &search.board;
    search.shared.table.for_each(|found| {
        let cell = |link| match bounds_of(board, found.bounds, link) {
            (0, None) => "any".into(),
            (least, None) => format!("{least} or more"),
            (least, Some(most)) if least == most => most.to_string(),
            (least, Some(most)) => format!("{least} to {most}"),
        };
        let bounds = (0..ends.len()).map(cell).collect();
        has_row(
            [
                vec![place_name(found.token)],
                bounds,
                vec![outcome(found.mover_wins)],
            ]
            .concat(),
        );
    });
    for opening in &openings {
        let mut counts: Vec<u16> = board.counts(opening).collect();
        let position = BoxPosition::new(board, counts.iter().copied());
        let wins = mover_wins(board, opening.token, &mut counts, &mut HashMap::new());
        let signature = search.shared.table.bits.signature_of(&position.is_met);
        let queues = &mut LookupQueues::default();
        let found = search
            .shared
            .table
            .find(&position, &signature, opening.token, wins, queues);
        let mut row = vec![place_name(opening.token)];
        row.extend(counts.iter().map(u16::to_string));
        row.extend([outcome(wins), found.map_or("no", |_| "yes").into()]);
        has_row(row);
    }
}

#[test]
fn verdicts_hold_when_boxes_are_forgotten_and_when_threads_share_them() {
    let mut rng = Rng::with_seed(2);
    let mut generations = 0;
    for round in 0..16 {
        let budget = match round % 2 {
            0 => Budget::default().memory(2_700_000).max_nodes(20_000),
            _ => Budget::default().threads(3).max_nodes(50_000),
        };
        search_all(9, 32, &budget, &mut rng, |search, _| {
            generations += search.shared.table.generation;
            assert!(search.shared.table.bytes() < budget.memory);
        });
    }
    assert!(generations > 20, "{generations}");
}
