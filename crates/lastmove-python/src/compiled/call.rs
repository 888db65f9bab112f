//! One call of a function that numba has compiled.
//!
//! It gets the address of the position's integers, the player, and the address of a buffer. The
//! buffer's first two words are the index of its first free word, and its length. Then come:
//!
//! ```text
//! a plain move or a position   0, its integers
//! a move with more to say      1 + 2 × parts + again, points, the integers of each part
//! a value                      0 integer | 1 float | 2 boolean | 3 result, its bits
//! ```

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicU64, Ordering};

use lastmove::rules::Allowance;
use lastmove::rules::adapter::Value;

const HEADER: usize = 2;
const FIRST_WORDS: usize = 1 << 10;

pub const PLAIN_MOVE: i64 = 0;

pub struct WrittenMove<'a> {
    /// The integers of one part after another.
    pub parts: &'a [i64],
    pub points: i64,
    pub again: bool,
}

/// Takes the first move off an answer, whose positions have so many integers.
#[inline(always)]
pub fn take_move<'a>(words: &mut &'a [i64], width: usize) -> WrittenMove<'a> {
    let (first, count, points, again) = match words[0] {
        PLAIN_MOVE => (1, 1, 0, false),
        heading => (2, (heading - 1) as usize / 2, words[1], heading % 2 == 0),
    };
    let parts;
    (parts, *words) = words[first..].split_at(count * width);
    WrittenMove {
        parts,
        points,
        again,
    }
}

/// Returns 0 if the call has failed.
type Entry = unsafe extern "C" fn(position: i64, player: i64, out: i64) -> i64;

#[derive(Clone, Copy)]
pub struct CompiledFunction(Entry);

impl CompiledFunction {
    /// # Safety
    /// Unless it is 0, the address must be one of `CompiledRules.addresses`. Those rules must
    /// outlive the function, and it must be called only through a [`Buffers`] of their width.
    pub unsafe fn at(address: usize) -> Option<Self> {
        // SAFETY: a null pointer is `None`, and any other has this signature.
        unsafe { std::mem::transmute::<usize, Option<Entry>>(address) }.map(Self)
    }
}

thread_local! {
    /// The budget of the calls on this thread, and the number that tells it from others.
    static BUDGET: RefCell<Option<Allowance>> = const { RefCell::new(None) };
    static BUDGET_NUMBER: Cell<u64> = const { Cell::new(0) };
}

/// Long loops of compiled code call this, and fail unless it returns 0.
pub extern "C" fn poll() -> i64 {
    let budget = BUDGET.with_borrow(Clone::clone);
    budget.is_some_and(|budget| budget.is_spent()).into()
}

pub enum Ending {
    Answered,
    /// The buffer has been too small, and is larger now.
    Grown,
    Stopped,
    Failed,
}

/// What one thread calls the functions with.
pub struct Buffers {
    pub position: Box<[i64]>,
    out: Vec<i64>,
    budget: Option<Allowance>,
    budget_number: u64,
}

impl Buffers {
    /// For positions of so many integers.
    pub fn new(width: usize) -> Self {
        Self {
            position: vec![0; width].into(),
            out: vec![0; FIRST_WORDS],
            budget: None,
            budget_number: 0,
        }
    }

    pub fn watch(&mut self, budget: Allowance) {
        static COUNT: AtomicU64 = AtomicU64::new(1);
        self.budget = Some(budget);
        self.budget_number = COUNT.fetch_add(1, Ordering::Relaxed);
    }

    /// Empties the buffer, and gives the addresses for a call.
    #[inline(always)]
    pub fn addresses(&mut self) -> (i64, i64) {
        let header = [HEADER as i64, self.out.len() as i64];
        self.out[..HEADER].copy_from_slice(&header);
        let position = self.position.as_ptr().expose_provenance();
        (
            position as i64,
            self.out.as_mut_ptr().expose_provenance() as i64,
        )
    }

    #[inline(always)]
    pub fn call(&mut self, function: CompiledFunction, player: Option<u8>) -> Ending {
        if BUDGET_NUMBER.replace(self.budget_number) != self.budget_number {
            BUDGET.set(self.budget.clone());
        }
        let (position, out) = self.addresses();
        // SAFETY: by the terms of `CompiledFunction::at` the code is there, and reads no more than
        // the position. It writes within the length that the buffer states.
        if unsafe { function.0(position, player.unwrap_or(0).into(), out) } != 0 {
            return Ending::Answered;
        }
        self.after_failure()
    }

    #[cold]
    fn after_failure(&mut self) -> Ending {
        if self.out[0] > self.out.len() as i64 {
            self.out.resize(2 * self.out.len(), 0);
            Ending::Grown
        } else if poll() != 0 {
            Ending::Stopped
        } else {
            Ending::Failed
        }
    }

    /// What the last call has written.
    #[inline(always)]
    pub fn answer(&self) -> &[i64] {
        &self.out[HEADER..self.out[0] as usize]
    }

    /// The same, as values.
    #[inline(always)]
    pub fn values(&self) -> impl ExactSizeIterator<Item = Value<'static>> {
        self.answer().chunks_exact(2).map(|words| match words[0] {
            0 => Value::Integer(words[1]),
            1 => Value::Float(f64::from_bits(words[1] as u64)),
            2 => Value::Boolean(words[1] != 0),
            _ => Value::Text([&b"win"[..], b"loss", b"tie"][words[1] as usize]),
        })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.out[..])
    }
}
