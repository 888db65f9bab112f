//! A Lua state that can compute and do nothing else, and that stops at the budget.

use std::sync::{Arc, Mutex, PoisonError};

use mlua::{Function, HookTriggers, Lua, LuaOptions, StdLib, Value, VmState};

use super::values;
use crate::error::{Error, Result, quote};
use crate::input::text::Text;
use crate::meter::Meter;
use crate::solve::source::Stop;

/// Takes away files and loaders; `pcall`, which could catch the budget's stop; finalisers, which
/// run where no hook does; and randomness, since `moves` must always give the same answer.
const PRELUDE: &str = r#"
dofile, loadfile, load, require, pcall, xpcall, collectgarbage, warn = nil
string.dump, math.random, math.randomseed = nil
local set, rawget, type, error = setmetatable, rawget, type, error
function setmetatable(value, meta)
  if type(meta) == "table" and rawget(meta, "__gc") ~= nil then error("__gc is not available", 2) end
  return set(value, meta)
end
function print() error("print is not available; error(text) shows a value", 2) end
"#;

const CHUNK: &str = "script";

#[derive(Debug, Clone, Copy)]
pub(super) enum Question {
    Moves,
    Parts,
}

pub(super) struct Sandbox {
    lua: Lua,
    name: String,
    functions: [Option<Function>; 2],
    meter: Arc<Mutex<Meter>>,
}

impl Sandbox {
    pub fn load(text: &Text, meter: &Meter) -> Result<Self> {
        let libraries = StdLib::TABLE | StdLib::STRING | StdLib::MATH | StdLib::UTF8;
        let lua = Lua::new_with(libraries, LuaOptions::new())
            .map_err(|error| text.error(error.to_string()))?;
        let mut sandbox = Self {
            lua,
            name: text.name.clone(),
            functions: [None, None],
            meter: Arc::new(Mutex::new(meter.clone())),
        };
        sandbox.watch(meter, 0);
        sandbox.functions =
            sandbox.run_top_level(&text.body).map_err(|error| match sandbox.explain(error, "") {
                Stop::Failed(error) => error,
                _ => Error::Budget(format!(
                    "{}: the time or the memory ran out before the script had defined its functions",
                    text.name
                )),
            })?;
        if sandbox.functions[0].is_none() {
            Err(text.error("the script must define a global function moves(position)"))
        } else {
            Ok(sandbox)
        }
    }

    fn run_top_level(&self, source: &str) -> mlua::Result<[Option<Function>; 2]> {
        let meter = Arc::clone(&self.meter);
        self.lua.set_hook(
            HookTriggers::new().every_nth_instruction(100_000),
            move |_, _| {
                let is_spent = meter
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .is_spent();
                if is_spent {
                    Err(mlua::Error::runtime("stopped"))
                } else {
                    Ok(VmState::Continue)
                }
            },
        )?;
        self.lua.load(PRELUDE).exec()?;
        let source = source
            .strip_prefix("#!")
            .map_or(source.to_owned(), |rest| format!("--{rest}"));
        self.lua
            .load(source)
            .set_name(format!("={CHUNK}"))
            .set_mode(mlua::chunk::ChunkMode::Text)
            .exec()?;
        Ok([
            self.lua.globals().raw_get("moves")?,
            self.lua.globals().raw_get("parts")?,
        ])
    }

    /// Sets the budget of the calls to come. `used` bytes of it are taken.
    pub fn watch(&self, meter: &Meter, used: usize) {
        *self.meter.lock().unwrap_or_else(PoisonError::into_inner) = meter.clone();
        // It fails only for a state that another program made.
        let _ = self
            .lua
            .set_memory_limit((meter.memory().saturating_sub(used) / 2).max(1 << 20));
    }

    pub fn has_parts(&self) -> bool {
        self.functions[Question::Parts as usize].is_some()
    }

    pub fn start(&self) -> Result<String> {
        let (start, mut spelled) = (
            self.lua.globals().raw_get("start").unwrap_or(Value::Nil),
            String::new(),
        );
        let written = if start.is_nil() {
            Err("the script defines no start, so name one with --start".into())
        } else {
            values::write(&start, 0, &mut spelled)
        };
        written.map(|()| spelled).map_err(|cause| Error::Input {
            name: self.name.clone(),
            line: None,
            cause,
        })
    }

    /// The positions that a function returns, one a line.
    pub fn call(&self, question: Question, position: &str) -> Result<String, Stop> {
        let context = || {
            format!(
                ", in {}({})",
                ["moves", "parts"][question as usize],
                quote(position).trim_matches('"')
            )
        };
        let function = self.functions[question as usize]
            .as_ref()
            .expect("only defined functions are called");
        let argument = serde_json::from_str(position).expect("positions are kept as JSON");
        let answer: Value = values::to_lua(&self.lua, &argument)
            .and_then(|argument| function.call(argument))
            .map_err(|error| self.explain(error, &context()))?;
        let mut lines = String::new();
        let written = match &answer {
            Value::Table(table) if values::write_plain_items(&self.lua, table, &mut lines) => {
                Ok(())
            }
            Value::Table(table) => {
                lines.clear();
                values::write_items(table, '\n', 0, &mut lines)
            }
            other => Err(format!(
                "it must return an array of positions, not {}",
                other.type_name()
            )),
        };
        let fail = |cause| {
            Stop::Failed(Error::Input {
                name: self.name.clone(),
                line: function.info().line_defined,
                cause: format!("{cause}{}", context()),
            })
        };
        written.map(|()| lines).map_err(fail)
    }

    /// Finds the script's line in Lua's message, or else in its traceback.
    fn explain(&self, error: mlua::Error, context: &str) -> Stop {
        let is_spent = self
            .meter
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .is_spent();
        let message = match error {
            mlua::Error::MemoryError(_) => return Stop::Budget,
            mlua::Error::CallbackError { .. } | mlua::Error::RuntimeError(_) if is_spent => {
                return Stop::Budget;
            }
            mlua::Error::SyntaxError { message, .. } | mlua::Error::RuntimeError(message) => {
                message
            }
            other => other.to_string(),
        };
        let place = format!("{CHUNK}:");
        let line = message
            .split(&place)
            .skip(1)
            .find_map(|rest| rest.split_once(':')?.0.parse().ok());
        let cause = message
            .split("\nstack traceback")
            .next()
            .unwrap_or_default();
        let cause = cause
            .strip_prefix(&place)
            .and_then(|rest| rest.split_once(": "))
            .map_or(cause, |(_, cause)| cause);
        Stop::Failed(Error::Input {
            name: self.name.clone(),
            line,
            cause: format!("{cause}{context}"),
        })
    }
}
