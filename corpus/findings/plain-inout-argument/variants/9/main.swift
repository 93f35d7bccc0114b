import _Differentiation
@differentiable(reverse) func h(_ x: Float) -> Float {
  var y = x
  var z = 2; repeat { z -= 1; func g(_ a: Float) -> Float { func f() { if 0 < z {} }; return 2 }; y += g(x) } while z > 0
  return y
}
