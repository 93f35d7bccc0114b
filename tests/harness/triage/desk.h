#pragma once

#include <string>
#include <vector>

#include "oracles/swift/process.h"
#include "oracles/swift/scratch.h"

namespace wrtcheck::testing {

// A folder to run programs in.
class Desk : public swift::ScratchFolder {
 public:
  [[nodiscard]] swift::ProcessResult start(const std::filesystem::path& program,
                                           const std::vector<std::string>& arguments) const {
    const swift::StopFlag stop{false};
    return swift::runProcess({program, arguments, path(), {}, {.time = swift::Seconds(280)}}, stop);
  }

  [[nodiscard]] swift::ProcessResult run(const std::vector<std::string>& arguments) const {
    return start(WRTCHECK_PROGRAM, arguments);
  }

  void writeScript(const std::string& name, const std::string& body) const {
    write(name, "#!/bin/sh\n" + body + "\n");
    std::filesystem::permissions(path() / name, std::filesystem::perms::owner_all);
  }
};

}  // namespace wrtcheck::testing
