//! What databases and languages write where a vertex has no successor.

use std::borrow::Cow;

use crate::answer::Result;
use crate::input::text::Text;

/// Whether a field of this text is such a mark. In quotes it is a name.
///
/// A mark that is spelled like the names before it may be one of them, and is refused.
#[expect(
    clippy::ptr_arg,
    reason = "only a borrowed field has a place in the text"
)]
pub(super) fn is_null(field: &Cow<str>, text: &Text) -> Result<bool> {
    let Cow::Borrowed(
        mark @ ("NULL" | "null" | "\\N" | "None" | "none" | "N/A" | "NaN" | "nan" | "NA"),
    ) = field
    else {
        return Ok(false);
    };
    let at = text.offset_of(mark);
    let before = &text.body[..at];
    if before.ends_with('"') {
        return Ok(false);
    }
    let line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
    let follows = |is_alike: fn(&str) -> bool| {
        let mut words = line.split(|c: char| !c.is_alphanumeric());
        words.any(is_alike)
    };
    let is_doubtful = match *mark {
        // Beside another code, this is Namibia or North America.
        "NA" => return Ok(!follows(is_code)),
        // No program writes this for a missing value, and a word ladder has it.
        "none" => return Ok(!follows(is_small_word)),
        "null" | "nan" => follows(is_small_word),
        "None" => follows(is_capitalised_word),
        _ => false,
    };
    if is_doubtful {
        let cause = format!(
            "{mark} can be read as a vertex, or as the lack of one; \
             put it in quotes, or leave it out"
        );
        return Err(text.error_at(at, cause));
    }
    Ok(true)
}

fn is_code(word: &str) -> bool {
    word.len() == 2 && word.bytes().all(|byte| byte.is_ascii_uppercase())
}

fn is_small_word(word: &str) -> bool {
    word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_lowercase())
}

fn is_capitalised_word(word: &str) -> bool {
    word.strip_prefix(|first: char| first.is_ascii_uppercase())
        .is_some_and(is_small_word)
}
