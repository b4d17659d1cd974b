//! The simple units of school: length, area, volume, mass, time and money, and one of them divided by another.

use super::doubt::Doubt;
use super::spelling::{after_whole_word, after_word};

/// The powers of length, mass, time and money.
type Quantity = [i8; 4];

const LENGTH: Quantity = [1, 0, 0, 0];
const AREA: Quantity = [2, 0, 0, 0];
const VOLUME: Quantity = [3, 0, 0, 0];
const SPEED: Quantity = [1, 0, -1, 0];
const MASS: Quantity = [0, 1, 0, 0];
const TIME: Quantity = [0, 0, 1, 0];
const MONEY: Quantity = [0, 0, 0, 1];

/// The spellings of each metric unit, its size and its quantity. The first spelling is the symbol.
const METRIC: [(&str, f64, Quantity); 3] =
    [("m metro metre meter", 1.0, LENGTH), ("g gr gramo gram", 1.0, MASS), ("l litro litre liter", 1e-3, VOLUME)];

#[rustfmt::skip]
const PREFIXES: [(&str, f64); 7] = [
    ("", 1.0), ("k kilo kiló", 1e3), ("h hecto hectó", 1e2), ("da deca decá", 10.0), ("d deci decí", 0.1),
    ("c centi centí", 0.01), ("m milli mili milí", 1e-3),
];

#[rustfmt::skip]
const OTHERS: [(&str, f64, Quantity); 17] = [
    ("ha hectare hectárea hectarea", 1e4, AREA), ("cc", 1e-6, VOLUME), ("kg kilo", 1e3, MASS),
    ("t tonne tonelada", 1e6, MASS), ("ms", 1e-3, TIME), ("s seg sec second segundo", 1.0, TIME),
    ("min minute minuto", 60.0, TIME), ("h hr hour hora", 3600.0, TIME), ("d day día dia", 86_400.0, TIME),
    ("week semana", 604_800.0, TIME), ("€ eur euro", 1.0, MONEY), ("$ dollar dólar dolar dólares dolares peso", 1.0, MONEY),
    ("£", 1.0, MONEY), ("cent ct ¢ céntimo centimo centavo", 0.01, MONEY), ("p pence", 0.01, MONEY),
    ("km/h kmh kph kmph", 1e3 / 3600.0, SPEED), ("mph", 1609.344 / 3600.0, SPEED),
];

const POWERS: [(&str, i8); 2] =
    [("^2 ^(2) 2 squared cuadrados cuadrado", 2), ("^3 ^(3) 3 cubed cúbicos cubicos cúbico cubico", 3)];

pub const CURRENCIES: [char; 3] = ['€', '$', '£'];

#[derive(Clone, Debug, PartialEq)]
pub struct Unit {
    /// The symbol that is shown, such as `km/h` or `m²`.
    pub symbol: String,
    /// The unit's size, in metres, grams, seconds and whole units of currency.
    pub size: f64,
    quantity: Quantity,
}

impl Unit {
    /// The unit with which a text starts, and what follows it.
    pub fn at_start(text: &str) -> Option<(Self, &str)> {
        let (above, rest) = Self::with_power(text)?;
        let Some((below, rest)) = rest.strip_prefix('/').and_then(Self::with_power) else { return Some((above, rest)) };
        let quantity = std::array::from_fn(|index| above.quantity[index] - below.quantity[index]);
        Some((
            Self { symbol: format!("{}/{}", above.symbol, below.symbol), size: above.size / below.size, quantity },
            rest,
        ))
    }

    fn with_power(text: &str) -> Option<(Self, &str)> {
        let (unit, rest) = Self::named(text)?;
        let after_power = |spelling: &str| {
            let start = if spelling.starts_with(char::is_alphabetic) { rest.trim_start() } else { rest };
            // The 2 of `1h20` starts the minutes, and is not a power.
            after_word(start, spelling).filter(|after| !after.starts_with(char::is_alphanumeric))
        };
        let power =
            POWERS.iter().find_map(|(spellings, power)| Some((*power, spellings.split(' ').find_map(after_power)?)));
        Some(match power {
            Some((power, rest)) if unit.quantity == LENGTH || unit.quantity == TIME => {
                let symbol = unit.symbol + if power == 2 { "²" } else { "³" };
                (
                    Self { symbol, size: unit.size.powi(power.into()), quantity: unit.quantity.map(|own| own * power) },
                    rest,
                )
            }
            _ => (unit, rest),
        })
    }

    fn named(text: &str) -> Option<(Self, &str)> {
        let symbol = |spellings: &'static str| spellings.split(' ').next().unwrap_or_default();
        let find = |units: &[(&'static str, f64, Quantity)], start, prefix: &str, scale: f64| {
            units.iter().find_map(|&(spellings, size, quantity)| {
                let rest = spellings.split(' ').find_map(|spelling| after_name(start, spelling))?;
                Some((Self { symbol: format!("{prefix}{}", symbol(spellings)), size: scale * size, quantity }, rest))
            })
        };
        find(&OTHERS, text, "", 1.0).or_else(|| {
            PREFIXES.iter().find_map(|&(prefixes, scale)| {
                prefixes.split(' ').find_map(|prefix| find(&METRIC, after_word(text, prefix)?, symbol(prefixes), scale))
            })
        })
    }

    /// Whether this unit can be converted to `other`. Euros cannot be converted to dollars.
    fn measures_the_same_as(&self, other: &Self) -> bool {
        let currency = |unit: &Self| unit.symbol.chars().find(|sign| CURRENCIES.contains(sign));
        self.quantity == other.quantity && currency(self).zip(currency(other)).is_none_or(|(a, b)| a == b)
    }
}

/// What follows a name, or its plural, in a text that starts with it.
fn after_name<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    after_whole_word(text, name).or_else(|| after_whole_word(after_word(text, name)?, "s"))
}

/// Returns a doubt if `given` cannot be converted to the `wanted` units. It ignores the numbers, so it gives no hint.
pub fn check_units(given: &[&Unit], wanted: &[&Unit]) -> Result<(), Doubt> {
    let is_wanted = |unit: &&Unit| wanted.iter().any(|other| unit.measures_the_same_as(other));
    match (given, wanted) {
        ([], [_, ..]) => Err(Doubt::MissingUnit),
        ([_, ..], []) => Err(Doubt::NeedlessUnit),
        _ if given.iter().all(is_wanted) => Ok(()),
        _ => Err(Doubt::OtherUnit),
    }
}
