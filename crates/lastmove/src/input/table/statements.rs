//! What a table says of itself above its rows: Excel's `sep=;`, and Anki's headers.

use super::comments::is_comment;
use super::rows::Separator;
use crate::input::text::Text;

#[derive(Debug, Default)]
pub(crate) struct Statements<'a> {
    pub separator: Option<Separator>,
    /// The offset at which the table begins.
    pub start: usize,
    /// The names of the columns, as a row would give them. It is empty if they have none.
    pub header: Option<&'a str>,
    /// The rows are Anki's notes, so they have neither a header nor a total.
    pub is_anki: bool,
    pub has_html: bool,
    /// The columns that Anki adds to a note's own fields.
    pub added_columns: Vec<usize>,
}

impl<'a> Statements<'a> {
    pub fn read(text: &'a Text) -> Self {
        let mut stated = Self {
            separator: text.is_sheet.then_some(Separator::Byte(b',')),
            ..Self::default()
        };
        // Lines stay untrimmed, as the separator may be a tab.
        let lines = text
            .body
            .split(['\n', '\r'])
            .map(|line| line.trim_matches(' '));
        for line in lines.filter(|line| !line.is_empty()) {
            if let Some(byte) = declared_by_excel(line) {
                stated.separator.get_or_insert(Separator::Byte(byte));
                stated.start = text.offset_of(line) + line.len();
            } else if stated.read_anki(line).is_some() {
                stated.start = text.offset_of(line) + line.len();
            } else if !is_comment(line) {
                break;
            }
        }
        stated.is_anki &= stated.header.is_none();
        stated
    }

    fn read_anki(&mut self, line: &'a str) -> Option<()> {
        let (key, value) = line.strip_prefix('#')?.split_once(':')?;
        match key.to_lowercase().as_str() {
            "separator" => self.separator = Some(Separator::Byte(named_separator(value)?)),
            "columns" => self.header = Some(value),
            "html" => self.has_html = value.trim().parse().ok()?,
            "guid column" | "notetype column" | "deck column" | "tags column" => {
                let number: usize = value.trim().parse().ok()?;
                self.added_columns.push(number.checked_sub(1)?);
            }
            "deck" | "notetype" => {}
            _ => return None,
        }
        self.is_anki = true;
        Some(())
    }
}

/// The separator of a line such as `sep=;`. Saving it again may add quotes, and empty cells.
fn declared_by_excel(line: &str) -> Option<u8> {
    let line = line.strip_prefix('"').unwrap_or(line);
    let (key, value) = line.split_at_checked("sep=".len())?;
    let (&separator, rest) = value.as_bytes().split_first()?;
    let is_padding = |byte: &u8| *byte == separator || b"\",;\t".contains(byte);
    let is_declared = key.eq_ignore_ascii_case("sep=") && separator.is_ascii();
    match value {
        "\\t" | "\\t\"" if is_declared => Some(b'\t'),
        _ => (is_declared && rest.iter().all(is_padding)).then_some(separator),
    }
}

fn named_separator(value: &str) -> Option<u8> {
    match (value.trim().to_lowercase().as_str(), value.as_bytes()) {
        ("tab", _) => Some(b'\t'),
        ("comma", _) => Some(b','),
        ("semicolon", _) => Some(b';'),
        ("space", _) => Some(b' '),
        ("pipe", _) => Some(b'|'),
        ("colon", _) => Some(b':'),
        (_, &[byte]) => Some(byte),
        _ => None,
    }
}
