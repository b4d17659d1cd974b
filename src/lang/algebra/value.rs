//! The value of an expression, with a bound on how far rounding may have moved it.
//!
//! No fixed tolerance would do. It would have to be tight to tell 0.3333333333 from 1/3, and loose to see that a
//! difference of large terms is zero.

use std::f64::consts::{E, FRAC_PI_2, PI};

use super::tree::{Expr, Function, Relation, Sign, Statement, Suffix};

/// Every whole number below this is exact as an `f64`.
pub const EXACT_WHOLE: f64 = 9e15;
/// A decimal with this many digits came from a computer, whose own arithmetic may have moved it.
const COMPUTED_DIGITS: usize = 16;
const COMPUTED_ERROR: f64 = 1e-12;

/// A real number that lies within `error` of `number`. `number` is NaN where the expression is undefined.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub number: f64,
    pub error: f64,
}

impl Estimate {
    const UNDEFINED: Self = Self::exact(f64::NAN);

    pub const fn exact(number: f64) -> Self {
        Self { number, error: 0.0 }
    }

    /// The result of one operation, whose operands' errors add up to `carried`.
    fn rounded(number: f64, carried: f64) -> Self {
        Self { number, error: carried + f64::EPSILON * number.abs() + f64::MIN_POSITIVE }
    }

    /// Like `rounded`, for an operation that adds no error when its operands and result are exact whole numbers.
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

    /// The number, or 0 if it may be only the rounding error of a zero, as in `sin(pi)`.
    pub fn plain(self) -> f64 {
        if self.is_defined() && self.may_be_zero() { 0.0 } else { self.number }
    }

    /// Whether the number is not zero, and its first digits are certain.
    pub fn is_significant(self) -> bool {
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

    /// Applies a function. The result's error is how far the function moves over the argument's range of error.
    fn apply(self, function: impl Fn(f64) -> f64) -> Self {
        let number = function(self.number);
        let moved = |by: f64| if by == 0.0 { 0.0 } else { (function(self.number + by) - number).abs() };
        Self::rounded(number, moved(self.error).max(moved(-self.error)) + 4.0 * f64::EPSILON * number.abs())
    }

    /// Applies a periodic function. The result is undefined if the argument's error is too large to locate it in a period.
    fn apply_periodic(self, function: impl Fn(f64) -> f64) -> Self {
        if self.error > 1e-3 { Self::UNDEFINED } else { self.apply(function) }
    }

    /// Raises to a power. A negative base has a real power if the exponent is a fraction with an odd denominator.
    fn power(self, exponent: Self) -> Self {
        let fraction = if self.number < 0.0 { as_fraction(exponent.number) } else { None };
        // Only small denominators count, since any number is near some fraction with a large one.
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
        let by_base = self.apply(|base| raised(base, exponent.number));
        let by_exponent = exponent.apply(|power| raised(self.number, power));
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
        if self.may_be_zero() { Self::UNDEFINED } else { self.apply(f64::ln) }
    }
}

/// The numerator and the denominator of `number`, if it is a fraction with a small denominator.
pub fn as_fraction(number: f64) -> Option<(f64, f64)> {
    const LARGEST_DENOMINATOR: f64 = 10_000.0;
    // Try the convergents of the number's continued fraction.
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

/// The values of the letters, with which an expression is evaluated.
#[derive(Clone, Copy)]
pub struct Bindings<'a> {
    pub letters: &'a [(&'a str, f64)],
}

