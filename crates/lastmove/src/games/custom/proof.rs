//! Proofs of a user's game: by Grundy values where it has them, and else by bounds.

use lastmove_check::examiner::Examiner;
use lastmove_check::format::Worth;
use lastmove_check::own::{BareOwnGame, BareSum, name_of_sum};
use lastmove_check::positions::PositionsExaminer;

use super::analyser::Query;
use super::checker_rules::{CheckerRules, worth_of};
use super::game::CustomArena;
use super::situation::Situation;
use crate::answer::{Convention, Error, Outcome, Result};
use crate::arena::{Proofs, Question};
use crate::prove::claim::{Claim, Sink, out_of_budget};
use crate::prove::positions::{Prover, Walk};
use crate::question::Meter;
use crate::rules::{Effect, Feature, MoveList, Rules};
use crate::solve::expansion;

impl<R: Rules> Proofs for CustomArena<R> {
    fn version(&self) -> u64 {
        if self.analyser.terms.is_built_in {
            2
        } else {
            1
        }
    }

    fn prove(&mut self, claim: &Claim, sink: &mut Sink, meter: &Meter) -> Result<()> {
        self.analyser.pool.refuse_state()?;
        let proved = write_steps(self, claim, sink, meter);
        if !self.analyser.pool.end_sharing() {
            self.analyser.forget();
        }
        self.analyser.pool.refuse_state()?;
        proved
    }

    fn examiner(&mut self, question: Question) -> Result<Box<dyn Examiner + '_>> {
        self.watch(question.meter);
        let here = self.history.here()?;
        if let Some((specialist, turn)) = self.analyser.specialist_for(here, question.convention)
            && let Some(proofs) = specialist.proofs()
        {
            return Ok(proofs.examiner(turn, question.convention));
        }
        // The checker trusts `canonical` and `parts`.
        let query = Query::new(std::slice::from_ref(here), question);
        self.analyser.audit_playouts(&query)?;
        let misere = question.convention.is_misere();
        let root = BareSum {
            games: here.parts.clone(),
            seat: here.seat.index(),
        };
        let lead = question.convention.count(here.lead);
        let functions = CheckerRules {
            rules: &mut self.analyser.pool.rules,
            terms: &self.analyser.terms,
        };
        let game = BareOwnGame { functions, misere };
        Ok(Box::new(PositionsExaminer::new(game, root, lead)))
    }
}

fn write_steps<R: Rules>(
    game: &mut CustomArena<R>,
    claim: &Claim,
    sink: &mut Sink,
    meter: &Meter,
) -> Result<()> {
    game.begin(meter)?.ok_or_else(out_of_budget)?;
    let (here, moves) = (game.history.here()?, &game.history.legal_moves().moves);
    if let Some(proved) = game
        .analyser
        .prove_by_specialist(here, moves, claim, sink, meter)
    {
        return proved;
    }
    refuse_unsteady_positions(game)?;
    game.analyser.drop_unordered_bounds();
    let convention = claim.convention;
    let mut sums = Vec::new();
    if let Some(outcomes) = &claim.moves {
        for (next, &outcome) in game.history.legal_moves().moves.iter().zip(outcomes) {
            sums.push((next.after.parts.clone(), outcome == Outcome::Loss));
        }
    } else {
        let parts = game.history.here()?.parts.clone();
        sums.push((parts, claim.outcome == Outcome::Win));
    }
    let question = Question::new(convention, meter);
    // A short win has a short proof by its positions, while its values may be out of reach.
    let is_short = claim.moves.is_none()
        && !game.analyser.pool.known.has(Feature::Sum)
        && game
            .analyser
            .short_outcome(game.history.here()?, convention)?
            .is_some();
    if !is_short && let Some(steps) = game.analyser.prove_by_values(&sums, question)? {
        return steps.iter().try_for_each(|step| sink.step(step));
    }
    let analyser = &game.analyser;
    if analyser.terms.has_sides()
        && analyser.pool.known.has(Feature::Sum)
        && !convention.is_misere()
        && !analyser.has_met_cycle
    {
        return Err(Error::Rules(
            "there are no proofs of sums of games with sides".into(),
        ));
    }
    // Each position of a proof stands in its canonical image, which the game in progress must not.
    let is_about_position = claim.moves.is_none();
    let mut walk = CustomWalk { game, convention };
    if is_about_position {
        let here = walk.game.history.here()?.clone();
        walk.arrive(here)?;
    }
    let proved = Prover::new(&mut walk, sink, meter).prove_claim(claim);
    if is_about_position {
        walk.undo();
    }
    proved
}

