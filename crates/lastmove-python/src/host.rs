//! Calls a user's functions in Python for the adapter.

use std::sync::Arc;

use lastmove::rules::Integers;
use lastmove::rules::adapter::{Adapter, Call, Definition, Fault, Host, List, Value};
use lastmove::{Error, Result};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyIterator, PyList, PyMapping, PyString, PyTuple};
use pyo3::{PyTraverseError, PyVisit};

use crate::callbacks::{Failure, fallible, infallible};
use crate::compiled::CompiledRules;
use crate::key::Fidelity;
use crate::moves::Move;
use crate::position::{Position, Snapshots, changed_in_place, deep_digest};
use crate::value::with_value;

/// The attributes of the package's `OwnRules`.
#[derive(FromPyObject)]
pub struct OwnRules {
    /// In the order of the adapter's functions.
    functions: Vec<Py<PyAny>>,
    /// As JSON.
    fields: String,
    identity: String,
    /// Spells positions and moves, and reads them back.
    names: Py<PyAny>,
    /// By position and player: the moves that have been shown, where they lead to objects that equal
    /// only themselves. Another call would give other objects, which no move so far could name.
    listings: Py<PyDict>,
    /// With `compiled=True`: the function from a setup to its `CompiledRules`.
    compiler: Option<Py<PyAny>>,
}

impl OwnRules {
    pub fn traverse(&self, visit: &PyVisit) -> Result<(), PyTraverseError> {
        for function in &self.functions {
            visit.call(function)?;
        }
        visit.call(&self.names)?;
        visit.call(&self.compiler)?;
        visit.call(&self.listings)
    }

    /// Plain rules need the interpreter's lock all the time.
    pub fn needs_interpreter(&self) -> bool {
        self.compiler.is_none()
    }

    /// `None` unless the rules are to be compiled. `setup` is JSON.
    pub fn compile(&self, py: Python<'_>, setup: &str) -> PyResult<Option<CompiledRules>> {
        let compile = |compiler: &Py<PyAny>| compiler.call1(py, (setup,))?.extract(py);
        self.compiler.as_ref().map(compile).transpose()
    }

    pub fn definition(&self) -> Result<Definition> {
        let fields =
            serde_json::from_str::<Vec<_>>(&self.fields).map_err(|error| error.to_string().into());
        let definition = fields.and_then(|fields| Definition::read(&fields));
        Ok(definition.map_err(Error::Rules)?.identity(&self.identity))
    }

    pub fn adapter(self: &Arc<Self>) -> Result<Adapter<PythonHost>> {
        let host = PythonHost {
            rules: Arc::clone(self),
        };
        Ok(Adapter::new(host, self.definition()?))
    }
}

/// What `moves` or `parts` has given, with its key if that was in a mapping.
type Item<'py> = (Option<Bound<'py, PyAny>>, Bound<'py, PyAny>);

pub struct PythonHost {
    rules: Arc<OwnRules>,
}

impl PythonHost {
    /// Calls a function and reads its result, and then sees that the position is as it was.
    #[inline]
    fn invoke<'py, T>(
        &self,
        py: Python<'py>,
        call: &Call<Position>,
        read: impl FnOnce(Bound<'py, PyAny>) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let function = self.rules.functions[call.function as usize].bind(py);
        call.position.refuse_if_changed(py)?;
        let mut before = Snapshots::default();
        before.add(call.position, py)?;
        let object = call.position.object(py)?;
        let read = read(match call.player {
            Some(player) => function.call1((object, player))?,
            None => function.call1((object,))?,
        })?;
        call.position.refuse_if_changed(py)?;
        before.refuse_changes()?;
        Ok(read)
    }

