//! One thread's depth-first proof-number search (Nagai, 2002), with the 1 + ε thresholds of
//! Pawlewicz and Lew.
//!
//! The games here never repeat a position, so a stored proof holds wherever the position is met.

use std::sync::atomic::Ordering::Relaxed;

use super::space::{Probed, ProofNumbers, SearchSpace};
use super::table::ProofTable;
use super::tuning;
use crate::question::Meter;
use crate::solve::busy::BusyCounts;

/// Sums stop well short of `NEVER`, so that an open position never looks like a proved one.
const LARGEST_SUM: f32 = ProofNumbers::NEVER / 1024.0;

/// A move, and the position that it leads to once forced replies are played.
#[derive(Debug, Clone, Copy)]
pub(super) struct Child {
    key: u128,
    step: u32,
    /// An odd number of forced moves follows, so the key's position is the mover's own again.
    flipped: bool,
    /// For the opponent of the player who makes the move.
    pub numbers: ProofNumbers,
}

impl Child {
    /// The move before any search; or, if it needs none, whether the opponent wins after it.
    #[inline(always)]
    pub fn probe(space: &mut impl SearchSpace, step: u32) -> Result<Self, bool> {
        match space.probe(step) {
            Probed::Known(opponent_wins) => Err(opponent_wins),
            Probed::Open {
                key,
                flipped,
                estimate,
            } => Ok(Self {
                key,
                step,
                flipped,
                numbers: estimate.swapped_if(flipped),
            }),
        }
    }

    /// Takes the table's numbers, if it has any.
    #[inline(always)]
    pub fn recall(&mut self, table: &ProofTable) {
        if let Some(numbers) = table.get(self.key) {
            self.numbers = numbers.swapped_if(self.flipped);
        }
    }

    /// Stores a proof that was found elsewhere, with the highest priority.
    pub fn store(&self, opponent_wins: bool, table: &ProofTable) {
        let numbers = ProofNumbers::LOST.swapped_if(opponent_wins != self.flipped);
        let is_new = table.put(self.key, numbers, u32::MAX.into());
        table.added.fetch_add(is_new.into(), Relaxed);
    }
}

/// A position on the line.
#[derive(Debug)]
struct DfpnFrame {
    /// The index of the child that this position is, and of its own first child.
    parent: usize,
    first: usize,
    /// The search leaves the position when one of its numbers reaches its threshold.
    thresholds: ProofNumbers,
    /// How many positions had been expanded when this one was entered.
    began: u64,
    /// It is counted in [`BusyCounts`].
    is_marked: bool,
}

/// One thread's line of search.
#[derive(Debug)]
pub(super) struct DfpnLine<'a> {
    pub meter: &'a Meter,
    busy: &'a BusyCounts,
    frames: Vec<DfpnFrame>,
    children: Vec<Child>,
    steps: Vec<u32>,
    next_marking: u64,
    /// Positions expanded so far.
    pub expanded: u64,
    /// Keys added to the table and not yet reported.
    pub added: usize,
}

impl<'a> DfpnLine<'a> {
    pub fn new(meter: &'a Meter, busy: &'a BusyCounts) -> Self {
        Self {
            meter,
            busy,
            frames: Vec::new(),
            children: Vec::new(),
            steps: Vec::new(),
            next_marking: 0,
            expanded: 0,
            added: 0,
        }
    }

    pub fn begin(&mut self, root: Child, space: &mut impl SearchSpace, table: &ProofTable) {
        self.children.clear();
        self.children.push(root);
        let unlimited = ProofNumbers {
            win: f32::INFINITY,
            loss: f32::INFINITY,
        };
        // If the budget ends here the line stays empty, and the root keeps its numbers.
        self.enter(0, unlimited, space, table);
    }

    /// Searches until the line is empty, which it reports, or `positions` more are expanded.
    pub fn advance(
        &mut self,
        positions: u64,
        space: &mut impl SearchSpace,
        table: &ProofTable,
    ) -> bool {
        let (busy, is_shared) = (self.busy, self.meter.threads() > 1);
        let until = self.expanded + positions;
        while let Some(frame) = self.frames.last() {
            if self.expanded >= until {
                return false;
            }
            let (first, thresholds, began) = (frame.first, frame.thresholds, frame.began);
            if is_shared && self.expanded >= self.next_marking {
                self.mark_line();
            }
            if is_shared && self.expanded - began > tuning::NODES_BEFORE_REREADING {
                recall_proofs(&mut self.children[first..], table);
            }
            let numbers = combine(&self.children[first..]);
            if numbers.is_proved()
                || numbers.win >= thresholds.win
                || numbers.loss >= thresholds.loss
            {
                self.leave(numbers, space, table);
                continue;
            }
            let penalty = |child: &Child| {
                if is_shared && busy.is_busy(child.key as u64) {
                    tuning::BUSY_PENALTY
                } else {
                    1.0
                }
            };
            let (best, second) = choose(&self.children[first..], penalty);
            let child = self.children[first + best].numbers;
            let until_parent_stops = thresholds.loss - numbers.loss + child.win;
            let until_switch = thresholds
                .win
                .min(second * tuning::THRESHOLD_FACTOR + tuning::THRESHOLD_SLACK);
            let thresholds = ProofNumbers {
                win: until_parent_stops.max(child.win * tuning::LEAST_GROWTH),
                loss: until_switch.max(child.loss * tuning::LEAST_GROWTH),
            };
            if !self.enter(first + best, thresholds, space, table) {
                return false;
            }
        }
        true
    }

