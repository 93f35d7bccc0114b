#include "harness/commands/command_line.h"

#include <CLI/CLI.hpp>
#include <charconv>
#include <cstdio>
#include <iostream>

#include "harness/io/files.h"
#include "harness/io/quoting.h"
#include "model/signature/overloaded.h"

namespace wrtcheck::harness {
namespace {

// CLI11's own conversion would take `-1`, and read `010` as octal.
std::uint64_t wholeNumber(const std::string& option, const std::string& text) {
  std::uint64_t value = 0;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value);
  if (result.ec != std::errc() || result.ptr != end) {
    throw CLI::ValidationError(option, "'" + text + "' is not a whole number from 0 to 2^64 - 1");
  }
  return value;
}

void addOption(CLI::App& app, const Option& option) {
  const bool positional = !option.name.starts_with('-');
  const auto single = [&](const std::function<void(const std::string&)>& store) {
    return app.add_option_function<std::string>(option.name, store, option.help);
  };
  CLI::Option* added = std::visit(
      Overloaded{
          [&](bool* flag) { return app.add_flag(option.name, *flag, option.help); },
          [&](std::vector<std::string>* list) {
            return app.add_option(option.name, *list, option.help)->allow_extra_args(positional);
          },
          [&](std::optional<std::uint64_t>* number) {
            return single([number, name = option.name](const std::string& text) {
              *number = wholeNumber(name, text);
            });
          },
          [&](auto* word) { return single([word](const std::string& text) { *word = text; }); },
      },
      option.target);
  added->type_name(option.valueName)->required(positional && option.presence == Presence::Required);
}

CLI::App* addCommand(CLI::App& app, const Usage& usage) {
  CLI::App* command = app.add_subcommand(usage.name, usage.summary);
  for (const Option& option : usage.options) addOption(*command, option);
  std::string footer = usage.examples.empty() ? "" : "Examples:";
  for (const std::string& example : usage.examples) footer += "\n  " + example;
  return command->footer(footer);
}

// Last first, as CLI11 takes them. It has no long options with one dash, as Swift's tools do.
std::vector<std::string> argumentsOf(int argc, const char* const* argv) {
  std::vector<std::string> words;
  bool isOption = true;
  for (int i = 1; i < argc; ++i) {
    std::string word = argv[i];
    if (isOption && word == "-swift-version") word.insert(0, "-");
    isOption &= word != "--";
    const bool passesFlag =
        isOption && i + 1 < argc && (word == "-Xfrontend" || word == "--Xfrontend");
    words.insert(words.begin(), passesFlag ? std::string("--Xfrontend=") + argv[++i] : word);
  }
  return words;
}

ExitStatus fail(ExitStatus status, const std::string& message) {
  std::fflush(stdout);
  std::cerr << "wrtcheck: " << printable(message) << '\n';
  return status;
}

ExitStatus runReportingErrors(Command& command) {
  try {
    const ExitStatus status = command.run();
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
    return fail(ExitStatus::NoAnswer, "cannot write to standard output");
  } catch (const InputError& error) {
    return fail(ExitStatus::BadInput, error.what());
  } catch (const syntax::ParseError& error) {
    return fail(ExitStatus::BadInput, error.what());
  } catch (const std::exception& error) {
    return fail(ExitStatus::NoAnswer, error.what());
  }
}

}  // namespace

ExitStatus runCommandLine(const std::vector<std::unique_ptr<Command>>& commands, int argc,
                          const char* const* argv) {
  CLI::App app("Finds bugs in Swift's differentiable programming.", "wrtcheck");
  app.set_version_flag("--version", "wrtcheck " WRTCHECK_VERSION);
  app.footer(
      "Examples:\n"
      "  wrtcheck run --time 10m --out nightly\n"
      "  wrtcheck report nightly\n"
      "  wrtcheck reduce Crash.swift\n"
      "  wrtcheck run --help\n\n"
      "Exit status: 0 nothing new, 1 new findings, 2 bad usage or input, 3 no answer.");
  app.require_subcommand(0, 1);
  std::vector<const CLI::App*> parsers;
  parsers.reserve(commands.size());
  for (const auto& command : commands) parsers.push_back(addCommand(app, command->usage()));
  try {
    app.parse(argumentsOf(argc, argv));
  } catch (const CLI::Success& request) {
    app.exit(request);
    return ExitStatus::Clean;
  } catch (const CLI::ParseError& error) {
    return fail(ExitStatus::BadInput, std::string(error.what()) + " (see --help)");
  }
  for (std::size_t i = 0; i < commands.size(); ++i) {
    if (parsers[i]->parsed()) return runReportingErrors(*commands[i]);
  }
  std::cerr << app.help();
  return ExitStatus::BadInput;
}

}  // namespace wrtcheck::harness
