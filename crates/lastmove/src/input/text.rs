//! Bytes to text: any encoding in, composed UTF-8 out.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding, ISO_2022_JP, UTF_8, UTF_16BE, UTF_16LE};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::{GZIP_MAGIC, Input, MAX_BYTES, read_unpacked, scan, too_large};
use crate::error::{Error, Result, quote};

const ESCAPE: u8 = 0x1b;

/// A decoded input, free of NULs. Line ends stay as they were: LF, CRLF or CR.
///
/// Readers keep byte offsets. Lines are counted only when a message needs one.
#[derive(Debug)]
pub(crate) struct Text {
    pub name: String,
    pub body: String,
    pub header: Option<bool>,
    pub notices: Vec<String>,
}

impl Text {
    pub fn decode(input: Input) -> Result<Self> {
        let Input {
            name,
            mut bytes,
            encoding,
            header,
        } = input;
        let mut text = Self {
            name,
            body: String::new(),
            header,
            notices: Vec::new(),
        };
        if bytes.starts_with(&GZIP_MAGIC) {
            bytes = read_unpacked(&bytes[..], 0).map_err(|cause| text.error(cause))?;
        }
        if bytes.len() > MAX_BYTES {
            return Err(text.error(too_large()));
        }
        if encoding.is_none()
            && scan::all(&bytes, |byte| (1..128).contains(&byte) & (byte != ESCAPE))
        {
            text.body = String::from_utf8(bytes).expect("ASCII is UTF-8");
            return Ok(text);
        }
        let (encoding, mark) = text.choose_encoding(&bytes, encoding.as_deref())?;
        text.transcode(&bytes[mark..], encoding)?;
        drop(bytes);
        if let Some(at) = text.body.find('\0') {
            return Err(text.error_at(at, "there is a NUL character, so this is not plain text"));
        }
        if is_nfc_quick(text.body.chars()) != IsNormalized::Yes {
            text.body = text.body.nfc().collect();
        }
        if text.body.len() > MAX_BYTES {
            Err(text.error(too_large()))
        } else {
            Ok(text)
        }
    }

    /// The encoding, and the length of the byte-order mark.
    fn choose_encoding(
        &mut self,
        bytes: &[u8],
        label: Option<&str>,
    ) -> Result<(&'static Encoding, usize)> {
        let named = label.map(|label| {
            encoding_named(label).ok_or_else(|| {
                self.error(format!(
                    "{} is not a known encoding; try utf-8, windows-1251 or shift_jis",
                    quote(label)
                ))
            })
        });
        let named = named.transpose()?;
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(
                self.error("this is a zip archive or an office document; save the table as CSV")
            );
        }
        if let Some(marked) = Encoding::for_bom(bytes) {
            return Ok(marked);
        }
        if let Some(encoding) = named.or_else(|| unmarked_utf16(bytes)) {
            return Ok((encoding, 0));
        }
        // The one legacy encoding that is valid ASCII: an escape sequence switches to Japanese.
        if memchr::memmem::find(bytes, &[ESCAPE, b'$', b'B']).is_some() && bytes.is_ascii() {
            self.notice("not UTF-8, so read as ISO-2022-JP; --encoding names another");
            return Ok((ISO_2022_JP, 0));
        }
        if bytes.contains(&0) || is_mostly_utf8(bytes) {
            return Ok((UTF_8, 0));
        }
        if let Some(declared) = xml_encoding(bytes) {
            return Ok((declared, 0));
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        let first = bytes
            .iter()
            .position(|byte| !byte.is_ascii())
            .unwrap_or(0)
            .saturating_sub(64);
        let sample = &bytes[first..bytes.len().min(first + (1 << 18))];
        detector.feed(sample, first + sample.len() == bytes.len());
        let guess = detector.guess(None, Utf8Detection::Deny);
        self.notice(format!(
            "not UTF-8, so read as {}; --encoding names another",
            guess.name()
        ));
        Ok((guess, 0))
    }

