//! Calls a script's functions for the adapter.

use std::sync::{Arc, OnceLock};

use super::definition::Exports;
use super::packed::Packed;
use super::reader::Reader;
use super::sandbox::{Sandbox, ScriptSource};
use super::stack::{self, StackSlot};
use super::state::Snapshot;
use crate::answer::{Error, Message, Result, with_options};
use crate::message;
use crate::question::{Budget, Meter};
use crate::rules::adapter::{Call, Definition, Fault, Function, Host, List, Room, Value};
use crate::rules::{Allowance, Integers};

fn separators() -> Message {
    with_options(
        "commas make numbers an array, and tabs in [starts] make them a sum; spaces do neither",
    )
}

/// A script that holds more than this is looked at only if that is needed, in a fresh copy.
const MOST_BYTES_LOOKED_AT: usize = 2 << 20;

/// Makes a function that returns two values into one that returns an array of them.
const JOIN_RESULTS: &str = "
    local bounds = ...
    return function(...)
        local least, most = bounds(...)
        return most == nil and least or most ~= nil and {least, most}
    end";

fn is_numbers_between_spaces(text: &str) -> bool {
    text.trim().contains(' ')
        && text
            .split_whitespace()
            .all(|word| word.parse::<i64>().is_ok())
}

pub(super) struct LuaHost {
    source: Arc<ScriptSource>,
    /// Before the sandbox, so that it is dropped while Lua lives.
    exports: Exports,
    /// The script's `bounds`, made to return one value.
    bounds: Option<mlua::Function>,
    sandbox: Sandbox,
    reader: Reader,
    /// What the script can reach before any call. All copies share it.
    loaded: Arc<OnceLock<Option<Snapshot>>>,
    /// As it was when the memory was last shared.
    lua_bytes: usize,
}

impl LuaHost {
    /// Runs the script's top level.
    pub fn load(source: Arc<ScriptSource>, meter: &Meter) -> Result<Self> {
        let host = Self::load_copy(source, meter, Arc::default())?;
        if host.lua_bytes <= MOST_BYTES_LOOKED_AT {
            host.loaded.get_or_init(|| host.snapshot());
        }
        Ok(host)
    }

    fn load_copy(
        source: Arc<ScriptSource>,
        meter: &Meter,
        loaded: Arc<OnceLock<Option<Snapshot>>>,
    ) -> Result<Self> {
        let (sandbox, returned) = Sandbox::load(&source, meter)?;
        let mut reader = Reader::default();
        reader.room = Room::left_by(meter);
        let exports = Exports::new(returned, sandbox.lua.globals());
        let join = |bounds| sandbox.lua.load(JOIN_RESULTS).call(bounds);
        let bounds = exports.function(Function::Bounds).map(join).transpose();
        let failed = |error| sandbox.explain(error).into_error(&source.text.name, "");
        Ok(Self {
            bounds: bounds.map_err(failed)?,
            exports,
            lua_bytes: sandbox.bytes(),
            source,
            sandbox,
            reader,
            loaded,
        })
    }

    fn snapshot(&self) -> Option<Snapshot> {
        self.sandbox.snapshot(&self.exports.returned).ok()
    }

    pub fn definition(&self) -> Result<Definition> {
        let text = &self.source.text;
        let definition = self.exports.definition(&self.sandbox.lua, &text.body);
        let definition = definition.map_err(|cause| text.error(cause))?;
        Ok(definition.in_file(&text.name, self.line_of(Function::Moves)))
    }

    /// The script's own start, if it has one.
    pub fn start(&mut self) -> Result<Option<Packed>> {
        let start = &self.exports.start;
        if start.is_nil() {
            return Ok(None);
        }
        let read = stack::read(&self.sandbox.lua, start, |slot| self.reader.position(slot));
        let read = read.unwrap_or_else(|error| Err(self.sandbox.explain(error)));
        read.map(Some)
            .map_err(|fault| fault.into_error(&self.source.text.name, ", in the start"))
    }

