//! The rules, with a copy for each further thread, and what has been found out about them.

use crate::meter::Meter;
use crate::rules::{Allowance, Features, MoveList, Rules, Seat};
use crate::solve::referee;

/// The copies may hold one part in so many of the memory.
const HELPERS_SHARE: usize = 4;

pub(crate) struct Team<R> {
    pub rules: R,
    /// A search stops when it finds a feature that is not among these.
    pub known: Features,
    pub(super) helpers: Vec<R>,
    can_fork: bool,
}

impl<R: Rules> Team<R> {
    pub fn new(rules: R) -> Self {
        Self {
            rules,
            known: Features::default(),
            helpers: Vec::new(),
            can_fork: true,
        }
    }

    /// Tells all copies of a new question's budget.
    pub fn watch(&mut self, meter: &Meter) {
        self.helpers.truncate(meter.threads().saturating_sub(1));
        for rules in std::iter::once(&mut self.rules).chain(&mut self.helpers) {
            rules.watch(Allowance(meter.clone()));
        }
    }

    pub fn bytes(&self) -> usize {
        self.rules.own_bytes() + self.helpers.iter().map(R::own_bytes).sum::<usize>()
    }

    pub(super) fn may_grow(&self, meter: &Meter) -> bool {
        let bytes = (self.helpers.len() + 1) * self.rules.own_bytes();
        self.can_fork
            && self.helpers.len() + 1 < meter.threads()
            && bytes < meter.memory() / HELPERS_SHARE
    }

    /// Makes a copy for each thread. Rules that keep state, such as a script that numbers its
    /// positions as it meets them, mean something else in a copy; the sample shows that.
    pub(super) fn recruit(&mut self, sample: &[(R::Position, Seat)], meter: &Meter) {
        while self.may_grow(meter) {
            let Some(mut helper) = self.rules.fork() else {
                self.can_fork = meter.is_spent();
                return;
            };
            if !agree(&mut self.rules, &mut helper, sample) {
                self.can_fork = meter.is_spent();
                return;
            }
            self.helpers.push(helper);
        }
    }
}

fn agree<R: Rules>(rules: &mut R, copy: &mut R, sample: &[(R::Position, Seat)]) -> bool {
    let mut ours = MoveList::new();
    let mut theirs = MoveList::new();
    sample.iter().all(|(position, seat)| {
        let finish = referee::ask(rules, position, *seat, &mut ours);
        // A script may list its moves in another order in another state.
        let same_moves = |ours: &MoveList<_>, theirs: &MoveList<_>| {
            let set = |list: &'_ MoveList<R::Position>| -> hashbrown::HashSet<R::Position> {
                list.positions.iter().cloned().collect()
            };
            set(ours) == set(theirs)
        };
        finish.is_ok()
            && finish == referee::ask(copy, position, *seat, &mut theirs)
            && same_moves(&ours, &theirs)
    })
}
