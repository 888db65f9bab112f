//! Passes questions on to the game's specialist, where it has one that serves them.

use super::{Analyser, Precision, Query, Verdict};
use crate::answer::{Convention, Outcome, Result};
use crate::arena::Question;
use crate::games::custom::situation::{NamedMove, Situation};
use crate::games::custom::specialist::{Figure, Goals, Specialist, Standing};
use crate::prove::claim::{Claim, Sink};
use crate::question::Meter;
use crate::rules::Rules;
use crate::solve::expansion::Stop;

/// A specialist, and a situation as it takes it.
type Asked<'a, 'b, P> = (&'a mut dyn Specialist<P>, Standing<'b, P>);

/// `None` unless just one move leads there.
fn index_of<P: Eq>(moves: &[NamedMove<P>], after: &P) -> Option<usize> {
    let mut fitting = (0..moves.len()).filter(|&index| moves[index].after.parts[0] == *after);
    fitting.next().filter(|_| fitting.next().is_none())
}

impl<R: Rules> Analyser<R> {
    pub(super) fn has_specialist(&self, convention: Convention) -> bool {
        let specialist = self.specialist.as_ref();
        specialist.is_some_and(|specialist| specialist.serves(convention))
    }

    /// A sum is left to the general search.
    pub fn specialist_for<'b>(
        &mut self,
        situation: &'b Situation<R::Position>,
        convention: Convention,
    ) -> Option<Asked<'_, 'b, R::Position>> {
        let ([position], seat) = (&situation.parts[..], situation.seat) else {
            return None;
        };
        let specialist = self.specialist.as_deref_mut()?;
        let lead = situation.lead;
        let turn = Standing {
            position,
            seat,
            lead,
        };
        (specialist.serves(convention) && specialist.takes(position)).then_some((specialist, turn))
    }

    fn meter_for_specialist(&mut self, meter: &Meter) -> Meter {
        meter.without(self.bytes() - self.specialist_bytes())
    }

    pub(super) fn by_specialist(
        &mut self,
        situation: &Situation<R::Position>,
        precision: Precision,
        query: &Query<R>,
    ) -> Result<Option<Verdict>, Stop> {
        if self.specialist.is_none() {
            return Ok(None);
        }
        let (meter, wants) = (&self.meter_for_specialist(query.meter), self.wants);
        let Some((specialist, turn)) = self.specialist_for(situation, query.convention) else {
            return Ok(None);
        };
        let mut value = None;
        if precision == Precision::Figures {
            match specialist.figure(turn.clone(), meter)? {
                Some(Figure::Margin(margin)) => {
                    let score = margin + situation.lead;
                    return Ok(Some(Verdict {
                        score: Some(score),
                        ..Verdict::of_sign(score)
                    }));
                }
                Some(Figure::Grundy(grundy)) => return Ok(Some(Verdict::of_grundy(grundy, wants))),
                Some(Figure::Value(form)) => value = Some(Box::new(form)),
                None => return Ok(None),
            }
        }
        let outcome = specialist.outcome(turn, Question::new(query.convention, meter))?;
        Ok(Some(Verdict {
            value,
            ..Verdict::of(outcome)
        }))
    }

    /// The index of a move that keeps the win or the tie of the query's situation.
    pub fn move_of_specialist(
        &mut self,
        moves: &[NamedMove<R::Position>],
        query: &Query<R>,
    ) -> Result<Option<usize>> {
        let meter = &self.meter_for_specialist(query.meter);
        let Some((specialist, turn)) = self.specialist_for(&query.roots[0], query.convention)
        else {
            return Ok(None);
        };
        match specialist.good_move(turn, Question::new(query.convention, meter)) {
            Err(Stop::Failed(error)) => Err(*error),
            found => Ok(found
                .ok()
                .flatten()
                .and_then(|after| index_of(moves, &after))),
        }
    }

    /// The plies of a won or lost situation, and the index of its quickest win or slowest loss.
    pub fn length_by_specialist(
        &mut self,
        situation: &Situation<R::Position>,
        moves: &[NamedMove<R::Position>],
        outcome: Outcome,
        question: Question,
    ) -> Result<Option<(u64, usize)>> {
        let meter = &self.meter_for_specialist(question.meter);
        let asked = self.specialist_for(situation, question.convention);
        let Some((specialist, turn)) = asked.filter(|_| !moves.is_empty()) else {
            return Ok(None);
        };
        let found = specialist.length(turn, outcome, meter)?;
        Ok(found.and_then(|(plies, after)| Some((plies, index_of(moves, &after)?))))
    }

    /// `None` if no specialist serves the claim.
    pub fn prove_by_specialist(
        &mut self,
        situation: &Situation<R::Position>,
        moves: &[NamedMove<R::Position>],
        claim: &Claim,
        sink: &mut Sink,
        meter: &Meter,
    ) -> Option<Result<()>> {
        let meter = &self.meter_for_specialist(meter);
        let (specialist, turn) = self.specialist_for(situation, claim.convention)?;
        let afters = moves.iter().map(|next| &next.after.parts[0]);
        let goals = match &claim.moves {
            Some(outcomes) => Goals::Moves(afters.zip(outcomes.iter().copied()).collect()),
            None => Goals::Position(claim.outcome),
        };
        Some(
            specialist
                .proofs()?
                .prove(turn, goals, sink, Question::new(claim.convention, meter)),
        )
    }
}
