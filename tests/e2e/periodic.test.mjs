// Periodic notes and templates, against the real Moment.
import assert from "node:assert/strict";
import { test } from "node:test";
import moment from "moment/min/moment-with-locales.js";
import { connect } from "./support/client.mjs";
import { makeVault } from "./support/vault.mjs";

process.env.TZ = "America/St_Johns";
const env = { TZ: process.env.TZ };
const CALENDAR = ".obsidian/plugins/calendar/data.json";
const periodic = (period, date) => ({ target: { type: "periodic", period, date }, content: "x" });

// Those that the time of day does not decide, then the ones that it does.
const FORMATS = [
  "Y YY YYYY YYYYY YYYYYY Q Qo M Mo MM | MMM | MMMM", "D Do DD DDD DDDo DDDD d do e E", "dd", "ddd", "dddd",
  "w wo ww W Wo WW gg gggg ggggg GG GGGG GGGGG", "N NN NNN NNNN NNNNN y yo yy yyyy z", "D MMMM", "MMMM Do", "DD-MMM-YY",
  "[в] dddd", "[минулої] dddd", "[[[]YYYY[]]] \\D [L] Wee", "L", "l", "LL", "ll",
];
const TIMED = ["X", "H HH h hh k kk m mm s ss A a Hmm hmmss", "S SS SSS SSSSSS Z ZZ", "LT LTS", "LLL lll", "LLLL", "llll"];
const OFFSETS = ["+0d", "+2d", "+4d", "+33d", "+82d", "+123d", "+191d", "+263d", "+366d", "-2190d"];

test("every token is written as Moment writes it, in every locale", async (t) => {
  const dated = OFFSETS.map((offset) => FORMATS.map((format) => `{{date${offset}:${format}}}`).join("¦"));
  const timed = [0, 5, 11, 17].map((hours) => ["x", ...TIMED].map((format) => `{{date+${hours}h:${format}}}`).join("¦"));
  const vault = makeVault(t, { "Form.md": `${[...dated, ...timed].join("\n")}\n` });
  const server = await connect(vault, { env });
  for (const name of moment.locales().filter((each) => each !== "x-pseudo")) {
    vault.write(CALENDAR, JSON.stringify({ localeOverride: name }));
    vault.write(".obsidian/daily-notes.json", JSON.stringify({ folder: name, template: "Form" }));
    const { path } = await server.call("append_to_note", periodic("daily", "2026-12-30"));
    const day = () => moment("2026-12-30").locale(name);
    assert.equal(path, `${name}/${day().format("YYYY-MM-DD")}.md`);
    const lines = vault.read(path).split("\n").map((line) => line.split("¦"));
    OFFSETS.forEach((offset, row) => {
      assert.deepEqual(lines[row], FORMATS.map((format) => day().add(parseInt(offset), "days").format(format)), `${name} ${offset}`);
    });
    for (const [instant, ...written] of lines.slice(OFFSETS.length, OFFSETS.length + timed.length)) {
      const time = moment(Number(moment.localeData(name).preparse(instant))).locale(name);
      assert.deepEqual(written, TIMED.map((format) => time.format(format)), name);
    }
  }
});

test("a moved week start numbers weeks as Moment then does", async (t) => {
  const vault = makeVault(t);
  const server = await connect(vault, { env });
  for (const name of ["en", "de", "ar"]) {
    for (const [dow, weekStart] of [[0, "sunday"], [1, "monday"], [6, "saturday"]]) {
      vault.write(CALENDAR, JSON.stringify({ localeOverride: name, weekStart }));
      moment.defineLocale(`${name}-${dow}`, { parentLocale: name, week: { dow } });
      for (const date of ["2021-01-01", "2022-01-02", "2024-12-29", "2026-12-30", "2027-01-06", "2028-01-01"]) {
        const { path } = await server.call("append_to_note", { ...periodic("weekly", date), dryRun: true });
        assert.equal(path, `${moment(date, "YYYY-MM-DD", "en").locale(`${name}-${dow}`).format("gggg-[W]ww")}.md`, `${name} ${weekStart} ${date}`);
      }
    }
  }
});

test("the locale comes from the settings, then from the notes, then from the system", async (t) => {
  const named = { ".obsidian/daily-notes.json": '{"folder":"Days","format":"YYYY/MMMM/DD dddd"}' };
  const german = { ...named, "Days/2026/März/02 Montag.md": "", "Days/2026/Mai/05 Dienstag.md": "", "Days/2026/May/05 Tuesday.md": "" };
  const rows = [
    ["nothing says", {}, "C.UTF-8", "weekly", "2027-W01.md"],
    ["the system", {}, "de_DE.UTF-8", "weekly", "2026-W53.md"],
    ["app.json", { ".obsidian/app.json": '{"localeOverride":"en"}' }, "de_DE.UTF-8", "weekly", "2027-W01.md"],
    ["a 53rd week", { "2020-W53.md": "", "2026-W10.md": "", "Top 10.md": "" }, "en_US.UTF-8", "weekly", "2026-W53.md"],
    ["names of days", german, "en_US.UTF-8", "daily", "Days/2026/Dezember/30 Mittwoch.md"],
    ["which give the weeks too", german, "en_US.UTF-8", "weekly", "2026-W53.md"],
    ["English on a French system", { ...named, "Days/2026/May/05 Tuesday.md": "" }, "fr_FR", "daily", "Days/2026/December/30 Wednesday.md"],
    ["plain digits on a Persian one", { "2026-05-05.md": "" }, "fa_IR", "daily", "2026-12-30.md"],
    ["weeks named by Mondays", { [CALENDAR]: '{"weeklyNoteFormat":"YYYY-MM-DD [week]"}', "2026-05-04 week.md": "" }, "C", "weekly", "2026-12-28 week.md"],
  ];
  for (const [why, files, LANG, period, path] of rows) {
    const server = await connect(makeVault(t, files), { env: { LANG } });
    assert.equal((await server.call("append_to_note", periodic(period, "2026-12-30"))).path, path, why);
  }
});
