//! The fonts of formulas. The program carries them and draws their outlines, so a formula is the same in every player.

use std::cell::RefCell;
use std::rc::Rc;

use glam::{Vec2, vec2};
use ratex_font::FontId;
use rustc_hash::FxHashMap;

use super::digest::hash_of;
use crate::primitives::Rect;

/// One step along an outline. Control points come before the end.
#[derive(Clone, Copy, Debug)]
pub enum PathStep {
    Move(Vec2),
    Line(Vec2),
    Quadratic([Vec2; 2]),
    Cubic([Vec2; 3]),
    Close,
}

impl PathStep {
    pub fn points(&self) -> &[Vec2] {
        match self {
            Self::Move(point) | Self::Line(point) => std::slice::from_ref(point),
            Self::Quadratic(points) => points,
            Self::Cubic(points) => points,
            Self::Close => &[],
        }
    }
}

/// The shape of a glyph, a rule or a stretched sign, in ems with y downward.
pub struct Outline {
    /// A digest of the outline's points, which a renderer uses as a cache key.
    pub id: u64,
    pub steps: Vec<PathStep>,
    pub bounds: Rect,
}

impl Outline {
    pub fn new(steps: Vec<PathStep>) -> Rc<Self> {
        let points: Vec<_> = steps.iter().flat_map(PathStep::points).copied().collect();
        let id = hash_of(points.iter().map(|point| point.to_array().map(f32::to_bits)).collect::<Vec<_>>());
        Rc::new(Self { id, steps, bounds: Rect::bounding(&points) })
    }

    pub fn rectangle(size: Vec2) -> Rc<Self> {
        let [first, others @ ..] = Rect::sized(size).corners();
        Self::new(
            [PathStep::Move(first)].into_iter().chain(others.map(PathStep::Line)).chain([PathStep::Close]).collect(),
        )
    }
}

/// The embedded file of a maths font. Every pupil downloads these files, so a rarer style borrows the nearest one, or
/// has none and is drawn in a text font.
fn file_of(font: FontId) -> Option<&'static [u8]> {
    Some(match font {
        FontId::MainRegular | FontId::FrakturRegular => include_bytes!("../fonts/KaTeX_Main-Regular.ttf"),
        FontId::MainBold | FontId::FrakturBold => include_bytes!("../fonts/KaTeX_Main-Bold.ttf"),
        FontId::MathItalic | FontId::MainItalic => include_bytes!("../fonts/KaTeX_Math-Italic.ttf"),
        FontId::MathBoldItalic | FontId::MainBoldItalic => include_bytes!("../fonts/KaTeX_Math-BoldItalic.ttf"),
        FontId::AmsRegular => include_bytes!("../fonts/KaTeX_AMS-Regular.ttf"),
        FontId::CaligraphicRegular | FontId::ScriptRegular => {
            include_bytes!("../fonts/KaTeX_Caligraphic-Regular.ttf")
        }
        FontId::Size1Regular => include_bytes!("../fonts/KaTeX_Size1-Regular.ttf"),
        FontId::Size2Regular => include_bytes!("../fonts/KaTeX_Size2-Regular.ttf"),
        FontId::Size3Regular => include_bytes!("../fonts/KaTeX_Size3-Regular.ttf"),
        FontId::Size4Regular => include_bytes!("../fonts/KaTeX_Size4-Regular.ttf"),
        _ => return None,
    })
}

/// A cache of the outlines of maths glyphs, each read when it is first wanted.
#[derive(Default)]
pub struct MathFonts {
    known: RefCell<FxHashMap<(FontId, char), Rc<Outline>>>,
}

impl MathFonts {
    /// The outline of a character. `None` if the font lacks it.
    pub fn outline(&self, font: FontId, character: char) -> Option<Rc<Outline>> {
        if let Some(outline) = self.known.borrow().get(&(font, character)) {
            return Some(outline.clone());
        }
        let face = ttf_parser::Face::parse(file_of(font)?, 0).ok()?;
        let mut recorder = OutlineRecorder { steps: Vec::new(), em: face.units_per_em().into() };
        // Reading only the `glyf` table lets the linker drop the parsers of other font formats.
        face.tables().glyf?.outline(face.glyph_index(character)?, &mut recorder);
        let outline = Outline::new(recorder.steps);
        self.known.borrow_mut().insert((font, character), outline.clone());
        Some(outline)
    }
}

struct OutlineRecorder {
    steps: Vec<PathStep>,
    em: f32,
}

impl OutlineRecorder {
    fn point(&self, x: f32, y: f32) -> Vec2 {
        vec2(x, -y) / self.em
    }
}

impl ttf_parser::OutlineBuilder for OutlineRecorder {
    fn move_to(&mut self, x: f32, y: f32) {
        self.steps.push(PathStep::Move(self.point(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.steps.push(PathStep::Line(self.point(x, y)));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.steps.push(PathStep::Quadratic([self.point(x1, y1), self.point(x, y)]));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.steps.push(PathStep::Cubic([self.point(x1, y1), self.point(x2, y2), self.point(x, y)]));
    }

    fn close(&mut self) {
        self.steps.push(PathStep::Close);
    }
}
