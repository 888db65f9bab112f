//! Holds plies, depths, quick wins and reviews to brute force.

use std::collections::HashMap;

use lastmove::{Budget, Outcome, Plan, Reply, Solver};

use crate::oracle::Rules;
use crate::terms::Terms;

/// Longer games take too long to time at every step.
const MOST_PLIES: u64 = 10;

/// Whether the player to move wins a single round, and in how many moves.
pub struct Lengths<'a, R: Rules> {
    rules: &'a R,
    terms: Terms,
    memo: HashMap<R::State, (bool, u64)>,
}

impl<'a, R: Rules> Lengths<'a, R> {
    pub fn new(rules: &'a R, terms: Terms) -> Self {
        let memo = HashMap::new();
        Self { rules, terms, memo }
    }

    fn of_moves(&mut self, state: &R::State) -> HashMap<String, (bool, u64)> {
        let mut lengths = HashMap::new();
        for (name, next) in self.rules.moves(state) {
            let (opponent_wins, plies) = self.of(&next);
            lengths.insert(name, (!opponent_wins, plies + 1));
        }
        lengths
    }

    fn of(&mut self, state: &R::State) -> (bool, u64) {
        if let Some(&known) = self.memo.get(state) {
            return known;
        }
        let merit = |&(wins, plies): &(bool, u64)| {
            (wins, if wins { -(plies as i64) } else { plies as i64 })
        };
        let best = self.of_moves(state).into_values().max_by_key(merit);
        let length = best.unwrap_or((self.rules.stuck_wins() != self.terms.misere, 0));
        self.memo.insert(state.clone(), length);
        length
    }

    pub fn check(
        &mut self,
        solver: Solver,
        state: &R::State,
        context: impl Fn() -> String,
    ) -> Solver {
        let budget = Budget::default();
        let own = self.of(state);
        let of_moves = self.of_moves(state);
        if of_moves.values().any(|&(_, plies)| plies > MOST_PLIES) {
            return solver;
        }
        let mut solver = solver.plies(true);
        let moves = solver.moves(&budget).unwrap();
        for solution in [solver.solve(&budget).unwrap(), moves.solution] {
            assert_eq!(solution.plies, Some(own.1), "{}", context());
            assert_eq!(
                solution.best.map_or(own, |best| of_moves[&best]),
                own,
                "{}",
                context()
            );
        }
        for row in moves.rows.iter() {
            let (_, plies) = of_moves[&row.name];
            assert_eq!(row.plies, Some(plies), "{}", context());
            assert!(
                row.depth.is_none_or(|depth| plies <= depth),
                "{}",
                context()
            );
        }
        if own == (true, 1) {
            let suggested = solver.suggest(&budget).unwrap().unwrap();
            assert_eq!(of_moves[&suggested.text], own, "{}", context());
            let strategy = solver.strategy(None, Some(1), &budget).unwrap();
            assert_eq!(of_moves[&strategy.first.unwrap()], own, "{}", context());
        }
        if own == (false, 2) {
            let strategy = solver.strategy(None, Some(1), &budget).unwrap();
            if let Plan::Tree { steps, .. } = &strategy.plan {
                let ends_at_once = |reply: &Reply| reply.next.is_none() && !reply.is_cut;
                assert!(steps[0].replies.iter().all(ends_at_once), "{}", context());
            }
        }
        solver.set_plies(false);
        solver
    }
}

/// `judged` has, for each move of the history, the outcome before it and those of all moves there.
pub fn check_review(
    solver: &mut Solver,
    judged: &[(Outcome, Vec<(String, Outcome)>)],
    context: impl Fn() -> String,
) {
    let history = solver.history().to_vec();
    let review = solver.review(&Budget::default()).unwrap();
    assert_eq!(solver.history(), history);
    assert_eq!((review.moves.len(), review.stopped), (judged.len(), None));
    for (reviewed, (before, rows)) in review.moves.into_iter().zip(judged) {
        assert!(
            rows.contains(&(reviewed.text, reviewed.outcome)),
            "{}",
            context()
        );
        let is_mistake = reviewed.outcome != *before;
        assert_eq!(reviewed.is_mistake, Some(is_mistake), "{}", context());
        let is_better = |better| rows.contains(&(better, *before));
        assert_eq!(
            reviewed.better.is_some_and(is_better),
            is_mistake,
            "{}",
            context()
        );
    }
}
