import _Differentiation
@_alwaysEmitIntoClient public func h(_ x: Float) -> Float { 2 }
@derivative(of: h) @_alwaysEmitIntoClient
public func vjp(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { (h(x), { _ in .zero }) }
extension Float { @_alwaysEmitIntoClient public var f: Float { h(self) } }
