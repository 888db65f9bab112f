//! A game of Hackenbush in progress.

use std::sync::Arc;

use super::rules::HackenbushRules;
use super::view;
use crate::answer::{BoardView, Error, Player, Result, Rows};
use crate::arena::{Play, SavedSearches};
use crate::message;
use crate::question::Meter;
use crate::rules::Seat;
use crate::saved::Identity;
use crate::solve::hackenbush::{DrawingSearch, MOST_SEARCHED_EDGES};

pub(super) struct HackenbushArena {
    pub rules: Arc<HackenbushRules>,
    pub is_standing: Vec<bool>,
    /// For each move so far, the edges that it took away.
    fallen: Vec<Vec<usize>>,
    pub first_seat: Seat,
    pub wants_value: bool,
    search: Option<DrawingSearch>,
}

impl HackenbushArena {
    pub fn new(
        rules: Arc<HackenbushRules>,
        is_standing: Vec<bool>,
        first_seat: Seat,
        wants_value: bool,
    ) -> Self {
        Self {
            rules,
            is_standing,
            fallen: Vec::new(),
            first_seat,
            wants_value,
            search: None,
        }
    }

    pub fn seat_of(&self, player: Player) -> Seat {
        match player {
            Player::First => self.first_seat,
            Player::Second => self.first_seat.other(),
        }
    }

    /// Of the player to move.
    pub fn seat(&self) -> Seat {
        self.seat_of(Player::First.after_turns(self.fallen.len()))
    }

    pub fn cuts(&self) -> Vec<usize> {
        self.rules.cuts(&self.is_standing, self.seat())
    }

    pub fn unjudged_moves(&self) -> Rows {
        let (cuts, rules) = (self.cuts(), Arc::clone(&self.rules));
        Rows::unjudged(cuts.len(), move |index| rules.names.get(cuts[index]).into())
    }

    pub fn name_of_side(&self, seat: Seat) -> Option<&'static str> {
        self.rules
            .has_sides
            .then_some(["Left", "Right"][seat.index()])
    }

    pub fn search(&mut self) -> Result<&mut DrawingSearch> {
        let drawing = &self.rules.drawing;
        if drawing.len() > MOST_SEARCHED_EDGES {
            let edges = drawing.len();
            return Err(Error::Limit(message!(
                "a drawing has at most {MOST_SEARCHED_EDGES} edges, and this one has {edges}; only \
                 under normal play may green parts, and trees of blue and red, have any size"
            )));
        }
        Ok(self
            .search
            .get_or_insert_with(|| DrawingSearch::new(Arc::clone(drawing))))
    }
}

impl Play for HackenbushArena {
    fn position(&self) -> String {
        self.rules.name_of_position(&self.is_standing)
    }

    /// The checker's name for the position.
    fn key(&mut self) -> String {
        format!("{} {}", self.seat().index() + 1, self.position())
    }

    fn list_moves(&mut self, _: &Meter) -> Result<Rows> {
        Ok(self.unjudged_moves())
    }

    fn play(&mut self, text: &str) -> Result<String> {
        let edge = self.rules.check(&self.is_standing, self.seat(), text)?;
        let after = self.rules.after(&self.is_standing, edge);
        let fallen = (0..after.len()).filter(|&edge| self.is_standing[edge] && !after[edge]);
        self.fallen.push(fallen.collect());
        self.is_standing = after;
        Ok(self.rules.names.get(edge).into())
    }

    fn undo(&mut self) {
        for edge in self.fallen.pop().unwrap_or_default() {
            self.is_standing[edge] = true;
        }
    }

    fn side(&self, player: Player) -> Option<&str> {
        self.name_of_side(self.seat_of(player))
    }

    fn board_view(&self) -> Option<BoardView> {
        Some(BoardView {
            mover: self.seat().index(),
            ..view::of(&self.rules, &self.is_standing)
        })
    }
}

impl SavedSearches for HackenbushArena {
    fn identity(&self) -> Result<Identity> {
        Ok(Identity {
            game: "hackenbush".into(),
            rules: String::new(),
            input: self.rules.graph.fingerprint(false),
        })
    }
}
