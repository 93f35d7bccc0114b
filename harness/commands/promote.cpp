#include <fmt/format.h>

#include "harness/campaign/replay.h"
#include "harness/commands/arguments.h"
#include "harness/commands/commands.h"
#include "harness/commands/interrupts.h"
#include "harness/findings/promotion.h"
#include "harness/findings/store.h"
#include "harness/io/files.h"
#include "harness/report/text.h"

namespace wrtcheck::harness {
namespace {

constexpr swift::Seconds timeLimit{60};

class PromoteCommand : public Command {
 public:
  Usage usage() override {
    return {"promote",
            "Copy a finding into the known list, or update an entry there",
            {{"--id", "ID", "A readable id for the new entry; the old one stays as an alias",
              &promotion_.id},
             {"--into", "ID", "Add it to this entry, as the same bug", &promotion_.into},
             {"--title", "TEXT", "What is wrong", &promotion_.title},
             {"--status", "S", "open, limitation or fixed", &status_},
             {"--fixed-in", "VERSION", "The first version without the bug", &promotion_.fixedIn},
             {"--upstream", "URL", "Where it has been reported", &promotion_.upstream},
             {"--imported", "", "It came from a report, and no campaign has found it",
              &promotion_.imported},
             {"--toolchain", "DIR", "Record whether this one has the bug; may be repeated",
              &toolchains_},
             {"--known", "DIR", "The known list (default: corpus/findings)", &known_},
             {"FINDING", "", "The folder of a finding, or an id in the known list", &finding_}},
            {"wrtcheck promote nightly/findings/crash-1a2b3c4d --id throwing-pullback",
             "wrtcheck promote nightly/findings/crash-5e6f7a8b --into throwing-pullback",
             "wrtcheck promote throwing-pullback --fixed-in 6.4"}};
  }

  ExitStatus run() override {
    if (status_ && !(promotion_.status = statusNamed(*status_))) {
      throw InputError(fmt::format("--status: '{}' is not open, limitation or fixed", *status_));
    }
    const Finding finding = loadNamedFinding(finding_, known_);
    const KnownList list(knownFolder(known_));
    const std::vector<Finding> known = list.findings();
    Promoted result = promote(finding, promotion_, known);
    const std::size_t variants = result.entry.variants.size();
    Interrupts interrupts;
    Judges judges;
    for (const auto& each :
         openToolchains(foldersOfToolchains(toolchains_), timeLimit, interrupts.flag()))
      recordReplay(result.entry, *each, judges, known);
    result.addedVariants += result.entry.variants.size() - variants;
    const std::filesystem::path place = list.save(result.entry);
    for (const std::string& note : result.notes) fmt::print(stderr, "{}\n", note);
    fmt::print("{} {} ({}), with {}: {}\n", result.isNew ? "Added" : "Updated", result.entry.id,
               name(result.entry.status), counted(result.addedVariants, "new variant"),
               place.string());
    return ExitStatus::Clean;
  }

 private:
  std::string finding_;
  Promotion promotion_;
  std::vector<std::string> toolchains_;
  std::optional<std::string> status_;
  std::optional<std::string> known_;
};

}  // namespace

std::unique_ptr<Command> promoteCommand() { return std::make_unique<PromoteCommand>(); }

}  // namespace wrtcheck::harness
