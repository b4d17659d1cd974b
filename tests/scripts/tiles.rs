//! The map editor's scene, against a plain grid whose ids are found by counting.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::support::Desk;

const SCENE: &str = "tiles.scene";

/// Indexed by steps up-right, and then up-left.
type Grid = Vec<Vec<usize>>;

/// In the order of their ids.
fn cells(size: usize) -> Vec<(usize, usize)> {
    let mut cells: Vec<_> = (0..size).flat_map(|a| (0..size).map(move |b| (a, b))).collect();
    cells.sort_by_key(|(a, b)| (a + b, *a));
    cells
}

fn reshaped(grid: &Grid, size: usize, [da, db]: [isize; 2]) -> Grid {
    let old = |a: usize, b: usize| grid.get(a.checked_add_signed(-da)?)?.get(b.checked_add_signed(-db)?).copied();
    (0..size).map(|a| (0..size).map(|b| old(a, b).unwrap_or(0)).collect()).collect()
}

#[test]
fn growing_renumbers_as_the_triangular_numbers_say() {
    let script = "do tile[14]=1; tile[16]=2; tile[19]=3; tile[24]=4\ndo grow()\nexpect size=6 and tile.long=36 and tile[14]=1 and tile[17]=2 and tile[22]=3 and tile[31]=4";
    Desk::with("scenes/tiles").play(SCENE, script);
}

#[test]
fn random_editing_agrees_with_the_model() {
    let desk = Desk::with("scenes/tiles");
    for first_size in [1, 2, 5, 13, 40] {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(first_size as u64);
        let (mut grid, mut past, mut future) = (vec![vec![0; first_size]; first_size], Vec::new(), Vec::new());
        let (mut script, mut expected) = (String::new(), Vec::new());
        for _ in 0..80 {
            let (size, choice, shift) =
                (grid.len(), random.random_range(0..10), [0; 2].map(|_| random.random_range(-2..=2i32) as isize));
            let (step, next) = match choice {
                0 => ("do grow()".into(), Some(reshaped(&grid, size + 1, [0, 0]))),
                1 => ("do shrink()".into(), (size > 1).then(|| reshaped(&grid, size - 1, [0, 0]))),
                2 => (format!("do shift({},{})", shift[0], shift[1]), Some(reshaped(&grid, size, shift))),
                3..=5 => {
                    let (from, to) = if choice == 5 { (&mut future, &mut past) } else { (&mut past, &mut future) };
                    from.pop().into_iter().for_each(|step| to.push(std::mem::replace(&mut grid, step)));
                    (if choice == 5 { "do redo()" } else { "do undo()" }.into(), None)
                }
                _ => {
                    let (id, kind, mut next) =
                        (random.random_range(0..size * size), random.random_range(0..6), grid.clone());
                    let (a, b) = cells(size)[id];
                    next[a][b] = kind;
                    (
                        format!(
                            "do brush = {kind}; fit_view()\nclick (cell_x({id}),cell_y({id})) {}",
                            if kind == 0 { "right" } else { "left" }
                        ),
                        (next != grid).then_some(next),
                    )
                }
            };
            if let Some(next) = next {
                past.push(std::mem::replace(&mut grid, next));
                future.clear();
            }
            script += &format!("{step}\nprint tile\n");
            expected.push(json!(cells(grid.len()).into_iter().map(|(a, b)| grid[a][b]).collect::<Vec<_>>()));
        }
        desk.edit(SCENE, "sized.scene", "size := 5", &format!("size := {first_size}"));
        assert_eq!(desk.play("sized.scene", &script), expected, "from size {first_size}");
    }
}

#[test]
fn a_click_near_any_corner_paints_its_cell_at_any_pan_and_zoom() {
    let views = ["", "wheel (500,300) 5\n", "drag (500,300) (463,341) middle\nwheel (700,200) -11\nkey ArrowLeft\n"];
    let corners = [(0.92, 0.0), (-0.92, 0.0), (0.0, 0.46), (0.0, -0.46)];
    let click = |(x, y)| {
        format!(
            "click (cell_x(12)+{x}*map.escala,cell_y(12)+{y}*map.escala)\nexpect tile[12]=1 and find(slice(tile,13),1)<0 and find(tile,1)=12\nkey Ctrl+z\n"
        )
    };
    Desk::with("scenes/tiles").play(SCENE, &views.map(|view| view.to_owned() + &corners.map(click).concat()).concat());
}

