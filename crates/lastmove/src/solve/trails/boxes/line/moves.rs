//! The moves of the top frame: what the boxes say of them, and which is worth searching next.

use std::sync::atomic::Ordering::Relaxed;

use super::stack::{Commons, Line, Move, Proof, Tools};
use crate::solve::trails::boxes::library::Found;
use crate::solve::trails::boxes::model::{Features, Model};

/// The model's guess at a proof's cost weighs so many times more than work that is done.
const WORK_OF_A_GUESS: f32 = 4.0;

/// How much dearer a move looks while another thread is at work on it.
const CROWDING: f32 = 4.0;

/// A move's boxes are sought again once so many positions have been searched since.
const STALE: u64 = 64;

impl Move {
    #[inline]
    pub fn appraise(&mut self, features: &Features, model: &Model) {
        let guess = model.guess(features);
        let odds_against = 1.0 + (-guess.losing.clamp(-15.0, 15.0)).exp();
        self.chance = 1.0 / (odds_against * odds_against.sqrt() * features.moves as f32);
        self.price = (WORK_OF_A_GUESS * guess.cost.min(30.0).exp() + self.work) / self.chance;
    }
}

impl<const W: usize> Line<W> {
    pub(super) fn list_moves(&mut self, token: usize) {
        for head in self.position.open_heads(token) {
            for to in self.position.open_exits(head) {
                self.moves.push(Move {
                    link: self.position.board.between(head, to),
                    proof: Proof::Lacking {
                        loss_sought: self.searched,
                        win_sought: None,
                    },
                    work: 0.0,
                    chance: 1.0,
                    price: 0.0,
                });
            }
        }
    }

    pub(super) fn appraise_moves(
        &mut self,
        first_move: usize,
        tools: &mut Tools<W>,
        commons: Commons<W>,
    ) {
        // In two passes, so that the weights are fetched side by side.
        tools.features.clear();
        for index in first_move..self.moves.len() {
            let Move { link, proof, .. } = self.moves[index];
            if let Proof::Lacking { .. } = proof {
                let (to, _) = self.play(link, commons);
                commons.efforts.prefetch(self.position.key(to));
                tools
                    .features
                    .push((index, tools.model.features(&self.position, to)));
                self.undo(link);
            }
        }
        for (index, features) in &tools.features {
            let next = &mut self.moves[*index];
            next.work = commons.efforts.work(self.position.key_after(next.link));
            next.appraise(features, &tools.model);
        }
    }

    /// The move into a known loss that gives the widest box. It notes the moves that labels refute.
    pub(super) fn find_winning_move(
        &mut self,
        first_move: usize,
        commons: Commons<W>,
    ) -> Option<usize> {
        for index in first_move..self.moves.len() {
            let link = self.moves[index].link;
            if self.position.count(link) > 1 {
                continue;
            }
            let (to, _) = self.play(link, commons);
            let labels = self.position.labels;
            self.undo(link);
            if !labels.places.has(to) {
                self.moves[index].proof = Proof::Labels;
                if !labels.won.has(to) {
                    return Some(index);
                }
            }
        }
        let mut best: Option<(usize, Found)> = None;
        for index in first_move..self.moves.len() {
            let Move { link, proof, .. } = self.moves[index];
            if let Proof::Labels = proof {
                continue;
            }
            let (to, signature) = self.play(link, commons);
            let found =
                commons
                    .library
                    .find(&self.position, &signature, to, false, &mut self.queues);
            self.undo(link);
            if let Some(found) = found
                && best.is_none_or(|(_, best)| found.narrowness < best.narrowness)
            {
                best = Some((index, found));
            }
        }
        let (index, found) = best?;
        self.moves[index].proof = Proof::Box(found);
        Some(index)
    }

    /// The cheapest open move of the top frame, and the next.
    #[inline]
    pub(super) fn cheapest(&self, commons: Commons<W>) -> [Option<(usize, f32)>; 2] {
        let frame = self.frames.last().expect("a move has a frame");
        let mut best: [Option<(usize, f32)>; 2] = [None; 2];
        for (index, next) in self.moves.iter().enumerate().skip(frame.first_move) {
            let Proof::Lacking { .. } = next.proof else {
                continue;
            };
            let mut price = next.price;
            if commons.has_company
                && commons
                    .efforts
                    .busy(self.position.key_after(next.link))
                    .load(Relaxed)
                    > 0
            {
                price *= CROWDING;
            }
            if best[0].is_none_or(|(_, least)| price < least) {
                best = [Some((index, price)), best[0]];
            } else if best[1].is_none_or(|(_, second)| price < second) {
                best[1] = Some((index, price));
            }
        }
        best
    }

    /// Looks for a move's box, unless that was done of late. Returns the box.
    pub(super) fn seek(&mut self, index: usize, commons: Commons<W>) -> Option<Found> {
        let Move { link, proof, .. } = self.moves[index];
        let Proof::Lacking {
            mut loss_sought,
            mut win_sought,
        } = proof
        else {
            return None;
        };
        let is_stale = |sought: u64| self.searched - sought > STALE;
        let seeks_win = win_sought.is_none_or(is_stale);
        let seeks_loss = is_stale(loss_sought);
        if !seeks_win && !seeks_loss {
            return None;
        }
        let (to, signature) = self.play(link, commons);
        let mut found = None;
        if seeks_win {
            win_sought = Some(self.searched);
            found = commons
                .library
                .find(&self.position, &signature, to, true, &mut self.queues);
        }
        if seeks_loss && found.is_none() {
            loss_sought = self.searched;
            found = commons
                .library
                .find(&self.position, &signature, to, false, &mut self.queues);
        }
        self.undo(link);
        self.moves[index].proof = found.map_or(
            Proof::Lacking {
                loss_sought,
                win_sought,
            },
            Proof::Box,
        );
        found
    }
}
