#include <fmt/core.h>

#include "harness/campaign/case_source.h"
#include "harness/cli/arguments.h"
#include "harness/cli/commands.h"
#include "model/syntax/printer.h"

namespace wrtcheck::harness {
namespace {

class GenerateCommand : public Command {
 public:
  Usage usage() override {
    return {"generate",
            "Print the cases of a campaign as Swift, each a program of its own",
            {{"--seed", "N", "Which cases (default: random)", &seed_},
             {"--cases", "N", "How many (default: 10, or 1 with --from)", &cases_},
             {"--from", "N", "The number of the first (default: 0)", &from_}},
            {"wrtcheck generate --seed 7 --cases 100", "wrtcheck generate --seed 7 --from 1234"}};
  }

  ExitStatus run() override {
    const std::uint64_t seed = seed_ ? *seed_ : randomSeed();
    const CaseSource source(seed);
    for (std::uint64_t i = 0; i < cases_.value_or(from_ ? 1 : 10); ++i) {
      const std::uint64_t number = from_.value_or(0) + i;
      fmt::print("{}// case {} of seed {}\n{}", i == 0 ? "" : "\n", number, seed,
                 syntax::print(source.at(number)));
    }
    return ExitStatus::Clean;
  }

 private:
  std::optional<std::uint64_t> seed_;
  std::optional<std::uint64_t> cases_;
  std::optional<std::uint64_t> from_;
};

}  // namespace

std::unique_ptr<Command> generateCommand() { return std::make_unique<GenerateCommand>(); }

}  // namespace wrtcheck::harness
