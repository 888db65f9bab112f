//! A set of vertices, with a bit for each.

pub(super) struct VertexSet(Vec<u64>);

impl VertexSet {
    pub fn new(vertices: usize) -> Self {
        Self(vec![0; vertices / 64 + 1])
    }

    #[inline(always)]
    pub fn has(&self, vertex: u32) -> bool {
        self.0[vertex as usize / 64] >> (vertex % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn add(&mut self, vertex: u32) {
        self.0[vertex as usize / 64] |= 1 << (vertex % 64);
    }

    /// Adds its members to a list, in ascending order.
    pub fn append_to(&self, list: &mut Vec<u32>) {
        for (index, mut word) in (0..).zip(self.0.iter().copied()) {
            while word != 0 {
                list.push(64 * index + word.trailing_zeros());
                word &= word - 1;
            }
        }
    }
}
