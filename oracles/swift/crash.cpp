#include "oracles/swift/crash.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "oracles/swift/text.h"

namespace wrtcheck::swift {
namespace {

using Lines = std::vector<std::string_view>;

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::array<std::string_view, 3> severities{": error: ", ": warning: ", ": note: "};
constexpr std::size_t namedFramesKept = 2;
constexpr std::size_t addressesKept = 16;
constexpr std::size_t longestMessage = 160;
// Shared libraries are loaded further from a program than any program is long.
constexpr std::uint64_t largestProgram = std::uint64_t{1} << 32U;

template <std::size_t Size>
bool mentionsAny(std::string_view text, const std::array<std::string_view, Size>& parts) {
  return std::any_of(parts.begin(), parts.end(), [&](auto part) { return mentions(text, part); });
}

// `const T &llvm::ArrayRef<X>::operator[](size_t) const` gives `llvm::ArrayRef<X>::operator[]`.
std::string_view qualifiedName(std::string_view declaration) {
  constexpr std::string_view anonymous = "(anonymous namespace)::";
  if (declaration.starts_with("decltype(")) declaration = after(declaration, ") ");
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t i = 0; i < declaration.size(); ++i) {
    const std::string_view rest = declaration.substr(i);
    if (rest.starts_with(anonymous)) {
      i += anonymous.size() - 1;
      if (depth == 0) start = i + 1;
    } else if (depth == 0 && (rest.starts_with("::operator") || rest[0] == '(')) {
      return declaration.substr(start, declaration.find('(', i) - start);
    } else if (rest[0] == '<' || rest[0] == '>') {
      depth += rest[0] == '<' ? 1 : -1;
    } else if (depth == 0 && mentions(" *&", rest.substr(0, 1))) {
      start = i + 1;
    }
  }
  return declaration.substr(start);
}

// The last part of a qualified name, which is all that some kinds of assertion print.
std::string unqualified(std::string_view name) {
  const std::string_view path = mentions(name, "::operator") ? name : before(name, "<");
  const std::size_t colons = path.rfind("::");
  return std::string(colons == std::string_view::npos ? path : path.substr(colons + 2));
}

// The verifier quotes only instructions and attributes; other messages quote the input.
enum class Quotes : std::uint8_t { Input, Language };

bool isParticular(std::string_view word, Quotes quotes) {
  if (word.starts_with('\'') && quotes == Quotes::Language) return false;
  if (word.ends_with("()")) word.remove_suffix(2);  // One of the compiler's own functions.
  return word.find_first_of("0123456789$%@#<>(=") != std::string_view::npos ||
         word.starts_with('\'') || word.starts_with('"');
}

// Free text can quote the input's names, types and values.
std::string withoutParticulars(std::string_view text, Quotes quotes = Quotes::Input) {
  std::string general;
  for (const std::string_view word : split(trimmed(text), ' ')) {
    if (word.empty()) continue;
    const bool particular = isParticular(word, quotes);
    if (particular && general.empty()) continue;
    if (particular) break;
    general += (general.empty() ? "" : " ") + std::string(word);
  }
  while (general.ends_with(':') || general.ends_with('.')) general.pop_back();
  return general;
}

// `x && "Reason"` gives `Reason`, which outlives changes to the condition.
std::string reasonOf(std::string_view condition) {
  const std::size_t quote = condition.find("&& \"");
  if (quote == std::string_view::npos) return std::string(condition);
  const std::string_view reason = condition.substr(quote + 4);
  std::string text(reason.substr(0, reason.rfind('"')));
  // A long reason is written as several literals.
  for (std::size_t at = 0; (at = text.find("\" \"", at)) != std::string::npos;) text.erase(at, 3);
  return text;
}

bool isContainerSource(std::string_view file) {
  constexpr std::array<std::string_view, 8> places{
      "/llvm/ADT/", "/llvm/Support/", "/c++/",         "Casting.h",
      "ArrayRef.h", "SmallVector.h",  "IndexSubset.h", "/Type.h"};
  return mentionsAny(file, places);
}

// Only libc's `assert` can name the function around a lambda, so neither kind does.
void forgetLambda(std::string_view function, Crash& crash) {
  if (mentions(function, "operator()")) crash.function.clear();
}

// `tool: file:line: function: Assertion `condition' failed.`
void readLibcAssertion(std::string_view line, Crash& crash) {
  const std::string_view place = after(before(line, ": Assertion "), ": ");
  const std::string_view condition = after(line, ": Assertion ").substr(1);
  crash.message = reasonOf(condition.substr(0, condition.rfind("' failed")));
  const std::string_view function = after(place, ": ");
  const std::string_view name = qualifiedName(function);
  crash.vague = isContainerSource(before(place, ": ")) || name.ends_with("operator[]");
  // A container's element type, or the type cast to, is the best hint at who misused it. Swift's
  // own containers may assert either way, and ASSERT gives no more than the bare name.
  const bool isForeign = name.starts_with("llvm::") || name.starts_with("std::");
  crash.function = crash.vague && isForeign ? std::string(name) : unqualified(name);
  if (const std::string_view wanted = before(after(function, "[To = "), ","); !wanted.empty()) {
    crash.function += fmt::format("<{}>", wanted);
  }
  forgetLambda(before(function, " ["), crash);
}

// `Assertion failed: (condition), function f at File.cpp:12.`
void readSwiftAssertion(std::string_view line, Crash& crash) {
  crash.message = reasonOf(before(after(line, "Assertion failed: ("), "), function "));
  const std::string_view place = after(line, "), function ");
  crash.function = before(before(place, " at "), ",");
  crash.vague = isContainerSource(place) || crash.function == "operator[]";
  forgetLambda(before(place, " at "), crash);
}

// Words that are printed before an abort. One release prints them bare and the next with the name
// of the function, and they come from deep in shared code, so they go with the activity.
void readRemark(std::string_view line, Crash& crash) {
  constexpr std::array<std::string_view, 6> heapErrors{
      "double free", "free(): ", "malloc(): ", "realloc(): ", "munmap_chunk(): ", "corrupted "};
  const bool isHeapError = std::any_of(heapErrors.begin(), heapErrors.end(),
                                       [&](auto start) { return line.starts_with(start); });
  crash.message = isHeapError ? "heap corruption" : withoutParticulars(before(line, ":"));
  // Of `expression = value`, only the expression is the compiler's own.
  if (const std::string_view dumped = before(line, " = ");
      dumped != line && !mentions(dumped, " ")) {
    crash.message = fmt::format("dump of {}", dumped);
  }
  if (!mentions(crash.message, " ")) crash.message.clear();
  crash.remark = !crash.message.empty();
}

// Tries each form of last words on one line. True if it was one.
bool readLastWords(const Lines& lines, std::size_t at, Crash& crash) {
  const std::string_view line = lines[at];
  if (mentions(line, ": Assertion `") || mentions(line, ": Assertion '")) {
    readLibcAssertion(line, crash);
    return true;
  }
  if (mentions(line, "Assertion failed: (")) {
    readSwiftAssertion(line, crash);
    return true;
  }
  if (mentions(line, "SIL verification failed: ")) {
    crash.message = withoutParticulars(before(after(line, "SIL verification failed: "), ": "),
                                       Quotes::Language);
  } else if (line.starts_with("SIL memory lifetime failure in ")) {
    crash.message = "SIL memory lifetime failure: " + withoutParticulars(after(line, ": "));
  } else if (line.starts_with("UNREACHABLE executed")) {
    crash.message = at > 0 ? withoutParticulars(lines[at - 1]) : "";
    crash.function = before(line.substr(line.find_last_of("/ ") + 1), ":");
  } else if (line.starts_with("Abort: function ")) {
    if (at + 1 < lines.size() && readLastWords(lines, at + 1, crash)) return true;
    if (at + 1 < lines.size()) readRemark(lines[at + 1], crash);
    if (!crash.remark) crash.function = before(after(line, "Abort: function "), " at ");
    return true;
  } else if (mentions(line, "fatal error encountered during compilation") &&
             at + 1 < lines.size()) {
    crash.message = withoutParticulars(before(after(lines[at + 1], "note: "), " ["));
  } else if (line.starts_with("Begin Error in Function") && at + 1 < lines.size()) {
    crash.message = withoutParticulars(lines[at + 1]);
  } else {
    return false;
  }
  crash.vague = crash.message.empty();
  return true;
}

// Diagnostics in LLVM's style put a caret under the source, and those in Swift's number it.
bool isQuotedSource(const Lines& lines, std::size_t at) {
  return (at + 1 < lines.size() && isCaretLine(lines[at + 1])) ||
         (mentions(lines[at], " |") && numberIn(trimmed(before(lines[at], " |"))));
}

bool isFrame(std::string_view line) {
  line = trimmed(line);
  return mentions(line, " 0x") && numberIn(before(line.substr(line.starts_with('#') ? 1 : 0), " "));
}

// Whether text that starts a line is part of a diagnostic, as that of `#error` may be. The source
// is quoted after a message, and Swift's style then has the message once more.
bool isInDiagnostic(std::string_view output, std::size_t start) {
  const Lines lines = split(output.substr(start), '\n');
  const auto endsIt = [](std::string_view line) {
    return mentionsAny(line, severities) || line.starts_with("Please submit a bug report");
  };
  const auto end = std::find_if(lines.begin() + 1, lines.end(), endsIt);
  // The entries of a real dump, which come before its frames, may quote anything.
  const auto frames = std::find_if(lines.begin(), end, isFrame);
  for (auto line = frames != end ? frames : lines.begin(); line != end; ++line) {
    if (isQuotedSource(lines, static_cast<std::size_t>(line - lines.begin()))) return true;
  }
  return mentions(output.substr(0, start), "`- ") &&
         mentions(output.substr(0, start), trimmed(output.substr(start)));
}

// Where the first line starts that passes the test and is the tool's own.
std::size_t findOwnLine(std::string_view output, bool (*test)(std::string_view)) {
  constexpr int mostCandidates = 16;  // Each takes a pass over the output.
  int candidates = 0;
  for (const std::string_view line : split(output, '\n')) {
    if (!test(line)) continue;
    const auto start = static_cast<std::size_t>(line.data() - output.data());
    if (!isInDiagnostic(output, start)) return start;
    if (++candidates == mostCandidates) break;
  }
  return nowhere;
}

std::size_t findStackDump(std::string_view output) {
  return findOwnLine(output, [](std::string_view line) { return trimmed(line) == "Stack dump:"; });
}

std::size_t findSanitizerReport(std::string_view output) {
  return findOwnLine(output, [](std::string_view line) {
    return line.starts_with("==") && before(after(line, "==ERROR: "), ": ").ends_with("Sanitizer");
  });
}

// The first line that is no part of a diagnostic.
std::string_view firstRemark(const Lines& lines) {
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const bool quoted = i + 1 < lines.size() && trimmed(lines[i + 1]).starts_with('^');
    const bool indented = lines[i].empty() || std::isalpha(lines[i][0] & 0x7f) == 0;
    const bool marked = i + 1 < lines.size() && trimmed(lines[i + 1]).starts_with('~');
    if (!quoted && !marked && !indented && !mentionsAny(lines[i], severities)) return lines[i];
  }
  return {};
}

