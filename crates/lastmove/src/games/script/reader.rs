//! Gives a script its positions, and reads and checks what it returns.

use super::packed::{self, KINDS, Packed, Token};
use super::plain::Item;
use super::stack::{Stack, Top};
use crate::error::quote;
use crate::rules::{Finish, MoveList};

const MAX_DEPTH: usize = 100;

/// The most that the positions of one call may take.
const MAX_BYTES: usize = 64 << 20;

/// A position counts as at least this against the memory, for what a search keeps beside it.
const BYTES_PER_POSITION: usize = 16;

/// Up to here, a float holds every integer exactly.
const EXACT_FLOATS: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

const FIELDS: &str = "a move has `to` or `parts`, and may have `name`, `points` and `again`";

/// What is wrong with a value that a script has returned.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("{KINDS}, not {0}")]
    NoPosition(String),
    #[error("it must return an array of positions, not {0}")]
    NoList(&'static str),
    #[error("{KINDS}, but this table has holes or keys other than 1, 2, 3, …")]
    NoArray,
    #[error(
        "{KINDS}, but this table's items come from its metatable; copy them into a plain table"
    )]
    Proxy,
    #[error(
        "it must return an array, but this table has holes or keys other than 1, 2, 3, …; a move's fields need braces of their own"
    )]
    GappedList,
    #[error("a string is not UTF-8")]
    NoText,
    #[error("a position is nested deeper than the limit of {MAX_DEPTH}")]
    TooDeep,
    #[error("the positions take more than the limit of 64 MiB")]
    TooLong,
    #[error("the positions do not fit the memory that is left")]
    NoRoom,
    #[error("{FIELDS}, but this one has {0}")]
    Fields(String),
    #[error("{wanted}, not {found}")]
    Wrong { wanted: &'static str, found: String },
    #[error("a move gives points, so the rules must say scored = true")]
    NotScored,
}

/// Which moves a script may return.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Moves {
    Positions,
    Tables,
    ScoredTables,
}

/// Pushes the value that the bytes begin with.
pub(super) fn push(stack: &mut Stack, bytes: &mut &[u8]) {
    match packed::take_token(bytes) {
        Token::Integer(number) => stack.push_integer(number),
        Token::String(text) => stack.push_string(text),
        Token::Array(len) => {
            stack.make_room();
            stack.push_array(len);
            for index in 1..=len {
                push(stack, bytes);
                stack.set_item(index);
            }
        }
    }
}

/// Reads the value on top of a stack.
#[derive(Debug, Default)]
pub(super) struct Reader {
    /// Of the position that is being read.
    bytes: Vec<u8>,
    /// The name of the move that is being read.
    name: String,
    /// What the positions of this call have taken before it, and may take in all.
    taken: usize,
    count: usize,
    pub room: usize,
}

impl Reader {
    pub fn begin(&mut self) {
        self.taken = 0;
        self.count = 0;
    }

    #[inline]
    pub fn position(&mut self, stack: &mut Stack) -> Result<Packed, Fault> {
        self.bytes.clear();
        if stack
            .plain_items()
            .and_then(|items| self.plain_array(items, 0))
            .is_none()
        {
            self.bytes.clear();
            self.value(stack, 0)?;
        }
        self.finish_position()
    }

    /// Packs a value that is made of integers and plain arrays alone. For anything else, and past
    /// the limits, it returns `None` and leaves the value to `value`.
    #[inline]
    fn plain_value(&mut self, item: &Item, depth: usize) -> Option<()> {
        match item.integer() {
            Some(number) => packed::put_integer(&mut self.bytes, number),
            None => self.plain_array(item.items()?, depth)?,
        }
        Some(())
    }

    fn plain_array(&mut self, items: &[Item], depth: usize) -> Option<()> {
        if depth >= MAX_DEPTH || self.check_room(self.bytes.len() + items.len()).is_err() {
            return None;
        }
        packed::begin_array(&mut self.bytes, items.len());
        for item in items {
            self.plain_value(item, depth + 1)?;
        }
        Some(())
    }

    #[inline]
    fn finish_position(&mut self) -> Result<Packed, Fault> {
        self.taken += self.bytes.len();
        self.count += 1;
        self.check_room(0)?;
        Ok(Packed::new(&self.bytes))
    }

