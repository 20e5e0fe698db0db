// Writes docs/scenes.md from the scenes' schemas. With --check, fails if that page is out of date.
import { load } from "../dist/engine.js";
import { importSource } from "./bundle.mjs";
import { read, write } from "./paths.mjs";

const PAGE = "docs/scenes.md";
const { quantitiesOf } = await importSource("web/exercise/quantity.ts");
const { scenes } = await importSource("web/scenes/index.ts");
const { presetState } = await importSource("web/framework/state.ts");
const { partNames, partsOf } = await importSource("web/framework/parts.ts");
const { plain } = await importSource("web/plot/text.ts");
const { exercises } = await importSource("web/exercise/bank/index.ts");
const lab = await load();

const row = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
const table = (columns, rows) => [columns, columns.map(() => "---"), ...rows].map(row).join("\n");
const code = (text) => `\`${text}\``;

function parameterRow([name, { label, help, accepts, when = {}, format }], opening) {
  const value = format(opening[name]).replaceAll("\n", "; ");
  const conditions = Object.entries(when).map(([other, values]) => `${code(other)} is ${values.join(" or ")}`);
  const meaning = [`${plain(label)}.`, help, conditions.length > 0 && `Used if ${conditions.join(" and ")}.`];
  const shown = value.length > 40 ? "see the figure" : value && code(value);
  return [code(name), meaning.filter(Boolean).join(" "), accepts, shown];
}

/** The paths to the numbers in a result, leaving out what is there only to be drawn. */
function quantitiesIn(node, path = []) {
  if (typeof node === "number") return [path.map((key) => (/^\d+$/.test(key) ? "#" : key)).join(".")];
  if (typeof node !== "object" || node === null || "curve" in node || "x" in node) return [];
  if (path.length > 4 || node.length > 12 || /^view$|Levels$|^design$/.test(path.at(-1) ?? "")) return [];
  return Object.entries(node).flatMap(([key, child]) => quantitiesIn(child, [...path, key]));
}

/** The names for the `panels` attribute, by kind. Those that no preset has before its result are readouts. */
function partList(scene) {
  const parts = Object.keys(scene.presets).flatMap((preset) => partsOf(scene, presetState(scene, preset), undefined));
  const named = partNames(scene).filter((name) => name !== "readouts");
  const kindOf = (name) => parts.find(({ id }) => id === name)?.kind ?? "readout";
  return Object.entries({ panel: "Panels", layer: "Curves", readout: "Readouts" })
    .map(([kind, title]) => [title, named.filter((name) => kindOf(name) === kind)])
    .filter(([, names]) => names.length > 0)
    .map(([title, names]) => `${title}: ${names.map(code).join(", ")}.`)
    .join(" ");
}

async function section(scene) {
  const presets = Object.keys(scene.presets);
  const opening = presetState(scene, presets[0]);
  const result = await scene.compute(opening, { lab, settle() {}, report() {}, maySketch: () => false });
  return [
    `## ${scene.id}`,
    scene.title.replace(/[^?]$/, "$&."),
    `Presets: ${presets.map((id) => `${code(id)} (${plain(scene.presets[id].label)})`).join(", ")}.`,
    table(
      ["attribute", "meaning", "accepts", "in the first preset"],
      Object.entries(scene.params).map((entry) => parameterRow(entry, opening)),
    ),
    partList(scene),
    `Quantities: ${
      quantitiesOf(scene, opening, result)
        .flatMap(({ id }) => (id.includes(": ") ? [] : code(id)))
        .join(", ") || "the cells of its table"
    }. ` + `Paths in the first preset's result: ${[...new Set(quantitiesIn(result))].map(code).join(", ")}.`,
  ];
}

const page = [
  "<!-- ./dev format writes this page from the scenes' schemas. -->",
  "# Scenes and attributes",
  "Each attribute is also a key in a link, and a name that `controls` may list. A figure opens on its first preset. " +
    "Panels, curves and readouts are the names that [`panels`](embedding.md#a-piece-at-a-time) may list. " +
    "[An exercise](exercises.md) can ask for a quantity, or for a path into the `result` of the render event, where " +
    "`#` stands for a position, counted from 0.",
  scenes.map(({ id }) => `[${id}](#${id})`).join(" · "),
  ...(await Promise.all(scenes.map(section))).flat(),
  "## Built-in exercises",
  table(
    ["name", "kind", "title"],
    [...exercises].map(([name, { kind, title }]) => [code(name), kind, plain(title)]),
  ),
].join("\n\n");

if (!process.argv.includes("--check")) write(PAGE, `${page}\n`);
else if (read(PAGE) !== `${page}\n`) {
  console.error(`${PAGE} is out of date. Run ./dev format.`);
  process.exitCode = 1;
}