void readMessage(std::string_view preamble, Crash& crash) {
  const Lines lines = split(preamble, '\n');
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (isQuotedSource(lines, i) || !readLastWords(lines, i, crash)) continue;
    // LLVM's verifier always ends with these words, and has said before them what is broken.
    if (crash.message.starts_with("Broken module") || crash.message.starts_with("Broken function"))
      crash.message = "LLVM verifier: " + withoutParticulars(firstRemark(lines));
    return;
  }
  readRemark(firstRemark(lines), crash);
}

// The entries are numbered, and one may run on into the next without a line break.
std::vector<std::string> readContext(std::string_view dump) {
  dump = before(before(dump, "Stack dump without symbol names"), " #0 0x");
  std::vector<std::string> entries;
  for (dump = after(dump, ".\t"); !dump.empty(); dump = after(dump, ".\t")) {
    const std::string_view entry = before(dump, ".\t");
    if (!entry.starts_with("Program arguments")) entries.emplace_back(entry);
  }
  std::reverse(entries.begin(), entries.end());
  return entries;
}

std::string activityIn(const std::vector<std::string>& context) {
  for (const std::string& entry : context) {
    if (entry.starts_with("While running pass"))
      return std::string(before(after(before(entry, "\n"), "\""), "\""));
  }
  for (const std::string& entry : context) {
    const std::string_view request =
        before(before(after(entry, "While evaluating request "), "\n"), "(");
    if (request == "TypeCheckSourceFileRequest") return "TypeCheckPrimaryFileRequest";  // Renamed.
    if (!request.empty()) return std::string(request);
  }
  return {};
}

