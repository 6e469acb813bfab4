use bevy::prelude::State;
use skedaddle_chart::{Point, centre};
use skedaddle_files::{Edit, ScenarioFile};
use skedaddle_rules::{Arm, Crossing, LowColumns, Side, Terrain};

use super::balance::{Balance, GAMES, TryBalance};
use super::draft::Work;
use super::file::Save;
use super::retyping::Retyping;
use super::state::Editor;
use super::tool::Tool;
use super::tricks::{Probing, Tricks};
use crate::app::actions::Action;
use crate::app::navigation::{Dialog, Go, Launch, Leaving, Notice, Screen, Unsaved};
use crate::input::{Pointer, Spot, Trace};
use crate::storage::{Files, Folders, Memory};
use crate::testing::{Player, hex};
use crate::transfer::arrivals::Arrival;

#[test]
fn the_sandbox_rules_on_a_retreat_edits_undoes_saves_and_reloads() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("position.toml");
    let units = "units = [{ id = 'a', side = 'union', arm = 'infantry', hex = 102, men = 900 }, { id = 'e', side = 'csa', arm = 'infantry', hex = 101, men = 900 }]";
    std::fs::write(
        &path,
        format!("format = 1 # mine\n{units}\n[map]\nterrain = \"..\\n..\\n..\\n..\"\n"),
    )
    .unwrap();
    let mut player =
        Player::new(Launch::Editor(ScenarioFile::open(&path, &[]).unwrap(), Some(path.clone())));
    let surrenders = |player: &Player| {
        player.get::<Editor>().ruling().unwrap().fates()[0].1 == skedaddle_rules::Fate::Surrenders
    };
    player.click(hex("0101"));
    player.click(hex("0102"));
    assert!(!surrenders(&player));

    player.send(Work::Tool(Tool::Terrain(Terrain::Sea)));
    let stroke = [
        Pointer::Grab(Spot { hex: hex("0103"), unit: None }),
        Pointer::Drag(hex("0202")),
        Pointer::Drop(hex("0202")),
    ];
    for pointer in stroke {
        player.send(pointer);
    }
    assert!(surrenders(&player));
    player.press(Action::Undo);
    assert_eq!(
        player.get::<Editor>().versions.can_undo_and_redo(),
        (false, true),
        "a stroke is one step"
    );
    player.press(Action::Redo);
    player.send(Save::Keep(None));
    let saved = std::fs::read_to_string(&path).unwrap();
    assert!(saved.contains("# mine") && saved.contains(".~\n~."), "{saved}");

    std::fs::write(&path, saved.replace("900", "1234")).unwrap();
    player.until(
        "the reload",
        |player| player.get::<Editor>().file.scenario.formations[0].men.0 == 1234,
        Player::idle,
    );
}

fn blank() -> (Files, Player) {
    let files = Files::new(Memory::default(), Folders::under("nowhere".into()));
    let file = ScenarioFile::blank(8, 6, LowColumns::Odd).unwrap();
    (files.clone(), Player::with_files(files, Launch::Editor(file, None)))
}

fn stroke(player: &mut Player, tool: Tool, from: &str, to: &str) {
    let [from, to] = [from, to].map(hex);
    player.send(Work::Tool(tool));
    player.send(Pointer::Grab(Spot { hex: from, unit: None }));
    player.send(Pointer::Drop(to));
}

