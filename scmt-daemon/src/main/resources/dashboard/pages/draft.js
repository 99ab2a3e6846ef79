// The form that makes a plan from parameters and a command, shows its jobs, and starts it.
import {post} from '../api.js';
import {h} from '../dom.js';
import {choice, choices, field, runAs, sending, text} from '../forms.js';
import {count} from '../format.js';
import {empty, heading, title, toast} from '../parts.js';

export async function newSweepPage(world) {
  if (world.me.role === 'viewer') return [title('New sweep'), empty('A viewer cannot start sweeps.')];
  const {queues, users} = await choices(world);
  const form = world.memory.state('form', {rows: 1, edits: 0, preview: null});
  const {rows, preview} = form;
  // What is started must be what was shown.
  const oninput = () => (form.edits++, form.preview && ((form.preview = null), world.refresh()));
  return [
    title('New sweep'),
    h('form.card.stack.form', {oninput, onsubmit: sending((data, button) => send(world, form, data, button?.value === 'start'))},
      h('p', {}, 'A sweep runs one command many times: once for every combination of its parameters’ values.'),
      field('Name', text('name', {required: true, pattern: '\\w[\\w\\-]*', placeholder: 'wings'})),
      Array.from({length: rows}, (_, at) => h('div.grid.figures', {'data-key': at},
        field('Parameter', text('parameter', {required: at === 0, placeholder: 'angle'})),
        field('Values', text('values', {required: at === 0, placeholder: '0 to 90 step 15'}), at === 0 && 'A range, or a list with commas'))),
      h('div', {'data-key': 'more'}, h('button', {type: 'button', onclick: () => (form.rows++, world.refresh())}, 'Add a parameter')),
      field('Command', text('command', {required: true, placeholder: './tunnel --angle $angle'}),
        'It runs in your home. $angle stands for the value of the parameter angle.'),
      h('div.grid.figures', {'data-key': 'where'}, field('Queue', choice('queue', queues)), runAs(users)),
      h('div.choices', {'data-key': 'buttons'},
        h(preview ? 'button' : 'button.main', {value: 'list'}, 'Show the jobs'),
        preview && h('button.main', {value: 'start', 'data-order': 'start'}, `Start ${count(preview.jobs, 'job')}`))),
    preview && [
      heading(count(preview.jobs, 'job')),
      h('pre.card', {}, [...preview.firstJobs, ...(preview.jobs >= preview.firstJobs.length ? ['…'] : [])].join('\n')),
      h('p.soft', {}, `What job 1 prints is kept as ${preview.file.replace(/\.pln$/, '')}/1/stdout, and so on.`),
      heading('The plan', h('span.soft', {}, preview.file)),
      h('pre.card', {}, preview.plan),
    ],
  ];
}

async function send(world, form, data, start) {
  const {edits} = form;
  const values = data.getAll('values');
  const parameters = data.getAll('parameter').map((name, at) => `${name}=${values[at]}`).filter(line => line !== '=');
  const [name, command, queue, user] = ['name', 'command', 'queue', 'user'].map(key => data.get(key));
  const [drafted] = await post('/api/v1/draft-sweep', {name, parameters, command, queue, user, start});
  if (start) {
    toast(`Sweep ${drafted.sweep} has started.`);
    location.hash = `#/sweep/${drafted.sweep}`;
  } else if (edits === form.edits) {
    form.preview = drafted;
    await world.refresh();
  }
}
