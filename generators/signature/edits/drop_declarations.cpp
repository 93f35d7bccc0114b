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
std::set<std::string> neededSubjects(const Workshop& workshop) {
  std::set<std::string> needed{""};
  for (std::size_t before = 0; before != needed.size();) {
    before = needed.size();
    for (DeclId id = 0; id < workshop.size(); ++id) {
      const Decl& decl = workshop[id];
      const auto types = writtenTypes(decl);
      const std::string subject = subjectOf(*workshop.ref(id).path.front());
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

bool isDroppable(const Workshop& workshop, DeclId id) {
  const Decl& decl = workshop[id];
  if (decl.as<ImportDecl>() != nullptr) return decl.name != differentiationModule;
  if (workshop.ref(id).owner() == nullptr || !mayWitnessLibrary(decl)) return true;
  const Lookup& lookup = workshop.lookup();
  const auto all = lookup.bodies(lookup.declaredType(workshop.ref(id).parent()));
  return std::all_of(all.begin(), all.end(),
                     [](const DeclRef& body) { return inheritedOf(body.decl())->empty(); });
}

void dropAll(Workshop& workshop, const std::vector<DeclId>& ids) {
  workshop.propose([&](Edit& edit) {
    for (const DeclId id : ids) edit.remove(id);
  });
}

// Halves, quarters and so on, so that a long file loses most of its lines in a few steps.
void dropRuns(Workshop& workshop, const std::vector<DeclId>& ids) {
  constexpr std::size_t shortestRun = 4;
  for (std::size_t length = ids.size() / 2; length >= shortestRun; length /= 2) {
    for (std::size_t start = 0; start < ids.size(); start += length) {
      const auto run = std::span(ids).subspan(start, std::min(length, ids.size() - start));
      dropAll(workshop, {run.begin(), run.end()});
    }
  }
}

}  // namespace

void dropDeclarations(Workshop& workshop) {
  const std::set<std::string> needed = neededSubjects(workshop);
  std::vector<DeclId> topLevel;
  std::vector<DeclId> unneeded;
  for (DeclId id = 0; id < workshop.size(); ++id) {
    if (workshop.ref(id).path.size() > 1 || !isDroppable(workshop, id)) continue;
    topLevel.push_back(id);
    if (!needed.contains(subjectOf(workshop[id]))) unneeded.push_back(id);
  }
  if (unneeded.size() > 1) dropAll(workshop, unneeded);
  dropRuns(workshop, topLevel);

  for (DeclId id = 0; id < workshop.size() && !workshop.stopped(); ++id) {
    if (!isDroppable(workshop, id)) continue;
    std::vector<DeclId> together = workshop.family(id);
    if (workshop[id].as<NominalDecl>() != nullptr) {
      std::copy_if(topLevel.begin(), topLevel.end(), std::back_inserter(together),
                   [&](DeclId other) {
                     return other != id && subjectOf(workshop[other]) == workshop[id].name;
                   });
    }
    if (together.size() > 1 && together.front() == id) dropAll(workshop, together);
    dropAll(workshop, {id});
  }
}

}  // namespace wrtcheck::generators
