//! Every verb heeds its budget. Work is counted, and no clock is read.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex};

use fastrand::Rng;
use lastmove::{
    Budget, Burn, Chain, Custom, Game, Geography, Ghost, Graph, Heaps, Input, Outcome, Progress,
    Solver, Stopped, Token, Variant, WordList,
};

type Verb = fn(&mut Solver, &Budget) -> Option<Stopped>;

const VERBS: [Verb; 4] = [
    |solver, budget| solver.solve(budget).unwrap().stopped,
    |solver, budget| solver.moves(budget).unwrap().stopped,
    |solver, budget| solver.table(budget).unwrap().stopped,
    |solver, budget| solver.strategy(None, None, budget).unwrap().stopped,
];

/// A budget that says to stop at its `polls`th poll, and what it was told until then.
fn stopping_at(polls: usize) -> (Budget, Arc<Mutex<Vec<Progress>>>) {
    let told = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&told);
    let budget = Budget::default().watch(move |progress| {
        let mut log = log.lock().unwrap();
        log.push(*progress);
        if log.len() < polls {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    (budget, told)
}

fn dense_graph(vertices: u32, edges: u32) -> Graph {
    let mut rng = Rng::with_seed(50);
    Graph::from_edges((0..edges).map(|edge| (edge % vertices, rng.u32(..vertices))))
}

fn dense_chain(keys: u32, words: u32) -> Solver {
    let mut table = String::from("word,head,tail\n");
    for (word, (head, tail)) in dense_graph(keys, words).edges().enumerate() {
        table += &format!("w{word},{head},{tail}\n");
    }
    let words = WordList::read(Input::new("words.csv", table)).unwrap();
    Chain::new(words).solver().unwrap()
}

/// Games that no verb finishes soon.
fn hard_games() -> Vec<Solver> {
    let mut rng = Rng::with_seed(51);
    let long_words = (0..40).map(|word| {
        let letters = (0..60 + word % 2).map(|_| rng.char('a'..='f'));
        letters.collect::<String>()
    });
    let geography = |graph| Geography::new(graph).burn(Burn::Edge).directed(true);
    vec![
        geography(dense_graph(100, 3000)).solver().unwrap(),
        geography(dense_graph(3000, 60_000)).solver().unwrap(),
        dense_chain(600, 9000),
        dense_chain(40, 900).misere(true),
        Ghost::new(WordList::new(long_words))
            .variant(Variant::Xghost)
            .solver()
            .unwrap(),
    ]
}

#[test]
fn every_verb_polls_often_and_stops_when_told() {
    for (game, solver) in hard_games().iter_mut().enumerate() {
        for (verb, ask) in VERBS.iter().enumerate() {
            let nodes_before = solver.nodes();
            let (budget, told) = stopping_at(12);
            let stopped = ask(solver, &budget);
            assert_eq!(stopped, Some(Stopped::Interrupt), "{game} {verb}");
            assert_eq!(budget.stopped(), stopped);
            let mut counts: Vec<u64> = told.lock().unwrap().iter().map(|at| at.nodes).collect();
            assert_eq!(counts.len(), 12, "{game} {verb}");
            counts.push(solver.nodes() - nodes_before);
            for pair in counts.windows(2) {
                assert!(pair[1] - pair[0] < 10_000, "{game} {verb}: {counts:?}");
            }
        }
    }
}

#[test]
fn misere_sums_stop_when_told() {
    let mut tokens = Token::new(dense_graph(500, 3000));
    for vertex in 0..6 {
        tokens = tokens.start(vertex.to_string());
    }
    let heaps = Heaps::new("kayles").unwrap().start([90, 91]);
    for solver in [tokens.solver(), heaps.solver()] {
        let mut solver = solver.unwrap().misere(true);
        for ask in [VERBS[0], VERBS[1], VERBS[3]] {
            assert_eq!(
                ask(&mut solver, &stopping_at(5).0),
                Some(Stopped::Interrupt)
            );
        }
    }
}

#[test]
fn long_words_are_polled_by_their_letters_and_held_to_the_memory() {
    let mut rng = Rng::with_seed(52);
    let words = (0..20).map(|word| {
        (0..2000 + word)
            .map(|_| rng.lowercase())
            .collect::<String>()
    });
    let game = Ghost::new(WordList::new(words)).variant(Variant::Xghost);
    for ask in [VERBS[0], VERBS[2]] {
        let mut solver = game.clone().solver().unwrap();
        assert_eq!(
            ask(&mut solver, &stopping_at(10).0),
            Some(Stopped::Interrupt)
        );
        assert!(solver.nodes() < 100, "{}", solver.nodes());
        let budget = Budget::default().memory(2 << 20).max_nodes(20_000);
        assert_eq!(ask(&mut solver, &budget), Some(Stopped::Memory));
    }
}

#[test]
fn preparing_a_chain_is_polled_before_anything_is_searched() {
    let (budget, told) = stopping_at(40);
    dense_chain(600, 9000).moves(&budget).unwrap();
    let told = told.lock().unwrap();
    assert!(told.len() >= 8 && told[..8].iter().all(|at| at.nodes == 0));
}

#[test]
fn one_wide_expansion_is_polled() {
    let mut edges: Vec<_> = dense_graph(3000, 60_000).edges().collect();
    edges.extend((0..3000).map(|to| ("hub".to_owned(), to.to_string())));
    edges.push(("start".into(), "hub".into()));
    let game = Geography::new(Graph::from_edges(edges)).directed(true);
    let (budget, told) = stopping_at(20);
    let solution = game.start("start").solver().unwrap().solve(&budget);
    assert_eq!(solution.unwrap().outcome, Outcome::Unknown);
    assert!(told.lock().unwrap().iter().all(|at| at.nodes <= 1));
}

#[test]
fn a_stop_keeps_the_keys_that_need_no_search() {
    let mut solver = dense_chain(300, 700);
    let table = solver.table(&stopping_at(1).0).unwrap();
    assert!(table.rows.iter().any(|row| row.needs_search));
    for row in table.rows.iter().filter(|row| !row.needs_search) {
        assert_ne!(row.outcome, Outcome::Unknown, "{row:?}");
    }
}

/// Every position has very many moves, and the game counts them.
struct Wide {
    moves_listed: Arc<AtomicUsize>,
    has_cycles: bool,
}

const WIDTH: u32 = 4000;

impl Game for Wide {
    type Position = u32;

    fn moves(&self, &place: &u32, next: &mut Vec<u32>) {
        self.moves_listed.fetch_add(WIDTH as usize, Relaxed);
        if self.has_cycles {
            next.extend((1..WIDTH).map(|step| (place + step) % (2 * WIDTH)));
        } else {
            next.extend((1..WIDTH).map(|step| place + step));
        }
    }
}

#[test]
fn polls_go_by_the_moves_listed_and_not_by_positions() {
    for has_cycles in [false, true] {
        for ask in VERBS {
            let moves_listed = Arc::new(AtomicUsize::new(0));
            let game = Wide {
                moves_listed: Arc::clone(&moves_listed),
                has_cycles,
            };
            let stopped = ask(&mut Custom::new(game, 0).solver(), &stopping_at(10).0);
            assert_eq!(stopped, Some(Stopped::Interrupt));
            let per_poll = moves_listed.load(Relaxed) / 10;
            assert!(per_poll < 10 * WIDTH as usize, "{per_poll}");
        }
    }
}

#[cfg(feature = "lua")]
#[test]
fn loops_around_luas_library_are_polled_at_nearly_every_call() {
    for call in [
        "table.sort(t)",
        "table.concat(t)",
        "table.move(t, 1, #t, 1)",
        "s:gsub('x', 'y')",
        "s:find('y')",
        "s:rep(2)",
    ] {
        let rules = format!(
            "start = 1 t = {{}} s = ('x'):rep(1000000)
             for i = 1, 50000 do t[i] = i end
             function moves(n) for i = 1, 100 do {call} end error('never polled') end"
        );
        let script = lastmove::Script::new(Input::new("loop.lua", rules));
        let mut solver = script.solver(&Budget::default()).unwrap();
        let solution = solver.solve(&stopping_at(10).0).unwrap();
        assert_eq!(solution.stopped, Some(Stopped::Interrupt), "{call}");
    }
}

#[test]
fn progress_counts_what_is_decided() {
    let (budget, told) = stopping_at(usize::MAX);
    let moves = dense_chain(14, 70).moves(&budget).unwrap();
    assert_eq!(moves.stopped, None);
    let told = told.lock().unwrap();
    assert!(told.is_sorted_by_key(|at| at.nodes));
    let last = told.last().unwrap();
    assert!(last.nodes > 0 && last.memory > 0, "{last:?}");
    assert!(1 < last.decided && last.decided <= last.total, "{last:?}");
}

#[test]
fn a_limit_on_work_stops_at_the_same_place_every_time() {
    let run = || {
        let mut solver = dense_chain(40, 900);
        let moves = solver.moves(&Budget::default().max_nodes(5000)).unwrap();
        assert_eq!(moves.stopped, Some(Stopped::Limit));
        (solver.nodes(), moves.rows.count(Outcome::Unknown))
    };
    let first = run();
    assert!((5000..5100).contains(&first.0), "{first:?}");
    assert_eq!(run(), first);
}

#[test]
fn a_search_that_outgrows_its_memory_says_so() {
    let game = Wide {
        moves_listed: Arc::default(),
        has_cycles: false,
    };
    let (budget, told) = stopping_at(usize::MAX);
    let solution = Custom::new(game, 0).solver().solve(&budget.memory(4 << 20));
    assert_eq!(solution.unwrap().stopped, Some(Stopped::Memory));
    assert!(told.lock().unwrap().iter().all(|at| at.memory <= 4 << 20));
}

#[test]
fn a_stop_flag_interrupts_every_game() {
    let budget = Budget::default().stop_flag(Arc::new(AtomicBool::new(true)));
    for mut solver in hard_games() {
        let solution = solver.solve(&budget).unwrap();
        assert_eq!(solution.stopped, Some(Stopped::Interrupt));
    }
}
