//! The one adapter between [`Rules`] and rules in Lua, Python or JavaScript.
//!
//! A [`Host`] only calls a function and converts its values. All that decides whether those make
//! sense is here, so that every language accepts and refuses the same things. This module serves
//! lastmove's own front doors, and has no stable interface.

#![allow(missing_docs)]

mod bounds;
mod cache;
mod call;
mod definition;
mod fault;
mod host;
mod list;
mod sudden_death;
mod value;

use bounds::{Bound, joined};
use cache::Cache;
pub use call::{Call, Room};
pub use definition::{Declared, Definition, Field, Function};
#[cfg(feature = "lua")]
pub(crate) use definition::{ignored, is_misspelling, is_rule, meant_rule};
use fault::Cause;
pub use fault::Fault;
#[cfg(feature = "lua")]
pub(crate) use fault::out_of_budget;
pub use host::Host;
pub use list::{List, MoveField};
use sudden_death::{SuddenDeath, WrittenRules};
pub use value::Value;

use super::{Allowance, Bounds, Feature, Finish, Integers, MoveList, Rules, Seat, Terms};
use crate::answer::{Coordinates, Error, Result, Stopped, quote};
use crate::message;
use crate::question::{Budget, Meter};

/// A search looks at the clock by the moves that it has listed, which is too seldom for slow rules.
const CALLS_BETWEEN_POLLS: u64 = 16;

/// The memory that is left for the rules is worked out afresh after this many calls.
const CALLS_BETWEEN_SHARES: u64 = 64;

/// What is known of sudden deaths may take 1/3 of a thread's memory, since forgetting it is very costly.
const SUDDEN_DEATH_SHARE: usize = 3;

pub struct Adapter<H: Host> {
    host: H,
    definition: Definition,
    meter: Meter,
    room: Room,
    /// Of `moves`: in all, and before this question.
    calls: u64,
    earlier_calls: u64,
    cache: Cache<H::Position>,
    scratch: MoveList<H::Position>,
    sudden_death: SuddenDeath<H::Position>,
}

impl<H: Host> Adapter<H> {
    pub fn new(host: H, definition: Definition) -> Self {
        let meter = Meter::new(&Budget::default());
        Self {
            host,
            definition,
            room: Room::left_by(&meter),
            cache: Cache::default(),
            meter,
            calls: 0,
            earlier_calls: 0,
            scratch: MoveList::new(),
            sudden_death: SuddenDeath::default(),
        }
    }

