//! What a server does unasked: it passes on other servers' moves, and keeps deadlines.

use std::sync::Arc;
use std::time::Duration;

use crate::failure::Failure;
use crate::games::Games;
use crate::now;

const TICK: Duration = Duration::from_millis(250);
/// A move is stamped before it is committed, and by another machine's clock.
const OVERLAP: i64 = 2000;

pub async fn run(games: Arc<Games>) {
    let mut looked = now();
    for tick in 1u64.. {
        tokio::time::sleep(TICK).await;
        let began = now();
        match look(&games, looked - OVERLAP, began).await {
            Ok(()) => looked = began,
            // It is in the log, which should not be filled with it.
            Err(_) => tokio::time::sleep(TICK * 20).await,
        }
        if tick.is_multiple_of(240) {
            games.waiting.tidy();
            games.rates.tidy();
        }
    }
}

async fn look(games: &Arc<Games>, since: i64, now: i64) -> Result<(), Failure> {
    for (game, told) in games.store.changed_since(since).await? {
        games.waiting.tell(&game, told);
    }
    for game in games.store.claim_due(now, games.room_to_lapse()).await? {
        games.lapse(game);
    }
    Ok(())
}
