//! A job object: a process with all that it starts. It dies with its handle, and so with this process.

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION};

use crate::process::run::{Limits, most_processes};

const NANOSECONDS_A_TICK: u64 = 100;
/// A job counts committed memory, which a runtime may hold far more of than it touches.
const SPARE_COMMIT: u64 = 2 << 30;

pub(super) struct Job(OwnedHandle);

#[repr(C)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; 1_024],
}

impl Default for Members {
    fn default() -> Self {
        Self { assigned: 0, listed: 0, ids: [0; _] }
    }
}

pub(super) fn succeeded(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// # Safety
/// `handle` must be null, or new and owned by nothing else.
unsafe fn owned(handle: RawHandle) -> io::Result<OwnedHandle> {
    // SAFETY: the caller vouches for a handle that is not null.
    succeeded((!handle.is_null()).into()).map(|()| unsafe { OwnedHandle::from_raw_handle(handle) })
}

impl Job {
    pub fn new() -> io::Result<Self> {
        // SAFETY: both arguments are optional, and the handle is new.
        let job = Self(unsafe { owned(CreateJobObjectW(null(), null())) }?);
        job.limit(None).map(|()| job)
    }

    pub fn limit(&self, limits: Option<Limits>) -> io::Result<()> {
        let mut settings = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        let basic = &mut settings.BasicLimitInformation;
        // The second flag keeps a crash from opening a dialog.
        basic.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // Above the limit, so that a program that passes it is seen to, and is not merely refused.
        basic.LimitFlags |= JOB_OBJECT_LIMIT_ACTIVE_PROCESS;
        basic.ActiveProcessLimit = 2 * most_processes() as u32;
        if let Some(limits) = limits {
            basic.LimitFlags |= JOB_OBJECT_LIMIT_JOB_TIME | JOB_OBJECT_LIMIT_JOB_MEMORY;
            let cpu = 2 * limits.cpu + Duration::from_secs(5);
            basic.PerJobUserTimeLimit = (cpu.as_nanos() as u64 / NANOSECONDS_A_TICK) as i64;
            settings.JobMemoryLimit =
                (2 * limits.memory + SPARE_COMMIT).try_into().unwrap_or(usize::MAX);
        }
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&settings) as u32);
        // SAFETY: `settings` is the structure of this class, and `size` is its size.
        succeeded(unsafe {
            SetInformationJobObject(
                self.0.as_raw_handle(),
                class,
                (&raw const settings).cast(),
                size,
            )
        })
    }

    pub fn assign(&self, process: &impl AsRawHandle) -> io::Result<()> {
        // SAFETY: both handles are open.
        succeeded(unsafe {
            AssignProcessToJobObject(self.0.as_raw_handle(), process.as_raw_handle())
        })
    }

    pub fn terminate(&self) -> io::Result<()> {
        // SAFETY: the handle is open.
        succeeded(unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) })
    }

    /// All zeros if the system will not say.
    fn query<T: Default>(&self, class: JOBOBJECTINFOCLASS) -> T {
        let mut answer = T::default();
        let (job, size) = (self.0.as_raw_handle(), size_of::<T>() as u32);
        // SAFETY: at most `size` bytes are written, and each `T` here is made of integers.
        unsafe {
            QueryInformationJobObject(job, class, (&raw mut answer).cast(), size, null_mut())
        };
        answer
    }

    /// `None` if the accounting comes back empty.
    pub fn cpu(&self) -> Option<Duration> {
        let account: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
            self.query(JobObjectBasicAccountingInformation);
        let ticks = (account.TotalUserTime + account.TotalKernelTime) as u64;
        (ticks > 0).then(|| Duration::from_nanos(ticks * NANOSECONDS_A_TICK))
    }

    /// A handle to each process that is still in it.
    pub fn members(&self) -> Vec<OwnedHandle> {
        const SYNCHRONIZE: u32 = 0x10_0000;
        let members: Members = self.query(JobObjectBasicProcessIdList);
        // SAFETY: the call touches no memory, and its handle is new.
        let open = |&id: &usize| unsafe {
            owned(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | SYNCHRONIZE, 0, id as u32))
        };
        members.ids.iter().take(members.listed as usize).flat_map(open).collect()
    }
}

/// All zeros if the system will not say.
pub(super) fn memory(process: &impl AsRawHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: `counters` is valid for the size that is passed.
    unsafe {
        K32GetProcessMemoryInfo(
            process.as_raw_handle(),
            &mut counters,
            size_of_val(&counters) as u32,
        )
    };
    counters
}
