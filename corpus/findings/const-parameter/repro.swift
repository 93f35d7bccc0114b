// swiftc -c -g -Xfrontend -enable-round-trip-debug-types repro.swift
// Expected: it compiles
// Actual: the compiler aborts with "Failed to reconstruct type"

func register(_ handlers: [(_: _const Int) -> Void]) {}
