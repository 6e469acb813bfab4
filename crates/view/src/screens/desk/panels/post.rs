//! One post: where it is pasted, how each line is read, and the mending of a line.

use bevy_egui::egui::{self, Id, RichText, Ui};
use skedaddle_desk::{Perusal, Perused};
use skedaddle_rules::{Position, Side};

use crate::app::words::{plural, sentence};
use crate::screens::desk::posts::{EVERYONE, Posts, Whose, name};
use crate::screens::desk::umpiring::{Ask, Page, Umpiring};
use crate::theme::fields::{Kind, field};
use crate::theme::{
    self, DANGER, FAINT, GO, INK, WARNING, button, card, clicks, note, primary, strong,
};

pub fn show(ui: &mut Ui, game: &Umpiring, posts: &mut Posts, whose: Whose) -> Option<Ask> {
    let hint = match whose {
        Some(side) => format!("Paste the {side} player's post here, as he wrote it."),
        None => "Your own results, corrections and nicknames, which come first: `lose Kearny 400`, `the Irish are Richardson`.".into(),
    };
    let id = Id::new(("post", whose));
    let room =
        egui::ScrollArea::vertical().id_salt(id).max_height(130.0).min_scrolled_height(130.0);
    room.show(ui, |ui| field(ui, id, Kind::Prose, posts.typed.text_mut(whose), &hint));
    if whose.is_none() {
        ui.label("Real dice, in the order of rolling");
        field(ui, "dice".into(), Kind::Line, &mut posts.typed.dice, "None: the game rolls its own");
        ui.checkbox(&mut posts.typed.asks, "Stop and ask a player for his choices");
    }
    for trouble in &posts.trouble {
        ui.label(strong(sentence(trouble), DANGER));
    }
    let position = &game.position;
    let mut asked = None;
    match position.to_act() {
        Some(side) if position.decision().is_some() => choices(ui, position, posts, side, whose),
        // It is not in the foot, where a second click on the last button would reach it.
        Some(side) if posts.is_blank() => {
            let passes = button(ui, &format!("No new {side} orders"));
            let hint = "Plays that side's half on the orders that stand.";
            asked = passes.on_hover_text(hint).clicked().then_some(Ask::Adjudicate);
        }
        _ => {}
    }

    let mut own: Vec<usize> =
        (0..posts.lines.len()).filter(|&place| posts.lines[place].0 == whose).collect();
    own.sort_by_key(|&place| posts.lines[place].1.perused != Perused::Fault);
    if !own.is_empty() {
        note(ui, clicks(ui, "Click a line to see it alone on the map, or to mend it."));
    }
    for place in own {
        ui.push_id(place, |ui| card(ui, |ui| line(ui, posts, place)));
    }
    asked
}

fn choices(ui: &mut Ui, position: &Position, posts: &mut Posts, side: Side, whose: Whose) {
    const MOST: usize = 8;
    let words = format!(
        "Play waits for the {side} player's choice, which his report lists. Other orders wait behind it."
    );
    ui.colored_label(WARNING, words);
    if whose == Some(side) && posts.typed.text(whose).trim().is_empty() {
        ui.horizontal_wrapped(|ui| {
            for answer in position.answers().iter().take(MOST) {
                let answer = answer.write(position.scenario());
                if button(ui, &answer).on_hover_text(&answer).clicked() {
                    *posts.typed.text_mut(whose) = answer;
                }
            }
        });
    }
}

fn line(ui: &mut Ui, posts: &mut Posts, place: usize) {
    let (whose, Perusal { line, typed, says, perused, .. }) = posts.lines[place].clone();
    let is_lit = posts.lit == Some(place);
    let entry = theme::entry(ui, |ui| {
        let colour = if perused == Perused::PassedOver { FAINT } else { INK };
        let quoted = RichText::new(format!("\u{201c}{typed}\u{201d}")).color(colour);
        ui.add(egui::Label::new(quoted).wrap().selectable(false));
        let says = match perused {
            Perused::Read(_) => strong(&says, GO),
            Perused::PassedOver => {
                RichText::new(format!("Passed over as {says}.")).small().color(FAINT)
            }
            Perused::Fault => strong(format!("Line {line}: {says}."), DANGER),
        };
        ui.add(egui::Label::new(says).wrap().selectable(false));
    });
    if entry.clicked() {
        posts.lit = (!is_lit).then_some(place);
        let old = posts.typed.line(whose, line).filter(|_| !is_lit);
        posts.mending = old.map(String::from);
    }
    let Some(new) = posts.mending.as_mut().filter(|_| is_lit) else { return };
    field(ui, "mending".into(), Kind::Prose, new, "");
    let mended = ui.horizontal_wrapped(|ui| {
        let reread = button(ui, "Read it again").clicked().then(|| new.clone());
        let cuts = new.contains(&typed) && button(ui, "Take it out").clicked();
        reread.or(cuts.then(|| new.replacen(&typed, "", 1)))
    });
    if let Some(new) = mended.inner {
        posts.typed.set_line(whose, line, &new);
        (posts.mending, posts.lit) = (None, None);
    }
}

pub fn foot(ui: &mut Ui, game: &Umpiring, posts: &Posts) -> Option<Ask> {
    if let Some(whose) = EVERYONE.into_iter().find(|&whose| posts.faults(whose) > 0) {
        let words = format!("{}: {} to mend", name(whose), plural(posts.faults(whose), "line"));
        return primary(ui, &words, "", DANGER).clicked().then_some(Ask::Open(Page::Post(whose)));
    }
    if !posts.trouble.is_empty() {
        let pressed = primary(ui, "Something is to be mended", "", DANGER).clicked();
        return pressed.then_some(Ask::Open(Page::Post(None)));
    }
    let position = &game.position;
    let writers = posts.typed.writers(position);
    let words = match writers[..] {
        _ if position.decision().is_some() => "Adjudicate".into(),
        _ if posts.is_blank() => return None,
        [] => "Make the umpire's corrections".into(),
        [side] => format!("Adjudicate the {side} half"),
        _ => "Adjudicate both halves".into(),
    };
    let silent = writers.iter().find(|&&side| posts.typed.text(Some(side)).trim().is_empty());
    if let Some(side) = silent.filter(|_| !theme::is_compact(ui)) {
        note(
            ui,
            format!("There is no {side} post, so that side only follows the orders that stand."),
        );
    }
    primary(ui, &words, "", GO).clicked().then_some(Ask::Adjudicate)
}
