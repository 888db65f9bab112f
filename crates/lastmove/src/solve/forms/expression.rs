//! Reads sums and differences of values: `{2|-1/2} + 1^* - ±1`.

use super::number::{Dyadic, PLACES};
use super::store::{Calculator, FormId};
use super::tuning;
use crate::answer::{Error, quote};
use crate::solve::expansion::Stop;

const MOST_BYTES: usize = 4 << 20;

/// The most that the sizes of all numbers in one expression add up to.
const MOST_TOTAL: Dyadic = Dyadic::whole(10_000_000_000);

/// A nimber has an option for each one below it.
const MOST_STAR_IN_FORM: u64 = 2048;

/// A form plus a nimber, which may be too large to be made a form.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Term {
    pub form: FormId,
    pub star: u64,
}

impl Calculator<'_, '_> {
    /// The value of an expression. It has a nimber of its own only beside a number.
    pub fn read(&mut self, text: &str) -> Result<Term, Stop> {
        if text.len() > MOST_BYTES {
            return Err(limit("an expression has at most 4 MiB"));
        }
        let mut reader = Reader {
            text,
            rest: text,
            total: Dyadic::ZERO,
        };
        let term = reader.contents(self, false)?;
        if !reader.rest.trim().is_empty() {
            return Err(reader.expected("+, - or the end"));
        }
        match self.store.as_number(term.form) {
            Some(_) => Ok(term),
            None => self.form_of(term).map(Term::of),
        }
    }

    pub fn form_of(&mut self, term: Term) -> Result<FormId, Stop> {
        if term.star == 0 {
            return Ok(term.form);
        }
        if term.star >= MOST_STAR_IN_FORM {
            let most = MOST_STAR_IN_FORM - 1;
            return Err(limit(format!(
                "beside anything but a number, a nimber is at most *{most}"
            )));
        }
        let star = self.star(Dyadic::ZERO, term.star as u32)?;
        self.add_terms(term.form, star)
    }

    /// Ups and nimbers are added by counting, since a nimber has very many options.
    fn add_terms(&mut self, one: FormId, other: FormId) -> Result<FormId, Stop> {
        match (self.as_number_up_star(one), self.as_number_up_star(other)) {
            (Some(a), Some(b)) => self.of_number_up_star(a.0 + b.0, a.1 + b.1, a.2 ^ b.2),
            _ => self.add(one, other),
        }
    }

    /// One more up is {0 | the ups so far, and a star}. Only ↑* is {0, * | 0}.
    fn of_number_up_star(&mut self, number: Dyadic, ups: i64, star: u32) -> Result<FormId, Stop> {
        if ups.unsigned_abs() > tuning::MOST_UPS {
            let most = tuning::MOST_UPS;
            return Err(limit(format!("a value has at most {most} ups or downs")));
        }
        let base = self.store.number(number);
        let mut form = self.star(number, star ^ (ups & 1) as u32)?;
        for _ in 0..ups.abs() {
            let mut options = [vec![base], vec![form]];
            if form == base {
                options[0].push(self.star(number, 1)?);
            }
            options.rotate_left(usize::from(ups < 0));
            form = self.game(options)?;
        }
        Ok(form)
    }
}

impl Term {
    fn of(form: FormId) -> Self {
        Self { form, star: 0 }
    }
}

fn limit(cause: impl Into<String>) -> Stop {
    Error::Limit(cause.into().into()).into()
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    total: Dyadic,
}

const MINUS: [&str; 2] = ["-", "−"];
const PLUS_MINUS: [&str; 2] = ["±", "+/-"];

impl<'a> Reader<'a> {
    /// Takes one of these marks, if it is next.
    fn take(&mut self, marks: &[&str]) -> bool {
        let rest = marks.iter().find_map(|mark| self.rest.strip_prefix(mark));
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn take_after_spaces(&mut self, marks: &[&str]) -> bool {
        self.rest = self.rest.trim_start();
        self.take(marks)
    }

    fn digits(&mut self) -> &'a str {
        let rest = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &self.rest[..self.rest.len() - rest.len()];
        self.rest = rest;
        digits
    }

