//! The two founding problems, in their judges' own formats.
//!
//! An input holds any number of cases. As with `scanf`, any white space separates its items.

use std::fmt::Write;

use crate::collections::union_find::UnionFind;
use crate::error::{Error, Result, quote};
use crate::input::Input;
use crate::input::limits::MAX_VERTICES;
use crate::input::scan::read_pairs;
use crate::input::text::Text;
use crate::outcome::{Convention, Outcome};
use crate::rounds::{MAX_ROUNDS, Next, starter_outcome};
use crate::solve::forest::Forest;
use crate::solve::symbols::Span;
use crate::solve::trie::{Ending, Node, sort_words};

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
    let text = Text::decode(input)?;
    let (mut items, mut answers) = (Items { text: &text, at: 0 }, String::new());
    while items.has_more() {
        let vertices = items.number("the number of airports", MAX_VERTICES)? as u32;
        let start = items.number("the starting airport", vertices.into())? as u32;
        let first_edge = items.clone();
        let edges = items.edges(vertices)?;
        // Vertex 0 stands idle, which saves renumbering.
        let forest = Forest::peel(vertices as usize + 1, &edges)
            .ok_or_else(|| first_edge.find_fault(vertices))?;
        let verdicts = forest.verdicts(Convention::Normal);
        match verdicts
            .moves(start)
            .filter_map(|(to, wins)| wins.then_some(to))
            .min()
        {
            Some(to) => {
                writeln!(answers, "First player wins flying to airport {to}").expect("strings grow")
            }
            None => answers.push_str("First player loses\n"),
        }
    }
    Ok(answers)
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
    let text = Text::decode(input)?;
    let (mut items, mut answers) = (Items { text: &text, at: 0 }, String::new());
    let symbols = text.body.as_bytes();
    while items.has_more() {
        let count = items.number("the number of words", u32::MAX.into())?;
        let rounds = items.number("the number of rounds", MAX_ROUNDS)?;
        let mut words = (1..=count)
            .map(|index| items.word(index, count))
            .collect::<Result<Vec<_>>>()?;
        sort_words(symbols, &mut words);
        let root = Node {
            symbols,
            words: &words,
            depth: 0,
        };
        let outcome = |mover_wins| {
            Outcome::win_if(root.mover_wins(Ending {
                at_any_word: false,
                mover_wins,
            }))
        };
        let first_wins =
            starter_outcome(rounds, Next::Loser, outcome(false), || Ok(outcome(true)))?
                == Outcome::Win;
        answers.push_str(if first_wins { "First\n" } else { "Second\n" });
    }
    Ok(answers)
}

#[derive(Clone)]
struct Items<'a> {
    text: &'a Text,
    at: usize,
}

impl<'a> Items<'a> {
    /// Skips white space, which includes the Ctrl-Z that ends old DOS files.
    fn has_more(&mut self) -> bool {
        let rest = &self.text.body.as_bytes()[self.at..];
        self.at += rest.iter().take_while(|&&byte| byte <= b' ').count();
        self.at < self.text.body.len()
    }

    fn next(&mut self, what: impl FnOnce() -> String) -> Result<&'a str> {
        if !self.has_more() {
            let line = self.text.line_at(self.text.body.trim_end().len());
            let cause = format!("the input ends, but {} is missing", what());
            return Err(Error::Input {
                name: self.text.name.clone(),
                line: Some(line + 1),
                cause,
            });
        }
        let rest = &self.text.body[self.at..];
        let item = &rest[..rest
            .bytes()
            .position(|byte| byte <= b' ')
            .unwrap_or(rest.len())];
        self.at += item.len();
        Ok(item)
    }

    fn number(&mut self, what: &str, most: u64) -> Result<u64> {
        let item = self.next(|| what.to_owned())?;
        self.parse(item, what, most)
    }

    fn parse(&self, item: &str, what: &str, most: u64) -> Result<u64> {
        let number = item
            .parse()
            .ok()
            .filter(|number| (1..=most).contains(number));
        number.ok_or_else(|| {
            self.text.error_in(
                item,
                format!("{what} must be from 1 to {most}, not {}", quote(item)),
            )
        })
    }

    fn word(&mut self, index: u64, count: u64) -> Result<Span> {
        let item = self.next(|| format!("word {index} of {count}"))?;
        if !item.bytes().all(|byte| byte.is_ascii_lowercase()) {
            return Err(self.text.error_in(
                item,
                format!(
                    "word {index} of {count} must be of the letters a to z, not {}",
                    quote(item)
                ),
            ));
        }
        Ok(Span {
            start: self.text.offset_of(item) as u32,
            len: item.len() as u32,
        })
    }

    fn edge(&mut self, index: usize, vertices: u32) -> Result<[u32; 2]> {
        let mut end = || {
            let item = self.next(|| format!("flight {} of {}", index + 1, vertices - 1))?;
            Ok(self.parse(item, "an airport", vertices.into())? as u32)
        };
        Ok([end()?, end()?])
    }

    fn edges(&mut self, vertices: u32) -> Result<Vec<[u32; 2]>> {
        let (wanted, begin) = (vertices as usize - 1, self.clone());
        let mut edges = Vec::with_capacity(wanted.min((self.text.body.len() - self.at) / 4));
        while edges.len() < wanted {
            self.has_more();
            self.at += read_pairs(
                &self.text.body.as_bytes()[self.at..],
                b' ',
                wanted,
                &mut edges,
            );
            if edges.len() < wanted {
                edges.push(
                    self.edge(edges.len(), vertices)
                        .map_err(|_| begin.clone().find_fault(vertices))?,
                );
            }
        }
        let in_range = edges
            .as_flattened()
            .iter()
            .all(|end| (1..=vertices).contains(end));
        if in_range {
            Ok(edges)
        } else {
            Err(begin.find_fault(vertices))
        }
    }

    /// Reads the edges again, slowly, to name the first that is at fault.
    fn find_fault(mut self, vertices: u32) -> Error {
        let (mut edges, mut offsets) = (Vec::new(), Vec::new());
        for index in 0..vertices as usize - 1 {
            match self.edge(index, vertices) {
                Ok(edge) => edges.push(edge),
                Err(error) => return error,
            }
            offsets.push(self.at - 1);
        }
        let mut trees = UnionFind::new(vertices as usize + 1);
        let index = edges
            .iter()
            .position(|&[a, b]| !trees.join(a, b))
            .expect("edges that are no tree have a cycle");
        let [a, b] = edges[index];
        self.text.error_at(
            offsets[index],
            format!("the flight {a} {b} closes a cycle, but the flights must form a tree"),
        )
    }
}
