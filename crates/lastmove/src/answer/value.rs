//! A position's canonical form, as users read it.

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
