//! Proves a verdict by the Grundy values of parts, following what the search has found.

use hashbrown::HashMap;
use lastmove_check::format::ProofStep;
use lastmove_check::own::name_of_sum;

use crate::question::Meter;
use crate::rules::{Feature, MoveList, Rules, Seat};
use crate::solve::depth_first::RulesPool;
use crate::solve::expansion::{self, Stop};
use crate::solve::nimbers::{NimberEntry, NimberQuestion, NimberSearch, take_largest};

/// About what a step costs to keep, besides its position.
const BYTES_PER_STEP: usize = 160;

/// What is to be proved of a part.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum PartClaim {
    Value,
    NotValue(u32),
}

enum ProofTask<P> {
    Begin(P, PartClaim),
    /// All that it rests on is proved. It has the part's value, or the one that is ruled out.
    Finish(P, PartClaim, u32),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ClaimState {
    Begun,
    Proved,
}

pub(crate) struct NimberProver<'a, R: Rules> {
    search: &'a mut NimberSearch<R::Position>,
    pool: &'a mut RulesPool<R>,
    meter: &'a Meter,
    states: HashMap<(R::Position, PartClaim), ClaimState>,
    tasks: Vec<ProofTask<R::Position>>,
    bytes: usize,
    pub steps: Vec<ProofStep>,
}

impl<'a, R: Rules> NimberProver<'a, R> {
    pub fn new(
        search: &'a mut NimberSearch<R::Position>,
        pool: &'a mut RulesPool<R>,
        meter: &'a Meter,
    ) -> Self {
        Self {
            search,
            pool,
            meter,
            states: HashMap::new(),
            tasks: Vec::new(),
            bytes: 0,
            steps: Vec::new(),
        }
    }

    /// Adds the steps that decide a sum. It stops if the game turns out to have a cycle.
    pub fn prove(&mut self, sum: &[R::Position], mover_wins: bool) -> Result<(), Stop> {
        let parts = self.search.split(&mut self.pool.rules, sum)?;
        if mover_wins {
            self.need_other_value(parts, 0)?;
        } else {
            self.need_values(parts);
        }
        while let Some(task) = self.tasks.pop() {
            match task {
                ProofTask::Begin(part, claim) => self.begin(part, claim)?,
                ProofTask::Finish(part, claim, value) => self.finish(part, claim, value),
            }
        }
        Ok(())
    }

    fn is_valued(&self, part: &R::Position) -> bool {
        self.states.get(&(part.clone(), PartClaim::Value)) == Some(&ClaimState::Proved)
    }

    fn begin(&mut self, part: R::Position, claim: PartClaim) -> Result<(), Stop> {
        if self.is_valued(&part) {
            return Ok(());
        }
        match self.states.get(&(part.clone(), claim)) {
            Some(ClaimState::Proved) => return Ok(()),
            Some(ClaimState::Begun) => return Err(Stop::Found(Feature::Cycle.into())),
            None => {}
        }
        if self.meter.is_spent() || !self.meter.allows_memory(self.bytes) {
            return Err(Stop::Budget);
        }
        let options = self.options(&part)?;
        if let PartClaim::NotValue(value) = claim {
            // A value that is lower has no move to this one.
            let Some(option) = self.option_with(&options, value)? else {
                self.tasks.push(ProofTask::Begin(part, PartClaim::Value));
                return Ok(());
            };
            self.open(part, claim, value);
            self.need_values(option);
            return Ok(());
        }
        let value = self.ask(part.clone(), NimberQuestion::VALUE)?.least;
        self.open(part, claim, value);
        for option in &options {
            self.need_other_value(option.clone(), value)?;
        }
        for lower in 0..value {
            let option = self.option_with(&options, lower)?;
            self.need_values(option.ok_or(Stop::Found(Feature::Cycle.into()))?);
        }
        Ok(())
    }

    fn open(&mut self, part: R::Position, claim: PartClaim, value: u32) {
        self.bytes += BYTES_PER_STEP + 2 * self.pool.rules.heap_bytes(&part);
        self.states.insert((part.clone(), claim), ClaimState::Begun);
        self.tasks.push(ProofTask::Finish(part, claim, value));
    }

