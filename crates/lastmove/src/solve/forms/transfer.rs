//! Exports canonical forms as a list that needs no store, and imports them again.

use hashbrown::HashMap;

use super::number::Dyadic;
use super::store::{FormId, FormStore, SIDES};
use crate::saved::FormFact;

/// Lists these forms and all their followers, options first. Also returns the index of each.
pub(super) fn list(
    store: &FormStore,
    wanted: impl Iterator<Item = FormId>,
) -> (Vec<FormFact>, HashMap<FormId, u32>) {
    let mut indices = HashMap::new();
    let mut waiting: Vec<FormId> = wanted.collect();
    while let Some(form) = waiting.pop() {
        if indices.insert(form, 0).is_none() {
            waiting.extend(SIDES.into_iter().flat_map(|side| store.options(form, side)));
        }
    }
    // A form's id is higher than those of its options.
    let mut forms: Vec<FormId> = indices.keys().copied().collect();
    forms.sort_unstable();
    indices.extend(forms.iter().copied().zip(0..));
    let fact = |&form: &FormId| match store.as_number(form) {
        Some(number) => FormFact::Number(number.0),
        None => {
            let index = |option: &FormId| indices[option];
            let options = SIDES.map(|side| store.options(form, side).iter().map(index).collect());
            FormFact::Options(options, store.info(form).star)
        }
    };
    (forms.iter().map(fact).collect(), indices)
}

/// The form of each fact, or `None` if one names an option that it cannot have.
pub(super) fn restore(store: &mut FormStore, facts: Vec<FormFact>) -> Option<Vec<FormId>> {
    let mut forms: Vec<FormId> = Vec::new();
    for fact in facts {
        let form = match fact {
            FormFact::Number(scaled) => store.number(Dyadic(scaled)),
            FormFact::Options([left, right], star) => {
                let form = |index: u32| forms.get(index as usize).copied();
                let side = |indices: Vec<u32>| {
                    let options: Vec<FormId> =
                        indices.into_iter().map(form).collect::<Option<_>>()?;
                    (!options.is_empty()).then_some(options)
                };
                store.with_options([side(left)?, side(right)?], star)
            }
        };
        store.set_canonical(form, form);
        forms.push(form);
    }
    Some(forms)
}
