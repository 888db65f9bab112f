//! A move for a situation that the searches have not decided.

use std::hash::Hash;

use super::product::Product;
use super::searches::Tables;
use super::short_wins::{only_part, whole_sum};
use super::{Analyser, Precision, Query};
use crate::answer::{Error, Outcome, Result};
use crate::arena::Question;
use crate::games::custom::situation::{NamedMove, Situation};
use crate::games::custom::tuning::{PLIES_OF_THREATS, SHARE_OF_THREATS};
use crate::question::Meter;
use crate::rules::{Feature, Features, Rules, Terms};
use crate::solve::expansion::Stop;
use crate::solve::monte_carlo::MonteCarlo;
use crate::solve::successors::{Successor, Successors};

/// A situation and its moves, as the Monte Carlo search takes them.
struct Choice<P> {
    root: Successor<P>,
    lead: i64,
    /// Each with whether it may be chosen.
    moves: Vec<(Successor<P>, bool)>,
}

impl<Q> Choice<Q> {
    fn new<P>(
        here: &Situation<P>,
        moves: &[(&NamedMove<P>, bool)],
        question: Question,
        position_of: impl Fn(&Situation<P>) -> Successor<Q>,
    ) -> Self {
        let successor = |&(next, is_candidate): &(&NamedMove<P>, bool)| {
            let effect = next.effect_under(question.convention);
            (
                Successor {
                    effect,
                    ..position_of(&next.after)
                },
                is_candidate,
            )
        };
        Self {
            root: position_of(here),
            lead: question.convention.count(here.lead),
            moves: moves.iter().map(successor).collect(),
        }
    }
}

impl<R: Rules> Analyser<R> {
    /// The index of a move from the query's situation. If it is proved to win, the tables say so.
    pub fn guess(
        &mut self,
        moves: &[NamedMove<R::Position>],
        query: &Query<R>,
    ) -> Result<Option<usize>> {
        let outcomes = self.known_outcomes(moves, query)?;
        if let Some(winning) = outcomes.iter().position(|&outcome| outcome == Outcome::Win) {
            return Ok(Some(winning));
        }
        let is_candidate = outcomes.iter().map(|&outcome| outcome != Outcome::Loss);
        let mut marked = Vec::from_iter(moves.iter().zip(is_candidate));
        let part = query.meter.share(SHARE_OF_THREATS);
        for plies in PLIES_OF_THREATS {
            self.meet_threats(&mut marked, plies, &part, query)?;
        }
        loop {
            let mut features = Features::default();
            let chosen = self.choose(&marked, query, &mut features);
            self.note(features)?;
            match chosen {
                Ok(index) => return Ok(index),
                Err(Stop::Found(_)) => {}
                // A sum may have too many parts to be played as one game.
                Err(Stop::Failed(error)) if !matches!(*error, Error::Limit(_)) => {
                    return Err(*error);
                }
                Err(_) => return Ok(marked.iter().position(|&(_, is_candidate)| is_candidate)),
            }
        }
    }

    /// Unmarks the moves that lose within so many plies, unless all do. Where none is known to
    /// lose and the first one does not, there is hardly a threat, and the others are not looked at.
    fn meet_threats(
        &mut self,
        marked: &mut [(&NamedMove<R::Position>, bool)],
        plies: u8,
        meter: &Meter,
        query: &Query<R>,
    ) -> Result<()> {
        let has_lost_moves = marked.iter().any(|&(_, is_marked)| !is_marked);
        let mut losing = Vec::new();
        let candidates = marked
            .iter()
            .enumerate()
            .filter(|(_, (_, is_marked))| *is_marked);
        for (index, (next, _)) in candidates.clone() {
            self.decides_within(&next.after, plies, meter, query)?;
            let outcome = self.short_outcome(&next.after, query.convention)?;
            if outcome.map(|outcome| outcome.for_opponent_if(!next.effect.again))
                == Some(Outcome::Loss)
            {
                losing.push(index);
            } else if (losing.is_empty() && !has_lost_moves) || meter.is_spent() {
                break;
            }
        }
        if losing.len() < candidates.count() {
            losing.into_iter().for_each(|index| marked[index].1 = false);
        }
        Ok(())
    }

    /// What the searches have proved of each move.
    fn known_outcomes(
        &mut self,
        moves: &[NamedMove<R::Position>],
        query: &Query<R>,
    ) -> Result<Vec<Outcome>> {
        let no_search = Query {
            meter: &query.meter.with_nodes(0),
            ..*query
        };
        let situations = Vec::from_iter(moves.iter().map(|next| &next.after));
        let verdicts = self.verdicts(&situations, Precision::Outcome, &no_search, |_| {})?;
        let pairs = verdicts.into_iter().zip(moves);
        Ok(Vec::from_iter(pairs.map(|(verdict, next)| {
            verdict.before(next.effect).outcome
        })))
    }

    fn choose(
        &mut self,
        moves: &[(&NamedMove<R::Position>, bool)],
        query: &Query<R>,
        features: &mut Features,
    ) -> Result<Option<usize>, Stop> {
        let (here, convention) = (&query.roots[0], query.convention);
        let meter = query.meter.without(self.bytes());
        let question = Question::new(convention, &meter);
        let (rules, terms) = (&mut self.pool.rules, &self.terms);
        if self.pool.known.has(Feature::Sum) {
            let choice = Choice::new(here, moves, question, whole_sum);
            let tables = &mut self.product.tables[convention as usize];
            tables.choose(&mut Product::new(rules), terms, choice, question, features)
        } else {
            let choice = Choice::new(here, moves, question, only_part);
            let tables = &mut self.single.tables[convention as usize];
            tables.choose(rules, terms, choice, question, features)
        }
    }
}

impl<P: Clone + Eq + Hash + Send> Tables<P> {
    fn choose<R: Rules<Position = P>>(
        &mut self,
        rules: &mut R,
        terms: &Terms,
        Choice { root, lead, moves }: Choice<P>,
        Question {
            convention, meter, ..
        }: Question,
        features: &mut Features,
    ) -> Result<Option<usize>, Stop> {
        let mut game = Successors::new(rules, terms, convention, meter);
        let mut search = MonteCarlo::new(&mut game, root, lead, moves)?;
        let ran = search.run(&mut game);
        *features = game.features;
        ran?;
        let choice = search.choice();
        if search.has_proved_win() {
            let added = self
                .alpha_beta
                .add_proofs(game.rules, search.into_proofs(), meter);
            // The move is good even if there is no time left to record why.
            if let Err(Stop::Failed(error)) = added {
                return Err(Stop::Failed(error));
            }
        }
        Ok(choice)
    }
}
