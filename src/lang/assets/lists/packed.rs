//! A list as a pack holds it: under its file's name, only the items that its scenes ask for.
//!
//! The file is a line that names the format, and then the JSON of each request with its list.

use super::item::{List, Request};
use super::words::ListFault;
use crate::assets::Missing;

const FIRST_LINE: &str = "escena packed list 1\n";

pub fn text_of(readings: &super::Readings) -> String {
    let readings: Vec<(&Request, &List)> = readings.iter().map(|(request, list)| (request, &**list)).collect();
    format!("{FIRST_LINE}{}\n", serde_json::to_string(&readings).unwrap_or_default())
}

/// `None` if the bytes are those of any other file.
pub fn parse(bytes: &[u8]) -> Option<Vec<(Request, List)>> {
    let json = std::str::from_utf8(bytes.strip_prefix(FIRST_LINE.as_bytes())?).unwrap_or_default();
    Some(serde_json::from_str(json).unwrap_or_default())
}

pub fn reading(readings: &[(Request, List)], file: &str, request: &Request) -> Result<List, Missing> {
    let found = readings.iter().find(|(own, _)| own == request).map(|(_, list)| list.clone());
    found.ok_or_else(|| Missing::new(ListFault::ListNotPacked { file: file.into() }, None))
}
