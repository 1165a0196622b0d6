//! `measure <directory>`: times and counts everything, and writes `results.csv` and `machine.md`.

mod counts;
mod timing;

use std::path::PathBuf;
use std::{env, fs};

use ladderdh::Backend;
use study::results::{Result, Results};
use study::workload::{self, Suite};

fn main() -> Result {
    let directory = PathBuf::from(env::args_os().nth(1).ok_or("usage: measure <directory>")?);
    fs::create_dir_all(&directory)?;

    let mut suite = Suite::default();
    workload::radix::add_to(&mut suite);
    workload::ceilings::add_to(&mut suite);
    workload::library::add_fixed_base(&mut suite);
    workload::curve41417::add_to(&mut suite);
    workload::nist::add_to(&mut suite);
    workload::library::add_batches(&mut suite);
    for name in &suite.skipped {
        eprintln!("skipped: {name}");
    }

    let mut results = Results::default();
    let gigahertz = timing::measure(&mut suite.workloads, &mut results);
    counts::add_to(&mut results);
    results.write(&directory)?;
    Ok(fs::write(directory.join("machine.md"), machine(gigahertz, &suite.skipped))?)
}

fn machine(gigahertz: f64, skipped: &[String]) -> String {
    let backends: Vec<_> = Backend::available().map(|backend| backend.to_string()).collect();
    format!(
        "- CPU: {}, at {gigahertz:.2} GHz by the chain of additions.\n\
         - Back ends: {}. The best scalar one is {}.\n\
         - Skipped: {}.\n\
         - Cycles: no hardware counter is read. Each slice of work follows a slice of dependent \
           additions, which take one cycle each, and its time is divided by theirs. Each figure is \
           the median of {} such rounds, in which all the timings take turns.\n",
        cpu_name().unwrap_or_else(|| env::consts::ARCH.into()),
        backends.join(", "),
        workload::scalar_engine().0,
        if skipped.is_empty() { "nothing".into() } else { skipped.join("; ") },
        timing::ROUNDS,
    )
}

#[cfg(target_arch = "x86_64")]
fn cpu_name() -> Option<String> {
    let cpuid = raw_cpuid::CpuId::new();
    let (brand, id) = (cpuid.get_processor_brand_string()?, cpuid.get_feature_info()?);
    Some(format!("{} (family {}, model {})", brand.as_str(), id.family_id(), id.model_id()))
}

#[cfg(not(target_arch = "x86_64"))]
fn cpu_name() -> Option<String> {
    None
}
