struct Vec2: Differentiable, AdditiveArithmetic {
  var x: Float
  var y: Float

  @differentiable(reverse)
  func dot(_ other: Vec2) -> Float { x * other.x + y * other.y }

  @differentiable(reverse, wrt: (self, factor))
  func scaled(by factor: Float) -> Vec2 { Vec2(x: x * factor, y: y * factor) }
}

@differentiable(reverse)
func squaredLength(_ v: Vec2) -> Float { v.dot(v) }

// A rectifier with a derivative of its own.
func rectify(_ x: Float) -> Float { x > 0 ? x : 0 }

@derivative(of: rectify)
func rectifyVJP(_ x: Float) -> (value: Float, pullback: (Float) -> Float) {
  (rectify(x), { seed in x > 0 ? seed : 0 })
}

protocol Layer: Differentiable {
  @differentiable(reverse)
  func apply(to input: Float) -> Float
}

struct Dense: Layer {
  var weight: Float
  var bias: Float
  @noDerivative var name: String = "dense"

  @differentiable(reverse)
  func apply(to input: Float) -> Float {
    let linear = weight * input + bias
    return rectify(linear)
  }
}

struct Stack<First: Layer, Second: Layer>: Layer {
  var first: First
  var second: Second

  @differentiable(reverse)
  func apply(to input: Float) -> Float { second.apply(to: first.apply(to: input)) }
}

@differentiable(reverse, wrt: model)
func squaredError<Model: Layer>(_ model: Model, input: Float, target: Float) -> Float {
  let error = model.apply(to: input) - target
  return error * error
}

func train(_ model: inout Dense, steps: Int) {
  for _ in 0..<steps {
    var step = gradient(at: model) { squaredError($0, input: 1, target: 2) }
    step.weight *= -0.1
    step.bias *= -0.1
    model.move(by: step)
  }
}

enum Shape {
  case circle
  case square
}

@differentiable(reverse, wrt: size)
func area(of shape: Shape, size: Double) -> Double {
  switch shape {
  case .circle: return 3.14159 * size * size
  case .square: return size * size
  }
}

@differentiable(reverse, wrt: base)
func power(_ base: Double, _ exponent: Int) -> Double {
  var result = 1.0
  var remaining = exponent
  while remaining > 0 {
    result = result * base
    remaining -= 1
  }
  return result
}

@differentiable(reverse)
func polynomial(_ x: Double) -> Double {
  if x < 0 {
    return power(x, 3) - 2 * x
  }
  return power(x, 2) + area(of: .square, size: x)
}

struct Spring: Differentiable {
  var stiffness: Double
  var rest: Double
}

extension Spring {
  @differentiable(reverse)
  func energy(at length: Double) -> Double {
    let stretch = length - rest
    return 0.5 * stiffness * stretch * stretch
  }

  func force(at length: Double) -> Double {
    -gradient(at: length) { energy(at: $0) }
  }
}

@differentiable(reverse)
func decay(_ state: inout Double, rate: Double) {
  state = state - rate * state
}

func slopes(_ f: @differentiable(reverse) (Double) -> Double, at points: [Double]) -> [Double] {
  points.map { gradient(at: $0, of: f) }
}

