//! Bytes to text: packing, encodings and the limit on size.

use std::io::{self, Read};

use encoding_rs::{EUC_KR, ISO_2022_JP, KOI8_R, SHIFT_JIS, WINDOWS_1251};
use lastmove::{Ghost, Input, WordList};

use super::samples::{gzip, words};

const RUSSIAN: &str = "молоко\nсобака\nгород\nдерево\n";

#[test]
fn a_legacy_encoding_is_guessed_with_a_notice() {
    let bytes = WINDOWS_1251.encode(RUSSIAN).0;
    let list = WordList::read(Input::new("ru", bytes)).unwrap();
    assert!(list.iter().eq(RUSSIAN.lines()));
    let solver = Ghost::new(list).solver().unwrap();
    assert!(solver.notices()[0].contains("windows-1251"));
}

#[test]
fn an_encoding_may_be_named() {
    for (label, encoding, word) in [
        ("KOI8-R", KOI8_R, "молоко"),
        ("microsoft-cp1251", WINDOWS_1251, "молоко"),
        ("shift_jis", SHIFT_JIS, "りんご"),
        ("euc-kr", EUC_KR, "서울"),
    ] {
        let input = Input::new("w", encoding.encode(word).0).encoding(label);
        assert_eq!(words(WordList::read(input)), word, "{label}");
    }
}

#[test]
fn damaged_utf8_is_refused_with_its_line() {
    let damaged = [RUSSIAN.as_bytes(), b"\xff\n"].concat();
    let refusal = words(WordList::read(Input::new("ru", damaged)));
    assert!(refusal.starts_with("ru, line 5: these bytes are not UTF-8"));
}

#[test]
fn japanese_in_seven_bits_is_recognised() {
    let bytes = ISO_2022_JP.encode("りんご\nごりら\n").0;
    assert_eq!(
        words(WordList::read(Input::new("w", bytes))),
        "りんご ごりら"
    );
}

#[test]
fn other_escapes_leave_ascii_as_it_is() {
    let bold = "\x1b[1mcat";
    assert_eq!(words(WordList::read(Input::new("w", bold))), bold);
}

#[test]
fn a_size_past_the_limit_is_refused_at_once() {
    let error = Input::read("huge", io::empty(), Some(1 << 40)).unwrap_err();
    assert!(error.to_string().contains("limit of 1 GiB"));
}

/// The same bytes over and over.
struct Endless {
    bytes: Vec<u8>,
    at: usize,
}

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = (&self.bytes[self.at..]).read(buffer)?;
        self.at = (self.at + read) % self.bytes.len();
        Ok(read)
    }
}

#[test]
fn an_endless_gzip_stream_is_refused() {
    let bytes = gzip(&"\n".repeat(1 << 16));
    let error = Input::read("endless", Endless { bytes, at: 0 }, None).unwrap_err();
    assert!(error.to_string().contains("limit of 1 GiB"));
}
