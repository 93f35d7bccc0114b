#include <fmt/ranges.h>

#include "harness/campaign/case_source.h"
#include "harness/commands/arguments.h"
#include "harness/commands/commands.h"
#include "harness/subjects/program/build.h"
#include "model/syntax/printer.h"

namespace wrtcheck::harness {
namespace {

std::string describeProgram(const ProgramCase& program) {
  std::string text = fmt::format("// features: {}\n", fmt::join(program.features(), ", "));
  if (const auto* discarded = std::get_if<checks::Inconclusive>(&program.answer()))
    return text + fmt::format("// {}\n", describe(*discarded));
  const Variant variant = standalone(program);
  for (const swift::Command& command : variant.commands)
    text += fmt::format("// $ {}\n", fmt::join(command, " "));
  for (const syntax::Source& source : variant.sources) {
    text +=
        (variant.sources.size() > 1 ? fmt::format("//--- {}\n", source.name) : "") + source.text;
  }
  return text;
}

class GenerateCommand : public Command {
 public:
  Usage usage() override {
    std::vector<Option> options{
        {"--seed", "N", "Which cases (default: random)", &seed_},
        {"--cases", "N", "How many (default: 10, or 1 with --from)", &cases_},
        {"--from", "N", "The number of the first (default: 0)", &from_},
        {"--programs", "", "Print the programs of the check `gradient`, in place of the signatures",
         &programs_}};
    for (Option& option : features_.options()) options.push_back(std::move(option));
    return {"generate",
            "Print the cases of a campaign as Swift, each a program of its own",
            options,
            {"wrtcheck generate --seed 7 --cases 100", "wrtcheck generate --seed 7 --from 1234",
             "wrtcheck generate --programs --features classes"}};
  }

  ExitStatus run() override {
    const std::uint64_t seed = seed_ ? *seed_ : randomSeed();
    const CaseSource source(seed);
    const generators::Selection selection = features_.selection();
    const bool programs = programs_ || selection != generators::Selection{};
    for (std::uint64_t i = 0; i < cases_.value_or(from_ ? 1 : 10); ++i) {
      const std::uint64_t number = from_.value_or(0) + i;
      fmt::print("{}// case {} of seed {}\n{}", i == 0 ? "" : "\n", number, seed,
                 programs ? describeProgram(*generatedProgram(seed, number, selection))
                          : syntax::print(source.at(number)));
    }
    return ExitStatus::Clean;
  }

 private:
  std::optional<std::uint64_t> seed_;
  std::optional<std::uint64_t> cases_;
  std::optional<std::uint64_t> from_;
  bool programs_ = false;
  FeatureArguments features_;
};

}  // namespace

std::unique_ptr<Command> generateCommand() { return std::make_unique<GenerateCommand>(); }

}  // namespace wrtcheck::harness
