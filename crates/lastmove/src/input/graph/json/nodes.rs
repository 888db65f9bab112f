//! The nodes of node-link JSON, and which of them the end of a link means.

use hashbrown::{HashMap, HashSet};

use crate::answer::quote;
use crate::input::graph::builder::{Builder, Label};
use crate::input::graph::numbers::whole_number;
use crate::input::json::value::Json;

/// What a node's label may be called, in order of preference. Links refer to the first two.
const ID_NAMES: [&str; 4] = ["id", "key", "name", "label"];

#[derive(Default)]
pub(super) struct Nodes<'a> {
    /// In the order of the array.
    labels: Vec<Label>,
    /// The id that gave each label.
    ids: HashMap<Label, Json<'a>>,
    /// The labels that are whole numbers.
    numbers: HashSet<u64>,
    /// Some node has what links refer to, and not only a name to show.
    has_ids: bool,
    /// The first node that has the label of another.
    twin: Option<Json<'a>>,
    /// A whole number at the end of a link is no label, but a place in the array from 0, as D3 allows.
    is_by_index: bool,
    pub has_floats: bool,
}

impl<'a> Nodes<'a> {
    /// A node without a name is called by its place.
    pub fn add(&mut self, node: Json<'a>, graph: &mut Builder) -> Result<(), String> {
        let id = id_of(node);
        let label = match id {
            Some(id) => self.spell(id, graph)?,
            None => self.labels.len() as Label,
        };
        graph.lone.push(label);
        self.labels.push(label);
        self.numbers
            .extend(whole_number(&graph.text_of(label)).map(u64::from));
        self.has_ids |= !node.is_object() || node.member(&ID_NAMES[..2]).is_some();
        let Some((id, earlier)) = id.and_then(|id| Some((id, self.ids.insert(label, id)?))) else {
            return Ok(());
        };
        if earlier.0 != id.0 {
            let (earlier, id) = (quote(earlier.0), quote(id.0));
            return Err(format!(
                "the nodes {earlier} and {id} would be one vertex; rename one"
            ));
        }
        self.twin.get_or_insert(id);
        Ok(())
    }

    /// Decides what the numbers among the links' `ends` mean. Fails, with a node and a cause, if
    /// they would tell apart two nodes that have one label.
    pub fn settle<'b>(
        &mut self,
        ends: impl Iterator<Item = Json<'b>>,
    ) -> Result<(), (Json<'a>, String)> {
        if self.labels.is_empty() {
            return Ok(());
        }
        let (mut has_numbers, mut are_labels, mut are_indices) = (false, true, true);
        for number in ends.filter_map(index_of) {
            has_numbers = true;
            are_labels &= self.numbers.contains(&number);
            are_indices &= self.at(number).is_some();
        }
        self.is_by_index = has_numbers
            && match (are_labels, are_indices) {
                (true, true) => !self.has_ids,
                // Among names, a number that fits no node is a wrong index, and not a new vertex.
                (false, false) => self.numbers.is_empty(),
                (_, by_index) => by_index,
            };
        match self.twin.filter(|_| self.is_by_index) {
            Some(id) => Err((
                id,
                format!("two nodes are called {}; rename one", quote(&id.text())),
            )),
            None => Ok(()),
        }
    }

    /// The vertex that the end of a link means.
    pub fn label_of(&mut self, end: Json, graph: &mut Builder) -> Result<Label, String> {
        match index_of(end).filter(|_| self.is_by_index) {
            Some(index) => self
                .at(index)
                .ok_or_else(|| format!("there is no node number {index}")),
            // D3 writes the whole node in place of its id.
            None => self.spell(id_of(end).unwrap_or(end), graph),
        }
    }

    pub fn at(&self, index: u64) -> Option<Label> {
        self.labels.get(usize::try_from(index).ok()?).copied()
    }

    fn spell(&mut self, id: Json, graph: &mut Builder) -> Result<Label, String> {
        if id.is_object() || id.0 == "null" {
            return Err("a vertex must be named by a string, a number or an array".into());
        }
        self.has_floats |= id.is_float();
        Ok(graph.label(&id.text()))
    }
}

/// What names a node. One that is not an object names itself.
fn id_of(node: Json) -> Option<Json> {
    if node.is_object() {
        node.member(&ID_NAMES)
    } else {
        Some(node)
    }
}

fn index_of(end: Json) -> Option<u64> {
    whole_number(end.0).map(u64::from)
}
