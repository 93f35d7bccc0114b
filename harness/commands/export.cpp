#include "harness/report/export/export.h"

#include <fmt/format.h>

#include "harness/commands/commands.h"
#include "harness/findings/store.h"
#include "harness/io/files.h"
#include "harness/report/export/quoting.h"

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
             {"--fixed", "", "For a crash: a test that passes once it is fixed", &fixed_},
             {"--variant", "N", "Which one (default: the smallest of the worst kind)", &variant_},
             {"--known", "DIR", "Where ids are looked up (default: corpus/findings)", &known_},
             {"FINDING", "", "The folder of a finding, or an id in the known list", &finding_}},
            {"wrtcheck export nightly/findings/crash-1a2b3c4d --out report",
             "wrtcheck export self-reordering-thunk --lit > test/AutoDiff/thunk.swift"}};
  }

  ExitStatus run() override {
    if ((onlyTest_ && onlyIssue_) || (out_ && (onlyTest_ || onlyIssue_))) {
      throw InputError("give only one of --out, --lit and --issue");
    }
    const Finding finding = loadNamedFinding(finding_, known_);
    const Variant& variant = chosenVariant(finding);
    const bool isFixed = fixed_ || finding.status == Finding::Status::Fixed;
    const std::string test =
        litTest(finding, variant, isFixed ? CrashTest::ExpectsFix : CrashTest::ExpectsCrash);
    const std::string issue = issueText(finding, variant);
    if (out_) {
      save(*out_, {{finding.id + ".swift", test}, {finding.id + ".md", issue}});
    } else if (onlyTest_ || onlyIssue_) {
      fmt::print("{}", onlyTest_ ? test : issue);
    } else {
      fmt::print("{}\n### Test for test/AutoDiff\n\n{}", issue, markdownBlock(test, "swift"));
    }
    return ExitStatus::Clean;
  }

 private:
  [[nodiscard]] const Variant& chosenVariant(const Finding& finding) const {
    if (variant_ && (*variant_ == 0 || *variant_ > finding.variants.size())) {
      throw InputError(
          fmt::format("--variant: {} has variants 1 to {}", finding.id, finding.variants.size()));
    }
    const Variant& variant =
        variant_ ? finding.variants[*variant_ - 1] : *bestVariants(finding).front();
    if (variant.kind == checks::Kind::Internal || variant.commands.empty()) {
      throw InputError(finding.id +
                       " is a bug in wrtcheck itself, and no command of a toolchain shows it");
    }
    return variant;
  }

  // A file that is there may have been edited.
  static void save(const std::filesystem::path& folder, const std::vector<syntax::Source>& files) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error)
      throw InputError(fmt::format("cannot write to '{}': {}", folder.string(), error.message()));
    for (const auto& [name, text] : files) {
      if (std::filesystem::exists(folder / name) && readFile(folder / name) != text) {
        throw InputError(
            fmt::format("{} exists with other text; remove it first", (folder / name).string()));
      }
    }
    for (const auto& [name, text] : files) {
      writeFile(folder / name, text);
      fmt::print("{}\n", (folder / name).string());
    }
    // In a checkout of Swift, or any other suite, it would take over the folder.
    for (auto place = std::filesystem::canonical(folder);; place = place.parent_path()) {
      if (std::filesystem::exists(place / "lit.cfg") ||
          std::filesystem::exists(place / "lit.cfg.py"))
        return;
      if (!place.has_relative_path()) break;
    }
    writeFile(folder / "lit.cfg.py", litConfiguration());
  }

  std::string finding_;
  std::optional<std::string> out_;
  std::optional<std::string> known_;
  std::optional<std::uint64_t> variant_;
  bool onlyTest_ = false;
  bool onlyIssue_ = false;
  bool fixed_ = false;
};

}  // namespace

std::unique_ptr<Command> exportCommand() { return std::make_unique<ExportCommand>(); }

}  // namespace wrtcheck::harness
