#include "oracles/reference/sil_reader.h"
#include "oracles/swift/crash.h"
#include "oracles/swift/diagnostics.h"
#include "oracles/swift/metadata_program.h"
#include "oracles/swift/printed_ast.h"
#include "oracles/swift/symbols.h"
#include "oracles/swift/witnesses.h"
#include "tests/fuzz/fuzz_targets.h"

namespace wrtcheck::fuzz {
namespace {

std::size_t readSilType(std::string_view text) {
  const auto type = reference::readSilDerivativeType(text);
  return type ? describe(*type).size() : 0;
}

std::size_t readStderr(std::string_view text) {
  const swift::Crash crash = swift::readCrash(text);
  (void)signature(crash);
  if (headline(crash).find('\n') != std::string::npos) {
    throw Violation("the headline of a crash has several lines");
  }
  std::size_t found = crash.message.size() + swift::readErrors(text).size() +
                      swift::readUnreadableName(text).size() + (swift::readLocation(text) ? 1 : 0);
  for (const std::string& entry : crash.context) found += swift::locationsIn(entry).size();
  return found;
}

std::size_t readStdout(std::string_view text) {
  std::size_t found = swift::readPrintedAttributes(text).size() + swift::readSymbols(text).size() +
                      swift::readDebugVariables(text).size() + readSilType(text);
  for (const swift::Witness& witness : swift::readWitnesses(text)) {
    found += 1 + readSilType(witness.jvpType) + readSilType(witness.vjpType);
  }
  return found;
}

std::size_t readPrintedSwift(std::string_view text) {
  std::size_t found = swift::readFunctionTypes(text).size();
  for (const swift::PrintedDeclaration& declaration : swift::readDeclarations(text)) {
    found += 1 + swift::readFunctionTypes(declaration.signature).size();
    for (const std::string& each : declaration.attributes) found += swift::wrtNames(each).size();
  }
  return found;
}

std::size_t readProgramOutput(std::string_view text) {
  const swift::Transcript transcript{{{0, swift::Step::Run, {.out = std::string(text)}}}, true};
  return swift::probesBegun(text) + swift::readMetadata(transcript).size();
}

}  // namespace

bool fuzzReaders(Bytes bytes) {
  const std::string_view text = asText(bytes);
  return readStderr(text) + readStdout(text) + readPrintedSwift(text) + readProgramOutput(text) > 0;
}

}  // namespace wrtcheck::fuzz
