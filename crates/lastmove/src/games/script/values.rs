//! Positions between compact JSON and Lua.

use std::fmt::Write;

use mlua::{Lua, Table, Value, ffi};
use serde_json::Value as Json;

use crate::answer::Coordinates;

const MAX_DEPTH: usize = 100;

/// The most text that one call of a script may return.
const MAX_BYTES: usize = 64 << 20;

/// Up to here, a float holds every integer exactly.
const EXACT_FLOATS: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

const KINDS: &str = "a position is an integer, a string or an array of them";

/// Why a Lua value cannot be spelled.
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
    #[error("a string is not UTF-8")]
    NoText,
    #[error("a position is nested deeper than the limit of {MAX_DEPTH}")]
    TooDeep,
    #[error("the positions take more than the limit of 64 MiB")]
    TooLong,
    #[error("the positions do not fit the memory that is left")]
    NoRoom,
}

/// A typed position as compact JSON. `3,4` stands for `[3,4]`, and other text for a string.
pub(super) fn respell(typed: &str) -> Result<String, String> {
    let value = match serde_json::from_str(typed) {
        Ok(value) => value,
        Err(error) => match serde_json::from_str(&format!("[{typed}]")) {
            Ok(array) => array,
            Err(_) if typed.trim_start().starts_with(['[', '"', '{']) => {
                return Err(format!("it is not JSON: {error}"));
            }
            Err(_) => Json::from(typed),
        },
    };
    if is_position(&value) {
        Ok(value.to_string())
    } else {
        Err(KINDS.into())
    }
}

/// The parser limits the depth.
fn is_position(value: &Json) -> bool {
    match value {
        Json::Array(items) => items.iter().all(is_position),
        _ => value.is_i64() || value.is_string(),
    }
}

pub(super) fn coordinates(position: &str) -> Option<Coordinates> {
    let Some(items) = position.strip_prefix('[') else {
        return position.parse().ok().map(Coordinates::Single);
    };
    let items = items.strip_suffix(']')?;
    match items.split_once(',') {
        Some((row, column)) => Some(Coordinates::Pair([row.parse().ok()?, column.parse().ok()?])),
        None => items.parse().ok().map(Coordinates::Single),
    }
}

pub(super) fn to_lua(lua: &Lua, position: &Json) -> mlua::Result<Value> {
    Ok(match position {
        Json::Array(items) => {
            let items = items.iter().map(|item| to_lua(lua, item));
            Value::Table(lua.create_sequence_from(items.collect::<mlua::Result<Vec<_>>>()?)?)
        }
        Json::String(text) => Value::String(lua.create_string(text)?),
        number => Value::Integer(number.as_i64().unwrap_or_default()),
    })
}

/// A position as compact JSON.
pub(super) fn spell(value: &Value) -> Result<String, Fault> {
    let mut speller = Speller {
        text: String::new(),
        room: MAX_BYTES,
    };
    speller.value(value, 0)?;
    Ok(speller.text)
}

/// An array of positions, one a line, in at most `room` bytes.
pub(super) fn spell_each(lua: &Lua, answer: &Value, room: usize) -> Result<String, Fault> {
    let Value::Table(table) = answer else {
        return Err(Fault::NoList(answer.type_name()));
    };
    let mut speller = Speller {
        text: String::new(),
        room: room.min(MAX_BYTES),
    };
    if !speller.plain_items(lua, table) {
        speller.text.clear();
        speller.items(table, '\n', 0)?;
    }
    Ok(speller.text)
}

struct Speller {
    text: String,
    room: usize,
}

impl Speller {
    fn value(&mut self, value: &Value, depth: usize) -> Result<(), Fault> {
        if depth > MAX_DEPTH {
            return Err(Fault::TooDeep);
        }
        match value {
            Value::Integer(number) => self.integer(*number),
            // Lua's `/` and `^` always give floats.
            Value::Number(number) if number.fract() == 0.0 && number.abs() < EXACT_FLOATS => {
                self.integer(*number as i64)
            }
            Value::Number(number) => return Err(Fault::NoPosition(number.to_string())),
            Value::String(text) => {
                let text = text.to_str().map_err(|_| Fault::NoText)?;
                self.check_room(text.len())?;
                self.text.push_str(&Json::from(&*text).to_string());
            }
            Value::Table(table) => {
                self.text.push('[');
                self.items(table, ',', depth + 1)?;
                self.text.push(']');
            }
            other => return Err(Fault::NoPosition(other.type_name().into())),
        }
        self.check_room(0)
    }

