#include <algorithm>
#include <nlohmann/json.hpp>

#include "harness/package/gradcheck/report/report.h"

namespace wrtcheck::gradcheck {
namespace {

using Json = nlohmann::ordered_json;

constexpr int jsonFormat = 1;

Json jsonOf(const std::vector<NamedValue>& values) {
  Json object = Json::object();
  for (const NamedValue& each : values) object[each.name] = each.value;
  return object;
}

Json jsonOf(const Evidence& evidence) {
  Json gradient = Json::array();
  for (const Partial& each : evidence.partials) {
    gradient.push_back({{"name", each.name},
                        {"derivative", each.derivative},
                        {"numerical", each.numerical ? Json(*each.numerical) : Json()},
                        {"differs", each.differs}});
  }
  return {{"generics", evidence.instance},
          {"input", jsonOf(evidence.inputs)},
          {"seed", jsonOf(evidence.seed)},
          {"gradient", gradient},
          {"test", evidence.test.empty() ? Json() : Json(evidence.test)}};
}

Json jsonOf(const Checked& checked) {
  const std::optional<Place>& rule = checked.rule;
  const auto aboutBug = [&](std::optional<std::string> KnownBug::*member) {
    const std::optional<std::string> text = checked.known ? *checked.known.*member : std::nullopt;
    return text ? Json(*text) : Json();
  };
  return {{"name", checked.place.name},
          {"file", checked.place.file},
          {"line", checked.place.line},
          {"verdict", nameOf(checked.verdict)},
          {"reason", checked.reason},
          {"known", checked.known ? Json(checked.known->id) : Json()},
          {"cause", aboutBug(&KnownBug::cause)},
          {"workaround", aboutBug(&KnownBug::workaround)},
          {"upstream", aboutBug(&KnownBug::upstream)},
          {"full_name", checked.fullName},
          {"rule",
           rule ? Json{{"name", rule->name}, {"file", rule->file}, {"line", rule->line}} : Json()},
          {"inherits", checked.inherits},
          {"samples", checked.samples},
          {"evidence", checked.evidence ? jsonOf(*checked.evidence) : Json()}};
}

}  // namespace

std::string reportJson(const Report& report) {
  struct Entry {
    const Checked* worst;
    Json verdicts;
  };
  std::vector<Entry> entries;
  std::map<std::tuple<std::string, std::uint32_t, std::string, std::size_t>, std::size_t> positions;
  Json toolchains = Json::array();
  for (const Results& results : report.runs) {
    toolchains.push_back({{"version", results.version}, {"hidden", results.hidden}});
    // Overloads can share a line.
    std::map<std::pair<std::uint32_t, std::string>, std::size_t> repeats;
    for (const Checked& each : results.declarations) {
      const std::size_t repeat = repeats[{each.place.line, each.fullName}]++;
      const auto [position, isNew] = positions.try_emplace(
          {each.place.file, each.place.line, each.fullName, repeat}, entries.size());
      if (isNew) entries.push_back({&each, Json::object()});
      Entry& entry = entries[position->second];
      if (each.verdict > entry.worst->verdict) entry.worst = &each;
      entry.verdicts[results.version] = nameOf(each.verdict);
    }
  }
  Json declarations = Json::array();
  for (const Entry& entry : entries) {
    declarations.push_back(jsonOf(*entry.worst));
    declarations.back()["verdicts"] = entry.verdicts;
  }
  const Json document{{"format", jsonFormat},
                      {"path", report.path},
                      {"configuration", report.configuration},
                      {"seed", report.seed},
                      {"toolchains", toolchains},
                      {"error", report.failure.empty() ? Json() : Json(report.failure)},
                      {"declarations", declarations}};
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace wrtcheck::gradcheck