#[test]
fn a_battle_is_built_from_nothing_tried_for_balance_and_offered_for_play() {
    let (files, mut player) = blank();
    assert_eq!(player.get::<Editor>().warnings.len(), 3);
    stroke(&mut player, Tool::Terrain(Terrain::Sea), "0801", "0806");
    stroke(&mut player, Tool::Road(true), "0103", "0703");
    stroke(&mut player, Tool::Beach(false), "0701", "0706");
    for (tool, at) in [
        (Tool::Port, "0703"),
        (Tool::Unit(Side::Union, Arm::Infantry), "0303"),
        (Tool::Unit(Side::Confederate, Arm::Cavalry), "0103"),
    ] {
        player.send(Work::Tool(tool));
        player.click(hex(at));
    }
    player.send(Work::Tool(Tool::Water(Crossing::Creek)));
    let map = player.get::<Editor>().position.map().clone();
    let corner = |at| centre(&map, hex(at)) + Point { x: 38.0, y: 0.0 };
    player.send(Trace::Begin(corner("0401")));
    player.send(Trace::End(corner("0404")));
    let editor = player.get::<Editor>();
    let survey = editor.file.scenario.map.survey();
    assert_eq!(
        (survey.roads[0].len(), survey.creeks.len(), editor.file.scenario.map.sites().len()),
        (7, 6, 1)
    );
    assert!(editor.warnings.is_empty(), "{:?}", editor.warnings);

    player.send(TryBalance);
    player.until("the trial", |player| player.get::<Balance>().latest.is_some(), Player::idle);
    let (findings, _) = player.get::<Balance>().latest.as_ref().unwrap();
    assert_eq!(
        (findings.scores.len(), findings.men[0].iter().sum::<u64>()),
        (GAMES, 4000 * GAMES as u64)
    );

    player.send(Save::AndPlay);
    player.idle();
    assert_eq!(*player.get::<State<Screen>>().get(), Screen::Menu);
    assert_eq!(
        files
            .scenario("nowhere/scenarios/untitled-1.toml".as_ref())
            .unwrap()
            .scenario()
            .formations
            .len(),
        2
    );
}

#[test]
fn a_probe_can_be_stopped_and_what_it_finds_is_watched_and_kept() {
    let text = skedaddle_files::Source::built_in("balls-bluff").unwrap();
    let file = ScenarioFile::read(text, &[]).unwrap();
    let mut player = Player::new(Launch::Editor(file.clone(), None));
    player.send(Probing::Begin(10_000));
    assert!(player.get::<Tricks>().progress().is_some());
    player.send(Probing::Stop);
    assert!(player.get::<Tricks>().progress().is_none());

    player.send(Probing::Begin(1));
    player.until("the probe", |player| player.get::<Tricks>().latest.is_some(), Player::idle);
    let (found, _) = player.get::<Tricks>().latest.as_ref().unwrap();
    let (trick, game) = (&found.probe.tricks[0], found.games[0].clone());
    let mut again = skedaddle_rules::Game::new(file.scenario.clone(), trick.seed);
    let commanders = trick.gambit.against_a_veteran(trick.side, trick.seed);
    assert_eq!(game.last().score.total(), skedaddle_ai::play_out(&mut again, commanders, |_| ()));

    let blank = ScenarioFile::blank(8, 6, LowColumns::Odd).unwrap();
    let edited =
        skedaddle_files::Source::new("edited", &format!("# A note.\n{}", file.source().text()));
    let edited = ScenarioFile::read(edited, &[]).unwrap();
    for (file, is_kept) in [(edited, true), (file, true), (blank, false)] {
        player.app.world_mut().resource_mut::<Unsaved>().0 = false;
        player.send(Go::from(Launch::Replay(game.clone(), 0)));
        player.idle();
        assert_eq!(*player.get::<State<Screen>>().get(), Screen::Replay);
        player.send(Go::from(Launch::Editor(file, None)));
        player.idle();
        assert_eq!(player.get::<Tricks>().latest.is_some(), is_kept);
    }
}

#[test]
fn closing_asks_about_unsaved_edits_and_no_other_file_is_written_over() {
    let (files, mut player) = blank();
    files.create("nowhere/scenarios/taken.toml".as_ref()).unwrap();
    player.click(hex("0202"));
    player.send(Go::Quit);
    assert!(
        player.app.should_exit().is_none()
            && *player.get::<State<Dialog>>().get() == Dialog::Unsaved
    );
    player.send(Save::As("taken".into()));
    assert!(player.get::<Notice>().0.as_ref().unwrap().contains("already exists"));

    player.send(Save::Keep(player.get::<Leaving>().0.clone()));
    player.idle();
    assert!(player.app.should_exit().is_some() && files.list(&files.folders.scenarios).len() == 2);
}

