export const DATE_ORDERS = ["dmy", "mdy", "ymd"] as const;

export type DateOrder = (typeof DATE_ORDERS)[number];

const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);

const TIME =
  /(?:T|,? +(?:at )?)(\d\d?):(\d\d)(?::(\d\d)(\.\d+)?)? *(?:([ap])\.?m\.?)? *(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?(?= \d{4}$|$)/i;

const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +/i;

/** The longest text that may be a date. It keeps the patterns away from long texts. */
const MAX_LENGTH = 60;

/** As Excel has it, a year of two digits below this is in the 2000s. */
const CENTURY_PIVOT = 30;

type Parts = [year: string, month?: string, day?: string];

/**
 * Reads a date as ISO 8601, as precise as it was written, or gives undefined if the text is not a date. The
 * day stays as written, whatever its time zone.
 *
 * @param order How to read three numbers that do not begin with a whole year.
 * @param isDeclared Whether the text is known to be a date, so that `2024` and `20240305` are read as dates
 * and not numbers.
 */
export function readDate(text: string, order: DateOrder, isDeclared = false): string | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const spaced = text.replace(/\s/g, " ").replace(WEEKDAY, "");
  const clock = TIME.exec(spaced);
  const parts = partsOf(spaced.replace(TIME, ""), order, isDeclared);
  const day = parts && dayOf(parts);
  if (!day || !clock) return day;
  const time = timeOf(clock);
  return time && parts[2] ? `${day}T${time}` : undefined;
}

function partsOf(text: string, order: DateOrder, isDeclared: boolean): Parts | undefined {
  const digits =
    /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/.exec(text) ??
    /^(\d{4})(-)(\d\d)$/.exec(text) ??
    (isDeclared ? /^([12]\d{3})()(?:(\d\d)(\d\d))?$/.exec(text) : null);
  if (digits) return [digits[1]!, digits[3], digits[4]];

  const [, first, mark, second, third] = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d\d|\d{4})$/.exec(text) ?? [];
  if (first && second && third) {
    // Such as 1.2.10, which is more often a version.
    if (!isDeclared && mark === "." && third.length === 2) return undefined;
    if (order === "ymd") return first.length === 2 && third.length === 2 ? [first, second, third] : undefined;
    return order === "dmy" ? [third, second, first] : [third, first, second];
  }

  const { day, month, year } =
    (
      /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[ -](?<month>[a-z]{3,})\.?,?[ -](?<year>\d\d|\d{4})$/i.exec(text) ??
      /^(?<month>[a-z]{3,})\.?[ -](?:(?<day>\d\d?)(?:st|nd|rd|th)?,? )?(?<year>\d{4})$/i.exec(text)
    )?.groups ?? {};
  return year && month
    ? [year, String(MONTHS.findIndex((name) => name.startsWith(month.toLowerCase())) + 1), day]
    : undefined;
}

function dayOf([written, month, day]: Parts): string | undefined {
  const year = written.length === 4 ? written : `${Number(written) < CENTURY_PIVOT ? 20 : 19}${written}`;
  const iso = [year, month, day].flatMap((part) => part?.padStart(2, "0") ?? []).join("-");
  return new Date(iso).toJSON()?.startsWith(iso) ? iso : undefined;
}

function timeOf([, hours, minutes, seconds = "00", fraction = "", half, zone = ""]: RegExpExecArray) {
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hours);
  if (hour > 23 || Number(minutes) > 59 || Number(seconds) > 60) return undefined;
  const offset = /^[a-z]/i.test(zone) ? "Z" : zone;
  return `${String(hour).padStart(2, "0")}:${minutes}:${seconds}${fraction}${offset}`;
}

/** The day that Excel numbers 0, allowing for its 29 February 1900. */
const SERIAL_EPOCH = Date.UTC(1899, 11, 30);

const SECONDS_IN_DAY = 86_400;

/**
 * Reads a date that has lost its format: a spreadsheet's number of a day, from 1927 to 2173, or the
 * milliseconds since 1970 that pandas and JavaScript write.
 */
export function readDateNumber(text: string): string | undefined {
  if (/^[1-9]\d{11,12}$/.test(text) && !/^(19|20)\d\d[01]\d[0-3]\d{5}$/.test(text))
    return isoOf(new Date(Number(text)));
  if (!/^[1-9]\d{4}([.,]\d+)?$/.test(text)) return undefined;
  return isoOf(new Date(SERIAL_EPOCH + 1000 * Math.round(Number(text.replace(",", ".")) * SECONDS_IN_DAY)));
}

/** Writes a moment that has no time zone as ISO 8601. Programs store a plain day as its midnight. */
export function isoOf(date: Date): string {
  return (date.toJSON() ?? "").replace(/(\.000)?Z$/, "").replace(/T00:00:00$/, "");
}

/** A date that is written as ISO 8601 has it, or nearly, in its strict form. Undefined if the text is not one. */
export function readIsoDate(text: string, isDeclared = false): string | undefined {
  return /^\d{4}($|-)/.test(text) ? readDate(text, "ymd", isDeclared) : undefined;
}
