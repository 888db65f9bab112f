//! Which way a graph's edges lead, and whether one that is listed from both its ends is two.

use std::sync::Arc;

use super::builder::Listing;
use super::mirrored::{is_mirrored, without_mirror_images};
use super::model::Graph;
use crate::answer::{Error, Result, with_options};
use crate::input::decision::{Clue, Decision};

/// What a list of edges is, if it has each in both directions.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mirrored {
    Once,
    Twice,
}

impl Graph {
    /// Whether edges lead one way only: as the user asks, else as the file says, else `by_default`.
    pub(crate) fn direction(&self, asked: Option<bool>, by_default: bool) -> Result<bool> {
        if asked == Some(true) && self.directed == Some(false) && !self.has_ordered_ends {
            let cause = with_options(
                "the graph's file says that its edges have no direction, so [directed] cannot \
                 apply",
            );
            return Err(Error::Rules(cause));
        }
        Ok(asked.or(self.directed).unwrap_or(by_default))
    }

    /// As [`direction`](Self::direction), for a game that uses edges up. There an edge, two arcs and
    /// two parallel edges are three games, so a file that could be several is refused.
    pub(crate) fn direction_for_burning(
        &mut self,
        asked: Option<bool>,
        counts_once: Option<bool>,
    ) -> Result<bool> {
        let is_matrix = self.listing == Listing::Matrix;
        if is_matrix && asked.is_none() && counts_once.is_none() && is_mirrored(&self.edges) {
            self.settle(
                Decision::about("its entries, which are symmetric,")
                    .or((), Clue::Likely, "one edge for each pair", "undirected")
                    .or((), Clue::Likely, "an arc each way", "directed"),
            )?;
        }
        if self.direction(asked, false)? {
            return Ok(true);
        }
        let counts_once = match counts_once {
            None if self.may_list_edges_twice() => {
                // A single pair is how people write a double edge.
                let is_likely = self.edges.iter().filter(|[from, to]| from < to).count() > 1;
                let decision =
                    Decision::about("its edges, which are all listed in both directions,")
                        .or(
                            Mirrored::Once,
                            Clue::likely_if(is_likely),
                            "one edge for each pair",
                            "mirrored=once",
                        )
                        .or(
                            Mirrored::Twice,
                            Clue::Likely,
                            "two parallel edges",
                            "mirrored=twice",
                        );
                Some(self.settle(decision)? == Mirrored::Once)
            }
            stated => stated,
        };
        match counts_once {
            Some(true) => self.drop_mirror_images(),
            Some(false) => {}
            None => self.merge_listed_twice(),
        }
        Ok(false)
    }

    /// For an undirected game: an edge that the format lists from both its ends is one.
    pub(crate) fn merge_listed_twice(&mut self) {
        match self.listing {
            Listing::Neighbours | Listing::Matrix => self.drop_mirror_images(),
            Listing::OnceOrTwice if is_mirrored(&self.edges) => self.drop_mirror_images(),
            _ => {}
        }
    }

    /// Whether only the user can know if two opposite rows are one undirected edge.
    pub(crate) fn may_list_edges_twice(&self) -> bool {
        self.listing == Listing::Rows && self.directed != Some(false) && is_mirrored(&self.edges)
    }

    /// Whether each edge is listed as often backwards as forwards.
    pub(crate) fn has_mirrored_edges(&self) -> bool {
        is_mirrored(&self.edges)
    }

    fn drop_mirror_images(&mut self) {
        let kept = without_mirror_images(&self.edges);
        self.edges = Arc::new(kept.iter().map(|&edge| self.edges[edge]).collect());
        if let Some(all) = &mut self.attributes {
            *all = Arc::new(kept.iter().map(|&edge| all[edge].clone()).collect());
        }
    }

    fn settle<T>(&self, decision: Decision<T>) -> Result<T> {
        let chosen = decision.choose(true);
        let (value, _) = chosen.map_err(|refusal| Error::input(&self.name, None, refusal))?;
        Ok(value)
    }
}
