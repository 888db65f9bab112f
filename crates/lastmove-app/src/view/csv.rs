//! A report as CSV with a header row.

use std::io::{self, Write};

use lastmove::{Chance, CriticalWord, Evaluation, Reviewed};

use super::columns;
use super::escape::spreadsheet;
use crate::report::listing::{Listing, RowKind};
use crate::report::strategy::{PlanReport, StrategyReport, TreeReport};
use crate::report::verdict::Verdict;
use crate::report::{Answer, Report, SuggestionReport};

pub(super) fn write(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let mut writer = CsvWriter::new(out);
    match &report.answer {
        Answer::Verdict(verdict) => writer.verdict(verdict)?,
        Answer::Moves(moves) => writer.listing(&moves.listing)?,
        Answer::Table(table) => writer.listing(&table.listing)?,
        Answer::Strategy(strategy) => writer.strategy(strategy)?,
        Answer::Suggestion(suggestion) => writer.suggestion(suggestion)?,
        Answer::Critical(found) => writer.critical(&found.critical)?,
        Answer::Check(checked) => {
            writer.row(["outcome", "steps"])?;
            writer.row([checked.outcome.as_str(), &checked.steps.to_string()])?;
        }
        Answer::Review { moves } => writer.review(moves)?,
    }
    writer.0.flush()
}

pub(super) fn write_evaluation(out: &mut impl Write, found: &Evaluation) -> io::Result<()> {
    let mut writer = CsvWriter::new(out);
    let [left, right] = &found.stops;
    writer.row([
        "value",
        "temperature",
        "mean",
        "left_stop",
        "right_stop",
        "winner",
    ])?;
    writer.row([
        &found.value,
        &found.temperature,
        &found.mean,
        left,
        right,
        found.winner.as_str(),
    ])?;
    writer.0.flush()
}

struct CsvWriter<W: Write>(csv::Writer<W>);

