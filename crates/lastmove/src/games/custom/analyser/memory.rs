//! How the methods share the memory.

use super::choice::Method;
use super::searches::Tables;
use super::{Analyser, Query};
use crate::answer::Convention;
use crate::question::Meter;
use crate::rules::Rules;
use crate::solve::forms::FormSearch;

impl<R: Rules> Analyser<R> {
    /// The meter for one method, beside all else that is held. Tables fill whatever they get, so
    /// those of the other convention go once they hold half of the memory.
    pub(super) fn meter_for(&mut self, method: Method, query: &Query<R>) -> Meter {
        let (convention, meter) = (query.convention, query.meter);
        let opposite = convention.opposite();
        if self.table_bytes(opposite) > meter.memory() / 2 {
            self.drop_tables(opposite);
        }
        let own = self.table_bytes(convention);
        let held = self.bytes();
        let tables = &self.single.tables[convention as usize];
        // What a method that no longer fits has left behind, and what the lookahead holds.
        let mut stale = match method {
            Method::AlphaBeta => tables.nimbers.bytes(),
            Method::Forms | Method::Nimbers => tables.alpha_beta.bytes(),
            Method::Race | Method::Retrograde => 0,
        };
        stale += tables.lookahead.bytes();
        let array_bytes = tables.array_bytes();
        stale += self.product.tables[convention as usize].lookahead.bytes();
        if stale > meter.memory() / 2 {
            self.drop_tables(convention);
            return meter.without(held - own);
        }
        meter.without(held - own + stale + array_bytes)
    }

    pub(super) fn bytes(&mut self) -> usize {
        self.single.bytes() + self.product.bytes() + self.forms.bytes() + self.specialist_bytes()
    }

    pub(super) fn specialist_bytes(&self) -> usize {
        self.specialist
            .as_ref()
            .map_or(0, |specialist| specialist.bytes())
    }

    fn table_bytes(&mut self, convention: Convention) -> usize {
        let index = convention as usize;
        let searches = self.single.tables[index].bytes() + self.product.tables[index].bytes();
        match convention {
            Convention::Normal => searches + self.forms.bytes(),
            Convention::Misere => searches,
        }
    }

    pub(super) fn drop_tables(&mut self, convention: Convention) {
        self.single.tables[convention as usize] = Tables::new(&self.terms, convention);
        self.product.tables[convention as usize] = Tables::new(&self.terms, convention);
        if !convention.is_misere() {
            self.forms = FormSearch::new(&self.terms);
        }
    }
}
