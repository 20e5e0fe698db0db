#include "model/typed_model.hpp"

#include <numeric>

#include "formula/build.hpp"
#include "formula/range.hpp"
#include "formula/summation.hpp"
#include "model/scope.hpp"

namespace plab {
namespace {

/// Rows that share their indexed unknowns get a table of their own, whose sums can be taken in
/// advance. That pays from this many rows, and up to this many tables.
constexpr std::size_t leastGroup = 3;
constexpr std::size_t mostGroups = 600;

std::vector<std::vector<Index>> groupsOf(const Script& script, const Statement& statement,
                                         Index count) {
  std::set<const Column*> indices;
  script.forEachUse(statement, [&](const Syntax& name, const Statement& /*within*/) {
    if (script.meaningOf(name.text) != nullptr && script.indexOf(name) != nullptr)
      indices.insert(script.indexOf(name));
  });
  std::map<std::string, std::vector<Index>> groups;
  for (Index row = 0; row < count; ++row) {
    std::string labels;
    for (const Column* index : indices) labels += index->labelOf(row) + '\n';
    groups[labels].push_back(row);
  }
  std::vector<std::vector<Index>> tables(1);
  for (auto& [labels, rows] : groups) {
    if (rows.size() >= leastGroup && tables.size() <= mostGroups)
      tables.push_back(std::move(rows));
    else
      tables[0].insert(tables[0].end(), rows.begin(), rows.end());
  }
  std::erase_if(tables, [](const std::vector<Index>& rows) { return rows.empty(); });
  return tables;
}

bool hasRows(const Mixture& mixture) {
  const auto isPerRow = [](const Component& part) {
    return part.logWeight.isPerRow() || std::ranges::any_of(part.arguments, [](const Given& each) {
             return each.value.isPerRow();
           });
  };
  return mixture.limits[0].isPerRow() || mixture.limits[1].isPerRow() ||
         std::ranges::any_of(mixture.components, isPerRow);
}

class ModelBuilder {
 public:
  explicit ModelBuilder(std::shared_ptr<Scope> scope)
      : scope_(std::move(scope)), script_(&scope_->script()), zero_(scope_->graph().constant(0)) {}

  Model run(const Parameters& parameters, Index mostRows) {
    Model model{.field = script_->field(),
                .logPrior = zero_,
                .parameters = parameters,
                .total = Model::Total::One,
                .ownNames = scope_->names()};
    structure_.priors.resize(scope_->names().size());
    for (const Statement* prior : script_->priorsInOrder()) addPrior(*prior, model);
    if (!scope_->readings().empty())
      throw InputError(model.field, "A prior cannot use the solution of a differential equation.");
    model.support = scope_->support();
    std::optional<Expr> logLikelihood;
    for (const Statement& statement : script_->statements()) {
      if (statement.kind == Statement::Kind::Observation)
        logLikelihood = logTimes(logLikelihood.value_or(zero_), observed(statement, mostRows));
    }
    if (logLikelihood) model.logLikelihoods = {*logLikelihood};
    if (!script_->vocabulary().states.empty()) structure_.dynamics = dynamics();
    // A fault in a definition that nothing uses is still a fault.
    scope_->derived();
    structure_.scope = scope_;
    model.structure = std::make_shared<Structure>(std::move(structure_));
    return model;
  }

 private:
  void addPrior(const Statement& statement, Model& model) {
    const Scope::Levels& levels = scope_->levelsOf(statement);
    int number = levels.first;
    for (const std::vector<Index>& rows : levels.rows) {
      View view = scope_->viewOf(statement, rows);
      const Limits ends =
          scope_->mixtureOf(statement, view, zero_.graph->input(number)).ends(scope_->support());
      scope_->confine(
          number, {rangeOf(ends[0], scope_->support())[0], rangeOf(ends[1], scope_->support())[1]});
      const Mixture prior = scope_->mixtureOf(statement, view, scope_->unknown(number));
      checkPrior(statement, prior, number);
      model.logPrior =
          logTimes(model.logPrior, prior.logDensity(scope_->unknown(number), scope_->support()));
      if (prior.isFlat()) model.total = Model::Total::Infinite;
      noteOwnDensities(statement, prior, {rows.front()});
      structure_.priors[number] = prior;
      structure_.order.push_back(number++);
    }
  }

  void checkPrior(const Statement& statement, const Mixture& prior, int number) const {
    const auto fail = [&](const std::string& message) {
      statement.source.fail(statement.left.position, message);
    };
    const std::string noColumn = "There is no column “" + statement.name + "”, so it is an unknown";
    if (prior.isDiscrete())
      fail(noColumn + ", and an unknown cannot be a count. " +
           std::string(prior.components[0].law->name) + " is for observations.");
    if (!(scope_->support()[number][0] < scope_->support()[number][1]))
      fail("This prior leaves " + statement.name + " no values.");
    if (!hasRows(prior)) return;
    if (const Column* index = script_->indexOf(statement.left))
      fail("This prior uses a column that differs between the rows of one " + index->name + ".");
    fail(noColumn + ", whose prior cannot differ from row to row. For one unknown a row, write " +
         statement.name + "[…] with a column inside.");
  }

