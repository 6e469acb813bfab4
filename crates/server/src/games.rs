//! The games in memory, and the one way that a change to one is stored.

use std::sync::Arc;

use axum::http::StatusCode;
use quick_cache::Weighter;
use quick_cache::sync::Cache;
use skedaddle_files::{Playable, fresh_seed};
use skedaddle_online::{Denial, Match, Moment, Move, Proposal, Resting, Seat, Spares, seed_hash};
use tokio::sync::{Mutex, Semaphore};

use crate::failure::Failure;
use crate::limits::{MOST_LAPSING, MOST_RECKONING, Rates};
use crate::now;
use crate::store::{Game, Head, Store};
use crate::waiting::Waiting;

/// It is empty until its match is loaded, and again if that may differ from what is stored.
type Slot = Arc<Mutex<Option<Box<Resting>>>>;

#[derive(Clone)]
struct ByMemory;

impl Weighter<String, (Slot, u64)> for ByMemory {
    fn weight(&self, _: &String, &(_, bytes): &(Slot, u64)) -> u64 {
        bytes.max(1000)
    }
}

pub struct Games {
    pub store: Store,
    pub waiting: Waiting,
    pub rates: Rates,
    most: u32,
    cache: Cache<String, (Slot, u64), ByMemory>,
    /// Games of one scenario share its map, and its par is reckoned once.
    scenarios: Cache<Proposal, Playable>,
    spares: Arc<Spares>,
    reckoning: Arc<Semaphore>,
    lapsing: Arc<Semaphore>,
}

/// Rules and staffs are run apart from the threads that answer requests.
pub async fn think<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Failure> {
    tokio::task::spawn_blocking(work).await.map_err(Failure::internal)
}

impl Games {
    pub fn new(store: Store, most: u32, cache: u64) -> Self {
        Self {
            store,
            waiting: Waiting::default(),
            rates: Rates::new(),
            most,
            cache: Cache::with_weighter(1000, cache, ByMemory),
            scenarios: Cache::new(16),
            spares: Arc::default(),
            reckoning: Semaphore::new(MOST_RECKONING).into(),
            lapsing: Semaphore::new(MOST_LAPSING).into(),
        }
    }

    /// A proposal's scenario, with a par.
    pub async fn scenario(&self, proposal: Proposal) -> Result<Playable, Failure> {
        let open = async {
            let own = proposal.clone();
            let file = think(move || own.read()).await??;
            if !file.lacks_par() {
                return Ok(file);
            }
            let place = self.reckoning.clone().try_acquire_owned().map_err(|_| {
                let cause = format!("the limit is {MOST_RECKONING} pars being reckoned at once");
                Failure(StatusCode::TOO_MANY_REQUESTS, cause)
            })?;
            think(move || (skedaddle_campaign::with_fair_par(file), place).0).await
        };
        self.scenarios.get_or_insert_async(&proposal, open).await
    }

    pub async fn ensure_room(&self) -> Result<(), Failure> {
        if self.store.count().await? < self.most.into() {
            return Ok(());
        }
        let cause = format!("this server is full: its limit is {} games", self.most);
        Err(Failure(StatusCode::INSUFFICIENT_STORAGE, cause))
    }

    /// Begins one, and gives the hash of its seed. Each seat comes with its secret's digest.
    pub async fn begin(
        &self,
        name: &str,
        proposal: Proposal,
        seats: Vec<(Seat, String)>,
    ) -> Result<String, Failure> {
        let (terms, own) = (proposal.terms()?, name.to_owned());
        let file = self.scenario(proposal).await?;
        let (seed, spares) = (fresh_seed(), self.spares.clone());
        let begin = move || {
            let (game, first) = Match::begin(&own, &file, terms, seed, &spares)?;
            Ok::<_, Denial>((game.weight(), Box::new(game.rest(&spares)), first))
        };
        let (weight, game, first) = think(begin).await??;
        self.store.create(name, &first, seats).await?;
        self.cache.insert(name.into(), (Arc::new(Some(game).into()), weight));
        Ok(seed_hash(seed))
    }

