// Code shared by the forms that submit work.
import {get} from './api.js';
import {busyWith} from './buttons.js';
import {h} from './dom.js';

export const field = (label, control, hint) =>
  h('label.stack', {'data-key': label}, h('b', {}, label), control, hint && h('small.soft', {}, hint));

export const text = (name, more) => h('input', {name, autocapitalize: 'off', spellcheck: 'false', ...more});

export const choice = (name, values, more) =>
  h('select', {name, ...more}, values.map(value => h('option', {selected: value === 'default'}, value)));

/** The names that a form offers. They are loaded once, so that no refresh can change what the user has chosen. */
export const choices = world => world.memory.keep('choices', async () => {
  const [queues, clusters, users] = await Promise.all([get('queues'), get('clusters'), world.me.role === 'admin' && get('users')]);
  const names = items => items.map(item => item.name);
  return {queues: names(queues), clusters: names(clusters), users: users && ['root', ...names(users)]};
});

export const runAs = users => users && field('Run as', choice('user', users));

/** A form's handler. It is given the form's data and the button that was pressed, one press at a time. */
export const sending = handler => event => {
  event.preventDefault();
  return busyWith(event.currentTarget, () => handler(new FormData(event.currentTarget), event.submitter));
};
