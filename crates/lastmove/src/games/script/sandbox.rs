//! A Lua state that can compute and do nothing else, and that stops at the budget.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mlua::chunk::ChunkMode;
use mlua::{Function, HookTriggers, Lua, LuaOptions, StdLib, Value, VmState};

use super::values::{self, Fault};
use crate::budget::Stopped;
use crate::error::{Error, Result, quote};
use crate::input::text::Text;
use crate::meter::Meter;
use crate::solve::source::Stop;

/// The names by which Lua's messages know the user's text and ours.
const SCRIPT: &str = "script";
const PRELUDE: &str = "prelude";

/// An instruction may copy a long string, so polls must be near each other.
const INSTRUCTIONS_BETWEEN_POLLS: u32 = 1000;

/// About a millisecond.
const POLLS_OF_A_SHORT_CALL: u32 = 100;

/// Lua may always have this much.
const LEAST_MEMORY: usize = 1 << 20;

/// A function that a script defines.
#[derive(Debug, Clone, Copy)]
pub(super) enum Question {
    Moves,
    Parts,
}

impl Question {
    fn name(self) -> &'static str {
        match self {
            Self::Moves => "moves",
            Self::Parts => "parts",
        }
    }
}

/// What the hook looks at.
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
    lua: Lua,
    name: String,
    /// By question.
    functions: [Option<Function>; 2],
    watch: SharedWatch,
}

impl Sandbox {
    pub fn load(text: &Text, meter: &Meter) -> Result<Self> {
        let libraries = StdLib::TABLE | StdLib::STRING | StdLib::MATH | StdLib::UTF8;
        let lua = Lua::new_with(libraries, LuaOptions::new())
            .map_err(|error| text.error(error.to_string()))?;
        let watch = Watch {
            meter: meter.clone(),
            free_polls: POLLS_OF_A_SHORT_CALL,
            has_stopped_lua: false,
        };
        let mut sandbox = Self {
            lua,
            name: text.name.clone(),
            functions: [None, None],
            watch: SharedWatch(Arc::new(Mutex::new(watch))),
        };
        sandbox.functions = match sandbox.run_top_level(&text.body) {
            Ok(functions) => functions,
            Err(error) => {
                let Stop::Failed(error) = sandbox.explain(error, "") else {
                    let cause = "the time or the memory ran out before the script had defined its functions";
                    return Err(Error::Budget(format!("{}: {cause}", text.name)));
                };
                return Err(error);
            }
        };
        if !sandbox.defines(Question::Moves) {
            return Err(text.error("the script must define a global function moves(position)"));
        }
        Ok(sandbox)
    }

    fn run_top_level(&self, source: &str) -> mlua::Result<[Option<Function>; 2]> {
        self.share_memory();
        let watch = self.watch.clone();
        let triggers = HookTriggers::new().every_nth_instruction(INSTRUCTIONS_BETWEEN_POLLS);
        self.lua.set_hook(triggers, move |_, _| {
            watch.poll().map(|()| VmState::Continue)
        })?;
        let watch = self.watch.clone();
        let poll = self.lua.create_function(move |_, ()| watch.poll())?;
        self.lua
            .load(include_str!("prelude.lua"))
            .set_name(format!("={PRELUDE}"))
            .call::<()>(poll)?;
        // A first line such as `#!/usr/bin/lua` becomes a comment.
        let source = source
            .strip_prefix("#!")
            .map_or(source.to_owned(), |rest| format!("--{rest}"));
        self.lua
            .load(source)
            .set_name(format!("={SCRIPT}"))
            .set_mode(ChunkMode::Text)
            .exec()?;
        let globals = self.lua.globals();
        Ok([
            globals.raw_get(Question::Moves.name())?,
            globals.raw_get(Question::Parts.name())?,
        ])
    }

    /// Sets the budget of the calls to come.
    pub fn watch(&self, meter: &Meter) {
        let mut watch = self.watch.lock();
        watch.meter = meter.clone();
        watch.free_polls = 0;
    }

    pub fn allow_a_short_call(&self) {
        self.watch.lock().free_polls = POLLS_OF_A_SHORT_CALL;
    }

    pub fn give_up(&self, reason: Stopped) -> Stop {
        self.watch.lock().meter.give_up(reason);
        Stop::Budget
    }

    /// Counts memory that was taken outside a search's own steps, and polls.
    pub fn check_growth(&self, bytes: usize) -> Result<(), Stop> {
        let meter = &self.watch.lock().meter;
        if meter.allows_more_memory(bytes) && !meter.is_spent() {
            Ok(())
        } else {
            Err(Stop::Budget)
        }
    }

    /// What Lua holds, with what the allocator adds to its many small blocks.
    pub fn bytes(&self) -> usize {
        self.lua.used_memory() / 2 * 3
    }

    /// Lets Lua grow by half of the memory that is left, and returns how much text a call may
    /// return. Each position in that text takes many times its length once it is numbered.
    fn share_memory(&self) -> usize {
        let left = self.watch.lock().meter.memory_left();
        // It fails only for a state that another program made.
        let _ = self
            .lua
            .set_memory_limit(self.lua.used_memory() + (left / 2).max(LEAST_MEMORY));
        (left / 8).max(LEAST_MEMORY / 8)
    }

    pub fn defines(&self, question: Question) -> bool {
        self.functions[question as usize].is_some()
    }

    pub fn start(&self) -> Result<String> {
        let refuse = |cause: String| Error::Input {
            name: self.name.clone(),
            line: None,
            cause,
        };
        let start = self.lua.globals().raw_get("start").unwrap_or(Value::Nil);
        if start.is_nil() {
            return Err(refuse(
                "the script defines no start, so name one with --start".into(),
            ));
        }
        values::spell(&start).map_err(|fault| refuse(fault.to_string()))
    }

    /// The positions that a function returns, one a line.
    pub fn call(&self, question: Question, position: &str) -> Result<String, Stop> {
        let context = || {
            format!(
                ", in {}({})",
                question.name(),
                quote(position).trim_matches('"')
            )
        };
        let function = self.functions[question as usize]
            .as_ref()
            .expect("only defined functions are called");
        let room = self.share_memory();
        let argument = serde_json::from_str(position).expect("positions are kept as JSON");
        let answer = values::to_lua(&self.lua, &argument)
            .and_then(|argument| function.call(argument))
            .map_err(|error| self.explain(error, &context()))?;
        match values::spell_each(&self.lua, &answer, room) {
            Ok(lines) => Ok(lines),
            Err(Fault::NoRoom) => Err(self.give_up(Stopped::Memory)),
            Err(fault) => Err(Stop::Failed(Error::Input {
                name: self.name.clone(),
                line: function.info().line_defined,
                cause: format!("{fault}{}", context()),
            })),
        }
    }

    /// Finds the script's line in Lua's message, or else in its traceback.
    fn explain(&self, error: mlua::Error, context: &str) -> Stop {
        if std::mem::take(&mut self.watch.lock().has_stopped_lua) {
            return Stop::Budget;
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
        Stop::Failed(Error::Input {
            name: self.name.clone(),
            line,
            cause: format!("{cause}{context}"),
        })
    }
}
