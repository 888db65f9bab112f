//! A user's game in progress: its boards, by their names, and which moves are legal.

use crate::answer::{Error, Player, Result, option, quote};
use crate::collections::labels::{natural, tidy};
use crate::message;
use crate::rules::{Effect, Features, Finish, MoveList, Rules, Seat, Terms};
use crate::solve::referee;

/// A strategy's position, the opponent's move, the reply, and one to spare.
const LISTS_KEPT: usize = 4;

/// What a move costs here besides the positions that it leaves.
const BYTES_PER_MOVE: usize = 192;

/// Each move of a sum has a copy of the other parts.
const MOST_PARTS_COPIED: usize = 1 << 20;

/// All that there is to know at one moment of a game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Board<P> {
    /// The games of a sum. Most boards have one.
    pub parts: Vec<P>,
    pub seat: Seat,
    pub mover: Player,
    /// The mover's points less the opponent's.
    pub lead: i64,
}

impl<P> Board<P> {
    pub fn start(parts: Vec<P>, seat: Seat) -> Self {
        Self {
            parts,
            seat,
            mover: Player::First,
            lead: 0,
        }
    }

    pub fn name(&self, rules: &impl Rules<Position = P>) -> String {
        if self.parts.is_empty() {
            return "nothing".into();
        }
        let names: Vec<String> = self.parts.iter().map(|part| rules.name(part)).collect();
        names.join(" + ")
    }

    fn after(&self, parts: Vec<P>, effect: Effect, terms: &Terms) -> Self {
        let lead = self.lead.saturating_add(effect.points);
        if effect.again {
            return Self {
                parts,
                lead,
                ..*self
            };
        }
        Self {
            parts,
            seat: terms.opposite(self.seat),
            mover: self.mover.opponent(),
            lead: lead.saturating_neg(),
        }
    }
}

#[derive(Debug)]
pub(super) struct Move<P> {
    pub name: String,
    pub effect: Effect,
    pub after: Board<P>,
}

/// What the rules say of a board.
#[derive(Debug)]
pub(super) struct Listing<P> {
    /// In natural order, each once.
    pub moves: Vec<Move<P>>,
    pub finish: Option<Finish>,
    pub features: Features,
    has_names: bool,
}

impl<P: Clone + Eq> Listing<P> {
    fn new(board: &Board<P>, rules: &mut impl Rules<Position = P>, terms: &Terms) -> Result<Self> {
        let mut listing = Self {
            moves: Vec::new(),
            finish: None,
            features: Features::default(),
            has_names: false,
        };
        for (index, part) in board.parts.iter().enumerate() {
            let mut listed = MoveList::with_names();
            listing.finish = referee::ask(rules, part, board.seat, &mut listed)?;
            listing.features.add_all(listed.features);
            if (listing.moves.len() + listed.len()) * (board.parts.len() - 1) > MOST_PARTS_COPIED {
                let cause = message!(
                    "the moves of this sum are too many to list; a table with ",
                    option("starts"),
                    " judges it without them"
                );
                return Err(Error::Limit(cause));
            }
            listing.add_moves(board, index, listed, rules, terms);
        }
        listing.moves.sort_by(|a, b| natural(&a.name, &b.name));
        listing
            .moves
            .dedup_by(|a, b| a.name == b.name && a.after == b.after);
        if let Some(twins) = listing
            .moves
            .windows(2)
            .find(|pair| pair[0].name == pair[1].name)
        {
            let (name, position) = (quote(&twins[0].name), board.name(rules));
            return Err(terms.blame(format!(
                "two different moves are named {name}, in moves({position})"
            )));
        }
        Ok(listing)
    }

    /// Adds the moves in the part at this index.
    fn add_moves(
        &mut self,
        board: &Board<P>,
        index: usize,
        mut listed: MoveList<P>,
        rules: &impl Rules<Position = P>,
        terms: &Terms,
    ) {
        let mut names = vec![None; listed.len()];
        for (number, name) in listed.names.take().unwrap_or_default() {
            self.has_names = true;
            names[number] = Some(tidy(&name).into_owned());
        }
        let (details, mut positions) = listed.drain();
        for (detail, name) in details.zip(names) {
            let mut parts = Vec::with_capacity(board.parts.len() - 1 + detail.parts);
            parts.extend_from_slice(&board.parts[..index]);
            parts.extend(positions.by_ref().take(detail.parts));
            parts.extend_from_slice(&board.parts[index + 1..]);
            let effect = detail.effect;
            let after = board.after(parts, effect, terms);
            let name = match name {
                Some(name) if board.parts.len() > 1 => format!("{}:{name}", index + 1),
                Some(name) => name,
                None => after.name(rules) + &spell(effect),
            };
            self.moves.push(Move {
                name,
                effect,
                after,
            });
        }
    }

