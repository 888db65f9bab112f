//! Small drawings of any colours: by canonical forms limb by limb, and under misère by whole positions.

use std::sync::Arc;

use hashbrown::HashMap;

use super::drawing::{Drawing, GROUND, Walk};
use super::green::GreenLimbs;
use crate::answer::{Colour, Convention, Value};
use crate::collections::bits::Bits;
use crate::question::{Meter, Pacer};
use crate::rules::Seat;
use crate::solve::expansion::Stop;
use crate::solve::forms::{Calculator, FormId, FormStore, OrdinalSums};

pub(crate) const MOST_SEARCHED_EDGES: usize = 512;

type Edges = Bits<{ MOST_SEARCHED_EDGES / 64 }>;

const WORK_OF_POSITION: usize = 64;

pub(crate) struct DrawingSearch {
    drawing: Arc<Drawing>,
    /// For each vertex, its edges.
    incident: Vec<Edges>,
    /// For each seat, the edges that its player may cut.
    owned: [Edges; 2],
    store: FormStore,
    ordinal_sums: OrdinalSums,
    /// By a limb, and the vertex that it stands on.
    forms: HashMap<(Edges, usize), FormId>,
    misere_wins: HashMap<(Edges, Seat), bool>,
}

impl DrawingSearch {
    pub fn new(drawing: Arc<Drawing>) -> Self {
        let edges_of = |vertex| {
            drawing.incident[vertex as u32]
                .iter()
                .map(|&edge| edge as usize)
                .collect()
        };
        let not_of = |colour| {
            (0..drawing.len())
                .filter(|&edge| drawing.colours[edge] != colour)
                .collect()
        };
        Self {
            incident: (0..drawing.incident.len()).map(edges_of).collect(),
            owned: [Colour::Red, Colour::Blue].map(not_of),
            drawing,
            store: FormStore::default(),
            ordinal_sums: OrdinalSums::default(),
            forms: HashMap::new(),
            misere_wins: HashMap::new(),
        }
    }

    pub fn mover_wins(
        &mut self,
        is_standing: &[bool],
        seat: Seat,
        convention: Convention,
        meter: &Meter,
    ) -> Result<bool, Stop> {
        let (edges, pacer) = (edges_of(is_standing), &mut meter.pacer());
        if convention.is_misere() {
            return self.wins_misere(edges, seat, pacer);
        }
        let form = self.form(edges, GROUND, pacer)?;
        Calculator::new(&mut self.store, pacer).mover_wins(form, seat)
    }

    pub fn value(&mut self, is_standing: &[bool], meter: &Meter) -> Result<Value, Stop> {
        let pacer = &mut meter.pacer();
        let form = self.form(edges_of(is_standing), GROUND, pacer)?;
        Calculator::new(&mut self.store, pacer).value(form)
    }

    fn count_position(&self, pacer: &mut Pacer) -> Result<(), Stop> {
        pacer.count_node();
        // A map that doubles holds both its tables for a moment.
        let maps = self.forms.allocation_size()
            + self.misere_wins.allocation_size()
            + self.ordinal_sums.allocation_size();
        let has_room = pacer.meter().allows_memory(3 * maps + self.store.bytes());
        if !has_room || pacer.is_spent_after(WORK_OF_POSITION) {
            return Err(Stop::Budget);
        }
        Ok(())
    }

    /// The limbs that these edges form on a vertex. Edges that do not reach it are in none.
    fn limbs(&self, mut edges: Edges, base: usize) -> Vec<Edges> {
        let mut limbs = Vec::new();
        while let Some(first) = (edges & self.incident[base]).next() {
            let (mut limb, mut new) = (Edges::EMPTY, Edges::only(first));
            while !new.is_empty() {
                limb |= new;
                let ends = new
                    .flat_map(|edge| self.drawing.ends[edge])
                    .map(|end| end as usize);
                let touching = ends
                    .filter(|&end| end != base)
                    .map(|end| self.incident[end]);
                new = (touching.fold(Edges::EMPTY, |all, more| all | more) & edges) - limb;
            }
            edges -= limb;
            limbs.push(limb);
        }
        limbs
    }

    fn form(&mut self, edges: Edges, base: usize, pacer: &mut Pacer) -> Result<FormId, Stop> {
        let mut forms = Vec::new();
        for limb in self.limbs(edges, base) {
            let form = match self.forms.get(&(limb, base)) {
                Some(&known) => known,
                None => {
                    self.count_position(pacer)?;
                    let form = self.form_of_limb(limb, base, pacer)?;
                    self.forms.insert((limb, base), form);
                    form
                }
            };
            forms.push(form);
        }
        Calculator::new(&mut self.store, pacer).sum(&forms)
    }

    fn form_of_limb(
        &mut self,
        limb: Edges,
        base: usize,
        pacer: &mut Pacer,
    ) -> Result<FormId, Stop> {
        let mut feet = limb & self.incident[base];
        if let (Some(foot), None) = (feet.next(), feet.next()) {
            let top = self.drawing.other_end(foot, base);
            let upper = self.form(limb - Edges::only(foot), top, pacer)?;
            let may_cut = self.owned.map(|own| own.has(foot));
            return Calculator::new(&mut self.store, pacer).on_edge(
                may_cut,
                upper,
                &mut self.ordinal_sums,
            );
        }
        if limb & self.owned[0] & self.owned[1] == limb {
            let is_standing = Vec::from_iter((0..self.drawing.len()).map(|edge| limb.has(edge)));
            let nimber = GreenLimbs::new(&Walk::from_vertex(&self.drawing, &is_standing, base))
                .nimber_on(base);
            return Calculator::new(&mut self.store, pacer).nimber(nimber);
        }
        let mut options = [Vec::new(), Vec::new()];
        for edge in limb {
            let after = self.form(limb - Edges::only(edge), base, pacer)?;
            for (options, own) in options.iter_mut().zip(self.owned) {
                options.extend(own.has(edge).then_some(after));
            }
        }
        Calculator::new(&mut self.store, pacer).game(options)
    }

    fn wins_misere(&mut self, edges: Edges, seat: Seat, pacer: &mut Pacer) -> Result<bool, Stop> {
        let edges = self
            .limbs(edges, GROUND)
            .into_iter()
            .fold(Edges::EMPTY, |all, limb| all | limb);
        let is_green = edges & self.owned[0] & self.owned[1] == edges;
        let seat = if is_green { Seat::One } else { seat };
        if let Some(&known) = self.misere_wins.get(&(edges, seat)) {
            return Ok(known);
        }
        self.count_position(pacer)?;
        let cuts = edges & self.owned[seat.index()];
        let mut wins = cuts.is_empty();
        for edge in cuts {
            wins = wins || !self.wins_misere(edges - Edges::only(edge), seat.other(), pacer)?;
        }
        self.misere_wins.insert((edges, seat), wins);
        Ok(wins)
    }
}

fn edges_of(is_standing: &[bool]) -> Edges {
    (0..is_standing.len())
        .filter(|&edge| is_standing[edge])
        .collect()
}
