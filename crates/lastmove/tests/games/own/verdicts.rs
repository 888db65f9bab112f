//! Every verb on random games, against brute force.

use fastrand::Rng;
use lastmove::rules::{Bounds, Finish, Seat};
use lastmove::{Budget, Contest, Input, Next, Outcome, Plan, Solver, Starts};

use super::brute::{Brute, OUTRIGHT, verdict};
use super::random::{Mix, Random, Size};
use crate::prover::check_proofs;

const SIZES: [Size; 3] = [Size::Small, Size::Large, Size::Cramped];
const SEATS: [Seat; 2] = [Seat::One, Seat::Two];

pub fn any_mix(rng: &mut Rng) -> Mix {
    let points = rng.usize(..3) == 0;
    Mix {
        sides: rng.bool(),
        ties: !points && rng.bool(),
        wins: rng.usize(..3) == 0,
        points,
        extra_turns: rng.bool(),
        cycles: !points && rng.usize(..3) == 0,
        sums: false,
    }
}

/// Bounds that hold under normal play, and are tight or loose by chance.
fn true_bounds(game: &Random, rng: &mut Rng) -> Vec<[Option<Bounds>; 2]> {
    let mut of_turn = |position, seat| {
        let worth = Brute::new(game, (vec![position], seat), false).worths[0];
        if game.mix.points && worth.abs() < OUTRIGHT {
            return Some(Bounds::Margins(
                worth - rng.i64(0..3),
                worth + rng.i64(0..3),
            ));
        }
        let result = [Finish::Loss, Finish::Tie, Finish::Win][(worth.signum() + 1) as usize];
        match rng.usize(..4) {
            0 => Some(Bounds::Results(result, result)),
            1 => Some(Bounds::Results(Finish::Loss, result)),
            2 => Some(Bounds::Results(result, Finish::Win)),
            _ => None,
        }
    };
    Vec::from_iter((0..=game.last()).map(|position| [0, 1].map(|seat| of_turn(position, seat))))
}

pub struct Case {
    pub game: Random,
    pub brute: Brute,
    pub solver: Solver,
    pub misere: bool,
    pub budget: Budget,
}

impl Case {
    fn new(rng: &mut Rng, game: Random, start: Vec<usize>) -> Self {
        let misere = rng.usize(..3) == 0;
        let seat = if game.mix.sides { rng.usize(..2) } else { 0 };
        let contest = Contest::sum(game.clone(), start.clone()).turn(SEATS[seat]);
        Self {
            brute: Brute::new(&game, (start, seat), misere),
            solver: contest.solver().unwrap().misere(misere),
            budget: game.size.budget(),
            misere,
            game,
        }
    }

    fn any(seed: u64) -> (Rng, Self) {
        let mut rng = Rng::with_seed(seed);
        let mix = any_mix(&mut rng);
        // A game with cycles must be written out, so it has to fit.
        let size = SIZES[rng.usize(..if mix.cycles { 2 } else { 3 })];
        let positions = rng.usize(1..30);
        let mut game = Random::new(&mut rng, mix, positions, size);
        if seed % 4 == 3 {
            game.bounds = Some(true_bounds(&game, &mut rng).into());
        }
        let start = vec![game.last()];
        let case = Self::new(&mut rng, game, start);
        (rng, case)
    }

    fn lead(&self) -> i64 {
        self.solver.lead().unwrap_or(0) * if self.misere { -1 } else { 1 }
    }

    /// Checks `solve` and `moves` along a random line.
    pub fn check_line(&mut self, rng: &mut Rng, seed: u64) {
        let is_scored = self.game.mix.points;
        let mut state = 0;
        for _ in 0..6 {
            let expected = verdict(self.brute.worths[state], self.lead(), is_scored);
            let steps = &self.brute.steps[state];
            let of_move = |name: &str, lead| {
                let step = steps.iter().find(|step| step.name == name).unwrap();
                verdict(self.brute.worth_of(step), lead, is_scored)
            };
            let solution = self.solver.solve(&self.budget).unwrap();
            let moves = self.solver.moves(&self.budget).unwrap();
            for solution in [&solution, &moves.solution] {
                assert_eq!((solution.outcome, solution.score), expected, "seed {seed}");
                let best = solution
                    .best
                    .as_deref()
                    .map(|best| of_move(best, self.lead()));
                assert_eq!(best, steps.first().map(|_| expected), "seed {seed}");
                assert_eq!(solution.stopped, None, "seed {seed}");
            }
            if expected.0 == Outcome::Draw && !is_scored && self.game.size == Size::Small {
                assert_eq!(solution.ending, self.brute.ending(state), "seed {seed}");
            }
            assert_eq!(moves.rows.len(), steps.len(), "seed {seed}");
            for row in moves.rows.iter() {
                assert_eq!(
                    (row.outcome, row.score),
                    of_move(&row.name, self.lead()),
                    "seed {seed}"
                );
            }
            let is_refused =
                self.game.mix.sides && (self.game.mix.sums || self.brute.states[0].0.len() > 1);
            if (self.misere || !is_refused)
                && self.game.size != Size::Cramped
                && self.game.last() < 100
            {
                let outcomes = moves.rows.iter().map(|row| row.outcome).collect();
                check_proofs(&mut self.solver, expected.0, outcomes, &self.budget, || {
                    format!("seed {seed}")
                });
            }
            let Some(step) = rng.choice(steps) else {
                return;
            };
            let mover = self.solver.mover();
            self.solver.play(&step.name).unwrap();
            assert_eq!(self.solver.mover() == mover, step.again);
            state = step.to;
        }
    }

