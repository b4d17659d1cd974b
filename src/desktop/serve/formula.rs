//! A LaTeX formula as an SVG picture, set as the player sets it.

use std::fmt::Write;
use std::rc::Rc;

use escena_lang::assets::{Family, Font, Fonts, PathStep};
use escena_lang::syntax::markup;
use escena_media::SystemTypefaces;
use escena_player::paint::{Mark, Setting, Typesetter};

use crate::class::plain;

/// The size of the text round the formula, in the picture's pixels. `web/pages/teacher/parts.js` scales the picture from this.
const SIZE: f32 = 40.0;

fn path_data(steps: &[PathStep]) -> String {
    let mut data = String::new();
    for step in steps {
        data.push(match step {
            PathStep::Move(_) => 'M',
            PathStep::Line(_) => 'L',
            PathStep::Quadratic(_) => 'Q',
            PathStep::Cubic(_) => 'C',
            PathStep::Close => 'Z',
        });
        step.points().iter().for_each(|point| _ = write!(data, "{} {} ", point.x, point.y));
    }
    data
}

/// The formula in white. Where each pupil had values of their own, it has their names.
pub fn to_svg(source: &str) -> String {
    let typesetter = Typesetter::new(Rc::new(Fonts::new(SystemTypefaces::default())));
    let label = markup::label(&markup::formula(&plain::with_names(source)));
    let block = typesetter.label(&label, Setting::new(Font::plain(Family::Sans), SIZE));
    let (width, height) = (block.size.x.ceil() + 2.0, block.full_height.ceil());
    let mut svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" fill="white">"#);
    for (at, mark) in &block.marks {
        let (x, y) = (at.x + 1.0, at.y);
        _ = match mark {
            Mark::Outline { outline, drop, size, .. } => {
                write!(
                    svg,
                    r#"<path transform="translate({x} {}) scale({size})" d="{}"/>"#,
                    y + drop,
                    path_data(&outline.steps)
                )
            }
            Mark::Run { shaped, size, .. } => {
                write!(svg, r#"<text x="{x}" y="{y}" font-size="{size}">{}</text>"#, htmlize::escape_text(&shaped.text))
            }
            Mark::Line { points, width, .. } => {
                let points: String = points.iter().map(|point| format!("{},{} ", x + point.x, y + point.y)).collect();
                write!(svg, r#"<polyline points="{points}" fill="none" stroke="white" stroke-width="{width}"/>"#)
            }
            Mark::Rule { .. } | Mark::Link { .. } | Mark::Component(_) => Ok(()),
        };
    }
    svg + "</svg>"
}
