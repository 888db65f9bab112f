//! Canonical forms, against the outcomes of sums.

use std::collections::HashMap;

use fastrand::Rng;
use lastmove::rules::{MoveList, Rules, Seat, Terms};
use lastmove::{Budget, Contest, Result, Value};

/// Games as Left's and Right's options, which are earlier games.
#[derive(Debug, Clone, Default)]
struct Games(Vec<[Vec<usize>; 2]>);

impl Rules for Games {
    type Position = usize;

    fn terms(&self) -> Terms {
        Terms::default().players("Left", "Right")
    }

    fn moves(&mut self, &game: &usize, seat: Seat, moves: &mut MoveList<usize>) -> Result<()> {
        for &option in &self.0[game][seat.index()] {
            moves.push(option);
        }
        Ok(())
    }
}

/// A game, and whether its sides are swapped.
type Term = (usize, bool);

impl Games {
    fn add(&mut self, left: Vec<usize>, right: Vec<usize>) -> usize {
        self.0.push([left, right]);
        self.0.len() - 1
    }

    fn value(&self, sum: &[usize]) -> Value {
        let mut solver = Contest::sum(self.clone(), sum.to_vec())
            .value(true)
            .solver()
            .unwrap();
        solver.solve(&Budget::default()).unwrap().value.unwrap()
    }

    fn mover_wins(
        &self,
        sum: &[Term],
        seat: usize,
        memo: &mut HashMap<(Vec<Term>, usize), bool>,
    ) -> bool {
        if let Some(&known) = memo.get(&(sum.to_vec(), seat)) {
            return known;
        }
        let wins = sum.iter().enumerate().any(|(at, &(game, is_negated))| {
            self.0[game][seat ^ usize::from(is_negated)]
                .iter()
                .any(|&option| {
                    let mut after = sum.to_vec();
                    after[at].0 = option;
                    !self.mover_wins(&after, 1 - seat, memo)
                })
        });
        memo.insert((sum.to_vec(), seat), wins);
        wins
    }

    /// Two games are equal if their difference is lost by whoever begins.
    fn are_equal(&self, sum: &[usize], other: &[usize]) -> bool {
        let added = sum.iter().map(|&game| (game, false));
        let difference: Vec<Term> = added
            .chain(other.iter().map(|&game| (game, true)))
            .collect();
        let mut memo = HashMap::new();
        (0..2).all(|seat| !self.mover_wins(&difference, seat, &mut memo))
    }

    fn number(&mut self, numerator: i64, denominator: i64) -> usize {
        if denominator > 1 && numerator % 2 == 0 {
            return self.number(numerator / 2, denominator / 2);
        }
        let mut beside = |step: i64| {
            let is_option = denominator > 1 || numerator * step < 0;
            Vec::from_iter(is_option.then(|| self.number(numerator + step, denominator)))
        };
        let (left, right) = (beside(-1), beside(1));
        self.add(left, right)
    }

    fn star(&mut self, size: i64) -> usize {
        let mut smaller = Vec::new();
        for _ in 0..size {
            let next = self.add(smaller.clone(), smaller.clone());
            smaller.push(next);
        }
        self.add(smaller.clone(), smaller)
    }

    fn sum(&mut self, a: usize, b: usize, known: &mut HashMap<[usize; 2], usize>) -> usize {
        if let Some(&sum) = known.get(&[a, b]) {
            return sum;
        }
        let [left, right] = [0, 1].map(|side| {
            let in_a = self.0[a][side].iter().map(|&option| [option, b]);
            let pairs: Vec<_> = in_a
                .chain(self.0[b][side].iter().map(|&option| [a, option]))
                .collect();
            pairs
                .into_iter()
                .map(|[a, b]| self.sum(a, b, known))
                .collect()
        });
        let sum = self.add(left, right);
        known.insert([a, b], sum);
        sum
    }

    /// Reads a form by the definitions of its signs.
    fn read(&mut self, text: &mut &str) -> usize {
        if take(text, '{') {
            let [left, right] = ['|', '}'].map(|end| {
                let mut options = Vec::new();
                while !take(text, end) {
                    take(text, ',');
                    options.push(self.read(text));
                }
                options
            });
            return self.add(left, right);
        }
        let sign = if take(text, '-') { -1 } else { 1 };
        let numerator = sign * digits(text).unwrap_or(0);
        let denominator = if take(text, '/') {
            digits(text).unwrap()
        } else {
            1
        };
        let mut terms = vec![self.number(numerator, denominator)];
        let [zero, star] = [0, 1].map(|size| self.star(size));
        for (arrow, left, right) in [('^', zero, star), ('v', star, zero)] {
            if take(text, arrow) {
                let one = self.add(vec![left], vec![right]);
                terms.extend((0..digits(text).unwrap_or(1)).map(|_| one));
            }
        }
        if take(text, '*') {
            terms.push(self.star(digits(text).unwrap_or(1)));
        }
        terms
            .into_iter()
            .reduce(|a, b| self.sum(a, b, &mut HashMap::new()))
            .unwrap()
    }
}

fn take(text: &mut &str, sign: char) -> bool {
    text.strip_prefix(sign).map(|rest| *text = rest).is_some()
}

