//! Reads what flows in a fluid scene, and its `B_` entries.

use super::draft::Draft;
use super::reader::{Choices, Reader};
use super::space::{LengthForm, length};
use super::{action, color, drawing, file_name, graphic, text};
use crate::arrange::Arrange;
use crate::diagnostic::{Diagnostic, Hint, Message, suggest};
use crate::holds;
use crate::scene::assigned::assigned_names;
use crate::scene::code::Body;
use crate::scene::entries::flow::{Arrangement, Container, Content, Drawn, DrawnKind, Flow, Item, Paragraph};
use crate::scene::entries::graphic::Fit;
use crate::scene::entries::theme::{ROLES, Theme};
use crate::syntax::{Binary, Expr, Kind, Name};

const ARRANGEMENTS: &Choices<Arrangement> = &[
    ("column", Arrangement::Column),
    ("row", Arrangement::Row),
    ("wrap", Arrangement::Wrap),
    ("split", Arrangement::Split),
    ("grid", Arrangement::Grid),
];

/// Reads what `Scene` says of the flow, and gives the draft one if the scene is fluid or has activities.
pub fn begin(reader: &mut Reader, has_activities: bool) {
    if !holds::SCENE_FILES || (!reader.flag("fluid") && !has_activities) {
        return report_unless_fluid(reader, &["theme", "margin"]);
    }
    reader.draft.theme_name = reader.text("theme");
    reader.draft.flow = Some(Flow {
        theme: Theme::default(),
        theme_vars: ROLES.map(|role| reader.var_of("theme", role)),
        zoom: reader.var("scene.zoom"),
        scroll: reader.var("scene.scroll"),
        less_motion: reader.var("scene.less_motion"),
        margin: reader.formula("margin"),
        items: Vec::new(),
    });
}

/// Reports those of these attributes that the entry has, which need a fluid scene.
fn report_unless_fluid(reader: &mut Reader, keys: &[&str]) {
    for key in keys {
        if let Some(value) = reader.text(key) {
            reader.warn(value.span(), Message::NeedsFluid { what: (*key).into() }, FLUID_EXAMPLE);
        }
    }
}

const FLUID_EXAMPLE: Hint = Hint::Write { example: "Scene fluid=yes" };

/// Whether the entry flows. It does in a fluid scene, unless one of the attributes `places` gives it a place.
pub fn flows(reader: &mut Reader, places: &[&str]) -> bool {
    if !holds::SCENE_FILES || reader.draft.flow.is_none() {
        report_unless_fluid(reader, &["in", "grow"]);
        return false;
    }
    let has_place = places.iter().any(|key| reader.has(key));
    if has_place && let Some(value) = reader.text("in").filter(|value| !value.is_empty()) {
        reader.warn(value.span(), Message::PlacedAndInBox, None);
    }
    reader.draft.place.order.is_some() && !reader.draft.is_in_macro() && !has_place
}

/// Adds the entry to the flow.
pub fn add(reader: &mut Reader, content: Content) {
    let id = reader.word("id");
    let item = Item {
        span: reader.span,
        order: reader.draft.place.order.unwrap_or_default(),
        screen: reader.draft.place.screen,
        parent: reader.tree("in").map(|tree| reader.add(tree)),
        grow: reader.formula("grow"),
        size: ["width", "height"].map(|key| length(reader, key, LengthForm::Formula)),
        box_vars: id.as_ref().map(|id| ["x", "y", "w", "h"].map(|name| reader.var_of(id, name))),
        id: id.map(|id| reader.scoped(&id)),
        prefix: reader.draft.prefix.as_str().into(),
        content,
    };
    if let Some(flow) = &mut reader.draft.flow {
        flow.items.push(item);
    }
}

fn add_drawn(reader: &mut Reader, kind: DrawnKind) {
    let is_bold_text = matches!(&kind, DrawnKind::Text(paragraph) if paragraph.font.bold);
    let drawn = Drawn {
        kind,
        family: drawing::family(reader),
        draw_if: reader.formula("draw-if"),
        fill: color::read(reader, "fill"),
        border: color::read(reader, "border"),
        padding: reader.formula("padding"),
        radius: reader.formula("border_radius"),
        handlers: action::handlers(reader),
        spoken_name: text::template(reader, "spoken"),
        is_sticky: if reader.has("sticky") { reader.flag("sticky") } else { is_bold_text },
    };
    add(reader, Content::Drawn(drawn.into()));
}

