//! Finds the texts and controls of a fluid scene that are cut off, or overlap, at some size of window.

use std::collections::HashSet;

use escena_lang::diagnostic::{Diagnostic, Span, Worded};
use escena_lang::primitives::Rect;
use escena_lang::scene::control::{Region, Widget};
use escena_lang::scene::flow::PAGE;
use glam::Vec2;

use super::Player;
use crate::live::Live;
use crate::stage::{causes, layout};
use crate::words::{PlayerHint, PlayerMessage};

/// Boxes may cross by this many points, since a text's box is taller than its letters.
const SLACK: f32 = 3.0;

/// A text or a control that is shown.
struct Shown {
    span: Span,
    space: usize,
    /// In the scene's pixels.
    rect: Rect,
    /// A text that flows may have controls among its words.
    is_paragraph: bool,
    flows: bool,
}

fn shown(live: &Live) -> Vec<Shown> {
    let Live { stage, painter, .. } = live;
    let flowing: HashSet<_> = painter.flowing_copies().map(|copy| copy.span).collect();
    let mut all = Vec::new();
    for (space, state) in stage.spaces.iter().enumerate().filter(|(_, state)| state.shown) {
        for text in painter.texts(space).into_iter().filter(|text| !text.block.spoken().is_empty()) {
            let Some(span) = text.span else { continue };
            let flows = flowing.contains(&span);
            all.push(Shown { span, space, rect: text.rect.moved(state.rect.corner()), is_paragraph: flows, flows });
        }
    }
    for (index, control) in stage.scene.controls.iter().enumerate() {
        if stage.offers_control(index)
            && control.region == Region::Interior
            && !matches!(control.widget, Widget::Handle(_))
        {
            let (space, rect) = (stage.space_of(index), layout::control_box(stage, index));
            all.push(Shown { span: control.span, space, rect, is_paragraph: false, flows: control.flows });
        }
    }
    all
}

/// The faults of what is shown now, each at its entry.
fn faults(live: &Live) -> Vec<(Span, PlayerMessage)> {
    let (stage, all) = (&live.stage, shown(live));
    let size = || format!("{} × {}", stage.size.x, stage.size.y);
    let cramped = live.painter.flowing_copies().filter(|copy| copy.is_cramped);
    let mut faults: Vec<_> = cramped.map(|copy| (copy.span, PlayerMessage::CutOff { size: size() })).collect();
    faults.extend(live.painter.text_outside(PAGE).map(|span| (span, PlayerMessage::CutOff { size: size() })));
    for (number, own) in all.iter().enumerate() {
        let room = stage.spaces[own.space].rect.within(stage.spaces[PAGE].rect);
        if (own.rect.size() - own.rect.within(room).size()).max_element() > SLACK {
            faults.push((own.span, PlayerMessage::CutOff { size: size() }));
        }
        let overlaps = |other: &&Shown| {
            let is_among_words = own.flows && other.flows && (own.is_paragraph || other.is_paragraph);
            !is_among_words && other.span != own.span && own.rect.within(other.rect).size().min_element() > SLACK
        };
        if let Some(other) = all[..number].iter().find(overlaps) {
            let other = causes::entry_name(&stage.scene, other.span, live.world.language);
            faults.push((own.span, PlayerMessage::Overlaps { other, size: size() }));
        }
    }
    faults
}

impl Player {
    /// Lays out each screen of a fluid scene at these sizes, and gives a warning for each entry that does not fit one.
    /// The scene is left at the last of them.
    pub(crate) fn faults_of_layout(&mut self, sizes: &[Vec2]) -> Vec<Worded> {
        let Some(live) = self.live.as_mut().filter(|live| live.stage.theme().is_some()) else { return Vec::new() };
        let scene = live.stage.scene.clone();
        let screens = scene.screens.iter().flat_map(|screens| screens.ids.iter().map(|id| Some((screens.var, id))));
        let (mut warnings, mut warned) = (Vec::new(), HashSet::new());
        for screen in [None].into_iter().chain(screens) {
            if let Some((var, id)) = screen {
                live.stage.vm.set_text(var, &**id);
                live.guarded(Live::pass);
            }
            for size in sizes {
                live.resize(*size);
                for (span, message) in faults(live).into_iter().filter(|(span, _)| warned.insert(*span)) {
                    let flows = live.painter.flowing_copies().any(|copy| copy.span == span);
                    let hint = if flows { PlayerHint::GiveItRoom } else { PlayerHint::LetItFlow };
                    warnings.push(live.word(&Diagnostic::warning(span, message).hint(hint)));
                }
            }
        }
        warnings
    }
}
