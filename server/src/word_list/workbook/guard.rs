//! Packs a workbook anew with only what the teacher sees, and refuses one that claims too much.
//!
//! calamine allocates what a file claims, which one repeated or far-off cell can make gigabytes. It also
//! reads hidden rows, and gives a number of an .ods without its format.

use std::io::{Cursor, Read, Write};

use quick_xml::events::{BytesStart, Event};
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::word_list::error::ListError::{self, Damaged, TooMany, UnpacksTooLarge};
use crate::word_list::grid::{Budget, Limits};

const MOST_SHEETS: usize = 256;
/// Far more than any spreadsheet writes. Parsers remember each open element, and copy attributes.
const DEEPEST: usize = 64;
const LONGEST_TAG: usize = 32 << 10;
/// By how much the sheets' rectangles, with their empty cells, may exceed the limit on cells.
const SLACK: usize = 4;
const MANIFEST: &str = "META-INF/manifest.xml";
/// In an .ods, a sheet holds rows, and those hold cells.
const LEVELS: [&str; 4] = ["table:table", "table:table-row", "table:table-cell", "table:covered-table-cell"];
const ROW: &str = "<table:table-row table:number-rows-repeated=";
const CELL: &str = "<table:table-cell office:value-type='string' table:number-columns-repeated=";

/// The new archive, and whether it is an .ods.
pub fn repack(bytes: &[u8], limits: Limits) -> Result<(Vec<u8>, bool), ListError> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Damaged)?;
    let mut names: Vec<String> = zip.file_names().flatten().map(Into::into).collect();
    // The manifest comes first, and tells of a password before the content proves unreadable.
    names.sort();
    let (mut claims, most) = (Budget::new(Limits { bytes: limits.unpacked, ..limits }), limits.unpacked);
    let mut packed = ZipWriter::new(Cursor::new(Vec::new()));
    let (mut is_ods, mut largest, mut sheets) = (false, 0, 0);
    for name in names.iter().filter(|name| is_needed(name)) {
        let part = zip.by_name(name).map_err(|_| Damaged)?;
        let (size, mut text) = (usize::try_from(part.size()).unwrap_or(usize::MAX), String::new());
        claims.spend(0, size)?;
        // The stated size may be a lie, so no more than that is unpacked.
        match part.take(size as u64 + 1).read_to_string(&mut text) {
            _ if name == MANIFEST && text.contains(":encryption-data") => return Err(ListError::Password),
            Ok(read) if read == size => largest = largest.max(size),
            _ => return Err(Damaged),
        }
        is_ods |= name == "mimetype" && text.contains("opendocument.spreadsheet");
        let shown = shown(text.trim_start_matches('\u{feff}'), &mut sheets, &mut claims)?;
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        packed.start_file(name, stored).map_err(|_| Damaged)?;
        packed.write_all(shown.as_bytes()).map_err(|_| Damaged)?;
    }
    match packed.finish().map_err(|_| Damaged)?.into_inner() {
        _ if !is_ods && !names.iter().any(|name| name == "xl/workbook.xml") => Err(ListError::NotAList),
        _ if sheets > MOST_SHEETS => Err(TooMany { most: MOST_SHEETS, things: "sheets" }),
        // Every tab of an .xlsx may point to the same part.
        _ if !is_ods && sheets > SLACK * most / (largest + 1) => Err(UnpacksTooLarge { bytes: most }),
        archive => Ok((archive, is_ods)),
    }
}

/// Not the styles, of which calamine makes a copy for each use.
fn is_needed(part: &str) -> bool {
    let has = |word: &str| part.to_ascii_lowercase().contains(word);
    ["mimetype", "content.xml", "_rels/.rels", MANIFEST].contains(&part)
        || (has("workbook") || has("sheet") || has("strings")) && has("xl/") && has(".xml") && !has("styles")
}

