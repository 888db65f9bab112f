//! The words whose use changes which keys need no search.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::game::ChainArena;
use super::rules::ChainRules;
use super::trails::ChainTrails;
use crate::answer::{Convention, Critical, CriticalWord, Outcome};
use crate::arena::Question;
use crate::machine::threads::work_together;
use crate::solve::retrograde::Retrograde;
use crate::solve::trails::NetworkSurvey;

/// Takes out one word of each kind that may matter, and reduces what is left.
pub(super) fn find(game: &ChainArena, whole: &NetworkSurvey, question: Question) -> Critical {
    let (convention, meter) = (question.convention, question.meter);
    let candidates = candidates(&game.rules, &game.trails, convention);
    let next = AtomicUsize::new(0);
    let mut findings = vec![Vec::new(); meter.threads()];
    work_together(&mut findings, |found| {
        while !meter.is_spent()
            && let Some(&word) = candidates.get(next.fetch_add(1, Relaxed))
        {
            meter.count_nodes(1);
            meter.report(next.load(Relaxed).min(candidates.len()), candidates.len());
            found.extend(weigh(game, whole, word, convention));
        }
    });
    let mut words = findings.concat();
    words.sort_by_cached_key(|word| (Reverse(word.keys.len()), word.core_words, word.word.clone()));
    Critical {
        words,
        core_words: whole.core_words(),
        stopped: (next.into_inner() < candidates.len()).then(|| meter.stopped()),
    }
}

fn weigh(
    game: &ChainArena,
    whole: &NetworkSurvey,
    word: u32,
    convention: Convention,
) -> Option<CriticalWord> {
    let ChainArena { rules, trails } = game;
    let after = trails.survey_without(word, convention);
    let mut keys = Vec::new();
    for (key, &place) in rules.keyed.keys.iter().zip(&trails.key_places) {
        if after.outcomes[place as usize] != whole.outcomes[place as usize] {
            keys.push(key.to_owned());
        }
    }
    (!keys.is_empty()).then(|| CriticalWord {
        word: rules.keyed.word(word).to_owned(),
        keys,
        core_words: after.core_words(),
    })
}

/// The first unused word of each link that may matter.
///
/// Under normal play, backward induction has no use for a word into a won place. Of the words into
/// lost ones, it needs only one that is alone in being its head's quickest.
fn candidates(rules: &ChainRules, trails: &ChainTrails, convention: Convention) -> Vec<u32> {
    let induction = trails.endless_analysis(convention);
    let mut by_link = BTreeMap::new();
    for head in 0..rules.keyed.keys.len() as u32 {
        let words = rules.words_by_head[head].iter().copied();
        let unused = words.filter(|&word| !rules.is_used(word));
        let quickest = sole_quickest(unused.clone(), trails, &induction);
        for word in unused {
            let is_open = induction.outcome(trails.place_after(word)) == Outcome::Draw;
            let may_matter = match quickest {
                _ if convention.is_misere() => true,
                Quickest::NoWin => is_open,
                Quickest::Sole(sole) => word == sole,
                Quickest::Several => false,
            };
            if may_matter {
                by_link.entry(trails.word_step(word)).or_insert(word);
            }
        }
    }
    by_link.into_values().collect()
}

#[derive(Clone, Copy)]
enum Quickest {
    NoWin,
    Sole(u32),
    Several,
}

fn sole_quickest(
    words: impl Iterator<Item = u32>,
    trails: &ChainTrails,
    induction: &Retrograde,
) -> Quickest {
    let places = words.map(|word| (trails.place_after(word), word));
    let wins = places.filter(|&(place, _)| induction.outcome(place) == Outcome::Loss);
    let mut ranked = Vec::from_iter(wins.map(|(place, word)| (induction.rank(place), word)));
    ranked.sort_unstable();
    match ranked[..] {
        [] => Quickest::NoWin,
        [(rank, _), (next_rank, _), ..] if rank == next_rank => Quickest::Several,
        [(_, word), ..] => Quickest::Sole(word),
    }
}
