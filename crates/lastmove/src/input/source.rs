//! An input as it arrives: named bytes, perhaps packed.

use std::fmt;
use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

use super::limits::{MAX_BYTES, TOO_LARGE};
use crate::answer::{Error, Result};

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// The bytes of a file, and what is known about them.
///
/// They may be gzip, a workbook, or text in any encoding, and up to 1 GiB once unpacked.
/// The name stands in messages, and its extension helps to recognise the format.
#[derive(Clone)]
pub struct Input {
    pub(super) name: String,
    pub(super) bytes: Vec<u8>,
    pub(super) encoding: Option<String>,
    pub(super) hints: Hints,
    pub(super) threads: usize,
    pub(super) affixes: Option<Box<Input>>,
    /// The encoding that another file states for this one.
    pub(super) declared: Option<&'static encoding_rs::Encoding>,
}

/// What the user has said of an input, so that it is not guessed.
#[derive(Debug, Clone, Default)]
pub(crate) struct Hints {
    pub top: Option<Top>,
    pub has_footer: Option<bool>,
    pub sheet: Option<String>,
    pub keeps_attributes: bool,
    /// A third column is a value of an edge, and no further neighbour.
    pub has_edge_values: bool,
    /// The user has a way to say these things, so a message can name it.
    pub has_options: bool,
}

/// What stands at the top of a table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Top {
    Data,
    /// A header, perhaps under a title.
    Header,
    /// A title, and no header.
    Title,
}

impl Input {
    /// An input that is in memory already.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.into(),
            bytes: bytes.into(),
            encoding: None,
            hints: Hints {
                has_options: true,
                ..Hints::default()
            },
            threads: 1,
            affixes: None,
            declared: None,
        }
    }

    /// Reads a stream to its end. Given its `size`, this is faster and refuses too much at once.
    pub fn read(name: impl Into<String>, reader: impl Read, size: Option<u64>) -> Result<Self> {
        let name = name.into();
        match read_unpacked(reader, size.unwrap_or(0)) {
            Ok(bytes) => Ok(Self::new(name, bytes)),
            Err(cause) => Err(Error::input(&name, None, cause)),
        }
    }

    /// The bytes. [`read`](Self::read) has unpacked them if they were gzip.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Names the text's encoding, such as `windows-1251` or `shift_jis`, so that it is not guessed.
    #[must_use]
    pub fn encoding(mut self, label: impl Into<String>) -> Self {
        self.encoding = Some(label.into());
        self
    }

    /// Says whether a table's first row names its columns, so that this is not guessed.
    #[must_use]
    pub fn header(mut self, has_header: bool) -> Self {
        self.hints.top = Some(if has_header { Top::Header } else { Top::Data });
        self
    }

    /// Says that the first row is a title, and that no header follows it.
    #[must_use]
    pub fn title(mut self) -> Self {
        self.hints.top = Some(Top::Title);
        self
    }

    /// Says whether the last row is a total or a note, so that this is not guessed.
    #[must_use]
    pub fn footer(mut self, has_footer: bool) -> Self {
        self.hints.has_footer = Some(has_footer);
        self
    }

    /// Picks a workbook's sheet, by its name or its number from 1.
    #[must_use]
    pub fn sheet(mut self, name: impl Into<String>) -> Self {
        self.hints.sheet = Some(name.into());
        self
    }

    /// Keeps the further columns or attributes of a graph's edges, for
    /// [`Graph::attributes`](crate::Graph::attributes).
    #[must_use]
    pub fn keep_attributes(mut self, keeps: bool) -> Self {
        self.hints.keeps_attributes = keeps;
        self
    }

    /// For a graph whose edges have costs or colours: keeps their attributes, and takes a third column
    /// for one.
    #[must_use]
    pub fn with_edge_values(mut self) -> Self {
        self.hints.has_edge_values = true;
        self.keep_attributes(true)
    }

    /// For a further list, which no option says how to read.
    #[doc(hidden)]
    #[must_use]
    pub fn without_options(mut self) -> Self {
        self.hints.has_options = false;
        self
    }

    /// Lets this many threads read a large list of edges. What is read never depends on it.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads.max(1);
        self
    }

    /// Gives a Hunspell dictionary its `.aff` file, which states the encoding, and which stems are
    /// not words.
    #[must_use]
    pub fn affixes(mut self, affixes: Self) -> Self {
        self.affixes = Some(Box::new(affixes));
        self
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Input")
            .field("name", &self.name)
            .field("len", &self.bytes.len())
            .finish_non_exhaustive()
    }
}

/// Unpacks bytes if they are gzip, and holds them to the limit. An error is its cause.
pub(super) fn unpack(bytes: Vec<u8>) -> Result<Vec<u8>, String> {
    if bytes.starts_with(&GZIP_MAGIC) {
        return read_unpacked(bytes.as_slice(), 0);
    }
    if bytes.len() > MAX_BYTES {
        return Err(TOO_LARGE.into());
    }
    Ok(bytes)
}

/// Reads all of a stream, unpacking it if it is gzip. `size` is 0 if it is not known.
fn read_unpacked(reader: impl Read, size: u64) -> Result<Vec<u8>, String> {
    let too_many = MAX_BYTES as u64 + 1;
    if size >= too_many {
        return Err(TOO_LARGE.into());
    }
    let unreadable = |error: io::Error| format!("cannot read it: {error}");
    let mut reader = reader.take(too_many);
    // One byte spare, so that finding the end does not grow the buffer.
    let mut bytes = Vec::with_capacity(size as usize + 1);
    let mut opening = reader.by_ref().take(GZIP_MAGIC.len() as u64);
    opening.read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes == GZIP_MAGIC {
        bytes.clear();
        let result = gunzip(BufReader::new(GZIP_MAGIC.chain(&mut reader)), &mut bytes);
        // A stream that the limit cut short is too large, and not damaged.
        if reader.limit() > 0 {
            result.map_err(|error| format!("the gzip data is damaged or cut short: {error}"))?;
        }
    } else {
        reader.read_to_end(&mut bytes).map_err(unreadable)?;
    }
    if reader.limit() == 0 || bytes.len() > MAX_BYTES {
        return Err(TOO_LARGE.into());
    }
    Ok(bytes)
}

/// Unpacks each member in turn, up to the limit. Zeros may follow the last, as `zcat` allows.
fn gunzip(mut packed: impl BufRead, bytes: &mut Vec<u8>) -> io::Result<()> {
    while bytes.len() <= MAX_BYTES {
        let rest = packed.fill_buf()?;
        match rest.iter().take_while(|&&byte| byte == 0).count() {
            _ if rest.is_empty() => break,
            0 => {
                let room = MAX_BYTES + 1 - bytes.len();
                let mut member = GzDecoder::new(&mut packed).take(room as u64);
                member.read_to_end(bytes)?;
            }
            zeros => packed.consume(zeros),
        }
    }
    Ok(())
}
