//! Winning sets by their shapes, so that a few shifts look at all sets of four shapes at once.

use std::collections::BTreeMap;

use super::lanes::{LANES, Lanes};
use crate::collections::cells::Cells;

/// Up to four shapes of the same size. `SIZE` is that size, or 0 if it is known only at run time.
///
/// Each shape has a lane, in which a set stands as its lowest cell.
#[derive(Debug, Clone)]
pub(super) struct Shapes<L: Lanes, const SIZE: usize> {
    all: L,
    /// Each shape as the set whose lowest cell is 0.
    pub forms: [L::Cells; LANES],
    /// For each further cell of a set, how far it lies above the lowest one.
    offsets: Vec<L>,
}

/// A shape's size and form, with the lowest cells of its sets.
type Shape = ((u32, u128), u128);

/// The shapes of these sets, by their sizes.
pub(super) fn shapes_of(sets: &[u128]) -> Vec<Shape> {
    let mut starts = BTreeMap::new();
    for &set in sets {
        *starts.entry((set.count(), set >> set.first())).or_insert(0) |= set.lowest();
    }
    Vec::from_iter(starts)
}

impl<C: Cells, L: Lanes<Cells = C>, const SIZE: usize> Shapes<L, SIZE> {
    pub fn of(sets: &[u128], kind: L) -> Vec<Self> {
        let shapes = shapes_of(sets);
        let of_one_size = shapes.chunk_by(|(one, _), (other, _)| one.0 == other.0);
        let groups = of_one_size.flat_map(|shapes| shapes.chunks(LANES));
        groups.map(|group| Self::of_group(group, kind)).collect()
    }

    fn of_group(group: &[Shape], kind: L) -> Self {
        let lanes = |of_shape: &dyn Fn(u128, u128) -> u128| {
            let of_lane = |&((_, form), starts): &Shape| C::narrow(of_shape(form, starts));
            std::array::from_fn(|lane| group.get(lane).map_or(C::NONE, of_lane))
        };
        let offsets = |nth| lanes(&|form, _| form.numbers().nth(nth).unwrap_or(0) as u128);
        let size = group[0].0.0 as usize;
        Self {
            all: kind.with(lanes(&|_, starts| starts)),
            forms: lanes(&|form, _| form),
            offsets: (1..size).map(|nth| kind.with(offsets(nth))).collect(),
        }
    }

    #[inline(always)]
    fn offsets(&self) -> &[L] {
        match SIZE {
            0 => &self.offsets,
            _ => &self.offsets[..SIZE - 1],
        }
    }

    #[inline(always)]
    pub fn none(&self) -> L {
        self.all.each(C::NONE)
    }

    /// The sets that have none of these cells.
    #[inline(always)]
    pub fn avoiding(&self, cells: C) -> L {
        let cells = self.all.each(cells);
        let mut hit = cells;
        for &offsets in self.offsets() {
            hit = hit | cells.down(offsets);
        }
        self.all & !hit
    }

    /// Masks for the sets that have at most one, two and three of these cells.
    #[inline(always)]
    pub fn with_few(&self, cells: C) -> [L; 3] {
        let cells = self.all.each(cells);
        let mut one = cells;
        let [mut two, mut three, mut four] = [self.none(); 3];
        for &offsets in self.offsets() {
            let further = cells.down(offsets);
            four = four | three & further;
            three = three | two & further;
            two = two | one & further;
            one = one | further;
        }
        [!two, !three, !four]
    }

    /// The cells of these sets.
    #[inline(always)]
    pub fn cells(&self, sets: L) -> C {
        let mut cells = sets;
        for &offsets in self.offsets() {
            cells = cells | sets.up(offsets);
        }
        cells.union()
    }
}
