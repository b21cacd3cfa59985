//! The HTTP routes.

use std::sync::{Arc, LazyLock};

use axum::body::Body;
use axum::extract::{self, Query, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::http::{HeaderMap, HeaderName, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use parlor_protocol::{Info, SOCKET_PATH, request};
use serde::Serialize;
use tungstenite::handshake::server::create_response_with_body;

use super::address::Peer;
use super::origin::host;
use super::session::Session;
use super::site::Site;
use super::socket::Connection;
use super::wire::Wire;
use super::{page, schema};
use crate::lan::Diagnosis;
use crate::store::{groups, rooms};

const FRESH: [(HeaderName, &str); 1] = [(CACHE_CONTROL, "no-store")];

pub fn router(site: Arc<Site>) -> Router {
    Router::new()
        .route(SOCKET_PATH, get(upgrade))
        .route("/v1/info", get(info))
        .route("/v1/schema.json", get(schema))
        .route("/healthz", get(health))
        .route("/metrics", get(metrics))
        .merge(page::routes())
        .merge(super::words::routes())
        .with_state(site)
}

async fn upgrade(
    State(site): State<Arc<Site>>,
    Extension(Peer(peer)): Extension<Peer>,
    mut request: extract::Request,
) -> Response {
    let accepted = match create_response_with_body(&request, Body::empty) {
        Ok(accepted) => accepted,
        Err(error) => return (StatusCode::BAD_REQUEST, format!("{error}\n")).into_response(),
    };
    let (upgrade, headers) = (hyper::upgrade::on(&mut request), request.headers());
    if !site.access.origins.allow_request(headers) {
        let why = "This page may not connect. The server needs --public-url or --allow-origin for it.\n";
        return (StatusCode::FORBIDDEN, why).into_response();
    }
    let address = site.access.proxies.client(peer, headers);
    let Some(counted) = site.access.sockets.admit(address) else {
        crate::notice::rarely!(%address, "refusing connections past --max-per-address");
        return (StatusCode::TOO_MANY_REQUESTS, "Your address has too many connections.\n").into_response();
    };
    tokio::spawn(async move {
        // A task of its own, which does not carry the space that the upgrade needed.
        let wire = Wire::take_over(upgrade).await?;
        Some(tokio::spawn(Connection::new(wire, Session::new(site, address), counted).serve()))
    });
    accepted
}

#[derive(Serialize)]
struct PageInfo {
    #[serde(flatten)]
    info: Info,
    /// A page cannot see why its upgrade failed, so it is told beforehand.
    origin_allowed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    network: Option<Diagnosis>,
}

async fn info(
    State(site): State<Arc<Site>>,
    Query(asked): Query<request::Info>,
    headers: HeaderMap,
) -> Response {
    let origin_allowed = site.access.origins.allow_page_at(host(&headers));
    let info = site.info(asked.scenes == Some(true));
    match serde_json::to_vec(&PageInfo { info, origin_allowed, network: site.network.diagnosis() }) {
        // With the scenes, it would be a tenth of a player's first load.
        Ok(json) => {
            (FRESH, [(CONTENT_TYPE, "application/json")], page::packed(&headers, json)).into_response()
        }
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}

async fn schema() -> impl IntoResponse {
    static SCHEMA: LazyLock<String> = LazyLock::new(|| format!("{:#}\n", schema::document()));
    ([(CONTENT_TYPE, "application/schema+json"), (CACHE_CONTROL, "no-cache")], SCHEMA.as_str())
}

async fn health(State(site): State<Arc<Site>>) -> impl IntoResponse {
    match site.services.store.trouble() {
        None => (StatusCode::OK, FRESH, "ok\n".into()),
        Some(trouble) => (StatusCode::SERVICE_UNAVAILABLE, FRESH, trouble + "\n"),
    }
}

async fn metrics(State(site): State<Arc<Site>>) -> Response {
    let (store, metrics) = (&site.services.store, &site.services.metrics);
    let census = store.query(rooms::census).await.unwrap_or_default();
    metrics.groups.set(store.query(groups::count).await.unwrap_or_default());
    match metrics.render(&census, store.trouble().is_none()) {
        Ok(text) => {
            (FRESH, [(CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text).into_response()
        }
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
    }
}
