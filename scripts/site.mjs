import { zipSync } from "fflate";
import { importSource, minifyCss } from "./bundle.mjs";
import { FORMULA_LETTERS, mathFont, serifFont } from "./fonts.mjs";
import { renderLesson } from "./lesson.mjs";
import { read, write } from "./paths.mjs";
import { buildStudio, STUDIO_BODY } from "./studio.mjs";

const TITLE = "Posterior Lab: Bayesian inversion, by hand and by eye";
const DESCRIPTION =
  "An interactive lesson on Bayesian inversion: posteriors, small-noise limits, MAP estimates and KL fits, computed in your browser.";
const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><path d="M1 28C11 28 11 4 16 4s5 24 15 24z" fill="#b32569"/></svg>`;

/**
 * A font that arrives after the text has the whole lesson laid out again, so these are asked for first. A preload
 * would fail from file://, and a strict policy forbids a script in the page.
 */
const FONT_LOADER = `for(const font of document.fonts)if(font.family.includes("Lesson"))font.load().catch(()=>{})`;

const page = ({ title, head, body }) => `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="description" content="${DESCRIPTION}">
<title>${title}</title>
${head}
</head>
<body>
${body}
</body>
</html>
`;

const linked = (style, name, script = "posterior-lab.js") =>
  `<link rel="icon" href="icon.svg"><link rel="stylesheet" href="${style}"><script src="${script}" data-page="${name}" defer></script>`;

const FOOTER = `<footer><p>Posterior Lab runs in your browser and sends nothing anywhere. Lecturers: <a href="gallery.html">embed any figure</a>,
write slides and homework in <a href="studio.html">the studio</a>, or download the lesson as <a href="posterior-lab.html" download>one HTML file</a> or as a <a href="posterior-lab-scorm.zip">SCORM package</a>. <a href="NOTICES.txt">Licences</a>.</p></footer>`;

function gallery(scenes, exercises) {
  const code = (label) => `<label>${label}<textarea readonly rows="4"></textarea></label>`;
  const section = ({ id, title }) =>
    `<section class="exhibit"><h2 id="${id}"><a href="#${id}">${title}</a></h2><posterior-lab scene="${id}"></posterior-lab><div class="embed-code">${code("As an iframe")}${code("As an element")}</div></section>`;
  return `<main><div class="masthead"><h1>Every figure</h1>
<p class="lede">Set a figure as you want it: the code beneath follows. Its share button also chooses the controls, and saves a picture or an offline page.</p>
<p>These are the figures of <a href="index.html">the lesson</a>. To host them yourself, put <a href="posterior-lab.js" download>posterior-lab.js</a> beside your page.</p>
<nav aria-label="Figures"><span>${scenes.map(({ id }) => `<a href="#${id}">${id}</a>`).join("")}</span></nav></div>
${scenes.map(section).join("\n")}
<section><h2 id="exercises"><a href="#exercises">Exercises</a></h2><p>Each of these addresses works in an iframe.</p>
<ul>${[...exercises].map(([name, { title }]) => `<li><a href="embed.html?exercise=${name}">${title}</a></li>`).join("")}</ul></section></main>${FOOTER}`;
}

async function fontsFor(html) {
  const textIn = (pattern) =>
    (html.match(pattern) ?? [])
      .join("")
      .replace(/<[^>]*>/g, "")
      .replace("&lt;", "<")
      .replace("&gt;", ">");
  return [
    {
      file: "serif.woff2",
      face: 'font-family:"Lesson Serif";font-weight:400 600',
      bytes: await serifFont("normal", `${textIn(/[\s\S]*/).replace(/[^ -\u024f\u2010-\u2026]/g, "")}%0123456789`),
    },
    {
      file: "serif-italic.woff2",
      face: 'font-family:"Lesson Serif";font-style:italic',
      bytes: await serifFont("italic", textIn(/<em>.*?<\/em>|class="question">.*?<\/p>/gs)),
    },
    {
      file: "math.woff2",
      face: 'font-family:"Lesson Math"',
      bytes: await mathFont(`${textIn(/<math.*?<\/math>/gs)}√`),
    },
  ];
}

/** Writes dist/site, the lesson in one file, and the SCORM package. */
export async function buildSite({ lab, script, opening, notices }) {
  const { lessonNumbers } = await importSource("web/lesson/numbers.ts");
  const { scenes } = await importSource("web/scenes/index.ts");
  const { exercises } = await importSource("web/exercise/bank/index.ts");
  const numbers = lessonNumbers(lab);
  const lesson = `<main>${renderLesson(numbers)}</main>`;
  const galleryBody = gallery(scenes, exercises);
  const fonts = await fontsFor(lesson + galleryBody);
  const styles = (...names) =>
    minifyCss(read("web/framework/tokens.css") + names.map((name) => read("web/site", name)).join(""));
  const siteCss = await styles("layout.css", "prose.css", "site.css", "print.css");
  // The script adds this one to a page that lacks it.
  const siteFonts = [
    ...fonts,
    { file: "formulas.woff2", face: 'font-family:"Posterior Lab Math"', bytes: await mathFont(FORMULA_LETTERS) },
  ];
  const faces = (list, source) =>
    list.map((font) => `@font-face{${font.face};font-display:swap;src:url(${source(font)})}`).join("");

  const inlineStyle = `<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}"><style>${faces(fonts, ({ bytes }) => `data:font/woff2;base64,${bytes.toString("base64")}`)}${siteCss}</style>`;
  const licences = `<footer><details><summary>Licences</summary><textarea readonly rows="12" aria-label="Licences">${notices.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</textarea></details></footer>`;
  const single = (name) =>
    page({
      title: TITLE,
      head: inlineStyle,
      body: `${lesson}${licences}<script data-page="${name}">${script}</script>`,
    });
  const bytesOf = (text) => new TextEncoder().encode(text);
  const downloads = {
    "posterior-lab.js": script,
    "posterior-lab.html": single("lesson"),
    "posterior-lab-scorm.zip": zipSync(
      { "imsmanifest.xml": bytesOf(read("web/site/imsmanifest.xml")), "index.html": bytesOf(single("course")) },
      { mtime: "2000-01-02" },
    ),
    "NOTICES.txt": notices,
  };
  const site = {
    ...downloads,
    ...Object.fromEntries(siteFonts.map(({ file, bytes }) => [file, bytes])),
    "lesson.js": opening,
    "fonts.js": FONT_LOADER,
    "icon.svg": ICON,
    "site.css": faces(siteFonts, ({ file }) => file) + siteCss,
    "embed.css": await styles("embed.css"),
    "index.html": page({
      title: TITLE,
      head: `${linked("site.css", "lesson", "lesson.js")}<script src="fonts.js"></script>`,
      body: lesson + FOOTER,
    }),
    "gallery.html": page({
      title: "Every figure · Posterior Lab",
      head: linked("site.css", "gallery"),
      body: galleryBody,
    }),
    ...(await buildStudio(
      numbers,
      await styles("layout.css", "prose.css", "site.css", "print.css", "published.css", "deck.css"),
    )),
    "studio.html": page({
      title: "Studio · Posterior Lab",
      head: linked("studio.css", "studio", "studio.js"),
      body: STUDIO_BODY,
    }),
    "embed.html": page({
      title: "Posterior Lab",
      head: linked("embed.css", "embed"),
      body: "<main><h1>Posterior Lab</h1><noscript>This figure needs JavaScript.</noscript></main>",
    }),
  };
  for (const [name, content] of Object.entries(downloads)) write(`dist/${name}`, content);
  for (const [name, content] of Object.entries(site)) write(`dist/site/${name}`, content);
}