// Frames that are there because the compiler is dying, or that only pass a call on.
bool isGenericFrame(std::string_view frame) {
  constexpr std::array<std::string_view, 12> parts{
      "llvm::",   "std::", "SignalHandler", "ASSERT_",  "_abort",        "_ABORT",
      "__assert", "abort", "raise",         "pthread_", "verificationF", "_require"};
  return mentionsAny(before(frame, "<"), parts);
}

// Any bad type ends in one of these. Which one depends on the type, and on what was inlined.
bool isTypeUtility(std::string_view frame) {
  constexpr std::array<std::string_view, 13> parts{
      "swift::Type::",      "swift::TypeBase::",        "swift::CanType::",
      "swift::SILType::",   "swift::SugarType::",       "swift::ASTContext::",
      "swift::ASTVisitor",  "swift::TangentSpace::",    "swift::GenericSignature",
      "swift::Evaluator::", "swift::ExistentialLayout", "swift::SimpleRequest",
      "Traversal::"};
  return mentionsAny(frame, parts) || frame.ends_with("Type::get");
}

// Of a pass that is written in Swift, the symbolizer prints mangled names. The first few words say
// which function it is; the rest has hashes and specializations.
std::string namesIn(std::string_view mangled) {
  constexpr std::string_view digits = "0123456789";
  constexpr int namesKept = 3;
  std::string names;
  for (int count = 0; count < namesKept; ++count) {
    const std::size_t start = mangled.find_first_of(digits);
    const std::size_t end = mangled.find_first_not_of(digits, start);
    if (end == std::string_view::npos) break;
    const std::string_view name =
        mangled.substr(end, numberIn(mangled.substr(start, end - start)).value_or(0));
    if (name.starts_with('_')) break;
    names += fmt::format("{}{}", names.empty() ? "" : ".", name);
    mangled.remove_prefix(end + name.size());
  }
  return names;
}

