//! The pages for a campaign on dots.

use bevy::prelude::Res;
use bevy_egui::egui::Ui;
use skedaddle_files::Edit;
use skedaddle_rules::dots::{DotId, FeatureKind, Theatre};
use skedaddle_rules::{Arm, Men, Side, SiteKind, Terrain};

use super::super::country::CampaignEditor;
use super::super::draft::Work;
use super::super::tool::Pen;
use super::form::{Form, labelled, named};
use super::{SidePanel, counter};
use crate::app::navigation::Dialog;
use crate::app::words::capitalised;
use crate::panels::top_bar::TopBar;
use crate::theme::{button, card, clicks, note, pick, section};

/// Each kind of scenery, with its list in the file and its name.
const SCENERY: [(FeatureKind, &str, &str); 3] = [
    (FeatureKind::River, "rivers", "River"),
    (FeatureKind::Mountains, "mountains", "Mountains"),
    (FeatureKind::Sea, "seas", "Sea"),
];

pub fn top_bar(mut bar: TopBar, editor: Res<CampaignEditor>) {
    bar.show(
        &editor.position,
        editor.position.roll().withdrawing,
        Some(("As text", Dialog::Text)),
        None,
    );
}

pub fn side(panel: SidePanel, editor: Res<CampaignEditor>) {
    panel.show(&*editor, &editor.warnings, editor.versions.can_undo_and_redo(), |ui, form, _| {
        let (theatre, mut pen) = (&*editor.file.theatre, editor.pen);
        pick(
            ui,
            &mut pen,
            [
                (Pen::Campaign, "Campaign"),
                (Pen::Dots, "Dots"),
                (Pen::Roads, "Roads"),
                (Pen::Armies, "Armies"),
            ],
        );
        pick(ui, &mut pen, SCENERY.map(|(kind, _, words)| (Pen::Scenery(kind), words)));
        form.works.extend((pen != editor.pen).then_some(Work::Pen(pen)));
        ui.separator();
        editor.pen.hint().inspect(|hint| note(ui, clicks(ui, hint)));
        match (editor.pen, editor.dot, editor.unit) {
            (Pen::Campaign, ..) => campaign(ui, form, theatre),
            (Pen::Dots, Some(id), _) => dot(ui, form, theatre, id),
            (Pen::Roads, Some(id), _) => roads(ui, form, theatre, id),
            (Pen::Armies, _, Some(unit)) => {
                let place =
                    ("Dot", "dot", theatre.country[theatre.starts[unit.index()]].name.clone());
                counter::keys(ui, form, &theatre.roll, unit, place);
            }
            (Pen::Armies, dot, None) => armies(ui, form, theatre, dot),
            (Pen::Scenery(kind), ..) => scenery(ui, form, theatre, kind),
            _ => {}
        }
    });
}

fn campaign(ui: &mut Ui, form: &mut Form, theatre: &Theatre) {
    let roll = &theatre.roll;
    form.text(ui, "Name", "name", &roll.name, "");
    form.choice(ui, "Withdraws", "withdrawing", roll.withdrawing, &Side::BOTH);
    form.text(
        ui,
        "Begins",
        "start",
        &roll.calendar.start.strftime("%-d %B %Y %H:%M").to_string(),
        "",
    );
    form.number(ui, "Days", "days", Some(roll.calendar.turns / 3), "");
    form.number(ui, "Rations", "rations", Some(theatre.rations), "");
    form.number(ui, "Dot holds", "campaign.brigades", Some(theatre.numbers.brigades), "");
    form.number(ui, "Par", "victory.par", roll.victory.par, "Reckoned from veterans' games");
    form.flag(ui, "Fog of war", "fog", roll.fog);
    form.prose(ui, "In a line", "summary", &roll.briefing.summary);
    for (side, key) in Side::BOTH.into_iter().zip(["briefing.union", "briefing.confederate"]) {
        form.prose(
            ui,
            &format!("To the {side} commander"),
            key,
            &roll.briefing.orders[side as usize],
        );
    }
    form.prose(ui, "What is history", "briefing.history", &roll.briefing.history);
}

