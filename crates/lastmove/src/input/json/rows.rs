//! The tables that JSON can hold, in each of the layouts that pandas writes.

use super::value::{Items, Json};
use crate::input::table::fields::{Fields, column_key};
use crate::input::table::names::{WORD_NAMES, end_columns, is_column_name};
use crate::input::text::Text;

/// How many of the records' keys become columns.
const MOST_KEYS: usize = 256;

/// Gives one value for each row.
#[derive(Debug, Clone)]
enum Source<'a> {
    Items(Items<'a>),
    Keys(Items<'a>),
    Values(Items<'a>),
}

impl<'a> Source<'a> {
    /// The items of an array, or the values of an object.
    fn inside(container: Json<'a>) -> Self {
        match container.is_object() {
            true => Self::Values(container.items()),
            false => Self::Items(container.items()),
        }
    }
}

impl<'a> Iterator for Source<'a> {
    type Item = Json<'a>;

    fn next(&mut self) -> Option<Json<'a>> {
        match self {
            Self::Items(items) => items.next(),
            Self::Keys(items) => items.next().filter(|_| items.next().is_some()),
            Self::Values(items) => items.nth(1),
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct JsonRows<'a> {
    pub text: &'a Text,
    pub header: Option<Fields<'a>>,
    /// Each of these is one column.
    columns: Vec<Source<'a>>,
    /// Each of these arrays or objects is the rest of a row.
    records: Option<Source<'a>>,
    /// The column of a record that is only a string.
    bare_column: usize,
    /// Some cell so far was a number with a point.
    pub has_floats: bool,
}

impl<'a> JsonRows<'a> {
    /// The table of an array, or of an object that evidently is one.
    pub fn of_table(text: &'a Text, root: Json<'a>) -> Option<Self> {
        if !root.is_object() {
            return Some(Self::of_records(text, root.items()));
        }
        let data = root.member(&["data"]).filter(|data| data.is_array());
        match (data, root.member(&["columns"])) {
            (Some(data), Some(names)) => {
                let mut header = Fields::from_iter(names.items().map(Json::text));
                let index = root.member(&["index"]).map(Source::inside);
                header.splice(..0, index.is_some().then(|| "".into()));
                let records = Some(Source::inside(data));
                Some(Self::new(text, Some(header), index, records))
            }
            (Some(data), None) if root.member(&["schema"]).is_some() => {
                Some(Self::of_records(text, data.items()))
            }
            _ => Self::of_columns(text, root),
        }
    }

    /// Each item is a row: an array, an object, or a single cell.
    pub fn of_records(text: &'a Text, items: Items<'a>) -> Self {
        let mut rows = Self::new(text, None, None, Some(Source::Items(items)));
        rows.name_columns_by_keys();
        rows
    }

    /// Each member is a row: its key, and then its value or the fields of that.
    pub fn of_members(text: &'a Text, object: Json<'a>) -> Self {
        let keys = Source::Keys(object.items());
        let values = Source::inside(object);
        if !values.clone().all(Json::is_object) {
            let header = vec!["keys".into(), "values".into()];
            return Self::new(text, Some(header), [keys, values], None);
        }
        let mut rows = Self::new(text, Some(vec!["keys".into()]), [keys], Some(values));
        rows.name_columns_by_keys();
        rows
    }

    /// Each member is a column, if they are equally long and are named or numbered as in a table.
    fn of_columns(text: &'a Text, object: Json<'a>) -> Option<Self> {
        let (header, columns): (Fields, Vec<_>) = object.members().take(MOST_KEYS + 1).unzip();
        let first = *columns.first()?;
        let first_key = first.members().next().map(|(key, _)| key);
        let is_numbered = first_key.is_some_and(|key| key.parse::<u64>().is_ok());
        let is_named = |name: &std::borrow::Cow<str>| is_column_name(name);
        let has_names = header.len() > 1 && header.iter().all(is_named);
        let is_table = has_names
            || end_columns(&header).is_some()
            || (is_numbered && header.iter().all(|name| name.parse::<u64>().is_err()));
        if !is_table || header.len() > MOST_KEYS || columns.iter().any(|one| one.is_scalar()) {
            return None;
        }
        let len = first.items().count();
        let are_level = columns.iter().all(|column| column.items().count() == len);
        let sources = columns.into_iter().map(Source::inside);
        are_level.then(|| Self::new(text, Some(header), sources, None))
    }

    fn new(
        text: &'a Text,
        header: Option<Fields<'a>>,
        columns: impl IntoIterator<Item = Source<'a>>,
        records: Option<Source<'a>>,
    ) -> Self {
        Self {
            text,
            header,
            columns: columns.into_iter().collect(),
            records,
            bare_column: 0,
            has_floats: false,
        }
    }

    fn name_columns_by_keys(&mut self) {
        let records = self.records.clone().into_iter().flatten();
        for (key, _) in records.flat_map(Json::members) {
            let header = self.header.get_or_insert_default();
            if header.len() < MOST_KEYS && !header.contains(&key) {
                header.push(key);
            }
        }
        let mut names = self.header.iter().flatten();
        let words = names.position(|name| WORD_NAMES.contains(&column_key(name).as_str()));
        self.bare_column = words.unwrap_or(0);
    }

    /// Fills `fields` with the next row, and returns its offset.
    pub fn next(&mut self, fields: &mut Fields<'a>) -> Option<usize> {
        fields.clear();
        let mut start = None;
        for column in 0..self.columns.len() {
            let cell = self.columns[column].next()?;
            start.get_or_insert(cell);
            self.put(cell, column, fields);
        }
        if let Some(records) = &mut self.records {
            let record = records.next()?;
            start = Some(record);
            self.spread(record, fields);
        }
        Some(self.text.offset_of(start?.0))
    }

    fn spread(&mut self, record: Json<'a>, fields: &mut Fields<'a>) {
        if record.is_object() {
            for (key, cell) in record.members() {
                let mut names = self.header.iter().flatten();
                if let Some(column) = names.position(|name| *name == key) {
                    self.put(cell, column, fields);
                }
            }
        } else if record.is_array() {
            for cell in record.items() {
                self.put(cell, fields.len(), fields);
            }
        } else {
            self.put(record, self.bare_column.max(fields.len()), fields);
        }
    }

    fn put(&mut self, cell: Json<'a>, column: usize, fields: &mut Fields<'a>) {
        self.has_floats |= cell.is_float();
        fields.resize(fields.len().max(column + 1), "".into());
        fields[column] = cell.text();
    }
}
