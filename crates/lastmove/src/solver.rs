//! A game in progress: its moves so far, and the terms that it is played on.

use std::fmt;
use std::sync::Arc;

use crate::answer::Rows;
use crate::arena::Arena;
use crate::budget::Budget;
use crate::error::{Error, Result, quote};
use crate::labels::{nearest, tidy};
use crate::meter::Meter;
use crate::outcome::{Convention, Outcome, Player};
use crate::preview::{Preview, Previewer};
use crate::rounds::{MAX_ROUNDS, Next};
use crate::unlisted::Unlisted;

/// A game in progress that answers questions about itself.
///
/// Every game's `solver` method makes one. Moves and positions are text, written as on the
/// command line. What a search proves is kept for later questions.
pub struct Solver {
    pub(crate) arena: Box<dyn Arena>,
    pub(crate) convention: Convention,
    pub(crate) rounds: u64,
    pub(crate) next: Next,
    pub(crate) history: Vec<String>,
    /// The outcome of one round from the start, under each convention, once it is known.
    pub(crate) opening: [Outcome; 2],
    pub(crate) notices: Vec<String>,
    nodes: u64,
    pub(crate) counts_plies: bool,
    previewer: Option<Arc<Previewer>>,
    /// In a game that takes in moves that its input lacks.
    pub(crate) unlisted: Option<Unlisted>,
    pub(crate) keeps_facts: bool,
    /// The moves up to the last suggestion that was proved to win a round, and for whom and how.
    pub(crate) proved_win: Option<(Vec<String>, Player, Convention)>,
}

#[derive(PartialEq)]
enum Played {
    Listed,
    Unlisted,
}

impl Solver {
    pub(crate) fn new(arena: impl Arena + 'static, notices: Vec<String>) -> Self {
        Self {
            arena: Box::new(arena),
            convention: Convention::Normal,
            rounds: 1,
            next: Next::default(),
            history: Vec::new(),
            opening: [Outcome::Unknown; 2],
            notices,
            nodes: 0,
            counts_plies: false,
            previewer: None,
            unlisted: None,
            keeps_facts: false,
            proved_win: None,
        }
    }

    /// Swaps the winner and the loser of every finished game.
    #[must_use]
    pub fn misere(mut self, misere: bool) -> Self {
        self.convention = if misere {
            Convention::Misere
        } else {
            Convention::Normal
        };
        self
    }

    /// Makes `solve` and `moves` count the exact plies of wins and losses, as far as the budget goes.
    /// The best move is then the quickest win or the slowest loss, unless the game is scored.
    #[must_use]
    pub fn plies(mut self, counts_plies: bool) -> Self {
        self.set_plies(counts_plies);
        self
    }

    /// As [`plies`](Self::plies), for the questions from now on.
    pub fn set_plies(&mut self, counts_plies: bool) {
        self.counts_plies = counts_plies;
    }

    /// While [`moves`](Self::moves) or a table of a word chain searches a single round, `previewer` is
    /// called about as often as a budget's watcher, with a function that gives the rows as they
    /// stand. So what is proved can be shown without a stop, after which a search needs time to recover.
    ///
    /// It replaces an earlier previewer. Other games recover quickly, and do not call it.
    pub fn set_previewer(&mut self, previewer: impl Fn(&dyn Fn() -> Rows) + Send + Sync + 'static) {
        self.previewer = Some(Arc::new(previewer));
    }

    /// A meter on which a single round's rows are previewed.
    pub(crate) fn previewing(&self, meter: &Meter) -> Meter {
        let previewer = self.previewer.clone().filter(|_| self.rounds == 1);
        meter.with_preview(Preview::new(previewer))
    }

    /// Makes this the first of `rounds` rounds from the same start, 1 to 10^18. Whoever wins the
    /// last wins the match, and outcomes and best moves become the match's.
    ///
    /// Questions about a match whose rounds can go on for ever fail with [`Error::Rules`].
    pub fn rounds(mut self, rounds: u64, next: Next) -> Result<Self> {
        self.set_rounds(rounds, next)?;
        Ok(self)
    }

    /// As [`rounds`](Self::rounds), for a match that goes on from one round to the next.
    pub fn set_rounds(&mut self, rounds: u64, next: Next) -> Result<()> {
        if !(1..=MAX_ROUNDS).contains(&rounds) {
            return Err(Error::Rules(format!(
                "a match has 1 to 10^18 rounds, not {rounds}"
            )));
        }
        self.rounds = rounds;
        self.next = next;
        Ok(())
    }

    /// What was guessed, folded or left out while the input was read, a sentence each.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// The current position, as a person would name it. It may be empty before the first move.
    pub fn position(&self) -> String {
        self.arena.position()
    }

    /// In a heap game that has a start, the heaps of the current position in ascending order.
    pub fn heaps(&self) -> Option<&[u64]> {
        self.arena.heaps()
    }

    /// The moves played since the start.
    pub fn history(&self) -> &[String] {
        &self.history
    }

    /// The player about to move.
    pub fn mover(&self) -> Player {
        let in_alternation = if self.history.len().is_multiple_of(2) {
            Player::First
        } else {
            Player::Second
        };
        self.arena.mover().unwrap_or(in_alternation)
    }

    /// In a game with sides, the name of the side that this player has.
    pub fn side(&self, player: Player) -> Option<&str> {
        self.arena.side(player)
    }

    /// Whether a user's rules have named any move so far. Otherwise a move is the position after it.
    pub fn has_named_moves(&self) -> bool {
        self.arena.has_named_moves()
    }

    /// In a scored game, the mover's points so far less the opponent's.
    pub fn lead(&self) -> Option<i64> {
        self.arena.lead()
    }

