#include "harness/report/export/export.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/arguments.h"
#include "harness/commands/commands.h"
#include "harness/commands/interrupts.h"
#include "harness/findings/store.h"
#include "harness/io/files.h"
#include "harness/io/output_folder.h"
#include "harness/io/quoting.h"
#include "harness/io/terminal.h"

namespace wrtcheck::harness {
namespace {

class ExportCommand : public Command {
 public:
  Usage usage() override {
    return {"export",
            "Write a finding as a lit test and as the text of an issue",
            {{"-o,--out", "DIR",
              "Write ID.swift, ID.md and a lit.cfg.py there (default: print them)", &out_},
             {"--lit", "", "Print only the test", &onlyTest_},
             {"--issue", "", "Print only the issue", &onlyIssue_},
             {"--fixed", "",
              "A test for the fix's commit, which any build runs, also one without assertions",
              &fixed_},
             {"--toolchain", "DIR",
              "The one whose version and stack dump the issue has (default: PATH's)", &toolchain_},
             {"--no-toolchain", "", "Take those from the finding", &noToolchain_},
             {"--variant", "N", "That variant in place of its repro.swift", &variant_},
             {"--known", "DIR", "Where ids are looked up (default: corpus/findings)", &known_},
             {"FINDING", "", "The folder of a finding, or an id in the known list", &finding_}},
            {"wrtcheck export nightly/findings/crash-1a2b3c4d --out report",
             "wrtcheck export self-reordering-thunk --lit > test/AutoDiff/thunk.swift"}};
  }

  ExitStatus run() override {
    if ((onlyTest_ && onlyIssue_) || (out_ && (onlyTest_ || onlyIssue_))) {
      throw InputError("give only one of --out, --lit and --issue");
    }
    const Finding finding = chosenFinding();
    const ReproFile reproducer = reproFileOf(finding);
    requireRunnable(reproducer, finding.id);
    const Assertions assertions =
        alwaysNeedsAssertions(finding) ? Assertions::Required : Assertions::Any;
    const bool isFixed = fixed_ || finding.status == Finding::Status::Fixed;
    const std::string test = litTest(finding, reproducer, isFixed ? Assertions::Any : assertions);
    if (onlyTest_) {
      fmt::print("{}", test);
      return ExitStatus::Clean;
    }
    const std::string issue =
        issueText(finding, reproducer, sightingOf(finding, reproducer), assertions);
    if (out_) {
      save(*out_, {{finding.id + ".swift", test}, {finding.id + ".md", issue}});
    } else {
      fmt::print("{}", issue);
      if (!onlyIssue_)
        fmt::print("\n### Test for test/AutoDiff\n\n{}", markdownBlock(test, "swift"));
    }
    return ExitStatus::Clean;
  }

 private:
  [[nodiscard]] Finding chosenFinding() const {
    Finding finding = loadNamedFinding(finding_, known_);
    if (variant_ && (*variant_ == 0 || *variant_ > finding.variants.size())) {
      throw InputError(
          fmt::format("--variant: {} has variants 1 to {}", finding.id, finding.variants.size()));
    }
    if (variant_) {
      finding.variants = {finding.variants[*variant_ - 1]};
      finding.reproducer.reset();
    }
    const Variant& best = *bestVariants(finding).front();
    if (best.kind == checks::Kind::Internal || best.commands.empty()) {
      throw InputError(finding.id +
                       " is a bug in wrtcheck itself, and no command of a toolchain shows it");
    }
    return finding;
  }

  [[nodiscard]] Sighting sightingOf(const Finding& finding, const ReproFile& reproducer) const {
    if (const auto folder = optionalToolchainFolder(toolchain_, noToolchain_)) {
      Interrupts interrupts;
      const swift::Toolchain toolchain =
          swift::openToolchain(*folder, swift::Seconds(60), interrupts.flag());
      if (auto fresh = sight(finding, reproducer, toolchain, interrupts.flag())) return *fresh;
      show(stderr, "Swift {} does not show it, so the issue has what is on record.\n",
           toolchain.version);
    }
    return sightingOnRecord(*bestVariants(finding).front(), reproducer);
  }

  static void save(const std::filesystem::path& folder,
                   std::map<std::filesystem::path, std::string> files) {
    constexpr const char* configuration = "lit.cfg.py";
    // In a checkout of Swift, or any other suite, it would take over the folder.
    bool isInSuite = false;
    for (auto place = weakly_canonical(absolute(folder)); !isInSuite; place = place.parent_path()) {
      isInSuite = exists(place / "lit.cfg") || exists(place / configuration);
      if (!place.has_relative_path()) break;
    }
    if (!isInSuite) files[configuration] = litConfiguration();
    OutputFolder(folder).write(files);
    files.erase(configuration);
    for (const auto& file : files) show("{}\n", (folder / file.first).string());
  }

  std::string finding_;
  std::optional<std::string> out_;
  std::optional<std::string> known_;
  std::optional<std::string> toolchain_;
  std::optional<std::uint64_t> variant_;
  bool noToolchain_ = false;
  bool onlyTest_ = false;
  bool onlyIssue_ = false;
  bool fixed_ = false;
};

}  // namespace

std::unique_ptr<Command> exportCommand() { return std::make_unique<ExportCommand>(); }

}  // namespace wrtcheck::harness
