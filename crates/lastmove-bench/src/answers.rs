//! Finds the answer in what a program prints, in a form that two programs can share.

use serde_json::Value;

pub type Reader = fn(&str) -> String;

fn json(output: &str) -> Value {
    serde_json::from_str(output).unwrap_or_default()
}

pub fn none(_output: &str) -> String {
    "-".into()
}

pub fn whole(output: &str) -> String {
    output.trim().into()
}

pub fn first_word(output: &str) -> String {
    output.split_whitespace().next().unwrap_or_default().into()
}

pub fn outcome(output: &str) -> String {
    json(output)["outcome"].as_str().unwrap_or_default().into()
}

pub fn score(output: &str) -> String {
    json(output)["score"].to_string()
}

pub fn wins(output: &str) -> String {
    json(output)["counts"]["win"].to_string()
}

pub fn open_words(output: &str) -> String {
    format!("{} open", json(output)["counts"]["unknown"])
}

pub fn winning_and_open_words(output: &str) -> String {
    format!("{} win, {}", wins(output), open_words(output))
}

pub fn winning_letters(output: &str) -> String {
    let answer = json(output);
    let moves = answer["moves"].as_array().into_iter().flatten();
    moves
        .filter(|row| row["outcome"] == "win")
        .filter_map(|row| row["move"].as_str())
        .collect()
}

pub fn grundy(output: &str) -> String {
    json(output)["grundy"].to_string()
}

pub fn period(output: &str) -> String {
    let found = &json(output)["period"];
    format!("{}, {}", found["preperiod"], found["period"])
}

pub fn chain_cpp_open_words(output: &str) -> String {
    let mut fields = output.split(' ');
    let count = fields.find_map(|field| field.strip_prefix("open="));
    format!("{} open", count.unwrap_or_default())
}

pub fn ogsolve_grundy(output: &str) -> String {
    value_of("nimber of", output).unwrap_or_default().into()
}

pub fn igsolve_grundy(output: &str) -> String {
    value_of("Nimber of", output).unwrap_or_default().into()
}

/// The word after the first colon that follows `label`.
fn value_of<'a>(label: &str, output: &'a str) -> Option<&'a str> {
    let (_, after_label) = output.split_once(label)?;
    let (_, after_colon) = after_label.split_once(':')?;
    after_colon.split_whitespace().next()
}