    /// The position as lines of text, where a user's rules can show it.
    pub fn board(&mut self, budget: &Budget) -> Result<Option<String>> {
        self.metered(budget, |solver, meter| solver.arena.board(meter))
    }

    /// The positions that all questions so far have searched. Methods that take time in
    /// proportion to their input search none.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Plays a move. An illegal one is refused with [`Error::Move`] and changes nothing.
    pub fn play(&mut self, text: &str) -> Result<()> {
        let text = tidy(text);
        let played = self.play_or_add(&text);
        if played == Ok(Played::Unlisted) {
            let notice = format!("{} is not in the list, and is added to it", quote(&text));
            self.notices.push(notice);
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

    fn play_or_add(&mut self, text: &str) -> Result<Played> {
        match self.play_as_spelled(text) {
            Err(refusal @ Error::Move { .. }) => self.add_and_play(text, refusal),
            played => played.map(|()| Played::Listed),
        }
    }

    /// Plays a refused move by adding it to the game, if the game allows that and it is legal then.
    fn add_and_play(&mut self, text: &str, refusal: Error) -> Result<Played> {
        let Some(unlisted) = &mut self.unlisted else {
            return Err(refusal);
        };
        // These begin a comment, and a command of a match, which is tried as a move first.
        if text.starts_with(['#', '/']) || self.arena.knows(text) {
            return Err(refusal);
        }
        let mut arena = match unlisted.game_with(Some(text)) {
            Ok(arena) => arena,
            Err(error @ Error::Move { .. }) => return Err(error),
            Err(_) => return Err(refusal),
        };
        if self.keeps_facts {
            arena.keep_facts();
        }
        if self
            .history
            .iter()
            .any(|earlier| arena.play(earlier).is_err())
        {
            return Err(refusal);
        }
        let played = arena.play(text)?;
        let mut before = std::mem::replace(&mut self.arena, arena);
        if unlisted.words.is_empty() {
            self.history.iter().for_each(|_| before.undo());
            unlisted.listed_game = Some(before);
        }
        unlisted.words.push((self.history.len(), text.to_owned()));
        self.history.push(played);
        self.proved_win = None;
        Ok(Played::Unlisted)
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
        let listed_game = unlisted.listed_game.take_if(|_| kept == 0);
        self.arena = listed_game.unwrap_or_else(|| unlisted.game_with(None).expect(REPLAYED));
        if self.keeps_facts {
            self.arena.keep_facts();
        }
        for text in &self.history {
            self.arena.play(text).expect(REPLAYED);
        }
        self.proved_win = None;
    }

    /// While unlisted words are played: the game without them, at its start.
    pub(crate) fn listed_game(&mut self) -> Option<&mut Box<dyn Arena>> {
        self.unlisted.as_mut()?.listed_game.as_mut()
    }

    pub(crate) fn has_unlisted_moves(&self) -> bool {
        self.unlisted
            .as_ref()
            .is_some_and(|unlisted| !unlisted.words.is_empty())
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
    pub fn go_to(&mut self, line: &[String]) -> Result<()> {
        let rest = self.go_back_to_fork(line);
        self.drop_unplayed_words();
        rest.iter()
            .try_for_each(|text| self.play_or_add(text).map(drop))
    }

    /// Goes to another point of the same game, which keeps its unlisted words.
    pub(crate) fn revisit(&mut self, line: &[String]) -> Result<()> {
        let rest = self.go_back_to_fork(line);
        rest.iter().try_for_each(|text| self.play_as_spelled(text))
    }

    /// Takes back the moves that a line lacks, and returns those of the line that are still to come.
    fn go_back_to_fork<'a>(&mut self, line: &'a [String]) -> &'a [String] {
        let pairs = self.history.iter().zip(line);
        let shared = pairs
            .take_while(|(played, wanted)| played == wanted)
            .count();
        self.go_back_to(shared);
        &line[shared..]
    }

    /// Takes moves back until the history has so many, to look at that point of the same game. It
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
        let line = self.history.clone();
        self.go_back_to(0);
        self.swap_with_listed_game();
        let done = work(self);
        self.swap_with_listed_game();
        self.revisit(&line)?;
        done
    }

    fn swap_with_listed_game(&mut self) {
        if let Some(Unlisted {
            listed_game: Some(other),
            ..
        }) = &mut self.unlisted
        {
            std::mem::swap(&mut self.arena, other);
        }
    }

    /// Plays a move that the game itself has named.
    pub(crate) fn play_as_spelled(&mut self, text: &str) -> Result<()> {
        let played = self.arena.play(text)?;
        self.history.push(played);
        Ok(())
    }

    /// The legal moves, without judging them: every outcome is `Unknown`. Where a heap game has too
    /// many to list, these are some of them. Only a script draws on the budget.
    pub fn legal_moves(&mut self, budget: &Budget) -> Result<Rows> {
        self.metered(budget, |solver, meter| solver.arena.list_moves(meter))
    }

    /// False where [`legal_moves`](Self::legal_moves) gives only some of very many.
    pub fn lists_all_moves(&self) -> bool {
        self.arena.lists_all_moves()
    }

    /// Runs one question on a meter of its own.
    pub(crate) fn metered<T>(
        &mut self,
        budget: &Budget,
        question: impl FnOnce(&mut Self, &Meter) -> T,
    ) -> T {
        let meter = Meter::new(budget);
        let answer = question(self, &meter);
        self.nodes += meter.nodes();
        answer
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Solver")
            .field("position", &self.position())
            .field("history", &self.history)
            .finish_non_exhaustive()
    }
}
