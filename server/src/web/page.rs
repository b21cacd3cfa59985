//! The browser client, served from inside the binary.

mod assets;
mod qr;
#[cfg(test)]
mod tests;

use axum::extract::{Path, Request};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, Uri, header};
use axum::middleware::{Next, from_fn};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};

/// The guides are `LANGUAGE` for a lesson's, and `NAME/LANGUAGE` for any other.
const GUIDES: &str = "group/leader/guide";

/// The studio's editor writes a style sheet of its own, which the policy of that one answer lets in by this.
#[derive(Clone)]
struct StyleNonce(String);

/// The page at each of its addresses, the studio, the kit for writing bots, the guides, their files, and QR codes.
pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let pages = ["/", "/board", "/board/", "/r/{code}", "/r/{code}/", "/g", "/g/", "/g/{*below}"];
    let page = get(async |uri: Uri| entrance("index.html", &uri));
    let kit = get(async |uri: Uri| entrance("kit/index.html", &uri));
    let studio = get(async |uri: Uri| entrance("studio/index.html", &uri));
    let kit_file = get(async |Path(file): Path<String>, uri: Uri| entrance(&format!("kit/{file}"), &uri));
    let guide = async |Path(path): Path<String>, uri: Uri| {
        let (own, name) =
            (format!("{GUIDES}/{path}.html"), path.split_inclusive('/').find(|it| it.ends_with('/')));
        let english = format!("{GUIDES}/{}en.html", name.unwrap_or_default());
        entrance(if assets::ASSETS.contains_key(&own) { &own } else { &english }, &uri)
    };
    pages
        .into_iter()
        .fold(Router::new(), |router, path| router.route(path, page.clone()))
        .route("/studio", studio.clone())
        .route("/studio/", studio)
        .route("/kit", kit.clone())
        .route("/kit/", kit)
        .route("/kit/{*file}", kit_file)
        .route("/guide", get(async |uri: Uri| entrance(&format!("{GUIDES}/en.html"), &uri)))
        .route("/guide/{*path}", get(guide))
        .route("/assets/{edition}/{*path}", get(assets::serve))
        .route("/qr.svg", get(qr::serve))
        .route_layer(from_fn(secure))
}

/// A file under a lasting address. It is never cached, since it names the edition of all other files.
///
/// In HTML, `{root}` leads from the page's URL back to the server's. It is relative, because a proxy may
/// serve us under a path that we never see.
fn entrance(file: &str, uri: &Uri) -> Response {
    let Some(asset) = assets::ASSETS.get(file) else {
        return (StatusCode::NOT_FOUND, "Parlor has no such file.\n").into_response();
    };
    let mut text = String::from_utf8_lossy(&asset.plain).into_owned();
    if asset.media_type.starts_with("text/html") {
        let depth = uri.path().matches('/').count().saturating_sub(1);
        let root = format!("./{}", "../".repeat(depth));
        text = text.replace("{root}", &root).replace("{edition}", &assets::EDITION);
    }
    let nonce = text.contains("\"{nonce}\"").then(|| StyleNonce(crate::token::fresh().0));
    if let Some(StyleNonce(nonce)) = &nonce {
        text = text.replace("{nonce}", nonce);
    }
    let headers = [(header::CONTENT_TYPE, asset.media_type), (header::CACHE_CONTROL, "no-store")];
    (headers, nonce.map(Extension), text).into_response()
}

/// Nothing inline, nothing from another host, and no way to turn a string into markup.
fn policy(request: &HeaderMap) -> String {
    // Before Safari 16, `'self'` does not cover WebSockets, so their host is named. A proxy may have dropped
    // its port, and a policy has no way to name an IPv6 address.
    let host = request.get("x-forwarded-host").or(request.get(header::HOST));
    let host = host.and_then(|host| host.to_str().ok()).unwrap_or_default();
    let name = host.split(':').next().unwrap_or_default();
    let sockets = if name.starts_with('[') {
        " ws: wss:".to_owned()
    } else if !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '.' | '-')) {
        format!(" ws://{name}:* wss://{name}:*")
    } else {
        String::new()
    };
    format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'{sockets}; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
         require-trusted-types-for 'script'; trusted-types 'none'"
    )
}

async fn secure(request: Request, next: Next) -> Response {
    let mut policy = policy(request.headers());
    let mut response = next.run(request).await;
    if let Some(StyleNonce(nonce)) = response.extensions().get() {
        policy = policy.replace("style-src", &format!("style-src 'nonce-{nonce}'"));
    }
    let Ok(policy) = HeaderValue::try_from(policy) else {
        return StatusCode::BAD_REQUEST.into_response();
    };
    response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy);
    for (name, value) in [
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::X_FRAME_OPTIONS, "DENY"),
        (header::REFERRER_POLICY, "no-referrer"),
        (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
        (HeaderName::from_static("permissions-policy"), "camera=(), microphone=(), geolocation=()"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
