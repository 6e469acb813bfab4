//! Advice, previews and warnings.

use super::super::advice::Advice;
use super::super::army::Army;
use super::super::boats;
use super::super::selection::Selection;
use super::*;

fn notice(player: &Player) -> &str {
    player.get::<Notice>().0.as_deref().unwrap_or_default()
}

#[test]
fn advice_marks_the_saved_game_as_assisted_for_good_and_lapses_with_its_half() {
    let mut player = Player::flagship(Players::solo(Side::Union, "recruit".into()));
    player.click(hex("1008"));
    player.click(hex("0908"));
    player.send(Command::Advise(true));
    player.until("advice", |player| player.get::<Advice>().given.is_some(), Player::idle);
    assert!(player.get::<Advice>().given.as_ref().unwrap().sentences.len() > 5);
    assert_eq!(player.orders().len(), 1);
    player.press(Action::Undo);
    assert!(player.saved().is_assisted() && player.saved().entries().is_empty());
    assert!(!player.get::<Advice>().is_asked(), "it was for another position");
    player.send(Command::Advise(true));
    player.play_on(Action::Staff);
    assert!(!player.get::<Advice>().is_asked());
    assert_eq!(player.saved().last(), player.position().snapshot());
    player.saved().verify("the save").unwrap();
}

#[test]
fn a_plan_that_is_carried_out_is_put_away_and_a_slow_leader_is_named() {
    let file = ScenarioFile::open("falling-waters", &[]).unwrap();
    let is_slow = |seed| {
        let players = Players::solo(Side::Union, "recruit".into());
        let mut player = Player::new(Launch::play(Record::begin(&file, seed, players)));
        player.press(Action::Choose);
        player.wait();
        player.send(Command::Advise(true));
        player.until("advice", |player| player.get::<Advice>().given.is_some(), Player::idle);
        player.send(Command::FollowAdvice);
        if player.position().decision().is_some() {
            return false;
        }
        assert!(!player.get::<Advice>().is_asked());
        let mut events = player.get::<Battle>().record().events().into_iter().flatten();
        let is_slow =
            events.any(|event| matches!(event, skedaddle_rules::Event::Urged { late: true, .. }));
        assert_eq!(notice(&player).contains("is slow"), is_slow, "{}", notice(&player));
        is_slow
    };
    assert!((1..20).any(is_slow));
}

#[test]
fn an_attack_goes_in_from_the_hex_that_is_chosen() {
    let mut player = lane(CLOSE);
    player.click(hex("0902"));
    player.click(hex("1102"));
    let stands = player.get::<Selection>().preview.as_ref().unwrap().stands().to_vec();
    assert!(stands.len() > 1);
    player.click(stands[1]);
    assert!(player.orders().is_empty());
    player.press(Action::Choose);
    assert_eq!(player.orders()[..2], [&format!("march a {}", stands[1]), "attack a 1102"]);
}

#[test]
fn standing_orders_end_where_they_were_shown_to() {
    for mut player in
        [lane(FAR_APART), yorktown(Players::solo(Side::Confederate, "recruit".into()))]
    {
        player.press(Action::Cancel);
        let side = player.get::<Battle>().viewer();
        let first = player.position().on_map(side).find(|&unit| !player.position()[unit].posted());
        player.send(Command::Select(first.unwrap()));
        player.send(Command::SelectArmy);
        player.send(Command::Leave(Mode::WithEquipment));
        let is_back = |player: &Player| {
            player.position().clock().turn == 2 && player.position().clock().side == side
        };
        player.until("turn 2", is_back, |player| player.play_on(Action::EndTurn));
        let (before, ahead) = (player.position().clone(), player.get::<Army>().ahead.clone());
        assert!(!ahead.0.is_empty());
        player
            .app
            .world_mut()
            .resource_mut::<Battle>()
            .ask(skedaddle_referee::Request::CarryOn)
            .unwrap();
        for unit in before.on_map(side) {
            assert_eq!(player.position()[unit].hex(), ahead.halt(&before, unit));
        }
    }
}

/// A port that lifts 12 points in the three turns, and two divisions of 8 beside it.
fn quay() -> Player {
    let text = "format = 1\nclock.turns = 3\nmap.terrain = '''\n........\n........\n~~~~~~~~'''\nmap.ports = ['0202']\nunits = [\
        { id = 'a', side = 'union', arm = 'infantry', hex = 202, men = 4000, brigades = 4 },\
        { id = 'b', side = 'union', arm = 'infantry', hex = 201, men = 4000, brigades = 4 }]";
    let file = ScenarioFile::read(Source::new("quay", text), &[]).unwrap();
    let mut player = Player::new(Launch::play(Record::begin(
        &file,
        1,
        Players::solo(Side::Union, "recruit".into()),
    )));
    player.press(Action::Choose);
    player
}

#[test]
fn a_unit_is_told_when_it_would_sail_and_warned_before_it_queues_too_late_or_wastes_its_loading() {
    let mut player = quay();
    let embark = |unit| {
        Command::Give(Order::Embark { unit: UnitId(unit), mode: Mode::WithEquipment, hex: None })
    };
    let sent = [(UnitId(0), Mode::WithEquipment)];
    assert_eq!(
        boats::sailings(player.get(), player.get(), skedaddle_rules::SiteId(0), &sent).len(),
        1
    );
    player.send(embark(0));
    player.send(embark(1));
    assert!(notice(&player).starts_with("Too late for a ship") && player.orders().len() == 1);
    player.send(embark(1));
    assert_eq!(player.orders().len(), 2);

    player.play_on(Action::EndTurn);
    player.click(hex("0202"));
    player.click(hex("0402"));
    assert!(
        notice(&player).contains("the 4 of 8 points that it has loaded"),
        "{}",
        notice(&player)
    );
    assert!(player.position()[UnitId(0)].queued());
    player.click(hex("0402"));
    assert!(!player.position()[UnitId(0)].queued());
}

#[test]
fn a_free_retreat_is_taken_unasked_unless_the_player_wants_to_choose() {
    for is_unasked in [true, false] {
        let mut player = lane(CLOSE);
        player.app.world_mut().resource_mut::<Settings>().free_retreat = is_unasked;
        let attack = Order::Attack { units: vec![UnitId(1)], hex: hex("0902") };
        for order in
            [Order::End, Order::March { unit: UnitId(1), to: hex("1002"), forced: false }, attack]
        {
            player.send(Command::Give(order));
            player.wait();
        }
        assert_eq!(player.position().decision().is_none(), is_unasked);
    }
}

#[test]
fn the_summary_tells_of_wagons_taken_and_an_aim_won_and_stays_until_it_is_dismissed() {
    let wagons = "{ id = 'w', side = 'union', arm = 'train', hex = 1002, men = 90 }";
    let aim = "]\nvictory.aims = [{ name = 'Hold the lane', hex = 902, turn = 1, points = 3 }";
    let mut player = lane(&format!("{CLOSE}, {wagons}{aim}"));
    for order in
        [Order::End, Order::Attack { units: vec![UnitId(1)], hex: hex("1002") }, Order::End]
    {
        player.send(Command::Give(order));
        player.wait();
    }
    player.click(hex("0902"));
    let recap = player.get::<Recap>();
    let told = recap.lines.join(" ");
    assert!(told.contains("Wagons taken: w.") && told.contains("You have won an aim"), "{told}");
    assert!(recap.has_news && !recap.is_dismissed);
    player.send(Command::DismissSummary);
    assert!(player.get::<Recap>().is_dismissed);
}