/// The writer's own conversion would hide that a pipe was closed.
fn into_io(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

impl<W: Write> CsvWriter<W> {
    fn new(out: W) -> Self {
        // Many spreadsheets split at semicolons, which could bare a formula. The writer quotes a
        // field that holds its comment character.
        let mut builder = csv::WriterBuilder::new();
        Self(builder.comment(Some(b';')).from_writer(out))
    }

    fn cell(&mut self, text: &str) -> io::Result<()> {
        let cell = spreadsheet(text);
        self.0.write_field(cell.as_bytes()).map_err(into_io)
    }

    /// Writes these cells, and ends the row.
    fn row<T: AsRef<str>>(&mut self, cells: impl IntoIterator<Item = T>) -> io::Result<()> {
        for cell in cells {
            self.cell(cell.as_ref())?;
        }
        self.0.write_record(None::<&[u8]>).map_err(into_io)
    }

    fn verdict(&mut self, verdict: &Verdict) -> io::Result<()> {
        let mut columns = vec![
            ("outcome", verdict.outcome.to_string()),
            ("best", verdict.best.clone().unwrap_or_default()),
            ("method", verdict.method.to_owned()),
        ];
        let figures = &verdict.figures;
        for (name, cell) in [
            ("grundy", verdict.grundy.map(|grundy| grundy.to_string())),
            ("plies", verdict.plies.map(|plies| plies.to_string())),
            (columns::ENDING, columns::ending(figures.ending)),
            ("score", figures.score.map(|score| score.to_string())),
            ("value", figures.value.clone()),
            ("temperature", figures.temperature.clone()),
            ("cost", figures.cost.map(|cost| cost.to_string())),
        ] {
            columns.extend(cell.map(|cell| (name, cell)));
        }
        self.row(columns.iter().map(|(name, _)| name))?;
        self.row(columns.iter().map(|(_, value)| value))
    }

    fn suggestion(&mut self, suggestion: &SuggestionReport) -> io::Result<()> {
        self.row(["move", "outcome"])?;
        let text = suggestion.text.as_deref().unwrap_or_default();
        self.row([text, suggestion.outcome.as_str()])
    }

    fn review(&mut self, moves: &[Reviewed]) -> io::Result<()> {
        self.row(["move", "outcome", "mistake", "better", "player"])?;
        for judged in moves {
            let mistake = match judged.is_mistake {
                Some(true) => "yes",
                Some(false) => "no",
                None => "",
            };
            let better = judged.better.as_deref().unwrap_or_default();
            let (outcome, player) = (judged.outcome.as_str(), judged.player.to_string());
            self.row([&judged.text, outcome, mistake, better, &player])?;
        }
        Ok(())
    }

    fn critical(&mut self, words: &[CriticalWord]) -> io::Result<()> {
        self.row(["word", "keys", "core_words"])?;
        for word in words {
            let keys = word.keys.join("|");
            self.row([&word.word, &keys, &word.core_words.to_string()])?;
        }
        Ok(())
    }

    fn listing(&mut self, listing: &Listing) -> io::Result<()> {
        if listing.is_summary {
            let counts = listing.counts;
            self.row(["win", "loss", "draw", "unknown"])?;
            let counts = [counts.win, counts.loss, counts.draw, counts.unknown];
            return self.row(counts.map(|count| count.to_string()));
        }
        let extras = columns::filled_in(listing);
        self.cell(match listing.kind {
            RowKind::Moves => "move",
            RowKind::Starts => "position",
        })?;
        self.cell("outcome")?;
        self.row(extras.iter().map(|column| column.name))?;
        for row in listing.iter() {
            self.cell(&row.name)?;
            self.cell(row.outcome.as_str())?;
            self.row(extras.iter().map(|column| column.cell(&row)))?;
        }
        Ok(())
    }

    /// One table for every form of a win. A row with no move of the opponent holds the first move.
    fn strategy(&mut self, strategy: &StrategyReport) -> io::Result<()> {
        if let Some(PlanReport::Chances { chances }) = &strategy.plan {
            return self.chances(chances);
        }
        self.row(["step", "move", "reply", "next", "word"])?;
        for first in strategy.first.iter().chain(&strategy.further) {
            self.row(["", "", first, "", ""])?;
        }
        match &strategy.plan {
            Some(PlanReport::Pairs { pairs }) => {
                for [one, other] in pairs {
                    self.row(["", one, other, "", ""])?;
                    self.row(["", other, one, "", ""])?;
                }
            }
            Some(PlanReport::Words { words, groups }) if groups.is_empty() => {
                for word in words {
                    self.row(["", "", "", "", word])?;
                }
            }
            Some(PlanReport::Words { groups, .. }) => {
                for group in groups {
                    let reply = group.answer.as_deref().unwrap_or_default();
                    for word in &group.words {
                        self.row(["", &group.opponent, reply, "", word])?;
                    }
                }
            }
            Some(PlanReport::Tree(tree)) => self.tree(tree)?,
            Some(PlanReport::Chances { .. }) | None => {}
        }
        Ok(())
    }

    fn tree(&mut self, tree: &TreeReport) -> io::Result<()> {
        for (index, step) in tree.steps.iter().enumerate() {
            for reply in &step.replies {
                let next = match reply.next {
                    Some(next) => next.to_string(),
                    None if reply.is_cut => "cut".into(),
                    None => String::new(),
                };
                let answer = reply.answer.as_deref().unwrap_or_default();
                self.row([&index.to_string(), &reply.opponent, answer, &next, ""])?;
                for answer in &reply.further {
                    self.row([&index.to_string(), "", answer, &next, ""])?;
                }
            }
        }
        Ok(())
    }

    fn chances(&mut self, chances: &[Chance]) -> io::Result<()> {
        let has_sheets = chances.iter().any(|chance| !chance.punishments.is_empty());
        let columns = if has_sheets { 4 } else { 2 };
        self.row(&["after", "mistake", "reply", "words"][..columns])?;
        for chance in chances {
            let after = chance.after.as_deref().unwrap_or_default();
            for (index, mistake) in chance.mistakes.iter().enumerate() {
                let group = chance.punishments.get(index);
                let reply = group.and_then(|group| group.answer.as_deref());
                let words = group.map(|group| group.words.join(" ")).unwrap_or_default();
                self.row(&[after, mistake, reply.unwrap_or_default(), &words][..columns])?;
            }
        }
        Ok(())
    }
}
