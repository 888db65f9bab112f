//! `pairs` on the tables that inner loops mostly go through: arrays, and a few named fields.
//!
//! `order.lua` orders all others. Sorting in Lua would double the time of such a script.

use std::ffi::c_int;

use mlua::{Function, Lua, ffi};

use super::stack::text_at;

const MOST_NAMES: usize = 16;

/// A Lua function that takes any value, and returns:
///
/// - true for an array, which Lua's own `next` goes through in order;
/// - a function like `next` for a table with only a few keys, which are all strings;
/// - nothing for anything else.
pub(super) fn quick_traversal(lua: &Lua) -> mlua::Result<Function> {
    // SAFETY: it keeps the rules of Lua's interface, whatever its arguments are.
    unsafe { lua.create_c_function(traversal) }
}

// Lua's errors may jump over the frames below, since none of them owns anything.

unsafe extern "C-unwind" fn traversal(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Lua gives a function room for 20 values. The helpers get a table, alone on the stack.
    unsafe {
        ffi::lua_settop(state, 1);
        if ffi::lua_type(state, 1) != ffi::LUA_TTABLE
            || ffi::luaL_getmetafield(state, 1, c"__pairs".as_ptr()) != ffi::LUA_TNIL
        {
            return 0;
        }
        if is_array(state) {
            ffi::lua_pushboolean(state, 1);
            return 1;
        }
        ffi::lua_settop(state, 1);
        push_next_name(state).into()
    }
}

/// Whether Lua's own order of the keys is 1, 2, 3 and so on.
///
/// # Safety
/// A table must be alone on the stack of a call from Lua.
unsafe fn is_array(state: *mut ffi::lua_State) -> bool {
    let mut expected = 1;
    // SAFETY: `lua_next` gets the table and its own last key.
    unsafe {
        ffi::lua_pushnil(state);
        while ffi::lua_next(state, 1) != 0 {
            if ffi::lua_isinteger(state, -2) == 0 || ffi::lua_tointeger(state, -2) != expected {
                return false;
            }
            ffi::lua_pop(state, 1);
            expected += 1;
        }
    }
    true
}

/// Pushes [`next_name`] with the table's keys, unless they are too many or not all strings.
///
/// # Safety
/// A table must be alone on the stack of a call from Lua.
unsafe fn push_next_name(state: *mut ffi::lua_State) -> bool {
    // Each with its index on the stack.
    let mut names: [(&[u8], c_int); MOST_NAMES] = Default::default();
    let mut count = 0;
    // SAFETY: there is room for each name twice. The first copy keeps its bytes alive.
    unsafe {
        ffi::luaL_checkstack(state, 2 * MOST_NAMES as c_int + 2, std::ptr::null());
        ffi::lua_pushnil(state);
        while ffi::lua_next(state, 1) != 0 {
            let index = 2 + count as c_int;
            if count == MOST_NAMES || ffi::lua_type(state, index) != ffi::LUA_TSTRING {
                return false;
            }
            names[count] = (text_at(state, index), index);
            count += 1;
            // A copy of the key takes the value's place, for `lua_next` to use up.
            ffi::lua_copy(state, index, index + 1);
        }
        names[..count].sort_unstable();
        for &(_, index) in &names[..count] {
            ffi::lua_pushvalue(state, index);
        }
        ffi::lua_pushcclosure(state, next_name, count as c_int);
    }
    true
}

/// Like `next`, in the order of its upvalues. It skips the fields that have been cleared since.
unsafe extern "C-unwind" fn next_name(state: *mut ffi::lua_State) -> c_int {
    let mut names = (1..=MOST_NAMES as c_int).map(ffi::lua_upvalueindex);
    // SAFETY: there is room, the table is checked, and Lua allows asking for a missing upvalue.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        if ffi::lua_isnoneornil(state, 2) == 0 {
            names.find(|&name| ffi::lua_rawequal(state, name, 2) != 0);
        }
        for name in names.take_while(|&name| ffi::lua_type(state, name) != ffi::LUA_TNONE) {
            ffi::lua_pushvalue(state, name);
            ffi::lua_pushvalue(state, name);
            if ffi::lua_rawget(state, 1) != ffi::LUA_TNIL {
                return 2;
            }
            ffi::lua_pop(state, 2);
        }
        ffi::lua_pushnil(state);
    }
    1
}