#[test]
fn a_roster_a_tiled_map_and_a_picture_are_brought_in_and_the_picture_is_pinned_and_saved() {
    let (files, mut player) = blank();
    let samples =
        std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/samples/imports"));
    player.send(Arrival::OnDisk(
        ["army.csv", "map.png", "ground.tmx"].map(|name| samples.join(name)).into(),
    ));
    player.idle();
    let scenario = player.get::<Editor>().file.scenario.clone();
    assert_eq!((scenario.formations.len(), scenario.map.survey().last), (2, hex("0403")));

    let [from, to] = ["0201", "0302"].map(|at| centre(&scenario.map, hex(at)));
    let pixel = skedaddle_chart::pixel_at(&scenario.map, scenario.underlay.as_ref().unwrap(), from)
        .unwrap();
    player.send(Trace::Begin(from));
    player.send(Trace::End(to));
    player.send(Save::As("mine".into()));
    let saved = files.scenario("nowhere/scenarios/mine.toml".as_ref()).unwrap();
    assert_eq!(saved.scenario().underlay.as_ref().unwrap().pins[0], (hex("0302"), pixel));
}

fn notice(player: &Player) -> &str {
    player.get::<Notice>().0.as_deref().unwrap_or_default()
}

#[test]
fn nothing_is_called_saved_that_is_not() {
    let memory = Memory::default();
    let files = Files::new(memory.clone(), Folders::under("nowhere".into()));
    let file = ScenarioFile::blank(8, 6, LowColumns::Odd).unwrap();
    let mut player = Player::with_files(files.clone(), Launch::Editor(file, None));
    memory.fail(Some("It is full"));
    player.send(Save::Keep(Some(Go::Quit)));
    player.idle();
    assert!(notice(&player).starts_with("Not saved. It is full") && player.get::<Unsaved>().0);
    assert!(player.app.should_exit().is_none());
    memory.fail(None);

    player.send(Work::Edit(Edit::Value("clock.turns".into(), "many".into())));
    player.send(Save::Keep(None));
    assert!(notice(&player).contains("the last entry was refused"), "{}", notice(&player));
    player.send(Save::Keep(None));
    assert!(notice(&player).starts_with("Saved as") && !player.get::<Unsaved>().0);

    let picture = include_bytes!("../../../../../tests/samples/imports/map.png");
    for bytes in [picture.to_vec(), skedaddle_files::seal(picture.to_vec())] {
        let path = "nowhere/scenarios/untitled-1.toml".as_ref();
        player.send(Arrival::Given(vec![("map.png".into(), bytes.clone().into())]));
        player.idle();
        assert!(player.get::<Unsaved>().0);
        player.send(Save::Keep(None));
        assert_eq!(files.scenario(path).unwrap().battle().unwrap().picture().unwrap().1, bytes);
    }
}

#[test]
fn the_text_is_never_stale_and_what_is_typed_there_is_not_lost() {
    let (_, mut player) = blank();
    let retype = |player: &mut Player, old: &str, new: &str| {
        let mut retyping = player.app.world_mut().resource_mut::<Retyping>();
        retyping.text = retyping.text.replace(old, new);
        player.idle();
        player.idle();
    };
    player.send(Work::Edit(Edit::Text("name".into(), "Ford".into())));
    retype(&mut player, "Ford", "Ferry");
    assert_eq!(player.get::<Editor>().file.scenario.name, "Ferry");

    player.send(Save::Keep(None));
    retype(&mut player, "format", "fromat");
    assert!(*player.get::<State<Dialog>>().get() == Dialog::Text && player.get::<Unsaved>().0);
    assert!(player.get::<Retyping>().text.contains("fromat"));

    // A change that comes meanwhile is not replaced unasked.
    let mut editor = player.app.world_mut().resource_mut::<Editor>();
    let changed = editor.file.edited(&Edit::Text("name".into(), "Bridge".into())).unwrap();
    let mut retyping = Retyping::default();
    retyping.load(&*editor);
    retyping.text += "# mine";
    editor.change(changed);
    assert!(!retyping.apply(&mut *editor) && editor.file.scenario.name == "Bridge");
    assert!(retyping.apply(&mut *editor) && editor.file.scenario.name == "Ferry");
}

