//! Plain arrays, read from Lua's own memory. Through its interface, a pair takes twenty calls.
//!
//! The layouts are those of `Table` and `TValue` in Lua 5.4, which is compiled in.

use std::ffi::c_void;

const INTEGER: u8 = 3;
const TABLE: u8 = 5 | 1 << 6;

/// The bits of a tag that are all 0 in every kind of nil.
const TYPE_BITS: u8 = 0x0f;

/// With this flag, an array has room for the next power of two from its `limit` on.
const LIMIT_IS_A_HINT: u8 = 1 << 7;

#[repr(C)]
struct Table {
    next: *const c_void,
    tag: u8,
    marked: u8,
    flags: u8,
    log_nodes: u8,
    limit: u32,
    array: *const Item,
    nodes: *const c_void,
    /// Null unless the table has room for keys outside its array.
    last_free: *const c_void,
    metatable: *const c_void,
}

#[repr(C)]
union Content {
    integer: i64,
    table: *const Table,
    /// Lua sets only the tag of a nil.
    nothing: (),
}

/// A value in an array.
#[repr(C)]
pub(super) struct Item {
    content: Content,
    tag: u8,
}

/// The items of a table that has nothing but them: no holes, no other keys and no metatable.
///
/// # Safety
/// `table` must point to a Lua table, and Lua must not run while the items are borrowed.
#[inline]
pub(super) unsafe fn items<'a>(table: *const c_void) -> Option<&'a [Item]> {
    // SAFETY: the caller promises a table that stays as it is.
    let table = unsafe { &*table.cast::<Table>() };
    if !table.last_free.is_null() || !table.metatable.is_null() {
        return None;
    }
    if table.limit == 0 {
        return Some(&[]);
    }
    let room = if table.flags & LIMIT_IS_A_HINT == 0 {
        table.limit
    } else {
        table.limit.next_power_of_two()
    };
    // SAFETY: the array has so many values, each with its tag set.
    let all = unsafe { std::slice::from_raw_parts(table.array, room as usize) };
    let is_nil = |item: &Item| item.tag & TYPE_BITS == 0;
    let (items, rest) = all.split_at(all.iter().position(is_nil).unwrap_or(all.len()));
    rest.iter().all(is_nil).then_some(items)
}

impl Item {
    #[inline]
    pub fn integer(&self) -> Option<i64> {
        if self.tag != INTEGER {
            return None;
        }
        // SAFETY: the tag says what the content is.
        Some(unsafe { self.content.integer })
    }

    /// As [`items`], if this is a table.
    #[inline]
    pub fn items(&self) -> Option<&[Self]> {
        if self.tag != TABLE {
            return None;
        }
        // SAFETY: the tag says that it is a table, which lives while the one that holds it does.
        unsafe { items(self.content.table.cast()) }
    }
}
