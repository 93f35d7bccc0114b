#include "model/program/print/print.h"

#include <fmt/ranges.h>

#include "model/program/print/printer.h"

namespace wrtcheck::program {
namespace {

constexpr std::size_t longestLine = 100;

void addLines(std::string& text, const Lines& lines) {
  for (const std::string& line : lines) text += line + "\n";
}

}  // namespace

std::string joined(const Lines& parts, std::string_view separator) {
  return fmt::format("{}", fmt::join(parts, separator));
}

std::string braced(const std::string& head, const Lines& statements) {
  if (statements.empty()) return head + " {}";
  std::string line = fmt::format("{} {{ {} }}", head, joined(statements, "; "));
  const std::size_t lastBreak = head.rfind('\n') + 1;
  const bool oneLine = line.find('\n', lastBreak) == std::string::npos;
  if (oneLine && (statements.size() == 1 || line.size() - lastBreak <= longestLine)) return line;
  std::string text = head + " {";
  for (const char character : "\n" + joined(statements, "\n")) {
    text += character == '\n' ? std::string("\n  ") : std::string(1, character);
  }
  return text + "\n}";
}

std::string tupled(const Lines& parts) {
  return parts.size() == 1 ? parts[0] : "(" + joined(parts) + ")";
}

Printer::Printer(const Program& program, const Style& style) : program_(program), style_(style) {
  nameDeclarations();
}

Text Printer::text() {
  Text text;
  addLines(text.library, support());
  for (const Nominal& each : program_.nominals) addLines(text.library, nominal(each));
  for (const Conformance& each : program_.conformances) addLines(text.library, {conformance(each)});
  for (const Function& each : program_.functions) {
    if (isNested(each)) continue;
    std::string& home = each.placement == Placement::Client ? text.client : text.library;
    addLines(home, topLevel(each));
    addLines(each.retroactive ? text.client : home, registration(each));
  }
  if (!program_.probe) return text;
  outermost_ = nullptr;
  variables_ = 0;
  if (differentiates() && !program_.probe->driver.empty()) addLines(text.client, {driver()});
  addLines(text.probe, {differentiates() ? probe() : differences()});
  return text;
}

Text print(const Program& program, const Style& style) { return Printer(program, style).text(); }

}  // namespace wrtcheck::program
