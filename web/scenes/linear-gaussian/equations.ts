import { html, mathml } from "lit";
import type { LinearFigure } from "../../engine/generated/calls.js";
import { significant } from "../../plot/format.js";
import type { Role } from "../../plot/text.js";

const numbers = (rows: number[][], role?: Role) => {
  const largest = Math.max(...rows.flat().map(Math.abs));
  const entry = (value: number) =>
    mathml`<mtd><mn>${significant(Math.abs(value) < 1e-13 * largest ? 0 : value)}</mn></mtd>`;
  return html`<math class=${role ?? "own"}><mo>[</mo><mtable>${rows.map((row) => mathml`<mtr>${row.map(entry)}</mtr>`)}</mtable><mo>]</mo></math>`;
};

const column = (values: number[]) => values.map((value) => [value]);
const inverse = (symbol: string) => mathml`<msup><mi>${symbol}</mi><mn>−1</mn></msup>`;
const weighted = mathml`<msup><mi>A</mi><mi mathvariant="normal">T</mi></msup>${inverse("Γ")}`;
const priorPrecision = mathml`<msup><mover accent="true"><mi>C</mi><mo stretchy="false">ˆ</mo></mover><mn>−1</mn></msup>`;
const priorMean = mathml`<mover accent="true"><mi>m</mi><mo stretchy="false">ˆ</mo></mover>`;
const sign = (symbol: string) => html`<math><mo>${symbol}</mo></math>`;

/** The formulas for C and m, with the figure's numbers in them. */
export const equations = ({
  posterior,
  dataPrecision,
  priorPrecision: precision,
  pull,
}: LinearFigure) => html`<div class="equations">
  <math>${inverse("C")}<mo>=</mo><mrow class="likelihood">${weighted}<mi>A</mi></mrow><mo>+</mo><mrow class="prior">${priorPrecision}</mrow></math>
  <div class="step">${sign("=")}${numbers(dataPrecision, "likelihood")}${sign("+")}${numbers(precision, "prior")}</div>
  <math><mi>m</mi><mo>=</mo><mi class="posterior">C</mi><mo stretchy="false">(</mo><mrow class="likelihood">${weighted}<mi>y</mi></mrow><mo>+</mo><mrow class="prior">${priorPrecision}${priorMean}</mrow><mo stretchy="false">)</mo></math>
  <div class="step">${sign("=")}${numbers(posterior.covariance, "posterior")}${numbers(column(pull))}${sign("=")}${numbers(column(posterior.mean), "posterior")}</div>
</div>`;
