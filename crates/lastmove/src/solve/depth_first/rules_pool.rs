//! The rules, a copy of them for each further thread, and what searches have found out about them.
//!
//! Rules that keep state, such as a script that numbers positions as it meets them, would mean
//! something else in each copy. So rules are copied only while no call has changed them, and the
//! threads' results count only if no copy has changed afterwards.

use std::iter::once;

use super::tuning;
use crate::answer::Result;
use crate::question::Meter;
use crate::rules::{Allowance, Features, Rules};

pub(crate) struct RulesPool<R> {
    pub rules: R,
    /// A search stops when it finds a feature that is not among these.
    pub known: Features,
    /// Results will be saved, so rules that keep state are an error.
    pub must_be_stateless: bool,
    pub(super) helpers: Vec<R>,
    can_fork: bool,
    /// Copies have worked together since `end_sharing`.
    is_sharing: bool,
    /// What a call was seen to change.
    state: Option<String>,
    /// How often `watch_for_state` was called while state would matter.
    state_checks: u64,
}

impl<R: Rules> RulesPool<R> {
    pub fn new(rules: R) -> Self {
        Self {
            rules,
            known: Features::default(),
            must_be_stateless: false,
            helpers: Vec::new(),
            can_fork: true,
            is_sharing: false,
            state: None,
            state_checks: 0,
        }
    }

    /// Tells all copies of a new question's budget.
    pub fn watch(&mut self, meter: &Meter) {
        self.drop_helpers(meter.threads().saturating_sub(1));
        for rules in once(&mut self.rules).chain(&mut self.helpers) {
            rules.watch(Allowance(meter.clone()));
        }
    }

    pub fn bytes(&self) -> usize {
        self.rules.own_bytes() + self.helpers.iter().map(R::own_bytes).sum::<usize>()
    }

    /// Makes a copy for each thread, as far as the rules and the memory allow. Returns how many
    /// threads can work.
    pub(super) fn copy_for_threads(&mut self, meter: &Meter) -> usize {
        let is_alone = !self.can_fork && self.helpers.is_empty();
        if is_alone || (!self.is_sharing && self.has_state()) {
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
            && bytes < meter.memory() / tuning::RULE_COPIES_SHARE
    }

    /// Keeps only the first `kept` copies, after checking all of them for state.
    pub(super) fn drop_helpers(&mut self, kept: usize) {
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
            "the rules keep state: a call has changed {state}. So a position may mean something \
             else in another run, and cannot be saved, proved or sent elsewhere. If they only \
             keep a cache or scratch space, say so with only_caches = true"
        )))
    }

    /// Ends a search early if state would make its results useless. The checks get ever rarer.
    pub(super) fn watch_for_state(&mut self) -> Result<()> {
        if self.is_sharing || self.must_be_stateless {
            self.state_checks += 1;
            let is_worth_it = self.state_checks
                >= (self.rules.own_bytes() / tuning::BYTES_PER_SKIPPED_CHECK) as u64;
            if self.state_checks.is_power_of_two() && is_worth_it {
                return self.refuse_state();
            }
        }
        Ok(())
    }

    /// Returns false if the threads' results cannot be trusted. The rules are then reset to what
    /// they were before they were copied, and get one thread from now on.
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
