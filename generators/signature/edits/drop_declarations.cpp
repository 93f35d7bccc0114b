#include <algorithm>
#include <iterator>
#include <span>
#include <tuple>

#include "generators/signature/edits/passes.h"

namespace wrtcheck::generators {

using namespace ast;

namespace {

bool isAboutDifferentiation(const Type& type) {
  const auto* function = type.as<FunctionType>();
  return (function != nullptr && function->differentiability) ||
         type.as<MisplacedAttribute>() != nullptr;
}

// The name of the type that a top-level declaration declares or extends, or else its own.
std::string subjectOf(const Decl& decl) {
  const auto* extension = decl.as<ExtensionDecl>();
  const auto* extended = extension != nullptr ? extension->extended.as<DeclaredType>() : nullptr;
  while (extended != nullptr && extended->parent) extended = extended->parent->as<DeclaredType>();
  return extended != nullptr ? extended->name : decl.name;
}

// The subjects that matter to differentiation, and all that those mention.
std::set<std::string> neededSubjects(const CaseShrinker& shrinker) {
  std::set<std::string> needed{""};
  for (std::size_t before = 0; before != needed.size();) {
    before = needed.size();
    for (DeclId id = 0; id < shrinker.size(); ++id) {
      const Decl& decl = shrinker[id];
      const auto types = writtenTypes(decl);
      const std::string subject = subjectOf(*shrinker.ref(id).path.front());
      if (isAttributed(decl) || std::any_of(types.begin(), types.end(), [](const Type* type) {
            return contains(*type, isAboutDifferentiation);
          })) {
        needed.insert(subject);
      }
      if (!needed.contains(subject)) continue;
      needed.merge(wordsIn(decl));
      for (const auto* each : registrations(decl)) needed.insert(each->original.name);
      for (const Type* type : types) {
        std::ignore = rewritten(*type, [&](const Type& node) {
          if (const auto* declared = node.as<DeclaredType>()) needed.insert(declared->name);
          return node;
        });
      }
    }
  }
  return needed;
}

bool isDroppable(const CaseShrinker& shrinker, DeclId id) {
  const Decl& decl = shrinker[id];
  if (decl.as<ImportDecl>() != nullptr) return decl.name != differentiationModule;
  if (shrinker.ref(id).owner() == nullptr || !mayWitnessLibrary(decl)) return true;
  const Lookup& lookup = shrinker.lookup();
  const auto all = lookup.bodies(lookup.declaredType(shrinker.ref(id).parent()));
  return std::all_of(all.begin(), all.end(),
                     [](const DeclRef& body) { return inheritedOf(body.decl())->empty(); });
}

void dropAll(CaseShrinker& shrinker, const std::vector<DeclId>& ids) {
  shrinker.propose([&](CaseEdit& edit) {
    for (const DeclId id : ids) edit.remove(id);
  });
}

// Halves, quarters and so on, so that a long file loses most of its lines in a few steps.
void dropRuns(CaseShrinker& shrinker, const std::vector<DeclId>& ids) {
  constexpr std::size_t shortestRun = 4;
  for (std::size_t length = ids.size() / 2; length >= shortestRun; length /= 2) {
    for (std::size_t start = 0; start < ids.size(); start += length) {
      const auto run = std::span(ids).subspan(start, std::min(length, ids.size() - start));
      dropAll(shrinker, {run.begin(), run.end()});
    }
  }
}

}  // namespace

void dropDeclarations(CaseShrinker& shrinker) {
  const std::set<std::string> needed = neededSubjects(shrinker);
  std::vector<DeclId> topLevel;
  std::vector<DeclId> unneeded;
  for (DeclId id = 0; id < shrinker.size(); ++id) {
    if (shrinker.ref(id).path.size() > 1 || !isDroppable(shrinker, id)) continue;
    topLevel.push_back(id);
    if (!needed.contains(subjectOf(shrinker[id]))) unneeded.push_back(id);
  }
  if (unneeded.size() > 1) dropAll(shrinker, unneeded);
  dropRuns(shrinker, topLevel);

  for (DeclId id = 0; id < shrinker.size() && !shrinker.stopped(); ++id) {
    if (!isDroppable(shrinker, id)) continue;
    std::vector<DeclId> together = shrinker.family(id);
    if (shrinker[id].as<NominalDecl>() != nullptr) {
      std::copy_if(topLevel.begin(), topLevel.end(), std::back_inserter(together),
                   [&](DeclId other) {
                     return other != id && subjectOf(shrinker[other]) == shrinker[id].name;
                   });
    }
    if (together.size() > 1 && together.front() == id) dropAll(shrinker, together);
    dropAll(shrinker, {id});
  }
}

}  // namespace wrtcheck::generators
