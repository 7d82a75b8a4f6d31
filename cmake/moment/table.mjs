// node table.mjs PACKAGE OUTPUT: asks the Moment in that folder how each of its locales writes dates,
// and saves the answers as the rows of `MomentRow` (base/calendar/date_locale.cpp).
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

const [folder, output] = process.argv.slice(2);
const moment = createRequire(import.meta.url)(path.resolve(folder, "min/moment-with-locales.js"));

const LONG_FORMATS = ["LTS", "LT", "LLLL", "LLL", "LL", "L", "llll", "lll", "ll", "l"];
const ORDINALS = { M: 12, Q: 4, D: 31, DDD: 366, d: 6, w: 53, W: 53, y: 299 };
const DAY_BEFORE_MONTH = String.raw`D[oD]?(\[[^\[\]]*\]|\s)+MMMM?`;
// Formats that bring out each grammatical case which some locale has.
const SAMPLES = ["D MMMM", "MMMM D", "-MMM-", "dddd HH:mm", "[в] dddd", "[у] dddd", "[минулої] dddd", "წინა"];

const upTo = (last) => Array.from({ length: last + 1 }, (_, number) => number);
const MONTHS = upTo(11).map((month) => moment.utc([2001, month]));
const WEEKDAYS = upTo(6).map((day) => moment.utc([2001, 0, 7 + day]));

// The patterns by which a locale picks another case for its names, in the order that it tests them.
function casePatterns(locale, names) {
  if (Array.isArray(names)) return [];
  if (typeof names !== "function") return [names.isFormat?.source ?? DAY_BEFORE_MONTH];
  if (locale._abbr === "el") return ["^(?:(?!MMMM).)*D"];
  return [...String(names).matchAll(/\/(.+)\/\.test\(/g)].map((match) => match[1]);
}

// Lines of a pattern and the names for the formats that match it. The last line has no pattern.
function nameCases(locale, method, dates) {
  const patterns = casePatterns(locale, locale._config[method]);
  const line = (pattern, format) => [pattern, ...dates.map((date) => locale[method](date, format))].join("\t");
  const lines = patterns.map((pattern) => {
    const sample = SAMPLES.find((format) => patterns.find((each) => new RegExp(each).test(format)) === pattern);
    if (!sample) throw new Error(`No sample fits /${pattern}/ in ${locale._abbr}`);
    return line(pattern, sample);
  });
  return [...lines, line("", "")].join("\n");
}

// A letter for each number, to be repeated as needed, then the forms that they stand for, # being the number.
function ordinals(locale, token) {
  const forms = upTo(ORDINALS[token]).map((number) => String(locale.ordinal(number, token)).replace(number, "#"));
  const distinct = [...new Set(forms)];
  const letters = forms.map((form) => String.fromCharCode(65 + distinct.indexOf(form)));
  const period = upTo(letters.length).find((size) => letters.every((letter, at) => letter === letters[at % size]));
  return [letters.slice(0, period).join(""), ...distinct].join("\t");
}

// A line for each minute of the day at which the word changes.
function meridiems(locale) {
  const words = upTo(1439).map((at) => [false, true].map((lower) => locale.meridiem(Math.floor(at / 60), at % 60, lower)).join("\t"));
  return words.flatMap((word, at) => (word === words[at - 1] ? [] : `${at}\t${word}`)).join("\n");
}

// Compilers warn of invisible direction marks unless they are escaped.
const literal = (text) => JSON.stringify(text).replace(/\p{Cf}/gu, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);

function row(name) {
  const locale = moment.localeData(name);
  const texts = [
    nameCases(locale, "months", MONTHS),
    nameCases(locale, "monthsShort", MONTHS),
    nameCases(locale, "weekdays", WEEKDAYS),
    nameCases(locale, "weekdaysShort", WEEKDAYS),
    nameCases(locale, "weekdaysMin", WEEKDAYS),
    LONG_FORMATS.map((key) => locale.longDateFormat(key)).join("\t"),
    Object.keys(ORDINALS).map((token) => ordinals(locale, token)).join("\n"),
    meridiems(locale),
    locale.eras().map((era) => [moment(era.since).format("YYYY-MM-DD"), era.offset, era.abbr, era.name, era.narrow].join("\t")).join("\n"),
    [..."0123456789,"].map((symbol) => locale.postformat(symbol)).join("\t"),
  ];
  const week = [locale.firstDayOfWeek(), 7 + locale.firstDayOfWeek() - locale.firstDayOfYear()];
  return `{"${name}", {${week.join(", ")}}, ${texts.map(literal).join(", ")}},\n`;
}

const names = moment.locales().filter((name) => name !== "en" && name !== "x-pseudo").sort();
fs.writeFileSync(output, ["en", ...names].map(row).join(""));
