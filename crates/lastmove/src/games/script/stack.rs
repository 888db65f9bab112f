//! Calls a script and reads its result on Lua's stack. The handles that `mlua` makes for each value
//! cost several times as much as most scripts.
//!
//! No use of these items is unsound, for two reasons:
//!
//! - A Lua error jumps over Rust's frames and drops nothing. So errors are raised only before a
//!   reader runs and after it has returned, in frames that own nothing.
//! - A [`StackSlot`], a [`StackTable`] or [`StackFields`] pushes only above the values that it is
//!   borrowed from, after it has cleared away what its earlier borrowers left there. So a value
//!   stays in its place for as long as anything names it, and nobody has to pop.

use std::ffi::{CStr, c_int};
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use mlua::{Function, IntoLua, Lua, ffi};

use super::packed::{self, Packed, PackedItem};
use super::plain::PlainArray;
use crate::rules::adapter::Value;

/// The error of a metamethod waits here until the reader has returned.
const ERROR_INDEX: c_int = 1;
const RESULT_INDEX: c_int = 2;

/// The stack has room up to this index, which is enough for a move with the deepest position.
const LAST_INDEX: c_int = 160;

/// The most values that an operation needs for a moment, above those that stay.
const SCRATCH: c_int = 3;

/// [`StackTable::fields`] holds them all on the stack at once.
const MOST_FIELDS: c_int = 16;

/// Calls a function with a position and perhaps a player, and reads its first result.
#[inline]
pub(super) fn call<T>(
    lua: &Lua,
    function: &Function,
    position: &Packed,
    player: Option<i64>,
    reader: impl FnOnce(StackSlot) -> T,
) -> mlua::Result<T> {
    // SAFETY: the function is on top of a protected call's stack, which has room for two arguments.
    let replace_by_result = |state| unsafe {
        push(state, &mut position.bytes());
        if let Some(player) = player {
            ffi::lua_pushinteger(state, player);
        }
        ffi::lua_call(state, 1 + c_int::from(player.is_some()), 1);
    };
    read_after(lua, function, replace_by_result, reader)
}

/// Reads a value that Rust holds.
pub(super) fn read<T>(
    lua: &Lua,
    value: &mlua::Value,
    reader: impl FnOnce(StackSlot) -> T,
) -> mlua::Result<T> {
    read_after(lua, value, |_| {}, reader)
}

/// Pushes a value, lets `replace` put another in its place, and reads that.
#[inline]
fn read_after<T>(
    lua: &Lua,
    value: impl IntoLua,
    replace: impl Fn(*mut ffi::lua_State) + Copy,
    reader: impl FnOnce(StackSlot) -> T,
) -> mlua::Result<T> {
    // Both stay in this frame, which no Lua error jumps over.
    let mut reader = Some(reader);
    let mut answer = None;
    // SAFETY: `exec_raw` protects the call. Its two arguments are at the error's index and the
    // result's. A panic is caught before it can unwind through Lua.
    unsafe {
        lua.exec_raw::<()>((mlua::Nil, value), |state| {
            replace(state);
            ffi::luaL_checkstack(state, LAST_INDEX, std::ptr::null());
            let result = StackSlot {
                stack: Stack::new(state),
                index: RESULT_INDEX,
                kind: ffi::lua_type(state, RESULT_INDEX),
            };
            answer = reader
                .take()
                .map(|reader| catch_unwind(AssertUnwindSafe(|| reader(result))));
            if ffi::lua_type(state, ERROR_INDEX) != ffi::LUA_TNIL {
                ffi::lua_settop(state, ERROR_INDEX);
                ffi::lua_error(state);
            }
            ffi::lua_settop(state, 0);
        })?;
    }
    let answer = answer.expect("the reader has run");
    Ok(answer.unwrap_or_else(|panic| resume_unwind(panic)))
}

/// Pushes the value that the bytes begin with.
///
/// # Safety
/// The stack must be that of a protected call, and have room for one value.
unsafe fn push(state: *mut ffi::lua_State, bytes: &mut &[u8]) {
    // SAFETY: there is room for the value, and each array makes room for an item.
    unsafe {
        match packed::take_token(bytes) {
            PackedItem::Integer(number) => ffi::lua_pushinteger(state, number),
            PackedItem::String(text) => {
                _ = ffi::lua_pushlstring(state, text.as_ptr().cast(), text.len())
            }
            PackedItem::Array(len) => {
                ffi::luaL_checkstack(state, 2, std::ptr::null());
                ffi::lua_createtable(state, len as c_int, 0);
                for index in 1..=len {
                    push(state, bytes);
                    ffi::lua_rawseti(state, -2, index as i64);
                }
            }
        }
    }
}

