// swiftc repro.swift && ./repro
// Expected output: true
// Actual: 6.0.3 prints false

typealias Action = @isolated(any) (Float) -> Float

let name = _mangledTypeName(Action.self)!
print(_typeByName(name) == Action.self)
