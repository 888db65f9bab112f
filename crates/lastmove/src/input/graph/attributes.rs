//! What a file says of an edge beside its ends.

use crate::input::json::value::Json;
use crate::input::table::fields::Fields;

/// Names and values, in the order of the file.
pub(super) type Attributes = Vec<(String, String)>;

/// Gives an attribute a value, in place of any that it has.
pub(super) fn set(attributes: &mut Attributes, name: &str, value: &str) {
    attributes.retain(|(other, _)| other != name);
    attributes.push((name.to_owned(), value.to_owned()));
}

/// The further columns of a row. One without a name is called by its number, from 1.
pub(super) fn of_row(row: &Fields, header: Option<&Fields>, ends: [usize; 2]) -> Attributes {
    let mut attributes = Attributes::new();
    for (column, field) in row.iter().enumerate() {
        if ends.contains(&column) || field.is_empty() {
            continue;
        }
        match header.and_then(|names| names.get(column)) {
            Some(name) if name.is_empty() => {}
            Some(name) => set(&mut attributes, name, field),
            None if field.starts_with('{') => {
                attributes.extend(of_dictionary(&row[column..].join(",")));
                break;
            }
            None => attributes.push(((column + 1).to_string(), field.to_string())),
        }
    }
    attributes
}

/// The members of an object, but for those that are named in `except`.
pub(super) fn of_object(object: Json, except: &[&str]) -> Attributes {
    let members = object
        .members()
        .filter(|(name, _)| !except.contains(&&**name));
    let spelled = members.map(|(name, value)| (name.into_owned(), value.text().into_owned()));
    spelled.filter(|(_, value)| !value.is_empty()).collect()
}

/// A dictionary as Python prints it, such as `{'weight': 3, 'color': 'red'}`.
fn of_dictionary(text: &str) -> Attributes {
    let inside = text.trim_start_matches('{').trim_end_matches('}');
    let unquoted = |part: &str| part.trim().trim_matches(['\'', '"']).to_owned();
    let mut open_quote = None;
    let mut depth = 0;
    let ends_member = |c: char| {
        match (open_quote, c) {
            (Some(quote), _) => open_quote = Some(quote).filter(|&quote| quote != c),
            (None, '\'' | '"') => open_quote = Some(c),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth -= 1,
            _ => {}
        }
        c == ',' && depth == 0 && open_quote.is_none()
    };
    let members = inside
        .split(ends_member)
        .filter_map(|member| member.split_once(':'));
    members
        .map(|(name, value)| (unquoted(name), unquoted(value)))
        .collect()
}
