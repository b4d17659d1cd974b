//! The warnings that keep a save from reaching a class. A scene plays on without a file, or with a misspelt name, but
//! then it marks wrongly.

use escena_lang::diagnostic::{Severity, Worded};

/// The codes of the warnings that tell of a misspelt name, or of a list that has come out empty.
const SLIPS: &[&str] = &[
    "NeverSet",
    "NeverRead",
    "UnknownFunction",
    "UnknownAttribute",
    "ListedButUnused",
    "NothingToMark",
    "ListIsEmpty",
    "ListCellLacksFile",
];

/// Turns into an error each slip among `warnings` that the version which pupils have, with its `accepted` warnings, lacks.
pub fn make_new_ones_errors(warnings: &mut [Worded], accepted: &[Worded]) {
    for warning in warnings {
        let is_slip = warning.is_about_a_file || SLIPS.contains(&warning.code);
        if is_slip && !accepted.iter().any(|other| other.message == warning.message) {
            warning.severity = Severity::Error;
        }
    }
}
