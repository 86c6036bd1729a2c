//! Holding all of an external solver's processes, so that they can be paused and ended together.

#[cfg(not(unix))]
pub(super) use other::Group;
#[cfg(unix)]
pub(super) use unix::Group;

/// Has this process adopt what external solvers leave behind, and end it with them. Only Linux can.
///
/// A solver's process group is always ended. This also catches a process that has left the group. It holds for the rest
/// of the process, in which **any child that is started later, in a process group of its own, may be killed**.
pub fn adopt_orphans() {
    #[cfg(unix)]
    unix::adopt_orphans();
}

#[cfg(unix)]
mod unix {
    use std::io::{self, Read};
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Child, Command, ExitStatus, Stdio};
    use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
    use std::thread;

    use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

    /// Waits for its input to close, which happens even if ninefold is killed outright, and then kills its group.
    const GUARD: &str = "trap '' HUP TERM; echo; read -r _; kill -s KILL 0";

    /// The processes and groups that are not strays: the children we began with, and the solvers in use. It is unset
    /// unless orphans are adopted.
    static SPARED: OnceLock<Mutex<Vec<Pid>>> = OnceLock::new();

    pub(super) fn adopt_orphans() {
        SPARED.get_or_init(|| {
            // A process that leaves its group becomes our child when its parent dies, so that `end_strays` finds it.
            #[cfg(target_os = "linux")]
            let _ = process::set_child_subreaper(Some(process::getpid()));
            Mutex::new(children().into_iter().chain([process::getpgrp()]).collect())
        });
    }

    /// A process group, led by a guard. Dropping it ends every process in it.
    pub struct Group {
        guard: Child,
        /// It is reaped only when the group is dropped, so its number cannot be another's.
        member: Option<Child>,
    }

    impl Group {
        pub(crate) fn new() -> io::Result<Self> {
            let mut spared = spared();
            let mut command = Command::new("/bin/sh");
            command.args(["-c", GUARD]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
            let mut guard = command.process_group(0).spawn()?;
            spared.iter_mut().for_each(|spared| spared.push(Pid::from_child(&guard)));
            // Its start-up should not fall in a timed span.
            guard.stdout.take().map(|mut ready| ready.read_exact(&mut [0])).transpose()?;
            Ok(Self { guard, member: None })
        }

        /// Starts the one program of this group, and gives its id. `on_exit` is called on another thread when that ends.
        pub(crate) fn spawn(
            &mut self,
            command: &mut Command,
            on_exit: impl FnOnce(ExitStatus) + Send + 'static,
        ) -> io::Result<u32> {
            let mut spared = spared();
            let pid = Pid::from_child(self.member.insert(command.process_group(self.id().as_raw_pid()).spawn()?));
            spared.iter_mut().for_each(|spared| spared.push(pid));
            thread::spawn(move || await_exit(pid).map(on_exit));
            Ok(pid.as_raw_pid().cast_unsigned())
        }

        /// Stops all but the guard, so that nothing runs while another entrant is timed.
        pub(crate) fn pause(&self) {
            self.signal(Signal::STOP);
            _ = process::kill_process(self.id(), Signal::CONT);
        }

        pub(crate) fn resume(&self) {
            self.signal(Signal::CONT);
        }

        pub(crate) fn kill(&self) {
            self.signal(Signal::KILL);
        }

        fn signal(&self, signal: Signal) {
            // The guard is not reaped before the group is dropped, so the number cannot be another's.
            _ = process::kill_process_group(self.id(), signal);
        }

        fn id(&self) -> Pid {
            Pid::from_child(&self.guard)
        }
    }

    impl Drop for Group {
        fn drop(&mut self) {
            self.kill();
            // While the lock is held nobody else reaps, so no child can vanish and hide the orphans that it leaves.
            let mut spared = spared();
            for child in self.member.iter_mut().chain([&mut self.guard]) {
                // The program may have left the group.
                _ = child.kill();
                _ = child.wait();
                spared.iter_mut().for_each(|spared| spared.retain(|&pid| pid != Pid::from_child(child)));
            }
            if let Some(spared) = spared {
                end_strays(&spared);
            }
        }
    }

    /// Waits for a child to end, and leaves it to be reaped.
    fn await_exit(pid: Pid) -> Option<ExitStatus> {
        let wait = || process::waitid(WaitId::Pid(pid), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT);
        let status = rustix::io::retry_on_intr(wait).ok()??;
        // As `wait` packs it: the exit code in the second byte, or else the signal in the first.
        status.exit_status().map(|code| code << 8).or(status.terminating_signal()).map(ExitStatus::from_raw)
    }

    fn spared() -> Option<MutexGuard<'static, Vec<Pid>>> {
        SPARED.get().map(|spared| spared.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Ends and reaps what solvers have left behind. Each round may orphan more.
    fn end_strays(spared: &[Pid]) {
        let is_stray = |&pid: &Pid| {
            !spared.contains(&pid) && process::getpgid(Some(pid)).is_ok_and(|group| !spared.contains(&group))
        };
        let end = |&pid: &Pid| {
            process::kill_process(pid, Signal::KILL).map(|()| process::waitpid(Some(pid), WaitOptions::empty())).is_ok()
        };
        while children().into_iter().filter(is_stray).filter(end).count() > 0 {}
    }

    /// This process's children, where the system lists them.
    fn children() -> Vec<Pid> {
        let threads = std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
        let lists: String =
            threads.flat_map(|thread| std::fs::read_to_string(thread.path().join("children"))).collect();
        lists.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
    }
}

#[cfg(not(unix))]
mod other {
    use std::io;
    use std::process::{Command, ExitStatus};

    /// Cannot be made: without process groups, a solver's processes could not be ended.
    pub enum Group {}

    impl Group {
        pub(crate) fn new() -> io::Result<Self> {
            Err(io::Error::new(io::ErrorKind::Unsupported, "external solvers need a Unix system"))
        }

        pub(crate) fn spawn(&mut self, _: &mut Command, _: impl FnOnce(ExitStatus)) -> io::Result<u32> {
            match *self {}
        }

        pub(crate) fn pause(&self) {}

        pub(crate) fn resume(&self) {}

        pub(crate) fn kill(&self) {}
    }
}
