//! Games between windows, through a real server on loopback.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bevy::prelude::*;
use skedaddle_online::{Ask, Link, Seat};
use skedaddle_server::{Database, Options, Server};

use crate::app::actions::Action;
use crate::app::navigation::{self, Dialog, Launch, Notice};
use crate::app::settings::Settings;
use crate::online::{self, Call, Connection, Net, Network, Reply};
use crate::platform::desktop::Http;
use crate::screens::battle::Battle;
use crate::testing::{Player, Screen, hex};

const WIDE: [f32; 2] = [1280.0, 720.0];

/// Its address, and the folder that it needs.
fn serve() -> (String, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let database = Database::Sqlite(folder.path().join("games.db"));
    let options = Options {
        host: "127.0.0.1".into(),
        port: 0,
        database,
        site: None,
        most_games: 9,
        cache: 1 << 26,
    };
    let server = Server::open(&options).unwrap();
    let address = server.address().unwrap().to_string();
    std::thread::spawn(move || server.run(std::future::pending()));
    (address, folder)
}

/// The window of one who has begun a game from the menu, where fog is on at first.
fn invite(server: &str, title: &str, choices: &[&str]) -> Screen {
    let mut host = Screen::new(WIDE, Launch::Menu);
    host.app.world_mut().resource_mut::<Settings>().server = server.into();
    for words in ["Play a friend", title].iter().chain(choices) {
        host.touch(words);
    }
    host.touch("Begin, and make the links");
    host.wait_for("Copy the umpire's");
    host.touch("Close");
    host
}

fn link(host: &Screen, seat: Seat) -> Link {
    host.get::<Connection>().others[&seat].clone()
}

fn join(size: [f32; 2], link: Link, first: &str) -> Screen {
    let mut guest = Screen::new(size, Launch::Join(link));
    guest.wait_for(first);
    guest
}

fn status(screen: &Screen) -> &skedaddle_online::Status {
    screen.get::<Connection>().status().unwrap()
}

fn is_reported(screen: &Screen) -> bool {
    *screen.get::<State<Dialog>>().get() == Dialog::Report
}

/// Each leaves every half to his staff, takes the answer on show, and goes wherever he is led.
fn play_until(players: &mut [&mut Screen], is_there: fn(&Screen) -> bool) {
    let began = std::time::Instant::now();
    while !players.iter().all(|screen| is_there(screen)) {
        assert!(began.elapsed().as_secs() < 300, "the end never came");
        for screen in players.iter_mut().filter(|screen| !is_there(screen)) {
            screen.frame(Vec::new());
            let leads = ["To the", "Go on", "Back to the map", "On to the next"];
            let is_deciding = screen
                .app
                .world()
                .get_resource::<Battle>()
                .is_some_and(|own| own.position().decision().is_some());
            match leads
                .into_iter()
                .find(|words| screen.texts().iter().any(|text| text.words.starts_with(words)))
            {
                _ if is_there(screen) || screen.get::<Connection>().is_waiting() => {}
                Some(words) => screen.touch(words),
                None if screen.shows("Skip") || !status(screen).has_say() => {
                    screen.press(Action::Play);
                }
                None => screen.press(if is_deciding { Action::Choose } else { Action::Staff }),
            }
        }
    }
}

#[test]
fn two_windows_play_a_battle_to_its_end_and_go_on_to_a_rematch() {
    let (server, _folder) = serve();
    let mut union = invite(&server, "Ball's Bluff", &[]);
    let mut rebel = join([390.0, 844.0], link(&union, Seat::Confederate), "To the field");
    let mut watcher = join(WIDE, link(&union, Seat::Watch), "Watchers see neither army");
    let mut umpire = join(WIDE, link(&union, Seat::Umpire), "To the field");
    let title = |screen: &Screen| online::title(Some(screen.get()));
    assert_eq!(
        [title(&rebel), title(&union)],
        ["Your turn · Ball's Bluff · Skedaddle", "Ball's Bluff · Skedaddle"]
    );
    play_until(&mut [&mut union, &mut rebel, &mut umpire], is_reported);
    union.get::<Battle>().truth().verify("").unwrap();
    watcher.wait_for("Watch the replay");

    for (screen, words) in [(&mut union, "Offer a rematch"), (&mut rebel, "To the rematch")] {
        screen.settle();
        screen.touch("Rematch");
        screen.wait_for(words);
        screen.touch(words);
        screen.wait_for("To the field");
    }
    assert_eq!([status(&union).seat, status(&rebel).seat], [Seat::Confederate, Seat::Union]);
    union.send(navigation::Go::from(Launch::Menu));
    union.wait_for("Your turn");
    assert!(!union.app.world().contains_resource::<Connection>());
}