    /// Adds each item as it comes, since a generator may never end. Returns them if they are shown.
    fn add_all<'py>(
        &self,
        returned: &Bound<'py, PyAny>,
        call: &Call<Position>,
        list: &mut List<Position>,
    ) -> Result<Vec<Item<'py>>, Failure> {
        let py = returned.py();
        let is_lazy = !returned.is_exact_instance_of::<PyList>();
        let mut shown = Vec::new();
        let mut when_given = Snapshots::default();
        let mut digest_in_move = None;
        for_each_item(returned, list.takes_fields(), |key, item| {
            self.add(&item, key.as_ref(), list)?;
            // A generator runs on after it has given a position, and may change it then.
            if let Some(last) = list.positions().last().filter(|_| is_lazy) {
                when_given.add(last, py)?;
                if digest_in_move.is_none() && last.is_same_object(call.position) {
                    digest_in_move = Some(deep_digest(&last.object(py)?)?);
                }
            }
            if list.wants_names() {
                shown.push((key, item));
            }
            Ok(())
        })?;
        when_given.refuse_changes()?;
        // A move to the very same object is a pass, unless it was made in place and then taken back.
        if let Some(digest) = digest_in_move
            && digest != deep_digest(&call.position.object(py)?)?
        {
            return Err(changed_in_place().into());
        }
        Ok(shown)
    }

    /// Adds moves that are to be shown, which are the same objects each time.
    fn add_shown(
        &self,
        py: Python<'_>,
        call: &Call<Position>,
        list: &mut List<Position>,
    ) -> Result<(), Failure> {
        let listings = self.rules.listings.bind(py);
        let turn = (call.position.object(py)?, call.player);
        if let Some(items) = listings.get_item(&turn)? {
            let items: Vec<Item> = items.extract()?;
            return items
                .iter()
                .try_for_each(|(key, item)| self.add(item, key.as_ref(), list));
        }
        let items = self.invoke(py, call, |returned| self.add_all(&returned, call, list))?;
        let positions = list.positions();
        for after in positions {
            after.refuse_if_changed(py)?;
        }
        let equals_only_itself = |after: &Position| after.fidelity() == Fidelity::Identity;
        if positions.iter().any(equals_only_itself) {
            listings.set_item(turn, items)?;
        }
        Ok(())
    }

    /// Adds a position or a `Move`.
    #[inline]
    fn add(
        &self,
        item: &Bound<PyAny>,
        key: Option<&Bound<PyAny>>,
        list: &mut List<Position>,
    ) -> Result<(), Failure> {
        let py = item.py();
        let detailed = item.cast_exact::<Move>().ok();
        let detailed = detailed.filter(|_| list.takes_fields());
        let key = key.filter(|_| list.wants_names());
        if detailed.is_none() && key.is_none() {
            return push(item.clone(), list);
        }
        let mut name = key;
        list.begin_move();
        list.note_target();
        if let Some(detailed) = detailed.map(Bound::get) {
            if let Some(to) = &detailed.to {
                push(to.bind(py).clone(), list)?;
            }
            for part in detailed.parts.iter().flat_map(|parts| parts.bind(py)) {
                push(part, list)?;
            }
            list.set_points(Value::Integer(detailed.points))?;
            list.set_again(Value::Boolean(detailed.again))?;
            name = detailed.name.as_ref().map(|name| name.bind(py)).or(name);
        } else {
            push(item.clone(), list)?;
        }
        if let Some(name) = name.filter(|_| list.wants_names()) {
            let names = self.rules.names.bind(py);
            let text = names.call_method1("name_move", (name,))?;
            with_value(&text, |text| list.set_name(text))??;
        }
        Ok(list.end_move()?)
    }
}

#[inline(always)]
fn push(object: Bound<PyAny>, list: &mut List<Position>) -> Result<(), Failure> {
    let position = Position::new(object)?;
    let bytes = position.key_len();
    Ok(list.push(position, bytes)?)
}

