//! Whether a script keeps state: a digest of all that it can reach, before its calls and after.
//!
//! Between calls, a script has only its globals, the variables that its functions have captured,
//! the metatable of strings, and the tables that those lead to. If all that is as it was, no call
//! has left anything behind, and a fresh copy of the script gives the same answers.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use hashbrown::{HashMap, HashSet};
use mlua::{Function, Lua, Table, Value};

use super::heap::Heap;
use super::stack;
use crate::collections::hash::mix;

/// A digest for each variable, of what is first reached through it.
#[derive(Debug, Default)]
pub(super) struct Snapshot {
    digests: HashMap<String, u64>,
    /// A variable that holds a function of Lua's with state that cannot be seen, as `gmatch` makes.
    opaque: Option<String>,
}

impl Snapshot {
    /// Which variable leads to a table first depends on Lua's own order, but the sum does not.
    fn total(&self) -> u64 {
        let digests = self.digests.values();
        digests.fold(0, |total, digest| total.wrapping_add(*digest))
    }

    /// Names what has changed, if anything may have.
    pub fn change_since(&self, earlier: &Self) -> Option<String> {
        if self.total() == earlier.total() {
            return self.opaque.as_ref().map(|name| format!("`{name}`"));
        }
        let names = self.digests.keys().chain(earlier.digests.keys());
        let differs = |name: &&String| self.digests.get(*name) != earlier.digests.get(*name);
        let name = names.filter(differs).filter(|name| !name.is_empty()).min();
        Some(name.map_or("a table".into(), |name| format!("`{name}`")))
    }
}

pub(super) struct Surveyor<'a> {
    lua: &'a Lua,
    heap: &'a Heap,
    /// Functions up to this serial number are ours, and hold nothing that changes an answer.
    prelude_objects: u64,
    added_names: &'a [String],
    /// Tables and functions that are still to be looked into. Rust can hold only so many handles.
    waiting: Table,
    /// For each of those, the variable that has led to it.
    owners: Vec<usize>,
    /// Each variable with its digest.
    variables: Vec<(String, u64)>,
    seen: HashSet<usize>,
    snapshot: Snapshot,
}

impl<'a> Surveyor<'a> {
    pub fn new(
        lua: &'a Lua,
        heap: &'a Heap,
        prelude_objects: u64,
        added_names: &'a [String],
    ) -> mlua::Result<Self> {
        Ok(Self {
            lua,
            heap,
            prelude_objects,
            added_names,
            waiting: lua.create_table()?,
            owners: Vec::new(),
            variables: Vec::new(),
            seen: HashSet::new(),
            snapshot: Snapshot::default(),
        })
    }

    pub fn survey(mut self, returned: &Value) -> mlua::Result<Snapshot> {
        let nameless = self.variable(String::new());
        let of_strings = self.lua.type_metatable::<mlua::LuaString>();
        self.meet(returned, nameless)?;
        self.meet(&of_strings.map_or(Value::Nil, Value::Table), nameless)?;
        self.meet(&Value::Table(self.lua.globals()), nameless)?;
        while let Some(owner) = self.owners.pop() {
            match self.waiting.raw_pop()? {
                Value::Table(table) => self.look_into_table(&table, owner)?,
                Value::Function(function) => self.look_into_function(&function, owner)?,
                _ => {}
            }
        }
        for (name, digest) in self.variables {
            let sum = self.snapshot.digests.entry(name).or_default();
            *sum = sum.wrapping_add(digest);
        }
        Ok(self.snapshot)
    }

    fn variable(&mut self, name: String) -> usize {
        self.variables.push((name, 0));
        self.variables.len() - 1
    }

    /// Returns a value's digest. That of a table or a function says only which one it is.
    fn meet(&mut self, value: &Value, owner: usize) -> mlua::Result<u64> {
        let (kind, content) = match value {
            Value::Nil => (1, 0),
            Value::Boolean(truth) => (2, u64::from(*truth)),
            Value::Integer(number) => (3, *number as u64),
            Value::Number(number) => (4, number.to_bits()),
            Value::String(text) => {
                let hasher = BuildHasherDefault::<DefaultHasher>::default();
                (5, hasher.hash_one(&*text.as_bytes()))
            }
            Value::Table(_) | Value::Function(_) => {
                let address = value.to_pointer();
                if self.seen.insert(address.addr()) {
                    self.waiting.raw_push(value)?;
                    self.owners.push(owner);
                }
                match self.heap.serial(address) {
                    // A function of Lua's libraries has the same address in every copy.
                    0 if value.is_function() => (7, address.addr() as u64),
                    serial => (6, serial),
                }
            }
            _ => {
                self.snapshot.opaque = Some(self.variables[owner].0.clone());
                (8, 0)
            }
        };
        Ok(mix(mix(content).wrapping_add(kind)))
    }

    /// Adds that an object holds a value under a key. A sum does not depend on the order.
    fn add(&mut self, owner: usize, serial: u64, key: &Value, value: &Value) -> mlua::Result<()> {
        let place = mix(mix(serial) ^ self.meet(key, owner)?);
        let entry = mix(place.wrapping_add(self.meet(value, owner)?));
        let digest = &mut self.variables[owner].1;
        *digest = digest.wrapping_add(entry);
        Ok(())
    }

    fn look_into_table(&mut self, table: &Table, owner: usize) -> mlua::Result<()> {
        let serial = self.heap.serial(table.to_pointer());
        let holds_globals = serial == 0 && *table == self.lua.globals();
        if let Some(metatable) = table.metatable() {
            self.add(owner, serial, &Value::Nil, &Value::Table(metatable))?;
        }
        table.for_each(|key: Value, value: Value| {
            let owner = match &key {
                Value::String(name) if holds_globals => self.variable(name.to_string_lossy()),
                _ => owner,
            };
            self.add(owner, serial, &key, &value)
        })
    }

    fn look_into_function(&mut self, function: &Function, owner: usize) -> mlua::Result<()> {
        let serial = self.heap.serial(function.to_pointer());
        if serial <= self.prelude_objects {
            return Ok(());
        }
        let mut index = 1;
        while let Some((name, value)) = stack::upvalue(self.lua, function, index)? {
            if !self.added_names.contains(&name) {
                let owner = if name.is_empty() || name == "_ENV" {
                    owner
                } else {
                    self.variable(name)
                };
                self.add(owner, serial, &Value::Integer(index.into()), &value)?;
            }
            index += 1;
        }
        Ok(())
    }
}
