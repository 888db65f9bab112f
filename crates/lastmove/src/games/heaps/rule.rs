//! The rules of heap games: reading them, and listing their moves.

use crate::error::{Error, Result, quote};
use crate::solve::octal::{Take, Takes};
use crate::solve::source::{Source, Stop};

pub(super) const MAX_HEAP: u64 = 1_000_000_000_000_000_000;

/// The most digits of an octal code, and the most numbers in a subtraction set.
const MAX_TAKES: usize = 10_000;

/// Moves are listed while they and their heaps are no more than these.
const MOST_MOVES: u128 = 100_000;
const MOST_HEAPS: u128 = 4_000_000;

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
        "0".into()
    } else {
        heaps
            .iter()
            .map(u64::to_string)
            .collect::<Vec<_>>()
            .join(",")
    }
}

/// Numbers between commas or spaces.
pub(super) fn numbers(text: &str) -> Option<Vec<u64>> {
    let items = text
        .trim_matches(['[', ']', '{', '}'])
        .split([',', ' '])
        .filter(|item| !item.is_empty());
    items
        .map(|item| item.parse().ok().filter(|&number| number <= MAX_HEAP))
        .collect::<Option<Vec<u64>>>()
        .filter(|numbers| !numbers.is_empty())
}

/// The position after one heap gives way to up to two.
pub(super) fn replaced(heaps: &[u64], index: usize, left: [u64; 2]) -> Position {
    position(
        heaps[..index]
            .iter()
            .chain(&heaps[index + 1..])
            .copied()
            .chain(left),
    )
}

/// The index of the first heap of each size.
pub(super) fn distinct(heaps: &[u64]) -> impl Iterator<Item = usize> {
    (0..heaps.len()).filter(|&index| index == 0 || heaps[index - 1] != heaps[index])
}

/// What may be left of a heap, where the smaller heap of a split is at most `most_smaller`.
pub(super) fn leftovers(
    takes: &Takes,
    heap: u64,
    most_smaller: u64,
) -> impl Iterator<Item = [u64; 2]> {
    takes
        .takes
        .iter()
        .filter(move |take| take.stones <= heap)
        .flat_map(move |take| {
            let rest = heap - take.stones;
            let splits = if take.leaves[2] {
                rest.saturating_sub(takes.unequal.into()) / 2
            } else {
                0
            };
            (u64::from(!take.leaves[usize::from(rest > 0)])..=splits.min(most_smaller))
                .map(move |smaller| [smaller, rest - smaller])
        })
}

impl Rule {
    pub fn parse(text: &str) -> Result<Self> {
        let lower = text.trim().to_lowercase();
        let refuse = |cause: &str| Error::Rules(format!("{} is not a rule: {cause}", quote(text)));
        let code = match lower.as_str() {
            "nim" => return Ok(Self::Nim),
            "wythoff" => return Ok(Self::Wythoff),
            "kayles" => "0.77",
            "dawson" => "0.137",
            "officers" => "0.6",
            "grundy" => "4.",
            code => code,
        };
        let takes: Vec<Take> = if let Some(set) = code.strip_prefix("subtract:") {
            let set = numbers(set)
                .filter(|set| !set.contains(&0))
                .ok_or_else(|| refuse("list positive numbers, as in subtract:1,3,4"))?;
            position(set)
                .chunk_by(|a, b| a == b)
                .map(|same| Take {
                    stones: same[0],
                    leaves: [true, true, false],
                })
                .collect()
        } else {
            let (whole, digits) = code.split_once('.').ok_or_else(|| refuse("try nim, subtract:1,3,4, an octal code such as 0.77, kayles, dawson, officers, grundy or wythoff"))?;
            if !matches!(whole, "" | "0" | "4")
                || !digits.bytes().all(|digit| (b'0'..b'8').contains(&digit))
            {
                return Err(refuse(
                    "an octal code is 0 or 4, a point, and digits from 0 to 7",
                ));
            }
            let digits = [whole.bytes().next().unwrap_or(b'0')]
                .into_iter()
                .chain(digits.bytes())
                .zip(0..)
                .filter(|&(digit, _)| digit != b'0');
            digits
                .map(|(digit, stones)| Take {
                    stones,
                    leaves: [1, 2, 4].map(|bit| digit & bit != 0),
                })
                .collect()
        };
        if takes.len() > MAX_TAKES {
            return Err(refuse(&format!(
                "the limit is {MAX_TAKES} ways to take stones"
            )));
        }
        Ok(Self::Takes(Takes {
            takes,
            unequal: lower == "grundy",
            misere: false,
        }))
    }