fn with_one_counter() -> Player {
    let file = ScenarioFile::blank(6, 4, LowColumns::Even).unwrap();
    let file = file.edited(&Edit::Add(Side::Union, Arm::Infantry, hex("0101"))).unwrap();
    Player::new(Launch::Editor(file, None))
}

#[test]
fn a_drag_that_is_refused_where_it_begins_keeps_its_reason_to_its_end() {
    let mut player = with_one_counter();
    player.send(Work::Tool(Tool::Terrain(Terrain::Sea)));
    player.send(Pointer::Grab(Spot { hex: hex("0101"), unit: None }));
    player.send(Pointer::Drag(hex("0102")));
    player.send(Pointer::Drop(hex("0103")));
    assert!(player.get::<Notice>().0.as_ref().unwrap().starts_with("Not done"));
    player.click(hex("0404"));
    assert_eq!(player.get::<Notice>().0, None);
}

#[test]
fn a_second_roster_may_repeat_a_name_and_a_picture_of_another_format_is_named_as_that() {
    let mut player = with_one_counter();
    let mut drop = |name: &str, bytes: &[u8]| {
        player.send(Arrival::Given(vec![(name.into(), bytes.into())]));
        player.idle();
        (player.get::<Notice>().0.clone(), player.get::<Editor>().file.scenario.formations.len())
    };
    assert_eq!(
        drop("a.csv", b"name,side,arm,men,hex\n1st Brigade,Union,infantry,900,0202"),
        (None, 2)
    );
    assert_eq!(
        drop("b.csv", b"name,side,arm,men,hex\n1st Brigade,CSA,infantry,900,0504"),
        (None, 3)
    );
    for (name, bytes, format) in [
        ("map.webp", &b"RIFF0000WEBPVP8 "[..], "WEBP"),
        ("map.png", b"GIF89a", "GIF"),
        ("Map.HEIC", b"?", "HEIC"),
    ] {
        let notice = drop(name, bytes).0.unwrap();
        assert!(notice.contains(&format!("a picture in the {format} format")), "{notice}");
    }
}

#[test]
fn a_campaign_is_drawn_armed_saved_and_offered() {
    use skedaddle_rules::dots::{DotId, FeatureKind};

    use super::country::CampaignEditor;
    use super::tool::Pen;
    let files = Files::new(Memory::default(), Folders::under("nowhere".into()));
    let blank = skedaddle_files::dots::TheatreFile::blank().unwrap();
    let mut player = Player::with_files(files.clone(), Launch::CampaignEditor(blank, None));
    let spot = |player: &Player, dot| player.get::<CampaignEditor>().chart.spot(DotId(dot));
    let (camp, step) = (spot(&player, 0), Point { x: 200.0, y: 30.0 });
    player.send(Trace::Touch(camp + step));
    assert!(
        (spot(&player, 3) - camp - step).length() < 3.0 && (spot(&player, 0) - camp).length() < 3.0
    );
    assert!(player.get::<CampaignEditor>().warnings.iter().any(|words| words.contains("Dot 1")));

    player.send(Work::Pen(Pen::Roads));
    for name in ["Dot 1", "Camp"] {
        player.touch_dot(name);
    }
    player.send(Work::Edit(Edit::Station(Side::Confederate, Arm::Infantry, DotId(3))));
    player.send(Work::Edit(Edit::Station(Side::Union, Arm::Infantry, DotId(0))));
    player.send(Work::Edit(Edit::RenameDot(DotId(3), "Mill".into())));
    player.send(Work::Edit(Edit::RemoveDot(DotId(0))));
    player.send(Work::Undo);
    player.send(Work::Pen(Pen::Scenery(FeatureKind::River)));
    for trace in [Trace::Begin(camp), Trace::Move(camp + step), Trace::End(camp + step * 2.0)] {
        player.send(trace);
    }
    player.send(Save::Keep(None));

    let saved = files.scenario("nowhere/scenarios/a-new-retreat-1.toml".as_ref()).unwrap();
    let theatre = &saved.dots().unwrap().theatre;
    assert_eq!(theatre.country.named("mill"), Ok(DotId(3)));
    assert_eq!(theatre.starts, [DotId(3), DotId(0)]);
    assert_eq!((theatre.country.roads.len(), theatre.country.features[0].through.len()), (3, 3));
}
