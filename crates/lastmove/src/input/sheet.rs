//! Excel and OpenDocument workbooks. A sheet becomes CSV, with a line for each of its rows.

use std::io::Cursor;

use calamine::{Data, Range, Reader, Sheet, SheetType, SheetVisible};

use super::decision::{Clue, Decision};
use super::limits::{MAX_BYTES, TOO_LARGE};
use super::table::fields::column_key;
use crate::answer::{Message, quote};

const ZIP_MAGIC: &[u8] = b"PK\x03\x04";

/// Microsoft's older compound files.
const COMPOUND_MAGIC: &[u8] = b"\xd0\xcf\x11\xe0";

/// The names of sheets that only explain the others.
const NOTES: [&str; 6] = ["readme", "notes", "about", "info", "instructions", "legend"];

pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP_MAGIC) || bytes.starts_with(COMPOUND_MAGIC)
}

/// The sheet of this name or number, or else the only one that shows anything but notes.
pub(super) fn to_csv(
    bytes: &[u8],
    wanted: Option<&str>,
    has_options: bool,
) -> Result<String, Message> {
    check_unpacked_size(bytes)?;
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| {
        "this is a zip archive or an office document, but no workbook that can be opened; \
         unpack it, or save the table as CSV"
    })?;
    let sheets = workbook.sheets_metadata().to_vec();
    let mut read = |name: &str| {
        let refuse = |cause| format!("the sheet {} cannot be read: {cause}", quote(name));
        let cells = workbook
            .worksheet_range(name)
            .map_err(|error| refuse(error.to_string()))?;
        let formulas = workbook.worksheet_formula(name).unwrap_or_default();
        match lacks_values(&cells, &formulas) {
            true => Err(refuse(
                "its formulas have no values; open it and save it again".into(),
            )),
            false => Ok(cells),
        }
    };
    if let Some(wanted) = wanted {
        let names = Vec::from_iter(sheets.iter().map(|sheet| sheet.name.as_str()));
        return write_rows(&read(find_sheet(&names, wanted)?)?);
    }
    let is_shown =
        |sheet: &Sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet;
    let mut filled = Vec::new();
    for sheet in sheets.iter().filter(|sheet| is_shown(sheet)) {
        let cells = read(&sheet.name)?;
        if cells.used_cells().next().is_some() {
            filled.push((&sheet.name, cells));
        }
    }
    if filled.is_empty() {
        return Err("all its sheets are empty".into());
    }
    let mut decision = Decision::about("the workbook");
    for (name, cells) in filled {
        let clue = match NOTES.contains(&column_key(name).as_str()) {
            true => Clue::Likely,
            false => Clue::Stated,
        };
        let description = format!("its sheet {}", quote(name));
        decision = decision.or(cells, clue, &description, &format!("sheet={name}"));
    }
    write_rows(&decision.choose(has_options)?.0)
}

fn check_unpacked_size(bytes: &[u8]) -> Result<(), &'static str> {
    let archive = zip::ZipArchive::new(Cursor::new(bytes)).ok();
    match archive.and_then(|archive| archive.decompressed_size()) {
        Some(size) if size > MAX_BYTES as u128 => Err(TOO_LARGE),
        _ => Ok(()),
    }
}

/// Programs that write formulas leave it to the spreadsheet to work them out.
fn lacks_values(cells: &Range<Data>, formulas: &Range<String>) -> bool {
    let (top, left) = formulas.start().unwrap_or_default();
    let value_at = |(row, column, _)| cells.get_value((top + row as u32, left + column as u32));
    let mut values = formulas.used_cells().map(value_at).peekable();
    values.peek().is_some() && values.all(|value| value.is_none_or(|value| *value == Data::Empty))
}

fn find_sheet<'a>(names: &[&'a str], wanted: &str) -> Result<&'a str, String> {
    let is_wanted = |name: &&&str| name.to_lowercase() == wanted.to_lowercase();
    let by_number = || names.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
    let found = names.iter().find(is_wanted).or_else(by_number);
    found.copied().ok_or_else(|| {
        let names = Vec::from_iter(names.iter().map(|name| quote(name))).join(", ");
        format!("there is no sheet {}; it has {names}", quote(wanted))
    })
}

fn write_rows(cells: &Range<Data>) -> Result<String, Message> {
    let (top, left) = cells.start().unwrap_or_default();
    let mut csv = "\n".repeat(top as usize);
    for row in cells.rows() {
        csv += &",".repeat(left as usize);
        for cell in row {
            write_cell(&cell.to_string(), &mut csv);
            csv.push(',');
            // One shared string may stand in any number of cells.
            if csv.len() > MAX_BYTES {
                return Err(TOO_LARGE.into());
            }
        }
        csv.truncate(csv.trim_end_matches(',').len());
        csv.push('\n');
    }
    Ok(csv)
}

fn write_cell(cell: &str, csv: &mut String) {
    let cell = cell.replace("\r\n", " ").replace(['\n', '\r'], " ");
    let is_comment = cell.starts_with("# ") && (csv.is_empty() || csv.ends_with('\n'));
    if cell.contains([',', '"', '#', '%', '/']) && !is_comment {
        *csv += &format!("\"{}\"", cell.replace('"', "\"\""));
    } else {
        *csv += &cell;
    }
}
