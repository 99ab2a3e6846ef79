// What is wrong, what was, and what is watched.
import {get} from '../api.js';
import {change} from '../buttons.js';
import {h} from '../dom.js';
import {exactSpan, moment, span} from '../format.js';
import {pageOf, searchBar} from '../lists.js';
import {alertNode, empty, heading, pill, title} from '../parts.js';
import {prose} from '../prose.js';

export async function alertsPage(world) {
  const {bar, query, narrowed} = searchBar(world, 'cleared alerts', {mine: false});
  const [[setup], cleared] = await Promise.all([get('alert-setup'), pageOf(world, 'find-cleared-alerts', query, {about: 'alerts', past: true})]);
  const stuck = Map.groupBy(setup.undelivered.filter(delivery => delivery.error), delivery => delivery.channel);
  return [
    title('Alerts'),
    [...stuck].map(([channel, [{error}]]) => h('p.card.notice.bad', {}, `Delivery by ${channel} failed, and will be retried: ${error}.`)),
    world.alerts.length
      ? [...Map.groupBy(world.alerts, alert => alert.rule)].map(([rule, alerts]) => firing(world, rule, alerts))
      : empty('No alert is firing.'),
    setup.silences.length > 0 && [heading('Silences'), h('ul.card.list', {}, setup.silences.map(one => silence(world, one)))],
    heading('Rules', h('span.soft', {}, setup.channels.length
      ? `Sent by ${setup.channels.join(', ')}.`
      : 'Sent nowhere yet. Set alerts.email or alerts.webhook in /etc/scmt/scmt.yaml.')),
    h('ul.card.list', {}, setup.rules.map(rule => h('li.bar', {},
      h('b', {}, rule.name),
      h('code', {}, rule.condition),
      rule.seconds > 0 && h('span.soft', {}, `for ${exactSpan(rule.seconds)}`),
      rule.problem && h('p.soft', {}, rule.problem)))),
    heading('Cleared', bar),
    cleared.items.length ? h('ol.card.list', {}, cleared.items.map(past)) : empty(narrowed ? 'No alert matches.' : 'None has cleared yet.'),
    cleared.pager,
  ];
}

const past = alert => h('li.event', {},
  h('time.soft', {}, moment(alert.fired)),
  pill('idle', alert.rule),
  alertNode(alert),
  h('p', {}, `${alert.detail}. It lasted ${span((new Date(alert.cleared) - new Date(alert.fired)) / 1000)}.`));

function firing(world, rule, alerts) {
  const loud = alerts.filter(alert => !alert.silenced);
  // Another cluster's alerts are silenced on its own master.
  const ours = loud.filter(alert => !alert.cluster).map(alert => alert.node);
  const order = {label: 'Silence for an hour', action: 'silence', body: {rule, nodes: ours.join(','), time: '1h'}, about: rule};
  return h(`section.card.notice.stack.${loud.length ? 'bad' : 'idle'}`, {'data-key': rule},
    h('div.bar', {}, h('h2', {}, rule), h('span.end', {}, loud.length ? ours.length > 0 && change(world, order) : pill('idle', 'silenced'))),
    [...Map.groupBy(alerts, alert => alert.message)].map(([message, alike]) => [
      // The nodes that another cluster names are not this one's.
      h('p', {}, alike.some(alert => alert.cluster) ? message : prose(message)),
      alike.map(alert => h('p', {}, alertNode(alert), h('span.soft', {},
        ` since ${moment(alert.fired)}: ${alert.detail}${alert.stale ? ' (stale)' : ''}${alert.silenced && loud.length ? ' (silenced)' : ''}`))),
    ]));
}

function silence(world, {rule, nodes, until}) {
  const what = `${rule ?? 'Every alert'} on ${nodes ?? 'every host'}`;
  return h('li.bar', {'data-key': what},
    h('p', {}, what, h('span.soft', {}, ` until ${moment(until)}`)),
    h('span.end', {}, change(world, {label: 'End', action: 'unsilence', body: {rule, nodes}, about: what})));
}
