//! Which encoding bytes are in, when they have no byte-order mark.
//!
//! `chardetng` guesses, and `encoding_rs` knows the names. What `docs/inputs.md` promises beyond
//! them is UTF-16 without a mark, an error for damaged UTF-8, and the names in Hunspell's files.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use quick_xml::events::Event;

/// Switches ISO-2022-JP to Japanese. That is the one legacy encoding that is valid ASCII.
const ESCAPE: u8 = 0x1b;

/// How much the detector gets past the plain opening. It is slow, as it tries every encoding.
const DETECTOR_BYTES: usize = 1 << 18;

/// How many pairs of bytes are enough to see UTF-16 in.
const UTF16_UNITS: usize = 2048;

/// Whether a byte is ASCII, and no sign of UTF-16 or ISO-2022-JP. It has no branch.
#[inline]
pub(super) fn is_plain_ascii(byte: u8) -> bool {
    (1..128).contains(&byte) & (byte != ESCAPE)
}

/// The encoding that has this name on the web, or in Hunspell's files.
pub(super) fn named(label: &str) -> Option<&'static Encoding> {
    let web_label = match label {
        "microsoft-cp1251" => "windows-1251",
        "TIS620-2533" => "tis-620",
        _ => label,
    };
    Encoding::for_label_no_replacement(web_label.as_bytes())
}

/// The legacy encoding that an XML declaration names.
pub(super) fn declared_in_xml(bytes: &[u8]) -> Option<&'static Encoding> {
    if !bytes.starts_with(b"<?xml") {
        return None;
    }
    let Ok(Event::Decl(declaration)) = quick_xml::Reader::from_reader(bytes).read_event() else {
        return None;
    };
    // A file that is saved again in a legacy encoding often goes on saying UTF-8 or UTF-16.
    named(&declaration.encoding()?.ok()?).filter(|stated| stated.output_encoding() != UTF_8)
}

/// The encoding, if the bytes leave no need to guess.
pub(super) fn evident(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some(utf16) = unmarked_utf16(bytes) {
        return Some(utf16);
    }
    // What has a NUL is refused in any encoding. ASCII may yet be ISO-2022-JP.
    let is_utf8 = bytes.contains(&0) || (!bytes.is_ascii() && is_mostly_utf8(bytes));
    is_utf8.then_some(UTF_8)
}

/// The likeliest encoding.
pub(super) fn guess(bytes: &[u8]) -> &'static Encoding {
    let opening = bytes.iter().take_while(|&&byte| is_plain_ascii(byte));
    let end = bytes.len().min(opening.count() + DETECTOR_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}

/// In any script, UTF-16 shows itself by line ends and spaces: each is a zero byte on one side.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let (units, odd_byte) = bytes.as_chunks::<2>();
    let units = &units[..units.len().min(UTF16_UNITS)];
    if !odd_byte.is_empty() || units.contains(&[0, 0]) {
        return None;
    }
    let is_ascii = |byte: u8| (b'\t'..=b'~').contains(&byte);
    let big = units.iter().filter(|u| u[0] == 0 && is_ascii(u[1])).count();
    let little = units.iter().filter(|u| u[1] == 0 && is_ascii(u[0])).count();
    // More than a stray NUL: over half of the line ends, reckoning one at least in 20 units.
    let line_ends = memchr::memchr_iter(b'\n', units.as_flattened()).count();
    if big.max(little) * 2 <= line_ends.max(units.len() / 20) {
        return None;
    }
    Some(if big > little { UTF_16BE } else { UTF_16LE })
}

/// Whether UTF-8 explains at least two characters beyond ASCII for each byte that it does not.
///
/// `chardetng` rules UTF-8 out at one damaged byte, and would turn the rest into nonsense.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    if Encoding::utf8_valid_up_to(bytes) == bytes.len() {
        return true;
    }
    let mut sound = 0;
    let mut damaged = 0;
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        damaged += chunk.invalid().len();
    }
    sound >= 2 * damaged
}
