#pragma once

#include <map>

#include "harness/subjects/text/text_subject.h"

namespace wrtcheck::harness {

// The files of several modules as one text, so that one search reduces them all. Each file but the
// last ends in a marker. Where the search drops a marker, the file joins the one after it.
class Bundle {
 public:
  // Flags that go together, such as `-D DEBUG`.
  using Flags = std::vector<swift::Command>;
  struct Module {
    std::string name;
    Flags flags;
    std::vector<syntax::Source> files;
  };
  enum class Mode : std::uint8_t {
    LastFile,  // It is the primary file of the failing command.
    WholeModule,
  };

  // Each module comes after those that it imports. The last is the one that fails.
  Bundle(std::vector<Module> modules, Mode mode);

  [[nodiscard]] std::string text() const;
  // The same text as one file, and as one module.
  [[nodiscard]] std::string asOneFile(const std::string& text) const;
  [[nodiscard]] std::string asOneModule(const std::string& text) const;
  [[nodiscard]] Procedure procedureOf(const std::string& text) const;

  [[nodiscard]] std::vector<Module>& modules() { return modules_; }
  [[nodiscard]] const std::string& lastFileName() const;

 private:
  struct Part {
    std::size_t module;
    syntax::Source file;
  };
  [[nodiscard]] std::vector<Part> partsOf(const std::string& text) const;
  [[nodiscard]] std::string joined(const std::vector<Part>& parts) const;

  std::vector<Module> modules_;
  std::vector<Part> parts_;  // As they were given.
  Mode mode_;
};

}  // namespace wrtcheck::harness
