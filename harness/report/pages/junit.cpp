#include <fmt/format.h>

#include <array>
#include <pugixml.hpp>
#include <sstream>

#include "harness/report/pages/common.h"
#include "harness/report/pages/markup.h"
#include "harness/report/pages/pages.h"
#include "harness/report/text.h"

namespace wrtcheck::harness {
namespace {

class Suite {
 public:
  enum class Outcome : std::uint8_t { Passed, Failed, Error, Skipped };

  void add(std::string_view group, std::string_view name, Outcome outcome, std::string_view message,
           std::string_view details = {}) {
    constexpr std::array elements{"system-out", "failure", "error", "skipped"};
    pugi::xml_node test = suite_.append_child("testcase");
    set(test, "classname", fmt::format("wrtcheck.{}", group));
    set(test, "name", name);
    pugi::xml_node body = test.append_child(elements.at(static_cast<std::size_t>(outcome)));
    if (outcome != Outcome::Passed) set(body, "message", message);
    body.text() = asXmlCharacters(outcome == Outcome::Passed ? message : details).c_str();
  }

  [[nodiscard]] std::string xml(double seconds) {
    for (const pugi::xml_node node : {suite_.parent(), suite_}) {
      set(node, "name", "wrtcheck");
      for (const auto& [attribute, path] : {std::pair("tests", "testcase"),
                                            {"failures", "*/failure"},
                                            {"errors", "*/error"},
                                            {"skipped", "*/skipped"}}) {
        set(node, attribute, std::to_string(suite_.select_nodes(path).size()));
      }
      set(node, "time", fmt::format("{:.3f}", seconds));
    }
    std::ostringstream text;
    document_.save(text, "  ");
    return std::move(text).str();
  }

 private:
  static void set(pugi::xml_node node, const char* attribute, std::string_view value) {
    node.append_attribute(attribute) = asXmlCharacters(value).c_str();
  }

  pugi::xml_document document_;
  pugi::xml_node suite_ = document_.append_child("testsuites").append_child("testsuite");
};

}  // namespace

std::string junitReport(const Results& results) {
  using enum Suite::Outcome;
  const Summary& summary = results.summary;
  Suite suite;
  for (const std::string& gap : gapsIn(summary)) suite.add("campaign", gap, Error, gap);
  for (const auto& [finding, known] : results.findings) {
    const Variant& variant = *bestVariants(finding).front();
    if (known) {
      suite.add("known", finding.id, Skipped, finding.title);
    } else {
      suite.add("new", finding.id, Failed, finding.title,
                describeEvidence(variant) + "\n" + reproducingScript(variant));
    }
  }
  for (const std::string& label : labelsUnderTest(summary.setup)) {
    for (const checks::Check check : summary.setup.checks) {
      const std::uint64_t compared = countsOf(summary.tally, label, check).conclusive();
      suite.add("checks", fmt::format("{} has run on {}", name(check), label),
                compared > 0 ? Passed : Skipped, counted(compared, "case") + " compared");
    }
  }
  return suite.xml(summary.seconds);
}

}  // namespace wrtcheck::harness
