#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/swift/stage.h"

// The Swift program of Stage::Metadata, and the reader of what it prints.
namespace wrtcheck::swift {

// How compiled code comes by the metadata of a type.
enum class MetadataPath : std::uint8_t {
  ByName,   // It has the runtime demangle a name. This is the default.
  ByFlags,  // It hands the runtime the flag words.
};

// That of the program that takes it.
[[nodiscard]] std::string_view name(MetadataPath path);
// How many actions of the stage it takes to have that program run.
[[nodiscard]] std::size_t actionsFor(MetadataPath path);

// What one program has found out about one function type, as far as it has come.
struct Reading {
  enum class Resolution : std::uint8_t { Same, Another, Nothing };

  MetadataPath path;
  std::string probe;
  std::optional<std::uint64_t> flags{};
  std::vector<std::uint32_t> parameterFlags{};
  std::optional<std::uint64_t> differentiability{};
  std::optional<std::uint32_t> extendedFlags{};
  std::optional<std::string> name{};       // From _mangledTypeName; empty for nil.
  std::optional<Resolution> resolution{};  // What _typeByName makes of that.
  Fate fate = Fate::Answered;
  std::string status{};  // For any other fate.
};

// main.swift. With an argument, it skips that many probes.
[[nodiscard]] syntax::Source metadataProgram(const std::vector<std::string>& probes);

// How many probes a run of it has started on.
[[nodiscard]] std::size_t probesBegun(std::string_view output);

[[nodiscard]] std::vector<Reading> readMetadata(const Transcript& transcript);

}  // namespace wrtcheck::swift
