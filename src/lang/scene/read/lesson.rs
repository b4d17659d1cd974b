//! Lessons: pages whose `rtf` param is a text with the scene's spaces and controls set inside it.
//!
//! A lesson is an ordinary scene with a few more entries: a blank space beneath all the others, and the text in it.

use super::reader::Reader;
use crate::diagnostic::{Language, Span, Wording};
use crate::scene::entries::space::SpaceKind;
use crate::scene::entries::text::Template;
use crate::syntax::keywords::keyword;
use crate::syntax::rich::{Node, Piece};
use crate::syntax::{self, Applet, Attribute, Dialect, Entry, Snippet};

pub const TEXT_PARAM: &str = "rtf";
/// With `no`, this param takes the notice of the licence off the foot of the text.
pub const LICENCE_PARAM: &str = "CreativeCommonsLicense";
/// The id that Descartes gives the space beneath the others.
const SHEET: &str = "descartesJS_stage";
/// The licence under which Descartes shows a lesson.
const LICENCE: &str = "https://creativecommons.org/licenses/by-nc-sa/4.0/";

/// Whether the scene has a space of its own for its text. Any other page with a text puts that in its first space.
pub fn is_lesson(applet: &Applet, dialect: Dialect) -> bool {
    applet.is_lesson || (dialect == Dialect::Scene && applet.param(TEXT_PARAM).is_some())
}

fn entry(label: &str, attributes: &str, span: Span) -> Entry {
    Entry { label: Snippet::made_up(label, span), ..syntax::made_up_param(attributes, span) }
}

/// The entries that come before those that the scene has written.
pub fn entries(applet: &Applet, dialect: Dialect, language: Language) -> Vec<Entry> {
    let mut entries = Vec::new();
    let has_sheet = is_lesson(applet, dialect);
    if has_sheet {
        entries.push(entry("E_", &format!("id='{SHEET}' fixed='yes' net='no' net10='no' axes='no'"), applet.span));
    }
    let value_of = |name| applet.param(name)?.value.as_ref().map(Snippet::trimmed).filter(|value| !value.is_empty());
    let Some(text) = value_of(TEXT_PARAM) else { return entries };
    let span = text.span_of(0..0);
    let space = if has_sheet { SHEET } else { "" };
    let graphic = |attributes: &str| entry("G_", &format!("space='{space}' abs_coord='yes' {attributes}"), span);
    let with_text = |mut entry: Entry, value| {
        entry.attributes.push(Attribute { name: Snippet::made_up("text", span), value });
        entry
    };
    entries.push(with_text(graphic("type='text' expresion='[10,20]'"), text.replacing(&[("&squot;", "'")])));

    let hides_licence = value_of(LICENCE_PARAM).is_some_and(|value| keyword(&value, Dialect::Page) == Some("no"));
    if has_sheet && !hides_licence {
        let (middle, foot) = (format!("{SHEET}._w/2"), format!("{SHEET}._h"));
        let rule = format!("({middle}-390,{foot}-75)({middle}+385,{foot}-75)");
        entries.push(graphic(&format!("type='segment' expresion='{rule}' size='0'")));
        let words = Wording::LessonLicence.words(language);
        let notice = format!(
            "{{\\rtf1\\uc0{{\\fonttbl\\f0\\fcharset0 Arial;}}\\f0\\fs22 {words} {{\\*\\hyperlink CC BY-NC-SA 4.0|{LICENCE}}}}}"
        );
        let place = graphic(&format!("type='text' expresion='[{middle},{foot}-70]' anchor='a_top_center'"));
        entries.push(with_text(place, Snippet::made_up(&notice, span)));
    }
    entries
}

/// Where a control stands that belongs to a lesson's text.
#[derive(Clone, Copy)]
pub struct LessonSlot {
    /// The number of the space that holds the text.
    pub sheet: usize,
    /// The text names the control. A control that it does not name is not shown.
    pub is_in_text: bool,
}

fn names_component(nodes: &[Node], id: &str) -> bool {
    nodes.iter().any(|node| match &node.kind {
        Piece::Component(own) => own == id,
        Piece::Formula(inner) => names_component(inner, id),
        _ => false,
    })
}

/// `None` unless the scene is a lesson, and its text names this control or is the control's `region`.
pub fn place_of_control(reader: &mut Reader) -> Option<LessonSlot> {
    let sheet = reader.draft.spaces.iter().position(|space| &*space.key.id == SHEET)?;
    let id = reader.word("cID").unwrap_or_default();
    let SpaceKind::Plane(plane) = &reader.draft.spaces[sheet].kind else { return None };
    let mut texts = plane.graphics.iter().filter_map(|graphic| graphic.text.as_ref());
    let is_in_text = texts.any(|text| matches!(&text.template, Template::Rtf(nodes, _) if names_component(nodes, &id)));
    (reader.says("region", "scenario") || is_in_text).then_some(LessonSlot { sheet, is_in_text })
}
