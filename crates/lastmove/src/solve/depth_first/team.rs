//! The rules, with a copy for each further thread, and what has been found out about them.
//!
//! Rules that keep state, such as a script that numbers its positions as it meets them, mean
//! something else in each copy. So copies are made only of rules that no call has changed, and what
//! they have found together counts only if that still holds for each of them afterwards.

use std::iter::once;

use crate::answer::error::Result;
use crate::question::meter::Meter;
use crate::rules::{Allowance, Features, Rules};

/// The copies may hold one part in so many of the memory.
const HELPERS_SHARE: usize = 4;

/// A look for state takes time in proportion to what the rules hold, so large ones get fewer.
const BYTES_PER_OCCASION: usize = 1 << 20;

pub(crate) struct Team<R> {
    pub rules: R,
    /// A search stops when it finds a feature that is not among these.
    pub known: Features,
    /// What is found is to be saved, so state is an error.
    pub must_be_stateless: bool,
    pub(super) helpers: Vec<R>,
    can_fork: bool,
    /// Copies have worked together since `end_sharing`.
    is_sharing: bool,
    /// What a call was seen to change.
    state: Option<String>,
    /// How often `watch_for_state` has had reason to look.
    occasions: u64,
}

impl<R: Rules> Team<R> {
    pub fn new(rules: R) -> Self {
        Self {
            rules,
            known: Features::default(),
            must_be_stateless: false,
            helpers: Vec::new(),
            can_fork: true,
            is_sharing: false,
            state: None,
            occasions: 0,
        }
    }

    /// Tells all copies of a new question's budget.
    pub fn watch(&mut self, meter: &Meter) {
        self.dismiss_helpers(meter.threads().saturating_sub(1));
        for rules in once(&mut self.rules).chain(&mut self.helpers) {
            rules.watch(Allowance(meter.clone()));
        }
    }

    pub fn bytes(&self) -> usize {
        self.rules.own_bytes() + self.helpers.iter().map(R::own_bytes).sum::<usize>()
    }

    /// Makes a copy for each thread, as far as the rules and the memory allow. Returns how many
    /// threads can work.
    pub(super) fn recruit(&mut self, meter: &Meter) -> usize {
        let has_nobody = !self.can_fork && self.helpers.is_empty();
        if has_nobody || (!self.is_sharing && self.has_state()) {
            return 1;
        }
        while self.may_grow(meter) {
            match self.rules.fork() {
                Some(helper) => self.helpers.push(helper),
                None if meter.is_spent() => break,
                None => self.can_fork = false,
            }
        }
        self.is_sharing |= !self.helpers.is_empty();
        1 + self.helpers.len()
    }

    fn may_grow(&self, meter: &Meter) -> bool {
        let bytes = (self.helpers.len() + 1) * self.rules.own_bytes();
        self.can_fork
            && self.helpers.len() + 1 < meter.threads()
            && bytes < meter.memory() / HELPERS_SHARE
    }

    /// Keeps so many. What the others have changed is noted first.
    pub(super) fn dismiss_helpers(&mut self, kept: usize) {
        if self.is_sharing && self.helpers.len() > kept {
            self.has_state();
        }
        self.helpers.truncate(kept);
    }

    fn has_state(&mut self) -> bool {
        if self.state.is_none() {
            let mut copies = once(&mut self.rules).chain(&mut self.helpers);
            self.state = copies.find_map(R::changed_state);
        }
        self.state.is_some()
    }

    pub fn refuse_state(&mut self) -> Result<()> {
        self.has_state();
        let Some(state) = &self.state else {
            return Ok(());
        };
        Err(self.rules.terms().refuse(format!(
            "the rules keep state: a call has changed {state}. So a position may mean something else in another run, and cannot be saved, proved or sent elsewhere. If they only keep a cache or scratch space, say so with only_caches = true"
        )))
    }

    /// Ends a search early that state would make useless. It looks ever more seldom.
    pub(super) fn watch_for_state(&mut self) -> Result<()> {
        if self.is_sharing || self.must_be_stateless {
            self.occasions += 1;
            let is_worth_it =
                self.occasions >= (self.rules.own_bytes() / BYTES_PER_OCCASION) as u64;
            if self.occasions.is_power_of_two() && is_worth_it {
                return self.refuse_state();
            }
        }
        Ok(())
    }

    /// Returns false if what the copies have found together is not to be believed. The rules are
    /// then as they were before the copies were made, and get one thread from now on.
    pub fn end_sharing(&mut self) -> bool {
        if !std::mem::take(&mut self.is_sharing) || !self.has_state() {
            return true;
        }
        self.helpers.clear();
        // They have been asked about other copies' positions, which may have misled them.
        if let Some(fresh) = self.rules.fork() {
            self.rules = fresh;
        }
        false
    }
}
