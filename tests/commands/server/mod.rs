//! `serve`, over HTTP on loopback.

pub mod client;
mod kills;

use std::path::Path;

use serde_json::{Value, json};

use crate::shell::{read, refused, run, write};
use client::{Client, Server};

impl Client {
    fn get(&self, path: &str, secret: &Value) -> (u16, Value) {
        self.json(path, secret, None).unwrap()
    }

    fn post(&self, path: &str, secret: &Value, body: &Value) -> (u16, Value) {
        self.json(path, secret, Some(body)).unwrap()
    }

    fn order(&self, secret: &Value, number: u64, id: &str, order: &str) -> (u16, Value) {
        self.post("orders", secret, &json!({ "number": number, "id": id, "order": order }))
    }

    /// Ends each half as it comes.
    fn play_out(&self, seats: &Value) {
        while let Some(side) = self.get("status", &seats["umpire"]).1["to_act"].as_str() {
            let game = self.get("game", &seats[side]).1;
            let position = &game["position"];
            let answer = position["choices"]["orders"][0]
                .as_str()
                .filter(|_| !position["decision"].is_null());
            let number = game["number"].as_u64().unwrap();
            assert_eq!(
                self.order(&seats[side], number, &format!("n{number}"), answer.unwrap_or("end")).0,
                200
            );
        }
    }
}

fn verifies(client: &Client, secret: &Value, folder: &Path) -> String {
    let (status, record) = client.ask("record", secret, None).unwrap();
    assert_eq!(status, 200);
    write(folder, "game.jsonl", &record);
    assert!(run("verify DIR/game.jsonl", folder).1.contains("verified"));
    record
}

#[test]
fn a_game_is_played_by_the_documented_requests_and_its_record_verifies() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path(), &[]);
    let (client, seats) = (&server.client, &server.client.begin("balls-bluff", true));
    let [union, rebel, umpire, watch] =
        ["union", "confederate", "umpire", "watch"].map(|seat| &seats[seat]);
    assert_eq!(client.get("game", &json!("0".repeat(32))).0, 401);
    let game = client.get("game", rebel).1;
    assert_eq!((&game["number"], &game["to_act"]), (&json!(0), &json!("confederate")));
    assert_eq!(client.get("game", watch).1["position"]["units"], json!([]));
    assert_eq!(client.order(union, 0, "a", "end").0, 403);
    assert_eq!(client.order(watch, 0, "a", "end").0, 403);
    assert_eq!(client.order(rebel, 5, "a", "end").0, 409);
    assert_eq!(client.order(rebel, 0, "a", "march nobody 0101").0, 422);
    let done = client.order(rebel, 0, "a", "end");
    assert_eq!((done.0, &done.1["to_act"]), (200, &json!("union")));
    assert_eq!(client.order(rebel, 0, "a", "end"), done);
    assert_eq!(
        [union, watch, umpire].map(|secret| client.get("record", secret).0),
        [403, 403, 200]
    );
    assert!(!client.ask("record", umpire, None).unwrap().1.contains("\"seed\""));

    client.play_out(seats);
    let record = verifies(client, watch, folder.path());
    let header: Value = serde_json::from_str(record.lines().next().unwrap()).unwrap();
    assert_eq!(skedaddle_online::seed_hash(header["seed"].as_u64().unwrap()), game["seed_hash"]);

    assert_eq!(client.post("rematch", watch, &json!({})).0, 403);
    let [first, again, second] =
        [union, union, rebel].map(|secret| client.post("rematch", secret, &json!({})).1);
    assert_eq!((&first, &first["game"]), (&again, &second["game"]));
    let next = client.get("game", &first["secret"]).1;
    assert!(next["seat"] == "confederate" && next["seed_hash"] != game["seed_hash"]);
}

#[test]
fn a_campaign_on_dots_takes_the_same_requests() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path(), &["--database", "sqlite://two words.db"]);
    let seats = server.client.begin("olustee", true);
    server.client.play_out(&seats);
    verifies(&server.client, &seats["union"], folder.path());
}

