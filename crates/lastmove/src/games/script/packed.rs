//! A script's position as a few bytes that any thread can use, and as compact JSON.
//!
//! An integer below `BYTE` is that byte. Any other value begins with one of the marks. A string and
//! an array go on with their length, packed as an integer, and then their bytes or their items.

use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};

use serde_json::Value as Json;

use crate::rules::Integers;

pub(super) const KINDS: &str = "a position is an integer, a string or an array of them";

/// How deep a position that a script returns may be nested.
pub(super) const MOST_DEPTH: usize = 100;

const BYTE: u8 = 0xfc;
const SHORT: u8 = 0xfc;
const LONG: u8 = 0xfd;
const STRING: u8 = 0xfe;
const ARRAY: u8 = 0xff;

/// So many bytes need no allocation, which is enough for most boards.
const INLINE: usize = 38;

#[derive(Clone, Eq)]
pub(super) enum Packed {
    /// Padded with zeros.
    Inline(u8, [u8; INLINE]),
    Boxed(Box<[u8]>),
}

/// What comes next in the bytes.
pub(super) enum PackedItem<'a> {
    Integer(i64),
    String(&'a [u8]),
    /// So many items follow.
    Array(usize),
}

#[inline(always)]
pub(super) fn put_integer(bytes: &mut Vec<u8>, number: i64) {
    if (0..BYTE.into()).contains(&number) {
        bytes.push(number as u8);
    } else if let Ok(short) = i16::try_from(number) {
        bytes.push(SHORT);
        bytes.extend(short.to_le_bytes());
    } else {
        bytes.push(LONG);
        bytes.extend(number.to_le_bytes());
    }
}

#[inline]
pub(super) fn put_string(bytes: &mut Vec<u8>, text: &str) {
    bytes.push(STRING);
    put_integer(bytes, text.len() as i64);
    bytes.extend_from_slice(text.as_bytes());
}

#[inline]
pub(super) fn begin_array(bytes: &mut Vec<u8>, len: usize) {
    bytes.push(ARRAY);
    put_integer(bytes, len as i64);
}

#[inline]
fn take<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
    let (taken, rest) = bytes.split_first_chunk().expect("a value was packed whole");
    *bytes = rest;
    *taken
}

#[inline(always)]
fn take_integer(bytes: &mut &[u8]) -> i64 {
    match take(bytes) {
        [SHORT] => i16::from_le_bytes(take(bytes)).into(),
        [LONG] => i64::from_le_bytes(take(bytes)),
        [byte] => byte.into(),
    }
}

#[inline(always)]
pub(super) fn take_token<'a>(bytes: &mut &'a [u8]) -> PackedItem<'a> {
    let mark = bytes[0];
    if mark < STRING {
        return PackedItem::Integer(take_integer(bytes));
    }
    *bytes = &bytes[1..];
    let len = take_integer(bytes) as usize;
    if mark == ARRAY {
        return PackedItem::Array(len);
    }
    let (text, rest) = bytes.split_at(len);
    *bytes = rest;
    PackedItem::String(text)
}

impl Packed {
    /// Pads the bytes for a moment, since a copy of a fixed length needs no call.
    #[inline(always)]
    pub fn new(bytes: &mut Vec<u8>) -> Self {
        let len = bytes.len();
        if len > INLINE {
            return Self::Boxed(bytes.as_slice().into());
        }
        bytes.extend_from_slice(&[0; INLINE]);
        let inline = *bytes.first_chunk().expect("they are padded");
        bytes.truncate(len);
        Self::Inline(len as u8, inline)
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Inline(len, bytes) => &bytes[..usize::from(*len)],
            Self::Boxed(bytes) => bytes,
        }
    }

    #[inline]
    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::Inline(..) => 0,
            // The allocator adds a header and rounds up.
            Self::Boxed(bytes) => bytes.len() + 16,
        }
    }

    #[inline(always)]
    pub fn integers(&self) -> Option<Integers> {
        let bytes = &mut self.bytes();
        match take_token(bytes) {
            PackedItem::Integer(number) => Some(Integers::single(number)),
            PackedItem::String(_) => None,
            PackedItem::Array(len) => {
                Integers::tuple(len, || (bytes[0] < STRING).then(|| take_integer(bytes)))
            }
        }
    }

    pub fn of_integers(integers: Integers) -> Self {
        let mut bytes = Vec::with_capacity(2 * INLINE);
        if integers.len > 0 {
            begin_array(&mut bytes, integers.len);
        }
        for &number in integers.as_slice() {
            put_integer(&mut bytes, number);
        }
        Self::new(&mut bytes)
    }

    pub fn of_string(text: &str) -> Self {
        let mut bytes = Vec::new();
        put_string(&mut bytes, text);
        Self::new(&mut bytes)
    }

    /// A typed position. `3,4` stands for `[3,4]`, and other text that is not JSON for a string.
    pub fn parse(typed: &str) -> Result<Self, String> {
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
        let mut bytes = Vec::new();
        put_json(&mut bytes, &value).ok_or(KINDS)?;
        Ok(Self::new(&mut bytes))
    }
}

/// `None` if it is no position. The parser limits the depth.
fn put_json(bytes: &mut Vec<u8>, value: &Json) -> Option<()> {
    match value {
        Json::Array(items) => {
            begin_array(bytes, items.len());
            for item in items {
                put_json(bytes, item)?;
            }
        }
        Json::String(text) => put_string(bytes, text),
        other => put_integer(bytes, other.as_i64()?),
    }
    Some(())
}

impl PartialEq for Packed {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let (Self::Inline(_, ours), Self::Inline(_, theirs)) = (self, other) else {
            return self.bytes() == other.bytes();
        };
        // In pieces so short that they are compared without a call.
        ours[..16] == theirs[..16] && ours[16..32] == theirs[16..32] && ours[32..] == theirs[32..]
    }
}

impl Hash for Packed {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        // The bytes say where they end, so they need no length before them.
        let mut bytes = self.bytes();
        if bytes[0] == STRING
            || !bytes
                .iter()
                .fold(false, |found, &byte| found | matches!(byte, SHORT | LONG))
        {
            return state.write(bytes);
        }
        // The order of moves is learned from these bytes. Where there are large numbers, such as
        // bit boards, each number gets one width, so that it keeps its place as it grows.
        while !bytes.is_empty() {
            match take_token(&mut bytes) {
                PackedItem::Integer(number) => state.write_i64(number),
                PackedItem::String(text) => state.write(text),
                PackedItem::Array(len) => state.write_u8(len as u8),
            }
        }
    }
}

/// Compact JSON.
impl fmt::Debug for Packed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_json(&mut self.bytes(), formatter)
    }
}

fn write_json(bytes: &mut &[u8], out: &mut fmt::Formatter<'_>) -> fmt::Result {
    match take_token(bytes) {
        PackedItem::Integer(number) => write!(out, "{number}"),
        PackedItem::String(text) => write!(out, "{}", Json::from(String::from_utf8_lossy(text))),
        PackedItem::Array(len) => {
            out.write_char('[')?;
            for index in 0..len {
                if index > 0 {
                    out.write_char(',')?;
                }
                write_json(bytes, out)?;
            }
            out.write_char(']')
        }
    }
}