    fn refusal(&self, cause: &str) -> Stop {
        let read = &self.text[..self.text.len() - self.rest.len()];
        let (text, place) = (quote(self.text), read.chars().count() + 1);
        Error::Rules(format!("{text} is no value: at character {place}, {cause}").into()).into()
    }

    fn expected(&self, wanted: &str) -> Stop {
        let found = match self.rest.chars().next() {
            Some(next) => quote(&next.to_string()),
            None => "the end".into(),
        };
        self.refusal(&format!("expected {wanted}, and found {found}"))
    }

    /// Lists of options between bars. Without a bar, and outside braces, it is a single sum.
    fn contents(&mut self, calculator: &mut Calculator, has_braces: bool) -> Result<Term, Stop> {
        let (mut lists, mut bars) = (vec![self.list(calculator)?], Vec::new());
        while self.take_after_spaces(&["|"]) {
            bars.push(1 + std::iter::from_fn(|| self.take(&["|"]).then_some(())).count());
            lists.push(self.list(calculator)?);
        }
        match lists[0][..] {
            _ if !bars.is_empty() => self.game(calculator, &lists, &bars).map(Term::of),
            [term] if !has_braces => Ok(term),
            [] if !has_braces => Err(self.expected("a value")),
            _ => Err(self.expected("a bar between Left's options and Right's")),
        }
    }

    /// The longest run of bars parts the sides, so `{3||2|1}` is `{3|{2|1}}`.
    fn game(
        &self,
        calculator: &mut Calculator,
        lists: &[Vec<Term>],
        bars: &[usize],
    ) -> Result<FormId, Stop> {
        let longest = bars.iter().max();
        let mut places = (0..bars.len()).filter(|&place| Some(&bars[place]) == longest);
        let (Some(middle), None) = (places.next(), places.next()) else {
            return Err(
                self.refusal("two bars could part the sides; add braces, or make one of them ||")
            );
        };
        let mut side = |lists: &[Vec<Term>], bars: &[usize]| {
            calculator.recurse(tuning::WORK_OF_SUM, |calculator| match lists {
                [terms] => terms.iter().map(|&term| calculator.form_of(term)).collect(),
                _ => Ok(vec![self.game(calculator, lists, bars)?]),
            })
        };
        let left = side(&lists[..=middle], &bars[..middle])?;
        let right = side(&lists[middle + 1..], &bars[middle + 1..])?;
        calculator.game([left, right])
    }

    fn list(&mut self, calculator: &mut Calculator) -> Result<Vec<Term>, Stop> {
        self.rest = self.rest.trim_start();
        let mut terms = Vec::new();
        if !self.rest.is_empty() && !self.rest.starts_with(['|', '}', ')']) {
            terms.push(self.sum(calculator)?);
            while self.take_after_spaces(&[","]) {
                terms.push(self.sum(calculator)?);
            }
        }
        Ok(terms)
    }

    fn sum(&mut self, calculator: &mut Calculator) -> Result<Term, Stop> {
        let mut sum = self.term(calculator)?;
        loop {
            let next = if self.take_after_spaces(&PLUS_MINUS) {
                self.switch(calculator)?
            } else if self.take(&["+"]) {
                self.term(calculator)?
            } else if self.take(&MINUS) {
                self.negated(calculator)?
            } else {
                return Ok(sum);
            };
            sum.form = calculator.add_terms(sum.form, next.form)?;
            sum.star ^= next.star;
        }
    }

    fn negated(&mut self, calculator: &mut Calculator) -> Result<Term, Stop> {
        let term = self.term(calculator)?;
        let form = calculator.negative(term.form)?;
        Ok(Term { form, ..term })
    }

