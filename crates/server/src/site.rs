//! The game's page, which is a folder of plain files.

use std::path::Path;

use axum::Router;
use axum::response::Html;
use axum::routing::get;
use tower_http::services::ServeDir;

use crate::Database;

const WITHOUT_A_SITE: &str = "<!doctype html><html lang=en><meta charset=utf-8>\
<meta name=viewport content='width=device-width'><title>Skedaddle</title>\
<h1>Skedaddle</h1><p>This server keeps games, but was started without the game's page. \
To play in the window, choose <b>Play a friend</b> in its menu, and paste your link there.\
<p>To play in a browser, whoever runs the server builds the page with \
<code>crates/web/build.sh site</code>, and adds <code>--site site</code>.";

pub fn router(folder: Option<&Path>, database: &Database) -> Result<Router, String> {
    let Some(folder) = folder else {
        return Ok(Router::new().route("/", get(Html(WITHOUT_A_SITE))));
    };
    let whole = folder.canonicalize().ok().filter(|whole| whole.is_dir());
    let whole = whole.ok_or_else(|| format!("--site: {} is not a folder", folder.display()))?;
    if database.lies_in(&whole) {
        return Err(format!(
            "--site: anyone could download the database from {}; give a --database outside it",
            folder.display()
        ));
    }
    Ok(Router::new().fallback_service(ServeDir::new(whole)))
}
