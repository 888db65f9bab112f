//! From a word list to words with heads and tails.

use std::collections::BTreeMap;

use super::languages::{HouseRule, Language, Rule};
use crate::collections::numbering::Interner;
use crate::collections::strings::Strings;
use crate::error::{Error, Result, quote};
use crate::games::letters::lower_case;
use crate::input::words::{Tally, WordList};
use crate::labels::{tidy, trim};

/// Where a word's keys come from.
#[derive(Debug, Clone)]
pub(super) struct KeyRules {
    pub language: Option<Language>,
    pub house: Vec<HouseRule>,
    pub overlap: usize,
    /// Where the head and the tail stand: from 1 at the start, or from -1 at the end.
    pub places: [isize; 2],
    pub bans_killers: bool,
}

/// The legal words in natural order, and their keys.
pub(super) struct Keyed {
    pub words: Strings,
    /// For each word, its head among `keys` and its tail among `tails`.
    pub ends: Vec<[u32; 2]>,
    /// Every head, and every key that a tail names, in natural order.
    pub keys: Strings,
    /// For each tail, the keys that may follow it.
    pub tails: Vec<Vec<u32>>,
    /// The words that the rules leave out, by their reason.
    barred: Vec<(&'static str, Strings)>,
    /// `None` if the list states its own keys.
    rule: Option<Box<dyn Rule>>,
}

impl Default for KeyRules {
    fn default() -> Self {
        Self {
            language: None,
            house: Vec::new(),
            overlap: 1,
            places: [1, -1],
            bans_killers: false,
        }
    }
}

impl KeyRules {
    fn choose_rule(&self, list: &WordList) -> Result<Option<Box<dyn Rule>>> {
        let refuse = |cause: &str| Err(Error::Rules(cause.into()));
        let has_both = |a, b| self.house.contains(&a) && self.house.contains(&b);
        if self.overlap == 0 || self.places.contains(&0) {
            return refuse(
                "the overlap is at least 1, and places in a word count from 1 or from -1",
            );
        }
        if has_both(HouseRule::SoundLawOff, HouseRule::SoundLawForced)
            || has_both(HouseRule::Pinyin, HouseRule::TonelessPinyin)
        {
            return refuse("two of the house rules contradict each other");
        }
        if list.has_keys {
            let is_default = self.house.is_empty() && self.overlap == 1 && self.places == [1, -1];
            return if is_default {
                Ok(None)
            } else {
                refuse(
                    "the list's columns head and tail state its keys, so no rule for finding keys can apply",
                )
            };
        }
        let has_kana_readings =
            || Language::guess(list.keyed().map(|entry| entry.reading)) == Language::Japanese;
        let language = self
            .language
            .unwrap_or_else(|| match Language::guess(list.iter()) {
                Language::Chinese if has_kana_readings() => Language::Japanese,
                guess => guess,
            });
        match self
            .house
            .iter()
            .map(HouseRule::language)
            .find(|&other| other != language)
        {
            Some(other) => refuse(&format!(
                "a house rule of {other:?} cannot apply, since the list is played as {language:?}; --lang picks the language"
            )),
            None => Ok(Some(language.rule(&self.house))),
        }
    }

    /// Writes a word's head and tail, or says why it has none.
    fn find_keys(
        &self,
        rule: &dyn Rule,
        text: &str,
        spaced: &mut String,
        keys: &mut [String; 2],
    ) -> Result<(), &'static str> {
        spaced.clear();
        rule.split(text, spaced);
        let units: Vec<&str> = spaced.split_terminator(' ').collect();
        rule.objection(text, &units).map_or(Ok(()), Err)?;
        let unskipped = units
            .iter()
            .rposition(|unit| !rule.is_skipped(unit))
            .map_or(units.len(), |last| last + 1);
        for (key, place) in keys.iter_mut().zip(self.places) {
            let first = if place > 0 {
                Some(place as usize - 1)
            } else {
                (unskipped + 1).checked_sub(place.unsigned_abs().saturating_add(self.overlap))
            };
            let window = first.and_then(|first| units.get(first..)?.get(..self.overlap));
            let window = window.ok_or(if units.is_empty() {
                "have no letter of the language; --lang picks another"
            } else {
                "are too short to have both keys"
            })?;
            key.clear();
            key.extend(window.iter().copied());
        }
        Ok(())
    }

