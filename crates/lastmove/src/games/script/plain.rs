//! Plain arrays and moves, read from Lua's own memory. Through its interface, a pair takes twenty calls.
//!
//! The layouts are those of `Table`, `TValue`, `Node` and `TString` in Lua 5.4, which is compiled in, and
//! [`assert_layout`] holds them against it. No reference into Lua's memory leaves this module, so
//! Lua cannot run while there is one.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::sync::Once;

use mlua::{Lua, LuaOptions, StdLib};

use super::packed::{self, MOST_DEPTH, Packed};
use crate::question::{Budget, Meter};
use crate::rules::adapter::Room;

const FALSE: u8 = 1;
const TRUE: u8 = 1 | 1 << 4;
const INTEGER: u8 = 3;
const SHORT_STRING: u8 = 4 | 1 << 6;
const TABLE: u8 = 5 | 1 << 6;

/// The bits of a tag that are all 0 in every kind of nil.
const TYPE_BITS: u8 = 0x0f;

/// With this flag, an array has room for the next power of two from its `limit` on.
const LIMIT_IS_A_HINT: u8 = 1 << 7;

/// A move with more parts is read through Lua's interface, which checks the room after each.
const MOST_PARTS: usize = 4;

#[repr(C)]
struct TableLayout {
    next: *const c_void,
    tag: u8,
    marked: u8,
    flags: u8,
    log_nodes: u8,
    limit: u32,
    array: *const Item,
    nodes: *const Node,
    /// Null unless the table has room for keys outside its array.
    last_free: *const c_void,
    metatable: *const c_void,
    next_to_mark: *const c_void,
}

#[derive(Clone, Copy)]
#[repr(C)]
union Content {
    integer: i64,
    table: *const TableLayout,
    /// Lua sets only the tag of a nil.
    nothing: (),
}

/// A value in an array.
#[repr(C)]
struct Item {
    content: Content,
    tag: u8,
}

/// A key outside a table's array, with its value.
#[repr(C)]
struct Node {
    content: Content,
    tag: u8,
    key_tag: u8,
    next: i32,
    /// It may be dangling if the value is nil.
    key: *const StringLayout,
}

/// Its bytes follow it.
#[repr(C)]
struct StringLayout {
    next: *const c_void,
    tag: u8,
    marked: u8,
    extra: u8,
    short_len: u8,
    hash: u32,
    next_in_bucket: *const c_void,
}

impl Node {
    /// The key, if it is a short string and has a value.
    #[inline]
    fn name(&self) -> Option<&[u8]> {
        let is_named = self.key_tag == SHORT_STRING && self.tag & TYPE_BITS != 0;
        // SAFETY: the tag says what the key is, and a key with a value lives as long as its table.
        is_named.then(|| unsafe {
            std::slice::from_raw_parts(self.key.add(1).cast(), (*self.key).short_len.into())
        })
    }
}

/// What a move says besides its positions.
#[derive(Debug, Default, PartialEq)]
pub(super) struct PlainMove {
    pub points: i64,
    pub again: bool,
}

impl TableLayout {
    /// The keys and their values, if the table has no array and no metatable.
    #[inline]
    fn nodes(&self) -> Option<&[Node]> {
        let has_only_keys =
            self.limit == 0 && !self.last_free.is_null() && self.metatable.is_null();
        // SAFETY: a table with room for keys has so many nodes, each with its tags set.
        has_only_keys
            .then(|| unsafe { std::slice::from_raw_parts(self.nodes, 1 << self.log_nodes) })
    }

    /// All that the array has room for, with its nils.
    #[inline]
    fn array(&self) -> &[Item] {
        if self.limit == 0 {
            return &[];
        }
        let room = if self.flags & LIMIT_IS_A_HINT == 0 {
            self.limit
        } else {
            self.limit.next_power_of_two()
        };
        // SAFETY: the array has so many values, each with its tag set.
        unsafe { std::slice::from_raw_parts(self.array, room as usize) }
    }

    /// The items, if the table has nothing but them: no holes, no other keys and no metatable.
    #[inline]
    fn items(&self) -> Option<&[Item]> {
        if !self.last_free.is_null() || !self.metatable.is_null() {
            return None;
        }
        let all = self.array();
        let is_nil = |item: &Item| item.tag & TYPE_BITS == 0;
        let (items, rest) = all.split_at(all.iter().position(is_nil).unwrap_or(all.len()));
        rest.iter().all(is_nil).then_some(items)
    }
}

