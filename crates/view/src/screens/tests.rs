//! Every screen at the sizes of telephones, used by touch alone.

use bevy::prelude::NextState;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use skedaddle_coach::Puzzle;
use skedaddle_files::{Players, Record, ScenarioFile};
use skedaddle_rules::{Decision, Side};

use super::battle::Battle;
use crate::app::actions::Action;
use crate::app::navigation::{Dialog, Go, Launch};
use crate::app::settings::Settings;
use crate::testing::{Player, Screen, fought, hex};
use crate::theme::FINGER;

const UPRIGHT: [f32; 2] = [360.0, 640.0];
const PHONES: [[f32; 2]; 3] = [UPRIGHT, [390.0, 844.0], [740.0, 360.0]];

/// All that shows is large enough, and no words but a table's run off the side.
#[track_caller]
fn fits(screen: &mut Screen, has_table: bool) {
    screen.settle();
    for text in screen.texts() {
        assert!(text.size >= 14.0, "{text:?}");
        assert!(has_table || text.seen.width() > text.place.width() - 2.0, "{text:?}");
    }
    for target in screen.targets() {
        let words = screen.texts().iter().find(|text| target.contains(text.place.center()));
        assert!(target.size().min_elem() > FINGER - 0.6, "{target:?} {words:?}");
    }
}

fn open(screen: &mut Screen, dialog: Dialog) {
    screen.app.world_mut().resource_mut::<NextState<Dialog>>().set(dialog);
    screen.settle();
}

fn solo(name: &str, side: Side) -> Launch {
    let file = ScenarioFile::open(name, &[]).unwrap();
    Launch::play(Record::begin(&file, 7, Players::solo(side, "veteran".into())))
}

#[test]
fn the_menu_fits() {
    for size in PHONES {
        let mut screen = Screen::new(size, Launch::Menu);
        for page in ["Lessons", "Puzzles", "Battle of the day"] {
            fits(&mut screen, false);
            screen.touch(page);
            fits(&mut screen, false);
            screen.touch("\u{2190}");
        }
        for (sheet, has_table) in [("Settings", false), ("Rules", true)] {
            screen.touch(sheet);
            fits(&mut screen, has_table);
            screen.touch("Close");
        }
        screen.touch("Play next: lesson 1");
        fits(&mut screen, false);
        assert!(screen.shows("Tap 1st Div."));
    }
}

#[test]
fn a_battle_fits_and_leaves_the_board_most_of_the_screen() {
    for size in PHONES {
        let mut screen = Screen::new(size, solo("change-of-base", Side::Union));
        fits(&mut screen, false);
        screen.touch("To the field");
        screen.wait();
        fits(&mut screen, false);
        assert!(
            screen.board().area() > size[0] * size[1] * if size[0] < size[1] { 0.8 } else { 0.45 }
        );
        for sheet in ["Menu", "Staff"] {
            screen.touch(sheet);
            fits(&mut screen, false);
            screen.touch("Close");
        }
        for at in ["1008", "0708"] {
            screen.click(hex(at));
            fits(&mut screen, false);
        }
        screen.touch("Attack");
        assert!(screen.orders().contains(&"attack mccall 0708"), "{:?}", screen.orders());
    }
}

#[test]
fn the_desk_fits() {
    let file = ScenarioFile::open("change-of-base", &[]).unwrap();
    for size in PHONES {
        let game = Record::begin(&file, 7, Players::default());
        let mut screen = Screen::new(size, Launch::Desk(game, None));
        fits(&mut screen, false);
        screen.touch("Reports");
        fits(&mut screen, false);
        let roster = include_bytes!("../../../../tests/samples/roster.csv");
        screen.send(Go::from(Launch::Roster("club.csv".into(), roster[..].into())));
        fits(&mut screen, false);
        screen.touch("Evacuation");
        fits(&mut screen, false);
    }
}

#[test]
fn an_intention_is_given_by_a_click_or_in_words() {
    let mut screen = Screen::new([1280.0, 1400.0], solo("change-of-base", Side::Union));
    screen.touch("To the field");
    screen.wait();
    screen.click(hex("1008"));
    screen.settle();
    screen.touch("Intentions");
    screen.touch("Support");
    screen.click(hex("0708"));
    screen.settle();
    assert!(screen.shows("no friend there"));
    screen.touch("Delay");
    screen.click(hex("1111"));
    screen.settle();
    assert!(screen.shows("Standing order: delay"));
    let say = |screen: &mut Screen, words: &str| {
        screen.send(super::battle::Command::Say(words.into()));
        screen.settle();
    };
    say(&mut screen, "sashay to Shirley");
    assert!(screen.shows("sashay"));
    say(&mut screen, "if pressed, fall back to Shirley");
    assert!(screen.shows("Whenever"));
}

