use std::collections::HashMap;

use fastrand::Rng;
use lastmove::{Budget, Heaps, Outcome, Solver};

use crate::oracle::{Rules, Terms, check_play, check_table, grundy};
use crate::strategy::check_strategy;

#[derive(Debug)]
struct Stones(String);

fn named(heaps: impl IntoIterator<Item = u64>) -> (String, Vec<u64>) {
    let mut heaps: Vec<u64> = heaps.into_iter().filter(|&heap| heap > 0).collect();
    heaps.sort_unstable();
    (
        if heaps.is_empty() {
            "0".into()
        } else {
            heaps
                .iter()
                .map(u64::to_string)
                .collect::<Vec<_>>()
                .join(",")
        },
        heaps,
    )
}

impl Rules for Stones {
    type State = Vec<u64>;

    fn moves(&self, heaps: &Vec<u64>) -> Vec<(String, Vec<u64>)> {
        let mut moves = Vec::new();
        for (index, &heap) in heaps.iter().enumerate() {
            for (a, b) in (0..heap).flat_map(|b| (0..=b.min(heap - b)).map(move |a| (a, b))) {
                let (taken, left) = (heap - a - b, u8::from(a > 0) + u8::from(b > 0));
                let is_legal = match self.0.split_once([':', '.']) {
                    Some(("subtract", set)) => {
                        left < 2 && set.split(',').any(|number| number == taken.to_string())
                    }
                    Some((whole, digits)) => format!("{whole}{digits}")
                        .bytes()
                        .nth(taken as usize)
                        .is_some_and(|digit| digit >> left & 1 == 1),
                    None if self.0 == "grundy" => taken == 0 && a != b,
                    None => left < 2,
                };
                moves.extend(
                    is_legal
                        .then(|| named([&heaps[..index], &heaps[index + 1..], &[a, b]].concat())),
                );
            }
        }
        if let ("wythoff", &[a, b]) = (&self.0[..], &heaps[..]) {
            moves.extend((1..=a).map(|taken| named([a - taken, b - taken])));
        }
        moves
    }
}

fn solver(rule: &str, heaps: &[u64]) -> Solver {
    Heaps::new(rule)
        .unwrap()
        .start(heaps.iter().copied())
        .solver()
        .unwrap()
}

fn random_rule(rng: &mut Rng) -> String {
    match rng.u8(..10) {
        0 | 1 => ["nim", "wythoff", "grundy"][rng.usize(..3)].into(),
        2 => format!(
            "subtract:{},{},{}",
            rng.u8(1..9),
            rng.u8(1..9),
            rng.u8(1..9)
        ),
        _ => format!(
            "{}.{}",
            [0, 0, 4][rng.usize(..3)],
            (0..rng.u8(1..=4)).map(|_| rng.digit(8)).collect::<String>()
        ),
    }
}

#[test]
fn random_rules_under_random_terms() {
    let mut rng = Rng::with_seed(40);
    for _ in 0..1200 {
        let (rules, terms) = (Stones(random_rule(&mut rng)), Terms::random(&mut rng));
        let count = if rules.0 == "wythoff" {
            2
        } else {
            rng.usize(1..=3)
        };
        let (_, heaps) = named((0..count).map(|_| rng.u64(..=16 / count as u64)));
        let solver = || solver(&rules.0, &heaps);
        check_play(&rules, heaps.clone(), solver(), terms, &mut rng);
        assert_eq!(
            solver().solve(&Budget::default()).unwrap().grundy,
            Some(grundy(&rules, &heaps, &mut HashMap::new())),
            "{rules:?}"
        );
        let starts = (0..=7)
            .flat_map(|b| {
                (0..=if rules.0 == "wythoff" { b } else { 0 }).map(move |a| named([a, b]))
            })
            .collect();
        check_table(
            &rules,
            starts,
            Heaps::new(&rules.0).unwrap().up_to(7).solver().unwrap(),
            terms,
        );
        let (name, next) = named((0..rng.usize(..4)).map(|_| rng.u64(..6)));
        assert_eq!(
            solver().play(&name).is_ok(),
            rules.moves(&heaps).iter().any(|(_, legal)| *legal == next),
            "{rules:?} {heaps:?} {name}"
        );
        if rng.u8(..8) == 0 {
            check_strategy(&rules, heaps.clone(), solver(), terms.misere);
        }
    }
}

#[test]
fn published_periods() {
    let known = [
        ("kayles", 71, 12),
        ("dawson", 52, 34),
        ("0.07", 53, 34),
        ("0.45", 498, 20),
        ("0.156", 3479, 349),
        ("0.16", 105351, 149459),
        ("0.56", 326640, 144),
        ("subtract:1,3,4", 0, 7),
    ];
    for (rule, preperiod, period) in known {
        let table = Heaps::new(rule)
            .unwrap()
            .period(true)
            .up_to(0)
            .solver()
            .unwrap()
            .table(&Budget::default())
            .unwrap();
        assert_eq!(
            table.period.map(|found| (found.preperiod, found.period)),
            Some((preperiod, period)),
            "{rule}"
        );
    }
    let zeros = Heaps::new("grundy")
        .unwrap()
        .up_to(5000)
        .solver()
        .unwrap()
        .table(&Budget::default())
        .unwrap()
        .rows;
    assert_eq!(
        (
            zeros.count(Outcome::Loss),
            zeros.names(Outcome::Loss).last()
        ),
        (42, Some("1222".into()))
    );
}