/// The checker asks the rules again, and must find the positions that the proof names.
fn refuse_unsteady_positions<R: Rules>(game: &mut CustomArena<R>) -> Result<()> {
    let here = game.history.here()?;
    for part in &here.parts {
        let mut lists = [MoveList::new(), MoveList::new()];
        for list in &mut lists {
            expansion::expand(&mut game.analyser.pool.rules, part, here.seat, list)?;
        }
        if !lists[0].has_same_moves(&lists[1]) {
            let cause = "a proof needs positions that are equal when they are the same, but \
                         `moves` gives others each time that it is asked";
            return Err(game.analyser.terms.refuse(cause));
        }
    }
    Ok(())
}

struct CustomWalk<'a, R: Rules> {
    game: &'a mut CustomArena<R>,
    convention: Convention,
}

impl<R: Rules> CustomWalk<'_, R> {
    fn arrive(&mut self, mut situation: Situation<R::Position>) -> Result<()> {
        for part in &mut situation.parts {
            if let Some(image) = self.game.analyser.pool.rules.canonical(part)? {
                *part = image;
            }
        }
        self.game.history.push(situation);
        Ok(())
    }

    fn listed(&mut self, meter: &Meter) -> Result<()> {
        self.game.begin(meter)?.map(drop).ok_or_else(out_of_budget)
    }
}

impl<R: Rules> Walk for CustomWalk<'_, R> {
    type Move = (Situation<R::Position>, Effect);

    fn name(&mut self) -> Result<String> {
        let situation = self.game.history.here()?;
        let rules = &self.game.analyser.pool.rules;
        let names = situation.parts.iter().map(|part| rules.name(part));
        Ok(name_of_sum(situation.seat.index(), names.collect()))
    }

    fn lead(&self) -> i64 {
        let lead = self.game.history.here().map_or(0, |here| here.lead);
        self.convention.count(lead)
    }

    fn plain_worth(&mut self, meter: &Meter) -> Result<Option<Worth>> {
        self.listed(meter)?;
        let legal = self.game.history.legal_moves();
        let worth = match legal.finish {
            _ if !legal.moves.is_empty() => return Ok(None),
            Some(finish) => worth_of(finish),
            None if self.game.analyser.terms.is_scored => Worth::Points(0),
            None => Worth::Loss,
        };
        Ok(Some(if self.convention.is_misere() {
            worth.for_opponent()
        } else {
            worth
        }))
    }

    fn moves(&mut self, meter: &Meter) -> Result<Vec<Self::Move>> {
        self.listed(meter)?;
        let moves = self.game.history.legal_moves().moves.iter();
        Ok(moves
            .map(|next| (next.after.clone(), next.effect))
            .collect())
    }

    fn advise(&mut self, meter: &Meter) -> Result<Option<Self::Move>> {
        let name = self.game.good_move(Question::new(self.convention, meter))?;
        let mut moves = self.game.history.legal_moves().moves.iter();
        let found = moves.find(|next| Some(&next.name) == name.as_ref());
        Ok(found.map(|next| (next.after.clone(), next.effect)))
    }

    fn play(&mut self, (after, effect): &Self::Move) -> Result<Effect> {
        self.arrive(after.clone())?;

        Ok(Effect {
            points: self.convention.count(effect.points),
            ..*effect
        })
    }

    fn undo(&mut self) {
        self.game.history.undo();
    }
}