// ` #9 0x55 swift::f(int) (/usr/bin/swift-frontend+0x24)` or `9  swift-frontend 0x55`.
void readFrames(std::string_view dump, Crash& crash) {
  std::optional<std::uint64_t> base;
  std::size_t count = 0;
  for (std::string_view line : split(dump, '\n')) {
    line = trimmed(line);
    const bool named = line.starts_with('#');
    const auto address = numberIn(before(after(line, " 0x"), " "), 16);
    if (!address || !numberIn(before(line.substr(named ? 1 : 0), " "))) continue;
    if (mentions(line, ".so")) continue;
    if (!base) base = address;
    if (std::max(*address, *base) - std::min(*address, *base) > largestProgram) continue;
    if (++count <= addressesKept) crash.stackShape += fmt::format("{:x} ", *address - *base);
    const std::string_view symbol = after(after(line, " 0x"), " ");
    if (!named || symbol.empty() || symbol.starts_with("(/")) continue;
    const std::string function = symbol.starts_with("$s")
                                     ? namesIn(before(symbol, " "))
                                     : std::string(before(qualifiedName(symbol), "<"));
    if (function.ends_with(":0:0")) continue;  // A source file, for want of a name.
    if (function.empty() || isGenericFrame(function) || isTypeUtility(function)) continue;
    // How deep a recursion goes depends on the input.
    const bool repeats = !crash.frames.empty() && crash.frames.back() == function;
    if (crash.frames.size() < namedFramesKept && !repeats) crash.frames.emplace_back(function);
  }
}

