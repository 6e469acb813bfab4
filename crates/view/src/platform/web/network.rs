//! Calls to a server, which the page's script makes.

use std::any::Any;

use wasm_bindgen::prelude::*;

use super::host;
use crate::online::{Call, Network, Reply};

pub struct Fetch;

struct Abandon(u32);

impl Drop for Abandon {
    fn drop(&mut self) {
        host::abandon(self.0);
    }
}

impl Network for Fetch {
    fn send(&self, call: Call, done: Box<dyn FnOnce(Reply) + Send>) -> Box<dyn Any + Send + Sync> {
        let done = Closure::once_into_js(move |status, body| done(Reply { status, body }));
        let secret = call.secret.as_ref().map(skedaddle_online::Secret::reveal);
        let delay = call.delay.as_millis() as u32;
        Box::new(Abandon(host::send(&call.url, secret, call.body, delay, &done)))
    }
}
