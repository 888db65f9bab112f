//! Gives a script its positions, and reads the positions and the moves that it returns.

use super::packed::{self, KINDS, Packed, Token};
use super::plain::Item;
use super::stack::{Stack, Top};
use crate::rules::adapter::{Fault, List, MoveField, Room, Value};

const MAX_DEPTH: usize = 100;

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
    pub room: Room,
}

impl Reader {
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
        Ok(Packed::new(&mut self.bytes))
    }

    #[inline]
    fn push_position(&mut self, stack: &mut Stack, list: &mut List<Packed>) -> Result<(), Fault> {
        let position = self.position(stack)?;
        list.push(position, self.bytes.len())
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
        if depth >= MAX_DEPTH || self.check_room(items.len()).is_err() {
            return None;
        }
        packed::begin_array(&mut self.bytes, items.len());
        for item in items {
            self.plain_value(item, depth + 1)?;
        }
        Some(())
    }

    #[inline(always)]
    fn value(&mut self, stack: &mut Stack, depth: usize) -> Result<(), Fault> {
        match stack.top() {
            Top::Integer(number) => packed::put_integer(&mut self.bytes, number),
            Top::Table => self.array(stack, depth)?,
            Top::String(text) => {
                self.check_room(text.len())?;
                packed::put_string(&mut self.bytes, Value::utf8(text)?);
            }
            Top::Boolean(_) => return Err(Value::Other(stack.type_name()).is_not(KINDS)),
            _ => {
                let value = stack.value();
                let number = value.as_integer().ok_or_else(|| value.is_not(KINDS))?;
                packed::put_integer(&mut self.bytes, number);
            }
        }
        Ok(())
    }

    fn array(&mut self, stack: &mut Stack, depth: usize) -> Result<(), Fault> {
        if depth >= MAX_DEPTH {
            let cause = format!("a position is nested deeper than the limit of {MAX_DEPTH}");
            return Err(Fault::misfit(cause));
        }
        let len = array_len(stack)?.ok_or_else(no_array)?;
        self.check_room(len)?;
        packed::begin_array(&mut self.bytes, len);
        for index in 1..=len {
            stack.push_item(index);
            self.value(stack, depth + 1)?;
            stack.pop();
        }
        Ok(())
    }

    /// Tables may share their items, so one position can be far longer than all that Lua holds.
    #[inline]
    fn check_room(&self, more: usize) -> Result<(), Fault> {
        self.room.check(0, self.bytes.len() + more)
    }

    /// Reads an array of positions, or of moves if `takes_fields`.
    pub fn list(
        &mut self,
        stack: &mut Stack,
        list: &mut List<Packed>,
        takes_fields: bool,
    ) -> Result<(), Fault> {
        let Some(first) = self.plain_positions(stack, list)? else {
            return Ok(());
        };
        for index in first..=list_len(stack)? {
            stack.push_item(index);
            if takes_fields && matches!(stack.top(), Top::Table) && stack.raw_len() == 0 {
                self.move_table(stack, list)?;
            } else {
                self.push_position(stack, list)?;
            }
            stack.pop();
        }
        Ok(())
    }

    /// Reads a list for as long as it is plain. Returns the index of the first item that is left.
    #[inline]
    fn plain_positions(
        &mut self,
        stack: &Stack,
        list: &mut List<Packed>,
    ) -> Result<Option<usize>, Fault> {
        let Some(items) = stack.plain_items() else {
            return Ok(Some(1));
        };
        for (item, index) in items.iter().zip(1..) {
            self.bytes.clear();
            if self.plain_value(item, 0).is_none() {
                return Ok(Some(index));
            }
            list.push(Packed::new(&mut self.bytes), self.bytes.len())?;
        }
        Ok(None)
    }

    /// A table without items: a move's fields, or else the empty array.
    fn move_table(&mut self, stack: &mut Stack, list: &mut List<Packed>) -> Result<(), Fault> {
        let mut has_fields = false;
        list.begin_move();
        stack.make_room();
        stack.begin_entries();
        while stack.next_entry() {
            has_fields = true;
            let Top::String(name) = stack.key() else {
                return Err(no_array());
            };
            match MoveField::named(name)? {
                MoveField::To => {
                    list.note_target();
                    self.push_position(stack, list)?;
                }
                MoveField::Parts => {
                    list.note_target();
                    if !matches!(stack.top(), Top::Table) {
                        return Err(stack
                            .value()
                            .is_not("`parts` must be an array of positions"));
                    }
                    self.list(stack, list, false)?;
                }
                MoveField::Name if !list.wants_names() => {}
                MoveField::Name => list.set_name(stack.value())?,
                MoveField::Points => list.set_points(stack.value())?,
                MoveField::Again => list.set_again(stack.value())?,
            }
            stack.pop();
        }
        if has_fields {
            list.end_move()
        } else {
            self.push_position(stack, list)
        }
    }
}

#[cold]
fn no_array() -> Fault {
    Fault::misfit(format!(
        "{KINDS}, but this table has holes or keys other than 1, 2, 3, …"
    ))
}

#[inline]
fn list_len(stack: &mut Stack) -> Result<usize, Fault> {
    if !matches!(stack.top(), Top::Table) {
        return Err(stack.value().is_not("it must return an array of positions"));
    }
    array_len(stack)?.ok_or_else(|| {
        Fault::misfit("it must return an array, but this table has holes or keys other than 1, 2, 3, …; a move's fields need braces of their own")
    })
}

/// The length of the table on top, unless it holds anything but its items.
#[inline]
fn array_len(stack: &mut Stack) -> Result<Option<usize>, Fault> {
    stack.make_room();
    if let Some(items) = stack.plain_items() {
        return Ok(Some(items.len()));
    }
    let mut entries = 0;
    stack.begin_entries();
    while stack.next_entry() {
        stack.pop();
        entries += 1;
    }
    if stack.is_proxy(entries) {
        return Err(Fault::misfit(format!(
            "{KINDS}, but this table's items come from its metatable; copy them into a plain table"
        )));
    }
    // If holes and other keys even out, a hole is met as a nil, which is no position.
    Ok((stack.raw_len() == entries).then_some(entries))
}
