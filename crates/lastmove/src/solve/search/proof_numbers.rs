//! Depth-first proof-number search (Nagai, 2002), with the 1 + ε thresholds of Pawlewicz and Lew.
//!
//! The games here never repeat a position, so a stored proof holds wherever the position is met.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use super::table::Table;
use super::{Numbers, Probe, Space};

/// How far a move may fall behind the second best before the search switches: a factor, and then
/// an amount. Each switch means expanding a position again.
const PATIENCE: f32 = 1.6;
const SLACK: f32 = 40.0;

/// How much worse a move looks while another thread is at work on it.
const CROWDING: f32 = 1.5;

/// Threads heed each other only in positions that take about this much work: shared memory is slow.
const LASTING: u64 = 256;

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

impl Child {
    /// The move, or if it needs no search, whether the opponent wins after it.
    #[inline(always)]
    pub fn probe(space: &mut impl Space, step: u32) -> Result<Self, bool> {
        match space.probe(step) {
            Probe::Known(wins) => Err(wins),
            Probe::Open {
                key,
                flipped,
                guess,
            } => Ok(Self {
                key,
                step,
                flipped,
                numbers: guess.swapped_if(flipped),
            }),
        }
    }

    #[inline(always)]
    pub fn recall(&mut self, table: &Table) {
        if let Some(numbers) = table.get(self.key) {
            self.numbers = numbers.swapped_if(self.flipped);
        }
    }

    fn mark<'a>(&self, busy: &'a Busy) -> &'a AtomicU8 {
        &busy[self.key as usize % busy.len()]
    }
}

#[derive(Debug)]
struct Frame {
    /// The index of the child that this position is, and of its own first child.
    parent: usize,
    first: usize,
    limits: Numbers,
    began: u64,
    is_marked: bool,
}

/// One thread's line of search.
#[derive(Debug, Default)]
pub(super) struct Line {
    frames: Vec<Frame>,
    children: Vec<Child>,
    steps: Vec<u32>,
    next_marking: u64,
    /// Positions expanded so far.
    pub expanded: u64,
    /// Keys added to the table and not yet reported.
    pub added: usize,
}

impl Line {
    pub fn begin(&mut self, root: Child, space: &mut impl Space, table: &Table) {
        self.children.clear();
        self.children.push(root);
        self.enter(
            0,
            Numbers {
                win: f32::INFINITY,
                loss: f32::INFINITY,
            },
            space,
            table,
        );
    }

    /// Searches until the root is proved, which it reports, or `positions` more are expanded.
    /// `is_shared` says that other threads are searching too.
    pub fn advance(
        &mut self,
        positions: u64,
        space: &mut impl Space,
        table: &Table,
        busy: &Busy,
        is_shared: bool,
    ) -> bool {
        let until = self.expanded + positions;
        while let Some(frame) = self.frames.last() {
            if self.expanded >= until {
                return false;
            }
            let (first, limits, work) = (frame.first, frame.limits, self.expanded - frame.began);
            if is_shared && self.expanded >= self.next_marking {
                self.mark_line(busy);
            }
            if is_shared && work > LASTING / 8 {
                // Only proofs: the table's guess may be older than this line's, and undo its progress.
                for child in self.children[first..]
                    .iter_mut()
                    .filter(|child| !child.numbers.is_proved())
                {
                    let mut latest = *child;
                    latest.recall(table);
                    if latest.numbers.is_proved() {
                        *child = latest;
                    }
                }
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
            // Each limit is above the child's number, so the search makes progress whatever rounding does.
            let limits = Numbers {
                win: (limits.loss - numbers.loss + child.win).max(child.win * 1.01),
                loss: limits
                    .win
                    .min(second * PATIENCE + SLACK)
                    .max(child.loss * 1.01),
            };
            self.enter(first + best, limits, space, table);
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
    pub fn end(&mut self, space: &mut impl Space, table: &Table, busy: &Busy) -> Numbers {
        while let Some(frame) = self.frames.last() {
            self.leave(combine(&self.children[frame.first..]), space, table, busy);
        }
        self.children[0].numbers
    }

    fn enter(&mut self, parent: usize, limits: Numbers, space: &mut impl Space, table: &Table) {
        let (child, first) = (self.children[parent], self.children.len());
        let limits = limits.swapped_if(child.flipped);
        self.frames.push(Frame {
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
            match Child::probe(space, step) {
                Ok(child) => {
                    table.prefetch(child.key);
                    self.children.push(child);
                }
                Err(true) => {}
                Err(false) => {
                    self.children.truncate(first);
                    return self.children.push(Child {
                        numbers: Numbers::LOST,
                        ..child
                    });
                }
            }
        }
        self.children[first..]
            .iter_mut()
            .for_each(|child| child.recall(table));
    }

    fn leave(&mut self, numbers: Numbers, space: &mut impl Space, table: &Table, busy: &Busy) {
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

/// A win needs one move into a loss; a loss needs every move to lead into a win.
#[inline(always)]
fn combine(children: &[Child]) -> Numbers {
    let (mut win, mut loss) = (Numbers::NEVER, 0.0);
    for child in children {
        win = if child.numbers.loss < win {
            child.numbers.loss
        } else {
            win
        };
        loss += child.numbers.win;
    }
    match (win == 0.0, loss == 0.0) {
        (true, _) => Numbers::WON,
        (_, true) => Numbers::LOST,
        _ => Numbers {
            win,
            loss: loss.min(Numbers::NEVER / 1024.0),
        },
    }
}

/// The open child that is nearest to a proved loss, and how near the next one is.
#[inline(always)]
fn choose(children: &[Child], crowding: impl Fn(&Child) -> f32) -> (usize, f32) {
    let (mut best, mut least, mut second) = (0, f32::INFINITY, f32::INFINITY);
    for (index, child) in children.iter().enumerate() {
        let cost = child.numbers.loss * crowding(child);
        if cost < least {
            (best, least, second) = (index, cost, least);
        } else if cost < second {
            second = cost;
        }
    }
    (best, second)
}
