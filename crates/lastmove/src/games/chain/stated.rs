//! Keys that a list states, in its columns `head` and `tail`.

use std::collections::{HashMap, HashSet};

use crate::answer::quote;
use crate::collections::labels::trim;
use crate::games::letters::lower_case;
use crate::input::words::WordList;

/// What people may put between a tail's keys, in place of `|`.
const OTHER_SEPARATORS: [char; 8] = [',', ';', '/', ' ', '、', '，', '｜', '　'];

/// The keys that a tail lists.
pub(super) fn keys_of(tail: &str) -> impl Iterator<Item = &str> {
    tail.split('|').map(trim).filter(|key| !key.is_empty())
}

/// Notices for keys that link no words, but would if they were written a little differently.
pub(super) fn doubts(list: &WordList) -> Vec<String> {
    let heads: HashSet<&str> = list.keyed().map(|entry| entry.head).collect();
    let mut by_lower_case = HashMap::new();
    for &head in &heads {
        // The least, so that the notice is the same in every run.
        let least = by_lower_case.entry(lower_case(head)).or_insert(head);
        *least = head.min(*least);
    }
    let mut other_case = None;
    let mut joined = None;
    let dead_ends = list
        .keyed()
        .flat_map(|entry| keys_of(entry.tail))
        .filter(|key| !heads.contains(key));
    for key in dead_ends {
        if let Some(&head) = by_lower_case.get(&lower_case(key)) {
            other_case.get_or_insert([key, head]);
        } else if key.split(OTHER_SEPARATORS).any(|part| heads.contains(part)) {
            joined.get_or_insert(key);
        }
    }
    let first_in_other_case = |head: &'_ str| by_lower_case[&lower_case(head)];
    let twins = list
        .keyed()
        .map(|entry| [entry.head, first_in_other_case(entry.head)]);
    let mut twins = twins.filter(|[head, first]| head != first);
    let mut notices = Vec::new();
    if let Some([one, other]) = other_case.or_else(|| twins.next()) {
        let [one, other] = [quote(one), quote(other)];
        notices.push(format!(
            "the keys {one} and {other} differ only in case, and are two keys"
        ));
    }
    if let Some(key) = joined {
        notices.push(format!(
            "read the tail {} as one key, which no word begins with; join several keys with |",
            quote(key)
        ));
    }
    notices
}
