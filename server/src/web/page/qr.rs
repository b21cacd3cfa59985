//! Draws a link as a QR code in SVG.

use axum::extract::Query;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Deserialize;
use tokio::sync::Semaphore;
use url::Url;

/// Longer than any link to a room, and short enough to be drawn in milliseconds.
const MAX_URL_BYTES: usize = 300;

/// One drawing at a time, so that a flood of requests cannot take every core from the games.
static EASEL: Semaphore = Semaphore::const_new(1);

#[derive(Deserialize)]
pub struct Wanted {
    url: String,
}

pub async fn serve(Query(Wanted { url }): Query<Wanted>) -> Response {
    if url.len() > MAX_URL_BYTES {
        let cause = format!("The url may be at most {MAX_URL_BYTES} bytes long.\n");
        return (StatusCode::BAD_REQUEST, cause).into_response();
    }
    if !Url::parse(&url).is_ok_and(|url| matches!(url.scheme(), "http" | "https")) {
        return (StatusCode::BAD_REQUEST, "The url must be an http:// or https:// link.\n").into_response();
    }
    let turn = EASEL.acquire().await;
    let drawing = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        QrCode::new(url).map(|code| code.render::<svg::Color>().module_dimensions(1, 1).build())
    });
    match drawing.await {
        Ok(Ok(picture)) => {
            ([(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, "max-age=86400")], picture)
                .into_response()
        }
        _ => (StatusCode::INTERNAL_SERVER_ERROR, "The QR code could not be drawn.\n").into_response(),
    }
}
