//! CC-CEDICT, whose lines are like `鷹架 鹰架 [ying1 jia4] /scaffold/`.

use super::list::{Entry, WordList};
use crate::answer::{Result, quote, with_options};
use crate::input::text::Text;

/// The word in traditional and in simplified characters, and its pinyin.
fn parse(line: &str) -> Option<([&str; 2], &str)> {
    let (words, rest) = line.split_once('[')?;
    let (traditional, simplified) = words.trim_end().split_once(char::is_whitespace)?;
    let (pinyin, glosses) = rest.split_once(']')?;
    let are_words = !simplified.trim_start().contains(char::is_whitespace);
    let words = [traditional, simplified.trim_start()];
    (are_words && glosses.contains('/')).then(|| (words, pinyin.trim_start_matches('[')))
}

fn entries(text: &Text) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.starts_with('#'))
}

pub(super) fn looks_like(text: &Text) -> bool {
    entries(text).next().and_then(parse).is_some()
}

/// `script` is a column, by its name or its number.
pub(super) fn read(text: &Text, script: Option<&str>, list: &mut WordList) -> Result<()> {
    let column = match script.map(str::to_lowercase).as_deref() {
        Some("traditional" | "1") => 0,
        Some("simplified" | "2") | None => 1,
        Some(other) => {
            let other = quote(other);
            let cause =
                format!("there is no column {other}; it has \"traditional\" and \"simplified\"");
            return Err(text.error(cause));
        }
    };
    if script.is_none() && text.hints.has_options {
        list.notice(with_options(
            "read the simplified characters; [column=traditional] reads the others",
        ));
    }
    for line in entries(text) {
        let cause = "expected a line of CC-CEDICT: two spellings, [pinyin] and /a gloss/";
        let (words, reading) = parse(line).ok_or_else(|| text.error_in(line, cause))?;
        list.push_detailed(Entry {
            word: words[column],
            head: "",
            tail: "",
            reading,
        });
    }
    Ok(())
}
