//! An umpire's week and a club's evening, with no terminal.

use bevy::prelude::*;
use skedaddle_files::{Players, Record, ScenarioFile};
use skedaddle_rules::Side;

use super::club::Club;
use super::posts::{Posts, Whose};
use super::umpiring::{Ask, Umpiring};
use crate::app::navigation::{Go, Launch, Screen as Open};
use crate::app::settings::Settings;
use crate::board::Shown;
use crate::storage::Files;
use crate::testing::{Screen, hex};
use crate::transfer::arrivals::Arrival;

const TALL: [f32; 2] = [1280.0, 1400.0];
const UNION: Whose = Some(Side::Union);

fn desk() -> Screen {
    let file = ScenarioFile::open("change-of-base", &["fog=true".into()]).unwrap();
    Screen::new(TALL, Launch::Desk(Record::begin(&file, 1, Players::default()), None))
}

fn paste(screen: &mut Screen, whose: Whose, post: &str) {
    *screen.app.world_mut().resource_mut::<Posts>().typed.text_mut(whose) = post.into();
    screen.settle();
}

fn saved(screen: &Screen) -> Record {
    let files = screen.get::<Files>();
    crate::testing::battle(
        files.record(&files.folders.games.join("change-of-base-1.jsonl")).unwrap(),
    )
}

#[test]
fn a_week_is_pasted_mended_adjudicated_and_told_to_each_side() {
    let mut screen = desk();
    let bare = screen.get::<Shown>().scene.under.len();
    paste(&mut screen, UNION, "Hi all,\r\nKearny to Malvern Hill\r\nHooker sashays to Shirley");
    paste(&mut screen, Some(Side::Confederate), "Longstreet holds");
    assert!(screen.shows("Kearny: march to Malvern Hill") && screen.shows("Passed over"));
    assert!(screen.shows("1 line to mend") && screen.get::<Shown>().scene.under.len() > bare);
    screen.send(Ask::Adjudicate);
    assert!(screen.get::<Umpiring>().record.entries().is_empty());

    screen.touch("Line 3");
    screen.app.world_mut().resource_mut::<Posts>().mending = Some("Hooker to Shirley".into());
    screen.touch("Read it again");
    screen.touch("Adjudicate both halves");
    assert_eq!(saved(&screen).last().clock.turn, 2);
    assert!(screen.shows("Hooker to Shirley") && screen.shows("Longstreet holds"));
    let all = screen.get::<Shown>().scene.counters.len();
    screen.touch("Confederate");
    assert!(screen.shows("Longstreet holds") && !screen.shows("Hooker to Shirley"));
    assert!(screen.get::<Shown>().scene.counters.len() < all);

    screen.touch("Record for readers");
    let files = screen.get::<Files>().clone();
    let copy =
        crate::testing::battle(files.record(&files.list(&files.folders.pictures)[0].1).unwrap());
    assert_eq!(copy.side(), Some(Side::Confederate));
    screen.send(Go::from(Launch::play(copy)));
    screen.settle();
    assert_eq!(*screen.get::<State<Open>>().get(), Open::Replay);
    assert!(!screen.shows("Take command"));

    screen.send(Go::from(Launch::Menu));
    screen.settle();
    screen.touch("Continue");
    assert_eq!(screen.get::<Umpiring>().record.last().clock.turn, 2);
}

#[test]
fn a_line_can_be_taken_out_and_a_week_taken_back_with_its_posts() {
    let mut screen = desk();
    paste(&mut screen, UNION, "Kearny to Malvern Hill. Hooker sashays to Shirley.");
    screen.touch("Line 1");
    screen.touch("Take it out");
    screen.touch("Adjudicate the Union half");
    assert_eq!(saved(&screen).last().clock.side, Side::Confederate);
    screen.touch("Take it back");
    assert!(saved(&screen).entries().is_empty());
    assert_eq!(screen.get::<Posts>().typed.text(UNION).trim(), "Kearny to Malvern Hill.");
}

#[test]
fn the_umpires_corrections_alone_end_no_half() {
    let mut screen = desk();
    paste(&mut screen, None, "place kearny 1111");
    screen.touch("Make the umpire's corrections");
    let end = saved(&screen).position(usize::MAX);
    assert_eq!((end.clock().side, end.stack(hex("1111")).is_empty()), (Side::Union, false));
}

#[test]
fn a_choice_is_asked_for_and_answered_with_a_button() {
    let mut screen = desk();
    let typed = &mut screen.app.world_mut().resource_mut::<Posts>().into_inner().typed;
    (typed.asks, typed.dice) = (true, "6 6".into());
    paste(&mut screen, Some(Side::Confederate), "Longstreet and Wilcox attack McCall");
    screen.touch("Adjudicate both halves");
    screen.touch("The next posts");
    screen.touch("retreat mccall");
    screen.touch("Adjudicate");
    assert!(saved(&screen).entries().iter().any(|entry| entry.order.starts_with("retreat mccall")));
    assert!(Settings::load(screen.get()).0.desk_asks);
}

#[test]
fn a_campaign_goes_on_to_its_next_battle() {
    let file = ScenarioFile::open("james-to-bull-run", &[]).unwrap();
    let mut screen =
        Screen::new(TALL, Launch::Desk(Record::begin(&file, 1, Players::default()), None));
    paste(&mut screen, None, "conclude");
    screen.touch("Make the umpire's corrections");
    screen.touch("On to ");
    let next = &screen.get::<Umpiring>().record;
    assert!(next.scenario().name != file.scenario.name && !next.last().clock.over);
}

