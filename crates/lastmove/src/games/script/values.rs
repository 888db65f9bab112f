//! Positions between compact JSON and Lua.

use std::fmt::Write;

use mlua::{Lua, Value, ffi};
use serde_json::Value as Json;

const MAX_DEPTH: usize = 100;

/// The most text that one call of a script may return.
const MAX_BYTES: usize = 64 << 20;

const KINDS: &str = "a position is an integer, a string or an array of them";

/// A typed position as compact JSON. `3,4` stands for `[3,4]`, and other text for a string.
pub(super) fn respell(typed: &str) -> Result<String, String> {
    fn is_position(value: &Json) -> bool {
        value.is_i64()
            || value.is_string()
            || value
                .as_array()
                .is_some_and(|items| items.iter().all(is_position))
    }
    let value = match serde_json::from_str(typed)
        .or_else(|error| serde_json::from_str(&format!("[{typed}]")).map_err(|_| error))
    {
        Ok(value) => value,
        Err(error) if typed.trim_start().starts_with(['[', '"', '{']) => {
            return Err(format!("it is not JSON: {error}"));
        }
        Err(_) => Json::from(typed),
    };
    if is_position(&value) {
        Ok(value.to_string())
    } else {
        Err(KINDS.into())
    }
}

pub(super) fn to_lua(lua: &Lua, position: &Json) -> mlua::Result<Value> {
    Ok(match position {
        Json::Array(items) => Value::Table(
            lua.create_sequence_from(
                items
                    .iter()
                    .map(|item| to_lua(lua, item))
                    .collect::<mlua::Result<Vec<_>>>()?,
            )?,
        ),
        Json::String(text) => Value::String(lua.create_string(text)?),
        number => Value::Integer(number.as_i64().unwrap_or_default()),
    })
}

/// Appends a value as compact JSON.
pub(super) fn write(value: &Value, depth: usize, out: &mut String) -> Result<(), String> {
    match value {
        _ if depth > MAX_DEPTH => {
            return Err(format!(
                "a position is nested deeper than the limit of {MAX_DEPTH}"
            ));
        }
        Value::Integer(number) => write_integer(*number, out),
        // Lua's `/` and `^` always give floats.
        Value::Number(number) if number.fract() == 0.0 && number.abs() < 2f64.powi(53) => {
            write!(out, "{}", *number as i64).expect("strings grow")
        }
        Value::Number(number) => return Err(format!("{KINDS}, not {number}")),
        Value::String(text) => out.push_str(
            &Json::from(&*text.to_str().map_err(|_| "a string is not UTF-8")?).to_string(),
        ),
        Value::Table(table) => {
            out.push('[');
            write_items(table, ',', depth + 1, out)?;
            out.push(']');
        }
        other => return Err(format!("{KINDS}, not {}", other.type_name())),
    }
    if out.len() <= MAX_BYTES {
        Ok(())
    } else {
        Err("the positions take more than the limit of 64 MiB".into())
    }
}

/// Appends an array's items, with a separator between them.
pub(super) fn write_items(
    table: &mlua::Table,
    separator: char,
    depth: usize,
    out: &mut String,
) -> Result<(), String> {
    let not_array = || format!("{KINDS}, but this table has holes or keys other than 1, 2, 3, …");
    let len = table.pairs::<Value, Value>().count();
    for key in 1..=len {
        out.extend((key > 1).then_some(separator));
        write(
            &table
                .raw_get(key)
                .ok()
                .filter(|item: &Value| !item.is_nil())
                .ok_or_else(not_array)?,
            depth,
            out,
        )?;
    }
    Ok(())
}

/// Does what `write_items` does, several times as fast, if all are integers or plain arrays of them.
/// Otherwise it returns false and has written rubbish.
pub(super) fn write_plain_items(lua: &Lua, table: &mlua::Table, out: &mut String) -> bool {
    let mut is_written = false;
    // SAFETY: `exec_raw` puts the table on top of the stack, and takes away all that is left there.
    let ran =
        unsafe { lua.exec_raw::<()>(table, |state| is_written = write_top(state, '\n', 0, out)) };
    ran.is_ok() && is_written
}

/// # Safety
/// A table must be on top of the state's stack.
unsafe fn write_top(
    state: *mut ffi::lua_State,
    separator: char,
    depth: usize,
    out: &mut String,
) -> bool {
    // SAFETY: there is room for a key and a value before they are pushed. None of these calls runs
    // Lua code or raises an error, since `lua_next` only ever gets its own last key.
    unsafe {
        if depth > MAX_DEPTH || out.len() > MAX_BYTES || ffi::lua_checkstack(state, 2) == 0 {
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
                out.push(separator);
            }
            if ffi::lua_isinteger(state, -1) != 0 {
                write_integer(ffi::lua_tointeger(state, -1), out);
            } else {
                out.push('[');
                if ffi::lua_istable(state, -1) == 0 || !write_top(state, ',', depth + 1, out) {
                    return false;
                }
                out.push(']');
            }
            ffi::lua_pop(state, 1);
        }
        out.len() <= MAX_BYTES
    }
}

fn write_integer(number: i64, out: &mut String) {
    match number {
        0..10 => out.push(char::from(b'0' + number as u8)),
        10..1000 => [number / 10, number % 10]
            .into_iter()
            .for_each(|part| write_integer(part, out)),
        _ => write!(out, "{number}").expect("strings grow"),
    }
}
