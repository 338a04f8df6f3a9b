//! The seccomp filter: the system calls that reach past Landlock.

use std::collections::BTreeMap;
use std::{env, io};

use libc::*;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

const CHANGING_METADATA: &[c_long] = &[
    SYS_fchmod,
    SYS_fchmodat,
    SYS_fchown,
    SYS_fchownat,
    SYS_utimensat,
    SYS_setxattr,
    SYS_lsetxattr,
    SYS_fsetxattr,
    SYS_removexattr,
    SYS_lremovexattr,
    SYS_fremovexattr,
    // Landlock covers it only from Linux 6.2.
    SYS_truncate,
];
#[cfg(target_arch = "x86_64")]
const THEIR_OLDER_FORMS: &[c_long] =
    &[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat];
#[cfg(not(target_arch = "x86_64"))]
const THEIR_OLDER_FORMS: &[c_long] = &[];

/// What these hold is open to all of the user's processes, and outlives the one that made it.
const SHARED_OBJECTS: &[c_long] = &[
    SYS_shmget,
    SYS_shmat,
    SYS_shmctl,
    SYS_msgget,
    SYS_msgsnd,
    SYS_msgrcv,
    SYS_msgctl,
    SYS_semget,
    SYS_semop,
    SYS_semtimedop,
    SYS_semctl,
    SYS_mq_open,
    SYS_mq_unlink,
    SYS_add_key,
    SYS_request_key,
    SYS_keyctl,
];
const WATCHING_OTHERS: &[c_long] = &[
    SYS_getxattr,
    SYS_lgetxattr,
    SYS_inotify_add_watch,
    SYS_fanotify_init,
    SYS_perf_event_open,
    SYS_bpf,
    SYS_syslog,
];
/// The first makes calls that no filter sees, and the second leaves the group that is killed.
const WAYS_OUT: &[c_long] = &[SYS_io_uring_setup, SYS_setsid];
/// Their first argument is a process, and 0 is the caller.
const ONLY_ON_ITSELF: &[c_long] = &[
    SYS_prlimit64,
    SYS_sched_setaffinity,
    SYS_sched_setattr,
    SYS_sched_setparam,
    SYS_sched_setscheduler,
];

const FS_IOC_FSSETXATTR: c_int = 0x401c_5820;
/// `fchmodat2`, from Linux 6.6. It and later calls have one number on every architecture.
const FIRST_UNKNOWN_CALL: u32 = 452;

/// Filters the calling thread, and all that it starts.
///
/// A new process must lead a group, and none of its descendants may leave it. So `setpgid` works only
/// with `group_key` as a third argument, which the kernel ignores and a solution cannot learn.
pub(super) fn filter_this_thread(group_key: u64, allows_unix_sockets: bool) -> io::Result<()> {
    let filter = || -> Result<BpfProgram, BackendError> {
        let denied = denied_calls(group_key, allows_unix_sockets)?;
        let refusal = SeccompAction::Errno(EPERM as u32);
        SeccompFilter::new(denied, SeccompAction::Allow, refusal, env::consts::ARCH.try_into()?)?
            .try_into()
    };
    let program = [without_unknown_calls(), filter().map_err(io::Error::other)?].concat();
    seccompiler::apply_filter(&program).map_err(io::Error::other)
}

