use std::collections::HashMap;

use fastrand::Rng;
use lastmove::{Budget, Graph, Next, Outcome, Token};

use crate::compare::{check_table, in_natural_order, listed};
use crate::oracle::{Ending, Rules, endings, grundy, move_outcomes};
use crate::rules::token::Tokens;
use crate::terms::Terms;

#[test]
fn tokens_on_graphs_with_cycles() {
    let mut rng = Rng::with_seed(12);
    for _ in 0..6000 {
        let (rules, mut tokens) = Tokens::random(&mut rng);
        let misere = rng.u8(..3) == 0;
        let known = endings(&rules, &tokens, misere);
        let mut solver = rules.solver(&tokens).misere(misere);
        for _ in 0..3 {
            let context = || format!("{rules:?} {tokens:?} {misere}");
            let answer = solver.moves(&Budget::default()).unwrap();
            let expected = in_natural_order(move_outcomes(&rules, &tokens, &known));
            let Ending { outcome, plies } = known[&tokens];
            assert_eq!(listed(&answer.rows), expected, "{}", context());
            assert_eq!(answer.solution.outcome, outcome, "{}", context());
            let has_length = tokens.len() == 1 && outcome != Outcome::Draw;
            assert_eq!(answer.solution.plies, has_length.then_some(plies));

            // The best move wins soonest, or loses latest.
            let moves = rules.moves(&tokens);
            let after_best = moves
                .iter()
                .find(|(name, _)| Some(name) == answer.solution.best.as_ref())
                .map(|(_, next)| known[next]);
            let one_ply_later = (!moves.is_empty()).then_some(Ending {
                outcome: outcome.for_opponent(),
                plies: plies.saturating_sub(1),
            });
            assert_eq!(after_best, one_ply_later, "{}", context());

            let Some((name, next)) = rng.choice(moves) else {
                break;
            };
            solver.play(&name).unwrap();
            tokens = next;
        }
    }
}

/// With no memory for the product game, the counters alone must lead a winner to the end.
#[test]
fn a_winner_with_several_tokens_never_goes_round_in_circles() {
    let mut rng = Rng::with_seed(13);
    for _ in 0..6000 {
        let (rules, tokens) = Tokens::random(&mut rng);
        let mut solver = rules.solver(&tokens);
        let budget = Budget::default().memory(0);
        if solver.solve(&budget).unwrap().outcome != Outcome::Win {
            continue;
        }
        while let Some(best) = solver.solve(&budget).unwrap().best {
            solver.play(&best).unwrap();
            assert!(solver.history().len() < 200, "{rules:?} {tokens:?}");
        }
        assert_eq!(solver.history().len() % 2, 1);
    }
}

#[test]
fn grundy_values_and_matches_without_cycles() {
    let mut rng = Rng::with_seed(14);
    for _ in 0..1000 {
        let (mut rules, tokens) = Tokens::random(&mut rng);
        rules.roads = rules.roads.downhill();
        let moves = rules.solver(&tokens).moves(&Budget::default()).unwrap();
        let mut memo = HashMap::new();
        let value = grundy(&rules, &tokens, &mut memo);
        assert_eq!(moves.solution.grundy, Some(value));
        for (name, next) in rules.moves(&tokens) {
            let row = moves.rows.iter().find(|row| row.name == name).unwrap();
            assert_eq!(row.grundy, Some(grundy(&rules, &next, &mut memo)));
        }
        let starts = (0..rules.roads.vertices)
            .map(|vertex| (vertex.to_string(), vec![vertex]))
            .collect();
        check_table(&rules, starts, rules.solver(&[]), Terms::random(&mut rng));
    }
}

#[test]
fn a_match_is_refused_only_where_a_cycle_can_be_reached() {
    let match_from = |start| {
        let game = Token::new(Graph::from_edges([(1, 1), (1, 2), (2, 3)]));
        let solver = game.start(start).solver().unwrap();
        solver.rounds(2, Next::Loser).unwrap()
    };
    let budget = Budget::default();
    let error = match_from("1").solve(&budget).unwrap_err().to_string();
    assert!(error.contains("for ever"), "{error}");
    let solution = match_from("2").solve(&budget).unwrap();
    assert_eq!(solution.outcome, Outcome::Loss);
    assert!(match_from("2").table(&budget).is_err());
}
