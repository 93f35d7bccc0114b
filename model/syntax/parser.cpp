#include "model/syntax/parser.h"

#include <algorithm>
#include <charconv>
#include <deque>
#include <utility>

#include "model/syntax/conditions.h"
#include "model/syntax/file_parser.h"
#include "model/syntax/modules.h"
#include "model/syntax/resolver.h"

namespace wrtcheck::syntax {
namespace {

struct LexedFile {
  LexedFile(const Source& source, const ParseOptions& options)
      : text(source), tokens(activeTokens(tokenize(text), text, options)) {
    matchBrackets(tokens, text);
  }
  [[nodiscard]] Cursor cursor() const { return {text, tokens}; }

  SourceText text;
  std::vector<Token> tokens;
};

bool isTestable(const std::string& imported, const ast::Module& from) {
  return std::ranges::any_of(from.files, [&](const ast::SourceFile& file) {
    return std::ranges::any_of(file.declarations, [&](const ast::Decl& decl) {
      return decl.name == imported &&
             std::ranges::count(decl.attributes, ast::Attribute(ast::OtherAttribute{"@testable"})) >
                 0;
    });
  });
}

// Types and stored properties stay, since they decide the tangents of what is public.
void dropInternalFunctions(std::vector<ast::Decl>& declarations, ast::Access byDefault) {
  std::erase_if(declarations, [&](const ast::Decl& decl) {
    const ast::Access written = decl.modifiers.access;
    return decl.as<ast::FunctionDecl>() != nullptr &&
           (written == ast::Access::Default ? byDefault : written) < ast::Access::Package;
  });
  for (ast::Decl& decl : declarations) {
    if (membersOf(decl) == nullptr) continue;
    const auto* nominal = decl.as<ast::NominalDecl>();
    const bool passesDown = nominal == nullptr || nominal->kind == ast::NominalKind::Protocol;
    dropInternalFunctions(*membersOf(decl),
                          passesDown ? decl.modifiers.access : ast::Access::Default);
  }
}

}  // namespace

std::optional<Version> parseVersion(std::string_view text) {
  Version version{};
  const char* next = text.data();
  const char* end = next + text.size();
  for (unsigned& part : version) {
    const auto parsed = std::from_chars(next, end, part);
    if (parsed.ec != std::errc()) break;
    if (parsed.ptr == end) return version;
    if (*parsed.ptr != '.') break;
    next = parsed.ptr + 1;
  }
  return std::nullopt;
}

ast::Case parseModules(const std::vector<ModuleSources>& modules) {
  std::deque<LexedFile> files;
  NameSet aliases;
  for (const ModuleSources& module : modules) {
    for (const Source& source : *module.sources)
      collectDifferentiableAliases(files.emplace_back(source, module.options).cursor(), aliases);
  }
  // Names are resolved as in one module, so one that two of them declare stays unknown.
  ast::Module all;
  for (const ModuleSources& module : modules) {
    for (const Source& source : *module.sources)
      all.files.push_back(
          {source.name, FileParser(files[all.files.size()].cursor(), aliases).file()});
  }
  resolveNames(all);

  ast::Case program;
  auto next = std::make_move_iterator(all.files.begin());
  for (const ModuleSources& module : modules) {
    const auto first = std::exchange(next, next + std::ssize(*module.sources));
    program.modules.push_back({module.name, {first, next}});
  }
  for (ast::Module& module : program.modules) {
    if (&module == &program.modules.back() || isTestable(module.name, program.modules.back()))
      continue;
    for (ast::SourceFile& file : module.files)
      dropInternalFunctions(file.declarations, ast::Access::Default);
  }
  return program;
}

ast::Case parse(const std::vector<Source>& sources, const ParseOptions& options) {
  return parseModules({{std::string(ast::defaultModuleName), &sources, options}});
}

ast::Case parse(std::string_view text) {
  return parse(std::vector{Source{std::string(ast::defaultFileName), std::string(text)}});
}

}  // namespace wrtcheck::syntax
