//! Reads LibreOffice's workbooks. They hold each cell's text as it is shown, which `calamine` passes over for its value.

use std::io::{Cursor, Read};

use roxmltree::{Document, Node};
use zip::ZipArchive;

use super::{Cells, Sheets};

const MOST_BYTES: u64 = 200 << 20;
/// A row that has something in it and is repeated more often than this is the fill of a whole column.
const MOST_REPEATS: usize = 1000;

fn part(bytes: &[u8], name: &str) -> Result<String, String> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| error.to_string())?;
    let mut text = String::new();
    let file = archive.by_name(name).map_err(|error| error.to_string())?;
    file.take(MOST_BYTES).read_to_string(&mut text).map_err(|error| error.to_string())?;
    Ok(text)
}

pub fn is_one(bytes: &[u8]) -> bool {
    part(bytes, "mimetype").is_ok_and(|kind| kind.contains("opendocument.spreadsheet"))
}

/// An attribute's value, whatever its namespace.
fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|own| own.name() == name).map(|own| own.value())
}

fn count(node: Node, name: &str) -> usize {
    attribute(node, name).and_then(|count| count.parse::<u32>().ok()).unwrap_or(1) as usize
}

fn named<'a, 'b>(name: &'static str) -> impl Fn(&Node<'a, 'b>) -> bool {
    move |node| node.tag_name().name() == name
}

pub fn sheets(bytes: &[u8]) -> Sheets {
    let text = part(bytes, "content.xml")?;
    let document = Document::parse(&text).map_err(|error| error.to_string())?;
    let hides = |style: &Node| style.children().any(|own| attribute(own, "display") == Some("false"));
    let hiding: Vec<_> =
        document.descendants().filter(named("style")).filter(hides).map(|own| attribute(own, "name")).collect();
    let tables =
        document.descendants().filter(named("table")).filter(|own| !hiding.contains(&attribute(*own, "style-name")));
    Ok(tables.map(|table| (attribute(table, "name").unwrap_or_default().into(), cells_of(table).into_grid())).collect())
}

fn cells_of(table: Node) -> Cells {
    let mut cells = Cells::default();
    let mut top = 0;
    for row in table.descendants().filter(named("table-row")) {
        let (height, mut left) = (count(row, "number-rows-repeated"), 0);
        for cell in row.children().filter(|own| own.tag_name().name().ends_with("table-cell")) {
            let (width, text) = (count(cell, "number-columns-repeated"), text_of(cell));
            for row in (top..top + height.min(MOST_REPEATS)).take_while(|_| !text.is_empty()) {
                (left..(left + width).min(Cells::MOST_COLUMNS)).for_each(|column| cells.set(row, column, &text));
            }
            left += width;
        }
        top += height;
    }
    cells
}

/// A cell's own paragraphs, and not those of its comment.
fn text_of(cell: Node) -> String {
    let piece = |node: Node| match node.tag_name().name() {
        _ if node.is_text() => node.text().unwrap_or_default().to_owned(),
        "s" | "tab" => " ".into(),
        "line-break" => "\n".into(),
        _ => String::new(),
    };
    let paragraphs: Vec<String> =
        cell.children().filter(named("p")).map(|own| own.descendants().map(piece).collect()).collect();
    // A file that a program has written may have only the value.
    match paragraphs.join("\n") {
        text if text.is_empty() => ["string-value", "value", "date-value"]
            .iter()
            .find_map(|name| attribute(cell, name))
            .unwrap_or_default()
            .into(),
        text => text,
    }
}
