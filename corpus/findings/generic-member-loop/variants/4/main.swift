import _Differentiation
extension Array<[Float]> {
  init<T: Differentiable>(f x: [[[T]]], _ y: T?) {
    let a = x[0][1].differentiableMap({ (z: T) -> Float in 2 })
    _ = y!
    self = [a, a]
  }
}
print(gradient(at: Float(4), of: { (x: Float) -> Float in [[Float]](f: [[[x], [6, 2]]] as [[[Float]]], 2 as Float?)[1][1] }))  // expected: 0.0
