//! `canonical` and `parts` are held against the moves.

use fastrand::Rng;
use lastmove::rules::{Finish, MoveList, Rules, Seat, Terms};
use lastmove::{Contest, Result};

use super::brute::{Brute, verdict};
use super::random::{Random, Size};
use super::verdicts::any_mix;

/// Two copies of a random game, of which the odd positions are the second. Moves lead into either.
struct Doubled {
    game: Random,
    /// Positions that `canonical` takes for this other one.
    mistake: Option<[usize; 2]>,
}

impl Rules for Doubled {
    type Position = usize;

    fn terms(&self) -> Terms {
        self.game.terms()
    }

    fn moves(&mut self, &position: &usize, seat: Seat, moves: &mut MoveList<usize>) -> Result<()> {
        let turn = &self.game.turns[position / 2][seat.index()];
        for (index, next) in turn.moves.iter().enumerate() {
            let to = 2 * next.to[0] + (position + index) % 2;
            moves
                .push(to)
                .named(index)
                .points(next.points)
                .again(next.again);
        }
        Ok(())
    }

    fn result(&mut self, &position: &usize, seat: Seat) -> Result<Option<Finish>> {
        self.game.result(&(position / 2), seat)
    }

    fn canonical(&mut self, &position: &usize) -> Result<Option<usize>> {
        Ok(Some(match self.mistake {
            Some([taken, other]) if position / 2 == taken => 2 * other,
            _ => position & !1,
        }))
    }

    fn heap_bytes(&self, position: &usize) -> usize {
        self.game.heap_bytes(position)
    }
}

#[test]
fn a_right_image_is_never_refused_and_a_wrong_one_changes_no_small_game() {
    let mut refused = 0;
    for seed in 0..3000 {
        let mut rng = Rng::with_seed(seed);
        let mix = any_mix(&mut rng);
        let is_wrong = rng.bool();
        let size = if is_wrong || rng.bool() {
            Size::Small
        } else {
            Size::Large
        };
        let game = Random::new(&mut rng, mix, 20, size);
        let misere = rng.bool();
        let worth = Brute::new(&game, (vec![19], 0), misere).worths[0];
        let taken = rng.usize(1..20);
        let mistake = is_wrong.then(|| [taken, rng.usize(..taken)]);
        let solver = Contest::new(Doubled { game, mistake }, 39)
            .solver()
            .unwrap();
        match solver.misere(misere).solve(&size.budget()) {
            Ok(found) => {
                let expected = verdict(worth, 0, mix.points);
                assert_eq!((found.outcome, found.score), expected, "seed {seed}");
            }
            Err(error) => {
                // An image may also have the right value by chance, and lead play in a circle.
                let is_named = [
                    "`canonical` contradicts the moves",
                    "can return to a position",
                ]
                .map(|cause| error.to_string().contains(cause));
                assert!(is_wrong && is_named.contains(&true), "seed {seed}: {error}");
                refused += 1;
            }
        }
    }
    assert!(refused > 200, "{refused}");
}

#[cfg(feature = "lua")]
mod scripts {
    use lastmove::{Budget, Outcome};

    use crate::own::scripts::{script, solve};

    fn subtraction(modulus: u32) -> String {
        format!(
            "return {{canonical = function(n) return n % {modulus} end, moves = function(n)
               local t = {{}} for _, k in ipairs{{1, 3, 4}} do if k <= n then t[#t + 1] = n - k end end return t
             end}}"
        )
    }

    #[test]
    fn a_wrong_image_is_found_in_a_game_of_any_size() {
        for start in ["30", "70000", "1000000000000"] {
            let error = solve(script(&subtraction(6)).start(start)).unwrap_err();
            assert!(
                error
                    .to_string()
                    .contains("`canonical` contradicts the moves: it takes"),
                "{error}"
            );
        }
        let error = solve(script(&subtraction(6)).start("30"))
            .unwrap_err()
            .to_string();
        assert!(error.contains(r#"takes "6" for "0""#), "{error}");
        assert_eq!(
            solve(script(&subtraction(7)).start("70000"))
                .unwrap()
                .outcome,
            Outcome::Loss
        );
    }

    #[test]
    fn a_proof_that_rests_on_a_wrong_image_is_not_said_to_hold() {
        let budget = Budget::default();
        let mut proof = Vec::new();
        let mut solver = script(&subtraction(7)).start("4").solver(&budget).unwrap();
        solver.prove(&mut proof, &budget).unwrap();
        let mut solver = script(&subtraction(6))
            .start("70000")
            .solver(&budget)
            .unwrap();
        let error = solver.check(&proof[..], &budget).unwrap_err().to_string();
        assert!(error.contains("contradicts the moves"), "{error}");
    }

    #[test]
    fn parts_that_are_not_independent_are_refused_with_and_without_sides() {
        let moves = "function(p, player)
              local t = {}
              for i = 1, #p do for k = 1, player or 2 do
                if p[i] >= k then local q = {table.unpack(p)} q[i] = q[i] - k t[#t + 1] = q end
              end end
              if BOTH and #p == 2 and p[1] > 0 and p[2] > 0 then t[#t + 1] = {p[1] - 1, p[2] - 1} end
              return t
            end";
        let parts = "function(p) local t = {} for i, n in ipairs(p) do t[i] = {n} end return t end";
        for rules in [
            format!("moves, parts = {moves}, {parts}"),
            format!("return {{moves = {moves}, parts = {parts}}}"),
            format!("return {{players = {{'A', 'B'}}, moves = {moves}, parts = {parts}}}"),
        ] {
            for start in ["3,4", "150,170"] {
                assert!(solve(script(&rules.replace("BOTH", "false")).start(start)).is_ok());
                let error = solve(script(&rules.replace("BOTH", "true")).start(start)).unwrap_err();
                assert!(
                    error.to_string().contains("`parts` contradicts the moves"),
                    "{error}"
                );
            }
        }
    }
}
