//! What a handler is given: who is asking, and his body.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use axum::body::{Body as RawBody, HttpBody, to_bytes};
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use serde::de::DeserializeOwned;
use skedaddle_online::{Seat, Secret};
use tokio::time::timeout;

use crate::failure::Failure;
use crate::games::Games;
use crate::limits::LONGEST_SILENCE;
use crate::store::Game;

/// Whoever has shown a seat's secret.
pub struct Seated {
    pub game: Game,
    pub seat: Seat,
    pub secret: Secret,
}

/// What the log may say of him, once it is known.
pub type Logged = Arc<OnceLock<(String, Option<Seat>)>>;

impl FromRequestParts<Arc<Games>> for Seated {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, games: &Arc<Games>) -> Result<Self, Failure> {
        let unknown = |cause| Failure::new(StatusCode::UNAUTHORIZED, cause);
        let given = parts.headers.get(header::AUTHORIZATION).and_then(|own| own.to_str().ok());
        let (_, given) = given
            .and_then(|given| given.split_once(' '))
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
            .ok_or(unknown("give a seat's secret, as `Authorization: Bearer SECRET`"))?;
        let no_seat = || unknown("this server has no seat with that secret");
        let secret = Secret::try_from(given.trim().to_owned()).map_err(|_| no_seat())?;
        let digest = secret.digest();
        let (game, seat) = games.store.seat(&digest).await?.ok_or_else(no_seat)?;
        parts.extensions.get::<Logged>().map(|logged| logged.set((game.name.clone(), Some(seat))));
        games.rates.seat(&digest)?;
        Ok(Self { game, seat, secret })
    }
}

/// The JSON of a body that has been [read](read).
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Body<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, _: &S) -> Result<Self, Failure> {
        let bytes = to_bytes(request.into_body(), usize::MAX).await.map_err(Failure::internal)?;
        let json =
            axum::Json::from_bytes(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes));
        json.map(|json| Self(json.0)).map_err(|wrong| Failure(wrong.status(), wrong.body_text()))
    }
}

/// A body of at most so many bytes. All of it is read before any answer, or the connection would
/// be closed under its sender.
pub async fn read(body: RawBody, most: usize) -> Result<RawBody, Failure> {
    let too_large = || {
        Failure(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("the limit for this body is {} kB", most >> 10),
        )
    };
    if body.size_hint().lower() > most as u64 {
        discard(body).await;
        return Err(too_large());
    }
    let bytes = timeout(LONGEST_SILENCE, to_bytes(body, most)).await;
    let late = |_| Failure::new(StatusCode::REQUEST_TIMEOUT, "the body did not come in time");
    bytes.map_err(late)?.map(RawBody::from).map_err(|_| too_large())
}

/// Lets one that is refused go by, for a moment, so that its sender hears why.
pub async fn discard(mut body: RawBody) {
    let all = async {
        while let Some(Ok(_)) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {}
    };
    _ = timeout(Duration::from_millis(300), all).await;
}
