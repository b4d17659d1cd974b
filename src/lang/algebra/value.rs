//! The value of an expression, with a bound on how far rounding may have moved it.
//!
//! No fixed tolerance would do. It would have to be tight to tell 0.3333333333 from 1/3, and loose to see that a
//! difference of large terms is zero.

use std::f64::consts::{E, FRAC_PI_2, PI};

use super::tree::{Expr, Function, Relation, Sign, Statement, Suffix};

/// Below this every whole number is exact.
pub const EXACT_WHOLE: f64 = 9e15;
/// A decimal with this many digits came from a computer, whose own arithmetic may have moved it.
const COMPUTED_DIGITS: usize = 16;
const COMPUTED_ERROR: f64 = 1e-12;

/// A real number that lies within `error` of `number`. It is NaN where the expression means nothing.
#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub number: f64,
    pub error: f64,
}

impl Value {
    const UNDEFINED: Self = Self::exact(f64::NAN);

    pub const fn exact(number: f64) -> Self {
        Self { number, error: 0.0 }
    }

    /// The result of one operation, whose operands' errors add up to `carried`.
    fn rounded(number: f64, carried: f64) -> Self {
        Self { number, error: carried + f64::EPSILON * number.abs() + f64::MIN_POSITIVE }
    }

    /// The same for an operation that is exact on whole numbers.
    fn of_arithmetic(number: f64, [a, b]: [Self; 2], carried: f64) -> Self {
        let is_whole = |number: f64| number.fract() == 0.0 && number.abs() < EXACT_WHOLE;
        let is_exact = a.error + b.error == 0.0 && [a.number, b.number, number].into_iter().all(is_whole);
        if is_exact { Self::exact(number) } else { Self::rounded(number, carried) }
    }

    pub fn is_defined(self) -> bool {
        self.number.is_finite() && self.error.is_finite()
    }

    pub fn may_be_zero(self) -> bool {
        self.number.abs() <= 2.0 * self.error
    }

    /// The number, or 0 for what rounding has left of a zero, as of `sin(pi)`.
    pub fn plain(self) -> f64 {
        if self.is_defined() && self.may_be_zero() { 0.0 } else { self.number }
    }

    /// Whether it is not zero, and its first digits are certain.
    pub fn is_clear(self) -> bool {
        self.error < 1e-4 * self.number.abs()
    }

    fn negated(self) -> Self {
        Self { number: -self.number, ..self }
    }

    fn plus(self, other: Self) -> Self {
        Self::of_arithmetic(self.number + other.number, [self, other], self.error + other.error)
    }

    pub fn minus(self, other: Self) -> Self {
        self.plus(other.negated())
    }

    pub fn times(self, other: Self) -> Self {
        let carried = self.error * other.number.abs() + other.error * self.number.abs() + self.error * other.error;
        Self::of_arithmetic(self.number * other.number, [self, other], carried)
    }

    pub fn over(self, other: Self) -> Self {
        if other.may_be_zero() {
            return Self::UNDEFINED;
        }
        let number = self.number / other.number;
        let carried = (self.error + other.error * number.abs()) / (other.number.abs() - other.error);
        Self::of_arithmetic(number, [self, other], carried)
    }

    /// A function of it. The error is how far the function moves across its own.
    fn through(self, function: impl Fn(f64) -> f64) -> Self {
        let number = function(self.number);
        let moved = |by: f64| if by == 0.0 { 0.0 } else { (function(self.number + by) - number).abs() };
        Self::rounded(number, moved(self.error).max(moved(-self.error)) + 4.0 * f64::EPSILON * number.abs())
    }

    /// A function that repeats itself, of which nothing is known once its argument is vague.
    fn through_periodic(self, function: impl Fn(f64) -> f64) -> Self {
        if self.error > 1e-3 { Self::UNDEFINED } else { self.through(function) }
    }

