import _Differentiation
@differentiable(reverse) func f(_ x: Float??) -> Float?? {
  guard let y = x else { return x }
  guard let z = y else { return Optional<Float?>.some(nil) }
  return x
}
