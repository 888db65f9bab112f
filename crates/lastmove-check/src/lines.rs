//! Reads a proof, which nobody vouches for, a line at a time.

use std::io::{BufRead, Read};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::examiner::{Result, refute, require};
use crate::format::{Header, ProofStep, VERSION};

/// The most bytes of the header, and of any other line besides its share for the game's size.
const HEADER_BYTES: usize = 4096;
const LINE_BYTES: usize = 4 << 20;
const BYTES_PER_THING: usize = 64;

const MOST_BLANK_LINES: usize = 100;

pub struct ProofLines<R> {
    reader: R,
    text: Vec<u8>,
    /// Of the line that was read last, from 1.
    pub number: usize,
    blanks: usize,
}

impl<R: BufRead> ProofLines<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader,
            text: Vec::new(),
            number: 0,
            blanks: 0,
        }
    }

    pub fn header(&mut self) -> Result<Header> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        require!(self.advance(HEADER_BYTES)?, "it is empty");
        let Versioned { version } = self.parse("the header of a proof")?;
        require!(
            (1..=VERSION).contains(&version),
            "it has version {version} of the format, and this release reads up to {VERSION}"
        );
        self.parse("the header of a proof")
    }

    /// The next step about a game of this size, unless the proof has ended.
    pub fn step(&mut self, size: usize) -> Result<Option<ProofStep>> {
        let most_bytes = LINE_BYTES.saturating_add(size.saturating_mul(BYTES_PER_THING));
        if !self.advance(most_bytes)? {
            return Ok(None);
        }
        self.parse("a step").map(Some)
    }

    /// Reads the next line that is not blank. Returns false at the end.
    fn advance(&mut self, most_bytes: usize) -> Result<bool> {
        loop {
            self.text.clear();
            self.number += 1;
            let mut limited = (&mut self.reader).take(most_bytes as u64);
            if let Err(error) = limited.read_until(b'\n', &mut self.text) {
                return refute(format!("it cannot be read: {error}"));
            }
            require!(
                self.text.len() < most_bytes,
                "the line is longer than {most_bytes} bytes, which no proof of this game needs"
            );
            if !self.text.trim_ascii().is_empty() || self.text.is_empty() {
                return Ok(!self.text.is_empty());
            }
            self.blanks += 1;
            require!(self.blanks <= MOST_BLANK_LINES, "too many lines are blank");
        }
    }

    fn parse<T: DeserializeOwned>(&self, what: &str) -> Result<T> {
        let byte_order_mark = "\u{feff}".as_bytes();
        let text = self
            .text
            .strip_prefix(byte_order_mark)
            .unwrap_or(&self.text);
        serde_json::from_slice(text).or_else(|error| {
            let error = error.to_string();
            let cause = error.split(" at line ").next().unwrap_or_default();
            let cause: String = cause.chars().take(120).collect();
            refute(format!("it is not {what}: {cause}"))
        })
    }
}
