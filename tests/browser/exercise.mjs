import { match } from "node:assert/strict";

/** An exercise, as a student meets it. */
export class Exercise {
  constructor(scope, selector = "posterior-exercise") {
    this.element = scope.locator(selector).first();
  }

  press = (name) => this.element.getByRole("button", { name, exact: true }).click();
  isSolved = async () => (await this.element.locator(".solved").count()) === 1;

  async problem() {
    if ((await this.element.locator(".exercise").getAttribute("open")) === null)
      await this.element.locator("summary").first().click();
    await this.element.locator(".prompt").waitFor();
    return this.element.evaluate(({ problem }) => JSON.parse(JSON.stringify(problem)));
  }

  async verdict(button = "Check") {
    await this.element.evaluate(
      (element) => Object.assign(element.attempt, { verdict: undefined }) && element.requestUpdate(),
    );
    await this.press(button);
    return this.element.locator(".verdict").textContent();
  }

  async answer(text) {
    await this.element.getByLabel("Your answer").fill(String(text));
    return this.verdict();
  }

  async solve() {
    match(await this.answer((await this.problem()).marking.answer), /^Right/);
  }
}

export const named = (scope, name) => new Exercise(scope, `posterior-exercise[name=${name}]`);
