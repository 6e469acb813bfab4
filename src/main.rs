//! The `skedaddle` command line: parse, call a crate, print.

mod cli;
mod commands;
mod terminal;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

use terminal::{Terminal, tell};

/// Records and batches make many small allocations, which this does in half the system's time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The status with which shells report Ctrl+C.
const INTERRUPTED: u8 = 130;

fn main() -> ExitCode {
    let mut out = Terminal(BufWriter::new(io::stdout()));
    let done = commands::run(arguments(), &mut out);
    let flushed = out.flush();
    let Err(error) = done.and(flushed.map_err(Into::into)) else { return ExitCode::SUCCESS };
    if error.is::<commands::Interrupted>() {
        tell(error);
        return INTERRUPTED.into();
    }
    match error.downcast_ref::<io::Error>() {
        Some(cause) => tell(format!("error: cannot write the result: {cause}")),
        None => tell(format!("error: {error}")),
    }
    ExitCode::FAILURE
}

fn arguments() -> cli::Cli {
    cli::Cli::try_parse().unwrap_or_else(|error| {
        // A usage error is coloured, and would pass on any escapes in what it quotes.
        if error.use_stderr()
            && std::env::args_os().any(|word| word.to_string_lossy().contains(terminal::is_obeyed))
        {
            tell(error.render().to_string().trim_end());
            std::process::exit(error.exit_code());
        }
        error.exit()
    })
}
