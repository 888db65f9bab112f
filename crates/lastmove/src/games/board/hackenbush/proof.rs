//! Proofs of Hackenbush: by the classic theory, or position by position until that applies.

use lastmove_check::examiner::Examiner;
use lastmove_check::format::ProofStep;
use lastmove_check::hackenbush::{BareDrawing, BareEdge, HackenbushExaminer};

use super::game::HackenbushArena;
use super::verdicts::has_theory;
use crate::answer::{Colour, Convention, Result};
use crate::arena::{Arena, Guide, Play, Proofs, Question, prove_by_positions};
use crate::prove::claim::{Claim, Sink};
use crate::question::{Budget, Meter};
use crate::solve::hackenbush::{Classic, Walk};

struct DrawingGuide<'a>(&'a mut HackenbushArena);

impl Guide for DrawingGuide<'_> {
    fn game(&mut self) -> &mut dyn Play {
        self.0
    }

    fn reply(&mut self, question: Question) -> Result<Option<String>> {
        self.0.advise(question)
    }
}

/// It is asked only about small drawings, which need no budget.
fn plainly_wins(DrawingGuide(game): &DrawingGuide, convention: Convention) -> Option<bool> {
    let walk = Walk::new(&game.rules.drawing, &game.is_standing);
    if !has_theory(&walk, convention) {
        return None;
    }
    let classic = Classic::new(&walk, &Meter::new(&Budget::default())).ok()?;
    Some(classic.mover_wins(game.seat()))
}

impl Proofs for HackenbushArena {
    fn version(&self) -> u64 {
        2
    }

    fn prove(&mut self, claim: &Claim, sink: &mut Sink, meter: &Meter) -> Result<()> {
        let walk = Walk::new(&self.rules.drawing, &self.is_standing);
        if has_theory(&walk, claim.convention) {
            return sink.step(&ProofStep::ClosedForm {});
        }
        prove_by_positions(DrawingGuide(self), plainly_wins, claim, sink, meter)
    }

    fn examiner(&mut self, question: Question) -> Result<Box<dyn Examiner + '_>> {
        let rules = &self.rules;
        let edges = rules
            .ends
            .iter()
            .zip(&rules.drawing.colours)
            .map(|(ends, &colour)| BareEdge {
                ends: ends.map(|end| end as usize),
                may_cut: [colour != Colour::Red, colour != Colour::Blue],
            });
        let drawing = BareDrawing::new(
            edges.collect(),
            &rules.is_ground,
            question.convention.is_misere(),
        );
        let position = (self.is_standing.clone(), self.seat().index());
        Ok(Box::new(HackenbushExaminer::new(drawing, position)))
    }
}
