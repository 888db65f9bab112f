//! How much memory the system leaves for a search.

use lastmove::{Budget, Message, message};
use lastmove_app::limits::Limits;
use lastmove_app::options::numbers::Size;

/// The bytes that the limits ask for.
fn asked(limits: &Limits) -> usize {
    limits
        .memory
        .map_or(Budget::DEFAULT_MEMORY, |Size(bytes)| bytes)
}

/// The same, or less if the system has less left now.
pub fn allowed(limits: &Limits) -> Size {
    Size(asked(limits).min(system::left()))
}

/// The notice for a search that ran out of `allowed`, if that was less than was asked for.
pub fn shortage(limits: &Limits, Size(allowed): Size) -> Option<Message> {
    (allowed < asked(limits)).then(|| {
        let megabytes = allowed >> 20;
        message!("the limits of this process or its machine leave only {megabytes} MB for a search")
    })
}

#[cfg(not(target_os = "linux"))]
mod system {
    pub fn left() -> usize {
        usize::MAX
    }
}

#[cfg(target_os = "linux")]
mod system {
    use std::fs;
    use std::path::Path;

    use rustix::param::page_size;
    use rustix::process::{Resource, getrlimit};

    /// For stacks, output and what else no budget counts.
    const MARGIN: usize = 16 << 20;

    pub fn left() -> usize {
        let statm = fs::read_to_string("/proc/self/statm").unwrap_or_default();
        let mut pages = statm.split(' ').map(|field| field.parse().unwrap_or(0));
        let mapped: usize = pages.next().unwrap_or(0) * page_size();
        let resident: usize = pages.next().unwrap_or(0) * page_size();

        let limits = [Resource::As, Resource::Data].map(|kind| getrlimit(kind).current);
        let addresses = limits.into_iter().flatten().min().unwrap_or(u64::MAX);
        // A list that grows by doubling maps up to twice what it holds.
        let by_addresses = saturated(addresses).saturating_sub(mapped + MARGIN) / 2;

        let machine = rustix::system::sysinfo();
        let installed = saturated(machine.totalram).saturating_mul(machine.mem_unit as usize);
        let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
        let container = container_limit(&groups, Path::new("/sys/fs/cgroup"));
        let by_pages = installed.min(container).saturating_sub(resident + MARGIN) / 8 * 7;
        by_addresses.min(by_pages)
    }

    fn saturated(bytes: impl TryInto<usize>) -> usize {
        bytes.try_into().unwrap_or(usize::MAX)
    }

    /// The least limit of the control groups that `groups` lists, and of those above them.
    fn container_limit(groups: &str, root: &Path) -> usize {
        let mut least = usize::MAX;
        for line in groups.lines() {
            let (folder, group, file) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
                [_, "", group] => (root.to_owned(), group, "memory.max"),
                [_, "memory", group] => (root.join("memory"), group, "memory.limit_in_bytes"),
                _ => continue,
            };
            for group in Path::new(group.trim_start_matches('/')).ancestors() {
                let text = fs::read_to_string(folder.join(group).join(file)).unwrap_or_default();
                least = least.min(text.trim().parse().unwrap_or(usize::MAX));
            }
        }
        least
    }

    #[test]
    fn the_least_limit_of_a_group_and_those_above_it_counts() {
        let root = tempfile::tempdir().unwrap();
        let root = root.path();
        fs::create_dir_all(root.join("outer/inner")).unwrap();
        fs::create_dir(root.join("memory")).unwrap();
        fs::write(root.join("outer/memory.max"), "5000\n").unwrap();
        fs::write(root.join("outer/inner/memory.max"), "max\n").unwrap();
        fs::write(root.join("memory/memory.limit_in_bytes"), "700\n").unwrap();
        assert_eq!(container_limit("0::/outer/inner\n", root), 5000);
        assert_eq!(container_limit("4:memory:/hidden\n3:cpu:/\n", root), 700);
        assert_eq!(container_limit("0::/\n", root), usize::MAX);
    }
}
