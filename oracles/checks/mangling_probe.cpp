#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "model/syntax/printer.h"
#include "oracles/checks/mangling.h"
#include "oracles/reference/mangling/generics.h"
#include "oracles/reference/mangling/mangling.h"
#include "oracles/reference/mangling/neighbours.h"
#include "oracles/reference/symbols/symbols.h"
#include "oracles/swift/text.h"

namespace wrtcheck::checks {
namespace {

using mangling::Spelling;

constexpr std::string_view probePrefix = "probe";
// Its value has a SIL type, and the element of its list keeps the type of the source.
constexpr std::size_t probeValue = 0;
constexpr std::size_t probeList = 1;

// The largest type that the declaration writes around the one at a site.
ast::Type writtenAround(const ast::Decl& decl, const ast::Type& inner) {
  std::vector<ast::Type> written;
  if (const ast::Signature* signature = signatureOf(decl)) {
    for (const ast::Parameter& each : signature->parameters) written.push_back(each.type.type);
    written.push_back(signature->result);
  }
  if (const auto* variable = decl.as<ast::VariableDecl>(); variable != nullptr && variable->type) {
    written.push_back(*variable->type);
  }
  if (const auto* alias = decl.as<ast::TypeAliasDecl>()) written.push_back(alias->underlying);
  if (const auto* element = decl.as<ast::EnumCaseDecl>()) {
    for (const ast::TupleElement& payload : element->payload) written.push_back(payload.type);
  }
  const auto found = std::find_if(written.begin(), written.end(), [&](const ast::Type& each) {
    return contains(each, [&](const ast::Type& part) { return part == inner; });
  });
  return found != written.end() ? *found : inner;
}

void setProbedType(ast::Decl& probe, const ast::Type& type) {
  std::vector<ast::Parameter>& parameters = signatureOf(probe)->parameters;
  parameters[probeValue].type.type = type;
  // Without sugar, which debug info would keep.
  parameters[probeList].type.type = ast::LibraryType{ast::Library::Array, {type}};
  const auto* function = type.as<ast::FunctionType>();
  if (function == nullptr || function->convention == ast::Convention::Thin ||
      function->convention == ast::Convention::C) {
    return;
  }
  ast::FunctionType escaping = *function;
  escaping.escaping = true;
  parameters[probeValue].type.type = escaping;
}

ast::Type probedType(const ast::Decl& probe) {
  return children(signatureOf(probe)->parameters[probeList].type.type).front();
}

// Gives the probe the generic signature of the type's place, and a use of each parameter.
ast::Type adoptGenerics(const mangling::Generics& generics, const ast::Type& type,
                        ast::Signature& signature) {
  std::vector<ast::Substitution> names;
  for (std::uint32_t depth = 0; depth < generics.levels().size(); ++depth) {
    for (std::uint32_t index = 0; index < generics.levels()[depth].size(); ++index) {
      if (generics.levels()[depth][index].pack) throw reference::Undecidable("it has a pack");
      const ast::GenericParameterType own{fmt::format("T{}", names.size())};
      const ast::Type canonical = mangling::parameterAt({depth, index});
      names.push_back({canonical.as<ast::GenericParameterType>()->name, own});
      signature.generics.parameters.push_back({own.name});
      signature.parameters.push_back({"", "", {ast::Metatype{own}}});
    }
  }
  for (const ast::Requirement& each : generics.requirements()) {
    signature.generics.where.push_back(
        {each.kind, substitute(each.subject, names), substitute(each.constraint, names)});
  }
  return substitute(type, names);
}

ast::Decl probeFor(const ast::Lookup& lookup, const ast::Type& written, const ast::DeclRef& place) {
  ast::Type type = mangling::canonicalType(lookup, written, place);
  std::ignore = mangling::mangleType(lookup, written, Spelling::Symbol, place);
  ast::Signature signature{.parameters = {{"", "value", {}}, {"", "list", {}}}};
  if (mangling::isGeneric(type)) type = adoptGenerics({lookup, place}, type, signature);
  ast::Decl probe{"", ast::FunctionDecl{std::move(signature), ast::Body{}}};
  setProbedType(probe, type);
  return probe;
}

bool hasWord(std::string_view text, std::string_view word) {
  for (std::size_t at = 0; (at = text.find(word, at)) != std::string_view::npos; ++at) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !swift::isWordCharacter(text[at - 1])) &&
        (end == text.size() || !swift::isWordCharacter(text[end]))) {
      return true;
    }
  }
  return false;
}

