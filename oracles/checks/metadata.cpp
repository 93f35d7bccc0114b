#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "model/syntax/parser.h"
#include "model/syntax/printer.h"
#include "oracles/checks/probes.h"
#include "oracles/reference/mangling/mangling.h"
#include "oracles/reference/metadata/flags.h"

namespace wrtcheck::checks {
namespace {

using swift::Reading;

constexpr swift::Stage metadataStage = swift::Stage::Metadata;

// What the runtime does wrong with a type, in words that fit any type.
struct RuntimeFault {
  Kind kind;
  std::string_view deed;
  bool operator==(const RuntimeFault&) const = default;
};

std::optional<RuntimeFault> faultIn(const Reading& reading) {
  if (reading.fate == swift::Fate::Hung) return {{Kind::Hang, "The runtime hangs"}};
  if (reading.fate == swift::Fate::Crashed) {
    return {{Kind::RuntimeCrash, !reading.flags  ? "Getting the metadata kills the program"
                                 : !reading.name ? "_mangledTypeName kills the program"
                                                 : "_typeByName kills the program"}};
  }
  if (reading.resolution == Reading::Resolution::Nothing) {
    return {{Kind::WrongAnswer, "_typeByName of _mangledTypeName is nil"}};
  }
  if (reading.resolution == Reading::Resolution::Another) {
    return {{Kind::WrongAnswer, "_typeByName of _mangledTypeName is another type"}};
  }
  return std::nullopt;
}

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

// Only a name tells of the types in a record, and of the flags of those.
std::optional<RuntimeFault> faultIn(const Reading& reading,
                                    const std::optional<std::string>& name) {
  if (std::optional<RuntimeFault> fault = faultIn(reading)) return fault;
  // On the other path a record can have flags that no name has a code for.
  if (reading.path != swift::MetadataPath::ByName || !name || !reading.name ||
      reading.name == name) {
    return std::nullopt;
  }
  return {{Kind::WrongAnswer, "_mangledTypeName is misspelled"}};
}

// One thing that a function type can have, and the simplest type that has it.
struct TypeFeature {
  std::string_view noun;
  bool (*isIn)(const ast::FunctionType&);
  std::string_view example;
};

template <bool ast::ParameterType::*Flag>
bool hasFlag(const ast::FunctionType& type) {
  return std::ranges::any_of(type.parameters, Flag);
}

template <ast::Ownership... Kinds>
bool hasOwnership(const ast::FunctionType& type) {
  return std::ranges::any_of(type.parameters,
                             [](const auto& each) { return ((each.ownership == Kinds) || ...); });
}

template <auto Member, auto Value>
bool hasValue(const ast::FunctionType& type) {
  return type.*Member == Value;
}

// The more basic ones come first. `$` is `@differentiable(reverse)`.
const auto& typeFeatures() {
  using F = ast::FunctionType;
  using P = ast::ParameterType;
  using ast::Ownership;
  static constexpr auto features = std::to_array<TypeFeature>({
      {"any differentiability", [](const F&) { return true; }, "$ (Float) -> Float"},
      {"@differentiable(_linear)", hasValue<&F::differentiability, ast::Differentiability::Linear>,
       "@differentiable(_linear) (Float) -> Float"},
      {"@noDerivative", hasFlag<&P::noDerivative>, "$ (Float, @noDerivative Int) -> Float"},
      {"an autoclosure", hasFlag<&P::autoclosure>,
       "$ (Float, @noDerivative @autoclosure () -> Float) -> Float"},
      {"a _const parameter", hasFlag<&P::compileTimeConstant>, "$ (_const Float) -> Float"},
      {"a variadic parameter", hasFlag<&P::variadic>, "$ (Float...) -> Float"},
      {"an isolated parameter", hasFlag<&P::isolated>,
       "$ (Float, isolated @noDerivative Host) -> Float"},
      {"an inout parameter", hasOwnership<Ownership::Inout>, "$ (inout Float) -> Float"},
      {"a shared parameter", hasOwnership<Ownership::Shared, Ownership::Borrowing>,
       "$ (__shared Float) -> Float"},
      {"an owned parameter", hasOwnership<Ownership::Owned, Ownership::Consuming>,
       "$ (__owned Float) -> Float"},
      {"a sending parameter", hasFlag<&P::sending>, "$ (sending Float) -> Float"},
      {"a sending result", hasValue<&F::sendingResult, true>, "$ (Float) -> sending Float"},
      {"async", [](const F& type) { return type.effects.async; }, "$ (Float) async -> Float"},
      {"throws", [](const F& type) { return type.effects.throwing != ast::Throwing::No; },
       "$ (Float) throws -> Float"},
      {"typed throws", [](const F& type) { return type.effects.thrown.has_value(); },
       "$ (Float) throws(Fault) -> Float"},
      {"@Sendable", hasValue<&F::sendable, true>, "@Sendable $ (Float) -> Float"},
      {"a global actor", hasValue<&F::isolation, ast::Isolation::MainActor>,
       "@MainActor $ (Float) -> Float"},
      {"@isolated(any)", hasValue<&F::isolation, ast::Isolation::Erased>,
       "@isolated(any) $ (Float) -> Float"},
      {"nonisolated(nonsending)", hasValue<&F::isolation, ast::Isolation::Nonsending>,
       "nonisolated(nonsending) $ (Float) async -> Float"},
      {"@convention(thin)", hasValue<&F::convention, ast::Convention::Thin>,
       "@convention(thin) $ (Float) -> Float"},
      {"@convention(c)", hasValue<&F::convention, ast::Convention::C>,
       "@convention(c) $ (Float) -> Float"},
      {"@convention(block)", hasValue<&F::convention, ast::Convention::Block>,
       "@convention(block) $ (Float) -> Float"},
  });
  return features;
}

ast::Case exampleOf(const TypeFeature& feature) {
  std::string type(feature.example);
  if (const std::size_t at = type.find('$'); at != std::string::npos) {
    type.replace(at, 1, "@differentiable(reverse)");
  }
  const ast::Case program = syntax::parse(
      fmt::format("import {}\nstruct Fault: Error {{}}\nactor Host {{}}\ntypealias Example = {}\n",
                  ast::differentiationModule, type));
  return metadataVariant(program, closedFunctionTypes(ast::Subject(program)));
}

// The runtime does not say why it fails, so a bug is named by experiment: after the first feature
// of the type that has the same fault all by itself.
Result blameFeature(const ast::FunctionType& type, const std::optional<std::string>& name,
                    const Reading& reading, RuntimeFault fault, Evidence& evidence) {
  bool pending = false;
  std::string_view culprit;
  for (const TypeFeature& feature : typeFeatures()) {
    const auto hasIt = [&](const ast::Type& part) {
      return part.as<ast::FunctionType>() != nullptr && feature.isIn(*part.as<ast::FunctionType>());
    };
    if (!culprit.empty() || !contains(type, hasIt)) continue;
    const ast::Case example = exampleOf(feature);
    const Observation* observation = evidence.ofFixed(example, metadataStage);
    pending |= observation == nullptr;
    if (observation == nullptr) continue;
    const std::optional<std::string> itsName = runtimeNames(example, *observation).at(0);
    for (const Reading& each : observation->readings) {
      if (faultIn(each, itsName) == fault) culprit = feature.noun;
    }
  }
  if (pending) return Pending{};
  const std::string title = fmt::format("{} for a function type{}{}", fault.deed,
                                        culprit.empty() ? "" : " with ", culprit);
  return Symptom{
      .kind = fault.kind,
      .signature = "metadata: " + title,
      .title = title,
      .expected = fmt::format("metadata, and the name {} that leads back to it, for {}",
                              name.value_or("of the type"), syntax::print(type)),
      .observed = fmt::format("{}: {}", fault.deed,
                              reading.status.empty() ? reading.name.value_or("") : reading.status),
      .vague = culprit.empty(),
      .actions = actionsFor(reading.path)};
}

// Ownership comes last, so that what is known to be wrong with it hides nothing else.
std::string firstDifference(const metadata::FunctionFlags& left,
                            const metadata::FunctionFlags& right) {
  using F = metadata::FunctionFlags;
  using P = metadata::ParameterFlags;
  if (left.parameters.size() != right.parameters.size()) return "number of parameters";
  const auto differs = [&](auto member) { return left.*member != right.*member; };
  const auto parameterDiffers = [&](auto member) {
    return !std::ranges::equal(left.parameters, right.parameters, {}, member, member);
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
  for (const auto& [different, field] : fields) {
    if (different) return std::string(field);
  }
  // In either direction: two types that share a mangling take each other's flags.
  constexpr auto names = std::to_array<std::string_view>({"default", "inout", "shared", "owned"});
  const auto [one, other] = std::ranges::mismatch(left.parameters, right.parameters);
  const auto [low, high] = std::minmax(one->ownership, other->ownership);
  return fmt::format("ownership of a parameter ({} or {})", names.at(static_cast<std::size_t>(low)),
                     names.at(static_cast<std::size_t>(high)));
}

std::optional<Symptom> compareWords(const ast::FunctionType& type, const Reading& reading) {
  const metadata::FunctionFlags expected = metadata::flagsOf(type);
  const metadata::Words words{reading.flags.value_or(0), reading.parameterFlags,
                              reading.differentiability, reading.extendedFlags};
  const std::optional<metadata::FunctionFlags> observed = metadata::decode(words);
  if (observed == expected) return std::nullopt;
  const std::string title =
      observed ? "Function metadata has the wrong " + firstDifference(expected, *observed)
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
                     const Observation& observation, Evidence& evidence) {
  // Each of the two programs goes through the probes in order.
  const std::vector<Reading>& readings = observation.readings;
  const auto isOver = [](const Reading& each) { return each.resolution || faultIn(each); };
  if (readings.size() != 2 * types.size() || !std::ranges::all_of(readings, isOver)) {
    return Inconclusive{Reason::NoAnswer, "the metadata program has left out a type"};
  }
  const std::vector<std::optional<std::string>> names = runtimeNames(variant, observation);
  for (std::size_t i = 0; i < readings.size(); ++i) {
    const std::size_t probe = i % types.size();
    if (const std::optional<RuntimeFault> fault = faultIn(readings[i], names.at(probe))) {
      return blameFeature(types[probe], names[probe], readings[i], *fault, evidence);
    }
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
  return judgeReadings(variant, types, *observation, evidence);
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
