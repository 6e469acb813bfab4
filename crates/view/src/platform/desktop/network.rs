//! Calls to a server, each on a thread of its own.

use std::any::Any;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use ureq::Agent;
use ureq::tls::TlsConfig;

use crate::online::{Call, Network, Reply};

/// Longer than a server holds a request for news.
const PATIENCE: Duration = Duration::from_secs(50);
const LARGEST_REPLY: u64 = 100 << 20;

pub struct Http(Agent);

impl Default for Http {
    fn default() -> Self {
        #[expect(deprecated, reason = "what rustls prefers takes minutes more to build")]
        let ciphers = rustls::crypto::ring::default_provider().into();
        let config = Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(ciphers).build())
            .http_status_as_error(false)
            // A secret goes only where its link says.
            .max_redirects(0)
            .timeout_connect(Some(Duration::from_secs(10)))
            .timeout_recv_response(Some(PATIENCE))
            .timeout_global(Some(PATIENCE * 4));
        Self(config.build().into())
    }
}

fn fetch(agent: &Agent, Call { url, secret, body, .. }: Call) -> Result<Reply, ureq::Error> {
    let mut request = ureq::http::Request::builder().uri(url);
    if let Some(secret) = secret {
        request = request.header("Authorization", format!("Bearer {}", secret.reveal()));
    }
    let mut response = match body {
        Some(body) => {
            agent.run(request.method("POST").header("Content-Type", "application/json").body(body)?)
        }
        None => agent.run(request.body(())?),
    }?;
    let body = response.body_mut().with_config().limit(LARGEST_REPLY).read_to_vec()?;
    Ok(Reply { status: response.status().as_u16(), body })
}

impl Network for Http {
    fn send(&self, call: Call, done: Box<dyn FnOnce(Reply) + Send>) -> Box<dyn Any + Send + Sync> {
        let (agent, (wanted, abandoned)) = (self.0.clone(), channel::<()>());
        std::thread::spawn(move || {
            if abandoned.recv_timeout(call.delay) == Err(RecvTimeoutError::Timeout) {
                done(fetch(&agent, call).unwrap_or_default());
            }
        });
        Box::new(wanted)
    }
}
