//! The one interface to the network, which each platform provides.

use std::any::Any;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy::prelude::Resource;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use skedaddle_online::{Link, Secret};
use skedaddle_rules::spelling::plain;

use crate::app::words::{sentence, shortened};
use crate::jobs::Jobs;

/// One request. With a body it is a POST.
pub struct Call {
    pub url: String,
    pub secret: Option<Secret>,
    pub body: Option<Vec<u8>>,
    /// It is sent only after this long, since an idle window has no frames to count.
    pub delay: Duration,
}

/// What came back. Its status is 0 if nothing did.
#[derive(Default)]
pub struct Reply {
    pub status: u16,
    pub body: Vec<u8>,
}

pub trait Network: Send + Sync {
    /// Calls `done` on any thread. Dropping what it gives abandons the call.
    fn send(&self, call: Call, done: Box<dyn FnOnce(Reply) + Send>) -> Box<dyn Any + Send + Sync>;
}

#[derive(Resource, Clone)]
pub struct Net(pub Arc<dyn Network>);

/// A call that is on its way.
pub struct Pending {
    reply: Mutex<Receiver<Reply>>,
    _call: Box<dyn Any + Send + Sync>,
}

impl Net {
    /// The window is woken for its reply.
    pub fn send(&self, call: Call, jobs: &Jobs) -> Pending {
        let ((sender, receiver), jobs) = (channel(), jobs.clone());
        let done = move |reply| {
            _ = sender.send(reply);
            jobs.wake();
        };
        Pending { reply: receiver.into(), _call: self.0.send(call, Box::new(done)) }
    }
}

impl Pending {
    /// Its reply, once that has come, which leaves the slot empty.
    pub fn take(slot: &mut Option<Self>) -> Option<Reply> {
        let reply = slot.as_ref()?.reply.lock().ok()?.try_recv().ok()?;
        *slot = None;
        Some(reply)
    }
}

impl Call {
    pub fn to(server: &str, path: &str) -> Self {
        Self { url: format!("{server}api/{path}"), secret: None, body: None, delay: Duration::ZERO }
    }

    pub fn from_seat(link: &Link, path: &str) -> Self {
        Self { secret: Some(link.secret.clone()), ..Self::to(&link.server, path) }
    }

    pub fn with(self, body: &impl Serialize) -> Self {
        Self { body: Some(serde_json::to_vec(body).unwrap_or_default()), ..self }
    }

    /// After so many failures in a row it waits longer, up to some seconds.
    pub fn after(self, failures: u32) -> Self {
        Self { delay: Duration::from_millis(250 * ((1 << failures.min(5)) - 1)), ..self }
    }
}

impl Reply {
    /// Whether the same call may well succeed later.
    pub fn is_passing(&self) -> bool {
        matches!(self.status, 0 | 408 | 429 | 502..=504)
    }

    /// Its value, or what went wrong as a sentence.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, String> {
        let odd = "The answer cannot be read. That server may be of another release of Skedaddle.";
        self.bytes().and_then(|body| serde_json::from_slice(body).map_err(|_| odd.into()))
    }

    pub fn bytes(&self) -> Result<&[u8], String> {
        #[derive(Deserialize)]
        struct Failure {
            error: String,
        }
        match (self.status, serde_json::from_slice::<Failure>(&self.body)) {
            (200, _) => Ok(&self.body),
            (_, Ok(Failure { error })) => Err(sentence(shortened(&plain(&error), 400))),
            _ if self.is_passing() => Err("The server cannot be reached.".into()),
            _ => Err(
                "That address keeps no games. A game with a friend needs Skedaddle's own server."
                    .into(),
            ),
        }
    }
}