/// A part without hidden rows, comments and drawings. The rows and cells of an .ods are written anew, as
/// text and without the empty ones at a row's end, so that calamine makes just what is counted here.
fn shown(xml: &str, sheets: &mut usize, claims: &mut Budget) -> Result<String, ListError> {
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let level_of = |name: &str| LEVELS.iter().position(|&it| it == name).map_or(0, |at| at.min(2) + 1);
    let (mut out, mut depth, mut level, mut leaving_out) = (String::new(), 0, 0, None);
    let [mut line, mut column, mut width, mut area, mut down, mut across] = [0usize; 6];
    let (mut row_end, mut cell_start, mut has_text, mut is_hidden) = (0, 0, false, false);
    loop {
        let (from, event) = (reader.buffer_position() as usize, reader.read_event().map_err(|_| Damaged)?);
        let raw = xml.get(from..reader.buffer_position() as usize).ok_or(Damaged)?;
        match event {
            Event::Start(_) if depth == DEEPEST || raw.len() > LONGEST_TAG => return Err(Damaged),
            Event::Start(tag) => {
                depth += 1;
                let (name, local, most) = (tag.name().0, tag.local_name().into_inner(), claims.limits.cells);
                let repeats = |key| value(&tag, key).parse().unwrap_or(1).clamp(1, most as u64 + 1) as usize;
                let is_aside = name.starts_with("draw:") || ["annotation", "dimension"].contains(&local);
                // Tags that are written anew may grow, and calamine copies a style's name for its properties.
                let growth = if level_of(name) > 1 { CELL.len().saturating_sub(raw.len()) } else { 0 };
                claims.spend(0, if local == "table-properties" { LONGEST_TAG } else { growth })?;
                match level_of(name) {
                    _ if leaving_out.is_some() => {}
                    // An .xlsx counts its rows by their tags, so a hidden one keeps those.
                    at if is_aside || is_hidden || at != 0 && at != level + 1 => leaving_out = Some(depth),
                    0 if name == "text:s" => (out, leaving_out) = (out + " ", Some(depth)),
                    0 => {
                        is_hidden = local == "row" && matches!(&*value(&tag, "hidden"), "1" | "true");
                        (out, *sheets) = (out + raw, *sheets + usize::from(local == "sheet"));
                    }
                    1 => (level, line, width, area, out, *sheets) = (1, 0, 0, 0, out + raw, *sheets + 1),
                    2 => {
                        (level, column, down) = (2, 0, repeats("table:number-rows-repeated"));
                        out += &format!("{ROW}'{down}'>");
                        (line, row_end) = (line.saturating_add(down), out.len());
                        is_hidden = matches!(&*value(&tag, "table:visibility"), "collapse" | "filter");
                    }
                    _ => {
                        (level, has_text, across) = (3, false, repeats("table:number-columns-repeated"));
                        out += &format!("{CELL}'{across}'>");
                        (column, cell_start) = (column.saturating_add(across), out.len());
                        is_hidden = value(&tag, "calcext:value-type") == "error";
                    }
                }
            }
            Event::End(_) if leaving_out.is_some() => {
                (leaving_out, depth) = (leaving_out.filter(|&at| at < depth), depth - 1)
            }
            Event::End(tag) => {
                let (closed, was_hidden) = (level_of(tag.name().0), std::mem::take(&mut is_hidden));
                (depth, level) = (depth.saturating_sub(1), level - usize::from(closed != 0));
                match closed {
                    2 => out.replace_range(row_end.., "</table:table-row>"),
                    3 if was_hidden || !has_text => out.replace_range(cell_start.., "</table:table-cell>"),
                    3 => {
                        let copies = (out.len() - cell_start).saturating_mul(down.saturating_mul(across) - 1);
                        (out, width) = (out + "</table:table-cell>", width.max(column));
                        let earlier = std::mem::replace(&mut area, line.saturating_mul(width) / SLACK);
                        claims.spend(area - earlier, copies)?;
                        row_end = out.len();
                    }
                    _ => out += raw,
                }
            }
            Event::Text(_) | Event::CData(_) | Event::GeneralRef(_) if leaving_out.is_none() => {
                (out, has_text) = (out + raw, true)
            }
            Event::Eof => return if depth == 0 { Ok(out) } else { Err(Damaged) },
            _ => {}
        }
    }
}

fn value(tag: &BytesStart, key: &str) -> String {
    tag.try_get_attribute(key).ok().flatten().map(|it| it.value.into()).unwrap_or_default()
}
