import _Differentiation
func g(_ x: Float) -> Float {
  var y = x
  var z = 3; while z > 0 { z -= 1; func f(_ a: Float) -> Float { if z < 0 {}; return 2 }; y += f(x) }
  return y
}
print(gradient(at: Float(2), of: g))  // expected: 1.0