pub fn add_text(reader: &mut Reader) {
    let Some(template) = text::template(reader, "text") else { return reader.lacks("text", "text=\"Hello\"") };
    let text::SizedFont { font, size } = text::font(reader, reader.draft.usual_family());
    let paragraph = Paragraph {
        template,
        format: text::number_format(reader, false),
        font,
        size,
        align: reader.choice("align", text::ALIGNS),
        color: color::read(reader, "color"),
    };
    add_drawn(reader, DrawnKind::Text(paragraph));
}

pub fn add_picture(reader: &mut Reader) {
    let Some(file) = file_name::read_media(reader, "file") else { return reader.lacks("file", "file=photo.jpg") };
    let fit = reader.choice("fit-mode", graphic::FITS).unwrap_or(Fit::Contain);
    add_drawn(reader, DrawnKind::Picture { file, fit });
}

/// Reads a `B_` entry.
pub fn add_box(reader: &mut Reader) {
    if reader.draft.flow.is_none() {
        reader.fault(reader.span, Message::NeedsFluid { what: "B_".into() }, FLUID_EXAMPLE);
        return reader.skip_rest();
    }
    let arrangement = reader.choice("type", ARRANGEMENTS).unwrap_or(Arrangement::Column);
    let mut of_grid = |key| if arrangement == Arrangement::Grid { reader.formula(key) } else { None };
    let (columns, aspect) = (of_grid("columns"), of_grid("aspect"));
    let (gap, anchor) = (reader.formula("gap"), text::anchor(reader, "anchor"));
    add_drawn(reader, DrawnKind::Box(Container { arrangement, gap, anchor, columns, aspect }));
}

/// Puts the items in their written order, and settles which names in each `in` are those of boxes.
pub fn finish(draft: &mut Draft) {
    let Some(flow) = draft.flow.as_mut().filter(|_| holds::SCENE_FILES) else { return };
    flow.items.arrange_by_key(|item| item.order);
    let is_box = |item: &&Item| matches!(&item.content, Content::Drawn(own) if matches!(own.kind, DrawnKind::Box(_)));
    let boxes: Vec<Name> = flow.items.iter().filter(is_box).filter_map(|item| item.id.clone()).collect();
    let is_family = |item: &&Item| matches!(&item.content, Content::Drawn(own) if own.family.is_some());
    let families: Vec<Name> =
        flow.items.iter().filter(is_box).filter(is_family).filter_map(|item| item.id.clone()).collect();
    let assigned = assigned_names(&draft.code);
    let mut reported = Vec::new();
    for unit in flow.items.iter().filter_map(|item| item.parent) {
        let Body::Formula(tree) = &mut draft.code.units[unit.0 as usize].body else { continue };
        if matches!(&tree.kind, Kind::Name(name) if families.contains(name)) {
            draft
                .report
                .push(Diagnostic::error(tree.span, Message::WhichCopyOfBox).hint(Hint::Write { example: "in=bin[0]" }));
        }
        name_boxes(tree, &boxes);
        if let Kind::Name(name) | Kind::Element(name, _) = tree.kind.clone()
            && !assigned.contains(&name)
            && !draft.code.declared.contains(&name)
        {
            let hint =
                suggest(&name, boxes.iter().map(|id| &**id)).unwrap_or(Hint::Write { example: "B_01 id=bar type=row" });
            if !reported.contains(&name) {
                draft
                    .report
                    .push(Diagnostic::error(tree.span, Message::UnknownBox { name: name.to_string() }).hint(hint));
                reported.push(name);
            }
            tree.kind = Kind::Text("".into());
        }
    }
}

/// Makes `tray` the text `'tray'`, and `bin[g]` the text `'bin ' + g`, where the expression may give them.
fn name_boxes(tree: &mut Expr, boxes: &[Name]) {
    let span = tree.span;
    match &mut tree.kind {
        Kind::Name(name) if boxes.contains(name) => tree.kind = Kind::Text(name.clone()),
        Kind::Element(name, indexes) if boxes.contains(name) && indexes.len() == 1 => {
            let start = Expr { kind: Kind::Text(format!("{name} ").into()), span };
            *tree = Expr::binary(Binary::Add, start, indexes[0].clone());
        }
        Kind::Choice(parts) => parts[1..].iter_mut().for_each(|part| name_boxes(part, boxes)),
        _ => {}
    }
}
