import assert from "node:assert";
import { readdirSync } from "node:fs";
import MarkdownIt from "markdown-it";
import temml from "temml";
import { at, read } from "./paths.mjs";

const MACROS = {
  "\\KL": "\\operatorname{KL}",
  "\\R": "\\mathbb{R}",
  "\\E": "\\mathbb{E}",
  "\\T": "^{\\mathrm{T}}",
  "\\dTV": "d_{\\mathrm{TV}}",
  "\\dH": "d_{\\mathrm{H}}",
  "\\d": "\\,\\mathrm{d}",
  "\\Ch": "\\hat{C}",
  "\\mh": "\\hat{m}",
};
const markdown = new MarkdownIt({ html: true, typographer: true });

/** MathML with no style attributes, which a strict Content Security Policy would refuse. */
function typeset(tex, displayMode) {
  const mathml = temml.renderToString(tex, { displayMode, macros: { ...MACROS }, throwOnError: true, wrap: "none" });
  // Unless it is marked as an accent, a hat is set as small as an exponent.
  return mathml
    .replace(/ style="[^"]*"/g, "")
    .replace(/ class="tml-display"/, "")
    .replaceAll("<mover>", '<mover accent="true">');
}

/** `::: Theorem (name)` to `:::` is a statement, and `::: Proof` or `::: Derivation` a fold. */
function containers(source) {
  return source.replace(/^::: (.+)\n([\s\S]*?)^:::$/gm, (_, title, body) =>
    /^(Proof|Derivation)/.test(title)
      ? `<details class="proof"><summary>${title}</summary>\n\n${body}\n</details>`
      : `<div class="statement"><p class="heading">${title}</p>\n\n${body}\n</div>`,
  );
}

function renderFile(source, numbers) {
  const formulas = [];
  const held = (html) => `MATHHOLDER${formulas.push(html) - 1}X`;
  const text = source
    .replace(
      /\{\{(\w+)\}\}/g,
      (_, name) => numbers[name] ?? assert.fail(`The lesson asks for a number “${name}” that is not computed.`),
    )
    .replace(
      /\$\$([^$]+)\$\$/g,
      (_, tex) =>
        `\n\n<div class="equation" role="group" aria-label="Equation" tabindex="0">${held(typeset(tex, true))}</div>\n\n`,
    )
    .replace(/(\(?)\$([^$]+)\$([.,;:)?]*)/g, (_, before, tex, after) =>
      held(
        before || after ? `<span class="unbroken">${before}${typeset(tex, false)}${after}</span>` : typeset(tex, false),
      ),
    );
  return markdown
    .render(containers(text))
    .replace(/<p>((?:<posterior-[^>]*><\/posterior-\w+>\s*)+)<\/p>/g, "$1")
    .replace(/href="#([\w-]+)\?([^"]*)"/g, 'href="#$1" data-state="$2"')
    .replace(/<table>[\s\S]*?<\/table>/g, '<div class="scroll" role="group" aria-label="Table" tabindex="0">$&</div>')
    .replace(/MATHHOLDER(\d+)X/g, (_, index) => formulas[index]);
}

const slugOf = (title) =>
  title
    .toLowerCase()
    .replace(/^\d+\.\s*|[’'?,]/g, "")
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");

/** The lesson's body. Each heading links to itself, and the contents list them all. */
export function renderLesson(numbers) {
  const contents = [];
  const files = readdirSync(at("web/lesson"))
    .filter((name) => name.endsWith(".md"))
    .sort();
  const [opening, ...chapters] = files.map((name) => {
    let chapter = "";
    return renderFile(read("web/lesson", name), numbers).replace(/<h([23])>(.*?)<\/h\1>/g, (_, level, title) => {
      if (level === "2") chapter = slugOf(title);
      const isPractice = title === "Exercises";
      const id = isPractice ? `${chapter}-exercises` : slugOf(title);
      const link = `<a href="#${id}">${title}</a>`;
      if (level === "2") contents.push([link]);
      else if (!isPractice) contents.at(-1).push(link);
      return `<h${level} id="${id}"${isPractice ? ' class="practice"' : ""}>${link}</h${level}>`;
    });
  });
  const nav = `<nav aria-label="Contents"><ol>${contents.map(([chapter, ...parts]) => `<li>${chapter}<span>${parts.join("")}</span></li>`).join("")}</ol></nav>`;
  return `<div class="masthead">${opening}${nav}</div>${chapters.map((chapter) => `<section>${chapter}</section>`).join("\n")}`;
}
