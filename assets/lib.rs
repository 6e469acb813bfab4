//! The files built into Skedaddle. They are a crate so that the other crates can be packaged.

/// By way of a static, since every crate that uses a constant would have a copy of its own.
macro_rules! font {
    ($path:literal) => {{
        static FILE: [u8; include_bytes!($path).len()] = *include_bytes!($path);
        &FILE
    }};
}

/// The rules file: every number in the rules, with its default.
pub const RULES: &str = include_str!("rules.toml");

/// Every number in the rules of a campaign on dots, with its default.
pub const DOTS: &str = include_str!("dots.toml");

/// What each scale changes in the rules.
pub const SCALES: &str = include_str!("scales.toml");

/// The weights that the commanders have learned.
pub static JUDGMENT: &[u8] = include_bytes!("judgment.bin");

/// The built-in scenarios and campaigns, the flagship first: each one's name, and its file.
pub const SCENARIOS: &[(&str, &str)] = &[
    ("change-of-base", include_str!("scenarios/change-of-base.toml")),
    ("balls-bluff", include_str!("scenarios/balls-bluff.toml")),
    ("falling-waters", include_str!("scenarios/falling-waters.toml")),
    ("sailors-creek", include_str!("scenarios/sailors-creek.toml")),
    ("cedar-creek", include_str!("scenarios/cedar-creek.toml")),
    ("second-manassas", include_str!("scenarios/second-manassas.toml")),
    ("yorktown", include_str!("scenarios/yorktown.toml")),
    ("james-to-bull-run", include_str!("campaigns/james-to-bull-run.toml")),
];

/// The built-in campaigns on dots: each one's name, and its file.
pub const THEATRES: &[(&str, &str)] = &[
    ("banks-retreat", include_str!("campaigns/banks-retreat.toml")),
    ("jacksons-retreat", include_str!("campaigns/jacksons-retreat.toml")),
    ("appomattox", include_str!("campaigns/appomattox.toml")),
    ("olustee", include_str!("campaigns/olustee.toml")),
];

/// The lessons, in order: each one's script, and its scenario.
pub const LESSONS: &[(&str, &str)] = &[
    (include_str!("lessons/retreat.toml"), include_str!("lessons/retreat-map.toml")),
    (include_str!("lessons/rearguard.toml"), include_str!("lessons/rearguard-map.toml")),
    (include_str!("lessons/bridge.toml"), include_str!("lessons/bridge-map.toml")),
    (include_str!("lessons/embarkation.toml"), include_str!("lessons/embarkation-map.toml")),
    (include_str!("lessons/command.toml"), include_str!("lessons/command-map.toml")),
    (include_str!("lessons/fog.toml"), include_str!("lessons/fog-map.toml")),
    (include_str!("lessons/dots.toml"), include_str!("lessons/dots-map.toml")),
];

/// The puzzles, as the `puzzles` example mined them.
pub static PUZZLES: &str = include_str!("puzzles.toml");

/// EB Garamond, for titles and place names.
pub const SERIF: &[u8] = font!("fonts/EBGaramond12-Regular.otf");
/// EB Garamond italic, for waters and roads.
pub const ITALIC: &[u8] = font!("fonts/EBGaramond12-Italic.otf");
/// Inter, for panels and figures.
pub const SANS: &[u8] = font!("fonts/Inter-Regular.otf");
/// Inter semi-bold, for counters and buttons.
pub const BOLD: &[u8] = font!("fonts/Inter-SemiBold.otf");
