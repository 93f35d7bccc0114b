// swiftc -c repro.swift
// Expected error: invalid redeclaration
// Actual: error: multiple definitions of symbol

func greet(_ name: __owned String) {}
func greet(_ name: consuming String) {}
