//! Placing games: a move places a live piece of one's own, which kills those in conflict with it.

use std::collections::HashMap;

use super::forms::{Form, Forms};
use super::pieces::PieceSet;
use super::strategy::{BareBoard, require_permutation, symmetry_numbered};
use crate::examiner::{CheckBudget, Result, out_of_place, require};
use crate::format::{ProofOutcome, ProofStep};

/// The checker works out the value of each part of a cut, so it must be small.
const MOST_IN_PART: usize = 64;

/// About what a part's value costs to keep.
const BYTES_PER_PART: usize = 256;

pub struct BarePlacing {
    /// For each piece, itself and those in conflict with it. A number that is no piece has none.
    pub(super) kills: Vec<PieceSet>,
    /// In a game without sides, both players own every piece.
    pub(super) owners: [PieceSet; 2],
    misere: bool,
    forms: Forms,
    values: HashMap<PieceSet, Form>,
    /// The same by the owners and the conflicts of the pieces in turn, which equal shapes share.
    shapes: HashMap<Vec<u64>, Form>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct PlacingPosition {
    pub live: PieceSet,
    pub mover: usize,
}

impl BarePlacing {
    pub fn new(kills: Vec<PieceSet>, owners: [PieceSet; 2], misere: bool) -> Self {
        Self {
            kills,
            owners,
            misere,
            forms: Forms::new(),
            values: HashMap::new(),
            shapes: HashMap::new(),
        }
    }

    /// Each move has an image that the opponent can play, and that stays so.
    fn check_mirror(&self, position: &PlacingPosition, images: &[usize]) -> Result<()> {
        let replies = position.live & self.owners[1 - position.mover];
        for piece in self.moves(position) {
            let image = images[piece];
            require!(
                replies.has(image) && images[image] == piece && !self.kills[piece].has(image),
                "the image of the piece {piece} is no reply to it"
            );
        }
        Ok(())
    }

    /// The player who is not to move gives up the own pieces that are in no part, and lets the mover
    /// ignore conflicts between the mover's pieces in different parts.
    fn check_cut(
        &mut self,
        position: &PlacingPosition,
        parts: &[Vec<usize>],
        budget: &CheckBudget,
    ) -> Result<()> {
        let movers = self.owners[position.mover];
        require!(
            (movers & self.owners[1 - position.mover]).is_empty(),
            "a cut needs sides"
        );
        let mut placed = PieceSet::default();
        for &piece in parts.iter().flatten() {
            require!(
                (position.live - placed).has(piece),
                "the piece {piece} is dead, or stands twice"
            );
            placed = placed | PieceSet::from_iter([piece]);
        }
        require!(
            ((position.live & movers) - placed).is_empty(),
            "a piece of the mover's is in no part"
        );
        let mut terms = Vec::new();
        for pieces in parts {
            require!(
                pieces.len() <= MOST_IN_PART,
                "a part has more than {MOST_IN_PART} pieces"
            );
            let part = PieceSet::from_iter(pieces.iter().copied());
            let stays_inside = |piece: usize| (self.kills[piece] & (placed - part)).is_empty();
            require!(
                (part - movers).iter().all(stays_inside),
                "a conflict joins two parts"
            );
            terms.push(self.value(part, budget)?);
        }
        let mover_wins = self.forms.mover_wins(&terms, position.mover, budget)?;
        require!(!mover_wins, "the mover wins the sum of the parts");
        Ok(())
    }

    fn value(&mut self, part: PieceSet, budget: &CheckBudget) -> Result<Form> {
        if let Some(&form) = self.values.get(&part) {
            return Ok(form);
        }
        let pieces = Vec::from_iter(part.iter());
        let squeezed = |set: PieceSet| {
            pieces
                .iter()
                .fold(0, |row, &piece| row << 1 | u64::from(set.has(piece)))
        };
        let mut shape = Vec::from_iter(pieces.iter().map(|&piece| squeezed(self.kills[piece])));
        shape.push(squeezed(self.owners[0]));
        let form = match self.shapes.get(&shape) {
            Some(&form) => form,
            None => self.value_by_moves(part, budget)?,
        };
        budget.hold(BYTES_PER_PART);
        self.shapes.insert(shape, form);
        self.values.insert(part, form);
        Ok(form)
    }

    fn value_by_moves(&mut self, part: PieceSet, budget: &CheckBudget) -> Result<Form> {
        budget.poll()?;
        let mut options = [Vec::new(), Vec::new()];
        for (owned, options) in self.owners.into_iter().zip(&mut options) {
            for piece in (part & owned).iter() {
                let mut sum = Forms::ZERO;
                for rest in (part - self.kills[piece]).parts(&self.kills) {
                    let term = self.value(rest, budget)?;
                    sum = self.forms.add(sum, term, budget)?;
                }
                options.push(sum);
            }
        }
        Ok(self.forms.canonical(options, budget))
    }

    fn swaps_sides(&self, images: &[usize]) -> bool {
        self.owners[0].image(|piece| images[piece]) != self.owners[0]
    }
}

impl BareBoard for BarePlacing {
    type Position = PlacingPosition;

    fn result(&self, position: &PlacingPosition) -> Option<ProofOutcome> {
        let is_stuck = (position.live & self.owners[position.mover]).is_empty();
        is_stuck.then_some(ProofOutcome::win_if(self.misere))
    }

    fn moves(&self, position: &PlacingPosition) -> Vec<usize> {
        (position.live & self.owners[position.mover])
            .iter()
            .collect()
    }

    fn after(&self, position: &PlacingPosition, piece: usize) -> PlacingPosition {
        PlacingPosition {
            live: position.live - self.kills[piece],
            mover: 1 - position.mover,
        }
    }

    fn check_symmetry(&self, images: &[usize]) -> Result<()> {
        require_permutation(images, self.kills.len())?;
        let image = |pieces: PieceSet| pieces.image(|piece| images[piece]);
        let is_kept = |(kills, &other): (&PieceSet, &usize)| image(*kills) == self.kills[other];
        require!(
            self.kills.iter().zip(images).all(is_kept),
            "it does not keep the conflicts"
        );
        let [one, other] = self.owners.map(image);
        require!(
            self.owners == [one, other] || self.owners == [other, one],
            "it neither keeps the sides nor swaps them"
        );
        Ok(())
    }

    fn image(&self, position: &PlacingPosition, images: &[usize]) -> PlacingPosition {
        PlacingPosition {
            live: position.live.image(|piece| images[piece]),
            mover: position.mover ^ usize::from(self.swaps_sides(images)),
        }
    }

    fn least_by(
        &mut self,
        position: &PlacingPosition,
        step: &ProofStep,
        symmetries: &[Vec<usize>],
        budget: &CheckBudget,
    ) -> Result<ProofOutcome> {
        match step {
            _ if self.misere => out_of_place(),
            ProofStep::Mirror(number) => {
                self.check_mirror(position, symmetry_numbered(symmetries, *number)?)
            }
            ProofStep::Cut(parts) => self.check_cut(position, parts, budget),
            _ => out_of_place(),
        }?;
        Ok(ProofOutcome::Win)
    }
}
