//! The numbers in a graph's file: labels, counts and indices.

use crate::answer::quote;
use crate::collections::labels::is_digits;

/// Labels of up to so many digits, written the plain way, are kept as numbers and never hashed.
const MAX_DIGITS: usize = 9;

/// Every [`plain_number`] is below this.
pub(super) const NUMBER_LIMIT: u32 = 10u32.pow(MAX_DIGITS as u32);

/// The value of a label that the value spells again: no sign, no leading zero and few digits.
pub(super) fn plain_number(label: &str) -> Option<u32> {
    let is_padded = label.len() > 1 && label.starts_with('0');
    if label.len() > MAX_DIGITS || !is_digits(label) || is_padded {
        return None;
    }
    let mut value = 0;
    for digit in label.bytes() {
        value = value * 10 + u32::from(digit - b'0');
    }
    Some(value)
}

/// The value of a label such as 3, 3.0 or 3.000e+00.
pub(super) fn whole_number(label: &str) -> Option<u32> {
    let value: f64 = label
        .starts_with(|c: char| c.is_ascii_digit())
        .then(|| label.parse().ok())??;
    (value.fract() == 0.0 && value < f64::from(NUMBER_LIMIT)).then_some(value as u32)
}

/// A count in a header. One too large for 64 bits is still a count, for the limit to refuse.
pub(super) fn parse_count(field: &str) -> Option<u64> {
    is_digits(field).then(|| field.parse().unwrap_or(u64::MAX))
}

/// Takes the two ends of an edge from `fields`, in a format that numbers vertices from 1.
pub(super) fn parse_ends<'a>(
    fields: &mut impl Iterator<Item = &'a str>,
    vertices: u32,
) -> Result<[u32; 2], String> {
    let from = parse_end(fields.next(), vertices)?;
    let to = parse_end(fields.next(), vertices)?;
    Ok([from, to])
}

pub(super) fn parse_end(field: Option<&str>, vertices: u32) -> Result<u32, String> {
    let field = field.ok_or("an edge needs two ends")?;
    match field.parse() {
        Ok(vertex) if (1..=vertices).contains(&vertex) => Ok(vertex),
        _ => Err(format!(
            "a vertex must be from 1 to {vertices}, not {}",
            quote(field)
        )),
    }
}
