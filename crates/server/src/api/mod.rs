//! The routes, and what is done for every request.

mod extract;
mod handlers;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Instant;

use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get, post};
use axum::{Extension, Router};
use tower_http::set_header::SetResponseHeaderLayer;

use crate::failure::Failure;
use crate::games::Games;
use crate::limits::{LARGEST_BODY, LARGEST_GAME, Origin};
use extract::Logged;

pub fn router(games: Arc<Games>, site: Router) -> Router {
    let routes = [
        ("/api/health", get(handlers::health)),
        ("/api/games", post(handlers::create)),
        ("/api/game", get(handlers::game)),
        ("/api/orders", post(handlers::order)),
        ("/api/record", get(handlers::record)),
        ("/api/status", get(handlers::status)),
        ("/api/news", get(handlers::news)),
        ("/api/requests", post(handlers::request)),
        ("/api/rematch", post(handlers::rematch)),
        (
            "/api/{*rest}",
            any(async || Failure::new(StatusCode::NOT_FOUND, "there is no such request")),
        ),
    ];
    let api = routes.into_iter().fold(Router::new(), |api, (path, handler)| {
        let wrong =
            async || Failure::new(StatusCode::METHOD_NOT_ALLOWED, "that is the wrong method");
        let handler = if path.ends_with('}') { handler } else { handler.fallback(wrong) };
        api.route(path, handler.layer(from_fn_with_state((games.clone(), path), admit)))
    });
    let set =
        |name, value| SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value));
    api.with_state(games)
        .layer(set(header::CACHE_CONTROL, "no-store"))
        .merge(site.layer(set(header::CACHE_CONTROL, "no-cache")))
        .layer(set(header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .layer(set(header::REFERRER_POLICY, "no-referrer"))
}

/// The log has the route and never the address, in which somebody may have put a secret.
async fn admit(
    State((games, route)): State<(Arc<Games>, &'static str)>,
    Extension(peer): Extension<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let (began, logged) = (Instant::now(), Logged::default());
    let (origin, is_post) =
        (Origin::of(peer.ip(), request.headers()), request.method() == Method::POST);
    // Or any page that somebody visits could fill the server on his own machine.
    let site = request.headers().get("sec-fetch-site");
    let admitted = if is_post && site.is_some_and(|site| site != "same-origin") {
        Err(Failure::new(StatusCode::FORBIDDEN, "another site's page may not ask that"))
    } else if is_post && ["/api/games", "/api/rematch"].contains(&route) {
        games.rates.request(origin).and_then(|()| games.rates.new_game(origin))
    } else {
        games.rates.request(origin)
    };
    request.extensions_mut().insert(logged.clone());
    let (parts, body) = request.into_parts();
    let body = if let Err(failure) = admitted {
        extract::discard(body).await;
        Err(failure)
    } else {
        extract::read(body, if route == "/api/games" { LARGEST_GAME } else { LARGEST_BODY }).await
    };
    let response = match body {
        Ok(body) => next.run(Request::from_parts(parts, body)).await,
        Err(failure) => failure.into_response(),
    };
    if is_post || !response.status().is_success() {
        let (game, seat) = logged.get().map(|(game, seat)| (game.as_str(), *seat)).unzip();
        let (status, seat) =
            (response.status().as_u16(), seat.flatten().map(skedaddle_online::Seat::title));
        tracing::info!(status, game, seat, ms = began.elapsed().as_millis(), "{route}");
    }
    response
}
