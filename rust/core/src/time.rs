//! Comparisons of timers, which are sums of ticks and so carry rounding.

/// Far above the rounding in a sum of ticks, and far below any tick.
const SLACK: f64 = 1e-6;

/// Whether `elapsed` is at or past `moment`.
pub(crate) fn reached(elapsed: f64, moment: f64) -> bool {
    elapsed >= moment - SLACK
}

/// Whether `elapsed` is at or before `limit`.
pub(crate) fn within(elapsed: f64, limit: f64) -> bool {
    elapsed <= limit + SLACK
}

/// What is left of a countdown after `delta`: exactly 0 once it has run out.
pub(crate) fn count_down(remaining: f64, delta: f64) -> f64 {
    if reached(delta, remaining) {
        0.0
    } else {
        remaining - delta
    }
}
