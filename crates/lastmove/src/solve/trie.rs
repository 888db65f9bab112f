//! Games that spell a word from the left, played on a sorted list.
//!
//! A sorted list is its own trie: a node is the run of words that share a prefix. Judging a node
//! builds nothing. It jumps over stretches without a choice, finds children by galloping search,
//! and stops at the first winning move.

use super::symbols::{Span, Symbol};

/// Sorts words, at the cost of one pass if they are sorted already.
pub(crate) fn sort_words<S: Symbol>(symbols: &[S], words: &mut [Span]) {
    if is_sorted(symbols, words) {
        return;
    }
    // Half a key tells most words apart, and is half as much to move.
    let mut keyed: Vec<_> = words
        .iter()
        .map(|&word| ((S::sort_key(symbols, word) >> 64) as u64, word))
        .collect();
    keyed.sort_unstable_by_key(|&(key, _)| key);
    for tied in keyed.chunk_by_mut(|a, b| a.0 == b.0) {
        tied.sort_unstable_by_key(|&(_, word)| word.of(symbols));
    }
    for (word, (_, sorted)) in words.iter_mut().zip(keyed) {
        *word = sorted;
    }
}

fn is_sorted<S: Symbol>(symbols: &[S], words: &[Span]) -> bool {
    let mut last_key = 0;
    let mut last_word = Span::default();
    for &word in words {
        let key = S::sort_key(symbols, word);
        let is_in_order = last_key < key || last_word.of(symbols) <= word.of(symbols);
        if !is_in_order {
            return false;
        }
        last_key = key;
        last_word = word;
    }
    true
}

/// When the game is over, and who has won it then.
#[derive(Debug, Clone, Copy)]
pub(crate) struct EndRule {
    /// Completing a word ends the game, even if a longer word goes on from it.
    pub at_any_word: bool,
    /// The player whose turn it would be has won.
    pub mover_wins: bool,
}

/// A prefix: the words that have it, which are not none, and its length.
#[derive(Debug, Clone, Copy)]
pub(crate) struct TrieNode<'a, S> {
    pub symbols: &'a [S],
    pub words: &'a [Span],
    pub depth: usize,
}

/// One node of a trie that is written out.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Spelled {
    /// The first word that has the prefix.
    pub word: Span,
    pub depth: u32,
    pub parent: u32,
}

/// A node whose children are being judged.
struct OpenNode<'a, S> {
    untried: Children<'a, S>,
    /// An odd number of forced moves led to it.
    flipped: bool,
}

impl<'a, S: Symbol> TrieNode<'a, S> {
    fn word(&self, index: usize) -> &'a [S] {
        self.words[index].of(self.symbols)
    }

    /// The node of a longer prefix, if any word has it.
    pub fn descend(self, prefix: &[S]) -> Option<Self> {
        let from = self
            .words
            .partition_point(|word| word.of(self.symbols) < prefix);
        let len =
            self.words[from..].partition_point(|word| word.of(self.symbols).starts_with(prefix));
        (len > 0).then(|| Self {
            words: &self.words[from..from + len],
            depth: prefix.len(),
            ..self
        })
    }

    /// The moves from here, in order.
    pub fn children(self, ending: EndRule) -> Children<'a, S> {
        let complete = self
            .words
            .iter()
            .take_while(|word| word.len as usize == self.depth)
            .count();
        let skipped = if complete > 0 && ending.at_any_word {
            self.words.len()
        } else {
            complete
        };
        Children(Self {
            words: &self.words[skipped..],
            ..self
        })
    }

    /// Whether the player to move wins.
    pub fn mover_wins(self, ending: EndRule) -> bool {
        let mut choices: Vec<OpenNode<'a, S>> = Vec::new();
        let mut node = self;
        loop {
            // In a sorted run, what the first and the last word share is shared by all.
            let first = &node.word(0)[node.depth..];
            let last = &node.word(node.words.len() - 1)[node.depth..];
            let forced = common_len(first, last);
            let flipped = forced % 2 == 1;
            node.depth += forced;
            let mut untried = node.children(ending);
            if let Some(child) = untried.next() {
                choices.push(OpenNode { untried, flipped });
                node = child;
                continue;
            }
            // Goes back up. `wins` is for the player to move at the child that was just judged.
            let mut wins = ending.mover_wins != flipped;
            loop {
                let Some(choice) = choices.last_mut() else {
                    return wins;
                };
                if wins && let Some(sibling) = choice.untried.next() {
                    node = sibling;
                    break;
                }
                let chooser_wins = !wins;
                wins = chooser_wins != choice.flipped;
                choices.pop();
            }
        }
    }

    /// Every node that play can reach from here, in sorted order, this one first.
    pub fn spell_out(self, ending: EndRule) -> Vec<Spelled> {
        let mut nodes = vec![Spelled {
            word: self.words[0],
            depth: self.depth as u32,
            parent: 0,
        }];
        let mut path = vec![0];
        let mut last: Option<&[S]> = None;
        for &word in self.words {
            let rest = &word.of(self.symbols)[self.depth..];
            let shared = last.map_or(0, |last| common_len(last, rest));
            if ending.at_any_word && last.is_some_and(|last| last.len() == shared) {
                continue;
            }
            path.truncate(shared + 1);
            for added in shared..rest.len() {
                path.push(nodes.len() as u32);
                nodes.push(Spelled {
                    word,
                    depth: (self.depth + added + 1) as u32,
                    parent: path[added],
                });
            }
            last = Some(rest);
        }
        nodes
    }
}

