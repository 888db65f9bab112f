//! Brute force that knows only a game's rules, and the comparison of a solver with it.

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;

use fastrand::Rng;
use lastmove::{Budget, Next, Outcome, Player, Rows, Solver};

pub trait Rules: Debug {
    type State: Clone + Eq + Hash + Debug;

    /// Each move's name and where it leads. A name may stand twice.
    fn moves(&self, state: &Self::State) -> Vec<(String, Self::State)>;

    /// Whether a player who has no move has won.
    fn stuck_wins(&self) -> bool {
        false
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Terms {
    pub misere: bool,
    pub rounds: u64,
    pub next: Next,
}

impl Terms {
    pub const NORMAL: Self = Self {
        misere: false,
        rounds: 1,
        next: Next::Loser,
    };
    pub const MISERE: Self = Self {
        misere: true,
        ..Self::NORMAL
    };

    pub fn random(rng: &mut Rng) -> Self {
        let rounds = if rng.bool() { 1 } else { rng.u64(2..=5) };
        Self {
            misere: rng.bool(),
            rounds,
            next: [Next::Loser, Next::Winner, Next::Alternate][rng.usize(..3)],
        }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        let nexts = [Next::Loser, Next::Winner, Next::Alternate];
        (1..=4).flat_map(move |rounds| {
            nexts.into_iter().flat_map(move |next| {
                [false, true].map(|misere| Self {
                    misere,
                    rounds,
                    next,
                })
            })
        })
    }

    pub fn apply(self, solver: Solver) -> Solver {
        solver
            .misere(self.misere)
            .rounds(self.rounds, self.next)
            .unwrap()
    }
}

/// Plays a match out, move by move and round by round.
pub struct Oracle<'a, R: Rules> {
    rules: &'a R,
    start: R::State,
    terms: Terms,
    memo: HashMap<(R::State, u64, bool), bool>,
}

impl<'a, R: Rules> Oracle<'a, R> {
    pub fn new(rules: &'a R, start: R::State, terms: Terms) -> Self {
        Self {
            rules,
            start,
            terms,
            memo: HashMap::new(),
        }
    }

    pub fn outcome(&mut self, state: &R::State, mover: Player) -> Outcome {
        if self.wins(state, self.terms.rounds, mover == Player::First) {
            Outcome::Win
        } else {
            Outcome::Loss
        }
    }

