//! A box in the making.

use super::board::{Board, Link, Threshold};
use super::journal::{EntryId, Journal};
use super::position::{HeadReason, PlaceReason, Position};
use super::scribe::{Notes, Scribe};
use crate::solve::trails::bits::Bits;

const UNBOUNDED: Threshold = Threshold::MAX;

/// How much a high bound narrows a box. A low one that allows no slack narrows it by 1.
const NARROWNESS_OF_HIGH: f32 = 3.0;

/// The positions, for one place of the token, on which one strategy wins.
#[derive(Debug, Clone, Copy)]
pub(super) struct Bounds<'a, const W: usize> {
    /// Thresholds that must not be met: the loser lacks a move that the strategy cannot answer.
    pub highs: &'a [Threshold],
    /// Thresholds that must be met: the strategy may need so many copies.
    pub lows: &'a [Threshold],
    /// Where the loser may move, and so may have no rare link that `highs` does not name.
    pub losers_heads: Bits<W>,
}

impl<const W: usize> Bounds<'_, W> {
    #[inline]
    pub fn holds(&self, position: &Position<W>) -> bool {
        let is_met = |&threshold: &Threshold| position.is_met[usize::from(threshold)];
        let is_barred = |&link: &Link| position.count(link) > 0 && self.bars(&position.board, link);
        !self.highs.iter().any(is_met)
            && self.lows.iter().all(is_met)
            && !position.rare.iter().any(is_barred)
    }

    /// Whether a rare link must have no copy, though no bound names it.
    #[inline]
    fn bars(&self, board: &Board<W>, link: Link) -> bool {
        let info = board.link(link);
        let own = info.first..=info.first + info.most;
        self.losers_heads.has(info.head.into()) && !self.highs.iter().any(|high| own.contains(high))
    }

    /// A guess at the logarithm of how few positions it holds.
    pub fn narrowness(&self, board: &Board<W>) -> f32 {
        let mut narrowness = NARROWNESS_OF_HIGH * self.highs.len() as f32;
        for &low in self.lows {
            let info = board.link(board.link_of[usize::from(low)]);
            let slack = f32::from(info.first + info.most - low);
            narrowness += 1.0 / (slack * slack);
        }
        narrowness
    }
}

#[derive(Debug)]
pub(super) struct Draft<const W: usize> {
    /// For each link, its tightest bounds so far: 0 and [`UNBOUNDED`] if there are none.
    lows: Vec<Threshold>,
    highs: Vec<Threshold>,
    /// One bit for each link that has a bound.
    noted: Vec<u64>,
    losers_heads: Bits<W>,
    /// The move whose refutation is being added. Before it, its link had one copy more.
    moved: Option<Link>,
    /// The labels whose reasons are added already.
    done_heads: Bits<W>,
    done_places: Bits<W>,
    /// Heads whose reasons are still to be added.
    waiting: Vec<usize>,
    finished: Vec<Threshold>,
    pub notes: Notes,
}

impl<const W: usize> Draft<W> {
    pub fn new(board: &Board<W>) -> Self {
        let links = board.links.len();
        Self {
            lows: vec![0; links],
            highs: vec![UNBOUNDED; links],
            noted: vec![0; links.div_ceil(64)],
            losers_heads: Bits::EMPTY,
            moved: None,
            done_heads: Bits::EMPTY,
            done_places: Bits::EMPTY,
            waiting: Vec::new(),
            finished: Vec::new(),
            notes: Notes::new(board.size),
        }
    }

    #[inline(always)]
    fn note(&mut self, link: Link) -> Threshold {
        self.noted[usize::from(link) / 64] |= 1 << (link % 64);
        Threshold::from(self.moved == Some(link))
    }

    #[inline(always)]
    fn need(&mut self, link: Link, threshold: Threshold) {
        let shifted = threshold + self.note(link);
        let low = &mut self.lows[usize::from(link)];
        *low = shifted.max(*low);
    }

    #[inline(always)]
    fn bar(&mut self, link: Link, threshold: Threshold) {
        let shifted = threshold + self.note(link);
        let high = &mut self.highs[usize::from(link)];
        *high = shifted.min(*high);
    }

    pub fn need_one(&mut self, board: &Board<W>, link: Link) {
        self.need(link, board.link(link).first);
    }

