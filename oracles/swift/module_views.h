#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/swift/printed_ast.h"
#include "oracles/swift/stage.h"

// The ways in which Stage::Serialize looks at a module.
namespace wrtcheck::swift {

enum class View : std::uint8_t {
  Interface,       // The .swiftinterface that is written from the source.
  Binary,          // The .swiftmodule that is written with it, loaded and printed.
  ClientOfBinary,  // The types of the probes in a module that imports that.
  Rebuilt,         // The .swiftmodule that is built from the interface, loaded and printed.
  ClientOfRebuilt,
};

// How many actions of the stage it takes to get the view.
[[nodiscard]] std::size_t actionsFor(View view);

inline constexpr std::string_view writtenInterface = "written.swiftinterface";
inline constexpr std::string_view clientFile = "client.swift";

using Views = std::map<View, std::vector<PrintedDeclaration>>;

// A module that has a namesake for each probe, and leaves their types to be inferred.
[[nodiscard]] syntax::Source clientOf(const std::vector<std::string>& probes);

// As many as the stage has reached.
[[nodiscard]] Views readViews(const Transcript& transcript);

}  // namespace wrtcheck::swift