#[test]
fn one_who_waits_hears_of_a_move_at_another_server_and_a_deadline_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let [one, other] = [(); 2].map(|()| Server::start(folder.path(), &[]));
    let proposal = json!({ "scenario": "balls-bluff", "deadline": 1 });
    let seats = &one.client.post("games", &Value::Null, &proposal).1["seats"];
    std::thread::scope(|scope| {
        let waiter = scope.spawn(|| other.client.get("news?after=0", &seats["union"]));
        assert_eq!(one.client.order(&seats["confederate"], 0, "a", "end").0, 200);
        assert_eq!(waiter.join().unwrap().0, 200);
    });
    let (status, news) = other.client.get("news?after=1", &seats["confederate"]);
    assert!(
        status == 200 && news["messages"].to_string().contains("deadline has passed"),
        "{news}"
    );
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "own.toml", include_str!("../../../assets/scenarios/yorktown.toml"));
    let server = Server::start(folder.path(), &["--games", "1"]);
    let client = &server.client;
    let create = |headers: &[(&str, &str)], body: &str| {
        client.send("api/games", headers, Some(body)).unwrap()
    };
    for (body, status, cause) in [
        ("{", 400, "JSON"),
        (r#"{"scenario": "yorktwon"}"#, 422, "yorktown"),
        (r#"{"scenario": "own.toml"}"#, 422, "own.toml"),
        (r#"{"scenario": "yorktown", "seed": 1}"#, 422, "seed"),
        (r#"{"scenario": "yorktown", "deadline": 0}"#, 422, "deadline"),
        (r#"{"scenario": "format = 1\nbattles = [{ scenario = 'own.toml' }]"}"#, 422, "own.toml"),
    ] {
        let answer = create(&[], body);
        assert!(answer.0 == status && answer.1.contains(cause), "{body}: {answer:?}");
    }
    let yorktown = r#"{"scenario": "yorktown"}"#;
    assert_eq!(create(&[("Sec-Fetch-Site", "cross-site")], yorktown).0, 403);
    let seats = client.begin("yorktown", false);
    assert_eq!(client.order(&seats["union"], 0, "a", &"a".repeat(70_000)).0, 413);
    assert_eq!(create(&[], &" ".repeat(6 << 20)).0, 413);
    let from_afar = || create(&[("X-Forwarded-For", "192.0.2.1")], yorktown).0;
    assert_eq!((0..31).map(|_| from_afar()).collect::<Vec<_>>(), [&[507; 30][..], &[429]].concat());
    assert_eq!(client.get("health", &Value::Null).1["status"], "ok");
}

#[test]
#[cfg(unix)]
fn it_serves_the_site_stops_cleanly_and_keeps_no_secret() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    std::fs::create_dir(folder.join("site")).unwrap();
    write(folder, "site/index.html", "The page");
    refused(
        "serve --port 0 --site DIR --database DIR/games.db",
        folder,
        "could download the database",
    );
    refused("serve --port 0 --database DIR/site/index.html", folder, "not a database");
    let (_, _, error) = run("serve --port 0 --database mysql://me:hush@127.0.0.1/x", folder);
    assert!(error.contains("postgres://") && !error.contains("hush"));

    let mut server = Server::start(folder, &["--site", "site"]);
    let client = server.client.clone();
    assert_eq!(client.send("", &[], None).unwrap(), (200, "The page".into()));
    assert_eq!(client.send("%2e%2e/skedaddle.db", &[], None).unwrap().0, 404);
    let seats = client.begin("yorktown", true);
    let secret = seats["union"].as_str().unwrap();
    assert_eq!(client.get(&format!("{secret}?secret={secret}"), &seats["union"]).0, 404);
    assert_eq!(client.order(&seats["confederate"], 0, "a", "end").0, 200);
    let stop = std::process::Command::new("sh")
        .args(["-c", &format!("kill {}", server.child.id())])
        .status();
    assert!(stop.unwrap().success() && server.child.wait().unwrap().success());

    let log = read(folder, "log");
    assert!(log.contains("/api/orders") && log.contains("stopped"), "{log}");
    let stored =
        String::from_utf8_lossy(&std::fs::read(folder.join("skedaddle.db")).unwrap()).into_owned();
    for secret in seats.as_object().unwrap().values().map(|secret| secret.as_str().unwrap()) {
        assert!(!log.contains(secret) && !stored.contains(secret));
    }
    assert_eq!(Server::start(folder, &[]).client.get("game", &seats["union"]).1["to_act"], "union");
}

#[test]
fn a_database_of_the_first_format_opens_and_plays_on() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("skedaddle.db"), include_bytes!("../../samples/server-1.db"))
        .unwrap();
    let seats: Value = serde_json::from_str(include_str!("../../samples/server-1.json")).unwrap();
    let server = Server::start(folder.path(), &[]);
    assert!(
        server.client.get("news", &seats["union"]).1["messages"].to_string().contains("Good luck")
    );
    server.client.play_out(&seats);
    verifies(&server.client, &seats["union"], folder.path());
}
