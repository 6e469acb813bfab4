//! What comes with the orders in a post: talk, quotes, corrections, tables and nicknames.

use skedaddle_desk::{Desk, Perused};
use skedaddle_files::{Record, ScenarioFile, Source, built_in};
use skedaddle_rules::Side;

use crate::posts::{flagship, read};

const KEARNY: &str = "Kearny: march to Malvern Hill (1111)";

#[test]
fn all_that_is_no_order_is_passed_over_and_shown() {
    for (post, shown) in [
        ("Sorry this is late, the kids were ill.\nKearny to Malvern Hill", "Sorry this is late"),
        ("Kearny to Malvern Hill\n--\nBob, your obedient servant", "Bob"),
        (
            "[quote=Umpire]Hooker marches to Shirley.[/quote]\nKearny to Malvern Hill",
            "Hooker marches",
        ),
        ("Umpire wrote:\n> Hooker marches to Shirley.\nKearny to Malvern Hill", "Hooker marches"),
        ("~~Hooker to Shirley~~\nKearny to Malvern Hill", "Hooker to Shirley"),
        ("Kearny to [s]Shirley[/s] Malvern Hill", "Shirley"),
    ] {
        let mut record = flagship();
        let run = Desk::default().adjudicate(&mut record, &[Source::new("post", post)]);
        let json = run.unwrap_or_else(|problems| panic!("{problems}")).json(&record, None);
        assert_eq!(json["read"].as_array().unwrap().len(), 1, "{post}");
        assert_eq!(json["read"][0]["meaning"], KEARNY, "{post}");
        assert!(json["passed_over"].to_string().contains(shown), "{post}: {}", json["passed_over"]);
    }
}

#[test]
fn an_order_is_found_in_any_usual_layout() {
    for post in [
        "Kearny - Malvern Hill",
        "| Unit | Order |\n|---|---|\n| Kearny | Malvern Hill |",
        "[table][tr][td]Kearny[/td][td]march to Malvern Hill[/td][/tr][/table]",
        "1. Kearny is tired. He marches to Malvern Hill.",
        "Kearny to Shirley\nEDIT: Kearny to Malvern Hill instead",
    ] {
        let mut record = flagship();
        read(&mut record, post).unwrap_or_else(|cause| panic!("{post}: {cause}"));
        let mut plain = flagship();
        read(&mut plain, "Kearny to Malvern Hill").unwrap();
        assert_eq!(record.last(), plain.last(), "{post}");
    }
}

#[test]
fn the_stop_that_ends_a_name_ends_no_sentence() {
    let file = ScenarioFile::open("balls-bluff", &[]).unwrap();
    let mut record = Record::begin(&file, 1, <_>::default());
    let lines = read(&mut record, "8th Va. follows 18th Miss. 17th Miss. holds. Jenifer holds.");
    assert_eq!(lines.unwrap().len(), 3);
}

#[test]
fn a_general_who_takes_his_corps_takes_all_of_it() {
    let whole = read(&mut flagship(), "III Corps to Shirley");
    for post in
        ["Kearny marches with his whole corps to Shirley", "Kearny takes his corps to Shirley"]
    {
        assert_eq!(read(&mut flagship(), post), whole, "{post}");
    }
}

#[test]
fn tomorrow_is_never_today() {
    for (when, time) in [
        ("tomorrow", "6 am"),
        ("tomorrow at dawn", "6 am"),
        ("tomorrow at noon", "noon"),
        ("at noon tomorrow", "noon"),
    ] {
        for post in [format!("Kearny to Shirley {when}"), format!("{when}, Kearny to Shirley")] {
            let line = read(&mut flagship(), &post).unwrap().concat();
            assert!(
                line.contains("wait until turn 12")
                    && line.contains(&format!("({time}), then march")),
                "{line}"
            );
        }
    }
    let file = ScenarioFile::open("balls-bluff", &[]).unwrap();
    let refusal = read(&mut Record::begin(&file, 1, <_>::default()), "Jenifer to 0902 tomorrow");
    assert!(refusal.unwrap_err().contains("the game is over before"));
}

#[test]
fn a_ban_on_the_army_does_not_claim_one_who_is_to_attack() {
    let lines = read(&mut flagship(), "McCall attacks Longstreet\nNobody else attacks").unwrap();
    assert!(lines[1].contains("not McCall"), "{lines:?}");
}

