//! The inspector's facts, as the `inspect` step of a script prints them.

use std::collections::BTreeMap;

use escena_lang::arrange::Arrange;
use escena_vm::Data;
use serde::Serialize;

use crate::paint::Painter;
use crate::paint::survey::Visibility;
use crate::stage::Stage;

#[derive(Serialize)]
pub struct Inspection {
    values: BTreeMap<String, Data>,
    /// In the order of their lines.
    graphics: Vec<Graphic>,
}

#[derive(Serialize)]
struct Graphic {
    name: String,
    line: usize,
    state: Visibility,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    /// For a family, how many copies it has, and how many of them are seen.
    #[serde(skip_serializing_if = "Option::is_none")]
    copies: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seen: Option<usize>,
}

impl Inspection {
    pub fn of(stage: &mut Stage, painter: &Painter) -> Self {
        let mut findings = painter.survey(stage, || 0.0).findings;
        findings.arrange_by_key(|finding| finding.span);
        let sources = &stage.scene.sources;
        let graphics = findings.into_iter().map(|finding| Graphic {
            name: sources.text(finding.span).into(),
            line: sources.place(finding.span).line,
            state: finding.visibility,
            copies: finding.family.map(|_| finding.copies),
            seen: finding.family.map(|_| finding.copies_seen()),
            reason: finding.reason,
        });
        let graphics = graphics.collect();
        let values = stage.own_values().into_iter().map(|(name, value)| (name.to_string(), value.data));
        Self { values: values.collect(), graphics }
    }
}
