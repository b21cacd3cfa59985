//! Packs a workbook anew with only what the teacher sees, and refuses one that claims too much.
//!
//! calamine allocates what a file claims, which one repeated or far-off cell can make gigabytes. It also
//! reads hidden rows, and gives a number of an .ods without its format.

use std::io::{Cursor, Read, Write};

use quick_xml::events::{BytesStart, Event};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::word_list::error::ListError::{self, Damaged};
use crate::word_list::grid::Limits;

const MOST_SHEETS: usize = 256;
/// Far more than any spreadsheet writes. Parsers remember each open element, and copy attributes.
const DEEPEST: usize = 64;
const LONGEST_TAG: usize = 64 << 10;
/// By how much the sheets' rectangles, with their empty cells, may exceed the limit on cells.
const SLACK: usize = 4;
const TEXT_CELL: &str = r#"<table:table-cell office:value-type="string""#;
const MANIFEST: &str = "META-INF/manifest.xml";

/// The new archive, and whether it is an .ods.
pub fn repack(bytes: &[u8], limits: Limits) -> Result<(Vec<u8>, bool), ListError> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Damaged)?;
    let mut names: Vec<String> =
        zip.file_names().flatten().filter(|it| is_needed(it)).map(Into::into).collect();
    // The manifest comes first, and tells of a password before the content proves unreadable.
    names.sort();
    let (mut packed, mut claims) = (ZipWriter::new(Cursor::new(Vec::new())), Claims::default());
    let (mut is_ods, mut largest) = (false, 0);
    for name in &names {
        let part = zip.by_name(name).map_err(|_| Damaged)?;
        let (size, mut text) = (usize::try_from(part.size()).unwrap_or(usize::MAX), String::new());
        (claims.bytes, largest) = (claims.bytes.saturating_add(size), largest.max(size));
        claims.check(limits)?;
        // The stated size may be a lie, so no more than that is unpacked.
        part.take(size as u64 + 1)
            .read_to_string(&mut text)
            .ok()
            .filter(|&read| read == size)
            .ok_or(Damaged)?;
        if name == MANIFEST && text.contains(":encryption-data") {
            return Err(ListError::Password);
        }
        is_ods |= name == "mimetype" && text.contains("opendocument.spreadsheet");
        let shown = shown(text.trim_start_matches('\u{feff}'), &mut claims, limits)?;
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        packed
            .start_file(name, stored)
            .ok()
            .and_then(|()| packed.write_all(shown.as_bytes()).ok())
            .ok_or(Damaged)?;
    }
    if !is_ods && !names.iter().any(|name| name == "xl/workbook.xml") {
        return Err(ListError::NotAList);
    }
    // Every tab of an .xlsx may point to the same part.
    if !is_ods && claims.sheets.saturating_mul(largest) > SLACK * limits.unpacked {
        return Err(ListError::UnpacksTooLarge { bytes: limits.unpacked });
    }
    Ok((packed.finish().map_err(|_| Damaged)?.into_inner(), is_ods))
}

/// Not the styles, of which calamine makes a copy for each use.
fn is_needed(part: &str) -> bool {
    let has = |word: &str| part.to_ascii_lowercase().contains(word);
    let has_cells = part.starts_with("xl/") && ["workbook", "sheet", "strings"].into_iter().any(has);
    ["mimetype", "content.xml", "_rels/.rels", MANIFEST].contains(&part)
        || has_cells && has(".xml") && !has("styles")
}

#[derive(Default)]
struct Claims {
    sheets: usize,
    bytes: usize,
    cells: usize,
}

impl Claims {
    fn check(&self, limits: Limits) -> Result<(), ListError> {
        match self {
            _ if self.sheets > MOST_SHEETS => Err(ListError::TooMany { most: MOST_SHEETS, things: "sheets" }),
            _ if self.cells > SLACK * limits.cells => {
                Err(ListError::TooMany { most: limits.cells, things: "cells" })
            }
            _ if self.bytes > limits.unpacked => Err(ListError::UnpacksTooLarge { bytes: limits.unpacked }),
            _ => Ok(()),
        }
    }
}

