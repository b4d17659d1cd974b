//! The pieces of random scenes, which the tests of `player` use too.
//!
//! In a form, `@` stands for an expression, `#` for statements, `$` for a name, and `_` for a space.

use proptest::test_runner::{Config, RngSeed};

/// Runs this many cases, always the same ones. `SEED=5 CASES=100000 cargo test` explores others.
pub fn config(cases: u32) -> Config {
    let setting = |name| std::env::var(name).ok().map(|text| text.parse::<u32>().expect("a whole number"));
    let (cases, seed) = (setting("CASES").unwrap_or(cases), setting("SEED").unwrap_or(7));
    Config {
        cases,
        max_global_rejects: cases,
        rng_seed: RngSeed::Fixed(seed.into()),
        failure_persistence: None,
        ..Config::default()
    }
}

pub const ARITHMETIC: &str = "@+@ @+@ @-@ @*@ @*@+@ @-@*@ @+@*@ @*@-@ @/@ @%@ @^@ @^2 -@ sqrt(@) sin(@) ent(@) floor(@) \
                          min(@,@) max(@,@) min(@,@,@) max(@,@,@,@) atan2(@,@)";

pub const LOGIC: &str = "!@ @<@ @<=@ @>@ @>=@ @==@ @!=@ @&@ @|@ @?@:@ (@<@)&(@>@) (@==@)|@ @_and_@ @_or_@ not_@ ind(@) \
                     @<@<=@ @>@==@!=@";

/// Fills the places of a form that `sign` marks.
pub fn fill(form: &str, sign: char, parts: &[impl AsRef<str>]) -> String {
    parts.iter().fold(form.into(), |text: String, part| text.replacen(sign, part.as_ref(), 1))
}
