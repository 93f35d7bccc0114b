#include <nlohmann/json.hpp>

#include "harness/package/explain/render.h"
#include "model/spec/catalogue.h"

namespace wrtcheck::harness {
namespace {

using Json = nlohmann::ordered_json;

constexpr auto siteKindNames =
    std::to_array<std::string_view>({"differentiable", "derivative", "transpose", "type",
                                     "conversion", "override", "conformance", "overload"});
static_assert(siteKindNames.size() == static_cast<std::size_t>(ExplainedSite::Kind::Overload) + 1);

Json textOrNull(const std::optional<std::string>& text) { return text ? Json(*text) : Json(); }

Json placeJson(const SourcePlace& place) {
  return {{"file", place.file}, {"line", place.line}, {"column", place.column}};
}

Json functionJson(const ExplainedFunction& function) {
  const ast::Differentiation& facts = function.differentiation;
  const Json accessor = facts.accessor == ast::AccessorKind::Set ? "set" : "get";
  return {{"accessor", facts.accessor ? accessor : Json()},
          {"wrt", function.wrt},
          {"results", function.results},
          {"parameter_indices", facts.indicesKnown ? Json(facts.parameterIndices) : Json()},
          {"result_indices", facts.indicesKnown ? Json(facts.resultIndices) : Json()},
          {"stub", textOrNull(function.stub)},
          {"no_stub_reason", textOrNull(function.whyNoStub)}};
}

// The keys of the first function stand in the site itself, and are null if there is none.
void addFunctions(const ExplainedSite& site, Json& json) {
  Json functions = Json::array();
  for (const ExplainedFunction& each : site.functions) functions.push_back(functionJson(each));
  const Json first = functions.empty() ? functionJson({}) : functions.front();
  for (const auto& item : first.items())
    json[item.key()] = functions.empty() ? Json() : item.value();
  json["functions"] = std::move(functions);
}

void addOutcome(const ExplainedSite& site, Json& json) {
  for (const char* key : {"legal", "rule", "diagnostic", "message", "reason"}) json[key] = nullptr;
  if (const auto* undecided = std::get_if<ast::Undecided>(&site.outcome)) {
    json["reason"] = undecided->reason;
  } else if (site.otherError) {
    json["legal"] = false;
    json["diagnostic"] = site.otherError->diagnostic;
    json["message"] = site.otherError->message;
  } else if (const auto* illegal = std::get_if<ast::Illegal>(&site.outcome)) {
    const ast::Violation& first = illegal->violations.front();
    json["legal"] = false;
    json["rule"] = name(first.rule);
    if (first.diagnostic) json["diagnostic"] = name(*first.diagnostic);
    json["message"] = spec::info(first.rule).statement;
  } else {
    json["legal"] = true;
    if (!site.principle.empty()) json["message"] = site.principle;
  }
}

Json siteJson(const ExplainedSite& site) {
  Json json{{"name", site.name},
            {"qualified_name", site.qualifiedName},
            {"kind", siteKindNames.at(static_cast<std::size_t>(site.kind))},
            {"subject", site.subject}};
  json.update(placeJson(site.place));
  addOutcome(site, json);
  json["details"] = site.details;
  json["decided_by"] = textOrNull(site.decidedBy);
  if (site.isWritten()) addFunctions(site, json);
  if (site.fixIt) {
    json["note"] = site.fixIt->note;
    json["fix_it"] = placeJson(site.fixIt->place);
    json["fix_it"]["insert"] = site.fixIt->insertion;
  }
  json["quirks"] = Json::array();
  for (const spec::Quirk quirk : site.quirks) json["quirks"].push_back(spec::info(quirk).name);
  return json;
}

Json errorJson(const ExplainedError& error) {
  Json json = placeJson(error.place);
  json["rule"] = error.rule ? Json(name(*error.rule)) : Json();
  json["diagnostic"] = error.diagnostic;
  json["message"] = error.message;
  return json;
}

Json topReason(const Explanation& explanation) {
  if (explanation.sites.empty()) return nothingToCheck;
  if (explanation.legality != ast::Legality::Undecided) return nullptr;
  for (const ExplainedSite& site : explanation.sites) {
    if (const auto* undecided = std::get_if<ast::Undecided>(&site.outcome))
      return undecided->reason;
  }
  return nullptr;
}

}  // namespace

std::string explanationJson(const Explanation& explanation) {
  const bool decided = explanation.legality != ast::Legality::Undecided;
  Json json{
      {"format", 1},
      {"legal", decided ? Json(explanation.legality == ast::Legality::Legal) : Json()},
      {"reason", topReason(explanation)},
      {"dialect", name(explanation.options.dialect)},
      {"without", explanation.options.omitted ? Json(name(*explanation.options.omitted)) : Json()},
      {"as", textOrNull(explanation.options.release)},
      {"declarations", Json::array()},
      {"relations", Json::array()},
      {"diagnostics", Json::array()},
      {"skipped", Json::array()}};
  for (const SourcePlace& place : explanation.hidden) json["skipped"].push_back(placeJson(place));
  for (const ExplainedSite& site : explanation.sites)
    json[site.isWritten() ? "declarations" : "relations"].push_back(siteJson(site));
  for (const ExplainedError& error : explanation.errors)
    json["diagnostics"].push_back(errorJson(error));
  // File names need not be UTF-8.
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace wrtcheck::harness
