//! Heap games: a move takes stones from a heap, and leaves up to three heaps in its place.

use fastrand::Rng;

use crate::oracle::Rules;

#[derive(Debug)]
pub struct Stones {
    /// As the library takes it: `nim`, `wythoff`, `grundy`, `subtract:1,3,4`, `subtract:2-4` or a code.
    pub rule: String,
}

/// A position's name, and its heaps: those that are not empty, in ascending order.
pub fn named(heaps: impl IntoIterator<Item = u64>) -> (String, Vec<u64>) {
    let mut heaps: Vec<u64> = heaps.into_iter().filter(|&heap| heap > 0).collect();
    if heaps.is_empty() {
        return ("0".into(), heaps);
    }
    heaps.sort_unstable();
    let sizes: Vec<String> = heaps.iter().map(u64::to_string).collect();
    (sizes.join(","), heaps)
}

impl Rules for Stones {
    type State = Vec<u64>;

    fn moves(&self, heaps: &Vec<u64>) -> Vec<(String, Vec<u64>)> {
        let mut moves = Vec::new();
        for (index, &heap) in heaps.iter().enumerate() {
            let others = [&heaps[..index], &heaps[index + 1..]].concat();
            for larger in 0..heap {
                for smaller in 0..=larger.min(heap - larger) {
                    for least in 0..=smaller.min(heap - larger - smaller) {
                        let left = [least, smaller, larger];
                        if self.may_leave(heap, left) {
                            moves.push(named([&others[..], &left].concat()));
                        }
                    }
                }
            }
        }
        if let [a, b] = heaps[..]
            && self.is_wythoff()
        {
            moves.extend((1..=a).map(|taken| named([a - taken, b - taken])));
        }
        moves
    }
}

impl Stones {
    pub fn random(rng: &mut Rng) -> Self {
        let rule = match rng.u8(..10) {
            0 | 1 => ["nim", "wythoff", "grundy"][rng.usize(..3)].into(),
            2 => {
                let [a, b, c] = std::array::from_fn(|_| rng.u8(1..9));
                format!("subtract:{a},{b},{c}")
            }
            _ => {
                let whole = [0, 0, 4][rng.usize(..3)];
                let digits: String = (0..rng.u8(1..=4)).map(|_| rng.digit(8)).collect();
                format!("{whole}.{digits}")
            }
        };
        Self { rule }
    }

    /// A range, or a code that may allow three heaps and may repeat.
    pub fn random_beyond_octal(rng: &mut Rng) -> Self {
        let base = [4, 8, 16, 16][rng.usize(..4)];
        let [once, repeated] = [rng.u8(..4), rng.u8(1..4)]
            .map(|count| String::from_iter((0..count).map(|_| rng.digit(base))));
        let whole = ["0", "0", "0", "4", "8", "c"][rng.usize(..6)];
        let rule = match rng.u8(..3) {
            0 => {
                let least = rng.u8(1..5);
                format!("subtract:{least}-{}", least + rng.u8(..6))
            }
            1 => format!("{whole}.{once}[{repeated}]"),
            _ => format!("{whole}.{once}{repeated}"),
        };
        Self { rule }
    }

    pub fn is_wythoff(&self) -> bool {
        self.rule == "wythoff"
    }

    /// Whether a move may turn one heap into these three, of which any may be empty.
    pub fn may_leave(&self, heap: u64, left: [u64; 3]) -> bool {
        let taken = heap - left.iter().sum::<u64>();
        let heaps_left = left.iter().filter(|&&heap| heap > 0).count();
        if let Some(set) = self.rule.strip_prefix("subtract:") {
            let has_taken = |item: &str| {
                let (least, most) = item.split_once('-').unwrap_or((item, item));
                (least.parse().unwrap()..=most.parse().unwrap()).contains(&taken)
            };
            return heaps_left < 2 && set.split(',').any(has_taken);
        }
        if self.rule.contains('.') {
            // Bit k of digit n allows taking n stones and leaving k heaps.
            let (once, repeated) = self.rule.split_once('[').unwrap_or((&self.rule, ""));
            let repeated = repeated.trim_end_matches(']').chars().cycle();
            let mut digits = once
                .chars()
                .chain(repeated)
                .filter_map(|digit| digit.to_digit(16));
            let digit = digits.nth(taken as usize).unwrap_or(0);
            return digit >> heaps_left & 1 == 1;
        }
        if self.rule == "grundy" {
            return taken == 0 && heaps_left == 2 && left[1] != left[2];
        }
        heaps_left < 2
    }
}

/// Staircase Nim. A position has the stones of each stair, from the lowest.
#[derive(Debug)]
pub struct Stairs;

impl Rules for Stairs {
    type State = Vec<u64>;

    fn moves(&self, stairs: &Vec<u64>) -> Vec<(String, Vec<u64>)> {
        let mut moves = Vec::new();
        for stair in 0..stairs.len() {
            let mut next = stairs.clone();
            while next[stair] > 0 {
                next[stair] -= 1;
                if stair > 0 {
                    next[stair - 1] += 1;
                }
                let name = Vec::from_iter(next.iter().map(u64::to_string)).join(",");
                moves.push((name, next.clone()));
            }
        }
        moves
    }
}
