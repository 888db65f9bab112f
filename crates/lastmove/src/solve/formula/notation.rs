//! Writes an expression in Python or in C++, in terms of the position `p`.

use std::mem::discriminant;

use super::expression::{Binary, Expression, LARGE_FIBONACCI, Relation, Unary};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    Python,
    Cpp,
}

/// How tightly a text binds. Operations on bits are always put in brackets, since the languages rank
/// them differently.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Choice,
    Logic,
    Bits,
    Comparison,
    Sum,
    Product,
    Atom,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Notation {
    pub language: Language,
    /// The integers of a position, or `None` if it is a bare one.
    pub len: Option<usize>,
}

type Text = (String, Binding);

impl Notation {
    pub fn write(self, expression: &Expression) -> String {
        self.text(expression).0
    }

    fn pick<T>(self, python: T, cpp: T) -> T {
        match self.language {
            Language::Python => python,
            Language::Cpp => cpp,
        }
    }

    /// In brackets, unless it binds at least so tightly.
    fn within(self, expression: &Expression, least: Binding) -> String {
        match self.text(expression) {
            (text, binding) if binding >= least => text,
            (text, _) => format!("({text})"),
        }
    }

    fn text(self, expression: &Expression) -> Text {
        match expression {
            Expression::Number(number) => (number.to_string(), Binding::Atom),
            Expression::Truth(true) => (self.pick("True", "true").into(), Binding::Atom),
            Expression::Truth(false) => (self.pick("False", "false").into(), Binding::Atom),
            Expression::Item(index) => (self.item(*index), Binding::Atom),
            Expression::Sorted(index) => (self.sorted(*index), Binding::Atom),
            Expression::Unary(operation, inner) => self.unary(*operation, inner),
            Expression::Binary(operation, both) => self.binary(*operation, both),
            Expression::Compare(relation, both) => self.comparison(*relation, both),
            Expression::Among(inner, values, is_in) => {
                let (inner, values) = (self.within(inner, Binding::Sum), listed(values));
                let python = format!("{inner} {}in ({values})", if *is_in { "" } else { "not " });
                let cpp = format!(
                    "{}std::set{{{values}}}.count({inner})",
                    if *is_in { "" } else { "!" }
                );
                (self.pick(python, cpp), Binding::Comparison)
            }
            Expression::Entry(inner, entries) => {
                let (inner, entries) = (self.write(inner), listed(entries));
                (
                    self.pick(
                        format!("[{entries}][{inner}]"),
                        format!("std::array{{{entries}}}[{inner}]"),
                    ),
                    Binding::Atom,
                )
            }
            Expression::All(terms) => self.logic(expression, terms, self.pick(" and ", " && ")),
            Expression::Any(terms) => self.logic(expression, terms, self.pick(" or ", " || ")),
            Expression::If(parts) => {
                let [condition, with] =
                    [0, 1].map(|part| self.within(&parts[part], Binding::Logic));
                self.choice(&condition, &with, &self.write(&parts[2]))
            }
        }
    }

    fn item(self, index: usize) -> String {
        self.len.map_or("p".into(), |_| format!("p[{index}]"))
    }

    fn sorted(self, index: usize) -> String {
        let len = self.len.unwrap_or(1);
        let items = Vec::from_iter((0..len).map(|index| self.item(index))).join(", ");
        let name = match index {
            0 => "min",
            _ if index + 1 == len => "max",
            _ => {
                return self.pick(
                    format!("sorted(p)[{index}]"),
                    format!("*std::next(std::multiset{{{items}}}.begin(), {index})"),
                );
            }
        };
        self.pick(format!("{name}(p)"), format!("std::{name}({{{items}}})"))
    }

