//! A word game's strategy as the words that it can end on.

use std::collections::BTreeSet;

use super::plan::{Group, Plan, Step};

pub(super) fn cheat_sheet(steps: Vec<Step>) -> Plan {
    let mut groups = Vec::new();
    for reply in &steps[0].replies {
        groups.push(Group {
            opponent: reply.opponent.clone(),
            answer: reply.answer.clone(),
            words: reply
                .next
                .map_or(Vec::new(), |next| words_from(&steps, next)),
        });
    }
    Plan::Words {
        words: words_from(&steps, 0),
        groups,
        steps,
    }
}

/// The words that the game can end on from a step, in order.
pub(super) fn words_from(steps: &[Step], first: usize) -> Vec<String> {
    let mut words = BTreeSet::new();
    let mut seen = BTreeSet::from([first]);
    let mut waiting = vec![first];
    while let Some(index) = waiting.pop() {
        words.extend(&steps[index].word);
        for next in steps[index].replies.iter().filter_map(|reply| reply.next) {
            if seen.insert(next) {
                waiting.push(next);
            }
        }
    }
    words.into_iter().cloned().collect()
}

/// Every word that a plan names, in order.
pub(super) fn all_words(plan: &Plan) -> BTreeSet<&String> {
    match plan {
        Plan::Words { words, .. } => words.iter().collect(),
        Plan::Chances(chances) => chances
            .iter()
            .flat_map(|chance| &chance.punishments)
            .flat_map(|group| &group.words)
            .collect(),
        _ => BTreeSet::new(),
    }
}
