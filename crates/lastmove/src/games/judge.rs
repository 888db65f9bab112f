//! The two founding problems, in their judges' own formats.
//!
//! An input holds one case or more. As with `scanf`, any white space separates its items.

use std::borrow::Cow;
use std::fmt::Write;

use crate::answer::{Convention, Error, Outcome, Result, quote};
use crate::collections::labels::plain_spacing;
use crate::collections::union_find::UnionFind;
use crate::input::Input;
use crate::input::limits::MAX_VERTICES;
use crate::input::pairs::Pairs;
use crate::input::text::Text;
use crate::question::{MAX_ROUNDS, Next, starter_outcome};
use crate::solve::forest::Forest;
use crate::solve::symbols::Span;
use crate::solve::trie::{EndRule, TrieNode, sort_words};

/// The shortest that an edge can be written: `1 2` and a blank.
const LEAST_EDGE_BYTES: usize = 4;

/// POJ 2599 and Timus 1045, "A funny game": geography on a tree. Returns a line for each case.
///
/// A case is `N K`, then N-1 edges of a tree on 1 to N; play starts from K.
///
/// ```
/// let input = lastmove::Input::new("sample", "3 2\n1 2\n2 3\n");
/// assert_eq!(lastmove::judge::poj2599(input)?, "First player wins flying to airport 1\n");
/// # Ok::<(), lastmove::Error>(())
/// ```
pub fn poj2599(input: Input) -> Result<String> {
    let text = decode(input)?;
    let mut items = Items::new(&text);
    let mut answers = String::new();
    while items.skip_blanks() {
        match least_winning_flight(&mut items)? {
            Some(to) => {
                writeln!(answers, "First player wins flying to airport {to}").expect("strings grow")
            }
            None => answers.push_str("First player loses\n"),
        }
    }
    Ok(answers)
}

/// Reads and solves one case of [`poj2599`].
fn least_winning_flight(items: &mut Items) -> Result<Option<u32>> {
    let vertices = items.number("the number of airports", MAX_VERTICES)? as u32;
    let start = items.number("the starting airport", vertices.into())? as u32;
    let at_first_edge = items.clone();
    // Vertex 0 stands idle, which saves renumbering.
    if let Some(edges) = items.edges(vertices)
        && let Some(forest) = Forest::peel(vertices as usize + 1, &edges)
    {
        let verdicts = forest.verdicts(Convention::Normal);
        let winning = verdicts.moves(start).filter(|&(_, wins)| wins);
        return Ok(winning.map(|(to, _)| to).min());
    }
    Err(at_first_edge.find_fault(vertices))
}

/// Codeforces 455B, "A Lot of Games": the prefix game over many rounds. Returns a line for each case.
///
/// A case is `n k`, then n words of the letters a to z. The loser of a round starts the next, and
/// the winner of round k wins.
///
/// ```
/// let input = lastmove::Input::new("sample", "2 1000000000000000000\nabc\nde\n");
/// assert_eq!(lastmove::judge::cf455b(input)?, "First\n");
/// # Ok::<(), lastmove::Error>(())
/// ```
pub fn cf455b(input: Input) -> Result<String> {
    let text = decode(input)?;
    let mut items = Items::new(&text);
    let mut answers = String::new();
    while items.skip_blanks() {
        let first_wins = outcome_of_match(&mut items)? == Outcome::Win;
        answers.push_str(if first_wins { "First\n" } else { "Second\n" });
    }
    Ok(answers)
}

/// Reads and solves one case of [`cf455b`], for the first player.
fn outcome_of_match(items: &mut Items) -> Result<Outcome> {
    let symbols = items.text.body.as_bytes();
    let count = items.number("the number of words", u32::MAX.into())?;
    let rounds = items.number("the number of rounds", MAX_ROUNDS)?;
    let mut words = Vec::new();
    for number in 1..=count {
        words.push(items.word(number, count)?);
    }
    sort_words(symbols, &mut words);
    let root = TrieNode {
        symbols,
        words: &words,
        depth: 0,
    };
    let normal = EndRule {
        at_any_word: false,
        mover_wins: false,
    };
    let misere = EndRule {
        at_any_word: false,
        mover_wins: true,
    };
    let outcome = |ending| Outcome::win_if(root.mover_wins(ending));
    starter_outcome(rounds, Next::Loser, outcome(normal), || Ok(outcome(misere)))
}

/// The input, with plain spaces in place of those that a web page has.
fn decode(input: Input) -> Result<Text> {
    let mut text = Text::decode(input)?;
    if let Cow::Owned(plain) = plain_spacing(&text.body) {
        text.body = plain;
    }
    if text.body.bytes().all(is_blank) {
        return Err(text.error("it is empty; there is no case to judge"));
    }
    Ok(text)
}

