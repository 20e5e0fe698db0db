// Seeded tables of many kinds, each with the rows and the header that it must be read as.

const NAMES = ["time", "height", "mass", "x", "y", "Temp", "dose", "yield", "k2", "price", "V", "rate"];
const LABELS = [
  (row) => "abcdefghijklmnopqrstuvwxyz"[row % 26],
  (row) => `S${row + 1}`,
  (row) => ["Oslo", "Lima", "Paris", "Baku", "Nairobi", "Rome", "Quito"][row % 7],
  (row) => ["Jan", "Feb", "Mar", "Apr", "May", "Jun"][row % 6],
  (row) => `2024-03-${10 + (row % 19)}`,
];
const sumOf = (values) => values.reduce((a, b) => a + b);
const meanOf = (values) => sumOf(values) / values.length;
const sdOf = (values) => Math.sqrt(sumOf(values.map((value) => (value - meanOf(values)) ** 2)) / (values.length - 1));

class MadeUp {
  constructor(
    random,
    { labelled = random.pick([false, true]), delimiters = [",", ",", ";", "\t", " "], decimals = [0, 1, 1, 2, 3] } = {},
  ) {
    const [height, width] = [random.pick([3, 3, 4, 5, 8, 20]), random.integer(2, 4)];
    const [size, first] = [random.pick([10, 10, 100, 900]), random.integer(0, NAMES.length - width)];
    this.random = random;
    this.delimiter = random.pick(delimiters);
    this.comma = this.delimiter === ";" && random.uniform() < 0.7;
    // Three digits after a comma could be thousands.
    this.decimals = Math.min(random.pick(decimals), this.comma ? 2 : 3);
    this.header = NAMES.slice(first, first + width);
    const draw = () => Number(random.uniform(0.5, size).toFixed(this.decimals));
    this.rows = Array.from({ length: height }, () => this.header.map(draw));
    this.label = labelled ? random.pick(LABELS) : undefined;
    this.columns = labelled ? this.header.map((_, column) => column + 2) : undefined;
    this.lines = [
      this.line("name", this.header),
      ...this.rows.map((row, index) => this.line(this.label?.(index), row)),
    ];
  }

  write = (value, decimals = this.decimals) => value.toFixed(decimals).replace(".", this.comma ? "," : ".");

  line(label, cells) {
    const texts = cells.map((cell) => (typeof cell === "number" ? this.write(cell) : cell));
    return [...(this.label ? [label] : []), ...texts].join(this.delimiter);
  }

  /** Each of these changes the table and returns it. */
  insert(at, ...lines) {
    this.lines.splice(at, 0, ...lines);
    return this;
  }

  append = (...lines) => this.insert(this.lines.length, ...lines);

  named(header, corner = "name") {
    this.header = header?.slice(0, this.header.length) ?? null;
    this.lines.splice(0, 1, ...(header ? [this.line(corner, this.header)] : []));
    return this;
  }

  summarised(label, statistic, decimals) {
    return this.append(
      this.line(
        label,
        this.rows[0].map((_, column) => this.write(statistic(this.rows.map((row) => row[column])), decimals)),
      ),
    );
  }

  rewritten(label, cell = (value) => value) {
    const lines = this.rows.map((row, index) => this.line(label(index), row.map(cell)));
    this.lines.splice(1, lines.length, ...lines);
    return this;
  }

  get text() {
    return `${this.lines.join("\n")}\n`;
  }
}

const CUT = { delimiters: [",", ";", "\t"] };
const FINE = { labelled: true, decimals: [1, 2, 3] };
const TITLES = [
  "Results",
  "2024 spring test",
  "Run 7, January 2027",
  "3rd trial of 12",
  "Table 1: all 40 runs",
  "2024-03-15",
  "Trial 3",
  "10 mm probe",
];
const NOTES = [
  "Source: own measurements",
  "Source: Smith, 2020",
  "* estimated",
  "Note: n = 12, 3 repeats",
  "Quelle: Statistisches Bundesamt 2023",
  "Measured on 3 May by hand",
  "© 2024 Acme",
];
const MONEY = ["$#", "# €", "€#", "£#", "# USD", "CHF #", "R$ #", "# kr", "¥#", "# zł", "US$#", "₹ #"];

