//! Keeps long computations from delaying calls.

/// Lowers this thread's priority for good. Outside Linux the call would slow the whole process.
pub fn lower_thread_priority(niceness: i32) {
    if cfg!(target_os = "linux") {
        // A sandbox may forbid it, and the thread works all the same.
        let _ = rustix::process::setpriority_process(None, niceness);
    }
}
