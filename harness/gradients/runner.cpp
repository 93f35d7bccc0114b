#include "harness/gradients/runner.h"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <map>
#include <utility>

#include "harness/gradients/unit.h"
#include "oracles/swift/scratch.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

using checks::Observation;
using Ending = Observation::Ending;
using Group = std::vector<std::size_t>;

constexpr std::string_view launcherSource = R"swift(
@_silgen_name("dlsym") func find(_ in: UnsafeRawPointer?, _ name: UnsafePointer<CChar>) -> UnsafeRawPointer?
@_silgen_name("fflush") func flush(_ stream: UnsafeRawPointer?) -> Int32
@_silgen_name("alarm") func alarm(_ seconds: UInt32) -> UInt32
for name in CommandLine.arguments.dropFirst(2) {
  print("#" + name)
  _ = flush(nil)
  _ = alarm(UInt32(CommandLine.arguments[1])!)
  name.withCString { unsafeBitCast(find(nil, $0)!, to: (@convention(c) () -> Void).self) }()
}
)swift";

// A probe takes microseconds. One that seems to hang is tried again alone, with the whole limit.
constexpr int secondsForProbe = 2;
// How many more programs it takes to double the time limit.
constexpr double programsPerTimeLimit = 5;

std::pair<Group, Group> halvesOf(const Group& group) {
  const auto middle = group.begin() + std::ssize(group) / 2;
  return {{group.begin(), middle}, {middle, group.end()}};
}

}  // namespace

// One call of examine().
class Runner::Session {
 public:
  Session(Runner& runner, const std::vector<const Experiment*>& experiments, const Plan& plan)
      : runner_(runner),
        compiler_(runner.target_.compiler()),
        experiments_(experiments),
        plan_(plan),
        results_(experiments.size(), checks::Pending{}) {}

  std::vector<checks::Result> examineAll() && {
    for (const Group& group : plan_.groups) {
      std::map<program::Settings, Group> alike;
      for (const std::size_t i : group) alike[experiments_[i]->program.settings].push_back(i);
      for (const auto& entry : alike) compile(entry.second);
    }
    if (!enough_) link(std::exchange(compiled_, {}));
    return std::move(results_);
  }

 private:
  struct Compiled {
    Group members;
    std::vector<std::string> objects;
  };

  Observation take(swift::Step step, const swift::Command& command, std::size_t programs) {
    return compiler_.observeIn(
        scratch_.path(), swift::Stage::Program, {step, command},
        compiler_.timeLimit() * (1 + static_cast<double>(programs) / programsPerTimeLimit));
  }

  void conclude(std::size_t position, const Observation& seen) {
    results_[position] = judgeGradient(experiments_[position]->expected, seen);
    enough_ |= plan_.isEnough && plan_.isEnough(results_[position]);
  }

  void compile(const Group& group) {
    if (group.empty() || enough_ || Clock::now() > plan_.deadline) return;
    const Unit unit(experiments_, group, fmt::format("unit{}", ++units_));
    for (const syntax::Source& source : unit.build().sources)
      scratch_.write(source.name, source.text);
    for (const swift::Command& command : unit.build().commands) {
      const Observation seen = take(swift::Step::Compile, command, group.size());
      if (seen.ending != Ending::Accepted) return blame(group, unit, seen);
    }
    Group runnable;
    for (const std::size_t position : group) {
      if (plan_.run && experiments_[position]->program.probe) {
        runnable.push_back(position);
      } else {
        results_[position] = checks::Agreed{};
      }
    }
    if (!runnable.empty()) compiled_.push_back({runnable, unit.build().objects});
  }

  void concludeCrash(std::size_t position, Observation seen) {
    if (!compiler_.recallFrames(seen.crash)) {
      const Variant alone = standalone(*experiments_[position]);
      seen = compiler_.observeAlone(swift::Stage::Program,
                                    swift::recipeOf(alone.sources, alone.commands));
    }
    conclude(position, seen);
  }

  void blame(const Group& group, const Unit& unit, const Observation& seen) {
    Group rest = group;
    if (seen.ending == Ending::Crashed) {
      if (const auto guilty = group.size() == 1 ? group[0] : unit.suspect(seen.crash)) {
        concludeCrash(*guilty, seen);
        std::erase(rest, *guilty);
      } else if (const auto likely = mentionedIn(seen.output, group)) {
        compile({*likely});
        std::erase(rest, *likely);
      }
    } else if (group.size() == 1) {
      return conclude(group[0], seen);
    } else {
      std::map<std::size_t, Observation> refused;
      for (const swift::Error& error : seen.errors) {
        const std::optional<std::size_t> owner = unit.ownerOf(error.message.location);
        if (owner)
          refused.try_emplace(*owner, Observation{Ending::Rejected})
              .first->second.errors.push_back(error);
      }
      for (const auto& [position, own] : refused) conclude(position, own);
      std::erase_if(rest, [&](std::size_t position) { return refused.contains(position); });
    }
    // Where one has crashed, more are likely to.
    constexpr std::size_t fewest = 8;
    if (rest.size() < group.size() && (seen.ending != Ending::Crashed || rest.size() < fewest))
      return compile(rest);
    const auto [first, second] = halvesOf(rest);
    compile(first);
    compile(second);
  }

