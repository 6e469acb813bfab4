//! `serve`.

use std::io::Write;

use anyhow::{Result, anyhow};
use skedaddle_server::{Options, Server, log_to_standard_error};

use crate::cli::Serve;

pub fn run(
    Serve { port, host, database, site, games, cache }: Serve,
    out: &mut dyn Write,
) -> Result<()> {
    // It is read here, since a usage error would quote a password.
    let database = database.parse().map_err(|cause| anyhow!("--database: {cause}"))?;
    let _log = log_to_standard_error();
    let options =
        Options { host, port, database, site, most_games: games, cache: u64::from(cache) << 20 };
    let server = Server::open(&options).map_err(|cause| anyhow!(cause))?;
    let (address, stop) = (server.address()?, server.signal()?);
    if !address.ip().is_loopback() {
        super::warn(
            "other machines can reach this server, and without TLS its links travel in the clear",
        );
    }
    writeln!(out, "http://{address}/")?;
    out.flush()?;
    server.run(stop);
    Ok(())
}
