// swiftc -c repro.swift
// Expected: it compiles
// Actual: error: copy of noncopyable typed value. This is a compiler bug

func ignore(_ pair: borrowing ([Float], Float)) {}