// Whether source with this text depends on `decl`.
bool isNeededBy(std::string_view text, const ast::Lookup& lookup, const ast::DeclRef& place) {
  const ast::Decl& decl = place.decl();
  if (decl.as<ast::ImportDecl>() != nullptr) return true;
  const auto* extension = decl.as<ast::ExtensionDecl>();
  if (extension == nullptr) return !decl.name.empty() && hasWord(text, decl.name);
  const auto isType = [](const ast::Decl& member) {
    return member.as<ast::NominalDecl>() != nullptr || member.as<ast::TypeAliasDecl>() != nullptr;
  };
  if (extension->inherited.empty() &&
      std::none_of(extension->members.begin(), extension->members.end(), isType)) {
    return false;
  }
  const ast::DeclRef* extended = lookup.declaration(lookup.declaredType(place));
  return extended == nullptr || hasWord(text, extended->decl().name);
}

// The probes of a program, which come last in it.
std::vector<ast::DeclRef> probesIn(const ast::Case& program, std::size_t count) {
  const ast::SourceFile& file = program.modules.front().files.front();
  std::vector<ast::DeclRef> probes;
  for (std::size_t i = file.declarations.size() - count; i < file.declarations.size(); ++i) {
    probes.push_back({&file, {&file.declarations[i]}});
  }
  return probes;
}

// What debug info should call the type of one parameter of a probe.
struct DebugName {
  ast::DeclRef probe;
  const ast::Parameter* parameter;
  std::string symbol;
};

std::vector<DebugName> debugNamesIn(const ast::Lookup& lookup, std::size_t count) {
  std::vector<DebugName> names;
  for (const ast::DeclRef& probe : probesIn(lookup.program(), count)) {
    for (const std::size_t position : {probeList, probeValue}) {
      const ast::Parameter& parameter = signatureOf(probe.decl())->parameters[position];
      try {
        names.push_back(
            {probe, &parameter, mangleType(lookup, parameter.type.type, Spelling::Lowered, probe)});
      } catch (const reference::Undecidable&) {
        continue;  // The compiler still has to reconstruct it.
      }
    }
  }
  return names;
}

std::optional<Result> checkDecoding(const ast::Lookup& lookup, const DebugName& name) {
  const ast::Type expected =
      mangling::asMangled(mangling::canonicalType(lookup, name.parameter->type.type, name.probe));
  std::string observed;
  try {
    symbols::Arena arena;
    const ast::Type decoded = mangling::decodeType(lookup, symbols::demangle(name.symbol, arena));
    if (decoded == expected) return std::nullopt;
    observed = syntax::print(decoded);
  } catch (const reference::Undecidable& refusal) {
    observed = refusal.what();
  }
  return Symptom{Kind::Internal, "mangling: decoding gives another type",
                 "The reference decodes its own symbol to another type", syntax::print(expected),
                 observed};
}

bool isMalformedSymbol(const std::string& symbol) try {
  symbols::Arena arena;
  std::ignore = symbols::demangle(symbol, arena);
  return false;
} catch (const symbols::SymbolError& error) {
  return error.failure() == symbols::Failure::malformed;
}

bool hasSugar(const symbols::Node& node) {
  return node.is(symbols::Kind::TypeAlias) ||
         (node.kind() >= symbols::Kind::SugaredOptional &&
          node.kind() <= symbols::Kind::SugaredParen) ||
         std::any_of(node.children().begin(), node.children().end(),
                     [](const symbols::Node* child) { return hasSugar(*child); });
}

// Debug info may name a type as it is written, and even a probe has to write `Void`.
bool isSugaredName(const std::string& symbol) try {
  symbols::Arena arena;
  return hasSugar(symbols::demangle(symbol, arena));
} catch (const symbols::SymbolError&) {
  return false;
}

// Null if debug info has no canonical name for it.
const std::string* observedName(const DebugName& name, const Observation& ir) {
  const std::string& function = name.probe.decl().name;
  for (const swift::DebugVariable& variable : ir.variables) {
    if (variable.name == name.parameter->name &&
        swift::mentions(variable.function, std::to_string(function.size()) + function)) {
      return variable.type.empty() || isSugaredName(variable.type) ? nullptr : &variable.type;
    }
  }
  return nullptr;
}

