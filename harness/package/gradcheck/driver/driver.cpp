#include "harness/package/gradcheck/driver/driver.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>
#include <variant>

#include "harness/package/gradcheck/driver/probe_text.h"
#include "oracles/swift/crash.h"
#include "oracles/swift/text.h"

namespace wrtcheck::gradcheck {
namespace {

constexpr std::size_t mostErrorsShown = 10;
constexpr std::string_view partPrefix = "wrtcheckPart";

// What can be left out of a driver on its own.
struct Call {
  std::size_t probe;
  std::optional<Route> route;  // None for the plain call.
};
using Part = std::variant<Call, const Edit*>;

struct Lines {
  std::size_t part;
  std::uint64_t first;
  std::uint64_t last;
};

std::string withoutColours(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i).starts_with("\x1b[")) {
      i = std::min(text.find_first_of("mK", i), text.size());
    } else {
      plain += text[i];
    }
  }
  return plain;
}

std::string outputOf(const swift::ProcessResult& result) {
  return withoutColours(result.out + result.err);
}

std::string describeFailure(const swift::ProcessResult& result) {
  const std::string output = outputOf(result);
  if (result.ending == swift::ProcessResult::Ending::TimedOut) return "the build does not end";
  if (swift::showsCrash(output))
    return "the compiler crashes: " + headline(swift::readCrash(output));
  std::vector<std::string_view> errors;
  for (const std::string_view line : swift::split(output, '\n')) {
    const bool isError = line.starts_with("error: ") || swift::mentions(line, ": error: ");
    if (isError && errors.size() < mostErrorsShown &&
        std::find(errors.begin(), errors.end(), line) == errors.end()) {
      errors.push_back(line);
    }
  }
  if (errors.empty()) return describeEnding(result) + "\n" + std::string(swift::trimmed(output));
  return fmt::format("{}", fmt::join(errors, "\n"));
}

// As the compiler counts them: CR, LF and CRLF each end one.
std::uint64_t countLines(std::string_view text) {
  std::uint64_t count = 0;
  for (std::size_t i = 0; i < text.size(); ++i)
    count += text[i] == '\n' || (text[i] == '\r' && !text.substr(i + 1).starts_with('\n')) ? 1 : 0;
  return count;
}

std::string under(const std::string& condition, const std::string& code) {
  return condition.empty() ? code : fmt::format("#if {}\n{}#endif\n", condition, code);
}

class DriverBuilder {
 public:
  DriverBuilder(Project& project, const Outline& outline, const TypeTable& types, const Plan& plan)
      : project_(project), outline_(outline), plan_(plan) {
    std::vector<std::size_t> scripts;
    for (std::size_t i = 0; i < project.files().size(); ++i) {
      if (project.files()[i].isScript) scripts.push_back(i + 1);
    }
    edits_ = planEdits(outline, types, plan, scripts);
    for (const Edit& edit : edits_.edits) parts_.emplace_back(&edit);
    for (std::size_t i = 0; i < plan.probes.size(); ++i) {
      plainCalls_.push_back(parts_.size());
      parts_.emplace_back(Call{i, std::nullopt});
      for (const Route route : plan.probes[i].routes) parts_.emplace_back(Call{i, route});
    }
  }

  Driver run(const std::function<void(const std::string&)>& onProgress) && {
    for (;;) {
      onProgress(dropped_.empty()
                     ? "Building the driver"
                     : fmt::format("Building the driver again, without {} of its parts: {}",
                                   dropped_.size(), dropped_.rbegin()->second));
      const swift::ProcessResult result = attempt(parts_.size());
      if (succeeded(result)) return summary();
      if (dropLocated(result)) continue;
      onProgress(fmt::format("Looking for the part of the driver that does not build: {}",
                             swift::before(project_.forUser(describeFailure(result)), "\n")));
      dropByBisection(result);
    }
  }

 private:
  [[nodiscard]] bool isProbeUsed(std::size_t probe) const {
    const std::optional<std::size_t> replaced = plan_.probes[probe].replaces;
    return !dropped_.contains(plainCalls_[probe]) &&
           (!replaced || dropped_.contains(plainCalls_[*replaced]));
  }

  // Parts from `limit` on are withheld, unless the user's code needs them to compile here.
  [[nodiscard]] bool isUsed(std::size_t part, std::size_t limit) const {
    if (dropped_.contains(part)) return false;
    if (const Call* call = std::get_if<Call>(&parts_[part]))
      return part < limit && isProbeUsed(call->probe);
    return part < limit || std::get<const Edit*>(parts_[part])->purpose == Edit::Purpose::Script;
  }

