//! What a handler is given: who is asking, and his body.

use std::sync::{Arc, OnceLock};

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use serde::de::DeserializeOwned;
use skedaddle_online::{Seat, Secret};

use crate::failure::Failure;
use crate::games::Games;
use crate::limits::{LARGEST_BODY, LONGEST_SILENCE};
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

/// JSON of at most so many bytes.
pub struct Body<T, const MOST: usize = LARGEST_BODY>(pub T);

impl<T: DeserializeOwned, S: Sync, const MOST: usize> FromRequest<S> for Body<T, MOST> {
    type Rejection = Failure;

    async fn from_request(request: Request, _: &S) -> Result<Self, Failure> {
        let too_large = || {
            Failure(
                StatusCode::PAYLOAD_TOO_LARGE,
                format!("the limit for this body is {} kB", MOST >> 10),
            )
        };
        let body = request.into_body();
        if axum::body::HttpBody::size_hint(&body).lower() > MOST as u64 {
            return Err(too_large());
        }
        let bytes = tokio::time::timeout(LONGEST_SILENCE, axum::body::to_bytes(body, MOST)).await;
        let late = |_| Failure::new(StatusCode::REQUEST_TIMEOUT, "the body did not come in time");
        let bytes = bytes.map_err(late)?.map_err(|_| too_large())?;
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let json = axum::Json::from_bytes(bytes);
        json.map(|json| Self(json.0)).map_err(|wrong| Failure(wrong.status(), wrong.body_text()))
    }
}
