//! Bytes to text: any encoding in, composed UTF-8 out.

use encoding_rs::{Encoding, UTF_8};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::limits::{MAX_BYTES, TOO_LARGE};
use super::pairs::PART_BYTES;
use super::source::{Input, unpack};
use super::text::Text;
use super::{encoding, scan, sheet};
use crate::answer::{Error, Message, Result, quote, with_options};
use crate::machine::threads::share_out;
use crate::message;

fn is_plain_ascii(bytes: &[u8], threads: usize) -> bool {
    let is_plain = |part| scan::all(part, encoding::is_plain_ascii);
    !share_out(threads, bytes.chunks(PART_BYTES), is_plain).contains(&false)
}

impl Text {
    /// As [`decode`](Self::decode), but a workbook gives one of its sheets.
    pub fn decode_table(mut input: Input) -> Result<Self> {
        let refuse = |cause: Message| Error::input(&input.name, None, cause);
        input.bytes = unpack(input.bytes).map_err(|cause| refuse(cause.into()))?;
        let (wanted, has_options) = (input.hints.sheet.as_deref(), input.hints.has_options);
        let is_sheet = sheet::is_workbook(&input.bytes);
        if is_sheet {
            let csv = sheet::to_csv(&input.bytes, wanted, has_options).map_err(refuse)?;
            input.bytes = csv.into_bytes();
            input.encoding = Some(UTF_8.name().into());
        } else if wanted.is_some() {
            return Err(refuse(with_options("[sheet] needs a workbook")));
        }
        Ok(Self {
            is_sheet,
            ..Self::decode(input)?
        })
    }

    pub fn decode(input: Input) -> Result<Self> {
        let mut text = Self {
            name: input.name,
            body: String::new(),
            hints: input.hints,
            is_sheet: false,
            threads: input.threads,
            notices: Vec::new(),
        };
        let bytes = unpack(input.bytes).map_err(|cause| text.error(cause))?;
        // Most large inputs are plain ASCII, which needs neither a guess nor a copy.
        if input.encoding.is_none() && is_plain_ascii(&bytes, text.threads) {
            // SAFETY: all bytes are ASCII, which is UTF-8.
            text.body = unsafe { String::from_utf8_unchecked(bytes) };
            return Ok(text);
        }
        let (encoding, mark_len) =
            text.choose_encoding(&bytes, input.encoding.as_deref(), input.declared)?;
        text.transcode(&bytes[mark_len..], encoding)?;
        // Composing may copy the text once more.
        drop(bytes);
        if let Some(at) = text.body.find('\0') {
            return Err(text.error_at(at, "there is a NUL character, so this is not plain text"));
        }
        if is_nfc_quick(text.body.chars()) != IsNormalized::Yes {
            text.body = text.body.nfc().collect();
        }
        if text.body.len() > MAX_BYTES {
            return Err(text.error(TOO_LARGE));
        }
        Ok(text)
    }

    /// The encoding, and the length of the byte-order mark. A mark outranks the user's `label`.
    fn choose_encoding(
        &mut self,
        bytes: &[u8],
        label: Option<&str>,
        declared: Option<&'static Encoding>,
    ) -> Result<(&'static Encoding, usize)> {
        let named = label.map(|label| self.look_up(label)).transpose()?;
        if sheet::is_workbook(bytes) {
            let cause = "this is a zip archive or an office document; save it as plain text";
            return Err(self.error(cause));
        }
        if let Some((marked, mark_len)) = Encoding::for_bom(bytes) {
            if named.is_some_and(|named| named != marked) {
                let name = marked.name();
                self.notice(format!("read as {name}, since its byte-order mark says so"));
            }
            return Ok((marked, mark_len));
        }
        let declared = declared.or_else(|| encoding::declared_in_xml(bytes));
        if let Some(known) = named.or_else(|| encoding::evident(bytes)).or(declared) {
            return Ok((known, 0));
        }
        let guess = encoding::guess(bytes);
        if guess != UTF_8 {
            let name = guess.name();
            self.notice(message!(
                "not UTF-8, so read as {name}; ",
                with_options("[encoding] names another")
            ));
        }
        Ok((guess, 0))
    }

    fn look_up(&self, label: &str) -> Result<&'static Encoding> {
        encoding::named(label).ok_or_else(|| {
            self.error(format!(
                "{} is not a known encoding; try utf-8, windows-1251 or shift_jis",
                quote(label)
            ))
        })
    }

    fn transcode(&mut self, bytes: &[u8], encoding: &'static Encoding) -> Result<()> {
        let (body, is_damaged) = encoding.decode_without_bom_handling(bytes);
        self.body = body.into_owned();
        if is_damaged && let Some(at) = self.body.find(char::REPLACEMENT_CHARACTER) {
            let cause = message!(
                format!("these bytes are not {} text; ", encoding.name()),
                with_options("[encoding] names another encoding")
            );
            return Err(self.error_at(at, cause));
        }
        Ok(())
    }
}
