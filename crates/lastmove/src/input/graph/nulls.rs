//! What databases and languages write where a vertex has no successor.

use std::borrow::Cow;

use crate::input::text::Text;

/// Whether a field of this text is such a mark. In quotes it is a name.
#[expect(
    clippy::ptr_arg,
    reason = "only a borrowed field has a place in the text"
)]
pub(super) fn is_null(field: &Cow<str>, text: &Text) -> bool {
    let Cow::Borrowed(
        mark @ ("NULL" | "null" | "\\N" | "None" | "none" | "N/A" | "NaN" | "nan" | "NA"),
    ) = field
    else {
        return false;
    };
    let before = &text.body[..text.offset_of(mark)];
    // Beside another code of two capitals, "NA" is Namibia or North America.
    let line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
    let is_code =
        |word: &str| word.len() == 2 && word.bytes().all(|byte| byte.is_ascii_uppercase());
    let earlier_words = || line.split(|c: char| !c.is_alphanumeric());
    let is_place = *mark == "NA" && earlier_words().any(is_code);
    // Beside another word in small letters, "none" is a word too, as in a word ladder.
    let is_word = |word: &str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_among_words = is_word(mark) && earlier_words().any(is_word);
    !before.ends_with('"') && !is_place && !is_among_words
}
