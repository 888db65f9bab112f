//! A user's rules in Python.

use std::fmt;
use std::sync::Arc;

use lastmove::rules::{Allowance, Finish, MoveList, Rules, Seat, Terms};
use lastmove::{Coordinates, Error, Result};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use pyo3::{PyTraverseError, PyVisit};

use crate::callbacks::{fallible, infallible};
use crate::errors::rules_error;
use crate::moves::Move;
use crate::position::Position;

/// The attributes of the package's `OwnRules`.
#[derive(FromPyObject)]
pub struct Definition {
    moves: Py<PyAny>,
    result: Option<Py<PyAny>>,
    parts: Option<Py<PyAny>>,
    canonical: Option<Py<PyAny>>,
    effort: Option<Py<PyAny>>,
    show: Option<Py<PyAny>>,
    players: Option<(String, String)>,
    scored: bool,
    identity: String,
    /// Spells positions and moves, and reads them back.
    names: Py<PyAny>,
}

impl Definition {
    pub fn traverse(&self, visit: &PyVisit) -> std::result::Result<(), PyTraverseError> {
        for function in [
            &self.result,
            &self.parts,
            &self.canonical,
            &self.effort,
            &self.show,
        ] {
            visit.call(function)?;
        }
        visit.call(&self.moves)?;
        visit.call(&self.names)
    }

    /// Calls a function that gets the player too, 1 or 2, in a game with sides.
    #[inline]
    fn call<'py>(
        &self,
        function: &Bound<'py, PyAny>,
        position: &Position,
        seat: Seat,
    ) -> PyResult<Bound<'py, PyAny>> {
        let object = position.object(function.py())?;
        match self.players {
            Some(_) => function.call1((object, seat.index() + 1)),
            None => function.call1((object,)),
        }
    }

    /// Adds a position or a `Move`. `name` is its key, where the moves are a dict.
    #[inline]
    fn add(
        &self,
        item: Bound<PyAny>,
        name: Option<&Py<PyAny>>,
        moves: &mut MoveList<Position>,
    ) -> PyResult<()> {
        let py = item.py();
        let (added, name) = if item.is_exact_instance_of::<Move>() {
            let detailed = item.cast::<Move>()?.get();
            let added = match &detailed.to {
                Some(to) => moves.push(Position::new(to.bind(py).clone())?),
                None => {
                    let parts = detailed
                        .parts
                        .iter()
                        .flat_map(|parts| parts.bind(py).iter());
                    moves.push_sum(parts.map(Position::new).collect::<PyResult<Vec<_>>>()?)
                }
            };
            (
                added.points(detailed.points).again(detailed.again),
                detailed.name.as_ref().or(name),
            )
        } else {
            (moves.push(Position::new(item)?), name)
        };
        if let Some(name) = name {
            added.named(MoveName(&self.names, name));
        }
        Ok(())
    }

    fn add_all(&self, listed: &Bound<PyAny>, moves: &mut MoveList<Position>) -> PyResult<()> {
        if let Ok(list) = listed.cast_exact::<PyList>() {
            for item in list {
                self.add(item, None, moves)?;
            }
        } else if let Ok(by_name) = listed.cast::<PyDict>() {
            for (name, item) in by_name.copy()? {
                self.add(item, Some(name.as_unbound()), moves)?;
            }
        } else {
            for item in collection(listed, "moves")?.try_iter()? {
                self.add(item?, None, moves)?;
            }
        }
        Ok(())
    }
}

/// Refuses the two results that are surely not meant as a collection of positions.
fn collection<'a, 'py>(
    result: &'a Bound<'py, PyAny>,
    function: &str,
) -> PyResult<&'a Bound<'py, PyAny>> {
    if result.is_none() || result.is_instance_of::<PyString>() {
        let message = format!(
            "{function} must return a collection, not {}",
            result.repr()?
        );
        return Err(rules_error(result.py(), &message));
    }
    Ok(result)
}

/// The names of the game, and a move's. It is spelled only where it is shown.
struct MoveName<'a>(&'a Py<PyAny>, &'a Py<PyAny>);

impl fmt::Display for MoveName<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(names, name) = *self;
        let text: String =
            infallible(|py| names.call_method1(py, "name_move", (name,))?.extract(py));
        formatter.write_str(&text)
    }
}

/// The solver looks at the clock by the moves that it has listed, which is too seldom for slow rules.
const CALLS_BETWEEN_POLLS: u32 = 16;

pub struct PythonRules {
    definition: Arc<Definition>,
    allowance: Option<Allowance>,
    /// Of `moves`, in this question.
    calls: u32,
}

impl PythonRules {
    pub fn new(definition: Arc<Definition>) -> Self {
        Self {
            definition,
            allowance: None,
            calls: 0,
        }
    }
}

