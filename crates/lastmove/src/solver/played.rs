//! A file of moves that have been played, one a line.

use crate::answer::{Error, Result};
use crate::collections::labels::tidy;
use crate::input::text::Text;
use crate::input::{Input, beside_comment};
use crate::solver::Solver;

impl Solver {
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