/// Values that are read off a period must still obey the definition.
#[test]
fn a_proved_period_holds_far_beyond_its_proof() {
    let mut rng = Rng::with_seed(41);
    for _ in 0..300 {
        let rule = random_rule(&mut rng);
        let Ok(mut periodic) = Heaps::new(&rule).unwrap().period(true).up_to(0).solver() else {
            continue;
        };
        if let Some(found) = periodic
            .table(&Budget::default().memory(5000))
            .unwrap()
            .period
        {
            let moves = solver(
                &rule,
                &[4 * (found.preperiod + found.period) + rng.u64(500..900)],
            )
            .moves(&Budget::default())
            .unwrap();
            assert_eq!(
                moves.solution.grundy,
                (0..).find(|&value| moves.rows.iter().all(|row| row.grundy != Some(value))),
                "{rule}"
            );
        }
    }
}

#[test]
fn huge_heaps_get_a_winning_move_at_once() {
    let mut rng = Rng::with_seed(42);
    for _ in 0..150 {
        let (rule, misere) = [
            ("nim", false),
            ("nim", true),
            ("wythoff", false),
            ("wythoff", true),
            ("kayles", false),
            ("dawson", false),
        ][rng.usize(..6)];
        let heaps = [
            rng.u64(1 << 20..=10u64.pow(18)),
            [0, 1, 2, rng.u64(..1 << 59)][rng.usize(..4)],
        ];
        let mut solver = solver(rule, &heaps).misere(misere);
        let moves = solver.moves(&Budget::default()).unwrap();
        assert!(
            !moves.lists_all && moves.rows.is_empty() == (moves.solution.outcome == Outcome::Loss),
            "{rule} {heaps:?}"
        );
        solver.play(&moves.solution.best.unwrap()).unwrap();
        assert_eq!(
            solver.solve(&Budget::default()).unwrap().outcome,
            moves.solution.outcome.for_opponent()
        );
    }
    // Consecutive Fibonacci numbers are too close to φ for a float to tell.
    let outcome = |heaps: [u64; 2]| {
        solver("wythoff", &heaps)
            .solve(&Budget::default())
            .unwrap()
            .outcome
    };
    assert_eq!(
        [
            outcome([160500643816367088, 259695496911122585]),
            outcome([259695496911122585, 420196140727489673])
        ],
        [Outcome::Loss, Outcome::Win]
    );
}

#[test]
fn a_single_heap_that_cannot_split_has_a_misere_period() {
    let (mut rng, budget) = (Rng::with_seed(43), Budget::default());
    for _ in 0..200 {
        let rules = Stones(format!(
            "0.{}",
            (0..rng.u8(1..=6)).map(|_| rng.digit(4)).collect::<String>()
        ));
        let mut wins: Vec<bool> = Vec::new();
        for heap in 0..90 {
            let moves = rules.moves(&named([heap]).1);
            wins.push(
                moves.is_empty()
                    || moves
                        .iter()
                        .any(|(_, left)| !wins[left.iter().sum::<u64>() as usize]),
            );
        }
        let table = Heaps::new(&rules.0)
            .unwrap()
            .period(true)
            .solver()
            .unwrap()
            .misere(true)
            .table(&budget);
        let (period, heap) = (table.unwrap().period.unwrap().period, rng.u64(60..90));
        let far = solver(&rules.0, &[heap + period * 10u64.pow(15)])
            .misere(true)
            .solve(&budget)
            .unwrap();
        assert_eq!(
            (far.outcome, far.grundy),
            (
                if wins[heap as usize] {
                    Outcome::Win
                } else {
                    Outcome::Loss
                },
                None
            ),
            "{rules:?}"
        );
    }
}

#[test]
fn solve_names_the_first_winning_move_of_all() {
    let (mut rng, budget) = (Rng::with_seed(44), Budget::default());
    for _ in 0..300 {
        let rule = random_rule(&mut rng);
        let mut solver = solver(&rule, &[rng.u64(..400), rng.u64(..400)]);
        assert_eq!(
            solver.solve(&budget).unwrap().best,
            solver.moves(&budget).unwrap().solution.best,
            "{rule}: {solver:?}"
        );
    }
}

#[test]
fn large_strategies_and_tables_keep_to_their_budget() {
    let spent = Budget::default().timeout(std::time::Duration::ZERO);
    assert!(
        !solver("nim", &[3000, 5000, 7000])
            .strategy(None, None, &spent)
            .unwrap()
            .is_complete
    );
    let huge = solver("kayles", &[10u64.pow(18)])
        .strategy(None, None, &Budget::default())
        .unwrap();
    assert!(
        huge.first.is_some()
            && matches!(huge.plan, lastmove::Plan::Tree { steps, .. } if steps.is_empty())
    );
    let table = Heaps::new("nim")
        .unwrap()
        .up_to(400_000_000)
        .solver()
        .unwrap()
        .table(&spent.memory(1 << 21))
        .unwrap();
    assert!(
        !table.is_complete && table.rows.len() == 1 << 21 && table.rows.count(Outcome::Unknown) > 0
    );
}

#[test]
fn a_match_has_no_period() {
    for (rule, rounds) in [("subtract:2,4,7", 2), ("0.31", 3), ("kayles", 2)] {
        let solver = Heaps::new(rule).unwrap().period(true).solver().unwrap();
        let refusal = solver
            .rounds(rounds, lastmove::Next::Loser)
            .unwrap()
            .table(&Budget::default());
        assert!(
            refusal
                .unwrap_err()
                .to_string()
                .contains("about a single round"),
            "{rule}"
        );
    }
}
