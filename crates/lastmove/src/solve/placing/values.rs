//! The canonical forms of parts, each shape valued once.

use std::sync::{Arc, Mutex};

use hashbrown::HashMap;

use super::conflicts::{Conflicts, Shape};
use super::tuning::{RECENT_PARTS, WORK_OF_SHAPE};
use crate::answer::Stopped;
use crate::collections::bits::Bits;
use crate::collections::exact_table::Key;
use crate::machine::cpu::Cpu;
use crate::machine::threads::lock;
use crate::question::Pacer;
use crate::solve::expansion::Stop;
use crate::solve::forms::{Calculator, FormId, FormLinks, FormStore, SharedForms, SumJudge};

/// The shapes that any thread has valued, each with the index of its form.
#[derive(Debug, Default)]
pub(super) struct SharedShapes<const W: usize> {
    shapes: HashMap<Bits<W>, u32>,
    forms: SharedForms,
}

impl<const W: usize> SharedShapes<W> {
    pub fn bytes(&self) -> usize {
        3 * self.shapes.allocation_size() + self.forms.bytes()
    }
}

#[derive(Debug, Default)]
pub(super) struct PartValues<const W: usize> {
    pub store: FormStore,
    pub judge: SumJudge,
    shapes: HashMap<Bits<W>, FormId>,
    /// The last parts by their hashes, which spares finding their shapes.
    recent: Vec<Option<(Bits<W>, FormId)>>,
    /// How many shapes this thread has valued itself.
    pub valued: u64,
    pub most_bytes: usize,
    /// While other threads search too.
    pub shared: Option<Arc<Mutex<SharedShapes<W>>>>,
    links: FormLinks,
    /// Threads that need the same shape try its moves in different orders, and so share the work.
    pub thread: usize,
    cpu: Cpu,
}

impl<const W: usize> PartValues<W> {
    pub fn bytes(&self) -> usize {
        // A map that doubles holds both its tables for a moment.
        let shapes = 3 * self.shapes.allocation_size();
        self.store.bytes() + self.judge.bytes() + shapes + size_of_val(&self.recent[..])
    }

    /// The form of any set of pieces.
    #[inline(always)]
    pub fn of_sum(
        &mut self,
        conflicts: &Conflicts<W>,
        mut rest: Bits<W>,
        pacer: &mut Pacer,
    ) -> Result<FormId, Stop> {
        let mut sum = None;
        while !rest.is_empty() {
            let part = conflicts.first_part(rest);
            rest -= part;
            let form = self.of_part(conflicts, part, pacer)?;
            sum = Some(match sum {
                Some(sum) => Calculator::new(&mut self.store, pacer).add(sum, form)?,
                None => form,
            });
        }
        sum.map_or_else(|| Calculator::new(&mut self.store, pacer).sum(&[]), Ok)
    }

    /// The form of pieces that conflicts join.
    #[inline(always)]
    pub fn of_part(
        &mut self,
        conflicts: &Conflicts<W>,
        part: Bits<W>,
        pacer: &mut Pacer,
    ) -> Result<FormId, Stop> {
        let slot = (Key::new(part, 0).hash >> 32) as usize % RECENT_PARTS;
        if let Some(&Some((recent, form))) = self.recent.get(slot)
            && recent == part
        {
            return Ok(form);
        }
        let form = self.by_shape(conflicts, part, pacer)?;
        self.recent.resize(RECENT_PARTS, None);
        self.recent[slot] = Some((part, form));
        Ok(form)
    }

    fn by_shape(
        &mut self,
        conflicts: &Conflicts<W>,
        part: Bits<W>,
        pacer: &mut Pacer,
    ) -> Result<FormId, Stop> {
        self.cpu.run(
            #[inline(always)]
            |_| {
                let mut least = Shape {
                    pieces: part,
                    symmetry: 0,
                    shift: 0,
                };
                conflicts.visit_shapes(
                    part,
                    #[inline(always)]
                    |shape| {
                        if shape.pieces.is_below(least.pieces) {
                            least = shape;
                        }
                    },
                );
                let form = match self.shapes.get(&least.pieces) {
                    Some(&form) => form,
                    None => self.of_new_shape(conflicts, least.pieces, pacer)?,
                };
                match conflicts.symmetries[least.symmetry].swaps {
                    true => Calculator::new(&mut self.store, pacer).negative(form),
                    false => Ok(form),
                }
            },
        )
    }

    #[inline(always)]
    fn of_new_shape(
        &mut self,
        conflicts: &Conflicts<W>,
        shape: Bits<W>,
        pacer: &mut Pacer,
    ) -> Result<FormId, Stop> {
        if pacer.is_spent_after(WORK_OF_SHAPE) {
            return Err(Stop::Budget);
        }
        if self.bytes() > self.most_bytes {
            pacer.meter().give_up(Stopped::Memory);
            return Err(Stop::Budget);
        }
        let form = match self.adopt(shape) {
            Some(form) => form,
            None => self.by_moves(conflicts, shape, pacer)?,
        };
        self.shapes.insert(shape, form);
        Ok(form)
    }

    fn adopt(&mut self, shape: Bits<W>) -> Option<FormId> {
        let shared = lock(self.shared.as_ref()?);
        let index = *shared.shapes.get(&shape)?;
        Some(self.links.adopt(index, &mut self.store, &shared.forms))
    }

    #[inline(always)]
    fn by_moves(
        &mut self,
        conflicts: &Conflicts<W>,
        shape: Bits<W>,
        pacer: &mut Pacer,
    ) -> Result<FormId, Stop> {
        let mut options = [Vec::with_capacity(16), Vec::with_capacity(16)];
        for side in [self.thread % 2, 1 - self.thread % 2] {
            for piece in shape & conflicts.owners[side] {
                if !conflicts.is_dominated(shape, side, piece) {
                    let rest = shape - conflicts.kills[piece];
                    options[side].push(self.of_sum(conflicts, rest, pacer)?);
                }
            }
        }
        let form = Calculator::new(&mut self.store, pacer).game(options)?;
        pacer.count_node();
        self.valued += 1;
        if let Some(shared) = &self.shared {
            let shared = &mut *lock(shared);
            let index = self.links.publish(form, &self.store, &mut shared.forms);
            shared.shapes.insert(shape, index);
        }
        Ok(form)
    }
}
