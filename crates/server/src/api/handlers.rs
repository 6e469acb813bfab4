//! One function for each request.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use skedaddle_files::fresh_seed;
use skedaddle_online::{
    Ask, Denial, Invitation, Match, Proposal, Receipt, Rematch, Request, Seat, Secret, Status,
    seed_hash,
};

use super::extract::{Body, Logged, Seated};
use crate::failure::Failure;
use crate::games::Games;
use crate::now;

type Server = State<Arc<Games>>;

/// A request for news waits this long, which is less than proxies allow.
const LONGEST_WAIT: Duration = Duration::from_secs(25);
/// A player who waits for news is taken to be there for so many milliseconds.
const PRESENCE: i64 = 45_000;

pub async fn health(State(games): Server) -> Result<Json<Value>, Failure> {
    games.store.count().await?;
    Ok(Json(json!({ "status": "ok", "version": env!("CARGO_PKG_VERSION") })))
}

pub async fn create(
    State(games): Server,
    Extension(logged): Extension<Logged>,
    Body(proposal): Body<Proposal>,
) -> Result<Json<Invitation>, Failure> {
    games.ensure_room().await?;
    let game = format!("{:016x}", rand::random::<u64>());
    let seats = Seat::ALL.map(|seat| (seat, Secret::fresh()));
    let digests = seats.iter().map(|(seat, secret)| (*seat, secret.digest())).collect();
    let seed_hash = Box::pin(games.begin(&game, proposal, digests)).await?;
    _ = logged.set((game.clone(), None));
    Ok(Json(Invitation { game, seed_hash, seats: seats.into() }))
}

/// A large answer is written out where it is made, and not on a thread that others wait for.
fn to_json(answer: &impl Serialize) -> Result<Response, Denial> {
    let bytes = serde_json::to_vec(answer).map_err(|error| Denial::Fault(error.to_string()))?;
    Ok(([(header::CONTENT_TYPE, "application/json")], bytes).into_response())
}

fn status_and_position(game: &mut Match, seat: Seat) -> Result<Response, Denial> {
    #[derive(Serialize)]
    struct Answer {
        #[serde(flatten)]
        status: Status,
        position: Value,
    }
    to_json(&Answer { status: game.status(seat, now()), position: game.position(seat) })
}

pub async fn game(
    State(games): Server,
    Seated { game, seat, .. }: Seated,
) -> Result<Response, Failure> {
    games.read(&game, move |game| status_and_position(game, seat)).await
}

pub async fn status(
    State(games): Server,
    Seated { game, seat, .. }: Seated,
) -> Result<Json<Status>, Failure> {
    games.read(&game, move |game| Ok(Json(game.status(seat, now())))).await
}

#[derive(Deserialize)]
pub struct Strict {
    number: u64,
    id: Value,
    order: String,
}

pub async fn order(
    State(games): Server,
    Seated { game, seat, .. }: Seated,
    Body(Strict { number, id, order }): Body<Strict>,
) -> Result<Response, Failure> {
    let id = match id {
        Value::String(id) => id,
        Value::Number(id) => id.to_string(),
        _ => return Err(Denial::Refused("`id` is a string or a number".into()).into()),
    };
    let request = Request { number, id, ask: Ask::Order(order) };
    let give = move |game: &mut Match, moment| {
        Ok((game.ask(seat, request.clone(), moment)?, status_and_position(game, seat)?))
    };
    games.change(&game, give).await
}

pub async fn request(
    State(games): Server,
    Seated { game, seat, .. }: Seated,
    Body(request): Body<Request>,
) -> Result<Json<Receipt>, Failure> {
    let ask = move |game: &mut Match, moment| {
        Ok((game.ask(seat, request.clone(), moment)?, Json(game.receipt(seat))))
    };
    games.change(&game, ask).await
}

fn in_address<T>(query: Result<Query<T>, QueryRejection>) -> Result<T, Failure> {
    query.map(|query| query.0).map_err(|wrong| Failure(wrong.status(), wrong.body_text()))
}

#[derive(Deserialize)]
pub struct Which {
    battle: Option<usize>,
}

pub async fn record(
    State(games): Server,
    Seated { game, seat, .. }: Seated,
    which: Result<Query<Which>, QueryRejection>,
) -> Result<Response, Failure> {
    let battle = in_address(which)?.battle;
    let bytes = games.read(&game, move |game| game.record(seat, battle)).await?;
    Ok(([(header::CONTENT_TYPE, "application/jsonl")], bytes).into_response())
}

#[derive(Deserialize)]
pub struct After {
    after: Option<usize>,
    wait: Option<bool>,
}

/// It waits until there is some, and no game is loaded for one who only waits.
pub async fn news(
    State(games): Server,
    Seated { mut game, seat, secret }: Seated,
    after: Result<Query<After>, QueryRejection>,
) -> Result<Response, Failure> {
    let (After { after, wait }, began) = (in_address(after)?, now());
    let lapses =
        |&side: &_| game.there[side as usize] < began + LONGEST_WAIT.as_millis() as i64 + 3000;
    if let Some(side) = seat.side().filter(lapses) {
        games.store.note_there(&game.name, side, began + PRESENCE).await?;
    }
    let told = game.told[seat as usize];
    if after == Some(told) {
        if wait == Some(false) || !games.waiting.wait(&game.name, seat, told, LONGEST_WAIT).await {
            return Ok(StatusCode::NO_CONTENT.into_response());
        }
        // The move may have been another server's.
        game = games.store.seat(&secret.digest()).await?.map_or(game, |(fresh, _)| fresh);
    }
    games.read(&game, move |game| to_json(&game.news(seat, after, now()))).await
}

/// Whoever asks first begins it. Each is then given his own seat there, however often he asks.
pub async fn rematch(
    State(games): Server,
    Seated { game, seat, secret }: Seated,
) -> Result<Json<Rematch>, Failure> {
    let name =
        seed_hash(u64::from_str_radix(&game.name, 16).map_err(Failure::internal)?)[..16].to_owned();
    let own = name.clone();
    let first = games.read(&game, move |game| match (game.status(seat, 0).rematch, seat.side()) {
        (true, _) => Ok(None),
        (false, Some(_)) => Ok(Some(game.rematch(&own, fresh_seed())?.1)),
        (false, None) => Err(Denial::Forbidden("neither player has offered a rematch".into())),
    });
    if let Some(first) = first.await? {
        games.ensure_room().await?;
        games.store.create(&name, &first, Vec::new()).await?;
    }
    let secret = secret.for_rematch();
    games.store.add_seat(&name, seat.in_rematch(), secret.digest()).await?;
    if seat.side().is_some() {
        games.change(&game, move |game, _| Ok((game.offer_rematch(seat)?, ()))).await?;
    }
    Ok(Json(Rematch { game: name, seat: seat.in_rematch(), secret }))
}