    fn finish(&mut self, part: R::Position, claim: PartClaim, value: u32) {
        let name = name_of_sum(0, vec![self.pool.rules.name(&part)]);
        self.bytes += name.len();
        self.steps.push(match claim {
            PartClaim::Value => ProofStep::Grundy(name, value),
            PartClaim::NotValue(_) => ProofStep::NotGrundy(name, value),
        });
        self.states.insert((part, claim), ClaimState::Proved);
    }

    /// The parts that each move leaves.
    fn options(&mut self, part: &R::Position) -> Result<Vec<Vec<R::Position>>, Stop> {
        let mut moves = MoveList::new();
        expansion::expand(&mut self.pool.rules, part, Seat::One, &mut moves)?;
        if !self.pool.known.has_all(moves.features) {
            return Err(Stop::Found(moves.features));
        }
        let (details, mut positions) = moves.drain();
        let mut options = Vec::new();
        for detail in details {
            let sum: Vec<_> = positions.by_ref().take(detail.parts).collect();
            options.push(self.search.split(&mut self.pool.rules, &sum)?);
        }
        Ok(options)
    }

    fn ask(&mut self, part: R::Position, question: NimberQuestion) -> Result<NimberEntry, Stop> {
        let meter = self.meter.without(self.bytes);
        self.search.ask(self.pool, part, question, &meter)
    }

    /// The XOR of the values that the search knows, and the parts whose values it does not.
    fn known_sum(&mut self, parts: &[R::Position]) -> (u32, Vec<R::Position>) {
        let mut sum = 0;
        let mut others = Vec::new();
        for part in parts {
            match self.search.known(part).filter(|entry| entry.is_exact) {
                Some(entry) => sum ^= entry.least,
                None => others.push(part.clone()),
            }
        }
        (sum, others)
    }

    /// Values all parts but one that is hard, and returns that with the XOR of the others' values.
    fn value_all_but_one(
        &mut self,
        parts: &[R::Position],
    ) -> Result<(u32, Option<R::Position>), Stop> {
        let (mut sum, mut others) = self.known_sum(parts);
        let last = take_largest(&mut self.pool.rules, &mut others)?;
        for part in others {
            sum ^= self.ask(part, NimberQuestion::VALUE)?.least;
        }
        Ok((sum, last))
    }

    /// An option that has this value: if possible one that is proved already, or else known.
    fn option_with(
        &mut self,
        options: &[Vec<R::Position>],
        value: u32,
    ) -> Result<Option<Vec<R::Position>>, Stop> {
        let has_value = |option: &&Vec<_>| self.known_sum(option) == (value, Vec::new());
        let known: Vec<_> = options.iter().filter(has_value).collect();
        let unproved =
            |option: &&Vec<R::Position>| option.iter().filter(|part| !self.is_valued(part)).count();
        if let Some(option) = known.into_iter().min_by_key(unproved) {
            return Ok(Some(option.clone()));
        }
        for option in options {
            let has_value = match self.value_all_but_one(option)? {
                (sum, Some(last)) => {
                    let entry = self.ask(last, NimberQuestion::whether(sum ^ value))?;
                    entry.equals(sum ^ value) == Some(true)
                }
                (sum, None) => sum == value,
            };
            if has_value {
                return Ok(Some(option.clone()));
            }
        }
        Ok(None)
    }

    fn need_values(&mut self, parts: Vec<R::Position>) {
        let begin = |part| ProofTask::Begin(part, PartClaim::Value);
        self.tasks.extend(parts.into_iter().map(begin));
    }

    /// Has it proved that a sum does not have this value.
    fn need_other_value(&mut self, mut parts: Vec<R::Position>, value: u32) -> Result<(), Stop> {
        if let (sum, Some(last)) = self.value_all_but_one(&parts)? {
            let ruled_out = sum ^ value;
            let entry = self.ask(last.clone(), NimberQuestion::whether(ruled_out))?;
            if !entry.is_exact {
                let index = parts.iter().position(|part| *part == last);
                parts.swap_remove(index.expect("it is one of the parts"));
                self.tasks
                    .push(ProofTask::Begin(last, PartClaim::NotValue(ruled_out)));
            }
        }
        self.need_values(parts);
        Ok(())
    }
}
