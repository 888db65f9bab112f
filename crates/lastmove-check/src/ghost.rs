//! The bare rules of Ghost and its variants. Letters are numbers, in the order of the alphabet.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::examiner::Result;
use crate::format::Worth;
use crate::positions::PositionsExaminer;
use crate::positions::rules::{BareOptions, BareRules};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GhostVariant {
    Prefix,
    Ghost,
    Superghost,
    Superduperghost,
    Xghost,
    Spook,
}

pub struct BareGhost<'a, L> {
    pub variant: GhostVariant,
    pub misere: bool,
    pub words: Vec<&'a [L]>,
    /// The text of each letter, by its number.
    pub alphabet: Vec<&'a str>,
}

#[derive(Clone)]
pub struct Fragment<L> {
    letters: Vec<L>,
    /// The indices of the words that it fits; in superduperghost, read either way.
    words: Rc<[u32]>,
}

impl<'a, L: Copy + Ord + Into<u32> + TryFrom<u32>> BareGhost<'a, L> {
    /// The examiner of play from this fragment.
    pub fn examiner(self, mut letters: Vec<L>) -> PositionsExaminer<Self> {
        if self.variant == GhostVariant::Spook {
            letters.sort_unstable();
        }
        let reversed = Vec::from_iter(letters.iter().copied().rev());
        let may_turn = self.variant == GhostVariant::Superduperghost;
        let fits = |&index: &u32| {
            let word = self.words[index as usize];
            self.fits(&letters, word) || (may_turn && self.fits(&reversed, word))
        };
        let words = (0..self.words.len() as u32).filter(fits).collect();
        PositionsExaminer::new(self, Fragment { letters, words }, 0)
    }

    fn fits(&self, fragment: &[L], word: &[L]) -> bool {
        match self.variant {
            _ if fragment.is_empty() => true,
            GhostVariant::Prefix | GhostVariant::Ghost => word.starts_with(fragment),
            GhostVariant::Superghost | GhostVariant::Superduperghost => word
                .windows(fragment.len())
                .any(|window| window == fragment),
            GhostVariant::Xghost => {
                let mut rest = word.iter();
                fragment
                    .iter()
                    .all(|letter| rest.any(|other| other == letter))
            }
            GhostVariant::Spook => fragment
                .iter()
                .all(|&letter| copies(letter, fragment) <= copies(letter, word)),
        }
    }

    /// Calls `add` with each index at which a letter can go into a fragment so that it fits the
    /// word, and with that letter.
    fn additions(&self, fragment: &[L], word: &[L], mut add: impl FnMut(usize, L)) {
        let len = fragment.len();
        match self.variant {
            GhostVariant::Prefix | GhostVariant::Ghost => {
                if let Some(&letter) = word.get(len) {
                    add(len, letter);
                }
            }
            GhostVariant::Superghost | GhostVariant::Superduperghost => {
                additions_at_ends(fragment, word, add);
            }
            GhostVariant::Xghost => additions_in_gaps(fragment, word, add),
            GhostVariant::Spook => {
                for &letter in word {
                    if copies(letter, fragment) < copies(letter, word) {
                        add(fragment.partition_point(|&other| other < letter), letter);
                    }
                }
            }
        }
    }

    /// Each fragment of one more letter, with those of the words that it fits as it is written.
    fn grown(&self, fragment: &[L], words: &[u32]) -> BTreeMap<Vec<L>, Vec<u32>> {
        let letters = self.alphabet.len();
        let mut by_addition = vec![Vec::new(); (fragment.len() + 1) * letters];
        for &word in words {
            self.additions(fragment, self.words[word as usize], |index, letter| {
                let fitting: &mut Vec<u32> =
                    &mut by_addition[index * letters + letter.into() as usize];
                if fitting.last() != Some(&word) {
                    fitting.push(word);
                }
            });
        }
        let mut grown = BTreeMap::new();
        for (addition, fitting) in by_addition.into_iter().enumerate() {
            if !fitting.is_empty()
                && let Ok(letter) = L::try_from((addition % letters) as u32)
            {
                let mut next = fragment.to_vec();
                next.insert(addition / letters, letter);
                grown.insert(next, fitting);
            }
        }
        grown
    }

