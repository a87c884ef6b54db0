//! changebook as its users meet it: through the command line, on scratch files.

mod breaking;
mod command;
mod credit;
mod deployment;
mod explain;
mod forge;
mod formats;
mod harness;
mod hosting;
mod import;
mod languages;
mod limits;
mod markdown;
mod names;
mod notes;
mod output;
mod pages;
mod preview;
mod privacy;
mod properties;
mod reading;
mod sources;
mod support;
mod themes;
mod upgrades;
mod uses;
