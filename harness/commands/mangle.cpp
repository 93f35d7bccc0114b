#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "harness/commands/commands.h"
#include "harness/io/files.h"
#include "harness/io/terminal.h"
#include "oracles/reference/checker.h"
#include "oracles/reference/mangling/mangling.h"

namespace wrtcheck::harness {
namespace {

void requireModuleName(const std::string& name) {
  const auto fits = [](unsigned char byte) {
    return byte >= 0x80 || byte == '_' || std::isalnum(byte) != 0;
  };
  if (name.empty() || std::isdigit(static_cast<unsigned char>(name.front())) != 0 ||
      !std::all_of(name.begin(), name.end(), fits)) {
    throw InputError(fmt::format("--module: '{}' is not an identifier", name));
  }
}

// True if there are any.
bool reportIllegalSites(const ast::Subject& subject, const ast::Verdict& verdict) {
  for (std::size_t i = 0; i < subject.sites.size(); ++i) {
    const auto* illegal = std::get_if<ast::Illegal>(&verdict.outcomes[i]);
    if (illegal == nullptr) continue;
    const ast::Site& site = subject.sites[i];
    show(stderr, "{}:{}: illegal by the rule {}, so there are no symbols; see `explain`\n",
         site.place.file->name, site.origin.line, name(illegal->violations.front().rule));
  }
  return ast::legality(verdict) == ast::Legality::Illegal;
}

class MangleCommand : public Command {
 public:
  Usage usage() override {
    return {"mangle",
            "Print the symbols of the functions in Swift source and of their derivatives.",
            {{"paths", "FILE|DIR|-", "The files of one module; - is standard input", &paths_},
             {"--module", "M", "The name of the module (default: m)", &module_}},
            {"wrtcheck mangle model.swift --module Physics",
             "wrtcheck mangle model.swift | wrtcheck demangle"}};
  }

  ExitStatus run() override {
    requireModuleName(module_);
    ast::Case program = syntax::parse(readSources(paths_));
    program.modules.front().name = module_;
    const ast::Subject subject(program);
    const ast::Verdict verdict = reference::check(subject);
    if (reportIllegalSites(subject, verdict)) return ExitStatus::Findings;

    const mangling::CaseSymbols found = mangling::symbolsOf(subject, verdict);
    for (const mangling::Symbol& symbol : found.symbols) show("{}\n", symbol.text);
    for (const auto& [place, reason] : found.omissions) {
      show(stderr, "{}:{}: '{}' is outside the subset: {}\n", place.file->name,
           place.decl().origin.line, fullName(place.decl()), reason);
    }
    return found.omissions.empty() ? ExitStatus::Clean : ExitStatus::NoAnswer;
  }

 private:
  std::vector<std::string> paths_;
  std::string module_{ast::defaultModuleName};
};

}  // namespace

std::unique_ptr<Command> mangleCommand() { return std::make_unique<MangleCommand>(); }

}  // namespace wrtcheck::harness
