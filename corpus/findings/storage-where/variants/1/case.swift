import _Differentiation
protocol P {
  subscript<T>(x: T) -> Float { @differentiable(reverse where T: Differentiable) get }
}
