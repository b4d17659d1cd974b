//! Packs and worksheets, made by the program's own code on a disk that keeps what is written in memory.

use std::rc::Rc;

use escena_author::pack::{self, USUAL_MAX_GRADE};
use escena_author::paths::lesson_name;
use escena_author::{App, MemoryDisk, print};
use escena_lang::diagnostic::Worded;
use escena_player::paper::{Order, PaperSize};
use serde::Deserialize;
use serde_json::json;

use crate::{Answer, Studio};

const MOST_COPIES: usize = 200;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Product {
    Web,
    Moodle,
    Worksheet { copies: usize, has_key: bool },
}

impl Studio {
    /// Puts the product in `file`, and gives its name, what it holds and its warnings.
    pub(crate) fn make(&self, name: &str, product: Product, players: &[u8], file: &mut Vec<u8>) -> Answer {
        let (scene, language, texts) = (self.path_of(name)?, self.app.language, String::from_utf8_lossy(players));
        let (whole, small) =
            texts.split_once('\0').map_or((&*texts, None), |(whole, small)| (whole, Some(small.into())));
        let players = pack::Players { whole: whole.into(), small };
        let app = App { disk: Rc::new(MemoryDisk::over(self.app.disk.clone())), ..self.app.clone() };
        let ending = match product {
            Product::Web => ".html",
            Product::Moodle => "-moodle.zip",
            Product::Worksheet { .. } => ".pdf",
        };
        // No scene can read a hidden folder, and no earlier file is in the way there.
        let output = self.folder.join(".studio").join(lesson_name(&scene) + ending);
        let of_pack = |made: pack::Made| {
            (Some(made.inventory), made.warnings.into_iter().filter(pack::is_about_packing).collect())
        };
        let made = match product {
            Product::Web => pack::pack_web(&app, &scene, Some(0), &players, &output).map(of_pack),
            Product::Moodle => pack::pack_scorm(&app, &scene, Some(0), &players, USUAL_MAX_GRADE, &output).map(of_pack),
            Product::Worksheet { copies, has_key } => {
                let order = Order {
                    size: PaperSize::of_locale(&app.locale),
                    copies: copies.clamp(1, MOST_COPIES),
                    has_key,
                    seed: 0,
                };
                print::write_worksheet(&app, &scene, 0, order, &output).map(|warnings| (None, warnings))
            }
        };
        let (inventory, warnings) = made.map_err(|stop| self.refusal(stop))?;
        *file = app.disk.read(&output, u64::MAX).map_err(|error| error.to_string())?;
        let items =
            inventory.iter().flat_map(|own| own.items()).map(|item| format!("{} ({})", item.name, item.note(language)));
        Ok(json!({
            "name": lesson_name(&scene) + ending,
            "summary": inventory.as_ref().map(|own| own.summary(language)),
            "items": items.collect::<Vec<_>>(),
            "warnings": warnings.iter().map(Worded::sentences).collect::<Vec<_>>(),
        }))
    }
}