  void link(std::vector<Compiled> units) {
    if (units.empty()) return;
    scratch_.write("launcher.o", runner_.launcher());
    swift::Command command{"swiftc", "-o", "probes", "-Xlinker", "--export-dynamic", "launcher.o"};
    Group members;
    for (const Compiled& unit : units) {
      command.insert(command.end(), unit.objects.begin(), unit.objects.end());
      members.insert(members.end(), unit.members.begin(), unit.members.end());
    }
    const Observation seen = take(swift::Step::Link, command, members.size());
    if (seen.ending == Ending::Accepted) return run(members);
    if (members.size() == 1) return conclude(members[0], seen);

    // Each unit that the linker names is compiled again without the program that it names.
    Group suspects;
    for (const std::string_view line : swift::split(seen.output, '\n')) {
      const auto named = swift::mentions(line, "undefined")
                             ? mentionedIn(swift::after(line, "undefined"), members)
                             : std::nullopt;
      if (named && std::ranges::count(suspects, *named) == 0) suspects.push_back(*named);
    }
    if (suspects.empty()) return bisectLink(std::move(units));
    for (const std::size_t position : suspects) conclude(position, seen);
    for (Compiled& unit : units) {
      if (std::erase_if(unit.members, [&](std::size_t each) {
            return std::ranges::count(suspects, each) > 0;
          }) > 0) {
        compile(unit.members);
      } else {
        compiled_.push_back(unit);
      }
    }
    if (!enough_) link(std::exchange(compiled_, {}));
  }

  void bisectLink(std::vector<Compiled> units) {
    if (units.size() == 1) {
      const auto [first, second] = halvesOf(units[0].members);
      compile(first);
      compile(second);
      units = std::exchange(compiled_, {});
    }
    const auto middle = units.begin() + std::ssize(units) / 2;
    link({units.begin(), middle});
    link({middle, units.end()});
  }

  // Starts again after each probe that dies.
  void run(Group members) {
    while (!members.empty()) {
      swift::Command command{"./probes", std::to_string(secondsForProbe)};
      for (const std::size_t position : members) command.push_back(entryOf(position));
      Observation seen = take(swift::Step::Run, command, members.size());
      const std::string printed = std::move(seen.printed);
      const std::vector<std::string_view> parts = swift::split(printed, '#');
      const std::size_t begun =
          std::min(std::max<std::size_t>(parts.size(), 1) - 1, members.size());
      if (begun == 0) {
        for (const std::size_t position : members)
          results_[position] = checks::Inconclusive{checks::Reason::Unconfirmed,
                                                    "the program does not start: " + seen.status};
        return;
      }
      if (swift::mentions(seen.status, fmt::format("signal {}", SIGALRM)))
        seen.ending = Ending::Hung;
      for (std::size_t i = 0; i < begun; ++i) {
        Observation own = i + 1 == begun ? seen : Observation{Ending::Accepted, swift::Step::Run};
        own.printed = swift::after(parts[i + 1], "\n");
        conclude(members[i], own);
      }
      members.erase(members.begin(), members.begin() + static_cast<std::ptrdiff_t>(begun));
    }
  }

  Runner& runner_;
  Compiler& compiler_;
  const std::vector<const Experiment*>& experiments_;
  const Plan& plan_;
  swift::ScratchFolder scratch_;
  std::size_t units_ = 0;
  std::vector<Compiled> compiled_;
  std::vector<checks::Result> results_;
  bool enough_ = false;
};

std::vector<checks::Result> Runner::examine(const std::vector<const Experiment*>& experiments,
                                            const Plan& plan) {
  target_.requireToolsFor(checks::Check::Gradient);
  return Session(*this, experiments, plan).examineAll();
}

std::string Runner::launcher() {
  const std::scoped_lock lock(mutex_);
  if (!launcher_.empty()) return launcher_;
  const swift::ScratchFolder scratch;
  const syntax::Source source{"main.swift", std::string(launcherSource)};
  scratch.write(source.name, source.text);
  Compiler& compiler = target_.compiler();
  const Observation seen = compiler.observeIn(
      scratch.path(), swift::Stage::Program,
      {swift::Step::Compile, swift::frontendCommand({"-c", "-o", "main.o"}, {source})},
      compiler.timeLimit());
  launcher_ = scratch.read("main.o");
  if (seen.ending != Ending::Accepted || launcher_.empty()) {
    throw swift::ToolchainError(
        fmt::format("Swift {} cannot compile the program that calls the probes: {}",
                    target_.label(), seen.output));
  }
  return launcher_;
}

}  // namespace wrtcheck::harness
