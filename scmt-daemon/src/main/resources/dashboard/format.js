// Numbers and times, for people.

/** For what SCMT has measured. Only decimals are dropped. */
export const short = value => value.toLocaleString([], Math.abs(value) < 100 ? {maximumSignificantDigits: 3} : {maximumFractionDigits: 0});
/** For a user's own metric, whose digits may all matter. */
export const exact = value => value.toLocaleString([], Math.abs(value) < 1 ? {maximumSignificantDigits: 3} : {maximumFractionDigits: 3});
export const percent = value => `${Math.round(value)}%`;
export const celsius = value => `${Math.round(value)}°C`;
export const watts = value => `${short(value)} W`;
export const rate = value => `${bytes(value)}/s`;
export const count = (number, noun) => `${number.toLocaleString()} ${noun}${number === 1 ? '' : 's'}`;

export function bytes(value) {
  const power = Math.min(4, Math.max(0, Math.floor(Math.log10(value || 1) / 3)));
  return `${short(value / 1000 ** power)} ${['B', 'kB', 'MB', 'GB', 'TB'][power]}`;
}

const UNITS = [[86400, 'day'], [3600, 'hour'], [60, 'minute'], [1, 'second']];

function inUnits(seconds, most) {
  const whole = Math.max(0, Math.floor(seconds));
  const amounts = UNITS.map(([size, unit], at) => [Math.floor((at ? whole % UNITS[at - 1][0] : whole) / size), unit]);
  const first = amounts.findIndex(([amount]) => amount > 0);
  return first < 0 ? '0 seconds' : amounts.slice(first, first + most).filter(([amount]) => amount).map(part => count(...part)).join(' ');
}

/** A measured time, in its two largest units. */
export const span = seconds => inUnits(seconds, 2);
/** A time that someone has set, with nothing left out. */
export const exactSpan = seconds => inUnits(seconds, UNITS.length);

export const moment = time =>
  new Date(time).toLocaleString([], {month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit', second: '2-digit', hourCycle: 'h23'});

/** A dash for what a host has no sensor for. */
export const or = (value, format) => (value == null || Number.isNaN(value) ? '–' : format(value));
