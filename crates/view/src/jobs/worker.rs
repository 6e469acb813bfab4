//! Posting a job to a page's worker.

use wasm_bindgen::prelude::*;

use super::Job;

#[wasm_bindgen(js_namespace = workers)]
extern "C" {
    /// Has the worker of that name do a job, after any that it has in hand.
    fn post(name: &str, job: &str, progress: &JsValue, reply: &JsValue);
    /// Ends the worker of that name, with all that it has in hand.
    pub fn dismiss(name: &str);
}

pub fn send<J: Job>(
    job: &J,
    progress: impl Fn(usize) + 'static,
    reply: impl FnOnce(J::Reply) + 'static,
) {
    let hear = move |text: String| {
        reply(serde_json::from_str(&text).expect("a worker writes what we read"));
    };
    let progress = Closure::<dyn Fn(usize)>::new(progress).into_js_value();
    let text = serde_json::to_string(job).expect("a job is plain data");
    post(J::NAME, &text, &progress, &Closure::once_into_js(hear));
}
