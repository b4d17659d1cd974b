//! Drawing in a 3D space.
//!
//! `solids` evaluates the graphics into a `Model`, which `split` may cut where faces cross. A `Projection` is that
//! model as the camera sees it. `order` sorts its pieces, `draw` draws them, and `pick` finds the one at a pixel.

mod alone;
mod contents;
mod draw;
mod light;
mod meshes;
mod model;
mod order;
mod pick;
mod projection;
mod solids;
mod split;

pub use alone::draw_alone;
pub use contents::{graphics, labels};
pub use pick::pick;
pub use projection::Projection;
pub use solids::is_wanted;

use self::draw::{Drawing, Round};
use self::light::Lights;
use super::canvas::Canvas;
use super::list::Depth;
use super::weight;
use crate::scene::space::{Order, Space3d};
use crate::stage::layout;
use crate::vm::Outcome;

/// Paints a 3D space. `held` is what it showed last if the pointer is holding it, which a page only projects again.
pub fn paint(canvas: &mut Canvas, space: &Space3d, held: Option<Projection>) -> Outcome<Projection> {
    let stage = &mut *canvas.stage;
    let span = stage.scene.spaces[canvas.space].span;
    let model = match held.filter(|_| stage.scene.habits.freezes_3d_while_dragged) {
        Some(held) => held.model,
        None => {
            let mut model = solids::evaluate(stage, canvas.typesetter, space)?;
            split::split(&mut model, &mut stage.vm)?;
            model
        }
    };
    let projection = Projection::new(model, layout::camera(stage, canvas.space, space)?);
    let lights = Lights::new(space.light.map(|var| stage.vm.get(var)), projection.camera.eye);
    let drawing = Drawing { projection: &projection, lights };
    let sorted = order::by_distance(&projection);
    let list = &mut canvas.list;
    match space.order {
        Order::Sort => drawing.draw(list, &sorted, Round::Only),
        Order::Painter => {
            if projection.model.has_translucent_face() {
                drawing.draw(list, &sorted, Round::Only);
            }
            drawing.draw(list, &order::by_overlap(&projection, &sorted, &mut stage.vm, span)?, Round::Only);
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
    weight::check(canvas.list.weight, span)?;
    Ok(projection)
}
