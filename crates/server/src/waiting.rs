//! Those who are waiting for news.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use skedaddle_online::Seat;
use tokio::sync::watch;

/// By seat, the latest news that there is for him.
pub type Told = [usize; 4];

#[derive(Default)]
pub struct Waiting {
    games: Mutex<HashMap<String, watch::Sender<Told>>>,
    is_dismissed: watch::Sender<bool>,
}

impl Waiting {
    fn games(&self) -> MutexGuard<'_, HashMap<String, watch::Sender<Told>>> {
        self.games.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether a seat has news after that which he names, before so long has passed.
    pub async fn wait(&self, game: &str, seat: Seat, after: usize, longest: Duration) -> bool {
        let mut told = self.games().entry(game.into()).or_default().subscribe();
        let mut dismissed = self.is_dismissed.subscribe();
        tokio::select! {
            _ = told.wait_for(|told| told[seat as usize] > after) => true,
            _ = dismissed.wait_for(|&is| is) => false,
            () = tokio::time::sleep(longest) => false,
        }
    }

    /// It is kept even if nobody waits, for one who has read the database and is just about to.
    pub fn tell(&self, game: &str, news: Told) {
        self.games().entry(game.into()).or_default().send_if_modified(|told| {
            let latest = std::array::from_fn(|seat| told[seat].max(news[seat]));
            std::mem::replace(told, latest) != latest
        });
    }

    /// Forgets the games that nobody waits for.
    pub fn tidy(&self) {
        self.games().retain(|_, told| !told.is_closed());
    }

    pub fn dismiss(&self) {
        self.is_dismissed.send_replace(true);
    }
}