    /// The state after these moves.
    fn after<'a>(&self, mut state: usize, names: impl IntoIterator<Item = &'a String>) -> usize {
        for name in names {
            state = self.brute.steps[state]
                .iter()
                .find(|step| step.name == *name)
                .unwrap()
                .to;
        }
        state
    }
}

#[test]
fn verdicts_and_best_moves_are_those_of_brute_force() {
    for seed in 0..3000 {
        let (mut rng, mut case) = Case::any(seed);
        case.check_line(&mut rng, seed);
    }
}

#[test]
fn facts_from_other_positions_change_no_verdict() {
    for seed in 0..1000 {
        let mut rng = Rng::with_seed(seed);
        let has_sums = seed % 2 == 0;
        let with_sums = Mix {
            sides: rng.bool(),
            sums: true,
            ..Mix::default()
        };
        let mix = if has_sums {
            with_sums
        } else {
            any_mix(&mut rng)
        };
        let game = Random::new(&mut rng, mix, if has_sums { 8 } else { 25 }, Size::Large);
        let mut case = Case::new(&mut rng, game.clone(), vec![game.last()]);
        for _ in 0..2 {
            let other = Contest::new(game.clone(), rng.usize(..=game.last()));
            let mut other = other.solver().unwrap().misere(case.misere);
            other
                .moves(&case.budget.clone().max_nodes(rng.u64(1..30)))
                .unwrap();
            case.solver
                .import_facts(&other.export_facts().unwrap(), &case.budget)
                .unwrap();
        }
        case.check_line(&mut rng, seed);
    }
}

#[test]
fn sums_end_as_their_products_do() {
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        let cycles = rng.usize(..4) == 0;
        let mix = Mix {
            sides: rng.bool(),
            cycles,
            sums: !cycles && rng.bool(),
            ..Mix::default()
        };
        let size = SIZES[rng.usize(..2)];
        let mut game = Random::new(&mut rng, mix, 8, size);
        game.has_parts = rng.bool();
        let start = (0..rng.usize(1..4)).map(|_| rng.usize(..8)).collect();
        Case::new(&mut rng, game, start).check_line(&mut rng, seed);
    }
}

#[test]
fn threads_and_a_table_that_forgets_change_no_verdict() {
    let mut nodes = 0;
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let mix = Mix {
            cycles: false,
            wins: false,
            ..any_mix(&mut rng)
        };
        let mut game = Random::new(&mut rng, mix, 30_000, Size::Small);
        game.has_parts = mix.sides && !(mix.points || mix.ties || mix.extra_turns);
        let start = vec![game.last()];
        let mut case = Case::new(&mut rng, game, start);
        let memory = if seed % 2 == 0 || mix.points {
            1 << 30
        } else {
            600 << 10
        };
        case.budget = Budget::default()
            .threads(1 + seed as usize % 4)
            .memory(memory);
        // What is written out says how a draw ends, which brute force cannot do at this size.
        case.game.size = Size::Large;
        case.check_line(&mut rng, seed);
        nodes += case.solver.nodes();
    }
    assert!(nodes > 500_000, "{nodes} positions are too few for threads");
}

