import _Differentiation
print(gradient(at: Float(5), of: C(p: 2, q: 2).g))  // expected: 0.0
