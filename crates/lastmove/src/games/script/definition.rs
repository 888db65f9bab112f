//! What a script defines: a table of rules that it returns, or else global functions.

use memchr::memmem;
use mlua::chunk::ChunkMode;
use mlua::{Lua, Table, Value};

use super::tokens::{self, Code};
use crate::answer::Message;
use crate::message;
use crate::rules::adapter::{Declared, Definition, Field, Function, ignored, is_rule, meant_rule};

/// Metatables that inherit from each other for longer than this lead in a circle.
const MOST_ANCESTORS: usize = 100;

/// The globals that count in a script that returns no table of rules.
const GLOBAL_RULES: [&str; 4] = ["moves", "parts", "start", "only_caches"];

pub(super) struct Exports {
    /// What the script's top level has returned.
    pub returned: Value,
    /// That, if it is a table of rules.
    table: Option<Table>,
    globals: Table,
    /// By function.
    functions: [Option<mlua::Function>; Function::ALL.len()],
    pub start: Value,
}

impl Exports {
    pub fn new(returned: Value, globals: Table) -> Self {
        let table = returned.as_table().cloned();
        let table = table.filter(|table| !field(table, "moves").is_nil());
        let rules = table.as_ref().unwrap_or(&globals);
        let mut start = field(rules, "start");
        if start.is_nil() {
            start = field(&globals, "start");
        }
        let function = |function: Function| field(rules, function.name()).as_function().cloned();
        Self {
            functions: Function::ALL.map(function),
            start,
            returned,
            table,
            globals,
        }
    }

    pub fn is_table(&self) -> bool {
        self.table.is_some()
    }

    #[inline]
    pub fn function(&self, function: Function) -> Option<&mlua::Function> {
        self.functions[function as usize].as_ref()
    }

    /// An error is its cause.
    pub fn definition(&self, lua: &Lua, script: &str) -> Result<Definition, Message> {
        let code = Code::of(script);
        let globals = fields(&self.globals, |_| false);
        let global_rules = |names: &[&str]| {
            let rules = globals
                .iter()
                .filter(|global| names.contains(&global.name.as_str()));
            Vec::from_iter(rules.cloned())
        };
        let rules = match &self.table {
            Some(table) => [
                global_rules(&["only_caches"]),
                fields(table, |name| code.reads_field(name)),
            ]
            .concat(),
            None if field(&self.globals, "moves").is_nil() => {
                return Err(
                    "the script must define a global function moves(position), or return a table \
                     of rules with `moves`"
                        .into(),
                );
            }
            None => global_rules(&GLOBAL_RULES),
        };
        let mut definition = Definition::read(&rules)?;
        for global in globals.iter().filter(|global| global.name != "start") {
            let Some(meant) = meant_rule(global, &rules) else {
                continue;
            };
            let name = &global.name;
            let moves = self.function(Function::Moves).map(mlua::Function::info);
            let awaits_player =
                meant == "players" && moves.is_some_and(|moves| moves.num_params > 1);
            if awaits_player || !(code.reads_field(name) || reads_global(lua, script, name)) {
                return Err(self.ignored_global(name, meant));
            }
            if name == meant && *name != "show" {
                let doubt = format!(
                    "the global `{name}` is no rule; it counts only in a table that the script \
                     returns"
                );
                definition.doubts.push(doubt);
            }
        }
        Ok(definition)
    }

    fn ignored_global(&self, name: &str, meant: &str) -> Message {
        let can_be_global = !self.is_table() && GLOBAL_RULES.contains(&meant);
        if is_rule(meant) && !can_be_global {
            return message!(
                "the global `{name}` is no rule, and would be ignored; `{meant}` counts only in a \
                 table of rules that the script returns"
            );
        }
        message!("the global ", ignored(name, meant))
    }
}

/// Only Lua's compiler knows which uses of a name are the global's. So the script is compiled below a
/// constant of that name, whose value then stands in the code just if something reads it.
fn reads_global(lua: &Lua, script: &str, name: &str) -> bool {
    const MARK: &str = "a constant that no script has, 5f0c2b7e";
    let without_assignments = tokens::rewrite(script, |code, index| {
        let is_local = [-1, -2]
            .iter()
            .any(|&back| code.near(index, back) == "local");
        let is_defined = code.is_assigned(index) || code.near(index, -1) == "function";
        let is_global_defined = code.near(index, 0) == name && is_defined && !is_local;
        is_global_defined.then(|| format!("{name}_"))
    });
    let marked = format!("local {name} <const> = '{MARK}' {without_assignments}");
    let compiled = lua.load(marked).set_mode(ChunkMode::Text).into_function();
    compiled.map_or(true, |compiled| {
        memmem::find(&compiled.dump(true), MARK.as_bytes()).is_some()
    })
}

/// A table, and those that it inherits from.
fn lineage(table: &Table) -> impl Iterator<Item = Table> {
    let parent = |table: &Table| table.metatable()?.raw_get("__index").ok();
    std::iter::successors(Some(table.clone()), parent).take(MOST_ANCESTORS)
}

fn field(table: &Table, name: &str) -> Value {
    let mut values = lineage(table).filter_map(|table| table.raw_get::<Value>(name).ok());
    values.find(|value| !value.is_nil()).unwrap_or(Value::Nil)
}

/// In the order of their names.
fn fields(table: &Table, is_used: impl Fn(&str) -> bool) -> Vec<Field> {
    let mut fields = Vec::new();
    for table in lineage(table) {
        let entries = table.pairs::<String, Value>().flatten();
        let named = entries.filter(|(name, _)| !name.starts_with("__"));
        fields.extend(named.map(|(name, value)| Field {
            is_used: is_used(&name),
            value: declared(&value),
            name,
        }));
    }
    fields.sort_by(|a, b| a.name.cmp(&b.name));
    fields.dedup_by(|later, first| later.name == first.name);
    fields
}

fn declared(value: &Value) -> Declared {
    // Three tell a pair from a longer list.
    let names = |table: &Table| table.sequence_values().take(3).collect::<mlua::Result<_>>();
    match value {
        Value::Function(_) => Declared::Function,
        Value::Boolean(truth) => Declared::Boolean(*truth),
        Value::Table(table) if let Ok(names) = names(table) => Declared::Names(names),
        other => Declared::Other(other.type_name().into()),
    }
}
