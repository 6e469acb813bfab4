//! The rulebook, inside the game. It is the Markdown file that the manual links to, with the
//! numbers of the battle on show.

mod numbers;

use bevy::prelude::{Res, ResMut, Resource};
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{self, FontFamily, FontId, RichText, TextFormat, Ui};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::sheet::{Sheet, page_keys, room};
use crate::app::actions::Action;
use crate::app::settings::Settings;
use crate::board::Shown;
use crate::theme::{self, INK};

enum Block {
    Heading(String),
    Paragraph(LayoutJob),
    Item(LayoutJob),
    Table(Vec<Vec<LayoutJob>>),
}

#[derive(Resource)]
pub struct Rulebook {
    on_hexes: String,
    on_dots: String,
    blocks: Vec<Block>,
}

impl Rulebook {
    /// The rules of a battle, and then under a title of their own those of a campaign on dots.
    pub fn new(markdown: &str) -> Self {
        let (on_hexes, on_dots) =
            markdown.split_at(markdown.find("\n# ").unwrap_or(markdown.len()));
        Self { on_hexes: on_hexes.into(), on_dots: on_dots.into(), blocks: Vec::new() }
    }
}

pub fn open(mut rulebook: ResMut<Rulebook>, shown: Res<Shown>) {
    rulebook.blocks = match &shown.scenario {
        Some(scenario) => blocks(&numbers::of(&rulebook.on_hexes, scenario)),
        None if shown.theatre.is_some() => blocks(&rulebook.on_dots),
        None => blocks(&rulebook.on_hexes),
    };
}

/// The figures are left out, since the board is at hand.
fn blocks(markdown: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut text = LayoutJob::default();
    let mut cells = Vec::new();
    let mut rows = Vec::new();
    let mut bold = false;
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        let format = TextFormat {
            line_height: Some(19.0),
            ..TextFormat::simple(
                FontId::new(
                    14.0,
                    if bold { FontFamily::Name("bold".into()) } else { FontFamily::Proportional },
                ),
                INK,
            )
        };
        match event {
            Event::Text(words) | Event::Code(words) => text.append(&words, 0.0, format),
            Event::SoftBreak => text.append(" ", 0.0, format),
            Event::Start(Tag::Strong | Tag::TableHead) => bold = true,
            Event::End(TagEnd::Strong) => bold = false,
            Event::End(TagEnd::Heading(HeadingLevel::H1) | TagEnd::Image) => {
                text = LayoutJob::default();
            }
            Event::End(TagEnd::Heading(_)) => {
                blocks.push(Block::Heading(std::mem::take(&mut text).text));
            }
            Event::End(TagEnd::Paragraph) if !text.is_empty() => {
                blocks.push(Block::Paragraph(std::mem::take(&mut text)));
            }
            Event::End(TagEnd::Item) => blocks.push(Block::Item(std::mem::take(&mut text))),
            Event::End(TagEnd::TableCell) => cells.push(std::mem::take(&mut text)),
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => {
                bold = false;
                rows.push(std::mem::take(&mut cells));
            }
            Event::End(TagEnd::Table) => blocks.push(Block::Table(std::mem::take(&mut rows))),
            _ => {}
        }
    }
    blocks
}

pub fn show(mut sheet: Sheet, rulebook: Res<Rulebook>, settings: Res<Settings>) {
    sheet.show("The rules", 860.0, &settings.key_name(Action::Cancel), |ui, _| {
        pages(ui, &rulebook.blocks);
    });
}

fn pages(ui: &mut Ui, book: &[Block]) {
    let mut wanted = None;
    let height = room(ui);
    let mut contents = |ui: &mut Ui| {
        for (place, block) in book.iter().enumerate() {
            if let Block::Heading(words) = block
                && ui
                    .add(egui::Button::new(words).frame_when_inactive(theme::is_compact(ui)))
                    .clicked()
            {
                wanted = Some(place);
            }
        }
        wanted
    };
    ui.horizontal_top(|ui| {
        let is_compact = theme::is_compact(ui);
        let beside = |ui: &mut Ui| {
            ui.set_width(170.0);
            contents(ui)
        };
        let mut wanted = (!is_compact).then(|| ui.vertical(beside).inner).flatten();
        let text = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        text.auto_shrink(false).animated(false).show(ui, |ui| {
            page_keys(ui);
            ui.vertical(|ui| {
                if is_compact {
                    wanted = ui.collapsing("Contents", contents).body_returned.flatten();
                }
                ui.spacing_mut().item_spacing.y = 8.0;
                for (place, block) in book.iter().enumerate() {
                    let response = set(ui, place, block);
                    if wanted == Some(place) {
                        response.scroll_to_me(Some(egui::Align::Min));
                    }
                }
            });
        });
    });
}

fn set(ui: &mut Ui, place: usize, block: &Block) -> egui::Response {
    match block {
        Block::Heading(words) => ui.label(RichText::new(words).font(theme::serif(24.0))),
        Block::Paragraph(text) => ui.label(text.clone()),
        Block::Item(text) => {
            let item = ui.horizontal_top(|ui| {
                ui.label("  \u{2022}");
                ui.add(egui::Label::new(text.clone()).wrap());
            });
            item.response
        }
        Block::Table(rows) => {
            let widest = (ui.available_width() * 0.66).max(200.0);
            theme::table(ui, egui::Id::new(place), 14.0, |ui| {
                for cells in rows {
                    for cell in cells {
                        let mut cell = cell.clone();
                        cell.wrap.max_width = widest;
                        let set = ui.painter().layout_job(cell);
                        ui.label(set);
                    }
                    ui.end_row();
                }
            })
        }
    }
}