/// A part without hidden rows, comments and drawings. The rows and cells of an .ods are written anew, as
/// text and without the empty ones at a row's end, so that calamine makes just what is counted here.
fn shown(xml: &str, claims: &mut Claims, limits: Limits) -> Result<String, ListError> {
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let (mut out, mut depth, mut level, mut leaving_out) = (String::new(), 0, 0, None);
    let (mut line, mut column, mut width, mut down, mut across) = (0usize, 0usize, 0, 1, 1);
    let (mut earlier_cells, mut row_end, mut cell_start, mut has_text, mut is_hidden) =
        (0usize, 0, 0, false, false);
    loop {
        let from = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|_| Damaged)?;
        let raw = xml.get(from..reader.buffer_position() as usize).ok_or(Damaged)?;
        match event {
            Event::Start(_) if depth == DEEPEST || raw.len() > LONGEST_TAG => return Err(Damaged),
            Event::Start(tag) => {
                depth += 1;
                let says =
                    |key, values: &[&str]| attribute(&tag, key).is_some_and(|it| values.contains(&&*it));
                let count = |key| attribute(&tag, key).and_then(|it| it.parse().ok()).unwrap_or(1u64);
                let repeats = |key| count(key).clamp(1, limits.cells as u64 + 1) as usize;
                let (name, local) = (tag.name().0, tag.local_name().into_inner());
                let is_aside = name.starts_with("draw:") || ["annotation", "dimension"].contains(&local);
                match level_of(name) {
                    _ if leaving_out.is_some() => continue,
                    // An .xlsx counts its rows by their tags, so a hidden one keeps those.
                    inner if is_aside || is_hidden || inner != 0 && inner != level + 1 => {
                        leaving_out = Some(depth)
                    }
                    0 if name == "text:s" => (out, leaving_out) = (out + " ", Some(depth)),
                    0 => {
                        claims.sheets += usize::from(local == "sheet");
                        is_hidden = local == "row" && says("hidden", &["1", "true"]);
                        out += raw;
                    }
                    1 => {
                        (level, line, width, earlier_cells, out) = (1, 0, 0, claims.cells, out + raw);
                        claims.sheets += 1;
                    }
                    2 => {
                        (level, column, down) = (2, 0, repeats("table:number-rows-repeated"));
                        out += &format!(r#"<table:table-row table:number-rows-repeated="{down}">"#);
                        (line, row_end) = (line.saturating_add(down), out.len());
                        is_hidden = says("table:visibility", &["collapse", "filter"]);
                    }
                    _ => {
                        (level, has_text, across) = (3, false, repeats("table:number-columns-repeated"));
                        (column, is_hidden) =
                            (column.saturating_add(across), says("calcext:value-type", &["error"]));
                        out += &format!(r#"{TEXT_CELL} table:number-columns-repeated="{across}">"#);
                        cell_start = out.len();
                    }
                }
            }
            Event::End(tag) => {
                depth = depth.saturating_sub(1);
                if leaving_out.is_some() {
                    leaving_out.take_if(|from| *from > depth);
                    continue;
                }
                let (closed, was_hidden) = (level_of(tag.name().0), std::mem::take(&mut is_hidden));
                match closed {
                    2 => out.replace_range(row_end.., "</table:table-row>"),
                    3 => out += "</table:table-cell>",
                    _ => out += raw,
                }
                level -= usize::from(closed != 0);
                if closed == 3 && (!has_text || was_hidden) {
                    out.replace_range(cell_start.., "</table:table-cell>");
                } else if closed == 3 {
                    let text = out.len() - cell_start;
                    (row_end, width) = (out.len(), width.max(column));
                    claims.cells = earlier_cells.saturating_add(line.saturating_mul(width));
                    claims.bytes =
                        claims.bytes.saturating_add(text.saturating_mul(down.saturating_mul(across) - 1));
                }
            }
            Event::Text(_) | Event::CData(_) | Event::GeneralRef(_) if leaving_out.is_none() => {
                (out, has_text) = (out + raw, true);
            }
            Event::Eof => return if depth == 0 { Ok(out) } else { Err(Damaged) },
            _ => {}
        }
        claims.check(limits)?;
    }
}

/// In an .ods, a sheet holds rows, and those hold cells.
fn level_of(element: &str) -> usize {
    let levels = ["table:table", "table:table-row", "table:table-cell", "table:covered-table-cell"];
    levels.iter().position(|&name| name == element).map_or(0, |at| at.min(2) + 1)
}

fn attribute(tag: &BytesStart, key: &str) -> Option<String> {
    Some(tag.try_get_attribute(key).ok()??.value.into())
}
