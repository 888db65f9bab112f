//! Tables as people save them: any separator, and perhaps a header and a title above it.

mod rows;

pub(crate) use rows::{Fields, RowReader, Separator, is_comment};

use super::text::Text;
use crate::error::{Result, quote};

/// How many rows the guesses look at.
const SAMPLE_ROWS: usize = 200;

/// The first lines that hold data.
pub(crate) fn sample_lines(text: &Text) -> Vec<&str> {
    text.lines()
        .filter(|line| !is_comment(line))
        .take(SAMPLE_ROWS)
        .collect()
}

/// The tab, semicolon or comma that stands on most lines, and on how many.
pub(crate) fn likeliest_separator(lines: &[&str]) -> (u8, usize) {
    if let Some(&[declared]) = lines
        .first()
        .and_then(|line| line.strip_prefix("sep="))
        .map(str::as_bytes)
    {
        return (declared, lines.len());
    }
    let lines_with = |separator| {
        lines
            .iter()
            .filter(|line| has_separator(line, separator))
            .count()
    };
    // Ties go to the last: a comma is the likeliest to be part of a field.
    [b',', b';', b'\t']
        .map(|separator| (separator, lines_with(separator)))
        .into_iter()
        .max_by_key(|&(_, lines)| lines)
        .unwrap_or_default()
}

/// Whether the separator stands outside quotes and brackets.
fn has_separator(line: &str, separator: u8) -> bool {
    let (mut quoted, mut depth) = (false, 0u32);
    line.bytes().any(|byte| {
        match byte {
            b'"' => quoted = !quoted,
            b'(' | b'{' if !quoted => depth += 1,
            b')' | b'}' if !quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        byte == separator && !quoted && depth == 0
    })
}

/// Whether a field is a number, as any locale writes it.
pub(crate) fn is_number(field: &str) -> bool {
    field.bytes().any(|byte| byte.is_ascii_digit())
        && field.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '-' | '+' | '.'))
        && field.chars().all(|c| {
            c.is_ascii_digit()
                || matches!(c, '-' | '+' | '.' | ',' | 'e' | 'E' | '%' | ' ' | '\u{a0}')
        })
}

/// A column's name without case, spaces and punctuation.
pub(crate) fn column_key(name: &str) -> String {
    name.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// How much a row's own words say that it is a header.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Evidence {
    None,
    /// Enough for the first full row.
    Likely,
    /// Enough whatever stands above it.
    Certain,
}

/// A table whose header is found, ready to give its data rows.
#[derive(Debug)]
pub(crate) struct Table<'a> {
    pub header: Option<Fields<'a>>,
    /// The first data rows.
    pub sample: Vec<Fields<'a>>,
    pub rows: RowReader<'a>,
    /// Says what was skipped, where that was a guess.
    pub notice: Option<String>,
}

impl<'a> Table<'a> {
    /// `evidence` is given a row, and the sample of rows that it is one of.
    pub fn open(
        text: &'a Text,
        separator: Separator,
        evidence: impl Fn(&Fields, &[Fields]) -> Evidence,
    ) -> Result<Self> {
        let mut rows = RowReader {
            text,
            separator,
            at: 0,
        };
        if let Some(hint) = text
            .lines()
            .next()
            .filter(|line| line.starts_with("sep=") && line.len() == 5)
        {
            rows.at = text.offset_of(hint) + hint.len();
        }
        let (mut sample, mut ends, mut ahead, mut fields) =
            (Vec::new(), Vec::new(), rows.clone(), Fields::new());
        while sample.len() < SAMPLE_ROWS && ahead.next(&mut fields)?.is_some() {
            sample.push(std::mem::take(&mut fields));
            ends.push(ahead.at);
        }
        let evidence = |row: &Fields| evidence(row, &sample);
        let found = match text.header {
            Some(false) => None,
            Some(true) => named_header(&sample, evidence).or_else(|| first_full_row(&sample)),
            None => match named_header(&sample, evidence) {
                None => header_above_numbers(&sample, &ahead)?,
                named => named,
            },
        };
        let Some(index) = found else {
            return Ok(Self {
                header: None,
                sample,
                rows,
                notice: None,
            });
        };
        rows.at = ends[index];
        let guessed =
            text.header.is_none() && (index > 0 || evidence(&sample[index]) == Evidence::None);
        let header = sample.drain(..=index).next_back().unwrap_or_default();
        let notice = guessed.then(|| {
            let title = if index > 0 {
                " and skipped what stands above it"
            } else {
                ""
            };
            format!(
                "read {} as the header{title}; --header no reads every row as data",
                quote(&header.join(", "))
            )
        });
        Ok(Self {
            header: Some(header),
            sample,
            rows,
            notice,
        })
    }

