//! A list of numbers for each of some owners, in two flat arrays.

#[derive(Debug, Clone)]
pub struct FlatLists {
    starts: Vec<usize>,
    items: Vec<u32>,
}

impl FlatLists {
    /// From pairs of an owner and an item. Each list keeps the order of its items.
    pub fn new(owners: usize, pairs: impl Iterator<Item = [u32; 2]> + Clone) -> Self {
        let mut starts = vec![0; owners + 1];
        for [owner, _] in pairs.clone() {
            starts[owner as usize + 1] += 1;
        }
        for owner in 0..owners {
            starts[owner + 1] += starts[owner];
        }
        let mut items = vec![0; starts[owners]];
        let mut next = starts.clone();
        for [owner, item] in pairs {
            items[next[owner as usize]] = item;
            next[owner as usize] += 1;
        }
        Self { starts, items }
    }

    pub fn owners(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn of(&self, owner: u32) -> &[u32] {
        &self.items[self.starts[owner as usize]..self.starts[owner as usize + 1]]
    }
}
