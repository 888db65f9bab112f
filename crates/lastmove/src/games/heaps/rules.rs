//! The bare rules of heap games: reading them, and which moves are legal.

use std::collections::BTreeSet;

use crate::answer::{Error, Result, quote};
use crate::solve::octal::{Take, Takes};

pub(super) const MAX_HEAP: u64 = 1_000_000_000_000_000_000;

/// The most digits of an octal code, and the most numbers in a subtraction set.
const MAX_TAKES: usize = 10_000;

/// Moves are listed while they, and the heaps that they leave in all, are no more than these.
const MOST_MOVES: u64 = 100_000;
const MOST_HEAPS: u64 = 4_000_000;

#[derive(Debug, Clone)]
pub(super) enum Rule {
    Nim,
    Wythoff,
    Takes(Takes),
}

/// Heaps in ascending order, none of them empty.
pub(super) type Position = Vec<u64>;

pub(super) fn position(heaps: impl IntoIterator<Item = u64>) -> Position {
    let mut heaps: Vec<u64> = heaps.into_iter().filter(|&heap| heap > 0).collect();
    heaps.sort_unstable();
    heaps
}

pub(super) fn name(heaps: &[u64]) -> String {
    if heaps.is_empty() {
        return "0".into();
    }
    let heaps: Vec<_> = heaps.iter().map(u64::to_string).collect();
    heaps.join(",")
}

/// The two largest heaps, with empty ones put back.
pub(super) fn pair(heaps: &[u64]) -> [u64; 2] {
    match *heaps {
        [] => [0, 0],
        [only] => [0, only],
        [.., small, large] => [small, large],
    }
}

/// What stands between commas or spaces.
fn items(text: &str) -> impl Iterator<Item = &str> {
    let items = text
        .trim_matches(['[', ']', '{', '}'])
        .split([',', ' ', '\t']);
    items.filter(|item| !item.is_empty())
}

/// Numbers between commas or spaces, of which there is at least one.
fn numbers(text: &str) -> Option<Vec<u64>> {
    let mut numbers = Vec::new();
    for item in items(text) {
        numbers.push(item.parse().ok().filter(|&number| number <= MAX_HEAP)?);
    }
    (!numbers.is_empty()).then_some(numbers)
}

/// The position after one heap gives way to up to two.
pub(super) fn replaced(heaps: &[u64], index: usize, left: [u64; 2]) -> Position {
    let others = heaps[..index].iter().chain(&heaps[index + 1..]);
    position(others.copied().chain(left))
}

/// The index of the first heap of each size.
pub(super) fn distinct(heaps: &[u64]) -> impl Iterator<Item = usize> {
    (0..heaps.len()).filter(|&index| index == 0 || heaps[index - 1] != heaps[index])
}

/// The sizes that the smaller heap left by a take can have. 0 stands for no split.
fn smaller_sizes(takes: &Takes, take: &Take, heap: u64) -> std::ops::Range<u64> {
    let Some(rest) = heap.checked_sub(take.stones) else {
        return 0..0;
    };
    let [may_empty, may_leave_one, may_split] = take.leaves;
    let may_stay_whole = if rest == 0 { may_empty } else { may_leave_one };
    let largest = if may_split {
        rest.saturating_sub(takes.unequal.into()) / 2
    } else {
        0
    };
    u64::from(!may_stay_whole)..largest + 1
}

/// What may be left of a heap, where the smaller heap of a split is at most `most_smaller`.
pub(super) fn leftovers(
    takes: &Takes,
    heap: u64,
    most_smaller: u64,
) -> impl Iterator<Item = [u64; 2]> {
    takes.takes.iter().flat_map(move |take| {
        let sizes =
            smaller_sizes(takes, take, heap).take_while(move |&smaller| smaller <= most_smaller);
        sizes.map(move |smaller| [smaller, heap - take.stones - smaller])
    })
}

