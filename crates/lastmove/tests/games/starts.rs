//! Tables of given starts, and the patterns in tables.

use fastrand::Rng;
use lastmove::{
    Budget, Burn, Chain, Geography, Ghost, Graph, Heaps, Input, Solver, Starts, Token, Variant,
    WordList,
};

/// Each row must be what `solve` says from that start.
fn check(lines: &[String], seed: u64, set_up: impl Fn(&[&str]) -> lastmove::Result<Solver>) {
    let budget = Budget::default();
    for misere in [false, true] {
        let mut kept = String::new();
        let mut expected = Vec::new();
        for line in lines {
            if let Ok(solver) = set_up(&line.split('\t').collect::<Vec<_>>()) {
                expected.push(solver.misere(misere).solve(&budget).unwrap().outcome);
                kept += &format!("{line}\r\n\r\n");
            }
        }
        assert!(!expected.is_empty(), "seed {seed}");
        let mut solver = set_up(&[]).unwrap().misere(misere);
        let table = solver
            .table_of(
                &Starts::read(Input::new("starts.txt", kept)).unwrap(),
                &budget,
            )
            .unwrap();
        assert_eq!(
            Vec::from_iter(table.rows.iter().map(|row| row.outcome)),
            expected,
            "seed {seed}"
        );
    }
}

fn lines(rng: &mut Rng, most_each: usize, mut item: impl FnMut(&mut Rng) -> String) -> Vec<String> {
    let mut line =
        |rng: &mut Rng| Vec::from_iter((0..rng.usize(1..=most_each)).map(|_| item(rng))).join("\t");
    (0..20).map(|_| line(rng)).collect()
}

#[test]
fn each_row_is_the_verdict_on_its_line() {
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let edges: Vec<_> = (0..9).map(|_| (rng.u32(..7), rng.u32(..7))).collect();
        let graph = Graph::from_edges(edges);
        let vertex = |rng: &mut Rng| rng.u32(..7).to_string();
        let (burn, directed) = ([Burn::Vertex, Burn::Edge][rng.usize(..2)], rng.bool());
        check(&lines(&mut rng, 1, vertex), seed, |starts| {
            let game = Geography::new(graph.clone()).burn(burn).directed(directed);
            starts
                .iter()
                .fold(game, |game, &start| game.start(start))
                .solver()
        });
        check(&lines(&mut rng, 3, vertex), seed, |starts| {
            starts
                .iter()
                .fold(Token::new(graph.clone()), |game, &start| game.start(start))
                .solver()
        });

        let word = |rng: &mut Rng, len| {
            String::from_iter((0..rng.usize(len)).map(|_| rng.char('a'..='d')))
        };
        let words = WordList::new((0..12).map(|_| word(&mut rng, 4..7)));
        check(&lines(&mut rng, 1, |rng| word(rng, 1..2)), seed, |starts| {
            starts
                .iter()
                .fold(Chain::new(words.clone()), |game, &start| game.start(start))
                .solver()
        });
        let variant = [
            Variant::Prefix,
            Variant::Ghost,
            Variant::Superghost,
            Variant::Spook,
        ][rng.usize(..4)];
        check(&lines(&mut rng, 1, |rng| word(rng, 1..5)), seed, |starts| {
            Ghost::new(words.clone())
                .variant(variant)
                .start(starts.concat())
                .solver()
        });

        let rule = ["nim", "kayles", "subtract:2-4,7", "wythoff"][rng.usize(..4)];
        check(
            &lines(&mut rng, 2, |rng| rng.u32(..9).to_string()),
            seed,
            |starts| {
                Heaps::new(rule)?
                    .start(starts.iter().map(|heap| heap.parse().unwrap()))
                    .solver()
            },
        );
    }
}

#[test]
fn a_bad_start_is_named_with_its_file_and_line() {
    let mut solver = Heaps::new("nim").unwrap().solver().unwrap();
    let error = solver.table_of(
        &Starts::read(Input::new("cases.txt", "1 2\n\n3 x\n")).unwrap(),
        &Budget::default(),
    );
    let error = error.unwrap_err().to_string();
    assert!(
        error.starts_with("cases.txt, line 3: cannot start from \"3 x\""),
        "{error}"
    );
}

#[test]
fn an_easy_start_does_not_wait_for_a_hard_one() {
    let mut solver = Heaps::new("kayles").unwrap().solver().unwrap().misere(true);
    let starts = Starts::read(Input::new("cases.txt", "99 98 97\n6\n")).unwrap();
    let table = solver
        .table_of(&starts, &Budget::default().max_nodes(50_000))
        .unwrap();
    assert_eq!(table.rows.position(lastmove::Outcome::Win), Some(1));
}

#[test]
fn patterns_are_the_known_periods() {
    for (rule, last, expected) in [
        ("nim", 50, Some((0, 1, 1))),
        ("subtract:1-5", 50, Some((0, 6, 0))),
        ("subtract:2..3,3", 50, Some((0, 5, 0))),
        ("kayles", 200, Some((71, 12, 0))),
        ("dawson", 200, Some((52, 34, 0))),
        ("grundy", 200, None),
    ] {
        let mut solver = Heaps::new(rule).unwrap().up_to(last).solver().unwrap();
        let pattern = solver.table(&Budget::default()).unwrap().pattern().unwrap();
        let found = pattern.map(|pattern| (pattern.preperiod, pattern.period, pattern.saltus));
        assert_eq!(found, expected, "{rule}");
    }
    for rule in [
        "subtract:5-1",
        "subtract:0-3",
        "subtract:1,3-1000000000000000000",
        "subtract:1-",
    ] {
        assert!(Heaps::new(rule).is_err(), "{rule}");
    }
}
