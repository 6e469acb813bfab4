//! A server under load, with this program on the same machine:
//! `cargo bench --no-default-features --bench server -- [SCENARIO [SECONDS [FLAGS]]]`. The flags
//! are the server's.
//!
//! Both players of each game under fog wait for news all the time. Orders are sent by the clock,
//! whether or not earlier ones have been answered, and each is timed from when it was due.

#[path = "../tests/commands/server/client.rs"]
mod client;

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rand::seq::{IndexedRandom, IteratorRandom};
use serde::Deserialize;
use serde_json::{Value, json};

use client::{Client, Server};

const GAMES: u32 = 1000;
const RATE: u32 = 500;
const SENDERS: usize = 64;

static NEWS: AtomicU32 = AtomicU32::new(0);

#[derive(Deserialize)]
struct Answer {
    seat: String,
    number: u64,
    to_act: Option<String>,
    position: Position,
}

#[derive(Deserialize)]
struct Position {
    choices: Option<Choices>,
}

#[derive(Deserialize)]
struct Choices {
    orders: Vec<String>,
    marches: std::collections::BTreeMap<String, Vec<String>>,
}

struct Game {
    seats: Value,
    /// What the side to act was last sent, unless the game is over.
    answer: Option<Answer>,
}

impl Game {
    /// Has the side to act look at the game, if it was the other that was answered.
    fn follow(&mut self, client: &Client, body: &str) {
        let answer: Answer = serde_json::from_str(body).unwrap();
        self.answer = match &answer.to_act {
            Some(side) if *side != answer.seat => {
                return self
                    .follow(client, &client.ask("game", &self.seats[side], None).unwrap().1);
            }
            to_act => to_act.is_some().then_some(answer),
        };
    }

    /// Mostly marches, with any attack that there is, and about ten orders to a half.
    fn request(&self) -> Option<(&Value, Value)> {
        let (answer, rng) = (self.answer.as_ref()?, &mut rand::rng());
        let Choices { orders, marches } = answer.position.choices.as_ref()?;
        let march = marches
            .iter()
            .choose(rng)
            .and_then(|(unit, to)| Some(format!("march {unit} {}", to.choose(rng)?)));
        let attack = orders.iter().find(|order| order.starts_with("attack")).cloned();
        let order = if orders.iter().any(|order| order == "end") {
            attack.or(march).filter(|_| rand::random_ratio(9, 10)).unwrap_or("end".into())
        } else {
            orders.choose(rng)?.clone()
        };
        Some((
            &self.seats[&answer.seat],
            json!({ "number": answer.number, "id": answer.number, "order": order }),
        ))
    }
}

fn wait_for_news(client: &Client, secret: &Value) {
    #[derive(Deserialize)]
    struct News {
        told: u64,
    }
    let mut told = 0;
    while let Some((status, body)) = client.ask(&format!("news?after={told}"), secret, None) {
        if status != 204 {
            told = serde_json::from_str::<News>(&body).unwrap().told;
            NEWS.fetch_add(1, Relaxed);
        }
    }
}

fn main() {
    let mut words = std::env::args().skip(1).filter(|word| word != "--bench");
    let scenario = words.next().unwrap_or("change-of-base".into());
    let seconds: u32 = words.next().map_or(60, |seconds| seconds.parse().unwrap());
    let flags: Vec<String> = words.collect();
    rlimit::increase_nofile_limit(10_000).unwrap();
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let server =
        Server::start(folder.path(), &flags.iter().map(String::as_str).collect::<Vec<_>>());
    let own_client = || Client::new(&server.client.address);

    let begin = |_| {
        let mut game = Game { seats: server.client.begin(&scenario, true), answer: None };
        game.follow(
            &server.client,
            &server.client.ask("game", &game.seats["union"], None).unwrap().1,
        );
        for side in ["union", "confederate"] {
            let (client, secret) = (own_client(), game.seats[side].clone());
            std::thread::spawn(move || wait_for_news(&client, &secret));
        }
        Mutex::new(game)
    };
    let games: Vec<_> = (0..GAMES).map(begin).collect();

    let (next, began) = (AtomicU32::new(0), Instant::now());
    let send = || {
        let (client, mut times) = (own_client(), Vec::new());
        while let Some(place) = Some(next.fetch_add(1, Relaxed)).filter(|&own| own < RATE * seconds)
        {
            let due = began + Duration::from_secs(1) * place / RATE;
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            let mut game = games[(place % GAMES) as usize].lock().unwrap();
            let Some((secret, request)) = game.request() else { continue };
            let (status, body) = client.ask("orders", secret, Some(&request)).unwrap();
            times.push(due.elapsed());
            assert_eq!(status, 200, "{body}");
            game.follow(&client, &body);
        }
        times
    };
    let mut times: Vec<Duration> = std::thread::scope(|scope| {
        [(); SENDERS]
            .map(|()| scope.spawn(send))
            .into_iter()
            .flat_map(|own| own.join().unwrap())
            .collect()
    });
    times.sort();

    let rate = times.len() as f64 / began.elapsed().as_secs_f64();
    println!(
        "{GAMES} games of {scenario}: {} orders at {rate:.0} a second, and {} pieces of news",
        times.len(),
        NEWS.load(Relaxed)
    );
    let within = |thousandths: usize| times[(times.len() - 1) * thousandths / 1000];
    println!(
        "half within {:.1?}, 99% within {:.1?}, all within {:.1?}",
        within(500),
        within(990),
        within(1000)
    );
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.child.id()));
    let peak = status
        .iter()
        .flat_map(|status| status.lines())
        .find_map(|line| line.strip_prefix("VmHWM:"));
    println!("the server's peak memory: {}", peak.unwrap_or("not known here").trim());
}
