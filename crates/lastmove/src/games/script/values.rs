//! Positions between compact JSON and Lua.

use std::fmt::Write;

use mlua::{Lua, Value};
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
            || value.as_array().is_some_and(|items| items.iter().all(is_position))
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
    if is_position(&value) { Ok(value.to_string()) } else { Err(KINDS.into()) }
}

pub(super) fn to_lua(lua: &Lua, position: &Json) -> mlua::Result<Value> {
    Ok(match position {
        Json::Array(items) => Value::Table(lua.create_sequence_from(
            items.iter().map(|item| to_lua(lua, item)).collect::<mlua::Result<Vec<_>>>()?,
        )?),
        Json::String(text) => Value::String(lua.create_string(text)?),
        number => Value::Integer(number.as_i64().unwrap_or_default()),
    })
}

/// Appends a value as compact JSON.
pub(super) fn write(value: &Value, depth: usize, out: &mut String) -> Result<(), String> {
    match value {
        _ if depth > MAX_DEPTH => {
            return Err(format!("a position is nested deeper than the limit of {MAX_DEPTH}"));
        }
        Value::Integer(digit @ 0..10) => out.push(char::from(b'0' + *digit as u8)),
        Value::Integer(number) => write!(out, "{number}").expect("strings grow"),
        // Lua's `/` and `^` always give floats.
        Value::Number(number) if number.fract() == 0.0 && number.abs() < 2f64.powi(53) => {
            write!(out, "{}", *number as i64).expect("strings grow")
        }
        Value::Number(number) => return Err(format!("{KINDS}, not {number}")),
        Value::String(text) => {
            out.push_str(&Json::from(&*text.to_str().map_err(|_| "a string is not UTF-8")?).to_string())
        }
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
    let (begin, mut seen, mut is_in_order, mut result) = (out.len(), 0, true, Ok(()));
    // Lua nearly always walks an array in order, so one pass both checks the keys and writes.
    let walk = table.for_each(|key: Value, item: Value| {
        seen += 1;
        is_in_order &= matches!(key, Value::Integer(key) if key == seen);
        if is_in_order && result.is_ok() {
            out.extend((seen > 1).then_some(separator));
            result = write(&item, depth, out);
        }
        Ok(())
    });
    walk.map_err(|error| error.to_string()).and(result)?;
    if !is_in_order {
        out.truncate(begin);
        for key in 1..=seen {
            out.extend((key > 1).then_some(separator));
            write(
                &table.raw_get(key).ok().filter(|item: &Value| !item.is_nil()).ok_or_else(not_array)?,
                depth,
                out,
            )?;
        }
    }
    Ok(())
}
