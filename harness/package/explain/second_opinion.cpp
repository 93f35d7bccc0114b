#include "harness/package/explain/second_opinion.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

using Kind = ExplainedSite::Kind;

bool isOpen(const ExplainedSite& site) {
  return std::holds_alternative<ast::Undecided>(site.outcome) ||
         (std::holds_alternative<ast::Illegal>(site.outcome) && site.quirks.empty());
}

// The language's own word, and not a user's name such as `DifferentiableLayer`.
bool isOurWord(std::string_view word) {
  const std::string_view ending = swift::after(word, "ifferentia");
  return !ending.empty() &&
         std::ranges::all_of(ending, [](char c) { return c >= 'a' && c <= 'z'; }) &&
         swift::before(word, "ifferentia").size() == (word.starts_with('_') ? 2U : 1U);
}

bool isAboutDifferentiation(const swift::Message& message) {
  return std::ranges::any_of(
             std::array{"autodiff", "diff_", "differentiable", "derivative", "transpose"},
             [&](const char* word) { return swift::mentions(message.id, word); }) ||
         std::ranges::any_of(swift::wordsOf(message.text), isOurWord);
}

// The name after `of:`, without its type and its labels.
std::string_view originalAt(const syntax::Cursor& tokens, std::size_t at) {
  std::size_t name = at + 5;
  while (tokens[name + 1].is(".") && !tokens[name + 2].is("get") && !tokens[name + 2].is("set"))
    name += 2;
  return tokens[name].text;
}

// The compiler checks every `@derivative` of a module, whichever file it is asked about, and that
// is most of its time. So those of other files are blanked out, unless they could be duplicates.
ModuleCompiler::Question questionOf(const SourceModule& module,
                                    const std::vector<SourceTokens>& files,
                                    const std::vector<ExplainedSite>& sites) {
  ModuleCompiler::Question question{module.sources, {}};
  std::map<std::string_view, std::size_t> positions;
  for (const syntax::Source& source : module.sources)
    positions.emplace(source.name, positions.size());
  std::set<std::string_view> originals;
  for (const ExplainedSite& site : sites) {
    if (!isOpen(site)) continue;
    const std::size_t file = positions.at(site.place.file);
    question.files.insert(file);
    question.bodies |= site.inCode;
    const std::size_t at = files[file].indexAt({site.place.line, site.place.column});
    if (site.kind == Kind::Derivative) originals.insert(originalAt(files[file].cursor(), at));
  }
  for (std::size_t file = 0; file < files.size(); ++file) {
    if (question.files.contains(file)) continue;
    const syntax::Cursor tokens = files[file].cursor();
    for (std::size_t at = 0; at + 2 < files[file].size(); ++at) {
      if (!tokens[at].is("@") || !tokens[at + 1].is("derivative") || !tokens[at + 2].is("(") ||
          originals.contains(originalAt(tokens, at)))
        continue;
      for (std::size_t i = at; i < tokens.after(at + 2); ++i) {
        const std::size_t offset = tokens[i].text.data() - module.sources[file].text.data();
        question.sources[file].text.replace(offset, tokens[i].text.size(), tokens[i].text.size(),
                                            ' ');
      }
    }
  }
  return question;
}

// Matches the compiler's errors with sites, by their lines.
class ErrorMatcher {
 public:
  explicit ErrorMatcher(std::vector<ExplainedSite>& sites) {
    for (ExplainedSite& site : sites) {
      for (std::uint32_t line = site.place.line; line <= site.lastLine; ++line)
        byLine_[{site.place.file, line}].push_back(&site);
    }
  }

  // Null for an error that is about none of them.
  ExplainedSite* siteOf(const swift::Message& message) {
    if (message.id.starts_with("cannot_find_type")) return nullptr;
    const bool onTopic = isAboutDifferentiation(message);
    ExplainedSite* best = nullptr;
    const auto rank = [&](const ExplainedSite* site) {
      return std::tuple(site->place.line == message.location.line, !taken_.contains(site),
                        std::holds_alternative<ast::Illegal>(site->outcome),
                        std::holds_alternative<ast::Undecided>(site->outcome));
    };
    for (ExplainedSite* site : byLine_[{message.location.file, message.location.line}]) {
      if ((onTopic || isExpected(*site, message)) && (best == nullptr || rank(best) < rank(site)))
        best = site;
    }
    if (best != nullptr) taken_.insert(best);
    return best;
  }

