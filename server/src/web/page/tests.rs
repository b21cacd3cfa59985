//! What a browser is sent when it asks for the page.

use axum::body::{Body, to_bytes};
use axum::http::{HeaderMap, Request, StatusCode};
use tower_service::Service;
use url::Url;

use super::assets::{ASSETS, EDITION};
use super::{policy, routes};

fn asset(path: &str) -> String {
    format!("/assets/{}/{path}", *EDITION)
}

async fn get(path: &str, codings: &str) -> (StatusCode, HeaderMap, Vec<u8>) {
    let request = Request::get(path).header("accept-encoding", codings).body(Body::empty()).unwrap();
    let (head, body) = routes::<()>().call(request).await.unwrap().into_parts();
    (head.status, head.headers, to_bytes(body, usize::MAX).await.unwrap().to_vec())
}

#[tokio::test]
async fn a_members_page_is_under_100_kib_compressed() {
    let mut bytes = 0;
    let loaded_later = |path: &str| {
        ["group/projector/", "games/quiz/", "group/learning.", "group/chart."].iter().any(|it| path.starts_with(it))
            || ["games/script", "scene/seat-screen.", "screens/home/"].iter().any(|it| path.starts_with(it))
            || ["screens/records.js", "screens/projector.js", "ui/signals.js"].contains(&path)
            || ["games/chess/", "screens/review.", "ui/download."].iter().any(|it| path.starts_with(it))
            || ["/clocks.", "/replay.", "/chess.json"].iter().any(|it| path.contains(it))
            || ["room-list", "new-room", "setup", "clock-choice"]
                .iter()
                .any(|it| path == format!("screens/{it}.js"))
            // The page loads one language, and German is the longest.
            || path.starts_with("catalogue/") && !path.starts_with("catalogue/de/")
            || path.split(['/', '.']).any(|part| ["leader", "club", "kit", "studio"].contains(&part))
    };
    for path in ASSETS.keys().filter(|path| !loaded_later(path)) {
        let (status, _, body) = get(&asset(path), "gzip").await;
        assert_eq!(status, StatusCode::OK, "{path}");
        bytes += body.len();
    }
    println!("{bytes} bytes");
    assert!(bytes < 100 * 1024, "{bytes} bytes");
}

#[tokio::test]
async fn every_entrance_finds_its_files_under_a_proxys_path() {
    for entrance in ["/", "/board", "/board/", "/r/KQ7M2X", "/r/KQ7M2X/", "/g/", "/g/KQ7M2X", "/g/KQ7M2X/a/b"]
    {
        let (_, _, page) = get(entrance, "").await;
        let page = String::from_utf8(page).unwrap();
        let seen_as = Url::parse(&format!("https://school.example/games{entrance}")).unwrap();
        let links: Vec<_> = page.split('"').filter(|part| part.contains("assets/")).collect();
        assert!(!links.is_empty());
        for link in links {
            let url = seen_as.join(link).unwrap();
            let path = url.path().strip_prefix("/games").unwrap();
            assert_eq!(get(path, "").await.0, StatusCode::OK, "{link} from {entrance}");
        }
    }
}

#[tokio::test]
async fn only_files_of_this_edition_may_be_kept() {
    assert_eq!(get("/", "").await.1["cache-control"], "no-store");
    let (_, headers, _) = get(&asset("main.js"), "").await;
    assert_eq!(headers["cache-control"], "public, max-age=31536000, immutable");
    let (status, headers, _) = get("/assets/0123456789abcdef/main.js", "").await;
    assert_eq!(status, StatusCode::NOT_FOUND);
    assert_eq!(headers["cache-control"], "no-store");
}

#[tokio::test]
async fn a_file_is_gzipped_only_for_those_who_accept_that() {
    let path = asset("main.js");
    for (codings, gzipped) in
        [("gzip, br", true), ("br, GZIP;q=0.5", true), ("", false), ("br", false), ("gzip; q=0", false)]
    {
        let (_, headers, body) = get(&path, codings).await;
        assert_eq!(headers.contains_key("content-encoding"), gzipped, "{codings}");
        assert_eq!(body.starts_with(&[0x1f, 0x8b]), gzipped, "{codings}");
    }
}

#[tokio::test]
async fn every_answer_forbids_inline_script_framing_and_sniffing() {
    for path in ["/", "/board", &asset("icon.svg"), "/qr.svg?url=http://a/", "/qr.svg"] {
        let (_, headers, _) = get(path, "").await;
        let policy = headers["content-security-policy"].to_str().unwrap();
        assert!(policy.starts_with("default-src 'none'; script-src 'self';"), "{path}");
        assert!(policy.contains("frame-ancestors 'none'") && !policy.contains("unsafe"), "{path}");
        assert_eq!(headers["x-content-type-options"], "nosniff");
        assert_eq!(headers["referrer-policy"], "no-referrer");
    }
}

#[tokio::test]
async fn only_the_studio_may_add_a_style_sheet_and_by_a_fresh_nonce() {
    let nonce_of = async |path| {
        let (_, headers, page) = get(path, "").await;
        let policy = headers["content-security-policy"].to_str().unwrap();
        let nonce = policy.split_once("style-src 'nonce-")?.1.split_once('\'')?.0.to_owned();
        assert!(String::from_utf8(page).unwrap().contains(&format!("nonce=\"{nonce}\"")));
        Some(nonce)
    };
    assert_ne!(nonce_of("/studio").await.unwrap(), nonce_of("/studio").await.unwrap());
    assert_eq!([nonce_of("/").await, nonce_of("/kit").await], [None, None]);
}

#[test]
fn the_policy_names_the_pages_own_websockets() {
    for (host, allowed) in [
        ("192.0.2.7:7275", "'self' ws://192.0.2.7:* wss://192.0.2.7:*;"),
        ("games.example", "'self' ws://games.example:* wss://games.example:*;"),
        ("[2001:db8::7]:7275", "'self' ws: wss:;"),
        ("a; script-src *", "'self';"),
    ] {
        let policy = policy(&HeaderMap::from_iter([(axum::http::header::HOST, host.parse().unwrap())]));
        assert!(policy.contains(&format!("connect-src {allowed} base-uri")), "{policy}");
    }
}

#[tokio::test]
async fn only_a_short_web_link_becomes_a_qr_code() {
    let longest = format!("https://a/{}", "x".repeat(290));
    for url in ["http%3A%2F%2F192.0.2.7%3A7275%2Fr%2FKQ7M2X", &longest] {
        let (status, headers, body) = get(&format!("/qr.svg?url={url}"), "").await;
        assert_eq!(status, StatusCode::OK);
        assert_eq!(headers["content-type"], "image/svg+xml");
        assert!(body.ends_with(b"</svg>"));
    }
    for url in ["", "hello", "javascript:alert(1)", "http://", &format!("{longest}x")] {
        assert_eq!(get(&format!("/qr.svg?url={url}"), "").await.0, StatusCode::BAD_REQUEST, "{url}");
    }
}
