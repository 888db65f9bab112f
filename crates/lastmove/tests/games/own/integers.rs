//! Games whose positions are pairs of integers, and so live in an array, against brute force.

use fastrand::Rng;
use lastmove::rules::{Finish, Integers, MoveList, Rules, Seat, Terms};
use lastmove::{Budget, Contest, Coordinates, Error, Outcome, Result, Row, Table};

use super::brute::{Brute, verdict};
use super::random::{Mix, Random, Size};
use super::verdicts::{Case, any_mix};

/// A table with more rows than a small game has.
const SIDE: usize = 65;

/// Position n of a random game is the pair of its quotient and its remainder.
struct Pairs(Random);

impl Rules for Pairs {
    type Position = usize;

    fn terms(&self) -> Terms {
        self.0.terms()
    }

    fn moves(&mut self, position: &usize, seat: Seat, moves: &mut MoveList<usize>) -> Result<()> {
        self.0.moves(position, seat, moves)
    }

    fn result(&mut self, position: &usize, seat: Seat) -> Result<Option<Finish>> {
        self.0.result(position, seat)
    }

    fn name(&self, position: &usize) -> String {
        format!("[{},{}]", position / SIDE, position % SIDE)
    }

    fn parse(&self, text: &str) -> Result<usize> {
        match Coordinates::of_name(text) {
            Some(Coordinates::Pair([row, column])) => Ok(row as usize * SIDE + column as usize),
            _ => Err(Error::Rules("no pair".into())),
        }
    }

    fn coordinates(name: &str) -> Option<Coordinates> {
        Coordinates::of_name(name)
    }

    fn integers(position: &usize) -> Option<Integers> {
        let mut items = [position / SIDE, position % SIDE].into_iter();
        Integers::tuple(2, || Some(items.next()? as i64))
    }

    fn of_integers(Integers { items, .. }: Integers) -> Option<usize> {
        Some(items[0] as usize * SIDE + items[1] as usize)
    }
}

fn by_position(table: &Table) -> Vec<Row> {
    let mut rows = Vec::from_iter(table.rows.iter());
    rows.sort_by_key(|row| match row.coordinates {
        Some(Coordinates::Pair(pair)) => pair,
        other => panic!("{other:?}"),
    });
    rows
}

fn counted(game: &Random) -> Contest<Pairs> {
    Contest::new(Pairs(game.clone()), game.last()).up_to(SIDE as u64 - 1)
}

#[test]
fn tables_and_later_verdicts_are_those_of_brute_force() {
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let mix = any_mix(&mut rng);
        let game = Random::new(&mut rng, mix, SIDE * SIDE, Size::Small);
        let misere = rng.usize(..3) == 0;
        let mut solver = counted(&game).solver().unwrap().misere(misere);
        let budget = Budget::default();
        // A search that is stopped goes on rightly.
        solver
            .table(&budget.clone().max_nodes(rng.u64(1..9000)))
            .unwrap();
        let table = solver.table(&budget).unwrap();
        assert_eq!(table.rows.len(), SIDE * SIDE);
        assert!(
            table.rows.iter().is_sorted_by_key(|row| row.name),
            "seed {seed}"
        );
        let rows = by_position(&table);
        let brute = Brute::new(&game, (vec![game.last()], 0), misere);
        for ((parts, seat), &worth) in brute.states.iter().zip(&brute.worths) {
            let row = &rows[parts[0]];
            if *seat == 0 {
                let expected = verdict(worth, 0, mix.points);
                assert_eq!((row.outcome, row.score), expected, "seed {seed}");
            }
        }
        // Brute force cannot say how a draw ends at this size.
        let game = Random {
            size: Size::Large,
            ..game
        };
        Case {
            game,
            brute,
            solver,
            misere,
            budget,
        }
        .check_line(&mut rng, seed);
    }
}

