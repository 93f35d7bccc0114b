#pragma once

#include "harness/subjects/program/program_case.h"
#include "model/program/print/print.h"

namespace wrtcheck::harness {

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

// Its sources, commands and expected output, for a folder of its own. It must have an answer.
[[nodiscard]] Variant standalone(
    const ProgramCase& program,
    program::Style::Purpose purpose = program::Style::Purpose::Differentiate);

}  // namespace wrtcheck::harness