    fn check_room(&self, more: usize) -> Result<(), Fault> {
        let len = self.text.len() + more;
        if len > MAX_BYTES {
            return Err(Fault::TooLong);
        }
        if len > self.room {
            return Err(Fault::NoRoom);
        }
        Ok(())
    }

    fn items(&mut self, table: &Table, separator: char, depth: usize) -> Result<(), Fault> {
        let len = table.pairs::<Value, Value>().count();
        if is_proxy(table, len) {
            return Err(Fault::Proxy);
        }
        for key in 1..=len {
            if key > 1 {
                self.text.push(separator);
            }
            match table.raw_get(key) {
                Ok(Value::Nil) | Err(_) => return Err(Fault::NoArray),
                Ok(item) => self.value(&item, depth)?,
            }
        }
        Ok(())
    }

    /// Does what `items` does, several times as fast, if all are integers or plain arrays of them.
    /// Otherwise it returns false and has written rubbish.
    fn plain_items(&mut self, lua: &Lua, table: &Table) -> bool {
        let mut is_written = false;
        // SAFETY: `exec_raw` puts the table on top of the stack, and takes away all that is left there.
        let ran = unsafe {
            lua.exec_raw::<()>(table, |state| {
                is_written = self.items_on_top(state, '\n', 0)
            })
        };
        ran.is_ok() && is_written
    }

    /// # Safety
    /// A table must be on top of the state's stack.
    unsafe fn items_on_top(
        &mut self,
        state: *mut ffi::lua_State,
        separator: char,
        depth: usize,
    ) -> bool {
        // SAFETY: there is room for a key and a value before they are pushed. None of these calls runs
        // Lua code or raises an error, since `lua_next` only ever gets its own last key.
        unsafe {
            if depth > MAX_DEPTH
                || ffi::lua_checkstack(state, 2) == 0
                || ffi::lua_getmetatable(state, -1) != 0
            {
                return false;
            }
            ffi::lua_pushnil(state);
            let mut index = 0;
            while ffi::lua_next(state, -2) != 0 {
                index += 1;
                if ffi::lua_isinteger(state, -2) == 0 || ffi::lua_tointeger(state, -2) != index {
                    return false;
                }
                if index > 1 {
                    self.text.push(separator);
                }
                if ffi::lua_isinteger(state, -1) != 0 {
                    self.integer(ffi::lua_tointeger(state, -1));
                } else {
                    self.text.push('[');
                    if ffi::lua_istable(state, -1) == 0 || !self.items_on_top(state, ',', depth + 1)
                    {
                        return false;
                    }
                    self.text.push(']');
                }
                ffi::lua_pop(state, 1);
            }
            self.text.len() <= self.room
        }
    }

    /// Small numbers, which most are, skip the formatter.
    fn integer(&mut self, number: i64) {
        match number {
            0..10 => self.text.push(char::from(b'0' + number as u8)),
            10..1000 => {
                self.integer(number / 10);
                self.integer(number % 10);
            }
            _ => write!(self.text, "{number}").expect("strings grow"),
        }
    }
}

/// Whether a script would see other items in a table than the `len` that it holds itself.
fn is_proxy(table: &Table, len: usize) -> bool {
    let Some(meta) = table.metatable() else {
        return false;
    };
    let defines = |name: &str| {
        meta.raw_get(name)
            .is_ok_and(|method: Value| !method.is_nil())
    };
    let has_other_len = defines("__len") && table.len().ok() != Some(len as i64);
    let is_empty_shell =
        len == 0 && (defines("__pairs") || table.get(1).is_ok_and(|first: Value| !first.is_nil()));
    has_other_len || is_empty_shell
}