#[test]
fn grundy_values_of_sums_are_those_of_the_definition() {
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let mix = Mix {
            sums: true,
            ..Mix::default()
        };
        let mut game = Random::new(&mut rng, mix, SIDE * SIDE, Size::Small);
        game.has_parts = rng.bool();
        let mut values: Vec<u64> = Vec::new();
        for [turn, _] in game.turns.iter() {
            let sum = |to: &[usize]| to.iter().fold(0, |sum, &part| sum ^ values[part]);
            let reached = Vec::from_iter(turn.moves.iter().map(|next| sum(&next.to)));
            values.push((0..).find(|value| !reached.contains(value)).unwrap());
        }
        let mut solver = counted(&game).grundy(true).solver().unwrap();
        let solution = solver.solve(&Budget::default()).unwrap();
        assert_eq!(solution.grundy, values.last().copied(), "seed {seed}");
        let table = solver.table(&Budget::default()).unwrap();
        let found = Vec::from_iter(by_position(&table).iter().map(|row| row.grundy.unwrap()));
        assert_eq!(found, values, "seed {seed}");
        let solution = solver.solve(&Budget::default()).unwrap();
        if solution.outcome == Outcome::Win {
            let index: usize = solution.best.unwrap().parse().unwrap();
            let after = &game.turns[game.last()][0].moves[index].to;
            assert_eq!(after.iter().fold(0, |sum, &part| sum ^ values[part]), 0);
        }
    }
}

#[cfg(feature = "lua")]
#[test]
fn a_long_game_expands_each_position_once_whichever_way_it_counts() {
    use lastmove::{Input, Script};

    let down = "start = 200000
        function moves(n) local t = {} for _, k in ipairs{1, 3, 4} do
            if k <= n then t[#t + 1] = n - k end end return t end";
    let up = "start = 0
        function moves(n) local t = {} for _, k in ipairs{1, 3, 4} do
            if n + k <= 200000 then t[#t + 1] = n + k end end return t end";
    for (rules, is_up) in [(down, false), (up, true)] {
        let script = Script::new(Input::new("take.lua", rules));
        let mut solver = script.solver(&Budget::default()).unwrap();
        let table = solver.table(&Budget::default()).unwrap();
        assert_eq!(table.rows.len(), 200_001);
        for (index, row) in table.rows.iter().enumerate() {
            let left = if is_up { 200_000 - index } else { index };
            assert_eq!(row.name, index.to_string());
            assert_eq!(row.outcome == Outcome::Loss, [0, 2].contains(&(left % 7)));
        }
        assert!(solver.nodes() < 220_000, "{}", solver.nodes());
    }
}

#[cfg(feature = "lua")]
#[test]
fn the_reachable_pairs_of_a_scored_game_are_in_order_with_their_margins() {
    let coins = |index: usize| (index * index % 17) as i64;
    let rules = "return {scored = true, start = {1, 300}, moves = function(p)
        local first, last = p[1], p[2]
        if first > last then return {} end
        return {{to = {first + 1, last}, points = first * first % 17},
                {to = {first, last - 1}, points = last * last % 17}} end}";
    let mut margins = vec![[0; 302]; 302];
    for first in (1..=300).rev() {
        for last in first..=300 {
            let by_first = coins(first) - margins[first + 1][last];
            margins[first][last] = by_first.max(coins(last) - margins[first][last - 1]);
        }
    }
    let script = lastmove::Script::new(lastmove::Input::new("coins.lua", rules));
    let mut solver = script.solver(&Budget::default()).unwrap();
    let table = solver.table(&Budget::default()).unwrap();
    assert_eq!(table.rows.len(), 300 * 301 / 2 + 301);
    assert!(table.rows.iter().is_sorted_by_key(|row| row.name));
    for row in table.rows.iter() {
        let Some(Coordinates::Pair([first, last])) = row.coordinates else {
            panic!("{row:?}");
        };
        assert_eq!(row.score, Some(margins[first as usize][last as usize]));
    }
}