    /// The call of a function, unless the rules lack it. A player is passed only in a game with sides.
    #[inline]
    fn call<'a>(
        &self,
        function: Function,
        position: &'a H::Position,
        seat: Option<Seat>,
    ) -> Option<Call<'a, H::Position>> {
        let seat = seat.filter(|_| self.definition.terms.has_sides());
        self.definition.has(function).then(|| Call {
            function,
            position,
            player: seat.map(|seat| seat as u8 + 1),
            room: self.room,
        })
    }

    #[inline]
    fn value_of<T>(
        &mut self,
        call: Option<Call<H::Position>>,
        read: impl FnOnce(Value) -> Result<T, Fault>,
    ) -> Result<Option<T>> {
        let Some(call) = call else {
            return Ok(None);
        };
        match self.host.value(&call, read) {
            Ok(value) => Ok(Some(value)),
            Err(fault) => Err(self.explain(fault, &call)),
        }
    }

    #[inline]
    fn list(&mut self, call: &Call<H::Position>, moves: &mut MoveList<H::Position>) -> Result<()> {
        let mut list = List::new(moves, call, &self.definition.terms, &self.meter);
        let listed = self.host.list(call, &mut list);
        listed.map_err(|fault| self.explain(fault, call))
    }

    /// Refuses rules whose moves are not a function of the position, such as those that keep the
    /// turn in a variable. They are often found out by asking twice.
    #[cold]
    fn ask_again(&mut self, call: &Call<H::Position>, first: &MoveList<H::Position>) -> Result<()> {
        let mut second = MoveList::new();
        self.list(call, &mut second)?;
        let is_steady = if first.positions.iter().all(H::is_comparable) {
            first.has_same_moves(&second)
        } else {
            first.len() == second.len()
        };
        if is_steady {
            return Ok(());
        }
        let cause = "it must always give the same moves, but has given others when it was asked again; keep all that matters in the position";
        Err(self.explain(Fault::misfit(cause), call))
    }

    #[inline]
    fn written_moves(
        &mut self,
        position: &H::Position,
        seat: Seat,
        moves: &mut MoveList<H::Position>,
    ) -> Result<()> {
        let Some(call) = self.call(Function::Moves, position, Some(seat)) else {
            return Ok(());
        };
        self.calls += 1;
        let is_time_to_poll = (self.calls - self.earlier_calls).is_multiple_of(CALLS_BETWEEN_POLLS);
        if !H::POLLS_ITSELF && is_time_to_poll && self.meter.is_spent() {
            return Err(fault::out_of_budget());
        }
        if self.calls.is_multiple_of(CALLS_BETWEEN_SHARES) {
            self.share_memory();
        }
        self.list(&call, moves)?;
        if self.calls.is_power_of_two() {
            self.ask_again(&call, moves)?;
        }
        Ok(())
    }

    fn with_sudden_death<T>(
        &mut self,
        ask: impl FnOnce(&mut SuddenDeath<H::Position>, &mut Self) -> T,
    ) -> T {
        let mut filter = std::mem::take(&mut self.sudden_death);
        let answer = ask(&mut filter, self);
        self.sudden_death = filter;
        answer
    }

    fn share_memory(&mut self) {
        self.room = Room::left_by(&self.meter);
        self.host.share_memory();
    }

    /// An error that names the file, the line and the call.
    #[cold]
    fn explain(&self, fault: Fault, call: &Call<H::Position>) -> Error {
        let (line, cause) = match *fault.0 {
            Cause::Misfit(cause) => (self.host.line_of(call.function), cause),
            Cause::Raised { line, cause } => (line.or(self.host.line_of(call.function)), cause),
            Cause::Other(error) => return error,
            Cause::NoRoom => {
                self.meter.give_up(Stopped::Memory);
                return fault::out_of_budget();
            }
        };
        let quoted = quote(&self.host.name(call.position));
        let position = &quoted[1..quoted.len() - 1];
        let player = call.player.map(|player| format!(", {player}"));
        let (function, player) = (call.function.name(), player.unwrap_or_default());
        let cause = message!(
            cause,
            ", in {function}({position}{player})",
            H::hint_about(position)
        );
        match self.definition.terms.source.clone() {
            Some((name, _)) => Error::Input { name, line, cause },
            None => Error::Rules(cause),
        }
    }
}

impl<H: Host> WrittenRules<H::Position> for Adapter<H> {
    fn written_result(&mut self, position: &H::Position) -> Result<Option<Finish>> {
        match self.result(position, Seat::One)? {
            Some(Finish::Tie) => Err(self
                .definition
                .terms
                .refuse("a game with `sudden_death` has no ties")),
            finish => Ok(finish),
        }
    }

    fn all_moves(
        &mut self,
        position: &H::Position,
        moves: &mut MoveList<H::Position>,
    ) -> Result<()> {
        self.written_moves(position, Seat::One, moves)?;
        if moves.features.has(Feature::ExtraTurn) {
            return Err(self
                .definition
                .terms
                .blame("a game with `sudden_death` has no extra turns"));
        }
        Ok(())
    }

    fn bytes_of(position: &H::Position) -> usize {
        H::heap_bytes(position)
    }
}

impl<H: Host> Rules for Adapter<H> {
    type Position = H::Position;

    fn terms(&self) -> Terms {
        self.definition.terms.clone()
    }

    fn moves(
        &mut self,
        position: &H::Position,
        seat: Seat,
        moves: &mut MoveList<H::Position>,
    ) -> Result<()> {
        if !self.definition.terms.has_sudden_death {
            return self.written_moves(position, seat, moves);
        }
        self.with_sudden_death(|filter, rules| filter.moves(position, rules, moves))
    }

    fn is_summable(&mut self, position: &H::Position) -> Result<bool> {
        if !self.definition.terms.has_sudden_death {
            return Ok(true);
        }
        self.with_sudden_death(|filter, rules| filter.is_quiet(position, rules))
    }

