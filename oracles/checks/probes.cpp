#include "oracles/checks/probes.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "model/signature/site.h"
#include "model/syntax/printer.h"
#include "oracles/swift/text.h"

namespace wrtcheck::checks {
namespace {

using NameSet = std::set<std::string, std::less<>>;

bool isGenericParameter(const ast::Type& type) {
  return type.as<ast::GenericParameterType>() != nullptr;
}

// Whether Float cannot stand in for the generic parameters here, or the type cannot be written.
bool needsContext(const ast::Type& type) {
  if (const auto* member = type.as<ast::MemberType>()) {
    return member->name != ast::tangentVector && contains(member->base, isGenericParameter);
  }
  if (const auto* function = type.as<ast::FunctionType>()) {
    return function->effects.thrown && contains(*function->effects.thrown, isGenericParameter);
  }
  return type.as<ast::PackType>() != nullptr || type.as<ast::OpaqueType>() != nullptr ||
         type.as<ast::UnknownType>() != nullptr;
}

ast::Type withFloats(const ast::Type& type) {
  return isGenericParameter(type) ? ast::Library::Float : mapChildren(type, withFloats);
}

std::vector<ast::Decl> topLevelOf(const ast::Case& program) {
  std::vector<ast::Decl> declarations;
  for (const ast::Module& module : program.modules) {
    for (const ast::SourceFile& file : module.files) {
      declarations.insert(declarations.end(), file.declarations.begin(), file.declarations.end());
    }
  }
  return declarations;
}

void visitWithMembers(ast::Decl& decl, const std::function<void(ast::Decl&)>& visit) {
  visit(decl);
  if (auto* members = membersOf(decl)) {
    for (ast::Decl& member : *members) visitWithMembers(member, visit);
  }
}

void addWordsOf(std::string_view text, NameSet& words) {
  for (const std::string_view word : swift::wordsOf(text)) words.emplace(word);
}

// An extension is, if it gives a type that is needed a conformance or a member that is.
bool isNeeded(const ast::Decl& decl, const NameSet& words) {
  if (decl.as<ast::ImportDecl>() != nullptr) return true;
  const auto* extension = decl.as<ast::ExtensionDecl>();
  if (extension == nullptr) return words.contains(decl.name);
  const auto isNamed = [&](const ast::Decl& member) {
    const bool isType = member.as<ast::NominalDecl>() != nullptr;
    return isType && words.contains(member.name);
  };
  const std::string extended = syntax::print(extension->extended);
  const std::vector<std::string_view> parts = swift::wordsOf(extended);
  return !parts.empty() && words.contains(parts.front()) &&
         (!extension->inherited.empty() || std::ranges::any_of(extension->members, isNamed));
}

// The declarations that `words` lead to, in their order.
std::vector<ast::Decl> reachedFrom(NameSet words, std::vector<ast::Decl> declarations) {
  std::vector<bool> needed(declarations.size());
  for (std::size_t known = 0; std::exchange(known, words.size()) != words.size();) {
    for (std::size_t i = 0; i < declarations.size(); ++i) {
      if (needed[i] || !isNeeded(declarations[i], words)) continue;
      needed[i] = true;
      addWordsOf(syntax::print(declarations[i]), words);
    }
  }
  std::vector<ast::Decl> kept;
  for (std::size_t i = 0; i < declarations.size(); ++i) {
    if (needed[i]) kept.push_back(std::move(declarations[i]));
  }
  return kept;
}

ast::Body bodyThatReturns(std::string code) {
  return {{ast::Statement{ast::ReturnStatement{ast::Expression{ast::Verbatim{std::move(code)}}}}}};
}

// Makes declarations public. Plain stored properties stay as they are unless another declaration
// depends on them: each would have every reader of the module generate derivatives of its
// accessors.
class Publisher {
 public:
  explicit Publisher(std::vector<ast::Decl>& declarations) {
    for (ast::Decl& top : declarations) {
      visitWithMembers(top, [&](const ast::Decl& decl) { noteDependencies(decl); });
    }
  }

