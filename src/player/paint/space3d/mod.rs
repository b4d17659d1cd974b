//! Drawing in a 3D space.
//!
//! `solids` evaluates the graphics into a `Model`, which `split` may cut where faces cross, and `kept` keeps.
//! A `Projection` is that model as the camera sees it. `order` sorts its pieces, `draw` draws them, and `pick` finds the one
//! at a pixel.

mod alone;
mod contents;
mod draw;
mod kept;
mod light;
mod meshes;
mod model;
mod order;
mod pick;
mod projection;
mod solids;
mod split;

use std::rc::Rc;

pub use alone::draw_alone;
pub use contents::{graphics, labels};
use escena_lang::primitives::Rect;
use escena_lang::scene::space::{Order, Space3d};
use escena_vm::{Outcome, shortcuts};
pub use kept::KeptSolids;
pub use pick::pick;
pub use projection::Projection;
pub use solids::is_wanted;

use self::draw::{Drawing, Round};
use self::light::Lights;
use super::areas::Sheet;
use super::canvas::Canvas;
use super::list::Depth;
use super::weight;
use crate::stage::layout;

/// What a 3D space shows.
pub struct Sight {
    pub projection: Projection,
    light: [f64; 5],
    bounds: Rect,
}

/// Paints a 3D space. The sheet is `None` if it would be the same as for the `last` sight. While the pointer holds the
/// space, a page projects the model again without evaluating it.
pub fn paint(
    canvas: &mut Canvas,
    space: &Space3d,
    kept: &mut KeptSolids,
    last: Option<Sight>,
    is_held: bool,
) -> Outcome<(Sight, Option<Sheet>)> {
    let stage = &mut *canvas.stage;
    let model = match last.as_ref().filter(|_| is_held && stage.scene.habits.freezes_3d_while_dragged) {
        Some(last) => last.projection.model.clone(),
        None => kept.model(stage, canvas.typesetter, space)?,
    };
    let camera = layout::camera(stage, canvas.space, space)?;
    let (light, bounds) = (space.light.map(|var| stage.vm.get(var)), canvas.list.bounds);
    let is_same = |last: &Sight| {
        Rc::ptr_eq(&last.projection.model, &model)
            && (last.projection.camera, last.light, last.bounds) == (camera, light, bounds)
            && !model.texts.iter().any(|text| text.caption.block.has_component())
    };
    if let Some(last) = last.filter(is_same).filter(|_| shortcuts::are_on()) {
        return Ok((last, None));
    }
    let projection = Projection::new(model, camera);
    draw(canvas, space, &projection, Lights::new(light, camera.eye))?;
    Ok((Sight { projection, light, bounds }, Some(canvas.finish())))
}

fn draw(canvas: &mut Canvas, space: &Space3d, projection: &Projection, lights: Lights) -> Outcome<()> {
    let stage = &mut *canvas.stage;
    let span = stage.scene.spaces[canvas.space].span;
    let drawing = Drawing { projection, lights };
    let sorted = order::by_distance(projection);
    let list = &mut canvas.list;
    match space.order {
        Order::Sort => drawing.draw(list, &sorted, Round::Only),
        Order::Painter => {
            if projection.model.has_translucent_face() {
                drawing.draw(list, &sorted, Round::Only);
            }
            drawing.draw(list, &order::by_overlap(projection, &sorted, &mut stage.vm, span)?, Round::Only);
        }
        Order::Depth => {
            list.depth(Depth::Clear);
            drawing.draw(list, &sorted, Round::WriteDepth);
            drawing.draw(list, &sorted, Round::TestDepth);
            list.depth(Depth::Off);
        }
    }
    for text in &projection.model.texts {
        canvas.list.attribute_to(Some(text.span));
        canvas.draw_caption(&text.caption, text.at);
    }
    weight::check(canvas.list.weight, span)
}
