//! From a word list to words with heads and tails.

use std::collections::BTreeMap;

use super::following::Following;
use super::keys::{FoundKeys, KeyRules, Manner, Reason};
use super::languages::{HouseRule, katakana};
use super::notes::{Doubt, without_notes};
use super::stated;
use crate::answer::{Message, Result, quote};
use crate::collections::numbering::Interner;
use crate::collections::strings::Strings;
use crate::games::letters::lower_case;
use crate::input::words::{Entry, Tally, WordList};
use crate::message;

/// A word's head among the keys, and its tail among the tails.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct WordEnds {
    pub head: u32,
    pub tail: u32,
}

/// The words that the rules leave out, by their reason, as in "words that …".
type Barred = BTreeMap<Reason, Strings>;

/// The legal words in natural order, and their keys.
#[derive(Default)]
pub(super) struct Keyed {
    pub words: Strings,
    /// For each word.
    pub ends: Vec<WordEnds>,
    /// Every head, and every key that a tail names, in natural order.
    pub keys: Strings,
    /// For each tail, the keys that may follow it.
    pub tails: Vec<Vec<u32>>,
    barred: Barred,
    doubts: BTreeMap<Doubt, Tally>,
    /// For each word, if the list has readings.
    readings: Strings,
    following: Following,
}

impl Keyed {
    /// Gives the list a notice for each reason to leave words out. Fails if none is left.
    pub fn new(list: &mut WordList, rules: &KeyRules) -> Result<Self> {
        let mut keyed = Self::in_list_order(list, rules)?;
        let mut order = keyed.words.natural_order();
        let mut bans_more = rules.manner != Manner::Off;
        while bans_more {
            let before = order.len();
            order = keyed.ban_killers(order);
            bans_more = rules.manner == Manner::UntilNoneIsLeft && order.len() < before;
        }
        keyed.give_notices(list);
        if order.is_empty() {
            return Err(list.emptied());
        }
        keyed.ends = Vec::from_iter(order.iter().map(|&word| keyed.ends[word as usize]));
        if keyed.readings.len() > 0 {
            let reading = |&word: &u32| keyed.readings.get(word as usize);
            keyed.readings = order.iter().map(reading).collect();
        }
        keyed.words = order.iter().map(|&word| keyed.word(word)).collect();
        list.check_doubts(|word| keyed.find(word).is_some())?;
        Ok(keyed)
    }

    /// Each word that has keys, once. The words are not yet sorted.
    fn in_list_order(list: &mut WordList, rules: &KeyRules) -> Result<Self> {
        let rule = rules.choose_rule(list)?;
        let mut collector = Collector {
            // Where the list states its keys, it may also tell words apart by their case.
            folds_case: rule.is_some() && !rules.house.contains(&HouseRule::KeepCase),
            has_readings: list.keyed().any(|entry| !entry.reading.is_empty()),
            ..Collector::default()
        };
        let mut found = FoundKeys::default();
        for entry in list.keyed() {
            let Some(rule) = rule.as_deref() else {
                collector.add(entry, entry.head, entry.tail);
                continue;
            };
            if let Err(reason) = rules.find_keys(rule, entry, &mut found) {
                let barred = collector.keyed.barred.entry(reason);
                barred.or_default().push(entry.word);
                continue;
            }
            collector.add(entry, &found.head, &found.tail);
            if let Some(doubt) = found.doubt {
                collector.keyed.doubt(doubt, entry.word);
            }
        }
        let following = &mut collector.keyed.following;
        following.rule = rule;
        following.heads = collector.keys.items.iter().map(String::from).collect();
        for file in &rules.further_heads {
            list.notices.extend(following.allow_further(file.clone())?);
        }
        Ok(collector.finish())
    }

    fn doubt(&mut self, doubt: Doubt, word: &str) {
        self.doubts.entry(doubt).or_default().add(word);
    }

    /// Bars those of `words` that no other word can answer, and returns the rest.
    fn ban_killers(&mut self, words: Vec<u32>) -> Vec<u32> {
        let mut supply = vec![0; self.keys.len()];
        for &word in &words {
            supply[self.head(word) as usize] += 1;
        }
        let mut kept = Vec::with_capacity(words.len());
        for word in words {
            let head = self.head(word);
            let has_reply = |&key: &u32| supply[key as usize] > usize::from(key == head);
            if self.keys_after(word).iter().any(has_reply) {
                kept.push(word);
            } else {
                let reason = Reason::under("manner", "no word can answer");
                let killers = self.barred.entry(reason);
                killers.or_default().push(self.words.get(word as usize));
            }
        }
        kept
    }

    fn give_notices(&self, list: &mut WordList) {
        for (reason, words) in &self.barred {
            let mut tally = Tally::default();
            for word in words.iter() {
                tally.add(word);
            }
            let (count, example) = (tally.entries, quote(&tally.example));
            let left_out = message!("left out the words that ", reason.message());
            list.notice(message!(left_out, ": {count}, such as {example}"));
        }
        for (doubt, tally) in &self.doubts {
            if let Some(what) = tally.describe("entry", "entries") {
                list.notice(format!("{} {what}", doubt.sentence()));
            }
        }
        if list.has_keys {
            for notice in stated::doubts(list) {
                list.notice(notice);
            }
        }
    }

    pub fn word(&self, word: u32) -> &str {
        self.words.get(word as usize)
    }

    pub fn key(&self, key: u32) -> &str {
        self.keys.get(key as usize)
    }

