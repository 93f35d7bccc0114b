// What a driver needs besides its probes. It builds values from numbers, calls the probes and turns
// their results into numbers; it decides nothing. numerics/session.cpp is the other end.
//
// Values are built from type metadata, so private fields and initializers are no obstacle.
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
@_silgen_name("dlsym") func cSymbol(_: Int, _: UnsafePointer<CChar>) -> Raw
@_silgen_name("swift_reflectionMirror_recursiveCount") func fieldCount(_: Any.Type) -> Int
@_silgen_name("swift_reflectionMirror_recursiveChildOffset")
func fieldOffset(_: Any.Type, _: Int) -> Int
@_silgen_name("swift_reflectionMirror_recursiveChildMetadata")
func fieldType(_: Any.Type, _: Int, _: Raw) -> Any.Type

typealias Raw = UnsafeMutableRawPointer

// Nothing is freed: a driver lives for a moment.
func allocate(_ size: Int) -> Raw {
  let memory = Raw.allocate(byteCount: size + 1, alignment: 64)
  memory.initializeMemory(as: UInt8.self, repeating: 0, count: size)
  return memory
}
func store<T>(_ value: T, _ place: Raw) { place.assumingMemoryBound(to: T.self).initialize(to: value) }

var input = allocate(0).assumingMemoryBound(to: Double.self)
var output = Raw.allocate(byteCount: 1 << 26, alignment: 8).assumingMemoryBound(to: Double.self)
var written = 0
func next() -> Double { input += 1; return input[-1] }
func nextInt() -> Int { Int(next()) }
func put(_ number: Double) { precondition(written < 1 << 23); output[written] = number; written += 1 }
func put(count: Int) { put(Double(count)) }
func put(text: String) { put(count: text.utf8.count); for byte in text.utf8 { put(count: Int(byte)) } }
func counted(_ body: () -> Void) {
  let start = written
  put(0)
  body()
  output[start] = Double(written - start - 1)
}
func times(_ count: Int, _ body: () -> Void) { var left = count; while left > 0 { body(); left -= 1 } }

protocol Container {
  static var element: Any.Type { get }
  static func build(_ element: Layout, _ place: Raw)
  static func write(_ element: Layout, _ place: Raw)
}
func elements<T>(_ layout: Layout) -> [T] {
  var all: [T] = []
  times(nextInt()) { all.append(layout.make().get()) }
  return all
}
func writeAll<T>(_ all: [T], _ layout: Layout) {
  put(count: all.count)
  for var each in all { withUnsafeMutablePointer(to: &each) { layout.write(Raw($0)) } }
}
extension Array: Container {
  static var element: Any.Type { Element.self }
  static func build(_ element: Layout, _ place: Raw) { store(elements(element) as Self, place) }
  static func write(_ element: Layout, _ place: Raw) { writeAll(place.load(as: Self.self), element) }
}
extension ContiguousArray: Container {
  static var element: Any.Type { Element.self }
  static func build(_ element: Layout, _ place: Raw) { store(Self(elements(element) as [Element]), place) }
  static func write(_ element: Layout, _ place: Raw) { writeAll(Array(place.load(as: Self.self)), element) }
}
extension ArraySlice: Container {
  static var element: Any.Type { Element.self }
  static func build(_ element: Layout, _ place: Raw) { store(Self(elements(element) as [Element]), place) }
  static func write(_ element: Layout, _ place: Raw) { writeAll(Array(place.load(as: Self.self)), element) }
}
extension Set: Container {
  static var element: Any.Type { Element.self }
  static func build(_ element: Layout, _ place: Raw) { store(Self(elements(element) as [Element]), place) }
  static func write(_ element: Layout, _ place: Raw) { writeAll(Array(place.load(as: Self.self)), element) }
}
extension Optional: Container {
  static var element: Any.Type { Wrapped.self }
  static func build(_ element: Layout, _ place: Raw) { store((elements(element) as [Wrapped]).first, place) }
  static func write(_ element: Layout, _ place: Raw) {
    if let value = place.load(as: Self.self) { writeAll([value], element) } else { put(0) }
  }
}
extension Dictionary: Container {
  static var element: Any.Type { Element.self }
  static func build(_ element: Layout, _ place: Raw) {
    var all = Self()
    for each in elements(element) as [Element] { all[each.key] = each.value }
    store(all, place)
  }
  static func write(_ element: Layout, _ place: Raw) {
    writeAll(place.load(as: Self.self).sorted { "\($0.key)" < "\($1.key)" }, element)
  }
}

