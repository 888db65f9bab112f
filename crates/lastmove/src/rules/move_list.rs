//! The moves of one position.

use std::fmt::Display;

use super::features::{Feature, Features};

/// What a move does besides changing the position.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Effect {
    pub points: i64,
    pub again: bool,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct MoveDetail {
    /// How many positions the move leaves.
    pub parts: usize,
    pub effect: Effect,
}

const PLAIN: MoveDetail = MoveDetail {
    parts: 1,
    effect: Effect {
        points: 0,
        again: false,
    },
};

/// The moves of one position, which [`Rules::moves`](super::Rules::moves) adds.
#[derive(Debug)]
pub struct MoveList<P> {
    /// What the moves leave, one move after another.
    pub(crate) positions: Vec<P>,
    /// Of the moves from the first on. Any further moves are plain, as all are in most games.
    details: Vec<MoveDetail>,
    /// How many of the positions belong to those moves.
    detailed: usize,
    /// Each with the index of its move. A search does not ask for them.
    pub(crate) names: Option<Vec<(usize, String)>>,
    pub(crate) features: Features,
}

/// A move that was just added, of which more can be said.
#[derive(Debug)]
pub struct Added<'a, P>(&'a mut MoveList<P>);

impl<P> MoveList<P> {
    /// The most points that one move may give or take away.
    pub const MOST_POINTS: i64 = 1_000_000_000_000;

    pub(crate) fn new() -> Self {
        Self {
            positions: Vec::new(),
            details: Vec::new(),
            detailed: 0,
            names: None,
            features: Features::default(),
        }
    }

    pub(crate) fn with_names() -> Self {
        Self {
            names: Some(Vec::new()),
            ..Self::new()
        }
    }

    /// Adds a move to this position.
    #[inline]
    pub fn push(&mut self, position: P) -> Added<'_, P> {
        self.positions.push(position);
        Added(self)
    }

    /// Adds a move that leaves these independent games, where each later move is made in just one.
    pub fn push_sum(&mut self, parts: impl IntoIterator<Item = P>) -> Added<'_, P> {
        let first = self.positions.len();
        self.positions.extend(parts);
        self.join_from(first)
    }

    /// Makes one move of the positions from this index on.
    #[inline]
    pub(crate) fn join_from(&mut self, first: usize) -> Added<'_, P> {
        let parts = self.positions.len() - first;
        if parts != 1 {
            self.detail_up_to(first);
            self.details.push(MoveDetail { parts, ..PLAIN });
            self.detailed += parts;
            self.features.add(Feature::Sum);
        }
        Added(self)
    }

    #[inline]
    fn detail_up_to(&mut self, positions: usize) {
        let moves = self.details.len() + positions - self.detailed;
        self.details.resize(moves, PLAIN);
        self.detailed = positions;
    }

    /// The number of moves so far.
    #[inline]
    pub fn len(&self) -> usize {
        self.details.len() + self.positions.len() - self.detailed
    }

    /// Whether there is no move so far.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.positions.clear();
        self.details.clear();
        self.detailed = 0;
        self.features = Features::default();
    }

    /// The name of each move that has one.
    pub(crate) fn take_names(&mut self) -> Vec<Option<String>> {
        let mut names = vec![None; self.len()];
        for (index, name) in self.names.take().unwrap_or_default() {
            names[index] = Some(name);
        }
        names
    }

    /// What each move leaves, and what else it does.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&[P], Effect)> {
        let mut rest = &self.positions[..];
        (0..self.len()).map(move |index| {
            let detail = self.details.get(index).copied().unwrap_or(PLAIN);
            let own;
            (own, rest) = rest.split_at(detail.parts);
            (own, detail.effect)
        })
    }

    /// The effect of each move, and then no effect for ever.
    #[inline]
    pub(crate) fn effects(&self) -> impl Iterator<Item = Effect> {
        let details = self.details.iter().map(|detail| detail.effect);
        details.chain(std::iter::repeat(PLAIN.effect))
    }

    /// Whether both have the same moves, whatever their order and their names.
    pub(crate) fn has_same_moves(&self, other: &Self) -> bool
    where
        P: Eq + std::hash::Hash,
    {
        let [own, others] =
            [self, other].map(|list| hashbrown::HashSet::<_>::from_iter(list.iter()));
        own == others
    }

    /// Takes out the positions, and tells for each move in turn how many of them are its own.
    /// The list must be cleared before it is used again.
    #[inline]
    pub(crate) fn drain(
        &mut self,
    ) -> (
        impl ExactSizeIterator<Item = MoveDetail>,
        std::vec::Drain<'_, P>,
    ) {
        let moves = 0..self.len();
        let details = &self.details;
        let details = moves.map(|index| details.get(index).copied().unwrap_or(PLAIN));
        (details, self.positions.drain(..))
    }
}

impl<P> Added<'_, P> {
    /// What results call the move, in place of the position after it. The name is formatted only
    /// when it is shown, so `format_args!` costs a search nothing.
    #[inline]
    pub fn named(self, name: impl Display) -> Self {
        let index = self.0.len() - 1;
        if let Some(names) = &mut self.0.names {
            names.push((index, name.to_string()));
        }
        self
    }

    /// The points that the move gives its maker, in a [scored](super::Terms::scored) game. They are
    /// at most [`MoveList::MOST_POINTS`], up or down.
    #[inline]
    pub fn points(mut self, points: i64) -> Self {
        if points != 0 {
            self.0.features.add(Feature::Points);
            self.effect().points = points;
        }
        self
    }

    /// Whether the same player moves next.
    #[inline]
    pub fn again(mut self, again: bool) -> Self {
        if again {
            self.0.features.add(Feature::ExtraTurn);
            self.effect().again = true;
        }
        self
    }

    fn effect(&mut self) -> &mut Effect {
        let list = &mut *self.0;
        list.detail_up_to(list.positions.len());
        &mut list.details.last_mut().expect("a move was added").effect
    }
}
