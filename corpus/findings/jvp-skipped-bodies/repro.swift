import _Differentiation
public func stub<R>() -> R { fatalError() }
public func f(x: inout Float) {}
@derivative(of: f)
public func g(x: inout Float) -> (value: Void, differential: (inout Float) -> Void) { return stub() }
