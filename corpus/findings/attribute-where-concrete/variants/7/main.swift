import _Differentiation
@differentiable(reverse where T == Float) func f<T>(_ x: T) -> Float { 2 }
@differentiable(reverse where T == Float) func g<T>(_ x: T) -> Float {
  var y: Float = 2
  y += f(x)
  return 2
}
