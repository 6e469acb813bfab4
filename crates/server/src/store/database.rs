//! Which database is meant, opening it, and bringing its tables up to date.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use sqlx::any::{AnyConnectOptions, AnyPoolOptions};
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AnyPool, ConnectOptions, Connection, Executor, SqlSafeStr};

/// In order. One that has been released is never changed.
const MIGRATIONS: &[(&str, &str)] = &[("games", include_str!("../../migrations/1-games.sql"))];

/// A move is on the disk before it is answered, and readers do not wait for that.
const SQLITE: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL";

/// Where the games are kept.
#[derive(Clone)]
pub enum Database {
    /// A file, which is made if it is not there.
    Sqlite(PathBuf),
    /// A URL, which may hold a password and so is never shown.
    Postgres(String),
}

impl FromStr for Database {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let path = match text.split_once(':') {
            Some(("postgres" | "postgresql", _)) => return Ok(Self::Postgres(text.into())),
            Some(("sqlite", rest)) => {
                rest.strip_prefix("//").unwrap_or(rest).split('?').next().unwrap_or_default()
            }
            _ => text,
        };
        if path.contains("://") || path.is_empty() || path == ":memory:" {
            return Err("give a file, sqlite://FILE or postgres://USER@HOST/NAME");
        }
        Ok(Self::Sqlite(path.into()))
    }
}

impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(f),
            Self::Postgres(_) => f.write_str("PostgreSQL"),
        }
    }
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Database {
    /// Whether it is a file in a folder, which is named in full.
    pub(crate) fn lies_in(&self, folder: &Path) -> bool {
        let Self::Sqlite(path) = self else { return false };
        let parent = || std::path::absolute(path).ok()?.parent()?.canonicalize().ok();
        path.canonicalize().ok().or_else(parent).is_some_and(|own| own.starts_with(folder))
    }

    pub(super) async fn open(&self) -> Result<AnyPool, String> {
        sqlx::any::install_default_drivers();
        self.connect().await.map_err(|error| {
            let cause = match &error {
                sqlx::Error::Migrate(newer)
                    if matches!(**newer, MigrateError::VersionMissing(_)) =>
                {
                    "it is from a newer release of Skedaddle".into()
                }
                sqlx::Error::Database(said) => said.message().into(),
                sqlx::Error::Io(cause) => cause.to_string(),
                other => other.to_string(),
            };
            format!("the database ({self}) cannot be opened: {cause}")
        })
    }

    async fn connect(&self) -> sqlx::Result<AnyPool> {
        let pool = AnyPoolOptions::new().acquire_timeout(Duration::from_secs(5));
        let (pool, options) = match self {
            Self::Postgres(url) => (pool.max_connections(8), AnyConnectOptions::from_str(url)?),
            Self::Sqlite(path) => {
                create_private(path)?;
                let url = SqliteConnectOptions::new().filename(path.canonicalize()?).to_url_lossy();
                let pool = pool.max_connections(4).test_before_acquire(false).after_connect(
                    |connection, _| Box::pin(async { connection.execute(SQLITE).await.map(drop) }),
                );
                (pool, AnyConnectOptions::from_url(&url)?)
            }
        };
        // The statements' log would hold hidden orders.
        let options = options.disable_statement_logging();
        // A pool would try again until its time ran out, and not say why.
        let mut first = options.connect().await?;
        migrator().run(&mut first).await?;
        first.close().await?;
        pool.connect_with(options).await
    }
}

/// It holds the seeds, so only its owner may read it.
fn create_private(path: &Path) -> std::io::Result<()> {
    let mut file = std::fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
    file.append(true).create(true).open(path).map(drop)
}

fn migrator() -> Migrator {
    let each = (1..).zip(MIGRATIONS).map(|(version, &(name, sql))| {
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    });
    Migrator::with_migrations(each.collect())
}