    /// The move of this name, or else the only one that leads to the position of this name.
    fn find(&self, text: &str, rules: &impl Rules<Position = P>) -> Option<&Move<P>> {
        if let Ok(index) = self
            .moves
            .binary_search_by(|next| natural(&next.name, text))
        {
            return Some(&self.moves[index]);
        }
        let whole = rules.parse(text).map(|whole| vec![whole]);
        let as_sum = text
            .split('+')
            .map(|part| rules.parse(part.trim()))
            .collect();
        [whole, as_sum]
            .into_iter()
            .flatten()
            .find_map(|parts: Vec<P>| {
                let mut fitting = self.moves.iter().filter(|next| next.after.parts == parts);
                fitting.next().filter(|_| fitting.next().is_none())
            })
    }
}

/// Tells apart moves without a name that lead to one position.
fn spell(effect: Effect) -> String {
    match (effect.points, effect.again) {
        (0, false) => String::new(),
        (0, true) => " (again)".into(),
        (points, false) => format!(" ({points:+})"),
        (points, true) => format!(" ({points:+}, again)"),
    }
}

/// The boards from the start to the current one.
pub(super) struct Line<P> {
    /// Empty where only a table of given starts is wanted.
    boards: Vec<Board<P>>,
    /// Of the last few boards, each with its place in the line. A strategy asks for them again at
    /// each of the opponent's moves.
    listed: Vec<(usize, Listing<P>)>,
    /// The error of a question that needs a board.
    no_start: Error,
    /// Some move so far has had a name of its own.
    pub has_names: bool,
}

impl<P: Clone + Eq> Line<P> {
    pub fn new(start: Option<Board<P>>, terms: &Terms) -> Self {
        Self {
            boards: Vec::from_iter(start),
            listed: Vec::new(),
            no_start: terms.refuse(message!(
                "the rules define no start, so name one with ",
                option("start")
            )),
            has_names: false,
        }
    }

    pub fn start(&self) -> Option<&Board<P>> {
        self.boards.first()
    }

    pub fn here(&self) -> Result<&Board<P>> {
        self.boards.last().ok_or_else(|| self.no_start.clone())
    }

    /// Whether play has been at this position with this player to move.
    pub fn has_met(&self, board: &Board<P>) -> bool {
        let is_same = |met: &Board<P>| met.mover == board.mover && met.parts == board.parts;
        self.boards.iter().any(is_same)
    }

    /// Lists the moves of the current board, unless that is done.
    pub fn list(&mut self, rules: &mut impl Rules<Position = P>, terms: &Terms) -> Result<()> {
        let place = self.boards.len();
        if self
            .listed
            .last()
            .is_some_and(|(listed_at, _)| *listed_at == place)
        {
            return Ok(());
        }
        let listing = Listing::new(self.here()?, rules, terms)?;
        if self.listed.len() == LISTS_KEPT {
            self.listed.remove(0);
        }
        self.has_names |= listing.has_names;
        self.listed.push((place, listing));
        Ok(())
    }

    /// What `list` has just made.
    pub fn listing(&self) -> &Listing<P> {
        &self.listed[self.listed.len() - 1].1
    }

    /// Plays one of the moves that `list` has just made.
    pub fn play(&mut self, text: &str, rules: &impl Rules<Position = P>) -> Result<String> {
        let listing = self.listing();
        let Some(next) = listing.find(text, rules) else {
            let cause = if listing.finish.is_some() {
                "the game is over".to_owned()
            } else {
                format!("no move leads there from {}", self.here()?.name(rules))
            };
            return Err(Error::illegal(text, cause));
        };
        let name = next.name.clone();
        self.boards.push(next.after.clone());
        Ok(name)
    }

    /// Goes on to a board without a move.
    pub fn push(&mut self, board: Board<P>) {
        self.boards.push(board);
    }

    pub fn undo(&mut self) {
        self.boards.pop();
        self.listed.retain(|(place, _)| *place <= self.boards.len());
    }

    /// How many moves are listed.
    pub fn moves_held(&self) -> usize {
        self.listed
            .iter()
            .map(|(_, listing)| listing.moves.len())
            .sum()
    }

    pub fn bytes(&self) -> usize {
        let parts = self.boards.last().map_or(0, |board| board.parts.len());
        self.moves_held() * (BYTES_PER_MOVE + parts * size_of::<P>())
    }
}
