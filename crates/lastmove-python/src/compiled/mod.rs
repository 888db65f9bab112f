//! Calls rules in Python that numba has compiled. Only names, boards and errors need the interpreter.

mod call;
mod position;

use std::collections::HashSet;
use std::marker::PhantomData;
use std::sync::Arc;

use lastmove::rules::adapter::{Adapter, Call, Definition, Fault, Function, Host, List, Value};
use lastmove::rules::{Allowance, Integers};
use lastmove::{Error, Result, Solver};
use lastmove_app::catalog;
use lastmove_app::options::Options;
use pyo3::prelude::*;

pub use call::poll;
use call::{Buffers, CompiledFunction, Ending, PLAIN_MOVE, take_move};
use position::{CompiledPosition, PackedTuple};

use crate::callbacks::fallible;
use crate::value::with_value;

/// The package's `CompiledRules`.
pub struct CompiledRules {
    /// It owns the machine code.
    object: Py<PyAny>,
    /// Of the tuples, or 0 if positions are bare integers.
    length: usize,
    functions: Vec<Option<CompiledFunction>>,
}

impl FromPyObject<'_, '_> for CompiledRules {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        let addresses: Vec<usize> = object.getattr("addresses")?.extract()?;
        // SAFETY: they are its addresses, it is kept with them, and each host has buffers of its width.
        let function = |address| unsafe { CompiledFunction::at(address) };
        Ok(Self {
            length: object.getattr("length")?.extract()?,
            functions: addresses.into_iter().map(function).collect(),
            object: object.to_owned().unbind(),
        })
    }
}

impl CompiledRules {
    /// Positions of one integer or two are kept as they are, which is quickest.
    pub fn solver(
        self: &Arc<Self>,
        definition: Definition,
        options: &Options,
    ) -> lastmove_app::error::Result<Solver> {
        match self.length {
            0 => self.solver_with::<i64>(definition, options),
            2 => self.solver_with::<[i64; 2]>(definition, options),
            _ => self.solver_with::<PackedTuple>(definition, options),
        }
    }

    fn solver_with<P: CompiledPosition>(
        self: &Arc<Self>,
        definition: Definition,
        options: &Options,
    ) -> lastmove_app::error::Result<Solver> {
        let adapter = Adapter::new(CompiledHost::<P>::new(self), definition);
        catalog::own::solver(adapter, None, options)
    }
}

/// The integers of a move's parts, its name, its points and its extra turn.
type ShownMove = (Vec<Vec<i64>>, Option<String>, i64, bool);

struct CompiledHost<P> {
    rules: Arc<CompiledRules>,
    buffers: Buffers,
    position: PhantomData<P>,
}

impl<P: CompiledPosition> CompiledHost<P> {
    fn new(rules: &Arc<CompiledRules>) -> Self {
        Self {
            rules: Arc::clone(rules),
            buffers: Buffers::new(rules.length.max(1)),
            position: PhantomData,
        }
    }

    fn unpacked(&self, position: &P) -> Vec<i64> {
        let mut integers = vec![0; self.buffers.position.len()];
        position.unpack(&mut integers);
        integers
    }

    /// Leaves the answer in the buffer.
    #[inline(always)]
    fn run(&mut self, call: &Call<P>) -> Result<(), Fault> {
        let function = self.rules.functions[call.function as usize];
        let function = function.expect("the adapter calls only what is defined");
        call.position.unpack(&mut self.buffers.position);
        loop {
            match self.buffers.call(function, call.player) {
                Ending::Answered => return Ok(()),
                // It has been filled to a half, with at most as many words of headings as of positions.
                Ending::Grown => call.room.check(0, self.buffers.bytes() / 4)?,
                Ending::Stopped => return Err(Fault::stopped()),
                Ending::Failed => return Err(self.explain(call)),
            }
        }
    }

    #[cold]
    fn explain(&mut self, call: &Call<P>) -> Fault {
        let integers = self.unpacked(call.position);
        let arguments = (
            call.function as usize,
            integers,
            call.player,
            self.buffers.addresses(),
        );
        let explained = Python::attach(|py| {
            let cause = self.rules.object.call_method1(py, "explain", arguments)?;
            cause.extract::<String>(py)
        });
        Fault::misfit(explained.unwrap_or_else(|error| error.to_string()))
    }

    /// Holds the positions that the interpreter has given against those in the buffer.
    fn refuse_other_moves(&self, shown: &[P]) -> Result<(), Fault> {
        let width = self.buffers.position.len();
        let mut words = self.buffers.answer();
        let mut compiled = HashSet::new();
        while !words.is_empty() {
            compiled.extend(
                take_move(&mut words, width)
                    .parts
                    .chunks(width)
                    .map(P::pack),
            );
        }
        if compiled == shown.iter().cloned().collect() {
            return Ok(());
        }
        let cause = "it gives other moves when it is compiled than in the interpreter";
        Err(Fault::misfit(cause))
    }

