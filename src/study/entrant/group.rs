//! Holding all of an external solver's processes, so that they can be paused and ended together.

#[cfg(not(unix))]
pub(super) use other::Group;
#[cfg(unix)]
pub(super) use unix::Group;

#[cfg(unix)]
mod unix {
    use std::io::{self, Read};
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};
    use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

    use rustix::process::{self, Pid, Signal, WaitOptions};

    /// Waits for its input to close, which happens even if ninefold is killed outright, and then kills its group.
    const GUARD: &str = "trap '' HUP TERM; echo; read -r _; kill -s KILL 0";

    /// The processes and groups that are not strays: the children we began with, and the solvers in use.
    static SPARED: LazyLock<Mutex<Vec<Pid>>> = LazyLock::new(|| {
        // A process that leaves its group becomes our child when its parent dies, so that `end_strays` finds it.
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        Mutex::new(children().into_iter().chain([process::getpgrp()]).collect())
    });

    /// A process group, led by a guard. Dropping it ends every process in it.
    pub struct Group {
        guard: Child,
        member: Option<Pid>,
    }

    impl Group {
        pub fn new() -> io::Result<Self> {
            let mut spared = spared();
            let mut command = Command::new("/bin/sh");
            command.args(["-c", GUARD]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
            let mut guard = command.process_group(0).spawn()?;
            spared.push(Pid::from_child(&guard));
            // Its start-up should not fall in a timed span.
            guard.stdout.take().map(|mut ready| ready.read_exact(&mut [0])).transpose()?;
            Ok(Self { guard, member: None })
        }

        pub fn spawn(&mut self, command: &mut Command) -> io::Result<Child> {
            let mut spared = spared();
            let child = command.process_group(self.id().as_raw_pid()).spawn()?;
            self.member = Some(Pid::from_child(&child));
            spared.extend(self.member);
            Ok(child)
        }

        /// Stops all but the guard, so that nothing runs while another entrant is timed.
        pub fn pause(&self) {
            self.signal(Signal::STOP);
            _ = process::kill_process(self.id(), Signal::CONT);
        }

        pub fn resume(&self) {
            self.signal(Signal::CONT);
        }

        pub fn kill(&self) {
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
            _ = self.guard.wait();
            let mut spared = spared();
            spared.retain(|&pid| pid != self.id() && Some(pid) != self.member);
            end_strays(&spared);
        }
    }

    fn spared() -> MutexGuard<'static, Vec<Pid>> {
        SPARED.lock().unwrap_or_else(PoisonError::into_inner)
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
    use std::process::{Child, Command};

    /// Cannot be made: without process groups, a solver's processes could not be ended.
    pub enum Group {}

    impl Group {
        pub fn new() -> io::Result<Self> {
            Err(io::Error::new(io::ErrorKind::Unsupported, "external solvers need a Unix system"))
        }

        pub fn spawn(&mut self, _: &mut Command) -> io::Result<Child> {
            match *self {}
        }

        pub fn pause(&self) {}

        pub fn resume(&self) {}

        pub fn kill(&self) {}
    }
}
