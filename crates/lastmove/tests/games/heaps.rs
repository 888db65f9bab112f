use std::collections::HashMap;
use std::time::Duration;

use fastrand::Rng;
use lastmove::{Budget, Heaps, Next, Outcome, Plan, Solver, Stopped};

use crate::compare::{check_play, check_table};
use crate::oracle::{Rules, grundy, win_if};
use crate::referee::check_strategy;
use crate::rules::heaps::{Stairs, Stones, named};
use crate::terms::Terms;

fn game(rule: &str) -> Heaps {
    Heaps::new(rule).unwrap()
}

fn solver(rule: &str, heaps: &[u64]) -> Solver {
    game(rule).start(heaps.iter().copied()).solver().unwrap()
}

/// The positions of a table: single heaps, or pairs in Wythoff's game.
fn starts_up_to(rules: &Stones, largest: u64) -> Vec<(String, Vec<u64>)> {
    let mut starts = Vec::new();
    for heap in 0..=largest {
        let largest_other = if rules.is_wythoff() { heap } else { 0 };
        starts.extend((0..=largest_other).map(|other| named([other, heap])));
    }
    starts
}

#[test]
fn random_rules_under_random_terms() {
    let mut rng = Rng::with_seed(40);
    for round in 0..1800 {
        let rules = match round % 3 {
            0 => Stones::random_beyond_octal(&mut rng),
            _ => Stones::random(&mut rng),
        };
        let terms = Terms::random(&mut rng);
        let count = if rules.is_wythoff() {
            2
        } else {
            rng.usize(1..=3)
        };
        let (_, heaps) = named((0..count).map(|_| rng.u64(..=16 / count as u64)));
        let solver = || solver(&rules.rule, &heaps);
        check_play(&rules, heaps.clone(), solver(), terms, &mut rng);

        let value = grundy(&rules, &heaps, &mut HashMap::new());
        let solution = solver().solve(&Budget::default()).unwrap();
        assert_eq!(solution.grundy, Some(value), "{rules:?}");

        let table_solver = game(&rules.rule).up_to(7).solver().unwrap();
        check_table(&rules, starts_up_to(&rules, 7), table_solver, terms);

        let (name, next) = named((0..rng.usize(..4)).map(|_| rng.u64(..6)));
        let is_legal = rules.moves(&heaps).iter().any(|(_, legal)| *legal == next);
        let is_accepted = solver().play(&name).is_ok();
        assert_eq!(is_accepted, is_legal, "{rules:?} {heaps:?} {name}");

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
        ("subtract:3-1000000000000", 0, 1_000_000_000_003),
    ];
    for (rule, preperiod, period) in known {
        let mut solver = game(rule).period(true).up_to(0).solver().unwrap();
        let table = solver.table(&Budget::default()).unwrap();
        let found = table.period.map(|found| (found.preperiod, found.period));
        assert_eq!(found, Some((preperiod, period)), "{rule}");
    }
    let mut solver = game("grundy").up_to(5000).solver().unwrap();
    let rows = solver.table(&Budget::default()).unwrap().rows;
    assert_eq!(rows.count(Outcome::Loss), 42);
    assert_eq!(rows.names(Outcome::Loss).last(), Some("1222".into()));
}

/// A second thread does some of the splits, and the first must take them back when it stops.
#[test]
fn threads_change_no_value() {
    for rule in ["officers", "grundy", "0.14"] {
        let [alone, together] = [1, 2].map(|threads| {
            let mut solver = game(rule).up_to(20_000).solver().unwrap();
            let budget = Budget::default().threads(threads);
            solver.table(&budget.max_nodes(15_000)).unwrap();
            let rows = solver.table(&Budget::default()).unwrap().rows;
            Vec::from_iter(rows.iter().map(|row| row.grundy.unwrap()))
        });
        assert!(alone == together, "{rule}");
    }
}

