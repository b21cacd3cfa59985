//! The browser client, served from inside the binary.

mod assets;
mod qr;
#[cfg(test)]
mod tests;

use axum::Router;
use axum::http::{HeaderName, HeaderValue, header};
use axum::middleware::map_response;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;

const INDEX: &str = include_str!(concat!(env!("OUT_DIR"), "/index.html"));

/// Nothing inline, nothing from another host, and no way to turn a string into markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

/// The page at `/`, `/r/CODE` and `/board`, its files, and its QR codes.
pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    Router::new()
        .route("/", get(async || index("./")))
        .route("/board", get(async || index("./")))
        .route("/board/", get(async || index("../")))
        .route("/r/{code}", get(async || index("../")))
        .route("/r/{code}/", get(async || index("../../")))
        .route("/assets/{edition}/{*path}", get(assets::serve))
        .route("/qr.svg", get(qr::serve))
        .route_layer(map_response(secure))
}

/// `root` leads from the page's URL back to the server's. It is relative, because a proxy may serve us
/// under a path that we never see. The page is never cached: it names the edition of all other files.
fn index(root: &str) -> Response {
    ([(header::CACHE_CONTROL, "no-store")], Html(INDEX.replace("{root}", root))).into_response()
}

async fn secure(mut response: Response) -> Response {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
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