 private:
  // Some of the rules are broken with the language's ordinary errors.
  static bool isExpected(const ExplainedSite& site, const swift::Message& message) {
    if (std::holds_alternative<ast::Legal>(site.outcome)) return false;
    if (message.id == name(ast::Diagnostic::cannot_find_in_scope))
      return site.kind == Kind::Derivative || site.kind == Kind::Transpose;
    return std::holds_alternative<ast::Illegal>(site.outcome) || !site.isWritten();
  }

  std::map<std::pair<std::string, std::uint32_t>, std::vector<ExplainedSite*>> byLine_;
  std::set<const ExplainedSite*> taken_;
};

void refuse(ExplainedSite& site, const swift::Error& error, const std::string& version) {
  if (!std::holds_alternative<ast::Illegal>(site.outcome)) {
    // The model has it so on purpose.
    if (std::holds_alternative<ast::Legal>(site.outcome) && !site.quirks.empty()) return;
    site.outcome = ast::Illegal{};
    site.principle.clear();
    site.functions.clear();
    site.otherError = {error.message.id, error.message.text};
    site.decidedBy = version;
  } else {
    const std::string words = fmt::format("Swift {} says: {}", version, error.message.text);
    if (std::ranges::count(site.details, words) > 0) return;
    site.details.push_back(words);
  }
  constexpr std::size_t mostNotes = 4;
  for (std::size_t i = 0; i < std::min(error.notes.size(), mostNotes); ++i)
    site.details.push_back(fmt::format("Swift {} notes: {}", version, error.notes[i].text));
}

void accept(ExplainedSite& site, const std::string& version) {
  const auto* undecided = std::get_if<ast::Undecided>(&site.outcome);
  site.details = {
      undecided != nullptr
          ? "the model cannot tell: " + undecided->reason
          : "wrtcheck would refuse it, which is a fault in one of the two; see `wrtcheck check`"};
  site.outcome = ast::Legal{};
  site.otherError.reset();
  site.decidedBy = version;
}

void takeAnswer(const std::vector<swift::Error>& errors, const std::string& version,
                std::vector<ExplainedSite>& sites) {
  ErrorMatcher matcher(sites);
  std::vector<ExplainedSite*> owners;
  for (const swift::Error& error : errors) {
    owners.push_back(matcher.siteOf(error.message));
    if (owners.back() == nullptr && !isAboutDifferentiation(error.message))
      throw ModuleError(describe(error.message));
  }
  std::vector<ExplainedSite> unforeseen;
  for (std::size_t i = 0; i < errors.size(); ++i) {
    const swift::Location& location = errors[i].message.location;
    if (owners[i] == nullptr) {
      unforeseen.push_back({Kind::Conversion,
                            {location.file, location.line, 1},
                            "",
                            "",
                            "code on this line",
                            ast::Legal{}});
    }
    refuse(owners[i] != nullptr ? *owners[i] : unforeseen.back(), errors[i], version);
  }
  for (ExplainedSite& site : sites) {
    // One error can hide another.
    if (isOpen(site) && (errors.empty() || std::holds_alternative<ast::Undecided>(site.outcome)))
      accept(site, version);
  }
  sites.insert(sites.end(), unforeseen.begin(), unforeseen.end());
}

}  // namespace

void askCompiler(ModuleCompiler& compiler, const SourceModules& modules, std::size_t index,
                 const std::vector<SourceTokens>& files, const ExplainOptions& options,
                 std::vector<ExplainedSite>& sites) {
  if (options.dialect != ast::Dialect::Shipped || options.omitted ||
      std::ranges::none_of(sites, isOpen))
    return;
  const auto giveUp = [&](const std::string& cause) {
    for (ExplainedSite& site : sites) {
      if (std::holds_alternative<ast::Undecided>(site.outcome))
        site.details.push_back("the toolchain cannot decide it either: " + cause);
    }
  };
  try {
    const std::string version = compiler.toolchain().version;
    if (options.release && options.release != version) throw ModuleError("it is Swift " + version);
    const ModuleCompiler::Question question = questionOf(modules[index], files, sites);
    for (const std::size_t file : question.files) {
      if (SourceTokens(question.sources[file], parseOptionsOf(modules, index, version)).size() !=
          files[file].size())
        throw ModuleError("Swift " + version + " takes other branches of #if");
    }
    takeAnswer(compiler.typecheck(modules, index, question), version, sites);
  } catch (const ModuleError& error) {
    giveUp(error.what());
  } catch (const swift::ToolchainError& error) {
    giveUp(error.what());
  }
}

}  // namespace wrtcheck::harness
