#include <algorithm>

#include "generators/signature/edits/passes.h"
#include "generators/signature/grammar/build.h"

namespace wrtcheck::generators {

using namespace ast;

namespace {

bool isRootedIn(const Type& type, const Type& root) {
  const auto* member = type.as<MemberType>();
  return type == root || (member != nullptr && isRootedIn(member->base, root));
}

// Puts `concrete` for a type variable and its associated types, and drops what was required of
// them.
void specialize(Decl& decl, const Type& root, const Type& concrete) {
  for (auto* clause : whereClauses(decl)) {
    std::erase_if(*clause, [&](const Requirement& each) { return isRootedIn(each.subject, root); });
  }
  const std::function<Type(const Type&)> replace = [&](const Type& type) {
    const auto* pack = type.as<PackType>();
    return isRootedIn(pack != nullptr ? pack->pattern : type, root) ? concrete
                                                                    : mapChildren(type, replace);
  };
  for (Type* type : writtenTypes(decl)) *type = replace(*type);
  if (Generics* generics = ownGenerics(decl)) {
    std::erase_if(generics->parameters,
                  [&](const GenericParameter& each) { return variable(each.name) == root; });
  }
}

// In `owner`, its extensions and their members. Its uses lose their argument.
void specializeType(CaseShrinker& shrinker, DeclId owner, std::size_t position) {
  const Decl& decl = shrinker[owner];
  const Type root = variable(genericsOf(decl)->parameters[position].name);
  const std::vector<DeclRef> parts = shrinker.lookup().bodies(named(decl.name));
  const auto isPart = [&](const Decl* around) {
    return around == &decl || std::any_of(parts.begin(), parts.end(), [&](const DeclRef& part) {
             return &part.decl() == around;
           });
  };
  shrinker.propose([&](CaseEdit& edit) {
    for (DeclId id = 0; id < edit.size(); ++id) {
      const auto& path = shrinker.ref(id).path;
      if (std::any_of(path.begin(), path.end(), isPart)) specialize(edit[id], root, Library::Float);
    }
    edit.rewriteTypes([&](const Type& type) {
      const auto* use = type.as<DeclaredType>();
      if (use == nullptr || use->name != decl.name || position >= use->arguments.size())
        return type;
      DeclaredType shorter = *use;
      eraseAt(shorter.arguments, position);
      return Type(shorter);
    });
  });
}

void dropVariables(CaseShrinker& shrinker, DeclId id) {
  const Decl& decl = shrinker[id];
  if (signatureOf(decl) == nullptr && decl.as<VariableDecl>() == nullptr) {
    const Generics* generics = genericsOf(decl);
    for (std::size_t i = 0; generics != nullptr && i < generics->parameters.size(); ++i) {
      specializeType(shrinker, id, i);
    }
    return;
  }
  if (decl.name == stubName || isStored(decl)) return;
  for (const std::string& name : shrinker.lookup().genericParameters(shrinker.ref(id))) {
    const Type root = name == "Self" ? Type(SelfType{}) : variable(name);
    for (const Library concrete : {Library::Float, Library::Int}) {
      shrinker.proposeForFamily(id, [&](Decl& each) { specialize(each, root, concrete); });
    }
  }
}

// Moves a requirement on one of the declaration's own parameters to where that is declared.
void inlineRequirement(Decl& decl, std::size_t clause, std::size_t position) {
  const auto clauses = whereClauses(decl);
  Generics* generics = ownGenerics(decl);
  if (generics == nullptr || clause >= clauses.size() || position >= clauses[clause]->size())
    return;
  const Requirement requirement = (*clauses[clause])[position];
  if (requirement.kind != Requirement::Kind::Conformance) return;
  for (GenericParameter& parameter : generics->parameters) {
    if (variable(parameter.name) != requirement.subject) continue;
    parameter.constraints.push_back(requirement.constraint);
    eraseAt(*clauses[clause], position);
  }
}

// The condition of a conformance may be what makes it hold.
bool isConditionalConformance(const Decl& decl) {
  const auto* extension = decl.as<ExtensionDecl>();
  return extension != nullptr && !extension->inherited.empty();
}

void dropRequirements(CaseShrinker& shrinker, DeclId id) {
  if (isConditionalConformance(shrinker[id])) return;
  const auto clauses = whereClauses(shrinker[id]);
  for (std::size_t clause = 0; clause < clauses.size(); ++clause) {
    for (std::size_t position = 0; position < clauses[clause]->size(); ++position) {
      const Requirement& requirement = (*clauses[clause])[position];
      const Requirement plainest = conformance(requirement.subject, Library::Differentiable);
      shrinker.proposeForFamily(id, [&](Decl& decl) {
        for (auto* each : whereClauses(decl)) std::erase(*each, requirement);
      });
      shrinker.proposeForFamily(id, [&](Decl& decl) {
        for (auto* each : whereClauses(decl)) {
          std::replace(each->begin(), each->end(), requirement, plainest);
        }
      });
      shrinker.proposeForFamily(id, [&](Decl& decl) { inlineRequirement(decl, clause, position); });
    }
  }
}

void dropConstraints(CaseShrinker& shrinker, DeclId id) {
  const auto lists = constraintLists(shrinker[id]);
  for (std::size_t list = 0; list < lists.size(); ++list) {
    for (const Type& constraint : *lists[list]) {
      shrinker.proposeForFamily(id, [&](Decl& decl) {
        if (const auto own = constraintLists(decl); list < own.size())
          std::erase(*own[list], constraint);
      });
      // A type cannot take on a conformance so easily.
      if (signatureOf(shrinker[id]) == nullptr) continue;
      shrinker.proposeForFamily(id, [&](Decl& decl) {
        if (const auto own = constraintLists(decl); list < own.size()) {
          std::replace(own[list]->begin(), own[list]->end(), constraint,
                       Type(Library::Differentiable));
        }
      });
    }
  }
}

}  // namespace

void dropGenerics(CaseShrinker& shrinker) {
  for (const auto step : {dropVariables, dropRequirements, dropConstraints}) {
    for (DeclId id = 0; id < shrinker.size() && !shrinker.stopped(); ++id) step(shrinker, id);
  }
}

}  // namespace wrtcheck::generators
