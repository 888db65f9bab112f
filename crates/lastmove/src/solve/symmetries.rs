//! The least image of two sets of cells, under the symmetries of their board.

use crate::collections::cells::Cells;

/// So many images are made side by side, in vector registers.
const BATCH: usize = 8;

#[derive(Debug, Clone)]
pub(crate) struct Symmetries<C> {
    /// For each symmetry, the image of each cell.
    pub images: Vec<Vec<usize>>,
    /// The same for each batch of symmetries, by cell. The identity fills the last batch up.
    batches: Vec<Vec<[C; BATCH]>>,
}

impl<C: Cells> Symmetries<C> {
    pub fn new(images: Vec<Vec<usize>>) -> Self {
        let batch_of = |batch: &[Vec<usize>]| {
            let image = |cell, index| {
                batch
                    .get(index)
                    .map_or(cell, |images: &Vec<_>| images[cell])
            };
            let of_cell = |cell| std::array::from_fn(|index| C::only(image(cell, index)));
            (0..batch[0].len()).map(of_cell).collect()
        };
        Self {
            batches: images.chunks(BATCH).map(batch_of).collect(),
            images,
        }
    }

    /// The least image, and the symmetry that gives it unless that is the identity.
    #[inline(always)]
    pub fn least(&self, sets: [C; 2]) -> ([C; 2], Option<usize>) {
        let mut least = (sets, None);
        for (number, batch) in self.batches.iter().enumerate() {
            let firsts = images_in(batch, sets[0]);
            if firsts.iter().all(|&first| first > least.0[0]) {
                continue;
            }
            let seconds = images_in(batch, sets[1]);
            for index in 0..BATCH {
                let image = [firsts[index], seconds[index]];
                if (image[0], image[1]) < (least.0[0], least.0[1]) {
                    least = (image, Some(number * BATCH + index));
                }
            }
        }
        least
    }

    pub fn apply(&self, symmetry: Option<usize>, cells: C) -> C {
        let Some(images) = symmetry.map(|index| &self.images[index]) else {
            return cells;
        };
        let singles = cells.numbers().map(|cell| C::only(images[cell]));
        singles.fold(C::NONE, C::bitor)
    }

    pub fn undo(&self, symmetry: Option<usize>, cells: C) -> C {
        let Some(images) = symmetry.map(|index| &self.images[index]) else {
            return cells;
        };
        let origin = |(cell, &image)| C::only(cell).only_if(cells.meets(C::only(image)));
        let origins = images.iter().enumerate().map(origin);
        origins.fold(C::NONE, C::bitor)
    }
}

#[inline(always)]
fn images_in<C: Cells>(batch: &[[C; BATCH]], cells: C) -> [C; BATCH] {
    let mut images = [C::NONE; BATCH];
    for cell in cells.singles() {
        let of_cell = &batch[cell.first()];
        for index in 0..BATCH {
            images[index] |= of_cell[index];
        }
    }
    images
}
