//! Lets the server go before every script, and a script that answers quickly before one that computes at length.
//!
//! Where the system refuses, the script still runs, so errors are ignored.

/// For the interpreter's thread, when it starts.
pub fn lower() {
    #[cfg(unix)]
    let _ = rustix::process::setpriority_process(None, 10);
    #[cfg(windows)]
    let _ =
        winsafe::HPROCESS::GetCurrentProcess().SetPriorityClass(winsafe::co::PRIORITY_CLASS::BELOW_NORMAL);
}

/// For the interpreter's thread, once it has computed for long. There is no way back.
pub fn make_idle() {
    #[cfg(unix)]
    let _ = rustix::process::setpriority_process(None, 19);
    #[cfg(target_os = "linux")]
    {
        use thread_priority::{NormalThreadSchedulePolicy, ThreadPriority, ThreadSchedulePolicy};
        let idle = ThreadSchedulePolicy::Normal(NormalThreadSchedulePolicy::Idle);
        let thread = thread_priority::thread_native_id();
        let _ = thread_priority::set_thread_priority_and_policy(thread, ThreadPriority::Min, idle);
    }
    #[cfg(windows)]
    let _ = winsafe::HPROCESS::GetCurrentProcess().SetPriorityClass(winsafe::co::PRIORITY_CLASS::IDLE);
}