#[test]
fn tables_have_every_position_with_its_verdict() {
    for seed in 0..1000 {
        let (_, mut case) = Case::any(seed);
        let budget = Size::Large.budget();
        let is_scored = case.game.mix.points;
        let table = case.solver.table(&budget).unwrap();
        assert_eq!(table.rows.len(), case.brute.states.len(), "seed {seed}");
        for row in table.rows.iter() {
            let seat = usize::from(row.turn.as_deref() == Some("Right"));
            let state = (vec![row.name.parse().unwrap()], seat);
            let number = case
                .brute
                .states
                .iter()
                .position(|other| *other == state)
                .unwrap();
            let expected = verdict(case.brute.worths[number], 0, is_scored);
            assert_eq!((row.outcome, row.score), expected, "seed {seed}");
            if row.outcome == Outcome::Draw && !is_scored {
                assert_eq!(row.ending, case.brute.ending(number), "seed {seed}");
            }
        }

        let seat = case.brute.states[0].1;
        let starts: Vec<usize> = (0..=case.game.last()).rev().collect();
        let lines: String = starts.iter().map(|start| format!("{start}\n")).collect();
        let table = case
            .solver
            .table_of(&Starts::read(Input::new("starts", lines)).unwrap(), &budget)
            .unwrap();
        assert_eq!(table.rows.len(), starts.len());
        for (row, start) in table.rows.iter().zip(starts) {
            let worth = Brute::new(&case.game, (vec![start], seat), case.misere).worths[0];
            assert_eq!(
                (row.outcome, row.score),
                verdict(worth, 0, is_scored),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_table_with_plies_has_the_best_move_of_each_row() {
    for seed in 0..600 {
        let (_, mut case) = Case::any(seed);
        let is_scored = case.game.mix.points;
        let lengths = case.brute.lengths();
        case.solver.set_plies(true);
        let table = case.solver.table(&Size::Large.budget()).unwrap();
        assert_eq!(table.rows.len(), case.brute.states.len(), "seed {seed}");
        assert_eq!(table.stopped, None, "seed {seed}");
        for row in table.rows.iter() {
            let seat = usize::from(row.turn.as_deref() == Some("Right"));
            let wanted = (vec![row.name.parse().unwrap()], seat);
            let mut states = case.brute.states.iter();
            let state = states.position(|other| *other == wanted).unwrap();
            let plies = lengths[state].filter(|_| !is_scored);
            assert_eq!(row.plies, plies, "seed {seed}");
            let steps = &case.brute.steps[state];
            assert_eq!(row.best.is_none(), steps.is_empty(), "seed {seed}");
            if let Some(best) = steps
                .iter()
                .find(|step| Some(&step.name) == row.best.as_ref())
            {
                assert_eq!(
                    case.brute.worth_of(best),
                    case.brute.worths[state],
                    "seed {seed}"
                );
                let after = lengths[best.to].filter(|_| !is_scored);
                assert_eq!(after.map(|plies| plies + 1), plies, "seed {seed}");
            }
        }
    }
}

#[test]
fn suggested_moves_end_a_won_game_against_any_play() {
    let mut won = 0;
    for seed in 0..2000 {
        let (mut rng, mut case) = Case::any(seed);
        if case.brute.worths[0] <= 0 {
            continue;
        }
        let winner = case.solver.mover();
        let mut state = 0;
        while let Some(step) = rng.choice(&case.brute.steps[state]) {
            let mut name = step.name.clone();
            if case.solver.mover() == winner {
                name = case.solver.suggest(&case.budget).unwrap().unwrap().text;
            }
            case.solver.play(&name).unwrap();
            state = case.after(state, [&name]);
            assert!(
                case.solver.history().len() <= 2 * case.brute.states.len(),
                "seed {seed}"
            );
        }
        let (outcome, _) = verdict(case.brute.worths[state], case.lead(), false);
        let is_winners_turn = case.solver.mover() == winner;
        assert_eq!(
            outcome,
            if is_winners_turn {
                Outcome::Win
            } else {
                Outcome::Loss
            },
            "seed {seed}"
        );
        won += 1;
    }
    assert!(won > 500);
}

#[test]
fn a_winning_strategy_answers_every_move_and_never_comes_back() {
    let mut checked = 0;
    for seed in 0..2000 {
        let (_, mut case) = Case::any(seed);
        if case.brute.worths[0].abs() != OUTRIGHT || case.game.mix.points {
            continue;
        }
        let strategy = case
            .solver
            .strategy(None, Some(1000), &case.budget)
            .unwrap();
        assert!(strategy.is_complete, "seed {seed}");
        let Plan::Tree { steps, .. } = &strategy.plan else {
            panic!("seed {seed}: {strategy:?}");
        };
        let first = case.after(0, strategy.first.iter().chain(&strategy.further));
        let mut waiting = vec![(0, first, 0)];
        while let Some((step, state, depth)) = waiting.pop() {
            assert!(depth <= steps.len(), "seed {seed}");
            assert_eq!(
                steps[step].replies.len(),
                case.brute.steps[state].len(),
                "seed {seed}"
            );
            for reply in &steps[step].replies {
                let answers = reply.answer.iter().chain(&reply.further);
                let after = case.after(state, [&reply.opponent].into_iter().chain(answers));
                match reply.next {
                    Some(next) => {
                        assert_eq!(case.brute.worths[after], -OUTRIGHT, "seed {seed}");
                        waiting.push((next, after, depth + 1));
                    }
                    None => assert!(case.brute.steps[after].is_empty(), "seed {seed}"),
                }
                checked += 1;
            }
        }
    }
    assert!(checked > 2000);
}

#[test]
fn a_match_of_a_game_with_sides_gives_each_starter_the_same_side() {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let mix = Mix {
            sides: true,
            wins: true,
            ..Mix::default()
        };
        let game = Random::new(&mut rng, mix, 12, SIZES[seed as usize % 2]);
        let [can_win, can_lose] =
            [false, true].map(|misere| Brute::new(&game, (vec![11], 0), misere).worths[0] > 0);
        // The loser of the first round starts the second, and wins it just if a starter can.
        let wins = can_win && can_lose;
        let budget = game.size.budget();
        let mut solver = Contest::new(game, 11)
            .solver()
            .unwrap()
            .rounds(2, Next::Loser)
            .unwrap();
        assert_eq!(
            solver.solve(&budget).unwrap().outcome == Outcome::Win,
            wins,
            "seed {seed}"
        );
    }
}
