#include "oracles/swift/metadata_program.h"

#include <fmt/format.h>

#include <algorithm>

#include "oracles/swift/text.h"

namespace wrtcheck::swift {
namespace {

constexpr std::string_view probeLine = "type ";

// It names its own things in one enum, and the library's by their module, so that no declaration
// of a case can get in the way.
constexpr std::string_view metadataReader =
    R"swift(// Prints the flag words in the metadata of function types, and round-trips their names.
enum MetadataReader {
  @_silgen_name("fflush") static func flush(_ stream: Swift.UnsafeRawPointer?) -> Swift.Int32

  // At once, since the runtime may die on the next step.
  static func say(_ label: Swift.String, _ text: Swift.String) {
    Swift.print(label, text)
    _ = flush(nil)
  }

  static func show(_ label: Swift.String, _ word: Swift.UInt) {
    say(label, "0x" + Swift.String(word, radix: 16))
  }

  static func showWords(of type: Any.Type) {
    let record = Swift.unsafeBitCast(type, to: Swift.UnsafeRawPointer.self)
    var offset = 8
    // Each field is aligned to its size.
    func next(_ size: Swift.Int) -> Swift.UInt {
      offset = (offset + size - 1) / size * size + size
      if size == 8 { return record.load(fromByteOffset: offset - 8, as: Swift.UInt.self) }
      return Swift.UInt(record.load(fromByteOffset: offset - 4, as: Swift.UInt32.self))
    }
    let flags = next(8)
    show("  flags", flags)
    let count = flags & 0xffff
    for _ in 0...count { _ = next(8) }  // The types of the result and the parameters.
    if flags & 0x0200_0000 != 0 { for _ in 0..<count { show("  parameter", next(4)) } }
    if flags & 0x0800_0000 != 0 { show("  differentiability", next(8)) }
    if flags & 0x1000_0000 != 0 { _ = next(8) }  // The global actor.
    if flags & 0x8000_0000 != 0 { show("  extended", next(4)) }
  }

  static func inspect(_ probe: Swift.String, _ get: () -> Any.Type) {
    toSkip -= 1
    if toSkip >= 0 { return }
    say("type", probe)
    let type = get()
    showWords(of: type)
    let name = Swift._mangledTypeName(type) ?? ""
    say("  name", name)
    guard let found = Swift._typeByName(name) else { return say("  resolves", "to nothing") }
    say("  resolves", found == type ? "to itself" : "to another type")
  }

  // An argument says how many types to skip.
  nonisolated(unsafe) static var toSkip = Swift.Int(Swift.CommandLine.arguments.last ?? "") ?? 0
}

)swift";

void readFact(std::string_view label, std::string_view value, Reading& reading) {
  const std::uint64_t word = numberIn(after(value, "0x"), 16).value_or(0);
  if (label == "flags") reading.flags = word;
  if (label == "parameter") reading.parameterFlags.push_back(static_cast<std::uint32_t>(word));
  if (label == "differentiability") reading.differentiability = word;
  if (label == "extended") reading.extendedFlags = static_cast<std::uint32_t>(word);
  if (label == "name") reading.name = value;
  if (label == "resolves") {
    reading.resolution = value == "to itself"    ? Reading::Resolution::Same
                         : value == "to nothing" ? Reading::Resolution::Nothing
                                                 : Reading::Resolution::Another;
  }
}

void readRun(const ProcessResult& result, MetadataPath path, std::vector<Reading>& readings) {
  const std::size_t earlier = readings.size();
  for (const std::string_view line : split(result.out, '\n')) {
    if (line.starts_with(probeLine)) {
      readings.push_back({path, std::string(line.substr(probeLine.size()))});
    } else if (readings.size() > earlier) {
      readFact(before(trimmed(line), " "), after(trimmed(line), " "), readings.back());
    }
  }
  if (succeeded(result) || readings.size() == earlier) return;
  readings.back().fate = fateOf(result);
  readings.back().status = describeEnding(result);
}

}  // namespace

std::string_view name(MetadataPath path) {
  return path == MetadataPath::ByName ? "by-name" : "by-flags";
}

// Each is compiled, linked and run.
std::size_t actionsFor(MetadataPath path) { return path == MetadataPath::ByName ? 3 : 6; }

syntax::Source metadataProgram(const std::vector<std::string>& probes) {
  std::string text(metadataReader);
  for (const std::string& probe : probes) {
    text += fmt::format("MetadataReader.inspect(\"{0}\", {0})\n", probe);
  }
  return {"main.swift", std::move(text)};
}

std::size_t probesBegun(std::string_view output) {
  const std::vector<std::string_view> lines = split(output, '\n');
  return static_cast<std::size_t>(std::ranges::count_if(
      lines, [](std::string_view line) { return line.starts_with(probeLine); }));
}

std::vector<Reading> readMetadata(const Transcript& transcript) {
  std::vector<Reading> readings;
  std::optional<std::size_t> firstRun;
  for (const Transcript::Entry& entry : transcript.entries) {
    if (entry.step != Step::Run) continue;
    if (!firstRun) firstRun = entry.action;
    readRun(entry.result, entry.action == firstRun ? MetadataPath::ByName : MetadataPath::ByFlags,
            readings);
  }
  return readings;
}

}  // namespace wrtcheck::swift
