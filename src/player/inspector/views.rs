//! What the inspector shows: its three tabs, the foot that tells what is pointed at, and the outlines over the scene.

use escena_lang::arrange::Arrange;
use escena_lang::assets::hash_of;
use escena_lang::diagnostic::{Span, capitalised};
use escena_lang::primitives::{Rect, Rgba};
use escena_lang::scene::Scene;
use escena_lang::scene::space::SpaceKind;
use escena_vm::{Data, number};
use glam::{Vec2, vec2};

use super::journal::{Kind, Record};
use super::sheet::{AMBER, BLUE, GREEN, INK, PALE, PAPER, PanelSheet, RED, RULE, SHADE, Style};
use super::{Field, Inspector, PanelPart, Tab};
use crate::outline::Role;
use crate::paint::List;
use crate::paint::survey::{Finding, Visibility};
use crate::stage::looking::OwnValue;
use crate::stage::{Stage, causes, layout};
use crate::words::Remark;

const MARGIN: f32 = 10.0;
const HEAD: f32 = 34.0;
const FOOT: f32 = 46.0;
const ROW: f32 = 22.0;
const FIELD: f32 = 26.0;
/// The journal takes at most this share of its tab.
const JOURNAL_SHARE: f32 = 0.36;
const NAME_WIDTH: f32 = 125.0;
/// How many characters of a value are shown on one line, and when it is expanded.
const BRIEF_ROOM: usize = 60;
const OPENED_ROOM: usize = 1500;
const MOST_TIMED: usize = 30;
const JUST_CHANGED: Rgba = Rgba::rgb(0xffe9a8);

/// A box without the margins at its sides.
fn padded(rect: Rect) -> Rect {
    Rect { x: rect.x + MARGIN, w: rect.w - 2.0 * MARGIN, ..rect }
}

/// Draws rows of these heights in a box that scrolls, and keeps `scroll` within them. Only those in sight are drawn.
fn scrolled(
    sheet: &mut PanelSheet,
    rect: Rect,
    scroll: &mut f32,
    heights: &[f32],
    mut draw: impl FnMut(&mut PanelSheet, usize, Rect),
) {
    let total: f32 = heights.iter().sum();
    *scroll = scroll.min(total - rect.h).max(0.0);
    let mut rows = sheet.inner(rect);
    let mut y = -*scroll;
    for (index, &height) in heights.iter().enumerate() {
        if y + height > 0.0 && y < rect.h {
            draw(&mut rows, index, Rect::new(0.0, y, rect.w, height));
        }
        y += height;
    }
    rows.scroll_bar(total, *scroll);
    sheet.add(rows);
}

impl Inspector {
    fn words(&self, remark: Remark) -> String {
        remark.words(self.world.language)
    }

    /// The panel and the outlines, in the scene's pixels.
    pub fn draw(&mut self, stage: Option<&Stage>, has_animation: bool, place: Rect, now: f64) -> List {
        self.place = place;
        let mut sheet = PanelSheet::of_panel(self.world.typesetter.clone(), place);
        let size = sheet.size();
        sheet.fill(Rect::sized(size), 0.0, PAPER);
        self.draw_head(&mut sheet);
        let body = Rect::new(0.0, HEAD, size.x, size.y - HEAD - FOOT);
        match self.tab {
            Tab::Values => self.draw_values(&mut sheet, body, now),
            Tab::Graphics => self.draw_graphics(&mut sheet, body),
            Tab::Time => self.draw_time(&mut sheet, body, has_animation),
        }
        let mut list = List::new(place.corners()[2]);
        let foot = Rect { y: body.bottom(), h: FOOT, ..body };
        self.draw_pointing(&mut sheet, foot, stage, &mut list);
        sheet.fill(Rect::new(0.0, 0.0, 1.0, size.y), 0.0, RULE);
        list.group(sheet.list, place);
        self.cells = sheet.cells;
        list
    }

