//! Passes forms between threads, each of which has a store of its own.

use hashbrown::HashMap;

use super::number::Dyadic;
use super::store::{FormId, FormStore, SIDES};
use crate::saved::FormFact;

/// About what a form costs here.
const BYTES_PER_FORM: usize = 192;

/// Canonical forms, each after its options. A form may stand more than once.
#[derive(Debug, Default)]
pub(crate) struct SharedForms(Vec<FormFact>);

/// Which of one store's forms are which of the shared ones.
#[derive(Debug, Default)]
pub(crate) struct FormLinks {
    published: HashMap<FormId, u32>,
    adopted: HashMap<u32, FormId>,
}

impl SharedForms {
    pub fn bytes(&self) -> usize {
        self.0.len() * BYTES_PER_FORM
    }
}

impl FormLinks {
    pub fn publish(&mut self, form: FormId, store: &FormStore, shared: &mut SharedForms) -> u32 {
        if let Some(&index) = self.published.get(&form) {
            return index;
        }
        let fact = match store.as_number(form) {
            Some(number) => FormFact::Number(number.0),
            None => {
                let options = SIDES.map(|side| {
                    let options = store.options(form, side).iter();
                    options
                        .map(|&option| self.publish(option, store, shared))
                        .collect()
                });
                FormFact::Options(options, store.info(form).star)
            }
        };
        shared.0.push(fact);
        self.link(form, shared.0.len() as u32 - 1)
    }

    pub fn adopt(&mut self, index: u32, store: &mut FormStore, shared: &SharedForms) -> FormId {
        if let Some(&form) = self.adopted.get(&index) {
            return form;
        }
        let form = match &shared.0[index as usize] {
            FormFact::Number(number) => store.number(Dyadic(*number)),
            FormFact::Options(options, star) => {
                let mut adopt = |&option: &u32| self.adopt(option, store, shared);
                let options = options
                    .each_ref()
                    .map(|side| side.iter().map(&mut adopt).collect());
                store.with_options(options, *star)
            }
        };
        store.set_canonical(form, form);
        self.link(form, index);
        form
    }

    fn link(&mut self, form: FormId, index: u32) -> u32 {
        self.published.insert(form, index);
        self.adopted.insert(index, form);
        index
    }
}