fn dot(ui: &mut Ui, form: &mut Form, theatre: &Theatre, id: DotId) {
    use Terrain::{Clear, Hill, Mountain, Swamp, Town, Woods};
    let (dot, side) = (&theatre.country[id], theatre.roll.withdrawing);
    let key = |key: &str| format!("dots.#{}.{key}", id.0 + 1);
    labelled(ui, "Name", |ui| {
        form.field(ui, &key("name"), &dot.name, "", 0, |name| {
            Work::Edit(Edit::RenameDot(id, name))
        });
    });
    let word = side.to_string().to_lowercase();
    let mut flags = vec![
        ("A way off the map", "exit", dot.exit.is_some(), format!("\"{word}\"")),
        ("Stores", "depot", dot.depot.is_some(), format!("\"{word}\"")),
    ];
    if theatre.by_sea() || dot.site.is_some() {
        flags.extend(
            [("A port", "port", SiteKind::Port), ("A beach", "beach", SiteKind::Beach)]
                .map(|(words, key, kind)| (words, key, dot.site == Some(kind), "true".into())),
        );
    }
    for (words, name, mut is_so, value) in flags {
        if ui.checkbox(&mut is_so, words).changed() {
            form.edit(Edit::Value(key(name), if is_so { value } else { String::new() }));
        }
    }
    let mut terrain = dot.terrain;
    let kinds =
        [Clear, Town, Woods, Hill, Mountain, Swamp].map(|kind| (Some(kind), capitalised(kind)));
    if labelled(ui, "Ground", |ui| {
        pick(ui, &mut terrain, [(None, "Any".into())].into_iter().chain(kinds))
    }) {
        form.edit(Edit::Text(
            key("terrain"),
            terrain.map(|kind| kind.to_string()).unwrap_or_default(),
        ));
    }
    if button(ui, "Take it off the map")
        .on_hover_text("Its roads and its units go with it.")
        .clicked()
    {
        form.edit(Edit::RemoveDot(id));
    }
    roads(ui, form, theatre, id);
}

fn roads(ui: &mut Ui, form: &mut Form, Theatre { country, .. }: &Theatre, dot: DotId) {
    for (number, road) in (1..).zip(&country.roads).filter(|(_, road)| road.between.contains(&dot))
    {
        let key = |key: &str| format!("roads.#{number}.{key}");
        let other = road.between[usize::from(road.between[0] == dot)];
        card(ui, |ui| {
            ui.label(format!("The road to {}", country[other].name));
            form.number(ui, "Miles", &key("miles"), Some(road.miles), "");
            form.text(ui, "Name", &key("name"), road.name.as_deref().unwrap_or_default(), "None");
            form.text(
                ui,
                "Bridge",
                &key("bridge"),
                road.bridge.as_deref().unwrap_or_default(),
                "None",
            );
            form.removal(ui, "Take it up", &format!("roads.#{number}"));
        });
    }
}

fn armies(
    ui: &mut Ui,
    form: &mut Form,
    Theatre { roll, country, starts, .. }: &Theatre,
    dot: Option<DotId>,
) {
    for side in Side::BOTH {
        let units = || roll.army(side).filter(|id| dot.is_none_or(|dot| starts[id.index()] == dot));
        let men: Men = units().map(|id| roll[id].men).sum();
        let place = dot.map(|dot| format!(" at {}", country[dot].name)).unwrap_or_default();
        section(ui, format!("{side}{place}: {men} men"));
        ui.horizontal_wrapped(|ui| {
            for id in units() {
                form.works
                    .extend(button(ui, &roll[id].name).clicked().then_some(Work::Select(Some(id))));
            }
        });
        let Some(dot) = dot else { continue };
        ui.horizontal_wrapped(|ui| {
            for (arm, name) in named::<Arm>() {
                if button(ui, &format!("+ {name}")).clicked() {
                    form.edit(Edit::Station(side, arm, dot));
                }
            }
        });
    }
}

fn scenery(ui: &mut Ui, form: &mut Form, theatre: &Theatre, kind: FeatureKind) {
    let Some((_, list, _)) = SCENERY.into_iter().find(|&(own, ..)| own == kind) else { return };
    for (number, feature) in
        (1..).zip(theatre.country.features.iter().filter(|own| own.kind == kind))
    {
        card(ui, |ui| {
            form.text(
                ui,
                "Name",
                &format!("{list}.#{number}.name"),
                feature.name.as_deref().unwrap_or_default(),
                "None",
            );
            form.removal(ui, "Take it off the map", &format!("{list}.#{number}"));
        });
    }
}
