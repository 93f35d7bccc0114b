"""Plants faults in a copy of the Swift compiler on PATH, and counts those that campaigns catch.

A fault is one call, inside the pullback generator or the activity analysis, that is not made any
more, as after a careless patch. It takes an x86-64 swift-frontend with symbols, such as swift.org's.
Only faults with even numbers are planted, so that the others can test what was tuned on these.
"""
import argparse
import json
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile

CALLERS = re.compile(r"swift::(autodiff::PullbackCloner::Implementation|DifferentiableActivityInfo)::\w+$")
CALLEES = re.compile(
    r"::(addAdjointValue|setAdjointValue|emitInPlaceAdd|emitZeroIntoBuffer"
    r"|accumulateAdjoint\w*ForOptional\w*|accumulateArrayLiteral\w+|setVariedAndPropagateToUsers"
    r"|propagateVariedInwardsThroughProjections|setUsefulAndPropagateToOperands"
    r"|propagateUsefulThroughAddress)$")
FUNCTIONS = re.compile(
    r"^(\w{16}) (\w{16}) [tTW] (swift::(?:autodiff|DifferentiableActivityInfo)::[\w:]+)\(", re.M)
KNOWN = pathlib.Path(__file__).resolve().parents[2] / "corpus/findings"
CALL = 0xE8
NOP = bytes.fromhex("0f1f440000")  # As long as a call.


def output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def faults_of(frontend, image):
    """Each as its offset in the file and its description."""
    text = re.search(r"\.text\s+PROGBITS\s+(\w+) (\w+)", output("readelf", "-SW", frontend))
    shift = int(text[2], 16) - int(text[1], 16) if text else 0
    functions = {int(start, 16): (int(size, 16), name)
                 for start, size, name in FUNCTIONS.findall(output("nm", "-CS", frontend))}
    for start, (size, caller) in sorted(functions.items()):
        for at in range(start, start + size - 4) if CALLERS.match(caller) else ():
            place = at + shift
            target = at + len(NOP) + int.from_bytes(image[place + 1:place + 5], "little", signed=True)
            if image[place] == CALL and target in functions and CALLEES.search(functions[target][1]):
                yield place, f"{caller.split('::')[-1]} forgets {functions[target][1].split('::')[-1]}"


def copy_toolchain(frontend, work):
    """Links to all but the frontend."""
    folder = work / "usr/bin"
    folder.mkdir(parents=True)
    for source, copy in ((frontend.parent.parent, folder.parent), (frontend.parent, folder)):
        for entry in source.iterdir():
            if entry not in (frontend.parent, frontend):
                (copy / entry.name).symlink_to(entry)
    return pathlib.Path(shutil.copy(frontend, folder))


def patch(frontend, place, code):
    with open(frontend, "r+b") as file:
        file.seek(place)
        file.write(code)


def campaign(options, out, *more):
    """The number of the first case of each new finding, by its id."""
    result = subprocess.run(
        [options.wrtcheck, "run", "--checks", "gradient", "--timeout", "60s", "--seed",
         str(options.seed), "--jobs", str(options.jobs), "--known", KNOWN, "--out", out, *more,
         *(["--feedback"] if options.feedback else [])],
        capture_output=True, text=True, errors="replace")
    if result.returncode > 1:
        sys.exit(f"a campaign has ended with status {result.returncode}: {result.stderr}")
    findings = json.loads((out / "summary.json").read_text())["findings"]
    return {each["id"]: json.loads((out / "findings" / each["id"] / "variants/1/variant.json").read_text()).get("case")
            for each in findings if not each["known"]}


def first_catch(options, out, usual, *more):
    """After how many cases a finding came that the stock compiler does not give, or None."""
    for cases in sorted({min(step, options.cases) for step in (20, 60, 200, 600, options.cases)}):
        found = campaign(options, out, "--no-reduce", "--cases", str(cases), *more)
        numbers = [number for id, number in found.items() if id not in usual]
        if numbers:
            return min(numbers) + 1
    return None