/// The name and the value of one of the variables that a function has captured, counted from 1.
pub(super) fn upvalue(
    lua: &Lua,
    function: &Function,
    index: c_int,
) -> mlua::Result<Option<(String, mlua::Value)>> {
    let mut name = None;
    // SAFETY: the call is protected, and the function is on the stack. Lua pushes one value or none,
    // and its name lives as long as the function.
    let (_, value) = unsafe {
        lua.exec_raw::<(mlua::Value, mlua::Value)>(function, |state| {
            let found = ffi::lua_getupvalue(state, -1, index);
            if !found.is_null() {
                name = Some(CStr::from_ptr(found).to_string_lossy().into_owned());
            }
        })?
    };
    Ok(name.map(|name| (name, value)))
}

/// The sole right to use the stack above the index `top`, where there is room for [`SCRATCH`] values.
struct Stack<'a> {
    state: *mut ffi::lua_State,
    top: c_int,
    borrowed: PhantomData<&'a mut ()>,
}

impl Stack<'_> {
    fn new(state: *mut ffi::lua_State) -> Self {
        Self {
            state,
            top: RESULT_INDEX,
            borrowed: PhantomData,
        }
    }

    /// Lends the right to all above so many more values.
    #[inline]
    fn above(&mut self, values: c_int) -> Stack<'_> {
        let top = self.top + values;
        assert!(top + SCRATCH <= LAST_INDEX, "a reader limits its depth");
        Stack { top, ..*self }
    }

    /// Removes what earlier borrowers have pushed, and gives the state.
    #[inline]
    fn cleared(&mut self) -> *mut ffi::lua_State {
        // SAFETY: nothing names those values any more, and none is marked to be closed.
        unsafe { ffi::lua_settop(self.state, self.top) };
        self.state
    }
}

/// The bytes of a string.
///
/// # Safety
/// There must be a string at the index for as long as they are borrowed.
#[inline]
pub(super) unsafe fn text_at<'a>(state: *mut ffi::lua_State, index: c_int) -> &'a [u8] {
    let mut len = 0;
    // SAFETY: a string needs no conversion, and Lua neither moves nor changes it.
    unsafe {
        let text = ffi::lua_tolstring(state, index, &mut len);
        std::slice::from_raw_parts(text.cast(), len)
    }
}

/// A value on the stack.
pub(super) struct StackSlot<'a> {
    stack: Stack<'a>,
    index: c_int,
    /// Lua's number for its type.
    kind: c_int,
}

impl StackSlot<'_> {
    /// The value, as the adapter judges it.
    #[inline]
    pub fn value(&self) -> Value<'_> {
        let (state, index) = (self.stack.state, self.index);
        // SAFETY: the value stays at its index, and is read as its own type. A type's name is a constant.
        unsafe {
            match self.kind {
                ffi::LUA_TNIL => Value::Nothing,
                ffi::LUA_TBOOLEAN => Value::Boolean(ffi::lua_toboolean(state, index) != 0),
                ffi::LUA_TNUMBER if ffi::lua_isinteger(state, index) != 0 => {
                    Value::Integer(ffi::lua_tointeger(state, index))
                }
                ffi::LUA_TNUMBER => Value::Float(ffi::lua_tonumber(state, index)),
                ffi::LUA_TSTRING => Value::Text(text_at(state, index)),
                kind => {
                    let name = CStr::from_ptr(ffi::lua_typename(state, kind));
                    Value::Other(name.to_str().unwrap_or_default())
                }
            }
        }
    }

    #[inline]
    pub fn table(&mut self) -> Option<StackTable<'_>> {
        (self.kind == ffi::LUA_TTABLE).then(|| StackTable {
            stack: self.stack.above(0),
            index: self.index,
        })
    }
}

/// A table on the stack. Only `is_proxy` looks at its metatable.
pub(super) struct StackTable<'a> {
    stack: Stack<'a>,
    index: c_int,
}

