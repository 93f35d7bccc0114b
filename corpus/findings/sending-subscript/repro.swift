// swiftc -emit-sil repro.swift
// Expected: it compiles
// Actual: 6.0.3 fails the assertion "Only valid when sending is enabled"

class Table {
  subscript(key: sending String) -> Float {
    1
  }
}