/// Values that are read off a period must still obey the definition.
#[test]
fn a_proved_period_holds_far_beyond_its_proof() {
    let mut rng = Rng::with_seed(41);
    let mut periods = 0;
    for _ in 0..300 {
        let rule = Stones::random(&mut rng).rule;
        let Ok(mut periodic) = game(&rule).period(true).up_to(0).solver() else {
            continue;
        };
        let table = periodic.table(&Budget::default().memory(5000)).unwrap();
        let Some(found) = table.period else {
            continue;
        };
        periods += 1;
        let heap = 4 * (found.preperiod + found.period) + rng.u64(500..900);
        let moves = solver(&rule, &[heap]).moves(&Budget::default()).unwrap();
        let is_missing = |&value: &u64| moves.rows.iter().all(|row| row.grundy != Some(value));
        assert_eq!(moves.solution.grundy, (0..).find(is_missing), "{rule}");
    }
    assert!(periods > 100, "{periods}");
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
        let outcome = moves.solution.outcome;
        assert!(!moves.lists_all, "{rule} {heaps:?}");
        assert_eq!(
            moves.rows.is_empty(),
            outcome == Outcome::Loss,
            "{rule} {heaps:?}"
        );
        solver.play(&moves.solution.best.unwrap()).unwrap();
        let after_best = solver.solve(&Budget::default()).unwrap();
        assert_eq!(after_best.outcome, outcome.for_opponent());
    }
    // Consecutive Fibonacci numbers are too close to φ for a float to tell.
    for (heaps, outcome) in [
        ([160500643816367088, 259695496911122585], Outcome::Loss),
        ([259695496911122585, 420196140727489673], Outcome::Win),
    ] {
        let solution = solver("wythoff", &heaps).solve(&Budget::default()).unwrap();
        assert_eq!(solution.outcome, outcome);
    }
}

/// Whether each single heap below `count` wins in misère play, by rules that never split one.
fn misere_wins(rules: &Stones, count: u64) -> Vec<bool> {
    let mut wins: Vec<bool> = Vec::new();
    for heap in 0..count {
        let (_, heaps) = named([heap]);
        let moves = rules.moves(&heaps);
        let loses = |left: &[u64]| !wins[left.iter().sum::<u64>() as usize];
        wins.push(moves.is_empty() || moves.iter().any(|(_, left)| loses(left)));
    }
    wins
}

#[test]
fn a_single_heap_that_cannot_split_has_a_misere_period() {
    let mut rng = Rng::with_seed(43);
    let budget = Budget::default();
    for _ in 0..200 {
        let digits: String = (0..rng.u8(1..=6)).map(|_| rng.digit(4)).collect();
        let rules = Stones {
            rule: format!("0.{digits}"),
        };
        let wins = misere_wins(&rules, 90);

        let periodic = game(&rules.rule).period(true).solver().unwrap();
        let table = periodic.misere(true).table(&budget).unwrap();
        let period = table.period.unwrap().period;
        let heap = rng.u64(60..90);
        let far = solver(&rules.rule, &[heap + period * 10u64.pow(15)]);
        let solution = far.misere(true).solve(&budget).unwrap();
        assert_eq!(solution.outcome, win_if(wins[heap as usize]), "{rules:?}");
        assert_eq!(solution.grundy, None, "{rules:?}");
    }
}

#[test]
fn solve_names_the_first_winning_move_of_all() {
    let mut rng = Rng::with_seed(44);
    let budget = Budget::default();
    for _ in 0..300 {
        let rule = Stones::random(&mut rng).rule;
        let mut solver = solver(&rule, &[rng.u64(..400), rng.u64(..400)]);
        let solution = solver.solve(&budget).unwrap();
        let moves = solver.moves(&budget).unwrap();
        assert_eq!(solution.best, moves.solution.best, "{rule}: {solver:?}");
    }
}

#[test]
fn large_strategies_and_tables_keep_to_their_budget() {
    let spent = Budget::default().timeout(Duration::ZERO);
    let mut nim = solver("nim", &[3000, 5000, 7000]);
    assert!(!nim.strategy(None, None, &spent).unwrap().is_complete);

    let mut kayles = solver("kayles", &[10u64.pow(18)]);
    let huge = kayles.strategy(None, None, &Budget::default()).unwrap();
    assert!(huge.first.is_some());
    assert!(matches!(huge.plan, Plan::Tree { steps, .. } if steps.is_empty()));

    let mut nim = game("nim").up_to(400_000_000).solver().unwrap();
    let table = nim.table(&spent.memory(1 << 21)).unwrap();
    assert!(!table.is_complete);
    assert_eq!(table.rows.len(), 1 << 21);
    assert!(table.rows.count(Outcome::Unknown) > 0);
}

