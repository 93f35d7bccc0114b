// swiftc -c repro.swift
// Expected: it compiles
// Actual: 6.3.1 crashes while it lowers the type of the parameter

func register<T>(_ makers: [@convention(thin) (Float) -> T]) {}
