#include "harness/report/known_list.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "harness/findings/repro_file.h"
#include "harness/io/quoting.h"
#include "harness/report/text.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

using checks::Kind;

constexpr std::array worstFirst{Kind::WrongGradient, Kind::RuntimeCrash, Kind::Hang,
                                Kind::Crash,         Kind::WrongReject,  Kind::WrongAccept,
                                Kind::WrongAnswer,   Kind::Internal};

const Kind* worstKindOf(const Finding* entry) {
  return std::ranges::find_first_of(worstFirst, entry->variants, {}, {}, &Variant::kind);
}

// Those of the first are the ones that are counted as bugs.
enum class Group : std::uint8_t { Differentiation, Elsewhere, Limitation };

Group groupOf(const Finding& entry) {
  if (entry.status == Finding::Status::Limitation) return Group::Limitation;
  return entry.outsideDifferentiation ? Group::Elsewhere : Group::Differentiation;
}

// Each under a heading with its number.
std::vector<std::pair<std::string, std::vector<Finding>>> inGroups(
    const std::vector<Finding>& entries) {
  std::map<Group, std::vector<Finding>> groups;
  for (const Finding& entry : entries) groups[groupOf(entry)].push_back(entry);
  std::vector<std::pair<std::string, std::vector<Finding>>> headed;
  for (auto& [group, members] : groups) {
    std::string heading = group == Group::Limitation
                              ? counted(members.size(), "limitation")
                              : counted(members.size(), "bug") +
                                    (group == Group::Elsewhere ? " outside" : " in") +
                                    " differentiation";
    headed.emplace_back(std::move(heading), std::move(members));
  }
  return headed;
}

// `code` makes an id or a kind a cell, and `prose` a title.
template <class Code, class Prose>
Table tableOf(const std::vector<Finding>& entries, const Code& code, const Prose& prose) {
  std::set<std::string, decltype(&isEarlier)> versions(isEarlier);
  std::vector<const Finding*> sorted;
  for (const Finding& entry : entries) {
    sorted.push_back(&entry);
    for (const auto& each : entry.versions) versions.insert(each.first);
  }
  std::ranges::stable_sort(sorted, {}, worstKindOf);
  Table table{{"Bug", "Kind"}};
  table[0].insert(table[0].end(), versions.begin(), versions.end());
  table[0].insert(table[0].end(), {"Cure", "What is wrong"});
  for (const Finding* entry : sorted) {
    auto& row = table.emplace_back(std::vector{code(entry->id), code(name(*worstKindOf(entry)))});
    for (const std::string& version : versions) {
      const auto found = entry->versions.find(version);
      row.emplace_back(found == entry->versions.end() ? "?" : found->second ? "yes" : "no");
    }
    const auto cures = static_cast<std::size_t>(std::ranges::count_if(
        entry->triggers, [](const Trigger& each) { return each.cure.has_value(); }));
    row.emplace_back(cures == 0 ? "no" : cures == entry->triggers.size() ? "yes" : "partly");
    row.push_back(prose(*entry));
  }
  return table;
}

std::string titleOf(const Finding& entry) {
  if (entry.status != Finding::Status::Fixed) return entry.title;
  return fmt::format("{} ({})", entry.title, name(entry.status));
}

}  // namespace

std::string describeEntries(const std::vector<Finding>& entries) {
  std::string text;
  for (const auto& [heading, members] : inGroups(entries)) {
    text += fmt::format("{}{}\n", text.empty() ? "" : "\n", heading) +
            layOut(tableOf(
                members, [](std::string_view word) { return std::string(word); }, titleOf));
  }
  return text;
}

std::string describeEntry(const Finding& entry) {
  std::string text = fmt::format("{}: {}\n", entry.id, entry.title);
  const std::string reproducer = textOf(reproFileOf(entry));
  for (const std::string_view line : swift::split(swift::trimmed(reproducer), '\n'))
    text += fmt::format("{}{}\n", line.empty() ? "" : "    ", line);
  text += fmt::format("\n  status    {}, {}{}\n{}", name(entry.status), name(*worstKindOf(&entry)),
                      entry.outsideDifferentiation ? ", outside differentiation" : "",
                      describeAdvice(entry));
  for (const auto& [version, isPresent] : entry.versions)
    text += fmt::format("  {:<8}  {}\n", version, isPresent ? "has it" : "does not have it");
  for (const Trigger& trigger : entry.triggers) {
    text += fmt::format("  trigger   {}: {}\n", fmt::join(trigger.facts, ", "),
                        trigger.cure ? "cured by " + *trigger.cure : "no cure");
  }
  if (entry.noCure) text += fmt::format("  no cure   {}\n", *entry.noCure);
  return entry.twin ? text + "\nThis works:\n" + quotedSources(*entry.twin) : text;
}

std::string knownListPage(const std::vector<Finding>& entries) {
  const auto code = [](std::string_view word) { return fmt::format("`{}`", word); };
  const auto prose = [](const Finding& entry) {
    std::string cell;
    for (const char each : markdownText(titleOf(entry)))
      cell.append(each == '|' ? "\\" : "") += each;
    if (!entry.upstream || !isWebAddress(*entry.upstream)) return cell;
    return cell + fmt::format(" ([{}]({}))", entry.upstreamIsUmbrella ? "umbrella" : "upstream",
                              *entry.upstream);
  };
  std::string page = R"(# Known bugs

<!-- Made by `wrtcheck known --markdown`. -->

These are the entries of the [known list](known-list.md), the worst first. `wrtcheck known ID` shows one with its reproducer, cause and workaround. Where there is no link, no report was found; an *umbrella* is an issue for a whole class of bugs.

The 6.0.3 and 6.2.3 builds are Debian's, and have assertions. 6.3.1 has few, so a "no" for a crash there may only mean that it goes unnoticed. A "?" means that another error stops the reproducer on that version. The commands of each reproducer were run without wrtcheck. The titles, the causes, the links and the grouping into bugs are model-labelled.
)";
  for (const auto& [heading, members] : inGroups(entries)) {
    page += fmt::format("\n## {}\n\n", heading);
    const Table table = tableOf(members, code, prose);
    for (const auto& row : table) {
      page += fmt::format("| {} |\n", fmt::join(row, " | "));
      if (&row == &table.front())
        page += fmt::format("|{}|\n", fmt::join(std::vector<std::string>(row.size(), "---"), "|"));
    }
  }
  return page;
}

}  // namespace wrtcheck::harness
