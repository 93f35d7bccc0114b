import _Differentiation
func f(_ x: [Float]??) -> Float { var y = x; return y!![0] }
do {
  let d = gradient(at: Optional<[Float]?>.some([2]), of: f)
  print(((d.value ?? .zero).value ?? .zero)[0])
}  // expected: 1.0
