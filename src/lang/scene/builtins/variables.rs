//! The variables that exist before any scene sets them.

/// The variable that holds how many rounds an algorithm of Descartes may have.
pub const ITERATION_LIMIT: &str = "_NUM_MAX_ITE_ALG_";
pub const USUAL_ITERATIONS: f64 = 100_000.0;

pub const NUMBERS: &[(&str, f64)] = &[
    ("pi", std::f64::consts::PI),
    ("π", std::f64::consts::PI),
    ("e", std::f64::consts::E),
    ("Infinity", f64::INFINITY),
    (ITERATION_LIMIT, USUAL_ITERATIONS),
    ("isTouch", 0.0),
    ("esTáctil", 0.0),
    ("screenWidth", 1920.0),
    ("screenHeight", 1080.0),
];

pub const TEXTS: &[(&str, &str)] = &[
    ("DJS.squote", "\\u0027"),
    ("DJS.comma", "\\u002C"),
    ("device", "desktop"),
    ("dispositivo", "desktop"),
    ("screenOrientation", "landscape"),
];

/// Whether a variable exists before any scene sets it.
pub fn is_predefined(name: &str) -> bool {
    matches!(name, "rnd" | "decimalSymbol")
        || name.starts_with("DJS.")
        || name.starts_with("URL.")
        || NUMBERS.iter().any(|(own, _)| *own == name)
        || TEXTS.iter().any(|(own, _)| *own == name)
}
