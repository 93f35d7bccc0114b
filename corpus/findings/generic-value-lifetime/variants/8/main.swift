import _Differentiation
@differentiable(reverse) func f(_ x: [Float], _ y: @escaping @differentiable(reverse) (Float) -> Float) -> Float {
  for z in 0..<1 { _ = x.differentiableMap(y) }
  return 2
}
