#include "harness/findings/repro_file.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "harness/io/files.h"
#include "harness/io/quoting.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

using swift::Command;

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view fileHeading = "//--- ";
constexpr std::string_view unpacking = R"(awk '/^\/\/--- /{f=$2} f{print >f}' repro.swift && )";

constexpr std::string_view exactKey = "Expected output";
constexpr std::string_view wantedKey = "Expected in the output";
constexpr std::string_view unwantedKey = "Not expected in the output";
constexpr std::string_view errorKey = "Expected error";
constexpr std::string_view expectedKey = "Expected";
constexpr std::string_view actualKey = "Actual";

bool isTool(std::string_view word) {
  return word == "swiftc" || word == "swift-frontend" || word == "swift-demangle";
}

// Both are allowed only where a file starts.
std::string withoutMarkAndShebang(std::string text) {
  if (text.starts_with(byteOrderMark)) text.erase(0, byteOrderMark.size());
  if (text.starts_with("#!")) text.insert(0, "// ");
  return text;
}

std::vector<std::string_view> linesOf(std::string_view text) {
  std::vector<std::string_view> lines = swift::split(text, '\n');
  if (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

// What an earlier command prints must not pass for the answer of the last.
void dropBystanders(std::vector<Command>& commands) {
  const Command last = commands.back();
  commands.pop_back();
  std::erase_if(commands, [&](const Command& each) {
    return last[0] == "swift-demangle"
               ? each[0] != last[0]
               : each[0].starts_with("./") || std::ranges::count(each, "-print-ast") > 0;
  });
  commands.push_back(last);
}

// Without the flags that only make errors easier for us to read.
Command withPlainDiagnostics(const Command& command) {
  Command plain;
  for (std::size_t i = 0; i < command.size(); ++i) {
    if (command[i] == "-diagnostic-style") {
      ++i;
    } else if (command[i] != "-debug-diagnostic-names" && command[i] != "-suppress-warnings") {
      plain.push_back(command[i]);
    }
  }
  return plain;
}

void renameOnlyFile(ReproFile& reproducer, const Variant& variant) {
  syntax::Source& only = reproducer.sources.front();
  // The symbol of a private declaration has a hash of its file's name.
  if (reproducer.sources.size() > 1 ||
      (variant.check == checks::Check::Mangling && swift::mentions(only.text, "private ")))
    return;
  for (Command& command : reproducer.commands)
    std::ranges::replace(command, only.name, std::string(reproFileName));
  only.name = reproFileName;
}

std::vector<syntax::Source> splitFiles(std::string_view text) {
  std::vector<syntax::Source> sources;
  for (const std::string_view line : linesOf(text)) {
    if (line.starts_with(fileHeading)) {
      sources.push_back({std::string(swift::trimmed(line.substr(fileHeading.size()))), {}});
    } else if (!sources.empty()) {
      sources.back().text.append(line) += '\n';
    }
  }
  return sources;
}

// False for a comment that is not for us.
bool readHeading(std::string_view line, ReproFile& reproducer) {
  const std::string_view key = swift::trimmed(swift::before(line.substr(2), ":"));
  const std::string value(swift::trimmed(swift::after(line, ":")));
  Expectation& due = reproducer.expectation;
  if (key == exactKey) {
    due.exactOutput = due.exactOutput.value_or("") + value + "\n";
  } else if (key == wantedKey || key == errorKey) {
    due.rejected |= key == errorKey;
    due.wanted.push_back(value);
  } else if (key == unwantedKey) {
    due.unwanted.push_back(value);
  } else if (key == expectedKey || key == actualKey) {
    (key == actualKey ? reproducer.actual : reproducer.expected) = value;
  } else {
    return false;
  }
  return true;
}

// None if no command is among the comments that it starts with.
std::optional<ReproFile> parse(std::string text, const std::string& name) {
  text = withoutMarkAndShebang(std::move(text));
  if (swift::mentions(text, "\r\n")) std::erase(text, '\r');
  std::ranges::replace(text, '\r', '\n');
  ReproFile reproducer;
  bool isPacked = false;
  std::string comments;
  std::string_view rest = text;
  for (; rest.starts_with("//") ? !rest.starts_with(fileHeading)
                                : rest.starts_with('\n') && reproducer.commands.empty();
       rest = swift::after(rest, "\n")) {
    const std::string_view line = swift::before(rest, "\n");
    std::string_view command = swift::after(line, "// ");
    const bool unpacks = command.starts_with(unpacking);
    if (unpacks) command.remove_prefix(unpacking.size());
    if (reproducer.commands.empty() && isTool(swift::before(command, " "))) {
      reproducer.commands = shellCommands(command);
      isPacked = unpacks;
    } else if (line.empty() || !readHeading(line, reproducer)) {
      // If it were passed over, the test would ask for too little.
      if (!reproducer.commands.empty() && swift::mentions(swift::before(line, ":"), "xpected"))
        throw InputError(fmt::format("{}:{}: '{}' is no expectation, such as `// {}: 4.0`", name,
                                     std::count(text.c_str(), line.data(), '\n') + 1, line,
                                     exactKey));
      comments.append(line) += '\n';
    }
  }
  if (reproducer.commands.empty()) return std::nullopt;
  if (rest.starts_with('\n') && comments.empty()) rest.remove_prefix(1);
  reproducer.sources =
      isPacked ? splitFiles(rest)
               : std::vector<syntax::Source>{{std::string(reproFileName), comments.append(rest)}};
  return reproducer;
}

}  // namespace

ReproFile reproFileOf(const Variant& variant) {
  ReproFile reproducer{variant.sources, variant.commands, expectationOf(variant), variant.expected,
                       fmt::format("{} (Swift {})", variant.observed, variant.version)};
  for (syntax::Source& source : reproducer.sources)
    source.text = withoutMarkAndShebang(source.text);
  std::vector<Command>& commands = reproducer.commands;
  std::erase(commands, Command{});
  if (commands.empty()) return reproducer;
  if (const auto product = productOf(variant)) commands.push_back({"cat", *product});
  if (!reproducer.expectation.wanted.empty()) dropBystanders(commands);
  // The style of errors can decide whether printing them crashes, and their names are checked.
  if (!reproducer.expectation.rejected &&
      (!swift::mentions(variant.output, ": error: ") || variant.kind == checks::Kind::WrongReject))
    std::ranges::transform(commands, commands.begin(), withPlainDiagnostics);
  renameOnlyFile(reproducer, variant);
  return reproducer;
}

ReproFile reproFileOf(const Finding& finding) {
  std::optional<ReproFile> written =
      parse(finding.reproducer.value_or(""), fmt::format("{}/{}", finding.id, reproFileName));
  if (!written) {
    Variant best = *bestVariants(finding).front();
    if (finding.reproducer) best.sources.back().text = *finding.reproducer;
    return reproFileOf(best);
  }
  const auto isOutside = [](const syntax::Source& each) { return swift::mentions(each.name, "/"); };
  if (written->sources.empty() || std::ranges::any_of(written->sources, isOutside)) {
    throw InputError(
        fmt::format("{}/{}: each of its files has to start with `{}NAME`, without a folder",
                    finding.id, reproFileName, fileHeading));
  }
  return std::move(*written);
}

std::string textOf(const ReproFile& reproducer) {
  const auto& [sources, commands, due, expected, actual] = reproducer;
  if (commands.empty()) return sources.back().text;
  const bool isPacked = sources.size() > 1 || sources[0].name != reproFileName;
  std::vector<std::string> lines;
  lines.reserve(commands.size());
  for (const Command& command : commands) lines.emplace_back(swift::trimmed(shellLine(command)));
  std::string text =
      oneLine(fmt::format("// {}{}", isPacked ? unpacking : "", fmt::join(lines, " && "))) + '\n';
  const auto add = [&](std::string_view key, std::string_view value) {
    text += fmt::format("// {}: {}\n", key, oneLine(value));
  };
  if (!due.readsOutput() && !expected.empty()) add(expectedKey, expected);
  const std::string exact = due.exactOutput.value_or("");
  for (const std::string_view line : linesOf(exact)) add(exactKey, line);
  for (const std::string& each : due.wanted) add(due.rejected ? errorKey : wantedKey, each);
  for (const std::string& each : due.unwanted) add(unwantedKey, each);
  add(actualKey, actual);
  return text + '\n' + (isPacked ? joined(sources) : sources[0].text);
}

std::string joined(const std::vector<syntax::Source>& sources) {
  std::string text;
  for (const syntax::Source& source : sources) {
    text += fmt::format("{}{}\n", fileHeading, oneLine(source.name));
    for (const std::string_view line : linesOf(source.text)) {
      const bool looksLikeHeading = line.starts_with(fileHeading) || line.find("--- ") == 1;
      text += fmt::format("{}{}\n", looksLikeHeading ? "  " : "", line);
    }
  }
  return text;
}

bool isMadeFromVariant(const std::string& text, const Finding& finding) {
  return std::ranges::any_of(finding.variants, [&](const Variant& each) {
    return text == each.sources.back().text || text == textOf(reproFileOf(each));
  });
}

void requireRunnable(const ReproFile& reproducer, const std::string& id) {
  for (const Command& command : reproducer.commands) {
    const std::string tool = command.empty() ? "" : command.front();
    const bool isBuilt =
        tool.starts_with("./") && tool.rfind('/') == 1 && shellQuoted(tool) == tool;
    if (!isBuilt && !isTool(tool) && tool != "cat") {
      throw InputError(
          fmt::format("{}/{}: '{}' is no tool of a toolchain, and no program that it has built", id,
                      reproFileName, tool));
    }
    if (std::ranges::any_of(command, [](const std::string& word) { return oneLine(word) != word; }))
      throw InputError(id + ": a command has a control character");
  }
}

}  // namespace wrtcheck::harness