impl StackTable<'_> {
    /// A quicker way to read it, if it is an array and nothing else.
    #[inline]
    pub fn plain(&self) -> Option<PlainArray<'_>> {
        // SAFETY: the pointer is that of a table, which the stack keeps alive.
        unsafe { PlainArray::new(ffi::lua_topointer(self.stack.state, self.index)) }
    }

    #[inline]
    pub fn len(&self) -> usize {
        // SAFETY: the table stays at its index.
        unsafe { ffi::lua_rawlen(self.stack.state, self.index) }
    }

    /// Items are counted from 1.
    #[inline]
    pub fn item(&mut self, number: usize) -> StackSlot<'_> {
        // SAFETY: there is room, and a raw access raises no error.
        let kind = unsafe { ffi::lua_rawgeti(self.stack.cleared(), self.index, number as i64) };
        let stack = self.stack.above(1);
        StackSlot {
            index: stack.top,
            stack,
            kind,
        }
    }

    #[inline]
    pub fn count_keys(&mut self) -> usize {
        let state = self.stack.cleared();
        let mut count = 0;
        // SAFETY: there is room. `lua_next` raises no error, since it gets its own last key, and
        // the table cannot change in between.
        unsafe {
            ffi::lua_pushnil(state);
            while ffi::lua_next(state, self.index) != 0 {
                ffi::lua_pop(state, 1);
                count += 1;
            }
        }
        count
    }

    /// `None` if it has many keys, or one that is no string.
    ///
    /// They are all pushed at once, since a metamethod could change the table while they are read.
    #[inline]
    pub fn fields(&mut self) -> Option<StackFields<'_>> {
        let state = self.stack.cleared();
        let first_index = self.stack.top + 1;
        let mut values = 0;
        // SAFETY: as in `count_keys`. `above` checks the room for the next entry.
        unsafe {
            ffi::lua_pushnil(state);
            while ffi::lua_next(state, self.index) != 0 {
                if values == 2 * MOST_FIELDS || ffi::lua_type(state, -2) != ffi::LUA_TSTRING {
                    return None;
                }
                values += 2;
                self.stack.above(values);
                ffi::lua_pushvalue(state, -2);
            }
        }
        Some(StackFields {
            stack: self.stack.above(values),
            next_index: first_index,
        })
    }

    /// Whether its metatable makes a script see other items than it holds.
    ///
    /// If a metamethod fails, the answer is true, and the whole call fails with that error.
    #[inline]
    pub fn is_proxy(&mut self) -> bool {
        let state = self.stack.cleared();
        // SAFETY: there is room, and the metamethods run in a protected call of their own.
        unsafe {
            if ffi::lua_getmetatable(state, self.index) == 0 {
                return false;
            }
            ffi::lua_pushcfunction(state, shows_other_items);
            ffi::lua_pushvalue(state, self.index);
            if ffi::lua_pcall(state, 1, 1, 0) != ffi::LUA_OK {
                ffi::lua_replace(state, ERROR_INDEX);
                return true;
            }
            ffi::lua_toboolean(state, -1) != 0
        }
    }
}

/// [`StackTable::is_proxy`] as a function for Lua, whose argument is the table.
unsafe extern "C-unwind" fn shows_other_items(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Lua gives a function room for 20 values, and this frame owns nothing.
    unsafe {
        let len = ffi::lua_rawlen(state, 1);
        let has_other_len = ffi::luaL_len(state, 1) != len as i64;
        let feigns_items = len == 0
            && (ffi::lua_geti(state, 1, 1) != ffi::LUA_TNIL
                || ffi::luaL_getmetafield(state, 1, c"__pairs".as_ptr()) != ffi::LUA_TNIL);
        ffi::lua_pushboolean(state, (has_other_len || feigns_items).into());
    }
    1
}

/// A table's names and values, which lie in turn on the stack.
pub(super) struct StackFields<'a> {
    stack: Stack<'a>,
    next_index: c_int,
}

impl StackFields<'_> {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.next_index > self.stack.top
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(&[u8], StackSlot<'_>)> {
        if self.is_empty() {
            return None;
        }
        let state = self.stack.state;
        let (name_index, index) = (self.next_index, self.next_index + 1);
        self.next_index += 2;
        // SAFETY: both stay at their indices, and the name was seen to be a string.
        let (name, kind) = unsafe { (text_at(state, name_index), ffi::lua_type(state, index)) };
        let stack = self.stack.above(0);
        Some((name, StackSlot { stack, index, kind }))
    }
}
