#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "oracles/checks/mangling.h"
#include "oracles/reference/mangling/mangling.h"
#include "oracles/reference/symbols/symbols.h"

// Which functions a compiler emits is its own affair. A symbol is wrong when ours is not there and
// another, which we do not have, names the same thing.
namespace wrtcheck::checks {
namespace {

// What a symbol names, without any type: kinds, contexts and base names.
std::string outlineOf(const symbols::Node& node) {
  using Part = symbols::Kind;
  switch (node.kind()) {
    case Part::Type:
    case Part::LabelList:
    case Part::DependentGenericSignature:
    case Part::IndexSubset:
      return {};
    case Part::Extension:
      return outlineOf(node[1]);
    case Part::PrivateDeclName:
      return node.size() == 2 ? outlineOf(node[1]) : "";
    default:
      break;
  }
  std::string outline = fmt::format("{}({}{}", name(node.kind()), node.text(), node.index());
  for (const symbols::Node* child : node.children()) outline += outlineOf(*child);
  return outline + ")";
}

std::vector<std::uint32_t> selectedIn(const symbols::Node& subset) {
  std::vector<std::uint32_t> indices;
  for (std::uint32_t i = 0; i < subset.text().size(); ++i) {
    if (subset.text()[i] == 'S') indices.push_back(i);
  }
  return indices;
}

// Whether `theirs` is true to a witness with other indices than ours. Which witnesses there should
// be is for `indices` to judge.
bool hasOtherWitness(const symbols::Node& ours, const symbols::Node& theirs,
                     const std::vector<swift::Witness>& witnesses) {
  if (!theirs.is(symbols::Kind::AutoDiffFunction)) return false;
  const auto indicesOf = [](const symbols::Node& function) {
    return std::pair(selectedIn(function[function.size() - 2]), selectedIn(function.back()));
  };
  const auto indices = indicesOf(theirs);
  return indices != indicesOf(ours) &&
         std::any_of(witnesses.begin(), witnesses.end(), [&](const swift::Witness& each) {
           return std::pair(each.parameters, each.results) == indices;
         });
}

bool namesTheSame(const std::string& ours, const std::string& theirs, const Observation& sil) {
  symbols::Arena arena;
  const symbols::Node& wanted = symbols::demangle(ours, arena);
  try {
    const symbols::Node& found = symbols::demangle(theirs, arena);
    return outlineOf(wanted) == outlineOf(found) &&
           !hasOtherWitness(wanted[0], found[0], sil.witnesses);
  } catch (const symbols::SymbolError& error) {
    // The vtable thunk of an overridden derivative has a suffix that no demangler is meant to read.
    const bool isThunk = theirs.ends_with("_jvp") || theirs.ends_with("_vjp");
    return error.failure() == symbols::Failure::malformed && !isThunk &&
           commonPrefix(ours, theirs) > ours.size() / 2;
  }
}

// Not if the compiler may rightly have a namesake that is outside our subset. It also makes subset
// thunks for calls in bodies, which we do not follow.
bool isIdentifiable(const mangling::Symbol& symbol, const mangling::CaseSymbols& all) {
  if (symbol.role == mangling::Role::SubsetThunk) return false;
  return std::none_of(all.omissions.begin(), all.omissions.end(), [&](const auto& omission) {
    return symbol.role != mangling::Role::Entity || omission.place.decl().name == symbol.decl->name;
  });
}

std::optional<Result> compareWith(const mangling::CaseSymbols& ours, const Observation& sil,
                                  swift::Stage stage, Tally& tally) {
  std::set<std::string> unclaimed(sil.symbols.begin(), sil.symbols.end());
  std::vector<const mangling::Symbol*> missing;
  for (const mangling::Symbol& symbol : ours.symbols) {
    // SIL does not show the name of a witness.
    if (symbol.role == mangling::Role::Witness) {
      tally.symbols.push_back("$s" + symbol.text);
    } else if (unclaimed.erase(symbol.text) != 0) {
      tally.compared += 1;
      tally.symbols.push_back(symbol.text);
    } else if (isIdentifiable(symbol, ours)) {
      missing.push_back(&symbol);
    }
  }
  for (const mangling::Symbol* symbol : missing) {
    const std::string* closest = nullptr;
    for (const std::string& other : unclaimed) {
      if ((closest == nullptr ||
           commonPrefix(symbol->text, other) > commonPrefix(symbol->text, *closest)) &&
          namesTheSame(symbol->text, other, sil)) {
        closest = &other;
      }
    }
    if (closest == nullptr) continue;
    const std::string departure = describeDeparture(symbol->text, *closest);
    return Symptom{Kind::WrongAnswer,
                   "mangling: writes " + departure,
                   "The mangler writes " + departure,
                   symbol->text,
                   *closest,
                   stage};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Result> compareSymbols(const Trial& trial, const Observation& sil, swift::Stage stage,
                                     Tally& tally) {
  const std::optional<ast::Case> renamed = renamedProgram(sil);
  if (!renamed) {
    return compareWith(mangling::symbolsOf(trial.subject, trial.expected), sil, stage, tally);
  }
  const ast::Subject subject(*renamed);
  if (subject.sites.size() != trial.subject.sites.size()) {
    return Inconclusive{Reason::Undecided, "renaming it for a batch has changed the case"};
  }
  return compareWith(mangling::symbolsOf(subject, trial.expected), sil, stage, tally);
}

}  // namespace wrtcheck::checks
