//! How a canonical form is written: `-3/2`, `*3`, `^`, `1*`, `v2*`, `{2|-1/2}`.

use super::number::Dyadic;
use super::store::{Calculator, FormId, SIDES};
use super::tuning;
use crate::answer::Error;
use crate::solve::expansion::Stop;

/// A form shares its options, so its text can be vastly longer than it is.
const MOST_BYTES: usize = 1 << 20;

impl Calculator<'_, '_> {
    pub fn text(&mut self, form: FormId) -> Result<String, Stop> {
        if let Some((number, ups, star)) = self.as_number_up_star(form) {
            return Ok(number_up_star(number, ups, star.into()));
        }
        let mut sides = [Vec::new(), Vec::new()];
        let mut bytes = 0;
        for side in SIDES {
            for option in self.store.options(form, side).to_vec() {
                let text =
                    self.recurse(tuning::WORK_OF_SUM, |calculator| calculator.text(option))?;
                bytes += text.len();
                if bytes > MOST_BYTES {
                    let cause = "a value takes more than the limit of 1 MiB to write";
                    return Err(Error::Limit(cause.into()).into());
                }
                sides[side.index()].push(text);
            }
            sides[side.index()].sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        }
        Ok(format!("{{{}|{}}}", sides[0].join(","), sides[1].join(",")))
    }

    /// The terms of a form that is a number, some ups or downs, and a nimber.
    ///
    /// Takes off one up at a time: n ups are {0 | n − 1 ups and a star}, but ↑* is {0, * | 0}.
    pub(super) fn as_number_up_star(&self, mut form: FormId) -> Option<(Dyadic, i64, u32)> {
        let number = self.store.info(form).stops[0];
        let is_number = |form| self.store.as_number(form) == Some(number);
        let star_of = |form| self.store.star_of(form, number);
        let short = |ups, star| Some((number, ups, star));
        let mut ups = 0i64;
        loop {
            let flips = (ups & 1) as u32;
            if let Some(star) = star_of(form) {
                // {0|0} is a star, so no form of ups ends on the number itself.
                return short(ups, star ^ flips);
            }
            let options = SIDES.map(|side| self.store.options(form, side));
            let is_up_star = |both: &[FormId], one: &[FormId]| match (both, one) {
                (&[a, b], &[c]) => is_number(a) && star_of(b) == Some(1) && is_number(c),
                _ => false,
            };
            let step = match options {
                [left, right] if ups >= 0 && is_up_star(left, right) => {
                    return short(ups + 1, 1 ^ flips);
                }
                [left, right] if ups <= 0 && is_up_star(right, left) => {
                    return short(ups - 1, 1 ^ flips);
                }
                [&[left], &[right]] if ups >= 0 && is_number(left) => (1, right),
                [&[left], &[right]] if ups <= 0 && is_number(right) => (-1, left),
                _ => return None,
            };
            ups += step.0;
            form = step.1;
        }
    }
}

pub(super) fn number_up_star(number: Dyadic, ups: i64, star: u64) -> String {
    let counted = |sign: &str, count: u64| match count {
        0 => String::new(),
        1 => sign.to_owned(),
        _ => format!("{sign}{count}"),
    };
    let arrow = if ups > 0 { "^" } else { "v" };
    let small = counted(arrow, ups.unsigned_abs()) + &counted("*", star);
    if number == Dyadic::ZERO && !small.is_empty() {
        return small;
    }
    format!("{number}{small}")
}
