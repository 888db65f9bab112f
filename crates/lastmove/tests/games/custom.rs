use std::collections::HashMap;

use fastrand::Rng;
use lastmove::{Budget, Custom, Game, Outcome};

use crate::compare::{check_play, check_table, in_natural_order, listed};
use crate::oracle::{Rules, endings, grundy, move_outcomes, reachable};
use crate::referee::check_strategy;
use crate::rules::geography::Roads;
use crate::rules::token::Tokens;
use crate::terms::Terms;

/// Tokens on a graph, each of which is a part.
#[derive(Debug, Clone)]
struct Sum {
    tokens: Tokens,
    /// Each position claims so much memory that the game is searched, and not written out first.
    is_large: bool,
}

impl Sum {
    /// Where all edges lead downhill, a token on 5 may also split into 3 and 4, so that parts
    /// appear in the middle of a search.
    fn split(&self, tokens: &[usize]) -> Option<Vec<usize>> {
        let index = tokens.iter().position(|&token| token == 5)?;
        let roads = &self.tokens.roads;
        let is_downhill = roads.directed && roads.edges.iter().all(|(from, to)| from > to);
        if !is_downhill {
            return None;
        }
        let mut split = [&tokens[..index], &tokens[index + 1..], &[3, 4]].concat();
        split.sort_unstable();
        Some(split)
    }
}

impl Game for Sum {
    type Position = Vec<usize>;

    fn moves(&self, tokens: &Vec<usize>, next: &mut Vec<Vec<usize>>) {
        next.extend(
            self.tokens
                .moves(tokens)
                .into_iter()
                .map(|(_, tokens)| tokens),
        );
        if let Some(split) = self.split(tokens) {
            next.push(split);
        }
    }

    fn parts(&self, tokens: Vec<usize>, parts: &mut Vec<Vec<usize>>) {
        parts.extend(tokens.into_iter().map(|token| vec![token]));
    }

    fn heap_bytes(&self, _: &Vec<usize>) -> usize {
        if self.is_large { 1 << 18 } else { 0 }
    }
}

impl Rules for Sum {
    type State = Vec<usize>;

    const NAMES_FIRST_BEST: bool = false;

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
        let edges = Roads::random(9, 22, &mut rng).edges;
        let roads = Roads::plain(9, edges).downhill();
        let game = Sum {
            tokens: Tokens { roads },
            is_large: rng.u8(..4) > 0,
        };
        let start = vec![rng.usize(3..6), rng.usize(6..9)];
        let terms = Terms::random(&mut rng);
        let custom = || Custom::new(game.clone(), start.clone());
        let solver = custom().grundy(rng.bool()).solver();
        check_play(&game, start.clone(), solver, terms, &mut rng);

        let with_values = || custom().grundy(true).solver();
        let starts = reachable(&game, format!("{start:?}"), start.clone());
        let rows = with_values().table(&Budget::default()).unwrap().rows;
        let mut memo = HashMap::new();
        for (name, state) in &starts {
            let row = rows.iter().find(|row| row.name == *name).unwrap();
            assert_eq!(row.grundy, Some(grundy(&game, state, &mut memo)));
        }
        let solution = with_values().solve(&Budget::default()).unwrap();
        assert_eq!(solution.grundy, Some(memo[&start]));

        if rng.u8(..8) == 0 {
            check_table(&game, starts, custom().grundy(false).solver(), terms);
        }
    }
}

#[test]
fn cycles_are_found_out_and_solved_with_draws() {
    let mut rng = Rng::with_seed(51);
    for _ in 0..2000 {
        let (tokens, start) = Tokens::random(&mut rng);
        let game = Sum {
            tokens,
            is_large: rng.u8(..4) > 0,
        };
        let misere = rng.bool();
        let known = endings(&game, &start, misere);
        let solver = || {
            Custom::new(game.clone(), start.clone())
                .solver()
                .misere(misere)
        };

        let expected = in_natural_order(move_outcomes(&game, &start, &known));
        let moves = solver().moves(&Budget::default()).unwrap();
        assert_eq!(listed(&moves.rows), expected, "{game:?} {start:?}");
        let solution = solver().solve(&Budget::default()).unwrap();
        assert_eq!(solution.outcome, known[&start].outcome);
        check_strategy(&game, start.clone(), solver(), misere);
    }
}

#[test]
fn depth_is_limited_by_memory_alone() {
    struct Count {
        step: i64,
    }
    impl Game for Count {
        type Position = i64;

        fn moves(&self, &number: &i64, next: &mut Vec<i64>) {
            if number > 0 {
                next.push(number + self.step);
            }
        }
    }
    let outcome = |step, memory| {
        let mut solver = Custom::new(Count { step }, 1_000_001).solver();
        let budget = Budget::default().memory(memory);
        solver.solve(&budget).unwrap().outcome
    };
    assert_eq!(outcome(-1, 1 << 30), Outcome::Win);
    assert_eq!(outcome(1, 1 << 22), Outcome::Unknown);
}

#[test]
fn a_small_game_names_its_quickest_win() {
    /// From 9, the move to 0 wins at once, and the move to -4 in five plies.
    struct Shortcut;
    impl Game for Shortcut {
        type Position = i32;

        fn moves(&self, &number: &i32, next: &mut Vec<i32>) {
            match number {
                9 => next.extend([-4, 0]),
                ..0 => next.push(number + 1),
                _ => {}
            }
        }
    }
    let solution = Custom::new(Shortcut, 9).solver().solve(&Budget::default());
    assert_eq!(solution.unwrap().best.as_deref(), Some("0"));
}
