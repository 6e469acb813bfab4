//! A request that is not carried out, as its sender is told.

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use skedaddle_online::Denial;

#[derive(Debug)]
pub struct Failure(pub StatusCode, pub String);

impl Failure {
    pub fn new(status: StatusCode, cause: impl Into<String>) -> Self {
        Self(status, cause.into())
    }

    /// The cause is for the log alone, since it may tell of what is hidden.
    pub fn internal(cause: impl std::fmt::Display) -> Self {
        tracing::error!(cause = ?cause.to_string(), "a fault");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "the server met a fault, and changed nothing")
    }

    pub fn database(cause: impl std::fmt::Display) -> Self {
        tracing::error!(cause = ?cause.to_string(), "the database failed");
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "the database does not answer; send it again")
    }
}

impl From<Denial> for Failure {
    fn from(denial: Denial) -> Self {
        let status = match denial {
            Denial::Stale(_) => StatusCode::CONFLICT,
            Denial::Forbidden(_) => StatusCode::FORBIDDEN,
            Denial::Refused(_) => StatusCode::UNPROCESSABLE_ENTITY,
            Denial::Fault(cause) => return Self::internal(cause),
        };
        Self(status, denial.to_string())
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let Self(status, cause) = self;
        let mut response = (status, Json(serde_json::json!({ "error": cause }))).into_response();
        let advice = match status {
            StatusCode::UNAUTHORIZED => Some((header::WWW_AUTHENTICATE, "Bearer")),
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
                Some((header::RETRY_AFTER, "1"))
            }
            _ => None,
        };
        response
            .headers_mut()
            .extend(advice.map(|(name, own)| (name, HeaderValue::from_static(own))));
        response
    }
}