    #[inline]
    fn call<T>(
        &mut self,
        call: &Call<Packed>,
        read: impl FnOnce(&mut Reader, StackSlot) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let function = match call.function {
            Function::Bounds => self.bounds.as_ref(),
            function => self.exports.function(function),
        };
        let function = function.expect("the adapter calls only what is defined");
        self.reader.room = call.room;
        let lua = &self.sandbox.lua;
        let player = call.player.map(i64::from);
        let answer = stack::call(lua, function, call.position, player, |result| {
            read(&mut self.reader, result)
        });
        answer.unwrap_or_else(|error| Err(self.sandbox.explain(error)))
    }
}

impl Host for LuaHost {
    type Position = Packed;

    const POLLS_ITSELF: bool = true;

    #[inline]
    fn list(&mut self, call: &Call<Packed>, list: &mut List<Packed>) -> Result<(), Fault> {
        self.call(call, |reader, result| reader.list(result, list))
    }

    fn position(&mut self, call: &Call<Packed>) -> Result<Option<Packed>, Fault> {
        self.call(call, |reader, result| match result.value() {
            Value::Nothing => Ok(None),
            _ => reader.position(result).map(Some),
        })
    }

    #[inline]
    fn value<T>(
        &mut self,
        call: &Call<Packed>,
        read: impl FnOnce(Value) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.call(call, |_, result| read(result.value()))
    }

    #[inline]
    fn pair<T>(
        &mut self,
        call: &Call<Packed>,
        read: impl Fn(Value) -> Result<T, Fault>,
    ) -> Result<Option<[T; 2]>, Fault> {
        self.call(call, |_, mut result| {
            if let Some(mut pair) = result.table().filter(|table| table.len() == 2) {
                let least = read(pair.item(1).value())?;
                return Ok(Some([least, read(pair.item(2).value())?]));
            }
            match result.value() {
                Value::Nothing | Value::Boolean(false) => Ok(None),
                other => Err(other.is_no_pair()),
            }
        })
    }

    fn name(&self, position: &Packed) -> String {
        format!("{position:?}")
    }

    fn parse(&self, text: &str) -> Result<Packed> {
        let refuse = |cause: Message| Error::start(text, cause, Vec::new());
        let start = &self.exports.start;
        // A board such as 0110 or 1101 is as much a string as the script's own start.
        if start.is_string() && self.exports.is_table() && !text.starts_with(['"', '[']) {
            return Ok(Packed::of_string(text));
        }
        if !start.is_string() && !start.is_nil() && is_numbers_between_spaces(text) {
            return Err(refuse(separators()));
        }
        Packed::parse(text).map_err(|cause| refuse(cause.into()))
    }

    #[inline]
    fn heap_bytes(position: &Packed) -> usize {
        position.heap_bytes()
    }

    #[inline(always)]
    fn integers(position: &Packed) -> Option<Integers> {
        position.integers()
    }

    #[inline]
    fn of_integers(integers: Integers) -> Packed {
        Packed::of_integers(integers)
    }

    fn line_of(&self, function: Function) -> Option<usize> {
        self.exports.function(function)?.info().line_defined
    }

    fn hint_about(name: &str) -> Message {
        if is_numbers_between_spaces(name.trim_matches('"')) {
            message!("; ", separators())
        } else {
            Message::default()
        }
    }

    fn fork(&self) -> Option<Self> {
        let source = Arc::clone(&self.source);
        Self::load_copy(source, &self.sandbox.meter(), Arc::clone(&self.loaded)).ok()
    }

    fn changed_state(&mut self) -> Option<String> {
        let loaded = self.loaded.get_or_init(|| {
            // The top level is known to end, so the question's budget need not allow for it.
            let unlimited = Meter::new(&Budget::default().memory(usize::MAX));
            Self::load_copy(Arc::clone(&self.source), &unlimited, Arc::default())
                .ok()?
                .snapshot()
        });
        match (self.snapshot(), loaded) {
            (Some(now), Some(loaded)) => now.change_since(loaded),
            // What cannot be looked at may have changed.
            _ => Some("its variables".into()),
        }
    }

    #[inline]
    fn own_bytes(&self) -> usize {
        self.lua_bytes
    }

    fn watch(&mut self, Allowance(meter): Allowance) {
        self.sandbox.watch(meter);
    }

    fn share_memory(&mut self) {
        self.sandbox.share_memory();
        self.lua_bytes = self.sandbox.bytes();
    }
}