/// A call is denied if any of its rules matches, or always if it has none.
fn denied_calls(
    group_key: u64,
    allows_unix_sockets: bool,
) -> Result<BTreeMap<c_long, Vec<SeccompRule>>, BackendError> {
    let of_length = |length, argument, comparison, value| {
        SeccompRule::new(vec![SeccompCondition::new(argument, length, comparison, value)?])
    };
    let when = |argument, comparison, value: c_int| {
        of_length(SeccompCmpArgLen::Dword, argument, comparison, value as u64)
    };
    let always = [CHANGING_METADATA, THEIR_OLDER_FORMS, SHARED_OBJECTS, WATCHING_OTHERS, WAYS_OUT];
    let mut denied: BTreeMap<_, _> =
        always.concat().into_iter().map(|call| (call, Vec::new())).collect();
    for &call in ONLY_ON_ITSELF {
        denied.insert(call, vec![when(0, Ne, 0)?]);
    }
    denied.insert(SYS_setpriority, vec![when(0, Ne, PRIO_PROCESS as c_int)?, when(1, Ne, 0)?]);
    denied.insert(SYS_setpgid, vec![of_length(SeccompCmpArgLen::Qword, 2, Ne, group_key)?]);
    // It would hide the process's open files, which are counted.
    denied.insert(SYS_prctl, vec![when(0, Eq, PR_SET_DUMPABLE)?]);
    // With a mode, it takes up disk that a file's size does not show.
    denied.insert(SYS_fallocate, vec![when(1, Ne, 0)?]);
    let sets_attributes =
        [FS_IOC_SETFLAGS as c_int, FS_IOC_FSSETXATTR].map(|code| when(1, Eq, code));
    denied.insert(SYS_ioctl, sets_attributes.into_iter().collect::<Result<_, _>>()?);

    let is_not_unix = when(0, Ne, AF_UNIX)?;
    if allows_unix_sockets {
        denied.insert(SYS_socket, vec![is_not_unix.clone()]);
        denied.insert(SYS_socketpair, vec![is_not_unix]);
    } else {
        // A pair of streams is only a pipe, but one of datagrams can send to any address.
        let has_datagrams = when(1, MaskedEq(SOCK_DGRAM as u64), SOCK_DGRAM)?;
        denied.insert(SYS_socket, Vec::new());
        denied.insert(SYS_socketpair, vec![is_not_unix, has_datagrams]);
    }
    Ok(denied)
}

/// Makes the calls that are newer than the lists above look absent, which libraries expect and
/// work round. That takes in x32's numbers too, which have a high bit set.
fn without_unknown_calls() -> BpfProgram {
    let instruction = |code: u32, k, jf| sock_filter { code: code as u16, jt: 0, jf, k };
    vec![
        instruction(BPF_LD | BPF_W | BPF_ABS, std::mem::offset_of!(seccomp_data, nr) as u32, 0),
        instruction(BPF_JMP | BPF_JGE | BPF_K, FIRST_UNKNOWN_CALL, 1),
        instruction(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS as u32, 0),
    ]
}

#[cfg(test)]
mod tests {
    use std::net::UdpSocket;
    use std::os::unix::net::{UnixDatagram, UnixStream};
    use std::thread;

    use super::*;

    fn filtered<T: Send + 'static>(allows_unix_sockets: bool, attempt: fn() -> T) -> T {
        let work = move || filter_this_thread(7, allows_unix_sockets).map(|()| attempt());
        thread::spawn(work).join().unwrap().unwrap()
    }

    #[test]
    fn without_landlocks_help_only_a_pair_of_streams_is_left() {
        let opened = || {
            [
                UnixStream::pair().is_ok(),
                UnixDatagram::pair().is_ok(),
                UnixDatagram::unbound().is_ok(),
                UdpSocket::bind("127.0.0.1:0").is_ok(),
            ]
        };
        assert_eq!(filtered(false, opened), [true, false, false, false]);
        assert_eq!(filtered(true, opened), [true, true, true, false]);
    }

    #[test]
    fn a_call_that_is_newer_than_the_filter_looks_absent() {
        let fchmodat2 = || {
            // SAFETY: the path is a valid C string.
            unsafe { syscall(FIRST_UNKNOWN_CALL.into(), AT_FDCWD, c"".as_ptr(), 0, 0) };
            io::Error::last_os_error().raw_os_error()
        };
        assert_eq!(filtered(true, fchmodat2), Some(ENOSYS));
    }
}