    /// A negative base has a real power if the exponent is a fraction with an odd denominator.
    fn power(self, exponent: Self) -> Self {
        let fraction = if self.number < 0.0 { as_fraction(exponent.number) } else { None };
        // With a large denominator, any number is near a fraction.
        let fraction = fraction.filter(|(_, below)| *below < 100.0);
        let raised = |base: f64, power: f64| match fraction {
            Some((above, below)) if base < 0.0 && below % 2.0 == 1.0 => {
                (-base).powf(power) * if above % 2.0 == 0.0 { 1.0 } else { -1.0 }
            }
            _ => base.powf(power),
        };
        if self.number.is_nan() || exponent.number.is_nan() || (self.may_be_zero() && exponent.number <= 0.0) {
            return Self::UNDEFINED;
        }
        let by_base = self.through(|base| raised(base, exponent.number));
        let by_exponent = exponent.through(|power| raised(self.number, power));
        Self { number: by_base.number, error: by_base.error + by_exponent.error }
    }

    fn factorial(self) -> Self {
        let whole = self.number.round();
        if !(0.0..=170.0).contains(&whole) || !self.minus(Self::exact(whole)).may_be_zero() {
            return Self::UNDEFINED;
        }
        (2..=whole as u8).fold(Self::exact(1.0), |product, factor| product.times(Self::exact(factor.into())))
    }

    fn logarithm(self) -> Self {
        if self.may_be_zero() { Self::UNDEFINED } else { self.through(f64::ln) }
    }
}

/// The numerator and the denominator of the simple fraction that a number is, if it is one.
pub fn as_fraction(number: f64) -> Option<(f64, f64)> {
    const LARGEST_DENOMINATOR: f64 = 10_000.0;
    // The convergents of its continued fraction.
    let (mut fraction, mut before) = ((number.floor(), 1.0), (1.0, 0.0));
    let mut rest = number - number.floor();
    while fraction.1 <= LARGEST_DENOMINATOR && number.is_finite() {
        if (fraction.0 / fraction.1 - number).abs() <= 1e-13 * number.abs() {
            return Some(fraction);
        }
        let whole = rest.recip().floor();
        rest = rest.recip() - whole;
        (fraction, before) = ((whole * fraction.0 + before.0, whole * fraction.1 + before.1), fraction);
    }
    None
}

/// What the letters stand for.
#[derive(Clone, Copy)]
pub struct Point<'a> {
    pub letters: &'a [(&'a str, f64)],
}

impl Point<'_> {
    pub const NO_LETTERS: Self = Self { letters: &[] };

    pub fn value(self, expr: &Expr) -> Value {
        let both = |pair: &[Expr; 2]| (self.value(&pair[0]), self.value(&pair[1]));
        match expr {
            Expr::Number { value, digits } => written_number(*value, digits),
            Expr::Letter(letter) => {
                let given = self.letters.iter().find(|(own, _)| own == letter);
                // A phone's keyboard starts with a capital.
                let given = given.or_else(|| self.letters.iter().find(|(own, _)| own.eq_ignore_ascii_case(letter)));
                given.map_or(Value::UNDEFINED, |(_, number)| Value::exact(*number))
            }
            Expr::Term(_) | Expr::Signed(Sign::Either, _) => Value::UNDEFINED,
            Expr::Pi => Value::rounded(PI, 0.0),
            Expr::E => Value::rounded(E, 0.0),
            Expr::Infinity => Value::exact(f64::INFINITY),
            Expr::Brackets(inner) | Expr::Signed(Sign::Plus, inner) => self.value(inner),
            Expr::Signed(Sign::Minus, inner) => self.value(inner).negated(),
            Expr::Sum(_) | Expr::Mixed(_) => self.fold(expr.parts(), Value::plus),
            Expr::Product(factors) => self.fold(factors, Value::times),
            Expr::Quotient(pair) => self.fold(&pair[..], Value::over),
            Expr::Power(pair) => self.fold(&pair[..], Value::power),
            Expr::Root(pair) => {
                let (index, radicand) = both(pair);
                radicand.power(Value::exact(1.0).over(index))
            }
            Expr::Logarithm(pair) => {
                let (base, argument) = both(pair);
                argument.logarithm().over(base.logarithm())
            }
            Expr::Call(function, _, argument) => self.call(*function, self.value(argument)),
            Expr::Suffixed(Suffix::Factorial, inner) => self.value(inner).factorial(),
            Expr::Suffixed(Suffix::Percent, inner) => self.value(inner).over(Value::exact(100.0)),
            Expr::Suffixed(Suffix::Degrees, inner) => self.value(inner).times(Value::rounded(PI / 180.0, 0.0)),
            Expr::Measure(amount, unit) => {
                self.value(amount).times(Value::rounded(unit.size, 8.0 * f64::EPSILON * unit.size))
            }
        }
    }

    fn fold(self, parts: &[Expr], operation: fn(Value, Value) -> Value) -> Value {
        parts.iter().map(|part| self.value(part)).reduce(operation).unwrap_or(Value::UNDEFINED)
    }

    fn call(self, function: Function, x: Value) -> Value {
        let sin = || x.through_periodic(f64::sin);
        let cos = || x.through_periodic(f64::cos);
        match function {
            Function::Sin => sin(),
            Function::Cos => cos(),
            Function::Tan => sin().over(cos()),
            Function::Cot => cos().over(sin()),
            Function::Sec => Value::exact(1.0).over(cos()),
            Function::Csc => Value::exact(1.0).over(sin()),
            Function::Asin => x.through(f64::asin),
            Function::Acos => x.through(f64::acos),
            Function::Atan => x.through(f64::atan),
            Function::Sinh => x.through(f64::sinh),
            Function::Cosh => x.through(f64::cosh),
            Function::Tanh => x.through(f64::tanh),
            Function::Asinh => x.through(f64::asinh),
            Function::Acosh => x.through(f64::acosh),
            Function::Atanh => x.through(|x| 0.5 * (x.ln_1p() - (-x).ln_1p())),
            Function::Exp => x.through(f64::exp),
            Function::Log => x.logarithm().over(Value::exact(10.0).logarithm()),
            Function::Ln => x.logarithm(),
            Function::Abs => Value { number: x.number.abs(), ..x },
            Function::Sign => x.through(|x| if x == 0.0 { 0.0 } else { x.signum() }),
            Function::Floor => x.through(f64::floor),
            Function::Ceil => x.through(f64::ceil),
            Function::Unknown => Value::UNDEFINED,
        }
    }
}

