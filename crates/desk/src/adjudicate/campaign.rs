//! A campaign at the desk: how it stands when a battle ends, and its next battle.

use skedaddle_campaign::Campaign;
use skedaddle_files::{Players, Problems, Record, Report, ScenarioFile};
use skedaddle_referee::Referee;
use skedaddle_rules::Side;

/// The start of the next battle, if a record is of a campaign's battle that is over. Players keep
/// their nicknames. `with_par` gives the battle its par.
pub fn next_battle(
    record: &Record,
    with_par: impl FnOnce(ScenarioFile) -> ScenarioFile,
) -> Result<Option<Record>, Problems> {
    let Some(campaign) = Campaign::of(record).filter(|campaign| campaign.next_name().is_some())
    else {
        return Ok(None);
    };
    let file = with_par(campaign.next_battle()?);
    let next = Record::begin(&file, Campaign::next_seed(record.seed()), Players::default());
    let mut referee = Referee::umpired(next, false);
    referee.keep_nicknames(record.standing(usize::MAX).nicknames);
    Ok(Some(referee.finish()))
}

/// Under fog a side is told only of its own army.
pub(super) fn tell(report: &mut Report, truth: &Record, side: Option<Side>) {
    let Some(campaign) = Campaign::of(truth) else { return };
    report.heading("The campaign".into());
    let lead = campaign.leader().map(|leader| (leader, campaign.lead(leader)));
    let Some(next) = campaign.next_name() else {
        return report.paragraph(
            lead.map_or("The campaign is over, and is drawn.".into(), |(leader, lead)| {
                format!("The campaign is over: a {leader} victory, by {lead} points.")
            }),
        );
    };
    let standing = lead.map_or("Neither side leads".into(), |(leader, lead)| {
        format!("The {leader} side leads by {lead} points")
    });
    report.paragraph(format!("{standing}. The next battle is {next}."));
    let is_told = |own: &Side| !truth.scenario().fog || side.is_none_or(|side| side == *own);
    let line = |side| {
        let [in_time, late, never] = campaign.arrivals(side);
        format!(
            "{side}: {in_time} men are in time for it, {late} are late, and {never} never come."
        )
    };
    report.list(false, Side::BOTH.into_iter().filter(is_told).map(line).collect());
}
