//! What one solver exports, another can go on from, and no verdict changes.

use std::sync::{Arc, Mutex};

use fastrand::Rng;
use lastmove::{
    Budget, Burn, Chain, Error, Geography, Ghost, Graph, Heaps, Outcome, Solver, Variant, WordList,
    merge_facts,
};

use crate::compare::listed;
use crate::proofs::random_chain;
use crate::strain::{Tally, Truth, check_under_strain};

fn rows(solver: &mut Solver, budget: &Budget) -> Vec<(String, Outcome)> {
    listed(&solver.moves(budget).unwrap().rows)
}

fn resumed(mut solver: Solver, facts: &[u8]) -> Solver {
    solver.import_facts(facts, &Budget::default()).unwrap();
    solver
}

fn random_words(count: usize, rng: &mut Rng) -> WordList {
    let word = |_| String::from_iter((0..rng.usize(4..9)).map(|_| rng.char('a'..='h')));
    WordList::new(Vec::from_iter((0..count).map(word)))
}

/// A chain whose openings take long enough for boxes to be learned, and no longer.
fn fitting_chain(misere: bool, rng: &mut Rng) -> Chain {
    let budget = Budget::default().max_nodes(60_000);
    loop {
        let chain = random_chain(12, if misere { 50 } else { 75 }, rng);
        let mut solver = chain.clone().solver().unwrap().misere(misere);
        if solver.moves(&budget).unwrap().stopped.is_none() && solver.nodes() > 20_000 {
            return chain;
        }
    }
}

/// Games of each search, that take some thousands of positions.
fn games() -> Vec<Box<dyn Fn() -> Solver>> {
    let mut rng = Rng::with_seed(40);
    let chain = fitting_chain(false, &mut rng);
    let dense = Graph::from_edges(Vec::from_iter(
        (0..26).map(|_| (rng.u8(..10), rng.u8(..10))),
    ));
    let words = random_words(600, &mut rng);
    vec![
        Box::new(move || chain.clone().solver().unwrap()),
        Box::new(move || {
            Geography::new(dense.clone())
                .burn(Burn::Edge)
                .solver()
                .unwrap()
                .misere(true)
        }),
        Box::new(move || {
            Ghost::new(words.clone())
                .variant(Variant::Xghost)
                .solver()
                .unwrap()
        }),
        Box::new(|| {
            Heaps::new("officers")
                .unwrap()
                .start([20_000])
                .solver()
                .unwrap()
        }),
        Box::new(|| {
            Heaps::new("kayles")
                .unwrap()
                .start([14, 17])
                .solver()
                .unwrap()
                .misere(true)
        }),
    ]
}

#[test]
fn a_finished_search_is_not_made_again() {
    for (index, game) in games().into_iter().enumerate() {
        let mut first = game();
        first.keep_facts();
        let expected = rows(&mut first, &Budget::default());
        let mut second = resumed(game(), &first.export_facts().unwrap());
        assert_eq!(rows(&mut second, &Budget::default()), expected);
        assert!(
            first.nodes() > 100 && second.nodes() * 10 < first.nodes(),
            "game {index}: {} then {}",
            first.nodes(),
            second.nodes()
        );
    }
}

#[test]
fn short_runs_add_up_to_a_long_one() {
    for (index, game) in games().into_iter().enumerate() {
        let mut whole = game();
        let expected = rows(&mut whole, &Budget::default());
        let budget = Budget::default().max_nodes(whole.nodes() / 5);
        let mut facts = game().export_facts().unwrap();
        let mut runs = 0;
        loop {
            let mut solver = resumed(game(), &facts);
            if rows(&mut solver, &budget) == expected {
                break;
            }
            facts = solver.export_facts().unwrap();
            runs += 1;
            assert!(runs < 15, "game {index} of {} positions", whole.nodes());
        }
    }
}

#[test]
fn a_run_with_little_memory_takes_nothing_from_a_saved_search() {
    let budget = Budget::default();
    for (index, game) in games().into_iter().enumerate() {
        let mut first = game();
        first.keep_facts();
        rows(&mut first, &budget);
        let saved = first.export_facts().unwrap();
        let cramped = Budget::default().memory(4 << 10).max_nodes(50);
        let mut second = game();
        second.import_facts(&saved, &cramped).unwrap();
        rows(&mut second, &cramped);
        let merged = merge_facts(&saved, &second.export_facts().unwrap()).unwrap();
        let merged = merged.as_ref().unwrap_or(&saved);
        assert!(merged.len() >= saved.len(), "game {index}");
        let mut third = resumed(game(), merged);
        rows(&mut third, &budget);
        assert!(third.nodes() * 10 < first.nodes(), "game {index}");
    }
}

/// They are too large for brute force, so the checker says what is true.
#[test]
fn searches_that_learn_boxes_or_need_threads_are_right_under_strain() {
    let budget = Budget::default();
    let mut tally = Tally::default();
    for game in games() {
        let mut solver = game();
        let mut proof = Vec::new();
        let moves = solver.prove_moves(&mut proof, &budget).unwrap().answer;
        let truth = Truth {
            outcome: solver.check(&proof[..], &budget).unwrap().outcome,
            rows: listed(&moves.rows),
        };
        for seed in 0..2 {
            check_under_strain(&game, &truth, 64 << 10, seed, &mut tally);
        }
    }
    tally.assert_both_are_common();
}