/// A mapping is from the names of moves to them, and can stand only for moves.
#[inline]
fn for_each_item<'py>(
    returned: &Bound<'py, PyAny>,
    takes_mapping: bool,
    mut visit: impl FnMut(Option<Bound<'py, PyAny>>, Bound<'py, PyAny>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    if let Ok(list) = returned.cast_exact::<PyList>() {
        return list.iter().try_for_each(|item| visit(None, item));
    }
    let py = returned.py();
    let refusal = || {
        with_value(returned, |found| {
            found.is_not("it must return a collection")
        })
    };
    // Asking for keys is slow where there are none, and asking for a mapping is slower still.
    let is_no_mapping =
        returned.is_exact_instance_of::<PyTuple>() || returned.is_instance_of::<PyIterator>();
    if !is_no_mapping
        && returned.hasattr(pyo3::intern!(py, "keys"))?
        && let Ok(mapping) = returned.cast::<PyMapping>()
    {
        if !takes_mapping {
            return Err(refusal()?.into());
        }
        for pair in mapping.items()? {
            let pair = pair.cast_into::<PyTuple>().map_err(PyErr::from)?;
            visit(Some(pair.get_item(0)?), pair.get_item(1)?)?;
        }
        return Ok(());
    }
    let is_text = returned.is_instance_of::<PyString>() || returned.is_instance_of::<PyBytes>();
    match returned.try_iter() {
        Ok(mut items) if !is_text => items.try_for_each(|item| visit(None, item?)),
        // With a traceback, it is from the user's own `__iter__`.
        Err(error) if error.traceback(py).is_some() => Err(error.into()),
        _ => Err(refusal()?.into()),
    }
}

impl Host for PythonHost {
    type Position = Position;

    fn list(&mut self, call: &Call<Position>, list: &mut List<Position>) -> Result<(), Fault> {
        fallible(|py| {
            if list.wants_names() {
                return self.add_shown(py, call, list);
            }
            self.invoke(py, call, |returned| {
                self.add_all(&returned, call, list).map(drop)
            })
        })
    }

    fn position(&mut self, call: &Call<Position>) -> Result<Option<Position>, Fault> {
        let read =
            |image: Bound<PyAny>| (!image.is_none()).then(|| Position::new(image)).transpose();
        fallible(|py| self.invoke(py, call, read))
    }

    #[inline]
    fn value<T>(
        &mut self,
        call: &Call<Position>,
        read: impl FnOnce(Value) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        fallible(|py| self.invoke(py, call, |returned| Ok(with_value(&returned, read)??)))
    }

    #[inline]
    fn pair<T>(
        &mut self,
        call: &Call<Position>,
        read: impl Fn(Value) -> Result<T, Fault>,
    ) -> Result<Option<[T; 2]>, Fault> {
        let read_pair = |returned: Bound<PyAny>| {
            let is_text = returned.is_instance_of::<PyString>();
            match returned.extract::<[Bound<PyAny>; 2]>() {
                Ok([least, most]) if !is_text => Ok(Some([
                    with_value(&least, &read)??,
                    with_value(&most, &read)??,
                ])),
                _ if returned.is_none() => Ok(None),
                _ => Err(with_value(&returned, |found| found.is_no_pair())?.into()),
            }
        };
        fallible(|py| self.invoke(py, call, read_pair))
    }

    fn name(&self, position: &Position) -> String {
        infallible(|py| {
            let names = self.rules.names.bind(py);
            names
                .call_method1("spell", (position.object(py)?,))?
                .extract()
        })
    }

    fn parse(&self, text: &str) -> Result<Position> {
        let parsed = fallible(|py| {
            let names = self.rules.names.bind(py);
            match names.call_method1("parse", (text,)) {
                Ok(object) => Position::new(object),
                Err(error) if error.is_instance_of::<PyValueError>(py) => {
                    let cause = format!("\"{text}\" names no position that these rules have met");
                    Err(Fault::misfit(cause).into())
                }
                Err(error) => Err(error.into()),
            }
        });
        parsed.map_err(|fault| Error::Rules(fault.to_string().into()))
    }

    #[inline]
    fn heap_bytes(position: &Position) -> usize {
        position.heap_bytes()
    }

    #[inline(always)]
    fn integers(position: &Position) -> Option<Integers> {
        position.integers()
    }

    #[inline]
    fn of_integers(integers: Integers) -> Position {
        Position::of_integers(integers)
    }

    fn is_comparable(position: &Position) -> bool {
        position.fidelity() < Fidelity::Hash
    }
}