    pub fn head(&self, word: u32) -> u32 {
        self.ends[word as usize].head
    }

    /// The keys that a reply to this word may begin with.
    pub fn keys_after(&self, word: u32) -> &[u32] {
        &self.tails[self.ends[word as usize].tail as usize]
    }

    pub fn spell_keys(&self, keys: &[u32]) -> String {
        let names: Vec<&str> = keys.iter().map(|&key| self.key(key)).collect();
        names.join("|")
    }

    /// Why a text is not among the legal words.
    pub fn objection(&self, text: &str) -> Message {
        let wanted = lower_case(text);
        for (reason, words) in &self.barred {
            if words.iter().any(|word| lower_case(word) == wanted) {
                return message!("it is one of the words that ", reason.message());
            }
        }
        if let Some(rule) = &self.following.rule {
            let mut spaced = String::new();
            rule.split(text, &mut spaced);
            let units: Vec<&str> = spaced.split_terminator(' ').collect();
            if let Some(reason) = rule.ban(&units)
                && text.chars().all(|c| rule.reads(c))
            {
                return message!("it is one of the words that {reason}");
            }
        }
        "it is not in the list".into()
    }

    /// The keys that the first word may begin with, when play starts from this key.
    pub fn openers(&self, key: &str) -> Vec<u32> {
        let find = |key: &String| Some(self.keys.find_sorted(key)? as u32);
        self.following.after(key).iter().filter_map(find).collect()
    }

    /// A typed key, spelled as the keys are.
    pub fn fold(&self, typed: &str) -> String {
        self.following.fold(typed)
    }

    /// A word's letters, without its notes.
    fn fold_word(&self, word: &str) -> String {
        match &self.following.rule {
            Some(rule) => self.fold(without_notes(word, rule.script())),
            None => self.fold(word),
        }
    }

    pub fn find(&self, typed: &str) -> Option<u32> {
        self.words.find_sorted(typed).map(|word| word as u32)
    }

    /// The word that was typed: exactly; or in the other kana or by its reading, where one that is
    /// `free` stands for those with the same keys; or else the only one with the same letters.
    pub fn find_meant(&self, typed: &str, is_free: impl Fn(u32) -> bool) -> Option<u32> {
        if let Some(word) = self.find(typed) {
            return Some(word);
        }
        let words = || 0..self.words.len() as u32;
        let sounds_alike = |text: &str| text.chars().map(katakana).eq(typed.chars().map(katakana));
        let is_read_so =
            |word: u32| self.readings.len() > 0 && sounds_alike(self.readings.get(word as usize));
        let heard: Vec<u32> = words()
            .filter(|&word| sounds_alike(self.word(word)) || is_read_so(word))
            .collect();
        if let Some(&first) = heard.first().filter(|_| !typed.is_empty()) {
            let has_same_keys = |&word: &u32| self.ends[word as usize] == self.ends[first as usize];
            let free = heard.iter().copied().find(|&word| is_free(word));
            let are_alike = heard.iter().all(has_same_keys);
            return are_alike.then_some(free.unwrap_or(first));
        }
        let wanted = self.fold_word(typed);
        if wanted.is_empty() {
            return None;
        }
        let mut alike = words().filter(|&word| self.fold_word(self.word(word)) == wanted);
        let first = alike.next()?;
        alike.next().is_none().then_some(first)
    }
}

/// Numbers words, heads and tails as they come.
#[derive(Default)]
struct Collector {
    /// Words that differ only in their case are one.
    folds_case: bool,
    has_readings: bool,
    seen: Interner,
    keys: Interner,
    tails: Interner,
    /// As yet without its keys and its tails.
    keyed: Keyed,
}

impl Collector {
    /// Adds a word, unless it came before.
    fn add(&mut self, entry: Entry, head: &str, tail: &str) {
        let word = entry.word;
        let known = self.seen.len();
        let index = if self.folds_case && has_capital(word) {
            self.seen.intern(&lower_case(word))
        } else {
            self.seen.intern(word)
        };
        if self.seen.len() == known {
            let first = self.keyed.ends[index as usize];
            if self.keys.find(head) != Some(first.head) || self.tails.find(tail) != Some(first.tail)
            {
                self.keyed.doubt(Doubt::Repeated, word);
            }
            return;
        }
        self.keyed.words.push(word);
        if self.has_readings {
            self.keyed.readings.push(entry.reading);
        }
        self.keyed.ends.push(WordEnds {
            head: self.keys.intern(head),
            tail: self.tails.intern(tail),
        });
    }

    /// Adds the keys that the tails name, and renumbers all keys in natural order.
    fn finish(mut self) -> Keyed {
        let mut keyed = self.keyed;
        for tail in self.tails.items.iter() {
            let keys = keyed.following.after(tail);
            let numbers = keys.iter().map(|key| self.keys.intern(key));
            keyed.tails.push(numbers.collect());
        }
        let (keys, ranks) = self.keys.items.into_sorted();
        for key in keyed.tails.iter_mut().flatten() {
            *key = ranks[*key as usize];
        }
        for ends in &mut keyed.ends {
            ends.head = ranks[ends.head as usize];
        }
        Keyed { keys, ..keyed }
    }
}

fn has_capital(word: &str) -> bool {
    /// The scripts of East Asia begin here. They have no case, which saves a look-up.
    const FIRST_CASELESS: char = '\u{2e00}';
    word.chars().any(|c| c < FIRST_CASELESS && c.is_uppercase())
}
