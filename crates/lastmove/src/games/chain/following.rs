//! Which heads may follow a tail.

use std::collections::{HashMap, HashSet};

use super::languages::LanguageRule;
use super::stated;
use crate::answer::{Message, Result};
use crate::collections::labels::tidy;
use crate::input::Input;
use crate::input::text::Text;

pub(super) struct Following {
    /// `None` if the list states its own keys.
    pub rule: Option<Box<dyn LanguageRule>>,
    /// For some keys, the further heads that a file allows after them.
    further: HashMap<String, Vec<String>>,
    /// The keys that some word begins with.
    pub heads: HashSet<String>,
}

impl Following {
    pub fn new(rule: Option<Box<dyn LanguageRule>>) -> Self {
        Self {
            rule,
            further: HashMap::new(),
            heads: HashSet::new(),
        }
    }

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
                return Err(text.error_in(
                    line,
                    "a line is a tail and then the heads that it allows too, as in \"c k q\"",
                ));
            }
            idle.extend(
                keys[1..]
                    .iter()
                    .filter(|head| !self.heads.contains(*head))
                    .cloned(),
            );
            self.further
                .entry(keys[0].clone())
                .or_default()
                .extend_from_slice(&keys[1..]);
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
        let mut keys = match &self.rule {
            Some(rule) => rule
                .followers(tail)
                .unwrap_or_else(|| vec![tail.to_owned()]),
            None => stated::keys_of(tail).map(String::from).collect(),
        };
        let named = if self.rule.is_some() {
            vec![tail.to_owned()]
        } else {
            keys.clone()
        };
        let mut more: Vec<String> = named
            .iter()
            .filter_map(|key| self.further.get(key))
            .flatten()
            .cloned()
            .collect();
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
