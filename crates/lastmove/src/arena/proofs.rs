//! The ability to prove a verdict, and a way to do so that any game can use.

use lastmove_check::examiner::Examiner;
use lastmove_check::format::Worth;

use super::question::Question;
use super::strategy::Guide;
use crate::answer::{Convention, Outcome, Result};
use crate::prove::claim::{Claim, Sink, out_of_budget};
use crate::prove::positions::{Prover, Walk};
use crate::question::Meter;
use crate::rules::Effect;

pub(crate) trait Proofs {
    /// The first version of the format that has all the steps of this game.
    fn version(&self) -> u64 {
        1
    }

    /// Writes the steps that establish a claim. It fails with `Error::Budget` if that runs out.
    fn prove(&mut self, claim: &Claim, sink: &mut Sink, meter: &Meter) -> Result<()>;

    /// The checker of the current position. It gets the input and the position, and no verdict.
    fn examiner(&mut self, question: Question) -> Result<Box<dyn Examiner + '_>>;
}

/// Proves a claim position by position, with the guide's replies as the winner's moves.
///
/// The players must take turns and score no points, and the guide's `key` must be the checker's
/// name for the position. `plainly_wins` says whether the player to move wins, where the game
/// goes on but the checker needs no step to see how it ends.
pub(crate) fn prove_by_positions<G: Guide>(
    guide: G,
    plainly_wins: fn(&G, Convention) -> Option<bool>,
    claim: &Claim,
    sink: &mut Sink,
    meter: &Meter,
) -> Result<()> {
    let mut walk = GuidedWalk {
        guide,
        plainly_wins,
        convention: claim.convention,
    };
    Prover::new(&mut walk, sink, meter).prove_claim(claim)
}

struct GuidedWalk<G> {
    guide: G,
    plainly_wins: fn(&G, Convention) -> Option<bool>,
    convention: Convention,
}

impl<G: Guide> Walk for GuidedWalk<G> {
    type Move = String;

    fn name(&mut self) -> Result<String> {
        Ok(self.guide.key())
    }

    fn plain_worth(&mut self, meter: &Meter) -> Result<Option<Worth>> {
        let mut wins = (self.plainly_wins)(&self.guide, self.convention);
        let game = self.guide.game();
        if wins.is_none() && !game.has_moves(meter)? {
            wins = Some(game.outcome_at_end(self.convention) == Outcome::Win);
        }
        Ok(wins.map(Worth::win_if))
    }

    fn moves(&mut self, meter: &Meter) -> Result<Vec<String>> {
        let game = self.guide.game();
        if !game.lists_all_moves() {
            return Err(out_of_budget());
        }
        Ok(game.list_moves(meter)?.names(Outcome::Unknown).collect())
    }

    fn advise(&mut self, meter: &Meter) -> Result<Option<String>> {
        self.guide.reply(Question::new(self.convention, meter))
    }

    fn play(&mut self, next: &String) -> Result<Effect> {
        self.guide.game().play(next)?;
        Ok(Effect::default())
    }

    fn undo(&mut self) {
        self.guide.game().undo();
    }
}
