//! `POST /v1/words` and `/v1/names`: reads a leader's list and answers with what is in it. Nothing is stored.

use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use axum::body::BodyDataStream;
use axum::extract::{Query, Request, State};
use axum::http::StatusCode;
use axum::http::header::CACHE_CONTROL;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Extension, Json, Router};
use futures_util::StreamExt;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use serde_json::json;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::address::Peer;
use super::headcount::Headcount;
use super::site::Site;
use crate::word_list::{Limits, ListError, WordChoices, read, read_names};

const RATE: Quota = Quota::per_minute(NonZeroU32::new(60).unwrap());
/// Together these bound the memory that files on their way in can take.
const MOST_FOR_AN_ADDRESS: u32 = 4;
const MOST_IN_ALL: usize = 16;
const TIME_FOR_FILE: Duration = Duration::from_secs(45);

struct Uploads {
    rate: DefaultKeyedRateLimiter<IpAddr>,
    by_address: Headcount,
    in_all: Semaphore,
    /// One file is read at a time, which leaves a core to the games.
    reading: Arc<Semaphore>,
}

/// Turns a file into the answer.
type Reader = fn(&[u8], &WordChoices, Limits) -> Result<Response, ListError>;

struct Refused(StatusCode, &'static str, String);

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        (self.0, Json(json!({"cause": self.1, "message": self.2}))).into_response()
    }
}

impl From<ListError> for Refused {
    fn from(error: ListError) -> Self {
        let status = match error.cause() {
            "too_large" => StatusCode::PAYLOAD_TOO_LARGE,
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        };
        Self(status, error.cause(), format!("The word list cannot be used: {error}."))
    }
}

pub fn routes() -> Router<Arc<Site>> {
    let uploads = Uploads {
        rate: RateLimiter::keyed(RATE),
        by_address: Headcount::new(MOST_FOR_AN_ADDRESS),
        in_all: Semaphore::new(MOST_IN_ALL),
        reading: Semaphore::new(1).into(),
    };
    let words: Reader = |file, choices, limits| Ok(Json(read(file, choices, limits)?).into_response());
    let names: Reader = |file, choices, limits| Ok(Json(read_names(file, choices, limits)?).into_response());
    Router::new()
        .route("/v1/words", post(upload).layer(Extension(words)))
        .route("/v1/names", post(upload).layer(Extension(names)))
        .layer(Extension(Arc::new(uploads)))
}

async fn upload(
    State(site): State<Arc<Site>>,
    Extension(uploads): Extension<Arc<Uploads>>,
    Extension(Peer(peer)): Extension<Peer>,
    Extension(reader): Extension<Reader>,
    request: Request,
) -> Result<Response, Refused> {
    let (request, body) = request.into_parts();
    let mut body = body.into_data_stream();
    let answer = answer(&site, &uploads, peer, reader, &request, &mut body).await;
    // Most clients read no answer until they have sent everything, so the rest of a refused file is taken and
    // thrown away. The time limit on every HTTP connection ends that.
    tokio::spawn(async move { while let Some(Ok(_)) = body.next().await {} });
    answer
}

async fn answer(
    site: &Site,
    uploads: &Uploads,
    peer: IpAddr,
    reader: Reader,
    request: &Parts,
    body: &mut BodyDataStream,
) -> Result<Response, Refused> {
    if !site.access.origins.allow_request(&request.headers) {
        let message = "This page may not send files. The server needs --public-url or --allow-origin for it.";
        return Err(Refused(StatusCode::FORBIDDEN, "origin", message.into()));
    }
    let Query(choices) = Query::<WordChoices>::try_from_uri(&request.uri)
        .map_err(|error| Refused(StatusCode::BAD_REQUEST, "bad_choice", error.body_text()))?;

    let busy = || {
        let message = "Too many lists are being sent. Try again in a minute.";
        Refused(StatusCode::TOO_MANY_REQUESTS, "rate_limited", message.into())
    };
    let address = site.access.proxies.client(peer, &request.headers);
    let _counted = uploads.by_address.admit(address).ok_or_else(busy)?;
    uploads.rate.check_key(&address).map_err(|_| busy())?;
    uploads.rate.retain_recent();
    let _place = uploads.in_all.try_acquire().map_err(|_| busy())?;

    let limits = Limits::UPLOAD;
    let late =
        |_| Refused(StatusCode::REQUEST_TIMEOUT, "timeout", "The file took too long to arrive.".into());
    let bytes = timeout(TIME_FOR_FILE, receive(body, limits.bytes)).await.map_err(late)??;

    let turn = uploads.reading.clone().acquire_owned().await.map_err(|_| busy())?;
    let read = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        reader(&bytes, &choices, limits)
    });
    Ok(([(CACHE_CONTROL, "no-store")], read.await.map_err(|_| ListError::Damaged)??).into_response())
}

async fn receive(body: &mut BodyDataStream, most: usize) -> Result<Vec<u8>, ListError> {
    let mut bytes = Vec::new();
    while let Some(piece) = body.next().await {
        // The only other way to fail is a broken connection, on which nobody reads the answer.
        let piece = piece.ok().filter(|piece| bytes.len() + piece.len() <= most);
        bytes.extend_from_slice(&piece.ok_or(ListError::TooLarge { bytes: most })?);
    }
    Ok(bytes)
}
