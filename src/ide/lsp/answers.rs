//! The answer to each request about one text.

use escena_author::App;
use escena_lang::assets::Assets;
use escena_lang::primitives::Rgba;
use escena_lang::scene::Class;
use serde_json::{Value, json};

use super::OpenText;
use super::lines::Lines;
use crate::colors;
use crate::completion::Offer;
use crate::document::{Document, Edit};
use crate::fixes::faults_of;
use crate::outline::Heading;
use crate::sentences::Said;

/// Each fix is tried before it is offered, which takes as long as a check.
const MOST_FIXES: usize = 4;

pub struct Asked<'a> {
    pub app: &'a App,
    pub open: &'a OpenText,
    pub document: &'a Document,
    pub address: &'a str,
    pub lines: Lines<'a>,
    /// That of the request's `position`.
    pub offset: usize,
    pub assets: Assets,
    pub parameters: &'a Value,
}

type Answer = Result<Value, Said>;

pub fn of_method(method: &str) -> Option<fn(&Asked) -> Answer> {
    Some(match method.strip_prefix("textDocument/")? {
        "completion" => completion,
        "hover" => hover,
        "definition" => definition,
        "references" => references,
        "prepareRename" => prepare_rename,
        "rename" => rename,
        "codeAction" => fixes,
        "semanticTokens/full" => roles_of_words,
        "documentColor" => written_colors,
        "colorPresentation" => picked_color,
        "documentSymbol" => outline,
        _ => return None,
    })
}

fn completion(Asked { document, lines, offset, assets, app, .. }: &Asked) -> Answer {
    let offers = document.complete(*offset, assets, app.language);
    let range = lines.range(&offers.range);
    let item = |(rank, Offer { label, text, kind, meaning }): (usize, Offer)| {
        let mut item =
            json!({ "filterText": label, "label": label, "kind": kind as u8, "sortText": format!("{rank:05}") });
        if text.ends_with('=') {
            item["command"] = json!({ "title": "", "command": "editor.action.triggerSuggest" });
        }
        if !meaning.is_empty() {
            item["documentation"] = json!({ "kind": "markdown", "value": meaning });
        }
        item["textEdit"] = json!({ "range": range, "newText": text });
        item
    };
    Ok(offers.all.into_iter().enumerate().map(item).collect())
}

fn hover(Asked { document, lines, offset, assets, app, .. }: &Asked) -> Answer {
    let Some((range, text)) = document.hover(*offset, assets, app.language) else { return Ok(Value::Null) };
    Ok(json!({ "range": lines.range(&range), "contents": { "kind": "markdown", "value": text } }))
}

fn definition(Asked { document, lines, offset, assets, address, .. }: &Asked) -> Answer {
    let Some(name) = document.name_at(*offset) else { return Ok(Value::Null) };
    if let Some(range) = document.definition_of(&name) {
        return Ok(json!({ "uri": address, "range": lines.range(&range) }));
    }
    let in_library = document.libraries(assets).into_iter().find_map(|library| {
        let range = Lines::of(&library.document.text).range(&library.document.definition_of(&name)?);
        Some(json!({ "uri": super::address_of(&library.path?)?, "range": range }))
    });
    Ok(in_library.unwrap_or_default())
}

fn references(Asked { document, lines, offset, address, .. }: &Asked) -> Answer {
    let places = document.name_at(*offset).map(|name| document.places_of(&name)).unwrap_or_default();
    Ok(places.iter().map(|(range, _)| json!({ "uri": address, "range": lines.range(range) })).collect())
}

fn prepare_rename(Asked { document, lines, offset, .. }: &Asked) -> Answer {
    let name = document.name_at(*offset).filter(|name| document.definition_of(name).is_some());
    Ok(lines.range(&name.ok_or(Said::NotYourName)?.range))
}

fn workspace_edit(Asked { lines, address, .. }: &Asked, edits: &[Edit]) -> Value {
    json!({ "changes": { *address: edits.iter().map(|edit| lines.edit(edit)).collect::<Vec<_>>() } })
}