fn digits(text: &mut &str) -> Option<i64> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = text[..text.len() - rest.len()].parse().ok();
    *text = rest;
    number
}

fn random_games(rng: &mut Rng, count: usize) -> Games {
    let mut games = Games::default();
    games.add(Vec::new(), Vec::new());
    // Where both players always have a move, the values are ups, stars and their like.
    let fewest = rng.usize(..2);
    for game in 1..count {
        let [left, right] = [(); 2].map(|()| {
            (0..rng.usize(fewest..4))
                .map(|_| rng.usize(..game))
                .collect()
        });
        games.add(left, right);
    }
    games
}

#[test]
fn a_form_equals_its_game_and_equal_games_have_one_form() {
    let mut equal_pairs = 0;
    for seed in 0..250 {
        let mut rng = Rng::with_seed(seed);
        let mut games = random_games(&mut rng, 10);
        let sums: Vec<Vec<usize>> = (0..8)
            .map(|_| (0..rng.usize(1..3)).map(|_| rng.usize(..10)).collect())
            .collect();
        let forms: Vec<String> = sums.iter().map(|sum| games.value(sum).form).collect();
        for (index, (sum, form)) in sums.iter().zip(&forms).enumerate() {
            let written = games.read(&mut form.as_str());
            assert!(games.are_equal(sum, &[written]), "seed {seed}: {form}");
            for (other, other_form) in sums.iter().zip(&forms).take(index) {
                assert_eq!(
                    games.are_equal(sum, other),
                    form == other_form,
                    "seed {seed}: {form}, {other_form}"
                );
                equal_pairs += usize::from(form == other_form && sum != other);
            }
        }
    }
    assert!(equal_pairs > 100);
}

#[test]
fn textbook_games_have_their_forms_and_temperatures() {
    for (game, form, temperature) in [
        ("{|}", "0", "-1"),
        ("{-2|-1}", "-3/2", "-1/2"),
        ("{1/4|1}", "1/2", "-1/2"),
        ("{1|1}", "1*", "0"),
        ("{0,*,*2|0,*,*2}", "*3", "0"),
        ("{*|*}", "0", "-1"),
        ("{0|*}", "^", "0"),
        ("{^|v}", "*", "0"),
        ("{0,*|0}", "^*", "0"),
        ("{0|^}", "^2*", "0"),
        ("{v*|0}", "v2", "0"),
        ("{0|*3}", "^*2", "0"),
        ("{2|-1/2}", "{2|-1/2}", "5/4"),
        ("{{4|2}|0}", "{{4|2}|0}", "3/2"),
        ("{{10|2}|1}", "{{10|2}|1}", "1"),
        ("{{5|3}|{-3|-9}}", "{{5|3}|{-3|-9}}", "5"),
        ("{2,{9|1}|-4}", "{2,{9|1}|-4}", "9/2"),
        ("{2,{3|1}|-6}", "{2,{3|1}|-6}", "4"),
    ] {
        let mut games = Games::default();
        let start = games.read(&mut { game });
        let value = games.value(&[start]);
        assert_eq!(
            (&*value.form, &*value.temperature),
            (form, temperature),
            "{game}"
        );
    }
}

/// The stops of a game cooled by `tax`, if it is hotter than that, and else its mean twice.
fn cooled_stops(games: &Games, game: usize, tax: f64) -> [f64; 2] {
    let form = games.value(&[game]).form;
    if let Some(number) = fraction(&form) {
        return [number; 2];
    }
    let mut frozen = 0.0;
    loop {
        let stops = |side: usize| {
            games.0[game][side]
                .iter()
                .map(move |&option| cooled_stops(games, option, frozen)[1 - side])
        };
        let left = stops(0).fold(f64::MIN, f64::max) - frozen;
        let right = stops(1).fold(f64::MAX, f64::min) + frozen;
        if left <= right || frozen >= tax {
            return [left, right];
        }
        frozen += 0.25;
    }
}

fn fraction(text: &str) -> Option<f64> {
    let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
    Some(numerator.parse::<f64>().ok()? / denominator.parse::<f64>().ok()?)
}

#[test]
fn a_game_freezes_at_its_temperature() {
    let mut hot = 0;
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let mut games = Games::default();
        // Two levels above integers, so that every corner lies on a quarter.
        let mut pool: Vec<usize> = (-3..=3).map(|number| games.number(number, 1)).collect();
        for level in [4, 1] {
            let mut pick = || {
                (0..rng.usize(1..3))
                    .map(|_| pool[rng.usize(..pool.len())])
                    .collect()
            };
            let made: Vec<usize> = (0..level).map(|_| games.add(pick(), pick())).collect();
            pool.extend(made);
        }
        let game = pool[pool.len() - 1];
        let Some(temperature) = fraction(&games.value(&[game]).temperature)
            .filter(|&heat| heat > 0.0 && heat % 0.25 == 0.0)
        else {
            continue;
        };
        let [before, at] =
            [temperature - 0.25, temperature].map(|tax| cooled_stops(&games, game, tax));
        assert!(before[0] > before[1] && at[0] == at[1], "seed {seed}");
        hot += 1;
    }
    assert!(hot > 40);
}
