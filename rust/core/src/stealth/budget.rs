//! Sharing a limited number of rays among all guards.

/// One guard's wish to look at one target.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RayRequest {
    /// Which request this is. Among those that have waited as long, the lowest goes first.
    pub index: usize,
    pub rays: usize,
    pub waited_ticks: u32,
}

/// Returns the requests to serve this tick: those that have waited longest, until one does not fit.
///
/// Nobody overtakes, so a wait is bounded by what was already queued. A request for more than the
/// whole budget is cut down to it.
pub fn share_rays(requests: &mut [RayRequest], budget: usize) -> &[RayRequest] {
    requests
        .sort_unstable_by_key(|request| (std::cmp::Reverse(request.waited_ticks), request.index));
    let mut left = budget;
    let mut served = 0;
    for request in requests.iter_mut() {
        request.rays = request.rays.min(budget);
        let Some(rest) = left.checked_sub(request.rays) else {
            break;
        };
        left = rest;
        served += 1;
    }
    &requests[..served]
}
