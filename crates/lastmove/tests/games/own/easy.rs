//! Easy questions about games that are far too large to solve, and guesses in them.

use fastrand::Rng;
use lastmove::rules::{Finish, MoveList, Rules, Seat, Terms};
use lastmove::{Budget, Contest, Error, Input, Outcome, Result, Solver, Starts};

use super::brute::{Brute, OUTRIGHT};
use super::random::{Mix, Random, Size};
use super::verdicts::any_mix;

/// A random game in which each position also has a first move into an endless tree.
#[derive(Clone)]
struct BesideJungle {
    game: Random,
    has_cycles: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Game(usize),
    Jungle { depth: u8, path: u64 },
}

impl Rules for BesideJungle {
    type Position = Place;

    fn terms(&self) -> Terms {
        self.game.terms()
    }

    /// Only the first seat can enter the jungle, so its wins in the game stay wins.
    fn moves(&mut self, place: &Place, seat: Seat, moves: &mut MoveList<Place>) -> Result<()> {
        match *place {
            Place::Jungle { depth: 200, .. } => {}
            Place::Jungle { depth, path } => {
                let mut rng = Rng::with_seed(path);
                for _ in 0..3 {
                    let (depth, path) = (depth + 1, rng.u64(..));
                    moves.push(Place::Jungle { depth, path });
                }
                if self.has_cycles {
                    moves.push(*place);
                }
            }
            Place::Game(position) => {
                let turn = &self.game.turns[position][seat.index()];
                if seat == Seat::One && !turn.moves.is_empty() {
                    moves.push(Place::Jungle { depth: 0, path: 0 }).named("!");
                }
                for (index, next) in turn.moves.iter().enumerate() {
                    let added = moves.push(Place::Game(next.to[0]));
                    added.named(index).again(next.again);
                }
            }
        }
        Ok(())
    }

    fn result(&mut self, place: &Place, seat: Seat) -> Result<Option<Finish>> {
        match place {
            Place::Game(position) => self.game.result(position, seat),
            Place::Jungle { .. } => Ok(None),
        }
    }

    /// The hint leads every search astray.
    fn effort(&mut self, place: &Place, _: Seat) -> Result<Option<f64>> {
        Ok(Some(f64::from(matches!(place, Place::Game(_)))))
    }
}

#[test]
fn a_short_win_is_found_proved_and_played_to_its_end() {
    let budget = Budget::default().max_nodes(100_000).threads(1);
    let mut won = 0;
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let mix = Mix {
            sides: true,
            points: false,
            ..any_mix(&mut rng)
        };
        let game = Random::new(&mut rng, mix, 20, Size::Small);
        let misere = rng.bool();
        let brute = Brute::new(&game, (vec![game.last()], 0), misere);
        let plies = brute.lengths()[0].unwrap_or(0);
        if brute.worths[0] != OUTRIGHT || !(1..=3).contains(&plies) {
            continue;
        }
        let start = Place::Game(game.last());
        let rules = BesideJungle {
            game,
            has_cycles: rng.bool(),
        };
        let mut solver = Contest::new(rules, start).solver().unwrap().misere(misere);
        assert_eq!(
            solver.solve(&budget).unwrap().outcome,
            Outcome::Win,
            "seed {seed}"
        );
        assert!(solver.nodes() < 20_000, "seed {seed}: {}", solver.nodes());
        let mut proof = Vec::new();
        solver.prove(&mut proof, &budget).unwrap();
        let checked = solver.check(&proof[..], &budget).unwrap();
        assert_eq!(checked.outcome, Outcome::Win, "seed {seed}");
        let (winner, mut state) = (solver.mover(), 0);
        while let Some(step) = rng.choice(&brute.steps[state]) {
            let mut name = step.name.clone();
            if solver.mover() == winner {
                name = solver.suggest(&budget).unwrap().unwrap().text;
            }
            solver.play(&name).unwrap();
            state = brute.steps[state]
                .iter()
                .find(|step| step.name == name)
                .unwrap()
                .to;
        }
        assert!(solver.history().len() as u64 <= plies, "seed {seed}");
        assert_eq!(
            brute.worths[state] > 0,
            solver.mover() == winner,
            "seed {seed}"
        );
        won += 1;
    }
    assert!(won > 15, "{won}");
}

/// Chomp, as the lengths of its rows.
struct Chomp;

impl Rules for Chomp {
    type Position = Vec<u8>;

    fn moves(&mut self, bar: &Vec<u8>, _: Seat, moves: &mut MoveList<Vec<u8>>) -> Result<()> {
        for (row, &len) in bar.iter().enumerate() {
            for kept in u8::from(row == 0)..len {
                let mut next = bar.clone();
                next[row..].iter_mut().for_each(|len| *len = kept.min(*len));
                moves.push(next);
            }
        }
        Ok(())
    }

    fn parse(&self, text: &str) -> Result<Vec<u8>> {
        let lens = text.split(',').map(|len| len.parse().ok());
        lens.collect::<Option<_>>()
            .ok_or(Error::Rules("no bar".into()))
    }
}

#[test]
fn easy_starts_do_not_wait_for_hard_ones() {
    let hard = ["30"; 21].join(",");
    let lines = format!("{hard}\n{hard},29\n5,4\n4,4,4\n");
    let starts = Starts::read(Input::new("starts", lines)).unwrap();
    let mut solver = Contest::sum(Chomp, []).solver().unwrap();
    let table = solver.table_of(&starts, &Budget::default().max_nodes(20_000));
    let outcomes = Vec::from_iter(table.unwrap().rows.iter().map(|row| row.outcome));
    use Outcome::{Loss, Unknown, Win};
    assert_eq!(outcomes, [Unknown, Unknown, Loss, Win]);
}

