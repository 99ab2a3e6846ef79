// Charts of a node's or the cluster's history.
import {get} from './api.js';
import {h} from './dom.js';
import {bytes, celsius, or, percent, rate, short} from './format.js';
import {heading} from './parts.js';
import uPlot from './uplot.js';

export const CHARTS = {
  cpu: {title: 'Processor', lines: {cpu: 'In use', iowait: 'Waiting for disk'}, format: percent, top: 100},
  memory: {title: 'Memory', lines: {memory: 'In use', swap: 'Swap'}, format: percent, top: 100},
  network: {title: 'Network', lines: {net_in: 'In', net_out: 'Out'}, format: rate},
  temp: {title: 'Temperature', lines: {temp: 'Hottest'}, format: celsius},
  load: {title: 'Load', lines: {load: 'One minute'}, format: short},
  io: {title: 'Disk traffic', lines: {disk_read: 'Read', disk_write: 'Written'}, format: rate},
  space: {title: 'Free disk space', lines: {disk_free: 'Free'}, format: bytes},
  clock: {title: 'Clock', lines: {clock: 'Fastest core'}, format: value => `${short(value / 1000)} GHz`},
  infiniband: {title: 'InfiniBand', lines: {ib_in: 'In', ib_out: 'Out'}, format: rate},
  up: {title: 'Nodes up', lines: {nodes_up: 'Up'}, format: short},
};

const RANGES = {'15m': '15 min', '1h': 'Hour', '3h': '3 h', '1d': 'Day', '1w': 'Week', '30d': 'Month', '1y': 'Year'};
const MOST_SERIES = 64;
const FEWEST_POINTS = 60;
const HEIGHT = 160;
const [HOUR, DAY] = [3600, 86400];
/** The seconds between two labels of time. None is more than twice the last, so that even a narrow chart has two. */
const TICK_STEPS = [
  ...[1, 2, 3, 5, 10, 15, 30].map(minutes => 60 * minutes), ...[1, 2, 3, 6, 12].map(hours => HOUR * hours),
  ...[1, 2, 3, 5, 10, 15, 30, 60, 90, 180].map(days => DAY * days),
];
let range = '15m';
const plots = new Map();

/** The section for those of the charts that have anything to show. With no node, they are the cluster's. */
export async function chartSection(world, node, charts) {
  const metrics = charts.flatMap(chart => Object.keys(chart.lines)).slice(0, MOST_SERIES);
  const series = await world.memory.keep('history', query => get('history', query),
    {query: {node, metrics: metrics.join(','), range}, maxAge: range === '15m' ? 4500 : 60000});
  const choices = Object.entries(RANGES).map(([value, label]) =>
    h('button', {'aria-pressed': String(value === range), onclick: () => ((range = value), world.refresh())}, label));
  const cards = charts.map(chart => chartCard(chart, series)).filter(Boolean);
  return [
    heading('History', h('div.choices.end', {role: 'group', 'aria-label': 'Range'}, choices)),
    cards.length ? h('div.grid.wide', {}, cards) : h('p.card.empty', {}, 'Nothing was measured in this time.'),
  ];
}

export function chartCard(chart, all) {
  const series = Object.keys(chart.lines).map(metric => all.find(one => one.metric === metric)).filter(one => one?.values.some(value => value != null));
  if (!series.length) return null;
  const key = series.map(one => one.metric).join();
  plots.set(key, {...plots.get(key), chart, series});
  const last = lastIndex(series.map(one => one.values));
  const values = series.map(one => `${chart.lines[one.metric]} ${or(one.values[last], chart.format)}`);
  const label = `${timeOf(series[0].start + last * series[0].step)}: ${values.join(', ')}`;
  return h('section.card', {'data-key': key}, h('h3', {}, chart.title), h('div.plot', {'data-key': key, role: 'img', 'aria-label': label}));
}

const lastIndex = lines => Math.max(...lines.map(values => values.findLastIndex(value => value != null)));

/** A mean's timestamp is the end of its interval, so the latest one is in the future. */
function timeOf(seconds) {
  const time = new Date(Math.min(seconds * 1000, Date.now()));
  return `${date(time)} ${clock(time)}`;
}

/** To be called once the cards are on the page. */
export function drawCharts() {
  const holders = new Map([...document.querySelectorAll('.plot')].map(holder => [holder.dataset.key, holder]));
  for (const [key, entry] of plots) {
    const holder = holders.get(key);
    if (entry.plot && entry.plot.root.parentNode !== holder) {
      entry.plot.destroy();
      entry.plot = null;
    }
    if (!holder) continue;
    const {start, step, values} = entry.series[0];
    entry.plot ??= new uPlot(options(entry), [], holder);
    entry.plot.setSize({width: holder.clientWidth, height: HEIGHT});
    // A new cluster's few minutes fill the chart.
    const first = Math.min(values.length - FEWEST_POINTS, ...entry.series.map(one => one.values.findIndex(value => value != null)));
    entry.plot.setData([values.map((_, at) => start + at * step), ...entry.series.map(one => one.values)].map(line => line.slice(first)));
  }
}

function options({chart, series}) {
  const colour = name => () => getComputedStyle(document.documentElement).getPropertyValue(name).trim();
  const axis = {stroke: colour('--soft'), font: '11px system-ui, sans-serif', ticks: {show: false}, grid: {stroke: colour('--line'), width: 1}};
  // With no pointer on the chart, the legend has the latest values, and says from when they are.
  const shown = format => (plot, _, line, at) => or(plot.data[line]?.[at ?? lastIndex(plot.data.slice(1))], format);
  return {
    width: 300,
    height: HEIGHT,
    padding: [14, 14, 0, 0],
    cursor: {y: false, drag: {x: false}},
    scales: {y: {range: (_, least, most) => [Math.min(0, least ?? 0), chart.top ?? (most > 0 ? most * 1.15 : 1)]}},
    axes: [
      {...axis, size: 28, space: 50, incrs: TICK_STEPS, grid: {show: false}, values: (_, times, __, ___, step) => times.map(time => tick(time, step))},
      {...axis, size: (_, labels) => Math.max(62, ...(labels ?? []).map(label => 14 + 7 * label.length)), values: (_, values) => values.map(chart.format)},
    ],
    series: [
      {label: 'Time', value: shown(timeOf)},
      ...series.map((one, at) => {
        const stroke = colour(at ? '--second' : '--first');
        return {label: chart.lines[one.metric], stroke, fill: () => `${stroke()}22`, width: 1.6, value: shown(chart.format), points: {show: true, size: 4, filter: lonely}};
      }),
    ],
  };
}

/** A value with a gap on both sides has no line, so it gets a dot. */
const lonely = (plot, line) => plot.data[line].flatMap((value, at, all) => (value != null && all[at - 1] == null && all[at + 1] == null ? [at] : []));

const date = time => time.toLocaleDateString([], {month: 'short', day: 'numeric'});
const clock = time => time.toLocaleTimeString([], {hour: '2-digit', minute: '2-digit', hourCycle: 'h23'});

function tick(seconds, step) {
  const time = new Date(seconds * 1000);
  return step >= DAY || time.getHours() + time.getMinutes() === 0 ? date(time) : clock(time);
}
