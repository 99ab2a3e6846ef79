// The form that hands in a job.
import {get, post} from '../api.js';
import {h} from '../dom.js';
import {empty, title, toast} from '../parts.js';

export async function submitPage(world) {
  if (world.me.role === 'viewer') return [title('Submit a job'), empty('A viewer cannot submit jobs.')];
  const [queues, users] = await Promise.all([get('queues'), world.me.role === 'admin' ? get('users') : []]);
  const choice = (name, values) => h('select', {name}, values.map(value => h('option', {selected: value === 'default'}, value)));
  return [
    title('Submit a job'),
    h('form.card.stack.form', {onsubmit},
      field('Command', h('textarea', {name: 'command', rows: 3, required: true, spellcheck: 'false', autocapitalize: 'off', placeholder: './simulate --years 10'}),
        'Bash runs it once. Use srun or mpirun in it to start the tasks.'),
      field('Folder', h('input', {name: 'directory', autocapitalize: 'off', placeholder: 'Your home'}), 'The nodes see what lies under /cluster.'),
      h('div.grid.figures', {},
        field('Queue', choice('queue', queues.map(queue => queue.name))),
        field('Tasks', h('input', {name: 'tasks', type: 'number', min: 1, value: 1, required: true})),
        world.me.role === 'admin' && field('Run as', choice('user', ['root', ...users.map(user => user.name)]))),
      field('Description', h('input', {name: 'description', maxlength: 200})),
      field('Mail at the end', h('input', {name: 'mail', type: 'email', autocomplete: 'email'})),
      h('div', {}, h('button.main', {}, 'Submit'))),
  ];
}

const field = (label, control, hint) => h('label.stack', {}, h('b', {}, label), control, hint && h('small.soft', {}, hint));

async function onsubmit(event) {
  event.preventDefault();
  const form = event.currentTarget;
  if (form.ariaBusy === 'true') return;
  form.ariaBusy = 'true';
  const {command, tasks, ...rest} = Object.fromEntries([...new FormData(form)].filter(([, value]) => value));
  try {
    const [job] = await post('/api/v1/submit', {...rest, words: [command.replaceAll('\r\n', '\n')], tasks: Number(tasks)});
    location.hash = `#/job/${job.id}`;
  } catch (fault) {
    toast(fault.message);
  }
  form.ariaBusy = null;
}
