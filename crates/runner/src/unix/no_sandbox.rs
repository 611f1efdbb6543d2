//! Stands in for the sandbox on a Unix that is not Linux. The limits of a policy still hold.

use std::io;
use std::process::Command;

use rustix::process::Pid;

use super::spawn::spawn;
use super::workplace::Workplace;
use crate::{Kernel, Policy};

pub fn probe() -> Kernel {
    Kernel::BARE
}

#[derive(Default)]
pub struct Sandbox {}

impl Sandbox {
    pub fn spawn(
        &mut self,
        command: Command,
        _: &Policy,
        _: &Workplace,
    ) -> io::Result<io::Result<Pid>> {
        Ok(spawn(command))
    }
}
