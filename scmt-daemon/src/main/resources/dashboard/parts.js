// Parts that several pages share.
import {h} from './dom.js';
import {moment} from './format.js';
import {prose} from './prose.js';

export const pill = (tone, text) => h(`span.pill.${tone}`, {}, text);
export const empty = text => h('p.card.empty', {}, prose(text));
export const notice = (tone, text) => h(`p.card.notice.${tone}`, {}, prose(text));
export const output = (text, key) => h('pre.output', {tabindex: 0, 'data-key': key}, text);
export const heading = (text, ...more) => h('div.bar', {'data-key': text}, h('h2', {}, text), more);
export const title = (text, ...more) => h('div.bar', {}, h('h1', {}, text), more);
export const nodeAddress = name => `#/node/${encodeURIComponent(name)}`;
export const nodeLink = name => h('a', {href: nodeAddress(name)}, name);
export const alertNode = alert => (alert.cluster ? h('b', {}, `${alert.cluster}/${alert.node}`) : nodeLink(alert.node));
export const toneOfPhase = phase => ({ready: 'good', failed: 'bad'})[phase] ?? 'busy';

/** Leaves out those without a value. */
export const factList = (selector, facts) => h(selector, {}, Object.entries(facts).filter(([, value]) => value || value === 0)
  .map(([term, value]) => h('div', {}, h('dt', {}, term), h('dd', {}, value))));

export const meter = share => h('div.meter', {'aria-hidden': 'true'}, h('i', {share}));

/** One large number, with a meter if it is a share of something. A full one is red, unless that is harmless. */
export function figure(label, value, note, share, harmless) {
  const tone = share > 90 && !harmless ? 'bad' : 'good';
  return h(`div.card.figure.${tone}`, {}, h('span.soft', {}, label), h('b', {}, value), share != null && meter(share || 0), h('small.soft', {}, note));
}

/** The worst that is true of a board, as a tone and some words. It has none when all is well. */
export function standing(board, alerts) {
  const [tone, word] = trouble(board, alerts);
  if (!board.drained) return [tone, word];
  return word && word !== 'installing' ? [tone, `drained, ${word}`] : ['idle', 'drained'];
}

export const isOff = board => ['off', 'asleep'].includes(board.health);

function trouble(board, alerts) {
  const alert = alerts.find(one => one.node === board.name && one.cluster === board.cluster);
  const plugins = Object.values(board.plugins ?? {});
  if (board.phase === 'pending') return ['busy', 'waits for approval'];
  if (isOff(board)) return ['idle', board.health];
  if (board.health === 'down') return [board.drained ? 'idle' : 'bad', 'down'];
  if (board.phase === 'failed') return ['bad', 'failed'];
  if (board.phase === 'provisioning') return ['busy', board.name ? 'setting up' : 'logging in'];
  if (board.health !== 'up') return ['bad', board.health];
  if (alert) return ['bad', alert.rule];
  if (plugins.includes('failed')) return ['bad', 'step-failed'];
  return plugins.includes('provisioning') ? ['busy', 'installing'] : ['good', null];
}

let toastTimer;

export function toast(text) {
  const element = document.getElementById('toast');
  element.replaceChildren(...prose(text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.replaceChildren(), 4000 + 60 * text.length);
}

const EVENT_TONES = {
  good: ['connected', 'reconnected', 'alert-cleared', 'resumed', 'rebooted', 'upgraded', 'cluster-back'],
  bad: ['disconnected', 'step-failed', 'login-failed', 'change-held', 'alert', 'cluster-lost'],
  busy: ['warning', 'drained', 'reflashed', 'takeover'],
};

export function eventList(events) {
  return h('ol.card.list', {}, events.map(event =>
    h('li.event', {'data-key': event.time + event.kind + event.node},
      h('time.soft', {datetime: event.time}, moment(event.time)),
      pill(Object.keys(EVENT_TONES).find(tone => EVENT_TONES[tone].includes(event.kind)) ?? 'idle', event.kind),
      h('span', {}, event.node ? nodeLink(event.node) : event.actor),
      h('p', {}, prose(event.message)))));
}