    fn bar_all(&mut self, board: &Board<W>, link: Link) {
        self.bar(link, board.link(link).first);
    }

    /// Adds a box that holds the position after a move.
    pub fn add_box(&mut self, position: &Position<W>, link: Link, bounds: Bounds<W>) {
        let board = &*position.board;
        self.moved = Some(link);
        self.losers_heads |= bounds.losers_heads;
        for &high in bounds.highs {
            self.bar(board.link_of[usize::from(high)], high);
        }
        for &low in bounds.lows {
            self.need(board.link_of[usize::from(low)], low);
        }
        for &rare in &position.rare {
            if bounds.bars(board, rare) {
                self.bar_all(board, rare);
            }
        }
        self.moved = None;
    }

    /// Adds the reasons for the label that a move's place has after it.
    pub fn add_labels(
        &mut self,
        position: &mut Position<W>,
        link: Link,
        journal: Option<&mut Journal>,
    ) {
        let before = position.labels;
        position.play(link);
        self.moved = Some(link);
        let to = position.board.link(link).to.into();
        self.add_place(position, to);
        self.add_waiting(position);
        if let Some(journal) = journal {
            let after = self.scribe(journal, position).label(to);
            self.notes.answers.push([link.into(), after]);
        }
        self.moved = None;
        self.done_heads = Bits::EMPTY;
        self.done_places = Bits::EMPTY;
        position.undo(link, &before);
    }