#[test]
fn boxes_serve_other_positions_and_change_no_verdict() {
    let mut rng = Rng::with_seed(41);
    let budget = Budget::default();
    let mut alone = 0;
    let mut helped = 0;
    for round in 0..5 {
        let misere = round % 3 == 0;
        let chain = fitting_chain(misere, &mut rng);
        let game = || chain.clone().solver().unwrap().misere(misere);
        let mut facts = game().export_facts().unwrap();
        for _ in 0..4 {
            let mut fresh = game();
            for _ in 0..rng.usize(..3) {
                if let Some(next) = rng.choice(fresh.legal_moves(&budget).unwrap().iter()) {
                    fresh.play(&next.name).unwrap();
                }
            }
            let mut solver = resumed(game(), &facts);
            solver.go_to(fresh.history()).unwrap();
            let table =
                |solver: &mut Solver| listed(&solver.table_remaining(&budget).unwrap().rows);
            assert_eq!(table(&mut solver), table(&mut fresh), "round {round}");
            assert_eq!(
                rows(&mut solver, &budget),
                rows(&mut fresh, &budget),
                "round {round}"
            );
            facts = solver.export_facts().unwrap();
            alone += fresh.nodes();
            helped += solver.nodes();
        }
    }
    assert!(helped < alone && alone > 50_000, "{helped} against {alone}");
}

#[test]
fn other_games_and_damaged_bytes_are_refused_by_name() {
    let heaps = |rule: &str| Heaps::new(rule).unwrap().start([300]).solver().unwrap();
    let ghost = |words: [&str; 2]| Ghost::new(WordList::new(words)).solver().unwrap();
    let mut solver = heaps("kayles");
    solver.solve(&Budget::default()).unwrap();
    let facts = solver.export_facts().unwrap();
    let refusal =
        |mut solver: Solver, facts: &[u8]| match solver.import_facts(facts, &Budget::default()) {
            Err(Error::Saved(cause)) => cause,
            other => panic!("{other:?}"),
        };
    resumed(heaps("0.77"), &facts);
    assert!(refusal(heaps("dawson"), &facts).contains("other rules"));
    assert!(refusal(heaps("kayles").misere(true), &facts).contains("normal play"));
    assert!(refusal(ghost(["bear", "boar"]), &facts).contains("another game, \"heaps\""));
    let of_words = ghost(["bear", "boar"]).export_facts().unwrap();
    assert!(refusal(ghost(["bear", "beer"]), &of_words).contains("another word list"));
    for index in 0..facts.len() {
        let mut changed = facts.clone();
        changed[index] ^= 8;
        let expected = if (16..20).contains(&index) {
            "newer release"
        } else {
            "damaged"
        };
        assert!(refusal(heaps("kayles"), &changed).contains(expected));
        assert!(refusal(heaps("kayles"), &facts[..index]).contains("damaged"));
    }
}

#[test]
fn solvers_that_share_the_moves_and_their_news_agree_with_one() {
    let budget = Budget::default();
    for (index, game) in games().into_iter().enumerate() {
        let mut alone = game();
        let expected = rows(&mut alone, &budget);
        let mut collector = game();
        for share in expected.chunks(expected.len().div_ceil(3)) {
            let (moves, outcomes): (Vec<_>, Vec<_>) = share.iter().cloned().unzip();
            let mut worker = resumed(game(), &collector.export_facts().unwrap());
            let first_win = worker.find_win_among(&moves, &budget).unwrap();
            let wins = |outcomes: &[Outcome]| outcomes.contains(&Outcome::Win);
            assert_eq!(wins(&first_win.outcomes), wins(&outcomes), "game {index}");
            let portion = worker.judge_each(&moves, &budget).unwrap();
            assert_eq!((portion.outcomes, portion.stopped), (outcomes, None));
            collector = resumed(collector, &worker.export_news(1 << 20).unwrap());
        }
        assert_eq!(rows(&mut collector, &budget), expected, "game {index}");
        assert!(collector.nodes() * 10 < alone.nodes(), "game {index}");
    }
}

#[test]
fn news_are_told_once_and_keep_to_their_size() {
    let game = games().swap_remove(0);
    let nothing = game().export_facts().unwrap();
    let mut solver = resumed(game(), &nothing);
    solver.moves(&Budget::default()).unwrap();
    let all = solver.export_facts().unwrap();
    let news = solver.export_news(all.len() / 10).unwrap();
    assert!(nothing.len() < news.len() && news.len() < all.len() / 3);
    assert_eq!(solver.export_news(1 << 20).unwrap(), nothing);
    assert_eq!(resumed(game(), &all).export_news(1 << 20).unwrap(), nothing);
}

#[test]
fn relayed_boxes_spare_work_and_change_no_verdict() {
    let mut rng = Rng::with_seed(42);
    let [mut alone, mut helped] = [0, 0];
    // Those of earlier rounds are about other games.
    let sent = Arc::new(Mutex::new(Vec::new()));
    for round in 0..4 {
        let misere = round % 3 == 0;
        let chain = fitting_chain(misere, &mut rng);
        let game = || {
            let mut solver = chain.clone().solver().unwrap().misere(misere);
            solver.keep_facts();
            solver
        };
        let outbox = Arc::clone(&sent);
        let sending = Budget::default().relay(1, move |message| {
            outbox.lock().unwrap().push(message);
            Vec::new()
        });
        let mut first = game();
        let expected = rows(&mut first, &sending);
        let inbox = Mutex::new(sent.lock().unwrap().clone());
        let hearing =
            Budget::default().relay(1, move |_| std::mem::take(&mut inbox.lock().unwrap()));
        let mut second = game();
        assert_eq!(rows(&mut second, &hearing), expected, "round {round}");
        alone += first.nodes();
        helped += second.nodes();
    }
    assert!(helped < alone, "{helped} against {alone}");
}
