//! Which heads may follow a tail.

use std::collections::{HashMap, HashSet};

use super::languages::LanguageRule;
use super::stated;
use crate::answer::{Message, Result};
use crate::collections::labels::tidy;
use crate::input::Input;
use crate::input::text::Text;

#[derive(Default)]
pub(super) struct Following {
    /// `None` if the list states its own keys.
    pub rule: Option<Box<dyn LanguageRule>>,
    /// For some keys, the further heads that a file allows after them.
    further: HashMap<String, Vec<String>>,
    /// The keys that some word begins with.
    pub heads: HashSet<String>,
}

impl Following {
    /// Reads lines of a tail and the further heads that it allows. Returns the file's notices.
    pub fn allow_further(&mut self, file: Input) -> Result<Vec<Message>> {
        let mut text = Text::decode(file)?;
        let mut idle = Vec::new();
        for line in text.lines() {
            let typed = line.split(|c: char| c.is_whitespace() || c == ',' || c == '|');
            let keys: Vec<String> = typed
                .filter(|key| !key.is_empty())
                .map(|key| self.fold(key))
                .collect();
            if keys.len() < 2 || keys.contains(&String::new()) {
                let cause =
                    "a line is a tail and then the heads that it allows too, as in \"c k q\"";
                return Err(text.error_in(line, cause));
            }
            let heads = &keys[1..];
            let is_idle = |head: &&String| !self.heads.contains(*head);
            idle.extend(heads.iter().filter(is_idle).cloned());
            let further = self.further.entry(keys[0].clone()).or_default();
            further.extend_from_slice(heads);
        }
        if let Some(example) = idle.first() {
            text.notice(format!(
                "no word begins with {} of its heads, such as \"{example}\"",
                idle.len()
            ));
        }
        Ok(text.notices)
    }

    /// A typed key, spelled as the keys are.
    pub fn fold(&self, typed: &str) -> String {
        let typed = tidy(typed);
        let Some(rule) = &self.rule else {
            return typed.into_owned();
        };
        let mut units = String::new();
        rule.split(&typed, &mut units);
        units.replace(' ', "")
    }

    /// By the rule or as the list states them, and then by the file. Each stands once.
    pub fn after(&self, tail: &str) -> Vec<String> {
        // The file speaks of the tail itself, or of each key that the list states for it.
        let named: Vec<String> = match self.rule {
            Some(_) => vec![tail.to_owned()],
            None => stated::keys_of(tail).map(String::from).collect(),
        };
        let further = named.iter().filter_map(|key| self.further.get(key));
        let mut more: Vec<String> = further.flatten().cloned().collect();
        let by_rule = self.rule.as_ref().and_then(|rule| rule.followers(tail));
        let mut keys = by_rule.unwrap_or(named);
        if !keys.iter().any(|key| self.heads.contains(key)) {
            more.extend(self.rule.as_ref().and_then(|rule| rule.fallback(tail)));
        }
        for key in more {
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        keys
    }
}
