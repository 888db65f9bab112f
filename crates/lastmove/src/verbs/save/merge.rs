//! Adds the facts of one search to those of another, so that a saved search never knows less.
//!
//! A solver cannot do that by importing and exporting, since it keeps only what fits its memory.

use std::cmp::Reverse;
use std::mem::discriminant;

use hashbrown::{HashMap, HashSet};

use crate::saved::{Facts, FormFact, Named, NimberFact, Selection, Witness, forget_unsafe_values};
use crate::solve::{nimbers, team, trails};

/// Of more witnesses than this, the oldest go.
const MOST_WITNESSES: usize = 1024;

/// The facts about this many lists with unlisted words are kept, the latest ones.
const MOST_EXTENDED: usize = 8;

/// Returns whether `kept` has gained anything.
pub(crate) fn merge(kept: &mut Vec<Facts>, new: Vec<Facts>) -> bool {
    for facts in &new {
        if let Facts::LargeValues { has_parts } = *facts {
            forget_unsafe_values(kept, has_parts);
        }
    }
    let mut has_gained = false;
    let mut witnesses = Vec::new();
    for facts in new {
        match facts {
            Facts::Witnesses(more) => witnesses = more,
            facts => has_gained |= add(kept, facts),
        }
    }
    if has_gained {
        add_witnesses(kept, witnesses);
    }
    let is_extended = |facts: &Facts| matches!(facts, Facts::Extended { .. });
    if kept.iter().filter(|facts| is_extended(facts)).count() > MOST_EXTENDED {
        kept.extract_if(.., |facts| is_extended(facts)).next();
    }
    has_gained
}

fn add(kept: &mut Vec<Facts>, new: Facts) -> bool {
    let Some(old) = kept.iter_mut().find(|old| is_same_table(old, &new)) else {
        let has_gained = !new.is_empty();
        kept.extend(has_gained.then_some(new));
        return has_gained;
    };
    match (old, new) {
        (Facts::Trails(old), Facts::Trails(new)) => trails::merge_facts(old, new),
        (Facts::Fragments { verdicts: old, .. }, Facts::Fragments { verdicts, .. }) => {
            unite(old, verdicts)
        }
        (Facts::HeapValues { values: old, .. }, Facts::HeapValues { values, .. }) => {
            let before = old.len();
            old.extend(values.into_iter().skip(before));
            old.len() > before
        }
        (
            Facts::Features {
                features: old,
                is_large: was_large,
            },
            Facts::Features { features, is_large },
        ) => {
            let has_grown = is_large && !*was_large;
            *was_large |= is_large;
            unite(old, features) || has_grown
        }
        (Facts::Nimbers { positions: old, .. }, Facts::Nimbers { positions, .. }) => {
            merge_nimbers(old, positions)
        }
        (Facts::Bounds { positions: old, .. }, Facts::Bounds { positions, .. }) => {
            merge_positions(old, positions, |[least, most], [lower, upper]| {
                [least.max(lower), most.min(upper)]
            })
        }
        (
            Facts::Forms {
                forms: old_forms,
                positions: old,
            },
            Facts::Forms { forms, positions },
        ) => merge_forms(old_forms, old, forms, positions),
        (Facts::Extended { facts: old, .. }, Facts::Extended { facts, .. })
        | (Facts::OfEngine(old), Facts::OfEngine(facts)) => merge(old, facts),
        (Facts::Table { entries: old, .. }, Facts::Table { entries, .. }) => {
            team::merge_facts(old, &entries)
        }
        _ => false,
    }
}

fn is_same_table(one: &Facts, other: &Facts) -> bool {
    match (one, other) {
        (Facts::Trails(a), Facts::Trails(b)) => {
            (&a.places, &a.heads, &a.links) == (&b.places, &b.heads, &b.links)
        }
        (Facts::Extended { input: a, .. }, Facts::Extended { input: b, .. }) => a == b,
        _ => discriminant(one) == discriminant(other) && one.flags() == other.flags(),
    }
}

/// Adds the items that are new.
fn unite<T: Eq + std::hash::Hash>(kept: &mut Vec<T>, mut new: Vec<T>) -> bool {
    let known = HashSet::<_>::from_iter(kept.iter());
    new.retain(|item| !known.contains(item));
    drop(known);
    let has_gained = !new.is_empty();
    kept.append(&mut new);
    has_gained
}

