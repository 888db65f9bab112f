//! Taking the title, the header and the footer off a table.

use super::body::{Content, Rows, Table};
use super::fields::{Fields, quote_row, width};
use super::names::is_column_name;
use super::rows::Separator;
use super::{footer, header, title};
use crate::answer::Result;
use crate::input::decision::{Clue, Decision};
use crate::input::source::Top;

/// A header stands among so many first rows. Those above it are a title and its notes.
const HEADER_ROWS: usize = 20;

/// How many rows of totals and notes may end a table.
const FOOTER_ROWS: usize = 4;

impl<'a> Table<'a> {
    /// Leaves only the rows of data. `wanted` are the columns that the user names.
    pub fn trim_margins(&mut self, wanted: &[&str]) -> Result<()> {
        match self.text.hints.top {
            _ if self.header.is_some() || self.sample.is_empty() => {}
            Some(Top::Data) => {}
            Some(Top::Title) => self.skip_stated_title()?,
            Some(Top::Header) => {
                let found = self.find_evident_header(wanted);
                self.take_header(found.map_or(self.first_full_row(), |(row, _)| row))?;
            }
            None if self.stated.is_anki || self.stated.header.is_some() => {}
            None => self.guess_top(wanted)?,
        }
        self.trim_footer()
    }

    fn skip_stated_title(&mut self) -> Result<()> {
        self.take_row()?;
        while title::clue(self) != Clue::None {
            self.take_row()?;
        }
        Ok(())
    }

    fn first_full_row(&self) -> usize {
        let usual = self.usual_width();
        let mut rows = self.sample.iter();
        rows.position(|row| width(row) >= usual).unwrap_or(0)
    }

    fn take_header(&mut self, row: usize) -> Result<()> {
        for _ in 0..=row {
            self.header = Some(self.take_row()?);
        }
        // R gives the column of the rows' numbers no cell in the header.
        let are_numbered = self.column(0).is_serial();
        if let Some(names) = &mut self.header
            && are_numbered
            && self.sample.iter().all(|row| row.len() == names.len() + 1)
        {
            names.insert(0, "".into());
        }
        Ok(())
    }

    /// The first row that is evidently a header, and has nothing but a title above it.
    fn find_evident_header(&self, wanted: &[&str]) -> Option<(usize, Clue)> {
        let first_rows = 0..self.sample.len().min(HEADER_ROWS);
        // A row that is tied to those below is data, so no header follows it.
        let is_tied = |&row: &usize| self.content == Content::Edges && title::is_edge(self, row);
        let first_edge = first_rows.clone().find(is_tied);
        let mut rows = 0..first_edge.map_or(first_rows.end, |row| row + 1);
        if let Some(row) = rows.find(|&row| header::names_ends(self, row, wanted)) {
            return Some((row, Clue::Stated));
        }
        let usual = self.usual_width();
        let is_spaced = self.separator() == Some(Separator::Spaces);
        let mut is_under_title = true;
        for row in first_rows {
            is_under_title |= title::rows_apart(self) == Some(row);
            if is_under_title {
                let clue = header::clue(self, row, wanted);
                if clue.is_evident() {
                    // Of two rows of headings, the lower one names the columns.
                    let is_upper = clue != Clue::Stated && self.is_stated_header(row + 1, wanted);
                    return Some((row + usize::from(is_upper), clue));
                }
            }
            let width = width(&self.sample[row]);
            is_under_title &= width < usual || (is_spaced && width > usual);
        }
        None
    }

    fn is_stated_header(&self, row: usize, wanted: &[&str]) -> bool {
        let names = self.sample.get(row).filter(|names| width(names) > 1);
        names.is_some_and(|names| {
            names
                .iter()
                .all(|name| name.is_empty() || is_column_name(name))
        }) && header::clue(self, row, wanted) == Clue::Stated
    }

    fn guess_top(&mut self, wanted: &[&str]) -> Result<()> {
        if let Some((row, mut clue)) = self.find_evident_header(wanted) {
            if row > 0 {
                clue = Clue::Evident("only a title stands above it");
            }
            self.decide_top(row, Top::Header, clue, "header=no")?;
            return self.take_header(row);
        }
        self.header = header::in_comment(self, wanted);
        let mut as_data = "header=no";
        while self.header.is_none() && !self.sample.is_empty() {
            let (top, clue) = match (header::clue(self, 0, wanted), title::clue(self)) {
                (as_header, as_title) if as_header == Clue::None || as_title.is_evident() => {
                    (Top::Title, as_title)
                }
                (as_header, _) => (Top::Header, as_header),
            };
            match self.decide_top(0, top, clue, as_data)? {
                Top::Data => break,
                Top::Header => self.take_header(0)?,
                Top::Title => drop(self.take_row()?),
            }
            as_data = "header=title";
        }
        Ok(())
    }

    fn decide_top(&mut self, row: usize, top: Top, clue: Clue, as_data: &str) -> Result<Top> {
        let (description, choice) = match top {
            Top::Header => ("a header", "header=yes"),
            _ => ("a title", "header=title"),
        };
        let fields = self.sample[row].clone();
        let decision = Decision::about(quote_row(&fields))
            .or(Top::Data, Clue::Likely, self.row_noun(), as_data)
            .or(top, clue, description, choice);
        self.settle_row(decision, fields, self.starts[row], Top::Data)
    }

    pub fn trim_footer(&mut self) -> Result<()> {
        let stated = self.text.hints.has_footer;
        if stated == Some(false) || (stated.is_none() && self.stated.is_anki) {
            return Ok(());
        }
        for earlier in 0..FOOTER_ROWS {
            let Some((at, row)) = footer::last_row(self) else {
                break;
            };
            let clue = match footer::clue(self, at, &row)? {
                Clue::None if earlier > 0 => break,
                _ if stated.is_some() => Clue::Stated,
                clue => clue,
            };
            let decision = Decision::about(quote_row(&row))
                .or(false, Clue::Likely, self.row_noun(), "footer=no")
                .or(true, clue, "a total or a note", "footer=yes");
            if !self.settle_row(decision, row, at, false)? {
                break;
            }
            if let Rows::Text(rows) = &mut self.rows {
                rows.end = at;
            }
            self.starts.retain(|&start| start < at);
            self.sample.truncate(self.starts.len());
        }
        Ok(())
    }

    fn row_noun(&self) -> &'static str {
        match self.content {
            Content::Edges => "a part of the graph",
            Content::Words => "a word",
        }
    }

    /// A game may leave a doubtful word out by its own rules, so that refusal is put off.
    fn settle_row<T>(
        &mut self,
        decision: Decision<T>,
        row: Fields<'a>,
        at: usize,
        as_data: T,
    ) -> Result<T> {
        match decision.settle(self.text, Some(at), &mut self.notices) {
            Err(refusal) if self.content == Content::Words => {
                self.doubtful.push((row, refusal));
                Ok(as_data)
            }
            settled => settled,
        }
    }
}
