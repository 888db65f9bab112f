//! The nodes of node-link JSON, and which of them the end of a link means.

use std::collections::HashMap;

use serde_json::Value;

use crate::answer::quote;
use crate::input::graph::builder::{Builder, Label};

/// What a node's label may be called, in order of preference. Links refer to the first two.
const ID_NAMES: [&str; 4] = ["id", "key", "name", "label"];

/// From here on, a float no longer holds every whole number.
const INEXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// What the links show, before any is added.
#[derive(Default)]
pub(super) struct Survey {
    /// The ends that are whole numbers from 0.
    numbers: Vec<u64>,
    /// Some end or id is written as an integer, so that 1.0 is spelled 1.
    has_integers: bool,
}

impl Survey {
    pub fn see_end(&mut self, end: &Value) {
        self.see_id(end);
        self.numbers.extend(whole_number(end));
    }

    pub fn see_id(&mut self, id: &Value) {
        self.has_integers |= id.is_i64() || id.is_u64();
    }
}

#[derive(Default)]
pub(super) struct Nodes {
    survey: Survey,
    /// In the order of the array.
    labels: Vec<Label>,
    /// The id that gave each label, as JSON.
    ids: HashMap<Label, String>,
    /// The first label that two nodes have, and its offset.
    twin: Option<(String, usize)>,
    /// A whole number at the end of a link is no label, but a place in the array from 0, as D3 allows.
    is_by_index: bool,
}

impl Nodes {
    pub fn new(survey: Survey) -> Self {
        Self {
            survey,
            ..Self::default()
        }
    }

    /// Adds the node that stands at an offset. One without a name is called by its place.
    pub fn add(&mut self, node: &Value, at: usize, graph: &mut Builder) -> Result<(), String> {
        let place = Value::from(self.labels.len());
        let id = id_of(node).unwrap_or(&place);
        let spelled = self.spell(id, graph)?;
        let label = graph.label(&spelled);
        graph.lone.push(label);
        self.labels.push(label);
        // 1 and 1.0 are one id, but 1 and "1" are two.
        let written = if id.is_number() {
            spelled.clone()
        } else {
            id.to_string()
        };
        match self.ids.insert(label, written.clone()) {
            Some(earlier) if earlier != written => Err(format!(
                "the nodes {} and {} would be one vertex; rename one",
                quote(&earlier),
                quote(&written)
            )),
            Some(_) => {
                self.twin.get_or_insert((spelled, at));
                Ok(())
            }
            None => Ok(()),
        }
    }

    /// Decides what numbers mean, once all nodes are added. Fails, with an offset and a cause, if
    /// links would tell apart two nodes that have one label.
    pub fn settle(&mut self, has_ids: bool, graph: &mut Builder) -> Result<(), (usize, String)> {
        let numbers = &self.survey.numbers;
        if self.labels.is_empty() || numbers.is_empty() {
            return Ok(());
        }
        // For each number, the node that has it as its label, if there is one.
        let named: Vec<Option<Label>> = numbers
            .iter()
            .map(|&number| self.node_labelled(number, graph))
            .collect();
        let are_labels = named.iter().all(Option::is_some);
        let are_indices = numbers.iter().all(|&number| self.at(number).is_some());

        let is_by_index = match (are_labels, are_indices) {
            (true, true) => !has_ids,
            // Among names, a number that fits no node is a wrong index, and not a new vertex.
            (false, false) => self.ids.values().all(|id| !is_numeral(id)),
            (_, by_index) => by_index,
        };
        if !is_by_index {
            return Ok(());
        }
        let mut both = numbers.iter().zip(&named);
        let is_ambiguous = both.any(|(&number, &node)| node.is_some() && node != self.at(number));

        if let Some((label, at)) = &self.twin {
            let label = quote(label);
            return Err((*at, format!("two nodes are called {label}; rename one")));
        }
        self.is_by_index = true;
        if is_ambiguous {
            let notice = "read the numbers in the links as places in the array of nodes, from 0; \
                          put them in quotes if they are names";
            graph.notice(notice);
        }
        Ok(())
    }

    /// The vertex that the end of a link means.
    pub fn label_of(&self, end: &Value, graph: &mut Builder) -> Result<Label, String> {
        if self.is_by_index
            && let Some(index) = whole_number(end)
        {
            let node = self.at(index);
            return node.ok_or_else(|| format!("there is no node number {index}"));
        }
        // D3 writes the whole node in place of its id.
        let spelled = self.spell(id_of(end).unwrap_or(end), graph)?;
        Ok(graph.label(&spelled))
    }

    fn at(&self, index: u64) -> Option<Label> {
        self.labels.get(usize::try_from(index).ok()?).copied()
    }

    fn node_labelled(&self, number: u64, graph: &Builder) -> Option<Label> {
        let spellings = [number.to_string(), format!("{number}.0")];
        let mut labels = spellings.iter().filter_map(|text| graph.find(text));
        labels.find(|label| self.ids.contains_key(label))
    }

    /// Strings stand for themselves; numbers and tuples are spelled as compact JSON.
    fn spell(&self, id: &Value, graph: &mut Builder) -> Result<String, String> {
        match id {
            Value::String(id) => Ok(graph.tidied(id).into_owned()),
            Value::Null | Value::Object(_) => {
                Err("a vertex must be named by a string, a number or an array".into())
            }
            Value::Number(number) if number.is_f64() => {
                let value = number.as_f64().unwrap_or_default();
                if value.abs() >= INEXACT {
                    Err("this number is too long to name a vertex; put it in quotes".into())
                } else if self.survey.has_integers && value.fract() == 0.0 {
                    Ok((value as i64).to_string())
                } else {
                    Ok(id.to_string())
                }
            }
            _ => Ok(id.to_string()),
        }
    }
}

/// What names a node. One that is not an object names itself.
pub(super) fn id_of(node: &Value) -> Option<&Value> {
    if !node.is_object() {
        return Some(node);
    }
    ID_NAMES.iter().find_map(|name| node.get(name))
}

/// Whether a node has something that links refer to, and not only a name to show.
pub(super) fn has_id(node: &Value) -> bool {
    !node.is_object() || ID_NAMES[..2].iter().any(|name| node.get(name).is_some())
}

/// The value of 3 or 3.0.
fn whole_number(value: &Value) -> Option<u64> {
    let is_whole = |float: &f64| (0.0..INEXACT).contains(float) && float.fract() == 0.0;
    let float = value.as_f64().filter(is_whole);
    value.as_u64().or(float.map(|float| float as u64))
}

/// Whether an id, as JSON, is a number or a string that holds one.
fn is_numeral(id: &str) -> bool {
    id.trim_matches('"').parse::<f64>().is_ok()
}
