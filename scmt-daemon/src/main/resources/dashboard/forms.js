// What the forms that hand in work have alike.
import {get} from './api.js';
import {h} from './dom.js';
import {toast} from './parts.js';

export const field = (label, control, hint) =>
  h('label.stack', {'data-key': label}, h('b', {}, label), control, hint && h('small.soft', {}, hint));

export const text = (name, more) => h('input', {name, autocapitalize: 'off', spellcheck: 'false', ...more});

/** Each option has a key, so a refresh that adds one leaves the choice as it was. */
export const choice = (name, values, more) =>
  h('select', {name, ...more}, values.map(value => h('option', {'data-key': value, selected: value === 'default'}, value)));

export const runAs = async world =>
  world.me.role === 'admin' && field('Run as', choice('user', ['root', ...(await get('users')).map(user => user.name)]));

/** A form's handler. It is given the form's data and the button that was pressed, one press at a time. */
export const sending = handler => async event => {
  event.preventDefault();
  const form = event.currentTarget;
  if (form.ariaBusy === 'true') return;
  form.ariaBusy = 'true';
  try {
    await handler(new FormData(form), event.submitter);
  } catch (fault) {
    toast(fault.message);
  }
  form.ariaBusy = null;
};