    fn draw_head(&self, sheet: &mut PanelSheet) {
        let width = sheet.size().x;
        sheet.fill(Rect::new(0.0, 0.0, width, HEAD), 0.0, SHADE);
        sheet.fill(Rect::new(0.0, HEAD - 1.0, width, 1.0), 0.0, RULE);
        let mut x = 2.0;
        for (tab, name) in [(Tab::Values, Remark::Values), (Tab::Graphics, Remark::Graphics), (Tab::Time, Remark::Time)]
        {
            let name = self.words(name);
            let rect = Rect::new(x, 0.0, sheet.width(&name, Style::BOLD).ceil() + 2.0 * MARGIN + 6.0, HEAD);
            if self.hovered() == Some(PanelPart::Tab(tab)) {
                sheet.fill(rect, 0.0, RULE.faded(0.5));
            }
            if tab == self.tab {
                sheet.fill(Rect { y: HEAD - 3.0, h: 3.0, ..rect }, 0.0, BLUE);
            }
            let style = Style::BOLD.colored(if tab == self.tab { BLUE } else { PALE });
            sheet.line(&name, padded(rect).moved(Vec2::X * 3.0), style);
            sheet.note(PanelPart::Tab(tab), Role::Button, &name, rect);
            x = rect.right();
        }
        let close = Rect::new(width - HEAD, 0.0, HEAD, HEAD);
        if self.hovered() == Some(PanelPart::Close) {
            sheet.fill(close, 0.0, RULE.faded(0.5));
        }
        sheet.line_at_right("×", Rect { w: (HEAD + sheet.width("×", Style::BOLD)) / 2.0, ..close }, Style::BOLD);
        sheet.note(PanelPart::Close, Role::Button, &self.words(Remark::Close), close);
    }

    fn draw_remark(&self, sheet: &mut PanelSheet, remark: Remark, rect: Rect) {
        let (text, rect) = (self.words(remark), Rect { h: ROW, ..padded(rect) });
        sheet.line(&text, rect, Style::PLAIN.colored(PALE));
        sheet.note(PanelPart::Words(sheet.cells.len()), Role::Text, &text, rect);
    }

    fn draw_field(&self, sheet: &mut PanelSheet, field: Field, purpose: Remark, rect: Rect) {
        let has_focus = self.focus == Some(field);
        sheet.field(
            PanelPart::Field(field),
            &self.editors[field as usize],
            has_focus,
            &self.words(purpose),
            padded(rect),
        );
    }

    fn draw_values(&mut self, sheet: &mut PanelSheet, body: Rect, now: f64) {
        let filter = Rect { y: body.y + 8.0, h: FIELD, ..body };
        let line = Rect { y: body.bottom() - 8.0 - FIELD, h: FIELD, ..body };
        self.draw_field(sheet, Field::Filter, Remark::Filter, filter);
        self.draw_field(sheet, Field::Line, Remark::Prompt, line);
        let room = Rect { y: filter.bottom() + 6.0, h: line.y - filter.bottom() - 12.0, ..body };
        let rect = Rect { h: room.h - self.draw_journal(sheet, room), ..room };

        let wanted = self.editors[Field::Filter as usize].text.trim().to_lowercase();
        let mut values: Vec<_> =
            self.facts.values.iter().filter(|(name, _)| name.to_lowercase().contains(&wanted)).collect();
        values.arrange_by(|(a, _), (b, _)| natord::compare_ignore_case(a, b));
        if values.is_empty() {
            self.draw_remark(
                sheet,
                if self.facts.values.is_empty() { Remark::NoValues } else { Remark::NoMatch },
                rect,
            );
        }
        let at_length = |name, value: &OwnValue| {
            let count = if let Data::List(items) = &value.data { Some(items.len()) } else { None };
            let count = count.map(|count| self.words(Remark::Items { count }) + ": ").unwrap_or_default();
            self.opened.contains(&hash_of(name)).then(|| count + &value.data.brief(OPENED_ROOM))
        };
        let opened: Vec<_> = values.iter().map(|(name, value)| at_length(*name, value)).collect();
        let height = |text: &Option<String>| {
            ROW + text.as_ref().map_or(0.0, |text| sheet.height_of(text, padded(rect).w, Style::CODE) + 6.0)
        };
        let heights: Vec<_> = opened.iter().map(height).collect();
        let (hovered, facts) = (self.hovered(), &self.facts);
        sheet.note(PanelPart::Rows, Role::Group, "", rect);
        scrolled(sheet, rect, &mut self.rows_scroll, &heights, |sheet, index, row| {
            let (name, value) = values[index];
            let part = PanelPart::Value(hash_of(name));
            if facts.has_just_changed(name, now) {
                sheet.fill(row, 0.0, JUST_CHANGED);
            } else if hovered == Some(part) {
                sheet.fill(row, 0.0, SHADE);
            }
            let first_line = Rect { h: ROW, ..padded(row) };
            let (brief, style) = (
                facts.written(&value.data, BRIEF_ROOM),
                Style::CODE.colored(if value.data.has_nan() { RED } else { INK }),
            );
            let name_style = if value.is_formula { Style::CODE.italic() } else { Style::CODE }.colored(BLUE);
            match &opened[index] {
                Some(text) => {
                    sheet.line(name, first_line, name_style);
                    sheet.paragraph(text, padded(row).moved(Vec2::Y * ROW), style);
                }
                None => {
                    let name_width = sheet.width(name, name_style).clamp(NAME_WIDTH, 0.6 * first_line.w);
                    sheet.line(name, Rect { w: name_width, ..first_line }, name_style);
                    let rest =
                        Rect { x: first_line.x + name_width + 8.0, w: first_line.w - name_width - 8.0, ..first_line };
                    sheet.line(&brief, rest, style);
                }
            }
            sheet.note(part, Role::Text, &format!("{name} = {brief}"), row);
        });
    }

