import _Differentiation
protocol P {
  @differentiable(reverse where T: Equatable)
  subscript<T>(x: T) -> Float { get }
}
