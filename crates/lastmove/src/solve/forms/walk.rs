//! The search for a position's canonical form, which needs those of all positions after it.

use std::hash::Hash;

use super::store::{Calculator, FormId, FormStore, SIDES};
use crate::rules::{MoveList, Rules, Seat};
use crate::solve::depth_first::{DepthFirstWalk, Knowledge, SearchContext, Visit, clear_stack};
use crate::solve::expansion::{Stop, split};

impl Knowledge for FormId {
    type Question = ();
    type Stored = Self;

    fn answers(self, (): ()) -> bool {
        true
    }

    fn merge(&mut self, _: Self) {}
}

/// A move, whose parts end at this index.
#[derive(Debug)]
struct FormMove {
    side: Seat,
    end: usize,
}

#[derive(Debug)]
struct FormFrame<P> {
    position: P,
    hash: u64,
    /// Where its own moves, parts and forms begin. Its parts have their forms in the same order.
    first_move: usize,
    first_part: usize,
    first_form: usize,
    /// The nodes that were expanded before it.
    began: u64,
}

#[derive(Debug)]
pub(crate) struct FormWalk<P> {
    pub store: FormStore,
    pub has_parts: bool,
    frames: Vec<FormFrame<P>>,
    moves: Vec<FormMove>,
    parts: Vec<P>,
    forms: Vec<FormId>,
    /// Scratch space.
    listed: MoveList<P>,
}

impl<P: Clone + Eq + Hash> FormWalk<P> {
    pub(super) fn new(has_parts: bool) -> Self {
        Self {
            store: FormStore::default(),
            has_parts,
            frames: Vec::new(),
            moves: Vec::new(),
            parts: Vec::new(),
            forms: Vec::new(),
            listed: MoveList::new(),
        }
    }

    /// Takes the top frame off, all of whose parts have their forms, and returns its own.
    fn leave<R: Rules<Position = P>>(
        &mut self,
        context: &mut SearchContext<R, FormId>,
    ) -> Result<FormId, Stop> {
        let frame = self.frames.pop().expect("a position was entered");
        let mut calculator = Calculator::new(&mut self.store, &mut context.pacer);
        let forms = &self.forms[frame.first_form..];
        let mut options = [Vec::new(), Vec::new()];
        let mut first = 0;
        for FormMove { side, end } in self.moves.drain(frame.first_move..) {
            options[side.index()].push(calculator.sum(&forms[first..end])?);
            first = end;
        }
        let form = calculator.game(options)?;
        self.parts.truncate(frame.first_part);
        self.forms.truncate(frame.first_form);
        context.store(frame.position, Seat::One, frame.hash, form, frame.began);
        Ok(form)
    }
}

impl<P: Clone + Eq + Hash + Send> DepthFirstWalk<P> for FormWalk<P> {
    type Knowledge = FormId;

    /// The ids of forms belong to one store, so there is only one thread.
    fn fork(&self) -> Option<Self> {
        None
    }

    fn enter<R: Rules<Position = P>>(
        &mut self,
        Visit { position, hash, .. }: Visit<P, FormId>,
        context: &mut SearchContext<R, FormId>,
    ) -> Result<(), Stop> {
        let frame = FormFrame {
            position,
            hash,
            first_move: self.moves.len(),
            first_part: self.parts.len(),
            first_form: self.forms.len(),
            began: context.nodes,
        };
        for side in SIDES {
            let finish = context.rules.result(&frame.position, side)?;
            context.expand(&frame.position, side, finish, &mut self.listed)?;
            let (details, mut positions) = self.listed.drain();
            for detail in details {
                for position in positions.by_ref().take(detail.parts) {
                    split(context.rules, position, self.has_parts, &mut self.parts)?;
                }
                let end = self.parts.len() - frame.first_part;
                self.moves.push(FormMove { side, end });
            }
        }
        self.frames.push(frame);
        Ok(())
    }

    fn step<R: Rules<Position = P>>(
        &mut self,
        context: &mut SearchContext<R, FormId>,
    ) -> Result<Option<FormId>, Stop> {
        let frame = self.frames.last().expect("a position was entered");
        let valued = self.forms.len() - frame.first_form;
        for part in &self.parts[frame.first_part + valued..] {
            let hash = context.table.hash(part, Seat::One);
            let Some(form) = context.table.get_hashed(part, Seat::One, hash) else {
                let visit = Visit {
                    position: part.clone(),
                    seat: Seat::One,
                    hash,
                    known: None,
                    question: (),
                };
                self.enter(visit, context)?;
                return Ok(None);
            };
            self.forms.push(form);
        }
        let form = self.leave(context)?;
        self.forms.push(form);
        Ok(self.frames.is_empty().then_some(form))
    }

    fn depth(&self) -> usize {
        self.frames.len()
    }

    fn key_at(&self, depth: usize) -> (&P, Seat) {
        (&self.frames[depth].position, Seat::One)
    }

    /// There is no other thread to take anything from.
    fn adopt(&mut self, _: usize, _: FormId) {}

    fn clear(&mut self) {
        clear_stack(&mut self.frames);
        clear_stack(&mut self.moves);
        clear_stack(&mut self.parts);
        clear_stack(&mut self.forms);
    }

    /// An estimate, which takes every part to own as much as the last.
    fn bytes(&self, rules: &impl Rules<Position = P>) -> usize {
        let owned_by_each = self.parts.last().map_or(0, |part| rules.heap_bytes(part));
        self.store.bytes()
            + size_of_val(&self.frames[..])
            + size_of_val(&self.moves[..])
            + self.parts.len() * (size_of::<P>() + size_of::<FormId>() + owned_by_each)
    }
}
