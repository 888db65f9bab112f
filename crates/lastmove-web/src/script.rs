//! Calls a user's functions in JavaScript for the adapter. A position crosses as its name, which is
//! compact JSON.

use lastmove::Result;
use lastmove::rules::Integers;
use lastmove::rules::adapter::{Call, Definition, Fault, Function, Host, List, MoveField, Value};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// What a call throws; or a value that is neither a number, a string nor a boolean.
    pub type Described;

    #[wasm_bindgen(method, getter)]
    fn description(this: &Described) -> String;

    #[wasm_bindgen(method, getter)]
    fn line(this: &Described) -> Option<usize>;

    /// The class of `web/src/worker/script.ts`. A function is its index in the adapter's list.
    pub type Script;

    #[wasm_bindgen(method, getter)]
    fn name(this: &Script) -> String;

    /// As JSON.
    #[wasm_bindgen(method)]
    fn fields(this: &Script) -> String;

    #[wasm_bindgen(method, js_name = lineOf)]
    fn line_of(this: &Script, function: u8) -> Option<usize>;

    /// A line for each item: see [`add`]. The player is 0 if there is none.
    #[wasm_bindgen(method, catch)]
    fn list(
        this: &Script,
        function: u8,
        position: &str,
        player: u8,
        wants_names: bool,
    ) -> Result<String, Described>;

    #[wasm_bindgen(method, catch)]
    fn canonical(this: &Script, position: &str) -> Result<Option<String>, Described>;

    #[wasm_bindgen(method, catch)]
    fn value(this: &Script, function: u8, position: &str, player: u8)
    -> Result<JsValue, Described>;

    /// Two values, or none.
    #[wasm_bindgen(method, catch)]
    fn pair(
        this: &Script,
        function: u8,
        position: &str,
        player: u8,
    ) -> Result<Vec<JsValue>, Described>;

    #[wasm_bindgen(method, catch)]
    fn parse(this: &Script, typed: &str) -> Result<String, Described>;
}

/// What the allocator keeps beside each position.
const ALLOCATION_BYTES: usize = 12;

pub struct ScriptHost(pub Script);

impl ScriptHost {
    pub fn definition(&self) -> Result<Definition> {
        let name = self.0.name();
        let fields = serde_json::from_str::<Vec<_>>(&self.0.fields());
        let fields = fields.map_err(|error| error.to_string().into());
        match fields.and_then(|fields| Definition::read(&fields)) {
            Ok(definition) => Ok(definition.in_file(&name, self.line_of(Function::Moves))),
            Err(cause) => Err(Fault::misfit(cause).into_error(&name, "")),
        }
    }
}

fn thrown(error: Described) -> Fault {
    Fault::raised(error.line(), error.description())
}

/// A line is a position, or `*` and a move's fields between tabs: each as `:` and its name, and then
/// its positions or its value.
fn add(line: &str, list: &mut List<Box<str>>) -> Result<(), Fault> {
    let Some(fields) = line.strip_prefix('*') else {
        return list.push(line.into(), line.len());
    };
    list.begin_move();
    let mut field = MoveField::To;
    for token in fields.split('\t').skip(1) {
        if let Some(name) = token.strip_prefix(':') {
            field = MoveField::named(name.as_bytes())?;
            if matches!(field, MoveField::To | MoveField::Parts) {
                list.note_target();
            }
            continue;
        }
        match field {
            MoveField::To | MoveField::Parts => list.push(token.into(), token.len())?,
            MoveField::Name => with_value(token, |name| list.set_name(name))?,
            MoveField::Points => with_value(token, |points| list.set_points(points))?,
            MoveField::Again => with_value(token, |again| list.set_again(again))?,
        }
    }
    list.end_move()
}

/// A token is a string, a number or a boolean as JSON, or else a description.
fn with_value<T>(token: &str, read: impl FnOnce(Value) -> T) -> T {
    if let Ok(number) = token.parse() {
        return read(Value::Integer(number));
    }
    match (token.parse(), serde_json::from_str::<String>(token)) {
        (Ok(truth), _) => read(Value::Boolean(truth)),
        (_, Ok(text)) => read(Value::Text(text.as_bytes())),
        _ => read(Value::Other(token)),
    }
}

fn with_returned<T>(value: JsValue, read: impl FnOnce(Value) -> T) -> T {
    if value.is_undefined() {
        read(Value::Nothing)
    } else if let Some(number) = value.as_f64() {
        read(Value::Float(number))
    } else if let Some(text) = value.as_string() {
        read(Value::Text(text.as_bytes()))
    } else if let Some(truth) = value.as_bool() {
        read(Value::Boolean(truth))
    } else {
        let described: Described = value.unchecked_into();
        read(Value::Other(&described.description()))
    }
}

impl Host for ScriptHost {
    type Position = Box<str>;

    fn list(&mut self, call: &Call<Box<str>>, list: &mut List<Box<str>>) -> Result<(), Fault> {
        let player = call.player.unwrap_or(0);
        let (function, wants_names) = (call.function as u8, list.wants_names());
        let lines = self.0.list(function, call.position, player, wants_names);
        let lines = lines.map_err(thrown)?;
        lines
            .split_terminator('\n')
            .try_for_each(|line| add(line, list))
    }

    fn position(&mut self, call: &Call<Box<str>>) -> Result<Option<Box<str>>, Fault> {
        let image = self.0.canonical(call.position).map_err(thrown)?;
        Ok(image.map(Box::from))
    }

    fn value<T>(
        &mut self,
        call: &Call<Box<str>>,
        read: impl FnOnce(Value) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let player = call.player.unwrap_or(0);
        let value = self.0.value(call.function as u8, call.position, player);
        with_returned(value.map_err(thrown)?, read)
    }

    fn pair<T>(
        &mut self,
        call: &Call<Box<str>>,
        read: impl Fn(Value) -> Result<T, Fault>,
    ) -> Result<Option<[T; 2]>, Fault> {
        let player = call.player.unwrap_or(0);
        let items = self.0.pair(call.function as u8, call.position, player);
        let Ok([least, most]) = <[JsValue; 2]>::try_from(items.map_err(thrown)?) else {
            return Ok(None);
        };
        Ok(Some([
            with_returned(least, &read)?,
            with_returned(most, &read)?,
        ]))
    }

    fn name(&self, position: &Box<str>) -> String {
        position.to_string()
    }

    fn parse(&self, text: &str) -> Result<Box<str>> {
        let parsed = self.0.parse(text).map(Box::from);
        parsed.map_err(|error| thrown(error).into_error(&self.0.name(), ""))
    }

    fn heap_bytes(position: &Box<str>) -> usize {
        position.len() + ALLOCATION_BYTES
    }

    fn integers(position: &Box<str>) -> Option<Integers> {
        let Some(items) = position.strip_prefix('[') else {
            return position.parse().ok().map(Integers::single);
        };
        let mut items = items.strip_suffix(']')?.split(',');
        Integers::tuple(items.clone().count(), || items.next()?.parse().ok())
    }

    fn of_integers(integers: Integers) -> Box<str> {
        integers.to_string().into()
    }

    fn line_of(&self, function: Function) -> Option<usize> {
        self.0.line_of(function as u8)
    }
}
