// What several pages show alike.
import {post} from './api.js';
import {h} from './dom.js';
import {moment} from './format.js';

export const pill = (tone, text) => h(`span.pill.${tone}`, {}, text);
export const empty = text => h('p.card.empty', {}, text);
export const heading = (text, ...more) => h('div.bar', {}, h('h2', {}, text), more);
export const title = (text, ...more) => h('div.bar', {}, h('h1', {}, text), more);
export const nodeLink = name => h('a', {href: `#/node/${encodeURIComponent(name)}`}, name);
export const alertNode = alert => (alert.cluster ? h('b', {}, `${alert.cluster}/${alert.node}`) : nodeLink(alert.node));
export const toneOfPhase = phase => ({ready: 'good', failed: 'bad'})[phase] ?? 'busy';

export const meter = share => h('div.meter', {'aria-hidden': 'true'}, h('i', {share}));

/** One large number, with a meter if it is a share of something. A full one is red, unless that is harmless. */
export function figure(label, value, note, share, harmless) {
  const tone = share > 90 && !harmless ? 'bad' : 'good';
  return h(`div.card.figure.${tone}`, {}, h('span.soft', {}, label), h('b', {}, value), share != null && meter(share || 0), h('small.soft', {}, note));
}

/** The worst that is true of a board, as a tone and a word. It has no word when all is well. */
export function standing(board, alerts) {
  const alert = alerts.find(one => one.node === board.name && one.cluster === board.cluster);
  if (board.phase === 'pending') return ['busy', 'waits for approval'];
  if (board.health === 'down') return [board.drained ? 'idle' : 'bad', 'down'];
  if (board.phase === 'failed') return ['bad', 'failed'];
  if (board.phase === 'provisioning') return ['busy', board.name ? 'setting up' : 'logging in'];
  if (board.health !== 'up') return ['bad', board.health];
  if (alert) return ['bad', alert.rule];
  if (board.drained) return ['idle', 'drained'];
  return Object.values(board.plugins ?? {}).includes('provisioning') ? ['busy', 'installing'] : ['good', null];
}

let toastTimer;

export function toast(text) {
  const element = document.getElementById('toast');
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.textContent = ''), 4000 + 60 * text.length);
}

/** A button that only an admin is shown, unless it says who is allowed. The daemon checks again. */
export function change(world, {label, action, body, done, main, question, about, allowed = world.me.role === 'admin'}) {
  async function onclick({currentTarget: button}) {
    if (button.ariaBusy === 'true' || (question && !confirm(question))) return;
    button.ariaBusy = 'true';
    try {
      const notes = await post(`/api/v1/${action}`, body);
      toast(done ?? notes.map(note => note.message).join('\n'));
    } catch (fault) {
      toast(fault.message);
    }
    button.ariaBusy = null;
    world.refresh();
  }
  return allowed && h(main ? 'button.main' : 'button', {onclick, 'aria-label': about && `${label} ${about}`}, label);
}

const EVENT_TONES = {
  good: ['connected', 'reconnected', 'alert-cleared', 'resumed', 'rebooted', 'upgraded', 'cluster-back'],
  bad: ['disconnected', 'step-failed', 'login-failed', 'alert', 'cluster-lost'],
  busy: ['warning', 'drained', 'reflashed', 'takeover'],
};

/** Newest first. */
export function eventList(events) {
  if (!events.length) return empty('Nothing has happened.');
  return h('ol.card.list', {}, events.toReversed().map(event =>
    h('li.event', {'data-key': event.time + event.kind + event.node},
      h('time.soft', {datetime: event.time}, moment(event.time)),
      pill(Object.keys(EVENT_TONES).find(tone => EVENT_TONES[tone].includes(event.kind)) ?? 'idle', event.kind),
      h('span', {}, event.node ? nodeLink(event.node) : event.actor),
      h('p', {}, event.message))));
}
