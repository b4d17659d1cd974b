//! Reads LibreOffice's workbooks. They hold each cell's text as it is shown, which `calamine` passes over for its value.

use roxmltree::{Document, Node};

use super::zipped::{MOST_BYTES, attribute, named, part};
use super::{Cells, Sheets};

/// A row that has something in it and is repeated more often than this is the fill of a whole column.
const MOST_REPEATS: usize = 1000;

pub fn is_one(bytes: &[u8]) -> bool {
    part(bytes, "mimetype", MOST_BYTES).is_ok_and(|kind| kind.contains("opendocument.spreadsheet"))
}

fn count(node: Node, name: &str) -> usize {
    attribute(node, name).and_then(|count| count.parse::<u32>().ok()).unwrap_or(1) as usize
}

pub fn sheets(bytes: &[u8]) -> Sheets {
    let text = part(bytes, "content.xml", MOST_BYTES)?;
    let document = Document::parse(&text).map_err(|error| error.to_string())?;
    let hides = |style: &Node| style.children().any(|own| attribute(own, "display") == Some("false"));
    let hiding: Vec<_> =
        document.descendants().filter(named("style")).filter(hides).map(|own| attribute(own, "name")).collect();
    let tables =
        document.descendants().filter(named("table")).filter(|own| !hiding.contains(&attribute(*own, "style-name")));
    Ok(tables
        .map(|table| {
            (attribute(table, "name").unwrap_or_default().into(), cells_of(table).into_grid(hidden_columns(table)))
        })
        .collect())
}

fn hidden_columns(table: Node) -> Vec<usize> {
    let columns = table.descendants().filter(named("table-column"));
    let each = columns
        .flat_map(|own| std::iter::repeat_n(attribute(own, "visibility"), count(own, "number-columns-repeated")));
    each.take(Cells::MOST_COLUMNS)
        .enumerate()
        .filter(|(_, own)| *own == Some("collapse"))
        .map(|(column, _)| column)
        .collect()
}

fn cells_of(table: Node) -> Cells {
    let mut cells = Cells::default();
    let mut top = 0;
    for row in table.descendants().filter(named("table-row")) {
        let (height, mut left) = (count(row, "number-rows-repeated"), 0);
        for cell in row.children().filter(|own| own.tag_name().name().ends_with("table-cell")) {
            let (width, text) = (count(cell, "number-columns-repeated"), text_of(cell));
            if let Some(number) = attribute(cell, "value").and_then(|value| value.parse().ok()) {
                cells.note_number(number, &text);
            }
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
