//! Reads the rules of heap games, and lists of heaps.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::range::TakeRange;
use super::rules::{MAX_HEAP, MAX_TAKES, Rule, Start};
use crate::answer::{Error, Result, quote};
use crate::collections::labels::read_count;
use crate::solve::octal::{Repetition, Take, Takes};

/// What stands between commas or spaces.
fn items(text: &str) -> impl Iterator<Item = &str> {
    let items = text
        .trim_matches(['[', ']', '{', '}'])
        .split([',', ' ', '\t']);
    items.filter(|item| !item.is_empty())
}

/// Heaps and ranges of them, such as `3,5..9`. There is at least one.
pub(super) fn heap_ranges(text: &str) -> Option<Vec<RangeInclusive<u64>>> {
    let heap = |text: &str| read_count(text).filter(|&heap| heap <= MAX_HEAP);
    let mut ranges = Vec::new();
    for item in items(text) {
        let (first, last) = item.split_once("..").unwrap_or((item, item));
        ranges.push(Some(heap(first)?..=heap(last)?).filter(|range| !range.is_empty())?);
    }
    (!ranges.is_empty()).then_some(ranges)
}

/// A start as it is typed.
pub(super) fn start(rule: &Rule, text: &str) -> Result<Start> {
    let cause =
        "heaps are numbers from 0 to 10^18 or ranges such as 5..9, between commas or spaces";
    rule.start(&heap_ranges(text).ok_or_else(|| Error::start(text, cause, Vec::new()))?)
}

pub(super) fn rule(text: &str) -> Result<Rule> {
    let lower = text.trim().to_lowercase();
    let rule = match lower.as_str() {
        "nim" => Ok(Rule::Nim),
        "wythoff" => Ok(Rule::Wythoff),
        "staircase" => Ok(Rule::Staircase),
        "kayles" => code("0.77").map(Rule::Takes),
        "dawson" => code("0.137").map(Rule::Takes),
        "officers" => code("0.6").map(Rule::Takes),
        "grundy" => code("4.").map(|takes| {
            Rule::Takes(Takes {
                unequal: true,
                ..takes
            })
        }),
        other => match other.strip_prefix("subtract:") {
            Some(set) => subtraction_game(set),
            None => code(other).map(Rule::Takes),
        },
    };
    let refuse =
        |cause: &str| Error::Rules(format!("{} is not a rule: {cause}", quote(text)).into());
    match rule.map_err(refuse)? {
        Rule::Takes(takes) if takes.takes.len() > MAX_TAKES => Err(refuse(&format!(
            "the limit is {MAX_TAKES} ways to take stones, or a single range of any size"
        ))),
        rule => Ok(rule),
    }
}

/// Numbers and ranges, as in `1,3,10-20`. Of a set that is too large, one too many are kept.
fn subtraction_game(text: &str) -> Result<Rule, &'static str> {
    const HINT: &str = "list positive numbers or ranges, as in subtract:1,3,4 or subtract:1-5";
    let is_allowed = |number: &u64| (1..=MAX_HEAP).contains(number);
    let number = |text: &str| read_count(text).filter(is_allowed).ok_or(HINT);
    let mut ranges = Vec::new();
    for item in items(text) {
        let ends = item.split_once("..").or(item.split_once('-'));
        let (first, last) = ends.unwrap_or((item, item));
        let (least, most) = (number(first)?, number(last)?);
        if least > most {
            return Err("a range goes from its least number to its greatest, as in subtract:1-5");
        }
        ranges.push(TakeRange { least, most });
    }
    match ranges[..] {
        [] => return Err(HINT),
        [range] => return Ok(Rule::Range(range)),
        _ => {}
    }
    let mut set = BTreeSet::new();
    for range in ranges {
        set.extend((range.least..=range.most).take(MAX_TAKES + 1));
        if set.len() > MAX_TAKES {
            break;
        }
    }
    Ok(Rule::Takes(Takes::subtracting(set)))
}

fn code(code: &str) -> Result<Takes, &'static str> {
    const FORM: &str = "a code is 0, 4, 8 or C, a point, and digits from 0 to F, of which the last may \
                        stand in brackets to repeat for ever";
    let (whole, fraction) = code.split_once('.').ok_or(
        "try nim, subtract:1,3,4, a code such as 0.77, kayles, dawson, officers, grundy, wythoff or \
         staircase",
    )?;
    let (once, repeated) = match fraction.split_once('[') {
        Some((once, rest)) => {
            let repeated = rest.strip_suffix(']').filter(|digits| !digits.is_empty());
            (once, repeated.ok_or(FORM)?)
        }
        None => (fraction, ""),
    };
    if !matches!(whole, "" | "0" | "4" | "8" | "c") {
        return Err(FORM);
    }
    let mut takes = Vec::new();
    for (digit, stones) in format!("{whole:0>1}{once}{repeated}").chars().zip(0..) {
        let digit = digit.to_digit(16).ok_or(FORM)?;
        if digit != 0 {
            let leaves = [1, 2, 4, 8].map(|bit| digit & bit != 0);
            takes.push(Take { stones, leaves });
        }
    }
    let first = 1 + once.len() as u64;
    let repeats = takes.iter().any(|take| take.stones >= first);
    Ok(Takes {
        takes,
        repetition: repeats.then_some(Repetition {
            first,
            period: repeated.len() as u64,
        }),
        unequal: false,
        misere: false,
    })
}
