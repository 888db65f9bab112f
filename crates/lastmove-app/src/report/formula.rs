//! The formulas of a table, as JSON has them.

use lastmove::Formulas;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

#[derive(Debug)]
pub struct FormulaReport(pub Formulas);

impl Serialize for FormulaReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(formulas) = self;
        let mut named = vec![("wins", formulas.wins.as_ref())];
        named.extend(
            formulas
                .grundy
                .as_ref()
                .map(|found| ("grundy", found.as_ref())),
        );
        let mut fields = serializer.serialize_map(None)?;
        for (name, found) in named {
            fields.serialize_entry(name, &found.map(|formula| &formula.python))?;
            fields.serialize_entry(&format!("{name}_cpp"), &found.map(|formula| &formula.cpp))?;
        }
        fields.end()
    }
}
