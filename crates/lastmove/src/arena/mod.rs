//! The one interface between the verbs and the games.

pub(crate) mod unlisted;

use lastmove_check::examiner::Examiner;

use crate::answer::{
    Convention, Critical, Error, Map, Moves, Outcome, Player, Result, Rows, Solution, Table, Words,
};
use crate::input::starts::Starts;
use crate::prove::claim::{Claim, Sink};
use crate::question::Meter;
use crate::saved::{Facts, Identity, Selection, Witness};

pub(crate) use crate::solve::dfpn::Goal;

/// What a question is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Play from the current position.
    Position,
    /// Play from every row of the table.
    Table,
}

/// The shortest way to write a winner's strategy down.
pub(crate) enum Form {
    /// A reply to each move in each position.
    Tree,
    /// The words that the game can end on.
    Words,
    /// Whichever of a pair the opponent takes, take the other.
    Pairs(Vec<[String; 2]>),
}

/// One round of a game in progress, which picks its own methods.
///
/// Verbs are written against this trait alone, and dynamic dispatch ends here. Moves cross it as
/// text. Matches are built on top, by [`Solver`](crate::Solver).
pub(crate) trait Arena: Send {
    /// The current position, as a person would name it.
    fn position(&self) -> String;

    /// In a heap game that has a start, the heaps of the current position.
    fn heaps(&self) -> Option<&[u64]> {
        None
    }

    /// The player about to move, in a game where the players need not alternate.
    fn mover(&self) -> Option<Player> {
        None
    }

    /// In a game with sides, the name of a player's.
    fn side(&self, _player: Player) -> Option<&str> {
        None
    }

    /// Whether a user's rules have given names to moves.
    fn has_named_moves(&self) -> bool {
        false
    }

    /// In a scored game, the mover's points so far less the opponent's.
    fn lead(&self) -> Option<i64> {
        None
    }

    /// The position as lines of text, if the rules can show it.
    fn board(&mut self, _meter: &Meter) -> Result<Option<String>> {
        Ok(None)
    }

    /// The legal moves, not judged.
    fn list_moves(&mut self, meter: &Meter) -> Result<Rows>;

    /// False where `list_moves` gives only some of very many.
    fn lists_all_moves(&self) -> bool {
        true
    }

    fn has_moves(&mut self, meter: &Meter) -> Result<bool> {
        Ok(!self.list_moves(meter)?.is_empty())
    }

    /// Plays a move and returns its proper spelling. A refused move changes nothing.
    fn play(&mut self, text: &str) -> Result<String>;

    /// Whether a text names one of the game's moves, legal now or not.
    fn knows(&self, _text: &str) -> bool {
        true
    }

    /// Takes back the last move, which exists.
    fn undo(&mut self);

    /// The outcome for the player to move, where `has_moves` has just found none.
    fn outcome_at_end(&mut self, convention: Convention) -> Outcome {
        Outcome::win_if(convention.is_misere())
    }

    /// Judges the position. Games that can stop at one winning move do so.
    fn solve(&mut self, convention: Convention, meter: &Meter) -> Result<Solution> {
        Ok(self.judge_moves(convention, meter)?.solution)
    }

    /// As `solve`, in a part of the budget. If the outcome stays unknown, a game that has a way of
    /// guessing spends the rest on that, and gives its guess as the best move.
    fn solve_or_guess(&mut self, convention: Convention, meter: &Meter) -> Result<Solution> {
        self.solve(convention, &meter.share(2))
    }

    fn judge_moves(&mut self, convention: Convention, meter: &Meter) -> Result<Moves>;

    /// The outcomes of these legal moves for their maker, until the goal is met.
    fn judge_chosen(
        &mut self,
        moves: &[String],
        convention: Convention,
        goal: Goal,
        meter: &Meter,
    ) -> Result<Vec<Outcome>> {
        let mover = self.mover();
        let mut outcomes = vec![Outcome::Unknown; moves.len()];
        let mut has_won = false;
        meter.in_laps::<Error>(moves.len(), |index, lap| {
            if (has_won && goal == Goal::OneLoss) || meter.is_spent() {
                return Ok(());
            }
            self.play(&moves[index])?;
            let is_extra_turn = mover.is_some() && self.mover() == mover;
            let solution = self.solve(convention, lap);
            self.undo();
            let after = solution?.outcome;
            outcomes[index] = if is_extra_turn {
                after
            } else {
                after.for_opponent()
            };
            has_won |= outcomes[index] == Outcome::Win;
            Ok(())
        })?;
        Ok(outcomes)
    }

