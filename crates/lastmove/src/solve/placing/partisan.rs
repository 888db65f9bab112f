//! Placing games with sides. A search with cuts and one without take turns, over one table.

use std::sync::{Arc, Mutex};

use super::board::{PieceBoard, Pieces};
use super::conflicts::Conflicts;
use super::cuts::{Cut, CutQuestion, Cutter};
use super::mirror::Mirror;
use super::plans::Plans;
use super::search::{Cuts, PlacingSearch, Stacks};
use super::tuning::{
    FIRST_TURN_NODES, MOST_IN_PART, PLAIN_NODES_PER_SHAPE, PLAIN_SHARE, VALUES_SHARE,
};
use super::values::{PartValues, SharedShapes};
use crate::answer::{Convention, Value};
use crate::collections::bits::Bits;
use crate::machine::cpu::Cpu;
use crate::machine::threads::lock;
use crate::question::Meter;
use crate::solve::expansion::Stop;
use crate::solve::forms::Calculator;
use crate::solve::team::{KeptTable, Team, threads_for};

/// Why the mover loses, without a search.
#[derive(Debug, Clone)]
pub(crate) enum PlacingRefutation {
    /// By the symmetry of this index.
    Mirror(usize),
    /// The parts of the opponent's cut.
    Cut(Vec<Pieces>),
}

pub(crate) trait PartisanEngine: Send {
    /// Of a position in which the mover has a move.
    fn winning_move(
        &mut self,
        live: Pieces,
        mover: usize,
        convention: Convention,
        meter: &Meter,
    ) -> Result<Option<usize>, Stop>;

    fn value(&mut self, live: Pieces, meter: &Meter) -> Result<Value, Stop>;

    /// Under normal play.
    fn refutation(
        &mut self,
        live: Pieces,
        mover: usize,
        meter: &Meter,
    ) -> Result<Option<PlacingRefutation>, Stop>;

    fn bytes(&self) -> usize;

    fn table(&mut self, convention: Convention) -> &mut dyn KeptTable;
}

/// What each thread keeps to itself. The ids of forms belong to one store.
#[derive(Default)]
struct Worker<const W: usize> {
    values: PartValues<W>,
    plans: Plans<W>,
}

pub(super) struct Partisan<const W: usize> {
    conflicts: Conflicts<W>,
    mirrors: Vec<Mirror<W>>,
    /// By convention.
    teams: [Team<Bits<W>, ()>; 2],
    workers: Vec<Worker<W>>,
    shared: Arc<Mutex<SharedShapes<W>>>,
    /// It falls whenever the values outgrow their memory.
    cap_on_parts: u32,
    /// The moves that cuts have weighed so far.
    weighed: u64,
    /// The search with cuts gave the last answer.
    prefers_cuts: bool,
}

impl<const W: usize> Partisan<W> {
    pub fn new(board: &PieceBoard) -> Self {
        let conflicts = Conflicts::new(board);
        Self {
            mirrors: Mirror::all(&conflicts),
            conflicts,
            teams: [Team::new(), Team::new()],
            workers: vec![Worker::default()],
            shared: Arc::default(),
            cap_on_parts: u32::MAX,
            weighed: 0,
            prefers_cuts: false,
        }
    }

    fn bytes_of_values(&self) -> usize {
        let workers = self.workers.iter();
        workers.map(|worker| worker.values.bytes()).sum::<usize>() + lock(&self.shared).bytes()
    }

    fn most_in_part(&self) -> u32 {
        let reached = MOST_IN_PART.iter().filter(|stage| stage.0 <= self.weighed);
        let most = reached.map(|stage| stage.1).max().unwrap_or(0);
        most.min(self.cap_on_parts)
    }

    fn shapes(&self) -> u64 {
        let workers = self.workers.iter();
        workers.map(|worker| worker.values.valued).sum()
    }

    fn search(
        &mut self,
        (live, mover): (Bits<W>, usize),
        convention: Convention,
        has_cuts: bool,
        meter: &Meter,
    ) -> Result<Option<usize>, Stop> {
        let (threads, most_in_part) = (threads_for(meter), self.most_in_part());
        self.workers
            .resize_with(threads.max(self.workers.len()), Worker::default);
        let values_bytes = meter.memory() / VALUES_SHARE;
        let has_company = meter.threads() > 1;
        // What the threads share is no more than one of them holds.
        let bytes_of_each = values_bytes / (self.workers.len() + usize::from(has_company));
        for (thread, Worker { values, .. }) in self.workers.iter_mut().enumerate() {
            values.thread = thread;
            values.most_bytes = bytes_of_each;
            values.shared = has_company.then(|| self.shared.clone());
        }
        let other_table = &mut self.teams[convention.opposite() as usize];
        if other_table.bytes() > values_bytes / 2 {
            *other_table = Team::new();
        }
        let meter = &meter.without(values_bytes + other_table.bytes());
        let conflicts = &self.conflicts;
        let is_misere = convention.is_misere();
        let mirrors = if is_misere { &[] } else { &self.mirrors[..] };
        let team = &mut self.teams[convention as usize];
        team.run(&mut self.workers[..threads], meter, |worker, member| {
            let Worker { values, plans } = worker;
            let cpu = Cpu::best();
            if has_cuts {
                if !(live - plans.live).is_empty() || plans.most_in_part != most_in_part {
                    *plans = Plans::new(live, most_in_part);
                }
                let pacer = &mut member.pacer;
                plans.complete(&mut Cutter {
                    conflicts,
                    values,
                    pacer,
                    cpu,
                })?;
            }
            let mut search = PlacingSearch {
                conflicts,
                mirrors,
                is_misere,
                member,
                values,
                cpu,
                stacks: Stacks::default(),
            };
            let none = Cuts::default();
            search.winning_move(live, mover, if has_cuts { &plans.cuts } else { &none })
        })
    }
}

