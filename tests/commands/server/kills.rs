//! Servers are killed while orders pour in. None that was answered is lost, and none is doubled.

use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use serde_json::{Value, json};

use super::client::{Client, Server};

const KILLS: usize = 100;
const PLAYERS: usize = 6;

/// Two armies that never meet, so every order in its record is one that a player sent.
const PARADE: &str = r#"
format = 1
clock = { turns = 300, first = "union" }
victory = { par = 50 }
units = [
  { id = "union", side = "union", arm = "cavalry", hex = "0101", men = 1000 },
  { id = "confederate", side = "confederate", arm = "cavalry", hex = "0901", men = 1000 },
]
[map]
terrain = """
. . . . . . . . .
. . . . . . . . .
"""
roads = [["0501", "0502"]]
exits = { union = ["0502"] }
"#;

struct Siege {
    servers: RwLock<Vec<Client>>,
    answered: AtomicUsize,
    resent: AtomicUsize,
    is_over: AtomicBool,
}

impl Siege {
    /// Sends the same request, to any server, until it is answered.
    fn insist(&self, path: &str, secret: &Value, body: Option<&Value>) -> Value {
        loop {
            let servers = self.servers.read().unwrap().clone();
            match servers[rand::random_range(..servers.len())].json(path, secret, body) {
                Some((200, answer)) => return answer,
                None | Some((429 | 503, _)) => {}
                Some(other) => panic!("{path}: {other:?}"),
            }
            self.resent.fetch_add(usize::from(body.is_some()), Relaxed);
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// A game's secrets, and the orders that were answered.
    fn play(&self) -> (Value, Vec<String>) {
        let seats =
            self.insist("games", &Value::Null, Some(&json!({ "scenario": PARADE })))["seats"]
                .take();
        let (mut game, mut given) = (self.insist("game", &seats["union"], None), Vec::new());
        while let Some(side) = game["to_act"].as_str().filter(|_| !self.is_over.load(Relaxed)) {
            let (column, row) = (if side == "union" { 1 } else { 9 }, 2 - given.len() / 4 % 2);
            let order = if given.len() % 2 == 0 {
                format!("march {side} 0{column}0{row}")
            } else {
                "end".into()
            };
            let request = json!({ "number": given.len(), "id": given.len(), "order": order });
            // A twin of each is in the air at the same time, as from a client that lost patience.
            game = std::thread::scope(|scope| {
                scope.spawn(|| self.insist("orders", &seats[side], Some(&request)));
                self.insist("orders", &seats[side], Some(&request))
            });
            given.push(order);
            assert_eq!(game["number"], given.len());
            self.answered.fetch_add(1, Relaxed);
        }
        (seats, given)
    }
}

fn besiege(flags: &[&str], count: usize) {
    let folder = tempfile::tempdir().unwrap();
    let start = || Server::start(folder.path(), flags);
    let mut servers: Vec<Server> = (0..count).map(|_| start()).collect();
    let clients = servers.iter().map(|server| server.client.clone()).collect();
    let (answered, resent, is_over) = Default::default();
    let siege = Siege { servers: RwLock::new(clients), answered, resent, is_over };
    let play_on = || {
        std::iter::from_fn(|| (!siege.is_over.load(Relaxed)).then(|| siege.play()))
            .collect::<Vec<_>>()
    };
    let games: Vec<_> = std::thread::scope(|scope| {
        let players = [(); PLAYERS].map(|()| scope.spawn(play_on));
        for kill in 0..KILLS {
            let goal = siege.answered.load(Relaxed) + rand::random_range(3..20);
            while siege.answered.load(Relaxed) < goal
                && !players.iter().any(std::thread::ScopedJoinHandle::is_finished)
            {
                std::thread::sleep(Duration::from_millis(1));
            }
            let place = kill % count;
            servers[place].child.kill().unwrap();
            // Nothing more is sent to its port, which is now anybody's.
            let mut clients = siege.servers.write().unwrap();
            servers[place] = start();
            clients[place] = servers[place].client.clone();
        }
        siege.is_over.store(true, Relaxed);
        players.into_iter().flat_map(|player| player.join().unwrap()).collect()
    });
    drop(servers);
    let last = start();
    for (seats, given) in games {
        let record = last.client.ask("record", &seats["umpire"], None).unwrap().1;
        let order =
            |line| serde_json::from_str::<Value>(line).unwrap()["order"].as_str().map(String::from);
        assert_eq!(record.lines().filter_map(order).collect::<Vec<_>>(), given);
    }
    let [answered, resent] = [siege.answered, siege.resent].map(AtomicUsize::into_inner);
    println!("{answered} orders were answered, and {resent} requests cut off and sent again");
    assert!(resent >= KILLS / 2, "the kills met no load");
}

#[test]
fn a_hundred_kills_lose_no_order_and_double_none() {
    besiege(&[], 1);
}

#[test]
#[ignore = "SKEDADDLE_POSTGRES must be the URL of an empty database; .ci/run starts one"]
fn nor_with_two_servers_on_postgresql() {
    besiege(&["--database", &std::env::var("SKEDADDLE_POSTGRES").unwrap()], 2);
}