    /// Marks as busy the positions that this thread has been in for a while.
    fn mark_line(&mut self) {
        self.next_marking = self.expanded + tuning::NODES_BEFORE_MARKING;
        let is_lasting =
            |frame: &&mut DfpnFrame| self.expanded - frame.began >= tuning::NODES_BEFORE_MARKING;
        let lasting = self.frames.iter_mut().take_while(is_lasting);
        for frame in lasting.filter(|frame| !frame.is_marked) {
            frame.is_marked = true;
            self.busy.mark(self.children[frame.parent].key as u64);
        }
    }

    /// Stores the whole line and goes back to the root, whose numbers it returns.
    pub fn end(&mut self, space: &mut impl SearchSpace, table: &ProofTable) -> ProofNumbers {
        while let Some(frame) = self.frames.last() {
            self.leave(combine(&self.children[frame.first..]), space, table);
        }
        self.children[0].numbers
    }

    /// Makes the move of the child at `parent`, and lists the children of its position. If the
    /// budget ends first, it takes the move back and returns false.
    fn enter(
        &mut self,
        parent: usize,
        thresholds: ProofNumbers,
        space: &mut impl SearchSpace,
        table: &ProofTable,
    ) -> bool {
        let child = self.children[parent];
        let first = self.children.len();
        let thresholds = thresholds.swapped_if(child.flipped);
        self.frames.push(DfpnFrame {
            parent,
            first,
            thresholds,
            began: self.expanded,
            is_marked: false,
        });
        self.expanded += 1;
        space.make(child.step);
        self.steps.clear();
        space.moves(&mut self.steps);
        for &step in &self.steps {
            if space.must_stop(self.meter) {
                self.frames.pop();
                self.children.truncate(first);
                space.unmake();
                return false;
            }

            match Child::probe(space, step) {
                Ok(next) => {
                    table.prefetch(next.key);
                    self.children.push(next);
                }
                Err(true) => {}
                Err(false) => {
                    // One winning move is enough, and only its numbers will be read.
                    self.children.truncate(first);
                    let numbers = ProofNumbers::LOST;
                    self.children.push(Child { numbers, ..child });
                    return true;
                }
            }
        }
        for next in &mut self.children[first..] {
            next.recall(table);
        }
        true
    }

    /// Takes the last move back, and hands these numbers to its child and to the table.
    fn leave(&mut self, numbers: ProofNumbers, space: &mut impl SearchSpace, table: &ProofTable) {
        let Some(frame) = self.frames.pop() else {
            return;
        };
        self.children.truncate(frame.first);
        let child = &mut self.children[frame.parent];
        child.numbers = numbers.swapped_if(child.flipped);
        let work = self.expanded - frame.began;
        // An estimate from one expansion is as quick to make again as to look up.
        if work > 1 || numbers.is_proved() {
            self.added += usize::from(table.put(child.key, numbers, work));
        }
        if frame.is_marked {
            self.busy.unmark(child.key as u64);
        }
        space.unmake();
    }
}

/// Takes only proofs: the table's estimate may be older than this line's, and undo its progress.
#[inline(always)]
fn recall_proofs(children: &mut [Child], table: &ProofTable) {
    for child in children {
        if child.numbers.is_proved() {
            continue;
        }
        let mut latest = *child;
        latest.recall(table);
        if latest.numbers.is_proved() {
            *child = latest;
        }
    }
}

/// A win needs one move into a loss; a loss needs every move to lead into a win.
#[inline(always)]
fn combine(children: &[Child]) -> ProofNumbers {
    let mut win = ProofNumbers::NEVER;
    let mut loss = 0.0;
    for child in children {
        // Not `f32::min`, which pays for handling NaN.
        win = if child.numbers.loss < win {
            child.numbers.loss
        } else {
            win
        };
        loss += child.numbers.win;
    }
    if win == 0.0 {
        ProofNumbers::WON
    } else if loss == 0.0 {
        ProofNumbers::LOST
    } else {
        ProofNumbers {
            win,
            loss: loss.min(LARGEST_SUM),
        }
    }
}

/// The open child that is nearest to a proved loss, and how near the next one is.
#[inline(always)]
fn choose(children: &[Child], penalty: impl Fn(&Child) -> f32) -> (usize, f32) {
    let mut best = 0;
    let mut least = f32::INFINITY;
    let mut second = f32::INFINITY;
    for (index, child) in children.iter().enumerate() {
        let cost = child.numbers.loss * penalty(child);
        if cost < least {
            second = least;
            least = cost;
            best = index;
        } else if cost < second {
            second = cost;
        }
    }
    (best, second)
}
