//! The files that `init` writes for hosts.
