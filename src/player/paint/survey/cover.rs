//! Graphics that are drawn and still cannot be seen: under something opaque, or in the colour of the background.

use escena_lang::diagnostic::{Language, Span};
use escena_lang::primitives::{Rect, Rgba};
use escena_lang::scene::space::SpaceKind;

use super::finding::Finding;
use super::reasons::hexadecimal;
use crate::paint::brush::Brush;
use crate::paint::list::Draw;
use crate::paint::picking;
use crate::paint::space::SpacePicture;
use crate::stage::{Stage, causes};
use crate::words::Remark;

/// The box round all that a graphic has drawn, in the scene's pixels.
fn extent(finding: &Finding) -> Option<Rect> {
    let extents = finding.seen.iter().filter_map(|copy| picking::extent(&finding.list, copy.draws.clone()));
    Some(extents.reduce(Rect::joined)?.moved(finding.place.corner()).within(finding.place))
}

/// The largest box that a graphic fills with an opaque colour, in the scene's pixels.
fn opaque_box(finding: &Finding) -> Option<Rect> {
    let boxes = finding.list.draws.iter().filter_map(|draw| match draw {
        // A rounded corner leaves this share of its radius uncovered.
        Draw::Box { rect, radius, brush: Brush::Solid(color), .. } if color.is_opaque() => {
            Some(rect.inset(0.3 * radius))
        }
        _ => None,
    });
    let largest = boxes.max_by(|a, b| (a.w * a.h).total_cmp(&(b.w * b.h))).filter(|_| !finding.seen.is_empty())?;
    Some(largest.moved(finding.place.corner()).within(finding.place))
}

fn holds(outer: Rect, inner: Rect) -> bool {
    inner.corners().into_iter().all(|corner| outer.inset(-0.01).contains(corner))
}

fn is_all_in(finding: &Finding, color: Rgba) -> bool {
    let mut visible = finding.list.draws.iter().filter(|draw| !picking::is_clear(draw));
    visible.all(|draw| matches!(picking::brush_of(draw), Some(Brush::Solid(own)) if *own == color))
}

/// `findings` are in the order in which they are drawn.
pub fn remark_on_covered(findings: &mut [Finding], pictures: &[SpacePicture], stage: &Stage, language: Language) {
    let scene = &stage.scene;
    let extents: Vec<_> = findings.iter().map(extent).collect();
    let is_flat = |finding: &Finding| matches!(scene.spaces[finding.space].kind, SpaceKind::Plane(_));
    let covers: Vec<Option<(Span, Rect)>> = findings
        .iter()
        .map(|finding| Some((finding.span, opaque_box(finding).filter(|_| is_flat(finding))?)))
        .collect();
    for (index, finding) in findings.iter_mut().enumerate() {
        let Some(own) = extents[index] else { continue };
        let later_spaces = (finding.space + 1..pictures.len())
            .filter(|space| stage.spaces[*space].shown && pictures[*space].is_opaque())
            .map(|space| (scene.spaces[space].span, stage.spaces[space].rect));
        let mut above = covers[index + 1..].iter().flatten().copied().chain(later_spaces);
        let is_on_bare_background = scene.spaces[finding.space].image.is_none()
            && !extents[..index].iter().flatten().any(|under| under.meets(own));
        if let Some((other, _)) = above.find(|(_, cover)| holds(*cover, own)) {
            finding.reason =
                Some(Remark::CoveredBy { other: causes::entry_name(scene, other, language) }.words(language));
        } else if let Some(color) = pictures[finding.space].background_color()
            && is_on_bare_background
            && is_all_in(finding, color)
        {
            finding.reason = Some(Remark::SameAsBackground { color: hexadecimal(color) }.words(language));
        }
    }
}