    /// Draws the journal along the bottom of `room`, and returns its height.
    fn draw_journal(&mut self, sheet: &mut PanelSheet, room: Rect) -> f32 {
        let text_and_style = |Record { kind, text, count }: &Record| {
            let (mark, style) = match kind {
                Kind::Printed => ("", Style::CODE),
                Kind::Warning => ("", Style::PLAIN.colored(AMBER)),
                Kind::Error | Kind::Refusal => ("", Style::PLAIN.colored(RED)),
                Kind::Typed => ("> ", Style::CODE.colored(PALE)),
                Kind::Answer => ("", Style::CODE.colored(BLUE)),
            };
            (if *count > 1 { format!("{mark}{text}  (×{count})") } else { format!("{mark}{text}") }, style)
        };
        let records: Vec<_> = self.journal.records.iter().map(text_and_style).collect();
        let heights: Vec<_> =
            records.iter().map(|(text, style)| sheet.height_of(text, padded(room).w, *style) + 5.0).collect();
        let total: f32 = heights.iter().sum();
        if records.is_empty() {
            return 0.0;
        }
        let height = total.min(JOURNAL_SHARE * room.h).round();
        let rect = Rect { y: room.bottom() - height, h: height, ..room };
        sheet.fill(Rect { y: rect.y - 4.0, h: 1.0, ..rect }, 0.0, RULE);
        sheet.note(PanelPart::Journal, Role::Group, "", rect);
        // The journal's scroll is measured from its end, so that new lines stay in view.
        let mut scroll = total - height - self.journal_scroll;
        scrolled(sheet, rect, &mut scroll, &heights, |sheet, index, row| {
            let (text, style) = &records[index];
            sheet.paragraph(text, padded(row).moved(Vec2::Y * 3.0), *style);
            sheet.note(PanelPart::Words(usize::MAX - index), Role::Text, text, row);
        });
        self.journal_scroll = total - height - scroll;
        height + 5.0
    }

    /// The words at the right of a graphic's row, and the colour of its dot.
    fn status(&self, finding: &Finding) -> (String, Rgba) {
        let (remark, color) = match finding.visibility {
            Visibility::Drawn => {
                let copies =
                    finding.family.map(|_| Remark::Copies { seen: finding.copies_seen(), all: finding.copies });
                let color = if finding.reason.is_some() { AMBER } else { GREEN };
                return (copies.map(|copies| self.words(copies)).unwrap_or_default(), color);
            }
            Visibility::Hidden => (Remark::Hidden, PALE),
            Visibility::NotANumber => (Remark::NotANumber, RED),
            Visibility::OffScreen => (Remark::OffScreen, RED),
            Visibility::Transparent => (Remark::Transparent, AMBER),
            Visibility::Empty => (Remark::Empty, AMBER),
        };
        (self.words(remark), color)
    }

