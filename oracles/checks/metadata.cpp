#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

#include "model/syntax/parser.h"
#include "model/syntax/printer.h"
#include "oracles/checks/mangling.h"
#include "oracles/checks/probes.h"
#include "oracles/reference/mangling/mangling.h"
#include "oracles/reference/metadata/flags.h"

namespace wrtcheck::checks {
namespace {

using swift::Reading;

constexpr swift::Stage metadataStage = swift::Stage::Metadata;

// The reference's runtime name for each probe of a program that has been run; none if it has none.
std::vector<std::optional<std::string>> runtimeNames(const ast::Case& variant,
                                                     const Observation& observation) {
  const ast::Case compiled =
      observation.compiledAs ? syntax::parse({*observation.compiledAs}) : variant;
  const ast::Lookup lookup(compiled);
  std::vector<std::optional<std::string>> names;
  for (const ast::Decl& decl : compiled.modules.at(0).files.at(0).declarations) {
    if (!decl.name.starts_with(probeAliasPrefix)) continue;
    try {
      names.emplace_back(
          mangling::mangleType(lookup, ast::DeclaredType{decl.name}, mangling::Spelling::Runtime));
    } catch (const reference::Undecidable&) {
      names.emplace_back();
    }
  }
  return names;
}

// How a runtime name departs from ours, which is that of a debug type without its frame.
std::string departureOfName(const std::string& ours, const std::string& theirs) {
  return theirs.empty() ? "nil" : describeDeparture("$s" + ours + "D", "$s" + theirs + "D");
}

// What the runtime does wrong with a type, in words that fit any type.
struct RuntimeFault {
  Kind kind;
  std::string description;
  bool vague = true;  // The runtime does not say why it fails.
};

// Only a name tells of the types in a record, and of the flags of those.
std::optional<RuntimeFault> faultIn(const Reading& reading,
                                    const std::optional<std::string>& name) {
  if (reading.fate == swift::Fate::Hung) return {{Kind::Hang, "The runtime hangs"}};
  if (name && reading.name && reading.name != name) {
    return {{Kind::WrongAnswer, "_mangledTypeName writes " + departureOfName(*name, *reading.name),
             false}};
  }
  if (reading.fate == swift::Fate::Crashed) {
    return {{Kind::RuntimeCrash, fmt::format("{} kills the program with {}",
                                             !reading.flags  ? "Getting the metadata"
                                             : !reading.name ? "_mangledTypeName"
                                                             : "_typeByName",
                                             reading.status)}};
  }
  if (reading.resolution == Reading::Resolution::Nothing) {
    return {{Kind::WrongAnswer, "_typeByName of _mangledTypeName is nil"}};
  }
  if (reading.resolution == Reading::Resolution::Another) {
    return {{Kind::WrongAnswer, "_typeByName of _mangledTypeName is another type"}};
  }
  return std::nullopt;
}

std::optional<Symptom> compareName(const ast::FunctionType& type, const Reading& reading,
                                   const std::optional<std::string>& name) {
  const std::optional<RuntimeFault> fault = faultIn(reading, name);
  if (!fault) return std::nullopt;
  return Symptom{
      .kind = fault->kind,
      .signature = "metadata: " + fault->description,
      .title = fault->description,
      .expected = fmt::format("metadata, and the name {} that leads back to it, for {}",
                              name.value_or("of the type"), syntax::print(type)),
      .observed = fmt::format("{} in ./{}{}{}", fault->description, swift::name(reading.path),
                              reading.name ? ": " : "", reading.name.value_or("")),
      .vague = fault->vague,
      .actions = actionsFor(reading.path)};
}

// Every field that differs, so that one wrong field hides no other.
std::string differencesOf(const metadata::FunctionFlags& expected,
                          const metadata::FunctionFlags& observed) {
  using F = metadata::FunctionFlags;
  using P = metadata::ParameterFlags;
  if (expected.parameters.size() != observed.parameters.size()) return "number of parameters";
  const auto differs = [&](auto member) { return expected.*member != observed.*member; };
  const auto parameterDiffers = [&](auto member) {
    return !std::ranges::equal(expected.parameters, observed.parameters, {}, member, member);
  };
  const auto fields = std::to_array<std::pair<bool, std::string_view>>({
      {differs(&F::differentiability), "differentiability kind"},
      {parameterDiffers(&P::noDerivative), "@noDerivative flag"},
      {differs(&F::convention), "convention"},
      {differs(&F::throwing), "throws flags"},
      {differs(&F::isolation), "isolation"},
      {differs(&F::escaping), "escaping flag"},
      {differs(&F::async), "async flag"},
      {differs(&F::sendable), "@Sendable flag"},
      {differs(&F::sendingResult), "flag for a sending result"},
      {parameterDiffers(&P::variadic), "variadic flag"},
      {parameterDiffers(&P::autoclosure), "autoclosure flag"},
      {parameterDiffers(&P::isolated), "flag for an isolated parameter"},
      {parameterDiffers(&P::sending), "flag for a sending parameter"},
  });
  std::set<std::string> differences;
  for (const auto& [different, field] : fields) {
    if (different) differences.emplace(field);
  }
  constexpr auto names = std::to_array<std::string_view>({"default", "inout", "shared", "owned"});
  for (std::size_t i = 0; i < expected.parameters.size(); ++i) {
    const auto wanted = static_cast<std::size_t>(expected.parameters[i].ownership);
    const auto found = static_cast<std::size_t>(observed.parameters[i].ownership);
    if (wanted == found) continue;
    differences.insert(
        fmt::format("ownership of a parameter ({} for {})", names.at(found), names.at(wanted)));
  }
  return fmt::format("{}", fmt::join(differences, " and "));
}

std::optional<Symptom> compareWords(const ast::FunctionType& type, const Reading& reading) {
  const metadata::FunctionFlags expected = metadata::flagsOf(type);
  const metadata::Words words{reading.flags.value_or(0), reading.parameterFlags,
                              reading.differentiability, reading.extendedFlags};
  const std::optional<metadata::FunctionFlags> observed = metadata::decode(words);
  if (observed == expected) return std::nullopt;
  const std::string title =
      observed ? "Function metadata has the wrong " + differencesOf(expected, *observed)
               : "Function metadata has flag words that no type has";
  return Symptom{
      .kind = Kind::WrongAnswer,
      .signature = "metadata: " + title,
      .title = title,
      .expected = fmt::format("{} for {}", describe(encode(expected)), syntax::print(type)),
      .observed = fmt::format("{} in ./{}", describe(words), name(reading.path)),
      .actions = actionsFor(reading.path)};
}

Result judgeReadings(const ast::Case& variant, const std::vector<ast::FunctionType>& types,
                     const Observation& observation) {
  // Each of the two programs goes through the probes in order.
  const std::vector<Reading>& readings = observation.readings;
  const auto isOver = [](const Reading& each) { return each.resolution || faultIn(each, {}); };
  if (readings.size() != 2 * types.size() || !std::ranges::all_of(readings, isOver)) {
    return Inconclusive{Reason::NoAnswer, "the metadata program has left out a type"};
  }
  const std::vector<std::optional<std::string>> names = runtimeNames(variant, observation);
  for (std::size_t i = 0; i < readings.size(); ++i) {
    const std::size_t probe = i % types.size();
    if (auto fault = compareName(types[probe], readings[i], names.at(probe))) return *fault;
  }
  for (std::size_t i = 0; i < readings.size(); ++i) {
    if (auto disagreement = compareWords(types[i % types.size()], readings[i]))
      return *disagreement;
  }
  return Agreed{types.size()};
}

Result judgeMetadataOf(const ast::Case& variant, const std::vector<ast::FunctionType>& types,
                       const Trial& trial, Evidence& evidence) {
  const Observation* observation = evidence.of(variant, metadataStage);
  if (observation != nullptr && observation->step == swift::Step::Run &&
      observation->ending == Observation::Ending::Crashed) {
    return Symptom{Kind::RuntimeCrash, "metadata: dies outside the probes",
                   "A program that names a differentiable function type dies before it uses it",
                   "exit status 0", observation->status};
  }
  if (auto result = unlessBuilt(variant, metadataStage, trial, evidence)) return *result;
  if (observation->ending == Observation::Ending::Rejected) {
    return Symptom{Kind::WrongReject, "metadata: does not link",
                   "A program that names a differentiable function type does not link", "a program",
                   gistOfErrors(*observation)};
  }
  return judgeReadings(variant, types, *observation);
}

}  // namespace

Result judgeMetadata(const Trial& trial, Evidence& evidence) {
  if (std::optional<Result> result = unlessAccepted(trial, evidence)) return *result;
  const std::vector<ast::FunctionType> types = closedFunctionTypes(trial.subject);
  if (types.empty()) return Skipped{};
  ast::Case variant = metadataVariant(trial.subject.lookup.program(), types);
  Result result = judgeMetadataOf(variant, types, trial, evidence);
  if (auto* disagreed = std::get_if<Symptom>(&result)) {
    disagreed->stage = disagreed->stage.value_or(metadataStage);
    disagreed->variant = std::move(variant);
  }
  return result;
}

}  // namespace wrtcheck::checks
