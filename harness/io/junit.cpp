#include "harness/io/junit.h"

#include <fmt/format.h>

#include <array>
#include <pugixml.hpp>
#include <sstream>

#include "harness/io/quoting.h"

namespace wrtcheck::harness {
namespace {

void set(pugi::xml_node node, const char* attribute, std::string_view value) {
  node.append_attribute(attribute) = printable(value).c_str();
}

void addCase(pugi::xml_node suite, const JunitCase& each) {
  constexpr std::array elements{"system-out", "failure", "error", "skipped"};
  pugi::xml_node test = suite.append_child("testcase");
  set(test, "classname", each.group);
  set(test, "name", each.name);
  pugi::xml_node body = test.append_child(elements.at(static_cast<std::size_t>(each.outcome)));
  if (!each.type.empty()) set(body, "type", each.type);
  if (each.outcome != JunitCase::Outcome::Passed) set(body, "message", each.message);
  // GitLab shows the body alone.
  body.text() = printable(each.message + (each.details.empty() ? "" : "\n") + each.details).c_str();
}

void addCounts(pugi::xml_node node) {
  for (const auto& [attribute, path] :
       {std::pair("tests", ".//testcase"), {"failures", ".//failure"}, {"errors", ".//error"}}) {
    node.append_attribute(attribute) = node.select_nodes(path).size();
  }
}

}  // namespace

std::string junitXml(const std::string& name, const std::vector<JunitSuite>& suites) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("testsuites");
  set(root, "name", name);
  double seconds = 0;
  for (const JunitSuite& each : suites) {
    pugi::xml_node suite = root.append_child("testsuite");
    set(suite, "name", each.name);
    for (const JunitCase& test : each.cases) addCase(suite, test);
    addCounts(suite);
    suite.append_attribute("skipped") = suite.select_nodes("*/skipped").size();
    if (each.seconds) set(suite, "time", fmt::format("{:.3f}", *each.seconds));
    seconds += each.seconds.value_or(0);
  }
  addCounts(root);
  if (seconds > 0) set(root, "time", fmt::format("{:.3f}", seconds));
  std::ostringstream text;
  document.save(text, "  ");
  return std::move(text).str();
}

}  // namespace wrtcheck::harness