#[test]
fn pasted_posts_are_not_left_without_a_question() {
    let mut screen = desk();
    paste(&mut screen, UNION, "Kearny holds");
    for (answer, then) in [("Stay", Open::Desk), ("Leave without", Open::Menu)] {
        screen.touch("Menu");
        screen.touch(answer);
        assert_eq!(*screen.get::<State<Open>>().get(), then);
    }
}

#[test]
fn the_menu_leads_to_the_desk() {
    let mut screen = Screen::new(TALL, Launch::Menu);
    screen.touch("The umpire's desk");
    screen.touch("Ball's Bluff");
    screen.touch("Open the desk");
    assert_eq!(screen.get::<Umpiring>().record.scenario().name, "Ball's Bluff");
}

#[test]
fn a_dropped_workbook_is_settled_saved_and_mustered() {
    let workbook = include_bytes!("../../../../../tests/samples/roster.xlsx");
    let mut screen = Screen::new(TALL, Launch::Menu);
    screen.send(Arrival::Given(vec![("Club.xlsx".into(), workbook[..].into())]));
    screen.settle();
    screen.touch("Pinned on the table");
    screen.touch("Settle the pursuit");
    assert!(screen.shows("or throw it away"));
    screen.touch("Save the roster");
    assert!(screen.shows("This is entered in club-1.csv") && screen.shows("Copy as text"));
    screen.touch("Muster");
    screen.touch("Call the roll");
    screen.touch("Save the roster");
    let files = screen.get::<Files>();
    let text =
        |name| String::from_utf8(files.bytes(&files.folders.rosters.join(name)).unwrap()).unwrap();
    assert!(text("club-1.csv").contains("skedaddled"));
    assert_ne!(text("club-1.csv"), text("club-2.csv"));
}

#[test]
fn a_doubtful_column_is_asked_about_and_can_be_named() {
    let mut screen = Screen::new(TALL, Launch::Roster("roster".into(), [].into()));
    screen.app.world_mut().resource_mut::<Club>().sheet.pasted =
        "Unit\tArm\tStrength\n1st Ohio\tinfantry\t16\n2nd Ohio\tinfantry\t20".into();
    screen.settle();
    assert!(screen.shows("Strength") && !screen.shows("--set") && !screen.shows("Settle"));
    screen.app.world_mut().resource_mut::<Club>().set_column("Strength", "castings");
    screen.settle();
    assert!(screen.shows("2 Union units"));
}

#[test]
fn a_campaign_on_dots_goes_from_posts_to_a_clubs_table_and_back() {
    use super::campaign::CampaignDesk;
    let record = crate::testing::campaign("banks-retreat", true, Players::default());
    let mut screen = Screen::new([1280.0, 1400.0], Launch::CampaignDesk(record, None));
    let paste = |screen: &mut Screen, side, post: &str| {
        let mut posts = screen.app.world_mut().resource_mut::<Posts>();
        (*posts.typed.text_mut(Some(side)), posts.typed.asks) = (post.into(), true);
        screen.settle();
    };
    paste(&mut screen, Side::Union, "Gordon sashays to Winchester.");
    assert!(screen.shows("Something is to be mended"));
    paste(&mut screen, Side::Union, "Gordon marches to Winchester.");
    paste(&mut screen, Side::Confederate, "Taylor attacks Front Royal.");
    assert!(screen.shows("Gordon to march to Winchester"));
    screen.touch("Adjudicate both");
    screen.touch("To the battle");
    screen.touch("Fill it in here");
    let mut desk = screen.app.world_mut().resource_mut::<CampaignDesk>();
    desk.result.0 = desk.result.0.replace(",3000,", ",2900,");
    screen.touch("Enter the result");
    assert!(screen.shows("Taylor loses 100 men"));
    assert!(screen.saved_campaign().1.entries().last().unwrap().result.is_some());
    screen.touch("Take it back");
    assert!(screen.saved_campaign().1.position(usize::MAX).meeting().is_some());
}

#[test]
fn a_battle_begun_on_hexes_stays_saved_until_a_tables_result_is_accepted() {
    use super::campaign::CampaignDesk;
    let mut record = crate::testing::played("banks-retreat", false);
    let met = record.entries().iter().position(|entry| entry.battle.is_some()).unwrap();
    let begun = record.entries()[met].battle.as_ref().unwrap().branch(3, Players::default());
    record.truncate(met);
    record.keep_battle(Some(begun));
    let roster = skedaddle_desk::dots::Contact::of(&record).unwrap().roster();
    let mut screen = Screen::new([1280.0, 1400.0], Launch::CampaignDesk(record, None));
    let mut enter = |roster: &str| {
        screen.app.world_mut().resource_mut::<CampaignDesk>().result.0 = roster.into();
        screen.settle();
        screen.touch("Enter the result");
        screen.saved_campaign().1
    };
    let (a_row_short, _) = roster.trim_end().rsplit_once('\n').unwrap();
    assert_eq!(enter(a_row_short).battle().map(|battle| battle.entries().len()), Some(3));
    let saved = enter(&roster);
    assert!(saved.entries()[met].result.is_some() && saved.entries()[met].battle.is_none());
}