Symptom wrongDebugName(const std::string& expected, const std::string& observed,
                       const ast::Case& program) {
  const std::string departure = describeDeparture(expected, observed);
  return {Kind::WrongAnswer,
          "mangling: writes " + departure,
          "The mangler writes " + departure,
          expected,
          observed,
          swift::Stage::DebugIr,
          program};
}

}  // namespace

TypeProbe::TypeProbe(const Trial& trial) : trial_(trial) {
  for (const ast::Site& site : trial.subject.sites) {
    const auto* found = site.as<ast::TypeSite>();
    if (found == nullptr || found->type.as<ast::FunctionType>() == nullptr) continue;
    try {
      ast::Decl probe =
          probeFor(trial.subject.lookup, writtenAround(site.place.decl(), found->type), site.place);
      if (std::find(functions_.begin(), functions_.end(), probe) == functions_.end()) {
        functions_.push_back(std::move(probe));
      }
    } catch (const reference::Undecidable&) {
      continue;
    }
  }
  for (std::size_t i = 0; i < functions_.size(); ++i) {
    functions_[i].name = fmt::format("{}{}", probePrefix, i);
  }
  if (!functions_.empty()) program_ = programOf(functions_);
}

ast::Case TypeProbe::programOf(const std::vector<ast::Decl>& functions) const {
  const ast::Lookup& lookup = trial_.subject.lookup;
  std::vector<ast::DeclRef> all;
  for (const ast::SourceFile& file : lookup.program().modules.back().files) {
    for (const ast::Decl& decl : file.declarations) all.push_back({&file, {&decl}});
  }
  std::string text;
  for (const ast::Decl& function : functions) text += syntax::print(function);
  std::set<std::size_t> needed;
  for (std::size_t known = 1; std::exchange(known, needed.size()) != needed.size();) {
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (needed.contains(i) || !isNeededBy(text, lookup, all[i])) continue;
      needed.insert(i);
      if (all[i].decl().as<ast::ImportDecl>() == nullptr) text += syntax::print(all[i].decl());
    }
  }
  std::vector<ast::Decl> declarations;
  declarations.reserve(needed.size() + functions.size());
  for (const std::size_t i : needed) declarations.push_back(all[i].decl());
  declarations.insert(declarations.end(), functions.begin(), functions.end());
  return ast::singleFile(std::move(declarations));
}

bool TypeProbe::isAnswered(Evidence& evidence) const {
  return functions_.empty() || evidence.of(program_, swift::Stage::DebugIr) != nullptr;
}

std::optional<Result> TypeProbe::compareDebugTypes(Evidence& evidence, Tally& tally) const {
  if (functions_.empty()) return std::nullopt;
  const Observation* ir = evidence.of(program_, swift::Stage::DebugIr);
  if (ir != nullptr && ir->ending == Observation::Ending::Rejected) {
    return Inconclusive{
        Reason::Declined,
        "-emit-ir, " + (ir->errors.empty() ? ir->status : ir->errors.front().message.id)};
  }
  if (std::optional<Result> result = withoutAnswer(ir, swift::Stage::DebugIr)) {
    auto* failure = std::get_if<Symptom>(&*result);
    if (failure != nullptr) failure->variant = program_;
    if (failure == nullptr || !ir->unreadableName.ends_with('D')) return result;
    return explainCrash(std::move(*failure), *ir, evidence);
  }
  const std::optional<ast::Case> renamed = renamedProgram(*ir);
  const ast::Lookup lookup(renamed ? *renamed : program_);
  for (const DebugName& name : debugNamesIn(lookup, functions_.size())) {
    if (const std::string* observed = observedName(name, *ir)) {
      if (*observed != name.symbol) return wrongDebugName(name.symbol, *observed, program_);
      tally.compared += 1;
      tally.symbols.push_back(name.symbol);
    }
    if (name.parameter != &signatureOf(name.probe.decl())->parameters[probeList]) continue;
    if (auto result = checkDecoding(lookup, name)) return result;
  }
  return std::nullopt;
}