    #[inline]
    fn result(&mut self, position: &H::Position, seat: Seat) -> Result<Option<Finish>> {
        let call = self.call(Function::Result, position, Some(seat));
        Ok(self.value_of(call, |value| value.as_result())?.flatten())
    }

    fn parts(&mut self, position: H::Position, parts: &mut Vec<H::Position>) -> Result<()> {
        let Some(call) = self.call(Function::Parts, &position, None) else {
            parts.push(position);
            return Ok(());
        };
        if !self.is_summable(&position)? {
            parts.push(position);
            return Ok(());
        }
        if let Some(known) = self.cache.get(&call) {
            parts.extend_from_slice(known);
            return Ok(());
        }
        let mut listed = std::mem::replace(&mut self.scratch, MoveList::new());
        self.list(&call, &mut listed)?;
        self.cache.keep(&call, &listed.positions, H::heap_bytes);
        parts.append(&mut listed.positions);
        self.scratch = listed;
        Ok(())
    }

    #[inline]
    fn canonical(&mut self, position: &H::Position) -> Result<Option<H::Position>> {
        let Some(call) = self.call(Function::Canonical, position, None) else {
            return Ok(None);
        };
        if let Some(known) = self.cache.get(&call) {
            return Ok(known.first().cloned());
        }
        let image = self.host.position(&call);
        let image = image.map_err(|fault| self.explain(fault, &call))?;
        let image = image.filter(|image| image != position);
        self.cache.keep(&call, image.as_slice(), H::heap_bytes);
        Ok(image)
    }

    #[inline]
    fn effort(&mut self, position: &H::Position, seat: Seat) -> Result<Option<f64>> {
        let call = self.call(Function::Effort, position, Some(seat));
        self.value_of(call, |value| value.as_number())
    }

    #[inline]
    fn evaluate(&mut self, position: &H::Position, seat: Seat) -> Result<Option<f64>> {
        let call = self.call(Function::Evaluate, position, Some(seat));
        self.value_of(call, |value| value.as_number())
    }

    #[inline]
    fn bounds(&mut self, position: &H::Position, seat: Seat) -> Result<Option<Bounds>> {
        let Some(call) = self.call(Function::Bounds, position, Some(seat)) else {
            return Ok(None);
        };
        let pair = self.host.pair(&call, Bound::of);
        let is_scored = self.definition.terms.is_scored;
        let bounds = pair.and_then(|pair| pair.map(|pair| joined(pair, is_scored)).transpose());
        bounds.map_err(|fault| self.explain(fault, &call))
    }

    fn show(&mut self, position: &H::Position) -> Result<Option<String>> {
        let call = self.call(Function::Show, position, None);
        self.value_of(call, |value| value.as_board())
    }

    fn fork(&self) -> Option<Self> {
        let mut copy = Self::new(self.host.fork()?, self.definition.clone());
        copy.watch(Allowance(self.meter.clone()));
        Some(copy)
    }

    fn changed_state(&mut self) -> Option<String> {
        if self.definition.only_caches {
            return None;
        }
        self.host.changed_state()
    }

    fn name(&self, position: &H::Position) -> String {
        self.host.name(position)
    }

    fn parse(&self, text: &str) -> Result<H::Position> {
        self.host.parse(text)
    }

    fn coordinates(name: &str) -> Option<Coordinates> {
        Coordinates::of_name(name)
    }

    #[inline(always)]
    fn integers(position: &H::Position) -> Option<Integers> {
        H::integers(position)
    }

    #[inline(always)]
    fn of_integers(integers: Integers) -> Option<H::Position> {
        Some(H::of_integers(integers))
    }

    #[inline]
    fn heap_bytes(&self, position: &H::Position) -> usize {
        H::heap_bytes(position)
    }

    #[inline]
    fn own_bytes(&self) -> usize {
        self.host.own_bytes() + self.cache.bytes + self.sudden_death.bytes
    }

    fn watch(&mut self, allowance: Allowance) {
        self.meter = allowance.0.clone();
        self.earlier_calls = self.calls;
        self.cache.fit_into(&self.meter);
        self.sudden_death.most_bytes =
            self.meter.memory() / SUDDEN_DEATH_SHARE / self.meter.threads().max(1);
        self.host.watch(allowance);
        self.share_memory();
    }
}
