// swiftc -emit-module -emit-module-interface -enable-library-evolution -swift-version 5 -module-name lib repro.swift && swift-frontend -typecheck-module-from-interface lib.swiftinterface -module-name lib
// Expected: the interface compiles
// Actual: 6.0.3 says that 'inout' may only be used on parameters

import _Differentiation

public typealias Step = @differentiable(reverse) (Float, inout @noDerivative Float) -> Float
