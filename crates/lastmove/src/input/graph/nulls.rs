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
    let is_place = *mark == "NA" && line.split(|c: char| !c.is_alphanumeric()).any(is_code);
    !before.ends_with('"') && !is_place
}
