#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/commands.h"
#include "harness/findings/store.h"
#include "harness/io/files.h"
#include "harness/io/terminal.h"
#include "harness/report/known_list.h"

namespace wrtcheck::harness {
namespace {

class KnownCommand : public Command {
 public:
  Usage usage() override {
    return {"known",
            "List the known bugs, the worst first, or show one with its cause and workaround",
            {{"--on", "VERSION", "Only those that this version of Swift has", &version_},
             {"--markdown", "", "Print the list as a page of the manual", &markdown_},
             {"--known", "DIR", "The known list (default: corpus/findings)", &known_},
             {"ID", "", "The id or an alias of an entry", &id_, Presence::Optional}},
            {"wrtcheck known --on 6.3.1", "wrtcheck known ternary-reuse"}};
  }

  ExitStatus run() override {
    if (id_) {
      show("{}", describeEntry(loadNamedFinding(*id_, known_)));
      return ExitStatus::Clean;
    }
    std::vector<Finding> entries = loadKnownList(knownFolder(known_));
    if (version_) {
      const auto isListed = [&](const Finding& each) { return each.versions.contains(*version_); };
      if (std::ranges::none_of(entries, isListed))
        throw InputError(fmt::format("--on: the list has no record of Swift {}", *version_));
      std::erase_if(entries, [&](const Finding& each) {
        return !isListed(each) || !isExpectedOn(each, *version_);
      });
    }
    show("{}", markdown_ ? knownListPage(entries) : describeEntries(entries));
    return ExitStatus::Clean;
  }

 private:
  std::optional<std::string> id_;
  std::optional<std::string> version_;
  std::optional<std::string> known_;
  bool markdown_ = false;
};

}  // namespace

std::unique_ptr<Command> knownCommand() { return std::make_unique<KnownCommand>(); }

}  // namespace wrtcheck::harness
