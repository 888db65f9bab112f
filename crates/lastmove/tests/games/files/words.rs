//! Word lists in every format.

use lastmove::{Chain, Ghost, Input, WordFormat, WordList};

use super::samples::{LISTS, saved_forms, words};

#[test]
fn word_lists_as_people_keep_them() {
    for &(name, text) in LISTS {
        for bytes in saved_forms(text) {
            let list = WordList::read(Input::new(name, bytes));
            assert_eq!(words(list), "café pear plum", "{text}");
        }
    }
}

#[test]
fn the_first_entry_of_a_sorted_list_is_no_heading() {
    let names = "Abu_al_Khasib Accra Aden Agra Ahvaz Akron Albany Aleppo Algiers Almaty";
    for first in ["A", "a", "06", "6th of October City"] {
        let rest = names.split(' ').map(|name| name.replace('_', " "));
        let entries = Vec::from_iter([first.to_owned()].into_iter().chain(rest));
        let list = WordList::read(Input::new("words", entries.join("\n"))).unwrap();
        assert_eq!(list.iter().count(), entries.len(), "{first}");
        assert!(Chain::new(list).solver().is_ok(), "{first}");
    }
}

#[test]
fn a_column_is_picked_by_name() {
    let column = |name| {
        let input = Input::new("t", "en,fr\ncat,chat\n");
        words(WordList::read_with(
            input,
            Some(WordFormat::Csv),
            Some(name),
        ))
    };
    assert_eq!(column("FR"), "chat");
    assert_eq!(
        column("de"),
        "t: there is no column \"de\"; the first row has \"en\", \"fr\""
    );
}

#[test]
fn words_are_excluded_in_any_letter_case() {
    let list = WordList::new(["Cat", "dog"]).exclude(&WordList::new(["cat"]));
    assert!(list.iter().eq(["dog"]));
}

#[test]
fn a_doubtful_first_word_is_refused_only_where_it_would_be_played() {
    let list = || WordList::read(Input::new("w.txt", "word\ncats\n")).unwrap();
    let refusal = Ghost::new(list()).solver().err().unwrap().to_string();
    assert!(refusal.contains("`header` yes"), "{refusal}");
    assert!(
        Ghost::new(list().exclude(&WordList::new(["word"])))
            .solver()
            .is_ok()
    );
}

#[test]
fn formats_have_the_names_of_the_manual() {
    let names: [(WordFormat, &[&str]); 7] = [
        (WordFormat::Lines, &["lines"]),
        (WordFormat::Csv, &["csv", "tsv"]),
        (WordFormat::Json, &["json"]),
        (WordFormat::Hunspell, &["hunspell", "dic"]),
        (WordFormat::Glossary, &["glossary"]),
        (WordFormat::Separated, &["separated"]),
        (WordFormat::Cedict, &["cedict"]),
    ];
    for (format, names) in names {
        assert_eq!(serde_json::to_value(&format).unwrap(), names[0]);
        for &name in names {
            let parsed: WordFormat = serde_json::from_value(name.into()).unwrap();
            assert_eq!(parsed, format);
        }
    }
}