impl Bindings<'_> {
    pub const NO_LETTERS: Self = Self { letters: &[] };

    pub fn value(self, expr: &Expr) -> Estimate {
        let both = |pair: &[Expr; 2]| (self.value(&pair[0]), self.value(&pair[1]));
        match expr {
            Expr::Number { value, digits } => written_number(*value, digits),
            Expr::Letter(letter) => {
                let given = self.letters.iter().find(|(own, _)| own == letter);
                // Fall back to the other case, since a phone's keyboard starts with a capital.
                let given = given.or_else(|| self.letters.iter().find(|(own, _)| own.eq_ignore_ascii_case(letter)));
                given.map_or(Estimate::UNDEFINED, |(_, number)| Estimate::exact(*number))
            }
            Expr::Term(_) | Expr::Signed(Sign::Either, _) => Estimate::UNDEFINED,
            Expr::Pi => Estimate::rounded(PI, 0.0),
            Expr::E => Estimate::rounded(E, 0.0),
            Expr::Infinity => Estimate::exact(f64::INFINITY),
            Expr::Brackets(inner) | Expr::Signed(Sign::Plus, inner) => self.value(inner),
            Expr::Signed(Sign::Minus, inner) => self.value(inner).negated(),
            Expr::Sum(_) | Expr::Mixed(_) => self.fold(expr.parts(), Estimate::plus),
            Expr::Product(factors) => self.fold(factors, Estimate::times),
            Expr::Quotient(pair) => self.fold(&pair[..], Estimate::over),
            Expr::Power(pair) => self.fold(&pair[..], Estimate::power),
            Expr::Root(pair) => {
                let (index, radicand) = both(pair);
                radicand.power(Estimate::exact(1.0).over(index))
            }
            Expr::Logarithm(pair) => {
                let (base, argument) = both(pair);
                argument.logarithm().over(base.logarithm())
            }
            Expr::Call(function, _, argument) => self.call(*function, self.value(argument)),
            Expr::Suffixed(Suffix::Factorial, inner) => self.value(inner).factorial(),
            Expr::Suffixed(Suffix::Percent, inner) => self.value(inner).over(Estimate::exact(100.0)),
            Expr::Suffixed(Suffix::Degrees, inner) => self.value(inner).times(Estimate::rounded(PI / 180.0, 0.0)),
            Expr::Measure(amount, unit) => {
                self.value(amount).times(Estimate::rounded(unit.size, 8.0 * f64::EPSILON * unit.size))
            }
        }
    }

    fn fold(self, parts: &[Expr], operation: fn(Estimate, Estimate) -> Estimate) -> Estimate {
        parts.iter().map(|part| self.value(part)).reduce(operation).unwrap_or(Estimate::UNDEFINED)
    }

    fn call(self, function: Function, x: Estimate) -> Estimate {
        let sin = || x.apply_periodic(f64::sin);
        let cos = || x.apply_periodic(f64::cos);
        match function {
            Function::Sin => sin(),
            Function::Cos => cos(),
            Function::Tan => sin().over(cos()),
            Function::Cot => cos().over(sin()),
            Function::Sec => Estimate::exact(1.0).over(cos()),
            Function::Csc => Estimate::exact(1.0).over(sin()),
            Function::Asin => x.apply(f64::asin),
            Function::Acos => x.apply(f64::acos),
            Function::Atan => x.apply(f64::atan),
            Function::Sinh => x.apply(f64::sinh),
            Function::Cosh => x.apply(f64::cosh),
            Function::Tanh => x.apply(f64::tanh),
            Function::Asinh => x.apply(f64::asinh),
            Function::Acosh => x.apply(f64::acosh),
            Function::Atanh => x.apply(|x| 0.5 * (x.ln_1p() - (-x).ln_1p())),
            Function::Exp => x.apply(f64::exp),
            Function::Log => x.logarithm().over(Estimate::exact(10.0).logarithm()),
            Function::Ln => x.logarithm(),
            Function::Abs => Estimate { number: x.number.abs(), ..x },
            Function::Sign => x.apply(|x| if x == 0.0 { 0.0 } else { x.signum() }),
            Function::Floor => x.apply(f64::floor),
            Function::Ceil => x.apply(f64::ceil),
            Function::Unknown => Estimate::UNDEFINED,
        }
    }
}

fn written_number(value: f64, digits: &str) -> Estimate {
    if !digits.contains(['.', 'e']) && value < EXACT_WHOLE {
        return Estimate::exact(value);
    }
    let significant = digits.trim_start_matches(['0', '.']).bytes().filter(u8::is_ascii_digit).count();
    Estimate::rounded(value, if significant >= COMPUTED_DIGITS { COMPUTED_ERROR * value } else { 0.0 })
}

/// Writes a number that the scene has computed, with enough digits that reading it back allows for rounding error.
pub fn computed_number(number: f64) -> String {
    match number {
        _ if number.is_nan() => "0/0".into(),
        _ if number.fract() == 0.0 || number.is_infinite() => number.to_string(),
        _ => format!("{number:.COMPUTED_DIGITS$e}"),
    }
}

/// The value of an expression, or NaN. `y=…` gives its right side unless `y` is among the letters, and any other
/// equation gives the difference of its sides.
pub fn evaluate(statement: &Statement, letters: &[(&str, f64)]) -> f64 {
    let bindings = Bindings { letters };
    match statement {
        Statement::Expr(expr) => bindings.value(expr).number,
        Statement::Chain(sides, relations) if relations[..] == [Relation::Equal] => match &sides[0] {
            Expr::Letter(letter) if letters.iter().all(|(given, _)| given != letter) => {
                bindings.value(&sides[1]).number
            }
            left => bindings.value(left).number - bindings.value(&sides[1]).number,
        },
        _ => f64::NAN,
    }
}

/// Whether a number that a scene has computed is only the rounding error of a zero, as in `0.1+0.2-0.3` or `sin(pi)`.
///
/// Size alone cannot tell, since the charge of an electron is smaller still. But a difference of nearly equal numbers
/// has only a few binary digits, and a sine or a cosine at one of its zeros is a multiple of `cos(pi/2)`.
pub fn is_rounding_noise(number: f64) -> bool {
    let has_few_digits = number.to_bits().trailing_zeros() >= 40;
    let multiple = 2.0 * number.abs() / FRAC_PI_2.cos();
    number.abs() < 1e-11 && (has_few_digits || (multiple > 0.5 && (multiple - multiple.round()).abs() < 1e-9))
}
