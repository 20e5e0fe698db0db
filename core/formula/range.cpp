#include "formula/range.hpp"

#include "formula/instruction.hpp"

namespace plab {

Span rangeOf(Expr expression, std::span<const Span> inputs) {
  std::unordered_map<int, Interval> ranges;
  const auto ofInputs = [&](Interval numbers) {
    if (numbers.high >= static_cast<double>(inputs.size())) return Interval::everything();
    Interval hull(infinity, -infinity);
    for (auto i = static_cast<std::size_t>(numbers.low);
         i <= static_cast<std::size_t>(numbers.high); ++i)
      hull = {std::min(hull.low, inputs[i][0]), std::max(hull.high, inputs[i][1])};
    return hull;
  };
  for (const Expr& x : expression.graph->reachable({&expression, 1})) {
    const Node node = x.node();
    Interval range = Interval::everything();
    if (node.op == Op::Constant) {
      range = node.value;
    } else if (node.op == Op::Input || node.op == Op::Gather) {
      range = ofInputs(node.op == Op::Input ? node.value : ranges[node.left]);
    } else if (x.isData() && x.isPerRow() && node.op != Op::Pair) {
      const Vector& values = x.graph->valuesOf(x);
      if (values.size() > 0 && !values.hasNaN()) range = {values.minCoeff(), values.maxCoeff()};
    } else {
      const Instruction step = instructionFor(x);
      execute<Interval, 1>(step, &ranges[step.left], &ranges[step.right], &ranges[step.third],
                           &range);
    }
    if (node.nonNegative) range.low = std::max(range.low, 0.0);
    ranges[x.id] = range;
  }
  const Interval range = ranges[expression.id];
  return range.empty() ? Span{-infinity, infinity} : Span{range.low, range.high};
}

Expr withSignsKnown(Expr expression, std::span<const Span> inputs) {
  return rebuilt(expression, [&](Expr /*part*/, Expr image) {
    const Op op = image.node().op;
    if (op != Op::Sign && op != Op::Step) return image;
    const auto [low, high] = rangeOf(image.left(), inputs);
    if (low < 0 && high >= 0) return image;
    const double sign = low >= 0 ? 1 : -1;
    return image.graph->constant(op == Op::Step ? ops::step(sign) : sign);
  });
}

}  // namespace plab