    /// Looks at a game, as it is stored.
    pub async fn read<T: Send + 'static>(
        self: &Arc<Self>,
        game: &Game,
        look: impl Fn(&mut Match) -> Result<T, Denial> + Send + Sync + 'static,
    ) -> Result<T, Failure> {
        self.change(game, move |game, _| Ok((None, look(game)?))).await
    }

    /// Has some work done on a game, and gives its answer once its move is stored. If another server
    /// has stored one first, the work is done again after that.
    pub async fn change<T: Send + 'static>(
        self: &Arc<Self>,
        game: &Game,
        work: impl Fn(&mut Match, Moment) -> Result<(Option<Move>, T), Denial> + Send + Sync + 'static,
    ) -> Result<T, Failure> {
        let (games, game, work) = (self.clone(), game.clone(), Arc::new(work));
        // It goes on to its end even if whoever asked has hung up.
        let task = tokio::spawn(async move {
            let empty = || Ok::<_, Failure>((Slot::default(), 0));
            let (slot, _) = games.cache.get_or_insert_with(&game.name, empty)?;
            let mut held = slot.lock().await;
            for _ in 0..5 {
                let cached = held.take().filter(|own| own.moves() >= game.moves);
                let own = match cached {
                    Some(own) => own,
                    None => games.load(&game.name).await?,
                };
                let (work, moment, spares) =
                    (work.clone(), game.moment(now()), games.spares.clone());
                let (done, head, weight, own) = think(move || {
                    let mut own = own.wake(&spares);
                    (
                        work(&mut own, moment),
                        Head::of(&own),
                        own.weight(),
                        Box::new(own.rest(&spares)),
                    )
                })
                .await?;
                let (done, answer) = match done {
                    Ok((done, answer)) => (done, Ok(answer)),
                    Err(Denial::Fault(cause)) => {
                        return Err(Failure::internal(format!("game {}: {cause}", game.name)));
                    }
                    Err(denial) => (None, Err(denial.into())),
                };
                if let Some(done) = done {
                    if !games.store.append(&game.name, head, &done).await? {
                        continue;
                    }
                    games.waiting.tell(&game.name, head.told);
                }
                _ = games.cache.replace(game.name, (slot.clone(), weight), true);
                *held = Some(own);
                return answer;
            }
            Err(Failure::new(StatusCode::SERVICE_UNAVAILABLE, "the game is busy; send it again"))
        });
        task.await.map_err(Failure::internal)?
    }

    async fn load(&self, name: &str) -> Result<Box<Resting>, Failure> {
        let spares = self.spares.clone();
        let (stored, name) = (self.store.moves(name).await?, name.to_owned());
        let load = move || {
            let read = |(number, text): (usize, &String)| {
                serde_json::from_str(text)
                    .map_err(|error| format!("move {number} is damaged: {error}"))
            };
            let moves: Result<Vec<Move>, _> = stored.iter().enumerate().map(read).collect();
            let loaded = moves.and_then(|moves| {
                Match::load(&name, &moves, &spares).map_err(|denial| denial.to_string())
            });
            let failure =
                |cause| Failure::internal(format!("game {name} cannot be loaded: {cause}"));
            loaded.map(|game| game.rest(&spares).into()).map_err(failure)
        };
        think(load).await?
    }

    /// For how many more games a staff could be set to work now.
    pub fn room_to_lapse(&self) -> usize {
        self.lapsing.available_permits()
    }

    /// Waits a little for the staffs that are at work, and closes the database.
    pub async fn close(&self) {
        let close = async {
            _ = self.lapsing.acquire_many(MOST_LAPSING as u32).await;
            self.store.close().await;
        };
        _ = tokio::time::timeout(std::time::Duration::from_secs(3), close).await;
    }

    /// Sets a game's staff to work, whose time has come.
    pub fn lapse(self: &Arc<Self>, game: Game) {
        let (games, place) = (self.clone(), self.lapsing.clone().try_acquire_owned());
        tokio::spawn(async move {
            let lapse = |own: &mut Match, moment| Ok((own.lapse(moment)?, ()));
            if games.change(&game, lapse).await.is_ok() {
                tracing::info!(game = %game.name, "a staff has acted");
            }
            drop(place);
        });
    }
}
