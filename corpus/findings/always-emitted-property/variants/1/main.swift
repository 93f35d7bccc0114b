import _Differentiation
extension Float { @_alwaysEmitIntoClient public var f: Float { 2 } }
extension Float { @derivative(of: f) @_alwaysEmitIntoClient public func vjp1() -> (value: Float, pullback: (Float) -> Float) { (self.f, { seed1 in .zero }) } }
