use super::{App, Done};
use std::path::{Path, PathBuf};
pub fn packed_scene() -> Option<PathBuf> {
    None
}
impl App {
    pub(super) fn pack(&self, _: &Path, _: &Path, _: Option<PathBuf>) -> Done {
        Ok(())
    }
    pub(super) fn convert(&self, _: &Path, _: &Path, _: usize) -> Done {
        Ok(())
    }
}
