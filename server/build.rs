//! Packs the browser client into the binary: every file plain and gzipped, so that serving costs no work.

#[path = "build/guide.rs"]
mod guide;

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write as _;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::{env, fs};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Map, Value};

/// Contents by their path in a URL.
type Files = BTreeMap<String, String>;

fn main() -> Result<(), Box<dyn Error>> {
    // A published crate has nothing above it, but a copy behind the link `web`. Windows checks out no links.
    let web = if Path::new("../web/index.html").exists() { "../web" } else { "web" };
    println!("cargo::rerun-if-changed={web}");
    let mut files = Files::new();
    collect(Path::new(web), "", &mut files)?;
    for (language, part, text) in
        parlor_catalogue::parts().filter(|(_, part, _)| !matches!(*part, "terminal" | "server"))
    {
        files.insert(format!("catalogue/{language}/{part}.json"), text.into());
    }
    let kit = files.get_mut("kit/parlor.py").ok_or("the Python kit is missing")?;
    *kit = with_texts(kit)?;
    let texts = files.into_iter().map(|(path, text)| (path, text.into_bytes()));
    let files: Vec<_> = texts.chain(guide::files()?).collect();
    let mut hasher = DefaultHasher::new();
    files.hash(&mut hasher);
    let edition = format!("{:016x}", hasher.finish());

    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("no OUT_DIR")?);
    let mut table = format!("pub const EDITION: &str = {edition:?};\npub static ASSETS: &[Asset] = &[\n");
    for (number, (path, plain)) in files.iter().enumerate() {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
        encoder.write_all(plain)?;
        // A PNG is packed already, and would only be in the binary twice.
        let gzip = if path.ends_with(".png") { Vec::new() } else { encoder.finish()? };
        fs::write(out.join(format!("{number}.gz")), gzip)?;
        fs::write(out.join(format!("{number}.plain")), plain)?;
        let media_type = media_type(path).ok_or_else(|| format!("no media type is known for {path}"))?;
        writeln!(
            table,
            "Asset {{ path: {path:?}, media_type: {media_type:?}, \
             plain: include_bytes!(\"{number}.plain\"), gzip: include_bytes!(\"{number}.gz\") }},"
        )?;
    }
    fs::write(out.join("assets.rs"), table + "];\n")?;
    Ok(())
}

/// Leaves out what editors and file managers drop into a folder.
fn collect(folder: &Path, prefix: &str, files: &mut Files) -> std::io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') {
            continue;
        }
        if entry.path().is_dir() {
            collect(&entry.path(), &format!("{prefix}{name}/"), files)?;
        } else if media_type(&name).is_some() {
            let text = fs::read_to_string(entry.path())?;
            let is_code = name.ends_with(".js") || name.ends_with(".css");
            files.insert(format!("{prefix}{name}"), if is_code { without_comments(&text) } else { text });
        }
    }
    Ok(())
}

/// The Python kit is one file, so it carries its texts. A JSON object of strings is Python too.
fn with_texts(kit: &str) -> Result<String, Box<dyn Error>> {
    const USED: [&str; 8] = ["bot.", "python.", "error.", "game.", "level.", "removed.", "seat.bot", "suit."];
    let mut texts = BTreeMap::<_, Map<String, Value>>::new();
    for (language, part, json) in parlor_catalogue::parts() {
        let mut entries: Map<String, Value> = serde_json::from_str(json)?;
        entries.retain(|key, _| USED.iter().any(|start| key.starts_with(start)));
        if matches!(part, "shared" | "terminal" | "kit") {
            texts.entry(language).or_default().extend(entries);
        }
    }
    let code =
        kit.trim_end().strip_suffix(r#"{"en": {}, "de": {}}"#).ok_or("the kit must end with _TEXTS")?;
    Ok(format!("{code}{}\n", serde_json::to_string_pretty(&texts)?))
}

/// Blanks the lines that are all comment, which are a quarter of the page. Line numbers stay as they are.
fn without_comments(code: &str) -> String {
    let mut in_block = false;
    let lines = code.lines().map(str::trim).map(|line| {
        if !(in_block || line.starts_with("/*")) {
            return if line.starts_with("//") { "" } else { line };
        }
        let rest = line.split_once("*/").map(|(_, rest)| rest);
        in_block = rest.is_none();
        rest.unwrap_or_default()
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn media_type(path: &str) -> Option<&'static str> {
    match path.rsplit_once('.')?.1 {
        "css" => Some("text/css; charset=utf-8"),
        "html" => Some("text/html; charset=utf-8"),
        "js" => Some("text/javascript; charset=utf-8"),
        "json" => Some("application/json"),
        "png" => Some("image/png"),
        "py" => Some("text/plain; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        _ => None,
    }
}