#[test]
fn more_memory_never_decides_fewer_heaps() {
    for rule in ["grundy", "0.376", "0.6"] {
        let mut most_decided = 1;
        for memory in (1..=8).map(|halves| halves << 19) {
            let mut solver = game(rule).up_to(100_000).solver().unwrap();
            let rows = solver
                .table(&Budget::default().memory(memory))
                .unwrap()
                .rows;
            let unknown = rows.count(Outcome::Unknown);
            let decided = rows.len() - unknown;
            assert!(decided >= most_decided, "{rule} in {memory}: {decided}");
            assert_eq!(rows.len(), 100_001, "{rule} in {memory}");
            most_decided = decided;
        }
    }
}

/// Here most of the memory goes to the splits with rare heaps, and not to the values.
#[test]
fn an_octal_game_with_large_values_keeps_to_its_memory() {
    let mut solver = game("0.007").up_to(60_000).solver().unwrap();
    let table = solver.table(&Budget::default().memory(1 << 20)).unwrap();
    assert_eq!(table.stopped, Some(Stopped::Memory));

    let table = solver.table(&Budget::default()).unwrap();
    assert_eq!(table.rows.count(Outcome::Unknown), 0);
}

#[test]
fn a_match_has_no_period() {
    for (rule, rounds) in [("subtract:2,4,7", 2), ("0.31", 3), ("kayles", 2)] {
        let solver = game(rule).period(true).solver().unwrap();
        let mut solver = solver.rounds(rounds, Next::Loser).unwrap();
        let error = solver.table(&Budget::default()).unwrap_err().to_string();
        assert!(error.contains("about a single round"), "{rule}");
    }
}

#[test]
fn a_stopped_search_for_a_period_shows_all_its_values() {
    let mut solver = Heaps::new("officers")
        .unwrap()
        .period(true)
        .solver()
        .unwrap();
    let table = solver.table(&Budget::default().max_nodes(5000)).unwrap();
    assert!(table.stopped.is_some());
    assert_eq!(table.rows.len() as u64, solver.nodes());
    assert_eq!(table.rows.count(Outcome::Unknown), 0);
}

#[test]
fn a_table_can_keep_to_the_heaps_near_the_position() {
    let game = Heaps::new("nim").unwrap().start([3, 100]).within(1);
    let table = game.solver().unwrap().table(&Budget::default()).unwrap();
    assert!(table.rows.names(Outcome::Win).eq(["99", "100", "101"]));
}

#[test]
fn a_round_that_changes_nothing_needs_no_strategy() {
    let solver = Heaps::new("nim").unwrap().start([2, 3]).solver().unwrap();
    let mut solver = solver.rounds(2, Next::Alternate).unwrap();
    let strategy = solver.strategy(None, None, &Budget::default()).unwrap();
    assert_eq!(strategy.plan, Plan::Nothing);
}

#[test]
fn random_stairs_under_random_terms() {
    let mut rng = Rng::with_seed(45);
    for _ in 0..400 {
        let count = rng.usize(1..6);
        let [stairs, other] =
            [(); 2].map(|()| Vec::from_iter((0..count).map(|_| rng.u64(..=7 / count as u64 + 1))));
        let (solver, terms) = (|| solver("staircase", &stairs), Terms::random(&mut rng));
        check_play(&Stairs, stairs.clone(), solver(), terms, &mut rng);
        let solution = solver().solve(&Budget::default()).unwrap();
        assert_eq!(
            solution.grundy,
            Some(grundy(&Stairs, &stairs, &mut HashMap::new()))
        );
        let is_legal = Stairs.moves(&stairs).iter().any(|(_, next)| *next == other);
        assert_eq!(solver().play(&format!("{other:?}")).is_ok(), is_legal);
        if rng.u8(..8) == 0 {
            check_strategy(&Stairs, stairs.clone(), solver(), terms.misere);
        }
    }
}

/// Values of more than a word of bits, and periods of games with three heaps.
#[test]
fn long_tables_of_wider_codes_obey_the_definition() {
    let mut rng = Rng::with_seed(46);
    let mut periods = 0;
    for _ in 0..40 {
        let rules = Stones::random_beyond_octal(&mut rng);
        let mut solver = game(&rules.rule).up_to(400).solver().unwrap();
        let rows = solver.table(&Budget::default()).unwrap().rows;
        let values = Vec::from_iter(rows.iter().map(|row| row.grundy.unwrap()));
        let heap = rng.u64(100..200);
        let sum = |heaps: &[u64]| {
            heaps
                .iter()
                .fold(0, |sum, &heap| sum ^ values[heap as usize])
        };
        let reached = Vec::from_iter(rules.moves(&vec![heap]).iter().map(|(_, left)| sum(left)));
        assert_eq!(
            (0..).find(|value| !reached.contains(value)),
            Some(sum(&[heap])),
            "{rules:?}"
        );

        let periodic = game(&rules.rule).period(true).up_to(0).solver();
        let table = periodic.and_then(|mut solver| solver.table(&Budget::default().max_nodes(300)));
        if let Some(found) = table.ok().and_then(|table| table.period) {
            periods += 1;
            let far = heap + found.preperiod + found.period * 10u64.pow(12);
            assert_proved(
                self::solver(&rules.rule, &[far, heap + found.preperiod]),
                Outcome::Loss,
            );
        }
    }
    assert!(periods > 10, "{periods}");
}

