#include "harness/findings/formats.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <span>

#include "harness/io/files.h"

namespace wrtcheck::harness {
namespace {

// Every number that we store is a count or a time. A cast would make -1 the largest count.
template <class Value, class = void>
struct StrictSerializer : nlohmann::adl_serializer<Value> {
  template <class Source>
  static void from_json(const Source& json, Value& value) {
    if constexpr (std::is_arithmetic_v<Value> && !std::is_same_v<Value, bool>) {
      double number = 0;
      nlohmann::adl_serializer<double>::from_json(json, number);
      if (number < 0 || (std::is_integral_v<Value> && number != std::floor(number)))
        throw std::invalid_argument(fmt::format("{} cannot be a count or a time", json.dump()));
    }
    nlohmann::adl_serializer<Value>::from_json(json, value);
  }
};

using Json =
    nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool, std::int64_t,
                         std::uint64_t, double, std::allocator, StrictSerializer>;

constexpr int formatVersion = 1;

std::string serialized(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

template <class Read>
auto readJsonFile(const std::filesystem::path& path, const Read& read) {
  const std::string text = readFile(path);
  try {
    const Json json = Json::parse(text);
    if (const int format = json.at("format"); format > formatVersion) {
      throw std::invalid_argument(fmt::format("it has format {}, and this wrtcheck reads format {}",
                                              format, formatVersion));
    }
    return read(json);
  } catch (const std::exception& error) {
    throw InputError(fmt::format("{}: {}", path.string(), error.what()));
  }
}

// Of a list, that takes the element with the same id, or the same trigger.
void addOtherKeys(Json& ours, const Json& earlier) {
  if (ours.is_object() && earlier.is_object()) {
    for (const auto& entry : earlier.items()) {
      if (ours.contains(entry.key())) {
        addOtherKeys(ours[entry.key()], entry.value());
      } else {
        ours[entry.key()] = entry.value();
      }
    }
  } else if (ours.is_array() && earlier.is_array()) {
    for (Json& element : ours) {
      if (!element.is_object()) continue;
      const auto same = std::find_if(earlier.begin(), earlier.end(), [&](const Json& each) {
        constexpr std::array identity{"id", "subject", "facts", "cure"};
        return each.is_object() && std::ranges::all_of(identity, [&](const char* key) {
                 return each.value(key, Json()) == element.value(key, Json());
               });
      });
      if (same != earlier.end()) addOtherKeys(element, *same);
    }
  }
}

// With the keys that somebody has added to the file. `optional` are ours, though `json` may lack
// them.
std::string withOtherKeys(Json json, const std::filesystem::path& path,
                          std::initializer_list<const char*> optional) {
  if (std::filesystem::exists(path)) {
    Json earlier = readJsonFile(path, [](const Json& all) { return all; });
    for (const char* key : optional) earlier.erase(key);
    addOtherKeys(json, earlier);
  }
  return serialized(json);
}

template <class Value>
Value recognized(const std::optional<Value>& value, std::string_view what, std::string_view name) {
  if (!value) throw std::invalid_argument(fmt::format("unknown {} '{}'", what, name));
  return *value;
}

checks::Check checkFrom(const std::string& name) {
  return recognized(checks::checkNamed(name), "check", name);
}

// These become parts of paths.
std::string plainName(const std::string& name) {
  if (name.empty() || name.starts_with('.') || name.starts_with('-') ||
      name.find('/') != std::string::npos) {
    throw std::invalid_argument("'" + name + "' is no plain file name");
  }
  return name;
}

Json namesOf(const std::vector<syntax::Source>& sources) {
  Json names = Json::array();
  for (const syntax::Source& source : sources) names.push_back(source.name);
  return names;
}

std::vector<syntax::Source> sourcesNamed(const Json& names) {
  std::vector<syntax::Source> sources;
  for (const Json& name : names) sources.push_back({plainName(name), {}});
  return sources;
}

constexpr std::array<const char*, 2> subjectNames{"signature", "program"};

Json triggersJson(const std::vector<Trigger>& triggers) {
  Json list = Json::array();
  for (const Trigger& trigger : triggers) {
    Json json{{"subject", subjectNames.at(static_cast<std::size_t>(trigger.subject))},
              {"facts", trigger.facts}};
    if (trigger.cure) json["cure"] = *trigger.cure;
    list.push_back(json);
  }
  return list;
}

std::optional<std::string> textAt(const Json& json, const char* key) {
  if (!json.contains(key) || json.at(key).is_null()) return std::nullopt;
  return json.at(key).get<std::string>();
}

std::vector<Trigger> triggersFrom(const Json& list) {
  std::vector<Trigger> triggers;
  for (const Json& json : list) {
    const std::string subject = json.at("subject");
    const auto* named = std::ranges::find(subjectNames, subject);
    if (named == subjectNames.end()) throw std::invalid_argument("unknown subject " + subject);
    triggers.push_back({static_cast<SubjectKind>(named - subjectNames.begin()), json.at("facts"),
                        textAt(json, "cure")});
    if (triggers.back().facts.empty()) throw std::invalid_argument("a trigger has no facts");
  }
  return triggers;
}

// The keys of a finding whose value is text, if it has them.
constexpr std::array<std::pair<const char*, std::optional<std::string> Finding::*>, 6> textKeys{
    {{"fixed_in", &Finding::fixedIn},
     {"upstream", &Finding::upstream},
     {"upstream_searched", &Finding::upstreamSearched},
     {"cause", &Finding::cause},
     {"workaround", &Finding::workaround},
     {"no_cure", &Finding::noCure}}};

Json countsJson(const Counts& counts) {
  return {{"agreed", counts.agreed},
          {"disagreed", counts.disagreed},
          {"inconclusive", counts.inconclusive},
          {"skipped", counts.skipped},
          {"items", counts.items}};
}

Json totalsJson(const Summary& summary) {
  Json totals = Json::object();
  for (const checks::Check check : summary.setup.checks) {
    Counts total;
    for (const std::string& label : labelsUnderTest(summary.setup)) {
      total.add(countsOf(summary.tally, label, check));
    }
    totals[std::string(name(check))] = countsJson(total);
  }
  return totals;
}

Json countsByLabelJson(const Tally& tally) {
  Json json = Json::object();
  for (const auto& [label, byCheck] : tally.counts) {
    for (const auto& [check, counts] : byCheck) {
      json[label][std::string(name(check))] = countsJson(counts);
    }
  }
  return json;
}

Json rulesJson(const Tally& tally) {
  Json json = Json::object();
  for (const auto& [rule, coverage] : tally.rules) {
    json[std::string(name(rule))] = {{"passed", coverage.passed}, {"broken", coverage.broken}};
  }
  return json;
}

Json reportedJson(const ReportedFinding& reported) {
  const Finding& finding = reported.finding;
  const std::vector<const Variant*> variants = bestVariants(finding);
  Json kinds = Json::array();
  for (const Variant* variant : variants) kinds.push_back(name(variant->kind));
  return {{"id", finding.id},
          {"kind", kinds.front()},
          {"check", name(variants.front()->check)},
          {"known", reported.known},
          {"count", finding.count},
          {"title", finding.title},
          {"kinds", kinds},
          {"versions", finding.versions}};
}

Tally tallyFrom(const Json& json) {
  Tally tally{.cases = json.at("cases"), .doubts = json.at("inconclusive")};
  if (json.contains("hits")) json.at("hits").get_to(tally.hits);
  if (json.contains("fixes")) json.at("fixes").get_to(tally.fixes);
  tally.cured = json.value("cured", std::uint64_t{0});
  tally.mutants = json.value("mutants", std::uint64_t{0});
  if (json.contains("features")) json.at("features").get_to(tally.features);
  if (json.contains("feature_pairs")) json.at("feature_pairs").get_to(tally.pairs);
  for (const auto& byCheck : json.at("checks_by_toolchain").items()) {
    for (const auto& entry : byCheck.value().items()) {
      const Json& counts = entry.value();
      tally.counts[byCheck.key()][checkFrom(entry.key())] = {
          counts.at("agreed"), counts.at("disagreed"), counts.at("inconclusive"),
          counts.at("skipped"), counts.at("items")};
    }
  }
  const Json& rules = json.at("rules");
  for (const ast::Rule rule : ast::allRules()) {
    if (const auto found = rules.find(std::string(name(rule))); found != rules.end()) {
      tally.rules[rule] = {found->at("passed"), found->at("broken")};
    }
  }
  return tally;
}

Json setupJson(const Setup& setup) {
  return {{"seed", setup.seed},
          {"shard", {{"index", setup.shard.index}, {"count", setup.shard.count}}},
          {"toolchains", setup.toolchains},
          {"builds", setup.builds},
          {"corpus", setup.corpus},
          {"required_features", setup.requiredFeatures},
          {"excluded_features", setup.excludedFeatures},
          {"baseline", setup.baseline},
          {"frontend_flags", setup.frontendFlags}};
}

Setup setupFrom(const Json& json) {
  const Json& shard = json.at("shard");
  Setup setup{json.at("seed"),
              {shard.at("index"), shard.at("count")},
              {},
              json.at("toolchains"),
              json.value("corpus", ""),
              json.value("required_features", Json::array()),
              json.value("excluded_features", Json::array()),
              json.value("builds", Json::array()),
              json.value("baseline", ""),
              json.value("frontend_flags", Json::array())};
  if (setup.shard.index >= setup.shard.count)
    throw std::invalid_argument("its shard is out of range");
  // A summary has counts under each name, and a part has only the names.
  const Json& checks = json.at("checks");
  for (const auto& check : checks.items()) {
    setup.checks.push_back(
        checkFrom(checks.is_array() ? check.value().get<std::string>() : check.key()));
  }
  return setup;
}

Json partJson(const Part& part) {
  Json json = setupJson(part.setup);
  json["checks"] = Json::array();
  for (const checks::Check check : part.setup.checks) json["checks"].push_back(name(check));
  json["cases"] = part.cases;
  json["checked"] = part.checked;
  return json;
}

// What a twin has in common with a variant.
Variant inputFrom(const Json& json) {
  Variant variant{.check = checkFrom(json.at("check")),
                  .sources = sourcesNamed(json.at("files")),
                  .derivedFrom = sourcesNamed(json.value("derived_from", Json::array())),
                  .commands = json.at("commands"),
                  .expectedOutput = textAt(json, "expected_output"),
                  .features = json.value("features", Json::array())};
  if (variant.sources.empty()) throw std::invalid_argument("it lists no files");
  return variant;
}

}  // namespace

std::string findingJson(const Finding& finding, const std::filesystem::path& path) {
  const Variant& best = *bestVariants(finding).front();
  Json json{{"format", formatVersion},   {"id", finding.id},
            {"title", finding.title},    {"kind", name(best.kind)},
            {"check", name(best.check)}, {"status", name(finding.status)}};
  for (const auto& [key, member] : textKeys) {
    if (const std::optional<std::string>& text = finding.*member) json[key] = *text;
  }
  if (finding.upstreamIsUmbrella) json["upstream_umbrella"] = true;
  if (!finding.seeAlso.empty()) json["see_also"] = finding.seeAlso;
  if (finding.outsideDifferentiation) json["outside_differentiation"] = true;
  if (!finding.triggers.empty()) json["triggers"] = triggersJson(finding.triggers);
  if (!finding.healedBy.empty()) json["healed_by"] = triggersJson(finding.healedBy);
  if (finding.imported) json["imported"] = true;
  if (!finding.aliases.empty()) json["aliases"] = finding.aliases;
  if (!finding.resembles.empty()) json["resembles"] = finding.resembles;
  json["fingerprints"] = finding.fingerprints;
  json["fingerprint_scheme"] = finding.signatureScheme;
  json["versions"] = finding.versions;
  json["count"] = finding.count;
  return withOtherKeys(
      json, path,
      {"fixed_in", "imported", "aliases", "resembles", "healed_by", "upstream_umbrella"});
}

Finding readFindingJson(const std::filesystem::path& path) {
  return readJsonFile(path, [](const Json& json) {
    const std::string status = json.at("status");
    Finding finding{.id = plainName(json.at("id")),
                    .title = json.at("title"),
                    .status = recognized(statusNamed(status), "status", status),
                    .fingerprints = json.at("fingerprints"),
                    .versions = json.at("versions"),
                    .count = json.value("count", std::uint64_t{0}),
                    .imported = json.value("imported", false),
                    .aliases = json.value("aliases", std::set<std::string>{}),
                    .resembles = json.value("resembles", std::vector<std::string>{}),
                    .signatureScheme = json.value("fingerprint_scheme", 1),
                    .upstreamIsUmbrella = json.value("upstream_umbrella", false),
                    .seeAlso = json.value("see_also", std::vector<std::string>{}),
                    .outsideDifferentiation = json.value("outside_differentiation", false)};
    for (const auto& [key, member] : textKeys) finding.*member = textAt(json, key);
    finding.triggers = triggersFrom(json.value("triggers", Json::array()));
    finding.healedBy = triggersFrom(json.value("healed_by", Json::array()));
    return finding;
  });
}

std::string variantJson(const Variant& variant) {
  Json json{{"format", formatVersion},      {"kind", name(variant.kind)},
            {"check", name(variant.check)}, {"fingerprint", variant.fingerprint},
            {"version", variant.version},   {"files", namesOf(variant.sources)},
            {"commands", variant.commands}, {"expected", variant.expected},
            {"observed", variant.observed}, {"reduced", variant.reduced}};
  if (variant.compiler) json["compiler"] = *variant.compiler;
  if (!variant.derivedFrom.empty()) json["derived_from"] = namesOf(variant.derivedFrom);
  if (variant.expectedOutput) json["expected_output"] = *variant.expectedOutput;
  if (!variant.features.empty()) json["features"] = variant.features;
  if (variant.flaky)
    json["flaky"] = {{"failures", variant.flaky->failures}, {"runs", variant.flaky->runs}};
  if (variant.provenance) {
    json["seed"] = variant.provenance->seed;
    json["case"] = variant.provenance->number;
  }
  return serialized(json);
}

Variant readVariantJson(const std::filesystem::path& path) {
  return readJsonFile(path, [](const Json& json) {
    Variant variant = inputFrom(json);
    const std::string kind = json.at("kind");
    variant.kind = recognized(checks::kindNamed(kind), "kind", kind);
    variant.fingerprint = json.at("fingerprint");
    variant.version = json.at("version");
    variant.compiler = textAt(json, "compiler");
    variant.expected = json.at("expected");
    variant.observed = json.at("observed");
    variant.reduced = json.at("reduced");
    if (json.contains("seed")) variant.provenance = {json.at("seed"), json.at("case")};
    if (json.contains("flaky"))
      variant.flaky = {json.at("flaky").at("failures"), json.at("flaky").at("runs")};
    return variant;
  });
}

std::string twinJson(const Variant& twin) {
  Json json = Json::parse(variantJson(twin));
  for (const char* key : {"kind", "fingerprint", "expected", "observed", "reduced", "compiler"})
    json.erase(key);
  return serialized(json);
}

Variant readTwinJson(const std::filesystem::path& path) { return readJsonFile(path, inputFrom); }

std::string summaryJson(const Summary& summary, const std::vector<ReportedFinding>& findings,
                        const std::filesystem::path& path) {
  Json listed = Json::array();
  for (const ReportedFinding& finding : findings) listed.push_back(reportedJson(finding));
  Json json{{"format", formatVersion}};
  json.update(setupJson(summary.setup));
  json.update(Json{{"cases", summary.tally.cases},
                   {"cpu_seconds", summary.cpuSeconds},
                   {"own_cpu_seconds", summary.ownCpuSeconds},
                   {"batch_cpu_seconds", summary.batchCpuSeconds},
                   {"peak_memory_bytes", summary.peakBytes},
                   {"seconds", summary.seconds},
                   {"checks", totalsJson(summary)},
                   {"findings", listed},
                   {"hits", summary.tally.hits},
                   {"fixes", summary.tally.fixes},
                   {"cured", summary.tally.cured},
                   {"mutants", summary.tally.mutants},
                   {"unsettled", summary.unsettled},
                   {"checks_by_toolchain", countsByLabelJson(summary.tally)},
                   {"inconclusive", summary.tally.doubts},
                   {"rules", rulesJson(summary.tally)},
                   {"features", summary.tally.features},
                   {"feature_pairs", summary.tally.pairs},
                   {"found_after", summary.foundAfter},
                   {"done", summary.done}});
  for (const Part& part : summary.parts) json["parts"].push_back(partJson(part));
  if (summary.expectedParts > 0) json["expected_parts"] = summary.expectedParts;
  return withOtherKeys(json, path, {"parts", "expected_parts"});
}

Summary readSummaryJson(const std::filesystem::path& path) {
  return readJsonFile(path, [](const Json& json) {
    Summary summary{setupFrom(json),
                    tallyFrom(json),
                    json.at("done"),
                    json.at("cpu_seconds"),
                    json.at("seconds"),
                    json.value("found_after", std::map<std::string, double>{}),
                    json.value("own_cpu_seconds", 0.0),
                    json.value("peak_memory_bytes", std::uint64_t{0})};
    for (const Json& part : json.value("parts", Json::array()))
      summary.parts.push_back({setupFrom(part), part.at("cases"), part.at("checked")});
    summary.batchCpuSeconds = json.value("batch_cpu_seconds", 0.0);
    summary.unsettled = json.value("unsettled", std::uint64_t{0});
    if (!json.contains("hits")) {
      for (const Json& each : json.at("findings"))
        summary.tally.hits[each.at("id")] = each.at("count");
    }
    summary.expectedParts = json.value("expected_parts", std::uint64_t{0});
    return summary;
  });
}

std::map<std::string, bool> readListedFindings(const std::filesystem::path& path) {
  return readJsonFile(path, [](const Json& json) {
    std::map<std::string, bool> known;
    for (const Json& each : json.at("findings")) known[each.at("id")] = each.at("known");
    return known;
  });
}

std::string coverageJson(const std::vector<swift::BlockCoverage>& coverage) {
  Json compilers = Json::array();
  for (const auto& [toolchain, map, reachedAfter] : coverage) {
    Json functions = Json::array();
    for (const auto& [function, first, end] : map.functions) {
      Json times = Json::array();
      for (const auto& time : std::span(reachedAfter).subspan(first, end - first))
        times.push_back(time ? Json(*time) : Json());
      functions.push_back({{"name", function},
                           {"area", name(swift::areaOf(function))},
                           {"reached_after", std::move(times)}});
    }
    compilers.push_back(
        {{"toolchain", toolchain}, {"digest", map.digest}, {"functions", std::move(functions)}});
  }
  return Json{{"format", formatVersion}, {"compilers", std::move(compilers)}}.dump(
             -1, ' ', false, Json::error_handler_t::replace) +
         "\n";
}

std::vector<swift::BlockCoverage> readCoverageJson(const std::filesystem::path& path) {
  return readJsonFile(path, [](const Json& json) {
    std::vector<swift::BlockCoverage> all;
    for (const Json& compiler : json.at("compilers")) {
      auto& [toolchain, map, reachedAfter] =
          all.emplace_back(compiler.at("toolchain"), swift::CodeMap{compiler.at("digest")});
      for (const Json& function : compiler.at("functions")) {
        for (const Json& time : function.at("reached_after"))
          reachedAfter.push_back(time.is_null() ? std::nullopt
                                                : std::optional(time.get<std::uint32_t>()));
        map.functions.push_back({function.at("name"), map.size(),
                                 static_cast<swift::BlockNumber>(reachedAfter.size())});
      }
    }
    return all;
  });
}

}  // namespace wrtcheck::harness
