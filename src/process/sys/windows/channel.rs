//! Two named pipes to a resident runner. A thread serves them, since a read has no timeout.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{AsRawHandle, FromRawHandle};
use std::path::{Path, PathBuf};
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;
use std::{process, thread};

use windows_sys::Win32::Foundation::INVALID_HANDLE_VALUE;
use windows_sys::Win32::Storage::FileSystem::{FILE_FLAG_FIRST_PIPE_INSTANCE, PIPE_ACCESS_DUPLEX};
use windows_sys::Win32::System::Pipes::{
    ConnectNamedPipe, CreateNamedPipeW, PIPE_REJECT_REMOTE_CLIENTS,
};

use super::job::succeeded;

pub(crate) struct Channel {
    paths: [PathBuf; 2],
    requests: Sender<()>,
    replies: Receiver<u8>,
}

impl Channel {
    pub fn open(_folder: &Path) -> io::Result<Self> {
        static OPENED: AtomicU64 = AtomicU64::new(0);
        let (own, number) = (process::id(), OPENED.fetch_add(1, Relaxed));
        let paths = ["requests", "replies"]
            .map(|name| PathBuf::from(format!(r"\\.\pipe\snake-oracle-{own}-{number}-{name}")));
        let [mut request_pipe, mut reply_pipe] = [create_pipe(&paths[0])?, create_pipe(&paths[1])?];
        let (requests, asked) = channel();
        let (answer, replies) = channel();
        thread::Builder::new().spawn(move || -> io::Result<()> {
            for pipe in [&request_pipe, &reply_pipe] {
                // SAFETY: the handle is open, and not overlapped. Failure shows in the next write.
                unsafe { ConnectNamedPipe(pipe.as_raw_handle(), null_mut()) };
            }
            for () in asked {
                let mut status = [0];
                request_pipe.write_all(b"\n")?;
                reply_pipe.read_exact(&mut status)?;
                answer.send(status[0]).map_err(io::Error::other)?;
            }
            Ok(())
        })?;
        Ok(Self { paths, requests, replies })
    }

    /// What the runner opens: requests, then replies.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// If the runner has died, that shows in waiting for it.
    pub fn request(&mut self) -> io::Result<()> {
        _ = self.requests.send(());
        Ok(())
    }

    pub(super) fn reply_within(&self, timeout: Duration) -> Option<u8> {
        self.replies.recv_timeout(timeout).ok()
    }
}

impl Drop for Channel {
    /// Frees the thread, if the runner never connected.
    fn drop(&mut self) {
        self.paths.iter().for_each(|path| drop(File::open(path)));
    }
}

fn create_pipe(path: &Path) -> io::Result<File> {
    const BUFFER: u32 = 64;
    let name: Vec<u16> = path.as_os_str().encode_wide().chain([0]).collect();
    let access = PIPE_ACCESS_DUPLEX | FILE_FLAG_FIRST_PIPE_INSTANCE;
    // SAFETY: `name` ends with a zero, and a valid handle is new and owned by nothing else.
    unsafe {
        let pipe = CreateNamedPipeW(
            name.as_ptr(),
            access,
            PIPE_REJECT_REMOTE_CLIENTS,
            1,
            BUFFER,
            BUFFER,
            0,
            null(),
        );
        succeeded((pipe != INVALID_HANDLE_VALUE).into()).map(|()| File::from_raw_handle(pipe))
    }
}