/// Players take turns to claim any of 40 prizes, whose points are their numbers.
struct Prizes;

impl Rules for Prizes {
    type Position = u64;

    fn terms(&self) -> Terms {
        Terms::default().scored()
    }

    fn moves(&mut self, &taken: &u64, _: Seat, moves: &mut MoveList<u64>) -> Result<()> {
        for prize in (0..40).filter(|prize| taken >> prize & 1 == 0) {
            moves.push(taken | 1 << prize).named(prize).points(prize);
        }
        Ok(())
    }
}

fn guess(solver: &mut Solver) -> i64 {
    let budget = Budget::default().max_nodes(60_000).threads(1);
    let suggestion = solver.suggest(&budget).unwrap().unwrap();
    assert_eq!(suggestion.outcome, Outcome::Unknown);
    suggestion.text.parse().unwrap()
}

#[test]
fn a_guess_goes_for_points_and_under_misere_avoids_them() {
    let mut solver = Contest::new(Prizes, 0).solver().unwrap();
    assert!(guess(&mut solver) >= 35);
    assert!(guess(&mut solver.misere(true)) <= 4);
}

/// Five in a row, as each player's stones on a board of 10 by 10 with a spare column.
struct Gomoku;

impl Rules for Gomoku {
    type Position = [u128; 2];

    fn moves(
        &mut self,
        &[own, other]: &[u128; 2],
        _: Seat,
        moves: &mut MoveList<[u128; 2]>,
    ) -> Result<()> {
        for cell in (0..110).filter(|cell| cell % 11 < 10 && (own | other) >> cell & 1 == 0) {
            moves.push([other, own | 1 << cell]).named(cell);
        }
        Ok(())
    }

    fn result(&mut self, &[own, other]: &[u128; 2], _: Seat) -> Result<Option<Finish>> {
        let has_five = |step: u32| (0..5).fold(other, |line, at| line & other >> (at * step)) != 0;
        if [1, 10, 11, 12].into_iter().any(has_five) {
            return Ok(Some(Finish::Loss));
        }
        Ok(((own | other).count_ones() == 100).then_some(Finish::Tie))
    }
}

#[test]
fn threats_are_met_and_each_short_win_is_named_among_many_moves() {
    let after = |moves: &[&str]| {
        let mut solver = Contest::new(Gomoku, [0, 0]).solver().unwrap();
        moves.iter().for_each(|cell| solver.play(cell).unwrap());
        solver
    };
    let budget = |nodes| Budget::default().max_nodes(nodes).threads(1);
    let open_three = ["58", "0", "59", "9", "60", "99"];
    let mut four = after(&["58", "0", "59", "9", "60", "57", "61"]);
    assert_eq!(four.suggest(&budget(1000)).unwrap().unwrap().text, "62");
    let block = after(&open_three[..5])
        .suggest(&budget(100_000))
        .unwrap()
        .unwrap();
    assert!(["57", "61"].contains(&&*block.text), "{block:?}");
    let moves = after(&open_three).moves(&budget(5000)).unwrap();
    assert_eq!(Vec::from_iter(moves.rows.names(Outcome::Win)), ["57", "61"]);
}

#[cfg(feature = "lua")]
#[test]
fn bounds_that_make_no_sense_are_refused() {
    for (bounds, cause) in [
        ("'win', 'win'", "`bounds` is wrong somewhere"),
        ("{'win', 'loss'}", "must not be above"),
        ("0, 1", "not scored"),
        ("'win'", "the least and the most"),
        ("'loss', 1", "two results or two margins"),
    ] {
        let rules = format!(
            "return {{start = 10^9, moves = function(n) return n > 1 and {{n - 1, n - 2}} or {{}} end,
                      bounds = function() return {bounds} end}}"
        );
        let script = lastmove::Script::new(Input::new("rules.lua", rules));
        let mut solver = script.solver(&Budget::default()).unwrap();
        let error = solver.solve(&Budget::default()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

/// A start below 0 is a long line of forced moves, and any other goes round for ever.
struct LineOrCircle;

impl Rules for LineOrCircle {
    type Position = i64;

    fn moves(&mut self, &at: &i64, _: Seat, moves: &mut MoveList<i64>) -> Result<()> {
        match at {
            -1 => {}
            ..0 => _ = moves.push(at + 1),
            0.. => _ = moves.push((at + 1) % 3),
        }
        Ok(())
    }

    fn parse(&self, text: &str) -> Result<i64> {
        text.parse().map_err(|_| Error::Rules("no number".into()))
    }

    /// So it is not written out first.
    fn heap_bytes(&self, &at: &i64) -> usize {
        if at == 0 { 2 << 20 } else { 0 }
    }
}

#[test]
fn a_later_start_that_is_the_first_to_meet_a_cycle_gets_its_verdict() {
    let starts = Starts::read(Input::new("starts", "-50000\n0\n")).unwrap();
    let mut solver = Contest::sum(LineOrCircle, []).solver().unwrap();
    let table = solver.table_of(&starts, &Budget::default()).unwrap();
    let outcomes = Vec::from_iter(table.rows.iter().map(|row| row.outcome));
    assert_eq!(outcomes, [Outcome::Win, Outcome::Draw]);
}
