//! What the player tells an author over the scene: the panel of errors, and the notice along an edge.

use escena_lang::assets::{Family, Font};
use escena_lang::diagnostic::{Language, Worded, capitalised};
use escena_lang::primitives::{Rect, Rgba};
use glam::{Vec2, vec2};

use super::list::{GlyphEffect, List};
use super::popups::card;
use super::text::{Setting, Typesetter};
use crate::words::Label;

const PADDING: f32 = 12.0;
const DARK: Rgba = Rgba::rgb(0x1b222b);
const PALE: Rgba = Rgba::rgb(0xaab4c0);
const BOLD: Font = Font { bold: true, ..Font::plain(Family::Sans) };

/// How much of each fault is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    /// In smaller type, and without its line of the scene.
    Brief,
    Full,
}

/// Paragraphs, one under another.
struct Column<'a> {
    typesetter: &'a Typesetter,
    list: List,
    width: f32,
    height: f32,
}

impl<'a> Column<'a> {
    fn new(typesetter: &'a Typesetter, room: Vec2) -> Self {
        Self { typesetter, list: List::new(room), width: room.x, height: 0.0 }
    }

    /// Adds a paragraph, `gap` below the one before.
    fn add(&mut self, gap: f32, text: &str, font: Font, size: f32, ink: Rgba) {
        let block = self.typesetter.plain(text, Setting { wrap: self.width, ..Setting::new(font, size) });
        self.height += if self.height > 0.0 { gap } else { 0.0 };
        block.draw(&mut self.list, vec2(0.0, self.height), GlyphEffect::Plain, &ink.into());
        self.height += block.full_height;
    }

    /// Adds the source line with the fault marked, scrolled sideways so that the fault is visible.
    fn add_source(&mut self, fault: &Worded, color: Rgba) {
        let font = Font::plain(Family::Monospace);
        let [from, to] = [fault.marked.start, fault.marked.end]
            .map(|end| self.typesetter.fonts.width(&fault.excerpt[..end], font, 13.0));
        let mut line = List::new(vec2(self.width, 26.0));
        let x = 8.0 - (from - 0.6 * self.width).max(0.0).round();
        line.rounded(line.bounds, 4.0, Rgba::BLACK.faded(0.45));
        let marked = Rect::new(x + from, 4.0, (to - from).max(8.0), 18.0);
        line.rect(marked, color.faded(0.3));
        line.rect(Rect { y: marked.bottom() - 1.0, h: 2.0, ..marked }, color);
        self.typesetter.write(&mut line, &fault.excerpt, vec2(x, 17.0), font, 13.0, Rgba::WHITE);
        self.list.group(line, Rect::new(0.0, self.height + 6.0, self.width, 26.0));
        self.height += 32.0;
    }

    fn add_fault(&mut self, fault: &Worded, language: Language, detail: Detail) {
        let is_brief = detail == Detail::Brief;
        let color = Rgba::rgb(if fault.is_error() { 0xff7b72 } else { 0xf2c14e });
        let file = fault.file.rsplit(['/', '\\']).next().unwrap_or_default().into();
        self.add(
            10.0,
            &Label::Place { file, line: fault.line, column: fault.column }.words(language),
            BOLD,
            13.0,
            color,
        );
        self.add(2.0, &capitalised(&fault.message), Font::default(), if is_brief { 14.0 } else { 16.0 }, Rgba::WHITE);
        if !is_brief && !fault.excerpt.trim().is_empty() {
            self.add_source(fault, color);
        }
        if let Some(hint) = &fault.hint {
            self.add(if is_brief { 2.0 } else { 6.0 }, &capitalised(hint), Font::default(), 14.0, Rgba::rgb(0x9be0a8));
        }
    }

    /// Adds as many faults as fit in `room`, and at least one.
    fn add_faults(&mut self, faults: &[Worded], language: Language, detail: Detail, room: f32) {
        let height_of_one = if detail == Detail::Brief { 60.0 } else { 110.0 };
        for (index, fault) in faults.iter().enumerate() {
            if index > 0 && self.height + height_of_one > room {
                return self.add(
                    8.0,
                    &Label::MoreFaults { count: faults.len() - index }.words(language),
                    Font::default(),
                    13.0,
                    PALE,
                );
            }
            self.add_fault(fault, language, detail);
        }
    }
}

/// Draws the panel of errors at the top of a list, and gives the box that it covers.
pub fn panel(list: &mut List, typesetter: &Typesetter, errors: &[Worded], advice: &Label, language: Language) -> Rect {
    let room = list.bounds.inset(8.0);
    let mut column = Column::new(typesetter, vec2(room.w.min(760.0), room.h) - 2.0 * PADDING);
    column.add_faults(errors, language, Detail::Full, 0.6 * room.h);
    column.add(10.0, &advice.words(language), Font::default(), 13.0, PALE);
    let size = vec2(column.width, column.height) + 2.0 * PADDING;
    let rect = Rect::at(vec2(room.center().x - size.x / 2.0, room.y).round(), size);
    card(list, rect, DARK.faded(0.97));
    list.frame(rect, 7.0, 2.0, Rgba::rgb(0xff7b72));
    list.group(column.list, rect.inset(PADDING));
    rect
}

/// Draws the notice across a list, as low as it can go without hiding one of the `controls`, and gives the box that it covers.
pub fn notice(
    list: &mut List,
    typesetter: &Typesetter,
    text: Option<&Label>,
    warnings: &[Worded],
    controls: &[Rect],
    language: Language,
) -> Rect {
    let bounds = list.bounds;
    let mut column = Column::new(typesetter, bounds.size() - 2.0 * PADDING);
    if let Some(text) = text {
        column.add(0.0, &text.words(language), Font::default(), 14.0, Rgba::WHITE);
    }
    column.add_faults(warnings, language, Detail::Brief, 0.3 * bounds.h);
    if !warnings.is_empty() {
        column.add(6.0, &Label::ClickToClose.words(language), Font::default(), 12.0, PALE);
    }
    let height = column.height + 14.0;
    let rect = lowest_clear_strip(bounds, height, controls);
    list.rect(rect, DARK.faded(0.94));
    list.rect(Rect { w: 4.0, ..rect }, Rgba::rgb(if warnings.is_empty() { 0x4cc27a } else { 0xf2c14e }));
    list.group(column.list, Rect::new(rect.x + PADDING + 2.0, rect.y + 7.0, column.width, column.height));
    rect
}

/// The lowest strip of this height that meets none of the `controls`, or else the one along the bottom.
fn lowest_clear_strip(bounds: Rect, height: f32, controls: &[Rect]) -> Rect {
    let bottom = Rect { y: bounds.bottom() - height, h: height, ..bounds };
    let mut strip = bottom;
    while let Some(control) = controls.iter().find(|control| control.meets(strip)) {
        strip.y = control.y.min(strip.y + height) - height - 2.0;
        if strip.y < 0.0 {
            return bottom;
        }
    }
    strip
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_notice_goes_above_the_controls_if_it_can() {
        let (window, button) = (Rect::new(0.0, 0.0, 300.0, 400.0), |y| Rect::new(10.0, y, 80.0, 44.0));
        assert_eq!(lowest_clear_strip(window, 30.0, &[button(10.0)]).y, 370.0);
        assert_eq!(lowest_clear_strip(window, 30.0, &[button(300.0), button(350.0)]).y, 268.0);
        assert_eq!(lowest_clear_strip(window, 30.0, &[window]).y, 370.0);
    }
}
