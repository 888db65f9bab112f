//! Heap games: a move takes stones from a heap, and leaves none, one or two heaps in its place.

use fastrand::Rng;

use crate::oracle::Rules;

#[derive(Debug)]
pub struct Stones {
    /// As the library takes it: `nim`, `wythoff`, `grundy`, `subtract:1,3,4` or an octal code.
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
                    if self.may_leave(heap, smaller, larger) {
                        moves.push(named([&others[..], &[smaller, larger]].concat()));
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

    pub fn is_wythoff(&self) -> bool {
        self.rule == "wythoff"
    }

    /// Whether a move may turn one heap into these two, of which either may be empty.
    fn may_leave(&self, heap: u64, smaller: u64, larger: u64) -> bool {
        let taken = heap - smaller - larger;
        let heaps_left = u8::from(smaller > 0) + u8::from(larger > 0);
        if let Some(set) = self.rule.strip_prefix("subtract:") {
            return heaps_left < 2 && set.split(',').any(|number| number == taken.to_string());
        }
        if self.rule.contains('.') {
            // Bit k of digit n allows taking n stones and leaving k heaps.
            let mut digits = self.rule.chars().filter_map(|digit| digit.to_digit(8));
            let digit = digits.nth(taken as usize).unwrap_or(0);
            return digit >> heaps_left & 1 == 1;
        }
        if self.rule == "grundy" {
            return taken == 0 && smaller != larger;
        }
        heaps_left < 2
    }
}
