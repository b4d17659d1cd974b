//! The pieces of random scenes, which the tests of `player` use too.
//!
//! In a form, `@` stands for an expression, `#` for statements, `$` for a name, and `_` for a space.

pub const ARITHMETIC: &str = "@+@ @+@ @-@ @*@ @*@+@ @-@*@ @+@*@ @*@-@ @/@ @%@ @^@ @^2 -@ sqrt(@) sin(@) ent(@) floor(@) \
                          min(@,@) max(@,@) min(@,@,@) max(@,@,@,@) atan2(@,@)";

pub const LOGIC: &str = "!@ @<@ @<=@ @>@ @>=@ @==@ @!=@ @&@ @|@ @?@:@ (@<@)&(@>@) (@==@)|@ @_and_@ @_or_@ not_@ ind(@) \
                     @<@<=@ @>@==@!=@";

/// Fills the places of a form that `sign` marks.
pub fn fill(form: &str, sign: char, parts: &[impl AsRef<str>]) -> String {
    parts.iter().fold(form.into(), |text: String, part| text.replacen(sign, part.as_ref(), 1))
}