    fn wins(&mut self, state: &R::State, rounds: u64, mover_began: bool) -> bool {
        let key = (state.clone(), rounds, mover_began);
        if let Some(&known) = self.memo.get(&key) {
            return known;
        }
        let moves = self.rules.moves(state);
        let won_round = self.rules.stuck_wins() != self.terms.misere;
        let wins = if !moves.is_empty() {
            moves
                .iter()
                .any(|(_, next)| !self.wins(next, rounds, !mover_began))
        } else if rounds == 1 {
            won_round
        } else {
            let begins_next = match self.terms.next {
                Next::Loser => !won_round,
                Next::Winner => won_round,
                _ => !mover_began,
            };
            self.wins(&self.start.clone(), rounds - 1, true) == begins_next
        };
        self.memo.insert(key, wins);
        wins
    }
}

pub fn listed(rows: &Rows) -> Vec<(String, Outcome)> {
    rows.iter().map(|row| (row.name, row.outcome)).collect()
}

pub fn in_natural_order(mut rows: Vec<(String, Outcome)>) -> Vec<(String, Outcome)> {
    rows.sort_by_key(|(name, _)| (name.parse::<i128>().unwrap_or(i128::MAX), name.clone()));
    rows.dedup();
    rows
}

/// Compares `solve` and `moves` with brute force at each step of one random game.
pub fn check_play<R: Rules>(
    rules: &R,
    start: R::State,
    solver: Solver,
    terms: Terms,
    rng: &mut Rng,
) {
    let (mut solver, budget) = (terms.apply(solver), Budget::default());
    let mut oracle = Oracle::new(rules, start.clone(), terms);
    let mut state = start.clone();
    loop {
        let history = solver.history().to_vec();
        let context = || format!("{rules:?} from {start:?} under {terms:?} after {history:?}");
        let (moves, mover) = (rules.moves(&state), solver.mover());
        let outcome = oracle.outcome(&state, mover);
        let judged = moves.iter().map(|(name, next)| {
            (
                name.clone(),
                oracle.outcome(next, mover.opponent()).for_opponent(),
            )
        });
        let expected = in_natural_order(judged.collect());
        let (solution, answer) = (
            solver.solve(&budget).unwrap(),
            solver.moves(&budget).unwrap(),
        );
        assert_eq!(listed(&answer.rows), expected, "{}", context());
        let first_best = expected
            .iter()
            .find(|(_, other)| *other == outcome)
            .map(|(name, _)| name.clone());
        assert_eq!(
            (answer.solution.outcome, &answer.solution.best),
            (outcome, &first_best),
            "{}",
            context()
        );
        assert_eq!(solution.outcome, outcome, "{}", context());
        match solution.best {
            Some(best) if solution.method.contains("search") => {
                assert!(expected.contains(&(best, outcome)), "{}", context())
            }
            best => assert_eq!(best, first_best, "{}", context()),
        }
        let Some((name, next)) = rng.choice(moves) else {
            return;
        };
        solver
            .play(&name)
            .unwrap_or_else(|error| panic!("{error}: {}", context()));
        if rng.u8(..4) == 0 {
            assert_eq!(solver.undo(), Some(name));
        } else {
            state = next;
        }
    }
}

/// Compares `table` with brute force from each of the starts.
pub fn check_table<R: Rules>(
    rules: &R,
    starts: Vec<(String, R::State)>,
    solver: Solver,
    terms: Terms,
) {
    let judge = |(name, start): (String, R::State)| {
        (
            name,
            Oracle::new(rules, start.clone(), terms).outcome(&start, Player::First),
        )
    };
    let expected = in_natural_order(starts.into_iter().map(judge).collect());
    let table = terms.apply(solver).table(&Budget::default()).unwrap();
    assert_eq!(listed(&table.rows), expected, "{rules:?} under {terms:?}");
}

/// Every position that play can reach, under the name of the move that leads to it.
pub fn reachable<R: Rules>(rules: &R, name: String, start: R::State) -> Vec<(String, R::State)> {
    let mut found = vec![(name, start)];
    let mut seen: std::collections::HashSet<_> = found.iter().cloned().collect();
    let mut next = 0;
    while let Some((_, state)) = found.get(next) {
        found.extend(
            rules
                .moves(state)
                .into_iter()
                .filter(|step| seen.insert(step.clone())),
        );
        next += 1;
    }
    found
}

/// Outcomes and plies in a game that may go on for ever: round n finds the games that end in n plies.
pub fn endless_outcomes<R: Rules>(
    rules: &R,
    states: &[R::State],
    misere: bool,
) -> HashMap<R::State, (Outcome, u64)> {
    let mut known: HashMap<R::State, (Outcome, u64)> = HashMap::new();
    for plies in 0.. {
        let verdict = |state: &R::State| {
            let after: Vec<_> = rules
                .moves(state)
                .iter()
                .map(|(_, next)| known.get(next).map(|known| known.0))
                .collect();
            let wins = after.contains(&Some(Outcome::Loss)) || (after.is_empty() && misere);
            let loses = after.iter().all(|outcome| *outcome == Some(Outcome::Win));
            (wins || loses).then(|| {
                (
                    state.clone(),
                    (if wins { Outcome::Win } else { Outcome::Loss }, plies),
                )
            })
        };
        let found: Vec<_> = states
            .iter()
            .filter(|state| !known.contains_key(state))
            .filter_map(verdict)
            .collect();
        if found.is_empty() {
            break;
        }
        known.extend(found);
    }
    states
        .iter()
        .map(|state| {
            (
                state.clone(),
                known.get(state).copied().unwrap_or((Outcome::Draw, 0)),
            )
        })
        .collect()
}

/// The Grundy value of a position in a game that always ends.
pub fn grundy<R: Rules>(rules: &R, state: &R::State, memo: &mut HashMap<R::State, u64>) -> u64 {
    if let Some(&known) = memo.get(state) {
        return known;
    }
    let options: Vec<u64> = rules
        .moves(state)
        .iter()
        .map(|(_, next)| grundy(rules, next, memo))
        .collect();
    let value = (0..).find(|value| !options.contains(value)).unwrap();
    memo.insert(state.clone(), value);
    value
}