// A function has the representation of a stored property only inside a struct.
struct PlainDouble { var function: (Double) -> Double = { $0 * $0 * 0.25 + $0 } }
struct PlainFloat { var function: (Float) -> Float = { $0 * $0 * 0.25 + $0 } }
struct SmoothDouble { var function: @differentiable(reverse) (Double) -> Double = { $0 * $0 * 0.25 + $0 } }
struct SmoothFloat { var function: @differentiable(reverse) (Float) -> Float = { $0 * $0 * 0.25 + $0 } }

var layouts: [ObjectIdentifier: Layout] = [:]
func layout(_ type: Any.Type) -> Layout { layouts[ObjectIdentifier(type)] ?? Layout(type) }

final class Layout {
  // As Shape::Kind.
  enum Kind: Int {
    case opaque, real, integer, boolean, string, structure, tuple, object, lanes, enumeration
    case optional, array, dictionary, function
  }
  struct Part { var name: String, layout: Layout, offset: Int }

  let type: Any.Type
  let metadata: Raw
  let size: Int
  var kind = Kind.opaque
  var parts: [Part] = []
  var build: (Raw) -> Void = { _ in }
  var write: (Raw) -> Void = { _ in }

  init(_ type: Any.Type) {
    self.type = type
    metadata = unsafeBitCast(type, to: Raw.self)
    size = (metadata - 8).load(as: Raw.self).load(fromByteOffset: 64, as: Int.self)
    layouts[ObjectIdentifier(type)] = self
    let form = metadata.load(as: Int.self)
    if type == Double.self {
      kind = .real
      build = { $0.storeBytes(of: next(), as: Double.self) }
      write = { put($0.load(as: Double.self)) }
    } else if type == Bool.self {
      kind = .boolean
      build = { store(next() != 0, $0) }
      write = { put($0.load(as: Bool.self) ? 1 : 0) }
    } else if type == String.self {
      kind = .string
      build = {
        var bytes: [UInt8] = []
        times(nextInt()) { bytes.append(UInt8(nextInt())) }
        store(String(decoding: bytes, as: UTF8.self), $0)
      }
      write = { put(text: $0.load(as: String.self)) }
    } else if type == Float.self {
      kind = .real
      build = { $0.storeBytes(of: Float(next()), as: Float.self) }
      write = { put(Double($0.load(as: Float.self))) }
    } else if size != 8, let real = type as? any BinaryFloatingPoint.Type {
      become(real: real)
    } else if let integer = type as? any FixedWidthInteger.Type {
      become(integer: integer)
    } else if let vector = type as? any SIMD.Type {
      become(vector: vector)
    } else if let container = type as? any Container.Type {
      let element = layout(container.element)
      kind = form == 0x202 ? .optional : "\(type)".hasPrefix("Dictionary<") ? .dictionary : .array
      parts = [Part(name: "", layout: element, offset: 0)]
      build = { container.build(element, $0) }
      write = { container.write(element, $0) }
    } else if form == 0x201 {
      becomeEnumeration()
    } else if form == 0x302 {
      become(like: PlainDouble()); become(like: PlainFloat())
      become(like: SmoothDouble()); become(like: SmoothFloat())
    } else if form == 0 || form == 0x200 || form == 0x301, layouts.count < 10_000 {
      becomeAggregate(form == 0 ? .object : form == 0x200 ? .structure : .tuple)
    }
  }

  func become<T: BinaryFloatingPoint>(real: T.Type) {
    kind = .real
    build = { store(T(next()), $0) }
    write = { put(Double($0.load(as: T.self))) }
  }
  func become<T: FixedWidthInteger>(integer: T.Type) {
    kind = .integer
    build = { store(T(clamping: nextInt()), $0) }
    write = { put(Double($0.load(as: T.self))) }
  }
  func become<T: SIMD>(vector: T.Type) {
    let lane = layout(T.Scalar.self)
    times(T.scalarCount) { parts.append(Part(name: "", layout: lane, offset: parts.count * lane.size)) }
    useParts(.lanes)
  }
  func become<T>(like holder: T) {
    if fieldType(T.self, 0, allocate(32)) != type { return }
    kind = .function
    build = { store(holder, $0) }
  }
  func useParts(_ kind: Kind) {
    self.kind = kind
    let all = parts
    build = { var i = 0; while i < all.count { all[i].layout.build($0 + all[i].offset); i += 1 } }
    write = { var i = 0; while i < all.count { all[i].layout.write($0 + all[i].offset); i += 1 } }
  }