/// For each node of a trie that is written out, whether the player to move wins.
pub(crate) fn judge_all(nodes: &[Spelled], ending: EndRule) -> Vec<bool> {
    let mut wins = vec![ending.mover_wins; nodes.len()];
    for node in nodes.iter().skip(1) {
        wins[node.parent as usize] = false;
    }
    for (index, node) in nodes.iter().enumerate().skip(1).rev() {
        wins[node.parent as usize] |= !wins[index];
    }
    wins
}

fn common_len<S: Symbol>(a: &[S], b: &[S]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

/// The children of a node that are still to come.
#[derive(Debug)]
pub(crate) struct Children<'a, S>(TrieNode<'a, S>);

impl<'a, S: Symbol> Iterator for Children<'a, S> {
    type Item = TrieNode<'a, S>;

    fn next(&mut self) -> Option<Self::Item> {
        let TrieNode {
            symbols,
            words,
            depth,
        } = self.0;
        let letter_of = |word: &Span| symbols[word.start as usize + depth];
        let letter = letter_of(words.first()?);
        let mut reach = 1;
        while words
            .get(reach)
            .is_some_and(|word| letter_of(word) == letter)
        {
            reach *= 2;
        }
        let unsure = &words[reach / 2..reach.min(words.len())];
        let len = reach / 2 + unsure.partition_point(|word| letter_of(word) == letter);
        let (child, rest) = words.split_at(len);
        self.0.words = rest;
        Some(TrieNode {
            symbols,
            words: child,
            depth: depth + 1,
        })
    }
}

/// How many words a strategy can end on. The unfamiliar ones count first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct SheetSize {
    unfamiliar: u32,
    words: u32,
}

/// For a root that the mover wins: the winning child with the smallest cheat sheet. Of equals, it
/// is one that ends the game, or else the first.
pub(crate) fn leanest_win(
    nodes: &[Spelled],
    ending: EndRule,
    is_unfamiliar: impl Fn(Span) -> bool,
) -> Option<Spelled> {
    let wins = judge_all(nodes, ending);
    // The winner's strategy needs its cheapest move where it moves, and all of them elsewhere.
    let mut sizes = vec![SheetSize::default(); nodes.len()];
    let mut firsts = Vec::new();
    for (index, node) in nodes.iter().enumerate().skip(1).rev() {
        let goes_on = sizes[index].words > 0;
        let own = if goes_on {
            sizes[index]
        } else {
            SheetSize {
                unfamiliar: is_unfamiliar(node.word).into(),
                words: 1,
            }
        };
        let parent = node.parent as usize;
        let size = &mut sizes[parent];
        if !wins[parent] {
            size.unfamiliar += own.unfamiliar;
            size.words += own.words;
        } else if !wins[index] {
            if size.words == 0 || own < *size {
                *size = own;
            }
            if parent == 0 {
                firsts.push((own, goes_on, index));
            }
        }
    }
    let (_, _, best) = firsts.into_iter().min()?;
    Some(nodes[best])
}