/// The costliest come first, and past the limit the cheapest go.
fn merge_positions<T: Copy + PartialEq>(
    kept: &mut Vec<(Named, T)>,
    new: Vec<(Named, T)>,
    combine: impl Fn(T, T) -> T,
) -> bool {
    let keys = kept.iter().map(|(named, _)| named.key());
    let indices: HashMap<_, usize> = keys.zip(0..).collect();
    let index_of = |(named, _): &(Named, T)| indices.get(&named.key()).copied();
    let found = Vec::from_iter(new.iter().map(index_of));
    drop(indices);
    let mut has_gained = false;
    for ((named, fact), index) in new.into_iter().zip(found) {
        let Some(index) = index else {
            kept.push((named, fact));
            has_gained = true;
            continue;
        };
        let (old_named, old) = &mut kept[index];
        let combined = combine(*old, fact);
        has_gained |= combined != *old;
        *old = combined;
        old_named.cost = old_named.cost.max(named.cost);
    }
    kept.sort_by_key(|(named, _)| Reverse(named.cost));
    kept.truncate(Selection::All.most_positions());
    has_gained
}

/// The new values count as proved after all the kept ones, so each still rests only on earlier ones.
fn merge_nimbers(kept: &mut Vec<(Named, NimberFact)>, mut new: Vec<(Named, NimberFact)>) -> bool {
    renumber_times(kept, 0);
    renumber_times(&mut new, kept.len() as u32);
    merge_positions(kept, new, nimbers::merge_facts)
}

/// Keeps their order, and makes them count from `first`.
fn renumber_times(positions: &mut [(Named, NimberFact)], first: u32) {
    let mut times = Vec::from_iter(positions.iter().map(|(_, fact)| fact.time));
    times.sort_unstable();
    for (_, fact) in positions {
        fact.time = first + times.partition_point(|&time| time < fact.time) as u32;
    }
}

/// The new forms follow the kept ones, and only if some position is new.
fn merge_forms(
    kept_forms: &mut Vec<FormFact>,
    kept: &mut Vec<(Named, u32)>,
    mut forms: Vec<FormFact>,
    mut new: Vec<(Named, u32)>,
) -> bool {
    let first = kept_forms.len() as u32;
    for (_, form) in &mut new {
        *form += first;
    }
    if !merge_positions(kept, new, |old, _| old) {
        return false;
    }
    for form in &mut forms {
        if let FormFact::Options(sides, _) = form {
            for option in sides.iter_mut().flatten() {
                *option += first;
            }
        }
    }
    kept_forms.append(&mut forms);
    drop_repeated_forms(kept_forms, kept);
    true
}

/// Both lists mostly have the same forms, and a file must not grow by them at every save.
fn drop_repeated_forms(forms: &mut Vec<FormFact>, positions: &mut [(Named, u32)]) {
    let mut indices = HashMap::new();
    let mut renumbered: Vec<u32> = Vec::new();
    let renumber = |form: &mut u32, renumbered: &[u32]| {
        *form = renumbered.get(*form as usize).copied().unwrap_or(u32::MAX);
    };
    for mut form in std::mem::take(forms) {
        if let FormFact::Options(sides, _) = &mut form {
            for side in sides {
                for option in side.iter_mut() {
                    renumber(option, &renumbered);
                }
                side.sort_unstable();
            }
        }
        renumbered.push(*indices.entry(form).or_insert_with_key(|form| {
            forms.push(form.clone());
            forms.len() as u32 - 1
        }));
    }
    for (_, form) in positions {
        renumber(form, &renumbered);
    }
}

fn add_witnesses(kept: &mut Vec<Facts>, new: Vec<Witness>) {
    let mut all = Vec::from_iter(kept.iter().flat_map(Facts::as_witnesses).cloned());
    kept.retain(|facts| !matches!(facts, Facts::Witnesses(_)));
    unite(&mut all, new);
    all.drain(..all.len().saturating_sub(MOST_WITNESSES));
    if !all.is_empty() {
        kept.push(Facts::Witnesses(all));
    }
}