    fn unary(self, operation: Unary, inner: &Expression) -> Text {
        let (x, bare) = (self.within(inner, Binding::Atom), self.write(inner));
        let root = |of: String| {
            self.pick(
                format!("math.isqrt({of})"),
                format!("(long long)sqrtl({of})"),
            )
        };
        let five_squares = self.pick(format!("5 * {x} ** 2"), format!("5.0L * {x} * {x}"));
        let of_bits = |python, cpp| {
            self.pick(
                format!("{x}.{python}()"),
                format!("(long long)std::{cpp}<uint64_t>({bare})"),
            )
        };
        match operation {
            Unary::BitCount => (of_bits("bit_count", "popcount"), Binding::Atom),
            Unary::BitLength => (of_bits("bit_length", "bit_width"), Binding::Atom),
            Unary::LowestBit => (format!("{x} & -{x}"), Binding::Bits),
            Unary::SquareRoot => (root(bare), Binding::Atom),
            Unary::Golden => (
                format!("({x} + {}) {} 2", root(five_squares), self.pick("//", "/")),
                Binding::Product,
            ),
            Unary::LeastFibonacci => {
                let [a, b] = LARGE_FIBONACCI;
                let python = format!(
                    "(lambda f, n: f(f, n, {a}, {b}))\
                     (lambda f, n, a, b: n if n in (0, a) else f(f, n % a, b - a, a), {bare})"
                );
                let cpp = format!(
                    "[](long long n) {{ for (long long a = {a}, b = {b}; n && n != a; \
                     a = b - a, b -= a) n %= a; return n; }}({bare})"
                );
                (self.pick(python, cpp), Binding::Atom)
            }
            Unary::LeastFactor => {
                let python =
                    "(lambda n: next((d for d in range(2, math.isqrt(n) + 1) if n % d == 0), n))";
                let cpp = "[](long long n) { for (long long d = 2; d * d <= n; d++) if (n % d == 0) return d; return n; }";
                (format!("{}({bare})", self.pick(python, cpp)), Binding::Atom)
            }
            Unary::FibonacciGap => {
                let root = root(format!("{five_squares} + 4"));
                let cpp = format!("llabs(5 * {x} * {x} - {root} * {root})");
                (
                    self.pick(format!("abs({five_squares} - {root} ** 2)"), cpp),
                    Binding::Atom,
                )
            }
        }
    }

    fn binary(self, operation: Binary, [a, b]: &[Expression; 2]) -> Text {
        let call = |python, cpp| {
            (
                format!(
                    "{}({}, {})",
                    self.pick(python, cpp),
                    self.write(a),
                    self.write(b)
                ),
                Binding::Atom,
            )
        };
        let infix = |sign: &str, binding, left, right| {
            (
                format!("{} {sign} {}", self.within(a, left), self.within(b, right)),
                binding,
            )
        };
        let sum = |sign| infix(sign, Binding::Sum, Binding::Sum, Binding::Product);
        let product = |sign| infix(sign, Binding::Product, Binding::Product, Binding::Atom);
        let is_chain = matches!(a, Expression::Binary(inner, _) if *inner == operation);
        let bits = |sign| {
            infix(
                sign,
                Binding::Bits,
                if is_chain {
                    Binding::Bits
                } else {
                    Binding::Atom
                },
                Binding::Atom,
            )
        };
        match operation {
            Binary::Add => sum("+"),
            Binary::Subtract => sum("-"),
            Binary::Multiply => product("*"),
            Binary::Divide => product(self.pick("//", "/")),
            Binary::Remainder => product("%"),
            Binary::Xor => bits("^"),
            Binary::And => bits("&"),
            Binary::Or => bits("|"),
            Binary::Min => call("min", "std::min<long long>"),
            Binary::Max => call("max", "std::max<long long>"),
            Binary::Gcd => call("math.gcd", "std::gcd"),
            Binary::Distance => (
                format!("{}({})", self.pick("abs", "llabs"), sum("-").0),
                Binding::Atom,
            ),
        }
    }

    /// A number stands on the right.
    fn comparison(self, relation: Relation, [a, b]: &[Expression; 2]) -> Text {
        let is_turned = matches!(a, Expression::Number(_));
        let sign = match (relation, is_turned) {
            (Relation::Equal, _) => "==",
            (Relation::Unequal, _) => "!=",
            (Relation::Less, false) => "<",
            (Relation::Less, true) => ">",
            (Relation::AtLeast, false) => ">=",
            (Relation::AtLeast, true) => "<=",
        };
        let [a, b] =
            if is_turned { [b, a] } else { [a, b] }.map(|side| self.within(side, Binding::Sum));
        (format!("{a} {sign} {b}"), Binding::Comparison)
    }

    /// A term of the same kind needs no brackets.
    fn logic(self, whole: &Expression, terms: &[Expression], joint: &str) -> Text {
        let terms = terms
            .iter()
            .map(|term| match discriminant(term) == discriminant(whole) {
                true => self.write(term),
                false => self.within(term, Binding::Comparison),
            });
        (Vec::from_iter(terms).join(joint), Binding::Logic)
    }

    fn choice(self, condition: &str, with: &str, without: &str) -> Text {
        let python = format!("{with} if {condition} else {without}");
        (
            self.pick(python, format!("{condition} ? {with} : {without}")),
            Binding::Choice,
        )
    }
}

fn listed(values: &[i64]) -> String {
    Vec::from_iter(values.iter().map(i64::to_string)).join(", ")
}