// All failures of the round trip end in the same few words. What tells them apart is how the name
// is wrong or, if it is right, which modifiers it takes.
Result TypeProbe::explainCrash(Symptom crash, const Observation& ir, Evidence& evidence) const {
  const std::optional<ast::Case> renamed = renamedProgram(ir);
  const ast::Lookup lookup(renamed ? *renamed : program_);
  const std::vector<DebugName> names = debugNamesIn(lookup, functions_.size());
  if (!names.empty() && isMalformedSymbol(ir.unreadableName)) {
    const auto sharedLength = [&](const DebugName& name) {
      return commonPrefix(name.symbol, ir.unreadableName);
    };
    const auto closest = std::max_element(names.begin(), names.end(),
                                          [&](const DebugName& left, const DebugName& right) {
                                            return sharedLength(left) < sharedLength(right);
                                          });
    Symptom wrong = wrongDebugName(closest->symbol, ir.unreadableName, program_);
    wrong.kind = Kind::Crash;
    wrong.observed += ", then " + crash.observed;
    return wrong;
  }
  const std::optional<std::vector<std::string_view>> aspects = aspectsThatCrash(evidence);
  if (!aspects) return Pending{};
  if (aspects->empty()) return crash;
  const std::string cause = fmt::format(" with {}", fmt::join(*aspects, " and "));
  crash.signature = "mangling: no round trip of a debug type" + cause;
  crash.title = "-g cannot reconstruct a type" + cause;
  crash.vague = false;
  return crash;
}

std::optional<std::vector<std::string_view>> TypeProbe::aspectsThatCrash(Evidence& evidence) const {
  std::set<std::string_view> present;
  for (const ast::Decl& function : functions_) {
    for (const mangling::Neighbour& each : mangling::neighboursOf(probedType(function))) {
      if (each.to.empty()) present.insert(each.aspect);
    }
  }
  std::vector<std::string_view> needed;
  bool pending = false;
  for (const std::string_view aspect : present) {
    std::vector<ast::Decl> plainer = functions_;
    for (ast::Decl& function : plainer) {
      setProbedType(function, mangling::withoutAspect(probedType(function), aspect));
    }
    const Observation* ir = evidence.of(programOf(plainer), swift::Stage::DebugIr);
    pending |= ir == nullptr;
    if (ir != nullptr && ir->ending == Observation::Ending::Accepted) needed.push_back(aspect);
  }
  return pending ? std::nullopt : std::optional(std::move(needed));
}

// Only modifiers that the case has are changed. A pair that differs by one more is met from the
// other side, by a case that is to blame for it.
std::optional<Result> TypeProbe::findCollision(Evidence& evidence) const {
  if (functions_.empty()) return std::nullopt;
  const ast::Lookup lookup(program_);
  for (const ast::DeclRef& probe : probesIn(program_, functions_.size())) {
    const ast::Type type = probedType(probe.decl());
    const std::string symbol = mangleType(lookup, type, Spelling::Symbol, probe);
    for (const mangling::Neighbour& other : mangling::neighboursOf(type)) {
      if (other.from.empty() || mangleType(lookup, other.type, Spelling::Symbol, probe) != symbol) {
        continue;
      }
      if (auto result = confirmCollision(probe.decl(), other, evidence)) return result;
    }
  }
  return std::nullopt;
}

// Two types are distinct if functions can be overloaded on them.
std::optional<Result> TypeProbe::confirmCollision(const ast::Decl& probe,
                                                  const mangling::Neighbour& other,
                                                  Evidence& evidence) const {
  std::vector<ast::Decl> overloads{probe, probe};
  setProbedType(overloads.back(), other.type);
  for (ast::Decl& overload : overloads) {
    std::vector<ast::Parameter>& parameters = signatureOf(overload)->parameters;
    parameters.erase(parameters.begin() + probeValue);
  }
  const ast::Case program = programOf(overloads);
  const Observation* typecheck = evidence.of(program, swift::Stage::Typecheck);
  if (typecheck == nullptr) return Pending{};
  if (typecheck->ending != Observation::Ending::Accepted) return std::nullopt;
  const Observation* sil = evidence.of(program, swift::Stage::Silgen);
  if (sil == nullptr) return Pending{};
  for (const swift::Error& error : sil->errors) {
    if (error.message.id != "sil_function_redefinition") continue;
    return Symptom{Kind::WrongAnswer,
                   fmt::format("mangling: collision in {}", other.aspect),
                   fmt::format("Two types that differ in {} share a symbol", other.aspect),
                   fmt::format("one symbol for {}, and another for {}",
                               syntax::print(probedType(probe)), syntax::print(other.type)),
                   error.message.text,
                   swift::Stage::Silgen,
                   program};
  }
  return std::nullopt;
}

}  // namespace wrtcheck::checks
