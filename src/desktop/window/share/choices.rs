//! The panel's first screen: a card for each way of sharing, which says where its result is.

use escena_author::pack::Inventory;
use escena_author::paths::folder_of;
use escena_lang::primitives::{Rect, Rgba};
use escena_player::paint::List;
use glam::{Vec2, vec2};

use super::jobs::{Job, Output, WAYS, Way};
use super::{Action, MARGIN, Share};
use crate::window::buttons::PushButton;
use crate::window::look::{self, AMBER, GREEN, PALE, RED};
use crate::words::Phrase;

const CARD: Vec2 = vec2(414.0, 238.0);
/// The last card is as wide as two, and has its buttons beside its text.
const STRIP_HEIGHT: f32 = 108.0;
const GAP: f32 = 16.0;
const PADDING: f32 = 20.0;
const BUTTON_HEIGHT: f32 = 38.0;

fn card_of(way: Way) -> Rect {
    let place = vec2((way as usize % 2) as f32, (way as usize / 2) as f32);
    let size = if way == Way::Worksheet { vec2(2.0 * CARD.x + GAP, STRIP_HEIGHT) } else { CARD };
    Rect::at(vec2(MARGIN, 80.0) + (CARD + GAP) * place, size)
}

/// The buttons that a card offers now, the main one first.
fn offers(share: &Share, way: Way) -> Vec<(Action, Phrase)> {
    let start = (Action::Start(way), if way == Way::Class { Phrase::Start } else { Phrase::Make });
    let open = (Action::Open(way), Phrase::Open);
    let show = (Action::ShowInFolder(way), Phrase::ShowInFolder);
    let files = (Action::ShowFiles(way), Phrase::SeeFiles);
    match (&share.jobs[way as usize], way) {
        (_, Way::Class) if share.class.is_some() => vec![(Action::ShowClass, Phrase::ShowCode)],
        (Job::Working(_), _) => Vec::new(),
        (job, Way::Worksheet) => {
            let key = if share.choices.has_key { Phrase::WithAnswers } else { Phrase::WithoutAnswers };
            let choices =
                [(Action::MoreCopies, Phrase::Copies { count: share.choices.copies }), (Action::ToggleKey, key)];
            [if job.output().is_some() { open } else { start }].into_iter().chain(choices).collect()
        }
        (Job::NotAsked | Job::Failed(_), Way::Package) => {
            vec![start, (Action::AnotherMaxGrade, Phrase::GradeOutOf { max_grade: share.choices.max_grade })]
        }
        (Job::NotAsked | Job::Failed(_), _) => vec![start],
        (Job::Made(_), Way::Class) => vec![open, show, start],
        (Job::Made(_), Way::Program) => vec![open, files],
        (Job::Made(_), Way::WebFile | Way::Package) => vec![open, show, files],
    }
}

pub fn buttons(share: &Share) -> Vec<PushButton<Action>> {
    let mut buttons = Vec::new();
    for way in WAYS {
        let inside = card_of(way).inset(PADDING);
        let mut x = inside.x + if way == Way::Worksheet { CARD.x + GAP } else { 0.0 };
        let y = inside.bottom() - BUTTON_HEIGHT - if way == Way::Worksheet { 15.0 } else { 0.0 };
        for (index, (action, label)) in offers(share, way).into_iter().enumerate() {
            let width = match action {
                Action::AnotherMaxGrade => 166.0,
                Action::ShowInFolder(_) | Action::ShowClass | Action::ToggleKey => 146.0,
                _ => 106.0,
            };
            let rect = Rect::new(x, y, width, BUTTON_HEIGHT);
            buttons.push(PushButton { is_main: index == 0, ..PushButton::new(action, rect, share.words(label)) });
            x += width + 8.0;
        }
    }
    buttons
}

pub fn draw(list: &mut List, share: &Share) {
    for way in WAYS {
        draw_card(list, share, way);
    }
}