  func becomeAggregate(_ kind: Kind) {
    var end = 16
    for index in 0..<fieldCount(type) {
      let about = allocate(32)
      let field = layout(fieldType(type, index, about))
      let offset = fieldOffset(type, index)
      let name = about.load(as: UnsafePointer<CChar>?.self).map { String(cString: $0) } ?? ""
      end = max(end, offset + field.size)
      // A weak reference stays zero, which is nil.
      if about.load(fromByteOffset: 16, as: Bool.self) || kind == .tuple {
        parts.append(Part(name: name, layout: field, offset: offset))
      }
    }
    if kind == .structure && parts.isEmpty && size > 0 { return }
    useParts(kind)
    if kind != .object { return }
    typealias Allocator = @convention(c) (Raw, Int, Int) -> Raw
    let allocator = unsafeBitCast(cSymbol(0, "swift_allocObject"), to: Allocator.self)
    let (fill, read, metadata, size) = (build, write, metadata, end)
    build = {
      let object = allocator(metadata, size, 63)
      (object + 16).initializeMemory(as: UInt8.self, repeating: 0, count: size - 16)
      fill(object)
      store(object, $0)
    }
    write = { read($0.load(as: Raw.self)) }
  }

  // The layouts are those of docs/ABI/TypeMetadata.rst in Swift's repository.
  func becomeEnumeration() {
    func follow(_ place: Raw) -> Raw? {
      place.load(as: Int32.self) == 0 ? nil : place + Int(place.load(as: Int32.self))
    }
    let descriptor = metadata.load(fromByteOffset: 8, as: Raw.self)
    guard let cases = follow(descriptor + 16) else { return }
    for index in 0..<Int(cases.load(fromByteOffset: 12, as: Int32.self)) {
      let record = cases + 16 + 12 * index
      var payload: Any.Type? = Void.self
      if let name = follow(record + 4)?.assumingMemoryBound(to: UInt8.self) {
        var length = 0
        while name[length] != 0 { length += name[length] < 0x18 ? 5 : name[length] < 0x20 ? 9 : 1 }
        let isBoxed = record.load(as: Int32.self) & 1 != 0
        payload = isBoxed ? nil : _getTypeByMangledNameInContext(
          name, UInt(length), genericContext: descriptor, genericArguments: metadata + 16)
      }
      let name = follow(record + 8).map { String(cString: $0.assumingMemoryBound(to: CChar.self)) }
      parts.append(Part(name: name ?? "", layout: layout(payload ?? Any.self), offset: 0))
    }
    let (all, metadata, witnesses) = (parts, metadata, (metadata - 8).load(as: Raw.self))
    let tagOf = (witnesses + 88).load(as: (@convention(c) (Raw, Raw) -> Int32).self)
    let project = (witnesses + 96).load(as: (@convention(c) (Raw, Raw) -> Void).self)
    let inject = (witnesses + 104).load(as: (@convention(c) (Raw, Int32, Raw) -> Void).self)
    kind = .enumeration
    build = { let tag = nextInt(); all[tag].layout.build($0); inject($0, Int32(tag), metadata) }
    write = {
      let tag = tagOf($0, metadata)
      put(Double(tag))
      project($0, metadata)
      all[Int(tag)].layout.write($0)
      inject($0, tag, metadata)
    }
  }

  func make() -> Wrtcheck.Cell {
    let place = allocate(size)
    build(place)
    return Wrtcheck.Cell(type: type, place: place)
  }

  // Its position among those that are `seen`, and its description if it is new.
  func describe(_ seen: inout [Layout]) {
    if let index = seen.firstIndex(where: { $0 === self }) { return put(count: index) }
    put(count: seen.count)
    seen.append(self)
    put(count: kind.rawValue); put(text: _typeName(type)); put(count: size); put(count: parts.count)
    for part in parts { put(text: part.name); part.layout.describe(&seen) }
  }
}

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
