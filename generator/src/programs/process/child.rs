//! Starting a program apart from us, and ending all of it.

use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

use super::{Launch, Limits, usage};
use crate::base::interrupt::{self, Registration};

/// How far a child's peak size must be above ours to be its own.
const PEAK_MARGIN: u64 = 4 << 20;

/// A program's processes: those of its leader's session, or else of its leader's group.
#[derive(Clone, Copy)]
pub(super) struct Family {
    pub(super) leader: Pid,
    is_session: bool,
}

impl Family {
    pub(super) fn holds(self, member: Pid) -> bool {
        // The kernel's own threads are in group and session 0, which rustix takes for impossible.
        let (member, leader) = (member.as_raw_nonzero().get(), self.leader.as_raw_nonzero().get());
        // SAFETY: both calls take and return plain numbers.
        leader
            == unsafe { if self.is_session { libc::getsid(member) } else { libc::getpgid(member) } }
    }

    /// Ends the leader's group, and those that tools such as `timeout` made beside it. The leader
    /// is not yet reaped, so the id is still its own.
    fn end(self) {
        let _ = process::kill_process_group(self.leader, Signal::KILL);
        if self.is_session {
            for member in usage::members(self).into_iter().filter(|&member| member != self.leader) {
                // A group never spans two sessions.
                if let Ok(group) = process::getpgid(Some(member))
                    && self.holds(member)
                {
                    let _ = process::kill_process_group(group, Signal::KILL);
                }
            }
        }
    }
}

/// A running program. However it is dropped, nothing of it is left.
pub(super) struct Child {
    pub(super) family: Family,
    /// It is out of the terminal's reach, so until it is reaped a signal to us must end it.
    registration: Option<Registration>,
}

/// How a program's leader ended.
pub(super) struct Exit {
    pub(super) status: ExitStatus,
    pub(super) cpu: Duration,
    /// In bytes. It starts as a copy of us, which the peak remembers, so a small one is unknown.
    pub(super) peak: Option<u64>,
}

/// Starts the command with a judge's stack, and without core dumps.
///
/// It inherits these limits from us, since setting them in the child would rule out `posix_spawn`,
/// whose cost does not grow with our memory as a fork's does.
fn spawn(command: &mut Command, limits: Limits) -> io::Result<std::process::Child> {
    let before =
        [(Resource::Stack, limits.memory), (Resource::Core, 0)].map(|(resource, wanted)| {
            let ours = process::getrlimit(resource);
            let current = Some(wanted.min(ours.maximum.unwrap_or(u64::MAX)));
            // Our own stack must not shrink, even for a moment.
            let current =
                if resource == Resource::Stack { current.max(ours.current) } else { current };
            let _ = process::setrlimit(resource, Rlimit { current, ..ours });
            (resource, ours)
        });
    let child = command.spawn();
    for (resource, ours) in before {
        let _ = process::setrlimit(resource, ours);
    }
    child
}

fn start_session() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    process::set_parent_process_death_signal(Some(Signal::KILL))?;
    Ok(process::setsid().map(drop)?)
}

impl Child {
    /// Gives the child with its standard output and standard error.
    pub(super) fn start(
        launch: &Launch,
        limits: Limits,
        folder: Option<&Path>,
        input: File,
    ) -> io::Result<(Self, [Option<File>; 2])> {
        let mut command = Command::new(&launch.command[0]);
        command.args(&launch.command[1..]).envs(launch.variables.iter().cloned());
        let (output, output_end) = io::pipe()?;
        let errors =
            if launch.merges_errors { output_end.try_clone()?.into() } else { Stdio::piped() };
        command.stdin(input).stdout(output_end).stderr(errors);
        if let Some(folder) = folder {
            command.current_dir(folder);
        }
        if launch.needs_session {
            // SAFETY: between fork and exec, `start_session` makes system calls and takes no lock.
            unsafe { command.pre_exec(start_session) };
        } else {
            command.process_group(0);
        }
        // Only one thread registers at a time, so no other starts a program under these limits.
        let ((family, errors), registration) = interrupt::register(|| {
            let mut child = spawn(&mut command, limits)?;
            let family =
                Family { leader: Pid::from_child(&child), is_session: launch.needs_session };
            Ok(((family, child.stderr.take()), Box::new(move || family.end())))
        })?;
        // If we are killed, a program that loops for ever still ends. Each core may add to its time.
        #[cfg(target_os = "linux")]
        if !launch.needs_session {
            let cores = rayon::current_num_threads() as u64;
            let seconds = Some((4 * limits.time.as_secs() + 10) * cores);
            let limit = Rlimit { current: seconds, maximum: seconds };
            let _ = process::prlimit(Some(family.leader), Resource::Cpu, limit);
        }
        let pipes: [Option<OwnedFd>; 2] = [Some(output.into()), errors.map(Into::into)];
        let child = Self { family, registration: Some(registration) };
        Ok((child, pipes.map(|pipe| pipe.map(File::from))))
    }

    pub(super) fn has_exited(&self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(process::waitid(WaitId::Pid(self.family.leader), options)?.is_some())
    }

    /// Ends whatever still runs, and reaps the leader.
    pub(super) fn end(&mut self) -> io::Result<Exit> {
        self.family.end();
        self.registration = None;
        let (leader, mut status) = (self.family.leader.as_raw_nonzero().get(), 0);
        // SAFETY: zeros are a valid `rusage`, and the calls write only to those and to `status`.
        // rustix has neither of them.
        let [theirs, ours] = unsafe {
            let [mut theirs, mut ours]: [libc::rusage; 2] = std::mem::zeroed();
            while libc::wait4(leader, &mut status, 0, &mut theirs) < 0 {
                let error = io::Error::last_os_error();
                if error.kind() != io::ErrorKind::Interrupted {
                    return Err(error);
                }
            }
            libc::getrusage(libc::RUSAGE_SELF, &mut ours);
            [theirs, ours]
        };
        let time = |time: libc::timeval| {
            Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
        };
        let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        let [peak, our_peak] = [theirs, ours].map(|used| used.ru_maxrss as u64 * unit);
        Ok(Exit {
            status: ExitStatus::from_raw(status),
            cpu: time(theirs.ru_utime) + time(theirs.ru_stime),
            peak: (peak > our_peak + PEAK_MARGIN).then_some(peak),
        })
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if self.registration.is_some() {
            let _ = self.end();
        }
    }
}
