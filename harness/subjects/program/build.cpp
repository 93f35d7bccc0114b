#include "harness/subjects/program/build.h"

#include <fmt/format.h>

namespace wrtcheck::harness {
namespace {

using program::Settings;

swift::Command flagsOf(const Settings& settings) {
  swift::Command flags;
  const auto add = [&](bool condition, std::initializer_list<std::string> words) {
    if (condition) flags.insert(flags.end(), words);
  };
  add(settings.optimization == Settings::Optimization::Speed, {"-O"});
  add(settings.optimization == Settings::Optimization::Size, {"-Osize"});
  add(settings.debugInfo, {"-g"});
  add(settings.swift6, {"-swift-version", "6"});
  add(settings.evolution, {"-enable-library-evolution"});
  add(settings.testing, {"-enable-testing"});
  add(settings.verify, {"-sil-verify-all"});
  add(settings.builtin, {"-enable-builtin-module"});
  add(settings.validateTbd, {"-validate-tbd-against-ir=all"});
  add(settings.forwardMode, {"-enable-experimental-forward-mode-differentiation"});
  add(settings.importing == Settings::Import::Interface && !settings.swift6,
      {"-swift-version", "5"});
  return flags;
}

}  // namespace

Build buildOf(const Settings& settings, const std::string& name, const std::string& library,
              const std::string& client) {
  const bool isScript = name == "main";
  const std::string module = isScript ? std::string(ast::defaultModuleName) : name;
  const std::string libraryName = isScript ? "lib" : name + "lib";
  const bool twoModules = settings.layout == Settings::Layout::TwoModules;
  const std::string imports = fmt::format("import {}\n{}", ast::differentiationModule,
                                          settings.math ? "import Glibc\n" : "");
  const std::string ownImports = imports + (settings.builtin ? "import Builtin\n" : "") +
                                 (twoModules ? "import " + libraryName + "\n" : "");
  Build build;
  if (settings.layout == Settings::Layout::OneFile) {
    build.sources = {{name + ".swift", ownImports + library + client}};
  } else {
    build.sources = {{libraryName + ".swift", imports + library},
                     {name + ".swift", ownImports + client}};
  }
  const syntax::Source& first = build.sources.front();
  const syntax::Source& last = build.sources.back();
  const auto add = [&](swift::Command words, const std::vector<syntax::Source>& inputs,
                       const std::string& as) {
    const swift::Command flags = flagsOf(settings);
    words.insert(words.end(), flags.begin(), flags.end());
    if (!isScript || as == libraryName) words.emplace_back("-parse-as-library");
    build.commands.push_back(swift::frontendCommand(words, inputs, as));
  };
  // The client is linked first. Of two copies of a symbol, the linker keeps the first.
  const auto object = [&](const std::string& stem) {
    return *build.objects.insert(build.objects.begin(), stem + ".o");
  };

  const std::string& exported = twoModules ? libraryName : module;
  const std::string binary = exported + ".swiftmodule";
  const bool moduleFirst = settings.skipBodies || settings.importing != Settings::Import::Binary;
  swift::Command emit{"-emit-module", "-o", binary};
  if (settings.skipBodies)
    emit.insert(emit.begin() + 1, "-experimental-skip-non-inlinable-function-bodies-without-types");
  if (settings.importing == Settings::Import::Interface) {
    const std::string interface = exported + ".swiftinterface";
    emit.insert(emit.end(), {"-emit-module-interface-path", interface});
    add(emit, {first}, exported);
    build.commands.push_back(swift::frontendCommand(
        {"-compile-module-from-interface", interface, "-o", binary}, {}, exported));
  } else if (settings.importing == Settings::Import::Merged) {
    const std::string part = emit.back() = exported + "-part.swiftmodule";
    emit.insert(emit.end(), {"-primary-file", first.name});
    add(emit, {}, exported);
    add({"-merge-modules", "-emit-module", part, "-o", binary}, {}, exported);
  } else if (moduleFirst) {
    add(emit, twoModules ? std::vector{first} : build.sources, exported);
  }
  if (settings.layout == Settings::Layout::OneFile) {
    add({"-c", "-o", object(name)}, {last}, module);
  } else if (settings.wholeModule) {
    add({"-c", "-o", object(name)}, build.sources, module);
  } else if (twoModules) {
    swift::Command words{"-c", "-o", object(libraryName)};
    if (!moduleFirst) words.insert(words.end(), {"-emit-module-path", binary});
    add(words, {first}, libraryName);
    add({"-c", "-o", object(name), "-I", "."}, {last}, module);
  } else {
    // In one order, as a driver gives them: what belongs to no file is emitted with the first.
    add({"-c", "-o", object(libraryName), "-primary-file", first.name}, {last}, module);
    add({"-c", "-o", object(name), first.name, "-primary-file", last.name}, {}, module);
  }
  return build;
}

Variant standalone(const ProgramCase& program, program::Style::Purpose purpose) {
  const std::string& expected = std::get<checks::RightAnswer>(program.answer()).output;
  program::Text text = print(program.tree(), {purpose});
  const bool runs = !text.probe.empty();
  if (runs && purpose == program::Style::Purpose::Differentiate) {
    text.probe.back() = ' ';
    text.probe += " // expected: " + expected;
  }
  Build build = buildOf(program.tree().settings, "main", text.library, text.client + text.probe);
  Variant variant{.check = checks::Check::Gradient,
                  .sources = std::move(build.sources),
                  .commands = std::move(build.commands)};
  if (!runs) return variant;
  swift::Command& link = variant.commands.emplace_back(swift::Command{"swiftc", "-o", "main"});
  link.insert(link.end(), build.objects.begin(), build.objects.end());
  variant.commands.push_back({"./main"});
  variant.expectedOutput = expected;
  return variant;
}

}  // namespace wrtcheck::harness