/** Kinds that must be read. */
export const READ = {
  "a header": (random) => new MadeUp(random),
  "no header": (random) => new MadeUp(random, { labelled: false }).named(null),
  "a title": (random) => new MadeUp(random).insert(0, random.pick(TITLES), ...random.pick([[], [""]])),
  "notes beneath": (random) => new MadeUp(random).append(...random.pick([[], [""], [""]]), random.pick(NOTES)),
  "rows commented out": (random) => {
    const [table, mark] = [new MadeUp(random), random.pick(["# ", "#", "% ", "%", "// ", "## ", "! "])];
    return table
      .insert(
        random.integer(1, 3),
        mark +
          table.line(
            "z",
            table.header.map(() => 99),
          ),
      )
      .append(`${mark}end of run 2`);
  },
  "a commented header": (random) => {
    const [table, mark] = [new MadeUp(random), random.pick(["# ", "#", "% ", "// "])];
    table.lines[0] = mark + table.lines[0];
    return table.insert(0, `${mark}Run 7, 20 C`, `${mark}gain 3`);
  },
  "odd names": (random) =>
    new MadeUp(random, CUT).named(
      random.pick([
        ["Na", "K", "Cl", "Mg"],
        ["NA", "EU", "Asia", "Rest"],
        ["# of rooms", "price", "% cover", "No."],
        ["price", "# of rooms", "#", "None"],
        ["2theta", "counts", "1st", "2nd"],
        ["% men", "% women", "a", "b"],
        ["#", "x", "y", "z"],
      ]),
    ),
  "units in brackets": (random) => {
    const table = new MadeUp(random);
    return table.insert(1, table.line("-", ["(s)", "[m]", "(kg)", "(-)"].slice(0, table.header.length)));
  },
  money: (random) => {
    const [table, form] = [new MadeUp(random, { ...CUT, decimals: [0, 2] }), random.pick(MONEY)];
    return table.rewritten(
      (row) => table.label?.(row),
      (value, column) => (column === 1 ? form.replace("#", () => table.write(value)) : value),
    );
  },
  "text with spaces and digits": (random) =>
    new MadeUp(random, { ...CUT, labelled: true }).rewritten(
      random.pick([
        (row) => `${row + 1} Long St Apt ${2100 + row} North`,
        (row) => `Jan ${2020 + row} est`,
        (row) => `"Oak Ave ${row}, flat 12"`,
        (row) => `1${row} 03 2024 12:00`,
        (row) => `Run ${1000 + row}`,
      ]),
    ),
};

/** Kinds that may also be refused, since a row could be read in two ways. */
export const READ_OR_REFUSED = {
  "labels and no header": (random) => new MadeUp(random, { labelled: true }).named(null),
  "a total": (random) =>
    new MadeUp(random, FINE).summarised(random.pick(["Summe", "合計", "Итого", "TOTAL", "Yhteensä", "Razem"]), sumOf),
  "a total with no label": (random) =>
    new MadeUp(random, { labelled: false, decimals: [1, 2, 3] }).summarised("", sumOf),
  "a mean": (random) => {
    const table = new MadeUp(random, FINE);
    return table.summarised(
      random.pick(["Moyenne", "Mittelwert", "平均"]),
      meanOf,
      table.decimals + random.integer(0, 1),
    );
  },
  "several summaries": (random) =>
    new MadeUp(random, FINE)
      .summarised("Media", meanOf)
      .summarised("Desv.", sdOf)
      .summarised("Máx", (values) => Math.max(...values)),
  "years as names": (random) =>
    new MadeUp(random, { labelled: true }).named(
      random.pick([
        ["2019", "2020", "2021", "2022"],
        ["1990", "2000", "2010", "2020"],
      ]),
      random.pick(["country", "Region"]),
    ),
  "wavelengths as names": (random) => new MadeUp(random, FINE).named(["4000", "4500", "5000", "5500"], "sample"),
  "pandas' default names": (random) =>
    new MadeUp(random, { ...CUT, labelled: true }).rewritten(String).named(["0", "1", "2", "3"], ""),
  "bare units": (random) => {
    const table = new MadeUp(random, CUT);
    return table.insert(
      1,
      table.line(
        "",
        random
          .pick([
            ["s", "m", "kg", "m/s"],
            ["h", "°C", "%", "mV"],
            ["Sekunden", "Meter", "Gramm", "Volt"],
          ])
          .slice(0, table.header.length),
      ),
    );
  },
};

/** Kinds that must be refused: a row of data has no numbers. */
export const REFUSED = {
  "an empty first row": (random) => {
    const table = new MadeUp(random, { ...CUT, labelled: true });
    return table.insert(
      1,
      table.line(
        random.pick(["A", "Jane Doe"]),
        table.header.map(() => ""),
      ),
    );
  },
  "a first row of words": (random) => {
    const table = new MadeUp(random, CUT).named(["Hours studied", "Score", "Age", "Rank"], "Student name");
    return table.insert(
      1,
      table.line(
        "Ann",
        random
          .pick([
            ["absent", "absent"],
            ["ill", "away"],
            ["n/a", "-"],
            ["krank", "krank"],
          ])
          .concat("x", "y")
          .slice(0, table.header.length),
      ),
    );
  },
  "a last row without numbers": (random) => {
    const table = new MadeUp(random, CUT);
    return table.append(
      table.line(
        "Jane Doe",
        table.header.map(() => random.pick(["NA", "ill", "?"])),
      ),
    );
  },
};
