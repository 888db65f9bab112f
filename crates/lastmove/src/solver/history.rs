//! Playing moves and taking them back, and with them the words that a list lacks.

use crate::answer::{Error, Outcome, Result, quote};
use crate::collections::labels::{nearest, tidy};
use crate::input::text::Text;
use crate::input::{Input, beside_comment};
use crate::question::Budget;
use crate::solver::Solver;

/// Whether a move was in the game already, or was added to it.
#[derive(PartialEq)]
enum MoveOrigin {
    Listed,
    Unlisted,
}

impl Solver {
    /// Plays a move. An illegal one is refused with [`Error::Move`] and changes nothing.
    pub fn play(&mut self, text: &str) -> Result<()> {
        let text = tidy(text);
        let played = self.play_or_add(&text);
        if played == Ok(MoveOrigin::Unlisted) {
            let notice = format!("{} is not in the list, and is added to it", quote(&text));
            self.notices.push(notice.into());
        }
        let Err(Error::Move { text, cause, .. }) = played else {
            return played.map(drop);
        };
        let nearest = match self.legal_moves(&Budget::default()) {
            Ok(legal) => nearest(&text, legal.names(Outcome::Unknown)),
            Err(_) => Vec::new(),
        };
        Err(Error::Move {
            text,
            cause,
            nearest,
        })
    }

    fn play_or_add(&mut self, text: &str) -> Result<MoveOrigin> {
        match self.play_as_spelled(text) {
            Err(refusal @ Error::Move { .. }) => self.add_and_play(text, refusal),
            played => played.map(|()| MoveOrigin::Listed),
        }
    }

    /// Plays a refused move by adding it to the game, if the game allows that and it is legal then.
    fn add_and_play(&mut self, text: &str, refusal: Error) -> Result<MoveOrigin> {
        let Some(unlisted) = &mut self.unlisted else {
            return Err(refusal);
        };
        let list = self.arena.word_lists();
        let is_listed = list.is_some_and(|game| game.has_word(text));
        // A comment begins with # and a command of `play` with /. Both are tried as moves first.
        if text.starts_with(['#', '/']) || is_listed {
            return Err(refusal);
        }
        let mut arena = match unlisted.game_with(Some(text)) {
            Ok(arena) => arena,
            Err(error @ Error::Move { .. }) => return Err(error),
            Err(_) => return Err(refusal),
        };
        if self.keeps_facts
            && let Some(game) = arena.saved_searches()
        {
            game.keep_facts();
        }
        let mut earlier_moves = self.history.iter();
        if earlier_moves.any(|earlier| arena.play(earlier).is_err()) {
            return Err(refusal);
        }
        let played = arena.play(text)?;
        let mut before = std::mem::replace(&mut self.arena, arena);
        if unlisted.words.is_empty() {
            self.history.iter().for_each(|_| before.undo());
            self.listed_game = Some(before);
        }
        unlisted.words.push((self.history.len(), text.to_owned()));
        self.history.push(played);
        self.proved_win = None;
        Ok(MoveOrigin::Unlisted)
    }

    /// Takes the unlisted words that are no longer in the history out of the game.
    fn drop_unplayed_words(&mut self) {
        const REPLAYED: &str = "these moves were played in the same game before";
        let Some(unlisted) = &mut self.unlisted else {
            return;
        };
        let kept = unlisted
            .words
            .partition_point(|&(after, _)| after < self.history.len());
        if kept == unlisted.words.len() {
            return;
        }
        unlisted.words.truncate(kept);
        let listed_game = self.listed_game.take_if(|_| kept == 0);
        self.arena = listed_game.unwrap_or_else(|| unlisted.game_with(None).expect(REPLAYED));
        if self.keeps_facts {
            self.keep_facts();
        }
        for text in &self.history {
            self.arena.play(text).expect(REPLAYED);
        }
        self.proved_win = None;
    }

    pub(crate) fn has_unlisted_moves(&self) -> bool {
        self.listed_game.is_some()
    }

    /// Takes back the last move and returns it, if there is one. An unlisted word leaves the game.
    pub fn undo(&mut self) -> Option<String> {
        let last = self.history.pop()?;
        self.arena.undo();
        self.drop_unplayed_words();
        Some(last)
    }

    /// Goes to the position after these moves from the start, spelled as in the
    /// [`history`](Self::history). Moves that the two begin with are not played again. The game
    /// then has just the unlisted words that are among these moves.
    pub fn go_to(&mut self, moves: &[String]) -> Result<()> {
        let rest = self.go_back_to_fork(moves);
        self.drop_unplayed_words();
        rest.iter()
            .try_for_each(|text| self.play_or_add(text).map(drop))
    }

    /// Goes to another point of the same game, which keeps its unlisted words.
    pub(crate) fn revisit(&mut self, moves: &[String]) -> Result<()> {
        let rest = self.go_back_to_fork(moves);
        rest.iter().try_for_each(|text| self.play_as_spelled(text))
    }

    /// Takes back the moves that are not among these, and returns those that are still to be played.
    fn go_back_to_fork<'a>(&mut self, moves: &'a [String]) -> &'a [String] {
        let pairs = self.history.iter().zip(moves);
        let shared = pairs
            .take_while(|(played, wanted)| played == wanted)
            .count();
        self.go_back_to(shared);
        &moves[shared..]
    }

    /// Takes moves back until the history has this many, to look at that point of the same game. It
    /// keeps its unlisted words until the next [`go_to`](Self::go_to).
    #[doc(hidden)]
    pub fn go_back_to(&mut self, moves: usize) {
        while self.history.len() > moves {
            self.history.pop();
            self.arena.undo();
        }
    }

    /// Does some work at the start of a new game, and comes back.
    pub(crate) fn in_new_game<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let moves = self.history.clone();
        self.go_back_to(0);
        self.swap_with_listed_game();
        let done = work(self);
        self.swap_with_listed_game();
        self.revisit(&moves)?;
        done
    }

    fn swap_with_listed_game(&mut self) {
        if let Some(other) = &mut self.listed_game {
            std::mem::swap(&mut self.arena, other);
        }
    }

    /// Plays a move that the game itself has named.
    pub(crate) fn play_as_spelled(&mut self, text: &str) -> Result<()> {
        let played = self.arena.play(text)?;
        self.history.push(played);
        Ok(())
    }

    /// Plays the move on each line that is not blank or a `#` comment. An illegal one is refused with
    /// its line, and those before it stay played.
    pub fn play_all(&mut self, moves: Input) -> Result<()> {
        let text = Text::decode(moves)?;
        self.notices.extend_from_slice(&text.notices);
        for line in text.lines() {
            // A move may have a `#` in its name.
            if line.contains('#') && self.play_as_spelled(&tidy(line)).is_ok() {
                continue;
            }
            let Some(named) = beside_comment(line) else {
                continue;
            };
            match self.play(named) {
                Err(error @ Error::Move { .. }) => {
                    return Err(text.error_in(line, error.message()));
                }
                played => played?,
            }
        }
        Ok(())
    }
}
