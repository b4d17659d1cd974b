//! The names of the bundled activities and of their usual constants, in English and Spanish.

use std::rc::Rc;

use super::{Assets, without_accents};
use crate::diagnostic::BUNDLED;

/// The table in `common/names.tsv`. It is empty in a player that carries no scenes.
pub struct Catalogue(Rc<str>);

#[derive(Clone, Copy)]
pub struct Named<'a> {
    pub english: &'a str,
    pub spanish: &'a str,
    /// The folder of an activity, which its scene's file is named after.
    pub folder: &'a str,
}

impl Named<'_> {
    /// The name by which a scene reads an activity's file.
    pub fn file(&self) -> String {
        format!("{BUNDLED}{0}/{0}.scene", self.folder)
    }

    fn is_called(&self, name: &str) -> bool {
        let plain = |name: &str| without_accents(name).to_lowercase().replace([' ', '-', '_'], "");
        [self.english, self.spanish].map(plain).contains(&plain(name))
    }
}

impl Catalogue {
    pub fn of(assets: &Assets) -> Self {
        Self(assets.text("escena:common/names.tsv").unwrap_or_default())
    }

    fn rows(&self, kind: &str) -> impl Iterator<Item = Named<'_>> {
        self.0.lines().filter_map(move |line| {
            let mut cells = line.strip_prefix(kind)?.split('\t').skip(1);
            Some(Named { english: cells.next()?, spanish: cells.next()?, folder: cells.next().unwrap_or_default() })
        })
    }

    pub fn activities(&self) -> impl Iterator<Item = Named<'_>> {
        self.rows("activity")
    }

    pub fn constants(&self) -> impl Iterator<Item = Named<'_>> {
        self.rows("constant")
    }

    /// The activity with this name in either language, whatever its accents and capitals.
    pub fn activity(&self, name: &str) -> Option<Named<'_>> {
        self.activities().find(|own| own.is_called(name) || own.folder == name)
    }

    /// The English name of a usual constant.
    pub fn constant(&self, name: &str) -> Option<&str> {
        self.constants().find(|own| own.is_called(name)).map(|own| own.english)
    }
}