    fn transcode(&mut self, mut bytes: &[u8], encoding: &'static Encoding) -> Result<()> {
        let mut decoder = encoding.new_decoder_without_bom_handling();
        loop {
            self.body.reserve(bytes.len() + 16);
            let (result, read) =
                decoder.decode_to_string_without_replacement(bytes, &mut self.body, true);
            bytes = &bytes[read..];
            match result {
                DecoderResult::InputEmpty => return Ok(()),
                DecoderResult::OutputFull => {}
                DecoderResult::Malformed(..) => {
                    let cause = format!(
                        "these bytes are not {} text; --encoding names another encoding",
                        encoding.name()
                    );
                    return Err(self.error_at(self.body.len(), cause));
                }
            }
        }
    }

    /// The name's extension in lower case, looking through `.gz`.
    pub fn extension(&self) -> String {
        let name = self.name.to_lowercase();
        let name = name.strip_suffix(".gz").unwrap_or(&name);
        name.rsplit_once('.')
            .map_or("", |(_, extension)| extension)
            .to_owned()
    }

    /// The lines that are not blank, trimmed.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.body
            .split(['\n', '\r'])
            .map(crate::labels::trim)
            .filter(|line| !line.is_empty())
    }

    /// The offset of a slice of the body.
    pub fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.body.as_ptr().addr()
    }

    pub fn line_at(&self, offset: usize) -> usize {
        let bytes = self.body.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', &bytes[..offset.min(bytes.len())]);
        1 + ends
            .filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'))
            .count()
    }

    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error::Input {
            name: self.name.clone(),
            line: None,
            cause: cause.into(),
        }
    }

    pub fn error_at(&self, offset: usize, cause: impl Into<String>) -> Error {
        Error::Input {
            name: self.name.clone(),
            line: Some(self.line_at(offset)),
            cause: cause.into(),
        }
    }

    /// An error on the line of `part`, a slice of the body.
    pub fn error_in(&self, part: &str, cause: impl Into<String>) -> Error {
        self.error_at(self.offset_of(part), cause)
    }

    pub fn notice(&mut self, sentence: impl AsRef<str>) {
        self.notices
            .push(format!("{}: {}", self.name, sentence.as_ref()));
    }
}

/// Knows the web's labels, and the spellings that Python and iconv add to them.
fn encoding_named(label: &str) -> Option<&'static Encoding> {
    let label = label.to_lowercase();
    let alias = match label.replace(['-', '_'], "").as_str() {
        "cp932" => "shift_jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        "utf8sig" => "utf-8",
        "utf16" | "utf16le" => "utf-16le",
        "utf16be" => "utf-16be",
        "macroman" => "macintosh",
        _ => &label,
    };
    [
        alias.to_owned(),
        alias.replace('_', "-"),
        alias.replace(['-', '_'], ""),
    ]
    .iter()
    .find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))
}

/// The encoding that an XML declaration names.
fn xml_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = std::str::from_utf8(
        bytes
            .strip_prefix(b"<?xml")?
            .split(|&byte| byte == b'>')
            .next()?,
    )
    .ok()?;
    let label = declaration
        .split_once("encoding")?
        .1
        .split(['"', '\''])
        .nth(1)?;
    encoding_named(label).map(Encoding::output_encoding)
}

/// In any script, UTF-16 shows itself by line ends and spaces: each is a zero byte on one side.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let sample = &bytes[..bytes.len().min(4096)];
    let (units, _) = sample.as_chunks::<2>();
    let ascii_units = |zero: usize| {
        units
            .iter()
            .filter(|unit| unit[zero] == 0 && (9..127).contains(&unit[1 - zero]))
            .count()
    };
    let (big, little) = (ascii_units(0), ascii_units(1));
    let line_ends = sample.iter().filter(|&&byte| byte == b'\n').count();
    let likely = bytes.len().is_multiple_of(2)
        && big.max(little) * 2 > line_ends.max(units.len() / 20)
        && !units.contains(&[0, 0]);
    likely.then_some(if big > little { UTF_16BE } else { UTF_16LE })
}

/// True also for UTF-8 with a few damaged bytes, which a guess would turn into nonsense.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    if Encoding::utf8_valid_up_to(bytes) == bytes.len() {
        return true;
    }
    let (mut good, mut bad) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        good += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        bad += chunk.invalid().len();
    }
    good >= 2 * bad
}
