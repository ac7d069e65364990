//! The limits of a search for mate, and the reports of its progress.

use teban_search::{MateProgress, SearchLimits};

const NODES_PER_POLL: u64 = 1 << 11;
const NODES_PER_REPORT: u64 = 1 << 20;

pub struct Budget<'a> {
    pub status: MateProgress,
    limits: SearchLimits<'a>,
    progress: &'a mut dyn FnMut(&MateProgress),
    /// The count of nodes at which the work in hand must end.
    until: u64,
    is_stopped: bool,
}

impl<'a> Budget<'a> {
    pub fn new(limits: SearchLimits<'a>, progress: &'a mut dyn FnMut(&MateProgress)) -> Self {
        Self {
            status: MateProgress::default(),
            limits,
            progress,
            until: limits.nodes,
            is_stopped: false,
        }
    }

    pub fn nodes(&self) -> u64 {
        self.status.nodes
    }

    pub fn report(&mut self) {
        (self.progress)(&self.status);
    }

    #[inline(always)]
    pub fn count_node(&mut self) -> Option<()> {
        if self.status.nodes.is_multiple_of(NODES_PER_POLL) {
            self.poll();
        }
        (!self.is_spent()).then(|| self.status.nodes += 1)
    }

    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.is_stopped || self.status.nodes >= self.until
    }

    /// Allows at most `nodes` more, and returns what [`restore`](Self::restore) needs.
    pub fn narrow(&mut self, nodes: u64) -> u64 {
        let until = self.until.min(self.status.nodes.saturating_add(nodes));
        std::mem::replace(&mut self.until, until)
    }

    pub fn restore(&mut self, until: u64) {
        self.until = until;
    }

    #[cold]
    fn poll(&mut self) {
        self.is_stopped |= (self.limits.stop)();
        if self.status.nodes > 0 && self.status.nodes.is_multiple_of(NODES_PER_REPORT) {
            self.report();
        }
    }
}
