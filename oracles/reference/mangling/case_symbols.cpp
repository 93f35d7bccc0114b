#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "oracles/reference/declaration.h"
#include "oracles/reference/mangling/derivative_symbols.h"
#include "oracles/reference/symbols/symbols.h"

namespace wrtcheck::mangling {
namespace {

using ast::AccessorKind;

// Those with code of their own, and the plain ones of a member, which the compiler writes if the
// source does not.
std::vector<AccessorKind> accessorsWithCode(const ast::DeclRef& place) {
  const ast::Decl& decl = place.decl();
  std::vector<AccessorKind> kinds;
  if (isStored(decl) && place.owner() == nullptr) return kinds;
  kinds.push_back(AccessorKind::Get);
  if (reference::isSettable(decl)) kinds.push_back(AccessorKind::Set);
  for (const AccessorKind kind : {AccessorKind::Read, AccessorKind::Modify}) {
    if (findAccessor(decl, kind) != nullptr) kinds.push_back(kind);
  }
  return kinds;
}

class Collector {
 public:
  explicit Collector(const ast::Lookup& lookup)
      : lookup_(lookup), trees_(lookup, Spelling::Symbol) {}

  CaseSymbols run(const std::vector<ast::Site>& sites, const ast::Verdict& verdict) && {
    for (std::size_t i = 0; i < sites.size(); ++i) readSite(sites[i], verdict.outcomes.at(i));
    for (const ast::Module& module : lookup_.program().modules) {
      for (const ast::SourceFile& file : module.files) {
        for (const ast::Decl& decl : file.declarations) visit({&file, {&decl}});
      }
    }
    for (std::size_t i = 0; i < sites.size(); ++i) {
      if (std::holds_alternative<ast::Legal>(verdict.outcomes[i])) addConversion(sites[i]);
    }
    std::set<std::string> seen;
    std::erase_if(found_.symbols,
                  [&](const Symbol& each) { return !seen.insert(each.text).second; });
    return std::move(found_);
  }

 private:
  template <class Work>
  void attempt(const ast::DeclRef& place, const Work& work) {
    try {
      work();
    } catch (const reference::Undecidable& refusal) {
      omit(place, refusal.what());
    } catch (const symbols::SymbolError& refusal) {
      omit(place, refusal.what());
    }
  }

  void omit(const ast::DeclRef& place, const std::string& reason) {
    if (omitted_.insert(&place.decl()).second) found_.omissions.push_back({place, reason});
  }

  void readSite(const ast::Site& site, const ast::Outcome& outcome) {
    attempt(site.place, [&] {
      const auto* undecided = std::get_if<ast::Undecided>(&outcome);
      if (undecided != nullptr && site.as<ast::TypeSite>() == nullptr) {
        throw reference::Undecidable(undecided->reason);
      }
      if (const auto* legal = std::get_if<ast::Legal>(&outcome)) {
        for (Configuration& each : configurationsAt(lookup_, site, *legal)) merge(std::move(each));
      }
    });
  }

  // A function has one witness for each set of parameters, whoever asks for it.
  void merge(Configuration added) {
    std::vector<Configuration>& known = configurations_[&added.original.decl()];
    for (Configuration& each : known) {
      if (each.differentiation.wrt != added.differentiation.wrt ||
          each.differentiation.accessor != added.differentiation.accessor) {
        continue;
      }
      if (Generics(lookup_, each.original, each.attribute).requirements() !=
          Generics(lookup_, added.original, added.attribute).requirements()) {
        continue;
      }
      each.declared |= added.declared;
      each.registered.insert(each.registered.end(), added.registered.begin(),
                             added.registered.end());
      return;
    }
    known.push_back(std::move(added));
  }

  void visit(const ast::DeclRef& place) {
    const ast::Decl& decl = place.decl();
    if (!reference::isRequirement(place)) attempt(place, [&] { addDeclaration(place); });
    if (const auto* members = membersOf(decl)) {
      for (const ast::Decl& member : *members) visit(place.child(member));
    }
    if (const ast::Body* body = bodyOf(decl)) {
      for (const ast::Statement& statement : body->statements) {
        if (const auto* local = std::get_if<ast::Decl>(&statement.node)) visit(place.child(*local));
      }
    }
  }

  void addDeclaration(const ast::DeclRef& place) {
    const ast::Decl& decl = place.decl();
    if (reference::isStorage(decl)) {
      if (reference::isLocal(place)) return;
      for (const AccessorKind kind : accessorsWithCode(place)) addEntities(place, kind);
      if (auto implied = impliedConfiguration(lookup_, place)) merge(std::move(*implied));
    } else if (signatureOf(decl) != nullptr) {
      addEntities(place, std::nullopt);
    }
    const auto configurations = configurations_.find(&decl);
    if (configurations == configurations_.end()) return;
    for (const Configuration& each : configurations->second) {
      addDerivativeSymbols(lookup_, trees_, each, found_.symbols);
    }
  }

  void addEntities(const ast::DeclRef& place, std::optional<AccessorKind> accessor) {
    for (const Trees::Entity& entity : entitiesOf(lookup_, place, accessor)) {
      const Tree global = trees_.arena().make(symbols::Kind::Global, {trees_.entity(entity)});
      found_.symbols.push_back({symbols::remangle(*global), Role::Entity, &place.decl()});
    }
  }

  void addConversion(const ast::Site& site) {
    const auto configurations = configurations_.find(convertedFunction(lookup_, site));
    if (configurations == configurations_.end()) return;
    const auto* wanted = std::get<ast::ConversionSite>(site.node).to.as<ast::FunctionType>();
    if (wanted == nullptr || wanted->differentiability != ast::Differentiability::Reverse) return;
    attempt(site.place, [&] {
      if (configurations->second.size() != 1) {
        throw reference::Undecidable("it converts a function with several derivatives");
      }
      addSubsetThunks(lookup_, trees_, configurations->second.front(), *wanted, found_.symbols);
    });
  }

  const ast::Lookup& lookup_;
  Trees trees_;
  std::map<const ast::Decl*, std::vector<Configuration>> configurations_;  // By the original.
  std::set<const ast::Decl*> omitted_;
  CaseSymbols found_;
};

}  // namespace

CaseSymbols symbolsOf(const ast::Subject& subject, const ast::Verdict& verdict) {
  return Collector(subject.lookup).run(subject.sites, verdict);
}

}  // namespace wrtcheck::mangling