  void publish(ast::Decl& decl) const {
    const bool isExtension = decl.as<ast::ExtensionDecl>() != nullptr;
    if (isExtension) {
      decl.modifiers.access = ast::Access::Default;
    } else if (takesAccessLevel(decl) && !staysHidden(decl)) {
      if (decl.modifiers.access != ast::Access::Open) decl.modifiers.access = ast::Access::Public;
      decl.modifiers.setterAccess = ast::Access::Default;
      std::erase(decl.attributes, ast::Attribute(ast::PlainAttribute::UsableFromInline));
    }
    if (auto* members = membersOf(decl); members != nullptr && !isProtocolDecl(decl)) {
      for (ast::Decl& member : *members) publish(member);
    }
  }

 private:
  static bool isProtocolDecl(const ast::Decl& decl) {
    const auto* nominal = decl.as<ast::NominalDecl>();
    return nominal != nullptr && nominal->kind == ast::NominalKind::Protocol;
  }

  static bool takesAccessLevel(const ast::Decl& decl) {
    return decl.as<ast::ImportDecl>() == nullptr && decl.as<ast::EnumCaseDecl>() == nullptr &&
           decl.as<ast::DeinitDecl>() == nullptr && decl.as<ast::Verbatim>() == nullptr;
  }

  void noteDependencies(const ast::Decl& decl) {
    if (decl.modifiers.isOverride) dependedOn_.insert(decl.name);
    if (isProtocolDecl(decl)) {
      for (const ast::Decl& member : *membersOf(decl)) dependedOn_.insert(member.name);
    }
    for (const ast::Attribute& attribute : decl.attributes) {
      if (const auto* registration = std::get_if<ast::RegistrationAttribute>(&attribute)) {
        dependedOn_.insert(registration->original.name);
      }
    }
  }

  [[nodiscard]] bool staysHidden(const ast::Decl& decl) const {
    if (!isStored(decl) || !decl.attributes.empty() || dependedOn_.contains(decl.name))
      return false;
    const std::optional<ast::Type>& type = decl.as<ast::VariableDecl>()->type;
    return !type || !mentionsDifferentiable(*type);
  }

