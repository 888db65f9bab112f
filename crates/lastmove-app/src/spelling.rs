//! Messages name an option as the command line does, `--min-length`. Other doors respell that.

/// Replaces each option in a message by what `spell` makes of its field's name, such as
/// `min_length`. The user's own text stands in quotes, and is left alone.
pub fn respell(message: &str, spell: impl Fn(&str) -> String) -> String {
    let mut parts = Vec::new();
    for (index, part) in message.split('"').enumerate() {
        let is_quoted = index % 2 == 1;
        if is_quoted {
            parts.push(part.to_owned());
        } else {
            parts.push(respell_unquoted(part, &spell));
        }
    }
    parts.join("\"")
}

fn respell_unquoted(mut rest: &str, spell: &impl Fn(&str) -> String) -> String {
    let mut respelled = String::new();
    while let Some((before, after)) = rest.split_once("--") {
        respelled.push_str(before);
        let tail = after.trim_start_matches(|c: char| c.is_ascii_lowercase() || c == '-');
        let option = &after[..after.len() - tail.len()];
        let begins_word = !respelled.ends_with(char::is_alphanumeric);
        if begins_word && option.starts_with(char::is_alphabetic) {
            respelled.push_str(&spell(&option.replace('-', "_")));
        } else {
            respelled.push_str("--");
            respelled.push_str(option);
        }
        rest = tail;
    }
    respelled + rest
}

#[cfg(test)]
mod tests {
    use super::respell;

    #[test]
    fn options_are_respelled_and_the_users_text_is_not() {
        let message = r#"a--b.txt: left out "--keep"; --min-length changes that -- (--header)"#;
        assert_eq!(
            respell(message, |field| format!("`{field}`")),
            r#"a--b.txt: left out "--keep"; `min_length` changes that -- (`header`)"#
        );
    }
}