fn written_number(value: f64, digits: &str) -> Value {
    if !digits.contains(['.', 'e']) && value < EXACT_WHOLE {
        return Value::exact(value);
    }
    let significant = digits.trim_start_matches(['0', '.']).bytes().filter(u8::is_ascii_digit).count();
    Value::rounded(value, if significant >= COMPUTED_DIGITS { COMPUTED_ERROR * value } else { 0.0 })
}

/// A text that is read as a number which the scene has worked out, with the leeway that such a number needs.
pub fn computed_number(number: f64) -> String {
    match number {
        _ if number.is_nan() => "0/0".into(),
        _ if number.fract() == 0.0 || number.is_infinite() => number.to_string(),
        _ => format!("{number:.COMPUTED_DIGITS$e}"),
    }
}

/// The value of an expression, or NaN. `y=…` gives its right side unless `y` is among the letters, and any other
/// equation the difference of its sides.
pub fn evaluate(statement: &Statement, letters: &[(&str, f64)]) -> f64 {
    let point = Point { letters };
    match statement {
        Statement::Expr(expr) => point.value(expr).number,
        Statement::Chain(sides, relations) if relations[..] == [Relation::Equal] => match &sides[0] {
            Expr::Letter(letter) if letters.iter().all(|(given, _)| given != letter) => point.value(&sides[1]).number,
            left => point.value(left).number - point.value(&sides[1]).number,
        },
        _ => f64::NAN,
    }
}

/// Whether a number that a scene has worked out is only what rounding left of a zero, as of `0.1+0.2-0.3` or `sin(pi)`.
///
/// Its size cannot tell, since the charge of an electron is smaller still. But a difference of nearly equal numbers has
/// only a few binary digits, and a sine or a cosine at one of its zeros is a multiple of `cos(pi/2)`.
pub fn is_rounding_noise(number: f64) -> bool {
    let has_few_digits = number.to_bits().trailing_zeros() >= 40;
    let multiple = 2.0 * number.abs() / FRAC_PI_2.cos();
    number.abs() < 1e-11 && (has_few_digits || (multiple > 0.5 && (multiple - multiple.round()).abs() < 1e-9))
}