  NameSet dependedOn_;
};

// The model has no rules for access levels or resilience. But no flag should change what can be
// differentiated.
Result refusalOfVariant(const Observation& observation, swift::Stage stage, Author author) {
  const std::vector<swift::Error>& errors = observation.errors;
  if (!errors.empty() && errors[0].message.id.starts_with("autodiff_")) {
    const swift::Message& cause =
        errors[0].notes.empty() ? errors[0].message : errors[0].notes.back();
    const std::string title =
        fmt::format("{} cannot differentiate what -emit-sil can ({})", name(stage), cause.id);
    return Symptom{Kind::WrongReject,
                   title,
                   title,
                   "accepted",
                   fmt::format("{}: {}", errors[0].message.text, cause.text),
                   stage};
  }
  // Somebody's own file may need what a variant leaves out, such as its top-level code.
  if (author == Author::User) return Skipped{};
  return Inconclusive{Reason::Declined, fmt::format("{} refuses the variant: {}", name(stage),
                                                    gistOfErrors(observation))};
}

}  // namespace

std::vector<ast::FunctionType> closedFunctionTypes(const ast::Subject& subject) {
  std::vector<ast::FunctionType> types;
  std::set<std::string> seen;
  for (const ast::Site& site : subject.sites) {
    const auto* written = site.as<ast::TypeSite>();
    if (written == nullptr) continue;
    const ast::Type canonical = subject.lookup.canonical(written->type, site.place);
    if (contains(canonical, needsContext)) continue;
    const ast::Type closed = withFloats(canonical);
    const auto* function = closed.as<ast::FunctionType>();
    if (function == nullptr || !function->differentiability) continue;
    ast::FunctionType type = *function;
    type.escaping = false;
    if (seen.insert(syntax::print(type)).second) types.push_back(std::move(type));
  }
  return types;
}

std::string probeName(std::size_t number) {
  return fmt::format("{}{}", swift::probePrefix, number);
}

ast::Case metadataVariant(const ast::Case& program, const std::vector<ast::FunctionType>& types) {
  NameSet words;
  for (const ast::FunctionType& type : types) addWordsOf(syntax::print(type), words);
  std::vector<ast::Decl> declarations = reachedFrom(std::move(words), topLevelOf(program));
  for (ast::Decl& top : declarations) {
    // By design, the runtime cannot find a private type by its name.
    visitWithMembers(top, [](ast::Decl& decl) {
      ast::Access& access = decl.modifiers.access;
      if (access == ast::Access::Private || access == ast::Access::FilePrivate) {
        access = ast::Access::Default;
      }
    });
  }
  for (std::size_t i = 0; i < types.size(); ++i) {
    // Many function types do not parse before `.self`.
    const std::string alias = fmt::format("{}{}", probeAliasPrefix, i);
    declarations.push_back({alias, ast::TypeAliasDecl{types[i]}});
    declarations.push_back(
        {probeName(i), ast::FunctionDecl{{.result = ast::Metatype{ast::Library::Any}},
                                         bodyThatReturns(alias + ".self")}});
  }
  return ast::singleFile(std::move(declarations));
}

ast::Case publicVariant(const ast::Case& program, const std::vector<ast::FunctionType>& types) {
  std::vector<ast::Decl> declarations = topLevelOf(program);
  for (std::size_t i = 0; i < types.size(); ++i) {
    const ast::Statement trap{ast::Expression{ast::CallExpression{"fatalError"}}};
    const ast::Accessor getter{.kind = ast::AccessorKind::Get, .body = ast::Body{{trap}}};
    declarations.push_back(
        {probeName(i), ast::VariableDecl{.type = types[i], .accessors = {getter}}});
  }
  const Publisher publisher(declarations);
  for (ast::Decl& decl : declarations) publisher.publish(decl);
  return ast::singleFile(std::move(declarations));
}

std::optional<Result> unlessCompiled(Evidence& evidence) {
  const Observation* sil = evidence.of(swift::Stage::Sil);
  if (sil == nullptr) return Pending{};
  if (sil->ending == Observation::Ending::Accepted) return std::nullopt;
  return Inconclusive{Reason::NoSil, sil->status};
}

std::optional<Result> unlessBuilt(const ast::Case& variant, swift::Stage stage, const Trial& trial,
                                  Evidence& evidence) {
  using Ending = Observation::Ending;
  const Observation* observation = evidence.of(variant, stage);
  if (observation == nullptr) return Pending{};
  std::optional<Result> result = withoutAnswer(observation, stage);
  if (!result && observation->ending == Ending::Rejected &&
      observation->step == swift::Step::Compile) {
    result = refusalOfVariant(*observation, stage, trial.author);
  }
  if (!result || !std::holds_alternative<Symptom>(*result)) return result;

  const Observation* ofVariant = evidence.of(variant, swift::Stage::Sil);
  if (std::optional<Result> doubt = unlessCompiled(evidence)) return doubt;
  // Then it gets the signature that `compile` would give it.
  if (auto sooner = withoutAnswer(ofVariant, swift::Stage::Sil)) return sooner;
  if (ofVariant->ending != Ending::Accepted) return Inconclusive{Reason::NoSil, "of the variant"};
  return result;
}

std::string gistOfErrors(const Observation& observation) {
  if (observation.errors.empty()) return observation.status;
  std::string gist;
  bool quoted = false;
  const std::string& text = observation.errors.front().message.text;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool opens =
        !quoted && text[i] == '\'' && (i == 0 || !swift::isWordCharacter(text[i - 1]));
    if (!quoted) gist += opens ? "'...'" : text.substr(i, 1);
    quoted = opens || (quoted && text[i] != '\'');
  }
  return gist;
}

}  // namespace wrtcheck::checks