    #[inline(always)]
    fn value(&mut self, stack: &mut Stack, depth: usize) -> Result<(), Fault> {
        match stack.top() {
            Top::Integer(number) => packed::put_integer(&mut self.bytes, number),
            Top::Table => self.array(stack, depth)?,
            Top::String(text) => {
                self.check_room(self.bytes.len() + text.len())?;
                packed::put_string(&mut self.bytes, text_of(text)?);
            }
            other => {
                let number = integer(other).ok_or_else(|| Fault::NoPosition(describe(stack)))?;
                packed::put_integer(&mut self.bytes, number);
            }
        }
        Ok(())
    }

    fn array(&mut self, stack: &mut Stack, depth: usize) -> Result<(), Fault> {
        if depth >= MAX_DEPTH {
            return Err(Fault::TooDeep);
        }
        let len = array_len(stack)?;
        self.check_room(self.bytes.len() + len)?;
        packed::begin_array(&mut self.bytes, len);
        for index in 1..=len {
            stack.push_item(index);
            self.value(stack, depth + 1)?;
            stack.pop();
        }
        Ok(())
    }

    #[inline]
    fn check_room(&self, more: usize) -> Result<(), Fault> {
        if self.taken + more > MAX_BYTES {
            return Err(Fault::TooLong);
        }
        if self.taken + more + self.count * BYTES_PER_POSITION > self.room {
            return Err(Fault::NoRoom);
        }
        Ok(())
    }

    pub fn positions(
        &mut self,
        stack: &mut Stack,
        positions: &mut Vec<Packed>,
    ) -> Result<(), Fault> {
        let Some(first) = self.plain_positions(stack, positions)? else {
            return Ok(());
        };
        for index in first..=list_len(stack)? {
            stack.push_item(index);
            positions.push(self.position(stack)?);
            stack.pop();
        }
        Ok(())
    }

    /// Reads a list for as long as it is plain. Returns the index of the first item that is left.
    #[inline]
    fn plain_positions(
        &mut self,
        stack: &Stack,
        positions: &mut Vec<Packed>,
    ) -> Result<Option<usize>, Fault> {
        let Some(items) = stack.plain_items() else {
            return Ok(Some(1));
        };
        for (item, index) in items.iter().zip(1..) {
            self.bytes.clear();
            if self.plain_value(item, 0).is_none() {
                return Ok(Some(index));
            }
            positions.push(self.finish_position()?);
        }
        Ok(None)
    }

    pub fn moves(
        &mut self,
        stack: &mut Stack,
        kind: Moves,
        moves: &mut MoveList<Packed>,
    ) -> Result<(), Fault> {
        if kind == Moves::Positions {
            return self.positions(stack, &mut moves.positions);
        }
        let Some(first) = self.plain_positions(stack, &mut moves.positions)? else {
            return Ok(());
        };
        for index in first..=list_len(stack)? {
            stack.push_item(index);
            if matches!(stack.top(), Top::Table) && stack.raw_len() == 0 {
                self.move_table(stack, kind, moves)?;
            } else {
                let position = self.position(stack).map_err(|fault| match fault {
                    Fault::NoArray => {
                        Fault::Fields("holes or keys other than 1, 2, 3, … beside its items".into())
                    }
                    other => other,
                });
                moves.push(position?);
            }
            stack.pop();
        }
        Ok(())
    }

    /// A table without items: a move's fields, or else the empty array.
    fn move_table(
        &mut self,
        stack: &mut Stack,
        kind: Moves,
        moves: &mut MoveList<Packed>,
    ) -> Result<(), Fault> {
        let first = moves.positions.len();
        let mut fields = 0;
        let mut targets = 0;
        let mut is_named = false;
        let mut points = 0;
        let mut again = false;
        stack.make_room();
        stack.begin_entries();
        while stack.next_entry() {
            fields += 1;
            match stack.key() {
                Top::String(b"to") => {
                    targets += 1;
                    moves.positions.push(self.position(stack)?);
                }
                Top::String(b"parts") => {
                    targets += 1;
                    if !matches!(stack.top(), Top::Table) {
                        return Err(wrong("`parts` must be an array of positions", stack));
                    }
                    self.positions(stack, &mut moves.positions)?;
                }
                Top::String(b"name") => {
                    is_named = true;
                    self.read_name(stack, moves.names.is_some())?;
                }
                Top::String(b"points") => points = read_points(stack, kind)?,
                Top::String(b"again") => {
                    let Top::Boolean(is_again) = stack.top() else {
                        return Err(wrong("`again` must be true or false", stack));
                    };
                    again = is_again;
                }
                Top::String(other) => {
                    return Err(Fault::Fields(format!(
                        "`{}`",
                        String::from_utf8_lossy(other)
                    )));
                }
                _ => return Err(Fault::NoArray),
            }
            stack.pop();
        }
        match targets {
            0 if fields == 0 => moves.positions.push(self.position(stack)?),
            0 => return Err(Fault::Fields("neither `to` nor `parts`".into())),
            1 => {}
            _ => return Err(Fault::Fields("both `to` and `parts`".into())),
        }
        let added = moves.join_from(first).points(points).again(again);
        if is_named {
            added.named(&self.name);
        }
        Ok(())
    }