/// The position has this outcome, its proof holds, and its best move leaves the other outcome.
fn assert_proved(mut solver: Solver, outcome: Outcome) {
    let (mut proof, budget) = (Vec::new(), Budget::default());
    let solution = solver.prove(&mut proof, &budget).unwrap().answer;
    assert_eq!(solution.outcome, outcome, "{solver:?}");
    assert_eq!(solver.check(&proof[..], &budget).unwrap().outcome, outcome);
    if let Some(best) = solution.best {
        solver.play(&best).unwrap();
        assert_eq!(
            solver.solve(&budget).unwrap().outcome,
            outcome.for_opponent()
        );
    }
}

#[test]
fn ranges_of_any_size_are_judged() {
    let mut rng = Rng::with_seed(47);
    let huge = 10u64.pow(17);
    for _ in 0..100 {
        // The heaps from 4k to 4m - 1 cancel, so these play as their two ends do.
        let (before, after, misere) = (rng.u64(..4), rng.u64(..4), rng.bool());
        let first = 4 * rng.u64(1..1000);
        let run = first - before..=huge + after - 1;
        let ends = (first - before..first).chain(huge..huge + after);
        let extra = ends.fold(0, |sum, heap| sum ^ heap) ^ u64::from(rng.bool());
        let is_lost = run
            .clone()
            .take(before as usize)
            .chain(huge..huge + after)
            .fold(extra, |a, b| a ^ b)
            == 0;
        let solver = game("nim")
            .start_ranges([run, extra..=extra])
            .solver()
            .unwrap();
        assert_proved(solver.misere(misere), win_if(!is_lost));

        // A period of the range later, a heap is worth the same.
        let (least, most) = (rng.u64(1..1 << 30), rng.u64(1 << 30..1 << 40));
        let heap = rng.u64(2 * least..least + most);
        let rule = format!("subtract:{least}-{most}");
        let solver = |heaps: [u64; 2]| self::solver(&rule, &heaps).misere(misere);
        assert_proved(solver([heap, heap + 1000 * (least + most)]), Outcome::Loss);
        assert_proved(solver([heap, heap - least]), Outcome::Win);
    }
    let listed = game("kayles")
        .start_ranges([5..=7, 6..=6])
        .solver()
        .unwrap();
    assert_eq!(listed.position(), "5,6,6,7");
    let refusal = game("kayles")
        .start_ranges([1..=huge])
        .solver()
        .unwrap_err();
    assert!(refusal.to_string().contains("except in nim"), "{refusal}");
}

#[test]
fn a_table_still_proves_a_range() {
    let proof = r#"{"version":1,"outcome":"loss","all_moves":false}
{"part":{"at":"here","misere":false}}
{"table":{"values":[0,1,2,0,1,2],"mask":0}}
{"period":{"preperiod":0,"period":3}}
"#;
    let checked = solver("subtract:1-2", &[300]).check(proof.as_bytes(), &Budget::default());
    assert_eq!(checked.unwrap().outcome, Outcome::Loss);
}

#[test]
fn a_table_of_stairs_has_as_many_as_the_start() {
    let lists = (0..27).map(|index| vec![index % 3, index / 3 % 3, index / 9]);
    let named = |stairs: Vec<u64>| (format!("{},{},{}", stairs[0], stairs[1], stairs[2]), stairs);
    let solver = game("staircase")
        .start([0, 0, 0])
        .up_to(2)
        .solver()
        .unwrap();
    check_table(
        &Stairs,
        lists.map(named).collect(),
        solver,
        Terms::random(&mut Rng::with_seed(48)),
    );
}

#[test]
fn large_numbers_may_be_powers_everywhere() {
    let mut solver = solver("subtract:10^9-1e17", &[10u64.pow(17)]);
    solver.play("10^16").unwrap();
    assert_eq!(solver.position(), "10000000000000000");
}
