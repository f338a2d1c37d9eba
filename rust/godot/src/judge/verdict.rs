//! The three answers, and their exit codes.

/// Of several goals' verdicts, the latest in this list counts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Passed,
    #[default]
    NotChecked,
    Failed,
}

impl Verdict {
    pub fn exit_code(self) -> i32 {
        match self {
            Self::Passed => 0,
            Self::Failed => 1,
            Self::NotChecked => 2,
        }
    }

    pub fn of_exit_code(code: Option<i32>) -> Self {
        let is_it = |verdict: &Self| Some(verdict.exit_code()) == code;
        let known = [Self::Passed, Self::Failed].into_iter().find(is_it);
        known.unwrap_or(Self::NotChecked)
    }

    /// A report's last line, if no `problem` has to be named.
    pub fn word(self) -> &'static str {
        match self {
            Self::Passed => "PASSED",
            Self::Failed => "FAILED",
            Self::NotChecked => "NOT CHECKED",
        }
    }

    /// The last line of a report that a `problem` has cut short.
    pub fn not_checked(problem: &str) -> String {
        format!("{}: {problem}.", Self::NotChecked.word())
    }
}
