//! A strategy as a tree of answers, whose branches may meet.

use std::cmp::Reverse;

use lastmove::{Chance, Plan, Reply, Step, Strategy};

use crate::picture::figure::{Body, Diagram, Edge, Figure, Node, NodeKind, Stroke};
use crate::view::sentences::{WORDS, count};

/// A step whose replies would make more edges than this is cut.
const MOST_EDGES: usize = 100;

/// `None` where there is no strategy to draw.
pub fn of_strategy(strategy: &Strategy, position: &str) -> Option<Figure> {
    if let Plan::Chances(chances) = &strategy.plan {
        return Some(of_chances(strategy, chances, position));
    }
    let (Plan::Words { steps, .. } | Plan::Tree { steps, .. }) = &strategy.plan else {
        return None;
    };
    if steps.is_empty() {
        return None;
    }
    let mut tree = AnswerTree::new(position, strategy.first.as_deref(), steps.len());
    for (index, step) in steps.iter().enumerate() {
        tree.add_step(index, step);
    }
    let mut notes = vec![caption(strategy)];
    if tree.is_cut || !strategy.is_complete {
        notes.push("Cut to the moves nearest to the position; a later one shows more.".into());
    }
    let diagram = Diagram::in_layers(tree.nodes, tree.edges);
    Some(Figure::new(Body::Diagram(diagram), notes))
}

/// The opponent's mistakes, each with the answer that punishes it.
fn of_chances(strategy: &Strategy, chances: &[Chance], position: &str) -> Figure {
    let mut nodes = vec![Node::of_position(position, NodeKind::Step).here(true)];
    let mut edges = Vec::new();
    let mut add = |from: usize, node: Node| {
        edges.push(Edge::new(from, nodes.len(), Stroke::Plain));
        nodes.push(node);
        nodes.len() - 1
    };
    // The moves that leave the most ways to go wrong come first.
    let mut chances: Vec<&Chance> = chances.iter().collect();
    chances.sort_by_key(|chance| Reverse(chance.mistakes.len()));
    let mut room = MOST_EDGES;
    for chance in &chances {
        if room == 0 || chance.punishments.is_empty() {
            continue;
        }
        let from = match &chance.after {
            Some(after) => add(0, Node::new(after, NodeKind::Step)),
            None => 0,
        };
        for group in chance.punishments.iter().take(room) {
            let answer = group.answer.as_deref().unwrap_or("(game over)");
            let mut node = Node::new(answer, NodeKind::Cut);
            node.cues.push(group.opponent.clone());
            node.detail = count(group.words.len(), WORDS);
            if let [word] = &group.words[..] {
                node.kind = NodeKind::Word;
                node.detail = format!("→ {word}");
            }
            add(from, node);
        }
        room = room.saturating_sub(chance.punishments.len());
    }
    let mut notes = vec![format!(
        "The {} player cannot force a win. Each box has a mistake of the opponent, then the \
         answer.",
        strategy.player
    )];
    let mistakes: usize = chances.iter().map(|chance| chance.mistakes.len()).sum();
    let shown = MOST_EDGES - room;
    if mistakes > shown {
        notes.push(format!("Cut to {shown} of {mistakes} mistakes."));
    }
    Figure::new(Body::Diagram(Diagram::in_layers(nodes, edges)), notes)
}

fn caption(strategy: &Strategy) -> String {
    let mut caption = format!("The {} player's strategy.", strategy.player);
    if let Plan::Words { words, .. } = &strategy.plan {
        caption += &format!(" It needs {}.", count(words.len(), WORDS));
    }
    caption + " Each box has the opponent's move, then the answer."
}

struct AnswerTree {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// For each step, the node of the answer that leads to it, once that is drawn.
    node_of_step: Vec<Option<usize>>,
    is_cut: bool,
}

impl AnswerTree {
    /// The position and the first move, if there is one. The first of the steps follows them.
    fn new(position: &str, first_move: Option<&str>, steps: usize) -> Self {
        let mut nodes = vec![Node::of_position(position, NodeKind::Step).here(true)];
        let mut edges = Vec::new();
        if let Some(first_move) = first_move {
            nodes.push(Node::new(first_move, NodeKind::Step).best(true));
            edges.push(Edge::new(0, 1, Stroke::Best));
        }
        let mut node_of_step = vec![None; steps];
        node_of_step[0] = Some(nodes.len() - 1);
        Self {
            nodes,
            edges,
            node_of_step,
            is_cut: false,
        }
    }

    /// Draws a step's replies, unless all that leads to it was cut.
    fn add_step(&mut self, index: usize, step: &Step) {
        let Some(from) = self.node_of_step[index] else {
            return;
        };
        // The first step shows as many replies as fit, or there would be no picture.
        let fits = index == 0 || self.edges.len() + step.replies.len() <= MOST_EDGES;
        if let Some(word) = &step.word {
            self.nodes[from].kind = NodeKind::Word;
            self.nodes[from].detail = format!("→ {word}");
        } else if !fits {
            self.nodes[from].kind = NodeKind::Cut;
            self.is_cut = true;
            return;
        }
        self.is_cut |= step.replies.len() > MOST_EDGES;
        for reply in step.replies.iter().take(MOST_EDGES) {
            self.add_reply(from, reply);
        }
    }

    fn add_reply(&mut self, from: usize, reply: &Reply) {
        let drawn = reply.next.and_then(|step| self.node_of_step[step]);
        let to = drawn.unwrap_or_else(|| self.add_answer(reply));
        let cues = &mut self.nodes[to].cues;
        if !cues.contains(&reply.opponent) {
            cues.push(reply.opponent.clone());
        }
        let is_same = |edge: &Edge| edge.from == from && edge.to == to;
        if !self.edges.iter().any(is_same) {
            self.edges.push(Edge::new(from, to, Stroke::Plain));
        }
    }

    /// Returns the new node's index.
    fn add_answer(&mut self, reply: &Reply) -> usize {
        let index = self.nodes.len();
        let label = reply.answer.as_deref().unwrap_or("(game over)");
        let kind = if reply.is_cut {
            NodeKind::Cut
        } else {
            NodeKind::Step
        };
        self.nodes.push(Node::new(label, kind));
        self.is_cut |= reply.is_cut;
        if let Some(step) = reply.next {
            self.node_of_step[step] = Some(index);
        }
        index
    }
}
