//! Errands, as they are posted to a worker and as it does them.

use wasm_bindgen::prelude::*;

use super::host;
use crate::errand::Errand;
use crate::export::Export;
use crate::forecast::Foresee;
use crate::screens::battle::Think;
use crate::screens::menu::Reckon;
use crate::screens::sandbox::Trial;

pub fn send<E: Errand>(
    errand: &E,
    progress: impl Fn(usize) + 'static,
    reply: impl FnOnce(E::Reply) + 'static,
) {
    let hear = move |text: String| match serde_json::from_str(&text) {
        Ok(answer) => reply(answer),
        Err(error) => host::crashed(&error.to_string()),
    };
    let progress = Closure::<dyn Fn(usize)>::new(progress).into_js_value();
    match serde_json::to_string(errand) {
        Ok(text) => host::post(E::NAME, &text, &progress, &Closure::once_into_js(hear)),
        Err(error) => host::crashed(&error.to_string()),
    }
}

/// Does an errand that [`send`] posted, and gives the reply.
pub fn work(name: &str, errand: &str, progress: &dyn Fn(usize)) -> Result<String, String> {
    fn run<E: Errand>(errand: &str, progress: &dyn Fn(usize)) -> serde_json::Result<String> {
        serde_json::to_string(&serde_json::from_str::<E>(errand)?.run(progress))
    }
    let reply = match name {
        Export::NAME => run::<Export>(errand, progress),
        Foresee::NAME => run::<Foresee>(errand, progress),
        Reckon::NAME => run::<Reckon>(errand, progress),
        Trial::NAME => run::<Trial>(errand, progress),
        Think::NAME => run::<Think>(errand, progress),
        _ => return Err(format!("no errand is called {name}")),
    };
    reply.map_err(|error| error.to_string())
}
