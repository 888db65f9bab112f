//! What a script defines: a table of rules that it returns, or else global functions.

use mlua::{Table, Value};

use super::usage::Usage;
use crate::rules::adapter::{Declared, Definition, Field, Function, meant_rule};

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
    pub fn definition(&self, script: &str) -> Result<Definition, String> {
        let usage = Usage::of(script);
        let globals = fields(&self.globals, |name, value| {
            usage.reads_global(name, value.is_function())
        });
        let rules = match &self.table {
            Some(table) => fields(table, |name, _| usage.reads_field(name)),
            None if field(&self.globals, "moves").is_nil() => {
                return Err("the script must define a global function moves(position), or return a table of rules with `moves`".into());
            }
            None => {
                let is_rule = |global: &&Field| GLOBAL_RULES.contains(&global.name.as_str());
                globals.iter().filter(is_rule).cloned().collect()
            }
        };
        let mut definition = Definition::read(&rules)?;
        definition.terms.is_classic = !self.is_table();
        for global in globals.iter().filter(|global| global.name != "start") {
            if let Some(meant) = meant_rule(global, &rules) {
                return Err(self.ignored_global(&global.name, meant));
            }
        }
        Ok(definition)
    }

    fn ignored_global(&self, name: &str, meant: &str) -> String {
        let advice = if meant.starts_with("--") {
            format!("ask for it with {meant}")
        } else if !self.is_table() && GLOBAL_RULES.contains(&meant) {
            format!("if it is meant as one, name it `{meant}`")
        } else {
            format!("`{meant}` counts only in a table of rules that the script returns")
        };
        format!("the global `{name}` is no rule, and would be ignored; {advice}")
    }
}

fn field(table: &Table, name: &str) -> Value {
    table.raw_get(name).unwrap_or(Value::Nil)
}

/// In the order of their names.
fn fields(table: &Table, is_used: impl Fn(&str, &Value) -> bool) -> Vec<Field> {
    let entries = table.pairs::<String, Value>().flatten();
    let mut fields = Vec::from_iter(entries.map(|(name, value)| Field {
        is_used: is_used(&name, &value),
        value: declared(&value),
        name,
    }));
    fields.sort_by(|a, b| a.name.cmp(&b.name));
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
