//! The pictures and sounds that a list's cells name, and a folder of pictures as a list.

use super::groups;
use super::item::{Item, List, Shape};
use super::words::ListFault;
use crate::assets::splitting::stem;
use crate::assets::{Assets, Missing, is_meant_as_picture, is_sound_name};
use crate::diagnostic::Hint;

/// The folders in which a bare name is looked for, after the list's own.
const USUAL_FOLDERS: [&str; 10] =
    ["", "pictures/", "images/", "imágenes/", "imagenes/", "fotos/", "sounds/", "sonidos/", "audio/", "media/"];
/// The endings that are tried in a column of pictures or sounds, for a name that has none.
const USUAL_ENDINGS: [&str; 2] = ["png", "mp3"];
/// One warning is enough to tell of a missing folder, and each takes a search for the name that was meant.
const MOST_WARNINGS: usize = 5;

/// Each picture is an item, with its file's name for an answer. In `Groups`, each folder inside is a group.
pub fn of_folder(assets: &Assets, folder: &str, shape: Shape) -> Result<List, Missing> {
    let mut list = List { title: stem(folder).into(), ..List::default() };
    let mut add_pictures = |folder: &str, group: Option<&str>| {
        let (pictures, faults) = assets.pictures_in(folder)?;
        list.warnings.extend(faults);
        for picture in pictures {
            let mut item = Item::new("", group.unwrap_or(&stem(&picture).replace('_', " ")), 0);
            item.picture = picture;
            list.items.push(item);
        }
        Ok(())
    };
    if shape != Shape::Groups {
        return add_pictures(folder, None).map(|()| list);
    }
    for group in assets.folders_in(folder)? {
        add_pictures(&format!("{}/{group}", folder.trim_end_matches(['/', '\\'])), Some(&group))?;
    }
    Ok(groups::by_answers(list))
}

/// Gives each cell that names a picture or a sound the name by which the scene finds it. Such a prompt becomes the item's
/// picture or sound.
pub fn find_in_cells(assets: &Assets, file: &str, list: &mut List) {
    let beside = &file[..file.rfind(['/', '\\']).map_or(0, |at| at + 1)];
    let find = |name: &str| {
        let mut paths =
            [beside, ""].into_iter().flat_map(|top| USUAL_FOLDERS.map(|folder| format!("{top}{folder}{name}")));
        paths.find(|path| assets.exists(path) && assets.locate_file(path).is_some())
    };
    let is_media = |cell: &str| cell.len() < 200 && (is_meant_as_picture(cell) || is_sound_name(cell));
    for item in &mut list.items {
        if is_media(&item.prompt) {
            let place = if is_sound_name(&item.prompt) { &mut item.sound } else { &mut item.picture };
            // A question may end in a file's name, and not be one.
            if place.is_empty() && (!item.prompt.contains(' ') || find(&item.prompt).is_some()) {
                *place = std::mem::take(&mut item.prompt);
            }
        }
        for (cell, ending) in
            [&mut item.picture, &mut item.sound].into_iter().zip(USUAL_ENDINGS).filter(|(own, _)| !own.is_empty())
        {
            let name = std::mem::take(cell);
            *cell = find(&name).or_else(|| find(&format!("{name}.{ending}"))).unwrap_or_default();
            if cell.is_empty() && list.warnings.len() < MOST_WARNINGS {
                let mut hints = USUAL_FOLDERS
                    .iter()
                    .filter_map(|folder| assets.find_file(&format!("{beside}{folder}{name}")).err()?.hint);
                let hint = hints.find(|hint| matches!(hint, Hint::DidYouMean { .. }));
                let fault = ListFault::ListCellLacksFile { file: file.into(), row: item.row, name: name.clone() };
                list.warnings.push(Missing::new(fault, hint));
            }
            if cell.is_empty() && item.prompt.is_empty() {
                item.prompt = name;
            }
        }
        for cell in
            item.answers.iter_mut().chain(&mut item.choices).chain([&mut item.answer]).filter(|cell| is_media(cell))
        {
            *cell = find(cell).unwrap_or(std::mem::take(cell));
        }
    }
}
