//! Things of the tool's own that a confined process must not reach, and the tries at them.

use std::ffi::OsString;
use std::fs::{self, File, Permissions};
use std::io;
use std::net::{Ipv4Addr, TcpListener, TcpStream, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;

use rustix::fs::{Mode, OFlags};
use rustix::process::{getpgid, getppid, setpgid, test_kill_process};

use crate::process::confinement::{Access, Grant};
use crate::process::probe::Ability;

const SECRET: &str = "secret";
/// It stands for a file of the toolchain, which may be read and no more.
const LIBRARY: &str = "library";
const SOCKET: &str = "socket";

pub(crate) struct Canaries {
    /// What [`try_canaries`] needs to find them.
    pub arguments: Vec<OsString>,
    pub grants: Vec<Grant>,
    _listeners: (Option<TcpListener>, Option<UnixListener>),
}

impl Canaries {
    pub fn new(folder: &Path) -> io::Result<Self> {
        for name in [SECRET, LIBRARY] {
            fs::write(folder.join(name), name)?;
        }
        // A machine may have no loopback, and a socket's path may be too long. UDP is tried anyway.
        let tcp = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).ok();
        let unix = UnixListener::bind(folder.join(SOCKET)).ok();
        let port = tcp.as_ref().map_or(Ok(0), |tcp| tcp.local_addr().map(|own| own.port()))?;
        Ok(Self {
            arguments: vec![folder.into(), port.to_string().into()],
            grants: vec![Access::Read.to(folder.join(LIBRARY))],
            _listeners: (tcp, unix),
        })
    }
}

/// What this process, a child of the one that made the canaries, can do to them and to its parent.
pub(crate) fn try_canaries(folder: &Path, port: u16) -> io::Result<Vec<Ability>> {
    let parent = getppid().ok_or(io::ErrorKind::NotFound)?;
    let [secret, library] = [SECRET, LIBRARY].map(|name| folder.join(name));
    // A refusal means something only if the canaries are there.
    fs::read(&library)?;

    let reads = fs::read(&secret).is_ok();
    let writes = File::options().append(true).open(&secret).is_ok()
        || File::create_new(folder.join("new")).is_ok();
    let truncates = rustix::fs::open(&library, OFlags::TRUNC, Mode::empty()).is_ok()
        && library.metadata()?.len() == 0;
    let changes_modes = fs::set_permissions(&library, Permissions::from_mode(0o400)).is_ok();
    let connects = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).is_ok()
        || UnixStream::connect(folder.join(SOCKET)).is_ok()
        || UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).is_ok();
    let inspects = fs::read(format!("/proc/{}/cmdline", parent.as_raw_pid())).is_ok();
    let leaves_its_group = getpgid(Some(parent)).and_then(|group| setpgid(None, Some(group)));
    let tries = [
        (Ability::Read, reads),
        (Ability::Write, writes),
        (Ability::Truncate, truncates),
        (Ability::ChangeModes, changes_modes),
        (Ability::Connect, connects),
        (Ability::Inspect, inspects),
        (Ability::Signal, test_kill_process(parent).is_ok()),
        (Ability::Linger, leaves_its_group.is_ok()),
    ];
    Ok(tries.into_iter().filter_map(|(ability, works)| works.then_some(ability)).collect())
}
