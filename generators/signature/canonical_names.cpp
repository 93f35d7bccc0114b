#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "generators/signature/edits/case_edit.h"
#include "generators/signature/grammar/build.h"
#include "generators/signature/shrink.h"

namespace wrtcheck::generators {

using namespace ast;

namespace {

// Gives out names in order of asking. One old name always gets the same new one, which keeps
// overloads, overrides and shadowing as they were.
class Renaming {
 public:
  explicit Renaming(const std::set<std::string>& fixed) : fixed_(fixed) {}

  void assign(const std::string& name, std::string_view letters) {
    if (name.empty() || fixed_.contains(name) || names_.contains(name)) return;
    std::string fresh;
    do {
      fresh = nthName(letters, used_[letters]++);
    } while (fixed_.contains(fresh));
    names_.emplace(name, std::move(fresh));
  }

  void apply(std::string& name) const {
    if (const auto found = names_.find(name); found != names_.end()) name = found->second;
  }

 private:
  const std::set<std::string>& fixed_;
  std::map<std::string, std::string> names_;
  std::map<std::string_view, std::size_t> used_;
};

// Names that Swift gives a meaning, that are not declared here, or that text mentions.
std::set<std::string> fixedNames(CaseEdit& edit) {
  std::set<std::string> fixed{std::string(stubName), "init",    "subscript", "deinit", "newValue",
                              "callAsFunction",      "Element", "Wrapped"};
  for (DeclId id = 0; id < edit.size(); ++id) {
    Decl decl = edit[id];
    if (mayWitnessLibrary(decl) || decl.as<ImportDecl>() != nullptr) fixed.insert(decl.name);
    for (Expression* expression : expressions(decl)) {
      if (std::holds_alternative<NameExpression>(expression->node)) *expression = stubCall();
    }
    fixed.merge(wordsIn(decl));
  }
  return fixed;
}

void assignNames(Decl& decl, Renaming& renaming) {
  if (decl.name == stubName) return;
  if (isKind(&decl, NominalKind::Protocol)) {
    renaming.assign(decl.name, "PQ");
  } else if (decl.as<NominalDecl>() != nullptr || decl.as<TypeAliasDecl>() != nullptr) {
    renaming.assign(decl.name, "SABC");
  } else if (decl.as<FunctionDecl>() != nullptr) {
    renaming.assign(decl.name, "fgh");
  } else if (decl.as<VariableDecl>() != nullptr || decl.as<EnumCaseDecl>() != nullptr) {
    renaming.assign(decl.name, "pqr");
  }
  if (const Generics* generics = ownGenerics(decl)) {
    for (const GenericParameter& each : generics->parameters)
      renaming.assign(each.name, genericLetters);
  }
  if (const Signature* signature = signatureOf(decl); signature && !mayWitnessLibrary(decl)) {
    for (const Parameter& each : signature->parameters) {
      renaming.assign(each.name, parameterLetters);
      renaming.assign(each.label, parameterLetters);
    }
  }
}

Type renamed(const Type& type, const Renaming& renaming) {
  return std::visit(
      [&](auto node) {
        if constexpr (requires { node.name.empty(); }) renaming.apply(node.name);
        return Type(std::move(node));
      },
      type.node());
}

void renameReferences(Decl& decl, const Renaming& renaming) {
  for (Type* type : writtenTypes(decl)) {
    *type = rewritten(*type, [&](const Type& node) { return renamed(node, renaming); });
  }
  for (auto* wrt : wrtClauses(decl)) {
    for (WrtEntry& entry : *wrt) {
      if (auto* named = std::get_if<WrtName>(&entry)) renaming.apply(named->name);
    }
  }
  for (RegistrationAttribute* registration : registrations(decl)) {
    OriginalName& original = registration->original;
    renaming.apply(original.name);
    if (!original.labels) continue;
    for (std::string& label : *original.labels) renaming.apply(label);
  }
  for (Expression* expression : expressions(decl)) {
    if (auto* named = std::get_if<NameExpression>(&expression->node)) renaming.apply(named->name);
  }
}

void renameDeclaration(Decl& decl, const Renaming& renaming) {
  if (decl.name == stubName) return;
  renaming.apply(decl.name);
  if (Generics* generics = ownGenerics(decl)) {
    for (GenericParameter& each : generics->parameters) renaming.apply(each.name);
  }
  if (Signature* signature = signatureOf(decl); signature && !mayWitnessLibrary(decl)) {
    for (Parameter& each : signature->parameters) {
      renaming.apply(each.name);
      renaming.apply(each.label);
    }
  }
  renameReferences(decl, renaming);
}

}  // namespace

Case withCanonicalNames(const Case& program) {
  CaseEdit edit(program);
  const std::set<std::string> fixed = fixedNames(edit);
  Renaming renaming(fixed);
  for (DeclId id = 0; id < edit.size(); ++id) assignNames(edit[id], renaming);
  // A name that resolves to nothing must not come to mean something.
  for (DeclId id = 0; id < edit.size(); ++id) {
    for (auto* wrt : wrtClauses(edit[id])) {
      for (const WrtEntry& entry : *wrt) {
        if (const auto* named = std::get_if<WrtName>(&entry))
          renaming.assign(named->name, parameterLetters);
      }
    }
  }
  for (DeclId id = 0; id < edit.size(); ++id) renameDeclaration(edit[id], renaming);
  Case result = std::move(edit).finish();

  // Shrinking may have added `stub` anywhere.
  for (Module& module : result.modules) {
    for (SourceFile& file : module.files) {
      std::stable_partition(file.declarations.begin(), file.declarations.end(),
                            [](const Decl& decl) {
                              return decl.as<ImportDecl>() != nullptr || decl.name == stubName;
                            });
    }
  }
  return result;
}

}  // namespace wrtcheck::generators
