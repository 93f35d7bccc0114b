import _Differentiation
func stub<R>() -> R { fatalError() }
@differentiable(reverse, wrt: z)
public func f(y x: inout Int, z: Float) -> (Double) -> Double { return stub() }