  swift::ProcessResult attempt(std::size_t limit) {
    const std::size_t count = outline_.files.size();
    std::vector<std::vector<Replacement>> replacements(count);
    std::vector<std::vector<std::size_t>> calls(count);
    std::vector<std::string> entries(count);
    lines_.assign(count, {});
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      if (const Call* call = std::get_if<Call>(&parts_[i])) {
        if (isUsed(i, limit)) calls[plan_.probes[call->probe].file].push_back(i);
        continue;
      }
      const Edit& edit = *std::get<const Edit*>(parts_[i]);
      const File& file = outline_.files[edit.file];
      const auto& chosen = isUsed(i, limit) ? edit.replacements : edit.otherwise;
      replacements[edit.file].insert(replacements[edit.file].end(), chosen.begin(), chosen.end());
      if (isUsed(i, limit)) {
        lines_[edit.file].push_back(
            {i, file.lineOf(edit.tokens.begin), file.lineOf(edit.tokens.end - 1)});
      }
    }
    for (std::size_t i = 0; i < plan_.declarations.size(); ++i) {
      for (const Claim& claim : plan_.declarations[i].claims) {
        const Function& call = claim.calls.front();
        entries[call.file] += under(
            both(claim.attribute.condition, outline_.files[call.file].conditionOf(call.keyword)),
            fmt::format("  Wrtcheck.declare({})\n", presenceProbe(plan_, i)));
      }
    }
    Overlay overlay{{}, {}, "import WrtcheckRuntime\n"};
    for (std::size_t file = standardLibraryFile + 1; file < count; ++file) {
      std::string text = applied(outline_.files[file].source.text, replacements[file]);
      const bool hasEntry = !calls[file].empty() || !entries[file].empty();
      if (hasEntry || !replacements[file].empty()) text += "\npublic import WrtcheckRuntime\n";
      if (hasEntry) {
        overlay.probed.insert(overlay.texts.size());
        appendCalls(file, calls[file], entries[file], text);
        overlay.main += fmt::format(
            "@_silgen_name(\"wrtcheck_file_{0}\") func wrtcheckStart{0}()\nwrtcheckStart{0}()\n",
            file);
      }
      overlay.texts.push_back(std::move(text));
    }
    overlay.main += "Wrtcheck.serve()\n";
    return project_.build(overlay);
  }

  void appendCalls(std::size_t file, const std::vector<std::size_t>& calls, std::string entry,
                   std::string& text) {
    std::uint64_t line = countLines(text);
    bool isMainActor = false;
    for (const std::size_t part : calls) {
      const auto& [id, route] = std::get<Call>(parts_[part]);
      const Probe& probe = plan_.probes[id];
      const std::string name = fmt::format("{}{}x", partPrefix, part);
      const std::string code =
          under(probe.condition, route ? routeText(outline_, probe, id, *route, name)
                                       : functionText(outline_, probe, id, name));
      lines_[file].push_back({part, line + 1, line + countLines(code)});
      line += countLines(code);
      text += code;
      entry += under(probe.condition, fmt::format("  Wrtcheck.offer({}) {{ {}() }}\n", id, name));
      isMainActor = isMainActor || probe.isMainActor;
    }
    text +=
        fmt::format("{}@_silgen_name(\"wrtcheck_file_{}\") public func wrtcheckFile{}() {{\n{}}}\n",
                    isMainActor ? "@MainActor " : "", file, file, entry);
  }

  // The parts on the lines that `text` names, the narrowest for each.
  [[nodiscard]] std::vector<std::size_t> partsAt(std::string_view text) const {
    std::vector<std::size_t> found;
    for (std::size_t file = standardLibraryFile + 1; file < lines_.size(); ++file) {
      const std::string_view rest = swift::after(text, project_.compiledName(file - 1) + ":");
      const std::uint64_t line = swift::numberIn(swift::before(rest, ":")).value_or(0);
      const Lines* best = nullptr;
      for (const Lines& each : lines_[file]) {
        if (line < each.first || line > each.last) continue;
        if (best == nullptr || each.last - each.first <= best->last - best->first) best = &each;
      }
      if (best != nullptr) found.push_back(best->part);
    }
    return found;
  }

  // A symbol in a crash or in the linker's error has the name of the part's function in it.
  [[nodiscard]] std::vector<std::size_t> partsNamed(std::string_view text) const {
    const auto part = swift::numberIn(swift::before(swift::after(text, partPrefix), "x"));
    if (part && *part < parts_.size()) return {*part};
    return {};
  }

  bool dropLocated(const swift::ProcessResult& result) {
    const std::string output = outputOf(result);
    std::map<std::size_t, std::string> culprits;
    std::string unlocated;
    bool isInDump = false;
    for (const std::string_view line : swift::split(output, '\n')) {
      isInDump = isInDump || line.starts_with("Stack dump:");
      std::vector<std::size_t> found;
      std::string reason;
      if (swift::mentions(line, ": error: ")) {
        found = partsAt(swift::before(line, ": error: "));
        if (found.empty()) found = partsNamed(line);
        reason = "the compiler refuses the call: " + std::string(swift::after(line, ": error: "));
        unlocated = found.empty() ? reason : "";
      } else if (swift::mentions(line, ": note: ") && !unlocated.empty()) {
        found = partsAt(swift::before(line, ": note: "));
        reason = unlocated;
      } else if (isInDump && !swift::mentions(line, "Program arguments")) {
        found = partsNamed(line);
        if (found.empty() && swift::mentions(line, "While ")) found = partsAt(line);
        if (!found.empty()) reason = describeFailure(result);
        isInDump = found.empty();
      }
      for (const std::size_t part : found) culprits.emplace(part, reason);
    }
    const bool isInUserCode = std::any_of(culprits.begin(), culprits.end(), [&](const auto& each) {
      return !std::holds_alternative<Call>(parts_[each.first]);
    });
    if (isInUserCode) checkOriginal();
    const std::size_t before = dropped_.size();
    dropped_.merge(culprits);
    return dropped_.size() > before;
  }

  void checkOriginal() {
    if (!std::exchange(isOriginalChecked_, true)) requireBuilds(project_);
  }

  void dropByBisection(swift::ProcessResult failure) {
    checkOriginal();
    if (passing_ == 0) {
      const swift::ProcessResult bare = attempt(0);
      if (!succeeded(bare) && dropLocated(bare)) return;
      if (!succeeded(bare)) {
        throw BuildError("the code builds, but not with wrtcheck's driver beside it: " +
                         project_.forUser(describeFailure(bare)));
      }
    }
    std::size_t failing = parts_.size();
    while (failing - passing_ > 1) {
      const std::size_t middle = (passing_ + failing) / 2;
      swift::ProcessResult result = attempt(middle);
      (succeeded(result) ? passing_ : failing) = middle;
      if (!succeeded(result)) failure = std::move(result);
    }
    if (!dropped_.emplace(passing_, project_.forUser(describeFailure(failure))).second)
      throw BuildError("the build fails at random: " + project_.forUser(describeFailure(failure)));
  }

  Driver summary() {
    Driver driver;
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      const bool isIn = isUsed(i, parts_.size());
      if (const Call* call = std::get_if<Call>(&parts_[i])) {
        if (isIn) driver.routes[call->probe];
        if (isIn && call->route) driver.routes[call->probe].push_back(*call->route);
        if (dropped_.contains(i)) driver.failures.emplace(call->probe, dropped_.at(i));
      } else if (const auto rule = std::get<const Edit*>(parts_[i])->rule; rule && isIn) {
        driver.observedRules.insert(*rule);
      }
    }
    driver.cuts = std::move(edits_.cuts);
    return driver;
  }

  Project& project_;
  const Outline& outline_;
  const Plan& plan_;
  Edits edits_;
  std::vector<Part> parts_;
  std::vector<std::size_t> plainCalls_;  // For each probe, its part.
  std::map<std::size_t, std::string> dropped_;
  std::vector<std::vector<Lines>> lines_;  // For each file, in the last attempt.
  std::size_t passing_ = 0;                // The parts before this one are known to build.
  bool isOriginalChecked_ = false;
};

}  // namespace

void requireBuilds(Project& project) {
  const swift::ProcessResult result = project.buildOriginal();
  if (succeeded(result)) return;
  throw BuildError(fmt::format("the code does not build, so no gradient can be checked:\n{}{}",
                               project.forUser(describeFailure(result)),
                               swift::showsCrash(outputOf(result))
                                   ? "\n`wrtcheck reduce` finds the lines that cause it."
                                   : ""));
}

Driver buildDriver(Project& project, const Outline& outline, const TypeTable& types,
                   const Plan& plan, const std::function<void(const std::string&)>& onProgress) {
  return DriverBuilder(project, outline, types, plan).run(onProgress);
}

}  // namespace wrtcheck::gradcheck