def failing(options, findings, frontend):
    """Those of the stored findings that are new on this compiler."""
    result = subprocess.run(
        [options.wrtcheck, "attribute", "--known", KNOWN, "--toolchain", frontend.parent, *findings],
        capture_output=True, text=True, errors="replace")
    return {each for each in findings if re.search(rf"^{each.name}/variants/\d+: NEW", result.stdout, re.M)}


def run_together(options, out, stock, mutant, faults):
    """One long campaign on all the faults. A fault is caught if a finding fails with it alone."""
    image = stock.read_bytes()
    for place, _ in faults.values():
        patch(mutant, place, NOP)
    found = campaign(options, out, "--time", options.time, "--toolchain", mutant.parent)
    summary = json.loads((out / "summary.json").read_text())
    print(f"{summary['cases']} cases in {summary['cpu_seconds']:.0f} CPU-seconds.",
          output(options.wrtcheck, "coverage", out).splitlines()[-1], flush=True)
    findings = {out / "findings" / id for id in found}
    findings -= failing(options, findings, stock)
    shutil.copy(stock, mutant)
    caught = 0
    for number, (place, description) in faults.items():
        patch(mutant, place, NOP)
        own = failing(options, findings, mutant)
        patch(mutant, place, image[place:place + len(NOP)])
        findings -= own
        caught += bool(own)
        print(f"{number:3}  {'caught' if own else 'not caught':30}  {description}", flush=True)
    print(f"{caught} of {len(faults)} faults are caught in {options.time}, all planted at once.")


def main():
    parser = argparse.ArgumentParser(prog="./dev bench mutants", description=__doc__)
    parser.add_argument("--wrtcheck", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--cases", type=int, default=200, help="programs for each fault (default: 200)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--faults", type=int, nargs="+", help="even numbers (default: all)")
    parser.add_argument("--baseline", action="store_true",
                        help="try the faults that the known list misses against the stock compiler")
    parser.add_argument("--feedback", action="store_true", help="for the campaigns")
    parser.add_argument("--time", help="in place of --cases: plant the faults at once, and run for this long")
    options = parser.parse_args()
    stock = pathlib.Path(shutil.which("swift-frontend") or sys.exit("no swift-frontend on PATH")).resolve()
    image = stock.read_bytes()
    faults = dict(list(enumerate(faults_of(stock, image)))[::2])
    if not faults:
        sys.exit(f"{stock} has no symbols of differentiation, or is not for x86-64")
    chosen = options.faults or list(faults)
    if not set(chosen) <= set(faults):
        parser.error(f"--faults: choose even numbers up to {max(faults)}")

    caught = by_baseline = 0
    with tempfile.TemporaryDirectory() as name:
        work = pathlib.Path(name)
        mutant = copy_toolchain(stock, work)
        if options.time:
            return run_together(options, work / "all", stock, mutant, {each: faults[each] for each in chosen})
        usual = campaign(options, work / "stock", "--no-reduce", "--cases", str(options.cases), "--toolchain", stock.parent)
        print(f"The stock compiler gives {len(usual)} new findings in {options.cases} programs.", flush=True)
        for number in chosen:
            place, description = faults[number]
            patch(mutant, place, NOP)
            after = first_catch(options, work / str(number), usual, "--toolchain", mutant.parent)
            verdict = f"caught after {after}" if after else "not caught"
            caught += after is not None
            if options.baseline and not after:
                after = first_catch(options, work / f"{number}-baseline", {}, "--toolchain", mutant.parent,
                                    "--baseline", stock.parent)
                verdict = f"by --baseline only, after {after}" if after else "changes no outcome"
                by_baseline += after is not None
            patch(mutant, place, image[place:place + len(NOP)])
            print(f"{number:3}  {verdict:30}  {description}", flush=True)
    print(f"{caught} of {len(chosen)} faults are caught with the known list"
          + (f", and {by_baseline} more with --baseline." if options.baseline else "."))


main()
