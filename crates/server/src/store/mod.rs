//! The database: what is read from it, and what is asked of its [writer](writer).

mod database;
mod writer;

use skedaddle_online::{Match, Moment, Move, Seat};
use skedaddle_rules::Side;
use sqlx::any::AnyRow;
use sqlx::{AnyPool, Row, query, query_scalar};

use crate::failure::Failure;
use crate::waiting::Told;
pub use database::Database;
use writer::{Write, Writer};

/// How long a server has, in milliseconds, to play for a game that it has claimed.
const LEASE: i64 = 30_000;

pub struct Store {
    pool: AnyPool,
    writer: Writer,
}

/// A game's own row, as it was when it was read.
#[derive(Debug, Clone)]
pub struct Game {
    pub name: String,
    pub moves: u64,
    pub told: Told,
    /// By side, until when its player is taken to be there.
    pub there: [i64; 2],
}

/// What a move changes in that row.
#[derive(Clone, Copy)]
pub struct Head {
    pub moves: u64,
    pub told: Told,
    pub due: Option<i64>,
}

impl Head {
    pub fn of(game: &Match) -> Self {
        Self {
            moves: game.moves(),
            told: Seat::ALL.map(|seat| game.receipt(seat).told),
            due: game.due(),
        }
    }
}

impl Game {
    fn of(row: &AnyRow) -> sqlx::Result<Self> {
        let number = |column| row.try_get::<i64, _>(column);
        let mut told = Told::default();
        let columns = ["told_union", "told_confederate", "told_umpire", "told_watch"];
        for (own, column) in told.iter_mut().zip(columns) {
            *own = number(column)? as usize;
        }
        let there = [number("there_union")?, number("there_confederate")?];
        Ok(Self { name: row.try_get("name")?, moves: number("moves")? as u64, told, there })
    }

    pub fn moment(&self, now: i64) -> Moment {
        Moment { now, is_there: self.there.map(|until| until > now) }
    }
}

impl From<sqlx::Error> for Failure {
    fn from(error: sqlx::Error) -> Self {
        Self::database(error)
    }
}

fn body(done: &Move) -> Result<String, Failure> {
    serde_json::to_string(done).map_err(Failure::internal)
}

impl Store {
    pub async fn open(database: &Database) -> Result<Self, String> {
        let pool = database.open().await?;
        tracing::info!(%database, "opened");
        Ok(Self { writer: Writer::new(pool.clone()), pool })
    }

    pub async fn close(&self) {
        self.pool.close().await;
    }

    /// How many games there are.
    pub async fn count(&self) -> Result<i64, Failure> {
        Ok(query_scalar("SELECT count(*) FROM games").fetch_one(&self.pool).await?)
    }

    /// The seat whose secret has a digest.
    pub async fn seat(&self, digest: &str) -> Result<Option<(Game, Seat)>, Failure> {
        let sql = "SELECT games.*, seat FROM seats JOIN games ON name = game WHERE digest = $1";
        let Some(row) = query(sql).bind(digest).fetch_optional(&self.pool).await? else {
            return Ok(None);
        };
        let seat = Seat::ALL.get(row.try_get::<i64, _>("seat")? as usize);
        Ok(Some(Game::of(&row)?).zip(seat.copied()))
    }

    pub async fn moves(&self, game: &str) -> Result<Vec<String>, Failure> {
        let sql = "SELECT body FROM moves WHERE game = $1 ORDER BY number";
        Ok(query_scalar(sql).bind(game).fetch_all(&self.pool).await?)
    }

    pub async fn changed_since(&self, time: i64) -> Result<Vec<(String, Told)>, Failure> {
        let rows = query("SELECT * FROM games WHERE changed >= $1").bind(time);
        let rows = rows.fetch_all(&self.pool).await?;
        let games = rows.iter().map(|row| Game::of(row).map(|game| (game.name, game.told)));
        Ok(games.collect::<Result<_, _>>()?)
    }

    /// Up to so many games whose time has come, which other servers then leave alone for a while.
    pub async fn claim_due(&self, now: i64, most: usize) -> Result<Vec<Game>, Failure> {
        let rows = query("SELECT * FROM games WHERE due <= $1 ORDER BY due LIMIT $2");
        let mut claimed = Vec::new();
        for row in rows.bind(now).bind(most as i64).fetch_all(&self.pool).await? {
            let (game, claim) = (Game::of(&row)?, Write::Claim(row.try_get("due")?, now + LEASE));
            if self.writer.send(&game.name, vec![claim]).await? {
                claimed.push(game);
            }
        }
        Ok(claimed)
    }

    /// A new game with its seats, unless there is one of that name.
    pub async fn create(
        &self,
        game: &str,
        first: &Move,
        seats: Vec<(Seat, String)>,
    ) -> Result<bool, Failure> {
        self.writer.send(game, vec![Write::Create(body(first)?), Write::Seats(seats)]).await
    }

    pub async fn add_seat(&self, game: &str, seat: Seat, digest: String) -> Result<(), Failure> {
        self.writer.send(game, vec![Write::Seats(vec![(seat, digest)])]).await.map(drop)
    }

    /// Whether a move has been stored, and not another in its place.
    pub async fn append(&self, game: &str, head: Head, done: &Move) -> Result<bool, Failure> {
        self.writer.send(game, vec![Write::Append(head, body(done)?)]).await
    }

    pub async fn note_there(&self, game: &str, side: Side, until: i64) -> Result<(), Failure> {
        self.writer.send(game, vec![Write::There(side, until)]).await.map(drop)
    }
}
