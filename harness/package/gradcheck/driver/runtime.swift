// What a driver needs besides its probes and layout.swift. It calls the probes as it is asked to, and
// decides nothing. numerics/session.cpp is the other end.
@_exported import _Differentiation

// Importing Glibc would take longer than compiling all the rest.
@_silgen_name("fork") func cFork() -> Int32
@_silgen_name("waitpid") func cWait(_: Int32, _: UnsafeMutablePointer<Int32>, _: Int32) -> Int32
@_silgen_name("_exit") func cExit(_: Int32) -> Never
@_silgen_name("read") func cRead(_: Int32, _: Raw, _: Int) -> Int
@_silgen_name("write") func cWrite(_: Int32, _: Raw, _: Int) -> Int
@_silgen_name("creat") func cCreate(_: UnsafePointer<CChar>, _: Int32) -> Int32
@_silgen_name("dup") func cDup(_: Int32) -> Int32
@_silgen_name("dup2") func cDup2(_: Int32, _: Int32) -> Int32
@_silgen_name("mmap") func cMap(_: Int, _: Int, _: Int32, _: Int32, _: Int32, _: Int) -> Raw
@_silgen_name("setitimer") func cTimer(_: Int32, _: Raw, _: Int) -> Int32

final class Probe {
  var inputs: [Layout] = [], positions: [Int] = []
  var wrt: [Wrtcheck.Space] = [], results: [Wrtcheck.Space] = []
  var function: Wrtcheck.Map = { $0 }
  var derivatives: [Int: Wrtcheck.Derivative] = [:]  // By Route.
}
var probes: [Int: Probe] = [:]
// What declares a probe. It runs only if the probe is asked for.
var offers: [Int: [() -> Void]] = [:]
func probe(_ id: Int) -> Probe? {
  for declare in offers.removeValue(forKey: id) ?? [] { declare() }
  return probes[id]
}

// The cuts that keep the values of an earlier call.
var heldSites: [Int] = [], passedSites: [Int] = []
var tape: [Int: [Wrtcheck.Cell]] = [:], isReplaying = false
// The calls of hand-written derivatives, and what their pullbacks are made to return.
var isTracing = false, callsToIgnore = 0, depth = 0, calls = 0
var replacements: [UnsafeMutablePointer<Double>] = []
// Shared with the process that outlives a trap: the request, and whether it has entered a rule.
let shared = cMap(0, 16, 3, 0x21, -1, 0).assumingMemoryBound(to: Int.self)

func hold<T>(_ value: T, _ site: Int) -> T {
  if !passedSites.contains(site) { passedSites.append(site) }
  if !heldSites.contains(site) { return value }
  if !isReplaying { tape[site, default: []].insert(Wrtcheck.Cell(value), at: 0); return value }
  guard let cell = tape[site]?.popLast(), cell.type == T.self else { return value }
  return cell.get()
}

func writeCells(_ cells: [Wrtcheck.Cell]) { for cell in cells { layout(cell.type).write(cell.place) } }

// Reports a call of a rule's pullback, and gives the cells that it is to return.
func intercept(_ call: Int, _ seeds: [Wrtcheck.Cell], _ results: () -> [Wrtcheck.Cell]) -> [Wrtcheck.Cell] {
  let actual = results()
  put(2); put(count: call); counted { writeCells(seeds) }; counted { writeCells(actual) }
  guard let replacement = replacements.popLast() else { return actual }
  let resume = input
  input = replacement
  defer { input = resume }
  return actual.map { layout($0.type).make() }
}

func answer(_ operation: Int, _ probe: Probe) {
  if operation == 0 {
    var seen: [Layout] = []
    put(count: probe.inputs.count)
    for each in probe.inputs { each.describe(&seen) }
    for each in probe.wrt { each.tangent.describe(&seen) }
    for each in probe.results { each.value.describe(&seen); each.tangent.describe(&seen) }
    return
  }
  heldSites = []; passedSites = []; tape = [:]; isReplaying = false
  times(nextInt()) { heldSites.append(nextInt()) }
  if operation == 3 {
    let arguments = probe.inputs.map { $0.make() }
    for i in 0..<probe.wrt.count { probe.wrt[i].move(arguments[probe.positions[i]]) }
    return writeCells(arguments)
  }
  if operation == 4 { return writeCells(probe.wrt.map { $0.double() }) }
  if operation == 1 {
    if !heldSites.isEmpty {
      let start = input
      _ = probe.function(probe.inputs.map { $0.make() })
      (input, isReplaying) = (start, true)
    }
    let arguments = probe.inputs.map { $0.make() }
    let (moved, count) = (nextInt(), probe.wrt.count)
    if moved >= 0 && moved < count { probe.wrt[moved].move(arguments[probe.positions[moved]]) }
    let results = probe.function(arguments)
    if moved >= count { probe.results[moved - count].move(results[moved - count]) }
    writeCells(results)
    for site in passedSites { put(count: site) }
    return
  }
  let arguments = probe.inputs.map { $0.make() }
  let route = nextInt()
  var seeds: [[Wrtcheck.Cell]] = []
  times(nextInt()) { seeds.append((route == 2 ? probe.wrt : probe.results).map { $0.tangent.make() }) }
  isTracing = next() != 0; callsToIgnore = nextInt(); depth = 0; calls = 0; replacements = []
  times(nextInt()) { let length = nextInt(); replacements.insert(input, at: 0); input += length }
  let (values, linearMap) = probe.derivatives[route]!(arguments)
  put(3); writeCells(values)
  for seed in seeds { let tangents = linearMap(seed); put(4); writeCells(tangents) }
  isTracing = false
}

