#pragma once

#include <filesystem>
#include <map>

#include "harness/findings/finding.h"

// The files of one finding.
namespace wrtcheck::harness {

inline constexpr std::string_view findingFile = "finding.json";
inline constexpr std::string_view variantsFolder = "variants";
inline constexpr std::string_view twinFolder = "twin";

// Throws InputError.
[[nodiscard]] Finding loadFinding(const std::filesystem::path& folder);

// Those of a new folder, by their paths in it.
[[nodiscard]] std::map<std::filesystem::path, std::string> filesOf(const Finding& finding);

// A new folder, variant or twin appears whole or not at all. No variant is ever rewritten, and a
// repro.swift that somebody has edited is kept.
void saveFinding(const Finding& finding, const std::filesystem::path& folder);

}  // namespace wrtcheck::harness
