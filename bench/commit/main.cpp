// What a durable commit costs, beside `sed -i` and `sync -f` on the same files in the same run.
//   bench_commit [NOTES [ROUNDS]]

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "base/text/strings.h"
#include "bench/timing.h"
#include "vault/vault.h"

namespace vc {
namespace {

using vc::bench::milliseconds_for;

double median_of(std::vector<double> times) {
  std::ranges::sort(times);
  return times[times.size() / 2];
}

void run_shell(const char* command) {
  if (std::system(command) != 0) throw std::runtime_error(command);
}

void replace_everywhere(vault::Vault& vault, std::span<const std::string> paths,
                        std::string_view from, std::string_view to) {
  const vault::Plan plan = [&](vault::Transaction& transaction) -> Result<void> {
    for (const std::string& path : paths) {
      VC_TRY(const auto note, transaction.gate().known_for_write(path));
      VC_TRY(const auto text, transaction.read(note));
      VC_CHECK(transaction.write(note, replace_all(text, from, to)));
    }
    return {};
  };
  Progress progress;
  const auto id = vault.transact({}, plan, progress);
  if (!id || !*id) throw std::runtime_error(id ? "nothing changed" : id.error().message);
}

void measure_commits(const std::string& home, std::span<const std::string> paths,
                     std::int64_t rounds, vault::WriteMode mode) {
  const auto vault =
      *vault::Vault::open({.root = ".", .state_dir = home + "/state", .write_mode = mode});
  std::vector<double> ours;
  std::vector<double> seds;
  for (std::int64_t round = 0; round < rounds; ++round) {
    ours.push_back(milliseconds_for([&] { replace_everywhere(*vault, paths, "Hub", "Central"); }));
    seds.push_back(milliseconds_for([] {
      run_shell("find . -name '*.md' -print0 | xargs -0 sed -i s/Central/Hub/g && sync -f .");
    }));
  }
  std::vector<double> singles;
  for (const std::string& path : paths.first(std::min<std::size_t>(paths.size(), 101))) {
    singles.push_back(milliseconds_for([&] { replace_everywhere(*vault, {&path, 1}, "1", "2"); }));
  }
  fmt::print("{:8}  {} notes {:.0f} ms, sed {:.0f} ms, ratio {:.2f}; one note {:.2f} ms\n",
             mode == vault::WriteMode::exchange ? "exchange" : "rename", paths.size(),
             median_of(ours), median_of(seds), median_of(ours) / median_of(seds),
             median_of(singles));
}

}  // namespace
}  // namespace vc

int main(int argc, char** argv) {
  namespace fs = std::filesystem;
  const auto argument = [&](int index, std::int64_t fallback) {
    return std::max<std::int64_t>(
        vc::parse_integer(argc > index ? argv[index] : "").value_or(fallback), 1);
  };
  const std::int64_t count = argument(1, 10'000);
  const std::int64_t rounds = argument(2, 3);
  const fs::path home = fs::temp_directory_path() / fmt::format("vaultcarver-bench-{}", ::getpid());
  fs::create_directories(home / "vault");
  fs::current_path(home / "vault");
  std::vector<std::string> paths;
  for (std::int64_t index = 0; index < count; ++index) {
    fs::create_directory(std::to_string(index % 200));
    paths.push_back(fmt::format("{}/{}.md", index % 200, index));
    std::ofstream(paths.back()) << "1 [[Hub]] 1\n" << std::string(2000, 'x') << '\n';
  }
  vc::run_shell("sync -f .");
  vc::measure_commits(home, paths, rounds, vc::vault::WriteMode::exchange);
  for (const std::string& path : paths) std::ofstream(path, std::ios::app) << "1\n";
  vc::run_shell("sync -f .");
  vc::measure_commits(home, paths, rounds, vc::vault::WriteMode::rename);
  fs::remove_all(home);
}
