#include "model/script.hpp"

#include <cwctype>

#include "common/checks.hpp"
#include "common/spelling.hpp"
#include "common/unicode.hpp"
#include "formula/build.hpp"
#include "formula/vocabulary.hpp"

namespace plab {
namespace {

using Form = Syntax::Kind;

constexpr std::size_t longestChain = 250;

bool isName(const Syntax& x) { return x.kind == Form::Name || x.kind == Form::Index; }

std::string lineOf(const Statement& statement) { return "line " + show(statement.source.line); }

/// b1 and b2 are two names, and not one with a slip.
std::optional<std::string> slipOf(const std::string& name, std::vector<std::string> candidates) {
  const auto stemOf = [](const std::string& word) {
    return word.substr(0, std::min(word.find('_'), word.find_last_not_of("0123456789") + 1));
  };
  std::erase_if(candidates, [&](const std::string& other) {
    return stemOf(other) == stemOf(name) && lowerCase(other) != lowerCase(name) &&
           stemOf(name).size() < 3;
  });
  return similarWord(name, candidates);
}

}  // namespace

std::optional<double> modelConstant(const std::string& name) {
  const std::string lower = lowerCase(name);
  return lower == "inf" || lower == "infinity" ? infinity : namedConstant(name);
}

Script::Script(const std::string& field, const std::string& text, std::vector<Column> columns,
               const Parameters& parameters)
    : field_(field), columns_(std::move(columns)) {
  for (const Column& each : columns_) vocabulary_.declared.insert(each.key);
  for (const auto& [name, value] : parameters) vocabulary_.declared.insert(keyOf(name));
  statements_ = parseStatements(field, text, vocabulary_);
  takePriorsOnFormulas();
  // A name that has been given a value is data, so definitions go first.
  for (const bool definitions : {true, false}) {
    for (Statement& statement : statements_) {
      if ((statement.kind == Statement::Kind::Definition) == definitions) declare(statement);
    }
  }
  std::vector<const Statement*> path;
  std::set<const Statement*> done;
  for (const Statement& statement : statements_) {
    if (statement.kind == Statement::Kind::Prior || statement.kind == Statement::Kind::Definition)
      order(statement, path, done);
    if (statement.kind == Statement::Kind::Rate) static_cast<void>(startOf(statement));
  }
  for (const Statement& statement : statements_) {
    if (statement.kind == Statement::Kind::Observation) checkObservation(statement);
  }
  if (priorsInOrder_.empty())
    throw InputError(field,
                     "The model has no unknown. Give one a prior, as in k ~ Gamma(2, 1), with a "
                     "name that is not a column's.");
  findFreeNames();
  checkSpelling(parameters);
}

void Script::takePriorsOnFormulas() {
  for (std::size_t i = 0, count = statements_.size(); i < count; ++i) {
    Statement& prior = statements_[i];
    if (prior.kind != Statement::Kind::Prior || isName(prior.left)) continue;
    std::string typed = prior.source.text.substr(
        0, std::min(prior.source.text.find('~'), prior.source.text.find("∼")));
    std::erase_if(typed, [](char c) { return c == ' ' || c == '\t'; });
    const Syntax unknown{.kind = Form::Name, .position = prior.left.position, .text = typed};
    std::optional<Statement> implied = solvedFor(prior, unknown);
    if (!implied || implied->left.kind != Form::Name || column(implied->name) != nullptr) continue;
    bool isUsed = false;
    bool isGiven = false;
    for (const Statement& other : statements_) {
      isGiven |= isName(other.left) && other.key == implied->key;
      other.forEachName([&](const Syntax& name) { isUsed |= keyOf(name.text) == implied->key; });
    }
    if (isGiven || !isUsed) continue;
    prior.typedLeft = std::exchange(prior.left, unknown);
    prior.name = typed;
    prior.key = keyOf(typed);
    implied->isImplied = true;
    statements_.push_back(std::move(*implied));
  }
}

void Script::declare(Statement& statement) {
  const Statement* earlier = meaningOf(statement.left.text);
  const bool isColumn = column(statement.left.text) != nullptr;
  const bool isDefined = earlier != nullptr && earlier->kind == Statement::Kind::Definition;
  if (statement.kind == Statement::Kind::Prior &&
      (!isName(statement.left) || isColumn || isDefined))
    statement.kind = Statement::Kind::Observation;
  if (statement.kind == Statement::Kind::Observation || statement.kind == Statement::Kind::Start)
    return;
  const auto fail = [&](const std::string& message) {
    statement.source.fail(statement.left.position, message);
  };
  if (isColumn) fail(statement.name + " is a column. Give this another name.");
  if (earlier != nullptr)
    fail(statement.name + " is also given in " + lineOf(*earlier) +
         ". If it is observed, it needs a column of that name.");
  if (statement.left.kind == Form::Index && indexOf(statement.left) == nullptr)
    refuseName(statement.left.operands.front(), statement.source);
  meanings_[statement.key] = static_cast<std::size_t>(&statement - statements_.data());
}

void Script::checkObservation(const Statement& statement) const {
  forEachUse(statement.left, statement, [&](const Syntax& name, const Statement& /*within*/) {
    const Statement* meaning = meaningOf(name.text);
    const bool isFree =
        meaning == nullptr && column(name.text) == nullptr && !modelConstant(name.text);
    if ((meaning == nullptr || meaning->kind == Statement::Kind::Definition) &&
        !(isFree && columnsOf(statement).empty() && !isName(statement.left)))
      return;
    statement.source.fail(
        statement.left.position,
        "The left of ~ must be one unknown, or else hold only data, but " + name.text +
            (meaning == nullptr ? " is not a column." : " is unknown.") +
            " A prior may be on the log, the logit or a power of a name that has no other.");
  });
}

void Script::order(const Statement& statement, std::vector<const Statement*>& path,
                   std::set<const Statement*>& done) {
  if (done.contains(&statement)) return;
  path.push_back(&statement);
  bool hasOwnDensity = false;
  statement.forEachName([&](const Syntax& name) {
    hasOwnDensity |= name.kind == Form::Distribution && name.text.ends_with("Density");
    const Statement* used = name.kind == Form::Distribution ? nullptr : meaningOf(name.text);
    if (used == nullptr || used->kind == Statement::Kind::Rate ||
        (used == &statement && hasOwnDensity))
      return;
    if (used == &statement && statement.kind == Statement::Kind::Prior)
      statement.source.fail(name.position,
                            "The prior of " + statement.name + " uses " + statement.name +
                                " itself. For a formula of your own, write Density(…).");
    if (std::ranges::contains(path, used))
      statement.source.fail(name.position, "This goes in a circle: " + name.text + ", in " +
                                               lineOf(*used) + ", needs " + statement.name +
                                               " first.");
    if (path.size() > longestChain)
      statement.source.fail(name.position,
                            "More than " + show(longestChain) + " lines each need the next.");
    order(*used, path, done);
  });
  path.pop_back();
  done.insert(&statement);
  if (statement.kind == Statement::Kind::Prior) priorsInOrder_.push_back(&statement);
}

void Script::findFreeNames() {
  for (const Statement& statement : statements_) {
    const auto note = [&](const Syntax& name) {
      const bool isTime = name.text == "t" && !vocabulary_.states.empty() &&
                          statement.kind != Statement::Kind::Observation;
      const bool isKnown = meaningOf(name.text) != nullptr || column(name.text) != nullptr ||
                           modelConstant(name.text) || isTime;
      const auto isSame = [&](const std::string& other) {
        return keyOf(other) == keyOf(name.text);
      };
      if (name.kind == Form::Name && !isKnown && std::ranges::none_of(freeNames_, isSame))
        freeNames_.push_back(name.text);
    };
    forEachName(statement.left, note);
    statement.forEachName(note);
  }
}

std::optional<std::string> Script::productOf(const std::string& name,
                                             const std::vector<std::string>& idle) const {
  const auto isKnown = [&](const std::string& part) {
    return column(part) != nullptr || meaningOf(part) != nullptr;
  };
  for (std::size_t cut = 1; cut < name.size(); ++cut) {
    const std::string first = name.substr(0, cut);
    const std::string second = name.substr(cut);
    if (isKnown(first) && isKnown(second) &&
        (std::ranges::contains(idle, first) || std::ranges::contains(idle, second)))
      return std::string(name).insert(cut, "*");
  }
  return std::nullopt;
}

/// A slip makes a new name and leaves the right one unused. Where both are seen, it is a slip.
void Script::checkSpelling(const Parameters& parameters) const {
  std::set<std::string> used;
  for (const Statement& statement : statements_) {
    for (const Column* each : columnsOf(statement)) used.insert(each->key);
    statement.forEachName([&](const Syntax& name) {
      if (keyOf(name.text) != statement.key && name.kind != Form::Distribution)
        used.insert(keyOf(name.text));
    });
  }
  std::vector<std::string> idleColumns;
  for (const Column& each : columns_) {
    if (!used.contains(each.key)) idleColumns.push_back(each.name);
  }
  std::vector<std::string> idle = idleColumns;
  for (const Statement* prior : priorsInOrder_) {
    if (!used.contains(prior->key)) idle.push_back(prior->name);
  }
  const bool observes =
      std::ranges::contains(statements_, Statement::Kind::Observation, &Statement::kind);
  for (const Statement& statement : statements_) {
    bool looksObserved = false;
    statement.forEachName([&](const Syntax& name) {
      looksObserved |= name.kind != Form::Distribution && keyOf(name.text) != statement.key &&
                       (meaningOf(name.text) != nullptr || column(name.text) != nullptr);
      if (!std::ranges::contains(freeNames_, name.text) || name.kind != Form::Name ||
          parameters.contains(keyOf(name.text)))
        return;
      const bool followsDigit =
          name.position > 0 &&
          std::iswdigit(decodeUtf8(statement.source.text).at(name.position - 1)) != 0;
      if (followsDigit && name.text.find_first_not_of("Ol0123456789") == std::string::npos &&
          name.text != "l")
        statement.source.fail(name.position, "This is a letter, in what looks like a number.");
      if (const auto meant =
              productOf(name.text, idle).value_or(slipOf(name.text, idle).value_or(""));
          !meant.empty())
        statement.source.fail(name.position,
                              "“" + name.text + "” is not known. Did you mean " + meant + "?");
    });
    if (statement.kind != Statement::Kind::Prior || statement.left.kind != Form::Name ||
        used.contains(statement.key) || !looksObserved || idleColumns.empty())
      continue;
    const std::optional<std::string> meant = slipOf(statement.name, idleColumns);
    if (!meant && observes) continue;
    statement.source.fail(statement.left.position,
                          "There is no column “" + statement.name + "”. " +
                              (meant ? "Did you mean " + *meant + "?"
                                     : "The data have " + listed(idleColumns) + "."));
  }
}

const Column* Script::column(const std::string& name) const {
  const auto found = std::ranges::find(columns_, keyOf(name), &Column::key);
  if (found != columns_.end()) return &*found;
  // Books write y_i for a row of y.
  return name.ends_with("_i") ? column(name.substr(0, name.size() - 2)) : nullptr;
}

const Statement* Script::meaningOf(const std::string& name) const {
  const auto found = meanings_.find(keyOf(name));
  return found == meanings_.end() ? nullptr : &statements_[found->second];
}

const Statement& Script::startOf(const Statement& rate) const {
  const Statement* start = nullptr;
  for (const Statement& each : statements_) {
    if (each.kind != Statement::Kind::Start || each.key != rate.key) continue;
    if (start != nullptr)
      each.source.fail(each.left.position,
                       "The start of " + rate.name + " is also given in " + lineOf(*start) + ".");
    if (each.left.kind != Form::Solution)
      each.source.fail(each.left.position, "Write the start as " + rate.name + "(0) = …");
    start = &each;
  }
  if (start == nullptr)
    rate.source.fail(rate.left.position,
                     "This equation needs a start: add a line such as " + rate.name + "(0) = 1.");
  return *start;
}

const Column* Script::indexOf(const Syntax& name) const {
  return name.kind == Form::Index ? column(name.operands.front().text) : nullptr;
}

void Script::walk(const Syntax& formula, const Statement& within, Visit visit,
                  std::set<const Statement*>& seen) const {
  forEachName(formula, [&](const Syntax& name) {
    if (name.kind == Form::Distribution) return;
    visit(name, within);
    const Statement* meaning = meaningOf(name.text);
    const bool isOneValue = name.kind == Form::Index && indexOf(name) == nullptr;
    if (meaning != nullptr && meaning->kind == Statement::Kind::Definition && !isOneValue &&
        seen.insert(meaning).second)
      walk(meaning->right.mixture, *meaning, visit, seen);
  });
}

void Script::forEachUse(const Syntax& formula, const Statement& within, Visit visit) const {
  std::set<const Statement*> seen;
  walk(formula, within, visit, seen);
}

void Script::forEachUse(const Statement& statement, Visit visit) const {
  if (statement.kind == Statement::Kind::Observation) forEachUse(statement.left, statement, visit);
  forEachUse(statement.right.mixture, statement, visit);
  if (!statement.right.limits) return;
  for (const Syntax& end : statement.right.limits->ends) forEachUse(end, statement, visit);
}

std::vector<const Column*> Script::columnsOf(const Statement& statement) const {
  std::vector<const Column*> found;
  const auto add = [&](const Column* each) {
    if (each != nullptr && !std::ranges::contains(found, each)) found.push_back(each);
  };
  add(indexOf(statement.left));
  forEachUse(statement, [&](const Syntax& name, const Statement& /*within*/) {
    if (statement.kind != Statement::Kind::Rate || name.text != "t") add(column(name.text));
    add(indexOf(name));
  });
  return found;
}

void Script::refuseName(const Syntax& name, const FormulaSource& source) const {
  std::vector<std::string> names;
  names.reserve(columns_.size() + meanings_.size());
  for (const Column& each : columns_) names.push_back(each.name);
  const std::string columns = names.empty() ? "" : " The columns are " + listed(names) + ".";
  for (const auto& [key, index] : meanings_) names.push_back(statements_[index].name);
  const std::optional<std::string> meant = slipOf(name.text, names);
  source.fail(name.position, "“" + name.text + "” is not known." +
                                 (meant && *meant != name.text
                                      ? " Did you mean " + *meant + "?"
                                      : " Give it a prior, a definition or a column." + columns));
}

}  // namespace plab
