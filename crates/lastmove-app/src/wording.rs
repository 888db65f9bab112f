//! The words that sentences use for a game.

/// A noun or a verb, in the singular and the plural.
pub type Forms = [&'static str; 2];

#[derive(Debug, Clone, Copy)]
pub struct Wording {
    /// Completes "wins by … X".
    pub moving: &'static str,
    /// Introduces a position: "The fragment is".
    pub standing: &'static str,
    /// What a row of the table is.
    pub row: Forms,
    /// Tells a player the rules, and what to type.
    pub how_to_move: &'static str,
}
