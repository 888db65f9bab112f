//! Expressions in a position's integers, and their values. A truth is 0 or 1.
//!
//! An operation has no value where Python and C++ would disagree about it, as on the remainder of a
//! negative number.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unary {
    BitCount,
    BitLength,
    LowestBit,
    SquareRoot,
    /// Times the golden ratio, rounded down.
    Golden,
    /// It is 4 just for the Fibonacci numbers.
    FibonacciGap,
    /// The least term when it is written as a sum of Fibonacci numbers, each as large as can be.
    LeastFibonacci,
    /// Its least prime factor.
    LeastFactor,
}

/// The two largest Fibonacci numbers of 63 bits.
pub(super) const LARGE_FIBONACCI: [i64; 2] = [4660046610375530309, 7540113804746346429];

/// Larger numbers would take the search too long to factor.
const MOST_FACTORED: i64 = 1 << 21;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Xor,
    And,
    Or,
    Min,
    Max,
    Distance,
    Gcd,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Relation {
    Equal,
    Unequal,
    Less,
    AtLeast,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Expression {
    Number(i64),
    Truth(bool),
    /// The integer of this index.
    Item(usize),
    /// The integer of this index, once they are sorted.
    Sorted(usize),
    Unary(Unary, Box<Self>),
    Binary(Binary, Box<[Self; 2]>),
    Compare(Relation, Box<[Self; 2]>),
    /// See [`Self::among`].
    Among(Box<Self>, Vec<i64>, bool),
    /// The entry of a list that the value is the index of.
    Entry(Box<Self>, Vec<i64>),
    All(Vec<Self>),
    Any(Vec<Self>),
    /// A condition, and what holds with it and without.
    If(Box<[Self; 3]>),
}

impl Unary {
    pub const ALL: [Self; 8] = [
        Self::BitCount,
        Self::BitLength,
        Self::LowestBit,
        Self::SquareRoot,
        Self::Golden,
        Self::FibonacciGap,
        Self::LeastFibonacci,
        Self::LeastFactor,
    ];

    pub fn cost(self) -> u32 {
        match self {
            Self::FibonacciGap | Self::LeastFibonacci | Self::LeastFactor => 3,
            _ => 2,
        }
    }

    #[inline(always)]
    pub fn apply(self, x: i64) -> Option<i64> {
        if x < 0 {
            return None;
        }
        let five_squares = || x.checked_mul(x)?.checked_mul(5);
        Some(match self {
            Self::BitCount => x.count_ones().into(),
            Self::BitLength => (64 - x.leading_zeros()).into(),
            Self::LowestBit => x & -x,
            Self::SquareRoot => x.isqrt(),
            Self::Golden => (x + five_squares()?.isqrt()) / 2,
            Self::FibonacciGap => (five_squares()? - (five_squares()? + 4).isqrt().pow(2)).abs(),
            Self::LeastFibonacci => least_fibonacci(x),
            Self::LeastFactor if x > MOST_FACTORED => return None,
            Self::LeastFactor => (2..=x.isqrt()).find(|factor| x % factor == 0).unwrap_or(x),
        })
    }
}

fn least_fibonacci(mut rest: i64) -> i64 {
    let (mut term, mut before) = (1, 1);
    while before <= rest - term {
        (term, before) = (term + before, term);
    }
    while rest != 0 && rest != term {
        rest %= term;
        (term, before) = (before, term - before);
    }
    rest
}

impl Binary {
    pub const ALL: [Self; 12] = [
        Self::Remainder,
        Self::Add,
        Self::Subtract,
        Self::Divide,
        Self::Xor,
        Self::Min,
        Self::Max,
        Self::Multiply,
        Self::And,
        Self::Distance,
        Self::Or,
        Self::Gcd,
    ];

    pub fn cost(self) -> u32 {
        match self {
            Self::Distance | Self::Or | Self::Gcd => 2,
            _ => 1,
        }
    }

    pub fn commutes(self) -> bool {
        !matches!(self, Self::Subtract | Self::Divide | Self::Remainder)
    }

    #[inline(always)]
    pub fn apply(self, mut a: i64, mut b: i64) -> Option<i64> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => (a >= 0 && b > 0).then(|| a / b),
            Self::Remainder => (a >= 0 && b > 0).then(|| a % b),
            Self::Xor => Some(a ^ b),
            Self::And => Some(a & b),
            Self::Or => Some(a | b),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Distance => a.checked_sub(b)?.checked_abs(),
            Self::Gcd if a < 0 || b < 0 => None,
            Self::Gcd => {
                while b > 0 {
                    (a, b) = (b, a % b);
                }
                Some(a)
            }
        }
    }
}

