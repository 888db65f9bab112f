//! Proves a verdict position by position: one move wherever the winner moves, and all elsewhere.

use hashbrown::{HashMap, HashSet};
use lastmove_check::format::{ProofStep, Worth};

use crate::answer::{Outcome, Result};
use crate::prove::claim::{Claim, Sink, out_of_budget};
use crate::question::Meter;
use crate::rules::Effect;

/// About what a position that is proved costs to remember, besides its name.
const BYTES_PER_POSITION: usize = 112;

/// The worth of a draw.
const LEVEL: Worth = Worth::Points(0);

/// A game in progress, as its proof walks through it.
pub(crate) trait Walk {
    type Move;

    /// What the checker calls the position.
    fn name(&mut self) -> Result<String>;

    /// The mover's points so far less the opponent's, as the convention counts them.
    fn lead(&self) -> i64 {
        0
    }

    /// What the position is worth, if the checker needs no step to see that.
    fn plain_worth(&mut self, meter: &Meter) -> Result<Option<Worth>>;

    fn moves(&mut self, meter: &Meter) -> Result<Vec<Self::Move>>;

    /// A move that keeps the worth, and in a won game comes nearer to the end. `None` if the budget ran out.
    fn advise(&mut self, meter: &Meter) -> Result<Option<Self::Move>>;

    /// Returns the effect with its points as the convention counts them.
    fn play(&mut self, next: &Self::Move) -> Result<Effect>;

    fn undo(&mut self);
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Bound {
    AtLeast,
    AtMost,
}

impl Bound {
    fn after(self, effect: Effect) -> Self {
        match self {
            _ if effect.again => self,
            Self::AtLeast => Self::AtMost,
            Self::AtMost => Self::AtLeast,
        }
    }
}

struct Frame<M> {
    subject: (String, Bound),
    untried: Vec<M>,
    /// Of the move that is being followed.
    effect: Effect,
    best: Worth,
}

/// Writes each position's steps once.
///
/// It works out each bound from those after it, and trusts no advice: a search that has forgotten a
/// part of its proof may give a move that keeps too little. The proof then fails.
pub(crate) struct Prover<'a, 'b, W: Walk> {
    walk: &'a mut W,
    sink: &'a mut Sink<'b>,
    meter: &'a Meter,
    /// `None` for a position that is still on the stack.
    proved: HashMap<(String, Bound), Option<Worth>>,
    /// Those of them that play has come back to, and that steps have therefore taken for draws.
    assumed: HashSet<(String, Bound)>,
    bytes: usize,
    stack: Vec<Frame<W::Move>>,
}

impl<'a, 'b, W: Walk> Prover<'a, 'b, W> {
    pub fn new(walk: &'a mut W, sink: &'a mut Sink<'b>, meter: &'a Meter) -> Self {
        Self {
            walk,
            sink,
            meter,
            proved: HashMap::new(),
            assumed: HashSet::new(),
            bytes: 0,
            stack: Vec::new(),
        }
    }

    pub fn prove_claim(&mut self, claim: &Claim) -> Result<()> {
        let Some(outcomes) = &claim.moves else {
            return self.prove(claim.outcome);
        };
        for (next, &outcome) in self.walk.moves(self.meter)?.iter().zip(outcomes) {
            self.prove_move(next, outcome)?;
        }
        Ok(())
    }

    pub fn prove_move(&mut self, next: &W::Move, outcome: Outcome) -> Result<()> {
        let effect = self.walk.play(next)?;
        let proved = self.prove(if effect.again {
            outcome
        } else {
            outcome.for_opponent()
        });
        self.walk.undo();
        proved
    }

    fn prove(&mut self, outcome: Outcome) -> Result<()> {
        let bounds = match outcome {
            Outcome::Win => &[Bound::AtLeast][..],
            Outcome::Loss => &[Bound::AtMost],
            _ => &[Bound::AtLeast, Bound::AtMost],
        };
        for &bound in bounds {
            let proved = self.prove_bound(bound);
            for _ in self.stack.drain(..) {
                self.walk.undo();
            }
            let total = proved?.plus(self.walk.lead());
            let is_enough = match (outcome, bound) {
                (Outcome::Win, _) => total > LEVEL,
                (Outcome::Loss, _) => total < LEVEL,
                (_, Bound::AtLeast) => total >= LEVEL,
                (_, Bound::AtMost) => total <= LEVEL,
            };
            if !is_enough {
                return Err(out_of_budget());
            }
        }
        Ok(())
    }

    /// Returns the bound that is proved. If it fails, each frame on the stack has a move played.
    fn prove_bound(&mut self, bound: Bound) -> Result<Worth> {
        let mut worth = self.enter(bound)?;
        while let Some(mut frame) = self.stack.pop() {
            if let Some(worth) = worth {
                self.walk.undo();
                let own = if frame.effect.again {
                    worth
                } else {
                    worth.for_opponent()
                };
                frame.best = frame.best.max(own.plus(frame.effect.points));
            }
            let Some(next) = frame.untried.pop() else {
                self.write(frame.subject, frame.best)?;
                worth = Some(frame.best);
                continue;
            };
            frame.effect = self.walk.play(&next)?;
            let bound = frame.subject.1.after(frame.effect);
            self.stack.push(frame);
            worth = self.enter(bound)?;
        }
        Ok(worth.expect("the first position is left last"))
    }

    /// The bound of the current position if it is known, and else opens a frame for it.
    fn enter(&mut self, bound: Bound) -> Result<Option<Worth>> {
        let subject = (self.walk.name()?, bound);
        if let Some(&worth) = self.proved.get(&subject) {
            if worth.is_none() {
                self.assumed.insert(subject);
            }
            return Ok(Some(worth.unwrap_or(LEVEL)));
        }
        if self.meter.is_spent() || !self.meter.allows_memory(self.bytes) {
            return Err(out_of_budget());
        }
        let meter = self.meter.without(self.bytes);
        if let Some(worth) = self.walk.plain_worth(&meter)? {
            // Without any step, the checker would not know what kind of proof this is.
            if self.stack.is_empty() {
                self.write(subject, worth)?;
            }
            return Ok(Some(worth));
        }
        let untried = match bound {
            Bound::AtLeast => vec![self.walk.advise(&meter)?.ok_or_else(out_of_budget)?],
            Bound::AtMost => self.walk.moves(&meter)?,
        };
        self.bytes += subject.0.len() + BYTES_PER_POSITION;
        self.proved.insert(subject.clone(), None);
        self.stack.push(Frame {
            subject,
            untried,
            effect: Effect::default(),
            best: Worth::Loss,
        });
        Ok(None)
    }

    fn write(&mut self, subject: (String, Bound), worth: Worth) -> Result<()> {
        let (name, bound) = subject.clone();
        let is_worse_than_draw = match bound {
            Bound::AtLeast => worth < LEVEL,
            Bound::AtMost => worth > LEVEL,
        };
        if self.assumed.remove(&subject) && is_worse_than_draw {
            return Err(out_of_budget());
        }
        self.proved.insert(subject, Some(worth));
        self.sink.step(&match bound {
            Bound::AtLeast => ProofStep::AtLeast(name, worth),
            Bound::AtMost => ProofStep::AtMost(name, worth),
        })
    }
}
