//! The kernel's interface for supervising system calls; see seccomp_unotify(2).

#![allow(unsafe_code, reason = "no crate wraps this interface without linking libseccomp")]

use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};

use rustix::io::Errno;
use seccompiler::sock_filter;

/// Wakes the supervisor on the caller's core, which makes a round trip several times as quick.
const SYNC_WAKE_UP: libc::c_ulong = 1;

pub struct Listener(OwnedFd);

/// A system call that waits for our reply.
pub struct Request {
    pub id: u64,
    pub thread: u32,
    pub number: libc::c_long,
    pub args: [u64; 6],
}

pub enum Reply {
    /// The kernel makes the call. Whatever it points to may have changed since we looked.
    Proceed,
    /// We have done what it asked for, or nothing needed doing.
    Done,
    /// The call's result is a copy of this descriptor.
    Opened { file: OwnedFd, closes_on_exec: bool },
    /// As [`Self::Done`], once the caller's descriptor `number` is a copy of this one.
    Replaced { number: i32, file: OwnedFd, closes_on_exec: bool },
}

impl Listener {
    /// Filters the calling thread with `program`.
    pub fn install(program: &[sock_filter]) -> io::Result<Self> {
        let program = libc::sock_fprog {
            len: program.len().try_into().map_err(io::Error::other)?,
            filter: program.as_ptr().cast_mut().cast(),
        };
        let listening = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER;
        // Since Linux 5.19, a call that we have begun to answer need not be cut short by a signal.
        for flags in [listening | libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV, listening] {
            let mode = libc::SECCOMP_SET_MODE_FILTER;
            // SAFETY: the kernel only copies the instructions, which are live, as many as `len`
            // says, and laid out as in C.
            let result =
                unsafe { libc::syscall(libc::SYS_seccomp, mode, flags, &raw const program) };
            if result >= 0 {
                // SAFETY: with these flags, the result is a new descriptor that nothing else owns.
                let listener = unsafe { OwnedFd::from_raw_fd(result as i32) };
                let request = libc::SECCOMP_IOCTL_NOTIF_SET_FLAGS;
                // SAFETY: this request takes a number. It fails, harmlessly, before Linux 6.6.
                unsafe { libc::ioctl(listener.as_raw_fd(), request, SYNC_WAKE_UP) };
                return Ok(Self(listener));
            }
        }
        Err(io::Error::last_os_error())
    }

    /// Waits for a call. `None` if a signal came first, or the caller has died.
    pub fn receive(&self) -> io::Result<Option<Request>> {
        let data = libc::seccomp_data { nr: 0, arch: 0, instruction_pointer: 0, args: [0; 6] };
        let mut call = libc::seccomp_notif { id: 0, pid: 0, flags: 0, data };
        // SAFETY: this request writes a `seccomp_notif`.
        match unsafe { self.control(libc::SECCOMP_IOCTL_NOTIF_RECV, &mut call) } {
            Ok(_) => {
                let (number, args) = (call.data.nr.into(), call.data.args);
                Ok(Some(Request { id: call.id, thread: call.pid, number, args }))
            }
            Err(Errno::INTR | Errno::NOENT) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    /// Whether the caller still waits. If so, its id has not passed to another process.
    pub fn is_waiting(&self, request: &Request) -> bool {
        let mut id = request.id;
        // SAFETY: this request reads a `u64`.
        unsafe { self.control(libc::SECCOMP_IOCTL_NOTIF_ID_VALID, &mut id) }.is_ok()
    }

    pub fn reply(&self, request: &Request, reply: Result<Reply, Errno>) {
        let mut response = libc::seccomp_notif_resp { id: request.id, val: 0, error: 0, flags: 0 };
        match reply {
            Ok(Reply::Proceed) => response.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
            Ok(Reply::Done) => {}
            Ok(Reply::Opened { file, closes_on_exec }) => {
                match self.hand_over(request, &file, None, closes_on_exec) {
                    Ok(descriptor) => response.val = descriptor.into(),
                    Err(error) => response.error = -error.raw_os_error(),
                }
            }
            Ok(Reply::Replaced { number, file, closes_on_exec }) => {
                if let Err(error) = self.hand_over(request, &file, Some(number), closes_on_exec) {
                    response.error = -error.raw_os_error();
                }
            }
            Err(error) => response.error = -error.raw_os_error(),
        }
        // SAFETY: this request reads a `seccomp_notif_resp`. It fails only if nobody waits any more.
        let _ = unsafe { self.control(libc::SECCOMP_IOCTL_NOTIF_SEND, &mut response) };
    }

    /// Gives the number that the copy has in the caller.
    fn hand_over(
        &self,
        request: &Request,
        file: &OwnedFd,
        number: Option<i32>,
        closes_on_exec: bool,
    ) -> Result<i32, Errno> {
        let mut addition = libc::seccomp_notif_addfd {
            id: request.id,
            flags: if number.is_some() { libc::SECCOMP_ADDFD_FLAG_SETFD as u32 } else { 0 },
            srcfd: file.as_raw_fd() as u32,
            newfd: number.unwrap_or(0) as u32,
            newfd_flags: if closes_on_exec { libc::O_CLOEXEC as u32 } else { 0 },
        };
        // SAFETY: this request reads a `seccomp_notif_addfd`.
        unsafe { self.control(libc::SECCOMP_IOCTL_NOTIF_ADDFD, &mut addition) }
    }

    /// # Safety
    ///
    /// `T` must be the type that `request` reads or writes.
    unsafe fn control<T>(&self, request: libc::Ioctl, data: &mut T) -> Result<i32, Errno> {
        // SAFETY: `data` is live and ours alone, and the caller vouches for its type.
        match unsafe { libc::ioctl(self.0.as_raw_fd(), request, std::ptr::from_mut(data)) } {
            -1 => Err(Errno::from_io_error(&io::Error::last_os_error()).unwrap_or(Errno::IO)),
            result => Ok(result),
        }
    }
}
