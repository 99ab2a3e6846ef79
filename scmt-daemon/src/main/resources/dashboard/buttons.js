// Buttons that change something. A click acts on what the user saw, and only once.
import {post} from './api.js';
import {h} from './dom.js';
import {toast} from './parts.js';

/** The milliseconds that someone needs to notice that a button is another one now. */
const REACTION = 600;

/** Runs the work unless the element is busy, and reports a failure. */
export async function busyWith(element, work) {
  if (element.ariaBusy === 'true') return;
  element.ariaBusy = 'true';
  try {
    await work();
  } catch (fault) {
    toast(fault.message);
  }
  element.ariaBusy = null;
}

/**
 * A button that only an admin is shown, unless it says who is allowed. The daemon checks again.
 * The question may be a function that works one out, with what a yes adds to the body.
 */
export function change(world, {label, action, body, done, main, question, about, allowed = world.me.role === 'admin'}) {
  const onclick = ({currentTarget}) => busyWith(currentTarget, async () => {
    const {text, more} = typeof question === 'function' ? await question() : {text: question};
    if (text && !confirm(text)) return;
    const notes = await post(`/api/v1/${action}`, {...body, ...more});
    toast(done ?? notes.map(note => note.message).join('\n'));
    await world.refresh();
  });
  const order = JSON.stringify([action, body, Boolean(question)]);
  return allowed && h(main ? 'button.main' : 'button', {onclick, 'data-key': about, 'data-order': order, 'aria-label': about && `${label} ${about}`}, label);
}

/** Paints, and then briefly blocks each button that has just appeared, moved or changed its meaning. */
export function paintGuarded(page, paint) {
  const buttons = () => [...page.querySelectorAll('[data-order]')];
  const describe = button => {
    const {top, left} = button.getBoundingClientRect();
    return [button.dataset.order, Math.round(top), Math.round(left)].join();
  };
  const wasEmpty = !page.firstChild;
  const before = new Set(buttons().map(describe));
  paint();
  for (const button of wasEmpty ? [] : buttons().filter(one => !before.has(describe(one)))) {
    button.ariaDisabled = 'true';
    clearTimeout(button.hold);
    button.hold = setTimeout(() => (button.ariaDisabled = null), REACTION);
  }
}

addEventListener('click', event => {
  const button = event.target.closest('[data-order]');
  const repeated = event.detail > 1;
  if (!button || !(repeated || button.ariaDisabled === 'true')) return;
  event.preventDefault();
  event.stopPropagation();
  if (!repeated) toast('The page changed just as you clicked, so nothing was done.');
}, true);

// A key that is held down would press whatever comes next.
addEventListener('keydown', event => {
  if (event.repeat && event.key === 'Enter' && event.target.closest('[data-order]')) event.preventDefault();
}, true);
