//! A file of moves that have been played, one a line.

use crate::error::{Error, Result};
use crate::input::Input;
use crate::input::text::Text;
use crate::solver::Solver;

impl Solver {
    /// Plays the move on each line that is not blank. An illegal one is refused with its line, and
    /// those before it stay played.
    pub fn play_all(&mut self, moves: Input) -> Result<()> {
        let text = Text::decode(moves)?;
        self.notices.extend_from_slice(&text.notices);
        for line in text.lines() {
            match self.play(line) {
                Err(error @ Error::Move { .. }) => {
                    return Err(text.error_in(line, error.to_string()));
                }
                played => played?,
            }
        }
        Ok(())
    }
}
