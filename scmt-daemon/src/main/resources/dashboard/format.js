// Numbers and times, for people.

export const short = value => String(Number(value.toPrecision(3)));
export const percent = value => `${Math.round(value)}%`;
export const celsius = value => `${Math.round(value)}°C`;
export const rate = value => `${bytes(value)}/s`;
export const count = (number, noun) => `${number} ${noun}${number === 1 ? '' : 's'}`;

export function bytes(value) {
  const power = Math.min(4, Math.max(0, Math.floor(Math.log10(value || 1) / 3)));
  return `${short(value / 1000 ** power)} ${['B', 'kB', 'MB', 'GB', 'TB'][power]}`;
}

export function span(seconds) {
  const [size, unit] = [[86400, 'day'], [3600, 'hour'], [60, 'minute']].find(([least]) => seconds >= least) ?? [1, 'second'];
  return count(Math.max(0, Math.floor(seconds / size)), unit);
}

export const moment = time =>
  new Date(time).toLocaleString([], {month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit', second: '2-digit', hour12: false});

/** A dash for what a host has no sensor for. */
export const or = (value, format) => (value == null || Number.isNaN(value) ? '–' : format(value));
