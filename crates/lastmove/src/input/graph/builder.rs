//! Collects labels and edges from any format.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::attributes::{self, Attributes};
use super::numbers::{NUMBER_LIMIT, plain_number, whole_number};
use crate::answer::Message;
use crate::answer::count;
use crate::collections::labels::{tidy, trim};
use crate::collections::numbering::Interner;

/// What a format means by two opposite entries, where edges have no direction.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Listing {
    /// Two parallel edges.
    #[default]
    Once,
    /// It does not say.
    Rows,
    /// One edge, if all edges are listed so.
    OnceOrTwice,
    /// One edge.
    Neighbours,
    /// One edge. If all are listed so, it does not say whether they have a direction.
    Matrix,
}

/// A label while it is being read: a plain number, or `NUMBER_LIMIT` plus the index of a text.
pub(super) type Label = u32;

#[derive(Debug, Default)]
pub(super) struct Builder {
    pub texts: Interner,
    pub edges: Vec<[Label; 2]>,
    /// Vertices that were named outside an edge. They may be in edges too.
    pub lone: Vec<Label>,
    /// What the format says, if it says.
    pub directed: Option<bool>,
    pub listing: Listing,
    /// The ends are written in an order, which the user can take for a direction.
    pub has_ordered_ends: bool,
    /// `None` unless they are to be kept. Edges past its end have none.
    pub attributes: Option<Vec<Attributes>>,
    /// In a table, the attribute that the column after the ends gives.
    pub third_column: Option<String>,
    /// The first name that lost spaces, in a format where they count.
    pub trimmed: Option<String>,

    pub notices: Vec<Message>,
}

impl Builder {
    pub fn label(&mut self, text: &str) -> Label {
        match plain_number(text) {
            Some(number) => number,
            None => NUMBER_LIMIT + self.texts.intern(text),
        }
    }

