//! A position's canonical form, as users read it.

use serde::Serialize;

/// What a position is worth in any sum under normal play. Seat one is Left.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Value {
    /// The canonical form, as in `-3/2`, `*3`, `^`, `1*` or `{2|-1/2}`.
    pub form: String,
    /// How much moving first is worth, as in `5/4`. That of a number is minus one over its denominator.
    pub temperature: String,
}

impl Value {
    pub(crate) fn of_grundy(grundy: u32) -> Self {
        let (form, temperature) = match grundy {
            0 => ("0".into(), "-1"),
            1 => ("*".into(), "0"),
            _ => (format!("*{grundy}"), "0"),
        };
        Self {
            form,
            temperature: temperature.into(),
        }
    }
}

/// What [`evaluate`](crate::evaluate) finds. Its numbers are exact, and written as in `-3/2`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// The canonical form.
    pub value: String,
    /// As [`Value::temperature`].
    pub temperature: String,
    /// What each copy is worth in a sum of many.
    pub mean: String,
    /// The number that play stops at if Left begins, and if Right does.
    pub stops: [String; 2],
    /// Who wins under normal play.
    pub winner: Winner,
    /// The thermograph: the corners of Left's wall and of Right's, from the stop up to the mast. Each
    /// is a temperature and a value.
    pub walls: [Vec<[f64; 2]>; 2],
}

/// Who wins a game with sides.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    /// Left, whoever begins.
    Left,
    /// Right, whoever begins.
    Right,
    /// Whoever begins.
    First,
    /// Whoever does not begin.
    Second,
}

impl Winner {
    /// Its name in JSON.
    pub fn as_str(self) -> &'static str {
        ["left", "right", "first", "second"][self as usize]
    }
}