#[test]
fn an_order_in_words_can_be_undone_and_is_not_shown_to_the_other_player() {
    let file = ScenarioFile::open("change-of-base", &["fog=true".into()]).unwrap();
    let mut screen =
        Screen::new([1280.0, 1400.0], Launch::play(Record::begin(&file, 7, Players::default())));
    let seat = |screen: &mut Screen, side, at| {
        let is_seated = |player: &Player| {
            let battle = player.get::<Battle>();
            battle.has_say() && battle.viewer() == side
        };
        screen.until("his half", is_seated, |player| {
            let is_curtained = player.get::<Battle>().is_curtained();
            player.press(if is_curtained { Action::Choose } else { Action::EndTurn });
        });
        screen.settle();
        open(screen, Dialog::None);
        screen.wait();
        screen.click(hex(at));
        screen.settle();
    };
    let answers =
        |screen: &Screen| screen.get::<Battle>().truth().standing(usize::MAX).answers.len();
    seat(&mut screen, Side::Union, "1008");
    screen.touch("Intentions");
    let hint = screen.texts().iter().find(|text| text.words.starts_with("If pressed, fall"));
    screen.touch_at(hint.unwrap().seen.center());
    screen.frame(vec![bevy_egui::egui::Event::Text("if attacked, retreat toward Shirley".into())]);
    screen.settle();
    screen.touch("Give the order");
    assert!(answers(&screen) > 0);
    screen.touch("Undo");
    assert_eq!(answers(&screen), 0);
    seat(&mut screen, Side::Confederate, "0708");
    assert!(screen.shows("To contact") && !screen.shows("retreat toward Shirley"));
}

#[test]
fn a_retreat_a_report_and_a_replay_fit() {
    let record = fought("change-of-base", Players::solo(Side::Union, "veteran".into()));
    let retreats = |&entries: &usize| {
        let position = record.position(entries);
        matches!(position.decision(), Some(Decision::Retreat(_)))
            && position.to_act() == Some(Side::Union)
    };
    let moment = (0..record.entries().len()).find(retreats).unwrap();
    for size in PHONES {
        let mut screen = Screen::new(size, Launch::Menu);
        screen.app.world_mut().resource_mut::<Settings>().free_retreat = false;
        screen.send(Go::from(Launch::play(record.branch(moment, record.players().clone()))));
        fits(&mut screen, false);
        screen.touch("Take this route");
        assert!(screen.get::<Battle>().truth().entries().len() > moment);

        screen.send(Go::from(Launch::Replay(record.clone(), moment)));
        fits(&mut screen, false);
        open(&mut screen, Dialog::Export);
        fits(&mut screen, false);
        open(&mut screen, Dialog::Report);
        for (tab, has_table) in [("The score", false), ("Each unit", true)] {
            screen.touch(tab);
            fits(&mut screen, has_table);
        }
    }
}

#[test]
fn each_fight_s_dispatch_opens_out_by_itself_and_closes_again() {
    let record = fought("change-of-base", Players::solo(Side::Union, "veteran".into()));
    let fourth = (0..record.entries().len())
        .find(|&entries| record.snapshot(entries).clock.turn == 4)
        .unwrap();
    let game = record.branch(fourth - 1, record.players().clone());
    let mut screen = Screen::new([1280.0, 2000.0], Launch::play(game));
    screen.wait();
    screen.settle();
    screen.touch("Dispatches");
    let marked = |screen: &Screen, sign: char| {
        let texts = screen.texts().iter().filter(|text| text.words.starts_with(sign));
        texts.map(|text| text.seen.center()).collect::<Vec<_>>()
    };
    let (fights, closed) = (marked(&screen, '\u{25b6}'), screen.texts().len());
    assert!(fights.len() > 1);
    for fight in fights {
        screen.touch_at(fight);
        assert!(marked(&screen, '\u{25bc}').len() == 1 && screen.texts().len() > closed);
        screen.touch_at(fight);
        assert_eq!(screen.texts().len(), closed);
    }
}

#[test]
fn buttons_pressed_at_random_always_leave_something_to_press() {
    let record = fought("balls-bluff", Players::solo(Side::Union, "recruit".into()));
    let middle = record.entries().len() / 2;
    for seed in 0..6 {
        let launch = match seed % 3 {
            0 => Launch::play(record.branch(middle, record.players().clone())),
            1 => Launch::Replay(record.clone(), middle),
            _ => Launch::Menu,
        };
        let mut screen = Screen::new([UPRIGHT, [1280.0, 720.0]][seed as usize % 2], launch);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        for _ in 0..30 {
            let target = screen.targets().choose(&mut rng).copied();
            screen.touch_at(target.unwrap_or_else(|| panic!("seed {seed}")).center());
        }
    }
}