    pub fn apply(&self, list: &mut WordList) -> Result<Keyed> {
        let rule = self.choose_rule(list)?;
        let (mut seen, mut words, mut keys, mut tails) = (
            Interner::default(),
            Strings::default(),
            Interner::default(),
            Interner::default(),
        );
        let (mut ends, mut left_out) = (Vec::new(), BTreeMap::<&str, Strings>::new());
        let (mut spaced, mut found) = (String::new(), [String::new(), String::new()]);
        for entry in list.keyed() {
            let [head, tail] = match &rule {
                None => [entry.head, entry.tail],
                Some(rule) => {
                    let text = if rule.uses_readings() && !entry.reading.is_empty() {
                        entry.reading
                    } else {
                        entry.word
                    };
                    if let Err(reason) = self.find_keys(&**rule, text, &mut spaced, &mut found) {
                        left_out.entry(reason).or_default().push(entry.word);
                        continue;
                    }
                    found.each_ref().map(String::as_str)
                }
            };
            // Where the list states its keys, it may also tell words apart by their case.
            let known = seen.items.len();
            let is_cased = rule.is_some()
                && entry
                    .word
                    .chars()
                    .any(|c| c < '\u{2e00}' && c.is_uppercase());
            if (if is_cased {
                seen.intern(&lower_case(entry.word))
            } else {
                seen.intern(entry.word)
            }) as usize
                == known
            {
                words.push(entry.word);
                ends.push([keys.intern(head), tails.intern(tail)]);
            }
        }
        let mut tails: Vec<Vec<u32>> = tails
            .items
            .iter()
            .map(|tail| {
                followers(rule.as_deref(), tail)
                    .iter()
                    .map(|key| keys.intern(key))
                    .collect()
            })
            .collect();
        let (keys, ranks) = keys.items.into_sorted();
        tails
            .iter_mut()
            .flatten()
            .chain(ends.iter_mut().map(|[head, _]| head))
            .for_each(|key| *key = ranks[*key as usize]);

        let mut order = words.natural_order();
        if self.bans_killers {
            let mut supply = vec![0; keys.len()];
            ends.iter()
                .for_each(|&[head, _]| supply[head as usize] += 1);
            order.retain(|&word| {
                let [head, tail] = ends[word as usize];
                let has_reply = tails[tail as usize]
                    .iter()
                    .any(|&key| supply[key as usize] > usize::from(key == head));
                if !has_reply {
                    left_out
                        .entry("no word can answer, which --manner bans")
                        .or_default()
                        .push(words.get(word as usize));
                }
                has_reply
            });
        }
        for (reason, barred) in &left_out {
            let mut tally = Tally::default();
            barred.iter().for_each(|word| tally.add(word));
            list.notice(format!(
                "left out the words that {reason}: {}, such as {}",
                tally.entries,
                quote(&tally.example)
            ));
        }
        if order.is_empty() {
            return Err(list.emptied());
        }
        let ends = order.iter().map(|&word| ends[word as usize]).collect();
        Ok(Keyed {
            barred: left_out.into_iter().collect(),
            words: order.iter().map(|&word| words.get(word as usize)).collect(),
            ends,
            keys,
            tails,
            rule,
        })
    }
}

fn followers(rule: Option<&dyn Rule>, tail: &str) -> Vec<String> {
    match rule {
        Some(rule) => rule
            .followers(tail)
            .unwrap_or_else(|| vec![tail.to_owned()]),
        None => tail
            .split('|')
            .map(trim)
            .filter(|key| !key.is_empty())
            .map(String::from)
            .collect(),
    }
}

impl Keyed {
    /// Why a text is not among the legal words.
    pub fn objection(&self, text: &str) -> String {
        let wanted = lower_case(text);
        let barred = self
            .barred
            .iter()
            .find(|(_, words)| words.iter().any(|word| lower_case(word) == wanted));
        barred.map_or("it is not in the list".into(), |(reason, _)| {
            format!("it is one of the words that {reason}")
        })
    }

    /// The keys that the first word may begin with, when play starts from this key.
    pub fn openers(&self, key: &str) -> Vec<u32> {
        followers(self.rule.as_deref(), key)
            .iter()
            .filter_map(|key| self.keys.find_sorted(key))
            .map(|key| key as u32)
            .collect()
    }

    /// A typed key, spelled as the keys are.
    pub fn fold(&self, typed: &str) -> String {
        let (typed, mut units) = (tidy(typed), String::new());
        let Some(rule) = &self.rule else {
            return typed.into_owned();
        };
        rule.split(&typed, &mut units);
        units.replace(' ', "")
    }

    /// The word that was typed: exactly, or else the only one with the same letters.
    pub fn find(&self, typed: &str) -> Option<usize> {
        self.words.find_sorted(typed).or_else(|| {
            let wanted = Some(self.fold(typed)).filter(|wanted| !wanted.is_empty())?;
            let mut alike = self
                .words
                .iter()
                .enumerate()
                .filter(|(_, word)| self.fold(word) == wanted);
            alike
                .next()
                .filter(|_| alike.next().is_none())
                .map(|(index, _)| index)
        })
    }
}
