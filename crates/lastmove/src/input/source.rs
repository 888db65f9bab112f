//! An input as it arrives: named bytes, perhaps packed.

use std::fmt;
use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

use super::limits::{MAX_BYTES, TOO_LARGE};
use crate::answer::{Error, Result};

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// The bytes of a file, and what is known about them.
///
/// They may be gzip, in UTF-8, UTF-16 or a legacy encoding, and up to 1 GiB once unpacked.
/// The name stands in messages, and its extension helps to recognise the format.
#[derive(Clone)]
pub struct Input {
    pub(super) name: String,
    pub(super) bytes: Vec<u8>,
    pub(super) encoding: Option<String>,
    pub(super) header: Option<bool>,
    pub(super) threads: usize,
    pub(super) affixes: Option<Box<Input>>,
    /// The encoding that another file states for this one.
    pub(super) declared: Option<&'static encoding_rs::Encoding>,
}

impl Input {
    /// An input that is in memory already.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.into(),
            bytes: bytes.into(),
            encoding: None,
            header: None,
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
        self.header = Some(has_header);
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
        let mut unpacked = MultiGzDecoder::new(GZIP_MAGIC.chain(&mut reader)).take(too_many);
        let result = unpacked.read_to_end(&mut bytes);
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
