//! The moves of the top frame: what the boxes say of them, and which is worth searching next.

use super::model::{MoveModel, WeightSlots};
use super::stack::{BoxLine, BoxMove, MoveEvidence, SharedTables};
use super::table::BoxRef;
use super::tuning;

impl BoxMove {
    #[inline]
    pub fn update_price(&mut self, inputs: &WeightSlots, model: &MoveModel) {
        let prediction = model.predict(inputs);
        let odds_against = 1.0 + (-prediction.losing.clamp(-15.0, 15.0)).exp();
        self.chance = 1.0 / (odds_against * odds_against.sqrt() * inputs.moves as f32);
        let predicted_work = tuning::WEIGHT_OF_PREDICTION * prediction.cost.min(30.0).exp();
        self.price = (predicted_work + self.work) / self.chance;
    }
}

impl<const W: usize> BoxLine<W> {
    pub fn list_moves(&mut self, token: usize) {
        for head in self.position.open_heads(token) {
            for to in self.position.open_exits(head) {
                self.moves.push(BoxMove {
                    link: self.position.board.between(head, to),
                    evidence: MoveEvidence::Unknown,
                    loss_sought: self.searched,
                    win_sought: None,
                    work: 0.0,
                    chance: 1.0,
                    price: 0.0,
                });
            }
        }
    }

    pub fn price_moves(&mut self, shared: &SharedTables<W>) {
        // In two passes, so that the weights are fetched side by side.
        self.inputs.clear();
        for index in self.top().first_move..self.moves.len() {
            let BoxMove { link, evidence, .. } = self.moves[index];
            if let MoveEvidence::Unknown = evidence {
                let (to, _) = self.play(link, shared);
                shared.work_table.prefetch(self.position.key(to));
                let inputs = self.model.inputs(&self.position, to);
                self.inputs.push((index, inputs));
                self.undo(link);
            }
        }
        for (index, inputs) in &self.inputs {
            let next = &mut self.moves[*index];
            next.work = shared.work_table.work(self.position.key_after(next.link));
            next.update_price(inputs, &self.model);
        }
    }

    /// The move into a known loss that has the widest box. It marks the moves that labels decide.
    pub fn find_winning_move(&mut self, shared: &SharedTables<W>) -> Option<usize> {
        for index in self.top().first_move..self.moves.len() {
            let link = self.moves[index].link;
            if self.position.count(link) > 1 {
                continue;
            }
            let (to, _) = self.play(link, shared);
            let labels = self.position.labels;
            self.undo(link);
            if !labels.places.has(to) {
                self.moves[index].evidence = MoveEvidence::Labels;
                if !labels.won.has(to) {
                    return Some(index);
                }
            }
        }
        let mut best: Option<(usize, BoxRef)> = None;
        for index in self.top().first_move..self.moves.len() {
            let BoxMove { link, evidence, .. } = self.moves[index];
            if let MoveEvidence::Labels = evidence {
                continue;
            }
            let (to, signature) = self.play(link, shared);
            let found = self.find_box(to, &signature, false, shared);
            self.undo(link);
            if let Some(found) = found
                && best.is_none_or(|(_, best)| found.narrowness < best.narrowness)
            {
                best = Some((index, found));
            }
        }
        let (index, found) = best?;
        self.moves[index].evidence = MoveEvidence::Box(found);
        Some(index)
    }

    /// The cheapest open move of the top frame, and the next.
    #[inline]
    pub fn cheapest(&self, shared: &SharedTables<W>) -> [Option<(usize, f32)>; 2] {
        let mut best: [Option<(usize, f32)>; 2] = [None; 2];
        for (index, next) in self.moves.iter().enumerate().skip(self.top().first_move) {
            let MoveEvidence::Unknown = next.evidence else {
                continue;
            };
            let mut price = next.price;
            if shared.is_parallel && shared.busy.is_busy(self.position.key_after(next.link)) {
                price *= tuning::BUSY_PENALTY;
            }
            if best[0].is_none_or(|(_, least)| price < least) {
                best = [Some((index, price)), best[0]];
            } else if best[1].is_none_or(|(_, second)| price < second) {
                best[1] = Some((index, price));
            }
        }
        best
    }

    /// Looks for an open move's box, unless that was done recently. Returns the box.
    pub fn look_up(&mut self, index: usize, shared: &SharedTables<W>) -> Option<BoxRef> {
        let next = self.moves[index];
        let is_stale = |sought: u64| self.searched - sought > tuning::NODES_BETWEEN_LOOKUPS;
        let seeks_win = next.win_sought.is_none_or(is_stale);
        let seeks_loss = is_stale(next.loss_sought);
        if !seeks_win && !seeks_loss {
            return None;
        }
        let (to, signature) = self.play(next.link, shared);
        let mut found = None;
        if seeks_win {
            self.moves[index].win_sought = Some(self.searched);
            found = self.find_box(to, &signature, true, shared);
        }
        if seeks_loss && found.is_none() {
            self.moves[index].loss_sought = self.searched;
            found = self.find_box(to, &signature, false, shared);
        }
        self.undo(next.link);
        self.moves[index].evidence = MoveEvidence::Box(found?);
        found
    }
}
