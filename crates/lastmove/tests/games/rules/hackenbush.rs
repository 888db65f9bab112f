//! Hackenbush: cut an edge of your colour or a green one, and what no longer reaches the ground falls.

use fastrand::Rng;

use crate::oracle::Rules;

pub type Edge = ([u32; 2], &'static str);

#[derive(Debug)]
pub struct Bush {
    /// Each with its ends in ascending order. The vertices below `ground` are the ground.
    pub edges: Vec<Edge>,
    pub ground: u32,
}

impl Bush {
    /// Limbs of which most are green, or trees of blue and red.
    pub fn random(rng: &mut Rng, edges: usize) -> Self {
        let ground = rng.u32(1..3);
        let palettes: [&[_]; 3] = [&["green"], &["blue", "red"], &["blue", "red", "green"]];
        let (mut all, mut vertices) = (Vec::new(), ground);
        while all.len() < edges {
            let (palette, cycles) = (palettes[rng.usize(..3)], rng.u8(..4));
            let mut limb = vec![rng.u32(..ground)];
            for _ in 0..rng.usize(1..=edges - all.len()) {
                let one = limb[rng.usize(..limb.len()).max(rng.usize(..limb.len()))];
                let closes = rng.u8(..8) < cycles && (palette.len() != 2 || rng.u8(..4) == 0);
                let other = if closes {
                    limb[rng.usize(..limb.len())]
                } else {
                    vertices
                };
                limb.extend((!closes).then_some(other));
                vertices += u32::from(!closes);
                all.push((
                    [one.min(other), one.max(other)],
                    palette[rng.usize(..palette.len())],
                ));
            }
        }
        Self { edges: all, ground }
    }

    pub fn text(&self) -> String {
        let edges = self
            .edges
            .iter()
            .map(|([one, other], colour)| format!("{other},{one},{colour}\n"));
        let ground = (0..self.ground).map(|vertex| format!("{vertex},,\n"));
        format!("from,to,color\n{}", String::from_iter(edges.chain(ground)))
    }

    fn grounded(&self, mut loose: Vec<Edge>) -> Vec<Edge> {
        let (mut reached, mut kept) = (Vec::from_iter(0..self.ground), Vec::new());
        while let Some(index) = loose
            .iter()
            .position(|(ends, _)| ends.iter().any(|end| reached.contains(end)))
        {
            reached.extend(loose[index].0);
            kept.push(loose.remove(index));
        }
        kept.sort_unstable();
        kept
    }
}

impl Rules for Bush {
    /// The edges that stand, and whether Left is to move.
    type State = (Vec<Edge>, bool);

    fn moves(&self, (edges, is_left): &Self::State) -> Vec<(String, Self::State)> {
        let mut moves = Vec::new();
        for (index, &(ends, colour)) in edges.iter().enumerate() {
            if colour == if *is_left { "red" } else { "blue" } {
                continue;
            }
            let mut name = format!("{}-{}", ends[0], ends[1]);
            if self
                .edges
                .iter()
                .any(|other| other.0 == ends && other.1 != colour)
            {
                name = format!("{name}:{colour}");
            }
            let rest = [&edges[..index], &edges[index + 1..]].concat();
            moves.push((name, (self.grounded(rest), !is_left)));
        }
        moves
    }
}
