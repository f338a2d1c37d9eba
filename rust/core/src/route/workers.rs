//! The threads that a search runs on.

use rayon::{ThreadPool, ThreadPoolBuilder};

/// With no pool of its own, the work stays on the thread that asks for it.
pub(super) struct Workers(Option<ThreadPool>);

impl Workers {
    /// A count of 0 is one for each core.
    pub fn new(count: usize) -> Result<Self, String> {
        let builder = ThreadPoolBuilder::new();
        // A web page has no other threads, or may not wait for them.
        if cfg!(target_family = "wasm") {
            // This fails only if an earlier search has done it.
            let _ = builder.num_threads(1).use_current_thread().build_global();
            return Ok(Self(None));
        }
        match builder.num_threads(count).build() {
            Ok(pool) => Ok(Self(Some(pool))),
            Err(why) => Err(format!(
                "no threads could be started ({why}). Give --threads=1"
            )),
        }
    }

    /// Parallel iterators within `work` run on these threads.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.0 {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }
}