    pub fn scribe<'a>(
        &'a mut self,
        journal: &'a mut Journal,
        position: &'a Position<W>,
    ) -> Scribe<'a, W> {
        Scribe::new(journal, &mut self.notes, position, self.done_places)
    }

    /// The entry of a place that is labelled. The draft must be empty, and stays so.
    pub fn enter_label(
        &mut self,
        position: &Position<W>,
        place: usize,
        journal: &mut Journal,
    ) -> EntryId {
        self.add_place(position, place);
        self.add_waiting(position);
        let id = self.scribe(journal, position).label(place);
        self.finish(position);
        id
    }

    /// The entry of the box that is being drafted.
    pub fn enter_box(
        &mut self,
        position: &Position<W>,
        place: usize,
        mover_wins: bool,
        journal: &mut Journal,
    ) -> EntryId {
        if mover_wins {
            return journal.won(place, self.notes.answers.pop());
        }
        let mut answers = self.scribe(journal, position).other_moves(place);
        answers.append(&mut self.notes.answers);
        journal.lost(place, &answers, self.notes.forced[place])
    }

    /// For a place whose open moves are all refuted, adds why it has no other that is better.
    pub fn add_other_moves(&mut self, position: &Position<W>, place: usize) {
        let heads = position.board.heads_of[place];
        for head in heads - position.labels.heads {
            self.add_head(head);
        }
        for head in heads & position.labels.heads {
            for to in position.exits[head] & position.labels.won {
                self.add_place(position, to);
            }
        }
        self.add_waiting(position);
        for head in heads & position.labels.heads {
            self.bar_missing(position, head, u32::MAX);
        }
        self.add_forced_move(position, place, u32::MAX);
    }

    fn add_head(&mut self, head: usize) {
        if !self.done_heads.has(head) {
            self.done_heads.set(head, true);
            self.waiting.push(head);
        }
    }

    fn add_place(&mut self, position: &Position<W>, place: usize) {
        if self.done_places.has(place) {
            return;
        }
        self.done_places.set(place, true);
        let board = &*position.board;
        if !position.labels.won.has(place) {
            for head in board.heads_of[place] {
                self.add_head(head);
            }
            self.add_forced_move(position, place, u32::MAX);
            return;
        }
        match position.place_reasons[place].reason {
            PlaceReason::Head(head) => self.add_head(head.into()),
            PlaceReason::Stuck => {
                self.losers_heads |= board.heads_of[place];
                let links = board.heads_of[place].flat_map(|head| &position.links_of[head]);
                for &link in links.chain(&board.escapes[place]) {
                    self.bar_all(board, link);
                }
            }
        }
    }

    /// Adds the reasons of the waiting heads, and of all that those rest on.
    fn add_waiting(&mut self, position: &Position<W>) {
        let board = &*position.board;
        let mut losers = Bits::<W>::EMPTY;
        while let Some(head) = self.waiting.pop() {
            let label = position.head_reasons[head];
            let mut exits = position.exits[head];
            match label.reason {
                HeadReason::Wins(link) => {
                    self.need_one(board, link);
                    self.add_place(position, board.link(link).to.into());
                    continue;
                }
                HeadReason::OddLoop(link) => {
                    let info = board.link(link);
                    let to = usize::from(info.to);
                    self.need(link, info.first + position.count(link) - 1);
                    self.bar(link, info.first + position.count(link));
                    exits.set(to, false);
                    for other in board.heads_of[to] {
                        self.add_head(other);
                    }
                    self.add_forced_move(position, to, label.time);
                }
                HeadReason::Dead => {}
            }
            losers.set(head, true);
            for to in exits {
                self.add_place(position, to);
            }
        }
        // Last, when most places are explained, so that fewest links need a bound.
        for head in losers {
            self.bar_missing(position, head, position.head_reasons[head].time);
        }
    }

    /// Bars the links that a loser's head lacks, unless they would lead into a place that was won
    /// before `time`, for reasons that are in the box anyway.
    fn bar_missing(&mut self, position: &Position<W>, head: usize, time: u32) {
        let board = &*position.board;
        self.losers_heads.set(head, true);
        let explained = position.labels.won & self.done_places;
        for &link in &position.links_of[head] {
            if position.count(link) > 0 {
                continue;
            }
            let to = usize::from(board.link(link).to);
            if !explained.has(to) || position.place_reasons[to].time > time {
                self.bar_all(board, link);
            }
        }
    }

    /// Under misère, makes sure that a loser on this place has some move. If there is a `time`, the
    /// move must lead into a place that was won before it.
    fn add_forced_move(&mut self, position: &Position<W>, place: usize, time: u32) {
        let board = &*position.board;
        let Some(escape) = board.escapes[place] else {
            return;
        };
        if position.count(escape) > 0 {
            self.notes.forced[place] = None;
            return self.need_one(board, escape);
        }
        let is_fit = |&link: &Link| {
            let to = usize::from(board.link(link).to);
            let is_won_early =
                position.labels.won.has(to) && position.place_reasons[to].time < time;
            position.count(link) > 0 && (time == u32::MAX || is_won_early)
        };
        let links = board.heads_of[place].flat_map(|head| &position.links_of[head]);
        // One that is needed anyway costs nothing, and one with many copies little.
        let ease = |&link: &Link| (self.lows[usize::from(link)] > 0, position.count(link));
        let link = links.copied().filter(is_fit).max_by_key(ease);
        self.notes.forced[place] = link;
        self.need_one(board, link.expect("a loser under misère has a move"));
    }

    /// The box, after which the draft is empty again.
    pub fn finish(&mut self, position: &Position<W>) -> Bounds<'_, W> {
        let board = &*position.board;
        let losers_heads = std::mem::replace(&mut self.losers_heads, Bits::EMPTY);
        // The proof has heeded the rare links that this opening has, so the box names them.
        for &link in &position.rare {
            let info = board.link(link);
            if losers_heads.has(info.head.into()) {
                self.bar(link, info.first + info.most);
            }
        }
        self.done_heads = Bits::EMPTY;
        self.done_places = Bits::EMPTY;
        self.finished.clear();
        for link in members(&self.noted) {
            let high = std::mem::replace(&mut self.highs[link], UNBOUNDED);
            if high == UNBOUNDED {
                continue;
            }
            let info = &board.links[link];
            let is_worth_naming = if info.is_rare {
                high > info.first && position.rare.contains(&(link as Link))
            } else {
                high < info.first + info.most
            };
            if is_worth_naming {
                self.finished.push(high);
            }
        }
        let highs = self.finished.len();
        for link in members(&self.noted) {
            let low = std::mem::take(&mut self.lows[link]);
            if low > 0 {
                self.finished.push(low);
            }
        }
        self.noted.fill(0);
        let (highs, lows) = self.finished.split_at(highs);
        Bounds {
            highs,
            lows,
            losers_heads,
        }
    }
}

/// The bits that are set.
#[inline(always)]
fn members(words: &[u64]) -> impl Iterator<Item = usize> {
    let of_word =
        |(index, &word): (usize, &u64)| Bits::<1>::of_word(word).map(move |bit| 64 * index + bit);
    words.iter().enumerate().flat_map(of_word)
}
