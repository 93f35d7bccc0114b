#include <pugixml.hpp>
#include <sstream>

#include "harness/package/gradcheck/report/report.h"

namespace wrtcheck::gradcheck {
namespace {

void set(pugi::xml_node node, const char* name, std::string_view value) {
  node.append_attribute(name) = printable(value).c_str();
}

void addCounts(pugi::xml_node node, const std::string& cases) {
  for (const auto& [name, child] :
       {std::pair("tests", ""), std::pair("failures", "/failure"), std::pair("errors", "/error"),
        std::pair("skipped", "/skipped")}) {
    node.append_attribute(name) = node.select_nodes((cases + child).c_str()).size();
  }
}

void addCase(pugi::xml_node suite, const Checked& checked) {
  pugi::xml_node test = suite.append_child("testcase");
  set(test, "classname", checked.place.file);
  set(test, "name", checked.fullName);
  set(test, "file", checked.place.file);
  test.append_attribute("line") = checked.place.line;
  const std::string message = std::string(nameOf(checked.verdict)) + ": " + checked.reason +
                              (checked.known ? " (known bug " + *checked.known + ")" : "");
  if (isFault(checked.verdict)) {
    pugi::xml_node failure = test.append_child("failure");
    set(failure, "type", nameOf(checked.verdict));
    set(failure, "message", message);
    failure.text() = printable(describe(checked, "")).c_str();
  } else if (checked.verdict == Verdict::Skipped) {
    set(test.append_child("skipped"), "message", checked.reason);
  } else {
    test.append_child("system-out").text() = printable(message).c_str();
  }
}

}  // namespace

std::string reportJunit(const Report& report) {
  pugi::xml_document document;
  pugi::xml_node suites = document.append_child("testsuites");
  set(suites, "name", "wrtcheck gradcheck");
  for (const Results& results : report.runs) {
    pugi::xml_node suite = suites.append_child("testsuite");
    set(suite, "name", report.path + " on Swift " + results.version);
    for (const Checked& each : results.declarations) addCase(suite, each);
    addCounts(suite, "testcase");
  }
  if (!report.failure.empty()) {
    pugi::xml_node suite = suites.append_child("testsuite");
    set(suite, "name", report.path);
    pugi::xml_node test = suite.append_child("testcase");
    set(test, "classname", "wrtcheck");
    set(test, "name", "gradcheck");
    set(test.append_child("error"), "message", report.failure);
    addCounts(suite, "testcase");
  }
  addCounts(suites, "testsuite/testcase");
  std::ostringstream text;
  document.save(text, "  ");
  return std::move(text).str();
}

}  // namespace wrtcheck::gradcheck
