//! Reads the positions and the moves that a script returns.

use super::packed::{self, KINDS, MOST_DEPTH, Packed};
use super::plain::PlainArray;
use super::stack::{StackFields, StackSlot, StackTable};
use crate::rules::adapter::{Fault, List, MoveField, Room, Value};

const NO_LIST: &str = "it must return an array, but this table has holes or keys other than 1, 2, 3, …; a move's fields need braces of their own";

#[derive(Debug, Default)]
pub(super) struct Reader {
    /// Of the position that is being read.
    bytes: Vec<u8>,
    /// Of the move that is being read.
    positions: Vec<Packed>,
    pub room: Room,
}

impl Reader {
    #[inline]
    pub fn position(&mut self, mut slot: StackSlot) -> Result<Packed, Fault> {
        if self.pack_plain(&mut slot).is_none() {
            self.bytes.clear();
            self.pack(slot, 0)?;
        }
        Ok(Packed::new(&mut self.bytes))
    }

    #[inline]
    fn push_position(&mut self, slot: StackSlot, list: &mut List<Packed>) -> Result<(), Fault> {
        let position = self.position(slot)?;
        list.push(position, self.bytes.len())
    }

    #[inline]
    fn pack_plain(&mut self, slot: &mut StackSlot) -> Option<()> {
        self.bytes.clear();
        slot.table()?.plain()?.pack(&mut self.bytes, self.room)
    }

    #[inline(always)]
    fn pack(&mut self, mut slot: StackSlot, depth: usize) -> Result<(), Fault> {
        if let Some(table) = slot.table() {
            return self.pack_array(table, depth);
        }
        match slot.value() {
            Value::Text(text) => {
                self.check_room(text.len())?;
                packed::put_string(&mut self.bytes, Value::utf8(text)?);
            }
            Value::Boolean(_) => return Err(Value::Other("boolean").is_not(KINDS)),
            value => {
                let number = value.as_integer().ok_or_else(|| value.is_not(KINDS))?;
                packed::put_integer(&mut self.bytes, number);
            }
        }
        Ok(())
    }

    fn pack_array(&mut self, mut table: StackTable, depth: usize) -> Result<(), Fault> {
        if depth >= MOST_DEPTH {
            let cause = format!("a position is nested deeper than the limit of {MOST_DEPTH}");
            return Err(Fault::misfit(cause));
        }
        let len = array_len(&mut table)?.ok_or_else(no_array)?;
        self.check_room(len)?;
        packed::begin_array(&mut self.bytes, len);
        for number in 1..=len {
            self.pack(table.item(number), depth + 1)?;
        }
        Ok(())
    }

    /// Tables may share their items, so one position can be far longer than all that Lua holds.
    #[inline]
    fn check_room(&self, more: usize) -> Result<(), Fault> {
        self.room.check(0, self.bytes.len() + more)
    }

    /// Reads an array of positions, or of moves if the list takes their fields.
    #[inline]
    pub fn list(&mut self, mut slot: StackSlot, list: &mut List<Packed>) -> Result<(), Fault> {
        let takes_fields = list.takes_fields();
        match slot.table() {
            Some(table) => self.items(table, list, takes_fields),
            None => Err(slot.value().is_not("it must return an array of positions")),
        }
    }

    fn items(
        &mut self,
        mut table: StackTable,
        list: &mut List<Packed>,
        takes_fields: bool,
    ) -> Result<(), Fault> {
        let (done, len) = match table.plain() {
            Some(array) => (self.plain_items(&array, list, takes_fields)?, array.len()),
            None => (
                0,
                array_len(&mut table)?.ok_or_else(|| Fault::misfit(NO_LIST))?,
            ),
        };
        for number in done + 1..=len {
            let mut item = table.item(number);
            // A table without items has a move's fields, or else it is the empty array.
            if takes_fields
                && let Some(mut table) = item.table()
                && table.len() == 0
            {
                let fields = table.fields().ok_or_else(no_array)?;
                if !fields.is_empty() {
                    self.move_fields(fields, list)?;
                    continue;
                }
            }
            self.push_position(item, list)?;
        }
        Ok(())
    }

    /// Reads items for as long as they are plain, and says how many were.
    #[inline]
    fn plain_items(
        &mut self,
        array: &PlainArray,
        list: &mut List<Packed>,
        takes_fields: bool,
    ) -> Result<usize, Fault> {
        let takes_moves = takes_fields && !list.wants_names();
        for index in 0..array.len() {
            self.bytes.clear();
            if array.pack_item(index, &mut self.bytes, self.room).is_some() {
                list.push(Packed::new(&mut self.bytes), self.bytes.len())?;
            } else if !(takes_moves && self.plain_move(array, index, list)?) {
                return Ok(index);
            }
        }
        Ok(array.len())
    }

    /// Returns whether the item was one.
    #[inline]
    fn plain_move(
        &mut self,
        array: &PlainArray,
        index: usize,
        list: &mut List<Packed>,
    ) -> Result<bool, Fault> {
        self.positions.clear();
        let Some(read) = array.read_move(index, &mut self.bytes, self.room, &mut self.positions)
        else {
            return Ok(false);
        };
        list.begin_move();
        list.note_target();
        for position in self.positions.drain(..) {
            let bytes = position.bytes().len();
            list.push(position, bytes)?;
        }
        list.set_points(Value::Integer(read.points))?;
        list.set_again(Value::Boolean(read.again))?;
        list.end_move().map(|()| true)
    }

    fn move_fields(
        &mut self,
        mut fields: StackFields,
        list: &mut List<Packed>,
    ) -> Result<(), Fault> {
        list.begin_move();
        while let Some((name, mut slot)) = fields.pop() {
            match MoveField::named(name)? {
                MoveField::To => {
                    list.note_target();
                    self.push_position(slot, list)?;
                }
                MoveField::Parts => {
                    list.note_target();
                    let Some(parts) = slot.table() else {
                        return Err(slot.value().is_not("`parts` must be an array of positions"));
                    };
                    self.items(parts, list, false)?;
                }
                MoveField::Name if !list.wants_names() => {}
                MoveField::Name => list.set_name(slot.value())?,
                MoveField::Points => list.set_points(slot.value())?,
                MoveField::Again => list.set_again(slot.value())?,
            }
        }
        list.end_move()
    }
}

#[cold]
fn no_array() -> Fault {
    Fault::misfit(format!(
        "{KINDS}, but this table has holes or keys other than 1, 2, 3, …"
    ))
}

/// The length of a table, unless it holds anything but its items.
#[inline]
fn array_len(table: &mut StackTable) -> Result<Option<usize>, Fault> {
    if let Some(array) = table.plain() {
        return Ok(Some(array.len()));
    }
    if table.is_proxy() {
        return Err(Fault::misfit(format!(
            "{KINDS}, but this table's items come from its metatable; copy them into a plain table"
        )));
    }
    // If holes and other keys even out, a hole is met as a nil, which is no position.
    let len = table.len();
    Ok((table.count_keys() == len).then_some(len))
}
