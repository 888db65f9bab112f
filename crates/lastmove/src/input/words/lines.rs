//! Plain lists, with one entry a line.

use super::headers::{could_be_header, first_row_is_a_word};
use super::list::WordList;
use super::tally::Tally;
use crate::answer::quote;
use crate::collections::labels::trim;
use crate::input::scan;
use crate::input::table::comments::{is_comment, starts_with_tag, without_comment};
use crate::input::table::sample::SAMPLE_ROWS;
use crate::input::text::Text;

/// Lines with so many words, on average, are more likely lists than names.
const CROWDED_LINE_WORDS: usize = 4;

/// What people put between the words of a line, beside spaces.
const LIST_MARKS: [char; 6] = [',', ';', '|', '、', '，', '；'];

/// Reads the list. A body that needs no cleaning is taken from `text`, which saves a copy.
pub(super) fn read(text: &mut Text, list: &mut WordList) {
    if text.header.is_none()
        && let Some(first) = text.lines().next()
        && could_be_header(first)
    {
        list.notice(first_row_is_a_word(first));
    }
    let has_header = text.header == Some(true);
    let is_plain = |byte: u8| byte.is_ascii_lowercase() | (byte == b'\n') | (byte == b'\r');
    if !has_header && scan::all(text.body.as_bytes(), is_plain) {
        list.text = std::mem::take(&mut text.body);
        list.is_plain = true;
        return;
    }
    let mut tags = Tally::default();
    let lines = text.lines().filter(|line| {
        if starts_with_tag(line) && !line.contains(' ') {
            tags.add(line);
        }
        !is_comment(line)
    });
    for line in lines.skip(usize::from(has_header)) {
        let entry = trim(without_comment(line).trim_end_matches([',', ';', ' ', '\t']));
        match inside_quotes(entry) {
            Some(quoted) => list.push(&trim(quoted).replace("\"\"", "\"")),
            None => list.push(entry),
        }
    }
    if let Some(what) = tags.describe("line", "lines") {
        list.notice(format!(
            "read as comments {what}; put an entry with # in quotes"
        ));
    }
    doubt_crowded_lines(list);
}

/// Points out a list whose words seem to run along its lines.
fn doubt_crowded_lines(list: &mut WordList) {
    let mut sample: Vec<&str> = list.iter().take(SAMPLE_ROWS).collect();
    // These mark a word with a note, which each game has its own notice for.
    sample.retain(|entry| !entry.contains([':', '：', '(', '（']));
    let words = sample
        .iter()
        .flat_map(|entry| entry.split(|c: char| c.is_whitespace() || LIST_MARKS.contains(&c)))
        .filter(|word| !word.is_empty())
        .count();
    let is_crowded = match sample.len() {
        0 => false,
        1 => words > 1,
        entries => words >= entries * CROWDED_LINE_WORDS,
    };
    if is_crowded {
        list.notice(format!(
            "read each line as one entry, such as {}; give every word a line of its own",
            quote(sample[0])
        ));
    }
}

fn inside_quotes(entry: &str) -> Option<&str> {
    entry.strip_prefix('"')?.strip_suffix('"')
}