  Expr observed(const Statement& statement, Index mostRows) {
    const Index count =
        script_->columnsOf(statement).empty() ? 1 : std::min(scope_->rowsOf(statement), mostRows);
    Expr sum = zero_;
    for (std::vector<Index>& rows : groupsOf(*script_, statement, count)) {
      View view = scope_->viewOf(statement, std::move(rows));
      const auto [values, mixture] = scope_->observe(statement, view);
      const Expr term = view.table.sum(
          withSignsKnown(mixture.logDensity(values, scope_->support()), scope_->support()));
      // Told that no probability is above 1, bounds leave the far tails to the priors.
      const bool isChance = mixture.isDiscrete() && mixture.components.size() == 1;
      sum = logTimes(sum, isChance && uses(term, Op::Sum) ? atMost(term, zero_) : term);
      const auto isCount = [](double value) { return holds(Range::Count, value); };
      noteOwnDensities(
          statement, mixture, view.rows,
          !mixture.isNamed() && std::ranges::all_of(view.table.valuesOf(values), isCount));
    }
    return sum;
  }

  void noteOwnDensities(const Statement& statement, const Mixture& mixture,
                        const std::vector<Index>& rows, bool areCounts = false) {
    for (std::size_t part = 0; part < mixture.components.size(); ++part) {
      if (!mixture.components[part].law->isOwn()) continue;
      OwnDensity own{statement.source,
                     statement.right.mixture.position,
                     statement.kind == Statement::Kind::Prior,
                     mixture.components.size() > 1,
                     areCounts,
                     std::ssize(rows)};
      for (const Column* column : script_->columnsOf(statement)) {
        if (column->key == statement.key || !column->texts.empty()) continue;
        const auto [least, most] =
            std::ranges::minmax_element(rows, {}, [&](Index row) { return column->numbers[row]; });
        own.unlike.insert(own.unlike.end(), {least - rows.begin(), most - rows.begin()});
      }
      // The scope outlives this, since both belong to one structure.
      own.at = [scope = scope_.get(), &statement, rows, part](Index row, Expr variable) {
        View view = scope->viewOf(statement, {rows[row]});
        Mixture alone = scope->mixtureOf(statement, view, variable);
        alone.components = {alone.components[part]};
        alone.components[0].logWeight = variable.graph->constant(0);
        return std::array{alone.logDensity(variable, scope->support()), alone.limits[0],
                          alone.limits[1]};
      };
      structure_.ownDensities.push_back(std::move(own));
    }
  }

  /// The right of an equation, which must be the same in every row.
  Expr sideOf(const Statement& statement, const Syntax& formula,
              const std::map<std::string, Expr>& known) {
    std::vector<Index> rows(scope_->rowsOf(statement));
    std::iota(rows.begin(), rows.end(), 0);
    View view = scope_->viewOf(statement, rows);
    view.known = known;
    const std::size_t readings = scope_->readings().size();
    const Expr value = stabilised(scope_->build(formula, statement.source, view));
    if (value.isPerRow() || scope_->readings().size() > readings)
      statement.source.fail(
          formula.position,
          "An equation and its start can use neither a column nor a solution at another time.");
    return value;
  }

  Dynamics dynamics() {
    const auto numberOf = [](Expr input) { return static_cast<int>(input.node().value); };
    std::map<std::string, Expr> known{{"t", scope_->spareInput()}};
    Dynamics system{.timeInput = numberOf(known.at("t")),
                    .firstState = numberOf(known.at("t")) + 1};
    for (const std::string& state : script_->vocabulary().states)
      known[state] = scope_->spareInput();
    if (const Statement* other = script_->meaningOf("t"))
      other->source.fail(other->left.position,
                         "With a differential equation, t is the time. Give this another name.");
    for (const std::string& state : script_->vocabulary().states) {
      const Statement& rate = *script_->meaningOf(state);
      const Statement& start = script_->startOf(rate);
      const Syntax& when = start.left.operands[0];
      const std::optional<double> time = plab::build(*zero_.graph, when, [&](const Syntax& name) {
                                           return sideOf(start, name, {});
                                         }).constant();
      if (!time || !std::isfinite(*time))
        start.source.fail(when.position, "The time of a start must be a number.");
      if (!system.states.empty() && *time != system.startTime)
        start.source.fail(when.position,
                          "All equations must start at one time, and another starts at " +
                              show(system.startTime) + ".");
      const auto isEarly = [&](const Reading& reading) { return reading.time < *time; };
      if (const auto early = std::ranges::find_if(scope_->readings(), isEarly);
          early != scope_->readings().end())
        start.source.fail(when.position, "The solution is read at " + show(early->time) +
                                             ", before this start. Start it no later than that.");
      system.startTime = *time;
      system.states.push_back(state);
      system.rates.push_back(sideOf(rate, rate.right.mixture, known));
      system.starts.push_back(sideOf(start, start.right.mixture, {}));
    }
    return system;
  }

  std::shared_ptr<Scope> scope_;
  const Script* script_;
  Expr zero_;
  Structure structure_;
};

}  // namespace

Model compileStatements(Graph& graph, const std::string& field, const std::string& text,
                        const Data& data, const Parameters& parameters, Index mostRows) {
  return ModelBuilder(std::make_shared<Scope>(graph, field, text, data, parameters))
      .run(parameters, mostRows);
}

}  // namespace plab
