//! Calls a user's functions in Python for the adapter.

use std::collections::HashMap;
use std::sync::Arc;

use lastmove::rules::adapter::{Adapter, Call, Definition, Fault, Host, List, Value};
use lastmove::{Error, Result};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyMapping, PyString, PyTuple};
use pyo3::{PyTraverseError, PyVisit};

use crate::callbacks::{Failure, fallible, infallible};
use crate::key::Fidelity;
use crate::moves::Move;
use crate::position::{Position, changed_in_place, deep_digest};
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
}

impl OwnRules {
    pub fn traverse(&self, visit: &PyVisit) -> Result<(), PyTraverseError> {
        let mut held = self.functions.iter().chain([&self.names]);
        held.try_for_each(|object| visit.call(object))
    }

    pub fn adapter(self: &Arc<Self>) -> Result<Adapter<PythonHost>> {
        let fields =
            serde_json::from_str::<Vec<_>>(&self.fields).map_err(|error| error.to_string());
        let definition = fields.and_then(|fields| Definition::read(&fields));
        let host = PythonHost {
            rules: Arc::clone(self),
            listings: HashMap::new(),
        };
        let definition = definition.map_err(Error::Rules)?;
        Ok(Adapter::new(host, definition.identity(&self.identity)))
    }
}

/// What `moves` or `parts` has given, with its key if that was in a mapping.
type Item = (Option<Py<PyAny>>, Py<PyAny>);

pub struct PythonHost {
    rules: Arc<OwnRules>,
    /// The moves that have been shown, where they lead to objects that equal only themselves.
    /// Another call would give other objects, which no move that was shown could name.
    listings: HashMap<(Position, Option<u8>), Vec<Item>>,
}

impl PythonHost {
    #[inline]
    fn invoke<'py>(
        &self,
        py: Python<'py>,
        call: &Call<Position>,
    ) -> Result<Bound<'py, PyAny>, Failure> {
        let function = self.rules.functions[call.function as usize].bind(py);
        call.position.refuse_if_changed(py)?;
        let object = call.position.object(py)?;
        Ok(match call.player {
            Some(player) => function.call1((object, player))?,
            None => function.call1((object,))?,
        })
    }

    /// Adds each item as it comes, since a generator may never end. Returns them if they are shown.
    fn add_all(
        &self,
        py: Python<'_>,
        call: &Call<Position>,
        list: &mut List<Position>,
    ) -> Result<Vec<Item>, Failure> {
        let returned = self.invoke(py, call)?;
        let mut shown = Vec::new();
        let mut digest_in_move = None;
        for_each_item(&returned, list.takes_fields(), |key, item| {
            self.add(&item, key.as_ref(), list)?;
            if digest_in_move.is_none()
                && list
                    .positions()
                    .last()
                    .is_some_and(|last| last.is_same_object(call.position))
            {
                digest_in_move = Some(deep_digest(&call.position.object(py)?)?);
            }
            if list.wants_names() {
                shown.push((key.map(Bound::unbind), item.unbind()));
            }
            Ok(())
        })?;
        // A move to the very same object is a pass, unless it was made in place and then taken back.
        if let Some(digest) = digest_in_move
            && digest != deep_digest(&call.position.object(py)?)?
        {
            return Err(changed_in_place().into());
        }
        call.position.refuse_if_changed(py)?;
        Ok(shown)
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
        let detailed = item
            .cast_exact::<Move>()
            .ok()
            .filter(|_| list.takes_fields());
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
            let text = self
                .rules
                .names
                .bind(py)
                .call_method1("name_move", (name,))?;
            with_value(&text, |text| list.set_name(text))??;
        }
        Ok(list.end_move()?)
    }
}

#[inline]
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
    // Asking whether something is a mapping takes longer than asking whether it has keys.
    if returned.hasattr(pyo3::intern!(py, "keys"))?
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
            if !list.wants_names() {
                return self.add_all(py, call, list).map(drop);
            }
            let turn = (call.position.clone(), call.player);
            if let Some(items) = self.listings.get(&turn) {
                return items.iter().try_for_each(|(key, item)| {
                    self.add(item.bind(py), key.as_ref().map(|key| key.bind(py)), list)
                });
            }
            let items = self.add_all(py, call, list)?;
            for position in list.positions() {
                position.refuse_if_changed(py)?;
            }
            if list
                .positions()
                .iter()
                .any(|after| after.fidelity() == Fidelity::Identity)
            {
                self.listings.insert(turn, items);
            }
            Ok(())
        })
    }

    fn position(&mut self, call: &Call<Position>) -> Result<Option<Position>, Fault> {
        fallible(|py| {
            let image = self.invoke(py, call)?;
            call.position.refuse_if_changed(py)?;
            (!image.is_none()).then(|| Position::new(image)).transpose()
        })
    }

    #[inline]
    fn value<T>(
        &mut self,
        call: &Call<Position>,
        read: impl FnOnce(Value) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        fallible(|py| {
            let returned = self.invoke(py, call)?;
            call.position.refuse_if_changed(py)?;
            Ok(with_value(&returned, read)??)
        })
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
        let parsed =
            fallible(
                |py| match self.rules.names.bind(py).call_method1("parse", (text,)) {
                    Ok(object) => Position::new(object),
                    Err(error) if error.is_instance_of::<PyValueError>(py) => Err(Fault::misfit(
                        format!("\"{text}\" names no position that these rules have met"),
                    )
                    .into()),
                    Err(error) => Err(error.into()),
                },
            );
        parsed.map_err(|fault| Error::Rules(fault.to_string()))
    }

    #[inline]
    fn heap_bytes(position: &Position) -> usize {
        position.heap_bytes()
    }

    fn is_comparable(position: &Position) -> bool {
        position.fidelity() < Fidelity::Hash
    }
}