fn rename(asked @ Asked { document, offset, assets, app, open, parameters, .. }: &Asked) -> Answer {
    let name = parameters["newName"].as_str().unwrap_or_default().trim();
    let edits = document.rename(*offset, name, assets)?;
    // A name may also be put together in a text, where no search finds it. The scene's own checks then notice.
    let count_faults = |text: &str| faults_of(app, &open.path, text, &[]).len();
    if count_faults(&Edit::apply(&edits, &document.text)) > count_faults(&document.text) {
        return Err(Said::WouldBreak { name: name.into() });
    }
    Ok(workspace_edit(asked, &edits))
}

fn fixes(asked @ Asked { document, lines, app, open, parameters, .. }: &Asked) -> Answer {
    let [start, end] = ["start", "end"].map(|key| lines.offset(&parameters["range"][key]));
    let is_in_range = |fault: &&_| {
        let place = document.place_of(fault, &open.path);
        place.start <= end && start <= place.end
    };
    if open.faults.as_ref().is_some_and(|faults| !faults.iter().any(|fault| is_in_range(&fault))) {
        return Ok(json!([]));
    }
    let faults = faults_of(app, &open.path, &document.text, &[]);
    let action = |fault| {
        let fix = document.fix_for(fault, &faults, app, &open.path)?;
        Some(json!({
            "title": fix.title.words(app.language),
            "kind": "quickfix",
            "isPreferred": true,
            "diagnostics": [open.diagnostic(fault, lines)],
            "edit": workspace_edit(asked, &[fix.edit]),
        }))
    };
    Ok(faults.iter().filter(is_in_range).take(MOST_FIXES).filter_map(action).collect())
}

/// Five numbers for each word, or for each line of one: its line and column, counted from the word before, its length, its role and 0.
fn roles_of_words(Asked { document, lines, .. }: &Asked) -> Answer {
    let (mut data, mut before) = (Vec::new(), [0, 0]);
    for word in document.words() {
        let mut start = word.range.start;
        for piece in document.spelling(word).split_inclusive('\n') {
            let ([line, column], length) = (lines.line_and_column(start), piece.trim_end().encode_utf16().count());
            if length > 0 {
                data.extend([
                    line - before[0],
                    if line == before[0] { column - before[1] } else { column },
                    length,
                    word.role as usize,
                    0,
                ]);
                before = [line, column];
            }
            start += piece.len();
        }
    }
    Ok(json!({ "data": data }))
}

const CHANNELS: [&str; 4] = ["red", "green", "blue", "alpha"];

fn written_colors(Asked { document, lines, .. }: &Asked) -> Answer {
    let color =
        |Rgba(channels)| -> Value { CHANNELS.into_iter().zip(channels.map(|own| f64::from(own) / 255.0)).collect() };
    Ok(document
        .colors()
        .into_iter()
        .map(|(range, own)| json!({ "range": lines.range(&range), "color": color(own) }))
        .collect())
}

fn picked_color(Asked { parameters, .. }: &Asked) -> Answer {
    let channels = CHANNELS.map(|name| (parameters["color"][name].as_f64().unwrap_or(1.0) * 255.0).round() as u8);
    Ok(json!([{ "label": colors::written(Rgba(channels)) }]))
}

fn outline(Asked { document, lines, .. }: &Asked) -> Answer {
    fn symbol(heading: &Heading, lines: &Lines) -> Value {
        // The protocol's module, variable, event, field and object.
        let kind = match heading.class {
            Class::Screen | Class::Paper | Class::Activity | Class::Scene => 2,
            Class::Auxiliary => 13,
            Class::Command | Class::Animation => 24,
            Class::Control | Class::Dialog => 8,
            _ => 19,
        };
        json!({
            "name": heading.name,
            "kind": kind,
            "range": lines.range(&heading.range),
            "selectionRange": lines.range(&heading.label),
            "children": heading.children.iter().map(|child| symbol(child, lines)).collect::<Vec<_>>(),
        })
    }
    Ok(document.outline().iter().map(|heading| symbol(heading, lines)).collect())
}
