//! A Lua state that can compute and do nothing else, and that stops at the budget.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, LuaOptions, StdLib, Value};

use super::arguments::Arguments;
use super::heap::Heap;
use super::state::{Snapshot, Surveyor};
use super::ticks::{added_names, with_ticks};
use super::{pairs, plain};
use crate::answer::{Error, Result, Stopped};
use crate::input::text::Text;
use crate::question::Meter;
use crate::rules::adapter::{Fault, out_of_budget};
use crate::saved::Fingerprinter;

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
pub(super) struct ScriptSource {
    pub text: Text,
    pub arguments: Arguments,
}

impl ScriptSource {
    /// The fingerprint of the script, however its lines end, and of all that it is given. A line
    /// that only says `only_caches = true` changes no rule, so a saved search outlives adding it.
    pub fn identity(&self) -> String {
        let body = self.text.body.replace("\r\n", "\n");
        let is_promise = |line: &&str| line.trim().trim_end_matches(',') == "only_caches = true";
        let rules = body.split_inclusive('\n').filter(|line| !is_promise(line));
        let mut fingerprinter = Fingerprinter::default();
        fingerprinter.text(&String::from_iter(rules));
        self.arguments.add_to(&mut fingerprinter);
        let digits = fingerprinter.finish().map(|byte| format!("{byte:02x}"));
        digits.concat()
    }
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
    watch: SharedWatch,
    /// How many tables and functions were made before the script's own.
    prelude_objects: u64,
    added_names: [String; 3],
}

impl Sandbox {
    /// Runs the script's top level, and gives what that returns.
    pub fn load(source: &ScriptSource, meter: &Meter) -> Result<(Self, Value)> {
        plain::assert_layout();
        let text = &source.text;
        let libraries = StdLib::TABLE | StdLib::STRING | StdLib::MATH | StdLib::UTF8;
        let lua = Lua::new_with(libraries, LuaOptions::new())
            .map_err(|error| text.error(error.to_string()))?;
        let watch = Watch {
            meter: meter.clone(),
            free_polls: POLLS_OF_A_SHORT_CALL,
            has_stopped_lua: false,
        };
        // SAFETY: the sandbox drops its Lua state first, and nothing clones that.
        let heap = unsafe { Heap::of(&lua) };
        let mut sandbox = Self {
            heap: heap.map_err(|error| text.error(error.to_string()))?,
            lua,
            prelude_objects: 0,
            added_names: added_names(&text.body),
            watch: SharedWatch(Arc::new(Mutex::new(watch))),
        };
        let returned = sandbox.run_top_level(source);
        match returned.map_err(|error| sandbox.explain(error).into_error(&text.name, "")) {
            Ok(returned) => Ok((sandbox, returned)),
            Err(Error::Budget(_)) => {
                let cause =
                    "the time or the memory ran out before the script had defined its functions";
                Err(Error::Budget(format!("{}: {cause}", text.name)))
            }
            Err(error) => Err(error),
        }
    }

    fn run_top_level(&mut self, source: &ScriptSource) -> mlua::Result<Value> {
        self.share_memory();
        self.lua
            .set_named_registry_value("ballast", self.lua.create_string(vec![0; BALLAST_BYTES])?)?;
        let watch = self.watch.clone();
        let poll = self.lua.create_function(move |_, ()| watch.poll())?;
        let serial = self.heap.serial_function(&self.lua)?;
        let prelude = |text| self.lua.load(text).set_name(format!("={PRELUDE}"));
        prelude(include_str!("prelude.lua")).call::<()>(&poll)?;
        let helpers = (&poll, serial, pairs::quick_traversal(&self.lua)?);
        let unordered: Value = prelude(include_str!("order.lua")).call(helpers)?;
        self.prelude_objects = self.heap.objects();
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
        let top_level: Function = compile(&with_ticks(&body))?.call((poll, unordered))?;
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

    /// All that the script can reach from its globals, and from the value that it has returned.
    pub fn snapshot(&self, returned: &Value) -> mlua::Result<Snapshot> {
        // The survey's own list must not fail for lack of what the script was allowed.
        self.heap.allow(usize::MAX);
        let (lua, heap) = (&self.lua, &self.heap);
        let surveyor = Surveyor::new(lua, heap, self.prelude_objects, &self.added_names);
        let snapshot = surveyor.and_then(|surveyor| surveyor.survey(returned));
        self.share_memory();
        snapshot
    }

    pub fn bytes(&self) -> usize {
        self.heap.bytes()
    }

    /// Lets Lua grow by half of the memory that is left.
    pub fn share_memory(&self) {
        let left = self.watch.lock().meter.memory_left();
        self.heap.allow((left / 2).max(LEAST_MEMORY));
    }

    /// Finds the script's line in Lua's message, or else in its traceback.
    #[cold]
    pub fn explain(&self, error: mlua::Error) -> Fault {
        if std::mem::take(&mut self.watch.lock().has_stopped_lua) {
            return out_of_budget().into();
        }
        let message = match error {
            mlua::Error::MemoryError(_) => {
                self.watch.lock().meter.give_up(Stopped::Memory);
                return out_of_budget().into();
            }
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
        Fault::raised(line, cause.to_owned())
    }
}
