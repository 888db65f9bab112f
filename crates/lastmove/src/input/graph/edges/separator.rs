//! Whether the ends of an edge stand between spaces, or between commas, semicolons or tabs.

use crate::input::graph::format::GraphFormat;
use crate::input::table::fields::is_number;
use crate::input::table::rows::Separator;
use crate::input::table::sample::{Candidate, likeliest_separator, sample_lines};
use crate::input::text::Text;

pub(super) fn choose_separator(text: &Text, format: GraphFormat) -> Separator {
    let lines = sample_lines(text);
    let candidate = likeliest_separator(&lines);
    let is_table = format == GraphFormat::Csv && candidate.lines > 0;
    if !is_table && spaces_fit_better(&lines, candidate) {
        Separator::Spaces
    } else {
        Separator::Byte(candidate.byte)
    }
}

fn spaces_fit_better(lines: &[&str], candidate: Candidate) -> bool {
    let count = |test: &dyn Fn(&str) -> bool| lines.iter().filter(|line| test(line)).count();
    let mark = char::from(candidate.byte);
    let only_spaced = count(&|line| !line.contains(mark) && line.contains([' ', '\t']));
    // Tabs are as good as spaces, unless they enclose a label with spaces or an empty field.
    if mark == '\t' && count(&has_spaces_between_tabs) == 0 {
        return only_spaced > 0 || count(&|line| line.contains("\t\t")) == 0;
    }
    if mark == ',' && count(&has_commas_inside_fields) * 2 > candidate.lines {
        return true;
    }
    candidate.lines == 0 || only_spaced > candidate.lines
}

fn has_spaces_between_tabs(line: &str) -> bool {
    line.contains('\t') && line.split('\t').any(|field| field.trim().contains(' '))
}

/// "1,1 1,2" joins two cells of a grid, and "a b 0,5" has a decimal comma.
fn has_commas_inside_fields(line: &str) -> bool {
    let is_cell = |field: &str| field.trim_matches(',').contains(',');
    let commas = |field: &str| field.matches(',').count();
    let fields: Vec<_> = line.split_whitespace().collect();
    match fields[..] {
        [a, b] => is_cell(a) && is_cell(b) && commas(a) == commas(b),
        [a, b, weight] => commas(a) == 0 && commas(b) == 0 && is_number(weight),
        _ => false,
    }
}
