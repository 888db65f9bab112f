//! The game's words as arrays of letter codes.

use std::collections::HashSet;

use lastmove_check::examiner::Examiner;
use lastmove_check::ghost::{BareGhost, GhostVariant};

use super::cleaning::Cleaning;
use super::variant::Variant;
use crate::answer::{Convention, Result, Row, Rows, with_options};
use crate::collections::labels::nearest;
use crate::collections::numbering::Interner;
use crate::collections::strings::Strings;
use crate::games::letters::{has_marks, letters};
use crate::input::scan::for_each_token;
use crate::input::words::{Tally, WordList};
use crate::message;
use crate::saved::{Fingerprinter, Identity};
use crate::solve::symbols::{Span, Symbol};
use crate::solve::trie::sort_words;

/// A low guess for a dictionary, so that the list of its words seldom has to grow.
const BYTES_PER_ENTRY: usize = 8;

/// The characters of one or two bytes in UTF-8, among them Latin, Greek and Cyrillic.
const EUROPEAN_CHARS: usize = 0x800;

/// Sorted words. One that the list has twice may stand twice.
#[derive(Debug)]
pub(super) struct Lexicon<S> {
    pub symbols: Vec<S>,
    pub words: Vec<Span>,
    /// The letters in order. The first has the code `first_code`.
    alphabet: Strings,
    first_code: u32,
    cleaning: Cleaning,
    /// The words that cheat sheets are to keep to, if any are named.
    familiar: Option<HashSet<String>>,
}

/// A byte a letter, unless the alphabet has more than 255.
pub(super) enum AnyLexicon {
    Narrow(Lexicon<u8>),
    Wide(Lexicon<u32>),
}

impl AnyLexicon {
    /// Takes the list's words, and gives it a notice of everything that is left out on the way.
    pub fn new(list: &mut WordList, cleaning: Cleaning, min_length: usize) -> Result<Self> {
        cleaning.apply(list, min_length)?;
        let is_ascii = list.is_plain || list.text.is_ascii();
        let text = std::mem::take(&mut list.text);
        let mut sieve = Sieve {
            kept: Vec::with_capacity(text.len() / BYTES_PER_ENTRY),
            min_length,
            cleaning,
            ..Sieve::default()
        };
        if is_ascii {
            // The list's own bytes serve as codes.
            for_each_token(text.as_bytes(), |start, end| sieve.add(start, end));
            let alphabet = ('a'..='z').map(String::from).collect();
            let lexicon = sieve.into_lexicon(text.into_bytes(), alphabet, b'a'.into(), list)?;
            return Ok(Self::Narrow(lexicon));
        }
        let (symbols, alphabet) = encode_text(&text, &mut sieve);
        if alphabet.len() > u8::MAX.into() {
            return Ok(Self::Wide(sieve.into_lexicon(symbols, alphabet, 1, list)?));
        }
        let bytes = symbols.into_iter().map(u8::from_code).collect();
        Ok(Self::Narrow(sieve.into_lexicon(bytes, alphabet, 1, list)?))
    }
}

/// Collects the words that are long enough, and counts the others.
#[derive(Default)]
struct Sieve {
    cleaning: Cleaning,
    kept: Vec<Span>,
    min_length: usize,
    short: usize,
    longest_short: Span,
}

impl Sieve {
    #[inline(always)]
    fn add(&mut self, start: usize, end: usize) {
        let word = Span {
            start: start as u32,
            len: (end - start) as u32,
        };
        if end - start >= self.min_length {
            self.kept.push(word);
            return;
        }
        self.short += 1;
        if word.len > self.longest_short.len {
            self.longest_short = word;
        }
    }

    /// Gives the list a notice of the words that are too short. Fails if no other is left.
    fn into_lexicon<S: Symbol>(
        mut self,
        symbols: Vec<S>,
        alphabet: Strings,
        first_code: u32,
        list: &mut WordList,
    ) -> Result<Lexicon<S>> {
        sort_words(&symbols, &mut self.kept);
        let lexicon = Lexicon {
            symbols,
            words: self.kept,
            alphabet,
            first_code,
            cleaning: self.cleaning,
            familiar: None,
        };
        let short = Tally {
            entries: self.short,
            example: lexicon.spell_word(self.longest_short),
        };
        if let Some(what) = short.describe("word", "words") {
            let min_length = self.min_length;
            list.notice(message!(
                "left out {what}, shorter than {min_length} letters; ",
                with_options("[min_length] changes that")
            ));
        }
        if lexicon.words.is_empty() {
            return Err(list.emptied());
        }
        Ok(lexicon)
    }
}