func send(_ descriptor: Int32) {
  var sent = 0
  while sent < written * 8 {
    let count = cWrite(descriptor, Raw(output) + sent, written * 8 - sent)
    if count <= 0 { cExit(1) }
    sent += count
  }
  written = 0
}

public enum Wrtcheck {
  public typealias Map = ([Cell]) -> [Cell]
  public typealias Derivative = ([Cell]) -> ([Cell], Map)

  public struct Cell {
    let type: Any.Type, place: Raw
    init(type: Any.Type, place: Raw) { self.type = type; self.place = place }
    public init<T>(_ value: T) {
      self.init(type: T.self, place: allocate(MemoryLayout<T>.size))
      store(value, place)
    }
    public func get<T>() -> T { place.assumingMemoryBound(to: T.self).pointee }
  }

  public struct Space {
    let value: Layout, tangent: Layout, move: (Cell) -> Void, double: () -> Cell
    public init<T: Differentiable>(_: T.Type) {
      let tangent = layout(T.TangentVector.self)
      (value, self.tangent) = (layout(T.self), tangent)
      move = { $0.place.assumingMemoryBound(to: T.self).pointee.move(by: tangent.make().get()) }
      double = { let each: T.TangentVector = tangent.make().get(); return Cell(each + .zero + each) }
    }
  }

  public static func offer(_ id: Int, _ declare: @escaping () -> Void) { offers[id, default: []].append(declare) }
  public static func declare(_ id: Int) { probes[id] = Probe() }
  public static func declare(
    _ id: Int, _ inputs: [Any.Type], _ positions: [Int], _ wrt: [Space], _ results: [Space],
    _ function: @escaping Map
  ) {
    let probe = Probe()
    (probe.inputs, probe.positions, probe.wrt) = (inputs.map(layout), positions, wrt)
    (probe.results, probe.function) = (results, function)
    probes[id] = probe
  }
  public static func derive(_ id: Int, _ route: Int, _ derivative: @escaping Derivative) {
    probes[id]?.derivatives[route] = derivative
  }

  // Gives the number of the call, or -1 if it is not traced.
  public static func enter(_ rule: Int, _ arguments: () -> [Cell]) -> Int {
    shared[1] = 1
    if !isTracing { return -1 }
    if callsToIgnore > 0 { callsToIgnore -= 1; depth -= 1 }
    depth += 1
    if depth != 1 { return -1 }
    let cells = arguments()
    put(1); put(count: rule); put(count: cells.count)
    for cell in cells { put(text: _typeName(cell.type)) }
    counted { writeCells(cells) }
    calls += 1
    return calls - 1
  }
  public static func leave() { depth = max(depth - 1, 0) }

  // `v` is a seed by value, and `i` one that is `inout`.
  public static func v<A, R>(_ call: Int, _ pullback: @escaping (A) -> R) -> (A) -> R {
    if call < 0 { return pullback }
    return { a in intercept(call, [Cell(a)]) { [Cell(pullback(a))] }[0].get() }
  }
  public static func vv<A, B, R>(_ call: Int, _ pullback: @escaping (A, B) -> R) -> (A, B) -> R {
    if call < 0 { return pullback }
    return { a, b in intercept(call, [Cell(a), Cell(b)]) { [Cell(pullback(a, b))] }[0].get() }
  }
  public static func i<A, R>(_ call: Int, _ pullback: @escaping (inout A) -> R) -> (inout A) -> R {
    if call < 0 { return pullback }
    return { a in
      let cells = intercept(call, [Cell(a)]) { [Cell(pullback(&a)), Cell(a)] }
      a = cells[1].get()
      return cells[0].get()
    }
  }
  public static func vi<A, B, R>(_ call: Int, _ pullback: @escaping (A, inout B) -> R) -> (A, inout B) -> R {
    if call < 0 { return pullback }
    return { a, b in
      let cells = intercept(call, [Cell(a), Cell(b)]) { [Cell(pullback(a, &b)), Cell(b)] }
      b = cells[1].get()
      return cells[0].get()
    }
  }

