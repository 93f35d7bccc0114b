// swiftc -c repro.swift
// Expected: it compiles
// Actual: 6.0.3 and 6.2.3 fail an assertion in verifyLexicalLowering; 6.3.1 has no assertions

protocol Container {
  associatedtype Storage
}

struct Wrapper<T: Container> {
  var storage: T.Storage
}

func use<T: Container>(_ wrapper: Wrapper<T>) where T.Storage == [Float] {}
