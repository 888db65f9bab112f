//! Canonical forms as a list that stands by itself, and back.

use hashbrown::HashMap;

use super::number::Number;
use super::store::{Form, Store};
use crate::rules::Seat;
use crate::saved::facts::FormFact;

const SIDES: [Seat; 2] = [Seat::One, Seat::Two];

/// These forms and all their options, each after its own; and the index of each.
pub(super) fn list(
    store: &Store,
    wanted: impl Iterator<Item = Form>,
) -> (Vec<FormFact>, HashMap<Form, u32>) {
    let mut indices = HashMap::new();
    let mut waiting: Vec<Form> = wanted.collect();
    while let Some(form) = waiting.pop() {
        if indices.insert(form, 0).is_none() {
            waiting.extend(SIDES.into_iter().flat_map(|side| store.options(form, side)));
        }
    }
    // A form is named after its options.
    let mut forms: Vec<Form> = indices.keys().copied().collect();
    forms.sort_unstable();
    indices.extend(forms.iter().copied().zip(0..));
    let fact = |&form: &Form| match store.as_number(form) {
        Some(number) => FormFact::Number(number.scaled()),
        None => {
            let options = SIDES.map(|side| {
                store
                    .options(form, side)
                    .iter()
                    .map(|option| indices[option])
                    .collect()
            });
            FormFact::Options(options, store.facts(form).star)
        }
    };
    (forms.iter().map(fact).collect(), indices)
}

/// The form of each fact, or `None` if one names an option that it cannot have.
pub(super) fn restore(store: &mut Store, facts: Vec<FormFact>) -> Option<Vec<Form>> {
    let mut forms: Vec<Form> = Vec::new();
    for fact in facts {
        let form = match fact {
            FormFact::Number(scaled) => store.number(Number::of_scaled(scaled)),
            FormFact::Options([left, right], star) => {
                let side = |indices: Vec<u32>| {
                    let options = indices
                        .into_iter()
                        .map(|index| forms.get(index as usize).copied());
                    options
                        .collect::<Option<Vec<Form>>>()
                        .filter(|options| !options.is_empty())
                };
                store.with_options([side(left)?, side(right)?], star)
            }
        };
        store.set_canonical(form, form);
        forms.push(form);
    }
    Some(forms)
}