  // Answers the requests on standard input. A child process does the work, and is replaced whenever
  // it traps or runs out of time.
  public static func serve() {
    let results = cDup(1)
    _ = cDup2(cCreate("/dev/null", 0), 1)
    let header = allocate(8)
    _ = cRead(0, header, 8)
    let size = Int(header.load(as: Double.self)) * 8
    let buffer = allocate(size)
    var got = 0
    while got < size { let count = cRead(0, buffer + got, size - got); if count <= 0 { cExit(1) }; got += count }
    input = buffer.assumingMemoryBound(to: Double.self)
    let (seconds, timer) = (next(), allocate(32))
    var timeoutsLeft = nextInt()
    var requests: [UnsafeMutablePointer<Double>] = []
    times(nextInt()) { let length = nextInt(); requests.append(input); input += length }
    // Once it has been described, a probe is safe to declare before the fork.
    if let first = requests.first, first[0] != 0 { _ = probe(Int(first[1])) }
    func setTimer(_ which: Int32, _ seconds: Double) {
      store((Int(seconds), Int(seconds * 1e6) % 1_000_000), timer + 16)
      _ = cTimer(which, timer, 0)
    }
    while shared[0] < requests.count && timeoutsLeft > 0 {
      let child = cFork()
      if child < 0 { cExit(1) }
      if child == 0 {
        while shared[0] < requests.count {
          (input, shared[1]) = (requests[shared[0]], 0)
          // CPU time, and real time for code that waits for ever.
          setTimer(2, seconds); setTimer(0, 3 + 10 * seconds)
          let operation = nextInt()
          counted { if let probe = probe(nextInt()) { put(0); answer(operation, probe) } else { put(1) } }
          setTimer(2, 0); setTimer(0, 0)
          send(results)
          shared[0] += 1
        }
        cExit(0)
      }
      var status: Int32 = 0
      _ = cWait(child, &status, 0)
      if shared[0] == requests.count { break }
      let isLate = status & 127 == 27 || status & 127 == 14
      if isLate { timeoutsLeft -= status & 127 == 14 ? 10 : 1 }
      counted { put(isLate ? 2 : shared[1] == 0 ? 3 : 4) }
      send(results)
      shared[0] += 1
    }
    cExit(0)
  }
}

// These stand in for the cuts of user code: `withoutDerivative` and `@noDerivative`.
@_semantics("autodiff.nonvarying") @inline(never)
public func wrtcheckCut<T>(_ site: Int, at value: T) -> T { hold(value, site) }
@_semantics("autodiff.nonvarying") @inline(never)
public func wrtcheckCut<T, R>(_ site: Int, at value: T, in body: (T) -> R) -> R { body(hold(value, site)) }

// The differential operators take three arguments and one result; pairs carry more.
public struct WrtcheckPair<A, B> {
  public var first: A, second: B
  public init(_ first: A, _ second: B) { self.first = first; self.second = second }
}
extension WrtcheckPair: Equatable where A: Equatable, B: Equatable {}
extension WrtcheckPair: AdditiveArithmetic where A: AdditiveArithmetic, B: AdditiveArithmetic {
  public static var zero: Self { Self(.zero, .zero) }
  public static func + (x: Self, y: Self) -> Self { Self(x.first + y.first, x.second + y.second) }
  public static func - (x: Self, y: Self) -> Self { Self(x.first - y.first, x.second - y.second) }
}
extension WrtcheckPair: Differentiable where A: Differentiable, B: Differentiable {
  public typealias TangentVector = WrtcheckPair<A.TangentVector, B.TangentVector>
  public mutating func move(by offset: TangentVector) { first.move(by: offset.first); second.move(by: offset.second) }
}
public func wrtcheckPair<A, B>(_ a: A, _ b: B) -> WrtcheckPair<A, B> { WrtcheckPair(a, b) }
public func wrtcheckFirst<A, B>(_ pair: WrtcheckPair<A, B>) -> A { pair.first }
public func wrtcheckSecond<A, B>(_ pair: WrtcheckPair<A, B>) -> B { pair.second }
@derivative(of: wrtcheckPair)
public func wrtcheckPairDerivative<A: Differentiable, B: Differentiable>(_ a: A, _ b: B)
  -> (value: WrtcheckPair<A, B>, pullback: (WrtcheckPair<A, B>.TangentVector) -> (A.TangentVector, B.TangentVector))
{ (WrtcheckPair(a, b), { ($0.first, $0.second) }) }
@derivative(of: wrtcheckFirst)
public func wrtcheckFirstDerivative<A: Differentiable, B: Differentiable>(_ pair: WrtcheckPair<A, B>)
  -> (value: A, pullback: (A.TangentVector) -> WrtcheckPair<A, B>.TangentVector)
{ (pair.first, { WrtcheckPair($0, .zero) }) }
@derivative(of: wrtcheckSecond)
public func wrtcheckSecondDerivative<A: Differentiable, B: Differentiable>(_ pair: WrtcheckPair<A, B>)
  -> (value: B, pullback: (B.TangentVector) -> WrtcheckPair<A, B>.TangentVector)
{ (pair.second, { WrtcheckPair(.zero, $0) }) }
