//! A game in progress: where it stands, and the terms that it is played on.

mod history;
pub(crate) mod unlisted;

use std::fmt;
use std::sync::Arc;

use crate::answer::{
    BoardView, Convention, Error, Message, Outcome, Player, Preview, Previewer, Result, Rows,
};
use crate::arena::{Arena, Question};
use crate::message;
use crate::question::{Budget, MAX_ROUNDS, Meter, Next};
use crate::solver::unlisted::Unlisted;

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
    pub(crate) notices: Vec<Message>,
    nodes: u64,
    pub(crate) counts_plies: bool,
    previewer: Option<Arc<Previewer>>,
    /// In a game that takes in moves that its input lacks.
    pub(crate) unlisted: Option<Unlisted>,
    /// While unlisted words are played: the game without them, at its start.
    pub(crate) listed_game: Option<Box<dyn Arena>>,
    pub(crate) keeps_facts: bool,
    /// The moves up to the last suggestion that was proved to win a round, and for whom and how.
    pub(crate) proved_win: Option<(Vec<String>, Player, Convention)>,
}

impl Solver {
    pub(crate) fn new(arena: impl Arena + 'static, notices: Vec<Message>) -> Self {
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
            listed_game: None,
            keeps_facts: false,
            proved_win: None,
        }
    }

    /// Swaps the winner and the loser of every finished game.
    #[must_use]
    pub fn misere(mut self, misere: bool) -> Self {
        self.convention = Convention::misere_if(misere);
        self
    }

    /// Makes `solve` and `moves` count the exact plies of wins and losses, as far as the budget goes.
    /// The table of a token game or of your own game then has each row's plies and best move.
    /// The best move is then the quickest win or the slowest loss, unless the game is scored.
    #[must_use]
    pub fn plies(mut self, counts_plies: bool) -> Self {
        self.set_plies(counts_plies);
        self
    }

    /// As [`plies`](Self::plies), for the questions from now on.
    #[doc(hidden)]
    pub fn set_plies(&mut self, counts_plies: bool) {
        self.counts_plies = counts_plies;
    }

    /// While [`moves`](Self::moves) or a table of a word chain searches a single round, `previewer` is
    /// called about as often as a budget's watcher, with a function that gives the rows as they
    /// stand. So what is proved can be shown without a stop, after which a search needs time to recover.
    ///
    /// It replaces an earlier previewer. Other games recover quickly, and do not call it.
    #[doc(hidden)]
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
    #[doc(hidden)]
    pub fn set_rounds(&mut self, rounds: u64, next: Next) -> Result<()> {
        if !(1..=MAX_ROUNDS).contains(&rounds) {
            return Err(Error::Rules(message!(
                "a match has 1 to 10^18 rounds, not {rounds}"
            )));
        }
        self.rounds = rounds;
        self.next = next;
        Ok(())
    }

    /// What was guessed, folded or left out while the input was read, a sentence each.
    pub fn notices(&self) -> &[Message] {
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
        let in_alternation = Player::First.after_turns(self.history.len());
        self.arena.mover().unwrap_or(in_alternation)
    }

    /// In a game with sides, the name of the side that this player has.
    pub fn side(&self, player: Player) -> Option<&str> {
        self.arena.side(player)
    }

    /// Whether a user's rules have named any move so far. Otherwise a move is the position after it.
    #[doc(hidden)]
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

    /// The position as something to draw, in a game that [`Board`](crate::Board) has set up.
    pub fn board_view(&self) -> Option<BoardView> {
        self.arena.board_view()
    }

    /// The positions that all questions so far have searched. Methods that take time in
    /// proportion to their input search none.
    pub fn nodes(&self) -> u64 {
        self.nodes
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

    /// A question about a round of this game, as its rules count it.
    pub(crate) fn question<'a>(&self, meter: &'a Meter) -> Question<'a> {
        Question::new(self.convention, meter)
    }

    /// Runs one question on a meter of its own.
    pub(crate) fn metered<T>(
        &mut self,
        budget: &Budget,
        question: impl FnOnce(&mut Self, &Meter) -> Result<T>,
    ) -> Result<T> {
        if let Some(game) = self.arena.only_normal_play()
            && (self.convention.is_misere() || self.rounds > 1)
        {
            let cause = format!("{game} has no misère play and no matches");
            return Err(Error::Rules(cause.into()));
        }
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
