//! Reads options from JSON, with errors that name the option.

use lastmove::{message, option};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::error::{Error, Result};

pub fn read<T: DeserializeOwned>(fields: &Value) -> Result<T> {
    let cause = match T::deserialize(fields) {
        Ok(options) => return Ok(options),
        Err(error) => error.to_string(),
    };
    // Serde loses a field's name in flattened structs. The one at fault is the one whose removal
    // changes the error, to another than that it is missing.
    let is_at_fault = |name: &&String| {
        let mut others = fields.as_object().cloned().unwrap_or_default();
        others.remove(*name);
        let error = T::deserialize(Value::Object(others)).err();
        let other_cause = error.map(|error| error.to_string()).unwrap_or_default();
        other_cause != cause && !other_cause.starts_with("missing field")
    };
    let mut names = fields
        .as_object()
        .into_iter()
        .flat_map(|fields| fields.keys());
    Err(Error::usage(match names.find(is_at_fault) {
        Some(name) => message!(option(name), ": {cause}"),
        None => cause.into(),
    }))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::setup::from_json;

    #[test]
    fn the_option_at_fault_is_named() {
        let fields = json!({"game": "ghost", "keep_names": true, "min_length": "four"});
        let message = from_json(fields).unwrap_err().to_string();
        assert!(
            message.starts_with("`min_length`: invalid type"),
            "{message}"
        );
    }
}
