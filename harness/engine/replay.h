#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "harness/engine/subject.h"

namespace wrtcheck::harness {

// What a target makes of a stored finding.
struct Present {
  Variant seen;
};
struct Absent {};
struct Changed {  // Its inputs fail, but not as is on record, and no twin vouches for them.
  Variant seen;
};
using BugStatus = std::variant<Present, Absent, Changed, checks::Inconclusive>;

// An entry of the known list on one target. Each of its inputs is run at most once. Thread-safe.
class KnownBug {
 public:
  KnownBug(const Finding& entry, const Target& target);

  [[nodiscard]] const Finding& entry() const { return entry_; }
  // With what they say of the toolchain settled.
  [[nodiscard]] const std::vector<Trigger>& triggers() const { return triggers_; }
  // Whether the entry has a fingerprint with this signature.
  [[nodiscard]] bool isRecorded(std::string_view signature) const;

  // Runs its variants until one fails, those with that signature first.
  [[nodiscard]] BugStatus presence(std::string_view signature = {});
  // The same, and its twin has to work. Only then can it excuse a failure.
  [[nodiscard]] std::optional<Variant> demonstrate(std::string_view signature = {});
  // Whether the signature is on record, or is that with which a variant fails here.
  [[nodiscard]] bool showsAs(std::string_view signature);
  // What is on record for this version, until an experiment says otherwise. None if nothing is.
  [[nodiscard]] std::optional<bool> belief() const;

  // How each variant fails here, if it does.
  [[nodiscard]] std::vector<Variant> allFailures();

 private:
  [[nodiscard]] const SoloRun& run(const Variant& variant);
  [[nodiscard]] bool twinWorks();
  [[nodiscard]] bool isThisBug(const Variant& stored, const checks::Symptom& seen);

  const Finding& entry_;
  const Target& target_;
  std::vector<Trigger> triggers_;
  std::set<std::string, std::less<>> signatures_;
  std::recursive_mutex mutex_;
  std::map<const Variant*, SoloRun> runs_;
  std::atomic<std::optional<bool>> belief_;
};

// The id of the finding that a quirk has, and the start of its fingerprints.
[[nodiscard]] std::string idOf(spec::Quirk quirk);
[[nodiscard]] std::string fingerprintOf(spec::Quirk quirk);

}  // namespace wrtcheck::harness
