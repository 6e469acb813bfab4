//! The list of pages, and which of them is open. A small screen shows one or the other.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Align2, Frame, Layout, RichText, Ui, vec2};
use jiff::civil::Date;
use skedaddle_coach::Puzzle;
use skedaddle_files::fresh_seed;

use super::friends::Friends;
use super::library::{Library, resume};
use super::setup::Setup;
use super::suggestion::Suggestion;
use crate::app::honours::grade;
use crate::app::navigation::{Dialog, Go, Launch};
use crate::app::settings::Settings;
use crate::app::system::today;
use crate::panels::briefing::describe;
use crate::storage::Files;
use crate::theme::{self, Canvas, DANGER, DIM, GO, GOLD, PAPER, Shape, button, primary, strong};

#[derive(Resource, Debug, Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Battle(usize),
    /// A built-in campaign on dots.
    Retreat(usize),
    Random,
    Day(Date),
    Puzzles,
    /// A scenario that the player has opened.
    Brought,
    /// One of those in his folder.
    Own(usize),
    Editor,
    Desk,
    Lessons,
    Friends,
    Games,
}

impl Page {
    /// Whether it offers something to play.
    pub fn is_battle(self) -> bool {
        !matches!(
            self,
            Self::Lessons | Self::Puzzles | Self::Editor | Self::Desk | Self::Friends | Self::Games
        )
    }
}

/// Whether a small screen shows the page, and not the list.
#[derive(Resource)]
pub struct Turned(pub bool);

/// Fills the rest of the window with a page.
pub fn page(canvas: &mut Canvas, contents: impl FnOnce(&mut Ui)) {
    if canvas.free().width() < 1.0 {
        return;
    }
    let margin = if Shape::of(canvas.context()).is_compact() { 10 } else { 26 };
    let frame = Frame::new().fill(theme::PANEL).inner_margin(margin);
    canvas.dock("page", |ui| _ = egui::CentralPanel::default().frame(frame).show(ui, contents));
}

pub fn heading(ui: &mut Ui, words: &str) {
    ui.label(RichText::new(words).font(theme::serif(if theme::is_compact(ui) {
        28.0
    } else {
        36.0
    })));
}

/// A page's heading and body, which scroll together.
pub fn scrolling(ui: &mut Ui, words: &str, body: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical().id_salt(words).auto_shrink(false).show(ui, |ui| {
        heading(ui, words);
        body(ui);
    });
}

pub fn show(
    mut canvas: Canvas,
    library: Res<Library>,
    setup: Res<Setup>,
    settings: Res<Settings>,
    files: Res<Files>,
    friends: Res<Friends>,
    mut open: ResMut<Page>,
    mut turned: ResMut<Turned>,
    mut dialog: ResMut<NextState<Dialog>>,
    mut go: MessageWriter<Go>,
) {
    let is_compact = Shape::of(canvas.context()).is_compact();
    if is_compact && turned.0 {
        let bar =
            egui::Panel::top("back").exact_size(46.0).resizable(false).frame(theme::dark_bar());
        return canvas.dock("back", |ui| {
            bar.show(ui, |ui| {
                theme::on_dark(ui);
                turned.0 = !ui.horizontal_centered(|ui| ui.button("\u{2190} Menu").clicked()).inner;
            });
        });
    }
    let width = if is_compact { canvas.free().width() } else { 280.0 };
    let panel =
        egui::Panel::left("menu").exact_size(width).resizable(false).show_separator_line(false);
    canvas.dock("menu", |ui| {
        panel
            .frame(
                theme::dark_bar()
                    .inner_margin(egui::Margin::symmetric(20, if is_compact { 6 } else { 16 })),
            )
            .show(ui, |ui| {
                theme::on_dark(ui);
                let foot =
                    egui::Panel::bottom("menu foot").resizable(false).show_separator_line(false);
                foot.frame(Frame::new())
                    .show(ui, |ui| ui.horizontal(|ui| ways_out(ui, &files, &mut dialog, &mut go)));
                egui::ScrollArea::vertical().show(ui, |ui| {
                    ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                        let suggested = head(ui, &library, &settings, &mut go);
                        let lit = Some(*open).filter(|_| !is_compact);
                        if let Some(page) =
                            list(ui, &library, &setup, &settings, &friends, lit).or(suggested)
                        {
                            (*open, turned.0) = (page, true);
                        }
                    });
                });
            });
    });
}

