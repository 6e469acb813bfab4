//! A server that a test or a benchmark has started on loopback, and its requests.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

pub struct Server {
    pub child: Child,
    pub client: Client,
}

#[derive(Clone)]
pub struct Client {
    pub address: String,
    agent: ureq::Agent,
}

impl Server {
    /// It runs in a folder, and adds to `log` there.
    pub fn start(folder: &Path, flags: &[&str]) -> Self {
        let log = File::options().create(true).append(true).open(folder.join("log")).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_skedaddle"));
        command.current_dir(folder).args(["serve", "--port", "0"]).args(flags);
        let mut child = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let log = || std::fs::read_to_string(folder.join("log")).unwrap();
        assert!(address.starts_with("http://127.0.0.1:"), "{}", log());
        Self { child, client: Client::new(address.trim()) }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

impl Client {
    pub fn new(address: &str) -> Self {
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let config = config.input_buffer_size(16 << 10).output_buffer_size(16 << 10);
        Self { address: address.into(), agent: config.build().into() }
    }

    /// The status and the body, unless the server does not answer. With a body it is a POST.
    pub fn send(
        &self,
        path: &str,
        headers: &[(&str, &str)],
        body: Option<&str>,
    ) -> Option<(u16, String)> {
        let request = ureq::http::Request::builder().uri(format!("{}{path}", self.address));
        let request = headers.iter().fold(request, |all, (name, value)| all.header(*name, *value));
        let response = match body {
            Some(body) => self.agent.run(request.method("POST").body(body).unwrap()),
            None => self.agent.run(request.body(()).unwrap()),
        };
        let mut response = response.ok()?;
        Some((response.status().as_u16(), response.body_mut().read_to_string().ok()?))
    }

    pub fn ask(&self, path: &str, secret: &Value, body: Option<&Value>) -> Option<(u16, String)> {
        let bearer = format!("Bearer {}", secret.as_str().unwrap_or_default());
        let body = body.map(Value::to_string);
        self.send(&format!("api/{path}"), &[("Authorization", &bearer)], body.as_deref())
    }

    pub fn json(&self, path: &str, secret: &Value, body: Option<&Value>) -> Option<(u16, Value)> {
        let (status, body) = self.ask(path, secret, body)?;
        Some((status, serde_json::from_str(&body).unwrap_or_default()))
    }

    /// A new game's secrets.
    pub fn begin(&self, scenario: &str, fog: bool) -> Value {
        let proposal = json!({ "scenario": scenario, "fog": fog });
        let (status, mut game) = self.json("games", &Value::Null, Some(&proposal)).unwrap();
        assert_eq!(status, 200, "{game}");
        game["seats"].take()
    }
}
