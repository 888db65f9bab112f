//! Depth-first proof-number search (Nagai, 2002), with the 1 + ε thresholds of Pawlewicz and Lew.
//!
//! The games here never repeat a position, so a stored proof holds wherever the position is met.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use super::space::{Numbers, Probe, Space};
use super::transpositions::Transpositions;
use crate::question::meter::Meter;

/// How far a move may fall behind the second best before the search switches: a factor, and then
/// an amount. Each switch means expanding a position again.
const PATIENCE: f32 = 1.6;
const SLACK: f32 = 40.0;

/// A child's limit is at least this many times its number, so that the search makes progress
/// whatever rounding does.
const LEAST_GROWTH: f32 = 1.01;

/// Sums stop well short of `NEVER`, so that an open position never looks like a proved one.
const LARGEST_SUM: f32 = Numbers::NEVER / 1024.0;

/// How much worse a move looks while another thread is at work on it.
const CROWDING: f32 = 1.5;

/// Threads heed each other only in positions that take about this much work: shared memory is slow.
const LASTING: u64 = 256;

/// After this much work on a position, other threads may have proved some of its children.
const STALE: u64 = LASTING / 8;

/// Marks positions that threads are searching. It only steers them apart, so clashes do no harm.
pub(super) type Busy = [AtomicU8; 1 << 12];

/// A move, and the position that it leads to once forced replies are played.
#[derive(Debug, Clone, Copy)]
pub(super) struct Child {
    key: u128,
    step: u32,
    /// An odd number of forced moves follows, so the key's position is the mover's own again.
    flipped: bool,
    /// For the opponent of the player who makes the move.
    pub numbers: Numbers,
}

/// A move, before any search.
pub(super) enum Probed {
    Open(Child),
    Decided { opponent_wins: bool },
}

impl Child {
    #[inline(always)]
    pub fn probe(space: &mut impl Space, step: u32) -> Probed {
        match space.probe(step) {
            Probe::Known(opponent_wins) => Probed::Decided { opponent_wins },
            Probe::Open {
                key,
                flipped,
                guess,
            } => Probed::Open(Self {
                key,
                step,
                flipped,
                numbers: guess.swapped_if(flipped),
            }),
        }
    }

    /// Takes the table's numbers, if it has any.
    #[inline(always)]
    pub fn recall(&mut self, table: &Transpositions) {
        if let Some(numbers) = table.get(self.key) {
            self.numbers = numbers.swapped_if(self.flipped);
        }
    }

    /// Stores a proof from elsewhere, as worth as much work as any.
    pub fn store(&self, opponent_wins: bool, table: &Transpositions) {
        let numbers = if opponent_wins {
            Numbers::WON
        } else {
            Numbers::LOST
        };
        let is_new = table.put(self.key, numbers.swapped_if(self.flipped), u32::MAX.into());
        table.added.fetch_add(is_new.into(), Relaxed);
    }

    fn mark<'a>(&self, busy: &'a Busy) -> &'a AtomicU8 {
        &busy[self.key as usize % busy.len()]
    }
}

/// A position on the line.
#[derive(Debug)]
struct Expansion {
    /// The index of the child that this position is, and of its own first child.
    parent: usize,
    first: usize,
    /// The search leaves the position when one of its numbers reaches its limit.
    limits: Numbers,
    /// How many positions had been expanded when this one was entered.
    began: u64,
    /// It is counted in [`Busy`].
    is_marked: bool,
}

/// One thread's line of search.
#[derive(Debug)]
pub(super) struct Line<'a> {
    pub meter: &'a Meter,
    frames: Vec<Expansion>,
    children: Vec<Child>,
    steps: Vec<u32>,
    next_marking: u64,
    /// Positions expanded so far.
    pub expanded: u64,
    /// Keys added to the table and not yet reported.
    pub added: usize,
}

impl<'a> Line<'a> {
    pub fn new(meter: &'a Meter) -> Self {
        Self {
            meter,
            frames: Vec::new(),
            children: Vec::new(),
            steps: Vec::new(),
            next_marking: 0,
            expanded: 0,
            added: 0,
        }
    }

    pub fn begin(&mut self, root: Child, space: &mut impl Space, table: &Transpositions) {
        self.children.clear();
        self.children.push(root);
        let unlimited = Numbers {
            win: f32::INFINITY,
            loss: f32::INFINITY,
        };
        // If the budget ends here the line stays empty, and the root keeps its numbers.
        let _ = self.enter(0, unlimited, space, table);
    }

