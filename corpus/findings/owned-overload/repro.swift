// swiftc -c repro.swift
// Expected error: invalid redeclaration
// Actual: error: multiple definitions of symbol

func register(_ handlers: [(__owned String) -> Void]) {}
func register(_ handlers: [(consuming String) -> Void]) {}
