// swiftc repro.swift && ./repro
// Expected output: true
// Actual: 6.0.3 prints false

typealias Producer = (Float) throws -> sending Float

let name = _mangledTypeName(Producer.self)!
print(_typeByName(name) == Producer.self)
