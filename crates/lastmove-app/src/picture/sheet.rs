//! A cheat sheet as HTML, in alphabetical order and in columns, so that it prints on a page or two.

use std::collections::BTreeSet;

use lastmove::{Group, Plan, Strategy};

use crate::view::escape::xml;
use crate::view::sentences::{UNFAMILIAR, WORDS, count};

/// If the answers name more words than this between them, the words are listed once, apart.
const MOST_WORDS_BY_ANSWER: usize = 400;

/// `None` for a strategy that is not made of words.
pub fn write(strategy: &Strategy) -> Option<String> {
    let mut parts: Vec<(Option<&String>, &[Group])> = Vec::new();
    let mut words = BTreeSet::new();
    match &strategy.plan {
        Plan::Words {
            words: all, groups, ..
        } => {
            words.extend(all);
            parts.push((strategy.first.as_ref(), groups));
        }
        Plan::Chances(chances) => {
            for chance in chances {
                words.extend(chance.punishments.iter().flat_map(|group| &group.words));
                parts.push((chance.after.as_ref(), &chance.punishments));
            }
            parts.retain(|(_, groups)| !groups.is_empty());
        }
        _ => {}
    }
    if words.is_empty() {
        return None;
    }
    let groups = parts.iter().flat_map(|&(_, groups)| groups);
    let named: usize = groups.map(|group| group.words.len()).sum();
    let is_by_answer = (1..=MOST_WORDS_BY_ANSWER).contains(&named);

    let size = count(words.len(), WORDS);
    let player = strategy.player;
    let mut html = format!("<h2>The {player} player's cheat sheet: {size}</h2>\n");
    if matches!(strategy.plan, Plan::Chances(_)) {
        html += "<p>This player cannot force a win. These are the opponent's mistakes.</p>\n";
    }
    html += "<p>Each line has the opponent's move, then the answer.</p>\n";
    let width = if is_by_answer { "wide" } else { "narrow" };
    html += &format!("<ul class=\"{width}\">\n");
    for (first, groups) in parts {
        if let Some(first) = first {
            html += &format!("<li><h3>Begin with {}</h3></li>\n", xml(first));
        }
        for group in groups {
            let answer = xml(group.answer.as_deref().unwrap_or("(game over)"));
            html += &format!("<li>{} → <b>{answer}</b>", xml(&group.opponent));
            if is_by_answer {
                let words = Vec::from_iter(group.words.iter().map(|word| marked(word, strategy)));
                html += &format!(": {}", words.join(", "));
            }
            html += "</li>\n";
        }
    }
    html += "</ul>\n";
    if !is_by_answer || named > words.len() {
        html += "<h3>The game can end on these words</h3>\n<ul class=\"narrow\">\n";
        for word in words {
            html += &format!("<li>{}</li>\n", marked(word, strategy));
        }
        html += "</ul>\n";
    }
    if !strategy.unfamiliar.is_empty() {
        html += &format!("<p>{UNFAMILIAR}</p>\n");
    }
    if !strategy.is_complete {
        html += "<p>This is not the whole sheet: the search was stopped first.</p>\n";
    }
    Some(html)
}

fn marked(word: &String, strategy: &Strategy) -> String {
    let is_unfamiliar = strategy.unfamiliar.binary_search(word).is_ok();
    format!("{}{}", xml(word), if is_unfamiliar { "*" } else { "" })
}
