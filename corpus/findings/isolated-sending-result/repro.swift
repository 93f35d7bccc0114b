// swiftc -c repro.swift
// Expected: it compiles
// Actual: 6.0.3 aborts with "Can't demangle"

func schedule(_ work: @MainActor () -> sending Float) {}