// `==7==ERROR: AddressSanitizer: heap-use-after-free on address 0x60`, then the stack of the access
// in lines like `#0 0x55 in f(int) /src/file.cpp:3:5`.
void readSanitizerReport(std::string_view report, Crash& crash) {
  crash.message = withoutParticulars(before(before(after(report, "ERROR: "), "\n"), " on "));
  constexpr std::array<std::string_view, 6> runtime{
      " in __asan", " in __interceptor", " in __sanitizer", " in operator ", " in free ", ".so"};
  std::string stack;
  for (std::string_view line : split(before(report, "\n\n"), '\n')) {
    line = before(trimmed(line), " (BuildId");
    if (!line.starts_with('#') || mentionsAny(line, runtime)) continue;
    line = trimmed(line.substr(0, line.rfind(' ')));
    stack += fmt::format("{} {}\n", before(line, " in "), after(line, " in "));
  }
  readFrames(stack, crash);
}

}  // namespace

bool showsCrash(std::string_view output) {
  return findStackDump(output) != nowhere || findSanitizerReport(output) != nowhere;
}

Crash readCrash(std::string_view output) {
  Crash crash;
  const std::size_t dumpStart = std::min(findStackDump(output), output.size());
  const std::size_t reportStart = findSanitizerReport(output);
  // Whichever comes second only tells how the first has ended the process.
  const std::string_view dump =
      output.substr(dumpStart, reportStart > dumpStart ? reportStart - dumpStart : nowhere);
  if (reportStart < dumpStart) {
    readSanitizerReport(output.substr(reportStart, dumpStart - reportStart), crash);
    crash.context = readContext(dump);
    crash.activity = activityIn(crash.context);
    return crash;
  }
  const std::string_view preamble = output.substr(0, dumpStart);
  readMessage(preamble.substr(0, preamble.rfind("Please submit a bug report")), crash);
  // Some aborts explain themselves only in an entry of the dump.
  for (const std::string& entry : crash.context = readContext(dump)) {
    if (!crash.message.empty()) break;
    const std::string plain = [&] {
      std::string text = entry;
      std::erase_if(text, [](char character) { return character == '|' || character == '\t'; });
      return text;
    }();
    readLastWords(split(plain, '\n'), 0, crash);
  }
  if (crash.message.size() > longestMessage) crash.message.resize(longestMessage);
  crash.activity = activityIn(crash.context);
  readFrames(dump, crash);
  return crash;
}

std::vector<Location> locationsIn(std::string_view entry) {
  std::vector<Location> locations;
  constexpr std::string_view extension = ".swift:";
  for (std::size_t at = 0; (at = entry.find(extension, at)) != std::string_view::npos; ++at) {
    const std::size_t start = entry.find_last_of(" [(\"@", at) + 1;
    const std::size_t end = entry.find_first_not_of("0123456789:", at + extension.size());
    if (auto location = readLocation(entry.substr(start, end - start))) {
      locations.push_back(std::move(*location));
    }
  }
  return locations;
}

std::string signature(const Crash& crash) {
  // As when the stack has overflowed.
  if (crash.message.empty() && crash.context.empty() && crash.stackShape.empty()) {
    return "crash: no message and no stack dump";
  }
  std::string text = "crash: " + (crash.message.empty() ? "no message" : crash.message);
  if (!crash.function.empty()) text += " in " + crash.function;
  if (!crash.vague) return text;
  if (crash.remark || crash.frames.empty()) {
    return crash.activity.empty() ? text : text + " during " + crash.activity;
  }
  for (const std::string& frame : crash.frames) text += " from " + frame;
  return text;
}

std::string headline(const Crash& crash) {
  std::string text = crash.message.empty() ? "Crash" : fmt::format("\"{}\"", crash.message);
  if (!crash.vague && !crash.function.empty()) return text + " in " + crash.function;
  if (!crash.remark && !crash.frames.empty()) return text + " in " + crash.frames.front();
  return crash.activity.empty() ? text : text + " during " + crash.activity;
}

}  // namespace wrtcheck::swift
