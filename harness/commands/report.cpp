#include <fmt/format.h>

#include "harness/commands/commands.h"
#include "harness/commands/verdict.h"
#include "harness/findings/store.h"
#include "harness/io/output_folder.h"
#include "harness/report/pages/pages.h"

namespace wrtcheck::harness {
namespace {

class ReportCommand : public Command {
 public:
  Usage usage() override {
    return {
        "report",
        "Write the results of a campaign as report.html, junit.xml and summary.md",
        {{"-o,--out", "DIR", "Where the three files go (default: the campaign's folder)", &out_},
         {"DIR", "", "The --out of a run or a merge", &folder_}},
        {"wrtcheck report nightly", "wrtcheck report nightly --out public"}};
  }

  ExitStatus run() override {
    const Results results = loadResults(folder_);
    const std::filesystem::path out = out_.value_or(folder_);
    OutputFolder(out).write({{htmlFile, htmlReport(results)},
                             {junitFile, junitReport(results)},
                             {markdownFile, markdownReport(results)}});
    return announceVerdict(results, fmt::format("Wrote {}, {} and {}", (out / htmlFile).string(),
                                                junitFile, markdownFile));
  }

 private:
  std::string folder_;
  std::optional<std::string> out_;
};

}  // namespace

std::unique_ptr<Command> reportCommand() { return std::make_unique<ReportCommand>(); }

}  // namespace wrtcheck::harness