    /// A search only checks a name, and does not keep it.
    fn read_name(&mut self, stack: &Stack, is_kept: bool) -> Result<(), Fault> {
        match (stack.top(), integer(stack.top())) {
            (Top::String(text), _) if !text.trim_ascii().is_empty() => {
                if is_kept {
                    text_of(text)?.clone_into(&mut self.name);
                }
            }
            (_, Some(number)) => {
                if is_kept {
                    self.name = number.to_string();
                }
            }
            _ => return Err(wrong("`name` must be some text or an integer", stack)),
        }
        Ok(())
    }
}

fn read_points(stack: &Stack, kind: Moves) -> Result<i64, Fault> {
    let most = MoveList::<Packed>::MOST_POINTS;
    match integer(stack.top()) {
        Some(points) if points != 0 && kind != Moves::ScoredTables => Err(Fault::NotScored),
        Some(points) if (-most..=most).contains(&points) => Ok(points),
        _ => Err(wrong(
            "`points` must be an integer from -10^12 to 10^12",
            stack,
        )),
    }
}

pub(super) fn finish(stack: &Stack) -> Result<Option<Finish>, Fault> {
    match stack.top() {
        // `a and b` gives false.
        Top::Nil | Top::Boolean(false) => Ok(None),
        Top::String(b"win") => Ok(Some(Finish::Win)),
        Top::String(b"loss") => Ok(Some(Finish::Loss)),
        Top::String(b"tie") => Ok(Some(Finish::Tie)),
        _ => Err(wrong(
            "it must return nil, \"win\", \"loss\" or \"tie\"",
            stack,
        )),
    }
}

pub(super) fn number(stack: &Stack) -> Result<f64, Fault> {
    match stack.top() {
        Top::Integer(number) => Ok(number as f64),
        Top::Float(number) if !number.is_nan() => Ok(number),
        _ => Err(wrong("it must return a number", stack)),
    }
}

pub(super) fn text(stack: &Stack) -> Result<String, Fault> {
    match stack.top() {
        Top::String(text) => Ok(text_of(text)?.to_owned()),
        _ => Err(wrong("it must return a string", stack)),
    }
}

#[inline]
fn text_of(bytes: &[u8]) -> Result<&str, Fault> {
    std::str::from_utf8(bytes).map_err(|_| Fault::NoText)
}

#[inline]
fn integer(value: Top) -> Option<i64> {
    match value {
        Top::Integer(number) => Some(number),
        // Lua's `/` and `^` always give floats.
        Top::Float(number) if number.fract() == 0.0 && number.abs() < EXACT_FLOATS => {
            Some(number as i64)
        }
        _ => None,
    }
}

#[inline]
fn list_len(stack: &mut Stack) -> Result<usize, Fault> {
    match stack.top() {
        Top::Table => array_len(stack).map_err(|fault| match fault {
            Fault::NoArray => Fault::GappedList,
            other => other,
        }),
        _ => Err(Fault::NoList(stack.type_name())),
    }
}

/// The length of the table on top, which must hold its items and nothing else.
#[inline]
fn array_len(stack: &mut Stack) -> Result<usize, Fault> {
    stack.make_room();
    if let Some(items) = stack.plain_items() {
        return Ok(items.len());
    }
    let mut entries = 0;
    stack.begin_entries();
    while stack.next_entry() {
        stack.pop();
        entries += 1;
    }
    if stack.is_proxy(entries) {
        return Err(Fault::Proxy);
    }
    // If holes and other keys even out, a hole is met as a nil, which is no position.
    if stack.raw_len() != entries {
        return Err(Fault::NoArray);
    }
    Ok(entries)
}

#[cold]
fn wrong(wanted: &'static str, stack: &Stack) -> Fault {
    Fault::Wrong {
        wanted,
        found: describe(stack),
    }
}

#[cold]
fn describe(stack: &Stack) -> String {
    match stack.top() {
        Top::Integer(number) => number.to_string(),
        Top::Float(number) => number.to_string(),
        Top::String(text) => quote(&String::from_utf8_lossy(text)),
        _ => stack.type_name().into(),
    }
}
