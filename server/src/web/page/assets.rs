//! The page's scripts, styles and catalogues. A release holds them, and a debug build reads them from `web/`.
//!
//! Their URLs hold the edition, a hash of them all. So a browser may keep them for ever, and never mixes
//! the files of two versions.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io::Read;
use std::sync::{LazyLock, OnceLock};

use axum::extract::Path;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use flate2::{Compression, bufread::GzEncoder};
use parlor_catalogue::{Language, PARTS, STARTERS};
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "$PARLOR_WEB"]
struct Web;

#[derive(Embed)]
#[folder = "$OUT_DIR"]
struct Guides;

/// A file is prepared when it is first asked for, so that those that nobody wants take no memory.
pub struct Asset {
    pub media_type: &'static str,
    source: Cow<'static, [u8]>,
    hash: u64,
    prepare: Option<fn(&str) -> String>,
    prepared: OnceLock<String>,
    gzip: OnceLock<Option<Vec<u8>>>,
}

impl Asset {
    fn new(path: &str, source: Cow<'static, [u8]>, hash: u64) -> Option<Self> {
        let prepare: Option<fn(&str) -> String> = match path.rsplit_once('.')? {
            // It is minified already, and a line of it may begin inside a string.
            ("studio/vendor/codemirror", "js") => None,
            ("text", "js") => Some(|text| without_comments(&with_languages(text))),
            (_, "js" | "css") => Some(without_comments),
            ("kit/parlor", "py") => Some(with_texts),
            _ => None,
        };
        let (prepared, gzip) = Default::default();
        Some(Self { media_type: media_type(path)?, source, hash, prepare, prepared, gzip })
    }

    pub fn plain(&self) -> &[u8] {
        let Some(prepare) = self.prepare else { return &self.source };
        self.prepared.get_or_init(|| prepare(&String::from_utf8_lossy(&self.source))).as_bytes()
    }
}

/// By their paths in a URL. A server that only programs use never makes them.
pub static ASSETS: LazyLock<BTreeMap<String, Asset>> = LazyLock::new(|| {
    let web = Web::iter().filter_map(|path| Some((path.to_string(), Web::get(&path)?)));
    let guides = Guides::iter().filter_map(|path| Some((path.to_string(), Guides::get(&path)?)));
    let files = web.chain(guides).map(|(path, file)| (path, hash_of(file.metadata.sha256_hash()), file.data));
    let texts = PARTS.iter().filter(|(_, part, _)| !["terminal", "python"].contains(part));
    let texts =
        texts.map(|(tag, part, json)| (format!("catalogue/{tag}/{part}.json"), json.as_bytes().into()));
    let starters = STARTERS.iter().filter_map(|&(kind, own)| {
        let any = || Some(String::from_utf8_lossy(&Web::get("kit/starter.py")?.data).replace("KIND", kind));
        Some((format!("kit/starters/{kind}.py"), own.map(String::from).or_else(any)?.into_bytes().into()))
    });
    let made = texts.chain(starters).map(|(path, source)| (path, hash_of(&source), source));
    let asset = |(path, hash, source): (String, _, _)| Asset::new(&path, source, hash).map(|it| (path, it));
    files.chain(made).filter_map(asset).collect()
});

/// The version is part of it, since another may prepare the same files differently.
pub static EDITION: LazyLock<String> = LazyLock::new(|| {
    let files: Vec<_> = ASSETS.iter().map(|(path, asset)| (path, asset.hash)).collect();
    format!("{:016x}", hash_of((env!("CARGO_PKG_VERSION"), files)))
});

fn hash_of(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

pub async fn serve(Path((edition, path)): Path<(String, String)>, request: HeaderMap) -> Response {
    let Some(asset) = ASSETS.get(&path).filter(|_| edition == *EDITION) else {
        let advice = "This version of Parlor has no such file. Reload the page.\n";
        return (StatusCode::NOT_FOUND, [(header::CACHE_CONTROL, "no-store")], advice).into_response();
    };
    let headers = [
        (header::CONTENT_TYPE, asset.media_type),
        (header::CACHE_CONTROL, "public, max-age=31536000, immutable"),
        (header::VARY, "Accept-Encoding"),
    ];
    // A PNG is packed already.
    let packs = !path.ends_with(".png") && accepts_gzip(&request);
    match packs.then(|| asset.gzip.get_or_init(|| gzip(asset.plain()))) {
        Some(Some(gzip)) => (headers, [(header::CONTENT_ENCODING, "gzip")], &gzip[..]).into_response(),
        _ => (headers, asset.plain()).into_response(),
    }
}

/// An answer that is made for one request, gzipped if that accepts it.
pub fn packed(request: &HeaderMap, plain: Vec<u8>) -> Response {
    match accepts_gzip(request).then(|| gzip(&plain)).flatten() {
        Some(gzip) => ([(header::CONTENT_ENCODING, "gzip")], gzip).into_response(),
        None => plain.into_response(),
    }
}

fn gzip(plain: &[u8]) -> Option<Vec<u8>> {
    let mut packed = Vec::new();
    GzEncoder::new(plain, Compression::best()).read_to_end(&mut packed).ok().map(|_| packed)
}

fn accepts_gzip(request: &HeaderMap) -> bool {
    let lines = request.get_all(header::ACCEPT_ENCODING).iter();
    lines.flat_map(|line| line.to_str().unwrap_or_default().split(',')).any(|coding| {
        let (name, weight) = coding.split_once(';').unwrap_or((coding, ""));
        let weight = weight.split_once('=').and_then(|(_, number)| number.trim().parse::<f32>().ok());
        name.trim().eq_ignore_ascii_case("gzip") && weight != Some(0.0)
    })
}

fn with_languages(script: &str) -> String {
    script.replace("{languages}", &Language::all().map(|language| language.0).collect::<Vec<_>>().join(" "))
}

/// The Python kit is one file, so it carries its texts. A JSON object of strings is Python too.
fn with_texts(kit: &str) -> String {
    const USED: [&str; 8] = ["bot.", "python.", "error.", "game.", "level.", "removed.", "seat.bot", "suit."];
    let used = |language: Language| {
        let mut texts = language.texts(&["shared", "terminal", "kit"]);
        texts.retain(|key, _| USED.iter().any(|start| key.starts_with(start)));
        (language.0, texts)
    };
    let texts: BTreeMap<_, _> = Language::all().map(used).collect();
    format!("{kit}_TEXTS.update({:#})\n", serde_json::json!(texts))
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
        "py" | "txt" => Some("text/plain; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        _ => None,
    }
}