#[test]
fn two_windows_play_a_campaign_on_dots_with_its_battles_on_hexes() {
    let (server, _folder) = serve();
    let mut union = invite(&server, "Olustee", &["We do"]);
    let mut rebel = join(WIDE, link(&union, Seat::Confederate), "To the map");
    play_until(&mut [&mut union, &mut rebel], is_reported);
    assert!(status(&rebel).outcome.is_some() && rebel.get::<Connection>().has_records());
}

/// Its calls reach the server, but while it is down their answers are lost.
struct Flaky(Http, Arc<AtomicBool>);

impl Network for Flaky {
    fn send(
        &self,
        call: Call,
        done: Box<dyn FnOnce(Reply) + Send>,
    ) -> Box<dyn std::any::Any + Send + Sync> {
        let is_down = self.1.clone();
        self.0.send(
            call,
            Box::new(move |reply| {
                done(if is_down.load(Relaxed) { Reply::default() } else { reply });
            }),
        )
    }
}

#[test]
fn an_order_outlasts_a_dropped_connection_and_a_stale_window_changes_nothing() {
    let (server, _folder) = serve();
    let mut first = invite(&server, "Change of Base", &["Fog of war"]);
    let own = first.get::<Connection>().link.clone();
    let (mut second, is_down) = (Screen::new(WIDE, Launch::Menu), Arc::new(AtomicBool::new(false)));
    second.app.insert_resource(Net(Arc::new(Flaky(Http::default(), is_down.clone()))));
    second.send(navigation::Go::from(Launch::Join(own)));
    second.wait_for("To the field");
    second.touch("To the field");

    is_down.store(true, Relaxed);
    second.click(hex("1008"));
    second.click(hex("0908"));
    second.wait_for("cannot be reached");
    is_down.store(false, Relaxed);
    for screen in [&mut second, &mut first] {
        screen.until(
            "the march",
            |own| !own.orders().is_empty() && own.get::<Connection>().trouble().is_none(),
            Player::idle,
        );
        assert_eq!(screen.orders(), ["march mccall 0908"]);
    }

    // The second has no frames meanwhile, and so takes no news after this.
    first.press(Action::Undo);
    first.until("the undo", |own| own.orders().is_empty(), Player::idle);
    second.app.world_mut().resource_mut::<Connection>().ask(Ask::Order("end".into()));
    second.until(
        "the refusal",
        |own| own.get::<Notice>().0.as_ref().is_some_and(|words| words.contains("moved on")),
        Player::idle,
    );
    second.until("the undo", |own| own.orders().is_empty(), Player::idle);
    assert!(status(&second).has_say());
}

#[test]
fn a_march_up_goes_on_to_its_attack_whatever_is_said_meanwhile() {
    let (server, _folder) = serve();
    let mut union = invite(&server, "Ball's Bluff", &["Fog of war"]);
    let mut rebel = join(WIDE, link(&union, Seat::Confederate), "To the field");
    rebel.touch("To the field");
    let at = |id| {
        let position = rebel.position();
        position[position.scenario().unit_with_id(id).unwrap()].hex()
    };
    for hex in ["hunton", "baker"].map(at) {
        rebel.click(hex);
    }
    union.app.world_mut().resource_mut::<Connection>().ask(Ask::Say("Wait".into()));
    rebel.wait_for("Union: Wait");
    rebel.press(Action::Choose);
    rebel.until("the attack", |own| own.orders().len() > 1, Player::idle);
    assert!(rebel.orders()[0].starts_with("march") && rebel.orders()[1].starts_with("attack"));
}

#[test]
fn the_key_that_leaves_a_battle_ends_no_half_on_the_map() {
    let (server, _folder) = serve();
    let mut union = invite(&server, "Olustee", &["We do"]);
    let mut rebel = join(WIDE, link(&union, Seat::Confederate), "To the map");
    play_until(&mut [&mut union, &mut rebel], |screen| screen.shows("Back to the map"));
    for screen in [&mut union, &mut rebel] {
        screen.press(Action::EndTurn);
        for _ in 0..20 {
            screen.frame(Vec::new());
            assert!(!screen.get::<Connection>().is_waiting());
        }
        assert!(!screen.app.world().contains_resource::<Battle>());
    }
}

#[test]
fn a_link_that_leads_nowhere_says_so() {
    let (server, _folder) = serve();
    join(
        WIDE,
        format!("{server}#seat={}", "0".repeat(32)).parse().unwrap(),
        "no seat with that secret",
    );
}