fn draw_card(list: &mut List, share: &Share, way: Way) {
    let (name, about) = match way {
        Way::WebFile => (Phrase::WebFile, Phrase::AboutWebFile),
        Way::Package => (Phrase::Package, Phrase::AboutPackage),
        Way::Class => (Phrase::ClassNow, Phrase::AboutClassNow),
        Way::Worksheet => (Phrase::Worksheet, Phrase::AboutWorksheet),
        Way::Program => (Phrase::Program, Phrase::AboutProgram),
    };
    let inside = card_of(way).inset(PADDING);
    list.rounded(card_of(way), 12.0, look::CARD);
    draw_icon(list, way, Rect::new(inside.x, inside.y - 2.0, 36.0, 36.0));
    share.pen(20.0, Rgba::WHITE).bold().line(
        list,
        &share.words(name),
        inside.corner() + vec2(50.0, 23.0),
        inside.w - 50.0,
    );

    let body = Rect::new(inside.x, inside.y + 48.0, inside.w, inside.h - 54.0 - BUTTON_HEIGHT);
    let job = &share.jobs[way as usize];
    if way == Way::Worksheet {
        return draw_strip(list, share, job, Rect::new(inside.x, inside.y + 38.0, CARD.x, 46.0));
    }
    match job {
        Job::NotAsked | Job::Working(_) => _ = share.pen(16.0, PALE).paragraph(list, &share.words(about), body),
        Job::Failed(message) => _ = share.pen(15.0, RED).paragraph(list, message, body),
        Job::Made(Output { path, warning, inventory }) => {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            share.pen(16.0, GREEN).bold().line(list, &name, body.corner() + vec2(0.0, 14.0), body.w);
            share.pen(13.0, PALE).line(
                list,
                &folder_of(path).to_string_lossy(),
                body.corner() + vec2(0.0, 34.0),
                body.w,
            );
            let rest = Rect { y: body.y + 44.0, h: body.h - 44.0, ..body };
            match warning {
                Some(warning) => _ = share.pen(13.0, AMBER).paragraph(list, &warning.sentences(), rest),
                None if way == Way::Package => {
                    let advice = share.words(Phrase::HowToUpload { max_grade: share.choices.max_grade });
                    share.pen(14.0, PALE).paragraph(list, &advice, rest);
                }
                None => {
                    if let Some(inventory) = inventory {
                        draw_preview(list, share, inventory, rest);
                    }
                }
            }
        }
    }
    if job.is_working() {
        share.pen(15.0, AMBER).bold().line(
            list,
            &share.words(Phrase::Working),
            vec2(inside.x, inside.bottom() - 14.0),
            inside.w,
        );
    }
}

/// Says in two lines how the worksheet stands.
fn draw_strip(list: &mut List, share: &Share, job: &Job, body: Rect) {
    let (text, ink) = match job {
        Job::NotAsked => (share.words(Phrase::AboutWorksheet), PALE),
        Job::Working(_) => (share.words(Phrase::Working), AMBER),
        Job::Failed(message) => (message.clone(), RED),
        Job::Made(Output { warning: Some(warning), .. }) => (warning.sentences(), AMBER),
        Job::Made(Output { path, .. }) => (path.display().to_string(), GREEN),
    };
    share.pen(15.0, ink).paragraph(list, &text, body);
}

/// Draws how much a pack holds, and its first few file names.
fn draw_preview(list: &mut List, share: &Share, inventory: &Inventory, rect: Rect) {
    const MOST_NAMES: usize = 3;
    let mut names: Vec<_> = inventory.items().iter().take(MOST_NAMES).map(|item| item.name.as_str()).collect();
    if inventory.items().len() > MOST_NAMES {
        names.push("…");
    }
    let summary = inventory.summary(share.app.language);
    share.pen(15.0, Rgba::WHITE).line(list, &summary, rect.corner() + vec2(0.0, 18.0), rect.w);
    share.pen(13.0, PALE).line(list, &names.join(", "), rect.corner() + vec2(0.0, 38.0), rect.w);
}

fn draw_icon(list: &mut List, way: Way, rect: Rect) {
    let strokes: &[&[(f32, f32)]] = match way {
        // A browser's window.
        Way::WebFile => {
            &[&[(0.05, 0.15), (0.95, 0.15), (0.95, 0.85), (0.05, 0.85), (0.05, 0.15)], &[(0.05, 0.36), (0.95, 0.36)]]
        }
        // A graduate's cap.
        Way::Package => &[
            &[(0.0, 0.38), (0.5, 0.14), (1.0, 0.38), (0.5, 0.62), (0.0, 0.38)],
            &[(0.22, 0.5), (0.22, 0.74), (0.5, 0.86), (0.78, 0.74), (0.78, 0.5)],
        ],
        // A phone.
        Way::Class => {
            &[&[(0.24, 0.04), (0.76, 0.04), (0.76, 0.96), (0.24, 0.96), (0.24, 0.04)], &[(0.43, 0.82), (0.57, 0.82)]]
        }
        // A sheet with lines of text.
        Way::Worksheet => &[
            &[(0.18, 0.04), (0.82, 0.04), (0.82, 0.96), (0.18, 0.96), (0.18, 0.04)],
            &[(0.34, 0.3), (0.66, 0.3)],
            &[(0.34, 0.5), (0.66, 0.5)],
            &[(0.34, 0.7), (0.54, 0.7)],
        ],
        // A folder.
        Way::Program => {
            &[&[(0.05, 0.18), (0.38, 0.18), (0.48, 0.32), (0.95, 0.32), (0.95, 0.85), (0.05, 0.85), (0.05, 0.18)]]
        }
    };
    for stroke in strokes {
        list.stroke_icon(rect, stroke, 2.5, GREEN);
    }
}
