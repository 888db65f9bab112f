//! Plays a strategy against every reply, by the bare rules.

use std::collections::HashSet;

use lastmove::{Budget, Outcome, Plan, Player, Solver};

use crate::oracle::Rules;

/// Where a move leads. It must be legal.
pub fn after<R: Rules>(rules: &R, state: &R::State, name: &str) -> R::State {
    let mut moves = rules.moves(state).into_iter();
    let Some((_, next)) = moves.find(|(other, _)| other == name) else {
        panic!("{name} is illegal at {state:?} in {rules:?}");
    };
    next
}

/// What a plan does about a move of the opponent.
struct Response {
    answer: Option<String>,
    /// The step of a tree that follows. A pairing has no steps.
    step: Option<usize>,
}

struct Referee<'a, R: Rules> {
    rules: &'a R,
    plan: &'a Plan,
    /// Whether the strategy's player wins by having no move.
    stuck_wins: bool,
    may_repeat: bool,
    /// The positions on the way to this one.
    line: Vec<R::State>,
    checked: HashSet<(R::State, Option<usize>)>,
}

impl<R: Rules> Referee<'_, R> {
    /// Tries every move of the opponent, who is to move at `state`.
    fn play_all(&mut self, state: R::State, step: Option<usize>) {
        let rules = self.rules;
        assert!(
            self.may_repeat || !self.line.contains(&state),
            "a winner goes round in circles in {rules:?}"
        );
        if !self.checked.insert((state.clone(), step)) {
            return;
        }
        let moves = rules.moves(&state);
        assert!(
            !moves.is_empty() || !self.stuck_wins,
            "the strategy loses at {state:?} in {rules:?}"
        );
        self.line.push(state);
        for (name, next) in moves {
            let response = self.respond(step, &name);
            match response.answer {
                Some(answer) => self.play_all(after(rules, &next, &answer), response.step),
                None => assert!(
                    self.stuck_wins && rules.moves(&next).is_empty(),
                    "no reply at {next:?} in {rules:?}"
                ),
            }
        }
        self.line.pop();
    }

    fn respond(&self, step: Option<usize>, name: &str) -> Response {
        match self.plan {
            Plan::Pairs(pairs) => Response {
                answer: partner(pairs, name),
                step: None,
            },
            Plan::Tree { steps, .. } => {
                let step = step.expect("the tree ends before the game does");
                let mut replies = steps[step].replies.iter();
                let Some(reply) = replies.find(|reply| reply.opponent == name) else {
                    panic!("{name} in {:?}", self.rules);
                };
                Response {
                    answer: reply.answer.clone(),
                    step: reply.next,
                }
            }
            plan => panic!("{plan:?}"),
        }
    }
}

fn partner(pairs: &[[String; 2]], name: &str) -> Option<String> {
    let [a, b] = pairs.iter().find(|[a, b]| a == name || b == name)?;
    Some(if a == name { b.clone() } else { a.clone() })
}

/// Checks a pairing or a tree.
pub fn check_strategy<R: Rules>(rules: &R, start: R::State, solver: Solver, misere: bool) {
    let mut solver = solver.misere(misere);
    let strategy = solver
        .strategy(None, Some(usize::MAX), &Budget::default())
        .unwrap();
    assert!(strategy.is_complete);
    assert!(solver.history().is_empty());
    if rules.moves(&start).is_empty() {
        return;
    }
    assert_eq!(strategy.first.is_some(), strategy.player == Player::First);
    let state = match &strategy.first {
        Some(first) => after(rules, &start, first),
        None => start,
    };
    let first_step = match &strategy.plan {
        Plan::Pairs(_) => None,
        Plan::Tree { .. } => Some(0),
        plan => panic!("{plan:?}"),
    };
    let mut referee = Referee {
        rules,
        plan: &strategy.plan,
        stuck_wins: rules.stuck_wins() != misere,
        may_repeat: strategy.outcome == Outcome::Draw,
        line: Vec::new(),
        checked: HashSet::new(),
    };
    referee.play_all(state, first_step);
}