/// White space, which includes the Ctrl-Z that ends old DOS files.
fn is_blank(byte: u8) -> bool {
    byte <= b' '
}

/// Reads the items of an input, which stand between blanks.
#[derive(Clone)]
struct Items<'a> {
    text: &'a Text,
    /// Where reading goes on.
    at: usize,
}

impl<'a> Items<'a> {
    fn new(text: &'a Text) -> Self {
        Self { text, at: 0 }
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.body.as_bytes()[self.at..]
    }

    /// Returns whether an item follows.
    fn skip_blanks(&mut self) -> bool {
        self.at += self.rest().iter().take_while(|&&b| is_blank(b)).count();
        self.at < self.text.body.len()
    }

    /// The next item. `what` names it, should it be missing.
    fn next(&mut self, what: impl FnOnce() -> String) -> Result<&'a str> {
        if !self.skip_blanks() {
            let last_line = self.text.line_at(self.text.body.trim_end().len());
            let cause = format!("the input ends, but {} is missing", what());
            return Err(Error::input(&self.text.name, Some(last_line + 1), cause));
        }
        let start = self.at;
        let rest = self.rest();
        self.at += rest.iter().position(|&b| is_blank(b)).unwrap_or(rest.len());
        Ok(&self.text.body[start..self.at])
    }

    /// A number from 1 to `most`.
    fn number(&mut self, what: &str, most: u64) -> Result<u64> {
        let item = self.next(|| what.to_owned())?;
        self.parse(item, what, most)
    }

    fn parse(&self, item: &str, what: &str, most: u64) -> Result<u64> {
        match item.parse() {
            Ok(number) if (1..=most).contains(&number) => Ok(number),
            _ => {
                let cause = format!("{what} must be from 1 to {most}, not {}", quote(item));
                Err(self.text.error_in(item, cause))
            }
        }
    }

    fn word(&mut self, number: u64, count: u64) -> Result<Span> {
        let item = self.next(|| format!("word {number} of {count}"))?;
        if !item.bytes().all(|byte| byte.is_ascii_lowercase()) {
            let cause = format!(
                "word {number} of {count} must be of the letters a to z, not {}",
                quote(item)
            );
            return Err(self.text.error_in(item, cause));
        }
        Ok(Span {
            start: self.text.offset_of(item) as u32,
            len: item.len() as u32,
        })
    }

    /// The edge at `index`, from 0, of a tree on 1 to `vertices`.
    fn edge(&mut self, index: usize, vertices: u32) -> Result<[u32; 2]> {
        let mut edge = [0; 2];
        for end in &mut edge {
            let item = self.next(|| format!("flight {} of {}", index + 1, vertices - 1))?;
            *end = self.parse(item, "an airport", vertices.into())? as u32;
        }
        Ok(edge)
    }

    /// The edges of a tree on 1 to `vertices`, read quickly. If it fails, `find_fault` says why.
    fn edges(&mut self, vertices: u32) -> Option<Vec<[u32; 2]>> {
        let wanted = vertices as usize - 1;
        let mut edges = Vec::with_capacity(wanted.min(self.rest().len() / LEAST_EDGE_BYTES));
        while edges.len() < wanted {
            self.skip_blanks();
            let mut pairs = Pairs::new(self.rest(), b' ');
            pairs.read(&mut edges, wanted);
            self.at += pairs.bytes_read();
            if edges.len() < wanted {
                edges.push(self.edge(edges.len(), vertices).ok()?);
            }
        }
        let is_vertex = |end: &u32| (1..=vertices).contains(end);
        let are_in_range = edges.as_flattened().iter().all(is_vertex);
        are_in_range.then_some(edges)
    }

    /// Reads edges that are no tree again, slowly, to name the first that is at fault. One that
    /// cannot be read outranks one that closes a cycle.
    fn find_fault(mut self, vertices: u32) -> Error {
        let mut edges = Vec::new();
        for index in 0..vertices as usize - 1 {
            match self.edge(index, vertices) {
                Ok(edge) => edges.push((edge, self.at - 1)),
                Err(error) => return error,
            }
        }
        let mut trees = UnionFind::new(vertices as usize + 1);
        for ([a, b], at) in edges {
            if !trees.join(a, b) {
                let cause =
                    format!("the flight {a} {b} closes a cycle, but the flights must form a tree");
                return self.text.error_at(at, cause);
            }
        }
        unreachable!("edges that are no tree have a cycle")
    }
}
