//! Conway's canonical forms, straight from their definitions. Player 0 is Left.

use std::collections::HashMap;

use crate::examiner::{CheckBudget, Result};

pub type Form = u32;
type Options = [Vec<Form>; 2];

/// Numbers are multiples of 1/2^80. A part of 64 pieces needs no more than 64 places.
const ONE: i128 = 1 << 80;

/// About what an entry of each table costs.
const BYTES_PER_PAIR: usize = 32;
const BYTES_PER_LIST: usize = 256;

struct Definition {
    options: Options,
    /// The number at which play stops, if Left begins and if Right does.
    stops: [i128; 2],
    is_number: bool,
}

pub struct Forms {
    all: Vec<Definition>,
    numbered: HashMap<Options, Form>,
    compared: HashMap<[Form; 2], bool>,
    sums: HashMap<[Form; 2], Form>,
    /// By the terms that are no numbers, the number beside them, and the mover.
    decided: HashMap<(Vec<Form>, i128, usize), bool>,
}

impl Forms {
    pub const ZERO: Form = 0;

    pub fn new() -> Self {
        let mut forms = Self {
            all: Vec::new(),
            numbered: HashMap::new(),
            compared: HashMap::new(),
            sums: HashMap::new(),
            decided: HashMap::new(),
        };
        forms.number(Options::default());
        forms
    }

    fn get(&self, form: Form) -> &Definition {
        &self.all[form as usize]
    }

    fn options(&self, form: Form, player: usize) -> Vec<Form> {
        self.get(form).options[player].clone()
    }

    /// Gives a canonical form its number.
    fn number(&mut self, options: Options) -> Form {
        if let Some(&known) = self.numbered.get(&options) {
            return known;
        }
        let left = options[0].iter().map(|&form| self.get(form).stops[1]).max();
        let right = options[1].iter().map(|&form| self.get(form).stops[0]).min();
        // A canonical form is a number just if these stops leave room between them.
        let value = match (left, right) {
            (None, None) => Some(0),
            (Some(left), None) => Some(left + ONE),
            (None, Some(right)) => Some(right - ONE),
            (Some(left), Some(right)) => (left < right).then_some((left + right) / 2),
        };
        self.all.push(Definition {
            options: options.clone(),
            stops: [value.or(left), value.or(right)].map(Option::unwrap_or_default),
            is_number: value.is_some(),
        });
        self.numbered.insert(options, self.all.len() as Form - 1);
        self.all.len() as Form - 1
    }

    /// Whether a player likes one form at least as well as another.
    fn is_as_good(&mut self, player: usize, one: Form, other: Form, budget: &CheckBudget) -> bool {
        let [high, low] = if player == 0 {
            [one, other]
        } else {
            [other, one]
        };
        let (highs, lows) = (self.get(high).stops, self.get(low).stops);
        if high == low || highs[1] > lows[0] {
            return true;
        }
        if highs[0] < lows[0] || highs[1] < lows[1] {
            return false;
        }
        if let Some(&known) = self.compared.get(&[high, low]) {
            return known;
        }
        let answer = self.are_as_good(0, &self.get(high).options.clone(), low, budget);
        budget.hold(BYTES_PER_PAIR);
        self.compared.insert([high, low], answer);
        answer
    }

    /// The same for the game with these options, which need not be canonical.
    fn are_as_good(
        &mut self,
        player: usize,
        options: &Options,
        other: Form,
        budget: &CheckBudget,
    ) -> bool {
        let opponent = 1 - player;
        let mut opposed = options[opponent].iter();
        !opposed.any(|&option| self.is_as_good(player, other, option, budget))
            && !(self.options(other, player).into_iter())
                .any(|option| self.are_as_good(opponent, options, option, budget))
    }

    /// Drops dominated options and bypasses reversible ones, until there is none.
    pub fn canonical(&mut self, mut options: Options, budget: &CheckBudget) -> Form {
        loop {
            for (player, own) in options.iter_mut().enumerate() {
                for option in std::mem::take(own) {
                    if !own
                        .iter()
                        .any(|&kept| self.is_as_good(player, kept, option, budget))
                    {
                        own.retain(|&kept| !self.is_as_good(player, option, kept, budget));
                        own.push(option);
                    }
                }
                own.sort_unstable();
            }
            if let Some(&known) = self.numbered.get(&options) {
                return known;
            }
            let Some((player, index, reply)) = self.reversible(&options, budget) else {
                budget.hold(BYTES_PER_LIST);
                return self.number(options);
            };
            options[player].splice(index..=index, self.options(reply, player));
        }
    }

    /// A player's option with a reply that leaves that player no better off than before.
    fn reversible(
        &mut self,
        options: &Options,
        budget: &CheckBudget,
    ) -> Option<(usize, usize, Form)> {
        for player in 0..2 {
            for (index, &option) in options[player].iter().enumerate() {
                for reply in self.options(option, 1 - player) {
                    if self.are_as_good(player, options, reply, budget) {
                        return Some((player, index, reply));
                    }
                }
            }
        }
        None
    }

    pub fn add(&mut self, one: Form, other: Form, budget: &CheckBudget) -> Result<Form> {
        let pair = [one.min(other), one.max(other)];
        if pair[0] == Self::ZERO {
            return Ok(pair[1]);
        }
        if let Some(&known) = self.sums.get(&pair) {
            return Ok(known);
        }
        budget.poll()?;
        let mut options = Options::default();
        for (player, own) in options.iter_mut().enumerate() {
            for (moved, kept) in [(one, other), (other, one)] {
                for option in self.options(moved, player) {
                    own.push(self.add(option, kept, budget)?);
                }
            }
        }
        let sum = self.canonical(options, budget);
        budget.hold(BYTES_PER_PAIR);
        self.sums.insert(pair, sum);
        Ok(sum)
    }

    pub fn mover_wins(
        &mut self,
        terms: &[Form],
        mover: usize,
        budget: &CheckBudget,
    ) -> Result<bool> {
        self.wins_beside(terms.to_vec(), 0, mover, budget)
    }

    /// Nobody need move in a number while another term is left. The stops bound what the mover gets.
    fn wins_beside(
        &mut self,
        mut terms: Vec<Form>,
        mut number: i128,
        mover: usize,
        budget: &CheckBudget,
    ) -> Result<bool> {
        let numbers = terms.extract_if(.., |form| self.get(*form).is_number);
        number += numbers.map(|form| self.get(form).stops[0]).sum::<i128>();
        let sign = if mover == 0 { 1 } else { -1 };
        let stops = || terms.iter().map(|&form| self.get(form).stops);
        let total =
            |beginner: usize| sign * (number + stops().map(|stops| stops[beginner]).sum::<i128>());
        let swing = stops().map(|[left, right]| left - right).max().unwrap_or(0);
        if total(1 - mover) + swing > 0 {
            return Ok(true);
        }
        if terms.is_empty() || total(mover) < 0 {
            return Ok(false);
        }
        terms.sort_by_key(|&form| (self.get(form).stops[1] - self.get(form).stops[0], form));
        let key = (terms, number, mover);
        if let Some(&known) = self.decided.get(&key) {
            return Ok(known);
        }
        budget.poll()?;
        let mut wins = false;
        for (index, &form) in key.0.iter().enumerate() {
            for option in self.options(form, mover) {
                let mut next = key.0.clone();
                next[index] = option;
                wins = wins || !self.wins_beside(next, number, 1 - mover, budget)?;
            }
        }
        budget.hold(BYTES_PER_LIST);
        self.decided.insert(key, wins);
        Ok(wins)
    }
}
