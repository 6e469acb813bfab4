//! `skedaddle serve`: HTTP and storage around a [`Match`](skedaddle_online::Match).
//!
//! The database is the truth, and a server holds only a cache. A move is stored under its game and
//! its number before anybody hears of it, which also settles a race between two servers.

mod api;
mod failure;
mod games;
mod limits;
mod listen;
mod site;
mod store;
mod timers;
mod waiting;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use tokio::net::TcpListener;
use tokio::runtime::Runtime;

pub use store::Database;

/// How a server is to run.
#[derive(Debug, Clone)]
pub struct Options {
    /// The name or address to listen on.
    pub host: String,
    /// 0 takes a free one.
    pub port: u16,
    /// Where the games are kept.
    pub database: Database,
    /// The folder of the game's page.
    pub site: Option<PathBuf>,
    /// The most games that the database may hold.
    pub most_games: u32,
    /// About how many bytes of them to keep in memory.
    pub cache: u64,
}

/// One that is ready to answer.
pub struct Server {
    runtime: Runtime,
    listener: TcpListener,
    games: Arc<games::Games>,
    router: axum::Router,
}

impl Server {
    /// Opens the port and the database. The error says what is wrong.
    pub fn open(options: &Options) -> Result<Self, String> {
        // Each waiting player has a connection open, and the usual allowance is about a thousand.
        _ = rlimit::increase_nofile_limit(limits::MOST_CONNECTIONS as u64 + 1000);
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .max_blocking_threads(limits::MOST_THINKING)
            .enable_all()
            .build()
            .map_err(|error| format!("the server's threads cannot be started: {error}"))?;
        let site = site::router(options.site.as_deref(), &options.database)?;
        let (listener, store) = runtime.block_on(async {
            let (host, port) = (options.host.as_str(), options.port);
            let cannot = |error| format!("cannot listen on {host}, port {port}: {error}");
            let listener = TcpListener::bind((host, port)).await.map_err(cannot)?;
            Ok::<_, String>((listener, store::Store::open(&options.database).await?))
        })?;
        let games = Arc::new(games::Games::new(store, options.most_games, options.cache));
        let router = api::router(games.clone(), site);
        Ok(Self { runtime, listener, games, router })
    }

    /// Where it listens.
    pub fn address(&self) -> std::io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Catches the signals to stop from now on, and gives something that waits for one.
    pub fn signal(&self) -> std::io::Result<impl Future<Output = ()> + use<>> {
        let _within = self.runtime.enter();
        listen::signal()
    }

    /// Serves until `stop` comes, and then finishes the requests in hand.
    pub fn run(self, stop: impl Future<Output = ()>) {
        let Self { runtime, listener, games, router } = self;
        runtime.block_on(async {
            let timers = tokio::spawn(timers::run(games.clone()));
            listen::serve(listener, router, stop, || games.waiting.dismiss()).await;
            timers.abort();
            games.close().await;
        });
        runtime.shutdown_timeout(Duration::from_secs(1));
        tracing::info!("stopped");
    }
}

/// Sends the log to standard error until what this gives is dropped. If nobody reads it, lines are
/// lost and no game is held up.
pub fn log_to_standard_error() -> impl Drop {
    let lossy = tracing_appender::non_blocking::NonBlockingBuilder::default();
    let (writer, guard) = lossy.buffered_lines_limit(10_000).finish(std::io::stderr());
    let log = tracing_subscriber::fmt().with_writer(writer).with_ansi(false).with_target(false);
    _ = log.try_init();
    guard
}

/// In milliseconds.
fn now() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as i64)
}
