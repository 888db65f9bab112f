use std::collections::HashMap;

use fastrand::Rng;
use lastmove::{Budget, Custom, Game, Outcome};

use crate::geography::Map;
use crate::oracle::{
    Rules, Terms, check_play, check_table, endless_outcomes, grundy, in_natural_order, listed,
    reachable,
};
use crate::strategy::check_strategy;
use crate::token::Tokens;

/// Tokens on a graph, each of which is a part.
#[derive(Debug)]
struct Sum(Tokens);

impl Game for Sum {
    type Position = Vec<usize>;

    fn moves(&self, tokens: &Vec<usize>, next: &mut Vec<Vec<usize>>) {
        next.extend(self.0.moves(tokens).into_iter().map(|(_, tokens)| tokens));
        // A token on 5 may also split, so that parts appear in the middle of a search.
        next.extend(
            tokens
                .iter()
                .position(|&token| token == 5)
                .map(|index| {
                    let mut split = [&tokens[..index], &tokens[index + 1..], &[3, 4]].concat();
                    split.sort_unstable();
                    split
                })
                .filter(|_| self.0.0.edges.iter().all(|(from, to)| from > to) && self.0.0.directed),
        );
    }

    fn parts(&self, tokens: Vec<usize>, parts: &mut Vec<Vec<usize>>) {
        parts.extend(tokens.into_iter().map(|token| vec![token]));
    }
}

impl Rules for Sum {
    type State = Vec<usize>;

    fn moves(&self, tokens: &Vec<usize>) -> Vec<(String, Vec<usize>)> {
        let mut next = Vec::new();
        Game::moves(self, tokens, &mut next);
        next.into_iter()
            .map(|tokens| (format!("{tokens:?}"), tokens))
            .collect()
    }
}

#[test]
fn games_that_end_and_fall_into_parts() {
    let mut rng = Rng::with_seed(50);
    for _ in 0..600 {
        let edges: Vec<_> = Map::random(9, 22, &mut rng)
            .edges
            .into_iter()
            .filter(|(a, b)| a != b)
            .map(|(a, b)| (a.max(b), a.min(b)))
            .collect();
        let game = || {
            Sum(Tokens(Map {
                directed: true,
                ..Map::plain(9, edges.clone())
            }))
        };
        let (start, terms) = (
            vec![rng.usize(3..6), rng.usize(6..9)],
            Terms::random(&mut rng),
        );
        let solver = |values| Custom::new(game(), start.clone()).grundy(values).solver();
        check_play(&game(), start.clone(), solver(rng.bool()), terms, &mut rng);
        let starts = reachable(&game(), format!("{start:?}"), start.clone());
        let (table, mut memo) = (
            solver(true).table(&Budget::default()).unwrap(),
            HashMap::new(),
        );
        assert!(starts.iter().all(|(name, state)| {
            table.rows.iter().any(|row| {
                row.name == *name && row.grundy == Some(grundy(&game(), state, &mut memo))
            })
        }));
        assert_eq!(
            solver(true).solve(&Budget::default()).unwrap().grundy,
            Some(memo[&start])
        );
        if rng.u8(..8) == 0 {
            check_table(&game(), starts, solver(false), terms);
        }
    }
}

#[test]
fn cycles_are_found_out_and_solved_with_draws() {
    let mut rng = Rng::with_seed(51);
    for _ in 0..2000 {
        let ((Tokens(map), start), misere) = (Tokens::random(&mut rng), rng.bool());
        let game = || Sum(Tokens(map.clone()));
        let states: Vec<_> = reachable(&game(), String::new(), start.clone())
            .into_iter()
            .map(|(_, state)| state)
            .collect();
        let known = endless_outcomes(&game(), &states, misere);
        let solver = || Custom::new(game(), start.clone()).solver().misere(misere);
        let expected = Rules::moves(&game(), &start)
            .into_iter()
            .map(|(name, next)| (name, known[&next].0.for_opponent()))
            .collect();
        assert_eq!(
            listed(&solver().moves(&Budget::default()).unwrap().rows),
            in_natural_order(expected),
            "{map:?} {start:?}"
        );
        assert_eq!(
            solver().solve(&Budget::default()).unwrap().outcome,
            known[&start].0
        );
        check_strategy(&game(), start.clone(), solver(), misere);
    }
}

#[test]
fn depth_is_limited_by_memory_alone() {
    struct Count(i64);
    impl Game for Count {
        type Position = i64;

        fn moves(&self, &number: &i64, next: &mut Vec<i64>) {
            next.extend((number > 0).then_some(number + self.0));
        }
    }
    let outcome = |step, memory| {
        Custom::new(Count(step), 1_000_001)
            .solver()
            .solve(&Budget::default().memory(memory))
            .unwrap()
            .outcome
    };
    assert_eq!(
        [outcome(-1, 1 << 30), outcome(1, 1 << 22)],
        [Outcome::Win, Outcome::Unknown]
    );
}