    /// The first column whose name is one of `names`, which are column keys in order of preference.
    pub fn column_named(&self, names: &[&str]) -> Option<usize> {
        let header = self.header.as_ref()?;
        names
            .iter()
            .find_map(|name| header.iter().position(|field| column_key(field) == *name))
    }

    /// The column that a user names by its header, or by its number from 1.
    pub fn find_column(&self, column: &str) -> Result<usize> {
        let numbered = column
            .parse::<usize>()
            .ok()
            .and_then(|number| self.filled_columns().find(|index| index + 1 == number));
        self.column_named(&[&column_key(column)])
            .or(numbered)
            .ok_or_else(|| {
                let first = self.header.as_ref().or(self.sample.first());
                let names: Vec<_> = first
                    .into_iter()
                    .flatten()
                    .take(12)
                    .map(|name| quote(name))
                    .collect();
                self.rows.text.error(format!(
                    "there is no column {}; the first row has {}",
                    quote(column),
                    names.join(", ")
                ))
            })
    }

    /// The columns that hold anything.
    pub fn filled_columns(&self) -> impl Iterator<Item = usize> {
        let width = self.sample.iter().map(Vec::len).max().unwrap_or(0);
        (0..width).filter(|&column| {
            self.sample
                .iter()
                .any(|row| row.get(column).is_some_and(|field| !field.is_empty()))
        })
    }
}

fn filled(row: &Fields) -> usize {
    row.iter().filter(|field| !field.is_empty()).count()
}

/// The first row that is as wide as most are.
fn first_full_row(sample: &[Fields]) -> Option<usize> {
    let mut widths: Vec<usize> = sample.iter().map(filled).collect();
    widths.sort_unstable();
    let usual = *widths.get(widths.len() / 2)?;
    sample.iter().position(|row| filled(row) >= usual)
}

fn named_header(sample: &[Fields], evidence: impl Fn(&Fields) -> Evidence) -> Option<usize> {
    let certain = sample
        .iter()
        .take(20)
        .position(|row| evidence(row) == Evidence::Certain);
    certain.or_else(|| {
        first_full_row(sample).filter(|&index| evidence(&sample[index]) == Evidence::Likely)
    })
}

/// A row without numbers, right above a column that holds nothing else to the end of the table.
fn header_above_numbers(sample: &[Fields], rest: &RowReader) -> Result<Option<usize>> {
    let Some(last) = sample.last() else {
        return Ok(None);
    };
    let fits = |row: &Fields, column: usize| {
        row.get(column)
            .is_none_or(|field| field.is_empty() || is_number(field))
    };
    // Headers are rare between spaces, so there it takes more rows to believe in one.
    let least_rows = if rest.separator == Separator::Spaces {
        8
    } else {
        2
    };
    for column in (0..last.len().min(16)).filter(|&column| is_number(&last[column])) {
        let Some(index) = sample.iter().rposition(|row| !fits(row, column)) else {
            continue;
        };
        let (header, below) = (&sample[index], &sample[index + 1..]);
        let is_data = |field: &std::borrow::Cow<str>| {
            is_number(field) || (!field.is_empty() && below.iter().any(|row| row.contains(field)))
        };
        let titles_only = sample[..index]
            .iter()
            .all(|row| filled(row) != filled(last) || !row.iter().any(is_data));
        if index >= 20
            || below.len() < least_rows
            || filled(header) < 2
            || header.iter().any(is_data)
            || !titles_only
        {
            continue;
        }
        let (mut rest, mut fields, mut numeric) = (rest.clone(), Fields::new(), true);
        while numeric && rest.next(&mut fields)?.is_some() {
            numeric = fits(&fields, column);
        }
        if numeric {
            return Ok(Some(index));
        }
    }
    Ok(None)
}
