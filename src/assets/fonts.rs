//! The three families of Descartes, a fallback for what they lack, and the shaping of a run of text.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use swash::FontRef;
use swash::shape::ShapeContext;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Family {
    #[default]
    Sans,
    Serif,
    Monospace,
    /// The serif family inside a formula: letters are italic, all else upright, and a hyphen is a minus.
    Formula,
}

impl Family {
    pub fn named(name: &str) -> Self {
        let name = name.to_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        if has(&["sans", "arial", "helvetica"]) {
            Self::Sans
        } else if has(&["serif", "times"]) {
            Self::Serif
        } else {
            Self::Monospace
        }
    }

    /// Ascent and descent as Descartes has them, whatever face stands in for the family.
    pub fn extent(self, size: f32) -> (f32, f32) {
        let (ascent, descent) = match self {
            Self::Sans => (1879.0, 459.0),
            Self::Serif | Self::Formula => (1850.0, 468.0),
            Self::Monospace => (1730.0, 640.0),
        };
        ((size.trunc() * ascent / 2048.0).ceil(), (size.trunc() * descent / 2048.0).ceil())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Font {
    pub family: Family,
    pub bold: bool,
    pub italic: bool,
    /// Its spaces and signs are as wide as in Descartes, whose faces are not quite the usual ones.
    pub as_in_pages: bool,
}

impl Font {
    pub const fn plain(family: Family) -> Self {
        Self { family, bold: false, italic: false, as_in_pages: false }
    }
}

/// One font file. Faces live as long as the program.
pub type Face = FontRef<'static>;

/// Lengths are in ems.
#[derive(Clone, Copy)]
pub struct Glyph {
    pub face: Face,
    pub id: u16,
    pub x: f32,
    pub y: f32,
}

pub struct Shaped {
    pub glyphs: Vec<Glyph>,
    pub width: f32,
}

/// Finds the system's file for a font: its bytes, and the face's index in them.
pub type Finder = Box<dyn Fn(Font) -> Option<(Vec<u8>, usize)>>;

pub struct Fonts {
    finder: Finder,
    faces: RefCell<HashMap<Font, [Face; 2]>>,
    context: RefCell<ShapeContext>,
    shaped: RefCell<HashMap<Font, HashMap<String, Rc<Shaped>>>>,
    database: OnceCell<Arc<fontdb::Database>>,
}

fn built_in(bytes: &'static [u8]) -> Face {
    FontRef::from_index(bytes, 0).expect("the built-in fonts are valid")
}

impl Fonts {
    const MOST_SHAPED: usize = 4000;

    pub fn new(finder: Finder) -> Self {
        let (faces, context, shaped, database) = Default::default();
        Self { finder, faces, context, shaped, database }
    }

    /// The face for `font`, and its fallback.
    fn faces(&self, font: Font) -> [Face; 2] {
        *self.faces.borrow_mut().entry(Font { as_in_pages: false, ..font }).or_insert_with(|| {
            let fallback = built_in(if font.bold { dejavu::sans::bold() } else { dejavu::sans::regular() });
            let system = (self.finder)(font).and_then(|(bytes, index)| FontRef::from_index(bytes.leak(), index));
            let stand_in = || match font.family {
                Family::Sans => fallback,
                Family::Serif | Family::Formula => built_in(dejavu::serif::regular()),
                Family::Monospace => built_in(dejavu::sans_mono::regular()),
            };
            [system.unwrap_or_else(stand_in), fallback]
        })
    }

    /// Places the glyphs of `text`, with kerning.
    pub fn shape(&self, text: &str, font: Font) -> Rc<Shaped> {
        let mut all = self.shaped.borrow_mut();
        let known = all.entry(font).or_default();
        if let Some(shaped) = known.get(text) {
            return shaped.clone();
        }
        let shaped = self.shape_anew(text, font);
        if known.len() >= Self::MOST_SHAPED {
            known.clear();
        }
        known.entry(text.into()).or_insert(Rc::new(shaped)).clone()
    }

    fn shape_anew(&self, text: &str, font: Font) -> Shaped {
        let is_formula = font.family == Family::Formula;
        let choose = |character: char| {
            let own = if is_formula {
                Font { family: Family::Serif, italic: character.is_alphabetic(), ..font }
            } else {
                font
            };
            let faces = self.faces(own);
            let is_fallback = faces[0].charmap().map(character) == 0;
            (character, faces[usize::from(is_fallback)], super::advances::of(character, font, is_fallback))
        };
        let printable = text.chars().map(|c| {
            if c.is_whitespace() {
                ' '
            } else if is_formula && c == '-' {
                '−'
            } else {
                c
            }
        });
        let characters: Vec<_> = printable.filter(|c| !c.is_control()).map(choose).collect();
        let (mut shaped, mut context) = (Shaped { glyphs: Vec::new(), width: 0.0 }, self.context.borrow_mut());
        // As in a browser, nothing is kerned with a space.
        for run in characters.chunk_by(|a, b| a.1.key == b.1.key && a.2.or(b.2).is_none() && a.0 != ' ' && b.0 != ' ') {
            let (first, face, advance) = run[0];
            let (em, start, count) = (f32::from(face.metrics(&[]).units_per_em), shaped.width, shaped.glyphs.len());
            let mut shaper = context.builder(face).build();
            shaper.add_str(&run.iter().map(|(character, ..)| character).collect::<String>());
            shaper.shape_with(|cluster| {
                for glyph in cluster.glyphs {
                    shaped.glyphs.extend((first != ' ').then(|| Glyph {
                        face,
                        id: glyph.id,
                        x: shaped.width + glyph.x / em,
                        y: -glyph.y / em,
                    }));
                    shaped.width += glyph.advance / em;
                }
            });
            if let Some(advance) = advance {
                shaped.glyphs[count..].iter_mut().for_each(|glyph| glyph.x += (start + advance - shaped.width) / 2.0);
                shaped.width = start + advance;
            }
        }
        shaped
    }

    pub fn width(&self, text: &str, font: Font, size: f32) -> f32 {
        self.shape(text, font).width * size
    }

    /// The same faces, for text inside SVG pictures.
    pub(super) fn database(&self) -> Arc<fontdb::Database> {
        let build = || {
            let mut database = fontdb::Database::new();
            for family in [Family::Sans, Family::Serif, Family::Monospace] {
                for (bold, italic) in [(false, false), (true, false), (false, true)] {
                    let bytes = self.faces(Font { bold, italic, ..Font::plain(family) })[0].data;
                    database.load_font_source(fontdb::Source::Binary(Arc::new(bytes)));
                }
                let name = database.faces().last().and_then(|face| face.families.first()).map(|(name, _)| name.clone());
                match family {
                    Family::Sans => database.set_sans_serif_family(name.unwrap_or_default()),
                    Family::Serif | Family::Formula => database.set_serif_family(name.unwrap_or_default()),
                    Family::Monospace => database.set_monospace_family(name.unwrap_or_default()),
                }
            }
            Arc::new(database)
        };
        self.database.get_or_init(build).clone()
    }
}