    /// Adds the moves as the interpreter gives them, with their names.
    fn add_shown(&self, call: &Call<P>, list: &mut List<P>) -> Result<(), Fault> {
        let arguments = (self.unpacked(call.position), call.player);
        let moves: Vec<ShownMove> = fallible(|py| {
            let moves = self
                .rules
                .object
                .call_method1(py, "shown_moves", arguments)?;
            Ok(moves.extract(py)?)
        })?;
        for (parts, name, points, again) in moves {
            list.begin_move();
            if let Some(name) = name {
                list.set_name(Value::Text(name.as_bytes()))?;
            }
            end_move(list, parts.iter().map(Vec::as_slice), points, again)?;
        }
        Ok(())
    }
}

#[inline(always)]
fn end_move<'a, P: CompiledPosition>(
    list: &mut List<P>,
    parts: impl Iterator<Item = &'a [i64]>,
    points: i64,
    again: bool,
) -> Result<(), Fault> {
    list.note_target();
    for part in parts {
        list.push(P::pack(part), size_of_val(part))?;
    }
    list.set_points(Value::Integer(points))?;
    list.set_again(Value::Boolean(again))?;
    list.end_move()
}

impl<P: CompiledPosition> Host for CompiledHost<P> {
    type Position = P;

    #[inline]
    fn list(&mut self, call: &Call<P>, list: &mut List<P>) -> Result<(), Fault> {
        // Names need the interpreter, but only compiled code shows overflows and can be stopped.
        self.run(call)?;
        if list.wants_names() {
            self.add_shown(call, list)?;
            return self.refuse_other_moves(list.positions());
        }
        let width = self.buffers.position.len();
        let mut words = self.buffers.answer();
        while let Some(&heading) = words.first() {
            let next = take_move(&mut words, width);
            if heading == PLAIN_MOVE {
                list.push(P::pack(next.parts), size_of_val(next.parts))?;
            } else if list.takes_fields() {
                list.begin_move();
                end_move(list, next.parts.chunks(width), next.points, next.again)?;
            } else {
                return Err(Fault::misfit("it must give positions, and no Move"));
            }
        }
        Ok(())
    }

    #[inline]
    fn position(&mut self, call: &Call<P>) -> Result<Option<P>, Fault> {
        self.run(call)?;
        match self.buffers.answer() {
            [] => Ok(None),
            [PLAIN_MOVE, integers @ ..] => Ok(Some(P::pack(integers))),
            _ => Err(Fault::misfit("it must return a position, and no Move")),
        }
    }

    #[inline]
    fn value<T>(
        &mut self,
        call: &Call<P>,
        read: impl FnOnce(Value) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        if call.function == Function::Show {
            let arguments = (self.unpacked(call.position),);
            return fallible(|py| {
                let board = self.rules.object.call_method1(py, "show", arguments)?;
                Ok(with_value(board.bind(py), read)??)
            });
        }
        self.run(call)?;
        let mut values = self.buffers.values();
        match values.len() {
            0 | 1 => read(values.next().unwrap_or(Value::Nothing)),
            _ => read(Value::Other("a pair")),
        }
    }

    #[inline]
    fn pair<T>(
        &mut self,
        call: &Call<P>,
        read: impl Fn(Value) -> Result<T, Fault>,
    ) -> Result<Option<[T; 2]>, Fault> {
        self.run(call)?;
        let mut values = self.buffers.values();
        match (values.next(), values.next()) {
            (Some(least), Some(most)) => Ok(Some([read(least)?, read(most)?])),
            (Some(single), None) => Err(single.is_no_pair()),
            (None, _) => Ok(None),
        }
    }

    fn name(&self, position: &P) -> String {
        let names = Vec::from_iter(self.unpacked(position).iter().map(i64::to_string));
        match self.rules.length {
            0 => names.concat(),
            _ => format!("[{}]", names.join(",")),
        }
    }

    fn parse(&self, text: &str) -> Result<P> {
        let integers = Python::attach(|py| {
            let parsed = self.rules.object.call_method1(py, "parse", (text,));
            let integers = parsed.and_then(|integers| integers.extract::<Vec<i64>>(py));
            integers.map_err(|error| Error::Rules(error.value(py).to_string().into()))
        })?;
        Ok(P::pack(&integers))
    }

    #[inline]
    fn heap_bytes(position: &P) -> usize {
        position.heap_bytes()
    }

    #[inline(always)]
    fn integers(position: &P) -> Option<Integers> {
        position.integers()
    }

    #[inline(always)]
    fn of_integers(integers: Integers) -> P {
        P::pack(integers.as_slice())
    }

    fn fork(&self) -> Option<Self> {
        Some(Self::new(&self.rules))
    }

    fn own_bytes(&self) -> usize {
        self.buffers.bytes()
    }

    fn watch(&mut self, allowance: Allowance) {
        self.buffers.watch(allowance);
    }
}