impl Rule {
    pub fn parse(text: &str) -> Result<Self> {
        let lower = text.trim().to_lowercase();
        let takes = match lower.as_str() {
            "nim" => return Ok(Self::Nim),
            "wythoff" => return Ok(Self::Wythoff),
            "kayles" => octal_code("0.77"),
            "dawson" => octal_code("0.137"),
            "officers" => octal_code("0.6"),
            "grundy" => octal_code("4."),
            other => match other.strip_prefix("subtract:") {
                Some(set) => subtraction_set(set),
                None => octal_code(other),
            },
        };
        let refuse =
            |cause: &str| Error::Rules(format!("{} is not a rule: {cause}", quote(text)).into());
        let takes = takes.map_err(refuse)?;
        if takes.len() > MAX_TAKES {
            let cause = format!("the limit is {MAX_TAKES} ways to take stones");
            return Err(refuse(&cause));
        }
        Ok(Self::Takes(Takes {
            takes,
            unequal: lower == "grundy",
            misere: false,
        }))
    }

    /// The same for all spellings of one rule.
    pub fn description(&self) -> String {
        let takes = match self {
            Self::Nim => return "nim".into(),
            Self::Wythoff => return "wythoff".into(),
            Self::Takes(takes) if takes.unequal => return "grundy".into(),
            Self::Takes(takes) => &takes.takes,
        };
        let spell = |take: &Take| {
            let [empty, one, two] = take.leaves.map(u8::from);
            format!("{}:{}", take.stones, empty + 2 * one + 4 * two)
        };
        let digits = Vec::from_iter(takes.iter().map(spell));
        format!("octal digits {}", digits.join(" "))
    }

    /// A start as it is typed.
    pub fn start(&self, text: &str) -> Result<Position> {
        let cause = "heaps are numbers from 0 to 10^18, between commas or spaces";
        let heaps = position(numbers(text).ok_or_else(|| Error::start(text, cause, Vec::new()))?);
        self.check_start(&heaps)?;
        Ok(heaps)
    }

    pub fn check_start(&self, heaps: &[u64]) -> Result<()> {
        let refuse = |cause: &str| Err(Error::start(&name(heaps), cause, Vec::new()));
        if heaps.last() > Some(&MAX_HEAP) {
            return refuse("a heap has at most 10^18 stones");
        }
        if matches!(self, Self::Wythoff) && heaps.len() > 2 {
            return refuse("Wythoff's game has two heaps");
        }
        Ok(())
    }

    /// How many moves change this heap alone.
    fn move_count(&self, heap: u64) -> u64 {
        let Self::Takes(takes) = self else {
            return heap;
        };
        let mut count = 0u64;
        for take in &takes.takes {
            let sizes = smaller_sizes(takes, take, heap);
            count = count.saturating_add(sizes.end - sizes.start);
        }
        count
    }

    pub fn can_move(&self, heap: u64) -> bool {
        match self {
            Self::Takes(takes) => leftovers(takes, heap, 1).next().is_some(),
            Self::Nim | Self::Wythoff => heap > 0,
        }
    }

    /// Whether at most this many moves change a single heap.
    pub fn has_at_most(&self, moves: u64, heaps: &[u64]) -> bool {
        let mut total = 0u64;
        for index in distinct(heaps) {
            total = total.saturating_add(self.move_count(heaps[index]));
            if total > moves {
                return false;
            }
        }
        true
    }

    pub fn has_few_moves(&self, heaps: &[u64]) -> bool {
        let most = MOST_MOVES.min(MOST_HEAPS / heaps.len().max(1) as u64);
        self.has_at_most(most, heaps)
    }

    /// Every move, perhaps with repeats; or `None` if they are too many to list.
    pub fn all_moves(&self, heaps: &[u64]) -> Option<Vec<Position>> {
        if !self.has_few_moves(heaps) {
            return None;
        }
        let mut moves = Vec::new();
        for index in distinct(heaps) {
            let leaving = |left| replaced(heaps, index, left);
            match self {
                Self::Takes(takes) => {
                    moves.extend(leftovers(takes, heaps[index], u64::MAX).map(leaving))
                }
                Self::Nim | Self::Wythoff => {
                    moves.extend((0..heaps[index]).map(|left| leaving([0, left])))
                }
            }
        }
        if let (Self::Wythoff, &[small, large]) = (self, heaps) {
            moves.extend((1..=small).map(|taken| position([small - taken, large - taken])));
        }
        Some(moves)
    }

