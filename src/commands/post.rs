//! `adjudicate --post`, and `report`.

use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use skedaddle_chart::{Format, Style};
use skedaddle_desk::Adjudication;
use skedaddle_files::{
    Access, Loss, Markup, PendingFile, Record, Sealed, SideRecord, seal_with, vouches_for,
};
use skedaddle_rules::Side;
use skedaddle_story::reel;

use crate::cli::Report;

/// Each reader's report and pictures of the entries from `first` on, ready to be put in a folder.
pub fn prepare(
    folder: &Path,
    adjudication: &Adjudication,
    truth: &Record,
    markup: Markup,
    access: &Access,
) -> Result<Vec<PendingFile>> {
    let draw = |side: Option<Side>, format, out: &mut Vec<u8>| {
        let seen = side.and_then(|side| SideRecord::of(truth, side));
        let record = seen.as_ref().map_or(truth, SideRecord::record);
        let first =
            seen.as_ref().map_or(adjudication.first(), |seen| seen.within(adjudication.first()));
        reel(record).export(first..record.entries().len(), Style::default(), format, out, &|_| ())
    };
    prepare_each(folder, |side| adjudication.report_to(truth, side).render(markup), draw, access)
}

/// The same from any reader's report, and a way to draw his pictures. The umpire is no side.
pub fn prepare_each(
    folder: &Path,
    report: impl Fn(Option<Side>) -> String,
    draw: impl Fn(Option<Side>, Format, &mut Vec<u8>) -> std::io::Result<()>,
    access: &Access,
) -> Result<Vec<PendingFile>> {
    std::fs::create_dir_all(folder)
        .with_context(|| format!("{}: no folder can be made there", folder.display()))?;
    let mut pending = Vec::new();
    for side in [Some(Side::Union), Some(Side::Confederate), None] {
        let name = side.map_or("umpire".into(), |side| side.to_string().to_lowercase());
        let [text_path, png, gif] =
            ["txt", "png", "gif"].map(|kind| folder.join(format!("{name}.{kind}")));
        let text = report(side);
        // A report is pasted whole, so its picture carries the mark that says that we wrote it.
        let loss = |old: &mut dyn Read| {
            let mut bytes = Vec::new();
            let is_ours = old.read_to_end(&mut bytes).is_ok()
                && (bytes == text.as_bytes()
                    || std::fs::read(&png).is_ok_and(|png| vouches_for(&png, &bytes)));
            if is_ours {
                Loss::Remakeable
            } else {
                Loss::Lasting("is not a report as Skedaddle left it")
            }
        };
        access.reserve(&text_path)?;
        pending.push(access.prepare(&text_path, &loss, |out| out.write_all(text.as_bytes()))?);

        for (path, format) in [(png.clone(), Format::Png), (gif, Format::Gif)] {
            access.reserve(&path)?;
            pending.push(access.prepare(&path, &Sealed, |out| {
                let mut bytes = Vec::new();
                draw(side, format, &mut bytes)?;
                out.write_all(&seal_with(bytes, text.as_bytes()))
            })?);
        }
    }
    Ok(pending)
}

pub fn report(flags: &Report, access: &Access, out: &mut dyn Write) -> Result<()> {
    let mut record = super::open_record(&flags.record, flags.outlook.side, access)?;
    let (first, last) = (record.snapshot(0).clock.turn, record.last().clock.turn);
    let turn = flags.turn.unwrap_or_else(|| Adjudication::last_turn(&record));
    ensure!(
        (first..=last).contains(&turn),
        "there is no turn {turn}: the record has turns {first} to {last}"
    );
    let adjudication = Adjudication::of_turn(&mut record, turn);
    let side = flags.outlook.side.or(record.side());
    if flags.json {
        return super::print_json(out, &adjudication.json(&record, side));
    }
    Ok(out
        .write_all(adjudication.report_to(&record, side).render(flags.format.into()).as_bytes())?)
}
