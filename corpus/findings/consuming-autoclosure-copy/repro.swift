// swiftc -c repro.swift
// Expected: it compiles
// Actual: an assertion fails in createExplicitCopyValue

func exceedsOne(_ x: consuming Float, isEnabled: Bool) -> Bool {
  isEnabled && 1 < (copy x)
}