    /// The position that a typed move leads to, if the move is legal.
    pub fn check(&self, heaps: &[u64], text: &str) -> Result<Position> {
        let cause = "a move is the heaps left after it, such as 1,4,5";
        let next = position(numbers(text).ok_or_else(|| Error::illegal(text, cause))?);
        if !self.allows(heaps, &next) {
            let cause = format!(
                "a move is all the heaps left after it, and no move leaves these from {}",
                name(heaps)
            );
            return Err(Error::illegal(text, cause));
        }
        Ok(next)
    }

    pub fn allows(&self, from: &[u64], to: &[u64]) -> bool {
        if let Self::Wythoff = self {
            return to.len() <= 2 && wythoff_allows(pair(from), pair(to));
        }
        let [heap] = surplus(from, to)[..] else {
            return false;
        };
        let left = surplus(to, from);
        if left.len() > 2 {
            return false;
        }
        let Some(taken) = heap.checked_sub(left.iter().sum()) else {
            return false;
        };
        let Self::Takes(takes) = self else {
            return left.len() < 2;
        };
        let is_barred = takes.unequal && left.len() == 2 && left[0] == left[1];
        let fits = |take: &Take| take.stones == taken && take.leaves[left.len()];
        !is_barred && takes.takes.iter().any(fits)
    }
}

fn wythoff_allows([a, b]: [u64; 2], [small, large]: [u64; 2]) -> bool {
    let reaches = |c: u64, d: u64| {
        let takes_some = c <= a && d <= b && c + d < a + b;
        takes_some && (c == a || d == b || a - c == b - d)
    };
    reaches(small, large) || reaches(large, small)
}

/// The heaps of one position that the other lacks, in one pass over both.
fn surplus(heaps: &[u64], other: &[u64]) -> Vec<u64> {
    let mut other = other.iter().peekable();
    let mut surplus = Vec::new();
    for heap in heaps {
        while other.next_if(|&smaller| smaller < heap).is_some() {}
        if other.next_if_eq(&heap).is_none() {
            surplus.push(*heap);
        }
    }
    surplus
}

/// Numbers and ranges, as in `1,3,10-20`. Of a range that is too long, one too many are kept.
fn subtraction_set(text: &str) -> Result<Vec<Take>, &'static str> {
    const HINT: &str = "list positive numbers or ranges, as in subtract:1,3,4 or subtract:1-5";
    let is_allowed = |number: &u64| (1..=MAX_HEAP).contains(number);
    let number = |text: &str| text.parse().ok().filter(is_allowed).ok_or(HINT);
    let mut set = BTreeSet::new();
    for item in items(text) {
        let ends = item.split_once("..").or(item.split_once('-'));
        let (first, last) = ends.unwrap_or((item, item));
        let range = number(first)?..=number(last)?;
        if range.is_empty() {
            return Err("a range goes from its least number to its greatest, as in subtract:1-5");
        }
        set.extend(range.take(MAX_TAKES + 1));
        if set.len() > MAX_TAKES {
            break;
        }
    }
    if set.is_empty() {
        return Err(HINT);
    }

    let leaves = [true, true, false];
    let takes = set.into_iter().map(|stones| Take { stones, leaves });
    Ok(takes.collect())
}

fn octal_code(code: &str) -> Result<Vec<Take>, &'static str> {
    let (whole, fraction) = code.split_once('.').ok_or(
        "try nim, subtract:1,3,4, an octal code such as 0.77, kayles, dawson, officers, grundy or wythoff",
    )?;
    if !matches!(whole, "" | "0" | "4") || !fraction.chars().all(|digit| digit.is_digit(8)) {
        return Err("an octal code is 0 or 4, a point, and digits from 0 to 7");
    }
    let digits = format!("{whole:0>1}{fraction}");
    let mut takes = Vec::new();
    for (digit, stones) in digits.bytes().zip(0..) {
        if digit != b'0' {
            takes.push(Take {
                stones,
                leaves: [1, 2, 4].map(|bit| (digit - b'0') & bit != 0),
            });
        }
    }
    Ok(takes)
}
