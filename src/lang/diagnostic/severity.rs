//! How serious a fault is.

use serde::Serialize;

/// An error stops the scene, and a warning does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Warning,
    Error,
}
