//! A commander that is another program, spoken to in JSON Lines on its standard streams.

mod messages;
mod program;

pub use program::Program;

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

/// The longest reply, in bytes.
const LONGEST_LINE: u64 = 64 << 10;
const GLANCE: Duration = Duration::from_millis(50);
/// How long a program has to tidy up after the game.
const GRACE: Duration = Duration::from_millis(500);

/// How long to wait for a reply.
#[derive(Clone, Copy)]
pub struct Patience<'a> {
    pub limit: Duration,
    pub stop: &'a AtomicBool,
}

/// A pipe can block for ever, so each has a thread, and the game waits only on channels.
pub struct Bot {
    child: Child,
    /// It ends the program if we are ended first, by whatever signal.
    keeper: Option<Child>,
    /// Whether it has asked to be kept for the next game.
    stays: bool,
    messages: Option<Sender<String>>,
    replies: Receiver<Vec<u8>>,
}

impl Bot {
    pub fn start(words: &[String]) -> Result<Self, String> {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        // In a group of its own, Ctrl+C does not crash it, and it can be ended with its children.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, 0x200);
        let mut child = command
            .spawn()
            .map_err(|error| format!("`{}` cannot be started: {error}", words[0]))?;
        let (Some(mut input), Some(output), Some(mut errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three are piped")
        };
        let (messages, to_send) = channel::<String>();
        let (heard, replies) = sync_channel(1);
        thread::spawn(move || to_send.iter().try_for_each(|line| input.write_all(line.as_bytes())));
        thread::spawn(move || io::copy(&mut errors, &mut io::stderr()));
        thread::spawn(move || {
            let mut output = BufReader::new(output);
            loop {
                let mut line = Vec::new();
                let length = output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line);
                if !matches!(length, Ok(1..)) || heard.send(line).is_err() {
                    return;
                }
            }
        });
        Ok(Self { keeper: keeper(&child), child, stays: false, messages: Some(messages), replies })
    }

    /// A program that has stopped listening is found out when it does not reply.
    fn tell(&self, message: &serde_json::Value) {
        self.messages.as_ref().map(|messages| messages.send(format!("{message}\n")));
    }

    /// Its next line.
    fn listen(&mut self, patience: Patience) -> Result<Vec<u8>, String> {
        // Time is counted in glances, so that none passes while this program is suspended.
        let mut waited = Duration::ZERO;
        while waited < patience.limit && !patience.stop.load(Ordering::Relaxed) {
            let glance = GLANCE.min(patience.limit.saturating_sub(waited));
            waited += glance;
            match self.replies.recv_timeout(glance) {
                Ok(line) if line.len() as u64 == LONGEST_LINE => {
                    return Err("it sent a line over 64 KB long".into());
                }
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    let status =
                        self.wait().map(|status| format!(" ({status})")).unwrap_or_default();
                    return Err(format!("it ended without a reply{status}"));
                }
            }
        }
        Err(format!("it gave no reply within {:?}", patience.limit))
    }

    /// Closes its input, and gives it time to tidy up.
    fn dismiss(&mut self) {
        self.messages = None;
        self.wait();
    }

    fn wait(&mut self) -> Option<std::process::ExitStatus> {
        let began = Instant::now();
        loop {
            match self.child.try_wait().ok()? {
                None if began.elapsed() < GRACE => thread::sleep(Duration::from_millis(1)),
                status => return status,
            }
        }
    }
}

/// A shell in the program's own group, which kills that group when its pipe from us closes.
#[cfg(unix)]
fn keeper(program: &Child) -> Option<Child> {
    let mut command = Command::new("/bin/sh");
    command
        .args(["-c", "read _; kill -s KILL 0"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    std::os::unix::process::CommandExt::process_group(&mut command, program.id() as i32)
        .spawn()
        .ok()
}

#[cfg(not(unix))]
fn keeper(_: &Child) -> Option<Child> {
    None
}

impl Drop for Bot {
    /// Each of these fails only if the program has already gone.
    fn drop(&mut self) {
        if self.stays {
            self.dismiss();
        }
        #[cfg(unix)]
        {
            use nix::sys::signal::{Signal, killpg};
            _ = killpg(nix::unistd::Pid::from_raw(self.child.id() as i32), Signal::SIGKILL);
        }
        _ = self.child.kill();
        _ = self.child.wait();
        self.keeper.as_mut().map(Child::wait);
    }
}