    /// Searches until the line is empty, which it reports, or `positions` more are expanded.
    /// `is_shared` says that other threads are searching too.
    pub fn advance(
        &mut self,
        positions: u64,
        space: &mut impl Space,
        table: &Transpositions,
        busy: &Busy,
        is_shared: bool,
    ) -> bool {
        let until = self.expanded + positions;
        while let Some(frame) = self.frames.last() {
            if self.expanded >= until {
                return false;
            }
            let Expansion {
                first,
                limits,
                began,
                ..
            } = *frame;
            if is_shared && self.expanded >= self.next_marking {
                self.mark_line(busy);
            }
            if is_shared && self.expanded - began > STALE {
                recall_proofs(&mut self.children[first..], table);
            }
            let numbers = combine(&self.children[first..]);
            if numbers.is_proved() || numbers.win >= limits.win || numbers.loss >= limits.loss {
                self.leave(numbers, space, table, busy);
                continue;
            }
            let crowding = |child: &Child| {
                if is_shared && child.mark(busy).load(Relaxed) > 0 {
                    CROWDING
                } else {
                    1.0
                }
            };
            let (best, second) = choose(&self.children[first..], crowding);
            let child = self.children[first + best].numbers;
            let until_parent_stops = limits.loss - numbers.loss + child.win;
            let until_switch = limits.win.min(second * PATIENCE + SLACK);
            let limits = Numbers {
                win: until_parent_stops.max(child.win * LEAST_GROWTH),
                loss: until_switch.max(child.loss * LEAST_GROWTH),
            };
            if self.enter(first + best, limits, space, table).is_break() {
                return false;
            }
        }
        true
    }

    /// Shows other threads where this one has been for a while.
    fn mark_line(&mut self, busy: &Busy) {
        self.next_marking = self.expanded + LASTING;
        let lasting = self
            .frames
            .iter_mut()
            .take_while(|frame| self.expanded - frame.began >= LASTING);
        for frame in lasting.filter(|frame| !frame.is_marked) {
            frame.is_marked = true;
            self.children[frame.parent].mark(busy).fetch_add(1, Relaxed);
        }
    }

    /// Stores the whole line and goes back to the root, whose numbers it returns.
    pub fn end(&mut self, space: &mut impl Space, table: &Transpositions, busy: &Busy) -> Numbers {
        while let Some(frame) = self.frames.last() {
            self.leave(combine(&self.children[frame.first..]), space, table, busy);
        }
        self.children[0].numbers
    }

    /// Makes the move of the child at `parent`, and lists the children of its position. If the
    /// budget ends first, it takes the move back and breaks.
    fn enter(
        &mut self,
        parent: usize,
        limits: Numbers,
        space: &mut impl Space,
        table: &Transpositions,
    ) -> ControlFlow<()> {
        let child = self.children[parent];
        let first = self.children.len();
        let limits = limits.swapped_if(child.flipped);
        self.frames.push(Expansion {
            parent,
            first,
            limits,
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
                return ControlFlow::Break(());
            }

            match Child::probe(space, step) {
                Probed::Open(next) => {
                    table.prefetch(next.key);
                    self.children.push(next);
                }
                Probed::Decided {
                    opponent_wins: true,
                } => {}
                Probed::Decided {
                    opponent_wins: false,
                } => {
                    // One winning move is enough, and only its numbers will be read.
                    self.children.truncate(first);
                    self.children.push(Child {
                        numbers: Numbers::LOST,
                        ..child
                    });
                    return ControlFlow::Continue(());
                }
            }
        }
        for next in &mut self.children[first..] {
            next.recall(table);
        }
        ControlFlow::Continue(())
    }

    /// Takes the last move back, and hands these numbers to its child and to the table.
    fn leave(
        &mut self,
        numbers: Numbers,
        space: &mut impl Space,
        table: &Transpositions,
        busy: &Busy,
    ) {
        let Some(frame) = self.frames.pop() else {
            return;
        };
        self.children.truncate(frame.first);
        let child = &mut self.children[frame.parent];
        child.numbers = numbers.swapped_if(child.flipped);
        let work = self.expanded - frame.began;
        // A guess from one expansion is as quickly made again.
        if work > 1 || numbers.is_proved() {
            self.added += usize::from(table.put(child.key, numbers, work));
        }
        if frame.is_marked {
            child.mark(busy).fetch_sub(1, Relaxed);
        }
        space.unmake();
    }
}

/// Takes only proofs: the table's guess may be older than this line's, and undo its progress.
#[inline(always)]
fn recall_proofs(children: &mut [Child], table: &Transpositions) {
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
fn combine(children: &[Child]) -> Numbers {
    let mut win = Numbers::NEVER;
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
        Numbers::WON
    } else if loss == 0.0 {
        Numbers::LOST
    } else {
        Numbers {
            win,
            loss: loss.min(LARGEST_SUM),
        }
    }
}

/// The open child that is nearest to a proved loss, and how near the next one is.
#[inline(always)]
fn choose(children: &[Child], crowding: impl Fn(&Child) -> f32) -> (usize, f32) {
    let mut best = 0;
    let mut least = f32::INFINITY;
    let mut second = f32::INFINITY;
    for (index, child) in children.iter().enumerate() {
        let cost = child.numbers.loss * crowding(child);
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
