//! The rules of a take-and-break game.

/// Taking `stones` from a heap, and whether that may leave no heap, one, two or three.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Take {
    pub stones: u64,
    pub leaves: [bool; 4],
}

/// Each take of at least `first` stones is also allowed with any multiple of `period` more.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Repetition {
    pub first: u64,
    pub period: u64,
}

#[derive(Debug, Clone)]
pub(crate) struct Takes {
    /// In ascending order.
    pub takes: Vec<Take>,
    pub repetition: Option<Repetition>,
    /// The two heaps of a split must differ, as in Grundy's game.
    pub unequal: bool,
    /// Values are misère outcomes of a single heap: 0 loses and 1 wins. No heap may split then.
    pub misere: bool,
}

impl Takes {
    pub fn subtracting(set: impl IntoIterator<Item = u64>) -> Self {
        let leaves = [true, true, false, false];
        Self {
            takes: Vec::from_iter(set.into_iter().map(|stones| Take { stones, leaves })),
            repetition: None,
            unequal: false,
            misere: false,
        }
    }

    /// The most heaps that a move can leave of one, and at least 1.
    pub fn most_heaps(&self) -> usize {
        let is_allowed = |&heaps: &usize| self.takes.iter().any(|take| take.leaves[heaps]);
        [3, 2].into_iter().find(is_allowed).unwrap_or(1)
    }

    pub fn splits(&self) -> bool {
        self.most_heaps() > 1
    }

    /// Whether it has a finite code with no digit above 7.
    pub fn is_octal(&self) -> bool {
        self.repetition.is_none() && self.most_heaps() < 3
    }

    /// Whether a theorem can prove a period.
    pub fn can_have_period(&self) -> bool {
        !self.unequal && self.repetition.is_none()
    }

    /// After how many more stones a take is allowed again, if it ever is.
    pub fn period_of(&self, take: Take) -> Option<u64> {
        let repetition = self.repetition?;
        (take.stones >= repetition.first).then_some(repetition.period)
    }

    /// What taking so many stones may leave.
    pub fn leaves(&self, mut stones: u64) -> [bool; 4] {
        if let Some(Repetition { first, period }) = self.repetition
            && stones >= first
        {
            stones = first + (stones - first) % period;
        }
        let found = self.takes.binary_search_by_key(&stones, |take| take.stones);
        found.map_or([false; 4], |index| self.takes[index].leaves)
    }

    /// The takes that a heap has enough stones for. Of one that repeats and can only clear a heap,
    /// it gives just the largest.
    pub fn of_heap(&self, heap: u64) -> impl Iterator<Item = Take> {
        let fitting = self.takes.iter().filter(move |take| take.stones <= heap);
        fitting.flat_map(move |&take| {
            let period = self.period_of(take).unwrap_or(u64::MAX);
            let last = (heap - take.stones) / period;
            let only_clears = !take.leaves[1..].contains(&true);
            let first = if only_clears { last } else { 0 };
            (first..=last).map(move |times| Take {
                stones: take.stones + times * period,
                ..take
            })
        })
    }

    pub(super) fn most_taken(&self) -> u64 {
        self.takes.last().map_or(0, |take| take.stones)
    }

    /// The stones of the takes that may leave so many heaps, in ascending order.
    pub(super) fn leaving(&self, heaps: usize) -> Vec<usize> {
        let allowed = self.takes.iter().filter(|take| take.leaves[heaps]);
        // No heap that is computed has more.
        let stones = allowed.filter_map(|take| usize::try_from(take.stones).ok());
        stones.collect()
    }
}
