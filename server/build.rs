//! Tells `web/page/assets.rs` where the page is, and turns the guides in `docs/playing/` into pages for it.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use pulldown_cmark::{CowStr, Event, Options, Parser, Tag, TagEnd, html};

/// Where the guides' files are among the page's.
const FOLDER: &str = "group/leader/guide";

fn main() -> Result<(), Box<dyn Error>> {
    // A published crate has nothing above it, but copies behind two links. Windows checks out no links.
    let root = Path::new(if Path::new("../web/index.html").exists() { ".." } else { "." });
    let (web, docs) = (root.join("web"), root.join("docs/playing"));
    println!("cargo::rustc-env=PARLOR_WEB={}", web.display());
    if env::var("PROFILE")? == "release" {
        // The compiler notices a file that has changed, but not a new one.
        println!("cargo::rerun-if-changed={}", web.display());
    }

    let out = PathBuf::from(env::var("OUT_DIR")?);
    for entry in fs::read_dir(&docs)? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        if let Some(address) = address_of(&file) {
            let (page, language) = (out.join(format!("{FOLDER}/{address}.html")), address.rsplit('/').next());
            page.parent().map(fs::create_dir_all).transpose()?;
            fs::write(page, guide(&docs, &file, language.unwrap_or_default(), &out)?)?;
        }
    }
    Ok(())
}

/// Below `/guide/`, if the file is served. A guide is `NAME.md`, and its translations are `NAME.LANGUAGE.md`.
fn address_of(file: &str) -> Option<String> {
    let stem = file.strip_suffix(".md")?;
    match stem.split_once('.').unwrap_or((stem, "en")) {
        ("lesson", language) => Some(language.into()),
        ("club", language) => Some(format!("clubs/{language}")),
        ("evening", language) => Some(format!("evening/{language}")),
        ("programming", language) => Some(format!("lesson/{language}")),
        _ => None,
    }
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    println!("cargo::rerun-if-changed={}", path.display());
    fs::read(path).map_err(|why| format!("{}: {why}", path.display()))
}

/// The page. Its pictures are copied to `out`.
fn guide(docs: &Path, file: &str, language: &str, out: &Path) -> Result<String, Box<dyn Error>> {
    let markdown = String::from_utf8(read(&docs.join(file))?)?;
    let mut events: Vec<_> = Parser::new_ext(&markdown, Options::ENABLE_TABLES).collect();
    for event in &mut events {
        match event {
            Event::Start(Tag::Link { dest_url, .. }) if !dest_url.starts_with('#') => {
                let offline = || format!("{file} links to {dest_url}, which cannot be opened offline");
                let (target, anchor) = dest_url.split_at(dest_url.find('#').unwrap_or(dest_url.len()));
                *dest_url = format!("ROOT/guide/{}{anchor}", address_of(target).ok_or_else(offline)?).into();
            }
            Event::Start(Tag::Image { dest_url, .. }) => {
                let path = dest_url.replacen("pictures", FOLDER, 1);
                fs::write(out.join(&path), read(&docs.join(&**dest_url))?)?;
                *dest_url = format!("ASSETS/{path}").into();
            }
            _ => {}
        }
    }
    name_headings(&mut events);
    Ok(page(language, events))
}

/// Gives each heading the anchor that it has on GitHub.
fn name_headings(events: &mut [Event]) {
    for at in 0..events.len() {
        if let [Event::Start(Tag::Heading { id, .. }), rest @ ..] = &mut events[at..] {
            let words = heading_text(rest).to_lowercase().replace(' ', "-");
            *id = Some(CowStr::from(words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")));
        }
    }
}

fn heading_text(events: &[Event]) -> String {
    let inside = events.iter().take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
    inside.filter_map(|event| if let Event::Text(text) = event { Some(&**text) } else { None }).collect()
}

fn page(language: &str, events: Vec<Event>) -> String {
    let title = heading_text(&events);
    let mut body = String::new();
    html::push_html(&mut body, events.into_iter());
    // The server fills these in. They come last, since braces in a link would have been escaped.
    let body = body.replace("\"ROOT/", "\"{root}").replace("\"ASSETS/", "\"{root}assets/{edition}/");
    include_str!("build/guide.html")
        .replace("{language}", language)
        .replace("{title}", &title)
        .replace("{body}", &body)
}
