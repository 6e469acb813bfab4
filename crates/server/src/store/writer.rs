//! Every write. Those that come together share a transaction, and so one wait for the disk.

use skedaddle_online::Seat;
use skedaddle_rules::Side;
use sqlx::{AnyConnection, AnyPool, query};
use tokio::sync::{mpsc, oneshot};

use super::Head;
use crate::failure::Failure;
use crate::now;

pub enum Write {
    /// A game with its first move, unless it is there already.
    Create(String),
    /// Seats at one, each with its secret's digest.
    Seats(Vec<(Seat, String)>),
    /// Its next move, unless it has had another.
    Append(Head, String),
    /// A player is there until some time.
    There(Side, i64),
    /// Puts off the time that it is due from one to another, unless another server has.
    Claim(i64, i64),
}

/// It is answered with whether the first of its writes took effect. If not, the rest are left out.
struct Job {
    game: String,
    writes: Vec<Write>,
    answer: oneshot::Sender<Result<bool, String>>,
}

pub struct Writer(mpsc::UnboundedSender<Job>);

impl Writer {
    pub fn new(pool: AnyPool) -> Self {
        let (sender, mut receiver) = mpsc::unbounded_channel::<Job>();
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while receiver.recv_many(&mut batch, 200).await > 0 {
                // Two servers that lock games in the same order cannot deadlock.
                batch.sort_by(|one, other| one.game.cmp(&other.game));
                let done = commit(&pool, &batch).await.map_err(|error| error.to_string());
                for (place, job) in batch.drain(..).enumerate() {
                    _ = job.answer.send(done.as_ref().map(|all| all[place]).map_err(Clone::clone));
                }
            }
        });
        Self(sender)
    }

    /// The writes are made whether or not anybody waits for them.
    pub fn send(
        &self,
        game: &str,
        writes: Vec<Write>,
    ) -> impl Future<Output = Result<bool, Failure>> + use<> {
        let (answer, answered) = oneshot::channel();
        _ = self.0.send(Job { game: game.into(), writes, answer });
        async { answered.await.map_err(Failure::database)?.map_err(Failure::database) }
    }
}

async fn commit(pool: &AnyPool, batch: &[Job]) -> sqlx::Result<Vec<bool>> {
    let (mut transaction, mut done) = (pool.begin().await?, Vec::new());
    for Job { game, writes, .. } in batch {
        let mut took_effect = true;
        for write in writes {
            took_effect = took_effect && write.run(game, &mut transaction).await?;
        }
        done.push(took_effect);
    }
    transaction.commit().await.map(|()| done)
}

impl Write {
    /// The game's own row is always written first, which locks the rest.
    async fn run(&self, game: &str, to: &mut AnyConnection) -> sqlx::Result<bool> {
        let (statement, added) = match self {
            Self::Create(body) => {
                let sql = "INSERT INTO games (name, moves, changed) VALUES ($1, 1, $2) ON CONFLICT DO NOTHING";
                (query(sql).bind(game).bind(now()), Some((0, body)))
            }
            Self::Append(Head { moves, told, due }, body) => {
                let sql = "UPDATE games SET moves = moves + 1, changed = $3, due = $4, told_union = $5,
                    told_confederate = $6, told_umpire = $7, told_watch = $8 WHERE name = $1 AND moves = $2";
                let number = *moves as i64 - 1;
                let statement = query(sql).bind(game).bind(number).bind(now()).bind(*due);
                (
                    told.iter().fold(statement, |all, &own| all.bind(own as i64)),
                    Some((number, body)),
                )
            }
            Self::There(side, until) => {
                let sql = match side {
                    Side::Union => "UPDATE games SET there_union = $2 WHERE name = $1",
                    Side::Confederate => "UPDATE games SET there_confederate = $2 WHERE name = $1",
                };
                (query(sql).bind(game).bind(until), None)
            }
            Self::Claim(due, until) => {
                let sql = "UPDATE games SET due = $3 WHERE name = $1 AND due = $2";
                (query(sql).bind(game).bind(due).bind(until), None)
            }
            Self::Seats(seats) => {
                let sql = "INSERT INTO seats (digest, game, seat) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
                for (seat, digest) in seats {
                    query(sql).bind(digest).bind(game).bind(*seat as i64).execute(&mut *to).await?;
                }
                return Ok(true);
            }
        };
        let took_effect = statement.execute(&mut *to).await?.rows_affected() == 1;
        if let Some((number, body)) = added.filter(|_| took_effect) {
            let sql = "INSERT INTO moves (game, number, body) VALUES ($1, $2, $3)";
            query(sql).bind(game).bind(number).bind(body).execute(to).await?;
        }
        Ok(took_effect)
    }
}