    fn draw_graphics(&mut self, sheet: &mut PanelSheet, body: Rect) {
        const INDENT: f32 = 16.0;
        let rect = Rect { y: body.y + 4.0, h: body.h - 4.0, ..body };
        let mut findings: Vec<_> = self.facts.survey.findings.iter().collect();
        findings.arrange_by_key(|finding| finding.span);
        let Some(scene) = self.facts.scene.as_ref().filter(|_| !findings.is_empty()) else {
            return self.draw_remark(sheet, Remark::NoGraphics, rect);
        };
        let reason_of = |finding: &&Finding| {
            finding.reason.as_ref().map(|reason| capitalised(reason).replace("Draw-if", "draw-if") + ".")
        };
        let reasons: Vec<_> = findings.iter().map(reason_of).collect();
        let width = padded(rect).w - INDENT;
        let height = |reason: &Option<String>| {
            ROW + reason.as_ref().map_or(0.0, |reason| sheet.height_of(reason, width, Style::PLAIN) + 8.0)
        };
        let heights: Vec<_> = reasons.iter().map(height).collect();
        let statuses: Vec<_> = findings.iter().map(|finding| self.status(finding)).collect();
        let pointed = self.pointed_graphic().map(|(finding, _)| PanelPart::Entry(finding.span));
        let (lit, language) = (self.hovered().or(pointed), self.world.language);
        sheet.note(PanelPart::Rows, Role::Group, "", rect);
        scrolled(sheet, rect, &mut self.rows_scroll, &heights, |sheet, index, row| {
            let (span, (status, color)) = (findings[index].span, &statuses[index]);
            if lit == Some(PanelPart::Entry(span)) {
                sheet.fill(row, 0.0, SHADE);
            }
            sheet.fill(Rect::new(MARGIN, row.y + 7.0, 8.0, 8.0), 4.0, *color);
            let first_line = Rect::new(MARGIN + INDENT, row.y, width, ROW);
            let taken = sheet.line_at_right(
                status,
                first_line,
                Style::PLAIN.colored(if *color == GREEN { PALE } else { *color }),
            );
            let name = causes::entry_name(scene, span, language);
            sheet.line(&name, Rect { w: width - taken - 8.0, ..first_line }, Style::BOLD);
            if let Some(reason) = &reasons[index] {
                sheet.paragraph(reason, first_line.moved(Vec2::Y * ROW), Style::PLAIN);
            }
            let spoken = findings[index].reason.iter().fold(name, |name, reason| format!("{name}: {reason}"));
            sheet.note(PanelPart::Entry(span), Role::Text, &spoken, row);
        });
    }

    fn draw_button(&self, sheet: &mut PanelSheet, part: PanelPart, name: Remark, rect: Rect, is_active: bool) {
        let (name, is_lit) = (self.words(name), self.hovered() == Some(part));
        sheet.fill(rect, 5.0, if is_active { BLUE.faded(if is_lit { 0.85 } else { 1.0 }) } else { SHADE });
        let style = Style::BOLD.colored(if is_active { Rgba::WHITE } else { PALE });
        sheet.line_at_right(&name, Rect { w: (rect.w + sheet.width(&name, style)) / 2.0, ..rect }, style);
        if is_active {
            sheet.note(part, Role::Button, &name, rect);
        }
    }

    /// `G_02, line 7`. The animation's time is that of its `do`, which has no label.
    fn timed_name(&self, scene: &Scene, span: Span) -> String {
        if scene.animations.iter().filter_map(|animation| animation.step).any(|step| scene.code.span(step) == span) {
            return format!("{}, {}", self.words(Remark::Animation), causes::line_of(scene, span, self.world.language));
        }
        causes::entry_name(scene, span, self.world.language)
    }