/// The title, the game to go on with, and what to play next. It gives a page that is asked for.
fn head(
    ui: &mut Ui,
    library: &Library,
    settings: &Settings,
    go: &mut MessageWriter<Go>,
) -> Option<Page> {
    ui.label(RichText::new("Skedaddle").font(theme::serif(50.0)));
    ui.label(
        RichText::new("The fighting withdrawal, 1861\u{2013}65")
            .font(theme::serif(16.0))
            .color(GOLD),
    );
    ui.add_space(8.0);
    let unfinished = library.unfinished();
    if let Some((path, record)) = unfinished {
        go.write_batch(primary(ui, "Continue", "", GO).clicked().then(|| resume(path, record)));
        ui.label(
            RichText::new(format!("{}. {}.", record.scenario().name, describe(record)))
                .small()
                .color(DIM),
        );
    }
    let suggestion = Suggestion::of(library, settings, today())?;
    let words = format!("Play next: {}", suggestion.words(library));
    let is_taken =
        primary(ui, &words, "", if unfinished.is_some() { theme::TRACK } else { GO }).clicked();
    ui.add_space(4.0);
    match Some(suggestion).filter(|_| is_taken)? {
        Suggestion::Battle(number) => return Some(Page::Battle(number)),
        Suggestion::Day => return Some(Page::Day(today())),
        Suggestion::Lesson(number) => go.write(Go::Lesson(number)),
        Suggestion::Puzzle(number) => {
            go.write(Launch::play(Puzzle::all()[number].begin(fresh_seed())).into())
        }
    };
    None
}

/// Each page, with how far the player has got there. It gives the one that is clicked.
fn list(
    ui: &mut Ui,
    library: &Library,
    setup: &Setup,
    settings: &Settings,
    friends: &Friends,
    lit: Option<Page>,
) -> Option<Page> {
    let progress = &settings.progress;
    let lessons =
        library.lessons.iter().filter(|(lesson, _)| progress.lessons.contains(&lesson.title));
    let puzzles = Puzzle::all().iter().filter(|puzzle| progress.puzzles.contains_key(&puzzle.name));
    let mut pages = vec![
        ("Lessons", Page::Lessons, format!("{} of {}", lessons.count(), library.lessons.len())),
        ("Puzzles", Page::Puzzles, format!("{} of {}", puzzles.count(), Puzzle::all().len())),
        (
            "Battle of the day",
            Page::Day(today()),
            progress.days.get(&today()).map(|day| day.letter()).into_iter().collect(),
        ),
    ];
    pages.extend(library.battles.iter().enumerate().map(|(number, file)| {
        let name = if file.campaign().is_some() { "The campaign" } else { &file.scenario.name };
        let best = settings.best.iter().filter(|best| best.battle == name);
        (
            name,
            Page::Battle(number),
            best.map(|best| grade(best.margin, best.drawn).0).min().into_iter().collect(),
        )
    }));
    let retreat = lit.filter(|page| matches!(page, Page::Retreat(_))).unwrap_or(Page::Retreat(0));
    pages.push(("Whole retreats", retreat, String::new()));
    let own =
        library.own.iter().enumerate().filter_map(|(number, (_, file))| {
            Some((file.as_ref().ok()?.title(), Page::Own(number)))
        });
    let brought = setup.brought().map(|file| (file.title(), Page::Brought));
    let last = [
        ("Random battle", Page::Random),
        ("The editor", Page::Editor),
        ("The umpire's desk", Page::Desk),
        ("Play a friend", Page::Friends),
        ("Past games", Page::Games),
    ];
    let mark = |page| if page == Page::Friends && friends.has_say() { "Your turn" } else { "" };
    pages.extend(
        own.chain(brought).chain(last).map(|(words, page)| (words, page, mark(page).into())),
    );

    ui.visuals_mut().selection.bg_fill = theme::TRACK;
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut clicked = None;
    for (words, page, mark) in pages {
        let words = RichText::new(crate::app::words::shortened(words, 24)).font(theme::serif(20.0));
        let item = ui.add(egui::Button::new(words).selected(lit == Some(page)));
        ui.painter().text(
            item.rect.right_center() - vec2(9.0, 0.0),
            Align2::RIGHT_CENTER,
            mark,
            theme::bold(ui),
            GOLD,
        );
        clicked = clicked.or(item.clicked().then_some(page));
    }
    clicked
}

fn ways_out(ui: &mut Ui, files: &Files, next: &mut NextState<Dialog>, go: &mut MessageWriter<Go>) {
    for (words, dialog) in [("Rules", Dialog::Rulebook), ("Settings", Dialog::Settings)] {
        if ui.button(RichText::new(words).color(PAPER)).clicked() {
            next.set(dialog);
        }
    }
    match &files.browser {
        Some(browser) => {
            let hint = "A scenario or a game's record. One can also be dropped on the page.";
            if ui.button("Open a file").on_hover_text(hint).clicked() {
                browser.pick();
            }
        }
        None => _ = go.write_batch(ui.button("Quit").clicked().then_some(Go::Quit)),
    }
}

/// Asks whether a `doomed` file is really to be deleted, and says whether it is.
pub fn confirm_deletion(ui: &mut Ui, doomed: &mut Option<PathBuf>, what: &str) -> bool {
    doomed.take_if(|_| button(ui, "Keep it").clicked());
    ui.label(strong(format!("A deleted {what} cannot be brought back."), DANGER));
    button(ui, "Delete it").clicked()
}
