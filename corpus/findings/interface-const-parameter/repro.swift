// swiftc -emit-module -emit-module-interface -enable-library-evolution -swift-version 5 -module-name lib repro.swift && swift-frontend -typecheck-module-from-interface lib.swiftinterface -module-name lib
// Expected: the interface compiles
// Actual: error: expected ':' following argument label and parameter name

public func register(_ handler: (_: _const Int) -> Void) {}
