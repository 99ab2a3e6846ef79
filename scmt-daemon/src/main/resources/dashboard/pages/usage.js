// Who has used how much of the cluster.
import {get} from '../api.js';
import {chartCard} from '../charts.js';
import {h} from '../dom.js';
import {count, short, span} from '../format.js';
import {empty, heading, meter, title} from '../parts.js';

const RANGES = {'1h': 'Hour', '1d': 'Day', '7d': 'Week', '30d': 'Month', '1y': 'Year'};
const CHART = {title: 'Cores in use', lines: {cores: 'Mean'}, format: short};
const FRESH = 15000;
let since = '7d';

export async function usagePage(world) {
  const [rows, series] = await world.memory.keep('usage', query => Promise.all([get('usage', query), get('usage-history', query)]),
    {query: {since}, maxAge: FRESH});
  const choices = Object.entries(RANGES).map(([value, label]) =>
    h('button', {'aria-pressed': String(value === since), onclick: () => ((since = value), world.refresh())}, label));
  return [
    title('Usage', h('div.choices.end', {role: 'group', 'aria-label': 'Range'}, choices)),
    rows.length === 0 ? empty('Nothing has run in this time.') : [
      chartCard(CHART, series),
      heading('By user and queue'),
      h('ol.card.list', {}, rows.map(row => h('li.stack', {'data-key': `${row.user} ${row.queue}`},
        h('div.bar', {}, h('b', {}, row.user), h('span.soft', {}, row.queue), h('span.end', {}, `${short(row.coreHours)} core-hours`)),
        meter(100 * row.coreHours / (rows[0].coreHours || 1)),
        h('p.soft', {}, `${count(row.jobs, 'job')} · mean wait ${span(row.meanWaitSeconds)}`)))),
    ],
  ];
}
