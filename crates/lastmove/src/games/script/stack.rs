//! Lua's stack, without the handles that `mlua` makes for each value, which cost several times as
//! much as most scripts.

use std::ffi::{CStr, c_int};

use mlua::{Function, IntoLua, Lua, ffi};

use super::plain::{self, Item};
use crate::rules::adapter::Value;

/// The value on top of the stack.
#[derive(Debug, Clone, Copy)]
pub(super) enum Top<'a> {
    Nil,
    Boolean(bool),
    Integer(i64),
    Float(f64),
    String(&'a [u8]),
    Table,
    Other,
}

/// The stack of a protected call.
///
/// A Lua error jumps out of the code that has it, which must therefore own nothing that needs to be
/// dropped while it pushes, calls or uses a metamethod. The methods stay within the stack as long
/// as each level of a nested value has called `make_room`, and pops only what it has pushed.
pub(super) struct Stack(*mut ffi::lua_State);

/// Runs `work` on a stack that holds this value, and takes away all that is left there.
pub(super) fn with<T>(
    lua: &Lua,
    value: impl IntoLua,
    work: impl FnOnce(&mut Stack) -> T,
) -> mlua::Result<T> {
    let mut answer = None;
    // SAFETY: `exec_raw` protects the call, and the stack is left empty.
    unsafe {
        lua.exec_raw::<()>(value, |state| {
            answer = Some(work(&mut Stack(state)));
            ffi::lua_settop(state, 0);
        })?;
    }
    Ok(answer.expect("the work has run"))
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

/// The line on which a function begins.
pub(super) fn line_of(function: &Function) -> Option<usize> {
    function.info().line_defined
}

impl Stack {
    /// Makes room for the few values that one level of a nested value needs.
    #[inline]
    pub fn make_room(&mut self) {
        // SAFETY: on failure it raises a Lua error, and the call is protected.
        unsafe { ffi::luaL_checkstack(self.0, 4, std::ptr::null()) }
    }

    #[inline]
    pub fn push_integer(&mut self, number: i64) {
        // SAFETY: there is room.
        unsafe { ffi::lua_pushinteger(self.0, number) }
    }

    #[inline]
    pub fn push_string(&mut self, text: &[u8]) {
        // SAFETY: there is room, and Lua copies the bytes.
        unsafe { ffi::lua_pushlstring(self.0, text.as_ptr().cast(), text.len()) };
    }

    #[inline]
    pub fn push_array(&mut self, len: usize) {
        // SAFETY: there is room.
        unsafe { ffi::lua_createtable(self.0, len as c_int, 0) }
    }

    /// Pops a value into the array below it.
    #[inline]
    pub fn set_item(&mut self, index: usize) {
        // SAFETY: `push_array` has put the table there.
        unsafe { ffi::lua_rawseti(self.0, -2, index as i64) }
    }

    /// Replaces a function and so many arguments by its first result.
    #[inline]
    pub fn call(&mut self, arguments: c_int) {
        // SAFETY: the function and its arguments were pushed, and the call is protected.
        unsafe { ffi::lua_call(self.0, arguments, 1) }
    }

    #[inline]
    pub fn pop(&mut self) {
        // SAFETY: the value was pushed, and none is marked to be closed.
        unsafe { ffi::lua_pop(self.0, 1) }
    }

    #[inline]
    pub fn top(&self) -> Top<'_> {
        self.at(-1)
    }

    /// The value on top, as the adapter judges it.
    #[inline]
    pub fn value(&self) -> Value<'_> {
        match self.top() {
            Top::Nil => Value::Nothing,
            Top::Boolean(truth) => Value::Boolean(truth),
            Top::Integer(number) => Value::Integer(number),
            Top::Float(number) => Value::Float(number),
            Top::String(text) => Value::Text(text),
            Top::Table | Top::Other => Value::Other(self.type_name()),
        }
    }

    /// The key that `next_entry` has left below its value.
    #[inline]
    pub fn key(&self) -> Top<'_> {
        self.at(-2)
    }

    #[inline]
    fn at(&self, index: c_int) -> Top<'_> {
        // SAFETY: there is a value at the index, and each is read as its own type, so nothing is
        // converted. A string lives while it is on the stack, which the borrow sees to.
        unsafe {
            if ffi::lua_isinteger(self.0, index) != 0 {
                return Top::Integer(ffi::lua_tointeger(self.0, index));
            }
            match ffi::lua_type(self.0, index) {
                ffi::LUA_TNIL => Top::Nil,
                ffi::LUA_TBOOLEAN => Top::Boolean(ffi::lua_toboolean(self.0, index) != 0),
                ffi::LUA_TNUMBER => Top::Float(ffi::lua_tonumber(self.0, index)),
                ffi::LUA_TSTRING => {
                    let mut len = 0;
                    let text = ffi::lua_tolstring(self.0, index, &mut len);
                    Top::String(std::slice::from_raw_parts(text.cast(), len))
                }
                ffi::LUA_TTABLE => Top::Table,
                _ => Top::Other,
            }
        }
    }

    /// What Lua calls the type of the top value.
    pub fn type_name(&self) -> &'static str {
        // SAFETY: there is a value, and the name is a constant of Lua's.
        let name = unsafe { CStr::from_ptr(ffi::luaL_typename(self.0, -1)) };
        name.to_str().unwrap_or_default()
    }

    /// The items of the value on top, if it is a plain array.
    #[inline]
    pub fn plain_items(&self) -> Option<&[Item]> {
        // SAFETY: the pointer is that of a table, and Lua cannot run while the stack is borrowed.
        unsafe {
            if ffi::lua_type(self.0, -1) != ffi::LUA_TTABLE {
                return None;
            }
            plain::items(ffi::lua_topointer(self.0, -1))
        }
    }

    /// The length of the table on top, without its metatable.
    #[inline]
    pub fn raw_len(&self) -> usize {
        // SAFETY: there is a value.
        unsafe { ffi::lua_rawlen(self.0, -1) }
    }

    /// Pushes an item of the table on top.
    #[inline]
    pub fn push_item(&mut self, index: usize) {
        // SAFETY: the caller has seen a table on top, and there is room.
        unsafe { ffi::lua_rawgeti(self.0, -1, index as i64) };
    }

    /// Begins to go through the entries of the table on top.
    #[inline]
    pub fn begin_entries(&mut self) {
        // SAFETY: there is room.
        unsafe { ffi::lua_pushnil(self.0) }
    }

    /// Replaces the last key by the next and its value, which the caller pops. After the last entry
    /// it returns false, and the table is on top again.
    #[inline]
    pub fn next_entry(&mut self) -> bool {
        // SAFETY: the caller has seen a table, and above it lies the key that Lua gave last.
        unsafe { ffi::lua_next(self.0, -2) != 0 }
    }

    /// Whether a script would see other items in the table on top than the `len` that it holds itself.
    #[inline]
    pub fn is_proxy(&mut self, len: usize) -> bool {
        // SAFETY: the caller has seen a table on top, there is room, each value that is pushed is
        // popped again, and the metamethods run in a protected call.
        unsafe {
            if ffi::lua_getmetatable(self.0, -1) == 0 {
                return false;
            }
            self.pop();
            if ffi::luaL_len(self.0, -1) != len as i64 {
                return true;
            }
            if len > 0 {
                return false;
            }
            let has_first = ffi::lua_geti(self.0, -1, 1) != ffi::LUA_TNIL;
            self.pop();
            let has_pairs =
                ffi::luaL_getmetafield(self.0, -1, c"__pairs".as_ptr()) != ffi::LUA_TNIL;
            if has_pairs {
                self.pop();
            }
            has_first || has_pairs
        }
    }
}
