#pragma once

#include "harness/findings/finding.h"
#include "model/program/feature.h"
#include "model/program/print/print.h"
#include "oracles/checks/gradient.h"

namespace wrtcheck::harness {

// A valid program, with what should become of it.
struct Experiment {
  // Throws reference::Discarded.
  Experiment(program::Program tree, const program::Features& used);

  program::Program program;
  program::Features features;
  checks::RightAnswer expected;
};

// The files of one module, and of its library if it has one, and how they become object files.
struct Build {
  std::vector<syntax::Source> sources;
  std::vector<swift::Command> commands;
  std::vector<std::string> objects;
};

// `name` is that of the main file, and top-level code is allowed if it is "main". The library's
// lines and the client's come right after the imports.
[[nodiscard]] Build buildOf(const program::Settings& settings, const std::string& name,
                            const std::string& library, const std::string& client);

// Its sources, commands and expected output, for a folder of its own.
[[nodiscard]] Variant standalone(
    const Experiment& experiment,
    program::Style::Purpose purpose = program::Style::Purpose::Differentiate);

}  // namespace wrtcheck::harness
