//! A Lua state that can compute and do nothing else, and that stops at the budget.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, LuaOptions, StdLib, Value};

use super::arguments::Arguments;
use super::heap::Heap;
use super::ticks::with_ticks;
use crate::budget::Stopped;
use crate::error::{Error, Result};
use crate::input::text::Text;
use crate::meter::Meter;

/// The names by which Lua's messages know the user's text and ours.
const SCRIPT: &str = "script";
const PRELUDE: &str = "prelude";

/// About a millisecond.
const POLLS_OF_A_SHORT_CALL: u32 = 100;

/// Lua collects garbage whenever its memory has doubled. With so much more in it, that is seldom.
const BALLAST_BYTES: usize = 128 << 10;

/// Lua may always have this much.
const LEAST_MEMORY: usize = 1 << 20;

/// All that makes a Lua state, of which each thread needs its own.
#[derive(Debug)]
pub(super) struct Source {
    pub text: Text,
    pub arguments: Arguments,
}

/// What a poll looks at.
struct Watch {
    meter: Meter,
    /// So many polls pass without a look at the meter.
    free_polls: u32,
    has_stopped_lua: bool,
}

#[derive(Clone)]
struct SharedWatch(Arc<Mutex<Watch>>);

impl SharedWatch {
    fn lock(&self) -> MutexGuard<'_, Watch> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn poll(&self) -> mlua::Result<()> {
        let mut watch = self.lock();
        if watch.free_polls > 0 {
            watch.free_polls -= 1;
        } else if watch.meter.is_spent() {
            watch.has_stopped_lua = true;
            return Err(mlua::Error::runtime("stopped"));
        }
        Ok(())
    }
}

pub(super) struct Sandbox {
    pub lua: Lua,
    /// After `lua`, so that it is dropped later.
    heap: Heap,
    name: String,
    watch: SharedWatch,
}

impl Sandbox {
    /// Runs the script's top level, and gives what that returns.
    pub fn load(source: &Source, meter: &Meter) -> Result<(Self, Value)> {
        let text = &source.text;
        let libraries = StdLib::TABLE | StdLib::STRING | StdLib::MATH | StdLib::UTF8;
        let lua = Lua::new_with(libraries, LuaOptions::new())
            .map_err(|error| text.error(error.to_string()))?;
        let watch = Watch {
            meter: meter.clone(),
            free_polls: POLLS_OF_A_SHORT_CALL,
            has_stopped_lua: false,
        };
        let sandbox = Self {
            heap: Heap::of(&lua).map_err(|error| text.error(error.to_string()))?,
            lua,
            name: text.name.clone(),
            watch: SharedWatch(Arc::new(Mutex::new(watch))),
        };
        match sandbox
            .run_top_level(source)
            .map_err(|error| sandbox.explain(error, ""))
        {
            Ok(returned) => Ok((sandbox, returned)),
            Err(Error::Budget(_)) => {
                let cause =
                    "the time or the memory ran out before the script had defined its functions";
                Err(Error::Budget(format!("{}: {cause}", text.name)))
            }
            Err(error) => Err(error),
        }
    }

    fn run_top_level(&self, source: &Source) -> mlua::Result<Value> {
        self.share_memory();
        self.lua
            .set_named_registry_value("ballast", self.lua.create_string(vec![0; BALLAST_BYTES])?)?;
        let watch = self.watch.clone();
        let poll = self.lua.create_function(move |_, ()| watch.poll())?;
        self.lua
            .load(include_str!("prelude.lua"))
            .set_name(format!("={PRELUDE}"))
            .call::<()>(&poll)?;
        // A first line such as `#!/usr/bin/lua` becomes a comment.
        let body = &source.text.body;
        let body = body
            .strip_prefix("#!")
            .map_or(body.clone(), |rest| format!("--{rest}"));
        let compile = |text: &str| {
            let chunk = self.lua.load(text).set_name(format!("={SCRIPT}"));
            chunk.set_mode(ChunkMode::Text).into_function()
        };
        // A syntax error is told of the text as the user wrote it.
        compile(&body)?;
        let top_level: Function = compile(&with_ticks(&body))?.call(poll)?;
        top_level.call(source.arguments.to_lua(&self.lua)?)
    }

    /// Sets the budget of the calls to come. Even if it is spent, a short call gets through.
    pub fn watch(&self, meter: Meter) {
        let mut watch = self.watch.lock();
        watch.free_polls = if meter.is_spent() {
            POLLS_OF_A_SHORT_CALL
        } else {
            0
        };
        watch.meter = meter;
    }

    pub fn meter(&self) -> Meter {
        self.watch.lock().meter.clone()
    }

    pub fn give_up(&self, reason: Stopped) -> Error {
        self.watch.lock().meter.give_up(reason);
        out_of_budget()
    }

    pub fn bytes(&self) -> usize {
        self.heap.bytes()
    }

    /// Lets Lua grow by half of the memory that is left, and returns how many bytes of positions
    /// a call may return. Each takes many times its length once it is listed.
    pub fn share_memory(&self) -> usize {
        let left = self.watch.lock().meter.memory_left();
        self.heap.allow((left / 2).max(LEAST_MEMORY));
        (left / 8).max(LEAST_MEMORY / 8)
    }

    /// Finds the script's line in Lua's message, or else in its traceback.
    pub fn explain(&self, error: mlua::Error, context: &str) -> Error {
        if std::mem::take(&mut self.watch.lock().has_stopped_lua) {
            return out_of_budget();
        }
        let message = match error {
            mlua::Error::MemoryError(_) => return self.give_up(Stopped::Memory),
            mlua::Error::SyntaxError { message, .. } | mlua::Error::RuntimeError(message) => {
                message
            }
            other => other.to_string(),
        };
        let place = format!("{SCRIPT}:");
        let line = message
            .split(&place)
            .skip(1)
            .find_map(|rest| rest.split_once(':')?.0.parse().ok());
        let mut cause = message
            .split("\nstack traceback")
            .next()
            .unwrap_or_default();
        if let Some((place, rest)) = cause.split_once(": ")
            && matches!(place.split_once(':'), Some((SCRIPT | PRELUDE, _)))
        {
            cause = rest;
        }
        Error::Input {
            name: self.name.clone(),
            line,
            cause: format!("{cause}{context}"),
        }
    }
}

fn out_of_budget() -> Error {
    Error::Budget(
        "the time or the memory ran out before the rules had even listed the moves".into(),
    )
}
