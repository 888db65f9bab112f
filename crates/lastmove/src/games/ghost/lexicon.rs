//! The game's words as arrays of letter codes.

use super::cleaning::{Cleaning, Tally};
use crate::games::letters::letters;
use crate::input::scan::for_each_token;
use crate::labels::{Interner, Strings};
use crate::solve::trie::{Span, Symbol, sort_words};
use crate::{Result, Rows, WordList};

/// Sorted words. One that the list has twice may stand twice.
#[derive(Debug)]
pub(super) struct Lexicon<S> {
    pub symbols: Vec<S>,
    pub words: Vec<Span>,
    /// The letters in order. The first has the code `first_code`.
    alphabet: Strings,
    pub first_code: u32,
    cleaning: Cleaning,
}

/// A byte a letter, unless the alphabet has more than 255.
pub(super) enum AnyLexicon {
    Narrow(Lexicon<u8>),
    Wide(Lexicon<u32>),
}

impl AnyLexicon {
    /// The lexicon, and the notices of everything that was left out on the way.
    pub fn new(mut list: WordList, cleaning: Cleaning, min_length: usize) -> Result<(Self, Vec<String>)> {
        cleaning.apply(&mut list)?;
        let is_ascii = list.is_plain || list.text.is_ascii();
        let text = std::mem::take(&mut list.text);
        let mut short = Tally::default();
        let lexicon = if is_ascii {
            // The list's own bytes serve as codes.
            let mut words = Vec::with_capacity(text.len() / 8);
            for_each_token(text.as_bytes(), |start, end| words.push(Span { start: start as u32, len: (end - start) as u32 }));
            let alphabet = ('a'..='z').map(String::from).collect();
            let lexicon = Lexicon { symbols: text.into_bytes(), words, alphabet, first_code: b'a'.into(), cleaning };
            Self::Narrow(lexicon.finish(min_length, &mut short))
        } else {
            let lexicon = encode(&text, cleaning);
            if lexicon.alphabet.len() > 255 {
                Self::Wide(lexicon.finish(min_length, &mut short))
            } else {
                let Lexicon { symbols, words, alphabet, first_code, cleaning } = lexicon;
                let symbols = symbols.into_iter().map(u8::from_code).collect();
                Self::Narrow(Lexicon { symbols, words, alphabet, first_code, cleaning }.finish(min_length, &mut short))
            }
        };
        if let Some(what) = short.describe("word", "words") {
            list.notice(format!("left out {what}, shorter than {min_length} letters; --min-length changes that"));
        }
        let is_empty = match &lexicon {
            Self::Narrow(lexicon) => lexicon.words.is_empty(),
            Self::Wide(lexicon) => lexicon.words.is_empty(),
        };
        if is_empty { Err(list.emptied()) } else { Ok((lexicon, list.notices)) }
    }
}

fn encode(text: &str, cleaning: Cleaning) -> Lexicon<u32> {
    let mut seen = Interner::default();
    // Saves hashing the letters of European scripts.
    let mut known = vec![None; 0x800];
    let (mut symbols, mut words) = (Vec::new(), Vec::new());
    for word in text.lines() {
        let start = symbols.len();
        symbols.extend(letters(word).map(|letter| match letter.parse().ok().and_then(|c: char| known.get_mut(c as usize)) {
            Some(slot) => *slot.get_or_insert_with(|| seen.intern(letter)),
            None => seen.intern(letter),
        }));
        words.push(Span { start: start as u32, len: (symbols.len() - start) as u32 });
    }
    let (alphabet, ranks) = seen.strings.into_sorted();
    symbols.iter_mut().for_each(|symbol| *symbol = ranks[*symbol as usize] + 1);
    Lexicon { symbols, words, alphabet, first_code: 1, cleaning }
}

impl<S: Symbol> Lexicon<S> {
    fn finish(mut self, min_length: usize, short: &mut Tally) -> Self {
        let mut example = Span::default();
        self.words.retain(|&word| {
            let is_short = (word.len as usize) < min_length.max(1);
            if is_short && word.len > 0 {
                short.entries += 1;
                example = if word.len > example.len { word } else { example };
            }
            !is_short
        });
        short.example = self.spell(example.of(&self.symbols));
        sort_words(&self.symbols, &mut self.words);
        self
    }

    pub fn spell(&self, symbols: &[S]) -> String {
        symbols.iter().map(|&symbol| self.alphabet.get((symbol.into() - self.first_code) as usize)).collect()
    }

    /// The codes of a typed fragment. A letter that no word has gets a code that none has.
    pub fn encode(&self, typed: &str) -> Vec<S> {
        let code = |letter| self.alphabet.find_sorted(letter).map_or(0, |index| index as u32 + self.first_code);
        letters(&self.cleaning.fold(typed)).map(|letter| S::from_code(code(letter))).collect()
    }

    /// Rows that are in the order of their codes, put in the order of their code points. The two
    /// differ only where a letter has marks of its own.
    pub fn in_natural_order(&self, rows: Rows) -> Rows {
        if self.alphabet.iter().any(|letter| letter.chars().nth(1).is_some()) { rows.sorted() } else { rows }
    }
}
