import _Differentiation
public func f(_ x: Float?, _ y: @escaping @differentiable(reverse) (Float, Float) -> Float) -> Float { [x!].differentiableReduce(Float(2), y) }