    /// What follows ±: Left's options, whose negatives are Right's.
    fn switch(&mut self, calculator: &mut Calculator) -> Result<Term, Stop> {
        let terms = if self.take_after_spaces(&["("]) {
            let terms =
                calculator.recurse(tuning::WORK_OF_SUM, |calculator| self.list(calculator))?;
            self.close(")")?;
            terms
        } else {
            vec![self.term(calculator)?]
        };
        let mut options = [Vec::new(), Vec::new()];
        for term in terms {
            let form = calculator.form_of(term)?;
            options[0].push(form);
            options[1].push(calculator.negative(form)?);
        }
        calculator.game(options).map(Term::of)
    }

    fn close(&mut self, bracket: &str) -> Result<(), Stop> {
        match self.take_after_spaces(&[bracket]) {
            true => Ok(()),
            false => Err(self.expected(&quote(bracket))),
        }
    }

    fn term(&mut self, calculator: &mut Calculator) -> Result<Term, Stop> {
        calculator.recurse(tuning::WORK_OF_SUM, |calculator| {
            if self.take_after_spaces(&PLUS_MINUS) || self.take(&["+-"]) {
                return self.switch(calculator);
            }
            for (open, close) in [("{", "}"), ("(", ")")] {
                if self.take(&[open]) {
                    let term = self.contents(calculator, open == "{")?;
                    return self.close(close).map(|()| term);
                }
            }
            let is_negative = self.take(&MINUS);
            if is_negative && !self.rest.starts_with(|c: char| c.is_ascii_digit()) {
                return self.negated(calculator);
            }
            self.number_up_star(calculator, is_negative)
        })
    }

    /// A sign belongs to the number alone: `-1^` is -1 plus ↑.
    fn number_up_star(
        &mut self,
        calculator: &mut Calculator,
        is_negative: bool,
    ) -> Result<Term, Stop> {
        let before = self.rest.len();
        let number = self.number()?;
        let (mut ups, mut star) = (0i64, 0);
        loop {
            if self.take(&["*", "∗"]) {
                star ^= self.count()?;
            } else if self.take(&["^", "↑"]) {
                ups = ups.saturating_add_unsigned(self.count()?);
            } else if self.take(&["v", "↓"]) {
                ups = ups.saturating_sub_unsigned(self.count()?);
            } else if self.rest.len() == before {
                return Err(self.expected("a value such as 3/2, *2, ^ or {1|0}"));
            } else {
                let number = if is_negative { -number } else { number };
                let form = calculator.of_number_up_star(number, ups, 0)?;
                return Ok(Term { form, star });
            }
        }
    }

    /// After a star or an arrow.
    fn count(&mut self) -> Result<u64, Stop> {
        match self.digits() {
            "" => Ok(1),
            digits => digits
                .parse()
                .map_err(|_| self.refusal("the number is too large")),
        }
    }

    /// An integer, a fraction or a decimal. It is 0 where none stands.
    fn number(&mut self) -> Result<Dyadic, Stop> {
        let mut digits = self.digits().to_owned();
        let denominator = if digits.is_empty() {
            return Ok(Dyadic::ZERO);
        } else if self.take(&["/"]) {
            self.digits().parse().ok()
        } else if self.take(&["."]) {
            let places = self.digits();
            digits += places;
            10i128.checked_pow(places.len() as u32)
        } else {
            Some(1)
        };
        let fraction = digits.parse().ok().zip(denominator);
        let number = fraction.and_then(|(above, below)| Dyadic::of_fraction(above, below));
        let number = number
            .filter(|&number| number <= MOST_TOTAL - self.total)
            .ok_or_else(|| {
                self.refusal(&format!(
                "a number's denominator must be a power of two up to 2^{PLACES}, and all numbers \
                 together at most 10^10"
            ))
            })?;
        self.total = self.total + number;
        Ok(number)
    }
}