#[test]
fn a_desktop_gives_the_board_three_quarters_of_its_width() {
    let screen = Screen::new([1280.0, 720.0], solo("change-of-base", Side::Union));
    assert!(screen.board().width() >= 950.0);
}

#[test]
fn a_beaten_player_is_shown_his_worst_half_and_tries_again_from_it() {
    let mut screen = Screen::new(UPRIGHT, solo("balls-bluff", Side::Union));
    screen.touch("To the field");
    screen.wait();
    screen.until("the end", Player::is_over, |player| player.play_on(Action::EndTurn));
    screen.wait_for("Show on the map");
    fits(&mut screen, false);
    screen.touch("Show on the map");
    fits(&mut screen, false);
    let review = screen.get::<crate::playback::review::Reviewing>().review.clone().unwrap();
    assert!(screen.shows(&review.halves[0].heading()));
    screen.touch("Try again from here");
    let game = screen.get::<Battle>().truth();
    assert_eq!(game.entries().len(), review.halves[0].start);
    assert!(game.is_assisted() && game.seed() != 7);
    screen.wait_for("Carry it out");
}

#[test]
fn a_puzzle_that_is_failed_offers_its_solution_and_one_that_is_solved_is_marked() {
    let puzzle = &Puzzle::all()[0];
    let mut screen = Screen::new(UPRIGHT, Launch::play(puzzle.begin(1)));
    let finish = |screen: &mut Screen| {
        screen.until("the end", Player::is_over, |player| player.play_on(Action::EndTurn));
        screen.settle();
    };
    screen.touch("To the field");
    finish(&mut screen);
    fits(&mut screen, false);
    assert!(screen.get::<Settings>().progress.puzzles.is_empty());
    screen.touch("Show the solution");
    screen.wait_for("Have ");
    screen.touch("Carry it out");
    screen.wait();
    finish(&mut screen);
    assert_eq!(Settings::load(screen.get()).0.progress.puzzles.get(&puzzle.name), Some(&false));
    screen.touch("Next puzzle");
    assert!(screen.shows(&Puzzle::all()[1].name));
}

#[test]
fn the_first_result_in_the_battle_of_the_day_is_kept_with_a_line_to_share() {
    let date = jiff::civil::date(2027, 1, 31);
    let mut screen = Screen::new(UPRIGHT, Launch::Menu);
    let mut lines = Vec::new();
    for key in [Action::Staff, Action::EndTurn] {
        screen.send(Go::Day(date));
        screen.wait_for("Begin");
        screen.touch("Begin");
        screen.touch("To the field");
        screen.wait();
        assert_eq!(screen.get::<Battle>().truth().seed(), 20_270_131);
        screen.until("the end", Player::is_over, |player| player.play_on(key));
        screen.wait_for("Skedaddle, 31 January 2027");
        lines.push(Settings::load(screen.get()).0.progress.days[&date].line(date, None));
    }
    assert_eq!(lines[0], lines[1]);
}

#[test]
fn a_campaign_on_dots_fits_on_every_screen() {
    use crate::testing::{campaign, played};
    let record = played("banks-retreat", false);
    let met = (0..record.entries().len())
        .find(|&entries| record.position(entries).meeting().is_some())
        .unwrap();
    let players = || Players::solo(Side::Union, "veteran".into());
    for size in PHONES {
        let mut screen =
            Screen::new(size, Launch::play(campaign("banks-retreat", false, players())));
        fits(&mut screen, false);
        screen.touch("To the map");
        fits(&mut screen, false);
        for dot in ["Strasburg", "Winchester"] {
            screen.touch_dot(dot);
            fits(&mut screen, false);
        }
        screen.touch("March");
        assert!(screen.saved_campaign().1.entries().len() > 1);

        let mut at_a_battle = record.clone().played_by(players());
        at_a_battle.truncate(met);
        screen.send(Go::from(Launch::play(at_a_battle)));
        fits(&mut screen, false);
        assert!(screen.shows("Fight it"));
        screen.send(Go::from(Launch::Chronicle(record.clone(), met, None)));
        for dialog in [Dialog::None, Dialog::Export, Dialog::Report] {
            open(&mut screen, dialog);
            fits(&mut screen, false);
        }
        for launch in [
            Launch::CampaignEditor(record.file().clone(), None),
            Launch::CampaignDesk(record.clone(), None),
        ] {
            screen.send(Go::from(launch));
            fits(&mut screen, false);
        }
    }
}
