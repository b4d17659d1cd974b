//! The panel's screen for a class that is playing: how to join, and how many pupils have. It is made for a projector,
//! so it shows no marks.

use escena_author::pack;
use escena_lang::primitives::{Rect, Rgba};
use escena_player::paint::List;
use glam::vec2;

use super::jobs::Way;
use super::{Action, Class, MARGIN, SIZE, Share};
use crate::class::Summary;
use crate::serve::QrCode;
use crate::window::buttons::PushButton;
use crate::window::look::{self, AMBER, GREEN, PALE, RED};
use crate::words::Phrase;

const CODE: Rect = Rect::new(MARGIN, 138.0, 440.0, 440.0);
const SIDE: Rect = Rect::new(496.0, 80.0, SIZE.x - MARGIN - 496.0, 608.0);
const BUTTON_HEIGHT: f32 = 38.0;

pub fn buttons(share: &Share, class: &Class) -> Vec<PushButton<Action>> {
    let half = (SIDE.w - 8.0) / 2.0;
    let (upper, lower) = (SIDE.bottom() - 2.0 * BUTTON_HEIGHT - 8.0, SIDE.bottom() - BUTTON_HEIGHT);
    let button =
        |action, label, x, y, width| PushButton::new(action, Rect::new(x, y, width, BUTTON_HEIGHT), share.words(label));
    let mut buttons = vec![
        button(Action::SeeMarks, Phrase::SeeMarks, SIDE.x, upper, half).main(),
        button(Action::ShowSheet, Phrase::ShowInFolder, SIDE.x + half + 8.0, upper, half),
        button(Action::ShowChoices, Phrase::OtherWays, SIDE.x, lower, half),
        button(Action::EndClass, Phrase::EndClass, SIDE.x + half + 8.0, lower, half),
    ];
    let mut rest = CODE.w;
    if class.addresses.len() > 1 {
        rest = (CODE.w - 8.0) / 2.0;
        buttons.push(button(Action::AnotherAddress, Phrase::AnotherAddress, CODE.x, lower, rest));
    }
    buttons.push(button(Action::ShowFiles(Way::Class), Phrase::SeeFiles, CODE.x + CODE.w - rest, lower, rest));
    buttons
}

pub fn draw(list: &mut List, share: &Share, class: &Class) {
    match class.addresses.iter().cycle().nth(class.address_choice) {
        Some(address) => draw_invitation(list, share, address),
        None => {
            list.rounded(CODE, 12.0, look::CARD);
            share.pen(22.0, AMBER).paragraph(list, &share.words(Phrase::NoNetwork), CODE.inset(40.0));
        }
    }
    let Some(summary) = class.server.class_summary() else { return };
    let pupils = summary.lesson.register.pupils();
    let finished = pupils.iter().filter(|pupil| pupil.finished.is_some()).count();
    let attendance = share.words(Phrase::Attendance { joined: pupils.len(), finished });
    share.pen(20.0, GREEN).bold().fitting(&attendance, SIDE.w).line(
        list,
        &attendance,
        SIDE.corner() + vec2(0.0, 128.0),
        SIDE.w,
    );

    let middle = Rect::new(SIDE.x, SIDE.y + 142.0, SIDE.w, 312.0);
    match trouble(share, class, &summary) {
        Some((text, ink)) => _ = share.pen(16.0, ink).paragraph(list, &text, middle),
        None => {
            let names: Vec<_> = pupils.iter().map(|pupil| pupil.name.as_str()).collect();
            share.pen(17.0, Rgba::WHITE).paragraph(list, &names.join(", "), middle);
        }
    }
    let place = summary.newest_file().unwrap_or_else(|| summary.folder.clone()).display().to_string();
    share.pen(13.0, PALE).line(list, &share.words(Phrase::MarksGoTo), vec2(SIDE.x, middle.bottom() + 30.0), SIDE.w);
    share.pen(13.0, PALE).line(list, &place, vec2(SIDE.x, middle.bottom() + 48.0), SIDE.w);
}

fn draw_invitation(list: &mut List, share: &Share, address: &str) {
    list.rounded(CODE, 12.0, Rgba::WHITE);
    if let Some(code) = QrCode::of(address) {
        let module = (CODE.w / code.side as f32).floor();
        let corner = (CODE.center() - module * code.side as f32 / 2.0).round();
        for (row, columns) in &code.bars {
            let start = corner + module * vec2(columns.start as f32, *row as f32);
            // A little overlap leaves no pale seam between rows in a window that has been scaled.
            list.rect(Rect::at(start, module * vec2(columns.len() as f32, 1.0)).inset(-0.4), Rgba::BLACK);
        }
    }
    let short = address.trim_start_matches("http://").trim_end_matches('/');
    share.pen(16.0, PALE).line(list, &share.words(Phrase::ScanOrType), SIDE.corner() + vec2(0.0, 20.0), SIDE.w);
    share.pen(44.0, AMBER).bold().fitting(short, SIDE.w).line(list, short, SIDE.corner() + vec2(0.0, 70.0), SIDE.w);
}

/// The most serious problem that the teacher should know of, and its colour.
fn trouble(share: &Share, class: &Class, summary: &Summary) -> Option<(String, Rgba)> {
    let faults = class.server.faults();
    if let Some(trouble) = &summary.trouble {
        return Some((share.words(trouble.phrase()), AMBER));
    }
    if let Some(error) = faults.iter().find(|fault| fault.is_error()) {
        return Some((format!("{}\n\n{}", share.words(Phrase::SaveHeldBack), error.sentences()), RED));
    }
    // Once pupils come, their names matter more.
    let warning = faults
        .iter()
        .find(|fault| pack::is_about_packing(fault))
        .filter(|_| summary.lesson.register.pupils().is_empty());
    warning.map(|warning| (warning.sentences(), AMBER))
}
