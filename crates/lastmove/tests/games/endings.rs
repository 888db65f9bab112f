//! Advice ends a won game, and a strategy holds, also where the game is too large to write out.

use std::collections::HashSet;

use fastrand::Rng;
use lastmove::{
    Budget, Burn, Chain, Custom, Game, Geography, Graph, Input, Outcome, Plan, Solver, Step, Token,
    WordList,
};

/// Plays the advised moves against random ones, until the game or `is_safe` ends the check.
/// Returns whether the position was won.
fn plays_out(solver: &mut Solver, is_safe: impl Fn(&str) -> bool, rng: &mut Rng) -> bool {
    let budget = Budget::default();
    if solver.solve(&budget).unwrap().outcome != Outcome::Win {
        return false;
    }
    let mut seen = HashSet::new();
    while !is_safe(&solver.position()) {
        assert!(seen.insert(solver.position()), "{:?}", solver.history());
        let advice = solver.suggest(&budget).unwrap().expect("a winner can move");
        assert_eq!(advice.outcome, Outcome::Win);
        solver.play(&advice.text).unwrap();
        let replies = solver.legal_moves(&budget).unwrap();
        if replies.is_empty() {
            break;
        }
        let reply = replies.get(rng.usize(..replies.len())).unwrap();
        solver.play(&reply.name).unwrap();
    }
    true
}

/// A few places with cycles, and from some of them a way into a long corridor.
#[derive(Debug, Clone)]
struct Maze(Vec<Vec<u32>>);

const CORRIDOR: std::ops::Range<u32> = 1000..200_000;

impl Game for Maze {
    type Position = u32;

    fn moves(&self, &place: &u32, next: &mut Vec<u32>) {
        match self.0.get(place as usize) {
            Some(exits) => next.extend(exits),
            None if place + 1 < CORRIDOR.end => next.push(place + 1),
            None => {}
        }
    }
}

#[test]
fn advice_ends_your_own_game_at_any_size() {
    let mut rng = Rng::with_seed(40);
    let mut won = 0;
    for _ in 0..40 {
        let places = rng.u32(3..8);
        let mut exits: Vec<Vec<u32>> = (0..places)
            .map(|_| (0..rng.u8(..3)).map(|_| rng.u32(..places)).collect())
            .collect();
        exits[0].extend([rng.u32(..places), CORRIDOR.start + rng.u32(..2)]);
        let mut solver = Custom::new(Maze(exits), 0).solver();
        let is_in_corridor = |position: &str| CORRIDOR.contains(&position.parse().unwrap());
        won += usize::from(plays_out(&mut solver, is_in_corridor, &mut rng));
    }
    assert!(won > 20, "{won}");
}

#[cfg(feature = "lua")]
#[test]
fn a_strategy_does_not_step_away_and_back_for_ever() {
    let rules = r#"
        start = "home"
        function moves(p)
          if p == "home" then return {"away", "z", "zz"} end
          if p == "away" then return {"home"} end
          if p == "z" then return {} end
          if p == "zz" then return {100000} end
          return p > 0 and {p - 1} or {}
        end"#;
    let budget = Budget::default();
    let script = lastmove::Script::new(Input::new("home.lua", rules));
    let strategy = script
        .solver(&budget)
        .unwrap()
        .strategy(None, None, &budget);
    let strategy = strategy.unwrap();
    assert_eq!(strategy.first.as_deref(), Some("\"z\""));
    assert_eq!(strategy.solution.best, strategy.first);
}

#[test]
fn advice_ends_a_game_of_many_tokens() {
    let mut rng = Rng::with_seed(41);
    let mut won = 0;
    for _ in 0..30 {
        let mut edges = Vec::new();
        for from in 1..60 {
            for _ in 0..3 {
                edges.push((from, rng.u32(from.max(6) - 6..from)));
            }
        }
        // A few edges lead back uphill.
        for _ in 0..4 {
            let from = rng.u32(1..55);
            edges.push((from, from + rng.u32(1..5)));
        }
        let mut game = Token::new(Graph::from_edges(edges));
        for _ in 0..6 {
            game = game.start(rng.u32(50..60).to_string());
        }
        won += usize::from(plays_out(&mut game.solver().unwrap(), |_| false, &mut rng));
    }
    assert!(won > 5, "{won}");
}

/// Each answer in a tree leaves the opponent lost, as a fresh `solve` judges it.
fn count_sound_answers(solver: &mut Solver, steps: &[Step], step: usize, depth: usize) -> usize {
    let mut answers = 0;
    for reply in &steps[step].replies {
        solver.play(&reply.opponent).unwrap();
        let Some(answer) = &reply.answer else {
            // Under misère, the opponent's move may be the last.
            assert_eq!(
                solver.solve(&Budget::default()).unwrap().outcome,
                Outcome::Win
            );
            assert!(solver.legal_moves(&Budget::default()).unwrap().is_empty());
            solver.undo();
            continue;
        };
        solver.play(answer).unwrap();

        let outcome = solver.solve(&Budget::default()).unwrap().outcome;
        assert_eq!(outcome, Outcome::Loss, "{:?}", solver.history());
        answers += 1;
        if let Some(next) = reply.next.filter(|_| depth > 1) {
            answers += count_sound_answers(solver, steps, next, depth - 1);
        }
        solver.undo();
        solver.undo();
    }
    answers
}

/// Checks the first moves of the winner's strategy, and returns how many answers they hold.
fn check_tree(solver: &mut Solver) -> usize {
    let depth = 4;
    let strategy = solver
        .strategy(None, Some(depth), &Budget::default())
        .unwrap();
    let Plan::Tree { steps, .. } = &strategy.plan else {
        panic!("{strategy:?}")
    };
    if let Some(first) = &strategy.first {
        solver.play(first).unwrap();
    }
    if steps.is_empty() {
        return 0;
    }
    count_sound_answers(solver, steps, 0, depth)
}

#[test]
fn a_large_graphs_strategy_follows_one_even_kernel() {
    let mut rng = Rng::with_seed(42);
    let mut answers = 0;
    for _ in 0..6 {
        let edges: Vec<_> = (0..260).map(|edge| (edge % 80, rng.u32(80..150))).collect();
        let game = Geography::new(Graph::from_edges(edges)).burn(Burn::Edge);
        let mut solver = game.start(rng.u32(..80).to_string()).solver().unwrap();
        answers += check_tree(&mut solver);
    }
    assert!(answers > 30, "{answers}");
}

#[test]
fn a_long_lists_strategy_follows_backward_induction() {
    let mut rng = Rng::with_seed(43);
    let mut answers = 0;
    for _ in 0..40 {
        let mut table = String::from("word,head,tail\n");
        for word in 0..240u32 {
            // Most words lead downhill, so that much is decided without search.
            let head = word / 3 + 1;
            let tail = rng.u32(head.saturating_sub(8)..head + 2);
            table += &format!("w{word},{head},{tail}\n");
        }
        let words = WordList::read(Input::new("words.csv", table)).unwrap();
        let game = Chain::new(words).start(rng.u32(10..30).to_string());
        answers += check_tree(&mut game.solver().unwrap().misere(rng.bool()));
    }
    assert!(answers > 300, "{answers}");
}
