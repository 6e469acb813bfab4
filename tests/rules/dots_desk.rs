//! Posts and results at the desk of a campaign on dots.

use skedaddle_desk::dots::{Contact, Desk, Settled};
use skedaddle_files::dots::{Record, TheatreFile};
use skedaddle_files::{Players, Roster, Source};
use skedaddle_rules::{Men, Side, UnitId};

fn begin(settings: &[&str]) -> Record {
    let settings: Vec<String> = settings.iter().map(|&own| own.into()).collect();
    Record::begin(
        &TheatreFile::open("tests/samples/dots-1.toml", &settings).unwrap(),
        1,
        Players::default(),
    )
}

fn posted(record: &mut Record, desk: &Desk, posts: &[&str]) -> Result<String, String> {
    let posts: Vec<Source> = posts.iter().map(|post| Source::new("post", post)).collect();
    let told = desk.adjudicate(record, &posts).map_err(|problems| problems.to_string())?;
    Ok(told.report_to(record, desk.audience).render(skedaddle_files::Markup::Text))
}

fn orders(post: &str) -> String {
    let mut record = begin(&["campaign.burning=1", "units.horse.dot=Mill"]);
    posted(&mut record, &Desk::default(), &[post]).unwrap();
    record.entries().iter().map(|entry| &*entry.order).collect::<Vec<_>>().join("; ")
}

#[test]
fn a_post_means_the_same_whatever_the_order_of_its_lines() {
    for (lines, given) in [
        (["The army falls back to Mill.", "Skedaddle if trapped."], "march able Mill"),
        (["The army falls back to Mill.", "Able forms the rearguard."], "rearguard able"),
        (["The army marches to Wharf.", "Able embarks without equipment."], "march able Wharf"),
        (["Able follows Baker.", "Baker marches to Church."], "march able Church together"),
    ] {
        for post in [lines.join("\n"), format!("{}\n{}", lines[1], lines[0])] {
            let orders = orders(&post);
            let ables = orders.split("; ").filter(|order| {
                order.starts_with("march able") || order.starts_with("rearguard able")
            });
            assert_eq!(ables.collect::<Vec<_>>(), [given], "{post}");
        }
    }
}

#[test]
fn a_bridge_is_burned_from_the_far_end_by_one_who_has_crossed_it() {
    for post in [
        "Horse marches to Ford and burns the bridge.",
        "Horse marches to Ford.\nHorse burns the Mill bridge.",
    ] {
        assert_eq!(orders(post), "march horse Ford; obstruct horse Mill");
    }
    assert_eq!(
        orders("Horse marches to Gap, burning the bridge."),
        "march horse Ford; obstruct horse Mill; march horse Gap"
    );
}

#[test]
fn a_draft_plays_as_its_post_does() {
    let post = "Able marches to Mill and deploys.\nThe wagons march to Gap by the Gap Road.";
    let draft = Desk::default().draft(&begin(&[]), &[Source::new("post", post)]).unwrap();
    assert_eq!(orders(&draft.text), orders(post));
}

#[test]
fn the_staff_moves_for_a_silent_player_and_nobody_is_told_of_what_he_cannot_see() {
    let mut record =
        begin(&["fog=true", "units.main.dot=Wharf", "units.horse.arrives=9", "campaign.forced=0"]);
    let desk = Desk {
        silent: vec![Side::Confederate],
        audience: Some(Side::Union),
        asks: true,
        ..Desk::default()
    };
    for desk in [&desk, &Desk { silent: Vec::new(), ..desk.clone() }] {
        let mut refusal = |id| {
            posted(&mut record, desk, &[&format!("march {id} Mill")]).unwrap_err().replace(id, "")
        };
        assert_eq!(refusal("main"), refusal("nobody"));
    }
    let report = posted(&mut record, &desk, &["Able holds."]).unwrap();
    assert!(record.entries().iter().any(|entry| entry.staff && entry.order.contains("main")));
    assert!(!report.contains("Main"), "{report}");
}

fn at_a_battle() -> Record {
    let mut record = begin(&[]);
    let desk = Desk { asks: true, ..Desk::default() };
    posted(&mut record, &desk, &["Able holds.", "Van attacks Camp."]).unwrap();
    record
}

#[test]
fn a_waiting_battle_is_fought_only_when_the_umpire_says_how() {
    let mut record = at_a_battle();
    assert!(posted(&mut record, &Desk::default(), &[]).unwrap().contains("Contact: Camp"));
    assert!(
        posted(&mut record, &Desk::default(), &["Able holds."]).unwrap_err().contains("--result")
    );
    posted(&mut record, &Desk { result: Some(Settled::Staffs), ..Desk::default() }, &[]).unwrap();
    assert!(record.entries().last().unwrap().battle.is_some());
}

#[test]
fn a_clubs_result_changes_only_what_it_says() {
    let settle = |rows: &str| {
        let mut record = at_a_battle();
        let settings = Contact::of(&record).unwrap().settings();
        let roster = Roster::from_text(Source::new("result.csv", rows), &settings).unwrap();
        let result = Some(Settled::Table(roster.into(), Some(Side::Confederate)));
        posted(&mut record, &Desk { result, ..Desk::default() }, &[])?;
        let able = record.position(usize::MAX)[UnitId(1)].strength;
        Ok::<_, String>((able.men, able.guns))
    };
    let roster = Contact::of(&at_a_battle()).unwrap().roster();
    assert_eq!(settle(&roster.replace("2010", "1900")), Ok((Men(1900), 4)));
    assert!(settle(&roster.replace("2010", "2011")).unwrap_err().contains("went into the battle"));

    let castings = "name,side,arm,castings\nwagons,union,train,8\nAble,union,infantry,78\nBaker,union,infantry,64\nHorse,union,cavalry,24\nVan,confederate,infantry,112";
    assert_eq!(settle(castings), Ok((Men(1960), 4)));
    assert!(settle(castings.rsplit_once('\n').unwrap().0).unwrap_err().contains("no row for Van"));
}