#[test]
fn talk_between_two_posts_is_for_the_umpire_alone() {
    let post =
        "Hi from Bob\nKearny holds\nMy ambush is nearly ready.\nConfederate orders:\nHuger holds";
    let mut record = flagship();
    let run = Desk::default().adjudicate(&mut record, &[Source::new("both", post)]).unwrap();
    let talk = |side| run.json(&record, side)["passed_over"].to_string();
    assert!(talk(None).contains("ambush") && talk(Some(Side::Union)).contains("Bob"));
    assert!(Side::BOTH.into_iter().all(|side| !talk(Some(side)).contains("ambush")));
}

#[test]
fn a_verb_may_come_before_its_units() {
    for (post, same) in [
        ("Embark Peck at the port", "Peck embarks at the port"),
        ("Post Peck", "Peck takes post"),
        ("Hold Peck and Couch", "Peck and Couch hold"),
    ] {
        assert_eq!(read(&mut flagship(), post), Ok(read(&mut flagship(), same).unwrap()));
    }
}

#[test]
fn to_wait_for_others_to_pass_is_not_to_wait_for_them_to_arrive() {
    let lines =
        read(&mut flagship(), "Averell waits for Couch to pass and then marches to Shirley");
    assert!(lines.unwrap()[0].contains("until Couch has passed"));
}

#[test]
fn a_refusal_names_the_word_at_fault() {
    for (post, word) in [
        ("Kearny sashays to Malvern Hill", "sashays"),
        ("Kearny to Malvurn Ridge", "Malvurn"),
        ("Kearny gets across the Quaker Road", "Quaker Road"),
        ("Old Phil to Malvern Hill", "Old Phil"),
    ] {
        let refusal = read(&mut flagship(), post).unwrap_err();
        assert!(refusal.lines().next().unwrap().contains(word), "{refusal}");
    }
}

#[test]
fn a_nickname_is_kept_in_the_record_for_its_own_side() {
    let mut record = flagship();
    read(&mut record, "Old Phil is Kearny\nHooker holds\nend").unwrap();
    assert!(read(&mut record.clone(), "Longstreet attacks Old Phil").is_err());
    read(&mut record, "end").unwrap();
    let mut bytes = Vec::new();
    record.write(&mut bytes).unwrap();
    let mut stored = Record::read("stored", &bytes[..]).unwrap();
    assert_eq!(read(&mut stored, "Old Phil to Malvern Hill"), Ok(vec![KEARNY.into()]));
}

#[test]
fn a_draft_plays_as_the_lines_that_were_understood() {
    let good = "Hi all,\nKearny to Malvern Hill\nHooker follows Kearny\nIf pressed, McCall falls back to Glendale\nV Corps to Shirley";
    let post = Source::new("post", &format!("{good}\nSlocum sashays to Glendale"));
    let draft = Desk::default().draft(&flagship(), &[post]);
    assert_eq!(draft.marked, 1);
    assert!(draft.text.contains("# ? Slocum sashays to Glendale"), "{}", draft.text);
    let [drafted, direct] = [&*draft.text, good].map(|text| {
        let mut record = flagship();
        read(&mut record, &format!("{text}\nend")).unwrap();
        (record.last().clone(), record.standing(usize::MAX))
    });
    assert_eq!(drafted, direct);
}

#[test]
fn a_post_is_its_writers_whatever_it_names() {
    let desk = Desk { writers: vec![Side::Union], ..Desk::default() };
    let faults = |post: &str| {
        let lines = desk.peruse(&flagship(), &[Source::new("post", post)]).into_iter();
        lines
            .filter(|line| line.perused == Perused::Fault)
            .map(|line| line.line)
            .collect::<Vec<_>>()
    };
    assert_eq!(faults("Kearny holds\nLongstreet to Glendale"), [2]);
    assert_eq!(faults("lose longstreet 400"), [1]);
    assert_eq!(faults("Kearny holds"), [0; 0]);
}

#[test]
fn every_road_that_a_built_in_map_labels_can_be_named() {
    for name in built_in() {
        let scenario = ScenarioFile::open(name, &[]).unwrap().scenario;
        let roads = scenario.map.named_roads();
        let labels = scenario.map.survey().labels.iter().map(|label| &label.text);
        for label in
            labels.filter(|text| ["Road", "Pike", "pike"].iter().any(|end| text.ends_with(end)))
        {
            assert!(
                roads.iter().any(|road| road.name == *label && road.hexes.len() > 3),
                "{name}: {label}"
            );
        }
    }
}