    fn is_over(&self, fragment: &Fragment<L>) -> bool {
        let mut words = fragment.words.iter().map(|&word| self.words[word as usize]);
        let letters = &fragment.letters;
        self.variant != GhostVariant::Prefix
            && words.any(|word| word.len() == letters.len() && self.fits(letters, word))
    }
}

fn copies<L: PartialEq>(letter: L, letters: &[L]) -> usize {
    letters.iter().filter(|&other| *other == letter).count()
}

fn additions_at_ends<L: Copy + Eq>(fragment: &[L], word: &[L], mut add: impl FnMut(usize, L)) {
    if fragment.is_empty() {
        return word.iter().for_each(|&letter| add(0, letter));
    }
    for (start, window) in word.windows(fragment.len()).enumerate() {
        if !window.iter().eq(fragment) {
            continue;
        }
        if let Some(&before) = word[..start].last() {
            add(0, before);
        }
        if let Some(&after) = word.get(start + fragment.len()) {
            add(fragment.len(), after);
        }
    }
}

/// A letter fits into a gap if it stands after the earliest fit of all before the gap, and before
/// the latest fit of all after it. The fragment must fit the word.
fn additions_in_gaps<L: Copy + Eq>(fragment: &[L], word: &[L], mut add: impl FnMut(usize, L)) {
    let mut ends = vec![word.len(); fragment.len() + 1];
    for gap in (0..fragment.len()).rev() {
        let latest = word[..ends[gap + 1]]
            .iter()
            .rposition(|&letter| letter == fragment[gap]);
        ends[gap] = latest.expect("the fragment fits the word");
    }
    let mut start = 0;
    for (gap, end) in ends.into_iter().enumerate() {
        for &letter in &word[start..end] {
            add(gap, letter);
        }
        if let Some(next) = fragment.get(gap) {
            start += 1 + word[start..]
                .iter()
                .take_while(|&letter| letter != next)
                .count();
        }
    }
}

impl<L: Copy + Ord + Into<u32> + TryFrom<u32>> BareRules for BareGhost<'_, L> {
    type Position = Fragment<L>;

    fn size(&self) -> usize {
        self.words.len() + (1 << 20)
    }

    fn name(&mut self, fragment: &Fragment<L>) -> Result<String> {
        let text = |&letter: &L| self.alphabet[letter.into() as usize];
        Ok(fragment.letters.iter().map(text).collect())
    }

    fn options(&mut self, fragment: &Fragment<L>) -> Result<BareOptions<Fragment<L>>> {
        if self.is_over(fragment) {
            return Ok(BareOptions::plain([], !self.misere));
        }
        let reverse = |letters: &[L]| Vec::from_iter(letters.iter().copied().rev());
        let may_turn = self.variant == GhostVariant::Superduperghost;
        let mut grown = self.grown(&fragment.letters, &fragment.words);
        if may_turn {
            grown.extend(self.grown(&reverse(&fragment.letters), &fragment.words));
        }
        let mut fragments = Vec::new();
        for (letters, words) in &grown {
            let mut words = words.clone();
            if may_turn && let Some(turned) = grown.get(&reverse(letters)) {
                words.extend(turned);
                words.sort();
                words.dedup();
            }
            fragments.push(Fragment {
                letters: letters.clone(),
                words: words.into(),
            });
        }
        Ok(BareOptions::plain(fragments, self.misere))
    }

    /// The game ends on a word that the fragment fits, so if all of them take an even number of
    /// moves, or all an odd one, nothing can change who makes the last.
    fn plain_worth(&mut self, fragment: &Fragment<L>) -> Result<Option<Worth>> {
        let lengths = fragment
            .words
            .iter()
            .map(|&word| self.words[word as usize].len());
        let mut odds = lengths.map(|len| (len - fragment.letters.len()) % 2 == 1);
        let moves_last = !self.is_over(fragment) && odds.clone().any(|is_odd| is_odd);
        if moves_last && odds.any(|is_odd| !is_odd) {
            return Ok(None);
        }
        let last_mover_wins = (self.variant == GhostVariant::Prefix) != self.misere;
        Ok(Some(Worth::win_if(moves_last == last_mover_wins)))
    }
}