impl<const W: usize> PartisanEngine for Partisan<W> {
    /// Cuts pay where a few shapes serve many positions. So the plain search gets the more, the more
    /// of the other's work goes into new shapes.
    fn winning_move(
        &mut self,
        live: Pieces,
        mover: usize,
        convention: Convention,
        meter: &Meter,
    ) -> Result<Option<usize>, Stop> {
        let root = (live.resized(), mover);
        let mut nodes = FIRST_TURN_NODES;
        let mut plain_nodes = if self.prefers_cuts { 0 } else { nodes };
        while !convention.is_misere() && self.most_in_part() > 1 {
            if plain_nodes > 0
                && let Ok(found) =
                    self.search(root, convention, false, &meter.with_nodes(plain_nodes))
            {
                self.prefers_cuts = false;
                return Ok(found);
            }
            let (shapes, began, turn) = (self.shapes(), meter.nodes(), meter.with_nodes(nodes));
            let ended = self.search(root, convention, true, &turn);
            let (new_shapes, spent) = (self.shapes() - shapes, meter.nodes() - began);
            match ended {
                Ok(found) => {
                    self.prefers_cuts |= spent > 0;
                    return Ok(found);
                }
                Err(Stop::Budget) if turn.is_spent() => self.weighed += spent - new_shapes,
                // The values are too many or too fine.
                Err(_) => {
                    self.cap_on_parts = self.most_in_part() * 2 / 3;
                    self.workers = vec![Worker::default()];
                    self.shared = Arc::default();
                }
            }
            if meter.is_spent() {
                return Err(Stop::Budget);
            }
            let of_shapes = (new_shapes as f64 / nodes as f64).powi(3) * PLAIN_NODES_PER_SHAPE;
            nodes += nodes / 2;
            plain_nodes = nodes / PLAIN_SHARE + (of_shapes * nodes as f64) as u64;
        }
        self.search(root, convention, false, meter)
    }

    fn value(&mut self, live: Pieces, meter: &Meter) -> Result<Value, Stop> {
        self.workers.truncate(1);
        let tables: usize = self.teams.iter().map(KeptTable::bytes).sum();
        let (values, pacer) = (&mut self.workers[0].values, &mut meter.pacer());
        values.most_bytes = meter.memory().saturating_sub(tables);
        values.shared = None;
        let form = values.of_sum(&self.conflicts, live.resized(), pacer)?;
        Calculator::new(&mut values.store, pacer).value(form)
    }

    fn refutation(
        &mut self,
        live: Pieces,
        mover: usize,
        meter: &Meter,
    ) -> Result<Option<PlacingRefutation>, Stop> {
        let (conflicts, live) = (&self.conflicts, live.resized::<W>());
        for mirror in &self.mirrors {
            let images = &conflicts.symmetries[mirror.symmetry].images;
            let image = live.map(|piece| images[piece]).collect();
            if mirror.beats(live, image, conflicts.owners[mover]) {
                return Ok(Some(PlacingRefutation::Mirror(mirror.symmetry)));
            }
        }
        let Worker { values, plans } = &mut self.workers[0];
        if !self.prefers_cuts || !(live - plans.live).is_empty() {
            return Ok(None);
        }
        let mut cutter = Cutter {
            conflicts,
            values,
            pacer: &mut meter.pacer(),
            cpu: Cpu::best(),
        };
        let (side, mut cut) = (1 - mover, Cut::default());
        for plan in &plans.cuts[side] {
            if matches!(
                cutter.fit(plan, CutQuestion { live, mover, side }, &mut cut),
                Ok(true)
            ) {
                let parts = cut.parts.iter().map(|part| part.pieces.resized());
                return Ok(Some(PlacingRefutation::Cut(parts.collect())));
            }
        }
        Ok(None)
    }

    fn bytes(&self) -> usize {
        self.bytes_of_values() + self.teams.iter().map(KeptTable::bytes).sum::<usize>()
    }

    fn table(&mut self, convention: Convention) -> &mut dyn KeptTable {
        &mut self.teams[convention as usize]
    }
}