/// The text's letters as codes from 1, and the letters that those stand for.
fn encode_text(text: &str, sieve: &mut Sieve) -> (Vec<u32>, Strings) {
    let mut seen = Interner::default();
    // Saves hashing the letters of European scripts.
    let mut known = vec![None; EUROPEAN_CHARS];
    let mut symbols = Vec::new();
    for word in text.lines().filter(|word| !word.is_empty()) {
        let start = symbols.len();
        for letter in letters(word) {
            let single = letter.parse::<char>().ok();
            let number = match single.and_then(|c| known.get_mut(c as usize)) {
                Some(slot) => *slot.get_or_insert_with(|| seen.intern(letter)),
                None => seen.intern(letter),
            };
            symbols.push(number);
        }
        sieve.add(start, symbols.len());
    }
    let (alphabet, ranks) = seen.items.into_sorted();
    for symbol in &mut symbols {
        *symbol = ranks[*symbol as usize] + 1;
    }
    (symbols, alphabet)
}

impl<S: Symbol> Lexicon<S> {
    /// One more than the greatest code.
    pub fn codes(&self) -> usize {
        self.first_code as usize + self.alphabet.len()
    }

    /// Makes codes small, for searches that index arrays by them.
    pub fn renumber_from_one(&mut self) {
        let shift = self.first_code - 1;
        self.first_code = 1;
        for symbol in &mut self.symbols {
            // The line breaks between the words have lower codes than any letter.
            *symbol = S::from_code((*symbol).into().saturating_sub(shift));
        }
    }

    /// The letter of a code that is not 0.
    fn letter(&self, symbol: S) -> &str {
        self.alphabet
            .get((symbol.into() - self.first_code) as usize)
    }

    pub fn spell(&self, symbols: &[S]) -> String {
        symbols.iter().map(|&symbol| self.letter(symbol)).collect()
    }

    pub fn spell_word(&self, word: Span) -> String {
        self.spell(word.of(&self.symbols))
    }

    pub fn prefer(&mut self, list: &WordList) {
        self.familiar = Some(list.iter().map(|word| self.cleaning.fold(word)).collect());
    }

    /// The letters of each word.
    pub fn spellings(&self) -> impl Iterator<Item = &[S]> {
        self.words.iter().map(|word| word.of(&self.symbols))
    }

    pub fn has_preferences(&self) -> bool {
        self.familiar.is_some()
    }

    pub fn is_unfamiliar(&self, word: Span) -> bool {
        self.has_preferences() && self.is_unfamiliar_text(&self.spell_word(word))
    }

    pub fn is_unfamiliar_text(&self, word: &str) -> bool {
        self.familiar
            .as_ref()
            .is_some_and(|familiar| !familiar.contains(word))
    }

    pub fn identity(&self, variant: Variant) -> Identity {
        let mut words = Vec::from_iter(self.spellings());
        words.dedup();
        let mut input = Fingerprinter::default();
        for word in words {
            input.text(&self.spell(word));
        }
        let rules = match variant {
            Variant::Prefix => "prefix",
            Variant::Ghost => "ghost",
            Variant::Superghost => "superghost",
            Variant::Superduperghost => "superduperghost",
            Variant::Xghost => "xghost",
            Variant::Spook => "spook",
        };
        Identity {
            game: "ghost".into(),
            rules: rules.into(),
            input: input.finish(),
        }
    }

    /// The checker of play from this fragment.
    pub fn examiner(
        &self,
        variant: Variant,
        fragment: &[S],
        convention: Convention,
    ) -> Box<dyn Examiner + '_> {
        let unused_codes = (0..self.first_code).map(|_| "");
        let game = BareGhost {
            variant: match variant {
                Variant::Prefix => GhostVariant::Prefix,
                Variant::Ghost => GhostVariant::Ghost,
                Variant::Superghost => GhostVariant::Superghost,
                Variant::Superduperghost => GhostVariant::Superduperghost,
                Variant::Xghost => GhostVariant::Xghost,
                Variant::Spook => GhostVariant::Spook,
            },
            misere: convention.is_misere(),
            words: self.spellings().collect(),
            alphabet: unused_codes.chain(self.alphabet.iter()).collect(),
        };
        Box::new(game.examiner(fragment.to_vec()))
    }

    /// The row of a fragment, with a word that it fits.
    pub fn row(&self, fragment: &[S], example: Span) -> Row {
        Row {
            example: Some(self.spell_word(example)),
            ..Row::named(self.spell(fragment))
        }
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

    /// The codes of a typed fragment. A letter that no word has gets code 0, which none has.
    pub fn encode(&self, typed: &str) -> Vec<S> {
        let code = |letter| match self.alphabet.find_sorted(letter) {
            Some(index) => S::from_code(index as u32 + self.first_code),
            None => S::default(),
        };
        letters(&self.cleaning.fold(typed)).map(code).collect()
    }

    /// Rows that are in the order of their codes, put in the order of their code points. The two
    /// differ only where a letter has marks of its own.
    pub fn in_natural_order(&self, rows: Rows) -> Rows {
        if self.alphabet.iter().any(has_marks) {
            rows.sorted()
        } else {
            rows
        }
    }
}
