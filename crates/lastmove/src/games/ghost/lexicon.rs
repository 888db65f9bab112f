//! The game's words as arrays of letter codes.

use super::cleaning::Cleaning;
use crate::answer::Rows;
use crate::collections::numbering::Interner;
use crate::collections::strings::Strings;
use crate::error::Result;
use crate::games::letters::letters;
use crate::input::scan::for_each_token;
use crate::input::words::{Tally, WordList};
use crate::labels::nearest;
use crate::solve::symbols::{Span, Symbol};
use crate::solve::trie::sort_words;

/// Sorted words. One that the list has twice may stand twice.
#[derive(Debug)]
pub(super) struct Lexicon<S> {
    pub symbols: Vec<S>,
    pub words: Vec<Span>,
    /// The letters in order. The first has the code `first_code`.
    alphabet: Strings,
    first_code: u32,
    cleaning: Cleaning,
}

/// A byte a letter, unless the alphabet has more than 255.
pub(super) enum AnyLexicon {
    Narrow(Lexicon<u8>),
    Wide(Lexicon<u32>),
}

impl AnyLexicon {
    /// The lexicon, and the notices of everything that was left out on the way.
    pub fn new(
        mut list: WordList,
        cleaning: Cleaning,
        min_length: usize,
    ) -> Result<(Self, Vec<String>)> {
        cleaning.apply(&mut list)?;
        let is_ascii = list.is_plain || list.text.is_ascii();
        let text = std::mem::take(&mut list.text);
        let mut words = Words {
            kept: Vec::with_capacity(text.len() / 8),
            min_length,
            short: 0,
            example: Span::default(),
        };
        let (lexicon, short) = if is_ascii {
            // The list's own bytes serve as codes.
            for_each_token(text.as_bytes(), |start, end| words.add(start, end));
            let alphabet = ('a'..='z').map(String::from).collect();
            words.into_lexicon(
                text.into_bytes(),
                alphabet,
                b'a'.into(),
                cleaning,
                Self::Narrow,
            )
        } else {
            let (symbols, alphabet) = encode(&text, &mut words);
            if alphabet.len() > 255 {
                words.into_lexicon(symbols, alphabet, 1, cleaning, Self::Wide)
            } else {
                words.into_lexicon(
                    symbols.into_iter().map(u8::from_code).collect(),
                    alphabet,
                    1,
                    cleaning,
                    Self::Narrow,
                )
            }
        };
        if let Some(what) = short.describe("word", "words") {
            list.notice(format!(
                "left out {what}, shorter than {min_length} letters; --min-length changes that"
            ));
        }
        let is_empty = match &lexicon {
            Self::Narrow(lexicon) => lexicon.words.is_empty(),
            Self::Wide(lexicon) => lexicon.words.is_empty(),
        };
        if is_empty {
            Err(list.emptied())
        } else {
            Ok((lexicon, list.notices))
        }
    }
}

/// Collects the words that are long enough, and counts the others.
struct Words {
    kept: Vec<Span>,
    min_length: usize,
    short: usize,
    example: Span,
}

impl Words {
    #[inline(always)]
    fn add(&mut self, start: usize, end: usize) {
        let word = Span {
            start: start as u32,
            len: (end - start) as u32,
        };
        if end - start >= self.min_length {
            self.kept.push(word);
        } else {
            self.short += 1;
            self.example = if word.len > self.example.len {
                word
            } else {
                self.example
            };
        }
    }

    fn into_lexicon<S: Symbol>(
        mut self,
        symbols: Vec<S>,
        alphabet: Strings,
        first_code: u32,
        cleaning: Cleaning,
        wrap: fn(Lexicon<S>) -> AnyLexicon,
    ) -> (AnyLexicon, Tally) {
        sort_words(&symbols, &mut self.kept);
        let lexicon = Lexicon {
            symbols,
            words: self.kept,
            alphabet,
            first_code,
            cleaning,
        };
        let short = Tally {
            entries: self.short,
            example: lexicon.spell(self.example.of(&lexicon.symbols)),
        };
        (wrap(lexicon), short)
    }
}

/// The text's letters as codes from 1, and the letters that those stand for.
fn encode(text: &str, words: &mut Words) -> (Vec<u32>, Strings) {
    let mut seen = Interner::default();
    // Saves hashing the letters of European scripts.
    let mut known = vec![None; 0x800];
    let mut symbols = Vec::new();
    for word in text.lines().filter(|word| !word.is_empty()) {
        let start = symbols.len();
        symbols.extend(letters(word).map(|letter| {
            match letter
                .parse()
                .ok()
                .and_then(|c: char| known.get_mut(c as usize))
            {
                Some(slot) => *slot.get_or_insert_with(|| seen.intern(letter)),
                None => seen.intern(letter),
            }
        }));
        words.add(start, symbols.len());
    }
    let (alphabet, ranks) = seen.items.into_sorted();
    symbols
        .iter_mut()
        .for_each(|symbol| *symbol = ranks[*symbol as usize] + 1);
    (symbols, alphabet)
}

impl<S: Symbol> Lexicon<S> {
    /// One more than the greatest code.
    pub fn codes(&self) -> usize {
        self.first_code as usize + self.alphabet.len()
    }

    /// Makes codes small, for searches that index arrays by them.
    pub fn renumber_from_one(&mut self) {
        let shift = std::mem::replace(&mut self.first_code, 1) - 1;
        self.symbols
            .iter_mut()
            .for_each(|symbol| *symbol = S::from_code((*symbol).into().saturating_sub(shift)));
    }

    /// The letter of a code that is not 0.
    fn letter(&self, symbol: S) -> &str {
        self.alphabet
            .get((symbol.into() - self.first_code) as usize)
    }

    pub fn spell(&self, symbols: &[S]) -> String {
        symbols.iter().map(|&symbol| self.letter(symbol)).collect()
    }

    /// Those of `fitting` that are spelled most like a bluff.
    pub fn nearest(&self, bluff: &[S], mut fitting: Vec<&[S]>) -> Vec<String> {
        let mut wanted = String::new();
        for &symbol in bluff {
            if symbol == S::default() {
                // No word has this letter, so any sign that no word has can stand for it.
                wanted.push('?');
            } else {
                wanted.push_str(self.letter(symbol));
            }
        }
        // Repeats go before they are spelled, which costs far more than comparing them.
        fitting.sort_unstable();
        fitting.dedup();
        nearest(&wanted, fitting.iter().map(|fragment| self.spell(fragment)))
    }

    /// The codes of a typed fragment. A letter that no word has gets a code that none has.
    pub fn encode(&self, typed: &str) -> Vec<S> {
        let code = |letter| {
            self.alphabet
                .find_sorted(letter)
                .map_or(0, |index| index as u32 + self.first_code)
        };
        letters(&self.cleaning.fold(typed))
            .map(|letter| S::from_code(code(letter)))
            .collect()
    }

    /// Rows that are in the order of their codes, put in the order of their code points. The two
    /// differ only where a letter has marks of its own.
    pub fn in_natural_order(&self, rows: Rows) -> Rows {
        if self
            .alphabet
            .iter()
            .any(|letter| letter.chars().nth(1).is_some())
        {
            rows.sorted()
        } else {
            rows
        }
    }
}
