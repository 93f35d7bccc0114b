#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "oracles/checks/check.h"

namespace wrtcheck::checks {
namespace {

using swift::Entity;

enum class Presence : std::uint8_t { Required, Possible };

// One way in which the model says that a function is differentiated.
struct Prediction {
  Entity entity;
  const ast::Differentiation* differentiation;
  std::vector<std::string> wrt;
  Presence attribute;  // In the output of -print-ast.
  Presence witness;
};

std::vector<std::string> wrtNamesOf(const ast::Decl& decl, const ast::Differentiation& function) {
  std::vector<std::string> parameters;
  if (function.accessor == ast::AccessorKind::Set) {
    const ast::Accessor* setter = ast::findAccessor(decl, ast::AccessorKind::Set);
    parameters.push_back(setter == nullptr           ? "value"
                         : setter->valueName.empty() ? "newValue"
                                                     : setter->valueName);
  }
  if (const ast::Signature* signature = ast::signatureOf(decl)) {
    for (const ast::Parameter& parameter : signature->parameters) {
      parameters.push_back(parameter.name);
    }
  }
  std::vector<std::string> names;
  names.reserve(function.wrt.size());
  for (const ast::Slot& slot : function.wrt) {
    names.push_back(slot.kind == ast::Slot::Kind::Self ? "self" : parameters.at(slot.position));
  }
  return names;
}

// Requirements have no code, and synthesized accessors are only shown where they are used.
Presence presenceOfCode(const ast::Decl& decl, std::optional<ast::AccessorKind> kind) {
  const ast::Accessor* accessor = kind ? ast::findAccessor(decl, *kind) : nullptr;
  const bool written = accessor != nullptr ? accessor->body.has_value() : bodyOf(decl) != nullptr;
  return written ? Presence::Required : Presence::Possible;
}

// -print-ast shows one file of a module. The others are held to their witnesses alone.
bool isPrinted(const ast::SourceFile& file, const ast::Case& program) {
  const std::vector<ast::SourceFile>& files = program.modules.back().files;
  const auto main = std::ranges::find(files, "main.swift", &ast::SourceFile::name);
  return &file == (main != files.end() ? &*main : &files.front());
}

void predict(const ast::Site& site, const ast::Outcome& outcome,
             const ast::Differentiation& function, bool inPrintedFile,
             std::vector<Prediction>& predictions) {
  const auto add = [&](const ast::Decl& decl, Presence attribute) {
    predictions.push_back({{decl.name, function.accessor},
                           &function,
                           wrtNamesOf(decl, function),
                           inPrintedFile ? attribute : Presence::Possible,
                           presenceOfCode(decl, function.accessor)});
  };
  if (site.as<ast::AttributeSite>() != nullptr) {
    const ast::Decl& decl = site.place.decl();
    add(decl, function.accessor ? presenceOfCode(decl, function.accessor) : Presence::Required);
  } else if (site.as<ast::WitnessSite>() != nullptr) {
    add(relatedDeclarations(site, outcome).at(0).decl(), Presence::Possible);
  } else if (const auto* registration = site.as<ast::RegistrationSite>()) {
    const ast::RegistrationAttribute& attribute = *registration->attribute;
    if (attribute.kind != ast::RegistrationAttribute::Kind::Derivative) return;
    predictions.push_back({{attribute.original.name, function.accessor},
                           &function,
                           {},
                           Presence::Possible,
                           Presence::Required});
  }
}

std::vector<Prediction> predictionsFor(const Trial& trial) {
  std::vector<Prediction> predictions;
  for (std::size_t i = 0; i < trial.subject.sites.size(); ++i) {
    const auto* legal = std::get_if<ast::Legal>(&trial.expected.outcomes[i]);
    if (legal == nullptr) continue;
    const ast::Site& site = trial.subject.sites[i];
    const bool inPrintedFile = isPrinted(*site.place.file, trial.subject.lookup.program());
    for (const auto& function : legal->functions)
      predict(site, trial.expected.outcomes[i], function, inPrintedFile, predictions);
  }
  // The output names functions without their types, so a namesake in doubt spoils them all.
  std::set<std::string> inDoubt;
  for (std::size_t i = 0; i < trial.subject.sites.size(); ++i) {
    if (!std::holds_alternative<ast::Undecided>(trial.expected.outcomes[i])) continue;
    const ast::Site& site = trial.subject.sites[i];
    inDoubt.insert(site.place.decl().name);
    if (const auto* node = site.as<ast::RegistrationSite>())
      inDoubt.insert(node->attribute->original.name);
    if (const auto* node = site.as<ast::WitnessSite>())
      inDoubt.insert(node->requirement.decl().name);
  }
  for (const Prediction& each : predictions) {
    if (!each.differentiation->indicesKnown) inDoubt.insert(each.entity.name);
  }
  std::erase_if(predictions,
                [&](const Prediction& each) { return inDoubt.contains(each.entity.name); });
  return predictions;
}

// What one party says of one function, as text.
struct Claim {
  Entity entity;
  std::string text;
  Presence presence = Presence::Required;
  bool operator==(const Claim& other) const { return entity == other.entity && text == other.text; }
};
using Claims = std::vector<Claim>;

std::string describeClaims(const Claims& claims, const std::string& function) {
  std::vector<std::string> parts;
  for (const Claim& claim : claims) {
    if (claim.entity.name != function) continue;
    const auto accessor = claim.entity.accessor;
    const char* suffix = !accessor ? "" : accessor == ast::AccessorKind::Get ? ".get" : ".set";
    parts.push_back(fmt::format("{}{} {}", function, suffix, claim.text));
  }
  return parts.empty() ? "nothing for " + function : fmt::format("{}", fmt::join(parts, "; "));
}

// Compares them as sets, since a declaration can be emitted several times. The compiler also
// differentiates functions of its own, so those with names that the model has not met pass.
std::optional<Symptom> compareClaims(const Claims& expected, const Claims& observed,
                                     std::string_view what, swift::Stage stage) {
  const auto lacks = [](const Claims& claims, const Claim& claim) {
    return std::find(claims.begin(), claims.end(), claim) == claims.end();
  };
  const auto missing = std::find_if(expected.begin(), expected.end(), [&](const Claim& claim) {
    return claim.presence == Presence::Required && lacks(observed, claim);
  });
  const auto extra = std::find_if(observed.begin(), observed.end(), [&](const Claim& claim) {
    const auto sameName = [&](const Claim& other) {
      return other.entity.name == claim.entity.name;
    };
    return lacks(expected, claim) && std::any_of(expected.begin(), expected.end(), sameName);
  });
  if (missing == expected.end() && extra == observed.end()) return std::nullopt;

  const std::string& function = (extra != observed.end() ? *extra : *missing).entity.name;
  const char* fault = extra == observed.end() ? "Missing" : "Wrong";
  return Symptom{Kind::WrongAnswer,
                 fmt::format("indices: {} {}", fault, what),
                 fmt::format("{} {}", fault, what),
                 describeClaims(expected, function),
                 describeClaims(observed, function),
                 stage};
}

// In real code a namesake can have a derivative that no site speaks of: a public stored property
// has one, and so has the witness of an imported protocol. So only what is missing counts there.
Claims relevantTo(const Claims& expected, Claims observed, Author author) {
  if (author != Author::User) return observed;
  const auto isShown = [&](const Claim& claim) {
    return claim.presence != Presence::Required || std::ranges::count(observed, claim) > 0;
  };
  if (std::ranges::all_of(expected, isShown)) return expected;
  return observed;
}

std::optional<Symptom> compareWrtSets(const std::vector<Prediction>& predictions,
                                      const Observation& printed, Author author) {
  const auto text = [](const std::vector<std::string>& names) {
    return fmt::format("wrt: ({})", fmt::join(names, ", "));
  };
  Claims expected;
  for (const Prediction& each : predictions) {
    if (!each.wrt.empty()) expected.push_back({each.entity, text(each.wrt), each.attribute});
  }
  Claims observed;
  for (const auto& each : printed.attributes) observed.push_back({each.entity, text(each.wrt)});
  return compareClaims(expected, relevantTo(expected, observed, author), "wrt set",
                       swift::Stage::PrintAst);
}

std::optional<Symptom> compareWitnesses(const std::vector<Prediction>& predictions,
                                        const Observation& sil, swift::Stage stage, Author author) {
  using Indices = std::vector<std::uint32_t>;
  const auto compareAs = [&](std::string_view what, const auto& text) {
    Claims expected;
    for (const Prediction& each : predictions) {
      const ast::Differentiation& function = *each.differentiation;
      expected.push_back(
          {each.entity, text(function.parameterIndices, function.resultIndices), each.witness});
    }
    Claims observed;
    for (const swift::Witness& each : sil.witnesses) {
      observed.push_back({each.entity, text(each.parameters, each.results)});
    }
    return compareClaims(expected, relevantTo(expected, observed, author), what, stage);
  };
  const auto parameters = [](const Indices& indices, const Indices&) {
    return fmt::format("[parameters {}]", fmt::join(indices, " "));
  };
  const auto both = [&](const Indices& indices, const Indices& results) {
    return fmt::format("{} [results {}]", parameters(indices, results), fmt::join(results, " "));
  };
  if (auto disagreement = compareAs("parameter indices in a witness", parameters)) {
    return disagreement;
  }
  return compareAs("result indices in a witness", both);
}

// Code that differentiates a function adds witnesses for it after SILGen. A class's allocating
// initializer is such code.
bool mayDifferentiateOnDemand(const Trial& trial) {
  const std::vector<ast::Site>& sites = trial.subject.sites;
  return trial.author == Author::User ||
         std::any_of(sites.begin(), sites.end(), [](const ast::Site& site) {
           return site.as<ast::ConversionSite>() != nullptr ||
                  site.place.decl().as<ast::InitializerDecl>() != nullptr;
         });
}

}  // namespace

Result judgeIndices(const Trial& trial, Evidence& evidence) {
  if (std::optional<Result> result = unlessAccepted(trial, evidence)) return *result;
  const std::vector<Prediction> predictions = predictionsFor(trial);
  if (ast::legality(trial.expected) != ast::Legality::Legal &&
      (trial.author != Author::User || predictions.empty())) {
    return Inconclusive{Reason::Undecided};
  }
  if (predictions.empty()) return Skipped{};

  const Observation* printed = evidence.of(swift::Stage::PrintAst);
  // `compile` needs -emit-sil anyway, so SILGen is asked by itself only if that will not do.
  swift::Stage stage = mayDifferentiateOnDemand(trial) ? swift::Stage::Silgen : swift::Stage::Sil;
  const Observation* sil = evidence.of(stage);
  if (sil != nullptr && sil->ending == Observation::Ending::Rejected) {
    stage = swift::Stage::Silgen;
    sil = evidence.of(stage);
  }
  if (sil == nullptr) return Pending{};
  if (auto result = withoutAnswer(printed, swift::Stage::PrintAst)) return *result;
  if (printed->ending == Observation::Ending::Rejected)
    return Inconclusive{Reason::Declined, "-print-ast"};
  if (auto disagreement = compareWrtSets(predictions, *printed, trial.author)) return *disagreement;
  if (sil->ending != Observation::Ending::Accepted) return Inconclusive{Reason::NoSil, sil->status};
  if (auto disagreement = compareWitnesses(predictions, *sil, stage, trial.author))
    return *disagreement;
  return Agreed{};
}

}  // namespace wrtcheck::checks