    fn draw_time(&mut self, sheet: &mut PanelSheet, body: Rect, has_animation: bool) {
        let is_paused = self.world.is_paused.get();
        let button = Rect::new(MARGIN, body.y + MARGIN, 110.0, 30.0);
        self.draw_button(sheet, PanelPart::Pause, if is_paused { Remark::Resume } else { Remark::Pause }, button, true);
        self.draw_button(sheet, PanelPart::Step, Remark::Step, button.moved(Vec2::X * 120.0), has_animation);
        let state = match (is_paused, has_animation) {
            (true, _) => Remark::AnimationPaused,
            (false, true) => Remark::AnimationPlays,
            (false, false) => Remark::AnimationStopped,
        };
        self.draw_remark(sheet, state, Rect { y: button.bottom() + 4.0, ..body });

        let (Some(scene), mut times) = (self.facts.scene.clone(), self.facts.slowest()) else { return };
        let milliseconds =
            |time: f64| number::shown(time, 2.0, true, if self.world.language.code() == "es" { "," } else { "." });
        let total = self.words(Remark::TimeInAll { time: milliseconds(times.iter().map(|(_, time)| time).sum()) });
        let heading = Rect { y: button.bottom() + 42.0, ..padded(body) };
        sheet.paragraph(&total, heading, Style::PLAIN);
        let top = heading.y + sheet.height_of(&total, heading.w, Style::PLAIN) + 8.0;
        let rect = Rect { y: top, h: body.bottom() - top, ..body };
        times.truncate(MOST_TIMED);
        let texts: Vec<_> =
            times.iter().map(|(span, time)| (self.timed_name(&scene, *span), milliseconds(*time) + " ms")).collect();
        sheet.note(PanelPart::Rows, Role::Group, "", rect);
        scrolled(sheet, rect, &mut self.rows_scroll, &vec![ROW; times.len()], |sheet, index, row| {
            let ((span, time), (name, figure)) = (times[index], &texts[index]);
            let share = (time / times[0].1.max(1e-9)) as f32;
            sheet.fill(
                Rect::new(MARGIN - 4.0, row.y + 1.0, share * (padded(row).w + 8.0), ROW - 2.0),
                3.0,
                BLUE.faded(0.16),
            );
            let taken = sheet.line_at_right(figure, padded(row), Style::CODE);
            sheet.line(name, Rect { w: padded(row).w - taken - 8.0, ..padded(row) }, Style::PLAIN);
            sheet.note(PanelPart::Entry(span), Role::Text, &format!("{name}: {figure}"), row);
        });
    }

    /// The pointer, if it is over the scene.
    fn pointer_in_scene(&self) -> Option<Vec2> {
        self.pointer.at.filter(|at| Rect::sized(vec2(self.place.x, self.place.h)).contains(*at))
    }

    fn pointed_graphic(&self) -> Option<(&Finding, usize)> {
        self.facts.survey.at(self.pointer_in_scene()?)
    }

    /// The coordinates, in the topmost space there, of a point of the scene.
    fn position(&self, stage: &Stage, point: Vec2) -> Option<Remark> {
        let space = stage.space_at(point)?;
        let pixel = (point - stage.spaces[space].rect.corner()).floor().as_dvec2();
        let view = layout::view(stage, space);
        let decimals = (view.scale.log10().floor() + 1.0).max(0.0);
        let [units, pixels] = [view.units(pixel), pixel].map(|point| {
            let [x, y] = point.to_array().map(|coordinate| number::shown(coordinate, decimals, false, "."));
            format!("({x}, {y})")
        });
        let is_flat = matches!(stage.scene.spaces[space].kind, SpaceKind::Plane(_));
        Some(if is_flat { Remark::InUnitsAndPixels { units, pixels } } else { Remark::InPixels { pixels } })
    }

    /// Fills the foot with what is pointed at, and outlines that on `over_scene`.
    fn draw_pointing(&self, sheet: &mut PanelSheet, foot: Rect, stage: Option<&Stage>, over_scene: &mut List) {
        sheet.fill(foot, 0.0, SHADE);
        sheet.fill(Rect { h: 1.0, ..foot }, 0.0, RULE);
        if let Some(PanelPart::Entry(span)) = self.hovered()
            && let Some(finding) = self.facts.survey.findings.iter().find(|finding| finding.span == span)
        {
            finding.outline(over_scene, None);
        }
        let position = stage.zip(self.pointer_in_scene()).and_then(|(stage, point)| self.position(stage, point));
        let (Some(position), Some(scene)) = (position, &self.facts.scene) else {
            return self.draw_remark(sheet, Remark::PointAtTheScene, Rect { y: foot.y + 12.0, ..foot });
        };
        let mut what = self.words(Remark::NoGraphicHere);
        if let Some((finding, copy)) = self.pointed_graphic() {
            finding.outline(over_scene, Some(copy));
            what = causes::entry_name(scene, finding.span, self.world.language);
            if let Some(var) = finding.family {
                what +=
                    &format!(", {} = {}", scene.code.name(var), Data::Number(finding.value_of(copy)).brief(BRIEF_ROOM));
            }
        }
        let first_line = Rect { y: foot.y + 3.0, h: ROW, ..foot };
        sheet.line(&what, padded(first_line), Style::BOLD);
        sheet.note(PanelPart::Words(sheet.cells.len()), Role::Text, &what, first_line);
        self.draw_remark(sheet, position, first_line.moved(Vec2::Y * 18.0));
    }
}
