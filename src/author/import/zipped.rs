//! The XML inside an `.xlsx` or an `.ods`.

use std::io::{Cursor, Read};

use roxmltree::Node;
use zip::ZipArchive;

pub const MOST_BYTES: u64 = 200 << 20;

/// The text of one file of the archive, as far as `most_bytes`.
pub fn part(bytes: &[u8], name: &str, most_bytes: u64) -> Result<String, String> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| error.to_string())?;
    let mut text = Vec::new();
    let file = archive.by_name(name).map_err(|error| error.to_string())?;
    file.take(most_bytes).read_to_end(&mut text).map_err(|error| error.to_string())?;
    Ok(String::from_utf8_lossy(&text).into())
}

/// An attribute's value, whatever its namespace.
pub fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|own| own.name() == name).map(|own| own.value())
}

pub fn named<'a, 'b>(name: &'static str) -> impl Fn(&Node<'a, 'b>) -> bool {
    move |node| node.tag_name().name() == name
}