impl Relation {
    pub fn opposite(self) -> Self {
        match self {
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtLeast => Self::Less,
        }
    }

    #[inline(always)]
    pub fn holds(self, a: i64, b: i64) -> bool {
        match self {
            Self::Equal => a == b,
            Self::Unequal => a != b,
            Self::Less => a < b,
            Self::AtLeast => a >= b,
        }
    }
}

impl Expression {
    /// Where the order is free, a number stands last, and integers in their own order.
    pub fn binary(operation: Binary, a: Self, b: Self) -> Self {
        let is_turned = match (&a, &b) {
            (Self::Item(one), Self::Item(other)) => one > other,
            _ => matches!(a, Self::Number(_)),
        };
        let operands = if is_turned && operation.commutes() {
            [b, a]
        } else {
            [a, b]
        };
        Self::Binary(operation, Box::new(operands))
    }

    /// One thing where a condition holds, and another where its `opposite` does.
    pub fn choice([condition, opposite]: [Self; 2], with: Self, without: Self) -> Self {
        match (with, without) {
            (Self::Truth(true), Self::Truth(false)) => condition,
            (Self::Truth(false), Self::Truth(true)) => opposite,
            (Self::Truth(true), other) => Self::Any(vec![condition, other]),
            (Self::Truth(false), other) => Self::All(vec![opposite, other]),
            (other, Self::Truth(true)) => Self::Any(vec![opposite, other]),
            (other, Self::Truth(false)) => Self::All(vec![condition, other]),
            (with, without) => Self::If(Box::new([condition, with, without])),
        }
    }

    /// Whether the value is among these; or, with false, whether it is not.
    pub fn among(self, values: Vec<i64>, is_in: bool) -> Self {
        let relation = if is_in {
            Relation::Equal
        } else {
            Relation::Unequal
        };
        match values[..] {
            [] => Self::Truth(!is_in),
            [value] => Self::compare(relation, self, Self::Number(value)),
            _ => Self::Among(Box::new(self), values, is_in),
        }
    }

    pub fn compare(relation: Relation, a: Self, b: Self) -> Self {
        Self::Compare(relation, Box::new([a, b]))
    }

    pub fn value(&self, position: &[i64]) -> Option<i64> {
        let value = |inner: &Self| inner.value(position);
        // As in both languages, the first term that decides is the last that is looked at.
        let first_with = |terms: &[Self], deciding: i64| {
            let mut values = terms.iter().map(value);
            values
                .find(|&found| found != Some(1 - deciding))
                .unwrap_or(Some(1 - deciding))
        };
        match self {
            Self::Number(number) => Some(*number),
            Self::Truth(truth) => Some((*truth).into()),
            Self::Item(index) => Some(position[*index]),
            Self::Sorted(index) => Some(*position.to_vec().select_nth_unstable(*index).1),
            Self::Unary(operation, inner) => operation.apply(value(inner)?),
            Self::Binary(operation, both) => operation.apply(value(&both[0])?, value(&both[1])?),
            Self::Compare(relation, both) => {
                Some(relation.holds(value(&both[0])?, value(&both[1])?).into())
            }
            Self::Among(inner, values, is_in) => {
                Some((values.contains(&value(inner)?) == *is_in).into())
            }
            Self::Entry(inner, entries) => entries.get(value(inner)? as usize).copied(),
            Self::All(terms) => first_with(terms, 0),
            Self::Any(terms) => first_with(terms, 1),
            Self::If(parts) => value(&parts[2 - value(&parts[0])? as usize]),
        }
    }
}

/// What a number costs in a formula, where a variable costs 1.
pub(super) fn cost_of_number(number: i64) -> u32 {
    match number {
        0..=2 => 1,
        3..=10 => 2,
        _ => 3,
    }
}