#[test]
fn a_fast_drag_leaves_no_gap_and_is_one_step() {
    let script = "click (kind_of.x[2]+20,kind_of.y[2]+20)\npress (cell_x(0),cell_y(0))\nmove (cell_x(14),cell_y(14))\nrelease\nexpect tile[0]=2 and tile[2]=2 and tile[5]=2 and tile[9]=2 and tile[14]=2\ndo undo()\nexpect find(tile,2)<0";
    Desk::with("scenes/tiles").play(SCENE, script);
}

#[test]
fn unsaved_work_is_not_lost_without_a_question() {
    let desk = Desk::with("scenes/tiles");
    let refusals =
        ["key -\nkey Escape", "key F5\nkey Enter", "key Ctrl+q\nkey Enter", "do load('noname.map')\nkey Enter"]
            .map(|steps| format!("{steps}\nexpect tile[24]=3 and size=5\n"))
            .concat();
    let script = format!(
        "key Ctrl+s\ndo tile[24]=3\n{refusals}key -\nkey Enter\nexpect size=4\nkey Ctrl+z\nkey Ctrl+s\nkey F5\nexpect tile[24]=0\nkey Ctrl+o\nkey Enter\nexpect tile[24]=3"
    );
    desk.play(SCENE, &script);
    desk.edit(SCENE, "winter.scene", "'summer'", "'winter'").play(
        SCENE,
        "do tile[3]=2; grow()\nreload winter.scene\nexpect size=6 and tile[3]=2 and pictures[1]='winter/02-water.png'",
    );
}

#[test]
fn an_export_reads_back_as_the_same_map() {
    let desk = Desk::with("scenes/tiles");
    let odd = if cfg!(windows) { "summer/11-a&b'.png" } else { "summer/11-a&b<\"'.png" };
    desk.swatch(odd, "png", [0; 3]).play(SCENE, "do for (k = 0 .. 24) { tile[k] = k%12 }\nkey Ctrl+e\nkey Enter");
    let map = tiled::Loader::new().load_tmx_map(desk.path("saves/noname.tmx")).unwrap();
    assert_eq!(
        (map.orientation, map.width, map.tile_width, map.tile_height),
        (tiled::Orientation::Isometric, 5, 128, 64)
    );
    let layer = map.layers().next().unwrap().as_tile_layer().unwrap();
    for (id, (a, b)) in cells(5).into_iter().enumerate() {
        let tile = layer.get_tile(4 - b as i32, 4 - a as i32);
        assert_eq!(tile.map_or(0, |tile| tile.id() as usize + 1), id % 12);
        let source = tile.map(|tile| tile.get_tile().unwrap().image.clone().unwrap().source);
        assert!(source.is_none_or(|source| source.is_file() && (id % 12 != 11 || source.ends_with(odd))));
    }
}

#[test]
fn what_is_painted_after_an_undo_in_the_same_stroke_can_be_undone() {
    let at = |id| format!("(cell_x({id}),cell_y({id}))");
    let script = format!(
        "press {}\nkey Ctrl+z\nmove {}\nrelease\nexpect tile[12]\nkey Ctrl+z\nexpect tile = zeros(25)",
        at(0),
        at(12)
    );
    Desk::with("scenes/tiles").play("tiles.scene", &script);
}

#[test]
fn a_save_is_never_replaced_by_one_that_would_not_open() {
    let desk = Desk::with("scenes/tiles");
    let script = "do size = 7; tile[3] = 2\nkey Ctrl+s\ndo tile[3] = -1\nkey Ctrl+s\nkey Enter\nkey Ctrl+e\ntype noname.map\nkey Enter";
    desk.run("tiles.scene", script).says(0, &["is not saved"]);
    desk.play(
        "tiles.scene",
        "do load(file)\nexpect size = 7 and tile[3] = 2 and saves('.tmx') = vector('noname.map.tmx')",
    );
}

#[test]
fn the_highlight_stays_under_the_pointer_when_the_map_or_its_view_changes() {
    let script = "move (cell_x(24),cell_y(24))\nexpect hover = 24\ndo grow()\nexpect hover = 31\n\
                  do pan(0, map.escala)\nexpect hover = 35\ndo undo()\nexpect hover = -1";
    Desk::with("scenes/tiles").play(SCENE, script);
}