    pub fn text_of(&self, label: Label) -> Cow<'_, str> {
        match label.checked_sub(NUMBER_LIMIT) {
            Some(index) => self.texts.items.get(index as usize).into(),
            None => label.to_string().into(),
        }
    }

    /// The label of a text that was read, unless that is a plain number.
    pub fn find_text(&self, text: &str) -> Option<Label> {
        self.texts.find(text).map(|index| NUMBER_LIMIT + index)
    }

    /// How many distinct labels are not plain numbers.
    pub fn text_count(&self) -> usize {
        self.texts.items.len()
    }

    pub fn notice(&mut self, sentence: impl Into<Message>) {
        self.notices.push(sentence.into());
    }

    /// Adds so many numbered vertices. They count from 0 if the file names that one, and else from 1.
    pub fn add_numbers(&mut self, vertices: u32) -> Result<(), String> {
        let has_zero = self.labels().any(|label| label == 0);
        let first = if has_zero { 0 } else { 1 };
        let largest = self.labels().max().unwrap_or(0);
        if largest >= first + vertices {
            return Err(format!(
                "this line promises {}, numbered from {first}, but the file names vertex {largest}",
                count(vertices as usize, "vertex", "vertices")
            ));
        }
        if !has_zero && largest < vertices {
            self.notice(format!(
                "neither 0 nor {vertices} is in an edge; took the vertices to be 1 to {vertices}"
            ));
        }
        self.lone.extend(first..first + vertices);
        Ok(())
    }

    pub fn add_vertex(&mut self, text: &str) {
        let label = self.label(text);
        self.lone.push(label);
    }

    /// A name without the spaces around it, from a format in which those make another name.
    pub fn tidied<'a>(&mut self, name: &'a str) -> Cow<'a, str> {
        if self.trimmed.is_none() && trim(name) != name {
            self.trimmed = Some(name.to_owned());
        }
        tidy(name)
    }

    /// The labels that are not plain numbers.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.texts.items.iter()
    }

    pub fn add_edge(&mut self, from: &str, to: &str) {
        let edge = [self.label(from), self.label(to)];
        self.edges.push(edge);
    }

    /// Gives the last edge its attributes. They are not even worked out unless they are kept.
    #[inline]
    pub fn describe_edge(&mut self, attributes: impl FnOnce() -> Attributes) {
        if let Some(own) = self.last_attributes() {
            *own = attributes();
        }
    }

    pub fn set_attribute(&mut self, name: &str, value: &str) {
        if let Some(own) = self.last_attributes() {
            attributes::set(own, name, value);
        }
    }

    /// Gives the last edge the colour that a program has drawn it in. Black says nothing.
    pub fn set_drawn_colour(&mut self, code: &str) {
        if code != "#000000" {
            self.set_attribute("color", code);
        }
    }

    fn last_attributes(&mut self) -> Option<&mut Attributes> {
        let all = self.attributes.as_mut()?;
        all.resize_with(self.edges.len(), Attributes::new);
        all.last_mut()
    }

    /// Those of each edge, if they are kept.
    pub fn take_attributes(&mut self) -> Option<Vec<Attributes>> {
        self.last_attributes();
        self.attributes.take()
    }

    /// Records that an edge is directed or not, and refuses a graph that has both kinds.
    pub fn state_direction(&mut self, directed: bool) -> Result<(), &'static str> {
        if self.directed == Some(!directed) {
            return Err("mixed graphs, with both directed and undirected edges, are not supported");
        }
        self.directed = Some(directed);
        Ok(())
    }

    /// Leaves one of each bundle of parallel edges. If `both_ways`, their direction does not count.
    pub fn merge_parallel_edges(&mut self, both_ways: bool) {
        if both_ways {
            for ends in &mut self.edges {
                ends.sort_unstable();
            }
        }
        if let Some(all) = self.take_attributes() {
            // The last of a bundle describes it.
            let bundles = BTreeMap::from_iter(self.edges.iter().copied().zip(all));
            self.attributes = Some(bundles.into_values().collect());
        }
        self.edges.sort_unstable();
        self.edges.dedup();
    }

    /// Each label, as often as it was read.
    pub fn labels(&self) -> impl Iterator<Item = Label> {
        self.edges.as_flattened().iter().chain(&self.lone).copied()
    }

    /// Each label once, ascending.
    pub fn distinct_labels(&self) -> Vec<Label> {
        let mut labels: Vec<Label> = self.labels().collect();
        labels.sort_unstable();
        labels.dedup();
        labels
    }

    /// Gives the vertices these names in place of their ids, unless two would get the same.
    pub fn name_vertices(&mut self, names: &HashMap<Label, String>) {
        let labels = self.distinct_labels();
        let name_of = |label: &Label| {
            names
                .get(label)
                .map_or_else(|| self.text_of(*label), Into::into)
        };
        let distinct = HashSet::<_>::from_iter(labels.iter().map(name_of));
        if distinct.len() == labels.len() && !distinct.contains("") {
            self.rename(|label, _| names.get(&label).cloned());
        } else {
            self.notice(
                "the labels do not tell the vertices apart, so they are called by their ids",
            );
        }
    }

    /// Makes 2.0 the vertex 2, where others are integers or numpy has written them as 2.000e+00.
    pub fn merge_whole_floats(&mut self) {
        let floats = || {
            self.texts()
                .filter(|text| text.contains('.') && whole_number(text).is_some())
        };
        let has_integers = || self.labels().any(|label| label < NUMBER_LIMIT);
        if floats()
            .next()
            .is_some_and(|first| first.contains('e') || has_integers())
        {
            let as_integer = |text: &str| whole_number(text).filter(|_| text.contains('.'));
            self.rename(|_, text| Some(as_integer(text)?.to_string()));
        }
    }

    /// Forgets the texts that no edge and no vertex has any more.
    pub fn drop_unused_labels(&mut self) {
        self.rename(|_, _| None);
    }

    /// `new_text` is given each label and its text, and gives `None` to keep that.
    pub fn rename(&mut self, new_text: impl Fn(Label, &str) -> Option<String>) {
        let mut renamed = Self::default();
        let mut new_labels = hashbrown::HashMap::new();
        for label in self.labels() {
            new_labels.entry(label).or_insert_with(|| {
                let text = self.text_of(label);
                renamed.label(new_text(label, &text).as_deref().unwrap_or(&text))
            });
        }
        self.texts = renamed.texts;
        for label in self
            .edges
            .as_flattened_mut()
            .iter_mut()
            .chain(&mut self.lone)
        {
            *label = new_labels[&*label];
        }
    }
}