    /// Judges every start. The rows do not depend on the convention.
    fn judge_starts(&mut self, convention: Convention, meter: &Meter) -> Result<Table>;

    /// Judges every start without what play has used up.
    fn judge_remaining(&mut self, _convention: Convention, _meter: &Meter) -> Result<Table> {
        Err(Error::Rules(
            "only chain and geography use things up, so only they have what remains".into(),
        ))
    }

    fn critical_words(&mut self, _convention: Convention, _meter: &Meter) -> Result<Critical> {
        Err(Error::Rules("only a word chain has critical words".into()))
    }

    fn words(&mut self, _which: &Words, _convention: Convention) -> Result<Rows> {
        Err(Error::Rules(
            "only a word chain has keys and killers".into(),
        ))
    }

    /// Judges these starts, in their order.
    fn judge_given(
        &mut self,
        starts: &Starts,
        convention: Convention,
        meter: &Meter,
    ) -> Result<Table>;

    /// The move to make in a position that is not lost; `None` if there is none, or the budget ran
    /// out. Where play can return to a position, following this advice must end a won game.
    fn advise(&mut self, convention: Convention, meter: &Meter) -> Result<Option<String>> {
        Ok(self.solve(convention, meter)?.best)
    }

    /// The quickest of the wins that need no search, where the game knows their lengths.
    fn quick_win(&mut self, _convention: Convention) -> Option<String> {
        None
    }

    /// Whether `reply` takes a win in one by itself.
    fn replies_quickly(&self) -> bool {
        false
    }

    /// Whether every strategy has the form of words.
    fn has_cheat_sheets(&self) -> bool {
        false
    }

    /// Whether a cheat sheet is to avoid this word.
    fn is_unfamiliar(&self, _word: &str) -> bool {
        false
    }

    /// Prepares a strategy for the player who is not to move, and who does not lose.
    fn begin_strategy(&mut self, _convention: Convention, _meter: &Meter) -> Result<Form> {
        Ok(Form::Tree)
    }

    /// Drops what `begin_strategy` has prepared, by which `key` may merge more positions.
    fn end_strategy(&mut self) {}

    /// As `advise`, where all moves since `begin_strategy` were the opponent's or such replies.
    fn reply(&mut self, convention: Convention, meter: &Meter) -> Result<Option<String>> {
        self.advise(convention, meter)
    }

    /// About how many units of work the last `reply` took besides its search, if that is many.
    fn reply_cost(&self) -> usize {
        0
    }

    /// Within a strategy, equal for positions that are the same game, so that it lists them once.
    fn key(&mut self) -> String {
        self.position()
    }

    /// In word games, the word that the game must end on, once no other is possible.
    fn final_word(&mut self) -> Option<String> {
        None
    }

    /// Writes the steps that establish a claim. It fails with [`Error::Budget`] if that runs out.
    fn prove(&mut self, claim: &Claim, sink: &mut Sink, meter: &Meter) -> Result<()>;

    /// The checker of the current position. It gets the input and the position, and no verdict.
    fn examiner(&mut self, convention: Convention, meter: &Meter)
    -> Result<Box<dyn Examiner + '_>>;

    /// What a saved search must share with this game.
    fn identity(&self) -> Result<Identity>;

    /// From now on, keeps for `export_facts` what would otherwise last for one question.
    fn keep_facts(&mut self) {}

    fn export_facts(&mut self, _selection: Selection) -> Vec<Facts> {
        Vec::new()
    }

    /// For rules that their identity does not pin down: what they say of some positions of these
    /// facts. It fails if the facts would mean something else in another run.
    fn witnesses(&mut self, _facts: &[Facts], _meter: &Meter) -> Result<Vec<Witness>> {
        Ok(Vec::new())
    }

    /// Refuses facts whose witnesses these rules contradict.
    fn replay(&mut self, _facts: &[Facts], _meter: &Meter) -> Result<()> {
        Ok(())
    }

    /// Takes in what a game of the same identity has exported.
    fn import_facts(&mut self, _facts: Facts, _meter: &Meter) -> Result<()> {
        Ok(())
    }

    /// The board, if there is one, with a legal move marked.
    fn map(
        &mut self,
        _marked: Option<&str>,
        _most: usize,
        _: Convention,
        _: &Meter,
    ) -> Result<Option<Map>> {
        Ok(None)
    }

    /// Whether play can go on for ever, or `None` if the budget ran out before that was known.
    fn can_be_endless(&mut self, _scope: Scope, _budget: &Meter) -> Result<Option<bool>> {
        Ok(Some(false))
    }
}
