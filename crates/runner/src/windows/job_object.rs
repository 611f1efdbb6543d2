//! A job object: a program with all that it starts, to measure and to end as one.

#![allow(unsafe_code, reason = "the standard library has no job objects")]

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr;
use std::time::Duration;

use windows_sys::Win32::Foundation::{FILETIME, HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectBasicAccountingInformation,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_SUSPENDED, GetProcessTimes, OpenProcess, OpenThread, PROCESS_QUERY_LIMITED_INFORMATION,
    ResumeThread, THREAD_SUSPEND_RESUME,
};

use crate::Usage;

/// The memory of any further processes is not counted.
const MAX_MEASURED: usize = 512;

/// Its processes end when it is dropped, and so also when ours ends.
pub struct JobObject(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for the ids.
#[repr(C)]
struct ProcessIds {
    assigned: u32,
    listed: u32,
    ids: [usize; MAX_MEASURED],
}

impl JobObject {
    pub fn new() -> io::Result<Self> {
        // SAFETY: both pointers may be null, and the call gives a new handle.
        let job = unsafe { owned(CreateJobObjectW(ptr::null(), ptr::null())) }?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // Without the second, a crash would wait for someone to close its dialog.
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the pointer and the size are those of the structure that the class asks for.
        check(unsafe {
            SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size)
        })?;
        Ok(Self(job))
    }

    /// The outer error is ours, and the inner one the program's. It is held still until it is in the
    /// job, so that no child of its can be outside.
    pub fn spawn(&self, mut command: Command) -> io::Result<io::Result<Child>> {
        let mut child = match command.creation_flags(CREATE_SUSPENDED).spawn() {
            Ok(child) => child,
            Err(error) => return Ok(Err(error)),
        };
        // SAFETY: both handles are open.
        let joined = check(unsafe {
            AssignProcessToJobObject(self.0.as_raw_handle(), child.as_raw_handle())
        });
        if let Err(error) = joined.and_then(|()| resume(child.id())) {
            child.kill()?;
            return Err(error);
        }
        Ok(Ok(child))
    }

    pub fn kill(&self) -> io::Result<()> {
        // SAFETY: the handle is open.
        check(unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) })
    }

    /// The time so far, and the resident memory now or at the leader's peak.
    pub fn usage(&self, leader: &Child) -> Usage {
        let (mut cpu, counters) = measure(leader.as_raw_handle());
        let mut memory = counters.WorkingSetSize;
        for id in self.members().into_iter().filter(|&id| id != leader.id()) {
            // SAFETY: the call takes no pointer, and gives a new handle.
            let opened = unsafe { owned(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id)) };
            if let Ok(process) = opened {
                let (time, counters) = measure(process.as_raw_handle());
                cpu += time;
                memory += counters.WorkingSetSize;
            }
        }
        Usage {
            // Only the job's account has the processes that have ended, and Wine keeps none.
            cpu: cpu.max(self.accounted_time()),
            peak_memory_bytes: memory.max(counters.PeakWorkingSetSize) as u64,
            ..Usage::default()
        }
    }

    fn members(&self) -> Vec<u32> {
        let mut list = ProcessIds { assigned: 0, listed: 0, ids: [0; MAX_MEASURED] };
        let (job, size) = (self.0.as_raw_handle(), size_of_val(&list) as u32);
        // SAFETY: `list` is laid out as the class asks, and has this size. On failure it lists fewer.
        unsafe {
            QueryInformationJobObject(
                job,
                JobObjectBasicProcessIdList,
                (&raw mut list).cast(),
                size,
                ptr::null_mut(),
            );
        }
        list.ids.iter().take(list.listed as usize).map(|&id| id as u32).collect()
    }

    fn accounted_time(&self) -> Duration {
        let mut account = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let (job, size) = (self.0.as_raw_handle(), size_of_val(&account) as u32);
        // SAFETY: the pointer and the size are those of the structure that the class asks for. On
        // failure it stays zero.
        unsafe {
            QueryInformationJobObject(
                job,
                JobObjectBasicAccountingInformation,
                (&raw mut account).cast(),
                size,
                ptr::null_mut(),
            );
        }
        of_ticks((account.TotalUserTime + account.TotalKernelTime).cast_unsigned())
    }
}

/// What cannot be asked, as of a process that has just ended, is zero.
fn measure(process: HANDLE) -> (Duration, PROCESS_MEMORY_COUNTERS) {
    let [mut created, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: each pointer is to a live value of the type and the size that the call asks for.
    unsafe {
        GetProcessTimes(process, &mut created, &mut ended, &mut kernel, &mut user);
        K32GetProcessMemoryInfo(process, &mut counters, size);
    }
    let ticks =
        |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    (of_ticks(ticks(kernel) + ticks(user)), counters)
}

fn of_ticks(ticks: u64) -> Duration {
    Duration::from_nanos(ticks.saturating_mul(100))
}

/// The standard library keeps the handle of a child's first thread to itself.
fn resume(process: u32) -> io::Result<()> {
    // SAFETY: the call takes no pointer, and gives a new handle.
    let threads = unsafe { owned(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0)) }?;
    let mut entry =
        THREADENTRY32 { dwSize: size_of::<THREADENTRY32>() as u32, ..Default::default() };
    // SAFETY: the handle is open, and the entry has its size.
    check(unsafe { Thread32First(threads.as_raw_handle(), &mut entry) })?;
    while entry.th32OwnerProcessID != process {
        // SAFETY: as for the first.
        check(unsafe { Thread32Next(threads.as_raw_handle(), &mut entry) })?;
    }
    // SAFETY: the call takes no pointer, and gives a new handle.
    let thread = unsafe { owned(OpenThread(THREAD_SUSPEND_RESUME, 0, entry.th32ThreadID)) }?;
    // SAFETY: the handle is open.
    match unsafe { ResumeThread(thread.as_raw_handle()) } {
        u32::MAX => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// # Safety
///
/// `handle` has just come from a call that gives a new one, or fails.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() || handle == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: it is open, and nothing else owns it.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

fn check(success: i32) -> io::Result<()> {
    if success == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