/// A table that was seen to have nothing but its items.
pub(super) struct PlainArray<'a> {
    table: *const TableLayout,
    len: usize,
    alive: PhantomData<&'a TableLayout>,
}

impl PlainArray<'_> {
    /// # Safety
    /// `table` must point to a Lua table, which outlives the result.
    #[inline]
    pub unsafe fn new(table: *const c_void) -> Option<Self> {
        let mut array = Self {
            table: table.cast(),
            len: 0,
            alive: PhantomData,
        };
        array.len = array.table().items()?.len();
        Some(array)
    }

    #[inline]
    fn table(&self) -> &TableLayout {
        // SAFETY: the table is alive, and Lua does not run while this module has a reference.
        unsafe { &*self.table }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Appends the array as a position, if it is made of integers and plain arrays alone. For
    /// anything else, and past the limits, it gives `None` and leaves a part of it in the bytes.
    #[inline]
    pub fn pack(&self, bytes: &mut Vec<u8>, room: Room) -> Option<()> {
        pack_array(self.table().array().get(..self.len)?, bytes, room, 0)
    }

    /// The same for one item, counted from 0.
    #[inline]
    pub fn pack_item(&self, index: usize, bytes: &mut Vec<u8>, room: Room) -> Option<()> {
        pack_item(self.table().array().get(index)?, bytes, room, 0)
    }

    /// Reads an item as a move, without its name, and adds its positions. For anything unusual or
    /// wrong it gives `None`, and may have added some. `bytes` is scratch space.
    #[inline]
    pub fn read_move(
        &self,
        index: usize,
        bytes: &mut Vec<u8>,
        room: Room,
        positions: &mut Vec<Packed>,
    ) -> Option<PlainMove> {
        let mut add = |item: &Item| {
            bytes.clear();
            pack_item(item, bytes, room, 0)?;
            positions.push(Packed::new(bytes));
            Some(())
        };
        let mut read = PlainMove::default();
        let mut targets = 0;
        for node in self.table().array().get(index)?.table()?.nodes()? {
            let value = Item {
                content: node.content,
                tag: node.tag,
            };
            match (node.name(), value.tag) {
                (_, tag) if tag & TYPE_BITS == 0 => continue,
                (Some(b"name"), _) => continue,
                (Some(b"to"), _) => add(&value)?,
                (Some(b"parts"), _) => {
                    let parts = value
                        .table()?
                        .items()
                        .filter(|parts| parts.len() <= MOST_PARTS)?;
                    parts.iter().try_for_each(&mut add)?;
                }
                (Some(b"points"), _) => read.points = value.integer()?,
                (Some(b"again"), TRUE | FALSE) => read.again = value.tag == TRUE,
                _ => return None,
            }
            targets += usize::from(matches!(node.name(), Some(b"to" | b"parts")));
        }
        (targets == 1).then_some(read)
    }
}

impl Item {
    #[inline]
    fn integer(&self) -> Option<i64> {
        if self.tag != INTEGER {
            return None;
        }
        // SAFETY: the tag says what the content is.
        Some(unsafe { self.content.integer })
    }

    #[inline]
    fn table(&self) -> Option<&TableLayout> {
        // SAFETY: the tag says what the content is, and a table lives while one that holds it does.
        (self.tag == TABLE).then(|| unsafe { &*self.content.table })
    }
}

#[inline]
fn pack_item(item: &Item, bytes: &mut Vec<u8>, room: Room, depth: usize) -> Option<()> {
    match item.integer() {
        Some(number) => packed::put_integer(bytes, number),
        None => pack_array(item.table()?.items()?, bytes, room, depth)?,
    }
    Some(())
}

fn pack_array(items: &[Item], bytes: &mut Vec<u8>, room: Room, depth: usize) -> Option<()> {
    if depth >= MOST_DEPTH || room.check(0, bytes.len() + items.len()).is_err() {
        return None;
    }
    packed::begin_array(bytes, items.len());
    for item in items {
        pack_item(item, bytes, room, depth + 1)?;
    }
    Some(())
}

/// Panics unless Lua lays its tables out as this module expects. Only the first call does any work.
pub(super) fn assert_layout() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| compare_layouts().expect("Lua makes a few tables"));
}