impl Rules for PythonRules {
    type Position = Position;

    fn terms(&self) -> Terms {
        let mut terms = Terms::default().identity(&self.definition.identity);
        if let Some((one, two)) = &self.definition.players {
            terms = terms.players(one, two);
        }
        if self.definition.scored {
            terms = terms.scored();
        }
        if self.definition.parts.is_some() {
            terms = terms.with_parts();
        }
        terms
    }

    fn moves(
        &mut self,
        position: &Position,
        seat: Seat,
        moves: &mut MoveList<Position>,
    ) -> Result<()> {
        self.calls = self.calls.wrapping_add(1);
        if self.calls.is_multiple_of(CALLS_BETWEEN_POLLS)
            && self.allowance.as_ref().is_some_and(Allowance::is_spent)
        {
            return Err(Error::Budget("the budget ran out in the rules".into()));
        }
        fallible(|py| {
            let listed = self
                .definition
                .call(self.definition.moves.bind(py), position, seat)?;
            self.definition.add_all(&listed, moves)
        })
    }

    #[inline]
    fn result(&mut self, position: &Position, seat: Seat) -> Result<Option<Finish>> {
        let Some(function) = &self.definition.result else {
            return Ok(None);
        };
        fallible(|py| {
            let result = self.definition.call(function.bind(py), position, seat)?;
            if result.is_none() {
                return Ok(None);
            }
            match result.extract::<&str>() {
                Ok("win") => Ok(Some(Finish::Win)),
                Ok("loss") => Ok(Some(Finish::Loss)),
                Ok("tie") => Ok(Some(Finish::Tie)),
                _ => {
                    let expected = r#"result must return None, "win", "loss" or "tie""#;
                    Err(rules_error(
                        py,
                        &format!("{expected}, not {}", result.repr()?),
                    ))
                }
            }
        })
    }

    fn parts(&mut self, position: Position, parts: &mut Vec<Position>) -> Result<()> {
        let Some(function) = &self.definition.parts else {
            parts.push(position);
            return Ok(());
        };
        fallible(|py| {
            let listed = function.bind(py).call1((position.object(py)?,))?;
            for part in collection(&listed, "parts")?.try_iter()? {
                parts.push(Position::new(part?)?);
            }
            Ok(())
        })
    }

    #[inline]
    fn canonical(&mut self, position: &Position) -> Result<Option<Position>> {
        let Some(function) = &self.definition.canonical else {
            return Ok(None);
        };
        fallible(|py| {
            let object = position.object(py)?;
            let image = function.bind(py).call1((&object,))?;
            let is_other = !image.is_none() && !image.is(&object);
            is_other.then(|| Position::new(image)).transpose()
        })
    }

    #[inline]
    fn effort(&mut self, position: &Position, seat: Seat) -> Result<Option<f64>> {
        let Some(function) = &self.definition.effort else {
            return Ok(None);
        };
        fallible(|py| {
            let effort = self.definition.call(function.bind(py), position, seat)?;
            match effort.extract::<f64>() {
                Ok(number) if !number.is_nan() => Ok(Some(number)),
                _ => Err(rules_error(
                    py,
                    &format!("effort must return a number, not {}", effort.repr()?),
                )),
            }
        })
    }

    fn name(&self, position: &Position) -> String {
        infallible(|py| {
            self.definition
                .names
                .call_method1(py, "spell", (position.object(py)?,))?
                .extract(py)
        })
    }

    fn parse(&self, text: &str) -> Result<Position> {
        let parsed = fallible(|py| {
            match self
                .definition
                .names
                .bind(py)
                .call_method1("parse", (text,))
            {
                Ok(object) => Position::new(object).map(Some),
                Err(error) if error.is_instance_of::<PyValueError>(py) => Ok(None),
                Err(error) => Err(error),
            }
        });
        parsed?.ok_or_else(|| {
            Error::Rules(format!(
                "\"{text}\" names no position that these rules have met"
            ))
        })
    }

    fn coordinates(name: &str) -> Option<Coordinates> {
        Coordinates::of_name(name)
    }

    fn show(&mut self, position: &Position) -> Result<Option<String>> {
        let Some(function) = &self.definition.show else {
            return Ok(None);
        };
        fallible(|py| {
            Ok(Some(
                function
                    .bind(py)
                    .call1((position.object(py)?,))?
                    .str()?
                    .to_string(),
            ))
        })
    }

    #[inline]
    fn heap_bytes(&self, position: &Position) -> usize {
        position.heap_bytes()
    }

    fn watch(&mut self, allowance: Allowance) {
        self.allowance = Some(allowance);
        self.calls = 0;
    }
}