    pub fn can_move(&self, heap: u64) -> bool {
        match self {
            Self::Takes(takes) => leftovers(takes, heap, 1).next().is_some(),
            _ => heap > 0,
        }
    }

    pub fn has_few_moves(&self, heaps: &[u64]) -> bool {
        let most = MOST_MOVES.min(MOST_HEAPS / heaps.len().max(1) as u128);
        let count = |heap: u64| match self {
            Self::Takes(takes) => leftovers(takes, heap, u64::MAX)
                .take(most as usize + 1)
                .count() as u128,
            _ => heap.into(),
        };
        distinct(heaps)
            .try_fold(0, |total, index| {
                Some(total + count(heaps[index])).filter(|&total| total <= most)
            })
            .is_some()
    }

    /// Every move, perhaps with repeats; or `None` if they are too many to list.
    pub fn all_moves(&self, heaps: &[u64]) -> Option<Vec<Position>> {
        if !self.has_few_moves(heaps) {
            return None;
        }
        let mut moves = Vec::new();
        for index in distinct(heaps) {
            match self {
                Self::Takes(takes) => moves.extend(
                    leftovers(takes, heaps[index], u64::MAX)
                        .map(|left| replaced(heaps, index, left)),
                ),
                _ => moves.extend((0..heaps[index]).map(|left| replaced(heaps, index, [0, left]))),
            }
        }
        if let (Self::Wythoff, &[a, b]) = (self, heaps) {
            moves.extend((1..=a).map(|taken| position([a - taken, b - taken])));
        }
        Some(moves)
    }

    pub fn allows(&self, from: &[u64], to: &[u64]) -> bool {
        if let Self::Wythoff = self {
            let (&[a, b], &[c, d]) = (&super::wythoff::pair(from), &super::wythoff::pair(to));
            let fits = |c: u64, d: u64| {
                c <= a && d <= b && c + d < a + b && (c == a || d == b || a - c == b - d)
            };
            return to.len() <= 2 && (fits(c, d) || fits(d, c));
        }
        let (mut gone, mut added) = (Vec::new(), to.to_vec());
        for heap in from {
            match added.binary_search(heap) {
                Ok(index) => _ = added.remove(index),
                Err(_) => gone.push(*heap),
            }
        }
        let ([heap], ..=2) = (&gone[..], added.len()) else {
            return false;
        };
        let Some(stones) = heap.checked_sub(added.iter().sum()) else {
            return false;
        };
        match self {
            Self::Takes(takes) => {
                let is_even_split = matches!(added[..], [a, b] if a == b);
                takes
                    .takes
                    .iter()
                    .any(|take| take.stones == stones && take.leaves[added.len()])
                    && !(takes.unequal && is_even_split)
            }
            _ => added.len() < 2,
        }
    }
}

/// For misère play, where sums cannot be split.
impl Source for Rule {
    type Position = Position;

    fn moves(&mut self, heaps: &Position, next: &mut Vec<Position>) -> Result<(), Stop> {
        next.extend(self.all_moves(heaps).ok_or(Stop::Budget)?);
        // Heaps in which nobody can move only tell equal games apart.
        next.iter_mut()
            .for_each(|heaps| heaps.retain(|&heap| self.can_move(heap)));
        Ok(())
    }

    fn effort(&self, heaps: &Position) -> u64 {
        heaps.iter().fold(0, |effort, &heap| {
            effort.saturating_add(heap.saturating_mul(heap))
        })
    }

    fn heap_bytes(&self, heaps: &Position) -> usize {
        8 * heaps.capacity() + 16
    }
}
