//! changebook as its users meet it: through the command line, on scratch files.

mod command;
mod harness;
mod hosting;
mod limits;
mod output;
mod pages;
mod preview;
mod properties;
mod reading;
mod sources;
mod themes;
mod upgrades;