fn compare_layouts() -> mlua::Result<()> {
    const CHANGED: &str = "Lua's tables have another layout than plain.rs expects";
    let lua = Lua::new_with(StdLib::NONE, LuaOptions::new())?;
    assert_eq!(lua.globals().get::<String>("_VERSION")?, "Lua 5.4");
    lua.gc_stop();

    // The sizes come first, since they are known without reading Lua's memory.
    let bytes_of_array = |len| {
        let before = lua.used_memory();
        lua.create_table_with_capacity(len, 0)?;
        mlua::Result::Ok(lua.used_memory() - before)
    };
    // Lua's first call allocates for itself too.
    bytes_of_array(0)?;
    assert_eq!(bytes_of_array(0)?, size_of::<TableLayout>(), "{CHANGED}");
    let with_an_item = size_of::<TableLayout>() + size_of::<Item>();
    assert_eq!(bytes_of_array(1)?, with_an_item, "{CHANGED}");

    let before = lua.used_memory();
    lua.create_table_with_capacity(0, 1)?;
    let with_a_key = size_of::<TableLayout>() + size_of::<Node>();
    assert_eq!(lua.used_memory() - before, with_a_key, "{CHANGED}");

    let moves = "return {{to = 7, name = 'a', points = -3, again = true}, {to = 7, other = 1}}";
    let moves: mlua::Table = lua.load(moves).eval()?;
    let (points, again) = (-3, true);
    assert_eq!(
        read_move(&moves, 0),
        Some(PlainMove { points, again }),
        "{CHANGED}"
    );
    assert_eq!(read_move(&moves, 1), None, "{CHANGED}");

    let table: mlua::Table = lua.load("return {7, {-1000}, {}}").eval()?;
    assert_eq!(
        packed(&table),
        Packed::parse("[7,[-1000],[]]").ok(),
        "{CHANGED}"
    );
    table.set_metatable(Some(lua.create_table()?))?;
    assert_eq!(packed(&table), None, "{CHANGED}");
    for other in ["{1, a = 2}", "{1, nil, 3}", "{1.5}"] {
        assert_eq!(packed(&lua.load(other).eval()?), None, "{CHANGED}");
    }
    Ok(())
}

fn packed(table: &mlua::Table) -> Option<Packed> {
    // SAFETY: the handle keeps the table alive.
    let array = unsafe { PlainArray::new(table.to_pointer()) }?;
    let mut bytes = Vec::new();
    array.pack(&mut bytes, Room::left_by(&Meter::new(&Budget::default())))?;
    Some(Packed::new(&mut bytes))
}

fn read_move(moves: &mlua::Table, index: usize) -> Option<PlainMove> {
    // SAFETY: the handle keeps the table alive.
    let array = unsafe { PlainArray::new(moves.to_pointer()) }?;
    let room = Room::left_by(&Meter::new(&Budget::default()));
    array.read_move(index, &mut Vec::new(), room, &mut Vec::new())
}

#[test]
fn a_move_whose_other_keys_are_gone_is_read_without_them() {
    let lua = Lua::new();
    let moves = "local move = {to = 1, points = 2}
        for key = 1, 20 do move['key' .. key] = key end
        for key = 1, 20 do move['key' .. key] = nil end
        return {move, {to = 1, parts = {}}, {points = 1}, {to = 1, [{}] = 2}}";
    let moves: mlua::Table = lua.load(moves).eval().unwrap();
    lua.gc_collect().unwrap();
    let (points, again) = (2, false);
    assert_eq!(read_move(&moves, 0), Some(PlainMove { points, again }));
    assert!((1..4).all(|index| read_move(&moves, index).is_none()));
}

/// These tables are not in an arena, so valgrind sees a read past their ends.
#[test]
fn an_array_that_grows_and_shrinks_is_read_as_lua_reads_it() {
    assert_layout();
    let lua = Lua::new();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut plain_arrays = 0;
    for _ in 0..100 {
        let table = lua.create_table().unwrap();
        for _ in 0..60 {
            // Asking for the length is what turns the limit into a hint.
            let len = table.raw_len();
            match rng.u8(..40) {
                0 => table.raw_set(rng.usize(1..len + 3), mlua::Nil),
                1 => table.raw_set(len + 2, 5),
                2..12 => table.raw_pop::<mlua::Value>().map(drop),
                _ => table.raw_push(rng.i64(-300..300)),
            }
            .unwrap();
            if let Some(found) = packed(&table) {
                let entries = table.pairs::<usize, i64>().map(Result::unwrap);
                let (keys, items): (Vec<_>, Vec<_>) = entries.unzip();
                assert!(keys.into_iter().eq(1..=items.len()));
                assert_eq!(Ok(found), Packed::parse(&format!("{items:?}")));
                plain_arrays += 1;
            }
        }
    }
    assert!(plain_arrays > 1000);
}
